"""Telling the minus of `N-1` from the hyphen of `t-shirt`, before a formula is parsed."""

import re

from denota.logic.spelling import is_number

_PIECE = r"[0-9]+\.[0-9]+|\w+(?:'\w+)*"
_TOKEN = re.compile(rf"""((?:{_PIECE})(?:-(?:{_PIECE}))*)|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_VARIABLE = re.compile(r"[A-Z_]\w*|[a-z][0-9]*")
_SUM_BEFORE = re.compile(r"([+*/≤≥]|\bis|\bmod|=:=|[<>]=|(?<![-=])>|<)[\s(]*$")
_SUM_AFTER = re.compile(r"[\s)]*([+*/>≤≥]|mod\b|=:=|=<|<(?![-=]>))")


def mark_subtraction(text: str) -> str:
    """The text with `−` for each hyphen that is a minus; nothing moves.

    A hyphen is a minus between numbers and variables that the formula also uses on their own.
    Between numbers alone it must stand in a calculation, as `10-2` may be an id.
    """
    if "-" not in text:
        return text
    variables = {name for name in _TOKEN.findall(text) if _VARIABLE.fullmatch(name)}

    def respell(token: re.Match[str]) -> str:
        pieces = (token[1] or "").split("-")
        names = {piece for piece in pieces if not is_number(piece)}
        before, after = text[max(0, token.start() - 20) : token.start()], text[token.end() :][:20]
        if len(pieces) == 1 or not names <= variables or re.match(r"\(|\.[a-zA-Z]", after):
            return token[0]
        calculates = _SUM_BEFORE.search(before) or _SUM_AFTER.match(after)
        is_variable = any(name[0].isupper() or name[0] == "_" for name in names)
        return "−".join(pieces) if calculates or is_variable else token[0]

    return _TOKEN.sub(respell, text)
