// A reading's derivation: the tree, and beside it the chosen node's reduction, step by step.

import { h } from "../dom.js";
import { go, index } from "../state.js";

export async function drawDerivation(panel, detail, asked) {
  detail.hide();
  const root = await panel.load("derivation", asked);
  const nodes = flatten(root);
  const chosen = nodes[index("node")] ?? root;
  const branch = (node) => {
    const place = nodes.indexOf(node);
    const onclick = () => go({ node: place }, { replace: true });
    const attributes = { "data-key": `node ${place}`, "aria-current": node === chosen, onclick };
    return h(
      "li",
      h(
        "button.phrase",
        attributes,
        h("span", h("b", node.category), node.type && h("span.type", node.type)),
        !node.children.length && h("i", node.words),
        node.term && h("span.term", node.term),
        node.denotation && h("span.denotation", node.denotation),
      ),
      node.children.length > 0 && h("ul", node.children.map(branch)),
    );
  };
  const attributes = {
    role: "group",
    "aria-label": "Derivation",
    "data-arrows": "plane",
    "data-key": "syntax",
  };
  panel.show(h("div.syntax.scroll", attributes, h("ul", branch(root))));
  detail.show(reduction(chosen));
  panel.element
    .querySelector("[aria-current=true]")
    .scrollIntoView({ block: "nearest", inline: "nearest" });
}

const flatten = (node) => [node, ...node.children.flatMap(flatten)];

function reduction({ category, words, type, rule, term, steps, denotation }) {
  const part = (title, content) => content && [h("dt", title), h("dd", content)];
  return h(
    "div.reduction.scroll",
    { tabindex: 0, role: "region", "aria-label": "The chosen phrase" },
    h("h3", h("b", category), " ", h("i", words)),
    h(
      "dl",
      part("Type", type && h("span.formula", type)),
      part("Rule", rule),
      steps.length
        ? part(
            "Reduction",
            h(
              "ol.steps",
              steps.map((step) => h("li.formula", step)),
            ),
          )
        : part("Term", term ? h("span.formula", term) : "none of its own"),
      part("Denotation", denotation),
    ),
  );
}
