"""What a typed expression asks for: the formula, and the variables whose values it denotes."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Protocol

from denota.engine.language.formulas import body_of
from denota.engine.language.names import Names
from denota.engine.rules.reading import Clause
from denota.engine.terms import Compound, Term, arguments_of, compound
from denota.errors import DenotaError
from denota.logic.formula import (
    Aggregate,
    And,
    Arithmetic,
    Atom,
    Compare,
    Exists,
    Expression,
    Lambda,
    Not,
    SetOf,
    Size,
    Variable,
    Word,
)
from denota.logic.queries import evaluable
from denota.logic.spelling import word
from denota.logic.variables import (
    bound_by,
    check_size,
    free_variables,
    fresh_variable,
    names_in,
    open_variables,
    subexpressions,
    substitute,
)
from denota.world.facts import Facts

Formula = str | Expression


class Context(Protocol):
    names: Names


def understood(program: Context, formula: Formula) -> Expression:
    """Parsed and β-reduced, with NLTK's free `x` as a variable and its `John` as an id."""
    if isinstance(formula, str):
        from denota.logic.parse import parse_formula

        formula = parse_formula(formula)
    names, entities = program.names, program.names.lexicon.facts.entities
    # `John` is a constant to NLTK and a variable to Prolog; an entity of that name settles it.
    ids = {
        variable: word(variable.name)
        for variable in free_variables(check_size(formula))
        if names.lexicon.spells_id(variable.name)
    }
    return evaluable(
        open_variables(substitute(formula, ids), entities.__contains__),
        lambda name: name.tag is None and name.text in entities,
        lambda name, places: names.knows(name.text, places, name.tag),
    )


def as_set(program: Context, expression: Expression) -> tuple[Expression, list[Variable]]:
    """A formula and the variables whose values it denotes. A sentence has none."""
    variables = free_variables(expression)
    if isinstance(expression, Size) and not variables:
        return as_set(program, expression.members)
    if isinstance(expression, Size | Aggregate | Arithmetic):
        value = Variable("N")
        if value.name in names_in(expression):
            value = fresh_variable(value, names_in(expression))
        return Compare("=", value, expression), [*variables, value]  # one for each of their values
    if isinstance(expression, Word):
        return _word_as_set(program.names, expression)
    if isinstance(expression, Lambda | SetOf) and variables:
        name = variables[0].name
        raise DenotaError(
            f"{name} is free inside this set. Write `exists {name}.(...)` for some {name}, "
            f"or list {name} with the set's own variables for tuples"
        )
    while isinstance(expression, Lambda | SetOf):
        own = [expression.variable] if isinstance(expression, Lambda) else expression.variables
        expression = expression.body
        for variable in own:
            if variable in variables:
                raise DenotaError(f"{variable.name} is bound twice; give one of them another name")
            variables.append(variable)
    return expression, variables


def closed(formula: Expression, variables: list[Variable]) -> Expression:
    for variable in reversed(variables):
        formula = Exists(variable, formula)
    return formula


def named(name: str, variables: Sequence[Variable]) -> int:
    """The place of the variable that a user has named."""
    if Variable(name) not in variables:
        known = ", ".join(variable.name for variable in variables) or "none"
        raise DenotaError(f"the query has no variable {name}; it has {known}")
    return variables.index(Variable(name))


def counting_clause(program: Context, request: Clause) -> Clause:
    """`:- count_answers(Query, Rows, Columns).` as a clause of the hook `occurrence`."""
    query, *roles = map(str, arguments_of(request.head))
    formula, variables = as_set(program, understood(program, query))
    body, own = body_of(formula, variables, program.names.lexicon.facts)
    chosen = [
        [own[named(name, variables)] for name in role.replace(",", " ").split() or [""]]
        for role in roles
    ]
    head = compound("occurrence", compound("answer", *own), *map(_joined, chosen))
    return Clause(head, body, request.origin)


def slips(facts: Facts, formula: Expression) -> Iterator[str]:
    """Free variables that were probably meant as something else."""
    parts = list(subexpressions(formula))
    conjuncts = formula.parts if isinstance(formula, And) else ()
    negated = [v for part in conjuncts if isinstance(part, Not) for v in free_variables(part)]
    for variable in free_variables(formula):
        name = variable.name
        ids = [n for n in (name, name.lower()) if n in facts.entities and (n == name or n[1:])]
        ids += [n for n in (name, name.upper()) if n in facts.situations and n != "S"]
        if ids:
            yield f"{name} is read as a variable; write '{ids[0]}' for the id"
        elif any(variable in bound_by(part) for part in parts):
            yield (
                f"{name} is also free here, since a quantifier takes the shortest body; "
                "put brackets around all that it should bind"
            )
        elif parts.count(variable) == 1 and variable in negated:
            yield f"{name} is free under `not`, so it ranges over everything; `_` means any"


def _joined(terms: Sequence[Term]) -> Term:
    return reduce(lambda left, right: Compound("-", (left, right)), terms)


def _word_as_set(names: Names, alone: Word) -> tuple[Expression, list[Variable]]:
    """`dog` alone is the dogs, `on` the pairs, and an id the set of that one entity."""
    if names.knows(alone.text, 0, alone.tag):
        return alone, []
    is_id = alone.tag is None and alone.text in names.lexicon.facts.entities
    for places in () if is_id else (1, 2, 3):
        if names.knows(alone.text, places, alone.tag):
            variables = list(map(Variable, "XYZ"[:places]))
            return Atom(alone, tuple(variables)), variables
    return Compare("=", Variable("X"), alone), [Variable("X")]
