// The form that designs a space, and the design that the address holds.

import { $, fill, h } from "../dom.js";
import { sentEdits, state, without } from "../state.js";
import { onSubmit, reflect } from "../widgets.js";

const form = $("#space-form");
const fields = form.elements;
let firstWeight;
const NO_RULES = "none";
const FIRST_TRY = { rules: "att,rel", weight: "ppmi" };

export const NO_ENTITY = without("entity", "cell_scene", "cell_focus");
export const NO_CELL = { ...NO_ENTITY, ...without("dimension", "side", "entities") };

export const isDesigned = () => Boolean(state.recipe || state.rules);

export function design() {
  if (state.recipe) return { edits: sentEdits(), recipe: state.recipe };
  const rules = state.rules === NO_RULES ? [] : state.rules.split(",");
  const whole = (text) => (text ? Number(text) : null);
  return {
    edits: sentEdits(),
    rules,
    weight: state.weight,
    min_count: whole(state.min),
    dim: whole(state.dim),
  };
}

const ticks = () => [...form.querySelectorAll("[type=checkbox]")];
const showSettings = () =>
  (fields.settings.hidden = fields.settings.disabled = Boolean(fields.recipe.value));
fields.recipe.addEventListener("change", showSettings);

form.addEventListener("input", showWhetherBuilt);
onSubmit(form, () => ({ ...NO_CELL, dimensions: null, ...inForm() }));

function inForm() {
  const { recipe, weight, min, dim } = fields;
  const ticked = ticks().flatMap((tick) => (tick.checked ? tick.value : []));
  const rules = ticked.join(",") || NO_RULES;
  const settings = { rules, weight: weight.value, min: min.value, dim: dim.value };
  return { recipe: recipe.value, ...(recipe.value ? without(...Object.keys(settings)) : settings) };
}

/** The results are greyed while the form shows another design than theirs. */
function showWhetherBuilt() {
  const built = { weight: state.recipe ? "" : firstWeight, ...state };
  const plain = (value) => (value ?? "").split(",").sort().join();
  const differs = ([name, value]) => plain(value) !== plain(built[name]);
  $("#space").classList.toggle("outdated", isDesigned() && Object.entries(inForm()).some(differs));
}

export function drawDesign({ rules, recipes, weights }) {
  if (!fields.weight.options.length) {
    const option = (value, text = value) => h("option", { value }, text);
    fill(
      fields.recipe,
      option("", "rule files"),
      recipes.map((name) => option(name, `recipe ${name}`)),
    );
    fill(
      fields.weight,
      weights.map((name) => option(name)),
    );
    const tick = ([value, title]) =>
      h("label.tick", { title }, h("input", { type: "checkbox", value }), value);
    fill($("#rule-choices"), Object.entries(rules).map(tick));
  }
  const given = state.rules ? state : FIRST_TRY;
  const { dataset } = $("#rule-choices");
  if (dataset.shown !== given.rules)
    for (const tick of ticks()) tick.checked = given.rules.split(",").includes(tick.value);
  dataset.shown = given.rules;
  reflect(fields.recipe, state.recipe);
  reflect(fields.weight, given.weight ?? weights[0]);
  reflect(fields.min, given.min);
  reflect(fields.dim, given.dim);
  firstWeight = weights[0];
  showSettings();
  showWhetherBuilt();
}
