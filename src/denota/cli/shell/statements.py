"""Where one statement ends, and what kind of statement it is."""

import re
from collections.abc import Iterable, Iterator

_QUOTED = r"""(?<!\w)'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_QUOTED_OR_COMMENT = re.compile(rf"({_QUOTED})|%.*|^\s*#.*")
_RULE = re.compile(rf"\s*(?:(\w+|{_QUOTED})(?:\([^{{]*?\))?\s*)?:-")
_UNFINISHED = re.compile(r"(?:[,;&∧∨→↔⊨]|->|\|=)\s*\Z")
_ENTAILS = re.compile(rf"{_QUOTED}|(⊨|(?<=\s)\|=(?=\s))")


def statements(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each statement, with the number of its first line. An empty line always ends one."""
    first, text = 0, ""
    for number, line in enumerate(lines, 1):
        if not text:
            first = number
        text = f"{text}\n{_without_comment(line)}".strip()
        if text and not (line.strip() and is_unfinished(text)):
            yield first, text
            text = ""
    if text:
        yield first, text


def is_unfinished(text: str) -> bool:
    """Whether it stops at a connective, or is a rule that still lacks its full stop."""
    bare = "\n".join(map(_without_comment, text.split("\n"))).strip()
    return not bare.endswith(".") if is_rule(bare) else bool(_UNFINISHED.search(bare))


def is_rule(text: str) -> bool:
    return bool(_RULE.match(text))


def is_directive(text: str) -> bool:
    return text.startswith(":-")


def defined_word(rule: str) -> str:
    """The word that a rule, a fact or a directive such as `:- extends(dog/1)` is about."""
    head = re.match(rf"(?::-\s*(?:extends|overrides)[\s(]+)?(\w+|{_QUOTED})", rule)
    return unquoted(head[1]) if head else ""


def entailment_sides(text: str) -> tuple[str, str] | None:
    sign = next((found for found in _ENTAILS.finditer(text) if found[1]), None)
    return (text[: sign.start()].strip(), text[sign.end() :].strip()) if sign else None


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"'[^']+'|\"[^\"]+\"", text) else text


def _without_comment(line: str) -> str:
    # A file's name may hold any sign.
    if re.match(r"\s*(load|save)\s", line):
        return line
    return _QUOTED_OR_COMMENT.sub(lambda found: found[1] or "", line)
