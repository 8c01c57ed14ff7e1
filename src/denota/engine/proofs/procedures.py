"""The clause by which a predicate that Prolog runs as written gives an answer."""

from denota.engine.columns.rows import ONE
from denota.engine.language import syntax
from denota.engine.rules.reading import Clause
from denota.engine.solving import NotGround, Solver
from denota.engine.terms import Term, compound, substituted, variables_of


def instance(
    work: Solver, clause: Clause, claim: Term, situation: Term | None
) -> list[Term] | None:
    """The clause's goals as they stand when it has given the claim; None if it does not give it."""
    body = clause.body if situation is None else compound("holds", situation, clause.body)
    variables = sorted(syntax.visible(clause.body).union(variables_of(clause.head)))
    attempt = compound(",", compound("=", clause.head, claim), body)
    goal = work.program.as_written(Clause(compound("proof", *variables), attempt, clause.origin))
    try:
        rows = work.solve(goal, goal.variables, ONE)
    except NotGround:
        return []
    if not rows.count:
        return None
    values = {variable: work.codes.decode(rows[variable][:1])[0] for variable in variables}
    goals = syntax.listed(substituted(clause.body, values), *syntax.CONJUNCTIONS)
    return [goal for goal in goals if goal not in ("!", "true")]
