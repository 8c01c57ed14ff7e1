// A proof as a tree of claims. Its ids, scenes and rules are links.

import { h } from "./dom.js";
import { openAt } from "./edit/editor.js";
import { post } from "./engine/requests.js";
import { showDialog, showFailure } from "./saving.js";
import { setup } from "./setup.js";
import { fileTitle } from "./widgets.js";

const MEMBERS_LISTED = 40;

/** `show({scene, entity})` is called with what the user chose to see. */
export function proofTree(root, show) {
  const attributes = { role: "group", "aria-label": "Proof", "data-arrows": "plane" };
  return h(
    "div.proof.scroll",
    { ...attributes, "data-key": `proof ${root.text}` },
    h("ul", step(root, show)),
  );
}

function step(claim, show) {
  const { text, value, reason, entities, situations, role, chosen, source, children } = claim;
  const toEntity = (entity, scene) => [entity, link(entity, () => show({ entity, scene }))];
  const toScene = (scene) => [scene, link(scene, () => show({ scene }))];
  const inReason = [
    ...(role === "members" ? [] : chosen.map((id) => toEntity(id))),
    ...situations.map(toScene),
    ...(source ? [toRule(...source)] : []),
  ];
  const members = role === "members" ? chosen.slice(0, MEMBERS_LISTED) : [];
  const line = h(
    "div.claim",
    { onmouseenter: () => spotlight([...entities, ...chosen]), onmouseleave: () => spotlight([]) },
    h(
      "span.truth",
      { class: String(value), role: "img", "aria-label": String(value) },
      value ? "✓" : "✗",
    ),
    h(
      "span",
      h(
        "span.formula",
        linked(
          text,
          entities.map((id) => toEntity(id, situations[0])),
        ),
      ),
      " ",
      reason && h("span.reason", linked(members.length ? reason.split(":")[0] : reason, inReason)),
      members.length > 0 &&
        h(
          "span.members.formula",
          members.map((id) => [toEntity(id)[1](), " "]),
          chosen.length > members.length && "…",
        ),
    ),
  );
  return h(
    "li",
    line,
    children.length > 0 &&
      h(
        "ul",
        children.map((child) => step(child, show)),
      ),
  );
}

/** Not a real button, on either side of which a line could break. */
const link = (label, onclick) => () => h("span.link", { role: "button", onclick }, label);

const toRule = (file, line) => [
  `${file}:${line}`,
  link(`${fileTitle(file)}:${line}`, () => openRule(file, line)),
];

/** `links` pair a word with a maker of what stands in its place. */
function linked(text, links) {
  if (!links.length) return text;
  const makers = new Map(links);
  const words = [...makers.keys()]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}_])(${words.join("|")})(?![\\p{L}\\p{N}_(])`, "u");
  return text.split(pattern).map((part, place) => (place % 2 ? makers.get(part)() : part));
}

function openRule(file, line) {
  if (Object.hasOwn(setup.files, file)) return openAt({ file, line });
  post("rule-source", { name: file }).then(({ text }) => {
    const lines = text
      .split("\n")
      .map((one, at) => h(at + 1 === line ? "mark" : "span", `${one}\n`));
    showDialog(`The shipped rule file ${file}`, h("pre.scroll", lines));
    lines[line - 1]?.scrollIntoView({ block: "center" });
  }, showFailure);
}

function spotlight(ids) {
  for (const shape of document.querySelectorAll("[data-entity]")) {
    shape.classList.toggle("spotlit", ids.includes(shape.dataset.entity));
  }
}
