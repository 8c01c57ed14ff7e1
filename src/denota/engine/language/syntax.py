"""What can be told of a Prolog body from its shape alone."""

from collections.abc import Callable

from denota.engine.language.core import NONE, Variables
from denota.engine.rules import sandbox
from denota.engine.tables import LABELS, stored_sorts
from denota.engine.terms import (
    Compound,
    Term,
    Var,
    arguments_of,
    compound,
    fresh,
    name_of,
    substituted,
    subterms,
    variables_of,
)
from denota.errors import DenotaError

CONJUNCTIONS = (",", "&")
CONTROL = (*CONJUNCTIONS, ";", "|", "->", "*->")
_COLLECTING = ("findall", "aggregate_all", "bagof", "setof", "aggregate")


def listed(term: Term, *connectives: str) -> list[Term]:
    """The parts of a conjunction or a disjunction."""
    parts, waiting = [], [term]
    while waiting:
        if isinstance(part := waiting.pop(), Compound) and part.name in connectives:
            waiting += reversed(part.args)
        else:
            parts.append(part)
    return parts


def word_in(term: Term) -> tuple[str, str | None] | None:
    """The word and tag that an argument spells: `horse`, `8`, `orange.n`."""
    match term:
        case Compound(".", (str(word), "n" | "a" as tag)):
            return word, tag
        case str() | int() | float():
            return str(term), None
    return None


def unqualified(goal: Term) -> tuple[Term, str | None, str | None]:
    """A goal, where it says to look its name up (`world`, `prolog` or `word`), and its tag."""
    match goal:
        case Compound(":", ("world" | "prolog" | "word" as home, inner)):
            return inner, str(home), None
        case Compound(".", (str(word), Compound("n" | "a" as tag, args))):
            return compound(word, *args), "word", str(tag)
    return goal, None, None


def visible(term: Term) -> Variables:
    """The variables that a goal shows to those beside it: not a negation's own, for one."""
    match name_of(term), arguments_of(term):
        case "\\+" | "not" | "forall", _:
            return NONE
        case "findall" | "aggregate_all", (*_, result):
            return frozenset(variables_of(result))
        case "bagof" | "setof" | "aggregate", (spec, inner, result):
            return visible(inner).difference(variables_of(spec)).union(variables_of(result))
        case "^", (hidden, inner):
            return visible(inner).difference(variables_of(hidden))
        case name, args if name in (*CONTROL, ":", "once", "ignore", "holds", "limit", "order_by"):
            return NONE.union(*map(visible, args))
    return frozenset(variables_of(term))


def _never_entities(clause: Term) -> set[Var]:
    """The variables that are plainly numbers, lists or labels."""
    found: list[Term] = []
    for part in subterms(clause):
        name, args = name_of(part), arguments_of(part)
        sorts = stored_sorts(name, len(args)) or ()
        found += [a for a, sort in zip(args, sorts, strict=False) if sort in {*LABELS, "number"}]
        if name in (*_COLLECTING, "[|]"):
            found += args[-1:]
        elif name in sandbox.COMPARISONS or (name == "is" and not all(map(_is_simple, args))):
            found += args
    return set(variables_of(tuple(found)))


def _is_simple(term: Term) -> bool:
    return isinstance(term, Var) or bool(word_in(term))


def may_be_about_entities(args: tuple[Term, ...], clause: Term) -> bool:
    """Whether a goal in a clause's body could mean the world's word, and not Prolog's predicate."""
    goals = (part for part in subterms(clause) if isinstance(part, Compound))
    elsewhere = {
        arg for goal in goals if not sandbox.is_pure(goal.name, goal.args) for arg in goal.args
    }
    is_linked = len(args) == 1 or all(arg in elsewhere for arg in args if isinstance(arg, Var))
    return is_linked and all(map(_is_simple, args)) and _never_entities(clause).isdisjoint(args)


def with_own_parameters(term: Term) -> Term:
    """Each lambda's parameters renamed, as they are no variables of the clause around it."""
    match term:
        case Compound(">>", (tuple(given) | Compound("/", (_, tuple(given))), _)):
            term = substituted(
                term, {variable: fresh(variable) for variable in variables_of(given)}
            )
    if isinstance(term, Compound):
        return Compound(term.name, tuple(map(with_own_parameters, term.args)))
    return term


def map_goals(term: Term, signs: str, change: Callable[[Term], Term]) -> Term:
    """A call to one of Prolog's predicates, with a change to each goal among its arguments."""

    def changed(argument: Term, sign: str) -> Term:
        match argument:
            case Compound("^", (hidden, inner)) if sign == "^":
                return Compound("^", (hidden, changed(inner, sign)))
            case _ if sign == "^":  # what the change adds must not group the answers
                goal = change(argument)
                added = tuple(v for v in variables_of(goal) if v not in variables_of(argument))
                return Compound("^", (added, goal))
            case _ if sign == "0":
                return change(argument)
            case _ if not sign.isdigit():
                return argument
            case Compound(">>", (tuple(given) | Compound("/", (_, tuple(given))) as head, body)):
                if len(given) != int(sign):
                    raise DenotaError(f"this lambda needs a list of {sign} parameters")
                return Compound(">>", (head, change(body)))
        extra = tuple(fresh() for _ in range(int(sign)))
        whole = compound(name_of(argument) or "call", *arguments_of(argument), *extra)
        goal = whole if name_of(argument) else compound("call", argument, *extra)
        shared = compound("{}", tuple(variables_of(argument)))
        return Compound(">>", (Compound("/", (shared, extra)), change(goal)))

    return compound(name_of(term), *map(changed, arguments_of(term), signs))
