// The text area: wrapped, numbered lines, and an undo history for each file.

import { $, h } from "../dom.js";

const BURST_MS = 800;
const source = $("#source");
/** The same text, unseen behind the text area. It gives each line its number and its height. */
const mirror = $("#lines");
/** By file: `{steps, at}`. A browser's own history would mix the files up. */
const histories = new Map();
let history, onChange, lastTyped;

export function whenTyped(listener) {
  onChange = listener;
}

export function showText(file, text) {
  if (!histories.has(file)) histories.set(file, { steps: [{ text, caret: 0 }], at: 0 });
  if (history !== histories.get(file)) {
    history = histories.get(file);
    lastTyped = null;
    $(".code").scrollTo(0, 0);
  }
  if (history.steps[history.at].text !== text) record({ text, caret: 0 }, false);
  if (source.value !== text) restore();
  drawLines();
}

export function markLine(line) {
  mirror.querySelector(".slip")?.classList.remove("slip");
  mirror.children[line - 1]?.classList.add("slip");
}

export function moveTo(line, column = 1) {
  const lines = source.value.split("\n");
  const start = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
  const at = [...lines.slice(0, line - 1), start].join("\n").length;
  source.focus({ preventScroll: true });
  source.setSelectionRange(at, at);
  mirror.children[line - 1]?.scrollIntoView({ block: "center" });
}

function record(step, isSameBurst) {
  history.at += isSameBurst ? 0 : 1;
  history.steps.splice(history.at, Infinity, step);
}

function restore() {
  const { text, caret } = history.steps[history.at];
  source.value = text;
  source.setSelectionRange(caret, caret);
}

function travel(event, by) {
  event.preventDefault();
  if (!history.steps[history.at + by]) return;
  const before = source.value;
  history.at += by;
  lastTyped = null;
  restore();
  // The caret goes to the end of what changed.
  let [end, oldEnd] = [source.value.length, before.length];
  while (end && oldEnd && source.value[end - 1] === before[oldEnd - 1])
    [end, oldEnd] = [end - 1, oldEnd - 1];
  source.setSelectionRange(end, end);
  changed();
  mirror.children[source.value.slice(0, end).split("\n").length - 1].scrollIntoView({
    block: "nearest",
  });
}

function changed() {
  drawLines();
  onChange(source.value);
}

function drawLines() {
  const lines = source.value.split("\n");
  while (mirror.children.length > lines.length) mirror.lastChild.remove();
  mirror.append(...lines.slice(mirror.children.length).map(() => h("div")));
  [...mirror.children].forEach((line, at) => {
    if (line.textContent !== lines[at]) line.textContent = lines[at];
  });
}

source.addEventListener("input", ({ inputType, timeStamp }) => {
  const isSameBurst =
    lastTyped?.inputType === inputType && timeStamp - lastTyped?.timeStamp < BURST_MS;
  record({ text: source.value, caret: source.selectionEnd }, isSameBurst);
  lastTyped = { inputType, timeStamp };
  changed();
});
source.addEventListener("beforeinput", (event) => {
  if (event.inputType === "historyUndo") travel(event, -1);
  if (event.inputType === "historyRedo") travel(event, 1);
});
source.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (key === "z" || key === "y") travel(event, key === "y" || event.shiftKey ? 1 : -1);
});
