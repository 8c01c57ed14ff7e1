"""What the loader knows of each predicate that rules define, found from the rules themselves."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from denota.engine.lexicon import Lexicon, Reading
from denota.engine.rules.goals import (
    COMMITTING,
    WRAPPERS,
    Builtin,
    Call,
    Goal,
    Lookup,
    Written,
    walk,
)
from denota.engine.rules.reading import Clause, Key, arguments_of, key_of
from denota.engine.terms import Compound, Term, Var, subterms, text_of
from denota.engine.views import PLACES, SITUATED, TAXONOMY, Sort, entity_sorts, stored_sorts
from denota.engine.worker import Worker
from denota.errors import DenotaError, UnknownWordError
from denota.world.labels import tidy

PRELUDE = frozenset({("isa", 2), ("cooccurs", 2)})
HOOKS: dict[str, Sort] = {"target": "entity", "feature": "entity", "situation_feature": "situation"}

AGGREGATES = frozenset({"findall", "bagof", "setof", "aggregate", "aggregate_all"})

Sorts = tuple[Sort | None, ...]

_BASE_NAMES = ("in_situation", "type", "synset", "attribute", "relation", "hypernym", "cooccurs")


def is_base(key: Key) -> bool:
    """Whether the predicate is Denota's own, so that it wins over a label."""
    stored = not key[0].endswith(SITUATED) and stored_sorts(*key)
    return bool(stored) or key in TAXONOMY or key in PRELUDE or key == ("holds", 2)


def never_entities(body: Term) -> set[Term]:
    """Variables that a body plainly gives a label, a number or a list."""
    found: set[Term] = set()
    for part in subterms(body):
        if isinstance(part, Compound) and part.args:
            sorts = stored_sorts(part.name, len(part.args)) or ()
            found.update(a for a, sort in zip(part.args, sorts, strict=False) if sort not in PLACES)
            if part.name in AGGREGATES or part.name == "length":
                found.add(part.args[-1])
            elif part.name == "is" and isinstance(part.args[-1], Compound):
                found.add(part.args[0])
    return found


def is_hook(key: Key) -> bool:
    return key[0] in HOOKS and key[1] == 2


