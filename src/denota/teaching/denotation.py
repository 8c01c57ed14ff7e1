"""Give the denotation of a formula or an English phrase in the sheet's world."""

import re
from typing import Any

from denota.english.presupposition import presupposition_failure
from denota.english.set_notation import describe_rows, written_rows
from denota.errors import DenotaError
from denota.teaching.exercise import Exercise, Setting, Verdict, is_english
from denota.teaching.sheet_file import Section

_TRUTH_VALUES = {
    spelling: value
    for value, spellings in [
        (True, "true t yes 1 ⊤"),
        (False, "false f no 0 ⊥"),
        (None, "undefined neither presupposition_failure"),
    ]
    for spelling in spellings.split()
}
_EMPTY = ("∅", "ø", "empty", "empty_set", "the_empty_set")
_TUPLE = r"[(<⟨]([^()<>⟨⟩]*)[)>⟩]"
_ID = re.compile(r"""['‘"“]([^'’"”]+)['’"”]|([^\s,;]+)""")


class Denoting(Exercise):
    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        where = section.one("in")
        self.situation = where.text if where else None
        formula, world = self.meaning(section.task), self.world()
        with self.at(section.task):
            found = world.query(formula, self.situation)
            self.variables: tuple[str, ...] = tuple(getattr(found, "variables", ()))
            self.value: Any = written_rows(found) if self.variables else found.value
            if is_english(self.task) and presupposition_failure(world, formula, self.situation):
                self.value = None

    @property
    def question(self) -> str:
        place = f" in {self.situation}" if self.situation else ""
        order = f"\nWrite tuples as ({', '.join(self.variables)})." if self.variables[1:] else ""
        return f"Give the denotation{place} of: {self.task}{order}"

    def check(self, answer: str) -> Verdict:
        answer = answer.rstrip(".").strip()
        spelt = "_".join(answer.lower().split())
        if isinstance(self.value, set):
            return self._compare(set() if spelt in _EMPTY else _rows(answer))
        if isinstance(self.value, bool | None):
            if spelt not in _TRUTH_VALUES:
                return Verdict("wrong type", "Answer true, false or undefined.")
            if _TRUTH_VALUES[spelt] is self.value:
                return Verdict(None, "")
            if self.value is None:
                return Verdict("presupposition", "Does each definite have its referent?")
        elif not re.fullmatch("[0-9]+", digits := answer.replace(",", "")):
            return Verdict("wrong type", "Answer with a number.")
        elif digits.lstrip("0") == str(self.value).lstrip("0"):
            return Verdict(None, "")
        return Verdict("wrong value", "That is not its value.")

    def _compare(self, given: set[tuple[str, ...]]) -> Verdict:
        if any(len(row) != len(self.variables) for row in given):
            shape = "entities" if len(self.variables) == 1 else f"tuples of {len(self.variables)}"
            return Verdict("wrong type", f"Answer with a set of {shape}, or ∅.")
        # A word processor capitalises, so an id that the world lacks may be in another case.
        ids = self.world().facts.entities
        spelling = {name.lower(): name for row in self.value for name in row}
        given = {tuple(n if n in ids else spelling.get(n.lower(), n) for n in row) for row in given}
        extra, missing = given - self.value, self.value - given
        if not extra and not missing:
            return Verdict(None, "")
        if {row[::-1] for row in given} == self.value:
            return Verdict("swapped arguments", "Each tuple is the wrong way round.")
        said = [f"These do not belong: {describe_rows(extra)}."] if extra else []
        said += [f"Members missing: {len(missing):,}."] if missing else []
        return Verdict("wrong members", " ".join(said))


def _rows(answer: str) -> set[tuple[str, ...]]:
    inside = re.sub(r"\A[{\[](.*)[}\]]\Z", r"\1", answer, flags=re.DOTALL)
    loose = re.sub(_TUPLE, " ", inside)
    if re.search(r"[(){}<>⟨⟩|]", loose):
        raise DenotaError("list the members, as in {fido, rex} or {(fido, rex), (rex, fido)}")
    return {_ids(found) for found in re.findall(_TUPLE, inside)} | {(n,) for n in _ids(loose)}


def _ids(text: str) -> tuple[str, ...]:
    return tuple(quoted or plain for quoted, plain in _ID.findall(text))
