"""β-reduction, and a few equivalences that keep the resulting formulas readable."""

from denota.english.phrases import HERE
from denota.logic.formula import (
    And,
    Atom,
    Compare,
    Expression,
    ForAll,
    Implies,
    Not,
    Or,
    Quantified,
    Truth,
    Word,
)
from denota.logic.variables import flatten, map_children, reduce, substitute


def simplified(term: Expression) -> Expression:
    return flatten(_tidied(reduce(term)))


def _tidied(term: Expression) -> Expression:
    match term := map_children(term, _tidied):
        case Implies(Truth(True), consequent):
            return consequent
        case Atom(Word("holds"), (situation, formula)) if situation == HERE:
            return formula
        # The lexicon says that x is in a group by denying that all of the group differ from x.
        case Not(And(parts)) if all(map(_is_inequality, parts)):
            return Or(tuple(part.body for part in parts if isinstance(part, Not)))
        case Not(
            Quantified("every", member, group, Not(Compare("=", left, right)))
            | ForAll(member, Implies(group, Not(Compare("=", left, right))))
        ) if left == member != right:
            return substitute(group, {member: right})
    return term


def _is_inequality(formula: Expression) -> bool:
    match formula:
        case Not(Compare("=", _, _)):
            return True
    return False
