/** The row of a table that has this text. */
export const row = (page, text) => page.getByRole("row").filter({ hasText: text });

/** Picks an item from a row's menu. */
export async function chooseFromMenu(page, rowText, item) {
  await row(page, rowText).getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

export const pressInDialog = (page, name) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

/** Finds a person in a picker by their full name. */
export async function pickPerson(page, field, name) {
  await field.fill(name);
  await page.getByRole("option", { name }).click();
  // The list of a picker for several stays open, over whatever is below it.
  await field.blur();
}
