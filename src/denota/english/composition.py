"""From a sentence's trees to its distinct meanings, with every scope that the grammar allows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from lark import Token, Tree

from denota.english.function_words import silent_determiner
from denota.english.normal_form import reading_key
from denota.english.phrases import DISAGREEMENT, STRETCH, Phrase
from denota.english.rules import combine, identify, quantify_in, store
from denota.english.syntax import WORD_CLASSES, Sentence, parse, unparsed
from denota.errors import LimitError
from denota.logic.variables import free_variables, reletter

MAX_ANALYSES = 3_000

# Names and singular definites have no scope to speak of, and a bare plural's is the narrowest.
_STAY_IN_PLACE = ("name", "the", "bare")
# "Every dog and cat" speaks of dogs and cats together; "a dog and cat" does not.
_TAKE_JOINED_NOUNS = ("every", "not every", "no", "most", "the plural")


def meanings(sentence: Sentence) -> list[Phrase]:
    """One analysis for each reading, those nearest the order of the words first."""
    found = _Composer(sentence).phrases(parse(sentence))
    if not found:
        raise unparsed(sentence)
    least = min(phrase.cost for phrase in found)
    best = [replace(phrase, number=None, kind="") for phrase in found if phrase.cost == least]
    ordered = sorted(_distinct(best), key=lambda phrase: (phrase.moves, _lean(phrase)))
    return [replace(phrase, term=phrase.term and reletter(phrase.term)) for phrase in ordered]


def _lean(phrase: Phrase) -> tuple[int, str]:
    """Orders trees by how early their phrases close, so that low attachment comes first."""

    def weight(part: Phrase) -> int:
        own = len(part.children[0].text) if part.children else 0
        return own + sum(map(weight, part.children))

    return weight(phrase), repr(phrase.term)


def _distinct(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Of phrases that combine alike, the cheapest; of those that mean the same, the plainest."""
    groups: dict[Any, list[Phrase]] = {}
    for phrase in phrases:
        groups.setdefault((phrase.type, phrase.number, phrase.kind), []).append(phrase)
    kept = []
    for group in groups.values():
        least = min(phrase.cost for phrase in group)
        cheapest = [phrase for phrase in group if phrase.cost == least]
        if len(cheapest) > 1:
            cheapest.sort(key=lambda phrase: (phrase.moves, _lean(phrase)), reverse=True)
            cheapest = list({_key(phrase): phrase for phrase in cheapest}.values())
        kept += cheapest
    return kept


def _key(phrase: Phrase) -> Any:
    stored = frozenset((variable, _key(quantifier)) for variable, quantifier in phrase.store)
    return phrase.term and reading_key(phrase.term), stored


def _first_word(tree: Tree[Token] | Token) -> int:
    return int(tree) if isinstance(tree, Token) else _first_word(tree.children[0])


class _Composer:
    def __init__(self, sentence: Sentence) -> None:
        self.entries = sentence.entries
        self.known: dict[int, list[Phrase]] = {}
        self.analyses = 0

    def phrases(self, tree: Any) -> list[Phrase]:
        if id(tree) not in self.known:  # trees share their parts
            self.known[id(tree)] = _distinct(self.analyse(tree))
        return self.known[id(tree)]

    def analyse(self, tree: Any) -> Iterator[Phrase]:
        rule = str(tree.data)
        if rule in WORD_CLASSES:
            entries = self.entries[int(tree.children[0]), int(tree.children[-1]) + 1]
            yield from (entry for entry in entries if entry.label == rule)
        elif rule == "_ambig":
            yield from (phrase for child in tree.children for phrase in self.phrases(child))
        elif rule in ("scope", "island"):
            scoped = self.scopings(self.phrases(tree.children[0]))
            yield from (phrase for phrase in scoped if rule == "scope" or not phrase.store)
        elif rule == "object":
            for phrase in self.phrases(tree.children[0]):
                yield replace(phrase, number=None, kind="")
                if phrase.kind not in _STAY_IN_PLACE:
                    yield store(phrase, _first_word(tree) + 1)
        else:
            for parts in product(*map(self.phrases, tree.children)):
                self.count()
                yield from self.denials(parts) if rule == "denial" else _build(rule, parts)

    def count(self) -> None:
        self.analyses += 1
        if self.analyses > MAX_ANALYSES:
            raise LimitError(
                f"this sentence has more than {MAX_ANALYSES:,} partial analyses; "
                "use fewer quantifiers or prepositional phrases"
            )

    def scopings(self, phrases: list[Phrase]) -> Iterator[Phrase]:
        """Each phrase as it is, and with its stored quantifiers brought in, in every order."""
        while phrases:
            yield from phrases
            phrases = _distinct(scoped for phrase in phrases for scoped in self.retrievals(phrase))

    def retrievals(self, phrase: Phrase) -> Iterator[Phrase]:
        # In "a sign on every building", the building can't be bound while the sign is in store.
        needed = {v for _, other in phrase.store if other.term for v in free_variables(other.term)}
        for variable, quantifier in phrase.store:
            if variable not in needed:
                self.count()
                yield quantify_in(phrase, variable, quantifier)

    def denials(self, parts: Sequence[Phrase]) -> Iterator[Phrase]:
        """Negation may take scope over a universal subject: all that glitters is not gold."""
        subject, auxiliary, negation, predicate = parts
        if subject.kind == "every":
            for clause in self.scopings([combine("s", [subject, auxiliary, predicate])]):
                denied = combine("s", [negation, clause])
                text = " ".join(part.text for part in parts)
                yield replace(denied, text=text, number=None, moves=denied.moves + 1)


