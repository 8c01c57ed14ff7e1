"""Two cautious checks that let a hook run faster. Where one cannot be sure, it says no."""

from dataclasses import dataclass, replace

from denota.engine.rules.goals import (
    Builtin,
    Call,
    Distinct,
    Goal,
    Lookup,
    Rule,
    Written,
    own_terms,
    subgoals,
    walk,
)
from denota.engine.rules.program import Program
from denota.engine.rules.reading import Key
from denota.engine.terms import Term, Var, variables_of
from denota.engine.views import PLACES

_IDENTITY_TESTS = {"=", "\\=", "==", "\\==", "dif", "var", "nonvar"}


def is_local(program: Program, hook: Key) -> bool:
    """Whether every answer rests only on facts that are linked to its entity or situation.

    A shard holds all the situations that share an entity, so such a hook can run shard by shard.
    Reading each body from left to right, the first lookup may range freely; every later one must
    mention an entity or situation that an earlier one gave. Nothing may range freely under a
    negation, an aggregate or a cut, since those look at all answers at once.
    """
    if not program.is_pure(program.closure([hook])):
        return False
    try:
        anchored = _Anchoring(program).settle(hook)
    except _NotLocal:
        return False
    return anchored is None or 0 in anchored.known


def ignores_ids(program: Program, hook: Key) -> bool:
    """Whether ids are only passed on and compared, so that integers can stand in for them."""
    keys = program.closure([hook])
    rules = (rule for key in keys for rule in program.rules[key])
    moded = any(getattr(program.tables.get(key), "name", "/") != "/" for key in keys)
    return program.is_pure(keys) and not moded and all(_ignores_ids(r, program) for r in rules)


def _ignores_ids(rule: Rule, program: Program) -> bool:
    places: dict[Term, str] = {}
    elsewhere: list[Term] = []
    tests = []
    for goal in (rule.head, *walk(rule.body)):
        if isinstance(goal, Builtin) and goal.name in _IDENTITY_TESTS:
            tests.append(own_terms(goal))
        elif isinstance(goal, Call) or (isinstance(goal, Lookup) and goal.sorts):
            sorts = program.sorts[goal.key] if isinstance(goal, Call) else goal.sorts or ()
            for argument, sort in zip(goal.args, sorts, strict=True):
                if sort is None or sort not in PLACES:
                    elsewhere.append(argument)
                elif not isinstance(argument, Var) or places.setdefault(argument, sort) != sort:
                    return False
        else:
            elsewhere += own_terms(goal)
    for operands in tests:
        if len({places.get(operand) for operand in operands}) > 1 or operands[0] not in places:
            elsewhere += operands
    return not any(variable in places for variable in variables_of(tuple(elsewhere)))


class _NotLocal(Exception):
    pass


@dataclass(frozen=True)
class _Anchor:
    """Whether a lookup has chosen a shard, and what is known to be in it.

    `known` holds variables within a body, and argument positions across a call.
    """

    chosen: bool
    known: frozenset[Term]


class _Anchoring:
    """Follows anchors through goals. None stands for a point that cannot be reached."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._exits: dict[tuple[Key, _Anchor], _Anchor | None] = {}

    def settle(self, key: Key) -> _Anchor | None:
        """Go over the calls met so far until recursion adds nothing."""
        start = key, _Anchor(False, frozenset())
        self._exits[start] = None
        while True:
            before = dict(self._exits)
            for (called, entry), found in before.items():
                for rule in self._program.rules[called]:
                    found = _either(found, self._rule(rule, entry))
                self._exits[called, entry] = found
            if before == self._exits:
                return before[start]

    def _rule(self, rule: Rule, entry: _Anchor) -> _Anchor | None:
        if not entry.chosen and Builtin("!", ()) in walk(rule.body):
            entry = replace(entry, chosen=True)
        anchor = _variables(entry, rule.head)
        return _positions(self._goal(rule.body_given(anchor.known), anchor), rule.head)

    def _goal(self, goal: Goal, anchor: _Anchor | None) -> _Anchor | None:
        if anchor is None:
            return None
        parts = subgoals(goal)
        match goal:
            case Lookup(_, args) if goal.sorts:
                places = {a for a, sort in zip(args, goal.sorts, strict=True) if sort in PLACES}
                if anchor.chosen and not places & anchor.known:
                    raise _NotLocal
                return _Anchor(True, anchor.known | {a for a in places if isinstance(a, Var)})
            case Call():
                entry = _positions(anchor, goal)
                assert entry
                found = self._exits.setdefault((goal.key, entry), None)
                after = found and _variables(found, goal)
                return after and _Anchor(after.chosen, anchor.known | after.known)
            case Written():
                return self._goal(parts[0], anchor)
            case Distinct(template, inner):
                after = self._goal(inner, anchor)
                return after and _Anchor(after.chosen, anchor.known | after.known & set(template))
            case Builtin(",", _):
                return self._goal(parts[1], self._goal(parts[0], anchor))
            case Builtin(";", _):
                return _either(self._goal(parts[0], anchor), self._goal(parts[1], anchor))
            case Builtin("->" | "*->" | "once", _):
                after = self._goal(parts[0], replace(anchor, chosen=True))
                after = after and replace(after, chosen=anchor.chosen)
                return self._goal(parts[1], after) if parts[1:] else after
            case Builtin("=", (Var() as left, Var() as right)) if anchor.known & {left, right}:
                return replace(anchor, known=anchor.known | {left, right})
            case Builtin("var", (Var() as variable,)) if variable in anchor.known:
                return None
        inside: _Anchor | None = replace(anchor, chosen=True)
        for part in parts:  # the second goal of forall/2 sees what the first one bound
            after = self._goal(part, inside)
            inside = after if isinstance(goal, Builtin) and goal.name == "forall" else inside
        return anchor


def _either(first: _Anchor | None, second: _Anchor | None) -> _Anchor | None:
    if first is None or second is None:
        return first or second
    return _Anchor(first.chosen or second.chosen, first.known & second.known)


def _positions(anchor: _Anchor | None, call: Call) -> _Anchor | None:
    if anchor is None:
        return None
    known = (n for n, arg in enumerate(call.args) if isinstance(arg, Var) and arg in anchor.known)
    return _Anchor(anchor.chosen, frozenset(known))


def _variables(anchor: _Anchor, call: Call) -> _Anchor:
    known = (arg for n, arg in enumerate(call.args) if n in anchor.known and isinstance(arg, Var))
    return _Anchor(anchor.chosen, frozenset(known))
