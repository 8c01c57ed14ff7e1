"""Entailment in all models."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from denota.errors import DenotaError
from denota.logic.formula import And, Expression, Not, Word
from denota.logic.inference import annotate
from denota.logic.notation import parses, strays
from denota.logic.prover.search import Prover
from denota.logic.small_model import SmallModel
from denota.logic.strict import in_lower_case, map_words, outside_its_binder
from denota.logic.types import Type, show_type, uncurried
from denota.logic.variables import ANONYMOUS, reduce, subexpressions
from denota.wording import counted

Verdict = Literal["entailed", "contradicted", "neither", "undecided"]


class Decision(NamedTuple):
    verdict: Verdict
    countermodel: SmallModel | None
    notes: list[str]


def decide(
    premises: Sequence[Expression], conclusion: Expression, types: Mapping[str, Type]
) -> Decision:
    prover = Prover(types)
    against = prover.satisfy([*premises, Not(conclusion)])
    together = prover.satisfy([*premises, conclusion])
    if against.possible is False:
        vacuous = "the premises contradict each other, so they entail anything"
        return Decision("entailed", None, [vacuous] * (together.possible is False))
    model, notes = against.model, against.notes
    if against.possible and not model:
        notes.append("there is a countermodel, but none was found that can be written out")
    if together.possible is False:
        return Decision("contradicted", model, notes)
    if against.possible and together.possible:
        return Decision("neither", model, notes)
    if against.possible:
        notes.append("the conclusion does not follow, but the premises may yet contradict it")
    elif against.searched:
        size = counted(against.searched, "individual")
        notes.append(f"no proof was found, and no countermodel has {size} or fewer")
    else:
        notes.append("neither a proof nor a countermodel was found within the prover's limits")
    return Decision("undecided", model, notes)


def read_sentences(
    texts: Sequence[str], respell: Callable[[Word], Word]
) -> tuple[list[Expression], dict[str, Type]]:
    """Sentences of strict logic, and the one type that each word has in all of them."""
    terms = [map_words(_read(text), respell) for text in texts]
    types: dict[str, Type] = {}
    for count, term in enumerate(terms):
        try:
            types = annotate(And(tuple(terms[: count + 1])), expected="t").constants
        except DenotaError:
            annotate(term, expected="t")  # these point at the place within this sentence alone
            annotate(term, types, "t")
            raise
    for label, type in types.items():
        if any(isinstance(argument, tuple) for argument in uncurried(type)[0]):
            raise DenotaError(
                f"type error: `{label}` is given a predicate, and would have type "
                f"{show_type(type)}; for “a woman”, write ∃y.(woman(y) ∧ …)"
            )
    return [reduce(term) for term in terms], types


def _read(text: str) -> Expression:
    term = parses(text)[0]
    if outside := strays(term):
        raise DenotaError(outside_its_binder(outside[0]), text=text)
    if ANONYMOUS in subexpressions(term):
        raise DenotaError("`_` is a shorthand of queries; write ∃ and a variable", text=text)
    return in_lower_case(term)
