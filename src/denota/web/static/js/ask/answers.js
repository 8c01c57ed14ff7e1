// A denotation, a page at a time: its members, or their counts by type.

import { h } from "../dom.js";
import { go, index, state } from "../state.js";
import {
  amount,
  button,
  chip,
  counted,
  empty,
  list,
  meter,
  number,
  pager,
  row,
  segmented,
  variableBadge,
} from "../widgets.js";
import { NEW_LISTING, newQuestion, writeAnswer } from "./question.js";

const turnTo = (page) => go({ ...NEW_LISTING, page });

/** In place of answers: like questions that have some. */
export async function drawNoAnswers(panel, asked) {
  const nothing = (...more) => panel.show(empty("∅", "Nothing satisfies this.", ...more));
  nothing();
  const { variants } = await panel.load("variants", asked);
  const offer = ([formula, count]) => [
    chip(formula, () => go(newQuestion(formula))),
    ` has ${counted(count, "answer")}`,
  ];
  nothing(...variants.map(offer));
}

/** Choosing a variable sorts by it, and choosing it again turns the order round. */
function ordering({ variables, sorts }) {
  const keys = state.order?.split(",") ?? [];
  const sortBy = (name, place) => {
    const isDown = keys[0] === `-${name}`;
    const isFirst = isDown || keys[0] === name;
    const next = (isFirst ? !isDown : sorts[place] === "number") ? `-${name}` : name;
    const order = [next, ...keys.filter((key) => key.replace(/^-/, "") !== name)].join(",");
    return button(
      isFirst ? `${name} ${isDown ? "↓" : "↑"}` : name,
      () => go({ ...NEW_LISTING, order }),
      {
        "aria-label": `Order by ${name}`,
        "aria-pressed": isFirst,
      },
    );
  };
  const limit = h("input", {
    type: "number",
    min: 1,
    placeholder: "all",
    value: state.limit,
    "data-key": "limit",
    onchange: ({ target }) => go({ ...NEW_LISTING, limit: target.value }),
  });
  return h(
    "div.ordering",
    h("span", "Order by"),
    variables.map(sortBy),
    h("label", "First ", limit),
  );
}

/** Returns the answer to explain: the given one, or else the first on the page. */
export async function drawAnswers(panel, asked, reading, given, canOrder) {
  const { variables, sorts } = reading;
  const only = state.type && variables.includes(state.by) ? [state.by, state.type] : null;
  const { rows, entities, page } = await panel.load("answers", {
    ...asked,
    page: index("page"),
    only,
  });
  const assignment = (values) => variables.map((name, place) => [name, values[place]]);
  const answer = given ?? (rows.length ? Object.fromEntries(assignment(rows[0])) : null);
  const isChosen = (values) =>
    answer && assignment(values).every(([name, value]) => answer[name] === value);

  const cell = (value, place) => {
    const entity = sorts[place] === "entity" && entities[value];
    const badge = variableBadge(variables[place], variables);
    if (sorts[place] === "number")
      return h("span.cell.amount", { title: value }, badge, h("b", amount(Number(value))));
    if (!entity) return h("span.cell", badge, h("b", value));
    return h(
      "span.cell",
      badge,
      h("b", entity.types.join(", ")),
      h("code", value),
      h("small", entity.attributes.join(", ")),
    );
  };
  const line = (values) => {
    const written = writeAnswer(assignment(values));
    return row(
      written,
      isChosen(values),
      () => go({ answer: written, scene: null, focus: null }),
      values.map(cell),
    );
  };
  const all = () => go({ ...NEW_LISTING, type: null });
  panel.show(
    canOrder && (reading.count > 1 || state.limit) && ordering(reading),
    only &&
      h(
        "div.head",
        h("span", `${number(page.total)} where ${only[0]} is of type `, h("b", only[1])),
        button("Show all", all),
      ),
    rows.length
      ? list("Answers", `answers ${state.q} ${page.number}`, rows.map(line))
      : empty("∅", "Nothing satisfies this."),
    pager(page, turnTo),
  );
  return answer;
}

export async function drawGroups(panel, asked, { variables }) {
  const message = { ...asked, variable: state.by, page: index("page") };
  const { variable, groups, largest, page } = await panel.load("groups", message);
  const line = ({ label, count, is_type }) =>
    row(
      label,
      false,
      () => is_type && go({ ...NEW_LISTING, tab: null, by: variable, type: label }),
      h("span.name", label),
      meter(count / largest),
      h("span.figure", number(count)),
    );
  const options = variables.map((name) => [name, name]);
  const choice = segmented("Variable", options, variable, (by) => go({ ...NEW_LISTING, by }));
  panel.show(
    variables.length > 1 && h("div.head", h("span", "Count the answers by the type of"), choice),
    list("Types", `types ${state.q} ${page.number}`, groups.map(line)),
    pager(page, turnTo),
  );
}
