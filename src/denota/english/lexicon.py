"""Content words, from the world: nouns are types, adjectives attributes, and verbs relations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from denota.english import morphology
from denota.english.function_words import function_words
from denota.english.lexicon_file import Entries
from denota.english.morphology import PREPOSITIONS
from denota.english.phrases import ENTITY, RELATION, SET, STRETCH, Number, Phrase, term
from denota.english.protocols import Model
from denota.english.rules import flatten
from denota.logic.formula import Atom, Expression, Lambda, Or, Variable, Word
from denota.logic.spelling import read_word, word
from denota.world.labels import tidy

_X, _Y = Variable("x"), Variable("y")
_LONGEST_LABEL = 5


class Lexicon:
    def __init__(self, world: Model, entries: Entries) -> None:
        self.facts, self.entries = world.facts, entries
        self.knows = cache(world.knows)

    def look_up(self, words: Sequence[str]) -> list[Phrase]:
        """Every meaning of some adjacent words, taken as one."""
        spelt = tidy("_".join(words))
        own = list(self._own(spelt))
        found = list(function_words(" ".join(words).lower()))
        if len(words) == 1 and re.match(r"""['"]|.*\.""", words[0]):
            found += self._literal(read_word(words[0]))
        elif len(words) <= _LONGEST_LABEL:
            found += self._names("_".join(words))
            if not any(function_words(part.lower()) for part in words):
                found += [*self._nouns(spelt), *self._adjectives(spelt)]
                found += [*self._links(spelt), *self._verbs(spelt)]
        overridden = {entry.label for entry in own}
        kept = own + [entry for entry in found if entry.label not in overridden]
        return [replace(entry, text=" ".join(words)) for entry in kept]

    def _own(self, spelt: str) -> Iterator[Phrase]:
        """The lecturer's entries, inflected like any other word."""
        if not self.entries:
            return
        for label in ("adjective", "prep", "name", "det"):
            yield from self.entries.get((label, spelt), ())
        for stem in (spelt, *morphology.singulars(spelt)):
            for entry in self.entries.get(("noun", stem), ()):
                yield replace(entry, number=_noun_number(stem, spelt))
        head, gap, tail = spelt.partition("_")
        forms = [
            form for stem in morphology.verb_stems(head) for form in morphology.verb_forms(stem)
        ]
        for form in dict.fromkeys(forms):
            for label in ("iverb", "tverb"):
                for entry in self.entries.get((label, form + gap + tail), ()):
                    yield from _inflected(entry, head)

    def _literal(self, label: Word) -> Iterator[Phrase]:
        """A quoted or tagged label is taken as it stands, in any class that fits."""
        yield from self._names(label.text)
        if self.knows(label.text, 1, label.tag):
            for name in ("noun", "adjective"):
                if label.tag in (None, name[0]):
                    yield Phrase(name, "", SET, _one_place(label))
            yield Phrase("iverb", "", SET, _one_place(label), cost=STRETCH)
        if label.tag is None and self.knows(label.text, 2):
            for name in ("tverb", "prep"):
                yield Phrase(name, "", RELATION, _two_place(label))

    def _names(self, typed: str) -> Iterator[Phrase]:
        for name in (typed, typed.lower(), typed.capitalize(), typed.title(), typed.upper()):
            if name in self.facts.entities:
                yield Phrase("name", "", ENTITY, word(name), "singular", "name")
                return

    def _nouns(self, spelt: str) -> Iterator[Phrase]:
        stems = morphology.singulars(spelt)
        stems.insert(0 if spelt in morphology.PLURAL_ONLY else len(stems), spelt)
        # A blackboard model may state dog(fido) with no tag, which makes `dog` an attribute.
        for cost, test in ((0, self._is_noun), (STRETCH, self.knows)):
            if stem := next(filter(test, stems), None):
                meaning, number = _one_place(self._tagged(stem, "n")), _noun_number(stem, spelt)
                yield Phrase("noun", "", SET, meaning, number, cost=cost + self._cost(stem))
                return
        if spelt in ("thing", "things"):
            yield Phrase("noun", "", SET, term("λx.true"), _noun_number("thing", spelt))
        elif (head := spelt.removesuffix("_of")) != spelt and not any(self._nouns(head)):
            for stem in (*morphology.singulars(head), head):
                for label in (f"{stem}_of", stem):
                    if self.knows(label, 2):
                        meaning = _two_place(word(label))
                        yield Phrase("relnoun", "", RELATION, meaning, _noun_number(stem, head))
                        return

    def _adjectives(self, spelt: str) -> Iterator[Phrase]:
        if self._is_adjective(spelt):
            meaning = _one_place(self._tagged(spelt, "a"))
            yield Phrase("adjective", "", SET, meaning, cost=self._cost(spelt))

    def _links(self, spelt: str) -> Iterator[Phrase]:
        """Prepositions, and labels that stand where they do: `made_of`, `taller_than`."""
        if _is_link(spelt) and self.knows(spelt, 2):
            head = spelt.partition("_")[0]
            label = "prep" if head in PREPOSITIONS else "participle"
            kind = "of" if spelt == "of" else ""
            # "the top of a hill" is a noun and `of`, though `top_of` may be a label as well.
            cost = STRETCH if label != "prep" and self._is_noun(head) else 1
            if not morphology.is_present_participle(head) or head in PREPOSITIONS:
                yield Phrase(label, "", RELATION, _two_place(word(spelt)), kind=kind, cost=cost)

    def _verbs(self, spelt: str) -> Iterator[Phrase]:
        head, gap, tail = spelt.partition("_")
        if head in PREPOSITIONS - {"like"} or (tail and tail.split("_")[0] not in PREPOSITIONS):
            return
        stems = morphology.verb_stems(head)
        forms = [form + gap + tail for stem in stems for form in morphology.verb_forms(stem)]
        forms = list(dict.fromkeys([spelt, *forms]))
        # The world keeps `rides` and `riding` apart, but in English they are one verb.
        if labels := sorted(form for form in forms if self.knows(form, 2)):
            entry = Phrase("tverb", "", RELATION, _two_place(*map(word, labels)))
            yield from _inflected(entry, head, doubtful=labels == [spelt] and _is_link(spelt))
        if labels := sorted(form for form in forms if self._is_adjective(form)):
            entry = Phrase("iverb", "", SET, _one_place(*(self._tagged(n, "a") for n in labels)))
            yield from _inflected(entry, head, doubtful=labels == [spelt] == stems)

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


def _one_place(*labels: Word) -> Expression:
    return Lambda(_X, flatten(Or(tuple(Atom(label, (_X,)) for label in labels))))


def _two_place(*labels: Word) -> Expression:
    return Lambda(_Y, Lambda(_X, flatten(Or(tuple(Atom(label, (_X, _Y)) for label in labels)))))


def _noun_number(stem: str, spelt: str) -> Number:
    return "plural" if stem != spelt else None if morphology.may_be_plural(stem) else "singular"


def _is_link(label: str) -> bool:
    parts = label.split("_")
    return parts[0] in PREPOSITIONS or parts[-1] in PREPOSITIONS or parts[0].endswith("ed")


def _inflected(verb: Phrase, head: str, doubtful: bool = False) -> Iterator[Phrase]:
    """The verb in the form that was typed. `doubtful`: nothing shows the label to be a verb."""
    if not morphology.is_present_participle(head):
        number: Number = "plural" if head in morphology.verb_stems(head) else "singular"
        cost = STRETCH if doubtful and number == "plural" else 1
        yield replace(verb, number=number, cost=cost)
    elif verb.label == "tverb":
        yield replace(verb, label="participle")
    else:
        yield from (replace(verb, label="gerund"), replace(verb, label="adjective", cost=2))
