// A reading's derivation: the tree, and beside it the chosen node's reduction, step by step.

import { h } from "../dom.js";
import { saveReply } from "../saving.js";
import { go, index, state } from "../state.js";
import { button, segmented } from "../widgets.js";

const SMALLEST_LEGIBLE = 0.75;
const SIZES = [
  ["", "Fit"],
  ["full", "Full size"],
];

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
  const size = state.tree === "full" ? "full" : "";
  const tree = h("ul", branch(root));
  const frame = h("div.syntax.scroll", attributes, tree);
  const sizes = segmented("Size", SIZES, size, (tree) => go({ tree }, { replace: true }));
  const save = (label, format) =>
    button(label, () => saveReply(`derivation.${format}`, "derivation-file", { ...asked, format }));
  const hint = h("span.size", "Choose a phrase for its reduction");
  panel.show(frame, h("div.foot", hint, save("SVG", "svg"), save("LaTeX", "tex"), sizes));
  if (!size) fit(tree, frame);
  detail.show(reduction(chosen));
  panel.element
    .querySelector("[aria-current=true]")
    .scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Terms and denotations are left out where they would be too small to read. */
function fit(tree, frame) {
  const margin = 2 * parseFloat(getComputedStyle(frame).paddingLeft) + 4;
  const [width, height] = [frame.offsetWidth - margin, frame.offsetHeight - margin];
  const scale = () => Math.min(1, width / tree.scrollWidth, height / tree.offsetHeight);
  tree.classList.toggle("brief", scale() < SMALLEST_LEGIBLE);
  tree.style.zoom = scale();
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
