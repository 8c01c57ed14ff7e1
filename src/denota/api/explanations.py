"""Why a sentence has its value: a walk down the formula, ending in facts and rule lines."""

from __future__ import annotations

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from denota.api.questions import Formula, as_set, closed, understood
from denota.engine import proofs
from denota.engine.query.atoms import Atoms
from denota.engine.query.evaluate import Answers, evaluate
from denota.engine.query.resolve import resolve
from denota.engine.session import Session
from denota.engine.terms import Compound
from denota.engine.views import SITUATED, Need, stored_sorts
from denota.errors import DenotaError, LimitError
from denota.files.tables import printable
from denota.logic import spelling
from denota.logic.formula import (
    And,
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
    Size,
    Variable,
    Word,
)
from denota.logic.show import show
from denota.logic.variables import (
    ANONYMOUS,
    children,
    fresh_variable,
    names_in,
    subexpressions,
    substitute,
)
from denota.wording import branches
from denota.world.browse import entity_code

Answer = str | int | Sequence[str | int] | Mapping[str, str | int] | None

_DEEPEST_PROOF = 100


@dataclass(frozen=True, repr=False)
class Explanation:
    """A claim, its truth value, the reason for it, and the claims that it rests on."""

    text: str
    value: bool
    reason: str = ""
    entities: tuple[str, ...] = ()
    """The ids that the claim names."""
    children: tuple[Explanation, ...] = ()

    def walk(self) -> Iterator[Explanation]:
        yield self
        for child in self.children:
            yield from child.walk()

    def to_json(self) -> dict[str, Any]:
        children = [child.to_json() for child in self.children]
        return {**vars(self), "entities": list(self.entities), "children": children}

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"

    def _lines(self) -> Iterator[str]:
        reason = f": {self.reason}" if self.reason else ""
        yield printable(f"{self.text}  [{str(self.value).lower()}{reason}]")
        yield from branches([child._lines() for child in self.children])


def why(session: Session, formula: Formula, answer: Answer, situation: str | None) -> Explanation:
    body, variables = as_set(session, understood(session, formula))
    given = _assignment(answer, variables)
    rest = [variable for variable in variables if variable not in given]
    _, slots = resolve(body, variables, Atoms(session))
    for variable, slot in zip(variables, slots, strict=True):
        if variable in given and slot.sort == "entity":  # or it would be read as a noun
            entity_code(session.views.facts, given[variable].text)
    return _Explainer(session, situation).explain(closed(substitute(body, given), rest))


def why_feature(session: Session, entity: str | int, label: str) -> Explanation:
    code = entity_code(session.views.facts, entity)
    for node in proofs.feature_proofs(session, code, label):
        return _Explainer(session, None).from_proof(node)
    return Explanation(f"feature({entity}, {label})", False, "no rule derives it", (str(entity),))


def _assignment(answer: Answer, variables: list[Variable]) -> dict[Variable, Word]:
    if answer is None:
        return {}
    names = ", ".join(variable.name for variable in variables) or "none"
    if not isinstance(answer, Mapping):
        values = [answer] if isinstance(answer, str | int) else answer
        if len(values) > len(variables):
            raise DenotaError(f"too many values for this formula's free variables ({names})")
        answer = {variable.name: value for variable, value in zip(variables, values, strict=False)}
    for name in answer:
        if Variable(name) not in variables:
            raise DenotaError(f"{name} is not among this formula's free variables ({names})")
    return {Variable(name): spelling.word(str(value)) for name, value in answer.items()}


