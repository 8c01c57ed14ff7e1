// The form that designs a space, and the design that the address holds.

import { $, fill, h } from "../dom.js";
import { sentEdits, state, without } from "../state.js";
import { onSubmit, reflect } from "../widgets.js";

const form = $("#space-form");
const fields = form.elements;
const NO_RULES = "none";
const FIRST_TRY = { rules: "att,rel", weight: "ppmi" };
let shown;

export const NO_CELL = without("dimension", "side", "entity", "entities");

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

onSubmit(form, ({ recipe, weight, min, dim }) => {
  const rules =
    ticks()
      .filter((tick) => tick.checked)
      .map((tick) => tick.value)
      .join(",") || NO_RULES;
  const settings = { rules, weight: weight.value, min: min.value, dim: dim.value };
  return {
    ...NO_CELL,
    recipe: recipe.value,
    ...(recipe.value ? without(...Object.keys(settings)) : settings),
  };
});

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
    fill($("#rule-choices"), rules.map(tick));
  }
  const given = state.rules ? state : FIRST_TRY;
  if (shown !== given.rules)
    for (const tick of ticks()) tick.checked = given.rules.split(",").includes(tick.value);
  shown = given.rules;
  reflect(fields.recipe, state.recipe);
  reflect(fields.weight, given.weight ?? weights[0]);
  reflect(fields.min, given.min);
  reflect(fields.dim, given.dim);
  showSettings();
}
