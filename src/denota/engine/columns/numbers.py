"""Prolog's arithmetic on columns, where floating point gives exactly what Prolog would."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.engine.columns.codes import LARGEST, ZERO, Codes
from denota.engine.columns.keys import Mask
from denota.engine.columns.rows import Rows
from denota.engine.terms import Compound, Term, Var
from denota.world.columns import Column

_EXACT = 2.0**53
_ALIKE: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): np.add,
    ("-", 2): np.subtract,
    ("*", 2): np.multiply,
    ("-", 1): np.negative,
    ("abs", 1): np.abs,
}
"""The result is an integer if the arguments are."""
_OF_INTEGERS: dict[str, Callable[..., Any]] = {
    "mod": np.mod,
    "//": lambda a, b: (a - np.fmod(a, b)) / b,
}
TESTS: dict[str, Callable[..., Mask]] = {
    "<": np.less,
    ">": np.greater,
    "=<": np.less_equal,
    ">=": np.greater_equal,
}
TESTS |= {"=:=": np.equal, "=\\=": np.not_equal}


class ForProlog(Exception):
    """These values are beyond the columns, or are a mistake that Prolog must put into words."""


class Numbers(NamedTuple):
    values: NDArray[np.float64]
    is_integer: Mask


def numbers_in(column: Column, codes: Codes) -> Numbers:
    values, is_integer = np.empty(len(column)), np.ones(len(column), np.bool_)
    for block, places, offsets in codes.by_block(column):
        if block.kind == "integer":
            values[places] = offsets - LARGEST
        elif block.kind == "float":
            values[places], is_integer[places] = block.items.take(offsets), False
        elif all(map(_is_exact, codes.decode(column[places][:1]))):
            large: Any = codes.decode(column[places])
            if not all(map(_is_exact, large)):
                raise ForProlog
            values[places] = large
        else:
            raise ForProlog
    return Numbers(values, is_integer)


def codes_of(numbers: Numbers, codes: Codes) -> Column:
    values, is_integer = numbers
    is_small = is_integer & (np.abs(values) <= LARGEST)
    column = np.where(is_small, values, 0).astype(np.int32) + np.int32(ZERO)
    if not is_small.all():
        column[~is_integer] = codes.of_floats(values[~is_integer])
        is_big = is_integer & ~is_small
        column[is_big] = codes.encode(values[is_big].astype(np.int64).tolist())
    return column


def evaluated(term: Term, rows: Rows, codes: Codes) -> Numbers:
    if isinstance(term, Var):
        return numbers_in(rows[term], codes)
    if isinstance(term, float) or (isinstance(term, int) and _is_exact(term)):
        return Numbers(np.full(rows.count, float(term)), np.full(rows.count, isinstance(term, int)))
    if not isinstance(term, Compound) or not term.args:
        raise ForProlog
    operands = [evaluated(arg, rows, codes) for arg in term.args]
    with np.errstate(all="ignore"):
        return checked(_applied(term.name, operands))


def checked(numbers: Numbers) -> Numbers:
    values, is_integer = numbers
    is_large = ~(np.abs(values) < _EXACT)
    if is_large.any() and (is_integer[is_large].any() or not np.isfinite(values).all()):
        raise ForProlog
    return Numbers(np.where(is_integer, values + 0.0, values), is_integer)  # no integer is -0


def _is_exact(term: Term) -> bool:
    return isinstance(term, int) and abs(term) < _EXACT


def _applied(name: str, operands: list[Numbers]) -> Numbers:
    values = [operand.values for operand in operands]
    integers: Mask = np.logical_and.reduce([operand.is_integer for operand in operands])
    match name, values:
        case _ if (name, len(values)) in _ALIKE:
            return Numbers(_ALIKE[name, len(values)](*values), integers)
        case "/", [above, below]:
            return Numbers(above / below, integers & (np.fmod(above, below) == 0))
        case "mod" | "//", [_, _] if integers.all():
            return Numbers(_OF_INTEGERS[name](*values), integers)
        case "min" | "max", [_, _] if integers.all():
            return Numbers((np.minimum if name == "min" else np.maximum)(*values), integers)
        case "sqrt" | "float", [value]:
            return Numbers(np.sqrt(value) if name == "sqrt" else value, np.zeros_like(integers))
    raise ForProlog
