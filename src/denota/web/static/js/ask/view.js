// A question: its readings, then its answers, proof and scene, or its derivation.

import { $, h } from "../dom.js";
import { ABANDONED, Panel, separately } from "../panel.js";
import { proofTree } from "../proof.js";
import { commandButton, csvButton } from "../saving.js";
import { drawScene } from "../scene/view.js";
import { go, index, sentEdits, state } from "../state.js";
import { chip, empty, onSubmit, reflect, segmented } from "../widgets.js";
import { drawAnswers, drawGroups, drawNoAnswers } from "./answers.js";
import { drawDerivation } from "./derivation.js";
import {
  NEW_LISTING,
  NEW_READING,
  newQuestion,
  question,
  readAnswer,
  writeAnswer,
} from "./question.js";
import { verdictOf } from "./verdict.js";

const form = $("#ask-form");
const verdict = new Panel($("#verdict"), "Asking");
const listing = new Panel($("#listing"));
const proof = new Panel($("#proof"), "Finding the reason");
const scene = new Panel($("#scene"));
const tree = new Panel($("#tree"), "Deriving");
const examples = Object.assign(new Panel($("#examples"), "Finding examples"), { showFailure() {} });

onSubmit(form, ({ q, in: situation }) => ({
  ...newQuestion(q.value.trim()),
  in: situation.value.trim(),
}));

export async function drawAsk() {
  reflect(form.elements.q, state.q);
  reflect(form.elements.in, state.in);
  const turn = state;
  // One after the other, so that an answer never waits for the examples.
  await separately(state.q ? drawQuestion() : drawWelcome());
  if (turn === state) await drawExamples();
}

async function drawExamples() {
  const { logic, english } = await examples.load("examples", { world: sentEdits().world });
  const example = (text) =>
    chip(text, () => go(newQuestion((form.elements.q.value = text))), {
      class: logic.includes(text) && "logic",
    });
  const chips = [...logic.slice(0, 2), ...english, ...logic.slice(2)].map(example);
  examples.show(h("div.chips", { "data-arrows": "line" }, h("span", "Try"), chips));
}

function drawWelcome() {
  for (const panel of [verdict, listing, proof, tree]) panel.hide();
  verdict.show(
    empty(
      "Ask this world a question",
      [
        "A formula with a variable denotes a set of entities. Its members are marked in their scenes.",
      ],
      ["A sentence is true or false, and comes with the reason."],
      ["English shows every reading, each with its derivation."],
      [h("kbd", "/"), " returns to the question. The arrow keys move within a list or a graph."],
    ),
  );
  return drawSceneOf({});
}

async function drawQuestion() {
  const turn = state;
  const result = await verdict.load("ask", question()).catch((error) => {
    if (turn === state) for (const panel of [listing, proof, tree]) panel.hide();
    if (error !== ABANDONED || turn !== state) throw error;
  });
  if (!result) return drawSceneOf({});
  const chosen = Math.min(index("reading"), result.readings.length - 1);
  const reading = result.readings[chosen];
  const asked = { question: question(), reading: chosen };
  const tabs = [
    ["answers", reading.variables ? "Answers" : "Reason"],
    reading.count > 0 && ["types", "By type"],
    result.language === "English" && ["derivation", "Derivation"],
  ].filter(Boolean);
  const tab = tabs.some(([name]) => name === state.tab) ? state.tab : "answers";
  const choose = (tab) => go({ ...NEW_LISTING, tab, type: null });
  verdict.show(
    verdictOf(result, chosen),
    h(
      "div.tabs",
      tabs.length > 1 && segmented("Show", tabs, tab, choose),
      h("span.size"),
      reading.count > 0 && csvButton("answers", "table", asked),
      commandButton(result.command),
    ),
  );

  if (tab === "derivation") {
    for (const panel of [proof, scene]) panel.hide();
    return drawDerivation(tree, listing, asked);
  }
  tree.hide();
  if (!reading.variables) listing.hide();
  let answer = reading.variables && state.answer ? readAnswer(state.answer) : null;
  if (answer && !Object.keys(answer).every((name) => reading.variables.includes(name)))
    answer = null;
  if (tab === "types") await drawGroups(listing, asked, reading);
  else if (reading.count === 0) await separately(drawNoAnswers(listing, asked));
  else if (reading.variables)
    answer = await drawAnswers(listing, asked, reading, answer, result.language === "logic");
  if (turn !== state) return;

  const explained = !reading.failure && (tab === "answers" || answer);
  if (!explained) proof.hide();
  const [grounds] = await separately(explained ? drawProof(asked, reading, answer) : null);
  if (turn === state) await drawSceneOf({ asked, reading, answer, grounds });
}

async function drawProof(asked, reading, answer) {
  const heading = (title) => h("div.head", h("h2", title), otherEntityForm(reading));
  const grounds = await proof.load("why", { ...asked, answer }, { heading: heading("Why") });
  const show = ({ scene = null, entity = null }) => go({ scene, focus: entity });
  proof.show(heading(titleOf(reading, answer, grounds.tree.value)), proofTree(grounds.tree, show));
  return grounds;
}

function otherEntityForm({ variables, sorts }) {
  const variable = variables?.find((_, place) => sorts[place] === "entity") ?? variables?.[0];
  if (!variable) return null;
  const field = h("input", {
    name: "id",
    "aria-label": "Explain another entity",
    placeholder: "another id",
    autocomplete: "off",
    autocapitalize: "off",
    "data-key": "other",
  });
  const other = h("form", field);
  onSubmit(other, () => ({
    answer: field.value.trim() && writeAnswer([[variable, field.value.trim()]]),
    scene: null,
    focus: null,
  }));
  return other;
}

function titleOf({ variables }, answer, holds) {
  if (!variables) return "Why";
  if (!answer) return holds ? "One of them" : "Why there is none";
  const values = Object.values(answer);
  const subject = values.length === 1 ? values[0] : "this";
  if (values.length < variables.length) return `Why ${subject} is in ${holds ? "an" : "no"} answer`;
  return `Why ${subject} is ${holds ? "" : "not "}an answer`;
}

function drawSceneOf({ asked, reading, answer, grounds }) {
  const variables = reading?.variables ?? [];
  const variable = variables[reading?.sorts?.indexOf("entity")];
  const named = variables[reading?.sorts?.indexOf("situation")];
  const chosen = variables.flatMap((name, place) =>
    reading.sorts[place] === "entity" && answer?.[name] ? answer[name] : [],
  );
  const entities = [state.focus ?? [], chosen, grounds?.entities ?? []].flat();
  const situation = state.in ?? state.scene ?? answer?.[named];
  const cited = grounds?.situations;
  const message = { edits: sentEdits(), situation, entities, cited, marking: variable && asked };
  return drawScene(scene, message, {
    variables,
    chosen,
    focus: state.focus,
    grounds,
    turnTo: (id) => go(state.in ? { ...NEW_READING, in: id } : { scene: id }),
    confine: (id) =>
      go({ ...NEW_READING, ...(state.in === id ? { in: null, scene: id } : { in: id }) }),
    choose:
      variable &&
      ((id, marked, scene) =>
        go({ answer: writeAnswer([[marked[0] ?? variable, id]]), scene, focus: null })),
  });
}
