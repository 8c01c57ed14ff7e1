// A map of words. Each dot is where its word lies; a label moves aside if it has no room.

import { h, svg, textWidth } from "../dom.js";
import { overlap } from "../scene/layout.js";
import { roomIn } from "../scene/view.js";
import { go, state } from "../state.js";
import { segmented, shorten } from "../widgets.js";
import { design } from "./design.js";

const SCOPES = [
  ["", "Neighbours"],
  ["frequent", "Frequent words"],
];
const LAYOUTS = [
  ["tsne", "t-SNE"],
  ["pca", "PCA"],
];

export async function drawMap(panel, word, newWord) {
  const scope = state.map === "frequent" ? state.map : "";
  const layout = state.layout ?? "tsne";
  const { points } = await panel.load("space-map", {
    design: design(),
    around: scope ? null : word,
    layout,
    measure: state.measure,
  });
  const room = roomIn(panel.element);
  const dots = placed(points, room);
  const rank = (dot) => (dot.word === word ? 2 : dot.word === state.other ? 1 : 0);
  const taken = dots.map(({ x, y }) => ({ x, y, w: 6, h: 6 }));
  const shape = (dot) => {
    const text = shorten(dot.word, 22);
    const label = freePlace(
      dot,
      textWidth(text, rank(dot) ? 16 : 14, rank(dot) ? 700 : 400) + 4,
      taken,
      room,
    );
    taken.push(label);
    const end = {
      x2: Math.max(label.x - label.w / 2, Math.min(label.x + label.w / 2, dot.x)),
      y2: Math.max(label.y - 7, Math.min(label.y + 7, dot.y)),
    };
    return svg(
      "g.word",
      {
        class: ["", "compared", "centre"][rank(dot)],
        role: "button",
        "aria-label": dot.word,
        "aria-current": dot.word === word,
        "data-key": dot.word,
        onclick: () => go(newWord(dot.word)),
      },
      svg("line", { x1: dot.x, y1: dot.y, ...end }),
      svg("circle", { cx: dot.x, cy: dot.y, r: rank(dot) ? 5.5 : 3.5 }),
      svg("rect", { x: label.x - label.w / 2, y: label.y - 9, width: label.w, height: 18, rx: 4 }),
      svg("text", { x: label.x, y: label.y }, text),
    );
  };
  const drawing = svg(
    "svg.map",
    { viewBox: `0 0 ${room.width} ${room.height}` },
    dots.sort((a, b) => rank(b) - rank(a)).map(shape),
  );
  panel.show(
    h(
      "div.head",
      h("h2", "Map"),
      h("span.size"),
      segmented("Words", SCOPES, scope, (map) => go({ map })),
      segmented("Layout", LAYOUTS, layout, (layout) => go({ layout })),
    ),
    h(
      "div.canvas",
      { role: "group", "aria-label": "Map of words", "data-arrows": "plane" },
      drawing,
    ),
    h("div.foot", "Two dimensions keep only some of the distances."),
  );
}

/** One scale for both axes, so that distances compare. */
function placed(points, { width, height }) {
  const reach = (axis) => Math.max(1e-9, ...points.map((point) => Math.abs(point[axis])));
  const scale = Math.min((width / 2 - 50) / reach("x"), (height / 2 - 26) / reach("y"));
  return points.map(({ word, x, y }) => ({
    word,
    x: width / 2 + scale * x,
    y: height / 2 - scale * y,
  }));
}

function freePlace(dot, w, taken, { width, height }) {
  let place;
  for (let distance = 7; distance < 300; distance += 7) {
    for (const step of [0, 6, 9, 3, 1, 11, 5, 7, 2, 10, 4, 8]) {
      const cos = Math.cos((step * Math.PI) / 6),
        sin = Math.sin((step * Math.PI) / 6);
      place = { x: dot.x + cos * (distance + w / 2), y: dot.y + sin * (distance + 8), w, h: 16 };
      const inside =
        place.x > w / 2 && place.x < width - w / 2 && place.y > 9 && place.y < height - 9;
      if (inside && !taken.some((other) => overlap(place, other, 0))) return place;
    }
  }
  return place;
}
