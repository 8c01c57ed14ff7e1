"""What a word means in a world. Queries and rule files both ask here."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from denota.engine.tables import Source, Tables
from denota.errors import UnknownWordError
from denota.logic.formula import Word
from denota.logic.spelling import write_word
from denota.world import wordnet
from denota.world.labels import synset_type, tidy

_KINDS = {"attribute": "with the attribute", "relation": "in the relation", "value": "with a value"}


@dataclass(frozen=True)
class Label:
    """A word is true of whatever any of its sources is."""

    word: str
    sources: tuple[Source, ...]

    @property
    def is_word(self) -> bool:
        """Whether it is a word of the world, and not a base predicate."""
        return self.sources[0].label is not None


class Lexicon:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.facts = tables, tables.facts

    def predicate(self, text: str, places: int, tag: str | None = None) -> Label | None:
        """The word before the bracket: a relation, or the noun and the attribute together."""
        word = self.facts.word(text)
        if places > 1:
            sources = self._stated(word, places) if tag is None else ()
        else:
            sources = self._noun(word) if tag != "a" else ()
            sources += self._stated(word, 1) if tag != "n" else ()
        return Label(word, sources) if sources else None

    def argument(self, text: str, tag: str | None = None) -> Label | None:
        """A word inside the bracket: the noun, or failing that the attribute."""
        return self.predicate(text, 1, tag or "n") or self.predicate(text, 1, tag)

    def has_label(self, sort: str, label: str) -> bool:
        """Whether the world has a label of this sort, or declares it."""
        tables = {"type": ["types"], "synset": ["synsets", "types"], "name": ["names"]}
        tables["attribute"] = ["stated1"]
        tables["relation"] = [f"stated{places}" for places in self.facts.arities if places > 1]
        tables["value"] = [f"valued{places}" for places in self.facts.valued_arities]
        declared = any(label == word for word, _ in self.facts.declared)
        if sort == "synset" and label in self.tables.senses:
            return False  # a type is its own synset only if it has no other
        return declared or any(self._has(table, label) for table in tables[sort])

    def spells_id(self, variable: str) -> bool:
        """Whether a variable's name is an entity's, as `John` may be. `X` and `X1` never are."""
        return bool(variable[1:].strip("0123456789")) and variable in self.facts.entities

    def has_just(self, label: Label, rows: set[tuple[str, ...]]) -> bool:
        """Whether a word is true of these ids and numbers, and of no others."""
        found: set[tuple[str, ...]] = set()
        for source in label.sources:
            columns = self.tables.rows(source)
            del columns[source.label_place or 0]
            if len(columns[0]) > len(rows):
                return False
            found.update(zip(*(map(str, self.facts.terms(c)) for c in columns), strict=True))
        return found == rows

    @cached_property
    def has_situations_as_entities(self) -> bool:
        return any(name in self.facts.entities for name in self.facts.situations)

    def without_types(self) -> str | None:
        if self.facts.table("types").size:
            return None
        return "this world has no types: dog.n(fido) states one, and dog(fido) an attribute"

    def synsets(self, noun: str) -> list[str]:
        """What a word in a link stands for: its first sense, and the senses that the world uses."""
        found = self.tables.wordnet_senses(noun)[:1] + self.tables.senses.get(noun, [])
        return list(dict.fromkeys(found)) or [noun]

    def check_noun(self, noun: str, links: Iterable[tuple[str, str]]) -> None:
        """Refuse a word that is in neither WordNet, the world, nor the rule files' links."""
        known = bool(self.tables.wordnet_senses(noun) or self._noun(noun))
        if self.facts.is_graph:
            code = self.facts.labels.find(noun)
            known = known or (code is not None and code in self.facts.table("classes"))
        linked = (name for link in links for node in link for name in (node, synset_type(node)))
        if not (known or noun in linked or self._is_synset(noun)):
            if self.facts.is_graph:
                hints = self.suggestions(noun, 1)
                raise UnknownWordError(f"this graph has no class {noun!r}", hints)
            singular = [one for one in [wordnet.singular(noun)] if wordnet.senses(one)]
            raise UnknownWordError(
                f"neither WordNet nor this world has the noun {noun!r}",
                dict.fromkeys(singular + self.suggestions(noun, 1)),
            )

    def note(self, label: Label) -> str | None:
        """How a word was read, unless as the one label that was typed."""
        read = [source.label for source in label.sources if source.name != "value"]
        return None if read in ([], [label.word]) else f"{label.word}: {self.tally(label)}"

    def tally(self, label: Label) -> str:
        parts = []
        for source in label.sources:
            kind = synset_type(source.label or "") or source.label
            what = _KINDS.get(source.name, f"of type {kind}")
            own = f" {kind}" if source.name in _KINDS and kind != label.word else ""
            parts.append(f"{len(self.tables.rows(source)[0]):,} {what}{own}")
        return ", ".join(parts)

    def unknown(
        self, text: str, places: int, tag: str | None = None, also: Iterable[str] = ()
    ) -> UnknownWordError:
        """The error for a word with no meaning. `also` are the words that rules define."""
        word = tidy(text)
        for other in {1, 2, *self.facts.arities, *self.facts.valued_arities}:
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
        counts = self.tables.labels_in(f"stated{places}") | self.tables.labels_in(f"valued{places}")
        related = []
        if places == 1:
            counts |= self.tables.labels_in("types")
            noun = synset_type(word) or word
            related += self.tables.senses.get(noun, []) if noun != word else []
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

    def _is_synset(self, name: str) -> bool:
        return not self.facts.is_graph and wordnet.is_synset(name)

    def _noun(self, word: str) -> tuple[Source, ...]:
        if synset_type(word) and self._has("synsets", word):
            return (Source("synset", 2, word),)
        sources = []
        if self._has("types", word) or (word, "n") in self.facts.declared:
            sources.append(Source("type", 2, word))
        # A sense that was only assumed must not merge two words of the world's own.
        table = "stated_synset" if sources or self._stated(word, 1) else "synset"
        # WordNet has `p` for phosphorus and `s` for second, which nobody means by p(X).
        for first in self.tables.wordnet_senses(word)[:1] if len(word) > 1 else ():
            other = synset_type(first) != word and self._has("synsets", first)
            if other and self.tables.size(Source(table, 2, first)):
                sources.append(Source(table, 2, first))
        return tuple(sources)

    def _stated(self, word: str, places: int) -> tuple[Source, ...]:
        name, kind = ("attribute", "a") if places == 1 else ("relation", places)
        stated = [
            Source(name, places + 1, label)
            for label in (word, f"{word}.v")  # a verb may be tagged, as in bark.v(fido)
            if (label, kind) in self.facts.declared or self._has(f"stated{places}", label)
        ]
        valued = [Source("value", places + 1, word)] if self._has(f"valued{places}", word) else []
        return (*stated, *valued)

    def _has(self, table: str, label: str) -> bool:
        return label in self.facts.labels and self.facts.labelled(table, label).size > 0
