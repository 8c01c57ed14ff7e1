"""Checking a value that a user gave for a setting."""

import math
from collections.abc import Sequence
from difflib import get_close_matches
from numbers import Integral, Real

from denota.errors import DenotaError, UnknownWordError


def check_choice(what: str, value: object, choices: Sequence[str]) -> str:
    """The choice that `value` names, whatever its case and hyphens (`TF-IDF`)."""
    spelt = str(value).lower().replace("-", "") if what != "setting" else str(value)
    if spelt not in choices:
        cause = f"there is no {what} {value!r} (there are {', '.join(choices)})"
        raise UnknownWordError(cause, get_close_matches(spelt, choices, 1))
    return spelt


def whole_number(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) < 2**31:
        return int(value)
    raise DenotaError(f"{name} must be a whole number from {least} to 2³¹, not {value!r}")


def number(name: str, value: object, low: float, high: float) -> float:
    real = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if not low <= real <= high:
        raise DenotaError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")
    return real
