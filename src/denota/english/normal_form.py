"""Telling readings apart: a key that is the same for terms that differ only idly.

The key ignores the names of bound variables, the order of conjuncts and of like quantifiers,
double negation, and the scope of a definite. Terms with one key are equivalent (where their
definites refer); equivalent terms may still have different keys.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations, count, product
from typing import Any, NamedTuple

from denota.english.phrases import HOLDS, Phrase, takes_intension
from denota.logic.formula import (
    And,
    Atom,
    Exists,
    Expression,
    ForAll,
    Implies,
    Not,
    Or,
    Quantified,
    Truth,
    Variable,
    Word,
)
from denota.logic.types import places_of
from denota.logic.variables import bound_by, children, reletter

_OPERATORS = frozenset(
    {"determiner", "quantifier", "modified quantifier", "possessive", "negation", "conjunction"}
)
_SITUATION = Variable("#situation")  # stands for the one in which a definite is evaluated
_DETAILS = ("determiner", "number", "operator", "function", "proper")


class _Block(NamedTuple):
    """∃ variables: a conjunction of literals. A formula is a list of blocks, their disjunction."""

    variables: tuple[int, ...]
    literals: tuple[Any, ...]


class _Node(NamedTuple):
    """Anything else. Each part is a formula."""

    name: str
    variables: tuple[int, ...]
    parts: tuple[list[_Block], ...]


class _Denied(NamedTuple):
    block: _Block


def distinct(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Of phrases that combine alike, the cheapest; of those that mean the same, the plainest."""
    groups: dict[Any, list[Phrase]] = {}
    for phrase in phrases:
        groups.setdefault((phrase.type, phrase.features, phrase.pronouns), []).append(phrase)
    kept = []
    for group in groups.values():
        least = min(phrase.cost for phrase in group)
        cheapest = [phrase for phrase in group if phrase.cost == least]
        if len(cheapest) > 1:
            cheapest.sort(key=_plainness, reverse=True)
            cheapest = list({_phrase_key(phrase): phrase for phrase in cheapest}.values())
        kept += cheapest
    return kept


def in_order(phrases: Iterable[Phrase]) -> list[Phrase]:
    """One phrase for each meaning, those nearest the order of the words first."""
    alike = (replace(phrase, features=frozenset(), pronouns=frozenset()) for phrase in phrases)
    ordered = sorted(distinct(alike), key=_plainness)
    return list(map(_relettered, ordered))


def _relettered(phrase: Phrase) -> Phrase:
    """With x, y and z in order, unless some variable stands for a set."""
    if phrase.term and phrase.type and (phrase.type == "n" or places_of(phrase.type) is not None):
        return replace(phrase, term=reletter(phrase.term))
    return phrase


def inversions(phrase: Phrase) -> int:
    """How many pairs of operators have a scope that is the reverse of their order as words."""
    words = [part for part in phrase.walk() if part.position is not None and part.type]
    words = [word for word in words if word.category in _OPERATORS or _is_intensional(word)]
    return sum(
        (first.position or 0) > (second.position or 0)
        for first, second in combinations(words, 2)
        if _is_intensional(first) or not (_refers(first) or _refers(second))
    )


def _is_intensional(word: Phrase) -> bool:
    return takes_intension(word.type or "e")


def _refers(word: Phrase) -> bool:
    """A singular definite has scope only against a modal or a tense."""
    return word.has("definite") and not word.has("group")


def _plainness(phrase: Phrase) -> tuple[int, int, int, str]:
    """Surface scope first, then fewest traces; then low attachment, where phrases close early."""
    parts = list(phrase.walk())
    traces = sum(part.rule == "trace" for part in parts)
    weight = sum(len(part.children[0].text) for part in parts if part.children)
    return inversions(phrase), traces, weight, repr(phrase.term)


def _phrase_key(phrase: Phrase) -> Any:
    stored = frozenset((quantifier.index, _phrase_key(quantifier)) for quantifier in phrase.store)
    return phrase.term and reading_key(phrase.term), stored


