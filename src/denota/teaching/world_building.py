"""Build a world that makes some sentences true and others false."""

from contextlib import closing

from denota.english.presupposition import presupposition_failure
from denota.english.protocols import Model
from denota.errors import DenotaError
from denota.logic.formula import Atom, Expression, Truth, Word
from denota.logic.spelling import read_word
from denota.logic.variables import free_variables, map_children, open_variables
from denota.teaching.exercise import Exercise, Setting, Verdict, is_english
from denota.teaching.sheet_file import Field, Section
from denota.teaching.signature import Signature, map_words, name_capitals
from denota.world.builder import Builder
from denota.world.sources import facts_from_text


class WorldBuilding(Exercise):
    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        self.demands = [
            (field, self._sentence(field), name == "true")
            for name in ("true", "false")
            for field in section.fields.get(name, ())
        ]
        if not self.demands:
            cause = "a `build` exercise needs a `true:` or a `false:` sentence"
            raise DenotaError(cause, setting.file, section.task.line)
        self.signature = Signature.of([formula for _, formula, _ in self.demands], setting.world)
        self.names = sorted(symbol for symbol in self.signature.symbols if not symbol.places)
        self._try_demands()

    def _sentence(self, field: Field) -> Expression:
        formula = open_variables(name_capitals(self.meaning(field)), lambda name: name[0] < "u")
        if free := free_variables(formula):
            cause = f"this is no sentence: {free[0].name} is free"
            raise DenotaError(cause, self.setting.file, field.line)
        return formula

    def _try_demands(self) -> None:
        """So that no student is blamed for a sentence that can't be evaluated."""
        builder = Builder()
        for entity in ["0", *(read_word(name.label).text for name in self.names)]:
            builder.add_entity(entity)
        with closing(self.setting.make_world(builder.build(), [])) as world:
            for field, formula, _ in self.demands:
                with self.at(field):
                    if not hasattr(world.query(self._in_words_of(world, formula)), "value"):
                        raise DenotaError("this is no sentence: it denotes a set")

    @property
    def question(self) -> str:
        lines = [f"  {str(wanted).lower()}: {_said(field)}" for field, _, wanted in self.demands]
        return "\n".join([f"Build a world. {self.task}".strip(), *lines, f"Use {self.signature}."])

    def check(self, answer: str) -> Verdict:
        with closing(self.setting.make_world(facts_from_text(answer), [])) as world:
            for name in self.names:
                if _bearer(world, read_word(name.label).text) is None:
                    return Verdict("missing name", f"Your world has nothing called {name}.")
            unmet = [said for demand in self.demands if (said := self._unmet(world, *demand))]
        return Verdict("wrong world", "\n".join(unmet)) if unmet else Verdict(None, "")

    def _unmet(self, world: Model, field: Field, formula: Expression, wanted: bool) -> str | None:
        formula = self._in_words_of(world, formula)
        if is_english(field.text) and presupposition_failure(world, formula, None):
            value = "undefined, since “the” has no referent"
        elif world.query(formula).value == wanted:
            return None
        else:
            value = str(not wanted).lower()
        return f"“{_said(field)}” should be {str(wanted).lower()}, but in your world it is {value}."

    def _in_words_of(self, world: Model, formula: Expression) -> Expression:
        """A word that the student's world never uses is true of nothing there."""

        def translate(label: Word, places: int) -> Expression:
            symbol = self.signature.symbol(label, places)
            found = read_word(symbol.label)
            if not symbol.places:
                return Word(_bearer(world, found.text) or found.text, quoted=True)
            return found if world.knows(found.text, symbol.places, found.tag) else Truth(False)

        def settle(part: Expression) -> Expression:  # on(x, building), with no building
            if isinstance(part, Atom) and Truth(False) in part.arguments:
                return Truth(False)
            return map_children(part, settle)

        return settle(map_words(formula, translate))


def _bearer(world: Model, name: str) -> str | None:
    spellings = (name, name.capitalize(), name.upper())
    return next((spelt for spelt in spellings if spelt in world.facts.entities), None)


def _said(field: Field) -> str:
    return " ".join(field.text.split())
