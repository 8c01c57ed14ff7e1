"""`follows`: entailment in all models, with no world."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from denota.api.world import World
from denota.english.lexicon_file import Lexicons
from denota.errors import DenotaError
from denota.files.tables import html_safe, printable
from denota.logic.show import show
from denota.logic.small_model import SmallModel
from denota.teaching.validity import Case, Validity

_MEANINGS = {
    "entailed": "the conclusion is true in every model of the premises",
    "contradicted": "the conclusion is false in every model of the premises",
    "neither": "the conclusion is true in some models of the premises, and false in others",
    "undecided": "no verdict can be given",
}


@dataclass(frozen=True, repr=False)
class Inference:
    """The verdict on an argument. It is true if the conclusion is entailed.

    Attributes:
        verdict: `"entailed"`, `"contradicted"`, `"neither"` or `"undecided"`.
        premises: The formulas that the verdict is about.
        conclusion: Likewise.
        model: A smallest model in which the premises are true and the conclusion is false.
        notes: Which readings were taken, and why a verdict is undecided.
        other_readings: Other ways to read the English, on which the verdict differs.
    """

    verdict: str
    premises: list[str]
    conclusion: str
    model: SmallModel | None
    notes: list[str]
    other_readings: list["Inference"] = field(default_factory=list)

    @cached_property
    def countermodel(self) -> World | None:
        """`model` as a world, to be questioned like any other."""
        return World.from_text(self.model.logical_forms()) if self.model else None

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "premises": self.premises,
            "conclusion": self.conclusion,
            "countermodel": self.model.logical_forms() if self.model else None,
            "model": self.model.to_json() if self.model else None,
            "notes": self.notes,
            "other_readings": [other.to_json() for other in self.other_readings],
        }

    def __bool__(self) -> bool:
        if self.verdict == "undecided":
            raise DenotaError(f"this argument is undecided: {self.notes[-1]}")
        return self.verdict == "entailed"

    def __repr__(self) -> str:
        lines = [*self._lines(), f"{self.verdict}: {_MEANINGS[self.verdict]}"]
        lines += [f"countermodel: {self.model}"] if self.model else []
        for other in self.other_readings:
            changed = [line for line in other._lines() if line not in self._lines()]
            lines += [
                f"{other.verdict} on {'another' if changed else 'the above'} reading",
                *changed,
            ]
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        lines = [*repr(self).splitlines(), *self.notes]
        return f"<pre>{'<br>'.join(map(html_safe, lines))}</pre>"

    def _lines(self) -> list[str]:
        return [*(f"  {premise}" for premise in self.premises), f"∴ {self.conclusion}"]


def follows(premises: str | Iterable[str], conclusion: str, lexicon: Lexicons = None) -> Inference:
    """Decide whether a conclusion is true in every model of some premises.

    Args:
        premises: A sentence or several, each in logic or in English. With none, the question is
            whether the conclusion is a logical truth.
        conclusion: Another sentence.
        lexicon: A lexicon for the English, on top of the words that need no world.

    >>> denota.follows(["every man is mortal", "Socrates is a man"], "Socrates is mortal").verdict
    'entailed'
    >>> denota.follows("∀x∃y love(x, y)", "∃y∀x love(x, y)").model
    domain {a, b}; love = {(a, b), (b, a)}
    """
    given = [premises] if isinstance(premises, str) else premises
    validity = Validity([*given, conclusion], lexicon)
    return _inference(validity.case, list(map(_inference, validity.others)))


def _inference(case: Case, others: Iterable[Inference] = ()) -> Inference:
    *premises, conclusion = map(show, case.formulas)
    verdict, model, notes = case.decision
    return Inference(verdict, premises, conclusion, model, notes, list(others))
