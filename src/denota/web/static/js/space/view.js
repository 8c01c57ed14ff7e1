// A space: from a word to its neighbours, to the dimensions that they share, to the entities.

import { $, fill, h } from "../dom.js";
import { ABANDONED, Panel, separately } from "../panel.js";
import { commandButton, csvButton } from "../saving.js";
import { go, index, state } from "../state.js";
import {
  amount,
  button,
  counted,
  empty,
  figure,
  fileTitle,
  list,
  meter,
  notes,
  onSubmit,
  pager,
  reflect,
  row,
} from "../widgets.js";
import { drawCell, hideCell } from "./cell.js";
import { design, drawDesign, isDesigned, NO_CELL } from "./design.js";
import { drawMap } from "./map.js";

const options = new Panel($("#built"));
const built = new Panel($("#built"), "Counting the world into vectors");
const neighbours = new Panel($("#neighbours"));
const dimensions = new Panel($("#dimension-list"));
const map = new Panel($("#map"), "Drawing the map");
const form = $("#word-form");
const measure = $("#measure");

const pairForm = $("#pair-form");

const newPair = (word, other) => ({ ...NO_CELL, word, other, dimensions: null });
const newWord = (word) => newPair(word, null);
onSubmit(form, ({ word }) => newWord(word.value.trim()));
onSubmit(pairForm, ({ other }) => newPair(form.elements.word.dataset.shown, other.value.trim()));
pairForm.elements.filter.addEventListener("input", ({ target }) =>
  go({ filter: target.value, dimensions: null }, { replace: true }),
);
measure.addEventListener("change", () => go({ measure: measure.value }));

export async function drawSpace() {
  const turn = state;
  const choices = await options.load("space-choices");
  drawDesign(choices);
  if (!isDesigned()) {
    $("#space-columns").hidden = true;
    const each = Object.entries(choices.rules).map(([name, title]) => [
      h("code", name),
      ` ${title}`,
    ]);
    const how =
      "A rule file says what is true of each entity. A cell counts the entities of one type of which one thing is true.";
    return built.show(
      h(
        "div.card",
        empty(
          "Count this world into word vectors",
          how,
          ...each,
          "Features from the editor’s rules are counted too.",
        ),
      ),
    );
  }
  const space = await built.load("space", design()).catch((error) => {
    if (error === ABANDONED && turn === state) $("#space-columns").hidden = true;
    throw error;
  });
  const size = [
    counted(space.rows, "word"),
    counted(space.dimensions, "dimension"),
    space.total && counted(space.total, "co-occurrence"),
  ];
  built.show(
    h("p.summary", size.filter(Boolean).join(" · "), " from ", h("b", nameOf(space))),
    notes(space.notes),
    commandButton(space.command),
  );
  $("#space-columns").hidden = false;

  const word = state.word ?? space.word;
  reflect(form.elements.word, word);
  if (!measure.options.length)
    fill(
      measure,
      choices.measures.map((name) => h("option", name)),
    );
  reflect(measure, state.measure ?? "cosine");
  await drawNeighbours(word).catch((error) => {
    if (turn === state) {
      dimensions.hide();
      $("#dimensions").hidden = true;
      map.hide();
      hideCell();
    }
    throw error;
  });
  $("#dimensions").hidden = false;
  if (state.dimension) map.hide();
  else hideCell();
  await separately(
    drawDimensions(word),
    state.dimension ? drawCell(word) : drawMap(map, word, newWord),
  );
}

/** The rule files that were counted, block by block, and how. */
function nameOf({ blocks }) {
  const files = blocks.map((names) => names.map(fileTitle).join(", ")).join(" + ");
  if (state.recipe) return `the blocks ${files}`;
  const { weight, min, dim } = state;
  return [files, weight, min && `min. count ${min}`, dim && `${dim} dimensions`]
    .filter(Boolean)
    .join("; ");
}

async function drawNeighbours(word) {
  const message = { design: design(), word, measure: state.measure };
  const accept = (suggestion) => go(newWord(suggestion));
  const found = await neighbours.load("space-neighbours", message, { accept });
  const largest = Math.max(1, ...found.neighbours.map(({ value }) => value));
  const line = ({ word: other, value }) =>
    row(
      other,
      other === state.other,
      () => go(newPair(word, other === state.other ? null : other)),
      h("span.name", other),
      meter(value / largest),
      h("span.figure", figure(value)),
    );
  const rows = found.neighbours.map(line);
  neighbours.show(
    notes(found.notes),
    h(
      "div.headings",
      h("span", "Nearest words"),
      rows.length > 0 && csvButton("neighbours", "space-neighbour-table", message),
    ),
    rows.length
      ? list("Neighbours", `neighbours ${word}`, rows)
      : empty("No neighbours", "No other word shares a dimension with it."),
  );
}

async function drawDimensions(word) {
  const { other, filter } = state;
  reflect(pairForm.elements.other, other);
  reflect(pairForm.elements.filter, filter);
  const message = { design: design(), word, other, containing: filter, page: index("dimensions") };
  const accept = (suggestion) => go(newPair(word, suggestion));
  const found = await dimensions.load("space-dimensions", message, { accept });
  const line = ({ rank, dimension, value, counts }) =>
    row(
      dimension,
      dimension === state.dimension,
      () => go({ ...NO_CELL, word, dimension, side: counts[0] ? null : "other" }),
      h("span.rank", String(rank)),
      h("span.name", breakable(dimension)),
      h(
        "span.counts",
        counts.map((count) => h("span", amount(count))),
      ),
      meter(Math.abs(value) / found.largest),
      h("span.figure", figure(value)),
    );
  const title = other ? [word, h("span.size", " and "), other] : ["What is true of ", word];
  dimensions.show(
    h(
      "div.head",
      h("h2", title),
      h("span.size", other && `cosine ${figure(found.similarity)}`),
      other && button("Swap", () => go(newPair(other, word))),
      csvButton("dimensions", "space-dimension-table", message),
    ),
    h(
      "div.headings",
      h("span", "Dimension"),
      h("span", "Entities"),
      h("span.last", other ? "Share" : "Weight"),
    ),
    found.parts.length
      ? list(
          "Dimensions",
          `dimensions ${word} ${other} ${found.page.number}`,
          found.parts.map(line),
        )
      : empty(filter ? "No such dimension" : "No dimension in common"),
    pager(found.page, (dimensions) => go({ dimensions })),
  );
}

/** A long label wraps after its punctuation, and not inside a word. */
const breakable = (label) => label.split(/(?<=[(,_])/).map((part) => [part, h("wbr")]);
