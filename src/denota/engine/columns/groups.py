"""Counts, sums, lists and choices over the answers that share some values."""

import numpy as np

from denota.engine.columns import keys
from denota.engine.columns.codes import ZERO, Codes
from denota.engine.columns.numbers import Numbers, checked, codes_of, numbers_in
from denota.engine.columns.ordering import in_order
from denota.engine.columns.rows import Rows
from denota.engine.language.core import Aggregate, Answers, First, Variables
from denota.engine.terms import Var
from denota.world.columns import Column


def aggregated(goal: Aggregate, found: Rows, rows: Rows, codes: Codes) -> Column:
    """The result for each of `rows`, given all the answers of the goal's body."""
    inputs = sorted(goal.inputs)
    if goal.function == "bag":
        found = _ordered(goal, found, codes)
    else:
        found = found.only(goal.inputs.union(goal.members, filter(None, [goal.value]))).distinct()
    groups, count = _groups(found, inputs)
    sizes = np.bincount(groups, minlength=count + 1)  # the last group is the empty one
    if goal.function == "count" or goal.value is None:
        results = sizes.astype(np.int32) + np.int32(ZERO)
    elif goal.function == "bag":
        results = codes.of_lists(found[goal.value], np.append(0, np.cumsum(sizes)))
    else:
        results = codes_of(total(numbers_in(found[goal.value], codes), groups, count + 1), codes)
    own = np.full(rows.count, count if inputs else 0, np.int32)
    if inputs:
        firsts = found.only(goal.inputs).take(keys.one_of_each(groups, count))
        mine, theirs = keys.matches(rows.of(inputs), firsts.of(inputs), np.inf)
        own[mine] = theirs
    return results.take(own)


def total(numbers: Numbers, groups: Column, count: int) -> Numbers:
    """Each group's sum. Floats are added from the least up, so that every path rounds alike."""
    values, is_integer = numbers
    inexact = np.bincount(groups[~is_integer], minlength=count) > 0
    if inexact.any():
        order = np.argsort(values)
        values, groups = values.take(order), groups.take(order)
    return checked(Numbers(np.bincount(groups, values, count).astype(np.float64), ~inexact))


def chosen(goal: First, found: Rows, codes: Codes) -> Rows:
    found = _ordered(goal, found, codes)
    place = _places(found, goal.inputs) - goal.skip
    return found.where((place >= 0) & (place < (found.count if goal.count is None else goal.count)))


def two_of_each(found: Rows, witness: Var) -> Rows:
    """At most two values of `witness` for each value of the other variables."""
    groups, count = _groups(found, sorted(found.columns.keys() - {witness}))
    first, second = keys.one_of_each(groups, count), np.full(count, -1, np.int32)
    others = np.flatnonzero(found[witness] != found[witness].take(first).take(groups))
    second[groups.take(others)] = others
    kept = found.take(np.concatenate([first, second[second >= 0]]))
    return Rows(kept.columns, kept.count)


def _ordered(goal: Answers, found: Rows, codes: Codes) -> Rows:
    """The distinct answers, group by group and in the goal's order."""
    together = [("code", variable) for variable in sorted(goal.inputs)]
    found = in_order(found, [*together, *goal.order], codes)
    telling = goal.inputs.union(goal.members)
    if found.is_set and telling >= found.columns.keys():
        return found
    return found.take(np.sort(keys.one_of_each(*_groups(found, sorted(telling)))))


def _groups(rows: Rows, variables: list[Var]) -> tuple[Column, int]:
    if variables and rows.count:
        return keys.numbered(rows.of(variables))
    return np.zeros(rows.count, np.int32), min(rows.count, 1)


def _places(rows: Rows, variables: Variables) -> Column:
    """Each row's place in its group, where a group's rows stand together."""
    starts = np.zeros(rows.count, np.bool_)
    for column in rows.of(variables):
        starts |= keys.starts_of_runs(column)
    places = keys.counting(rows.count)
    return places - np.maximum.accumulate(np.where(starts, places, 0))
