"""Sentences from CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from denota.errors import DenotaError
from denota.files.disk import PathName

_FIELDS = 10
_NOT_A_WORD = re.compile(r"[0-9]+[-.][0-9]+")  # a multiword token's range, or an empty node
_COMMENT = re.compile(r"#\s*(sent_id|newdoc)\b(?:\s*=\s*(.*))?")
_FIRST_WORD = re.compile(r"^1(?:\t[^\t\r\n]*){9}", re.MULTILINE)

_Lines = list[tuple[int, list[str]]]
"""Each line's number and fields."""


class Token(NamedTuple):
    form: str
    lemma: str
    """The form, where the file gives no lemma."""
    tag: str
    """The universal part of speech, or `_`."""
    head: int | None
    """The position of its head among the sentence's tokens, from 0. The root has none."""
    relation: str


class Sentence(NamedTuple):
    id: str | None
    line: int
    starts_document: bool
    tokens: list[Token]
    empty_nodes: int = 0
    enhanced_links: int = 0
    """How many dependencies of the column DEPS are not the basic tree's."""


def is_conllu(beginning: str) -> bool:
    """Whether a file that begins so is CoNLL-U."""
    return _FIRST_WORD.search(beginning) is not None


def read_sentences(lines: Iterable[str], path: PathName) -> Iterator[Sentence]:
    """The sentences in a file's decoded lines. `path` names the file in messages."""
    name: str | None = None
    starts_document, words, empty = False, _Lines(), _Lines()

    def sentence() -> Sentence:
        enhanced = sum(_enhanced_links(fields) for _, fields in (*words, *empty))
        tokens = _tokens(words, path)
        return Sentence(name, words[0][0], starts_document, tokens, len(empty), enhanced)

    for number, line in enumerate(lines, 1):
        line = line.strip()
        if words and (not line or line.startswith(("#", "1\t", "1-"))):
            yield sentence()
            name, starts_document, words, empty = None, False, [], []
        if line.startswith("#"):
            comment = _COMMENT.match(line)
            if comment and comment[1] == "newdoc":
                starts_document = True
            elif comment:
                name = comment[2]
        elif line:
            fields = line.split("\t") if "\t" in line else line.split()
            if len(fields) != _FIELDS:
                cause = f"CoNLL-U has {_FIELDS} fields between tabs; this line has {len(fields)}"
                raise DenotaError(cause, path, number, text=line)
            if fields[0] == str(len(words) + 1):
                words.append((number, fields))
            elif not _NOT_A_WORD.fullmatch(fields[0]):
                cause = f"word {len(words) + 1} of the sentence should come here"
                raise DenotaError(cause, path, number, 1, line)
            elif "." in fields[0]:
                empty.append((number, fields))
    if words:
        yield sentence()


def _enhanced_links(fields: list[str]) -> int:
    head, relation, links = fields[6:9]
    return 0 if links == "_" else len(set(links.split("|")) - {f"{head}:{relation}"})


def _tokens(words: _Lines, path: PathName) -> list[Token]:
    heads = {"_": None, "0": None} | {fields[0]: at for at, (_, fields) in enumerate(words)}
    tokens = []
    for line, (_, form, lemma, tag, _, _, head, relation, _, _) in words:
        if head not in heads:
            cause = f"the head is {head!r}, but the sentence has words 1 to {len(words)}"
            raise DenotaError(cause, path, line)
        lemma = form if lemma == "_" else lemma
        tokens.append(Token(form, lemma, tag.upper(), heads[head], relation.lower()))
    return tokens
