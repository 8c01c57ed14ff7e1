// What a question comes to: a value for each reading.

import { h } from "../dom.js";
import { go, index, state } from "../state.js";
import { amount, counted, list, notes, row } from "../widgets.js";
import { NEW_READING } from "./question.js";

export function verdictOf({ language, readings, notes: remarks }, chosen) {
  const where = `${language}, ${state.in ? `in ${state.in} alone` : "in the whole world"}`;
  const { formula, failure } = readings[chosen];
  const explanation = failure && h("p.failure", `Presupposition failure: ${failure}`);
  if (readings.length === 1) {
    const headline = h(
      "div.headline",
      h("h2", { class: tone(readings[0]) }, value(readings[0])),
      h("span", where),
    );
    return [headline, h("p.formula", formula), explanation, notes(remarks)];
  }
  const choice = (reading, place) =>
    row(
      `reading ${place}`,
      place === chosen,
      () => go({ ...NEW_READING, reading: place }),
      h("span.formula", reading.formula),
      h("span.tag", { class: tone(reading) }, value(reading)),
    );
  const headline = h("div.headline", h("h2", `${readings.length} readings`), h("span", where));
  return [
    headline,
    list("Readings", "readings", readings.map(choice)),
    explanation,
    notes(remarks),
  ];
}

function value({ variables, count, failure, value }) {
  if (variables && count && count === index("limit"))
    return `the first ${counted(count, "answer")}`;
  if (variables) return count ? counted(count, "answer") : "no answers";
  return failure ? "undefined" : typeof value === "number" ? amount(value) : String(value);
}

const tone = ({ value, failure }) =>
  failure ? "undefined" : typeof value === "boolean" && String(value);
