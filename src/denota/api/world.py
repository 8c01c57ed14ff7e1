"""`World`: facts and rules, and everything that can be asked of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from denota.api import questions, space_methods, world_editing, world_english
from denota.api.answers import Denotation, Entailment, Value
from denota.api.space_origin import SAVED_AT
from denota.engine.language.understanding import Formula
from denota.engine.lexicon import Lexicon
from denota.engine.limits import Limits
from denota.engine.prolog.worker import start_early
from denota.engine.rules.files import RuleFile, Rules, rule_files
from denota.engine.session import Session
from denota.engine.tables import Tables
from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.files.spreadsheet import is_frame
from denota.wording import world_size
from denota.world import browse
from denota.world.browse import Entity, Entry, Scene, situation_code
from denota.world.facts import Facts
from denota.world.labels import tidy
from denota.world.options import ImportOptions, Words
from denota.world.sources import Source, facts_from_text, listed_sources, read_facts

if TYPE_CHECKING:
    from denota.engine.proofs.explanation import Explanation
    from denota.engine.proofs.formulas import Answer
    from denota.space.features import Features


def load_world(
    *sources: Source | Iterable[Source],
    rules: Rules = None,
    aliases: PathName | None = None,
    columns: Words = None,
    type_relation: Words = None,
    subclass_relation: Words = None,
    value_relations: Words = None,
    local_ids: bool = False,
    trust: bool = False,
    time_limit: float = Limits.seconds,
    memory_limit: float = Limits.gigabytes,
) -> World:
    """Open a saved world, or read any mix of sources into one world.

    Args:
        sources: files, pandas or Polars frames, `"example"` or the names of downloaded data sets.
        rules: rule files, such as `"rel,mine.pl"`.
        aliases: a file of spellings to merge, or `"visual-genome"`.
        columns: a table's roles in order, such as `"subject,object,relation"`, or each with its
            heading, such as `"subject=drug,relation=effect,object=disease"`.
        type_relation: the relations of a knowledge graph that give an entity its type.
        subclass_relation: those that put one class under another.
        value_relations: those whose objects are numbers, and not ids.
        local_ids: an id names a different entity in each situation, spelt `SITUATION_ID`.
        trust: let rule files use all of Prolog.
        time_limit: the seconds that a query or a rule may take.
        memory_limit: the gigabytes that each Prolog process may take.

    >>> "john" in denota.load_world("example").query("riding(X, horse)")
    True
    """
    given, files = listed_sources(sources), rule_files(rules)
    options = ImportOptions(columns, type_relation, subclass_relation, value_relations, local_ids)
    start_early(Limits(time_limit, memory_limit, trust))
    world = World(read_facts(given, aliases, options), files, trust, time_limit, memory_limit)
    if options == ImportOptions() and not any(map(is_frame, given)):
        world.sources = tuple(map(lasting_name, given))
        world.aliases = lasting_name(aliases) if aliases else None
    return world


class World:
    """A model, with any rules that extend it. It never changes: adding rules gives a new one.

    It has a Prolog process of its own. A query may take `time_limit` seconds and `memory_limit`
    gigabytes; `trust` lets rule files use all of Prolog.

    >>> world = denota.load_world("example").define("rider(X) :- riding(X, horse).")
    >>> "john" in world.query("rider(X)")
    True
    """

    def __init__(
        self,
        facts: Facts,
        rules: Rules = None,
        trust: bool = False,
        time_limit: float = Limits.seconds,
        memory_limit: float = Limits.gigabytes,
    ) -> None:
        self.facts, self.trust = facts, trust
        self.sources: tuple[str, ...] = ()
        """Where the facts can be read again."""
        self.aliases: str | None = None
        limits = Limits(time_limit, memory_limit, trust)
        self._given = rule_files(rules)
        self._session = Session(Lexicon(Tables(facts)), self._given, limits)
        self.rule_files = tuple(self._session.program.contents.files.values())
        """With the files that they include."""
        self.notes = self._session.program.notes
        """What in the rules is allowed, but may be a slip. Each is a warning too."""
        questions.warn(self.notes)

    @classmethod
    def from_text(
        cls,
        logical_forms: str,
        rules: Rules = None,
        name: str = "<text>",
        known: World | None = None,
        trust: bool = False,
        time_limit: float = Limits.seconds,
        memory_limit: float = Limits.gigabytes,
    ) -> Self:
        """A world from logical forms, or a valuation, in a string.

        Args:
            logical_forms: the text.
            rules: rule files, as for `load_world`, whose limits these are too.
            name: what errors call the text.
            known: a world whose words stay words here, true of nothing if no fact has them.

        >>> denota.World.from_text("dog.n(fido), black(fido)").query("black(X)")
        {'fido'}
        """
        facts = facts_from_text(logical_forms, name)
        if known:
            kinds = {"type": "n", "attribute": "a"}
            words = {(e.word, kinds.get(e.kind, e.places)) for e in browse.vocabulary(known.facts)}
            declared = sorted(words | facts.declared, key=str)
            facts = Facts({**facts.members, "declared": declared}, facts.digest, facts.summary)
        return cls(facts, rules, trust, time_limit, memory_limit)

    def to_text(self, situation: str | None = None) -> str:
        """The facts, or one situation's, as logical forms."""
        from denota.world.subworld import restrict
        from denota.world.writers import logical_forms

        facts = self.facts
        return logical_forms(
            restrict(facts, [situation_code(facts, situation)]) if situation else facts
        )

    def with_rules(self, rules: Rules) -> World:
        """This world with more rule files, read afresh. A file replaces one of the same name."""
        return self._like(self.facts, self._and(rules))

    def define(self, clauses: str) -> World:
        """This world with more rules, given as text."""
        text = clauses if clauses.rstrip().endswith(".") else f"{clauses}\n."
        if any(file.text == text for file in self._given):
            return self
        number = 1 + sum(file.name.startswith("<definition") for file in self._given)
        return self.with_rules(RuleFile(f"<definition {number}>", text))

    def query(
        self,
        formula: Formula,
        situation: str | None = None,
        order_by: str | Sequence[str] | None = None,
        limit: int | None = None,
    ) -> Denotation | Value:
        """A formula's denotation, or the value of a sentence or a number.

        Args:
            formula: such as `"on(X, building)"` or `"|{x | dog(x)}|"`.
            situation: the one to ask in, in place of the whole world.
            order_by: variables to sort by, such as `"-N,T"`, where `-` puts the greatest first.
            limit: keep only so many answers.

        >>> world = denota.load_world("example")
        >>> world.query("N = |{x | type(x, T)}|", order_by="-N", limit=1).variables
        ('N', 'T')
        """
        return questions.query(self._session, formula, situation, order_by, limit)

    def proposition(self, sentence: Formula) -> Denotation:
        """The situations in which a sentence is true."""
        return questions.proposition(self._session, sentence)

    def entails(self, premise: Formula, conclusion: Formula) -> Entailment:
        """Entailment in this model: over entities for predicates, over situations for sentences."""
        return questions.entails(self._session, premise, conclusion)

    def why(
        self, formula: Formula, answer: Answer = None, situation: str | None = None
    ) -> Explanation:
        """Why a sentence is true or false, or why `answer` is or is not one of a formula's."""
        from denota.engine.proofs.formulas import why

        return why(self._session, formula, answer, situation)

    ask = world_english.ask

    def knows(self, word: str, places: int = 1, tag: Any = None) -> bool:
        """Whether the facts or the rules have this word. `tag` is `"n"`, `"a"` or None."""
        return self._session.program.names.knows(word, places, tag)

    def vocabulary(self, kind: str | None = None, containing: str = "") -> list[Entry]:
        """The world's words, commonest first, and then what the rules define."""
        if kind not in (None, "type", "attribute", "relation", "value", "rule"):
            raise DenotaError(f"a word is a type, attribute, relation, value or rule, not {kind!r}")
        entries = [] if kind == "rule" else browse.vocabulary(self.facts)
        entries += [Entry(name, "rule", n, None) for name, n in self._session.program.names.own()]
        part = tidy(containing)
        return [entry for entry in entries if kind in (None, entry.kind) and part in entry.word]

    def entity(self, id: str) -> Entity:
        """What the world says of one entity."""
        return self.entities([id])[0]

    def entities(self, ids: Iterable[str], situation: str | None = None) -> list[Entity]:
        """What the world, or one situation, says of each."""
        code = None if situation is None else situation_code(self.facts, situation)
        return browse.describe(self.facts, ids, code)

    def scene(self, situation: str) -> Scene:
        """One situation's entities and facts."""
        return browse.scene(self.facts, situation)

    add = world_editing.add
    remove = world_editing.remove
    __or__ = world_editing.union
    summary = world_editing.summary

    def sample(self, size: int, seed: int = 0) -> World:
        """A world of `size` situations, or all if there are fewer, drawn at random."""
        from numpy.random import default_rng

        if size < 1 or seed < 0:
            raise DenotaError("a sample's size must be above 0, and its seed must not be negative")
        return self._restricted(default_rng(seed).permutation(len(self.facts.situations))[:size])

    def where(self, sentence: Formula) -> World:
        """A world of the situations in which a sentence is true."""
        situations = self.proposition(sentence)
        if not situations:
            raise DenotaError("that is true in no situation, so the new world would be empty")
        return self._restricted(situations.codes("S"))

    def features(
        self,
        rules: Rules = None,
        workers: int | None = None,
        scheduler: str | None = None,
        cache: bool = True,
    ) -> Features:
        """What this world's rule files and these derive, as sparse matrices.

        Args:
            rules: more rule files.
            workers: how many Prolog processes may share the work; by default one for each core.
            scheduler: the address of a Dask cluster to share it with instead.
            cache: whether to use, and to keep, what was derived before.
        """
        from denota.engine.features import derive

        with self._session.helper(self._and(rules)) as session:
            questions.warn(note for note in session.program.notes if note not in self.notes)
            return derive(session, workers, scheduler, cache)

    def why_feature(self, rules: Rules, entity: str, dimension: str) -> Explanation:
        """The rule and the facts that make a dimension true of an entity."""
        from denota.engine.proofs.cells import why_feature

        with self._session.helper(self._and(rules)) as session:
            return why_feature(session, entity, dimension)

    def witnesses(self, rules: Rules, row: str, dimension: str) -> dict[str, float]:
        """What the hook `occurrence` counts in one cell, each with the amount that it adds."""
        from denota.engine.proofs.cells import witnesses

        with self._session.helper(self._and(rules)) as session:
            return witnesses(session, row, dimension)

    def why_occurrence(self, rules: Rules, witness: str, row: str, dimension: str) -> Explanation:
        """The rule and the facts that put a witness in a cell."""
        from denota.engine.proofs.cells import why_occurrence

        with self._session.helper(self._and(rules)) as session:
            return why_occurrence(session, witness, row, dimension)

    space = space_methods.space
    entity_matrix = space_methods.entity_matrix

    def save(self, path: PathName) -> None:
        """Save the facts. Rules stay in their own files."""
        from denota.world.saved import save_facts

        save_facts(self.facts, path)
        SAVED_AT[self.facts] = lasting_name(path)

    def export(self, path: PathName, format: str | None = None) -> None:
        """Write the facts as logical forms, or as a Prolog file that plain `swipl` loads."""
        from denota.world.writers import export_facts

        export_facts(self.facts, path, format)

    def to_nltk(self, situation: str | None = None) -> Any:
        """A situation, or the whole world, as an `nltk.sem.Model`."""
        from denota.world.writers import nltk_model

        return nltk_model(self.facts, situation)

    def cancel(self) -> None:
        """Stop what another thread is waiting for. The next query works as before."""
        self._session.cancel()

    def close(self) -> None:
        """Free the Prolog process now. A later query starts another."""
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy in another process starts a Prolog of its own."""
        limits = self._session.limits
        arguments = self.facts, self._given, limits.trust, limits.seconds, limits.gigabytes
        return World, arguments, {"sources": self.sources, "aliases": self.aliases}

    def __repr__(self) -> str:
        rules = f", rules: {', '.join(file.name for file in self._given)}" if self._given else ""
        return f"<World: {world_size(len(self.facts.situations), len(self.facts.entities))}{rules}>"

    def _and(self, rules: Rules) -> tuple[RuleFile, ...]:
        return tuple({file.name: file for file in (*self._given, *rule_files(rules))}.values())

    def _like(self, facts: Facts, files: tuple[RuleFile, ...]) -> World:
        limits = self._session.limits
        world = World(facts, files, limits.trust, limits.seconds, limits.gigabytes)
        if facts is self.facts:
            world.sources, world.aliases = self.sources, self.aliases
        return world

    def _another(self, source: World | PathName) -> World:
        """Another world, opened if need be with this one's limits."""
        if isinstance(source, World):
            return source
        limits = self._session.limits
        return load_world(
            source, trust=limits.trust, time_limit=limits.seconds, memory_limit=limits.gigabytes
        )

    def _restricted(self, situations: Any) -> World:
        from denota.world.subworld import restrict

        return self._like(restrict(self.facts, situations), self._given)


def lasting_name(source: PathName) -> str:
    return os.path.abspath(source) if os.path.exists(source) else os.fspath(source)