class Signatures:
    """Sorts, recursion and reach depend on the expanded rules, and expansion depends on them.

    So the loader expands and calls `learn` until nothing changes.
    """

    def __init__(
        self,
        definitions: Mapping[Key, Sequence[Clause]],
        links: list[tuple[str, str]],
        lexicon: Lexicon,
        worker: Worker,
    ) -> None:
        self.links, self.lexicon, self.trust = links, lexicon, worker.limits.trust
        self._definitions, self._worker = definitions, worker
        self._builtins: dict[Key, tuple[Term, ...] | None] = {}
        # A rule may define `close/1` or `member/2`, but not under that name.
        self.names = {
            key: f"{key[0]} rule" if key in WRAPPERS or self.builtin(key) is not None else key[0]
            for key in definitions
        }
        self._keys = {(name, key[1]): key for key, name in self.names.items()}
        self._keys |= {(f"{name}@", key[1] + 1): key for key, name in self.names.items()}
        self._extending = {key for key in definitions if self._may_extend(key)}
        self.sorts: dict[Key, Sorts] = {key: self._evident_sorts(key) for key in definitions}
        self.worldly: set[Key] = set()
        """Predicates that reach the world's facts, and so differ from situation to situation."""
        self._reach: dict[Key, set[Key]] = {key: set() for key in definitions}
        self._procedural: set[Key] = set()

    def defined(self, key: Key) -> Key | None:
        return next((k for k in (key, (tidy(key[0]), key[1])) if k in self._definitions), None)

    def extends(self, key: Key) -> bool:
        """Whether the definition adds to a word of the world, rather than only sharing its name."""
        return key in self._extending

    def meaning(
        self, reading: Reading | None, key: Key | None, label_first: bool
    ) -> tuple[Reading | None, Key | None]:
        """A label and the rule that extends it; or just one, where they only share a name."""
        if key is None or (reading and self.extends(key)):
            return reading, key
        return (reading, None) if label_first else (None, key)

    def own_predicates(self) -> list[Key]:
        """What the rule files define for queries."""
        return sorted(key for key in self._definitions if not (is_hook(key) or key in PRELUDE))

    def builtin(self, key: Key) -> tuple[Term, ...] | None:
        """The meta-arguments of Prolog's predicate of this name, if it has one."""
        if key not in self._builtins:
            found: Any = self._worker.ask(f"builtin({text_of(key[0])},{key[1]})").result
            self._builtins[key] = None if found == "no" else found.args[0]
        return self._builtins[key]

    def known_modes(self, key: Key) -> tuple[Term, ...]:
        """`builtin` for a predicate that the rules call, which needs no worker."""
        return self._builtins.get(key) or ()

    def call(self, key: Key, args: tuple[Term, ...], situation: Term | None) -> Call:
        if situation is None or key not in self.worldly:
            return Call(self.names[key], args)
        return Call(f"{self.names[key]}@", (*args, situation))

    def is_table(self, key: Key) -> bool:
        """Whether the predicate is a list of facts."""
        return all(clause.body == "true" for clause in self._definitions[key])

    def is_relation(self, goal: Goal) -> bool:
        """Whether a goal only finds things, and finds the same whichever arguments it is given."""
        called = (self._keys[part.key] for part in walk(goal) if isinstance(part, Call))
        return _only_finds(goal) and not any(
            self._procedural & {key, *self._reach[key]} for key in called
        )

    def readings(self, key: Key, place: int, word: str) -> Sorts:
        """The sorts in which a word must be tried. Where the rules don't show one, it is both."""
        sort, entities = self.sorts[key][place], self.lexicon.facts.entities
        heads = list(self._heads(key, place))
        lists_ids = any(isinstance(head, str) and head in entities for head in heads)
        may_find = key in self.worldly and any(isinstance(head, Var) for head in heads)
        is_noun = word not in entities and self.lexicon.argument(word)
        return (None, "entity") if not sort and is_noun and (lists_ids or may_find) else (sort,)

    def has_constant(self, key: Key, place: int) -> bool:
        return not all(isinstance(argument, Var) for argument in self._heads(key, place))

    def recursive(self, key: Key) -> bool:
        return key in self._reach[key]

    def cycle_of(self, key: Key) -> set[Key]:
        return {other for other in self._reach[key] if key in self._reach[other]}

    def in_one_cycle(self, caller: Key | None, call: Call) -> bool:
        return caller in self._reach[self._keys[call.key]]

    def goal_sorts(self, goal: Goal) -> Sorts:
        if isinstance(goal, Lookup):
            return goal.sorts or ("label", "label")
        if isinstance(goal, Call):
            return (*self.sorts[self._keys[goal.key]], "situation")[: len(goal.args)]
        return ()

    def variable_sorts(self, body: Goal) -> dict[Var, Sort]:
        sorts: dict[Var, Sort] = {}
        for goal in walk(body):
            if isinstance(goal, Lookup | Call):
                for argument, sort in zip(goal.args, self.goal_sorts(goal), strict=True):
                    if isinstance(argument, Var) and sort:
                        sorts.setdefault(argument, sort)
        for goal in walk(body):
            match goal:
                case Builtin("=" | "==" | "\\=" | "\\==", (Var() as left, Var() as right)):
                    for known, other in ((left, right), (right, left)):
                        if known in sorts:
                            sorts.setdefault(other, sorts[known])
        return sorts

    def learn(self, bodies: Mapping[Key, Sequence[Goal]]) -> bool:
        """Take in the expanded bodies of each predicate's clauses. True if anything was new."""
        before = dict(self.sorts), set(self.worldly), sum(map(len, self._reach.values()))
        for key, goals in bodies.items():
            for clause, body in zip(self._definitions[key], goals, strict=True):
                self._learn_sorts(key, clause, body)
                if key not in PRELUDE and not _only_finds(body):
                    self._procedural.add(key)
                for goal in walk(body):
                    if isinstance(goal, Lookup) and goal.sorts:
                        self.worldly.add(key)
                    elif isinstance(goal, Call):
                        self._reach[key].add(self._keys[goal.key])
        for middle, beyond in self._reach.items():
            for reach in self._reach.values():
                if middle in reach:
                    reach |= beyond
        self.worldly |= {key for key, reach in self._reach.items() if reach & self.worldly}
        return before != (self.sorts, self.worldly, sum(map(len, self._reach.values())))

    def constant(self, term: Term, sort: Sort | None) -> Term:
        """An argument as the facts spell it. One that could never match is refused."""
        if isinstance(term, Var) or sort is None or sort == "number":
            return term
        if not isinstance(term, str | int):
            raise DenotaError(f"this goal can only fail: {_a(sort)} is an atom, as in dog or '12'")
        if sort == "label":
            return tidy(str(term))
        if str(term) not in self.lexicon.views.names(sort):
            raise DenotaError(
                f"{term} is not the id of {_a(sort)}, so this can never be true. To speak of "
                f"some {term}, use a variable: relation(riding, X, Y), type(Y, horse)"
                if sort == "entity" and isinstance(term, str)
                else f"{term} is not the id of {_a(sort)} in this world"
            )
        return str(term)

    def check_holds_ids(self, call: Call, place: int) -> None:
        """An entity is passed here, which `prey(cat).` or `toy(7).` would silently never match."""
        key = self._keys[call.key]
        if place >= key[1] or self.sorts[key][place] or not self.is_table(key):
            return
        values, entities = list(self._heads(key, place)), self.lexicon.facts.entities
        for clause, value in zip(self._definitions[key], values, strict=True):
            if isinstance(value, int):
                raise clause.origin.error(f"ids are atoms: write '{value}'", str(value))
        if values and all(isinstance(v, str) and v not in entities for v in values):
            raise DenotaError(
                f"{key[0]}/{key[1]} lists words such as {values[0]}, but is given an entity; "
                "give it the entity's type"
            )

    def unknown(self, name: str, places: int, tag: str | None) -> UnknownWordError:
        for other, arity in self._definitions:
            if other == name and arity != places:
                return UnknownWordError(f"{name}/{places} is not defined, but {name}/{arity} is")
        if places == 0 or name in _BASE_NAMES:
            return UnknownWordError(f"there is no predicate {name}/{places}")
        own = [other for other, arity in self._definitions if arity == places]
        base = get_close_matches(name, _BASE_NAMES, n=1, cutoff=0.8)
        return self.lexicon.unknown(name, places, tag, [*own, *base])

    def _may_extend(self, key: Key) -> bool:
        """Not if it lists labels (`pet(dog).`), gives them, or is a helper for lists or numbers."""
        if not key[1] or is_hook(key) or is_base(key) or not self.lexicon.predicate(*key):
            return False
        facts, clauses = self.lexicon.facts, self._definitions[key]
        for clause in clauses:
            for argument in arguments_of(clause.head):
                if isinstance(argument, Var):
                    if argument in never_entities(clause.body):
                        return False
                elif not (isinstance(argument, str | int) and str(argument) in facts.entities):
                    is_word = argument in facts.labels if isinstance(argument, str) else True
                    # Otherwise it is meant as an entity, and the loader says that there is none.
                    if is_word and (key[1] > 1 or self.is_table(key)):
                        return False
        goals = (key_of(p) for c in clauses for p in subterms(c.body) if isinstance(p, Compound))
        return self.is_table(key) or any(goal and self._is_not_prologs(goal) for goal in goals)

    def _is_not_prologs(self, key: Key) -> bool:
        named = key in self._definitions or self.lexicon.predicate(*key) or is_base(key)
        return key[0] in (".", ":") or bool(named and (is_base(key) or self.builtin(key) is None))

    def _evident_sorts(self, key: Key) -> Sorts:
        if is_hook(key):
            return HOOKS[key[0]], None
        if key in PRELUDE:
            return "entity", "label"
        if self.extends(key):
            return entity_sorts(key[1])
        entities = self.lexicon.facts.entities
        columns = [list(self._heads(key, place)) for place in range(key[1])]
        return tuple(
            "entity"
            if column and all(isinstance(a, str) and a in entities for a in column)
            else None
            for column in columns
        )

    def _learn_sorts(self, key: Key, clause: Clause, body: Goal) -> None:
        if is_hook(key) or not (found := self.variable_sorts(body)):
            return
        sorts = list(self.sorts[key])
        for place, argument in enumerate(arguments_of(clause.head)):
            sort = found.get(argument) if isinstance(argument, Var) else None
            if sorts[place] is None and sort and self._admits(key, place, sort):
                sorts[place] = sort
        self.sorts[key] = tuple(sorts)

    def _admits(self, key: Key, place: int, sort: Sort) -> bool:
        """Whether every clause's head has, at this place, something of that sort."""
        values = list(self._heads(key, place))
        for clause, head in zip(self._definitions[key], values[:], strict=True):
            for part in subterms(clause.body):  # a default, as in `( owns(X, Y) ; Y = none )`
                if isinstance(part, Compound) and part.name == ";":
                    values += [
                        goal.args[-1]
                        for goal in subterms(part)
                        if isinstance(goal, Compound) and (goal.name, *goal.args[:1]) == ("=", head)
                    ]
        ids = self.lexicon.views.names(sort) if sort in PLACES else None
        return all(
            isinstance(value, Var)
            or (isinstance(value, str | int) and (ids is None or str(value) in ids))
            for value in values
        )

    def _heads(self, key: Key, place: int) -> Iterable[Term]:
        return (arguments_of(clause.head)[place] for clause in self._definitions[key])


def _only_finds(goal: Goal) -> bool:
    """No test or other builtin of the author's: those are sealed, or else they commit."""
    return not any(
        (isinstance(part, Written) and part.sealed)
        or (isinstance(part, Builtin) and part.name in COMMITTING)
        for part in walk(goal)
    )


def _a(sort: str) -> str:
    return f"an {sort}" if sort == "entity" else f"a {sort}"
