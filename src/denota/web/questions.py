"""Questions in logic or English: their readings, answers, proofs and derivations."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

import denota
from denota import DenotaError, Denotation, Entity, Value, World, is_english, spell
from denota.web import downloads
from denota.web.contents import Contents
from denota.web.messages import AnswerPage, Claim, Grouping, Json, OneReading, Question, TreeFile
from denota.web.paging import page_of
from denota.web.proofs import describe_proof
from denota.web.recent import Recent
from denota.web.words import Words
from denota.web.worlds import Worlds

_ANSWERS_ON_A_PAGE = 25
_VALUES_KEPT = 20_000_000
_VARIANTS_TRIED = 12
_VARIANTS_SHOWN = 4


@dataclass(frozen=True)
class Reading:
    formula: str
    value: Denotation | bool | float | str | None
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
    def __init__(
        self, contents: Contents, worlds: Worlds, words: Words, lexicon: list[str]
    ) -> None:
        self._contents, self._worlds, self._words, self._lexicon = contents, worlds, words, lexicon
        self._results: Recent[Result] = Recent(
            32, _VALUES_KEPT, lambda result: sum(reading.size for reading in result.readings)
        )

    def ask(self, question: Question) -> Json:
        result = self._result(question)
        return {
            "language": result.language,
            "readings": [reading.to_json() for reading in result.readings],
            "notes": result.notes,
            "command": self._command(question, result.language),
        }

    def answers(self, asked: AnswerPage) -> Json:
        """A page of answers, and a description of each entity on it."""
        answers, world = self._denotation(asked), self._worlds.of(asked.question.edits)
        places = _places_of_type(world, answers, *asked.only) if asked.only else None
        span, page = page_of(
            len(answers if places is None else places), asked.page, _ANSWERS_ON_A_PAGE
        )
        if places is None:
            rows = answers.rows(span.start, span.stop)
        else:
            rows = [answers.rows(at, at + 1)[0] for at in places[span]]
        ids = {str(row[at]) for row in rows for at in entity_columns(answers)}
        entities = {
            entity.id: describe_entity(entity)
            for entity in world.entities(ids, asked.question.situation)
        }
        return {"rows": [list(map(str, row)) for row in rows], "entities": entities, "page": page}

    def table(self, asked: OneReading) -> Json:
        return downloads.as_csv(self._denotation(asked).table())

    def groups(self, asked: Grouping) -> Json:
        answers = self._denotation(asked)
        variable = asked.variable if asked.variable in answers.variables else answers.variables[-1]
        groups = answers.count_by(variable)
        labels = self._worlds.bare(asked.question.edits).facts.labels
        by_type = answers.variables.index(variable) in entity_columns(answers)
        span, page = page_of(len(groups), asked.page, _ANSWERS_ON_A_PAGE)
        listed = [
            {"label": label, "count": count, "is_type": by_type and label in labels}
            for label, count in groups[span]
        ]
        largest = groups[0][1] if groups else 0
        return {"variable": variable, "groups": listed, "largest": largest, "page": page}

    def variants(self, asked: OneReading) -> Json:
        """For an empty denotation: those with a longer relation, as `on_top_of` is for `on`."""
        formula, question = self.reading(asked).formula, asked.question
        world, found = self._worlds.of(question.edits), []
        relations = [one for one in self._words.vocabulary(question.edits) if one.places == 2]
        candidates = [
            f"{formula[: call.start()]}{spell(entry.word)}{formula[call.end() :]}"
            for call in re.finditer(r"\w+(?=\([^(),]+,[^(),]+\))", formula)
            for entry in relations
            if call[0] != entry.word and f"_{call[0]}_" in f"_{entry.word}_"
        ]
        for variant in candidates[:_VARIANTS_TRIED]:
            with suppress(DenotaError):
                answers = world.query(variant, question.situation)
                if isinstance(answers, Denotation) and answers:
                    found.append((variant, len(answers)))
        return {"variants": sorted(found, key=lambda pair: -pair[1])[:_VARIANTS_SHOWN]}

    def why(self, claim: Claim) -> Json:
        formula, question = self.reading(claim).formula, claim.question
        world = self._worlds.of(question.edits)
        return describe_proof(world.why(formula, claim.answer, question.situation))

    def derivation(self, asked: OneReading) -> Json:
        return self._tree(asked).to_json()

    def derivation_file(self, asked: TreeFile) -> Json:
        tree = self._tree(asked)
        return {"text": tree.svg() if asked.format == "svg" else tree.latex()}

    def reading(self, asked: OneReading) -> Reading:
        readings = self._result(asked.question).readings
        if asked.reading >= len(readings):
            raise DenotaError(f"this question has no reading {asked.reading + 1}")
        return readings[asked.reading]

    def _tree(self, asked: OneReading) -> "denota.Derivation":
        question = asked.question
        self.reading(asked)
        if self._result(question).language != "English":
            raise DenotaError("only English has a derivation")
        world = self._worlds.of(question.edits)
        return world.ask(question.text, question.situation, self._lexicon)[asked.reading].tree

    def _denotation(self, asked: OneReading) -> Denotation:
        if not isinstance(value := self.reading(asked).value, Denotation):
            raise DenotaError("this is a sentence, so it has no answers to list")
        return value

    def _result(self, question: Question) -> Result:
        return self._results.get(question, lambda: self._evaluate(question))

    def _evaluate(self, question: Question) -> Result:
        text, situation = question.text.strip(), question.situation
        world = self._worlds.of(question.edits)
        if not is_english(text):
            found = world.query(text, situation, order_by=question.order, limit=question.limit)
            value = found.value if isinstance(found, Value) else found
            return Result("logic", [Reading(found.formula, value)], found.notes)
        english = world.ask(text, situation, self._lexicon)
        readings = [Reading(one.formula, one.value, one.failure) for one in english]
        return Result("English", readings, english.notes)

    def _command(self, question: Question, language: str) -> str:
        world = downloads.world_argument(self._contents, question.edits)
        rules = downloads.rules_option(one.name for one in self._worlds.rule_files(question.edits))
        options = {"rules": rules, "in_": question.situation}
        if language == "English":
            lexicon = downloads.lexicon_option(self._contents)
            return downloads.command("ask", world, question.text, **options, lexicon=lexicon)
        order, limit = question.order, question.limit
        return downloads.command(
            "query", world, question.text, **options, order_by=order, limit=limit
        )


def entity_columns(answers: Denotation) -> list[int]:
    return [place for place, sort in enumerate(answers.sorts) if sort == "entity"]


def describe_entity(entity: Entity) -> Json:
    return {"id": entity.id, "types": entity.types, "attributes": list(entity.attributes)}


def _places_of_type(world: World, answers: Denotation, variable: str, label: str) -> list[int]:
    if variable not in [answers.variables[place] for place in entity_columns(answers)]:
        raise DenotaError(f"this question has no variable {variable} that stands for entities")
    bearers = world.facts.labelled("types", label)[0]
    places: list[int] = np.flatnonzero(np.isin(answers.codes(variable), bearers)).tolist()
    return places
