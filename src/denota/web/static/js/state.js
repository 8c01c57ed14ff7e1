// The view is a function of the address: every choice, and every edit, is in its fragment.

export const WORLD_FILE = "<world>";
export const RULES_FILE = "<rules>";

/** The fragment's parameters, as strings. Each change makes a new object. */
export let state = {};
/** The texts that differ from what was served, by file name. */
export let edits = {};

/** Whether the address holds edits that cannot be read. */
export let isDamaged = false;

let redraw;

export function followAddress(onChange) {
  redraw = onChange;
  addEventListener("popstate", readAddress);
  return readAddress();
}

async function readAddress() {
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (given.edits !== state.edits) {
    try {
      edits = given.edits ? await unpack(given.edits) : {};
      isDamaged = false;
    } catch {
      edits = {};
      isDamaged = true;
    }
  }
  state = given;
  redraw();
}

/** Change some parameters; null or "" removes one. */
export function go(changes, { replace = false } = {}) {
  const kept = Object.entries({ ...state, ...changes }).filter(([, value]) => (value ?? "") !== "");
  state = Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
  const fragment = `#${new URLSearchParams(state)}`;
  history[replace || fragment === location.hash ? "replaceState" : "pushState"](null, "", fragment);
  redraw();
}

/** Changes that remove these parameters. */
export const without = (...names) => Object.fromEntries(names.map((name) => [name, null]));

export async function setEdits(texts, changes = {}, { replace = false } = {}) {
  edits = texts;
  isDamaged = false;
  const packed = Object.keys(texts).length ? await pack(texts) : null;
  if (edits === texts) go({ ...changes, edits: packed }, { replace });
}

/** The edits as the server takes them. */
export function sentEdits() {
  const { [WORLD_FILE]: world = null, ...rules } = edits;
  return { world, rules: Object.entries(rules) };
}

export const index = (name) => Math.max(0, parseInt(state[name]) || 0);

async function pack(texts) {
  const bytes = await through(
    JSON.stringify(texts),
    new CompressionStream("deflate"),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  const texts = await through(bytes, new DecompressionStream("deflate")).json();
  if (Object.values(texts).some((text) => typeof text !== "string")) throw new TypeError();
  return texts;
}

const through = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));
