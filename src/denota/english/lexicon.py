"""Looking words up: in a lexicon's entries, and through its WORD entries in a vocabulary."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, Protocol

from denota.english import morphology
from denota.english.categories import CONTENT, EXTRA_COSTS, GENDERS, NOUNS, VERBS
from denota.english.lexicon_file import Entries, LexicalEntry, with_number
from denota.english.numerals import number_of
from denota.english.phrases import Phrase
from denota.english.simplification import simplified
from denota.errors import DenotaError, UnknownWordError
from denota.files.tables import printable
from denota.logic.formula import And, Atom, Expression, Lambda, Or, Truth, Variable, Word
from denota.logic.spelling import word
from denota.logic.variables import apply, bind, free_variables, subexpressions, substitute
from denota.world import wordnet
from denota.world.labels import tidy

_OF_A_NAME = ("singular", "definite", "narrow", "name")


class Use(NamedTuple):
    """One way to use a word: true where any of the labels is."""

    labels: Sequence[Word]
    features: frozenset[str] = frozenset()
    cost: int = 1
    kinds: Sequence[str] = ()
    """Of a name: the nouns that are true of its bearer."""


class Vocabulary(Protocol):
    """Where content words come from: a world, or a dictionary."""

    def names(self, typed: str, has_function_word: bool) -> Iterable[Use]: ...

    def uses(self, typed: str, category: str, places: int) -> Iterable[Use]:
        """`typed` has `_` between its words, and the labels should have so many places."""

    def relation(self, name: str) -> Expression | None:
        """The predicate that an entry's HAVE or OWN stands for, if there is one."""

    def individuals(self, kind: str, things: Expression) -> Expression:
        """The predicate that PERSON or THING stands for, given the lexicon's `things`."""

    def suggestions(self, unknown: str) -> list[str]: ...


class Lexicon:
    def __init__(self, entries: Entries, vocabulary: Vocabulary) -> None:
        self.entries, self.vocabulary = entries, vocabulary
        self.lacking: set[str] = set()
        """Verbs that the entries looked up so far have needed, and the vocabulary has not."""
        self._silent: dict[str, list[Phrase]] = {}

    def look_up(self, words: Sequence[str]) -> list[Phrase]:
        """Every meaning of some adjacent words, taken as one."""
        typed = "_".join(words)
        spelt = tidy(typed)
        found = self._numeral(spelt) if spelt not in self.entries else []
        found += [phrase for phrase in self._listed(spelt) if not _lacks_meaning(phrase)]
        listed = {phrase.category for phrase in found if not phrase.has("additional")}
        has_function_word = any(map(self.is_function_word, words))
        for use in self.vocabulary.names(typed, has_function_word) if "name" not in listed else ():
            kinds = (self._added(kind, "noun") for kind in use.kinds)
            features = self._added(spelt, "name").union(*kinds)
            found.append(Phrase("name", "", "e", use.labels[0], features, use.cost))
        if not has_function_word:
            found += [
                phrase.adding(*self._added(spelt, phrase.category))
                for phrase in self._by_schema(typed)
                if phrase.category not in listed
            ]
        found = [one.adding(*_OF_A_NAME) if one.category == "name" else one for one in found]
        return [replace(one.without(["additional"]), text=" ".join(words)) for one in found]

    def silent(self, category: str) -> list[Phrase]:
        if category not in self._silent:
            self._silent[category] = [
                replace(phrase, text=spelling.replace("_", " "))
                for spelling, by_category in self.entries.items()
                if spelling.startswith("(")
                for entry in by_category.get(category, ())
                if (phrase := self._phrase(entry, Use((), cost=0)))
            ]
        return self._silent[category]

    def has_schema(self, category: str) -> bool:
        return category in self.entries.get("WORD", {})

    def is_function_word(self, text: str) -> bool:
        by_category = self.entries.get(text.lower(), {})
        return bool(self._numeral(text.lower())) or any(
            "label" not in entry.features
            for category in by_category.keys() - CONTENT
            for entry in by_category[category]
        )

    def refusal(self, words: Sequence[str]) -> str | None:
        """Why these words are outside the fragment, if the lexicon says so."""
        by_category = self.entries.get(tidy("_".join(words)), {})
        return by_category["outside"][0].written if "outside" in by_category else None

    def unknown(self, text: str) -> DenotaError:
        """The error for a word with no meaning."""
        if cause := self.refusal([text]):
            return DenotaError(cause)
        cause = f"neither this world nor the lexicon has the word “{printable(text)}”"
        return UnknownWordError(cause, self.vocabulary.suggestions(text))

    def _listed(self, spelt: str) -> Iterator[Phrase]:
        """The word's own entries. Those of nouns, verbs and adjectives serve for every form."""
        for category, entries in self.entries.get(spelt, {}).items():
            if category not in NOUNS | VERBS | {"adjective", "outside"}:
                use = Use([word(spelt)])
                yield from filter(None, (self._phrase(entry, use) for entry in entries))
        for categories, stem, features in _inflections(spelt):
            for category, entries in self.entries.get(stem, {}).items():
                if category in categories:
                    use = Use([word(stem)], features)
                    yield from filter(None, (self._phrase(entry, use) for entry in entries))

    def _added(self, spelt: str, category: str) -> frozenset[str]:
        """The features that a word gains from entries with no term, and from WordNet."""
        listed = [phrase for phrase in self._listed(spelt) if phrase.category == category]
        features = frozenset[str]().union(*(phrase.features for phrase in listed))
        if category in NOUNS and _names_people(spelt):
            features |= {"person"}
        return features & {*GENDERS, "partial"}

    def _numeral(self, spelt: str) -> list[Phrase]:
        """The entries spelt with NUMBER that these words fit."""
        words, found = spelt.split("_"), list[Phrase | None]()
        for start, end in combinations(range(len(words) + 1), 2):
            by_category = self.entries.get("_".join([*words[:start], "NUMBER", *words[end:]]))
            if by_category and (number := number_of(words[start:end])) is not None:
                use = Use((), frozenset({"singular" if number == 1 else "plural"}))
                found += [
                    self._phrase(entry, use, number)
                    for entries in by_category.values()
                    for entry in entries
                    if number or "NUMBER-1" not in entry.written
                ]
        return list(filter(None, found))

    def _by_schema(self, typed: str) -> Iterator[Phrase]:
        for category, entries in self.entries.get("WORD", {}).items():
            for entry in entries:
                for use in self.vocabulary.uses(typed, category, _places(entry)):
                    yield from filter(None, [self._phrase(entry, use)])

    def _phrase(self, entry: LexicalEntry, use: Use, number: int = 1) -> Phrase | None:
        """None if the entry speaks only of predicates that the vocabulary lacks."""
        term, type = entry.meaning(number)
        use = use._replace(labels=[word(entry.label)]) if entry.label else use
        if term is not None and (placeholders := free_variables(term)):
            values = {found: self._value(found, term, use) for found in placeholders}
            if not any(values.values()):
                self.lacking |= {one.name.lower() for one in values if "WORD" not in one.name}
                return None
            filled = {
                found: value or bind(Lambda, _parameters(found, term), Truth(False))
                for found, value in values.items()
            }
            term = simplified(substitute(term, filled))
        cost = use.cost + sum(EXTRA_COSTS.get(feature, 0) for feature in entry.features)
        features = (entry.features | use.features) - {"label", *EXTRA_COSTS}
        gloss = with_number(entry.gloss, number)
        return Phrase(entry.category, "", type, term, features, cost, gloss, entry.source)

    @cached_property
    def _things(self) -> Expression:
        """What "everything" ranges over: the entities that meet each entry of category `domain`."""
        x = Variable("x")
        limits = (apply(entry.term, x) for entry in self.silent("domain") if entry.term)
        return simplified(Lambda(x, And((Truth(True), *limits))))

    def _value(self, placeholder: Variable, term: Expression, use: Use) -> Expression | None:
        if placeholder.name in ("PERSON", "THING"):
            return self.vocabulary.individuals(placeholder.name.lower(), self._things)
        if not placeholder.name.startswith("WORD"):
            return self.vocabulary.relation(placeholder.name.lower())
        ending = placeholder.name.removeprefix("WORD").lower()
        labels = [word(label.text + ending) if ending else label for label in use.labels]
        return any_of(labels, len(_parameters(placeholder, term)))


