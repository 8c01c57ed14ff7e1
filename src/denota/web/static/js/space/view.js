// A space: from a word to its neighbours, to the dimensions that they share, to the entities.

import { $, fill, h } from "../dom.js";
import { ABANDONED, Panel, separately } from "../panel.js";
import { go, state } from "../state.js";
import {
  button,
  counted,
  empty,
  list,
  meter,
  notes,
  number,
  onSubmit,
  reflect,
  row,
} from "../widgets.js";
import { drawCell, hideCell } from "./cell.js";
import { design, drawDesign, isDesigned, NO_CELL } from "./design.js";
import { drawMap } from "./map.js";

const options = new Panel($("#built"));
const built = new Panel($("#built"), "Counting the world into vectors");
const neighbours = new Panel($("#neighbours"));
const dimensions = new Panel($("#dimensions"));
const map = new Panel($("#map"), "Drawing the map");
const form = $("#word-form");
const measure = $("#measure");

const newWord = (word) => ({ ...NO_CELL, word, other: null });
onSubmit(form, ({ word }) => newWord(word.value.trim()));
measure.addEventListener("change", () => go({ measure: measure.value }));

export async function drawSpace() {
  const turn = state;
  const choices = await options.load("choices");
  drawDesign(choices);
  if (!isDesigned()) {
    $("#space-columns").hidden = true;
    const each = choices.rules.map(([name, title]) => [h("code", name), ` ${title}`]);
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
  built.show(h("p.summary", size.filter(Boolean).join(" · ")), notes(space.notes));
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
      map.hide();
      hideCell();
    }
    throw error;
  });
  dimensions.element.hidden = false;
  if (state.dimension) map.hide();
  else hideCell();
  await separately(
    drawDimensions(word),
    state.dimension ? drawCell(word) : drawMap(map, word, newWord),
  );
}

function figure(value) {
  const digits =
    Math.abs(value) < 100 ? { minimumFractionDigits: 3 } : { maximumFractionDigits: 0 };
  return value.toLocaleString("en", { ...digits, signDisplay: "negative" });
}

async function drawNeighbours(word) {
  const found = await neighbours.load("neighbours", {
    design: design(),
    word,
    measure: state.measure,
  });
  const largest = Math.max(1, ...found.neighbours.map(({ value }) => value));
  const line = ({ word: other, value }) =>
    row(
      other,
      other === state.other,
      () => go({ ...NO_CELL, word, other: other === state.other ? null : other }),
      h("span.name", other),
      meter(value / largest),
      h("span.figure", figure(value)),
    );
  const rows = found.neighbours.map(line);
  const headings = h("div.headings", h("span", "Nearest words"));
  neighbours.show(
    notes(found.notes),
    headings,
    rows.length ? list("Neighbours", `neighbours ${word}`, rows) : empty("No neighbours"),
  );
}

async function drawDimensions(word) {
  const { other } = state;
  const { similarity, parts, rest } = await dimensions.load("dimensions", {
    design: design(),
    word,
    other,
  });
  const largest = Math.max(...parts.map(({ value }) => Math.abs(value)));
  const line = ({ dimension, value, counts }) =>
    row(
      dimension,
      dimension === state.dimension,
      () => go({ ...NO_CELL, word, dimension, side: counts[0] ? null : "other" }),
      h("span.name", dimension),
      h(
        "span.counts",
        counts.map((count) => h("span", number(count))),
      ),
      meter(Math.abs(value) / largest),
      h("span.figure", figure(value)),
    );
  const title = other ? [word, h("span.size", " and "), other] : ["What is true of ", word];
  dimensions.show(
    h(
      "div.head",
      h("h2", title),
      h("span.size", other && `cosine ${figure(similarity)}`),
      other && button("Swap", () => go({ ...NO_CELL, word: other, other: word })),
    ),
    h(
      "div.headings",
      h("span", "Dimension"),
      h("span", "Entities"),
      h("span.last", other ? "Share" : "Weight"),
    ),
    parts.length
      ? list("Dimensions", `dimensions ${word} ${other}`, parts.map(line))
      : empty("No dimension in common"),
    h(
      "div.foot",
      other
        ? `All the other dimensions add ${figure(rest)}.`
        : "Choose a neighbour to compare, or a dimension to open.",
    ),
  );
}
