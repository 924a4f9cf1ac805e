import { statusOfRefusal } from "../../client/protocol/refusals.ts";
import { describeApi, type Operation, type Schema } from "./openapi.ts";

const STYLE = `
body { margin: 0; display: flex; font: 15px/1.5 system-ui, sans-serif; color: #212529 }
nav { position: sticky; top: 0; flex: 0 0 13em; height: 100vh; overflow: auto; padding: 0 1.2em;
  background: #f4f6f8 }
nav a { display: block; padding: 2px 0; text-decoration: none }
nav b { display: block; margin-top: 1em }
main { flex: 1; min-width: 0; max-width: 58em; padding: 0 2em 4em }
a { color: #1759a8 }
section { border-top: 1px solid #dee2e6; margin-top: 2em }
h3 { margin: 1em 0 .2em; font-size: 1em }
code { font: .92em ui-monospace, monospace; overflow-wrap: anywhere }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
td { padding: .25em .8em .25em 0; border-top: 1px solid #f1f3f5; vertical-align: top }
td:nth-child(-n+2) { width: 27% }
small { color: #5c636a }
@media (max-width: 50em) { nav { display: none } main { padding: 0 1em } }`;

const escape = (text: string) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const prose = (text: string) => escape(text).replace(/`([^`]+)`/g, "<code>$1</code>");
const link = (id: string) => `<a href="#${id}">${id}</a>`;

function typeOf(schema: Schema): string {
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (schema.$ref) return link(schema.$ref.replace(/.*\//, ""));
  if (choices) return choices.map(typeOf).join(" or ");
  if (values) return values.map((value) => prose(`\`${JSON.stringify(value)}\``)).join(", ");
  if (schema.type === "array") return `list of ${typeOf(schema.items as Schema)}`;
  return schema.format ?? [schema.type ?? "any"].flat().join(" or ");
}

function notesOn(schema: Schema): string {
  const most = schema.maximum ?? schema.maxLength ?? schema.maxItems;
  const notes = [schema.description];
  if (schema.default !== undefined) notes.push(`Default \`${JSON.stringify(schema.default)}\`.`);
  if (most !== undefined && most < 2 ** 52)
    notes.push(`At most ${most.toLocaleString("en")}${schema.maxLength ? " characters" : ""}.`);
  return prose(notes.join(" "));
}

/** A field's row, then those of the fields inside it. */
function fieldRows(name: string, schema: Schema, remark: string): string {
  const row = `<tr><td><code>${name}</code> <small>${remark}</small><td>${typeOf(schema)}`;
  return `${row}<td>${notesOn(schema)}${rowsOf(schema, name)}`;
}

function rowsOf(schema: Schema, within = ""): string {
  if (schema.anyOf) return schema.anyOf.map((choice) => rowsOf(choice, within)).join("");
  if (schema.items) return rowsOf(schema.items as Schema, `${within}[]`);
  return Object.entries(schema.properties ?? {})
    .map(([name, field]) => {
      const remark = schema.required?.includes(name) ? "" : "optional";
      return fieldRows(within ? `${within}.${name}` : name, field as Schema, remark);
    })
    .join("");
}

const table = (rows: string) => (rows ? `<table>${rows}</table>` : "<p>No fields.</p>");

function describe(schema: Schema | "bytes"): string {
  if (schema === "bytes") return "<p>The file's bytes.</p>";
  return schema.$ref ? `<p>${typeOf(schema)}</p>` : table(rowsOf(schema));
}

function operationSection({ id, summary, route, command, parameters, body, result }: Operation) {
  const ways = [
    route && `<code>${route.method.toUpperCase()} /api/v1${route.path}</code>`,
    command && `Socket.IO <code>${id}</code>`,
  ];
  const rows = parameters.map(({ name, schema, required, in: place }) =>
    fieldRows(name, schema, required ? place : `${place}, optional`),
  );
  return `<section id="${id}"><h2>${id}</h2><p>${prose(summary)}</p>
<p>${ways.filter(Boolean).join(" · ")}</p>
${rows.length > 0 ? `<h3>Parameters</h3>${table(rows.join(""))}` : ""}
${body ? `<h3>Body</h3>${describe(body)}` : ""}
<h3>Result</h3>${describe(result)}</section>`;
}

/** The API as one page with no script, font or picture to fetch. */
export function referencePage(): string {
  const { operations, schemas } = describeApi();
  const groups = [...new Set(operations.map(({ group }) => group))].map((name) => ({
    name,
    members: operations.filter(({ group }) => group === name),
  }));
  const menu = groups.map(
    ({ name, members }) => `<b>${name}</b>${members.map(({ id }) => link(id)).join("")}`,
  );
  const types = Object.entries(schemas).map(
    ([name, schema]) =>
      `<section id="${name}"><h2>${name}</h2><p>${notesOn(schema)}</p>${describe(schema)}</section>`,
  );
  const codes = Object.entries(statusOfRefusal).map(([code, status]) => `\`${code}\` (${status})`);
  return `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Doorplate API</title>
<style>${STYLE}</style>
<nav>${menu.join("")}<b>types</b>${Object.keys(schemas).map(link).join("")}</nav>
<main><h1>Doorplate API</h1>
<p>Send <code>Authorization: Bearer KEY</code> with a key or a ticket, or on Socket.IO
<code>auth: { token }</code>. A command takes the same JSON object over both. For code generators
there is <a href="openapi.json">openapi.json</a> (OpenAPI 3.1).</p>
<p>A refusal is a ${link("Problem")} with one of these codes: ${prose(codes.join(", "))}.</p>
${groups.flatMap(({ members }) => members.map(operationSection)).join("")}${types.join("")}</main>`;
}
