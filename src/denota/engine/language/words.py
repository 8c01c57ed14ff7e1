"""What a word among a goal's arguments stands for, given the sort of thing that is due there."""

import re
from collections.abc import Callable, Collection
from functools import partial

from denota.engine.language.core import Call, Goal
from denota.engine.language.drafts import Stored
from denota.engine.language.names import Names
from denota.engine.language.sorts import HINT, IDS, OPEN, Sorts, is_firm
from denota.engine.language.syntax import word_in
from denota.engine.rules.reading import Origin, blamed
from denota.engine.tables import LABELS
from denota.engine.terms import Term, Var, shown
from denota.errors import DenotaError, UnknownWordError
from denota.world import wordnet
from denota.world.browse import situation_code
from denota.world.labels import synset_type, tidy

Noun = Callable[[tuple[Term, ...]], Goal]
"""Makes the goal that says that its one argument is such a thing."""


class Words:
    """`mentioned` are the atoms that the rule files hold."""

    def __init__(
        self, names: Names, mentioned: Collection[Term], origin: Origin | None, notes: list[str]
    ) -> None:
        self._names, self._mentioned, self._origin, self._notes = names, mentioned, origin, notes
        self._lexicon, self._facts = names.lexicon, names.lexicon.facts

    def read(self, term: Term, sorts: Sorts) -> tuple[list[Term], Noun | None]:
        """The constants that a word may be, and the noun if it may mean "some such entity"."""
        if isinstance(term, Var) or (word := word_in(term)) is None:
            if is_firm(sorts) and sorts <= IDS | LABELS and not isinstance(term, Var):
                raise DenotaError(f"{shown(term)} can be no id or label, which are atoms")
            return [term], None
        (text, tag), facts = word, self._facts
        is_id = tag is None and text in facts.entities
        noun = self._noun(text, tag) if "entity" in sorts and not is_id else None
        found: list[Term] = []
        if (is_id and "entity" in sorts) or ("situation" in sorts and text in facts.situations):
            found.append(text)
        if "number" in sorts and (not isinstance(term, str) or (is_number(text) and not found)):
            found.append(term if not isinstance(term, str) else number_in(text))
        if sorts & {"sense", "noun"} and not sorts & (OPEN | HINT) and not found:
            self._lexicon.check_noun(tidy(text), self._names.links)
            found += self._lexicon.synsets(tidy(text)) if "sense" in sorts else [tidy(text)]
        if any(self._lexicon.has_label(sort, tidy(text)) for sort in sorts & LABELS):
            found.append(tidy(text))
        is_open = not sorts or bool(sorts & OPEN) or (bool(sorts & HINT) and not (found or noun))
        if is_open and tag is None and (literal := self._literal(term, text)) is not None:
            found.append(literal)
        if not (found or noun):
            with blamed(self._origin, text):
                self._complain(text, tag, sorts)
        return list({(type(term), term): term for term in found}.values()), noun

    def note(self, text: str | None) -> None:
        """Say how a query's word was read."""
        if text and not self._origin:
            self._notes.append(text)

    def check(self, variable: Var, known: Sorts, due: Sorts) -> None:
        """Refuse a variable that one goal binds to what another can never hold of."""
        kinds = {*known, *due}
        if known & due or not (known and due) or kinds & (OPEN | HINT) or self._facts.is_graph:
            return
        if kinds == {"type", "sense"}:
            cause = "is a type, but links join synsets: start from synset(X, S)"
        elif "entity" in kinds and kinds & {"type", "attribute", "relation", "noun"}:
            cause = "stands for labels in one place and entities in another"
        elif kinds == {"entity", "situation"} and not self._lexicon.has_situations_as_entities:
            cause = "stands for situations in one place and entities in another"
        else:
            return
        raise DenotaError(f"{variable.written} {cause}")

    def _noun(self, text: str, tag: str | None) -> Noun | None:
        label = self._lexicon.argument(text, tag)
        key = self._names.find(text, 1, self._origin.file if self._origin else None)
        predicate = self._names.predicates[key] if key else None
        if key and predicate and (predicate.extends or not (label and tag)):
            return partial(Call, key)
        if label:
            self.note(self._lexicon.note(label))
        return partial(Stored, label) if label else None

    def _literal(self, term: Term, text: str) -> Term | None:
        """In a query, it must be something that the world or the rules mention."""
        facts, label = self._facts, tidy(text)
        if self._origin or not isinstance(term, str) or term in self._mentioned:
            return term
        if text in facts.entities or text in facts.situations:
            return text
        known = label in facts.labels or label in self._mentioned
        return label if known or wordnet.is_synset(label) or wordnet.senses(label) else None

    def _complain(self, text: str, tag: str | None, sorts: Sorts) -> None:
        """A rule may name a label that the world lacks, so that one file can serve several."""
        lexicon, label = self._lexicon, tidy(text)
        if sorts & OPEN or not sorts:
            hints = lexicon.suggestions(label, 1, map(str, self._mentioned))
            raise UnknownWordError(f"neither this world nor its rules mention {text!r}", hints)
        if "entity" in sorts:
            if is_number(text):
                raise UnknownWordError(f"no entity has the id {text}")
            raise lexicon.unknown(text, 1, tag, self._facts.entities.texts[:10_000])
        if "situation" in sorts:
            situation_code(self._facts, text)
        if not sorts & LABELS:
            raise DenotaError(f"expected a number, not {text!r}")
        kind = min(sorts & LABELS)
        cause = f"this world has no {kind} {text!r}"
        if not self._origin and label in self._mentioned:
            return
        if not self._origin:
            near = lexicon.suggestions(label, 2 if kind in ("relation", "value") else 1)
            raise UnknownWordError(cause, [other for other in near if other != label])
        word = lexicon.predicate(label, 1) if kind == "type" and not synset_type(label) else None
        hint = f" (as a word, it finds {lexicon.tally(word)})" if word else ""
        if not self._origin.file.is_shipped:
            self._notes.append(f"{self._origin}: {cause}{hint}")


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,100}(\.[0-9]+)?(e[-+][0-9]{2})?", text))


def number_in(text: str) -> int | float:
    return int(text) if text.lstrip("-").isdecimal() else float(text)
