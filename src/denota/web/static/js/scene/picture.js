// A scene's bounding boxes, over its photograph if the user has it or asks for it.

import { h, svg, textWidth } from "../dom.js";
import { ABANDONED, post } from "../panel.js";
import { go, state } from "../state.js";
import { button, shorten } from "../widgets.js";
import { overlap } from "./layout.js";

const MOST_KEPT = 20;
/** By situation: {url, width, height}, {failure} or {fetching}. Never in a link. */
const photographs = new Map();

async function load(route, situation) {
  try {
    const blob = await post(route, { situation });
    const { width, height } = await createImageBitmap(blob);
    photographs.set(situation, { url: URL.createObjectURL(blob), width, height });
  } catch (failure) {
    photographs.set(situation, { failure: failure.cause ?? "the file is damaged" });
  }
  for (const [old, { url }] of [...photographs].slice(0, -MOST_KEPT)) {
    URL.revokeObjectURL(url);
    photographs.delete(old);
  }
}

/** From the user's own folder. Nothing leaves this machine. */
export async function openPhotograph({ id, picture }) {
  const turn = state;
  if (picture?.in_folder && !photographs.has(id)) await load("photograph", id);
  if (turn !== state) throw ABANDONED;
}

export function photographOffer({ id, picture: { host } }) {
  const { url, failure, fetching } = photographs.get(id) ?? {};
  const fetchIt = async () => {
    if (fetching) return;
    photographs.set(id, { fetching: true });
    go({});
    await load("fetch", id);
    go({});
  };
  return [
    failure && h("span.failure", { role: "alert" }, `No photograph: ${failure}`),
    !url &&
      host &&
      button(fetching ? "Fetching…" : `Fetch the photograph from ${host}`, fetchIt, {
        "data-key": "fetch",
      }),
  ];
}

export function drawPicture({ id, entities, picture }, marking, room) {
  const photograph = photographs.get(id) ?? {};
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const boxes = picture.boxes.map(([id, [x, y, w, h]]) => ({ entity: byId.get(id), x, y, w, h }));
  const width = picture.width ?? photograph.width ?? Math.max(1, ...boxes.map(({ x, w }) => x + w));
  const height =
    picture.height ?? photograph.height ?? Math.max(1, ...boxes.map(({ y, h }) => y + h));
  // Drawn in the page's units, so that text and lines have one size whatever the photograph's.
  const scale = Math.min((room.width - 24) / width, (room.height - 24) / height);
  for (const box of boxes) for (const side of "xywh") box[side] = Math.max(0, box[side] * scale);
  const whole = { width: width * scale, height: height * scale };

  const weight = ({ entity }) =>
    2 * marking.isCited(entity.id) + (marking.variablesOf(entity.id).length > 0);
  // A small box comes after a large one, so that it can be pointed at.
  boxes.sort((a, b) => b.w * b.h - a.w * a.h);
  const labels = [];
  for (const box of [...boxes].sort((a, b) => weight(b) - weight(a))) {
    const { entity } = box;
    const names = marking.variablesOf(entity.id).join(" ");
    const text = (names && `${names}: `) + shorten(entity.types[0] ?? entity.id, 18);
    const w = textWidth(text, 13, 600) + 10;
    const x = Math.min(box.x, whole.width - w) + w / 2;
    const places = [box.y - 9, box.y + 9, box.y + box.h - 9, box.y + box.h + 9].map((y) => ({
      text,
      w,
      h: 18,
      x,
      y: Math.min(whole.height, Math.max(9, y)),
    }));
    const free = places.find((place) => !labels.some((other) => overlap(place, other, 0)));
    box.label = {
      ...(free ?? places[0]),
      crowded: (!free && weight(box) < 2) || (photograph.url && !weight(box) && boxes.some(weight)),
    };
    if (!box.label.crowded) labels.push(box.label);
  }
  const plate = ({ x, y, w, text }, attributes) =>
    svg(
      "g.label",
      { ...attributes, transform: `translate(${x} ${y})` },
      svg("rect", { x: -w / 2, y: -9, width: w, height: 18, rx: 3 }),
      svg("text", text),
    );
  const region = ({ entity, x, y, w, h, label }) =>
    svg(
      "g.region",
      marking.attributesOf(entity),
      svg("rect.bounds", { x, y, width: w, height: h }),
      label.crowded && plate(label, { class: "crowded" }),
    );
  const name = ({ entity, label }) => {
    const { class: classes, onclick, onmouseenter, onmouseleave } = marking.attributesOf(entity);
    return (
      !label.crowded &&
      plate(label, { class: classes, onclick, onmouseenter, onmouseleave, "aria-hidden": true })
    );
  };
  return svg(
    "svg.picture",
    {
      class: photograph.url && "photographed",
      viewBox: `-12 -12 ${whole.width + 24} ${whole.height + 24}`,
    },
    svg("rect.backdrop", whole),
    photograph.url && svg("image", { href: photograph.url, ...whole, preserveAspectRatio: "none" }),
    boxes.map(region),
    boxes.map(name),
  );
}
