// The vocabulary, commonest first. Choosing a word asks for its denotation.

import { newQuestion } from "./ask/question.js";
import { $, fill, h } from "./dom.js";
import { Panel } from "./panel.js";
import { go, index, sentEdits, state } from "./state.js";
import { empty, meter, number, onSubmit, pager, reflect, row, segmented } from "./widgets.js";

const KINDS = [
  ["", "All"],
  ["type", "Types"],
  ["attribute", "Attributes"],
  ["relation", "Relations"],
  ["value", "Values"],
  ["rule", "Rules"],
];
const form = $("#words-form");
const panel = new Panel($("#vocabulary"), "Listing the words");
const search = ({ find }) => ({ find: find.value, words: null });

onSubmit(form, search);
form.addEventListener("input", () => go(search(form.elements), { replace: true }));

export async function drawWords() {
  const kind = KINDS.some(([name]) => name === state.kind) ? state.kind : "";
  reflect(form.elements.find, state.find);
  fill(
    $("#kinds"),
    segmented("Kind of word", KINDS, kind, (kind) => go({ kind, words: null })),
  );
  const message = {
    edits: sentEdits(),
    kind: kind || null,
    containing: state.find ?? "",
    page: index("words"),
  };
  const { words, largest, page } = await panel.load("words", message);
  const entry = ({ word, kind, places, count, formula }) =>
    row(
      formula,
      false,
      () => {
        go({ ...newQuestion(formula), in: null });
        $("#ask .lead").focus();
      },
      h("span.name", word, h("small", kind, (kind === "rule" || places > 2) && `/${places}`)),
      count !== null && [meter(count / largest), h("span.figure", number(count))],
    );
  const hint = state.find
    ? "Try fewer letters."
    : kind === "rule" && "Define one under Edit, and it appears here.";
  panel.show(
    words.length
      ? h(
          "div.word-grid.scroll",
          { role: "group", "aria-label": "Vocabulary", "data-arrows": "plane" },
          words.map(entry),
        )
      : empty("No such word", hint),
    pager(page, (words) => go({ words })),
  );
}
