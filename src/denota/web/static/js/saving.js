// Taking things out of the page: as a file, to the clipboard, or in a window of their own.

import { $, fill, h } from "./dom.js";
import { post } from "./engine/requests.js";
import { button, mistake } from "./widgets.js";

export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** For a request whose reply is a file's `text`. */
export const saveReply = (name, route, message) =>
  post(route, message).then(({ text }) => saveText(name, text), showFailure);

export const csvButton = (name, route, message) =>
  button("CSV", () => saveReply(`${name}.csv`, route, message), {
    "aria-label": `Save the ${name} as CSV`,
  });

/** The button says how it went. A site without HTTPS has no clipboard. */
export async function copyText(control, text, otherwise) {
  control.dataset.label ??= control.textContent;
  try {
    await navigator.clipboard.writeText(text);
    control.textContent = "Copied";
  } catch {
    control.textContent = otherwise;
  }
  setTimeout(() => (control.textContent = control.dataset.label), 2000);
}

export function showDialog(title, content, ...actions) {
  const dialog = $("#dialog");
  const close = button("Close", () => dialog.close());
  fill(dialog, h("div.head", h("h2", title), h("span.size"), actions, close), content);
  if (!dialog.open) dialog.showModal();
}

export const showFailure = (failure) => showDialog("That did not work", mistake(failure));

export const commandButton = (command) =>
  button("Command", () =>
    showDialog(
      "The same at the command line",
      h("pre.scroll", command),
      button("Copy", ({ target }) => copyText(target, command, "Select it to copy")),
    ),
  );
