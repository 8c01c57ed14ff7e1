"""Plans and procedures as Prolog text, and all that must be loaded before each can run."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import msgspec

from denota.engine.columns.facts import CodedFacts
from denota.engine.language import core
from denota.engine.language.core import (
    Aggregate,
    And,
    Call,
    Closure,
    Equal,
    First,
    Goal,
    Key,
    Lookup,
    Not,
    Or,
    Prolog,
)
from denota.engine.language.program import Program
from denota.engine.planning.planner import Planner
from denota.engine.prolog.procedures import Procedures, guarded
from denota.engine.tables import Source
from denota.engine.terms import Compound, Term, arguments_of, compound, text_of


class Mode(NamedTuple):
    """A predicate that is a set, as planned for when some places are given."""

    key: Key
    given: frozenset[int]


Need = Source | Mode | Key
"""Facts, a set's rules, or a procedure's clauses."""


class Script:
    def __init__(self, program: Program, planner: Planner, facts: CodedFacts) -> None:
        self._program, self._planner, self._facts = program, planner, facts
        self._procedures = Procedures(program, planner, self.formula)
        self._installs: dict[Need, tuple[str, list[Need]]] = {}
        self._serials = count()

    def formula(self, goal: Goal, needs: list[Need]) -> Term:
        """The goal as `sat/1` takes it. What it calls is added to `needs`."""
        match goal:
            case Lookup(name, args):
                needs.append(goal.source)
                return compound("fact", compound(name, *args))
            case Call(key, args, given):
                needs.append(Mode(key, given))
                return compound("rule", compound(_name(Mode(key, given)), *args))
            case Equal(args):
                return Compound("equal", args)
            case And(parts):
                return compound("and", tuple(self.formula(part, needs) for part in parts))
            case Not(_, body):
                return compound("not", self.formula(body, needs))
            case Prolog(modes=(given,)) if not goal.sealed:
                return self._prolog(goal, needs)
            case Or(shared, parts):
                ways = compound("or", tuple(self.formula(part, needs) for part in parts))
                return compound("exists", next(self._serials), tuple(sorted(shared)), ways)
        # No value but those of its inputs may reach inside, so it runs on a copy of its variables.
        given = goal.modes[0] if isinstance(goal, Prolog) else vars(goal)["inputs"]
        given |= {goal.start} if isinstance(goal, Closure) else set()
        own, outputs = sorted(given), tuple(sorted(goal.variables - given))
        copy, found = core.apart((goal, outputs), given)
        inner = compound("exists", next(self._serials), (*own, *found), self._sealed(copy, needs))
        return compound("and", (inner, compound("equal", found, outputs)))

    def closure(self, needs: Iterable[Need]) -> list[Need]:
        """With all that they need in turn. Directives come last, as loading one runs it."""
        found = list(dict.fromkeys([*needs, *self._procedures.always]))
        for need in found:
            if not isinstance(need, Source):
                found += dict.fromkeys(more for more in self._install(need)[1] if more not in found)
        labels = (need for need in found if isinstance(need, Source) and need.label is not None)
        spare = {need for need in labels if need._replace(label=None) in found}
        kept = (need for need in found if need not in spare)
        return sorted(kept, key=lambda need: need in self._program.directives)

    def steps(self, need: Need) -> Iterator[bytes]:
        """The steps of requests.pl that load it."""
        if not isinstance(need, Source):
            yield self._install(need)[0].encode()
            return
        name = text_of(need.name)
        if need.label is None:  # single labels would otherwise be there twice
            yield f"unload({name}/{need.arity})".encode()
        columns = [self._facts.codes.decode(column) for column in self._facts.columns(need)]
        yield b"load(%s,%s)" % (name.encode(), listed(columns))

    def _sealed(self, goal: Goal, needs: list[Need]) -> Term:
        if isinstance(goal, Prolog):
            return self._prolog(goal, needs)
        assert isinstance(goal, Aggregate | First | Closure)
        body = self.formula(goal.body, needs)
        if isinstance(goal, Closure):
            return compound(
                "closure", goal.start, goal.end, compound("step", goal.before, goal.after, body)
            )
        order = tuple(compound(how, variable) for how, variable in goal.order)
        answers = compound("answers", goal.members, order, body)
        if isinstance(goal, Aggregate):
            formula = compound(goal.function, goal.value or (), answers, goal.result)
            return compound("rule", guarded(compound("sat", formula), goal.origin, trusted=True))
        return compound("first", goal.skip, "all" if goal.count is None else goal.count, answers)

    def _prolog(self, goal: Prolog, needs: list[Need]) -> Term:
        term = goal.term
        if goal.key:
            needs.append(goal.key)
            term = compound(self._procedures.name(goal.key), *arguments_of(term))
        formula = compound(
            "rule", guarded(term, goal.origin, self._program.trust or bool(goal.key))
        )
        return compound("nth", goal.nth, formula) if goal.nth else formula

    def _install(self, need: Mode | Key) -> tuple[str, list[Need]]:
        if need not in self._installs:
            needs: list[Need] = []
            if isinstance(need, Mode):
                terms = list(self._rules(need, needs))
            else:
                terms = list(self._procedures.clauses(need, needs))
            text = "".join(f"{text_of(term)}.\n" for term in terms)
            self._installs[need] = f"install({text_of(text)})", needs
        return self._installs[need]

    def _rules(self, mode: Mode, needs: list[Need]) -> Iterator[Term]:
        name, key = _name(mode), mode.key
        indicator = compound("/", name, key.arity + key.situated)
        yield compound(":-", compound("table", compound("as", indicator, "dynamic")))
        for head, body in self._program.definition(key):
            plan = self._planner.plan(body, frozenset(head[n] for n in mode.given), frozenset(head))
            yield compound(":-", compound(name, *head), compound("sat", self.formula(plan, needs)))


def listed(rows: Sequence[Sequence[Term]]) -> bytes:
    """A list of lists for a request. JSON is far quicker to write, if it can hold the terms."""
    if {type(term) for row in rows for term in row} <= {str, int}:
        return msgspec.json.encode(rows)
    return text_of(text_of(tuple(map(tuple, rows)))).encode()


def _name(mode: Mode) -> str:
    return f"{mode.key.name} {mode.key.home} {mode.key.situated:d} {sorted(mode.given)}"
