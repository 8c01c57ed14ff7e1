// A sheet of exercises. Answers stay in this browser, and never enter a link.

import { $, fill, h } from "../dom.js";
import { Panel } from "../panel.js";
import { saveReply, showDialog } from "../saving.js";
import { setup } from "../setup.js";
import { go, state } from "../state.js";
import { store, stored } from "../storage.js";
import { button, counted, list, number, row } from "../widgets.js";
import { drawModel, questionWorld } from "./model.js";
import { addPalette } from "./palette.js";

/** The kinds whose answers run over several lines, so that Enter alone does not check. */
const LONG_KINDS = ["build", "rule", "reduce", "entry", "argument"];
const form = $("#answer-form");
const field = form.elements.answer;
const feedback = new Panel($("#feedback"), "Checking");
/** Work for which the browser's storage had no room. */
const unsaved = new Map();
let sheet, exercise;

const keyOf = ({ number }) => `denota-answer:${location.pathname}:${sheet.name}:${number}`;

/** `{answer, isChecked, marks}`. Typing clears the last two, and so does a changed question. */
function workOn(one) {
  const work = unsaved.get(keyOf(one)) ?? stored(keyOf(one));
  return work?.question === one.text ? work : { answer: work?.answer ?? "" };
}

function keep(one, done) {
  const work = { ...done, question: one.text };
  if (store(keyOf(one), work)) unsaved.delete(keyOf(one));
  else unsaved.set(keyOf(one), work);
  drawList();
}

addPalette(form);
$("#sheets").addEventListener("change", ({ target }) => go({ sheet: target.value, ex: null }));
field.addEventListener("input", () => {
  keep(exercise, { answer: field.value });
  $("#exercise").classList.add("outdated");
});
field.addEventListener("keydown", (event) => {
  const isShort = !LONG_KINDS.includes(exercise.kind) && !event.shiftKey;
  if (event.key !== "Enter" || !(isShort || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!sheet.file) return turnBy(1);
  keep(exercise, { answer: field.value, isChecked: true });
  go({});
});
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

function turnBy(step) {
  const next = sheet.exercises[sheet.exercises.indexOf(exercise) + step];
  if (next) go({ sheet: sheet.name, ex: next.number });
  field.focus();
}

export async function drawExercises() {
  sheet = setup.sheets.find(({ name }) => name === state.sheet) ?? setup.sheets[0];
  exercise = sheet.exercises.find(({ number }) => number === state.ex) ?? sheet.exercises[0];
  const option = ({ name, title }) => h("option", { value: name }, title);
  fill($("#sheets"), setup.sheets.map(option));
  $("#sheets").value = sheet.name;
  drawList();
  drawTask();
  const { answer, isChecked } = workOn(exercise);
  if (field.value !== answer) field.value = answer;
  $("#exercise").classList.remove("outdated");
  drawModel($("#exercise-model"), null);
  if (sheet.file && isChecked) await drawFeedback(answer);
  else feedback.hide();
}

function drawList() {
  const line = (one) => {
    const { answer, marks } = workOn(one);
    const tone = marks === one.marks ? "true" : marks ? "undefined" : "false";
    const status =
      marks == null // unchecked, or unreadable
        ? answer.trim() && h("span.tag", "answered")
        : h("span.tag", { class: tone }, `${number(marks)}/${number(one.marks)}`);
    const choose = () => go({ sheet: sheet.name, ex: one.number });
    return row(
      one.number,
      one === exercise,
      choose,
      h("b", one.number),
      h("span.name", one.text),
      status,
    );
  };
  const answers = () =>
    Object.fromEntries(sheet.exercises.map((one) => [one.number, workOn(one).answer]));
  const download = () =>
    saveReply(`${sheet.name}-answers.txt`, "submission", { sheet: sheet.name, answers: answers() });
  fill(
    $("#exercise-list"),
    list("Exercises", `exercises ${sheet.name}`, sheet.exercises.map(line)),
    h(
      "div.foot",
      unsaved.size
        ? h("span.size.failure", { role: "alert" }, "This browser keeps nothing")
        : h("span.size", "Kept in this browser"),
      button("Download answers", download),
    ),
  );
}

function drawTask() {
  const place = sheet.exercises.indexOf(exercise);
  const step = (label, name, by) =>
    button(label, () => turnBy(by), {
      "aria-label": name,
      "aria-disabled": !sheet.exercises[place + by],
    });
  fill(
    $("#task"),
    h(
      "div.head",
      step("‹", "Previous exercise", -1),
      h("h2", `Exercise ${exercise.number}`),
      step("›", "Next exercise", 1),
      h(
        "span.size",
        counted(exercise.marks, "mark"),
        !sheet.file && " · graded, so not checked here",
      ),
      sheet.world && button("The sheet’s world", showWorld),
    ),
    h("p.task", exercise.text),
  );
  field.rows = LONG_KINDS.includes(exercise.kind) ? 4 : 2;
  form.querySelector(".primary").textContent = sheet.file ? "Check" : "Next";
}

function showWorld() {
  const question = () => {
    $("#dialog").close();
    questionWorld(sheet.world);
  };
  showDialog(
    sheet.title,
    h("pre.scroll", sheet.world),
    sheet.file && button("Question it", question),
  );
}

async function drawFeedback(answer) {
  const attempt = { sheet: sheet.name, number: exercise.number, answer };
  const { marks, mistake, message, ignored, model } = await feedback.load("attempt", attempt);
  if (workOn(exercise).answer === answer) keep(exercise, { answer, isChecked: true, marks });
  feedback.show(
    h(
      "div.headline",
      h("h2", { class: mistake ? "false" : "true" }, mistake ?? "right"),
      marks !== null && h("span", `${number(marks)} of ${counted(exercise.marks, "mark")}`),
    ),
    message && h("p.comment.scroll", message),
    ignored && h("p.comment.failure", `This was not read: ${ignored}`),
  );
  drawModel($("#exercise-model"), model);
}
