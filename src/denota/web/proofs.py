"""A proof as the page draws it: the tree, and what to mark in the scene."""

from denota import DenotaError, Explanation
from denota.logic.formula import Atom, Word
from denota.logic.parse import parse_formula
from denota.web.messages import Json
from denota.world.labels import tidy


def describe_proof(proof: Explanation) -> Json:
    steps = list(proof.walk())
    return {
        "tree": proof.to_json(),
        "entities": list(dict.fromkeys(entity for step in steps for entity in step.entities)),
        "relations": [fact for step in steps if (fact := _relation(step))],
    }


def _relation(step: Explanation) -> list[str] | None:
    """A label and ids, if this step is a relation that holds."""
    if not step.value or step.children:
        return None
    try:
        claim = parse_formula(step.text)
    except DenotaError:  # a goal of Prolog's own
        return None
    if not isinstance(claim, Atom) or len(claim.arguments) < 2:
        return None
    words = [part.text for part in (claim.predicate, *claim.arguments) if isinstance(part, Word)]
    return [tidy(words[0]), *words[1:]] if words else None