def _build(rule: str, parts: Sequence[Phrase]) -> Iterator[Phrase]:
    """What one rule of the grammar makes of one analysis of each part: a phrase, or nothing."""
    labels = [part.label for part in parts]
    if len(parts) == 1:
        yield from _convert(rule, parts[0])
    elif "conj" in labels:
        yield from _coordinate(rule, parts)
    elif parts[0].kind.startswith("the") and labels[0] == "det" and _disagree(*parts):
        return  # it is the other "the"
    elif labels[0] in ("det", "which", "article") and parts[1].kind == "joined":
        if labels[0] == "which" or parts[0].kind in _TAKE_JOINED_NOUNS:
            yield replace(combine(rule, parts), kind=parts[0].kind)
    else:
        phrase = combine(rule, parts)
        if rule in ("s", "polar", "gapped", "inverted"):
            phrase = replace(phrase, number=None)
        elif rule in ("np", "pp"):
            phrase = replace(phrase, kind=parts[0].kind)
        elif rule == "nom" and any(part.kind == "joined" for part in parts):
            phrase = replace(phrase, kind="joined")
        yield phrase


def _convert(rule: str, part: Phrase) -> Iterator[Phrase]:
    mass = STRETCH * (part.number == "singular")  # eats grass, is water
    match rule:
        case "bare" | "generic":
            if part.kind != "joined" and (rule == "bare" or part.number == "plural"):
                phrase = combine("np", [silent_determiner(rule == "generic"), part])
                yield replace(phrase, kind="bare", cost=phrase.cost + mass)
        case "classing":
            if part.kind != "joined":
                yield replace(part, cost=part.cost + mass, number=None if mass else part.number)
        case "identity":
            if part.kind not in ("some", "bare", "coordinated"):  # those are predicates already
                yield identify(part)
        case "adjunct":
            if part.kind != "of":
                yield part
        case "base":
            slip = DISAGREEMENT * (part.number == "singular")
            yield replace(part, number=None, cost=part.cost + slip)
        case "fronted":
            yield replace(part, number=None)
        case "fragment":
            yield replace(part, cost=part.cost + STRETCH + STRETCH // 2)
        case _:
            yield part


def _coordinate(rule: str, parts: Sequence[Phrase]) -> Iterator[Phrase]:
    *opening, left, conjunction, right = parts
    expected = opening[0].kind if opening else "and or"
    if conjunction.kind not in expected.split():
        return
    if rule == "joined":
        phrase = combine("nom", [left, replace(conjunction, kind="or"), right])
        yield replace(phrase, kind="joined" if conjunction.kind == "and" else "")
    elif rule == "np":
        left, right = replace(left, number=None), replace(right, number=None)
        phrase = replace(combine(rule, [*opening, left, conjunction, right]), kind="coordinated")
        yield replace(phrase, number="plural") if conjunction.kind == "and" else phrase
    else:
        yield combine(rule, parts)


def _disagree(*parts: Phrase) -> bool:
    return {part.number for part in parts} >= {"singular", "plural"}
