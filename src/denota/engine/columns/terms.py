"""Building, matching and comparing terms, a column at a time."""

from collections.abc import Sequence

import numpy as np

from denota.engine.columns import numbers
from denota.engine.columns.codes import Codes
from denota.engine.columns.keys import Mask, values_in
from denota.engine.columns.numbers import ForProlog
from denota.engine.columns.ordering import ranks
from denota.engine.columns.rows import Rows
from denota.engine.terms import Compound, Term, Var, variables_of
from denota.world.columns import Column

_ORDERS = {"@<": np.less, "@>": np.greater, "@=<": np.less_equal, "@>=": np.greater_equal}


def built(term: Term, rows: Rows, codes: Codes) -> Column:
    """The term's value in each row."""
    if isinstance(term, Var):
        return rows[term]
    if not variables_of(term):
        return np.broadcast_to(codes.encode([term]), rows.count)
    if isinstance(term, tuple):
        items = np.stack([built(item, rows, codes) for item in term], axis=1).ravel()
        return codes.of_lists(items, np.arange(rows.count + 1) * len(term))
    if not isinstance(term, Compound) or term.name == "[|]":
        raise ForProlog
    return codes.of_compounds([built(part, rows, codes) for part in (term.name, *term.args)])


def matched(patterns: Sequence[Term], columns: Sequence[Column], rows: Rows, codes: Codes) -> Rows:
    """The rows in which each pattern matches its column, with the patterns' variables bound."""
    kept: Mask = np.ones(rows.count, np.bool_)
    waiting = list(zip(patterns, columns, strict=True))
    for pattern, column in waiting:
        if rows.columns.keys() >= set(variables_of(pattern)):
            kept &= built(pattern, rows, codes) == column
        elif isinstance(pattern, Var):
            rows = rows.plus(pattern, column)
        elif isinstance(pattern, Compound) and pattern.name != "[|]":
            parts = np.zeros((1 + len(pattern.args), rows.count), np.int32)
            fits = np.zeros(rows.count, np.bool_)
            for block, places, offsets in codes.by_block(column):
                if block.kind == "compound" and len(block.items) == len(parts):
                    parts[:, places], fits[places] = [p.take(offsets) for p in block.items], True
            kept &= fits
            waiting += zip((pattern.name, *pattern.args), parts, strict=True)
        else:
            raise ForProlog
    return rows.where(kept)


def unified(left: Term, right: Term, rows: Rows, codes: Codes) -> Rows:
    if not rows.columns.keys() >= set(variables_of(right)):
        left, right = right, left
    return matched([left], [built(right, rows, codes)], rows, codes)


def members(item: Term, listed: Var, rows: Rows, codes: Codes) -> Rows:
    """Each distinct list in a column, beside each of its items."""
    lists, data = values_in(rows[listed]), []
    for block, _, offsets in codes.by_block(lists):  # in order, as the codes are sorted
        if block.kind != "list":
            raise ForProlog
        data += [block.items[offset] for offset in offsets.tolist()]
    owners = lists.repeat([len(items) // 4 for items in data])
    items = np.frombuffer(b"".join(data), np.int32)
    return matched([item], [items], Rows({listed: owners}, len(items), is_set=False), codes)


def computed(goal: Term, rows: Rows, codes: Codes) -> Rows:
    """The few of Prolog's predicates that are worth running on whole columns."""
    match goal:
        case Compound("is", (result, sum_)):
            column = numbers.codes_of(numbers.evaluated(sum_, rows, codes), codes)
            return matched([result], [column], rows, codes)
        case Compound(name, (left, right)) if name in numbers.TESTS:
            values = (numbers.evaluated(side, rows, codes).values for side in (left, right))
            return rows.where(numbers.TESTS[name](*values))
        case Compound(name, (left, right)) if name in _ORDERS:
            both = np.concatenate([built(side, rows, codes) for side in (left, right)])
            return rows.where(_ORDERS[name](*np.split(ranks(both, codes), 2)))
        case Compound("=..", (whole, (_, _, *_) as parts)) if rows.columns.keys() >= set(
            variables_of(parts)
        ):
            columns = [built(part, rows, codes) for part in parts]
            if isinstance(parts[0], str) or all(
                b.kind == "names" for b, _, _ in codes.by_block(columns[0])
            ):
                return matched([whole], [codes.of_compounds(columns)], rows, codes)
    raise ForProlog
