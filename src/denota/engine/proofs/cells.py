"""Why an entity or a witness is counted in a cell of a space."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from denota.engine.columns.ordering import in_order
from denota.engine.columns.rows import Rows, union
from denota.engine.columns.terms import built
from denota.engine.hooks import coded_labels, hook_call, hook_parts, hook_rules
from denota.engine.language import core
from denota.engine.language.core import Equal, Key, Lookup
from denota.engine.occurrences import AMOUNT, DIMENSION, ROW, occurrence_parts
from denota.engine.proofs.explanation import Explanation
from denota.engine.proofs.facts import stated
from denota.engine.proofs.goals import Prover
from denota.engine.rules.files import QUERY
from denota.engine.session import Session
from denota.engine.solving import Solver, solver
from denota.engine.terms import Term, Var, arguments_of, fresh, shown, variables_of
from denota.space.spelling import spelt
from denota.world.browse import entity_code

_WITNESS = Var("Witness#")


def why_feature(session: Session, entity: str | int, label: str) -> Explanation:
    name = session.facts.entities[entity_code(session.facts, entity)]
    with solver(session) as work:
        for hook in ("feature", "situation_feature"):
            place = fresh()
            subject = (
                Equal((place, name)) if hook == "feature" else Lookup("in_situation", (name, place))
            )
            for key in hook_parts(work.program, hook, 2):
                goal = core.both(subject, hook_call(work.program, key, (place, DIMENSION)))
                rows = work.solve(goal, frozenset({place, DIMENSION}))
                rows = in_order(
                    _labelled(work, rows, DIMENSION, label), [("listed", place)], work.codes
                )
                for proof in _proofs(work, key, rows, (place, DIMENSION)):
                    if hook == "feature":
                        return proof
                    there = stated(
                        work, "in_situation", (name, *work.codes.decode(rows[place][:1]))
                    )
                    return replace(
                        proof, entities=(name, *proof.entities), children=(there, *proof.children)
                    )
    return Explanation(f"feature({entity}, {label})", False, "no rule derives it", (name,))


def witnesses(session: Session, row: str, dimension: str) -> dict[str, float]:
    """Each witness of a cell, with what it adds to it."""
    with solver(session) as work:
        found = [rows for _, rows in _in_cell(work, row, dimension)]
        rows = union(found, {_WITNESS, AMOUNT}).distinct()
        rows = in_order(rows, [("listed", _WITNESS)], work.codes)
        amounts: dict[str, float] = {}
        names = _query_variables(work)
        for witness, amount in zip(
            *map(work.codes.decode, rows.of([_WITNESS, AMOUNT])), strict=True
        ):
            assert isinstance(amount, int | float)
            text = _text(witness, names)
            amounts[text] = amounts.get(text, 0) + amount
        return amounts


def why_occurrence(session: Session, witness: str, row: str, dimension: str) -> Explanation:
    with solver(session) as work:
        names = _query_variables(work)
        for key, rows in _in_cell(work, row, dimension):
            texts = (_text(term, names) for term in work.codes.decode(rows[_WITNESS]))
            rows = rows.where(np.array([text == witness for text in texts], np.bool_))
            for proof in _proofs(work, key, rows, (_WITNESS, ROW, DIMENSION, AMOUNT)[: key.arity]):
                return replace(proof, text=witness, reason="", source=None) if names else proof
    return Explanation(f"occurrence({witness}, {row}, {dimension})", False, "no rule derives it")


def _in_cell(work: Solver, row: str, dimension: str) -> Iterator[tuple[Key, Rows]]:
    """Labels are found among the terms that the rules give, so that none has to be read back."""
    for key in occurrence_parts(work.program):
        args = (_WITNESS, ROW, DIMENSION, AMOUNT)[: key.arity]
        for goal, _ in hook_rules(work.program, key, args):
            own = _labelled(work, work.solve(goal, frozenset({ROW})), ROW, row).distinct()
            rows = _labelled(work, work.solve(goal, frozenset(args), own), DIMENSION, dimension)
            yield key, rows if key.arity == 4 else rows.plus(AMOUNT, built(1, rows, work.codes))


def _labelled(work: Solver, rows: Rows, variable: Var, label: str) -> Rows:
    labels, places = coded_labels(work, rows[variable])
    texts = spelt(labels)
    return rows.where(places == (texts.index(label) if label in texts else -1))


def _proofs(work: Solver, key: Key, rows: Rows, args: tuple[Var, ...]) -> list[Explanation]:
    """Of the first row, if there is one."""
    if not rows.count:
        return []
    values = {arg: int(rows[arg][0]) for arg in args}
    return Prover(work).proof(hook_call(work.program, key, args), values)


def _query_variables(work: Solver) -> list[str]:
    """If the witnesses are a query's answers, the variables that they give values to."""
    key = occurrence_parts(work.program)[0]
    if key.home != QUERY:
        return []
    answer = arguments_of(work.program.names.predicates[key].clauses[0].head)[0]
    return [variable.written for variable in variables_of(answer)]


def _text(witness: Term, names: list[str]) -> str:
    if names:
        values = map(shown, arguments_of(witness))
        return " ".join(f"{name}={value}" for name, value in zip(names, values, strict=True))
    return witness if isinstance(witness, str) else shown(witness)
