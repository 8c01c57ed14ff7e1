// Buttons for the symbols that a keyboard lacks.

import { h } from "../dom.js";

const SYMBOLS = [
  ["λ", "lambda"],
  ["∀", "for all"],
  ["∃", "there is"],
  ["ι", "the"],
  ["¬", "not"],
  ["∧", "and"],
  ["∨", "or"],
  ["→", "if then"],
  ["↔", "if and only if"],
  ["≠", "is not"],
  ["∈", "is a member of"],
  ["⊆", "is a subset of"],
  ["∩", "intersection"],
  ["∪", "union"],
  ["∅", "the empty set"],
  ["⟨⟩", "angle brackets"],
  ["{}", "braces"],
];

/** It types into whichever of the form's fields was last in use. */
export function addPalette(form) {
  let field = form.querySelector("input, textarea");
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches("input, textarea")) field = target;
  });
  const insert = (symbol) => {
    const caret = field.selectionStart + 1; // between a pair
    field.focus();
    // Unlike setting the value, this can be undone.
    if (!document.execCommand("insertText", false, symbol)) {
      field.setRangeText(symbol);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    field.setSelectionRange(caret, caret);
  };
  const key = ([symbol, name], place) =>
    h(
      "button.plain",
      {
        type: "button",
        title: name,
        "aria-label": name,
        tabindex: place ? -1 : 0,
        onmousedown: (event) => event.preventDefault(), // or a phone's keyboard would close
        onclick: () => insert(symbol),
      },
      symbol,
    );
  const palette = form.querySelector(".palette");
  palette.append(...SYMBOLS.map(key));
}
