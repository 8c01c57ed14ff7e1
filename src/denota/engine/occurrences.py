"""Spaces whose cells count witnesses: those of the hook `occurrence`, or a query's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from denota.engine import cache
from denota.engine.columns import keys
from denota.engine.columns.numbers import ForProlog, numbers_in
from denota.engine.columns.rows import Rows, union
from denota.engine.hooks import answers_of, coded_labels, hook_parts
from denota.engine.language.core import Key
from denota.engine.language.program import Program
from denota.engine.rules.files import QUERY
from denota.engine.session import Session
from denota.engine.solving import Solver
from denota.engine.terms import Compound, Term, Var, arguments_of, fresh, variables_of
from denota.errors import DenotaError
from denota.space.cells import Cells
from denota.space.features import Occurrences
from denota.world.columns import Column

ROW, DIMENSION, AMOUNT = Var("Row#"), Var("Dimension#"), Var("Amount#")


def occurrence_parts(program: Program) -> list[Key]:
    parts = [*hook_parts(program, "occurrence", 3), *hook_parts(program, "occurrence", 4)]
    if queries := [key for key in parts if key.home == QUERY]:
        return queries
    others = [
        key for name in ("feature", "situation_feature") for key in hook_parts(program, name, 2)
    ]
    if parts and others:
        raise program.names.predicates[parts[0]].origin.error(
            f"occurrence counts witnesses, and the {others[0].name} of {others[0].home} counts "
            "entities. Make two spaces, or two blocks of a recipe"
        )
    return parts


def count_occurrences(session: Session, work: Solver, cached: bool) -> Occurrences | None:
    if not (parts := occurrence_parts(session.program)):
        return None
    return cache.kept(work, parts, cached, Occurrences, partial(_counted, work, parts))


def witness_shape(program: Program, parts: Sequence[Key]) -> Term:
    """What all the rules' witnesses have in common, with a variable wherever they differ."""
    if not all(program.signature(key).is_set and not program.signature(key).group for key in parts):
        return fresh()
    clauses = [clause for key in parts for clause in program.names.predicates[key].clauses]
    return _common([arguments_of(clause.head)[0] for clause in clauses])


def occurrences_of(work: Solver, parts: Sequence[Key], witness: Term) -> Iterator[Rows]:
    """Each rule's answers. If any rule gives amounts, the others' are 1."""
    for key in parts:
        for rows, origin in answers_of(work, key, (witness, ROW, DIMENSION, AMOUNT)[: key.arity]):
            if key.arity == 4:
                try:
                    numbers_in(rows[AMOUNT], work.codes)
                except ForProlog:
                    cause = "what a cell sums must be a number"
                    raise (DenotaError if key.home == QUERY else origin.error)(cause) from None
            elif any(other.arity == 4 for other in parts):
                rows = rows.plus(AMOUNT, work.codes.encode([1]).repeat(rows.count))
            yield rows


def _counted(work: Solver, parts: Sequence[Key]) -> Occurrences:
    witness, sums = witness_shape(work.program, parts), any(key.arity == 4 for key in parts)
    wanted = {*variables_of(witness), ROW, DIMENSION, *[AMOUNT] * sums}
    found = union(list(occurrences_of(work, parts, witness)), wanted)
    with work.steps.timed("labels and cells") as step:
        (row_labels, rows), (labels, columns) = (
            coded_labels(work, found[side]) for side in (ROW, DIMENSION)
        )
        shape = len(row_labels), len(labels)
        # A witness often holds its row or its dimension, as a query's answer holds both.
        parts_of_witness = {
            next((side for side in (ROW, DIMENSION) if _same(found[own], found[side])), own)
            for own in variables_of(witness)
        }
        table = found.plus(ROW, rows).plus(DIMENSION, columns)
        table = table.only({*parts_of_witness, ROW, DIMENSION, AMOUNT})
        table = replace(table, is_set=found.is_set).distinct()  # only copies were dropped
        rows, columns = table[ROW], table[DIMENSION]
        cells = _summed(work, table, shape) if sums else Cells.counting(rows, columns, shape)
        step.rows += cells.nnz
        sizes = (_sizes(table, side, parts_of_witness) for side in (ROW, DIMENSION))
        return Occurrences(row_labels, labels, cells, *sizes)


def _sizes(table: Rows, side: Var, witness: set[Var]) -> Column:
    """How many distinct witnesses each row has, or each dimension."""
    lengths, others = np.bincount(table[side]), witness - {side}
    if len(others) + 1 == len(table.columns) or not table.count:
        return lengths
    key, _ = keys.packed(table.of([side, *others]))
    key.sort()
    return np.add.reduceat(keys.starts_of_runs(key), np.cumsum(lengths) - lengths, dtype=np.int64)


def _same(one: Column, other: Column) -> bool:
    return np.array_equal(one[:100], other[:100]) and np.array_equal(one, other)


def _summed(work: Solver, table: Rows, shape: tuple[int, int]) -> Cells:
    amounts = numbers_in(table[AMOUNT], work.codes)
    cells = Cells.of_pairs(table[ROW], table[DIMENSION], shape)
    sums = keys.summed(table.of([ROW, DIMENSION]), amounts.values) if table.count else np.zeros(0)
    if not np.isfinite(sums).all():
        raise DenotaError("a cell's sum is too large for a number")
    is_whole = amounts.is_integer.all() and abs(sums).max(initial=0) < 2**53
    return replace(cells, data=sums.astype(np.int64) if is_whole else sums)


def _common(terms: Sequence[Term]) -> Term:
    shapes = {(term.name, len(term.args)) if isinstance(term, Compound) else None for term in terms}
    if len(shapes) != 1 or not (shape := shapes.pop()) or shape[0] == "[|]":
        return fresh()
    return Compound(
        shape[0], tuple(_common(parts) for parts in zip(*map(arguments_of, terms), strict=True))
    )
