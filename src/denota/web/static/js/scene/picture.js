// A scene's bounding boxes, over its photograph if the user has it or asks for it.

import { h, svg, textWidth } from "../dom.js";
import { ABANDONED } from "../panel.js";
import { fetchOwn, setup } from "../setup.js";
import { go, state } from "../state.js";
import { button, shorten } from "../widgets.js";
import { overlap } from "./layout.js";

const MOST_KEPT = 20;
const MOST_SECONDS = 20;
/** By situation: {url, width, height}, {failure} or {fetching}. Never in a link. */
const photographs = new Map();

const hostOf = (url) => /^https?:\/\/([a-z0-9.-]+)(:\d+)?\//i.exec(url ?? "")?.[1];

export const hasPicture = ({ id, picture }) =>
  picture.boxes.length > 0 || setup.photographs.has(id) || hostOf(picture.url);

async function load(situation, url) {
  const image = Object.assign(new Image(), { referrerPolicy: "no-referrer" });
  const seconds = Math.min(MOST_SECONDS, setup.time_limit);
  const failure = await new Promise((done) => {
    image.onload = () => done(null);
    image.onerror = () => done("it could not be fetched, or is no image");
    setTimeout(done, 1000 * seconds, `it did not arrive within ${seconds} s`);
    image.src = url;
  });
  if (failure) image.src = ""; // which closes the connection
  const { naturalWidth: width, naturalHeight: height } = image;
  photographs.set(situation, failure ? { failure } : { url, width, height, image });
  for (const [old, { url }] of [...photographs].slice(0, -MOST_KEPT)) {
    URL.revokeObjectURL(url);
    photographs.delete(old);
  }
}

/** From the workbench's own folder of images. No other host is asked. */
export async function openPhotograph({ id }) {
  const turn = state;
  if (setup.photographs.has(id) && !photographs.has(id)) {
    const signal = AbortSignal.timeout(1000 * MOST_SECONDS);
    const bytes = await fetchOwn(setup.photographs.get(id), { signal })
      .then((response) => response.blob())
      .catch(() => new Blob());
    await load(id, URL.createObjectURL(bytes));
  }
  if (turn !== state) throw ABANDONED;
}

export function photographOffer({ id, picture }) {
  const { url, failure, fetching } = photographs.get(id) ?? {};
  const host = hostOf(picture.url);
  const fetchIt = async () => {
    if (fetching) return;
    photographs.set(id, { fetching: true });
    go({});
    await load(id, picture.url);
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
    2 * marking.isCited(entity.id) + (marking.badgesOf(entity.id).length > 0);
  // A small box comes after a large one, so that it can be pointed at.
  boxes.sort((a, b) => b.w * b.h - a.w * a.h);
  const labels = [];
  for (const box of [...boxes].sort((a, b) => weight(b) - weight(a))) {
    const { entity } = box;
    const names = marking.badgesOf(entity.id).join(" ");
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
