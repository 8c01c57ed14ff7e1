// A countermodel, drawn as a scene.

import { fill, h } from "../dom.js";
import { openWorld } from "../edit/editor.js";
import { drawGraph } from "../scene/graph.js";
import { roomIn } from "../scene/view.js";
import { WORLD_FILE } from "../state.js";
import { button } from "../widgets.js";

const UNMARKED = {
  badgesOf: () => [],
  isCited: () => false,
  isProved: () => false,
  attributesOf: ({ id }) => ({ "data-entity": id }),
};

export const questionWorld = (text) => openWorld(text, { view: null, q: null, edit: WORLD_FILE });

export function drawModel(element, model) {
  element.hidden = !model;
  if (!model) return element.replaceChildren();
  const { width, height } = roomIn(element);
  const room = { width: width / model.scenes.length, height: height };
  const canvas = (scene) =>
    h(
      "div.canvas",
      { role: "img", "aria-label": model.text },
      scene.entities.length > 0 && drawGraph(scene, UNMARKED, room),
      model.scenes.length > 1 && h("span.size", scene.id),
    );
  fill(
    element,
    h(
      "div.head",
      h("h2", "Countermodel"),
      h("span.size", "All else is false"),
      button("Question it", () => questionWorld(model.text)),
    ),
    h("div.scenes", model.scenes.map(canvas)),
    model.sets && h("div.foot.formula", model.sets),
  );
}
