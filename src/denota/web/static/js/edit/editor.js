// The editor of the world and the rule files. It changes copies: no file on disk is written.

import { $, fill, h } from "../dom.js";
import { post } from "../panel.js";
import {
  edits,
  go,
  RULES_FILE,
  sentEdits,
  setEdits,
  state,
  without,
  WORLD_FILE,
} from "../state.js";
import { button, counted, empty, fileTitle, mistake, notes, segmented } from "../widgets.js";
import { closeDraft, deleteDraft, drafts, keepDraft } from "./drafts.js";

const PAUSE_MS = 350;
const BLANK_WORLD =
  "S1  dog.n(fido), brown(fido), cat.n(felix), black(felix)\n    chasing(fido, felix)\n";
const source = $("#source");
const gutter = $("#gutter");
let worldName, originals, file, timer, failure;
let isKept = true;
/** The edits as typed, which run ahead of the address until there is a pause. */
let typed = null;

const texts = () => typed ?? edits;
const textOf = (name) => texts()[name] ?? originals.get(name);

source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
source.addEventListener("input", () => {
  const before = texts();
  typed = withText(source.value);
  isKept = keepDraft(worldName, before, typed);
  drawGutter();
  clearTimeout(timer);
  timer = setTimeout(() => commit(typed, {}, { replace: true }), PAUSE_MS);
});
addEventListener("popstate", () => {
  clearTimeout(timer);
  typed = null;
});
addEventListener("beforeunload", (event) => isKept || event.preventDefault());

function withText(text) {
  const { [file]: _, ...others } = texts();
  return text === originals.get(file) ? others : { ...others, [file]: text };
}

function commit(next, changes, options) {
  clearTimeout(timer);
  typed = null;
  setEdits(next, changes, options);
}

/** A change that is not typed leaves the draft as it was, to come back to. */
function replaceAll(next, changes = {}) {
  const current = JSON.stringify(texts());
  closeDraft();
  if (!drafts().some((draft) => JSON.stringify(draft.texts) === current))
    keepDraft(worldName, null, texts());
  closeDraft();
  commit(next, changes);
}

export function drawEditor(served) {
  worldName = served.name;
  originals ??= new Map(served.files);
  $("#editor").hidden = !state.edit;
  if (!state.edit) return;
  file = originals.has(state.edit) ? state.edit : RULES_FILE;
  const text = textOf(file);
  if (source.value !== (text ?? "")) {
    source.value = text ?? "";
    if (source.dataset.file !== file) {
      source.setSelectionRange(0, 0);
      source.scrollTo(0, 0);
    }
  }
  source.dataset.file = file;
  source.parentElement.hidden = text === null;
  source.setAttribute("aria-label", `Text of ${fileTitle(file)}`);
  source.placeholder =
    file === RULES_FILE
      ? "% Prolog over this world's words.\n% New predicates work in questions,\n% and feature/2 adds dimensions to a space."
      : "";
  const tabs = [...originals.keys()].map((name) => [
    name,
    fileTitle(name) + (name in texts() ? " •" : ""),
  ]);
  fill(
    $("#editor-files"),
    segmented("File", tabs, file, (edit) => go({ edit })),
    h("span.size"),
    file in texts() && button("Revert", () => replaceAll(withText(originals.get(file)))),
    text && button("Download", download),
  );
  fill($("#editor-offer"), offer(text));
  drawGutter();
  drawDrafts();
}

function offer(text) {
  if (file === RULES_FILE)
    return !text && h("div.foot", button("Insert an example", insertExample));
  if (file !== WORLD_FILE) return null;
  const startFrom = (world) =>
    replaceAll(withText(world), without("in", "scene", "answer", "page"));
  const fromScene = async () => {
    const situation = $("#scene [data-situation]")?.dataset.situation;
    startFrom(
      (await post("scene-source", { edits: { world: edits[WORLD_FILE] }, situation })).text,
    );
  };
  return [
    text === null &&
      empty("Too large to edit whole", "Start a small world, or add rules to this one."),
    h(
      "div.foot",
      h("span", "Start from"),
      button("this scene", () => fromScene().catch(report)),
      button("a new world", () => startFrom(BLANK_WORLD)),
    ),
  ];
}

async function insertExample() {
  const { rule } = await post("examples", { world: sentEdits().world }).catch(() => ({}));
  const definition = `% Now ask: chosen(X)\n${rule ?? "chosen(X) :- type(X, _)."}\n`;
  const feature = "% A dimension for every space.\nfeature(X, chosen) :- chosen(X).\n";
  replaceAll(withText(`${definition}\n${feature}`));
  source.focus();
}

function download() {
  const name =
    file === WORLD_FILE
      ? "world.txt"
      : file === RULES_FILE
        ? "rules.pl"
        : file.split(/[\\/]/).at(-1);
  const href = URL.createObjectURL(new Blob([textOf(file)], { type: "text/plain" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function drawGutter() {
  const lines = source.value.split("\n").map((_, at) => `${at + 1}\n`);
  const at = failure?.file === file && failure.line ? failure.line - 1 : lines.length;
  fill(
    gutter,
    lines.slice(0, at).join(""),
    at < lines.length && h("mark", lines[at]),
    lines.slice(at + 1).join(""),
  );
  gutter.scrollTop = source.scrollTop;
}

function drawDrafts() {
  const current = JSON.stringify(texts());
  const others = drafts().filter((draft) => JSON.stringify(draft.texts) !== current);
  const item = ({ key, world, time, texts }) =>
    h(
      "li",
      h(
        "span",
        `${Object.keys(texts).map(fileTitle).join(", ")} · ${world} · `,
        new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" }),
      ),
      button("Open", () => replaceAll(texts, { edit: Object.keys(texts)[0] })),
      button(
        "Delete",
        () => confirm("Delete this draft for good?") && (deleteDraft(key), drawDrafts()),
      ),
    );
  $("#drafts").hidden = !others.length;
  fill($("#drafts summary"), counted(others.length, "earlier draft"));
  fill($("#drafts ul"), others.map(item));
}

const report = (failure) => showVerdictOnEdits({ failure });

/** Takes the `world` that the edits make, or the `failure` that they meet. */
export function showVerdictOnEdits(verdict) {
  failure = verdict.failure;
  const located = failure?.line && originals.has(failure.file);
  const keeping = Object.keys(texts()).length
    ? "Kept in this browser and in the link."
    : "Edits never change your files.";
  fill(
    $("#editor-status"),
    !isKept && mistake({ cause: "this browser has no room for drafts; download your text" }),
    failure
      ? mistake(failure, located && button(`Go to line ${failure.line}`, goToMistake))
      : [notes(verdict.world.notes), isKept && h("p.sound", `No mistakes. ${keeping}`)],
  );
  if (state.edit) drawGutter();
}

function goToMistake() {
  const { file: edit, line, column } = failure;
  go({ edit });
  const lines = source.value.split("\n");
  const before = [
    ...lines.slice(0, line - 1),
    [...(lines[line - 1] ?? "")].slice(0, (column ?? 1) - 1).join(""),
  ];
  const at = before.join("\n").length;
  source.focus();
  source.setSelectionRange(at, at);
  source.scrollTop =
    (line - 1) * parseFloat(getComputedStyle(source).lineHeight) - source.clientHeight / 2;
}
