"""Names for the usual slips in typing a formula, each with the place to point at."""

import re

from denota.errors import DenotaError

_QUOTED_OR_BRACKET = re.compile(
    r"""\w+(?:'\w+)*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|([(){}'"])""", re.DOTALL
)
_BINDER = r"(\b(all|forall|exists?|some|every|no|most|the)\s|[∀∃λι\\])\s*"
_AGGREGATE = "an aggregate takes a value and a set: mean(A, {X, A | age(X, A)})"
_COMMA = "a comma is missing between these arguments"

# What comes before the place where parsing stopped, what starts there, and the likely cause.
_SLIPS = [
    ("", "[‘’“”`]", "quote a label with straight quotes: 'on top of'"),
    ("", r"[\[\]]", "group with round brackets"),
    ("", ":-", "this is a rule, not a formula; rules go in a rule file"),
    (r"\b(sum|mean|min|max)(\s*|\(\s*\w+\s*)", "[{:]", _AGGREGATE),
    ("&", "&", "write `and` as one &"),
    (r"\|", r"\|", "write `or` as one |"),
    (r"\(\s*", r"\)", "there is nothing between these brackets"),
    (r"\b(exactly|at)\s+", "", "a number and a variable come next: at least 2 x.dog(x)"),
    (_BINDER, "", "a variable (x, y2 or X) comes next. For English, use `denota ask`"),
    (r"\{\s*", "", "a set is written with a variable and a condition: {x | dog(x)}"),
    (r"\w\.", r"\w", "a tag is .n, .a or a sense (sign.n.02); quote any other label with a dot"),
    (r"\.\s*", r"\S", "the full stop ended the formula; join its parts with a comma"),
    (r"[)}]\s*", r"[\w'¬∀∃]", "a connective is missing here, such as `,`, & or ->"),
    (r"\w\(([^()]*,)?\s*([A-Z_]\w*|[a-z]\d*|\d+)\s+", r"[\w']", _COMMA),
    (r"\w\([^()]*\w\s+", r"[\w']", _COMMA + "; if these words are one label, join them with _"),
    (r"\w\s+", r"\w", "join a label's words with _ (on_top_of). For English, use `denota ask`"),
    ("", "[=<>≠≤≥]", "a comparison has one term on each side"),
    ("", "$", "the formula stops too soon"),
    ("", r"[,;&|^∧∨→↔)}]|->", "a formula or a term is missing here"),
    ("", r"[^\w\s]", "this sign has no meaning here; if it is part of a label, quote the label"),
]


def mistake(cause: str, text: str, position: int) -> DenotaError:
    """An error with a caret under `position`."""
    start = text.rfind("\n", 0, position) + 1
    line = text.count("\n", 0, position) + 1 if "\n" in text.strip() else None
    return DenotaError(cause, None, line, position - start + 1, text[start:].split("\n")[0])


def syntax_mistake(text: str, position: int) -> DenotaError:
    """The error for a formula that could be parsed as far as `position`."""
    if unbalanced := _unbalanced(text):
        return unbalanced
    before, after = text[max(0, position - 40) : position], text[position : position + 200]
    for behind, ahead, cause in _SLIPS:
        if re.search(f"(?:{behind})$", before) and re.match(ahead, after):
            return mistake(cause, text, position)
    return mistake("this was not expected here", text, position)


def _unbalanced(text: str) -> DenotaError | None:
    opened: list[int] = []
    for found in _QUOTED_OR_BRACKET.finditer(text):
        sign, position = found[1], found.start()
        if sign in ("'", '"'):
            return mistake("this quote is never closed", text, position)
        if sign in ("(", "{"):
            opened.append(position)
        elif sign and not opened:
            return mistake("this bracket closes nothing", text, position)
        elif sign and text[opened[-1]] + sign not in ("()", "{}"):
            break
        elif sign:
            opened.pop()
    return mistake("this bracket is never closed", text, opened[-1]) if opened else None
