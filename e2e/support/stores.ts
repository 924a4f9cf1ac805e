import { pathToFileURL } from "node:url";
import { MARKER } from "../../server/content/location.ts";
import { must, replyOf } from "./caller.ts";
import { newFolder } from "./folder.ts";

export const inFolder = (folder = newFolder()) => ({
  DOORPLATE_CONTENT_URL: pathToFileURL(folder).href,
});

/** The store that a site keeps its versions in. */
export async function storeOf({ core: { contents } }) {
  return contents.storeAt((await contents.location()) ? "store" : "database");
}

export async function keysIn(store) {
  const keys = [];
  for await (const key of store.list()) if (key !== MARKER) keys.push(key);
  return keys.sort();
}

export const keysOf = async (site) => keysIn(await storeOf(site));

export async function keyOfVersion(site, documentId, version = 1) {
  const { read } = site.core.journal.database;
  return (await read.documentVersion.findFirst({ where: { documentId, version } })).contentId;
}

export async function bytesOf(person, id, version = 1) {
  const response = await person.fetch(`/documents/${id}/content?preview=true&version=${version}`);
  return Buffer.from(await response.arrayBuffer());
}

export function autosave(person, documentId, body, draftId = "d".repeat(16)) {
  const route = `/drafts/${draftId}/content?documentId=${documentId}&baseVersion=1`;
  return must(person.fetch(route, { method: "PUT", body }).then(replyOf));
}

export async function purge(person, id) {
  for (const name of ["documents.delete", "documents.purge"]) await must(person.call(name, { id }));
}
