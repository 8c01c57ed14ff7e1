"""Ranks of terms, in the orders that `order_key/3` of satisfaction.pl defines."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from denota.engine.columns import keys
from denota.engine.columns.codes import LARGEST, ZERO, Codes
from denota.engine.columns.numbers import ForProlog, numbers_in
from denota.engine.columns.rows import Rows
from denota.engine.terms import Compound, Literal, Term, Var
from denota.world.columns import Column
from denota.world.names import NUMERAL

_NUMERAL = re.compile(NUMERAL)
_POWERS = 10 ** np.arange(19, dtype=np.int64)


def in_order(rows: Rows, order: Iterable[tuple[str, Var]], codes: Codes) -> Rows:
    """Beside the core's orders, `up` and `down` are as `listed` but have 2 and 2.0 tie, and `code`
    only brings rows together."""
    columns = []
    for how, variable in order:
        ranked = rows[variable] if how == "code" else ranks(rows[variable], codes, how)
        columns.append(-ranked if how in ("desc", "down") else ranked)
    return rows.take(keys.sorting(columns)) if columns and rows.count else rows


def ranks(column: Column, codes: Codes, how: str = "asc") -> Column:
    """Numbers that sort as the terms do: in Prolog's standard order, or as answers are listed."""
    entities, listed = codes.facts.entities, how not in ("asc", "desc")
    if (
        not len(column)
        or column.min() >= ZERO - LARGEST
        or (listed and column.max() < len(entities))
    ):
        return column
    which, distinct = keys.ranked(column)
    count = len(distinct)
    order: Any = None
    if distinct[-1] < len(entities.numbers):  # ids that are numerals still compare as text
        ids = entities.numbers.take(distinct)
        digits = np.searchsorted(_POWERS, ids, "right")
        order = np.lexsort((digits, ids * _POWERS[18 - digits]))
    with suppress(ForProlog):
        numbers = numbers_in(distinct, codes)
        if how in ("up", "down"):
            return np.unique(numbers.values, return_inverse=True)[1].take(which)
        order = np.lexsort(numbers[::-1])
    if order is None:
        found = list(map(_listed_key if listed else _standard_key, codes.decode(distinct)))
        order = sorted(range(count), key=found.__getitem__)
    places = np.empty(count, np.int32)
    places[order] = keys.counting(count)
    return places.take(which)


def _listed_key(term: Term) -> tuple[object, ...]:
    is_numeral = isinstance(term, str) and _NUMERAL.fullmatch(term)
    return (1, int(str(term))) if is_numeral else _standard_key(term)


def _standard_key(term: Term) -> tuple[object, ...]:
    match term:
        case str():
            return 3, term
        case int() | float():
            return 0, term, isinstance(term, int)
        case Literal(text):
            return (2, text) if text[0] == '"' else (0, _value_of(text), True)
        case Compound(name, args):
            return 4, len(args), name, *map(_standard_key, args)
        case (_, *_):
            return 4, 2, "[|]", *map(_standard_key, term)
    return 3, "[]"


def _value_of(number: str) -> float:
    """Of a fraction such as `1r3`, or of infinity."""
    above, _, below = number.partition("r")
    return int(above) / int(below) if below else float(number.replace("1.0", "").replace("1.5", ""))