class _Explainer:
    """Every value here is Prolog's: the walk only chooses what to ask."""

    def __init__(self, session: Session, situation: str | None) -> None:
        self._session, self._situation, self._facts = session, situation, session.views.facts
        self._atoms = Atoms(session)

    def explain(self, sentence: Expression) -> Explanation:
        value = self._holds(sentence)
        reason, parts = self._grounds(sentence, value)
        return Explanation(show(sentence), value, reason, self._ids_in(sentence), tuple(parts))

    def from_proof(self, node: proofs.Proof, depth: int = 0) -> Explanation:
        if depth > _DEEPEST_PROOF:
            raise LimitError(f"this proof is more than {_DEEPEST_PROOF} rules deep")
        how, text, below = node.args
        if isinstance(how, Compound) and how.name == "fact":
            fact: Any = how.args[0]
            return self._fact(fact.name, list(map(str, fact.args)))
        parts = tuple(self.from_proof(part, depth + 1) for part in below)
        ids = tuple(dict.fromkeys(entity for part in parts for entity in part.entities))
        if not isinstance(how, Compound):
            return Explanation(text, how == "checked")
        place, met = "{}:{}".format(*how.args), how.name == "rule"
        reason = f"by the rule at {place}" if met else f"the rule at {place} fails"
        return Explanation(text, met, reason, ids, parts)

    def _grounds(self, sentence: Expression, value: bool) -> tuple[str, Sequence[Explanation]]:
        match sentence:
            case Atom(Word() as predicate, arguments):
                return self._atom(predicate, arguments, value)
            case Word():
                return self._atom(sentence, (), value)
            case And(parts) | Or(parts) if value == isinstance(sentence, Or):
                deciding = next(part for part in parts if self._holds(part) == value)
                return f"this part is {str(value).lower()}", [self.explain(deciding)]
            case Implies(antecedent, _) if value and not self._holds(antecedent):
                return "its antecedent is false", [self.explain(antecedent)]
            case And() | Or() | Not() | Implies() | Iff():
                return "", list(map(self.explain, children(sentence)))
            case Exists(variable, body):
                return self._instance("witness", variable, body) if value else self._none(sentence)
            case ForAll(variable, body) if not value:
                return self._instance("counterexample", variable, body, Not(body))
            case ForAll(variable, Implies(cases, _) as body):
                if not (count := self._answers(cases, variable).count):
                    return f"vacuously, since nothing satisfies {show(cases)}", []
                return self._instance(
                    f"no exception among {count:,}; one is", variable, body, cases
                )
            case ForAll():
                return "there is no counterexample", []
            case Quantified():
                return self._quantified(sentence)
            case Compare(_, left, right):
                sets = [side.members for side in (left, right) if isinstance(side, Size)]
                counts = (self._answers(members.body, *members.variables).count for members in sets)
                return " against ".join(f"a set of {count:,}" for count in counts), []
        return "", []

    def _instance(
        self, role: str, variable: Variable, body: Expression, chosen_by: Expression | None = None
    ) -> tuple[str, list[Explanation]]:
        (column,) = self._answers(chosen_by or body, variable, first_only=True).columns
        value = str(column.take(slice(1))[0])
        instance = substitute(body, {variable: spelling.word(value)})
        return f"{role} {variable.name} = {value}", [self.explain(instance)]

    def _none(self, sentence: Exists) -> tuple[str, list[Explanation]]:
        """Show how near something comes: the longest run of conjuncts that it satisfies."""
        variable, body = sentence.variable, sentence.body
        # What is linked to a named entity says more than something of the right type elsewhere.
        parts = body.parts if isinstance(body, And) else ()
        parts = tuple(sorted(parts, key=lambda part: not self._ids_in(part)))
        for length in range(len(parts) - 1, 0, -1):
            start = And(parts[:length]) if length > 1 else parts[0]
            if variable.name in names_in(start) and self._holds(Exists(variable, start)):
                return self._instance("there is none; nearest is", variable, body, start)
        return "there is none", []

    def _quantified(self, sentence: Quantified) -> tuple[str, list[Explanation]]:
        variable, restrictor, scope = sentence.variable, sentence.restrictor, sentence.scope
        both = And((restrictor, scope))
        total, met = (self._answers(part, variable).count for part in (restrictor, both))
        parts = self._instance("", variable, both)[1] if met else []
        if met < total:
            parts += self._instance("", variable, both, And((restrictor, Not(scope))))[1]
        return f"{met:,} of the {total:,} that satisfy {show(restrictor)}", parts

    def _atom(
        self, predicate: Word, arguments: Sequence[Expression], value: bool
    ) -> tuple[str, Sequence[Explanation]]:
        for place, sorts in enumerate(self._atoms.readings(predicate, arguments)):
            argument = arguments[place]
            noun = (
                isinstance(argument, Word) and "entity" in sorts and not self._atoms.is_id(argument)
            )
            if noun or argument == ANONYMOUS:
                spelt_out = self._spelt_out(predicate, arguments, place)
                if len(sorts) == 1 or self._holds(spelt_out):
                    return self._grounds(spelt_out, value)
        words = [argument for argument in arguments if isinstance(argument, Word)]
        if self._atoms.is_reserved(predicate, len(words)):
            return self._reserved(predicate.text, words, value)
        reading = self._session.lexicon.predicate(predicate.text, len(words), predicate.tag)
        ids = [word.text for word in words]
        for source in reading.sources if reading and value else ():
            if reason := self._source(source, ids):
                return reason, []
        nodes = proofs.rule_proofs(self._session, predicate, words, self._situation)
        trees = list(map(self.from_proof, nodes))
        if not value and any(tree.value for tree in trees):
            return "its rules commit to another answer first", []
        if len(trees) == 1:
            return trees[0].reason, trees[0].children
        return "no rule derives it" if trees else "not stated", trees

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

    def _reserved(self, name: str, words: list[Word], value: bool) -> tuple[str, list[Explanation]]:
        if name == "cooccurs" and value:
            (subject, kind), other, shared = words, Variable("y"), Variable("s")
            parts = (
                *(Atom(Word("in_situation"), (term, shared)) for term in (subject, other)),
                Not(Compare("=", other, subject)),
                Compare("=", other, kind) if self._atoms.is_id(kind) else Atom(kind, (other,)),
            )
            return self._instance("witness", other, Exists(shared, And(parts)))
        if name == "isa":
            synset = Variable("s")
            own = Atom(Word("synset"), (words[0], synset))
            below = Atom(Word("synset_isa"), (synset, words[1]))
            (found,) = self._answers(own, synset).columns
            for label in found.take(slice(None)):
                if self._holds(substitute(below, {synset: Word(str(label), quoted=True)})) == value:
                    fact = self._fact("synset", [words[0].text, str(label)])
                    return f"{label} is {'' if value else 'not '}a kind of {words[1].text}", [fact]
        return "" if value else "not stated", []

    def _source(self, source: Need, ids: list[str]) -> str | None:
        """Where a label is said of these entities, if it is."""
        codes = [entity_code(self._facts, entity) for entity in ids]
        if source.name not in ("attribute", "relation"):
            table = self._facts.labelled(f"{source.name}s", source.label or "")
            return f"its {source.name} is {source.label}" if codes[0] in table[0] else None
        rows = self._facts.labelled(f"stated{len(codes)}", source.label or "")
        rows = rows[:, np.equal(rows[:-1].T, codes).all(axis=1)]
        places = [s for s in self._facts.situations.take(rows[-1]) if self._situation in (None, s)]
        more = f" and {len(places) - 3:,} more" if len(places) > 3 else ""
        return f"stated in {', '.join(places[:3])}{more}" if places else None

    def _fact(self, name: str, arguments: list[str]) -> Explanation:
        """A stored fact, as a logical form would have it."""
        if name.endswith(SITUATED):
            name, arguments = name.removesuffix(SITUATED), arguments[:-1]
        pairs = list(zip(arguments, stored_sorts(name, len(arguments)) or (), strict=True))
        ids = [argument for argument, sort in pairs if sort == "entity"]
        predicate, shown, reason = Word(name), arguments, "a fact"
        if name in ("type", "synset", "attribute", "relation"):
            label = next(argument for argument, sort in pairs if sort == "label")
            predicate, shown = spelling.word(label, "n" if name == "type" else None), ids
            if name in ("attribute", "relation"):
                reason = self._source(Need(name, len(arguments), label), ids) or reason
        text = show(Atom(predicate, tuple(map(spelling.word, shown))))
        return Explanation(text, True, reason, tuple(ids))

    def _ids_in(self, formula: Expression) -> tuple[str, ...]:
        words = (part.text for part in subexpressions(formula) if isinstance(part, Word))
        return tuple(dict.fromkeys(word for word in words if word in self._facts.entities))

    def _holds(self, sentence: Expression) -> bool:
        return bool(self._answers(sentence).count)

    def _answers(self, body: Expression, *variables: Variable, first_only: bool = False) -> Answers:
        return evaluate(self._session, body, variables, self._situation, first_only)
