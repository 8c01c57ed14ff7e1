// Edits, kept in this browser as they are typed. A draft changes only by being typed on, so a
// link, the Back button or another tab starts a new one and never replaces it.

import { setup } from "../setup.js";
import { latestEdits } from "../state.js";
import { store, stored, storedKeys } from "../storage.js";
import { fileTitle, shorten } from "../widgets.js";

const PREFIX = "denota-draft:";
let mine = {};

const same = (one, other) =>
  Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);

/** `before` is what was typed on, or null. Returns whether the browser had room. */
export function keepDraft(before, texts) {
  if (!before || !mine.texts || !same(mine.texts, before))
    mine = { key: `${PREFIX}${Date.now()}-${Math.random()}` };
  mine.texts = texts;
  const draft = { world: setup.name, time: Date.now(), texts };
  return store(mine.key, Object.keys(texts).length ? draft : null);
}

/** Before the user replaces their edits on purpose. Later typing goes to a new draft. */
export function closeDraft() {
  if (!isKept()) keepDraft(null, latestEdits());
  for (const draft of drafts()) if (same(draft.texts, latestEdits())) setAside(draft);
  mine = {};
}

/** Newest first. */
const drafts = () =>
  storedKeys(PREFIX)
    .map((key) => ({ key, ...stored(key) }))
    .filter((draft) => draft.texts)
    .sort((a, b) => b.time - a.time);

export const isKept = () => drafts().some((draft) => same(draft.texts, latestEdits()));

export const otherDrafts = () => drafts().filter((draft) => !same(draft.texts, latestEdits()));

/** The newest edits to this world, if the view has lost them and the user did not mean it to. */
export function draftLeftBehind() {
  const draft = drafts().find(({ world }) => world === setup.name);
  return draft && !draft.isAside && !same(draft.texts, latestEdits()) ? draft : null;
}

export const setAside = ({ key, ...draft }) => store(key, { ...draft, isAside: true });

export const deleteDraft = (key) => store(key, null);

/** For each file, its first line that the served text lacks, or else the first that it lost. */
export function summaryOf(texts) {
  const lacking = (text, other) => {
    const others = new Set(other.split("\n"));
    return text.split("\n").find((line) => line.trim() && !others.has(line));
  };
  const summary = ([name, text]) => {
    const original = setup.files[name] ?? "";
    const line = lacking(text, original) ?? `without ${lacking(original, text) ?? "some spaces"}`;
    return `${fileTitle(name)}: ${shorten(line.trim().replace(/\s+/g, " "), 70)}`;
  };
  return Object.entries(texts).map(summary).join("; ");
}
