"""Say whether an argument is valid, and perhaps give a countermodel."""

import re

from denota.errors import DenotaError
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.sheet_file import Section
from denota.teaching.validity import Validity
from denota.teaching.world_building import Demand, WorldBuilding

_CLAIM = re.compile(
    r"(?:(?:it|this|the argument|the conclusion)(?: is|['’]s)?\s+)?"
    r"(?:(?P<no>no|invalid|not (?:valid|entailed)|does(?: not|n['’]t) follow|neither|contradicted)"
    r"|yes|valid|entailed|follows)\b[\s.,;:!–—-]*",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(r"(?:a |the )?counter-?(?:model|example)(?: is)?\s*:?\s*", re.IGNORECASE)


class Arguing(Exercise):
    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        self.premises = section.fields.get("premise", [])
        if not (conclusion := section.one("conclusion")):
            raise self.incomplete("an `argument` exercise needs a `conclusion:`")
        self.conclusion = conclusion
        sentences = [field.on_one_line for field in (*self.premises, conclusion)]
        with self.at(section.task):
            decision = Validity(sentences, setting.lexicons).case.decision
        if decision.verdict == "undecided" and not decision.countermodel:
            raise self.incomplete(f"this argument is undecided: {decision.notes[-1]}")
        self.is_valid, self.model = decision.verdict == "entailed", decision.countermodel
        self.building = None
        if section.asks_for("countermodel", setting.file):
            demands = [*(Demand(field, True) for field in self.premises), Demand(conclusion, False)]
            self.building = WorldBuilding(section, setting, demands)

    @property
    def question(self) -> str:
        lines = [f"Is this argument valid? {self.task}".strip()]
        lines += [f"    {field.on_one_line}" for field in self.premises]
        lines.append(f"  ∴ {self.conclusion.on_one_line}")
        if self.building:
            lines.append(f"If not, give a countermodel. Use {self.building.signature}.")
        return "\n".join(lines)

    def check(self, answer: str) -> Verdict:
        claims, rest = set(), answer
        while found := _CLAIM.match(rest):  # "No, it is invalid."
            claims.add(not found["no"])
            rest = rest[found.end() :]
        if len(claims) != 1:
            raise DenotaError("start with `valid` or `invalid`")
        if claims != {self.is_valid}:
            if self.is_valid:
                return Verdict("wrong verdict", "It is valid: it has no countermodel.")
            shown = f" Its premises are true and its conclusion false here: {self.model}"
            return Verdict("wrong verdict", "It is invalid." + shown * bool(self.model), self.model)
        if self.is_valid or not self.building:
            return Verdict(None)
        if not (model := _INTRODUCTION.split(rest)[-1]):
            return Verdict("no countermodel", "It is invalid, but you must show that with a model.")
        return self.building.check(model)
