"""What a caller must know of a predicate: its arguments' sorts, and whether it is a set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from denota.engine.language import sorts, syntax
from denota.engine.language.core import (
    NONE,
    Answers,
    Call,
    Equal,
    First,
    Goal,
    Key,
    Not,
    Or,
    Prolog,
    Written,
    conjuncts,
    walk,
)
from denota.engine.language.drafts import Choice, Holds, Stored
from denota.engine.language.names import HOOKS, Names, Predicate
from denota.engine.language.sorts import HINT, IDS, UNKNOWN, Sorter, Sorts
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
    """The planner may reorder its goals. Otherwise it is a procedure, which Prolog runs as written."""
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
        for wanted in (IDS, LABELS):
            for place, found in enumerate(self.sorts):
                if found and found <= wanted:
                    return place
        return None


def calls(goal: Goal, names: Names, clause: Clause) -> Iterator[Key]:
    """The predicates that a draft calls, or may use as nouns."""
    for part in walk(goal):
        if isinstance(part, Call | Prolog) and part.key:
            yield part.key
        if isinstance(part, Stored) and part.label.sources[0].label is None:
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
    is_pure = all(s.is_pure for s in used) and not any(p.is_changeable for p in predicates)
    is_pure &= all(map(_is_pure, built_in))
    worldly = any(s.worldly for s in used) or any(isinstance(g, Stored | Holds) for g in goals)
    worldly |= any(p.extends or p.is_hook for p in predicates)
    worldly |= any(s and s <= IDS for p in predicates for s in known[p.key].sorts)
    unsettled = recursive and any(_is_unsettled(*draft, group) for draft in drafts)
    procedural = not is_pure or unsettled or any(p.is_helper or p.modes for p in predicates)
    procedural |= any(map(_is_endless, built_in)) or any(_has_inner_cut(c) for c, _ in drafts)
    on_terms = recursive and any(_takes_terms_apart(*draft, group) for draft in drafts)
    if recursive:
        procedural |= on_terms
        procedural |= not worldly and any(_computes(goal) for goal in goals)
    elif not worldly:  # one clause of tests and arithmetic has no order or repeats to keep
        procedural |= len(drafts) != 1 or not all(map(_is_a_function, goals))

    commits = any(s.commits for s in used) or any(
        name_of(part) in sandbox.COMMITTING
        for clause, _ in drafts
        for part in subterms(clause.body)
    )
    left_recursive = any(_key_of(part) in group for _, b in drafts for part in conjuncts(b)[:1])
    for predicate in predicates:
        own = known[predicate.key]
        own.worldly, own.is_pure = worldly, is_pure
        own.is_set = bool(predicate.extends) if own.is_table else not procedural
        own.commits = commits or bool(predicate.modes) or not is_pure
        own.group = frozenset(group if recursive else ())
        own.is_tabled = (
            recursive
            and is_pure
            and not unsettled
            and (worldly or (left_recursive and not on_terms))
        )
    for predicate in predicates * (2 if recursive else 1):
        if not (own := known[predicate.key]).is_set:
            own.modes = _modes(predicate, group[predicate.key], known)
            own.outputs = _outputs(predicate, own)
            needed = frozenset.intersection(*own.modes)
            own.sorts = [s or (s if n in needed else sorts.TERM) for n, s in enumerate(own.sorts)]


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
            if predicate.extends and predicate.origin.file.format == 1:
                if any(place and "entity" not in place for place in found):
                    predicate.extends = None  # such a definition hid the word
            if predicate.extends:
                found = list(sorter.of_places(Stored(predicate.extends, (Var("_"),) * key.arity)))
            if subject := HOOKS.get(key[:2]):
                found[0] = frozenset({subject})
            known[key].sorts = found


def _modes(
    predicate: Predicate, drafts: Drafts, known: Mapping[Key, Signature]
) -> list[frozenset[int]]:
    """A place is needed if some clause tests its variable before anything has bound it."""
    needed, lists = set(), set()
    own = known[predicate.key]
    for clause, body in drafts:
        args = arguments_of(clause.head)
        tested = _tested(body, NONE, frozenset(variables_of(args)), known)
        for variable in tested:
            needed.add(next(n for n, arg in enumerate(args) if variable in variables_of(arg)))
        lists |= {n for n, arg in enumerate(args) if name_of(arg) == "[|]"}
    if own.worldly and own.subject == 0 and own.sorts[0] <= IDS and own.is_pure:
        needed.add(0)
    if lists and not needed and not own.worldly:
        return [frozenset({place}) for place in sorted(lists)]
    return [frozenset(needed)]


def _outputs(predicate: Predicate, own: Signature) -> frozenset[int]:
    found = {place for place, mode in enumerate(predicate.modes) if mode in ("min", "max")}
    if own.worldly and own.commits and own.is_pure and not predicate.is_helper:
        found |= {n for n, sorts in enumerate(own.sorts) if sorts and "term" not in sorts}
    return frozenset(found) - own.modes[0]


def _tested(
    body: Goal, bound: frozenset[Var], head: frozenset[Var], known: Mapping[Key, Signature]
) -> frozenset[Var]:
    found = NONE
    for part in conjuncts(body):
        modes: Sequence[frozenset[Var]] = [NONE]
        match part:
            case Prolog():
                modes = part.modes
            case Not(inputs) | Answers(inputs) if not isinstance(part, First):
                modes = [inputs]
            case Call(key, args):
                places = known[key].modes
                modes = [frozenset(variables_of(tuple(args[n] for n in mode))) for mode in places]
            case First(_, inner) | Holds(_, inner):
                modes = [_tested(inner, bound, head, known)]
            case Choice(_, condition, then, otherwise):
                ways = Or(part.variables, (Written("", condition), otherwise))
                after = _tested(then, bound | condition.body.variables, head, known)
                modes = [_tested(ways, bound, head, known) | after]
            case Or(_, parts):
                modes = [NONE.union(*(_tested(way, bound, head, known) for way in parts))]
        found |= min(((mode & head) - bound for mode in modes), key=len)
        bound |= part.variables | getattr(getattr(part, "body", part), "variables", NONE)
    return found


def _key_of(goal: Goal) -> Key | None:
    return goal.key if isinstance(goal, Call | Prolog) else None


def _is_pure(goal: Term) -> bool:
    name, args = name_of(goal), arguments_of(goal)
    if name == "call":
        return bool(name_of(args[0]))
    return name == "synset_type" or sandbox.is_pure(name, args)


def _is_unsettled(clause: Clause, body: Goal, group: Mapping[Key, Drafts]) -> bool:
    """Whether recursion meets a cut, or passes through a negation, an aggregate or a choice."""
    closed = (part for part in walk(body) if isinstance(part, Not | Answers | Prolog))
    through = any(_key_of(inner) in group for part in closed for inner in walk(part))
    return through or "!" in syntax.listed(clause.body, *syntax.CONTROL)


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
    return isinstance(goal, Answers) or (
        isinstance(goal, Prolog) and goal.modes != (goal.variables,)
    )


def _is_a_function(goal: Goal) -> bool:
    if isinstance(goal, Prolog):
        return name_of(goal.term) in sandbox.FUNCTIONS and not goal.key
    return not isinstance(goal, Call | Answers | Or | Choice)
