"""Logic as textbooks print it and students type it, respelt so that the grammar reads it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping

from denota.errors import DenotaError, LimitError
from denota.logic.formula import (
    And,
    Apply,
    Atom,
    Exists,
    Expression,
    ForAll,
    Iff,
    Implies,
    Lambda,
    Not,
    Or,
    Variable,
    Word,
)
from denota.logic.inference import IllTyped, Typed, infer
from denota.logic.parse import parse_formula
from denota.logic.types import LETTERS, Type
from denota.logic.variables import apply, bound_by, exposed_names, map_children, subexpressions

_COMMANDS = {
    name: sign
    for sign, names in {
        **{"∀": "forall", "∃": "exists", "λ": "lambda", "ι": "iota", "¬": "neg lnot sim"},
        **{"∧": "wedge land", "∨": "vee lor", "→": "rightarrow to supset implies Rightarrow"},
        **{"↔": "leftrightarrow iff equiv Leftrightarrow", "≠": "neq ne", "≤": "leq le"},
        **{"≥": "geq ge", "∈": "in", "∉": "notin", "⊆": "subseteq", "⊂": "subset", "∩": "cap"},
        **{"∪": "cup", "∖": "setminus", "∅": "emptyset varnothing", "|": "mid", "⟨": "langle"},
        **{"⟩": "rangle", "⊤": "top", "⊥": "bot", "'": "prime", "σ": "sigma", "τ": "tau"},
        " ": "quad qquad",
        "": "left right big Big bigl bigr",
    }.items()
    for name in names.split()
}
_LOOK_ALIKES = str.maketrans(
    "[]’′ʹ∼￢≡⟷⟺⟶⟹➔⋀⋁ɅΛƎⱯ℩ɩ〈〉〈〉Ø–—\u200b",
    "()'''¬¬↔↔↔→→→∧∨∧∧∃∀ιι⟨⟩⟨⟩∅-- ",
)
_SUBSCRIPTS = {letter: "_" + unicodedata.normalize("NFKC", letter) for letter in "ₑₜₛᵥᵢₙ"}
_QUOTED = r"""((?<![\w)'’′])'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TYPE = rf"(?:[<⟨][<>⟨⟩,\s{LETTERS}]*[>⟩]|[{LETTERS}]+\b)"
_LETTER = r"[A-Za-z]\d*"
_BINDER = r"(?:[∀∃λι\\]!?|\b(?:all|forall|exists?|some)\s)\s*"

_Replacement = str | Callable[[re.Match[str]], str]
_LATEX: list[tuple[str, _Replacement]] = [
    (r"/\\", "∧"),  # before its backslash can start a command
    (r"\\(?:text|math|operator)[a-z]*\s*\{([^{}]*)\}", r"\1"),
    (r"\\([a-zA-Z]+)", lambda found: _COMMANDS.get(found[1], found[0])),
    (r"\$|\\[()\[\]](?=\s*$)|^\s*\\[(\[]|\\[,;:! ]|`", " "),
    (r"\\([{}&_])", r"\1"),
    (r"\^\{?'\}?", "'"),
    (r"_\{\s*([^{}]*?)\s*\}", r"_\1"),
]
_RESPELLINGS: list[tuple[str, _Replacement]] = [
    (r"⟦(\w+)⟧", r"\1"),
    (r"<[-=]+>", "↔"),
    (r"[-=]{2,}>|[\uf0e0\uf0e8]", "→"),  # and the arrows that Word makes of --> and ==>
    ("&&", "∧"),
    (r"\\/|\|\|(?=\s)", "∨"),
    (r"−(?=\s*[(∀∃]|[^\W\d]+\()", "¬"),
    (r"=/=|/=|<>", "≠"),
    (r"\b(?:lambda|lam)\s+(?=\w)", "λ"),
    (r"\b[Ff]or (?:all|every) (?=[u-z]\b)", "∀"),
    (r"\b[Tt]here (?:is|exists) (?:an? )?([u-z])\b(?: such that)?", r"∃\1"),
    ("∄", "¬∃"),
    (
        r"\b(?:[AE][u-z])+(?=\)?\s*[(¬~])",
        lambda found: found[0].translate(str.maketrans("AE", "∀∃")),
    ),
    (r"([∀∃][u-z]\d*)\s*(?:∈\s*D\b|,(?!\s*[u-z]\d*\b))", r"\1 "),
    (r"\b(?:AND|OR|NOT|All|Exists|Forall)\b", lambda found: found[0].lower()),
    (r"(?<=[A-Za-z])_(\d+)\b(?<=\b[A-Za-z]_\d)", r"\1"),  # x_1
    (r"([∀∃λι])\s+", r"\1"),
    (r"(?<![\w)])\(\s*([u-z]\d*)\s*\)(?=\s*[(¬~])(?<!\)\(.\))", r"∀\1 "),  # (x)(Fx ⊃ Gx)
    (rf"\(\s*([∀∃]!?{_LETTER}(?:_{_TYPE})?)\s*\)\.?", r"\1."),  # (∀x)
    (rf"\(\s*([∀∃]{_LETTER}\s*∈\s*\w+)\s*\)\.?", r"\1."),  # (∀x ∈ A)
    # λx ∈ D_e, λx: x ∈ D_e and λx:e
    (rf"([λ∀∃]({_LETTER}))\s*(?::\s*\2\s*)?∈\s*D_?({_TYPE})", r"\1_\3"),
    (rf"([λ\\∀∃]{_LETTER})\s*:\s*({_TYPE})(?=\s*\.)", r"\1_\2"),
    (rf"([λ\\∀∃]{_LETTER})(?=[<⟨])", r"\1_"),
    (r"([λ\\∀∃])([u-z]{2,3})(?=\s*\.)", lambda found: found[1] + " ".join(found[2])),  # λxy.
    (r"([∀∃λι]!?[u-z]\d*)(?=[A-Za-z]\w*'?\(|[A-Z][a-z]{1,3}\b)", r"\1."),  # ∀xP(x)
    (r"(?<=\))\s*[vV](?=\s*[(¬~∀∃-]|\s+\w|[A-Z])(?<![∀∃λ]v)", " ∨ "),
    # `p v q`, but not `all u v r(u, v)`
    (rf"({_BINDER}(?:\w\s+)*)|(?<=\w)\s+[vV]\s+(?=[\w(¬~∀∃-])", lambda found: found[1] or " ∨ "),
    (r"(?<![\w)])(?<![\w)] )<(\s*\w+\s*(?:,\s*\w+\s*)+)>", r"⟨\1⟩"),  # <a, b>
]


def read_typed(
    text: str, constants: Mapping[str, Type] | None = None, expected: Type | None = None
) -> Typed:
    """Read a term of strict logic in any usual notation, and work out its type."""
    return first_typed(parses(text), constants, expected)


def first_typed(
    terms: list[Expression], constants: Mapping[str, Type] | None, expected: Type | None
) -> Typed:
    """The first of a text's parses that is well typed; or the error of the last."""
    for term in terms[:-1]:
        try:
            return infer(term, constants, expected)
        except IllTyped:
            continue
    return infer(terms[-1], constants, expected)


def parses(text: str, object_first: bool = False) -> list[Expression]:
    """The text with the shortest body for each λ, as in NLTK, and with the longest, as in books.

    One is dropped if it leaves more variables outside their binders than the other does.
    """
    text = respell(text)
    found, errors = [], []
    for spelling in dict.fromkeys([text, _with_longest_bodies(text)]):
        try:
            found.append(_with_brackets(parse_formula(spelling, object_first), object_first))
        except LimitError:
            raise
        except DenotaError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    fewest = min(len(strays(term)) for term in found)
    return [term for term in found if len(strays(term)) == fewest]


def _with_brackets(term: Expression, object_first: bool) -> Expression:
    """`Fx` and `Rab` are F(x) and R(a, b), in a formula that brackets no arguments."""

    def sentence(part: Expression, bound: set[str]) -> Expression:
        if isinstance(part, Not | And | Or | Implies | Iff | Exists | ForAll | Lambda):
            inner = bound.union(variable.name for variable in bound_by(part))
            return map_children(part, lambda child: sentence(child, inner))
        if not isinstance(part, Variable) or part.name in bound:
            return part
        if not re.fullmatch("[A-Z]([a-z]|[a-dj-nu-z]{2,3})", part.name):
            return part
        row = [Variable(name) if name in bound else Word(name) for name in part.name[1:]]
        return apply(Word(part.name[0]), *(reversed(row) if object_first else row))

    if any(isinstance(part, Atom | Apply) for part in subexpressions(term)):
        return term
    return sentence(term, set())


def strays(term: Expression) -> list[str]:
    """Names that are bound in one part of a term, and free in another."""
    bound = {variable.name for part in subexpressions(term) for variable in bound_by(part)}
    return sorted(bound & exposed_names(term))


def respell(text: str) -> str:
    """The same formula in the signs that the grammar knows. Quoted labels are left alone."""
    pieces = re.split(_QUOTED, text)
    pieces[::2] = map(_respelt, pieces[::2])
    return "".join(pieces).strip()


def _respelt(text: str) -> str:
    text = re.sub("[ₑₜₛᵥᵢₙ]", lambda found: _SUBSCRIPTS[found[0]], text)
    for pattern, replacement in _LATEX:
        text = re.sub(pattern, replacement, text)
    text = _without_primes(unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES))
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _without_primes(text: str) -> str:
    """`student'` is `student`, but a bound `x'` is another variable than `x`."""
    primed = re.findall(rf"{_BINDER}({_LETTER}'+)", text)
    for name in sorted(set(primed), key=lambda name: (-len(name), name)):
        stem = name.rstrip("'")
        fresh = next(f"{stem}{n}" for n in range(1, len(text)) if f"{stem}{n}" not in text)
        text = re.sub(rf"(?<![A-Za-z0-9]){name}", fresh, text)
    return re.sub(r"(?<=\w)'+(?!\w)", "", text)


def level(text: str, start: int) -> Iterator[int]:
    """The positions from `start` that are in no further bracket, up to the end of this one."""
    depth = 0
    for found in re.compile(rf"{_QUOTED}|_{_TYPE}|.", re.DOTALL).finditer(text, start):
        depth -= found[0] in ")}⟩"
        if depth <= 0:
            yield found.start()
        if depth < 0:
            return
        depth += found[0] in "({⟨"
    yield len(text)


def _with_longest_bodies(text: str) -> str:
    binders = re.finditer(r"(?:[λι\\][\w\s,<>⟨⟩]{1,80}[.:]|[∀∃]\w+\s*:)\s*", text)
    for start in reversed([found.end() for found in binders]):
        outside = list(level(text, start))
        end = next((place for place in outside if text[place : place + 1] == ","), outside[-1])
        if not re.match(r"\(\) *\(", "".join(text[place : place + 1] for place in outside)):
            body = text[start:end].rstrip(". ")
            text = f"{text[:start]}({body}){text[end:]}"
    return text
