"""A proof as the page draws it: the tree, and what to show and mark in a scene."""

from denota import DenotaError, Explanation
from denota.files.disk import read_text
from denota.files.resources import PROLOG
from denota.web.messages import Json, ShippedFile


def describe_proof(proof: Explanation) -> Json:
    steps = list(proof.walk())

    def chosen(role: str) -> list[str]:
        return [entity for step in steps if step.role == role for entity in step.chosen]

    # The innermost counterexample is what finally makes the sentence false.
    counterexamples, members = chosen("counterexample")[::-1], chosen("members")
    named = [entity for step in steps for entity in step.entities]
    return {
        "tree": proof.to_json(),
        "entities": list(dict.fromkeys([*counterexamples, *named, *members])),
        "counterexamples": counterexamples,
        "members": members,
        "situations": [situation for step in steps for situation in step.situations],
        "facts": [step.fact for step in steps if step.fact],
    }


def shipped_source(asked: ShippedFile) -> Json:
    """A rule file that a proof cites and the editor does not hold."""
    files = {path.stem: path for path in PROLOG.rglob("*.pl")}
    if (path := files.get(asked.name.removesuffix(".pl"))) is None:
        raise DenotaError(f"there is no shipped rule file {asked.name!r}")
    return {"text": read_text(path)}
