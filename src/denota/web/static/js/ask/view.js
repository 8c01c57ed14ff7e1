// A question: its readings, then its answers, proof and scene, or its derivation.

import { $, h } from "../dom.js";
import { ABANDONED, Panel, separately } from "../panel.js";
import { proofTree } from "../proof.js";
import { drawScene } from "../scene/view.js";
import { go, index, sentEdits, state } from "../state.js";
import { empty, onSubmit, reflect, segmented } from "../widgets.js";
import { drawAnswers, drawGroups } from "./answers.js";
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
  await separately(state.q ? drawQuestion() : drawWelcome(), drawExamples());
}

async function drawExamples() {
  const { logic, english } = await examples.load("examples", { world: sentEdits().world });
  const chip = (text) =>
    h(
      "button.chip",
      {
        class: logic.includes(text) && "logic",
        "data-key": text,
        onclick: () => go(newQuestion((form.elements.q.value = text))),
      },
      text,
    );
  const chips = [...logic.slice(0, 2), ...english, ...logic.slice(2)].map(chip);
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
    tabs.length > 1 && h("div.tabs", segmented("Show", tabs, tab, choose)),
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
  else if (reading.variables) answer = await drawAnswers(listing, asked, reading, answer);

  const explained = !reading.failure && (tab === "answers" || answer);
  if (!explained) proof.hide();
  const [grounds] = await separately(explained ? drawProof(asked, reading, answer) : null);
  if (turn === state) await drawSceneOf({ asked, reading, answer, grounds });
}

async function drawProof(asked, reading, answer) {
  const grounds = await proof.load("why", { ...asked, answer });
  const title = titleOf(reading, answer, grounds.tree.value);
  const variable = reading.variables?.[0];
  const other =
    variable &&
    h(
      "form",
      h("input", {
        name: "id",
        "aria-label": "Explain another entity",
        placeholder: "another id",
        autocomplete: "off",
        "data-key": "other",
      }),
    );
  if (other)
    onSubmit(other, ({ id }) => ({
      answer: id.value.trim() && writeAnswer([[variable, id.value.trim()]]),
      scene: null,
    }));
  proof.show(h("div.head", h("h2", title), other), proofTree(grounds.tree));
  return grounds;
}

function titleOf({ variables, value }, answer, holds) {
  if (!answer && !variables && typeof value === "boolean") return "Why";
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
  const entities = [...Object.values(answer ?? {}), ...(grounds?.entities ?? [])];
  const situation = state.in ?? state.scene ?? answer?.[named];
  const message = { edits: sentEdits(), situation, entities, marking: variable && asked };
  return drawScene(scene, message, {
    variables,
    chosen: Object.values(answer ?? {}),
    grounds,
    turnTo: (id) => go(state.in ? { ...NEW_READING, in: id } : { scene: id }),
    confine: (id) =>
      go({ ...NEW_READING, ...(state.in === id ? { in: null, scene: id } : { in: id }) }),
    choose:
      variable &&
      ((id, marked, scene) => go({ answer: writeAnswer([[marked[0] ?? variable, id]]), scene })),
  });
}
