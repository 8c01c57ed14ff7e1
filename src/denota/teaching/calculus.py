"""Give a term's type, or β-reduce it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from denota.errors import DenotaError, LimitError
from denota.logic import formula as f
from denota.logic.formula import Expression, Variable, Word
from denota.logic.inference import IllTyped
from denota.logic.notation import first_typed, read_typed, respell
from denota.logic.reduction import nameless, steps
from denota.logic.strict import in_lower_case
from denota.logic.types import Type, parse_type, tidied
from denota.logic.variables import (
    flatten,
    map_children,
    redex,
    reduce,
    rewrites,
    subexpressions,
    substitute,
)
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.named_mistakes import swap_arguments
from denota.teaching.sheet_file import Section
from denota.teaching.terms import written_terms

NOT_REDUCED = Verdict("not reduced", "A λ is still applied to an argument.")

_NO_TYPE = re.compile(r"(it )?(is |has )?(ill.?(typed|formed)|no type|none|type (error|mismatch))")
_ARROW = r"(?:[→⇒=]|[-=~]+>)_?\s?[αβ]|[⇝↝↠⟹]|~+>"
_DECORATION = re.compile(
    rf"^\s*(?:{_ARROW}|[→⇒]|[-=]+>|=)|\s\s\[.*\]\s*$|^type [⟨et].*", re.MULTILINE
)


class Typing(Exercise):
    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        key = section.one("key")
        if key is None and self.is_english(section.task):
            raise self.incomplete("the type of an English phrase needs a key, such as `key: <e,t>`")
        with self.at(key or section.task):
            if key:
                self.types = [_read_type(given.text) for given in section.fields["key"]]
                return
            try:
                self.types = [read_typed(self.task, self.declared_types()).type]
            except IllTyped as error:
                error.cause += "; if that is the point, add `key: ill-typed`"
                raise

    @property
    def question(self) -> str:
        return "\n".join([f"Give the type of: {self.task}", *_declarations(self)])

    def check(self, answer: str) -> Verdict:
        given = _read_type(answer)
        if given in self.types:
            return Verdict(None)
        if given is None or self.types == [None]:
            return Verdict("wrong type", "Does each function get an argument of the type it takes?")
        if isinstance(given, tuple) and given[::-1] in self.types:
            return Verdict("swapped arguments", "In ⟨a,b⟩, a is the argument and b the result.")
        return Verdict("wrong type", "That is not its type.")


class Reducing(Exercise):
    """Only the names of bound variables may differ from the normal form."""

    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        self.needs_steps = section.asks_for("steps", setting.file)
        with self.at(section.task):
            read_typed(self.task, self.declared_types())
            self.term = self._read(self.task)
            self.result = flatten(reduce(self.term))
            self.renames = any(step.rule == "α" for step in steps(self.term))

    @property
    def question(self) -> str:
        each = ["Show each step on a line of its own."] * self.needs_steps
        return "\n".join([f"β-reduce: {self.task}", *_declarations(self), *each])

    def check(self, answer: str) -> Verdict:
        *earlier, last = terms = self._steps(answer)
        if not _same(reduce(last), self.result):
            return self._diagnose(flatten(reduce(last)))
        if any(map(redex, subexpressions(last))):
            return NOT_REDUCED
        for number, term in enumerate(earlier, 1):
            if not _same(reduce(term), self.result):
                return Verdict("wrong step", f"The result is right, but step {number} is not.")
        for number, (before, after) in enumerate(pairwise([self.term, *terms]), 1):
            if self.needs_steps and not any(_same(after, one) for one in _next_steps(before)):
                return Verdict("missing step", f"Step {number} does more than one β-reduction.")
        return Verdict(None)

    def _read(self, text: str) -> Expression:
        terms = [in_lower_case(term) for term in written_terms(text, self.setting.object_first)]
        try:
            return first_typed(terms, None, None).term
        except IllTyped:
            return terms[-1]

    def _steps(self, answer: str) -> list[Expression]:
        """A line or an arrow starts a step, and so does a sign that the term itself lacks."""
        kinds = set(map(type, subexpressions(self.term)))
        signs = [_ARROW, *["⇒|=+>"] * (f.Implies not in kinds), *["="] * (f.Compare not in kinds)]
        text = _DECORATION.sub("", answer)
        try:
            lines = [line for line in re.split("|".join(["\n", *signs]), text) if line.strip()]
            return list(map(self._read, lines or [""]))
        except LimitError:
            raise
        except DenotaError:
            return [self._read(text)]  # one term, on several lines

    def _diagnose(self, given: Expression) -> Verdict:
        if self.renames and _without_letters(given) == _without_letters(self.result):
            advice = "A binder has caught a variable that was free; rename it before you reduce."
            return Verdict("variable capture", advice)
        if any(_same(other, self.result) for other in rewrites(given, swap_arguments)):
            return Verdict("swapped arguments", "The outermost λ takes the first argument.")
        return Verdict("wrong result", "That is not what it reduces to.")


def _read_type(text: str) -> Type | None:
    """None for the claim that there is no type."""
    text = text.strip().rstrip(".").lower()
    if _NO_TYPE.match(text):
        return None
    text = re.sub(r"^(type\b|:)\s*:?", "", text)
    return tidied(parse_type(respell(text) if re.search(r"[^\sa-z<>,()-]", text) else text))


def _declarations(exercise: Exercise) -> list[str]:
    parts = (exercise.setting.head, exercise.section)
    return [
        "Types: " + re.sub(r"[\s;,]*\n\s*", "; ", given.text)
        for part in parts
        if (given := part.one("types"))
    ]


def _same(first: Expression, second: Expression) -> bool:
    return nameless(flatten(first)) == nameless(flatten(second))


def _next_steps(term: Expression) -> Iterator[Expression]:
    """The term itself, since a step may only rename, and then each β-reduction anywhere in it."""

    def contract(part: Expression) -> Iterator[Expression]:
        if found := redex(part):
            yield substitute(found[1], {found[0]: found[2]})

    yield term
    yield from rewrites(term, contract)


def _without_letters(term: Expression) -> Expression:
    """The term's shape, whichever variable stands where."""

    def blanked(part: Expression) -> Expression:
        if isinstance(part, Variable) or (isinstance(part, Word) and len(part.text) == 1):
            return Variable("_")
        return map_children(part, blanked)

    return blanked(nameless(term))
