"""Formulas, types and plain text as LaTeX that needs only amsmath and amssymb."""

import re

from denota.files.tables import printable
from denota.logic.formula import Expression
from denota.logic.show import show
from denota.logic.types import LETTERS

_SIGNS = {
    **{"∀": "forall", "∃": "exists", "λ": "lambda", "ι": "iota", "¬": "neg", "∧": "wedge"},
    **{"∨": "vee", "→": "rightarrow", "↔": "leftrightarrow", "≠": "neq", "≤": "leq", "≥": "geq"},
    **{"∈": "in", "∉": "notin", "⊆": "subseteq", "⊂": "subset", "∩": "cap", "∪": "cup"},
    **{"∖": "setminus", "∅": "emptyset", "⟨": "langle", "⟩": "rangle", "⊤": "top", "⊥": "bot"},
    **{"α": "alpha", "β": "beta", "σ": "sigma", "τ": "tau", "ρ": "rho", "⇒": "Rightarrow"},
    **{"∴": "therefore", "⊃": "supset", "×": "times", "…": "ldots", "∂": "partial"},
}
_MATH = {sign: f"\\{name} " for sign, name in _SIGNS.items()} | {
    **{"{": r"\{", "}": r"\}", "⟦": r"[\![", "⟧": r"]\!]", "−": "-", " | ": r" \mid "},
    **{"<": "<", ">": ">", "|": "|", "\\": r"\backslash "},
}
_TEXT = str.maketrans(
    {sign: f"${math.strip()}$" for sign, math in _MATH.items() if len(sign) == 1}
    | {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}", "]": "{]}"}
)
_TOKEN = re.compile(
    rf"(?P<type>(?<=[^\W_])_(?:⟨[⟨⟩,{LETTERS}]+⟩|[{LETTERS}])(?=[., ]))"
    r"|(?P<letter>(?<![^\Wλι])[A-Za-z]\d*(?=_[⟨\w][., ]|_⟨|\b(?![-'])))"
    r"|(?P<word>'(?:[^'\\]|\\.)*'|(?![λι])\w+(?:[-']\w+)*(?:\.[nvasr](?:\.\d+|(?=\()))?)"
    r"| \| |."
)


def latex(formula: Expression | str) -> str:
    """For math mode. A string is a formula, a type or a set as Denota shows them."""
    text = formula if isinstance(formula, str) else show(formula)
    return re.sub(" +", " ", _TOKEN.sub(_math, printable(text))).strip()


def latex_text(text: str) -> str:
    """For text mode, with any signs of logic in it."""
    quoted = re.sub(r'"([^"]*)"', r"“\1”", printable(text))
    return quoted.translate(_TEXT)


def _math(token: re.Match[str]) -> str:
    if token["type"]:
        return f"{{}}_{{{latex(token[0][1:])}}}"
    if token["letter"]:
        return token[0][0] + (f"_{{{token[0][1:]}}}" if token[0][1:] else "")
    if token[0] in _MATH:
        return _MATH[token[0]]
    if token[0] == " ":
        return r"\ " if re.fullmatch(r"\w \w", token.string[token.start() - 1 :][:3]) else " "
    if token[0] in "(),.;:=+-*/!" or token[0].isdecimal():
        return token[0]
    return rf"\text{{{latex_text(token[0])}}}"
