"""Numbers in words or in digits: twelve, twenty-five, a hundred, 300."""

import re
from collections.abc import Sequence

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNIT_VALUES = {name: number for number, name in enumerate(_UNITS.split())}
_TEN_VALUES = {name: 10 * number for number, name in enumerate(_TENS.split(), 2)}
_MULTIPLES = {"million": 1_000_000, "thousand": 1000, "hundred": 100, "dozen": 12}


def number_of(words: Sequence[str]) -> int | None:
    """None unless all the words make one numeral."""
    words = [part for word in words for part in word.split("-")]
    for name, multiple in _MULTIPLES.items():
        if name in words:
            before, after = words[: words.index(name)], words[words.index(name) + 1 :]
            times = 1 if before in ([], ["a"]) else number_of(before)
            rest = number_of(after[after[0] == "and" :]) if after else 0
            fits = times and rest is not None and rest < multiple
            return (times or 0) * multiple + (rest or 0) if fits else None
    match words:
        case [digits] if re.fullmatch("[0-9]{1,8}", digits):
            return int(digits)
        case [name]:
            return _TEN_VALUES.get(name, _UNIT_VALUES.get(name))
        case [tens, unit] if tens in _TEN_VALUES and 0 < _UNIT_VALUES.get(unit, 0) < 10:
            return _TEN_VALUES[tens] + _UNIT_VALUES[unit]
    return None
