"""What a typed expression asks for: a set, a truth value, a size, a proposition, an entailment."""

from collections.abc import Iterator

from denota.api.answers import Denotation, Entailment, Value
from denota.engine.query.atoms import Atoms
from denota.engine.query.evaluate import Answers, evaluate, situations_where
from denota.engine.session import Session
from denota.errors import DenotaError
from denota.logic.formula import (
    And,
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
from denota.logic.spelling import word
from denota.logic.variables import (
    bound_by,
    check_size,
    free_variables,
    fresh_variable,
    names_in,
    open_variables,
    reduce,
    subexpressions,
    substitute,
)

Formula = str | Expression


def understood(session: Session, formula: Formula) -> Expression:
    """Parsed and β-reduced, with NLTK's free `x` as a variable and its `John` as an id."""
    if isinstance(formula, str):
        from denota.logic.parse import parse_formula

        formula = parse_formula(formula)
    entities = session.views.facts.entities
    # `John` is a constant to NLTK and a variable to Prolog; an entity of that name settles it.
    names = {
        variable: word(variable.name)
        for variable in free_variables(check_size(formula))
        if variable.name[1:].strip("0123456789") and variable.name in entities
    }
    return reduce(open_variables(substitute(formula, names), entities.__contains__))


def as_set(session: Session, expression: Expression) -> tuple[Expression, list[Variable]]:
    """A formula and the variables whose values it denotes. A sentence has none."""
    variables = free_variables(expression)
    if isinstance(expression, Size):
        if not variables:
            return as_set(session, expression.members)
        size = Variable("N")
        if size.name in names_in(expression):
            size = fresh_variable(size, names_in(expression))
        return Compare("=", size, expression), [*variables, size]  # a size for each of their values
    if isinstance(expression, Word):
        return _word_as_set(session, expression)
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


def query(session: Session, formula: Formula, situation: str | None) -> Denotation | Value:
    expression = understood(session, formula)
    if isinstance(expression, Size) and not free_variables(expression):
        members = evaluate(session, *as_set(session, expression), situation)
        return Value(members.count, members.notes)
    body, variables = as_set(session, expression)
    answers = evaluate(session, body, variables, situation)
    answers.notes.extend(_slips(session, expression))
    if variables:
        return _denotation(session, variables, answers)
    return Value(bool(answers.count), answers.notes)


def proposition(session: Session, formula: Formula) -> Denotation:
    """Free variables mean "some", so `riding(X, horse)` gives the scenes that have a rider."""
    sentence = closed(*as_set(session, understood(session, formula)))
    return _denotation(session, [Variable("S")], situations_where(session, sentence))


def entails(session: Session, premise: Formula, conclusion: Formula) -> Entailment:
    first, variables = as_set(session, understood(session, premise))
    second, others = as_set(session, understood(session, conclusion))
    if bool(variables) != bool(others):
        raise DenotaError("entailment is between two sentences or two predicates, not one of each")
    if not variables:
        cases = situations_where(session, first)
        exceptions = situations_where(session, And((first, Not(second))))
        variables = [Variable("S")]
    else:
        if set(variables).isdisjoint(others):
            if len(variables) != len(others):
                raise DenotaError("these predicates differ in their number of places")
            second = substitute(second, dict(zip(others, variables, strict=True)))
        else:
            second = closed(second, [variable for variable in others if variable not in variables])
        cases = evaluate(session, first, variables)
        exceptions = evaluate(session, And((first, Not(second))), variables)
    return Entailment(cases.count, _denotation(session, variables, exceptions), exceptions.notes)


def closed(formula: Expression, variables: list[Variable]) -> Expression:
    for variable in reversed(variables):
        formula = Exists(variable, formula)
    return formula


def _denotation(session: Session, variables: list[Variable], answers: Answers) -> Denotation:
    return Denotation((variable.name for variable in variables), answers, session.views.facts)


def _slips(session: Session, formula: Expression) -> Iterator[str]:
    """Free variables that were probably meant as something else."""
    facts, parts = session.views.facts, list(subexpressions(formula))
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


def _word_as_set(session: Session, alone: Word) -> tuple[Expression, list[Variable]]:
    """`dog` alone is the dogs, `on` the pairs, and an id the set of that one entity."""
    atoms = Atoms(session)
    if atoms.rule(alone, 0):
        return alone, []
    for places in () if atoms.is_id(alone) else (1, 2, 3):
        if atoms.knows(alone, places):
            variables = list(map(Variable, "XYZ"[:places]))
            return Atom(alone, tuple(variables)), variables
    return Compare("=", Variable("X"), alone), [Variable("X")]
