"""`reduce`: a λ-term's type and its steps to normal form, with no world."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from denota.english.dictionary_words import is_kind_of_creature
from denota.files.disk import PathName
from denota.files.tables import html_safe, printable
from denota.logic.drawing import draw_lines, save_figure
from denota.logic.inference import IllTyped
from denota.logic.latex import latex
from denota.logic.notation import read_typed
from denota.logic.reduction import steps
from denota.logic.show import show
from denota.logic.types import parse_declarations, parse_type, show_type


@dataclass(frozen=True)
class ReductionStep:
    """A term, and the `rule` that gave it: `"β"`, or `"α"` for the renaming of a variable."""

    term: str
    rule: str
    note: str


@dataclass(frozen=True, repr=False)
class Reduction:
    """A `term`, its `type`, and the `steps` to its `result`. `constants` has its words' types."""

    term: str
    type: str
    steps: list[ReductionStep]
    constants: dict[str, str]

    @property
    def result(self) -> str:
        """The normal form."""
        return self.steps[-1].term if self.steps else self.term

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "result": self.result} | asdict(self)

    def latex(self) -> str:
        """An `align*`, which needs amsmath."""
        lines = [f"& {latex(self.term)}"]
        lines += [rf"\to_{{{latex(step.rule)}}}\ & {latex(step.term)}" for step in self.steps]
        body = " \\\\\n".join(lines)
        return f"\\begin{{align*}}\n{body} \\quad : {latex(self.type)}\n\\end{{align*}}"

    def svg(self) -> str:
        """The steps as a picture."""
        return draw_lines(repr(self).split("\n"))

    def save(self, path: PathName) -> None:
        """Write the steps to a `.txt`, `.tex` or `.svg` file."""
        save_figure(path, self.__repr__, self.latex, self.svg)

    def __repr__(self) -> str:
        lines = [f"   {self.term}"]
        lines += [f"→{step.rule} {step.term}    [{step.note}]" for step in self.steps]
        words = ", ".join(f"{name}: {type}" for name, type in self.constants.items())
        lines.append(f"type {self.type}" + (f", with {words}" if words else ""))
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        return f"<pre>{'<br>'.join(map(html_safe, repr(self).splitlines()))}</pre>"


def reduce(term: str, constants: str | Mapping[str, str] = "") -> Reduction:
    """Type a λ-term and reduce it step by step. An ill-typed term raises `DenotaError`.

    Args:
        term: In any usual notation. A binder may carry a type, as in `λx_e`.
        constants: The types of words, as `"student: et, john: e"` or a dictionary. Those of other
            words are inferred, but a noun such as `student` or `dog` is never taken for a name.

    >>> reduction = denota.reduce("(λP.λQ.∀x.(P(x) → Q(x)))(student)")
    >>> reduction.result, reduction.type
    ('λQ.∀x.(student(x) → Q(x))', '⟨⟨e,t⟩,t⟩')
    """
    if isinstance(constants, str):
        declared = parse_declarations(constants)
    else:
        declared = {name: parse_type(type) for name, type in constants.items()}
    typed = read_typed(term, declared)
    entities = (name for name, type in typed.constants.items() if type == "e")
    if nouns := [name for name in entities if name not in declared and is_kind_of_creature(name)]:
        try:
            typed = read_typed(term, declared | dict.fromkeys(nouns, ("e", "t")))
        except IllTyped as error:
            error.cause += f"; if {nouns[0]} is a name, declare `{nouns[0]}: e`"
            raise
    return Reduction(
        show(typed.term),
        show_type(typed.type),
        [ReductionStep(show(step.term), step.rule, step.note) for step in steps(typed.term)],
        {name: show_type(type) for name, type in typed.constants.items()},
    )
