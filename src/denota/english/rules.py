"""The rules of composition. Which one applies is settled by the types of the parts."""

from collections.abc import Sequence
from dataclasses import replace

from denota.english.phrases import (
    DISAGREEMENT,
    ENTITY,
    QUANTIFIER,
    RELATION,
    SET,
    TRUTH,
    Phrase,
    Type,
    term,
)
from denota.logic.formula import And, Expression, Lambda, Or, Truth, Variable
from denota.logic.variables import apply, map_children, reduce, substitute

# For parts that function application can't join: their types, the rule, and what it makes of A, B.
_RULES: dict[tuple[Type | None, Type | None], tuple[str, str]] = {
    (SET, SET): ("predicate modification", "λx.(A(x) ∧ B(x))"),
    (RELATION, QUANTIFIER): ("quantified object", "λx.(B(λy.(A(y)(x))))"),
    (QUANTIFIER, RELATION): ("object gap", "λy.(A(λx.(B(y)(x))))"),
    (ENTITY, RELATION): ("object gap", "λy.(B(y)(A))"),
}
# Negation and coordination work at every type that ends in t: its operands, and their arguments.
_OPERANDS: dict[Type | None, tuple[str, str]] = {
    TRUTH: ("pq", ""),
    SET: ("PQ", "x"),
    RELATION: ("RS", "yx"),
    QUANTIFIER: ("FG", "P"),
}
_CONNECTIVES = {
    "not": "¬{}",
    "and": "{} ∧ {}",
    "or": "{} ∨ {}",
    "if": "{} → {}",
    "nor": "¬{} ∧ ¬{}",
}
_OPERATORS = ("not", "untrue", "conj", "if")


def flatten(expression: Expression) -> Expression:
    """The same term without brackets inside a run of ∧ or ∨, or a conjunct `true`."""
    expression = map_children(expression, flatten)
    if not isinstance(expression, And | Or):
        return expression
    kind = type(expression)
    parts: list[Expression] = []
    for part in expression.parts:
        if isinstance(part, And | Or) and type(part) is kind:
            parts += part.parts
        elif part != Truth(kind is And):
            parts.append(part)
    return kind(tuple(parts)) if len(parts) > 1 else (*parts, Truth(kind is And))[0]


def combine(label: str, parts: Sequence[Phrase]) -> Phrase:
    """The phrase that some adjacent parts make."""
    if any(part.label in _OPERATORS for part in parts):
        return _connect(label, parts)
    meaningful = [part for part in parts if part.term is not None]
    if len(meaningful) == 1:
        return _phrase(label, parts, "no change", meaningful[0].type, _term(meaningful[0]))
    first, second = meaningful
    if found := _RULES.get((first.type, second.type)):
        return _phrase(label, parts, found[0], SET, _fill(found[1], _term(first), _term(second)))
    if not (isinstance(first.type, tuple) and first.type[0] == second.type):
        first, second = second, first
    assert isinstance(first.type, tuple)
    applied = apply(_term(first), _term(second))
    return _phrase(label, parts, "function application", first.type[1], applied)


def _connect(label: str, parts: Sequence[Phrase]) -> Phrase:
    parts = [lift(part) if part.type == ENTITY else part for part in parts]
    operands = [part for part in parts if part.term is not None]
    ((place, operator),) = [found for found in enumerate(parts) if found[1].label in _OPERATORS]
    operand_type = operands[0].type
    assert operand_type
    names, arguments = _OPERANDS[operand_type]
    names = names[: len(operands)]
    saturated = [name + "".join(f"({argument})" for argument in arguments) for name in names]
    body = _CONNECTIVES[operator.kind].format(*saturated)
    meaning = term("".join(f"λ{name}." for name in names + arguments) + f"({body})")
    own_type = operand_type
    for _ in operands:
        own_type = (operand_type, own_type)
    parts[place] = replace(operator, type=own_type, term=meaning)
    applied = apply(meaning, *map(_term, operands))
    return _phrase(label, parts, "function application", operand_type, applied)


def lift(name: Phrase) -> Phrase:
    """A name as the set of its bearer's properties."""
    lifted = _phrase("np", [name], "type raising", QUANTIFIER, _fill("λP.P(A)", _term(name)))
    return replace(lifted, kind=name.kind)


def identify(noun_phrase: Phrase) -> Phrase:
    """Montague's `be`: the property of being the thing, or one of the things."""
    pattern = "λx.(x = A)" if noun_phrase.type == ENTITY else "λx.(A(λy.(x = y)))"
    meaning = _fill(pattern, _term(noun_phrase))
    return replace(_phrase("predicate", [noun_phrase], "identity", SET, meaning), number=None)


def store(noun_phrase: Phrase, index: int) -> Phrase:
    """A variable in the place of a quantifier that will take scope higher up."""
    variable = Variable(f"x{index}")
    return Phrase(
        "trace",
        variable.name,
        ENTITY,
        variable,
        cost=noun_phrase.cost,
        rule="stands for " + noun_phrase.text,
        store=((variable, replace(noun_phrase, store=())), *noun_phrase.store),
        moves=noun_phrase.moves + 1,
    )


def quantify_in(phrase: Phrase, variable: Variable, quantifier: Phrase) -> Phrase:
    """Let a stored quantifier bind its variable, over a sentence or a predicate."""
    if phrase.type == TRUTH:
        meaning = apply(_term(quantifier), Lambda(variable, _term(phrase)))
    else:
        subject = Variable("x")
        scope = Lambda(variable, apply(_term(phrase), subject))
        meaning = Lambda(subject, apply(_term(quantifier), scope))
    return replace(
        phrase,
        text=" ".join(quantifier.text if w == variable.name else w for w in phrase.text.split(" ")),
        term=flatten(reduce(meaning)),
        rule=f"quantifying in for {variable.name}",
        children=(quantifier, phrase),
        unreduced=meaning,
        store=tuple(stored for stored in phrase.store if stored[0] != variable),
    )


def _phrase(
    label: str, parts: Sequence[Phrase], rule: str, semantic_type: Type | None, meaning: Expression
) -> Phrase:
    numbers = [part.number for part in parts if part.number]
    return Phrase(
        label,
        " ".join(part.text for part in parts),
        semantic_type,
        flatten(reduce(meaning)),
        numbers[0] if numbers else None,
        cost=sum(part.cost for part in parts) + DISAGREEMENT * (len(set(numbers)) > 1),
        rule=rule,
        children=tuple(parts),
        unreduced=meaning,
        store=tuple(stored for part in parts for stored in part.store),
        moves=sum(part.moves for part in parts),
    )


def _term(phrase: Phrase) -> Expression:
    assert phrase.term is not None
    return phrase.term


def _fill(pattern: str, *meanings: Expression) -> Expression:
    abstracted = term(f"λA.λB.{pattern}")
    assert isinstance(abstracted, Lambda) and isinstance(abstracted.body, Lambda)
    names = (abstracted.variable, abstracted.body.variable)
    return substitute(abstracted.body.body, dict(zip(names, meanings, strict=False)))
