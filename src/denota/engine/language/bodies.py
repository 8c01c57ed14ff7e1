"""From a body as it was written to a draft, with each name found and each scope settled."""

from __future__ import annotations

from collections import Counter

from denota.engine.language import core, syntax
from denota.engine.language.aggregates import aggregate
from denota.engine.language.callees import Callees, Context
from denota.engine.language.core import (
    NONE,
    Equal,
    First,
    Goal,
    Not,
    Or,
    Prolog,
    Sorted,
    Variables,
    Written,
    both,
)
from denota.engine.language.drafts import Branches, Choice, Holds, Ranges
from denota.engine.language.mistakes import check_maximum
from denota.engine.language.syntax import visible
from denota.engine.rules import sandbox
from denota.engine.rules.reading import Clause, blamed
from denota.engine.terms import Compound, Term, Var, arguments_of, compound, name_of, variables_of


class Reader:
    """Reads the goals of one clause, or of a query, which has none."""

    def __init__(self, program: Context, clause: Clause | None) -> None:
        self._program, self._callees = program, Callees(program, clause)
        self._origin = clause.origin.of_a_rule if clause else None

    def body(self, term: Term, outside: Variables, earlier: Variables = NONE) -> Goal:
        """`outside` are the variables that stand outside the term; `earlier`, those before it."""
        terms = syntax.listed(term, *syntax.CONJUNCTIONS)
        shown = [visible(part) for part in terms]
        uses = Counter(variable for seen in shown for variable in seen)
        met = Counter(variable for part in terms for variable in variables_of(part))
        parts: list[Goal] = []
        before = earlier
        for part, seen in zip(terms, shown, strict=True):
            # What a goal shows is shared with any other that has it. What it hides, only if shown.
            shared = (v for v in variables_of(part) if (met[v] > 1 if v in seen else uses[v]))
            if part == "!":
                parts = [Written(part, First(earlier, both(*parts), (), ()))]
            else:
                parts.append(self._goal(part, outside.union(shared), before))
            before |= seen
        if self._origin and self._origin.file.format > 1:
            check_maximum(parts, earlier, self._origin)
        return both(*parts)

    def _goal(self, term: Term, outside: Variables, earlier: Variables) -> Goal:
        match term:
            case "true":
                return core.TRUE
            case "fail" | "false":
                return core.FALSE
            case Compound(";" | "|", (Compound("->" | "*->", (_, _)) as choice, otherwise)):
                return self._choice(choice, otherwise, outside, earlier)
            case Compound("->" | "*->", (_, _)):
                return self._choice(term, "fail", outside, earlier)
            case Compound(";" | "|", branches):
                options = [self.body(branch, outside, earlier) for branch in branches]
                flat = (p for o in options for p in (o.parts if isinstance(o, Branches) else [o]))
                return Branches(outside & both(*options).variables, tuple(flat))
            case Compound("$ranges", (Var() as variable,)):
                return Ranges((variable,))
        with blamed(self._origin, name_of(term) or (term.name if isinstance(term, Var) else None)):
            return Written(term, self._simple(term, outside, earlier))

    def _simple(self, term: Term, outside: Variables, earlier: Variables) -> Goal:
        called = arguments_of(term)[0] if name_of(term) == "call" and term != "call" else term
        if isinstance(called, Var):
            if not self._program.trust:
                raise sandbox.refusal("calling a variable")
            return Prolog(compound("call", *(arguments_of(term) or [term])), (NONE,), self._origin)
        if self._callees.is_holds(term):
            situation, inner = arguments_of(term)
            return Holds(
                situation, self.body(inner, outside.union(variables_of(situation)), earlier)
            )
        if not isinstance(signs := self._callees.find(term), str):
            return signs
        term = syntax.unqualified(term)[0]
        return self._control(term, outside, earlier) or self._prolog(term, signs, outside)

    def _control(self, term: Term, outside: Variables, earlier: Variables) -> Goal | None:
        """Those of Prolog's predicates that have a form of their own in the core."""
        shared = outside.intersection(variables_of(term))
        match name_of(term), arguments_of(term):
            case "\\+" | "not", (inner,):
                return self._negation(inner, shared)
            case "forall", (case, claim):
                exception = Compound(",", (case, Compound("\\+", (claim,))))
                return self._negation(exception, shared)
            case "=", (left, right):
                return core.equal(left, right)
            case "==", (left, right):
                every = frozenset(variables_of(term))
                return Not(every, Not(every, Equal((left, right))))
            case "\\=" | "\\==" | "dif", (left, right):
                named = (v for v in variables_of(term) if v in outside or v.written[0] != "_")
                return Not(frozenset(named), Equal((left, right)))
            case "call", (called, *extra):
                whole = compound(name_of(called), *arguments_of(called), *extra)
                return self.body(whole if extra else called, outside, earlier)
            case "ignore", (inner,):
                return self._choice(compound("->", inner, "true"), "true", outside, earlier)
            case "memberchk", (item, items):  # a test, unless it is there to fill a pattern in
                found = self._prolog(compound("member", item, items), "?+", outside)
                if isinstance(item, Var) or earlier.issuperset(variables_of(item)):
                    return Or(shared, (found,))
                return First(earlier & shared, found, (), ())
            case "once", (inner,):
                return First(earlier & shared, self.body(inner, outside, earlier), (), ())
            case "limit" | "offset" as name, (int(number), inner) if number >= 0:
                span = (number, 0) if name == "limit" else (None, number)
                output = Sorted("", self.body(inner, outside, earlier))
                return First(earlier & shared, output, (), (), *span)
            case "distinct", (*witness, inner) if told := tuple(
                variables_of(tuple(witness) or inner)
            ):
                body = self.body(inner, outside.union(told), earlier)
                told = tuple(variable for variable in told if variable in body.variables)
                return First(earlier & shared, body, (), (), None if told else 1, 0, told)
            case "order_by", (tuple(keys), inner) if all(_is_order(key) for key in keys):
                order = tuple((name_of(key), variables_of(key)[0]) for key in keys)
                return Sorted(
                    "", self.body(inner, outside.union(variables_of(keys)), earlier), order
                )
            case "findall", (template, inner, result):
                return self._aggregate(compound("bag", template), inner, result, outside, earlier)
            case "aggregate_all", (spec, inner, result):
                return self._aggregate(spec, inner, result, outside, earlier)
            case "aggregate_all", (spec, members, inner, result):
                return self._aggregate(spec, inner, result, outside, earlier, members)
            case "bagof" | "setof" as name, (template, inner, result):
                return self._grouped(compound(name[:3], template), inner, result, outside, earlier)
            case "aggregate", (spec, inner, result):
                return self._grouped(spec, inner, result, outside, earlier)
        return None

    def _negation(self, term: Term, shared: Variables) -> Goal:
        return Not(shared, core.apart(self.body(term, shared, shared), shared))

    def _choice(self, term: Term, otherwise: Term, outside: Variables, earlier: Variables) -> Goal:
        """`->` keeps the first answer of its condition, and `*->` keeps them all."""
        (condition, then), count = arguments_of(term), 1 if name_of(term) == "->" else None
        tested, known = visible(condition), earlier.intersection(variables_of(condition))
        found = self.body(condition, outside.union(variables_of(then)), earlier)
        first = First(known, found, (), (), count)
        after = self.body(then, outside | tested, earlier | tested)
        other = self.body(otherwise, outside, earlier)
        return Choice(outside & both(first.body, after, other).variables, first, after, other)

    def _aggregate(
        self,
        spec: Term,
        inner: Term,
        result: Term,
        outside: Variables,
        earlier: Variables,
        members: Term = (),
    ) -> Goal:
        """What is aggregated is the goal's own variable, unless an earlier goal has bound it."""
        collected = frozenset(variables_of((spec, members)))
        inputs = outside.intersection(variables_of((inner, spec))) - (collected - earlier)
        body = self.body(inner, inputs | collected, inputs)
        return aggregate(spec, members, inputs, body, result, self._origin)

    def _grouped(
        self, spec: Term, inner: Term, result: Term, outside: Variables, earlier: Variables
    ) -> Goal:
        """`setof/3` and its kin find values for the goal's other variables, and group by them."""
        hidden = set(variables_of(spec))
        while isinstance(inner, Compound) and inner.name == "^" and len(inner.args) == 2:
            hidden.update(variables_of(inner.args[0]))
            inner = inner.args[1]
        free = visible(inner) | outside.intersection(variables_of(inner))
        groups = free - (hidden - earlier)
        some = core.apart(Or(groups, (self.body(inner, groups, earlier),)), groups)
        return both(some, self._aggregate(spec, inner, result, groups, earlier))

    def _prolog(self, term: Term, signs: str, outside: Variables) -> Goal:
        name, args = name_of(term), arguments_of(term)
        inner: list[Goal] = []

        def read(goal: Term) -> Term:
            inner.append(self.body(goal, NONE))
            return goal

        syntax.map_goals(term, signs, read)
        modes = tuple(
            frozenset(
                variables_of(tuple(a for a, s in zip(args, mode, strict=True) if s in "+12345"))
            )
            for mode in sandbox.ALLOWED.get((name, len(args)), [signs])
        )
        goal = Prolog(term, modes, self._origin)
        if not (inner and self._origin):
            return goal
        # A goal that calls other goals, as `maplist` does, becomes a small predicate of its own.
        head = compound(name, *(v for v in variables_of(term) if v in outside))
        key = self._program.helper(Clause(head, term, self._origin), [goal, *inner])
        return Prolog(head, tuple(mode & outside for mode in modes), self._origin, key)


def _is_order(key: Term) -> bool:
    return name_of(key) in ("asc", "desc") and isinstance((*arguments_of(key), 0)[0], Var)
