// One cell of a space: the entities that it counts, and for one of them the scene and the proof.

import { $, h } from "../dom.js";
import { Panel } from "../panel.js";
import { proofTree } from "../proof.js";
import { drawScene } from "../scene/view.js";
import { go, index, sentEdits, state } from "../state.js";
import { button, chip, counted, empty, pager, segmented } from "../widgets.js";
import { design, NO_CELL, NO_ENTITY } from "./design.js";

const NOUNS = { entities: "entity", witnesses: "witness" };
const listing = new Panel($("#cell-entities"), "Finding the entities");
const scene = new Panel($("#cell-scene"));
const proof = new Panel($("#cell-proof"));

function hideEntity() {
  scene.hide();
  proof.hide();
}

export function hideCell() {
  listing.hide();
  hideEntity();
  $("#cell").hidden = true;
}

export async function drawCell(word) {
  $("#cell").hidden = false;
  const turn = state;
  const { dimension, other } = state;
  const side = other && state.side === "other" ? "other" : "";
  const message = {
    design: design(),
    word: side ? other : word,
    dimension,
    page: index("entities"),
    entity: state.entity,
  };
  const cell = await listing.load("space-cell", message).catch((error) => {
    if (turn === state) hideEntity();
    throw error;
  });
  const choice = (entity) =>
    chip(entity, () => go({ ...NO_ENTITY, entity }), {
      class: "logic",
      "aria-current": entity === cell.entity,
    });
  const sides = [
    ["", word],
    ["other", other],
  ];
  listing.show(
    h(
      "div.head",
      h("h2", h("span.formula", dimension)),
      h("span.size", counted(cell.page.total, NOUNS[cell.kind], cell.kind)),
      other && segmented("Word", sides, side, (side) => go({ ...NO_ENTITY, side, entities: null })),
      button("Map", () => go(NO_CELL), { "aria-label": "Back to the map" }),
    ),
    cell.entities.length
      ? h(
          "div.chips",
          { role: "group", "aria-label": "Entities", "data-arrows": "line" },
          cell.entities.map(choice),
          pager(cell.page, (entities) => go({ ...NO_ENTITY, entities })),
        )
      : empty("∅", `This is true of nothing that ${message.word} counts.`),
  );
  if (!cell.proof) return hideEntity();
  const show = ({ scene = null, entity = null }) => go({ cell_scene: scene, cell_focus: entity });
  proof.show(proofTree(cell.proof.tree, show));
  const focus = state.cell_focus;
  const entities = [focus ?? [], cell.entity, cell.proof.entities].flat();
  await drawScene(
    scene,
    { edits: sentEdits(), situation: state.cell_scene, entities, cited: cell.proof.situations },
    { chosen: [cell.entity], focus, grounds: cell.proof, isCramped: true },
  );
}
