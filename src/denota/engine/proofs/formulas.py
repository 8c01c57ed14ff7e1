"""Why a sentence has its value: a walk down the formula, ending in facts and rule lines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from denota.engine.language import core
from denota.engine.language.formulas import atom_of
from denota.engine.language.sorts import ENTITY, HINT, UNKNOWN
from denota.engine.language.understanding import Formula, as_set, closed, understood
from denota.engine.proofs.explanation import Explanation
from denota.engine.proofs.goals import Prover
from denota.engine.questions import Answers, column_of, evaluate, lowered, number
from denota.engine.rules.files import PRELUDE
from denota.engine.session import Session
from denota.engine.solving import solver
from denota.errors import DenotaError
from denota.logic import spelling
from denota.logic.formula import (
    Aggregate,
    And,
    Arithmetic,
    Atom,
    Compare,
    Exists,
    Expression,
    ForAll,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    SetOf,
    Size,
    Variable,
    Word,
)
from denota.logic.show import show
from denota.logic.variables import (
    ANONYMOUS,
    children,
    free_variables,
    fresh_variable,
    names_in,
    subexpressions,
    substitute,
)
from denota.wording import first_few
from denota.world.browse import entity_code

Answer = str | float | Sequence[str | float] | Mapping[str, str | float] | None
Grounds = Explanation
"""All of an explanation but the claim's text, value and ids."""

_MEMBERS_MARKED, _MEMBERS_PROVED = 200, 3


def why(session: Session, formula: Formula, answer: Answer, situation: str | None) -> Explanation:
    expression, explainer = understood(session.program, formula), _Explainer(session, situation)
    if isinstance(expression, Size | Aggregate | Arithmetic) and not (
        answer or free_variables(expression)
    ):
        return explainer.number(expression)
    body, variables = as_set(session.program, expression)
    given = _assignment(answer, variables)
    sentence = closed(substitute(body, given), [v for v in variables if v not in given])
    with session.turn:
        _, own, sorting = lowered(session, body, variables, None, [])
    for variable, value in given.items():
        sorts = sorting.get(own[variables.index(variable)], UNKNOWN) - HINT
        if sorts == ENTITY:
            entity_code(session.facts, value.text)  # or it would be read as a noun
            if situation and not explainer.holds(Atom(Word("entity"), (value,))):
                reason = f"{value.text} is not in {situation}"
                return Explanation(show(sentence), False, reason, (value.text,))
        elif "term" in sorts and value.text not in session.facts.entities:
            return _by_terms(session, body, variables, given, situation, show(sentence))
    return explainer.explain(sentence)


def _by_terms(
    session: Session,
    body: Expression,
    variables: list[Variable],
    given: Mapping[Variable, Word],
    situation: str | None,
    text: str,
) -> Explanation:
    """No formula can spell a rule's own term, so it is found among the answers by its text."""
    with solver(session) as work:
        goal, own, _ = lowered(session, body, variables, situation, [])
        rows = work.solve(goal, frozenset(own))
        for variable, word in given.items():
            items = column_of(work, rows[own[variables.index(variable)]], frozenset())
            rows = rows.where(
                np.array([str(item) == word.text for item in items.take(slice(None))])
            )
        if not rows.count:
            return Explanation(text, False, "it is not among the answers")
        parts = Prover(work).proof(goal, {v: int(rows[v][0]) for v in own})
    return Explanation(
        text, True, "", tuple(e for part in parts for e in part.entities), tuple(parts)
    )


def _assignment(answer: Answer, variables: list[Variable]) -> dict[Variable, Word]:
    if answer is None:
        return {}
    names = ", ".join(variable.name for variable in variables) or "none"
    if not isinstance(answer, Mapping):
        values = [answer] if isinstance(answer, str | int | float) else answer
        if len(values) > len(variables):
            raise DenotaError(f"too many values for this formula's free variables ({names})")
        answer = {variable.name: value for variable, value in zip(variables, values, strict=False)}
    for name in answer:
        if Variable(name) not in variables:
            raise DenotaError(f"{name} is not among this formula's free variables ({names})")
    return {Variable(name): _word(value) for name, value in answer.items()}


def _word(value: str | float) -> Word:
    return spelling.word(value) if isinstance(value, str) else Word(str(value))


