// One cell of a space: the entities that it counts, and for one of them the scene and the proof.

import { $, h } from "../dom.js";
import { Panel } from "../panel.js";
import { proofTree } from "../proof.js";
import { drawScene } from "../scene/view.js";
import { go, index, sentEdits, state } from "../state.js";
import { button, counted, empty, pager, segmented } from "../widgets.js";
import { design, NO_CELL } from "./design.js";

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
  const cell = await listing.load("cell", message).catch((error) => {
    if (turn === state) hideEntity();
    throw error;
  });
  const chip = (entity) =>
    h(
      "button.chip.logic",
      { "data-key": entity, "aria-current": entity === cell.entity, onclick: () => go({ entity }) },
      entity,
    );
  const sides = [
    ["", word],
    ["other", other],
  ];
  listing.show(
    h(
      "div.head",
      h("h2", h("span.formula", dimension)),
      h("span.size", counted(cell.page.total, "entity", "entities")),
      other && segmented("Word", sides, side, (side) => go({ side, entity: null, entities: null })),
      button("Map", () => go(NO_CELL), { "aria-label": "Back to the map" }),
    ),
    cell.entities.length
      ? h(
          "div.chips",
          { role: "group", "aria-label": "Entities", "data-arrows": "line" },
          cell.entities.map(chip),
          pager(cell.page, (entities) => go({ entities, entity: null })),
        )
      : empty("∅", `This is true of nothing that ${message.word} counts.`),
  );
  if (!cell.proof) return hideEntity();
  proof.show(proofTree(cell.proof.tree));
  const entities = [cell.entity, ...cell.proof.entities];
  await drawScene(
    scene,
    { edits: sentEdits(), entities },
    { chosen: [cell.entity], grounds: cell.proof, isCramped: true },
  );
}
