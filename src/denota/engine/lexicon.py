"""What a word means in a world. Queries and rule files both ask here."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from denota.engine.views import Need, Views
from denota.errors import UnknownWordError
from denota.logic.formula import Word
from denota.logic.spelling import write_word
from denota.world import wordnet
from denota.world.labels import synset_type, tidy


@dataclass(frozen=True)
class Reading:
    """A word is true of whatever any of its sources is."""

    word: str
    sources: tuple[Need, ...]


class Lexicon:
    def __init__(self, views: Views) -> None:
        self.views, self.facts = views, views.facts

    def predicate(self, text: str, places: int, tag: str | None = None) -> Reading | None:
        """The word before the bracket: a relation, or the noun and the attribute together."""
        word = tidy(text)
        if places > 1:
            sources = self._stated(word, places) if tag is None else ()
        else:
            sources = self._noun(word) if tag != "a" else ()
            sources += self._stated(word, 1) if tag != "n" else ()
        return Reading(word, sources) if sources else None

    def argument(self, text: str, tag: str | None = None) -> Reading | None:
        """A word inside the bracket: the noun, or failing that the attribute."""
        return self.predicate(text, 1, tag or "n") or self.predicate(text, 1, tag)

    def has(self, need: Need) -> bool:
        """Whether the world has the label, or declares it."""
        declared = any(label == need.label for label, _ in self.facts.declared)
        return declared or self.views.rows(need).size > 0

    def synsets(self, noun: str) -> list[str]:
        """What a word in a link stands for: its first sense, and the senses that the world uses."""
        found = wordnet.senses(noun)[:1] + self.views.senses.get(noun, [])
        return list(dict.fromkeys(found)) or [noun]

    def check_noun(self, noun: str, links: Iterable[tuple[str, str]]) -> None:
        """Refuse a word that is in neither WordNet, the world, nor the rule files' links."""
        known = wordnet.senses(noun) or wordnet.is_synset(noun) or self._noun(noun)
        linked = (name for link in links for node in link for name in (node, synset_type(node)))
        if not known and noun not in linked:
            singular = [one for one in [wordnet.singular(noun)] if wordnet.senses(one)]
            raise UnknownWordError(
                f"neither WordNet nor this world has the noun {noun!r}",
                dict.fromkeys(singular + self.suggestions(noun, 1)),
            )

    def note(self, reading: Reading) -> str | None:
        """How a word was read, unless as the one label that was typed."""
        if [source.label for source in reading.sources] == [reading.word]:
            return None
        return f"{reading.word}: {self.tally(reading)}"

    def tally(self, reading: Reading) -> str:
        parts = []
        for source in reading.sources:
            kind = synset_type(source.label or "") or source.label
            what = {"attribute": "with the attribute", "relation": "in the relation"}.get(
                source.name
            )
            parts.append(f"{self.views.rows(source).shape[1]:,} {what or f'of type {kind}'}")
        return ", ".join(parts)

    def unknown(
        self, text: str, places: int, tag: str | None = None, also: Iterable[str] = ()
    ) -> UnknownWordError:
        """The error for a word with no reading. `also` are the words that rules define."""
        word = tidy(text)
        for other in {1, 2, *self.facts.arities}:
            if self.predicate(word, other):
                if other != places:
                    takes = "one argument" if other == 1 else f"{other} arguments"
                    return UnknownWordError(
                        f"{text!r} takes {takes} in this world"
                        + (", and is no noun or attribute" if places == 1 else f", not {places}")
                    )
                kind = "an attribute" if tag == "n" else "a noun"
                return UnknownWordError(f"{text!r} is only {kind} in this world", [word])
        kind = "word" if places == 1 else "relation"
        suggestions = self.suggestions(word, places, also)
        return UnknownWordError(f"this world has no {kind} {text!r}", suggestions)

    def suggestions(self, word: str, places: int, also: Iterable[str] = ()) -> list[str]:
        counts = self.views.labels_in(f"stated{places}")
        related = []
        if places == 1:
            counts |= self.views.labels_in("types")
            noun = synset_type(word) or word
            related += self.views.senses.get(noun, []) if noun != word else []
            for sense in wordnet.senses(noun) or wordnet.senses(wordnet.singular(noun)):
                related += [lemma for lemma in wordnet.lemmas(sense) if lemma in counts]
        else:
            forms = (f"{word}ing", f"{word.rstrip('es')}ing", f"{word}{word[-1:]}ing", f"{word}s")
            related += [form for form in forms if form in counts]
        # Visual Genome is full of typos, so the commoner of the near spellings come first.
        near = get_close_matches(
            word, [*also, *counts], n=12, cutoff=0.72 if len(word) > 4 else 0.66
        )
        near.sort(key=lambda label: -counts.get(label, 10**9))
        return [write_word(Word(other)) for other in dict.fromkeys([*related[:3], *near[:3]])]

    def _noun(self, word: str) -> tuple[Need, ...]:
        if synset_type(word) and self._has("synsets", word):
            return (Need("synset", 2, word),)
        sources = []
        if self._has("types", word) or (word, "n") in self.facts.declared:
            sources.append(Need("type", 2, word))
        # WordNet has `p` for phosphorus and `s` for second, which nobody means by p(X).
        for first in wordnet.senses(word)[:1] if len(word) > 1 else ():
            if synset_type(first) != word and self._has("synsets", first):
                sources.append(Need("synset", 2, first))
        return tuple(sources)

    def _stated(self, word: str, places: int) -> tuple[Need, ...]:
        declared = (word, "a" if places == 1 else places) in self.facts.declared
        if not declared and not self._has(f"stated{places}", word):
            return ()
        return (Need("attribute" if places == 1 else "relation", places + 1, word),)

    def _has(self, table: str, label: str) -> bool:
        return label in self.facts.labels and self.facts.labelled(table, label).size > 0
