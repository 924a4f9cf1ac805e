// The lint rule that no test overlooks a refusal. A refusal is a value, so a set-up call that is
// refused would otherwise leave its test to pass on nothing. Tests have no types, so it goes by names.

/** What the callers in e2e/support give a reply, a response or a status from. */
const REPLYING =
  /^(fetch|replyOf|take)$|\.(call|upload|save|checkIn|fetch|emitWithAck|take|lock|unlock|refresh)$/;
/** The SDK throws its refusals, and a route is the browser's own request. */
const EXEMPT = /\b(client|connection|doorplate|route)\.\w+$/;
/** Whoever reads one of these is looking at the outcome. */
const OUTCOME = /^(ok|code|cause|detail|status|then|catch)$/;
/** A refusal has these too, so whoever uses them sees it. */
const BODY = /^(text|json|arrayBuffer|body|headers)$/;

function create({ sourceCode, report }) {
  const calls = [];
  const calleeOf = (node) =>
    node?.type === "CallExpression" ? sourceCode.getText(node.callee) : "";
  const within = (node, callee) =>
    sourceCode.getAncestors(node).some((a) => callee.test(calleeOf(a)));

  /** The function whose result this is. */
  function returnedBy(node) {
    if (node.parent.type === "ArrowFunctionExpression") return node.parent;
    if (node.parent.type !== "ReturnStatement") return undefined;
    return sourceCode.getAncestors(node).findLast(({ type }) => type.includes("Function"));
  }

  /** The outermost expression that does nothing but hand this one's value on. */
  function carrierOf(node) {
    const { parent } = node;
    if (/^(Await|Array|Conditional)Expression$|^SpreadElement$/.test(parent.type))
      return carrierOf(parent);
    if (calleeOf(parent) === "Promise.all") return carrierOf(parent);
    const mapping = returnedBy(node)?.parent;
    return /\.map$|^Array\.from$/.test(calleeOf(mapping)) ? carrierOf(mapping) : node;
  }

  function isAsserted({ parent }) {
    if (/^(Member|ArrowFunction|Chain)Expression$/.test(parent.type)) return isAsserted(parent);
    return /^expect(\.poll)?$/.test(calleeOf(parent));
  }

  function isOverlooked(node) {
    const carrier = carrierOf(node);
    const { parent } = carrier;
    if (parent.type === "ExpressionStatement") return true;
    // What is done with a list of replies is beyond this rule.
    if (carrier !== node && carrier.argument !== node) return false;
    if (parent.type === "MemberExpression") {
      const { name } = parent.property;
      if (carrier.type === "CallExpression" || OUTCOME.test(name)) return false;
      if (BODY.test(name)) return carrierOf(parent.parent).parent.type === "ExpressionStatement";
      return !isAsserted(parent);
    }
    if (parent.type !== "VariableDeclarator" || carrier.type !== "AwaitExpression") return false;
    if (parent.id.type === "ObjectPattern") {
      return parent.id.properties.every(({ key }) => key && !OUTCOME.test(key.name));
    }
    const [{ references }] = sourceCode.getDeclaredVariables(parent);
    return references.every((use) => use.isWrite() || isOverlooked(use.identifier));
  }

  return {
    CallExpression: (node) => calls.push(node),
    "Program:exit"() {
      // The file's own functions that hand a reply on.
      const relays = new Set();
      function replies(node) {
        const callee = calleeOf(node);
        if (EXEMPT.test(callee) || within(node, /\.evaluate$/)) return false;
        // A page's `save(2)` presses Save and awaits that version.
        if (
          callee.endsWith(".save") &&
          typeof (node.arguments[0]?.value ?? 0) === "number" &&
          node.arguments.length < 2
        )
          return false;
        const isWebdav = callee.endsWith(".send") && /^[A-Z]+$/.test(node.arguments[0]?.value);
        return isWebdav || REPLYING.test(callee) || relays.has(callee.split(".").at(-1));
      }
      for (const node of calls) {
        const relay = replies(node) && returnedBy(carrierOf(node));
        if (relay) relays.add((relay.id ?? relay.parent.id ?? relay.parent.key)?.name);
      }
      for (const node of calls.filter(replies).filter(isOverlooked)) {
        report({
          node,
          message: "A refusal here would go unnoticed. Wrap the call in must() or refused().",
          fix: (fixer) => [fixer.insertTextBefore(node, "must("), fixer.insertTextAfter(node, ")")],
        });
      }
    },
  };
}

export const refusalRule = {
  files: ["**/*.test.{ts,tsx}", "e2e/**/*.ts"],
  // These use the SDK alone, or measure.
  ignores: ["e2e/install/**", "e2e/bench/**", "web/**"],
  plugins: { tests: { rules: { "no-overlooked-refusal": { meta: { fixable: "code" }, create } } } },
  rules: { "tests/no-overlooked-refusal": "error" },
};
