import Database from "better-sqlite3";
import { parse as parseCookies } from "cookie";
import { saveGuard, ticketHandler } from "doorplate/express";
import express from "express";
import { contractPage, listPage, signInPage } from "./pages.js";

const people = new Map([
  ["e1001", { name: "Alice Chen", role: "editor" }],
  ["e1002", { name: "王伟", role: "editor" }],
  ["e1003", { name: "Carla Ruiz", role: "viewer" }],
]);

const fileIdOf = (contract) => `contract/${contract.id}`;

/** A contract register with its own people and its own table. Doorplate sees only ids and names. */
export function createHostApp(doorplate, doorplateUrl, firstVersion = 1) {
  const db = new Database(":memory:");
  db.exec(
    "CREATE TABLE contract (id INTEGER PRIMARY KEY, title TEXT, terms TEXT, version INTEGER)",
  );
  const insert = db.prepare("INSERT INTO contract (title, terms, version) VALUES (?, ?, ?)");
  insert.run("Office lease", "Three years from 1 March.", firstVersion);
  insert.run("采购合同", "货到后三十日内付款。", firstVersion);
  const all = db.prepare("SELECT * FROM contract");
  const one = db.prepare("SELECT * FROM contract WHERE id = ?");
  const update = db.prepare(`
    UPDATE contract SET title = :title, terms = :terms, version = version + 1
    WHERE id = :id AND version = :version RETURNING version`);

  const app = express();
  app.use(express.urlencoded());

  // This stands in for your own sign-in: it believes whoever picks a name.
  app.get("/sign-in", (request, response) => response.send(signInPage(people)));
  app.post("/sign-in", (request, response) => {
    response.cookie("person", request.body.person, { sameSite: "lax" }).redirect("/");
  });
  app.use((request, response, next) => {
    const id = parseCookies(request.headers.cookie ?? "").person;
    if (!people.has(id)) return response.redirect("/sign-in");
    request.person = { id, ...people.get(id) };
    next();
  });
  app.param("id", (request, response, next, id) => {
    request.contract = one.get(id);
    next(request.contract ? undefined : "route");
  });

  app.get("/", (request, response) => {
    const rows = all.all().map((contract) => ({ ...contract, fileId: fileIdOf(contract) }));
    response.send(listPage(doorplateUrl, request.person, rows));
  });

  // One ticket serves every badge in the list.
  app.get(
    "/ticket",
    ticketHandler(doorplate, ({ person }) => ({
      userId: person.id,
      userName: person.name,
      fileIds: all.all().map(fileIdOf),
      role: "viewer",
    })),
  );

  const show = ({ person }, contract, problem) =>
    contractPage(doorplateUrl, person, { ...contract, fileId: fileIdOf(contract) }, problem);

  app.get("/contracts/:id", (request, response) => response.send(show(request, request.contract)));

  app.get(
    "/contracts/:id/ticket",
    ticketHandler(doorplate, ({ person, contract }) => ({
      userId: person.id,
      userName: person.name,
      fileIds: [fileIdOf(contract)],
      role: person.role,
    })),
  );

  const posted = ({ contract, body: { title, terms, version } }) => {
    return { id: contract.id, title, terms, version };
  };

  app.post(
    "/contracts/:id",
    saveGuard(doorplate, {
      identify: ({ person, contract }) => ({ userId: person.id, fileId: fileIdOf(contract) }),
      write: (request) => update.get(posted(request))?.version,
      refused: (request, response, { code, status }) =>
        response.status(status).send(show(request, posted(request), code)),
    }),
    (request, response) => response.redirect(303, `/contracts/${request.contract.id}`),
  );

  return app;
}
