// Asking the checker whether today's types are assignable to a release's will not do: it refuses a
// new refusal code and a class with private members, yet lets an option vanish or an argument narrow.
import path from "node:path";
import ts from "typescript";
import { objectOf } from "./breaks.ts";

const { TypeFlags, SymbolFlags } = ts;
const surface = path.join(import.meta.dirname, "sdk-surface.d.ts");
const options = { strict: true, module: ts.ModuleKind.NodeNext, types: [] };
const isForeign = (file) => file.includes("/node_modules/");
/** Private members, and the static ones that a class inherits. */
const NOT_OURS = /^(#|__#|(prototype|captureStackTrace|prepareStackTrace|stackTraceLimit)$)/;
const parsed = new Map();

function compile(edit) {
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.getSourceFile = (file, format) => {
    if (!isForeign(file)) return ts.createSourceFile(file, edit(host.readFile(file)), format);
    if (!parsed.has(file)) parsed.set(file, getSourceFile(file, format));
    return parsed.get(file);
  };
  return ts.createProgram([surface], options, host);
}

/** The built package's types as a contract. `edit` may change the text of each declaration file. */
export function sdkContract(edit = (text) => text) {
  const program = compile(edit);
  const checker = program.getTypeChecker();
  const exportsOf = (module) =>
    checker
      .getExportsOfModule(module)
      .map((one) => [
        one.name,
        one.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(one) : one,
      ]);
  const entries = exportsOf(checker.getSymbolAtLocation(program.getSourceFile(surface)));
  const exported = entries.flatMap(([name, symbol]) =>
    symbol.flags & SymbolFlags.ValueModule
      ? exportsOf(symbol).map(([member, inner]) => [`${name}.${member}`, inner])
      : [[name, symbol]],
  );
  const values = exported.filter(([, { flags }]) => flags & SymbolFlags.Value);
  const types = exported.filter(([, { flags }]) => flags & SymbolFlags.Type);
  const names = new Map(types.map(([name, one]) => [checker.getDeclaredTypeOfSymbol(one), name]));
  const $defs = {};
  const fileOf = (symbol) => symbol?.declarations?.[0]?.getSourceFile();

  /** `given` is whether Doorplate gives the value to the program. */
  function schemaOf(type, given) {
    const name = names.get(type) ?? names.get(type.target);
    if (!name) return spellOut(type, given);
    if (!$defs[name] || (given && !$defs[name].readOnly)) {
      $defs[name] = given ? { readOnly: true } : {};
      Object.assign($defs[name], spellOut(names.has(type) ? type : type.target, given));
    }
    return { $ref: name };
  }

  function spellOut(type, given) {
    const { aliasSymbol, aliasTypeArguments, symbol, flags } = type;
    const foreign = (one) => isForeign(fileOf(one)?.fileName ?? "");
    if (foreign(aliasSymbol) && !aliasTypeArguments) return { type: aliasSymbol.name };
    if (type.isLiteral()) return { type: typeof type.value, const: type.value };
    if (flags & TypeFlags.Boolean) return { type: "boolean", enum: [false, true] };
    if (type.isUnion()) return { anyOf: type.types.map((one) => schemaOf(one, given)) };
    if (flags & TypeFlags.BooleanLiteral)
      return { type: "boolean", const: type === checker.getTrueType() };
    if (type.isTypeParameter())
      return type.getConstraint() ? schemaOf(type.getConstraint(), given) : {};
    if (flags & TypeFlags.Instantiable) return { type: "generic" };
    if (!(flags & TypeFlags.StructuredType)) return { type: checker.typeToString(type) };
    if (foreign(symbol) && symbol.flags & (SymbolFlags.Interface | SymbolFlags.Class)) {
      // Promise, Array and the like. Other packages' types are theirs to keep.
      const [item] =
        (program.isSourceFileDefaultLibrary(fileOf(symbol)) && type.typeArguments) || [];
      return { type: symbol.name, ...(item && { items: schemaOf(item, given) }) };
    }
    const members = type
      .getProperties()
      .filter(({ name }) => !NOT_OURS.test(name))
      .map((one) =>
        memberOf(checker.symbolToString(one), one, one.flags & SymbolFlags.Optional, given),
      );
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    if (signatures.length === 0) return objectOf(members);
    return {
      anyOf: signatures.map((one) => ({ ...objectOf(members), ...functionOf(one, given) })),
    };
  }

  const memberOf = (name, symbol, optional, given) => [
    name,
    schemaOf(checker.getTypeOfSymbol(symbol), given),
    !optional,
  ];

  function functionOf(signature, given) {
    const parameters = signature.parameters.map((one, at) => {
      const { questionToken, dotDotDotToken } = one.valueDeclaration;
      return memberOf(`argument ${at + 1}`, one, questionToken ?? dotDotDotToken, !given);
    });
    return { takes: objectOf(parameters), gives: schemaOf(signature.getReturnType(), given) };
  }

  const members = [
    ...values.map(([name, one]) => memberOf(name, one, false, true)),
    ...types.map(([name, one]) => [
      `type ${name}`,
      { type: "object", takes: schemaOf(checker.getDeclaredTypeOfSymbol(one), false) },
    ]),
  ];
  return { ...objectOf(members), $defs };
}
