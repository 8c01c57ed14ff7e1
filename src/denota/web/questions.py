"""Questions in logic or English: their readings, answers, proofs and derivations."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from denota import DenotaError, Denotation, Value, World
from denota.logic.parse import parse_formula
from denota.logic.show import show
from denota.logic.spelling import is_english
from denota.web.messages import AnswerPage, Claim, Grouping, Json, OneReading, Question
from denota.web.paging import page_of
from denota.web.proofs import describe_proof
from denota.web.recent import Recent
from denota.web.worlds import Worlds
from denota.world.names import Codes

_ANSWERS_ON_A_PAGE = 25
_VALUES_KEPT = 20_000_000


@dataclass(frozen=True)
class Reading:
    formula: str
    value: Denotation | bool | int | None
    failure: str | None = None

    @property
    def size(self) -> int:
        value = self.value
        return len(value) * len(value.variables) if isinstance(value, Denotation) else 0

    def to_json(self) -> Json:
        if isinstance(self.value, Denotation):
            variables, sorts = self.value.variables, self.value.sorts
            outcome: Json = {"count": len(self.value), "variables": variables, "sorts": sorts}
        else:
            outcome = {"value": self.value, "failure": self.failure}
        return {"formula": self.formula, **outcome}


@dataclass(frozen=True)
class Result:
    language: str
    readings: list[Reading]
    notes: list[str]


class Questions:
    def __init__(self, worlds: Worlds, lexicon: Path | None) -> None:
        self._worlds, self._lexicon = worlds, lexicon
        self._results: Recent[Result] = Recent(
            32, _VALUES_KEPT, lambda result: sum(reading.size for reading in result.readings)
        )

    def ask(self, question: Question) -> Json:
        result = self._result(question)
        readings = [reading.to_json() for reading in result.readings]
        return {"language": result.language, "readings": readings, "notes": result.notes}

    def answers(self, asked: AnswerPage) -> Json:
        """A page of answers, and a description of each entity on it."""
        answers = self._denotation(asked)
        with self._worlds.lent(asked.question.edits) as world:
            places = _places_of_type(world, answers, *asked.only) if asked.only else None
            total = len(answers if places is None else places)
            span, page = page_of(total, asked.page, _ANSWERS_ON_A_PAGE)
            if places is None:
                rows = answers.rows(span.start, span.stop)
            else:
                rows = [answers.rows(at, at + 1)[0] for at in places[span].tolist()]
            ids = {str(row[at]) for row in rows for at in entity_columns(answers)}
            entities = {
                entity.id: {"types": entity.types, "attributes": entity.attributes}
                for entity in world.entities(ids)
            }
        return {"rows": [list(map(str, row)) for row in rows], "entities": entities, "page": page}

    def groups(self, asked: Grouping) -> Json:
        answers = self._denotation(asked)
        variable = asked.variable if asked.variable in answers.variables else answers.variables[-1]
        groups = answers.count_by(variable)
        labels = self._worlds.facts(asked.question.edits).labels
        by_type = answers.variables.index(variable) in entity_columns(answers)
        span, page = page_of(len(groups), asked.page, _ANSWERS_ON_A_PAGE)
        listed = [
            {"label": label, "count": count, "is_type": by_type and label in labels}
            for label, count in groups[span]
        ]
        largest = groups[0][1] if groups else 0
        return {"variable": variable, "groups": listed, "largest": largest, "page": page}

    def why(self, claim: Claim) -> Json:
        formula, question = self.reading(claim).formula, claim.question
        with self._worlds.lent(question.edits) as world:
            return describe_proof(world.why(formula, claim.answer, question.situation))

    def derivation(self, asked: OneReading) -> Json:
        question = asked.question
        self.reading(asked)
        if self._result(question).language != "English":
            raise DenotaError("only English has a derivation")
        with self._worlds.lent(question.edits) as world:
            readings = world.ask(question.text, question.situation, self._lexicon)
            return readings[asked.reading].tree.to_json()

    def reading(self, asked: OneReading) -> Reading:
        readings = self._result(asked.question).readings
        if asked.reading >= len(readings):
            raise DenotaError(f"this question has no reading {asked.reading + 1}")
        return readings[asked.reading]

    def _denotation(self, asked: OneReading) -> Denotation:
        if not isinstance(value := self.reading(asked).value, Denotation):
            raise DenotaError("this is a sentence, so it has no answers to list")
        return value

    def _result(self, question: Question) -> Result:
        return self._results.get(question, lambda: self._evaluate(question))

    def _evaluate(self, question: Question) -> Result:
        text, situation = question.text.strip(), question.situation
        with self._worlds.lent(question.edits) as world:
            if not is_english(text):
                found = world.query(text, situation)
                value = found.value if isinstance(found, Value) else found
                return Result("logic", [Reading(show(parse_formula(text)), value)], found.notes)
            english = world.ask(text, situation, self._lexicon)
        readings = [Reading(one.formula, one.value, one.failure) for one in english]
        return Result("English", readings, english.notes)


def entity_columns(answers: Denotation) -> list[int]:
    return [place for place, sort in enumerate(answers.sorts) if sort == "entity"]


def _places_of_type(world: World, answers: Denotation, variable: str, label: str) -> Codes:
    if variable not in [answers.variables[place] for place in entity_columns(answers)]:
        raise DenotaError(f"this question has no variable {variable} that stands for entities")
    bearers = world.facts.labelled("types", label)[0]
    return np.flatnonzero(np.isin(answers.codes(variable), bearers)).astype(np.int32)
