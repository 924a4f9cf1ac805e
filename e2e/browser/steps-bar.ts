import { must } from "../support/caller.ts";
import { pressInDialog } from "./lists.ts";

export const bar = (page) => page.getByRole("region", { name: "Steps" });
export const stepsShown = (page) => bar(page).getByRole("listitem");
export const currentStep = (page) => bar(page).locator("[aria-current=step]");
export const stepFields = (page, number) => page.getByRole("group", { name: `Step ${number}` });
export const handlersOf = (page, number) =>
  stepFields(page, number).getByRole("combobox", { name: "Handlers" });

/** Opens a move's dialog, from its button or from the bar's menu. */
export async function start(page, name) {
  const hasButton = name === "Submit" || name === "Return";
  await bar(page)
    .getByRole("button", { name: hasButton ? name : "More" })
    .click();
  if (!hasButton) await page.getByRole("menuitem", { name }).click();
}

export async function move(page, name, comment = "") {
  await start(page, name);
  await page
    .getByRole("dialog")
    .getByLabel(/Comment|Reason|Message/)
    .fill(comment);
  await pressInDialog(page, name);
}

export async function manage(page, item) {
  await page.getByRole("button", { name: "Manage" }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** Submits the document as it stands, through the API. */
export async function sign(person, id, comment?) {
  const { version, workflow } = await must(person.call("documents.get", { id }));
  await must(person.call("steps.submit", { id, version, position: workflow.position, comment }));
}
