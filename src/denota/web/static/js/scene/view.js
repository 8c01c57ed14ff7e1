// A scene, as a graph or as boxes, with the answers and the proof's facts marked.

import { fill, h, pageScale } from "../dom.js";
import { go, state } from "../state.js";
import { button, colourOf, counted, empty, segmented, variableBadge } from "../widgets.js";
import { drawGraph } from "./graph.js";
import { drawPicture, hasPicture, openPhotograph, photographOffer } from "./picture.js";

const CROWDED = 16;
const ZOOMS = [1, 1.5, 2.25, 3.4];
/** The entities that a proof singles out, by the list in which it gives them. */
const ROLES = [
  { list: "counterexamples", name: "counterexample", sign: "✗", colour: "colour-false" },
  { list: "members", name: "counted", sign: "✓", colour: "colour-true" },
];
let lastAim;

/** `turnTo`, `confine` and `choose` say what the controls do; one left out has no control. */
export async function drawScene(
  panel,
  message,
  { variables = [], chosen = [], focus, grounds, turnTo, confine, choose, isCramped },
) {
  const scene = await panel.load("scene", message);
  if (state.picture === "boxes") await openPhotograph(scene);
  const marks = new Map(scene.marks);
  const cited = new Set([...chosen, ...(grounds?.entities ?? [])]);
  const roles = ROLES.map((role) => ({ ...role, ids: grounds?.[role.list] ?? [] }));
  const roleOf = (id) => roles.find(({ ids }) => ids.includes(id));
  const caption = h("span.caption");
  const legend = [
    variables
      .filter((name) => scene.marks.some(([, names]) => names.includes(name)))
      .map((name) => h("span", variableBadge(name, variables), " answer")),
    roles
      .filter((role) => scene.entities.some(({ id }) => roleOf(id) === role))
      .map(({ name, sign, colour }) =>
        h("span", h("span.variable", { class: colour }, sign), ` ${name}`),
      ),
    grounds &&
      scene.entities.some(({ id }) => cited.has(id)) &&
      h("span", h("span.swatch"), " in the proof"),
  ];
  const describe = (entity) => fill(caption, entity ? description(entity) : legend);
  describe(null);

  const marking = {
    badgesOf: (id) => [...(marks.get(id) ?? []), ...(roleOf(id)?.sign ?? "")],
    isCited: (id) => cited.has(id),
    isProved: (fact) => grounds?.facts.some((other) => String(other) === String(fact)),
    attributesOf(entity) {
      const names = marks.get(entity.id) ?? [];
      const role = roleOf(entity.id);
      const colour = names.length ? colourOf(names[0], variables) : role?.colour;
      return {
        class: [
          colour ? ["marked", colour] : [],
          entity.id === focus && "focused",
          cited.has(entity.id) && "cited",
        ].flat(),
        role: "button",
        "aria-label": [
          ...entity.types,
          entity.id,
          ...entity.attributes,
          ...names.map((name) => `answer for ${name}`),
          ...(role ? [role.name] : []),
        ].join(", "),
        "aria-current": entity.id === chosen[0],
        "data-entity": entity.id,
        "data-key": `entity ${entity.id}`,
        onclick: () => choose?.(entity.id, names, scene.id),
        onfocusin: () => describe(entity),
        onmouseenter: () => describe(entity),
        onmouseleave: () => describe(null),
      };
    },
  };

  const near = scene.entities.length > CROWDED && neighbourhood(scene, cited);
  const modes = [
    ["graph", "Graph"],
    near && ["near", "Close-up"],
    hasPicture(scene) && ["boxes", "Boxes"],
  ].filter(Boolean);
  const mode = modes.some(([name]) => name === state.picture)
    ? state.picture
    : near && isCramped
      ? "near"
      : "graph";
  const zoom = Math.max(0, ZOOMS.indexOf(Number(state.zoom)));
  const zoomBy = (step) =>
    go({ zoom: ZOOMS[Math.min(ZOOMS.length - 1, Math.max(0, zoom + step))] }, { replace: true });
  const canvas = h("div.canvas.scroll", {
    role: "group",
    "aria-label": `Scene ${scene.id}`,
    "data-arrows": "plane",
    "data-key": `canvas ${scene.id}`,
    "data-situation": scene.id,
  });
  const parts = [
    h(
      "div.head",
      turnTo && button("‹", () => turnTo(scene.previous), { "aria-label": "Previous scene" }),
      h("h2", `Scene ${scene.id}`),
      turnTo && button("›", () => turnTo(scene.next), { "aria-label": "Next scene" }),
      (message.situation ?? scene.id) === scene.id
        ? h("span.size", sizeOf(scene))
        : h("span.size.failure", `There is no scene ${message.situation}`),
      confine &&
        button("Ask only here", () => confine(scene.id), { "aria-pressed": state.in === scene.id }),
      modes.length > 1 && segmented("Drawing", modes, mode, (picture) => go({ picture })),
    ),
    canvas,
    h(
      "div.foot",
      caption,
      mode === "boxes" && photographOffer(scene),
      (scene.entities.length > CROWDED || zoom > 0) && [
        button("−", () => zoomBy(-1), { "aria-label": "Zoom out" }),
        button("+", () => zoomBy(1), { "aria-label": "Zoom in" }),
      ],
    ),
  ];
  const room = roomIn(panel.element);
  if (scene.entities.length) {
    const drawing = (mode === "boxes" ? drawPicture : drawGraph)(
      mode === "near" ? near : scene,
      marking,
      room,
    );
    drawing.style.width = drawing.style.height = `${100 * ZOOMS[zoom]}%`;
    canvas.append(drawing);
  } else canvas.append(empty("An empty scene", "Nothing is said to be here."));
  panel.show(parts);
  const aim = JSON.stringify([scene.id, mode, zoom, chosen, focus]);
  if (aim !== lastAim) centre(canvas);
  lastAim = aim;
}

/** Scroll a zoomed drawing to what the proof is about, or else to its middle. */
function centre(canvas) {
  const view = canvas.getBoundingClientRect();
  const aim = (
    canvas.querySelector(".focused") ??
    canvas.querySelector(".cited") ??
    canvas.firstChild
  ).getBoundingClientRect();
  canvas.scrollBy(
    aim.x - view.x + (aim.width - view.width) / 2,
    aim.y - view.y + (aim.height - view.height) / 2,
  );
}

/** The space between a panel's head and foot, in units in which ordinary text is 16 high. */
export function roomIn(element) {
  const scale = pageScale();
  return {
    width: Math.max(320, element.clientWidth / scale),
    height: Math.max(180, element.clientHeight / scale - 90),
  };
}

const description = ({ id, types, attributes }) =>
  h("span.cell", h("b", types.join(", ")), h("code", id), h("small", attributes.join(", ")));

function sizeOf({ entities, relations, size }) {
  const part = (shown, total, ...noun) =>
    (shown < total ? `${shown} of ` : "") + counted(total, ...noun);
  return `${part(entities.length, size.entities, "entity", "entities")}, ${part(relations.length, size.relations, "relation")}`;
}

/** The part of a scene that is one relation away from these entities, if any is here. */
function neighbourhood(scene, ids) {
  const relations = scene.relations.filter(([, ...ends]) => ends.some((id) => ids.has(id)));
  const near = new Set([...ids, ...relations.flatMap(([, ...ends]) => ends)]);
  const entities = scene.entities.filter(({ id }) => near.has(id));
  return entities.length > 0 && { entities, relations };
}
