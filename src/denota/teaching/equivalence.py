"""Whether an answer means what a key does; and if not, a countermodel and the mistake's name."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from denota.errors import DenotaError, LimitError
from denota.logic import formula as f
from denota.logic.formula import Expression, Variable
from denota.logic.prover.search import Outcome, Prover, numerals
from denota.logic.small_model import SmallModel
from denota.logic.strict import provable
from denota.logic.types import Type, uncurried
from denota.logic.variables import (
    apply,
    flatten,
    free_variables,
    fresh_variable,
    reduce,
    rewrites,
    subexpressions,
)
from denota.teaching.exercise import Verdict, sentence_case
from denota.teaching.named_mistakes import MISTAKES, OBVIOUS, Mistake, shows
from denota.teaching.terms import with_one_sort, with_world_arguments

_CORRECTIONS_TRIED = 8  # for each kind of mistake
_ENOUGH_TO_PASS = 4  # entities, where there is no proof
_YOURS = Variable("the answer", "t")


class Keys:
    """Closed terms of one type. Two functions are the same if they agree on unknown arguments."""

    def __init__(self, terms: Sequence[Expression], type: Type, words: Mapping[str, Type]) -> None:
        arguments, result = uncurried(type)
        self.types = dict(words)
        self.arguments = [self._unknown(argument) for argument in arguments]
        self.value = None if result == "t" else Variable("value_" if "value" in words else "value")
        if self.value:
            self.types[self.value.name] = result
        self.sentences = list(map(self._sentence, terms))
        self.prover = Prover(self.types, unique_names=not any(map(_equates_names, terms)))
        self.prover.validate(self.sentences)

    def compare(self, function: Expression) -> Verdict:
        answer = self._sentence(function)
        differences: list[Outcome] = []
        for key in self.sentences:
            found = self.prover.satisfy([f.Iff(_YOURS, answer), f.Iff(_YOURS, f.Not(key))])
            if found.possible is False:
                return Verdict(None, "It is equivalent to the key.")
            differences.append(found)
        if undecided := [found for found in differences if found.possible is None]:
            size = max(found.searched for found in undecided)
            if size < max([_ENOUGH_TO_PASS, *(n + 1 for n in numerals([answer, *self.sentences]))]):
                raise LimitError("the prover could neither match this with the key nor fault it")
            return Verdict(None, f"It agrees with the key in every model up to size {size}.")
        model, shown = self._shown(differences[0])
        if mistake := self._diagnose(answer):
            return Verdict(mistake.name, f"{sentence_case(mistake.advice)}\n{shown}".strip(), model)
        return Verdict("different meaning", shown, model)

    def _shown(self, difference: Outcome) -> tuple[SmallModel | None, str]:
        if not (found := difference.model) or difference.omitted:
            return None, "It is not equivalent to the key."
        extensions = dict(found.extensions)
        values = ("gives the value", "does not") if self.value else ("is true", "is false")
        if not extensions.pop((_YOURS.name, 0)):
            values = ("does not give the value", "does") if self.value else values[::-1]
        model = replace(found, extensions=extensions)
        return model, f"In this model yours {values[0]}, but the key {values[1]}: {model}"

    def _diagnose(self, answer: Expression) -> Mistake | None:
        """The mistake whose undoing makes the answer right; or else one that shows on sight."""
        free = {*self.arguments, self.value}
        tried: list[tuple[Mistake, Expression]] = []
        for mistake in MISTAKES:
            closed = (
                c for c in rewrites(answer, mistake.undo) if free.issuperset(free_variables(c))
            )
            for corrected in islice(closed, _CORRECTIONS_TRIED):
                tried += [(mistake, f.Not(f.Iff(corrected, key))) for key in self.sentences]
        with suppress(DenotaError):  # a correction may put a predicate where an entity belongs
            for position in self.prover.impossible([difference for _, difference in tried]):
                return tried[position][0]
        for mistake in OBVIOUS:
            if shows(answer, mistake) and not any(shows(key, mistake) for key in self.sentences):
                return mistake
        return None

    def _unknown(self, type: Type) -> Variable:
        letter = "x" if type == "e" else "p" if type == "t" else "P"
        variable = fresh_variable(Variable(letter), self.types)
        self.types[variable.name] = type
        return variable

    def _sentence(self, function: Expression) -> Expression:
        body = reduce(apply(with_one_sort(function), *self.arguments))
        sentence = f.Compare("=", self.value, body) if self.value else body
        return flatten(with_world_arguments(provable(sentence, self.types)))


def _equates_names(key: Expression) -> bool:
    return any(
        isinstance(part, f.Compare) and type(part.left) is type(part.right) is f.Word
        for part in subexpressions(key)
    )
