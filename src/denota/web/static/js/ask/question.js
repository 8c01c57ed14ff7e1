// The question that the address holds, and what each kind of change leaves behind.

import { index, sentEdits, state, without } from "../state.js";

export const NEW_LISTING = without("page", "answer", "scene", "focus");
export const NEW_READING = { ...NEW_LISTING, ...without("by", "type", "node") };

export const newQuestion = (q) => ({
  ...NEW_READING,
  ...without("view", "reading", "tab", "order", "limit"),
  q,
});

export const question = () => ({
  text: state.q,
  situation: state.in ?? null,
  edits: sentEdits(),
  order: state.order ?? null,
  limit: index("limit") || null,
});

/** An answer in the address: values by variable, as in `X=202&Y=201`. */
export const writeAnswer = (pairs) => String(new URLSearchParams(pairs));
export const readAnswer = (text) => Object.fromEntries(new URLSearchParams(text));
