// A scene's graph: a box for each entity, and one line for all that relates two of them.

import { svg, textWidth } from "../dom.js";
import { shorten } from "../widgets.js";
import { layOut } from "./layout.js";

const ROOMY = 14;
const LARGEST_SCALE = 1.35;
const LINE_HEIGHT = 16;
const ARROWS = "→↘↓↙←↖↑↗";
let latest = {};

export function drawGraph(scene, marking, room) {
  // Marks never move anything: a scene is laid out again only if it, or its room, has changed.
  const key = JSON.stringify([
    scene.entities,
    scene.relations,
    Math.round((4 * room.width) / room.height),
  ]);
  if (latest.key !== key) {
    const graph = graphOf(scene);
    latest = { key, ...graph, frame: layOut(graph.nodes, graph.edges, room) };
  }
  const { nodes, edges, frame } = latest;
  const width = Math.max(frame.width + 36, room.width / LARGEST_SCALE);
  const height = Math.max(frame.height + 36, room.height / LARGEST_SCALE);
  const viewBox = [
    frame.x + (frame.width - width) / 2,
    frame.y + (frame.height - height) / 2,
    width,
    height,
  ].join(" ");
  const isProved = (edge) => edge.facts.flat().some(marking.isProved);
  const ordered = [...edges].sort((a, b) => isProved(a) - isProved(b));
  return svg(
    "svg.graph",
    { viewBox },
    ordered.map((edge) => line(edge, isProved(edge))),
    ordered.map((edge) => label(edge, marking)),
    nodes.map((node) => (node.entity ? box(node, marking) : hub(node, marking))),
    ordered.map((edge) => arrowheads(edge, isProved(edge))),
    nodes
      .filter(({ entity, id }) => entity?.types.length && !id && marking.isCited(entity.id))
      .map(idTag),
  );
}

function graphOf({ entities, relations }) {
  const roomy = entities.length <= ROOMY;
  const nodes = entities.map((entity) => entityNode(entity, roomy));
  const byId = new Map(nodes.map((node) => [node.entity.id, node]));
  const edges = [];
  const join = (from, to, fact, name) => {
    let edge = edges.find(({ a, b }) => (a === from && b === to) || (a === to && b === from));
    if (!edge) edges.push((edge = { a: from, b: to, roomy, facts: [[], []], names: [[], []] }));
    const way = edge.a === from ? 0 : 1;
    edge.facts[way].push(fact);
    edge.names[way].push(name);
  };
  for (const fact of relations) {
    const [name, ...ends] = fact;
    if (ends.length === 2 && ends[0] !== ends[1]) {
      join(byId.get(ends[0]), byId.get(ends[1]), fact, name);
    } else {
      // A wider or reflexive relation is a node, with a numbered line to each argument.
      const title = shorten(name, 20);
      const node = { fact, title, w: textWidth(title, 13) + 20, h: 24 };
      nodes.push(node);
      ends.forEach((id, place) => join(node, byId.get(id), fact, String(place + 1)));
    }
  }
  for (const edge of edges) {
    const lines = edge.names.filter((names) => names.length).map((names) => summary(names, roomy));
    edge.w = Math.max(...lines.map((text) => textWidth(text, 13))) + (lines.length > 1 ? 20 : 6);
    edge.h = LINE_HEIGHT * lines.length;
  }
  return { nodes, edges };
}

function summary(names, roomy) {
  const all = names.join(", ");
  if (roomy || names.length === 1 || all.length <= 14) return shorten(all, roomy ? 60 : 18);
  return `${shorten(names[0], 14)} +${names.length - 1}`;
}

function entityNode(entity, roomy) {
  const title = shorten(entity.types.join(", ") || entity.id, roomy ? 26 : 16);
  const id = roomy && entity.types.length > 0 && shorten(entity.id, 16);
  const detail = shorten(entity.attributes.join(", "), roomy ? 28 : 13);
  const first = textWidth(title, 15, 600) + (id ? textWidth(id, 12.5) + 6 : 0);
  const padding = roomy ? 12 : 4;
  return {
    entity,
    title,
    id,
    detail,
    w: Math.max(first, textWidth(detail, 12.5)) + 12 + padding,
    h: (detail ? 35 : 21) + padding,
  };
}

const outline = ({ w, h }, rx) => svg("rect", { x: -w / 2, y: -h / 2, width: w, height: h, rx });

function box(node, marking) {
  const { entity, title, id, detail, w, h } = node;
  const names = marking.badgesOf(entity.id).join(" ");
  return svg(
    "g.entity",
    { ...marking.attributesOf(entity), transform: `translate(${node.x} ${node.y})` },
    outline(node, 8),
    svg("text.title", { y: detail ? -7 : 0 }, title, id && svg("tspan.id", { dx: 6 }, id)),
    detail && svg("text.detail", { y: 9 }, detail),
    names && tag("badge", names, 6 - w / 2, -1 - h / 2),
  );
}

/** A crowded graph shows only the ids that the proof names. */
const idTag = ({ entity, x, y, h }) => tag("id-tag", shorten(entity.id, 16), x, y + h / 2 + 6);

function tag(kind, text, x, y) {
  const size = { w: Math.max(18, textWidth(text, 11.5, 700) + 9), h: 18 };
  return svg(
    `g.${kind}`,
    { transform: `translate(${x} ${y})` },
    outline(size, 9),
    svg("text", text),
  );
}

const hub = (node, marking) =>
  svg(
    "g.hub",
    { class: marking.isProved(node.fact) && "proved", transform: `translate(${node.x} ${node.y})` },
    outline(node, 12),
    svg("text", node.title),
  );

const line = ({ x1, y1, x2, y2 }, proved) =>
  svg("line.edge", { class: proved && "proved", x1, y1, x2, y2 });

function arrowheads({ x1, y1, x2, y2, names }, proved) {
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const head = (x, y, turn) =>
    svg("path", { d: "M1 0l-10 4.5v-9z", transform: `translate(${x} ${y}) rotate(${turn})` });
  return svg(
    "g.arrowheads",
    { class: proved && "proved" },
    names[0].length > 0 && head(x2, y2, angle),
    names[1].length > 0 && head(x1, y1, angle + 180),
  );
}

/** A line that runs both ways has a label for each, with an arrow to tell them apart. */
function label(edge, marking) {
  const ways = [0, 1].filter((way) => edge.names[way].length);
  const octant = Math.round((4 * Math.atan2(edge.y2 - edge.y1, edge.x2 - edge.x1)) / Math.PI) + 8;
  const text = (way, place) => {
    const proved = edge.names[way].filter((_, at) => marking.isProved(edge.facts[way][at]));
    const arrow = ways.length > 1 ? ` ${ARROWS[(octant + 4 * way) % 8]}` : "";
    const y = edge.y + LINE_HEIGHT * (place - (ways.length - 1) / 2);
    const names = [...new Set([...proved, ...edge.names[way]])];
    return svg(
      "text.relation",
      { class: proved.length > 0 && "proved", x: edge.x, y },
      summary(names, edge.roomy) + arrow,
      svg("title", names.join(", ")),
    );
  };
  return ways.map(text);
}
