"""A checked set of rules, ready for a worker, and the facts that each goal of it needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import orjson

from denota.engine.rules import sandbox
from denota.engine.rules.files import RuleFile
from denota.engine.rules.goals import (
    COMMITTING,
    Builtin,
    Call,
    Goal,
    Lookup,
    Rule,
    conjuncts,
    goal_variables,
    own_terms,
    place_of,
    to_prove,
    to_run,
    walk,
)
from denota.engine.rules.ordering import steps
from denota.engine.rules.reading import Key
from denota.engine.rules.signatures import Signatures, Sorts
from denota.engine.terms import Term, Var, compound, text_of
from denota.engine.views import Need

_Choices = tuple[str, ...] | None
"""The atoms that an argument may be, or None if it may be anything."""

_TRUE = Builtin("true", ())
_ADDED_BY_LOADER = {">>", "^", "remembered", "given"}
_EVERYTHING = [
    *(Need(name, 1) for name in ("entity", "situation")),
    *(Need(name, 2) for name in ("in_situation", "type", "synset", "attribute", "entity_name")),
    *(Need("relation", 3), Need("box", 5), Need("wordnet_link", 2), Need("noun_synset", 2)),
]


@dataclass
class Program:
    files: tuple[RuleFile, ...]
    signatures: Signatures
    rules: dict[Key, list[Rule]] = field(default_factory=dict)
    """By their names in Prolog."""
    sorts: dict[Key, Sorts] = field(default_factory=dict)
    tables: dict[Key, Term] = field(default_factory=dict)
    """What to declare for each predicate that is tabled."""
    hooks: dict[str, list[Key]] = field(default_factory=dict)
    """For each hook, a predicate for each file that defines it."""
    pieces: dict[Key, list[Key]] = field(default_factory=dict)
    """For each of those, predicates of one clause that together give the same answers."""
    imports: list[Term] = field(default_factory=list)
    directives: list[Key] = field(default_factory=list)
    atoms: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @property
    def links(self) -> list[tuple[str, str]]:
        return self.signatures.links

    def closure(self, roots: Iterable[Key]) -> list[Key]:
        """The predicates that running these may call, themselves included."""
        found = dict.fromkeys([*roots, *self.directives])
        waiting = list(found)
        while waiting:
            for goal in self.goals([waiting.pop()]):
                if isinstance(goal, Call) and goal.key not in found:
                    found[goal.key] = None
                    waiting.append(goal.key)
                elif self._reaches_anything(goal):
                    return list(self.rules)
        return list(found)

    def goals(self, keys: Iterable[Key]) -> Iterator[Goal]:
        return (goal for key in keys for rule in self.rules[key] for goal in walk(rule.body))

    def commits(self, key: Key) -> bool:
        """Whether its answers may depend on which arguments are given, as after a cut."""
        goals = self.goals(self.closure([key]))
        return any(isinstance(goal, Builtin) and goal.name in COMMITTING for goal in goals)

    def entries(self, key: Key) -> set[int]:
        """The arguments from which every rule can start, without going through all its facts."""

        def starts(rule: Rule, argument: Term) -> bool:
            first = steps(rule.body_given([argument]))[0]
            return not isinstance(argument, Var) or argument in goal_variables(first)

        rules = self.rules[key]
        return {n for n in range(key[1]) if all(starts(r, r.head.args[n]) for r in rules)}

    def inputs(self, key: Key) -> set[int]:
        """The arguments that some rule tests without finding them."""
        return {
            place
            for rule in self.rules[key]
            for goal in walk(rule.body)
            if isinstance(goal, Builtin) and goal.name == "given"
            for place, argument in enumerate(rule.head.args)
            if argument == goal.args[0]
        }

    def is_pure(self, keys: Iterable[Key]) -> bool:
        """Whether the answers depend on the facts and the rules alone."""
        goals = (goal for goal in self.goals(keys) if isinstance(goal, Builtin))
        return not self.directives and all(map(_is_pure, goals))

    def needs(self, goal: Goal) -> set[Need]:
        """Every fact that the goal may reach. Labels given as constants are followed into rules."""
        needs: set[Need] = set()
        seen: set[tuple[Key, tuple[_Choices, ...]]] = set()
        waiting: list[tuple[Goal, dict[Term, _Choices]]] = [(goal, {})]
        waiting += [(Call(key[0], ()), {}) for key in self.directives]
        while waiting:
            body, known = waiting.pop()
            for part in walk(body):
                given = tuple((a,) if isinstance(a, str) else known.get(a) for a in own_terms(part))
                if isinstance(part, Lookup):
                    needs.update(_needs_of(part, given))
                elif isinstance(part, Call) and (part.key, given) not in seen:
                    seen.add((part.key, given))
                    for rule in self.rules[part.key]:
                        pairs = zip(rule.head.args, given, strict=True)
                        bound = self._listed_values(rule.body)
                        bound.update((a, atoms) for a, atoms in pairs if atoms)
                        waiting.append((rule.body, bound))
                elif self._reaches_anything(part):
                    stored = (
                        g for g in self.goals(self.rules) if isinstance(g, Lookup) and g.sorts
                    )
                    needs.update(_EVERYTHING, (Need(g.name, len(g.args)) for g in stored))
        return needs

    def _listed_values(self, body: Goal) -> dict[Term, _Choices]:
        """What `member(R, [on, in])` or a table of facts confines a variable to.

        Such a goal also narrows the lookups before it, as long as nothing else comes between.
        """
        listed: dict[Term, _Choices] = {}
        for goal in () if self.signatures.trust else conjuncts(body):
            columns: list[tuple[Term, Iterable[Term]]] = []
            match goal:
                case Builtin("member" | "memberchk", (Var() as variable, tuple(items))):
                    columns = [(variable, items)]
                case Call(_, args) if all(r.body == _TRUE for r in self.rules[goal.key]):
                    heads = [rule.head.args for rule in self.rules[goal.key]]
                    columns = list(zip(args, zip(*heads, strict=True), strict=False))
                case Lookup():
                    continue
                case _:
                    break
            for argument, values in columns:
                if isinstance(argument, Var) and all(isinstance(value, str) for value in values):
                    listed[argument] = tuple(map(str, values))
        return listed

    def clauses(self, keys: Iterable[Key]) -> list[str]:
        return [text_of(rule.to_run()) for key in keys for rule in self.rules[key]]

    def install_step(self, keys: list[Key]) -> bytes:
        """The step that gives a worker these predicates, which must be a closure."""
        before = [compound("dynamic", compound("/", *key)) for key in keys] + self.imports
        after = [compound("table", self.tables[key]) for key in keys if key in self.tables]
        after += [name for name, _ in self.directives]
        directives = (
            *(compound("before", text_of(goal)) for goal in before),
            *(compound("after", text_of(goal)) for goal in after),
        )
        proofs = [_for_proofs(rule) for key in keys for rule in self.rules[key]]
        lists = (orjson.dumps(part) for part in (self.clauses(keys), proofs, self.links))
        return b"install(%s,%s)" % (text_of(directives).encode(), b",".join(lists))

    def _reaches_anything(self, goal: Goal) -> bool:
        """Whether a trusted goal may call or assert something that the loader has not seen."""
        if not isinstance(goal, Builtin) or goal.name in _ADDED_BY_LOADER:
            return False
        if goal.name == "call":
            return not isinstance(goal.args[0], Goal)
        modes = self.signatures.known_modes((goal.name, len(goal.args)))
        return not _is_pure(goal) and (":" in modes or "//" in modes) and goal.name != "format"


def _is_pure(goal: Builtin) -> bool:
    if goal.name == "call":
        return isinstance(goal.args[0], Goal)
    args = tuple("goal" if isinstance(arg, Goal) else arg for arg in goal.args)
    return goal.name in _ADDED_BY_LOADER or sandbox.is_pure(goal.name, args)


def _needs_of(goal: Lookup, given: tuple[_Choices, ...]) -> list[Need]:
    if goal.sorts:
        labels = given[goal.sorts.index("label")] if "label" in goal.sorts else None
        return [Need(goal.name, len(goal.args), label) for label in labels or [None]]
    nouns = (given[1] or [None]) if goal.name == "synset_isa" else []
    links = [] if goal.name == "synset_type" else [Need("wordnet_link", 2)]
    return [*links, *(Need("noun_synset", 2, noun) for noun in nouns)]


def _for_proofs(rule: Rule) -> str:
    head, body = to_run(rule.head, None), to_prove(rule.body, rule.origin)
    return text_of(compound("rule", head, rule.written, body, place_of(rule.origin)))