def reading_key(term: Expression) -> str:
    return _write(_Normaliser().blocks(term, {}), {}, 0)


class _Normaliser:
    def __init__(self) -> None:
        self.numbers = count()

    def blocks(self, term: Expression, values: Mapping[Variable, Any]) -> list[_Block]:
        own = {variable: next(self.numbers) for variable in bound_by(term)}
        numbers, values = tuple(own.values()), {**values, **own}
        match term:
            case Truth(value):
                return [_Block((), ())] if value else []
            case Not(body):
                return _negate(self.blocks(body, values))
            case And(parts):
                return _conjoin([self.blocks(part, values) for part in parts])
            case Or(parts):
                return [block for part in parts for block in self.blocks(part, values)]
            case Implies(antecedent, consequent):
                return self.blocks(Or((Not(antecedent), consequent)), values)
            case Exists(_, body):
                inner = self.blocks(body, values)
                return [_Block(numbers + block.variables, block.literals) for block in inner]
            case ForAll(variable, body):
                return self.blocks(Not(Exists(variable, Not(body))), values)
            case Quantified("every", variable, restrictor, scope):
                return self.blocks(ForAll(variable, Implies(restrictor, scope)), values)
            case Quantified("the", variable, restrictor, scope):
                where = values.get(_SITUATION, [])
                referent = _Node("the", numbers, (self.blocks(restrictor, values), where))
                return self.blocks(scope, {**values, variable: referent})
            case Atom(predicate, (situation, _)) if predicate == HOLDS:
                values = {**values, _SITUATION: self.blocks(situation, values)}
            case Variable() if term in values:
                return [_Block((), (values[term],))]
        name = repr(term) if isinstance(term, Variable | Word) else type(term).__name__
        name += "".join(str(getattr(term, key, "")) for key in _DETAILS)
        inside = tuple(self.blocks(child, values) for child in children(term))
        return [_Block((), (_Node(name, numbers, inside),))]


def _conjoin(formulas: list[list[_Block]]) -> list[_Block]:
    return [
        _Block(
            tuple(variable for block in blocks for variable in block.variables),
            tuple(literal for block in blocks for literal in block.literals),
        )
        for blocks in product(*formulas)
    ]


def _negate(formula: list[_Block]) -> list[_Block]:
    def denial(block: _Block) -> list[_Block]:
        if block.variables:
            return [_Block((), (_Denied(block),))]
        return [
            part.block if isinstance(part, _Denied) else _Block((), (_Denied(_Block((), (part,))),))
            for part in block.literals
        ]

    return _conjoin([denial(block) for block in formula])


def _write(item: Any, names: dict[int, str], depth: int) -> str:
    if isinstance(item, int):
        return names.get(item, "?")
    if isinstance(item, list):
        return "|".join(sorted({_write(block, names, depth) for block in item}))
    if isinstance(item, _Denied):
        return "-" + _write(item.block, names, depth)
    if isinstance(item, _Node):
        inner = names | {old: f"v{depth}.{new}" for new, old in enumerate(item.variables)}
        return f"{item.name}({','.join(_write(part, inner, depth + 1) for part in item.parts)})"
    # A block's variables are numbered as they are met, among literals sorted without their names.
    literals = item.literals
    if len(item.variables) > 1:
        literals = sorted(literals, key=lambda literal: _write(literal, names, depth + 1))
    met = [number for literal in literals for number in _numbers(literal)] if item.variables else []
    order = [number for number in dict.fromkeys(met) if number in item.variables]
    inner = names | {old: f"v{depth}.{new}" for new, old in enumerate(order)}
    written = sorted({_write(literal, inner, depth + bool(order)) for literal in literals})
    return f"[{'&'.join(written)}]"


def _numbers(item: Any) -> list[int]:
    if isinstance(item, int):
        return [item]
    inside = item.parts if isinstance(item, _Node) else getattr(item, "literals", item)
    return [number for part in inside for number in _numbers(part)]
