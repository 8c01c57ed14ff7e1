"""Constraints on how an answer is written: `only: ∃ ∀ =`, `without: ∀` and `needs: λ`."""

import re
from collections.abc import Iterator

from denota.errors import DenotaError, located
from denota.files.disk import PathName
from denota.logic import formula as f
from denota.logic.formula import Expression
from denota.logic.notation import respell
from denota.logic.variables import subexpressions
from denota.teaching.sheet_file import Section

_CONNECTIVES = {f.Not: "¬", f.And: "∧", f.Or: "∨", f.Implies: "→", f.Iff: "↔"}
_SIGNS: dict[type, str] = {
    **_CONNECTIVES,
    **{f.ForAll: "∀", f.Exists: "∃", f.Lambda: "λ", f.Iota: "ι", f.Compare: "="},
    **dict.fromkeys([f.SetOf, f.Listed, f.SetOperation, f.Subset], "sets"),
    **dict.fromkeys([f.Size, f.Cardinality], "sizes"),
}
_DETERMINERS = {"every": "∀", "some": "∃", "no": "no", "most": "most", "the": "the"}
_NAMES = list(dict.fromkeys([*_SIGNS.values(), *_DETERMINERS.values(), "numerals"]))
_SPELLINGS = {
    **{"all": "∀", "forall": "∀", "exists": "∃", "some": "∃", "lambda": "λ", "\\": "λ"},
    **{"iota": "ι", "not": "¬", "-": "¬", "~": "¬", "and": "∧", "&": "∧", "or": "∨", "|": "∨"},
    **{"->": "→", "⊃": "→"},
}


class Form:
    """`only` leaves the connectives free, unless it lists one of them."""

    def __init__(self, section: Section, file: PathName, needs: tuple[str, ...] = ()) -> None:
        self.only, self.without, self.needs = (
            _listed(section, name, file) for name in ("only", "without", "needs")
        )
        self._needed = [*needs, *self.needs]

    def breach(self, term: Expression) -> str | None:
        used = dict.fromkeys(sign for part in subexpressions(term) for sign in _signs(part))
        free = _CONNECTIVES.values() if set(self.only).isdisjoint(_CONNECTIVES.values()) else ()
        allowed = {*self.only, *free, *self._needed} if self.only else set(used)
        if banned := [sign for sign in used if sign in self.without or sign not in allowed]:
            return f"Write it without {', '.join(banned)}."
        if missing := [sign for sign in self._needed if sign not in used]:
            return f"Write it with {', '.join(dict.fromkeys(missing))}."
        return None

    def instructions(self) -> list[str]:
        parts = {"with only": self.only, "without": self.without, "with": self.needs}
        return [f"Write it {how} {', '.join(signs)}." for how, signs in parts.items() if signs]


def _signs(part: Expression) -> Iterator[str]:
    if isinstance(part, f.Quantified):
        yield _DETERMINERS.get(part.determiner, "numerals")
    elif type(part) in _SIGNS:
        yield _SIGNS[type(part)]


def _listed(section: Section, name: str, file: PathName) -> list[str]:
    if not (given := section.one(name)):
        return []
    spelt = [respell(sign) for sign in re.findall(r"[^\s,]+", given.text)]
    signs = [_SPELLINGS.get(sign.lower(), sign) for sign in spelt]
    with located(file, given.line):
        for sign in (sign for sign in signs or ["?"] if sign not in _NAMES):
            raise DenotaError(f"`{name}:` lists some of {' '.join(_NAMES)}, and not `{sign}`")
    return signs
