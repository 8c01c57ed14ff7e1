"""Give the denotation of a formula or an English phrase in the sheet's world."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from denota.english.presupposition import presupposition_failure
from denota.english.set_notation import describe_rows, written_rows
from denota.errors import DenotaError
from denota.logic.formula import Expression
from denota.logic.notation import parses, respell
from denota.logic.parse import parse_formula
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.sheet_file import Section
from denota.teaching.terms import normal_form, right_hand_side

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
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30}|/[1-9][0-9]{0,30})?")
_ID = re.compile(r"""['‘"“]([^'’"”]+)['’"”]|([^\s,;]+)""")


class Denoting(Exercise):
    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        where = section.one("in")
        self.situation = where.text if where else None
        world, in_english = self.world(), self.is_english(section.task)
        with self.at(section.task):
            formula = (
                self.only_reading(section.task, self.situation) if in_english else self._read()
            )
            found = world.query(formula, self.situation)
            self.variables: tuple[str, ...] = tuple(getattr(found, "variables", ()))
            self.value: Any = written_rows(found) if self.variables else found.value
            if in_english and presupposition_failure(world, formula, self.situation):
                self.value = None

    def _read(self) -> Expression:
        """As a query, unless it is curried or in a textbook's notation."""
        if not re.search(r"\)\s*\(", self.task):
            with suppress(DenotaError):
                return parse_formula(self.task)
        object_first = self.setting.object_first
        return normal_form(parses(self.task, object_first)[0], object_first)

    @property
    def question(self) -> str:
        place = f" in {self.situation}" if self.situation else ""
        order = f"\nWrite tuples as ({', '.join(self.variables)})." if self.variables[1:] else ""
        return f"Give the denotation{place} of: {self.task}{order}"

    def check(self, answer: str) -> Verdict:
        if "\\" in answer:  # LaTeX
            answer = respell(answer)
        answer = right_hand_side(answer).rstrip(".").strip()
        spelt = "_".join(answer.lower().split())
        if isinstance(self.value, set):
            if spelt in ("true", "false", "undefined") and (answer,) not in self.value:
                return Verdict("wrong type", "Answer with a set.")
            return self._compare(set() if spelt in _EMPTY else _rows(answer), answer[:1] in "{[")
        is_truth = isinstance(self.value, bool | None)
        number = _NUMBER.fullmatch(re.sub(r",(?=[0-9]{3}\b)", "", answer))
        if not (spelt in _TRUTH_VALUES if is_truth else number):
            wanted = "true, false or undefined" if is_truth else "with a number"
            if number or spelt in (*_TRUTH_VALUES, *_EMPTY) or re.fullmatch(r"\{.*\}", answer):
                return Verdict("wrong type", f"Answer {wanted}.")
            raise DenotaError(f"answer {wanted}")
        if _TRUTH_VALUES[spelt] is self.value if is_truth else _is_near(answer, self.value):
            return Verdict(None)
        if self.value is None:
            return Verdict("presupposition", "Does each definite have its referent?")
        return Verdict("wrong value", "That is not its value.")

    def _compare(self, given: set[tuple[str, ...]], in_braces: bool) -> Verdict:
        # A word processor capitalises, so an id that the world lacks may be in another case.
        ids = self.world().facts.entities
        spelling = {name.lower(): name for row in self.value for name in row}
        given = {tuple(n if n in ids else spelling.get(n.lower(), n) for n in row) for row in given}
        extra, missing = given - self.value, self.value - given
        for name in sorted({name for row in extra for name in row} - set(spelling.values())):
            if not in_braces and name not in ids and name.lower() not in ids:  # perhaps a remark
                raise DenotaError(f"the world has nothing called {name}")
        if any(len(row) != len(self.variables) for row in given):
            shape = "entities" if len(self.variables) == 1 else f"tuples of {len(self.variables)}"
            return Verdict("wrong type", f"Answer with a set of {shape}, or ∅.")
        if not extra and not missing:
            return Verdict(None)
        if {row[::-1] for row in given} == self.value:
            return Verdict("swapped arguments", "Each tuple is the wrong way round.")
        said = [f"These do not belong: {describe_rows(extra)}."] if extra else []
        said += [f"Members missing: {len(missing):,}."] if missing else []
        return Verdict("wrong members", " ".join(said))


def _is_near(answer: str, value: float) -> bool:
    """Whether a number is exact, or rightly rounded to two decimals or more."""
    decimals = len(answer.partition(".")[2])
    error = abs(Fraction(answer.replace(",", "")) - Fraction(value))
    return error <= (Fraction(1, 2 * 10**decimals) if decimals > 1 else 1e-9)


def _rows(answer: str) -> set[tuple[str, ...]]:
    inside = re.sub(r"\A[{\[](.*)[}\]]\Z", r"\1", answer, flags=re.DOTALL)
    loose = re.sub(_TUPLE, " ", inside)
    if re.search(r"[(){}<>⟨⟩|]", loose):
        raise DenotaError("list the members, as in {fido, rex} or {(fido, rex), (rex, fido)}")
    return {_ids(found) for found in re.findall(_TUPLE, inside)} | {(n,) for n in _ids(loose)}


def _ids(text: str) -> tuple[str, ...]:
    return tuple(quoted or plain for quoted, plain in _ID.findall(text) if plain != "and")
