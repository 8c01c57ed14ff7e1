// Edits, kept in this browser as they are typed. A draft changes only by being typed on, so a
// link, the Back button or another tab starts a new one and never replaces it.

const PREFIX = "denota-draft:";
let mine = {};

/** Returns whether the browser had room. */
export function keepDraft(world, before, texts) {
  if (mine.texts !== JSON.stringify(before)) mine = { key: PREFIX + crypto.randomUUID() };
  mine.texts = JSON.stringify(texts);
  try {
    if (Object.keys(texts).length)
      localStorage.setItem(mine.key, JSON.stringify({ world, time: Date.now(), texts }));
    else localStorage.removeItem(mine.key);
    return true;
  } catch {
    return false;
  }
}

/** Later typing goes to a new draft. */
export function closeDraft() {
  mine = {};
}

/** Newest first. */
export function drafts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys
      .map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) }))
      .sort((a, b) => b.time - a.time);
  } catch {
    return []; // storage is switched off, which `keepDraft` reports
  }
}

export const deleteDraft = (key) => localStorage.removeItem(key);
