"""From a body as it was written to a draft, with each name found and each scope settled."""

from __future__ import annotations

from collections import Counter
from typing import Protocol

from denota.engine.language import core, syntax
from denota.engine.language.aggregates import aggregate
from denota.engine.language.core import (
    NONE,
    Call,
    Equal,
    First,
    Goal,
    Key,
    Not,
    Or,
    Prolog,
    Sorted,
    Variables,
    Written,
    both,
)
from denota.engine.language.drafts import Branches, Choice, Holds, Ranges, Stored
from denota.engine.language.mistakes import check_maximum
from denota.engine.language.names import PRELUDE_NAMES, Names, is_base
from denota.engine.language.syntax import visible
from denota.engine.lexicon import Label
from denota.engine.rules import sandbox
from denota.engine.rules.reading import Clause, blamed
from denota.engine.tables import Source
from denota.engine.terms import Compound, Term, Var, arguments_of, compound, name_of, variables_of
from denota.errors import DenotaError


class Context(Protocol):
    """What reading a body needs of its program."""

    names: Names
    trust: bool

    def load_prelude(self) -> None: ...
    def load_default_target(self) -> None: ...
    def prolog_signs(self, name: str, arity: int) -> str | None: ...
    def helper(self, clause: Clause, goals: list[Goal]) -> Key: ...


class Reader:
    """Reads the goals of one clause, or of a query, which has none."""

    def __init__(self, program: Context, clause: Clause | None) -> None:
        self._program, self._names, self._clause = program, program.names, clause
        self._origin = clause.origin.of_a_rule if clause else None
        self._file = self._origin.file if self._origin else None

    def body(self, term: Term, outside: Variables, earlier: Variables = NONE) -> Goal:
        """`outside` are the variables that stand outside the term; `earlier`, those before it."""
        terms = syntax.listed(term, *syntax.CONJUNCTIONS)
        shown = [visible(part) for part in terms]
        uses = Counter(variable for seen in shown for variable in seen)
        met = Counter(variable for part in terms for variable in variables_of(part))
        parts: list[Goal] = []
        before = earlier
        for part, seen in zip(terms, shown, strict=True):
            beside = frozenset(
                v for v in variables_of(part) if (met[v] > 1 if v in seen else uses[v])
            )
            if part == "!":
                parts = [Written(part, First(earlier, both(*parts), (), ()))]
            else:
                parts.append(self._goal(part, outside | beside, before))
            before |= seen
        if self._origin and self._origin.file.format > 1:
            check_maximum(parts, earlier, self._origin)
        return both(*parts)

    def meaning(self, term: Term) -> Goal | str:
        """A goal of the world or of the rules; or for one of Prolog's own, its argument signs."""
        if part := self._names.share_called(term):
            return Call(part, arguments_of(term)[1:])
        term, home, tag = syntax.unqualified(term)
        name, args = name_of(term), arguments_of(term)
        if not name:
            raise DenotaError("a number, string or list cannot be a goal")
        shipped = self._file is not None and self._file.is_shipped
        label = self._names.lexicon.predicate(name, len(args), tag) if args else None
        is_own = home is None and is_base(name, len(args), shipped) and name != "holds"
        if is_own and label and not shipped:
            self._names.refuse_unclear_base(name, len(args))
        if is_own and name in PRELUDE_NAMES:
            self._program.load_prelude()
        if (name, len(args)) == ("target", 2) and not label:
            self._program.load_default_target()
        if home is None or (home == "word" and (name == "value" or not is_base(name, len(args)))):
            key = self._names.find(name, len(args), self._file)
            if key and not (tag and (label is None or not self._names.predicates[key].extends)):
                return Call(key, args)
        if is_own:
            source = Source(name, len(args))
            return Stored(Label(name, (source,)), args) if source.sorts else "+?"
        if home in (None, "prolog") and (
            signs := self._signs(name, args, bool(label and not home))
        ):
            return signs[0]
        if label and home != "prolog":
            return Stored(label, args)
        raise self._names.unknown(name, len(args), tag)

    def is_holds(self, term: Term) -> bool:
        """Whether this is `holds/2`. With a word or variable last, it may be the world's verb."""
        match term:
            case Compound("holds", (_, last)):
                is_goal = isinstance(last, Compound) and not syntax.word_in(last)
                is_goal |= last in ("true", "fail", "false") or self._names.knows(name_of(last), 0)
                return is_goal or not self._names.lexicon.predicate("holds", 2)
        return False

    def _signs(self, name: str, args: tuple[Term, ...], is_label: bool) -> list[str]:
        """The modes of one of Prolog's predicates, if that is what the name means here."""
        shipped = self._file is not None and self._file.is_shipped
        if sandbox.is_pure(name, args):
            body = self._clause.body if self._clause else ()
            if is_label and not shipped and syntax.may_be_about_entities(args, body):
                raise DenotaError(
                    f"{name}/{len(args)} is both a word of this world and a Prolog predicate; "
                    f"write world:{name}(...) or prolog:{name}(...)"
                )
            return sandbox.ALLOWED[name, len(args)]
        if (
            is_label
            or not self._file
            or (signs := self._program.prolog_signs(name, len(args))) is None
        ):
            return []
        if not self._program.trust:
            raise sandbox.refusal(f"this use of {name}/{len(args)}")
        return [signs]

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
        if self.is_holds(term):
            situation, inner = arguments_of(term)
            return Holds(
                situation, self.body(inner, outside.union(variables_of(situation)), earlier)
            )
        if not isinstance(signs := self.meaning(term), str):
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
