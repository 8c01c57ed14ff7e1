"""What a caller must know of a predicate: its arguments' sorts, and whether it is a set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from denota.engine.language import sorts, syntax
from denota.engine.language.core import (
    Answers,
    Call,
    Equal,
    Goal,
    Key,
    Not,
    Or,
    Prolog,
    walk,
)
from denota.engine.language.drafts import Choice, Holds, Stored
from denota.engine.language.modes import list_places, tested_places
from denota.engine.language.names import HOOKS, Names, Predicate
from denota.engine.language.sorts import ATOM, HINT, IDS, UNKNOWN, WORD, Sorter, Sorts
from denota.engine.rules import sandbox
from denota.engine.rules.reading import Clause
from denota.engine.tables import LABELS
from denota.engine.terms import Compound, Term, Var, arguments_of, name_of, subterms, variables_of

Drafts = Sequence[tuple[Clause, Goal]]


@dataclass
class Signature:
    sorts: list[Sorts]
    is_table: bool = False
    """It is a list of ground facts."""
    worldly: bool = False
    """It is about the world: it reads facts, or lists ids."""
    is_set: bool = False
    """Its goals may run in any order. If not, it is a procedure: Prolog runs it as written."""
    is_pure: bool = True
    commits: bool = False
    """Its answers may depend on which arguments are given."""
    is_tabled: bool = False
    group: frozenset[Key] = frozenset()
    """If it is recursive, the predicates that it is defined together with."""
    modes: list[frozenset[int]] = field(default_factory=lambda: [frozenset()])
    """For a procedure, the sets of places of which one must be given."""
    outputs: frozenset[int] = frozenset()
    """For a procedure, the places that must not be given, as a choice could depend on them."""

    @property
    def subject(self) -> int | None:
        """The place of what the predicate is about, for each of which a cut chooses."""
        if self.sorts and self.sorts[0] and self.sorts[0] <= {*LABELS, "sense", "noun"}:
            return 0
        return next((n for n, found in enumerate(self.sorts) if found and found <= IDS), None)


def calls(drafts: Drafts, names: Names) -> Iterator[Key]:
    """The predicates that some clauses call, or may use as nouns."""
    for clause, draft in drafts:
        for part in walk(draft):
            yield from filter(None, [_key_of(part)])
            if isinstance(part, Stored) and not part.label.is_word:
                pairs = zip(part.args, part.label.sources[0].sorts, strict=True)
                yield from names.nouns((arg for arg, sort in pairs if sort == "entity"), clause)
            elif isinstance(part, Stored | Call | Equal):
                yield from names.nouns(part.args, clause)


def sign(
    group: Mapping[Key, Drafts], uses: set[Key], names: Names, known: dict[Key, Signature]
) -> None:
    """Add the signatures of predicates that are defined together, and that use those `known`."""
    predicates = [names.predicates[key] for key in group]
    used = [known[key] for key in uses if key not in group]
    recursive = not uses.isdisjoint(group)
    for predicate in predicates:
        is_table = not group[predicate.key] and not predicate.is_changeable
        known[predicate.key] = Signature([UNKNOWN] * predicate.key.arity, is_table)
    _infer_sorts(group, names, known, rounds=2 + len(group) if recursive else 1)

    drafts = [draft for some in group.values() for draft in some]
    goals = [part for _, body in drafts for part in walk(body)]
    built_in = [goal.term for goal in goals if isinstance(goal, Prolog) and not goal.key]
    written = {name_of(part) for clause, _ in drafts for part in subterms(clause.body)}

    is_pure = all(s.is_pure for s in used) and not any(p.is_changeable for p in predicates)
    is_pure &= all(map(_is_pure, built_in))
    commits = any(s.commits for s in used) or bool(written & sandbox.COMMITTING) or not is_pure

    worldly = any(s.worldly for s in used) or any(isinstance(g, Stored | Holds) for g in goals)
    worldly |= any(p.extends or p.is_hook for p in predicates)
    worldly |= any(s and s <= IDS for p in predicates for s in known[p.key].sorts)

    unsettled = recursive and any(_is_unsettled(*draft, group) for draft in drafts)
    on_terms = recursive and any(_takes_terms_apart(*draft, group) for draft in drafts)
    procedural = not is_pure or unsettled or on_terms or any(map(_is_endless, built_in))
    procedural |= not written.isdisjoint(("var", "nonvar"))  # which ask how far Prolog has got
    procedural |= any(p.is_helper or p.modes for p in predicates)
    procedural |= any(_has_inner_cut(clause) for clause, _ in drafts)
    if not worldly and recursive:  # reachability in a list of facts is a set, and ends on a cycle
        procedural |= any(map(_computes, goals))
    elif not worldly:  # one clause of tests and arithmetic has no order or repeats to keep
        procedural |= len(drafts) != 1 or not all(map(_is_a_function, goals))

    for predicate in predicates:
        own = known[predicate.key]
        own.worldly, own.is_pure, own.commits = worldly, is_pure, commits or bool(predicate.modes)
        own.is_set = bool(predicate.extends) if own.is_table else not procedural
        own.group = frozenset(group if recursive else ())
        own.is_tabled = recursive and worldly and is_pure and not unsettled
    for predicate in predicates * (2 if recursive else 1):
        if not known[predicate.key].is_set:
            _find_modes(predicate, group[predicate.key], known)


def _infer_sorts(
    group: Mapping[Key, Drafts], names: Names, known: dict[Key, Signature], rounds: int
) -> None:
    for _ in range(rounds):
        sorter = Sorter(names.lexicon, lambda key: known[key].sorts)
        for key, drafts in group.items():
            predicate = names.predicates[key]
            heads = [(clause.head, sorter.of(body)) for clause, body in drafts]
            heads = heads or [(clause.head, {}) for clause in predicate.clauses]
            found = [
                sorts.either(
                    sorting.get(arg, UNKNOWN) if isinstance(arg, Var) else sorter.of_constant(arg)
                    for head, sorting in heads
                    for arg in [arguments_of(head)[place]]
                )
                for place in range(key.arity)
            ]
            for args in (arguments_of(head) for head, _ in heads if drafts):  # as in same(X, X)
                for place, arg in enumerate(args):
                    twins = (found[n] for n, other in enumerate(args) if other == arg)
                    found[place] = found[place] or sorts.either(twins)
            # Only a goal that surely gives a number may be compared with one by its value.
            found = [place if "number" in place else place - HINT for place in found]
            is_about_entities = all(not place or "entity" in place for place in found)
            if predicate.extends and predicate.origin.file.format == 1 and not is_about_entities:
                predicate.extends = None  # in that format, such a definition hides the word
            if predicate.extends:
                found = list(sorter.of_places(Stored(predicate.extends, (Var("_"),) * key.arity)))
            if subject := HOOKS.get(key[:2]):
                found[0] = frozenset({subject})
            known[key].sorts = [s - WORD | ATOM if s & WORD else s for s in found]


def _find_modes(predicate: Predicate, drafts: Drafts, known: Mapping[Key, Signature]) -> None:
    own = known[predicate.key]

    def modes_of(key: Key) -> list[frozenset[int]]:
        """Within the recursion, a choice of lists is left to whoever called it."""
        modes = known[key].modes
        return [frozenset.intersection(*modes)] if key in own.group else modes

    needed = tested_places(drafts, modes_of)
    outputs = {place for place, mode in enumerate(predicate.modes) if mode in ("min", "max")}
    if own.worldly and own.is_pure:
        is_a_set = predicate.modes and not needed
        needed |= {0} if own.subject == 0 and own.sorts[0] <= IDS and not is_a_set else set()
        if own.commits and not predicate.is_helper:
            outputs |= {n for n, found in enumerate(own.sorts) if found and "term" not in found}
    lists = [] if needed or own.worldly else list_places(predicate.clauses)
    own.modes = [frozenset({place}) for place in lists] or [needed]
    own.outputs = frozenset(outputs) - own.modes[0]
    given = frozenset.intersection(*own.modes)
    own.sorts = [s or (s if n in given else sorts.TERM) for n, s in enumerate(own.sorts)]


def _key_of(goal: Goal) -> Key | None:
    return goal.key if isinstance(goal, Call | Prolog) else None


def _is_pure(goal: Term) -> bool:
    name, args = name_of(goal), arguments_of(goal)
    if name == "call":
        return bool(name_of(args[0]))
    return name == "synset_type" or sandbox.is_pure(name, args)


def _is_unsettled(clause: Clause, body: Goal, group: Mapping[Key, Drafts]) -> bool:
    """Whether recursion passes through a negation, an aggregate or a choice, or may do so."""
    closed = (part for part in walk(body) if isinstance(part, Not | Answers | Prolog))
    through = any(_key_of(inner) in group for part in closed for inner in walk(part))
    return through or _has_inner_cut(clause)


def _has_inner_cut(clause: Clause) -> bool:
    outer = syntax.listed(clause.body, *syntax.CONJUNCTIONS)
    return any(part == "!" for goal in outer if goal != "!" for part in subterms(goal))


def _is_endless(goal: Term) -> bool:
    bounds = arguments_of(goal)[1:2] if name_of(goal) == "between" else ()
    return goal == "repeat" or bounds in (("inf",), ("infinite",))


def _takes_terms_apart(clause: Clause, body: Goal, group: Mapping[Key, Drafts]) -> bool:
    passed = [part.args for part in walk(body) if isinstance(part, Call) and part.key in group]
    passed += [part.args for part in walk(body) if isinstance(part, Equal) and passed]
    args = (arg for some in (arguments_of(clause.head), *passed) for arg in some)
    return any(isinstance(arg, Compound | tuple) and variables_of(arg) for arg in args)


def _computes(goal: Goal) -> bool:
    gives = isinstance(goal, Prolog) and goal.modes != (goal.variables,)
    return gives or isinstance(goal, Answers)


def _is_a_function(goal: Goal) -> bool:
    if isinstance(goal, Prolog):
        return name_of(goal.term) in sandbox.FUNCTIONS and not goal.key
    return not isinstance(goal, Call | Answers | Or | Choice)
