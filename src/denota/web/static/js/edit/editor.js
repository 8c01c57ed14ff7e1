// The editor of the world and the rule files. It changes copies: no file on disk is written.

import { $, fill, h } from "../dom.js";
import { post } from "../engine/requests.js";
import { saveText, showFailure } from "../saving.js";
import { setup } from "../setup.js";
import {
  go,
  latestEdits,
  linkedEdits,
  RULES_FILE,
  sentEdits,
  setEdits,
  state,
  typeEdits,
  without,
  WORLD_FILE,
} from "../state.js";
import { button, counted, empty, fileTitle, mistake, notes, segmented } from "../widgets.js";
import { markLine, moveTo, showText, whenTyped } from "./code.js";
import { closeDraft, deleteDraft, isKept, keepDraft, otherDrafts, summaryOf } from "./drafts.js";

const BLANK_WORLD =
  "S1  dog.n(fido), brown(fido), cat.n(felix), black(felix)\n    chasing(fido, felix)\n";
const RULES_HINT =
  "% Prolog over this world's words.\n% New predicates work in questions,\n" +
  "% and feature/2 adds dimensions to a space.";
const MOST_KNOWN = 200;
const source = $("#source");
let file, failure;
let hasRoom = true;
/** The words that the last sound version of the world had, and the served one lacks. */
let newWords = [];

const textOf = (name) => latestEdits()[name] ?? setup.files[name];
const slipLine = () => (failure && failure.file === file ? failure.line : null);

whenTyped((text) => {
  const texts = withText(file, text);
  hasRoom = keepDraft(latestEdits(), texts);
  // They stay known, so that a word which loses its last fact is true of nothing.
  const known = [...new Set([...sentEdits().known, ...newWords])].slice(-MOST_KNOWN).join("\n");
  typeEdits(texts, file === WORLD_FILE ? { known } : {});
});
addEventListener("beforeunload", (event) => hasRoom || event.preventDefault());

function withText(name, text) {
  const { [name]: _, ...others } = latestEdits();
  return text === setup.files[name] ? others : { ...others, [name]: text };
}

/** A change that is not typed leaves the draft as it was, to come back to. */
function replaceAll(texts, changes = {}) {
  closeDraft();
  return setEdits(texts, changes);
}

/** Put another world in the editor, and forget what was chosen in the old one. */
export function openWorld(text, changes = {}) {
  const chosen = without("in", "scene", "focus", "answer", "page", "known");
  return replaceAll(withText(WORLD_FILE, text), { ...chosen, ...changes });
}

export const openDraft = ({ texts }) => replaceAll(texts, { edit: Object.keys(texts)[0] });

export function openAt({ file: edit, line, column }) {
  go({ edit });
  if (line) moveTo(line, column ?? 1);
}

export function drawEditor() {
  $("#editor").hidden = !state.edit;
  if (!state.edit) return;
  file = Object.hasOwn(setup.files, state.edit) ? state.edit : RULES_FILE;
  const text = textOf(file);
  showText(file, text ?? "");
  markLine(slipLine());
  $(".code").hidden = text === null;
  source.setAttribute("aria-label", `Text of ${fileTitle(file)}`);
  source.placeholder = file === RULES_FILE ? RULES_HINT : "";
  const tab = (name) => [name, fileTitle(name) + (name in latestEdits() ? " •" : "")];
  fill(
    $("#editor-files"),
    segmented("File", Object.keys(setup.files).map(tab), file, (edit) => go({ edit })),
    h("span.size"),
    wayBack(text),
    text && button("Download", () => saveText(nameToSave(), textOf(file))),
  );
  drawStartingPoints();
  drawDrafts();
}

/** To the text that the user began with, and from a link's text to the served one. */
function wayBack(text) {
  const back = (label, earlier) =>
    text !== earlier && button(label, () => replaceAll(withText(file, earlier)));
  return (
    back("Revert", linkedEdits[file] ?? setup.files[file]) || back("Original", setup.files[file])
  );
}

function nameToSave() {
  if (file === WORLD_FILE) return "world.txt";
  return file === RULES_FILE ? "rules.pl" : file.split(/[\\/]/).at(-1);
}

/** Drawn again after the view, since it offers the scene that is on show. */
export function drawStartingPoints() {
  if (state.edit) fill($("#editor-offer"), file === WORLD_FILE ? worldOffers() : rulesOffer());
}

function worldOffers() {
  const shown = $(".view[data-of-world]:not([hidden]) [data-situation]");
  const situation = shown?.dataset.situation ?? state.in;
  const fromScene = () =>
    post("scene-source", { edits: sentEdits(), situation }).then(
      ({ text }) => openWorld(text),
      showFailure,
    );
  return [
    textOf(file) === null &&
      empty("Too large to edit whole", "Start a small world, or add rules to this one."),
    h(
      "div.foot",
      h("span", "Start from"),
      situation && button(`scene ${situation}`, fromScene),
      button("a new world", () => openWorld(BLANK_WORLD)),
    ),
  ];
}

const rulesOffer = () =>
  file === RULES_FILE && !textOf(file) && h("div.foot", button("Insert an example", insertExample));

async function insertExample() {
  const { rule } = await post("examples", { world: sentEdits().world }).catch(() => ({}));
  const definition = `% Now ask: chosen(X)\n${rule ?? "chosen(X) :- type(X, _)."}\n`;
  const feature = "% A dimension for every space.\nfeature(X, chosen) :- chosen(X).\n";
  await replaceAll(withText(RULES_FILE, `${definition}\n${feature}`));
  source.focus();
}

function drawDrafts() {
  const others = otherDrafts();
  const forget = ({ key }) => {
    if (confirm("Delete this draft for good?")) deleteDraft(key);
    drawDrafts();
  };
  const item = (draft) => {
    const time = new Date(draft.time).toLocaleString([], {
      dateStyle: "short",
      timeStyle: "short",
    });
    return h(
      "li",
      h("span", h("code", summaryOf(draft.texts)), `${draft.world} · ${time}`),
      button("Open", () => openDraft(draft)),
      button("Delete", () => forget(draft)),
    );
  };
  $("#drafts").hidden = !others.length;
  fill($("#drafts summary"), counted(others.length, "earlier draft"));
  fill($("#drafts ul"), others.map(item));
}

/** Takes the `world` that the edits make, or the `failure` that they meet. */
export function showVerdictOnEdits(verdict) {
  failure = verdict.failure;
  newWords = verdict.world?.new_words ?? newWords;
  const isLocated = failure?.line && Object.hasOwn(setup.files, failure.file);
  const where = isKept() ? "Kept in this browser and in the link." : "These edits are in the link.";
  const keeping = Object.keys(latestEdits()).length ? where : "Edits never change your files.";
  fill(
    $("#editor-status"),
    !hasRoom && mistake({ cause: "this browser has no room for drafts; download your text" }),
    failure
      ? mistake(failure, isLocated && button(`Go to line ${failure.line}`, () => openAt(failure)))
      : [notes(verdict.world.notes), hasRoom && h("p.sound", `No mistakes. ${keeping}`)],
  );
  markLine(slipLine());
}
