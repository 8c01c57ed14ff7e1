"""Build a world that makes some sentences true and others false."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from denota.english.presupposition import presupposition_failure
from denota.english.protocols import Model
from denota.errors import DenotaError
from denota.logic.formula import Expression, Truth, Word
from denota.logic.small_model import SmallModel, is_set_notation, stated_model
from denota.logic.spelling import read_word, word
from denota.logic.strict import provable, with_types
from denota.logic.types import places_of
from denota.logic.variables import free_variables
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.sheet_file import Field, Section
from denota.teaching.signature import Signature, map_uses
from denota.teaching.terms import normal_form, read_key, with_one_sort, written_terms
from denota.world.builder import Builder
from denota.world.labels import tidy
from denota.world.sources import facts_from_text


class Demand(NamedTuple):
    field: Field
    wanted: bool


class WorldBuilding(Exercise):
    def __init__(self, section: Section, setting: Setting, demands: Sequence[Demand] = ()) -> None:
        super().__init__(section, setting)
        self.demands = demands or [
            Demand(field, name == "true")
            for name in ("true", "false")
            for field in section.fields.get(name, ())
        ]
        if not self.demands:
            raise self.incomplete("a `build` exercise needs a `true:` or a `false:` sentence")
        sentences = [self._sentence(field) for field, _ in self.demands]
        self.signature = Signature(sentences)
        self.formulas = []
        for (field, _), sentence in zip(self.demands, sentences, strict=True):
            with self.at(field):
                self.signature.add_key(typed := self.signature.respelt(sentence), "t")
                self.formulas.append(
                    with_types(provable(typed, self.signature.types), lambda _: None)
                )
        types = self.signature.types
        self.names = [label for label, type in types.items() if type == "e"]
        self.places = {
            label: places_of(type) for label, type in types.items() if type not in ("e", "n")
        }
        if functions := [label for label, places in self.places.items() if places is None]:
            raise self.incomplete(f"a world has no functions, and {functions[0]} is one")
        with self.at(section.task):  # so that no student is blamed for a sentence that fails
            self._unmet(SmallModel(["a", *self.names], {}), {name: name for name in self.names})

    def _sentence(self, field: Field) -> Expression:
        with self.at(field):
            if self.is_english(field):
                term = self.only_reading(field)
            else:
                object_first = self.setting.object_first
                term = normal_form(written_terms(field.text, object_first)[0], object_first)
                term = read_key(term, self.setting.world)
            if free := free_variables(term):
                raise DenotaError(f"this is no sentence: {free[0].name} is free")
        return with_one_sort(term)

    @property
    def question(self) -> str:
        lines = [f"  {str(wanted).lower()}: {field.on_one_line}" for field, wanted in self.demands]
        return "\n".join([f"Build a world. {self.task}".strip(), *lines, f"Use {self.signature}."])

    def check(self, answer: str) -> Verdict:
        if is_set_notation(answer):
            letters = [label for label, places in self.places.items() if not places]
            model = SmallModel.from_text(answer, letters)
        else:
            model = stated_model(facts_from_text(answer))
        bearers = self._bearers(model)
        if missing := [name for name in self.names if name not in bearers]:
            return Verdict("missing name", f"Your world has nothing called {missing[0]}.")
        unmet = self._unmet(model, bearers)
        return Verdict("wrong world", "\n".join(unmet), model) if unmet else Verdict(None)

    def _bearers(self, model: SmallModel) -> dict[str, str]:
        """A name is an entity's id, another name for one, or a word that is true of just one."""
        alone = {
            label: rows[0][0]
            for (label, places), rows in model.extensions.items()
            if places == len(rows) == 1
        }
        known = alone | {entity: entity for entity in model.domain} | dict(model.aliases)
        return {tidy(name): id for name, id in known.items()}

    def _unmet(self, model: SmallModel, bearers: dict[str, str]) -> list[str]:
        """The world is rebuilt with labels that mean nothing else, as `type` or `isa` would."""
        labels = {label: f"word{number}" for number, label in enumerate(self.places)}
        ids = {entity: f"entity{number}" for number, entity in enumerate(model.domain)}
        builder, true_letters = Builder(), set()
        for id in ids.values():
            builder.add_entity(id)
        for label, places in self.places.items():
            builder.declare(labels[label], places or 1)
        for (spelt, places), rows in model.extensions.items():
            given = read_word(spelt) if spelt.endswith((".n", ".a")) else Word(spelt)
            if (label := self.signature.label(given, places) or "") not in labels or not rows:
                continue
            if not self.places[label]:
                true_letters.add(label)
            elif places != self.places[label]:
                raise DenotaError(f"the words here are {self.signature}, but {spelt} has {places}")
            for row in rows if self.places[label] else ():
                builder.add(labels[label], [ids[id] if id in ids else float(id) for id in row])

        def relabel(label: Word, places: int) -> Expression:
            if label.text in self.names:
                return word(ids[bearers[label.text]])
            return Word(labels[label.text]) if places else Truth(label.text in true_letters)

        with closing(self.setting.make_world(builder.build(), [])) as world:
            pairs = zip(self.demands, self.formulas, strict=True)
            found = [self._fault(world, demand, map_uses(one, relabel)) for demand, one in pairs]
        return list(filter(None, found))

    def _fault(self, world: Model, demand: Demand, formula: Expression) -> str | None:
        if self.is_english(demand.field) and presupposition_failure(world, formula, None):
            value = "undefined, since “the” has no referent"
        elif world.query(formula).value == demand.wanted:
            return None
        else:
            value = str(not demand.wanted).lower()
        wanted = str(demand.wanted).lower()
        return f"“{demand.field.on_one_line}” should be {wanted}, but in your world it is {value}."
