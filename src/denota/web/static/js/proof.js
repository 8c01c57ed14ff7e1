// A proof as a tree of claims. Pointing at a claim lights up its entities in the scene.

import { h } from "./dom.js";

export function proofTree(root) {
  return h(
    "div.proof.scroll",
    { tabindex: 0, role: "region", "aria-label": "Proof", "data-key": `proof ${root.text}` },
    h("ul", step(root)),
  );
}

function step({ text, value, reason, entities, children }) {
  const claim = h(
    "div.claim",
    { onmouseenter: () => spotlight(entities), onmouseleave: () => spotlight([]) },
    h(
      "span.truth",
      { class: String(value), role: "img", "aria-label": String(value) },
      value ? "✓" : "✗",
    ),
    h("span", h("span.formula", text), " ", reason && h("span.reason", reason)),
  );
  return h("li", claim, children.length > 0 && h("ul", children.map(step)));
}

function spotlight(ids) {
  for (const shape of document.querySelectorAll("[data-entity]")) {
    shape.classList.toggle("spotlit", ids.includes(shape.dataset.entity));
  }
}
