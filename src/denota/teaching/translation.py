"""Translate a sentence. An answer is right if no small model tells it from a key."""

import re
from itertools import islice

from denota.errors import DenotaError
from denota.logic.formula import (
    Compare,
    Expression,
    Lambda,
    Quantified,
    SetOf,
    Size,
    Variable,
    Word,
)
from denota.logic.parse import parse_formula
from denota.logic.variables import (
    bound_by,
    flatten,
    free_variables,
    open_variables,
    reduce,
    subexpressions,
    substitute,
)
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.repairs import MISTAKES, TELLTALE, Mistake, repairs, shows
from denota.teaching.sheet_file import Field, Section
from denota.teaching.signature import Signature, name_capitals
from denota.teaching.small_models import Countermodel, SmallModels

USUAL_SIZE = 5
LARGEST_SIZE = 12
_MOST_PLACES = 3
_REPAIRS_TRIED = 8  # for each kind of mistake


class Translation(Exercise):
    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        keys = list(map(self._key, section.fields.get("key", ()))) or self.readings(section.task)
        opened = list(map(_opened, keys))
        self.variables = [Variable(f"Free {n}") for n in range(len(opened[0][0]))]
        self.signature = Signature.of(keys, setting.world)
        self.searches: dict[int, SmallModels] = {}
        with self.at(section.one("key") or section.task):
            if any(len(variables) != len(self.variables) for variables, _ in opened):
                raise DenotaError("this exercise's keys differ in their free variables")
            if any(symbol.places > _MOST_PLACES for symbol in self.signature.symbols):
                raise DenotaError(f"a key's relations can have up to {_MOST_PLACES} places")
            if _size_needed(keys) > LARGEST_SIZE:
                raise DenotaError(f"a key can count up to {LARGEST_SIZE - 2}")
            self.keys = [self._aligned(variables, body) for variables, body in opened]
            search = self._search(self.keys)
            for key in self.keys:  # so that no student is blamed for a key that can't be evaluated
                search.agree(key, key, self.variables)

    def _key(self, field: Field) -> Expression:
        with self.at(field):
            # Textbooks use the end of the alphabet for variables, and the rest for names.
            key = open_variables(_read(field.text), lambda name: name[0] < "u")
            for variable in free_variables(key):
                if variable in _bound(key):
                    raise DenotaError(_outside(variable.name))
            return key

    @property
    def question(self) -> str:
        return f"Translate: {self.task}\nUse {self.signature}."

    def check(self, answer: str) -> Verdict:
        names = {symbol.label for symbol in self.signature.symbols}
        formula = open_variables(_read(answer), names.__contains__)
        if strangers := self.signature.strangers(formula):
            used = ", ".join(map(str, strangers))
            return Verdict("other words", f"This uses {used}; the words here are {self.signature}.")
        variables, body = _opened(formula)
        if len(variables) != len(self.variables):
            return self._wrong_variables(formula, variables)
        body = self._aligned(variables, body)
        search = self._search([*self.keys, body])
        found = search.countermodel(body, self.keys[0], self.variables)
        if not found or self._is_right(body, search, found):
            return Verdict(None, f"It agrees with the key in {search.extent}.")
        ours, theirs = ("true", "false") if found.first_holds else ("false", "true")
        subject = f" of {found.values}" if found.values else ""
        shown = f"In this model yours is {ours}{subject}, but the key is {theirs}: {found.text}"
        if mistake := self._diagnose(body, search, found):
            advice = mistake.advice[0].upper() + mistake.advice[1:]
            return Verdict(mistake.name, f"{advice}.\n{shown}")
        return Verdict("different meaning", shown)

    def _wrong_variables(self, formula: Expression, variables: list[Variable]) -> Verdict:
        if self.variables or not (free := free_variables(formula)):
            wanted = len(self.variables)
            message = f"This has {len(variables)} free or λ-bound variables, but needs {wanted}."
            return Verdict("free variable", message)
        if free[0] in _bound(formula):
            return Verdict("free variable", _outside(free[0].name) + ".")
        return Verdict(
            "free variable", f"No quantifier binds {free[0].name}, so this is no sentence."
        )

    def _aligned(self, variables: list[Variable], body: Expression) -> Expression:
        return flatten(substitute(body, dict(zip(variables, self.variables, strict=True))))

    def _search(self, formulas: list[Expression]) -> SmallModels:
        size = min(_size_needed(formulas), LARGEST_SIZE)
        if size not in self.searches:
            self.searches[size] = SmallModels(self.signature, size, self.setting.make_world)
            self.setting.keep(self.searches[size].world)
        return self.searches[size]

    def _is_right(self, body: Expression, search: SmallModels, likely: Countermodel) -> bool:
        return any(search.agree(body, key, self.variables, likely) for key in self.keys)

    def _diagnose(
        self, body: Expression, search: SmallModels, found: Countermodel
    ) -> Mistake | None:
        """The mistake whose undoing makes the answer right; or else one that shows on sight."""
        for mistake in MISTAKES:
            candidates = repairs(body, mistake.undo)
            closed = (c for c in candidates if set(free_variables(c)) <= set(self.variables))
            if any(self._is_right(c, search, found) for c in islice(closed, _REPAIRS_TRIED)):
                return mistake
        for mistake in TELLTALE:
            if shows(body, mistake) and not any(shows(key, mistake) for key in self.keys):
                return mistake
        return None


def _read(text: str) -> Expression:
    return name_capitals(reduce(parse_formula(text)))


def _opened(formula: Expression) -> tuple[list[Variable], Expression]:
    """A predicate's variables and body. Free variables count in the order of the alphabet."""
    free = sorted(free_variables(formula), key=lambda variable: variable.name.lower())
    bound: list[Variable] = []
    while isinstance(formula, Lambda | SetOf):
        bound, formula = [*bound, *bound_by(formula)], formula.body
    return bound + free, formula


def _bound(formula: Expression) -> set[Variable]:
    return {variable for part in subexpressions(formula) for variable in bound_by(part)}


def _outside(name: str) -> str:
    return (
        f"One {name} is outside its quantifier, which takes the shortest formula that it can; "
        f"bracket the whole scope, as in all {name}.(… -> …)"
    )


def _size_needed(formulas: list[Expression]) -> int:
    """Room to exceed any number that the formulas count to."""
    numbers = [0]
    for part in (part for formula in formulas for part in subexpressions(formula)):
        if isinstance(part, Quantified):
            numbers.append(part.number or 0)
        elif isinstance(part, Compare) and Size in (type(part.left), type(part.right)):
            sides = [side.text for side in (part.left, part.right) if isinstance(side, Word)]
            numbers += [int(text) for text in sides if re.fullmatch("[0-9]{1,9}", text)]
    return max(USUAL_SIZE, max(numbers) + 2)
