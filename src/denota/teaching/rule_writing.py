"""Write a rule. It must give the key's answers in the sheet's world and in altered scenes."""

import re
import warnings
from contextlib import closing

from denota.english.protocols import Model
from denota.english.set_notation import describe_rows, write_set, written_rows
from denota.errors import DenotaError, DenotaWarning, LimitError
from denota.logic.formula import Atom, Variable, Word
from denota.teaching.altered_scenes import Fact, alter_scenes, copy_of
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.sheet_file import Section
from denota.teaching.terms import MOST_CHARACTERS

Rows = set[tuple[str, ...]]

_FACTS_SHOWN = 12


class RuleWriting(Exercise):
    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        keys = section.fields.get("key", [])
        head = re.match(r"([a-z]\w*)\(([^()]+)\)", keys[0].text) if keys else None
        if not head:
            raise self.incomplete(
                "a `rule` exercise needs a key, as in `key: rider(X) :- riding(X, _).`"
            )
        self.name, self.places = head[1], head[2].count(",") + 1
        key = "\n".join(field.text for field in keys)
        with self.at(keys[0]):
            self.expected = self._answers(self.world(), key)
            wanted = sorted({row[0] for row in self.expected})
            self.altered = alter_scenes(self.world().facts, wanted)
            self.other_world = setting.keep(setting.make_world(self.altered.facts, setting.rules))
            self.expected_elsewhere = self._answers_elsewhere(key)

    @property
    def question(self) -> str:
        return f"Write a rule for {self.name}({', '.join('_' * self.places)}). {self.task}".strip()

    def check(self, answer: str) -> Verdict:
        if len(answer) > MOST_CHARACTERS:  # which bounds the work done outside Prolog's limits
            raise LimitError(f"these rules are longer than {MOST_CHARACTERS:,} characters")
        with warnings.catch_warnings(action="ignore", category=DenotaWarning):
            return self._compare(answer)

    def _compare(self, answer: str) -> Verdict:
        if not re.search(rf"\b{self.name}'?\(", answer):
            return Verdict("other words", f"This does not define {self.name}.")
        given = self._answers(self.world(), answer)
        if given != self.expected:
            said = [
                f"{verb} {describe_rows(rows)}"
                for verb, rows in (
                    ("wrongly holds of", given - self.expected),
                    ("misses", self.expected - given),
                )
                if rows
            ]
            return Verdict(_name(given, self.expected), f"Your rule {' and '.join(said)}.")
        expected = self.expected_elsewhere
        if expected is None or (found := self._answers_elsewhere(answer)) is None:
            return Verdict(None, "It agrees with the key in the sheet's world.")
        if found == expected:
            count = len(self.altered.scenes)
            return Verdict(None, f"It agrees with the key here and in {count} altered scenes.")
        row = min(found ^ expected, key=lambda row: (len(self._scene(row[0])), row))
        names = write_set([[(copy_of(name) or [name])[0] for name in row]], 1)[1:-1]
        facts = [
            f"{label}({', '.join(ids)})" for label, ids in _around(row[0], self._scene(row[0]))
        ]
        scene = ", ".join(facts[:_FACTS_SHOWN] + ["…"] * (len(facts) > _FACTS_SHOWN))
        verb = "wrongly holds of" if row in found else "misses"
        message = f"Your rule is right in the sheet's world, but {verb} {names} here: {scene}"
        return Verdict(_name(found, expected), message)

    def _scene(self, entity: str) -> list[Fact]:
        found = copy_of(entity)
        return self.altered.scenes[found[1] % len(self.altered.scenes)] if found else []

    def _answers(self, world: Model, rules: str) -> Rows:
        goal = Atom(Word(self.name), tuple(Variable(f"X{n}") for n in range(self.places)))
        try:
            with closing(world.define(rules)) as extended:
                found = extended.query(goal)
        except DenotaError as error:
            if str(error.file).startswith("<definition"):
                error.file = None  # its line is counted within the key or the answer
            error.cause = error.cause.partition(". If you trust")[0]  # a sheet has no --trust
            raise
        return written_rows(found)

    def _answers_elsewhere(self, rules: str) -> Rows | None:
        """None if the rules use a rare word that the altered scenes of a large world lack."""
        try:
            return {row for row in self._answers(self.other_world, rules) if copy_of(row[0])}
        except LimitError:
            raise
        except DenotaError:
            return None


def _around(entity: str, scene: list[Fact]) -> list[Fact]:
    """The scene's facts, from those about the entity outwards."""
    reached = [(copy_of(entity) or [entity])[0]]
    ordered: dict[Fact, None] = {}
    for name in reached:  # which grows
        for fact in (fact for fact in scene if name in fact[1]):
            ordered[fact] = None
            reached += [other for other in dict.fromkeys(fact[1]) if other not in reached]
    return list(dict.fromkeys([*ordered, *scene]))


def _name(given: Rows, expected: Rows) -> str:
    return "too wide" if given > expected else "too narrow" if given < expected else "wrong members"
