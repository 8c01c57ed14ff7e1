// A denotation, a page at a time: its members, or their counts by type.

import { h } from "../dom.js";
import { go, index, state } from "../state.js";
import {
  button,
  empty,
  list,
  meter,
  number,
  pager,
  row,
  segmented,
  variableBadge,
} from "../widgets.js";
import { NEW_LISTING, writeAnswer } from "./question.js";

const turnTo = (page) => go({ ...NEW_LISTING, page });

/** Returns the answer to explain: the given one, or else the first on the page. */
export async function drawAnswers(panel, asked, { variables, sorts }, given) {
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
      () => go({ answer: written, scene: null }),
      values.map(cell),
    );
  };
  const all = () => go({ ...NEW_LISTING, type: null });
  panel.show(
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
