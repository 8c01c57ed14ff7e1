// The view is a function of the address: every choice, and every edit, is in its fragment.

import { pack, unpack } from "./edit/packing.js";
import { setup } from "./setup.js";

export const WORLD_FILE = "<world>";
export const RULES_FILE = "<rules>";
const PAUSE_MS = 350;

/** The fragment's parameters, as strings. Each change makes a new object. */
export let state = {};
/** The texts that differ from what was served, by file name. */
export let edits = {};
/** The edits that came with the link which the user opened. */
export let linkedEdits = {};
/** Why the edits in the address cannot be read, if they cannot. */
export let damage = null;

/** `{texts, changes}` that are on their way to the address. */
let pending = null;
let redraw, pause, isReading;

/** The edits as typed, which run ahead of `edits` until there is a pause. */
export const latestEdits = () => pending?.texts ?? edits;

/** Whether a view drawn for this state is up to date. */
export const isCurrent = (turn) => turn === state && !pending && !isReading;

export const showBusy = (isBusy) => document.body.setAttribute("aria-busy", isBusy);

export const thisWorld = () => `${setup.name}~${setup.fingerprint}`;

export function followAddress(onChange) {
  redraw = onChange;
  addEventListener("popstate", readAddress);
  return readAddress();
}

async function readAddress() {
  clearTimeout(pause);
  pending = null;
  const fragment = location.hash;
  const given = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  if (given.edits !== state.edits) {
    showBusy((isReading = true));
    const read = await unpacked(given.edits);
    if (fragment !== location.hash) return;
    [edits, damage] = read;
  }
  isReading = false;
  state = given;
  linkedEdits = history.state?.linkedEdits ?? edits;
  pending = history.state?.pending ?? null;
  if (pending) return settleEdits();
  remember("replaceState");
  redraw();
}

async function unpacked(packed) {
  try {
    return [packed ? await unpack(packed, setup.files) : {}, null];
  } catch (failure) {
    return [{}, failure];
  }
}

/** A history entry outlives a reload, so it also holds what has not reached the address yet. */
function remember(how, fragment) {
  try {
    history[how]({ linkedEdits, pending }, "", fragment);
  } catch {
    // Safari refuses a long burst of these. The next one makes up for it.
  }
}

/** Change some parameters; null or "" removes one. */
export function go(changes, { replace = false } = {}) {
  const all = Object.entries({ ...state, world: state.world ?? thisWorld(), ...changes });
  const kept = all.filter(([, value]) => (value ?? "") !== "");
  const next = Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
  const isSame = JSON.stringify(next) === JSON.stringify({ ...state, world: next.world });
  [state, isReading] = [next, false];
  remember(replace || isSame ? "replaceState" : "pushState", `#${new URLSearchParams(state)}`);
  redraw();
}

/** Changes that remove these parameters. */
export const without = (...names) => Object.fromEntries(names.map((name) => [name, null]));

export function typeEdits(texts, changes) {
  pending = { texts, changes: { ...pending?.changes, ...changes } };
  showBusy(true);
  remember("replaceState");
  clearTimeout(pause);
  pause = setTimeout(settleEdits, PAUSE_MS);
}

/** Unlike typing, this is a step that the Back button undoes. */
export async function setEdits(texts, changes = {}) {
  showBusy(true);
  if (pending) await settleEdits();
  pending = { texts, changes };
  await settleEdits({ replace: false });
}

/** Bring the address up to date. */
export async function settleEdits({ replace = true } = {}) {
  clearTimeout(pause);
  const settling = pending;
  if (!settling) return go({}, { replace });
  const { texts, changes } = settling;
  const packed = Object.keys(texts).length ? await pack(texts, setup.files) : null;
  if (pending !== settling) return;
  [edits, damage, pending] = [texts, null, null];
  go({ ...changes, edits: packed }, { replace });
}

/** The edits as Python takes them. */
export function sentEdits() {
  const { [WORLD_FILE]: world = null, ...rules } = edits;
  const known = world !== null && state.known ? state.known.split("\n") : [];
  return { world, rules: Object.entries(rules), known };
}

export const index = (name) => Math.min(2 ** 30, Math.max(0, parseInt(state[name]) || 0));