def _because(reason: str = "", parts: Sequence[Explanation] = ()) -> Grounds:
    return Explanation("", True, reason, (), tuple(parts))


class _Explainer:
    def __init__(self, session: Session, situation: str | None) -> None:
        self._session, self._situation = session, situation

    def explain(self, sentence: Expression) -> Explanation:
        value = self.holds(sentence)
        grounds = self._grounds(sentence, value)
        return replace(grounds, text=show(sentence), value=value, entities=self._ids_in(sentence))

    def number(self, term: Size | Aggregate | Arithmetic) -> Explanation:
        """A count or a sum by its members, and arithmetic by the counts in it."""
        value = number(self._session, term, self._situation)[0]
        grounds = (
            _because("", self._numbers(term))
            if isinstance(term, Arithmetic)
            else self._members(term.members)
        )
        return replace(grounds, text=f"{show(term)} = {value}", entities=self._ids_in(term))

    def holds(self, sentence: Expression) -> bool:
        return bool(self._answers(sentence).count)

    def _grounds(self, sentence: Expression, value: bool) -> Grounds:
        match sentence:
            case Atom(Word("holds", None, False), (Word(place), body)) if not isinstance(
                body, Word
            ):
                if place not in self._session.facts.situations:
                    return _because(f"{place} is no situation")
                return _because(f"in {place}", [_Explainer(self._session, place).explain(body)])
            case Atom(Word() as predicate, arguments):
                return self._atom(sentence, predicate, arguments, value)
            case Word():
                return self._atom(sentence, sentence, (), value)
            case And(parts) | Or(parts) if value == isinstance(sentence, Or):
                deciding = next(part for part in parts if self.holds(part) == value)
                return _because(f"this part is {str(value).lower()}", [self.explain(deciding)])
            case Implies(antecedent, _) if value and not self.holds(antecedent):
                return _because("its antecedent is false", [self.explain(antecedent)])
            case And() | Or() | Not() | Implies() | Iff():
                return _because("", list(map(self.explain, children(sentence))))
            case Exists(variable, body):
                return self._instance("witness", variable, body) if value else self._none(sentence)
            case ForAll(variable, body) if not value:
                return self._instance("counterexample", variable, body, Not(body))
            case ForAll(variable, Implies(cases, _) as body):
                if not (count := self._answers(cases, variable).count):
                    return _because(f"vacuously, since nothing satisfies {show(cases)}")
                return self._instance(
                    f"no exception among {count:,}; one is", variable, body, cases
                )
            case ForAll():
                return _because("there is no counterexample")
            case Quantified():
                return self._quantified(sentence)
            case Compare():
                return _because("", self._numbers(sentence))
        return _because()

    def _numbers(self, whole: Expression) -> list[Explanation]:
        found = []
        for part in children(whole):
            if isinstance(part, Size | Aggregate):
                has_value = self.holds(Exists(Variable("n "), Compare("=", Variable("n "), part)))
                found.append(
                    self.number(part)
                    if has_value
                    else Explanation(show(part), False, "the set is empty")
                )
            elif isinstance(part, Atom):
                value = fresh_variable(Variable("n"), names_in(part))
                found.append(
                    self.explain(Exists(value, Atom(part.predicate, (*part.arguments, value))))
                )
            elif isinstance(part, Arithmetic):
                found += self._numbers(part)
        return found

    def _members(self, members: SetOf) -> Grounds:
        answers = self._answers(members.body, *members.variables)
        rows = list(zip(*(c.take(slice(_MEMBERS_MARKED)) for c in answers.columns), strict=True))
        listed = [str(row[0]) if len(row) == 1 else f"({', '.join(map(str, row))})" for row in rows]
        values = (
            dict(zip(members.variables, map(_word, row), strict=True))
            for row in rows[:_MEMBERS_PROVED]
        )
        parts = [self.explain(substitute(members.body, some)) for some in values]
        ids = (
            item
            for row in rows
            for item in row
            if isinstance(item, str) and item in self._session.facts.entities
        )
        reason = f"a set of {answers.count:,}" + (f": {first_few(listed)}" if listed else "")
        return replace(_because(reason, parts), role="members", chosen=tuple(dict.fromkeys(ids)))

    def _instance(
        self, role: str, variable: Variable, body: Expression, chosen_by: Expression | None = None
    ) -> Grounds:
        (value,) = self._answers(chosen_by or body, variable).columns[0].take(slice(1))
        instance = self.explain(substitute(body, {variable: _word(value)}))
        grounds = _because(f"{role} {variable.name} = {value}", [instance])
        marked = (
            role in ("witness", "counterexample") and str(value) in self._session.facts.entities
        )
        return replace(grounds, role=role, chosen=(str(value),)) if marked else grounds

    def _none(self, sentence: Exists) -> Grounds:
        """Show something that satisfies as long a run of the conjuncts as anything does."""
        variable, body = sentence.variable, sentence.body
        # What is linked to a named entity says more than something of the right type elsewhere.
        parts = body.parts if isinstance(body, And) else ()
        parts = tuple(sorted(parts, key=lambda part: not self._ids_in(part)))
        for length in range(len(parts) - 1, 0, -1):
            start = And(parts[:length]) if length > 1 else parts[0]
            if variable.name in names_in(start) and self._finds(Exists(variable, start)):
                return self._instance(
                    "there is none; one that falls short is", variable, body, start
                )
        return _because("there is none")

    def _finds(self, sentence: Expression) -> bool:
        try:
            return self.holds(sentence)
        except (
            DenotaError
        ):  # without the other conjuncts, it may compare a number that has no value
            return False

    def _quantified(self, sentence: Quantified) -> Grounds:
        variable, restrictor, scope = sentence.variable, sentence.restrictor, sentence.scope
        both = And((restrictor, scope))
        total, met = (self._answers(part, variable).count for part in (restrictor, both))
        members = self._members(SetOf((variable,), both))
        parts = members.children[:1]
        if met < total:
            parts += self._instance("", variable, both, And((restrictor, Not(scope)))).children
        reason = f"{met:,} of the {total:,} that satisfy {show(restrictor)}"
        return replace(members, reason=reason, children=parts)

    def _atom(
        self, sentence: Expression, predicate: Word, arguments: Sequence[Expression], value: bool
    ) -> Grounds:
        session = self._session
        with session.turn:
            places = session.program.places(atom_of(predicate, ("_",) * len(arguments)))
        for place, (argument, sorts) in enumerate(zip(arguments, places, strict=True)):
            is_word = isinstance(argument, Word) and (
                argument.tag or argument.text not in session.facts.entities
            )
            if argument == ANONYMOUS or (is_word and sorts == {"entity"}):
                return self._grounds(self._spelt_out(predicate, arguments, place), value)
        with solver(session) as work:
            goal, prover = lowered(session, sentence, [], self._situation, [])[0], Prover(work)
            calls = [
                part
                for part in core.conjuncts(goal)
                if isinstance(part, core.Call) and not part.variables
            ]
            if value:
                trees = prover.proof(goal, {})
            else:
                trees = [
                    tree
                    for call in calls
                    if call.key.home != PRELUDE
                    for tree in prover.failures(call)
                ]
        if len(trees) == 1 and not any(call.key.home == PRELUDE for call in calls):
            return trees[0]
        is_ruled = any(getattr(part, "key", None) for part in core.walk(goal))
        return _because("" if value else "no rule derives it" if is_ruled else "not stated", trees)

    def _spelt_out(self, predicate: Word, arguments: Sequence[Expression], place: int) -> Exists:
        """`on(a, building)` as ∃y (on(a, y) ∧ building(y))."""
        noun, variable = arguments[place], fresh_variable(Variable("y"), names_in(*arguments))
        body: Expression = Atom(predicate, (*arguments[:place], variable, *arguments[place + 1 :]))
        if isinstance(noun, Word):
            lexicon = self._session.lexicon
            if lexicon.argument(noun.text, noun.tag) != lexicon.predicate(noun.text, 1, noun.tag):
                noun = spelling.word(noun.text, "n")
            body = And((body, Atom(noun, (variable,))))
        return Exists(variable, body)

    def _ids_in(self, formula: Expression) -> tuple[str, ...]:
        words = (part.text for part in subexpressions(formula) if isinstance(part, Word))
        return tuple(dict.fromkeys(word for word in words if word in self._session.facts.entities))

    def _answers(self, body: Expression, *variables: Variable) -> Answers:
        return evaluate(self._session, body, variables, self._situation)
