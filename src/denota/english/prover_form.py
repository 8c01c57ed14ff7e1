"""A reading in plain first-order logic, where situations and events are only arguments."""

from denota.english.phrases import HERE, HOLDS
from denota.logic.first_order import first_order
from denota.logic.formula import (
    And,
    Atom,
    Compare,
    Exists,
    Expression,
    ForAll,
    Implies,
    Quantified,
    Truth,
    Variable,
    Word,
)
from denota.logic.variables import (
    flatten,
    free_variables,
    fresh_variable,
    map_children,
    names_in,
    reletter,
    substitute,
)


def for_prover(term: Expression) -> Expression:
    plain = _without_the_degree(first_order(_without_idle_events(term)))
    return reletter(flatten(_without_holds(plain, ())))


def _without_the_degree(term: Expression) -> Expression:
    """Russell's paraphrase of `the d.(F, G)`, since the prover cannot count numbers."""
    match term := map_children(term, _without_the_degree):
        case Quantified("the", Variable(type="d") as degree, restrictor, scope):
            other = fresh_variable(degree, names_in(term))
            same = Implies(substitute(restrictor, {degree: other}), Compare("=", other, degree))
            return Exists(degree, And((restrictor, ForAll(other, same), scope)))
    return term


def _without_holds(term: Expression, situation: tuple[Expression, ...]) -> Expression:
    """`run(x, w)` for `holds(w, run(x))`."""
    match term:
        case Atom(predicate, (elsewhere, inner)) if predicate == HOLDS:
            return _without_holds(inner, (elsewhere,))
        case Atom(predicate, arguments):
            own = (_without_holds(argument, situation) for argument in arguments)
            return Atom(predicate, (*own, *situation))
        case Word() if term == HERE:
            return Variable(HERE.text, "s")
    return map_children(term, lambda part: _without_holds(part, situation))


def _without_idle_events(term: Expression) -> Expression:
    """`run(x)` for `∃e.(run(x) ∧ run_event(e, x))`, where nothing more is said of the event."""
    term = map_children(term, _without_idle_events)
    if not isinstance(term, Exists) or term.variable.type != "v":
        return term
    event = term.variable

    def dropped(part: Expression) -> Expression:
        match part:
            case Atom(Word(label), (first, *_)) if first == event and label.endswith("_event"):
                return Truth(True)
        return map_children(part, dropped)

    rest = dropped(term.body)
    return term if event in free_variables(rest) else rest
