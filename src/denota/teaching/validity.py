"""Whether an argument in logic, in English or in both is valid, and on which readings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from denota.english.arguments import Argument, read_argument
from denota.english.lexicon_file import Lexicons
from denota.english.presupposition import presupposed
from denota.english.recognition import is_english
from denota.logic.entailment import Decision, decide, read_sentences
from denota.logic.formula import Expression, Word
from denota.logic.strict import provable
from denota.teaching.signature import stems, words_of

_OTHER_READINGS_TRIED = 6


class Case(NamedTuple):
    """One way to read an argument, with the conclusion last."""

    formulas: tuple[Expression, ...]
    decision: Decision


class Validity:
    """`case` has the verdict. `others` has other readings, whose own verdicts differ from it."""

    def __init__(self, sentences: Sequence[str], lexicon: Lexicons = None) -> None:
        self.english = [place for place, text in enumerate(sentences) if is_english(text)]
        argument = Argument([()], [], {}, [])
        if self.english:
            concludes = len(sentences) - 1 in self.english
            argument = read_argument([sentences[n] for n in self.english], lexicon, concludes)
        logic = [place for place in range(len(sentences)) if place not in self.english]
        respell = partial(_as_in_english, argument.readings[0])
        formulas, self.types = read_sentences([sentences[place] for place in logic], respell)
        self._logic = dict(zip(logic, formulas, strict=True))
        first = self._case(argument.readings[0])
        decision = first.decision
        notes = [*argument.notes, *self._ambiguities(argument, len(sentences))]
        self.others: list[Case] = []
        if doubt := argument.doubts.get(decision.verdict):
            decision = Decision("undecided", None, [doubt])
        elif rival := next(self._differing(argument.readings[1:], first), None):
            self.others = [first, rival]
            decision = Decision("undecided", None, ["equally likely readings differ in verdict"])
        else:
            self.others = list(self._differing(_variations(argument), first))
        self.case = Case(first.formulas, decision._replace(notes=notes + decision.notes))

    def _differing(self, ways: Sequence[Sequence[Expression]], first: Case) -> Iterator[Case]:
        cases = map(self._case, ways)
        return (case for case in cases if case.decision.verdict != first.decision.verdict)

    def _case(self, readings: Sequence[Expression]) -> Case:
        english = dict(zip(self.english, readings, strict=True))
        logic = {place: provable(formula, self.types) for place, formula in self._logic.items()}
        *premises, conclusion = _in_order(english | logic)
        granted = [part for n in english if n < len(premises) for part in presupposed(english[n])]
        decision = decide([*premises, *granted], conclusion, self.types)
        return Case(_in_order(english | self._logic), decision)

    def _ambiguities(self, argument: Argument, count: int) -> Iterator[str]:
        for own, readings in enumerate(argument.alternatives):
            if len(readings) > 1:
                place = self.english[own]
                name = "the conclusion" if place == count - 1 else f"premise {place + 1}"
                taken = len({way[own] for way in argument.readings})
                which = f"{taken} likeliest, of which one is" if taken > 1 else "one"
                yield f"{name} has {len(readings)} readings; the verdict is about the {which} shown"


def _as_in_english(readings: Sequence[Expression], given: Word) -> Word:
    """`smokes(john)` has the predicate of "every student smokes", which is `smoke`."""
    known = {label.text for formula in readings for label, places in words_of(formula) if places}
    alike = known & stems(given.text)
    return Word(alike.pop()) if len(alike) == 1 else given


def _variations(argument: Argument) -> list[tuple[Expression, ...]]:
    """The likeliest way to read it, with another reading for one sentence."""
    way = argument.readings[0]
    ways = (
        (*way[:place], reading, *way[place + 1 :])
        for place, readings in enumerate(argument.alternatives)
        for reading in readings
    )
    return [other for other in ways if other not in argument.readings][:_OTHER_READINGS_TRIED]


def _in_order(formulas: dict[int, Expression]) -> tuple[Expression, ...]:
    return tuple(formulas[place] for place in sorted(formulas))
