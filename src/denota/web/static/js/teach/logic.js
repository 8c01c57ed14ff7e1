// What needs no world: a term's type and reduction, and whether a conclusion follows.

import { $, h } from "../dom.js";
import { Panel, separately } from "../panel.js";
import { go, state } from "../state.js";
import { chip, empty, notes, onSubmit, reflect } from "../widgets.js";
import { drawModel } from "./model.js";
import { addPalette } from "./palette.js";

const TERMS = ["(λP.λQ.∀x.(P(x) → Q(x)))(student)", "(λx.λy.likes(x, y))(y)"];
const ARGUMENTS = [
  { premises: "every dog barks\nFido is a dog", conclusion: "Fido barks" },
  { premises: "∀x.∃y.likes(x, y)", conclusion: "∃y.∀x.likes(x, y)" },
];
const VERDICTS = {
  entailed: ["true", "The conclusion is true in every model of the premises."],
  contradicted: ["false", "The conclusion is false in every model of the premises."],
  neither: [
    "undefined",
    "The conclusion is true in some models of the premises, and false in others.",
  ],
  undecided: ["undefined", "The prover found neither a proof nor a countermodel."],
};
const termForm = $("#term-form");
const argumentForm = $("#argument-form");
const reduction = new Panel($("#reduction"), "Reducing");
const verdict = new Panel($("#entailment"), "Proving");

addPalette(termForm);
addPalette(argumentForm);
onSubmit(termForm, ({ term, types }) => ({ term: term.value.trim(), types: types.value.trim() }));
onSubmit(argumentForm, ({ premises, conclusion }) => ({
  premises: premises.value.trim(),
  conclusion: conclusion.value.trim(),
}));

export function drawLogic() {
  reflect(termForm.elements.term, state.term);
  reflect(termForm.elements.types, state.types);
  reflect(argumentForm.elements.premises, state.premises);
  reflect(argumentForm.elements.conclusion, state.conclusion);
  return separately(drawReduction(), drawEntailment());
}

async function drawReduction() {
  if (!state.term) {
    const examples = TERMS.map((term) => chip(term, () => go({ term })));
    return reduction.show(empty("A term’s type, and each step of its reduction", ...examples));
  }
  const found = await reduction.load("reduce", { text: state.term, constants: state.types });
  const part = (title, content) => content && [h("dt", title), h("dd", content)];
  const words = Object.entries(found.constants).map(([word, type]) => `${word}: ${type}`);
  const step = ({ term, rule, note }) =>
    h("li", h("span.formula", term), rule && h("span.reason", `${rule}: ${note}`));
  reduction.show(
    h(
      "div.reduction.scroll",
      h(
        "dl",
        part("Type", h("span.formula", found.type)),
        part("Result", h("span.formula", found.result)),
        part("Words", words.length > 0 && h("span.formula", words.join(", "))),
        part("Steps", found.steps.length > 0 && h("ol.steps", [found, ...found.steps].map(step))),
      ),
    ),
  );
}

async function drawEntailment() {
  drawModel($("#argument-model"), null);
  if (!state.conclusion) {
    const example = (one) =>
      chip(`${one.premises.replace("\n", "; ")} ∴ ${one.conclusion}`, () => go(one));
    return verdict.show(empty("Does it follow, in every model?", ...ARGUMENTS.map(example)));
  }
  const premises = (state.premises ?? "").split("\n").filter((line) => line.trim());
  const found = await verdict.load("follows", { premises, conclusion: state.conclusion });
  const [tone, meaning] = VERDICTS[found.verdict];
  const lines = ({ premises, conclusion }) => [...premises, `∴ ${conclusion}`];
  const formulas = (texts) => texts.map((text) => h("li.formula", text));
  const otherReading = (other) => [
    h("li.failure", `On another reading, ${other.verdict}:`),
    formulas(lines(other).filter((line) => !lines(found).includes(line))),
  ];
  verdict.show(
    h("div.headline", h("h2", { class: tone }, found.verdict), h("span", meaning)),
    h("ul.argument.scroll", formulas(lines(found)), found.other_readings.map(otherReading)),
    notes(found.notes),
  );
  drawModel($("#argument-model"), found.model);
}
