"""A formula's answers, as sorted columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from denota.engine.columns import keys
from denota.engine.columns.labels import labels_of
from denota.engine.columns.ordering import in_order
from denota.engine.language.core import Goal
from denota.engine.language.formulas import body_of
from denota.engine.language.sorts import HINT, Sorting
from denota.engine.planning.steps import Steps
from denota.engine.session import Session
from denota.engine.solving import Solver, solver
from denota.engine.tables import LABELS
from denota.engine.terms import Term, Var, compound
from denota.errors import DenotaError, LimitError
from denota.logic.formula import Compare, Expression, Variable
from denota.logic.show import show
from denota.world import columns
from denota.world.browse import situation_code
from denota.world.names import Codes, Names

MOST_ANSWERS = 10_000_000

Item = str | int | float
Order = Sequence[tuple[Variable, bool]]
"""Variables to sort by, each with whether the greatest comes first."""


@dataclass(frozen=True, eq=False)
class Column:
    """One variable's value in each answer, as codes into the world's names or a list of its own."""

    sort: str | None
    """`entity`, `situation`, `label`, `number`, or None for a rule's own terms."""
    codes: Codes
    values: Names | list[Item]

    def take(self, rows: slice) -> Sequence[Item]:
        if isinstance(self.values, Names):
            return self.values.take(self.codes[rows])
        return [self.values[code] for code in self.codes[rows].tolist()]


@dataclass(frozen=True, eq=False)
class Answers:
    count: int
    """For a sentence, 1 if it is true."""
    columns: list[Column]
    notes: list[str]
    plan: Steps


def lowered(
    session: Session,
    formula: Expression,
    variables: Sequence[Variable],
    situation: str | Variable | None,
    notes: list[str],
) -> tuple[Goal, list[Var], Sorting]:
    """The formula in the core language. A `situation` that is a variable is the last one wanted."""
    term, wanted = body_of(formula, variables, session.facts)
    if isinstance(situation, Variable):
        wanted.append(place := Var(f"{situation.name}#"))
        term = compound("holds", place, term)
    elif situation is not None:
        term = compound(
            "holds", session.facts.situations[situation_code(session.facts, situation)], term
        )
    goal, sorting = session.program.goal(term, wanted, notes)
    return goal, wanted, sorting


def evaluate(
    session: Session,
    formula: Expression,
    variables: Sequence[Variable],
    situation: str | Variable | None = None,
    order: Order = (),
    limit: int | None = None,
) -> Answers:
    """The values of `variables`, which are all that is free, under which the formula is true."""
    notes: list[str] = []
    with solver(session) as work:
        goal, wanted, sorting = lowered(session, formula, variables, situation, notes)
        rows = work.solve(goal, frozenset(wanted), most=MOST_ANSWERS).distinct()
        if rows.count > MOST_ANSWERS:
            raise LimitError(
                f"this query has more than {MOST_ANSWERS:,} answers; are its variables all linked?"
            )
        first = [("down" if down else "up", Var(variable.name)) for variable, down in order]
        rows = in_order(rows, [*first, *(("listed", variable) for variable in wanted)], work.codes)
        rows = rows if limit is None else rows.take(keys.counting(min(limit, rows.count)))
        found = [column_of(work, rows[v], sorting.get(v, HINT) - HINT) for v in wanted]
        session.forget_terms()
    return Answers(rows.count, found, list(dict.fromkeys(notes)), work.steps)


def number(
    session: Session, term: Expression, situation: str | None
) -> tuple[int | float, Answers]:
    """The value of a size, a sum or other arithmetic that has no free variable."""
    value = Variable("N ")
    answers = evaluate(session, Compare("=", value, term), [value], situation)
    if not answers.count:
        raise DenotaError(f"{show(term)} has no value, since it is about a set with no members")
    (found,) = answers.columns[0].take(slice(1))
    return float(found) if isinstance(found, str) else found, answers


def column_of(work: Solver, codes: columns.Column, sorts: frozenset[str]) -> Column:
    facts = work.codes.facts
    if sorts == {"situation"}:
        found = keys.matches([codes], [work.codes.of_situations], np.inf)
        return Column(
            "situation", found[1][np.argsort(found[0])].astype(np.int32), facts.situations
        )
    is_label = bool(sorts) and sorts <= LABELS
    if not is_label and (codes.max() < len(facts.entities) if len(codes) else sorts == {"entity"}):
        return Column("entity", codes.astype(np.int32), facts.entities)
    ranks, distinct = keys.ranked(codes)
    terms: list[Term] = work.codes.decode(distinct)
    odd = [place for place, term in enumerate(terms) if not isinstance(term, Item)]
    for place, label in zip(odd, labels_of(distinct[odd], work.codes, work.spell), strict=True):
        terms[place] = label
    sort = "label" if is_label else "number" if sorts == {"number"} else None
    return Column(sort, ranks.astype(np.int32), [term for term in terms if isinstance(term, Item)])
