"""A numbering of ids or labels that depends on nothing but the set of them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int32]

NUMERAL = r"0|[1-9][0-9]{0,17}"
_NUMERAL = re.compile(NUMERAL)


@dataclass(frozen=True, eq=False)
class Names:
    """Distinct strings, each known by its position (its code).

    Plain numerals come first, in numeric order, and are held as integers: that keeps millions of
    ids small and quick to load. All other strings follow in code-point order.
    """

    numbers: NDArray[np.int64]
    texts: list[str]

    @classmethod
    def of(cls, names: Iterable[str]) -> "Names":
        distinct = set(names)
        numerals = set(filter(_NUMERAL.fullmatch, filter(str.isdecimal, distinct)))
        return cls(np.array(sorted(map(int, numerals)), np.int64), sorted(distinct - numerals))

    def __len__(self) -> int:
        return len(self.numbers) + len(self.texts)

    def __iter__(self) -> Iterator[str]:
        yield from map(str, self.numbers.tolist())
        yield from self.texts

    def __getitem__(self, code: int | np.integer) -> str:
        split = len(self.numbers)
        return str(self.numbers[code]) if code < split else self.texts[code - split]

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def find(self, name: str) -> int | None:
        """The code of `name`, if it has one."""
        if _NUMERAL.fullmatch(name):
            at = int(np.searchsorted(self.numbers, int(name)))
            return at if at < len(self.numbers) and self.numbers[at] == int(name) else None
        at = bisect_left(self.texts, name)
        return len(self.numbers) + at if self.texts[at : at + 1] == [name] else None

    def take(self, codes: Codes) -> list[str]:
        if not self.texts:
            return list(map(str, self.numbers[codes].tolist()))
        split, numbers, texts = len(self.numbers), self.numbers, self.texts
        return [str(numbers[at]) if at < split else texts[at - split] for at in codes.tolist()]

    def codes(self, names: list[str]) -> Codes | None:
        """The code of each name, or None if any has none."""
        if self.texts or not all(map(_NUMERAL.fullmatch, names)):
            found = list(map(self.find, names))
            return None if None in found else np.array(found, np.int32)
        numbers = np.array(names, np.int64)
        at = np.searchsorted(self.numbers, numbers).astype(np.int32)
        present = (at < len(self.numbers)).all() and (self.numbers[at] == numbers).all()
        return at if present else None
