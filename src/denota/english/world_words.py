"""Content words from a world: nouns are its types, adjectives its attributes, verbs relations."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from denota.english import morphology
from denota.english.categories import STRETCH, VERBS
from denota.english.lexicon import Use, any_of
from denota.english.morphology import PREPOSITIONS
from denota.english.protocols import Model
from denota.english.simplification import simplified
from denota.errors import UnknownWordError
from denota.logic.formula import Atom, Expression, Variable, Word
from denota.logic.parse import parse_formula
from denota.logic.show import show
from denota.logic.spelling import read_word, word
from denota.world import wordnet
from denota.world.browse import describe
from denota.world.labels import tidy

_LONGEST_LABEL = 5
_PLAIN = frozenset({"plain"})


class WorldWords:
    def __init__(self, world: Model) -> None:
        self.world, self.knows = world, cache(world.knows)
        self.people = cache(self._people)

    def names(self, typed: str, has_function_word: bool) -> Iterator[Use]:
        """Any id is a name, even `a`."""
        typed = read_word(typed).text if _is_literal(typed) else typed
        facts = self.world.facts
        for name in (typed, typed.lower(), typed.capitalize(), typed.title(), typed.upper()):
            if name in facts.entities:
                yield Use([word(name)], kinds=describe(facts, [name])[0].types)
                return
        if self._is_constant(tidy(typed)):
            yield Use([word(tidy(typed))])

    def uses(self, typed: str, category: str, places: int) -> Iterator[Use]:
        spelt = tidy(typed)
        if _is_literal(typed):
            yield from self._literal(read_word(typed), category, places)
        elif spelt.count("_") >= _LONGEST_LABEL or self._is_constant(spelt):
            return
        elif category in VERBS:
            yield from self._verbs(spelt, places)
        elif category == "noun" and places == 2:  # a mother is the mother of something
            is_noun = any(map(wordnet.is_mainly_noun, (spelt, *morphology.singulars(spelt))))
            if is_noun and not any(self._nouns(spelt)):
                yield from self._relational_nouns(spelt)
        elif category == "noun":
            yield from self._nouns(spelt)
        elif category == "relational noun":
            yield from self._relational_nouns(spelt)
        elif category == "adjective":
            yield from self._adjectives(spelt, places)
        elif category == "adverb":
            stems = [spelt, *morphology.adjectives_of(spelt)]
            if labels := [word(stem) for stem in stems if self.knows(stem, places)]:
                yield Use(labels, cost=1 if len(stems) > 1 else STRETCH)
        elif _is_link(spelt) and self.knows(spelt, places):
            yield from self._links(spelt, category)

    def suggestions(self, unknown: str) -> list[str]:
        """The labels that are spelt like a word, or like its singular."""
        label, found = read_word(unknown).text.lower(), []
        for stem in (label, *morphology.singulars(label)[:1]):
            for places in (1, 2):
                try:
                    self.world.query(Atom(word(stem), (Variable("_"),) * places))
                except UnknownWordError as error:
                    found += error.suggestions
        return list(dict.fromkeys(found))[:5]

    def individuals(self, kind: str, things: Expression) -> Expression:
        return self.people(things) if kind == "person" else things

    def relation(self, name: str) -> Expression | None:
        forms = sorted(form for form in morphology.verb_forms(name) if self.knows(form, 2))
        return any_of([word(form) for form in forms], 2)

    def _people(self, things: Expression) -> Expression:
        """Those whom WordNet or the world calls persons; and things with no type, which may be."""
        people = ["isa(x, person)"] if self._finds("isa(x, person)") else []
        untyped = show(simplified(parse_formula(f"¬type(x, _) ∧ ({show(things)})(x)")))
        if self.knows("person", 1, "a"):
            people.append("person(x)")
        elif people and self._finds(untyped):
            people.append(f"({untyped})")
        condition = " ∨ ".join(people)
        if not people or not self._finds(f"¬({condition})"):
            return things
        return parse_formula(f"λx.({condition})")

    def _finds(self, condition: str) -> bool:
        try:
            return bool(self.world.query(f"∃x.({condition})").value)
        except UnknownWordError:
            return False

    def _is_constant(self, spelt: str) -> bool:
        """`fido => d1`, in a valuation, makes `fido` the name and an attribute of one entity."""
        named, stated, typed = (
            set(self.world.facts.labelled(table, spelt)[0].tolist())
            for table in ("names", "stated1", "types")
        )
        return len(named) == 1 and named == stated and not typed

    def _literal(self, label: Word, category: str, places: int) -> Iterator[Use]:
        """A quoted or tagged label is taken as it stands, in any category and form that fits."""
        if not self.knows(label.text, places, label.tag):
            return
        if category in VERBS and label.tag is None:
            cost = STRETCH if places == 1 else 1
            yield from (Use([label], frozenset({form}), cost) for form in ("finite", "base"))
        elif category not in VERBS and label.tag in (None, category[0]):
            yield Use([label], _PLAIN)

    def _nouns(self, spelt: str) -> Iterator[Use]:
        stems = morphology.singulars(spelt)
        stems.insert(0 if spelt in morphology.PLURAL_ONLY else len(stems), spelt)
        # A blackboard model may state dog(fido) with no tag, which makes `dog` an attribute.
        for cost, test in ((0, self._is_noun), (STRETCH, self.knows)):
            if stem := next(filter(test, stems), None):
                features = morphology.noun_features(stem, spelt)
                yield Use([self._tagged(stem, "n")], features, cost + self._cost(stem))
                return

    def _relational_nouns(self, spelt: str) -> Iterator[Use]:
        for stem in (*morphology.singulars(spelt), spelt):
            for label in (f"{stem}_of", stem):
                if self.knows(label, 2):
                    # "the top of a hill" is a noun and `of`, though `top_of` may be a label too.
                    divides = any(self._nouns(spelt)) and self.knows("of", 2)
                    features = morphology.noun_features(stem, spelt)
                    yield Use([word(label)], features, STRETCH if divides else 0)
                    return

    def _adjectives(self, spelt: str, places: int) -> Iterator[Use]:
        for stem, features in morphology.adjective_analyses(spelt):
            if self.knows(stem, places):
                likely = places > 1 or self._is_adjective(stem)
                cost = self._cost(stem) if likely else 2 * STRETCH
                yield Use([self._tagged(stem, "a")], features, cost)

    def _links(self, spelt: str, category: str) -> Iterator[Use]:
        """Prepositions, and labels that stand where they do: `made_of`, `taller_than`."""
        head = spelt.partition("_")[0]
        if head in PREPOSITIONS:
            if category.endswith("preposition"):
                yield Use([word(spelt)], frozenset({"of"} if spelt == "of" else ()))
        elif category == "relational adjective" and not morphology.is_present_participle(head):
            yield Use([word(spelt)], cost=STRETCH if self._is_noun(head) else 1)

    def _verbs(self, spelt: str, places: int) -> Iterator[Use]:
        head, gap, tail = spelt.partition("_")
        if head in PREPOSITIONS - {"like"} or (tail and tail.split("_")[0] not in PREPOSITIONS):
            return
        analyses = list(morphology.verb_analyses(head))
        for features in dict.fromkeys(features for _, features in analyses):
            # The world keeps `rides` and `riding` apart, but in English they are one verb.
            stems = [stem for stem, its_features in analyses if its_features == features]
            forms = {form + gap + tail for stem in stems for form in morphology.verb_forms(stem)}
            known = sorted(form for form in {spelt, *forms} if self.knows(form, places))
            labels = [form for form in known if places > 1 or self._is_adjective(form)]
            # Nothing shows `black` or `next_to` to be a verb, and a type is seldom one.
            doubtful = labels == [spelt] and head in stems and (places == 1 or _is_link(spelt))
            if known:
                words = [self._tagged(n, "a") if places == 1 else word(n) for n in labels or known]
                cost = 2 * STRETCH if not labels else STRETCH if doubtful else 1
                yield Use(words, features, cost)

    def _cost(self, label: str) -> int:
        """A label such as `hot_dog` ties with its words taken singly, so both are readings."""
        first, _, rest = label.partition("_")
        divides = rest and self._is_adjective(first) and self.knows(rest)
        return 1 + self._cost(rest) if divides else 1

    def _is_noun(self, label: str) -> bool:
        return self.knows(label) and (self.knows(label, 1, "n") or not self.knows(label, 1, "a"))

    def _is_adjective(self, label: str) -> bool:
        return self.knows(label) and (self.knows(label, 1, "a") or not self.knows(label, 1, "n"))

    def _tagged(self, label: str, tag: Literal["n", "a"]) -> Word:
        both = self.knows(label, 1, "n") and self.knows(label, 1, "a")
        return word(label, tag if both else None)


def _is_literal(typed: str) -> bool:
    return bool(re.fullmatch(r"""('[^']+'|"[^"]+")|[^'".]+\.(n\.\d+|[na])""", typed, re.IGNORECASE))


def _is_link(label: str) -> bool:
    parts = label.split("_")
    return parts[0] in PREPOSITIONS or parts[-1] in PREPOSITIONS or parts[0].endswith("ed")
