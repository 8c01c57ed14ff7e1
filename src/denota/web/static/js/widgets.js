// Small pieces that several views share.

import { h } from "./dom.js";
import { go, RULES_FILE, WORLD_FILE } from "./state.js";

export const number = (value) => value.toLocaleString("en");

/** Three decimals, or three significant digits where those would hide a small number. */
export function figure(value) {
  const size = Math.abs(value);
  if (size && size < 1e-5) return value.toExponential(2);
  const digits =
    size && size < 0.1
      ? { minimumSignificantDigits: 3, maximumSignificantDigits: 3 }
      : { minimumFractionDigits: size < 100 ? 3 : 0, maximumFractionDigits: size < 100 ? 3 : 1 };
  return value.toLocaleString("en", { ...digits, signDisplay: "negative" });
}

export const amount = (value) => (Number.isInteger(value) ? number(value) : figure(value));

export const counted = (value, one, many = `${one}s`) =>
  `${number(value)} ${value === 1 ? one : many}`;

export const shorten = (text, most) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

export const fileTitle = (name) =>
  name === WORLD_FILE ? "World" : name === RULES_FILE ? "Rules" : name;

/** A message, with the editor's files called what their tabs are called. */
const withTitles = (text) => text.replace(/<world>|<rules>/g, fileTitle);

export const button = (label, onclick, attributes = {}) =>
  h(
    "button.plain",
    { type: "button", "data-key": attributes["aria-label"] ?? label, onclick, ...attributes },
    label,
  );

export const chip = (text, onclick, attributes = { class: "logic" }) =>
  h("button.chip", { type: "button", "data-key": text, onclick, ...attributes }, text);

/** One of a list of things to choose from. */
export const row = (key, current, onclick, ...children) =>
  h(
    "button.row",
    { type: "button", "data-key": key, "aria-current": Boolean(current), onclick },
    children,
  );

export const list = (label, key, rows) =>
  h(
    "div.list.scroll",
    { role: "group", "aria-label": label, "data-arrows": "line", "data-key": key },
    rows,
  );

/** `options` are pairs of a value and its label. */
export function segmented(label, options, chosen, choose) {
  const segment = ([value, text]) =>
    h(
      "button",
      {
        type: "button",
        "data-key": `${label} ${value}`,
        "aria-pressed": value === chosen,
        onclick: () => choose(value),
      },
      text,
    );
  return h("div.segmented", { role: "group", "aria-label": label }, options.map(segment));
}

export const meter = (share) =>
  h(
    "span.meter",
    h("span", { style: { width: `${100 * Math.min(1, Math.max(0, share || 0))}%` } }),
  );

/** A variable's name, in the colour that marks its values. */
export const variableBadge = (name, variables) =>
  h("span.variable", { class: colourOf(name, variables) }, name);

export const colourOf = (name, variables) => `colour-${Math.max(0, variables.indexOf(name)) % 3}`;

export const empty = (title, ...rest) =>
  h(
    "div.empty",
    h("strong", title),
    rest.map((line) => line && h("p", line)),
  );

export const notes = (lines) =>
  lines?.length > 0 &&
  h(
    "ul.notes",
    lines.map((line) => h("li", withTitles(line))),
  );

export function pager(page, turnTo) {
  if (page.pages < 2) return null;
  const step = (label, name, target) =>
    button(label, () => target !== page.number && turnTo(target), {
      "aria-label": name,
      "aria-disabled": target === page.number,
    });
  const last = page.pages - 1;
  return h(
    "div.foot.pager",
    step("«", "First page", 0),
    step("‹", "Previous page", Math.max(0, page.number - 1)),
    h("span", `${number(page.start + 1)}–${number(page.stop)} of ${number(page.total)}`),
    step("›", "Next page", Math.min(last, page.number + 1)),
    step("»", "Last page", last),
  );
}

export function mistake({ cause, file, line, column, text, calm }, ...actions) {
  const place = [file && fileTitle(file), line && `line ${line}`].filter(Boolean).join(", ");
  const letters = [...(text ?? "")];
  const at = Math.max(0, (column ?? letters.length + 1) - 1);
  const before = letters.slice(Math.max(0, at - 60), at).join("");
  const excerpt = [
    before,
    column && h("mark", letters[at] ?? " "),
    letters.slice(at + 1, at + 60).join(""),
  ];
  return h(
    "div.mistake",
    { role: "alert", class: calm && "calm" },
    h(
      "p",
      place && h("b", `${place}: `),
      withTitles(place ? cause : cause[0].toUpperCase() + cause.slice(1)),
    ),
    text && h("pre", excerpt),
    actions,
  );
}

/** Keep a form's field in step with the address, without undoing what is being typed. */
export function reflect(field, value = "") {
  if (field.dataset.shown !== value) field.dataset.shown = field.value = value;
}

// After Back, a form must show what the address holds even if that has not changed.
addEventListener("popstate", () => {
  for (const field of document.querySelectorAll("[data-shown]")) delete field.dataset.shown;
});

export function onSubmit(form, changes) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(changes(form.elements));
  });
}
