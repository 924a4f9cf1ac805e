const escape = (text) => String(text ?? "").replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);

const problems = {
  lock_lost: "Not saved: you no longer hold this contract. Your text is below.",
  stale_version: "Not saved: a newer version was saved first. Your text is below.",
  unavailable:
    "Not saved: the lock service cannot be used just now. Your text is below; try again soon.",
};

const page = (title, body) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${escape(title)}</title>
<style>
  body { font: 16px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
  fieldset { border: 0; margin: 0; padding: 0 }
  label { display: grid; margin: 1em 0 }
  input, textarea, button { font: inherit; padding: .3em .6em }
  [readonly] { background: #f4f4f4 }
</style>
<main>
<h1>${escape(title)}</h1>
${body}
</main>`;

const top = (doorplateUrl, person) => `
<script src="${escape(doorplateUrl)}/embed.js"></script>
<p><a href="/">Contracts</a> · ${escape(person.name)} · <a href="/sign-in">Change person</a></p>`;

export function signInPage(people) {
  const buttons = [...people].map(
    ([id, { name }]) => `<button name="person" value="${id}">${escape(name)}</button>`,
  );
  return page("Who are you?", `<form method="post">${buttons.join(" ")}</form>`);
}

export function listPage(doorplateUrl, person, contracts) {
  const rows = contracts.map(
    ({ id, title, fileId }) => `
<li><a href="/contracts/${id}">${escape(title)}</a>
  <doorplate-badge file-id="${fileId}" ticket-url="/ticket"></doorplate-badge>`,
  );
  return page("Contracts", `${top(doorplateUrl, person)}<ul>${rows.join("")}</ul>`);
}

export function contractPage(doorplateUrl, person, contract, problem) {
  const { id, fileId, title, terms, version } = contract;
  return page(
    "Contract",
    `${top(doorplateUrl, person)}
${problem ? `<p role="alert">${problems[problem]}</p>` : ""}
<doorplate-banner file-id="${fileId}" ticket-url="/contracts/${id}/ticket"
  for="contract" version="${escape(version)}">
  The lock service has not loaded, so editing cannot start.
</doorplate-banner>
<form id="contract" method="post"><fieldset disabled data-doorplate-enable>
  <input type="hidden" name="version" value="${escape(version)}">
  <label>Title <input name="title" value="${escape(title)}" required></label>
  <label>Terms <textarea name="terms" rows="8">
${escape(terms)}</textarea></label>
  <button>Save</button>
</fieldset></form>`,
  );
}