def any_of(labels: Sequence[Word], places: int) -> Expression | None:
    """The predicate that is true where one of the labels is."""
    if len(labels) < 2:
        return labels[0] if labels else None
    variables = tuple(Variable(f"x{number}") for number in range(places))
    return bind(Lambda, variables, Or(tuple(Atom(label, variables) for label in labels)))


def _parameters(placeholder: Variable, term: Expression) -> list[Variable]:
    atoms = (part for part in subexpressions(term) if isinstance(part, Atom))
    arguments = next((atom.arguments for atom in atoms if atom.predicate == placeholder), ())
    return [Variable(f"x{number}") for number in range(len(arguments))]


def _places(schema: LexicalEntry) -> int:
    term, _ = schema.meaning()
    return len(_parameters(Variable("WORD"), term)) if term else 0


def _names_people(noun: str) -> bool:
    kinds = wordnet.senses(wordnet.singular(noun))[:1]
    while kinds and "person.n.01" not in kinds:
        kinds = [parent for kind in kinds for parent in wordnet.parents(kind)]
    return bool(kinds)


def _lacks_meaning(phrase: Phrase) -> bool:
    return phrase.term is None and phrase.category in CONTENT


def _inflections(spelt: str) -> Iterator[tuple[frozenset[str], str, frozenset[str]]]:
    """The spellings that a word's entry may have, in which categories, and the word's form."""
    for stem in (spelt, *morphology.singulars(spelt)):
        yield NOUNS, stem, morphology.noun_features(stem, spelt)
    for stem, features in morphology.adjective_analyses(spelt):
        yield frozenset({"adjective"}), stem, features
    head, gap, tail = spelt.partition("_")
    for stem, features in morphology.verb_analyses(head):
        for form in morphology.verb_forms(stem):
            yield VERBS, form + gap + tail, features
