"""Rule files as clauses and declarations. Prolog reads the text; nothing in it is run."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from denota.engine.rules import sandbox
from denota.engine.rules.files import QUERY, RuleFile, included
from denota.engine.terms import Compound, Term, Var, name_of, text_of
from denota.errors import DenotaError, LimitError

Ask = Callable[[str], Any]
"""Sends Prolog a step of requests.pl, and returns its result."""

_DEEPEST_TERM = 200
_IGNORED = {"discontiguous", "encoding", "module", "style_check"}
_DECLARATIONS = {"dynamic", "table", "multifile", "extends", "overrides"}
_TOKEN = re.compile(
    r"""%.*|/\*[\s\S]*?\*/|(?P<code>0'\S|(['"`])(\\[\s\S]|(?!\2).)*\2|(?!/\*)[^\s'"`])"""
    r"""|(?P<unclosed>/\*|['"`])"""
)
_INCLUDES = {"consult", "ensure_loaded", "include", "use_module"}
_SYNTAX_ERRORS = {
    "end_of_clause": "the clause ends too early",
    "end_of_file": "the file ends inside a clause; is a full stop missing?",
    "operator_expected": "a comma, an operator or a full stop is missing",
    "cannot_start_term": "a term cannot start here; do the brackets match?",
}


@dataclass(frozen=True)
class Origin:
    """Where a clause stands, in characters."""

    file: RuleFile
    start: int
    end: int
    line: int

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}"

    @property
    def of_a_rule(self) -> "Origin | None":
        """None for a query that a space counts, which is read as any query is."""
        return None if self.file.name == QUERY else self

    def error(self, cause: str, near: str | None = None) -> DenotaError:
        """An error that points at the word `near`, or else at the clause."""
        pattern = re.compile(rf"(?<!\w){re.escape(near or '')}(?!\w)")
        text = self.file.text
        neck = max(self.start, text.find(":-", self.start, self.end))
        found = near and (
            pattern.search(text, neck, self.end) or pattern.search(text, self.start, self.end)
        )
        return _error_at(cause, self.file, found.start() if found else self.start)


@contextmanager
def blamed(origin: Origin | None, near: str | None = None) -> Iterator[None]:
    """Give a place to errors that have none, keeping their class."""
    try:
        yield
    except DenotaError as error:
        if origin and error.line is None:
            vars(error).update(vars(origin.error(str(error), near)))
        raise


@dataclass(frozen=True)
class Clause:
    head: Term
    body: Term
    origin: Origin


@dataclass(frozen=True)
class Declaration:
    """`dynamic`, `table`, `multifile`, `extends` or `overrides`, of one predicate."""

    kind: str
    name: str
    arity: int
    origin: Origin
    modes: tuple[Term, ...] = ()


@dataclass
class Contents:
    """All that some rule files say."""

    files: dict[str, RuleFile] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    imports: list[Term] = field(default_factory=list)
    directives: list[Clause] = field(default_factory=list)
    """Goals to run at load, which only trusted files have."""
    counted: list[Clause] = field(default_factory=list)
    """Queries whose answers make a space."""


def read_contents(files: Iterable[RuleFile], ask: Ask, trust: bool) -> Contents:
    contents = Contents({file.name: file for file in files})
    done: set[str] = set()
    while waiting := [file for name, file in contents.files.items() if name not in done]:
        done.add(waiting[0].name)
        for term, origin in _terms(waiting[0], ask, trust):
            match term:
                case Compound(":-" | "?-", (directive,)):
                    with blamed(origin):
                        _declare(directive, origin, contents, trust)
                case Compound(":-", (head, body)):
                    contents.clauses.append(Clause(head, body, origin))
                case _:
                    contents.clauses.append(Clause(term, "true", origin))
    return contents


def _terms(file: RuleFile, ask: Ask, trust: bool) -> Iterator[tuple[Term, Origin]]:
    items = ask(f"read({text_of(file.text)},{str(trust).lower()})")
    line, counted, end = 1, 0, 0
    for item in items:
        if item.name == "syntax_error":
            raise _syntax_error(file, end, *item.args)
        term, start, end = item.args
        line, counted = line + file.text.count("\n", counted, start), start
        if end - start > _DEEPEST_TERM and _too_deep(term):
            raise LimitError(
                f"this clause has more than {_DEEPEST_TERM} goals or levels", file.name, line
            )
        yield term, Origin(file, start, end, line)


def _syntax_error(file: RuleFile, start: int, cause: str, offset: int) -> DenotaError:
    """Prolog stops where it notices, which may be well past the clause that is at fault."""
    text, last = file.text, start
    cause = _SYNTAX_ERRORS.get(cause, cause.replace("_", " ").strip())
    if re.search("[‘’“”]", text[offset : offset + 3]):
        return _error_at("syntax error: Prolog needs straight quotes, not curly ones", file, offset)
    for token in _TOKEN.finditer(text, start):
        if token["unclosed"] and ("comment" in cause or "quoted" in cause):
            return _error_at(f"syntax error: this {token[0]} is never closed", file, token.start())
        if token["code"] and token.start() <= offset:
            last = token.end()
    return _error_at(f"syntax error: {cause}", file, min(offset, last) if last > start else offset)


def _too_deep(term: Term) -> bool:
    level = [term]
    for _ in range(_DEEPEST_TERM):
        nested = [part for part in level if isinstance(part, Compound | tuple)]
        level = [x for part in nested for x in (part if isinstance(part, tuple) else part.args)]
        if not level:
            return False
    return True


def _declare(directive: Term, origin: Origin, contents: Contents, trust: bool) -> None:
    match directive:
        case Compound("use_module" | "ensure_loaded", (Compound("library", (library,)), *_)):
            if trust:
                contents.imports.append(directive)
            elif library not in sandbox.LIBRARIES:
                raise sandbox.refusal(f"library({library})" if isinstance(library, str) else "this")
        case Compound(",", parts) if all(name_of(p) in (*_DECLARATIONS, ",") for p in parts):
            for part in parts:
                _declare(part, origin, contents, trust)
        case tuple(targets):
            for listed in targets:
                _declare(Compound("consult", (listed,)), origin, contents, trust)
        case Compound(name, (str(target),)) if name in _INCLUDES:
            file = included(target, origin.file, contents.files, trust)
            contents.files.setdefault(file.name, file)
        case Compound(kind, (listed,)) if kind in _DECLARATIONS:
            contents.declarations += [_declaration(kind, e, origin) for e in _entries(listed)]
        case Compound("count_answers", args) if all(isinstance(arg, str) for arg in args):
            contents.counted.append(Clause(directive, "true", origin))
        case Compound("op", (int(), str(), str())):
            pass  # the reader has applied it
        case Compound(name, _) if name in _IGNORED:
            pass
        case Compound("initialization", (goal, *_)) if trust:
            contents.directives.append(Clause("directive", goal, origin))
        case _ if trust:
            contents.directives.append(Clause("directive", directive, origin))
        case _:
            raise sandbox.refusal("a directive that runs a goal")


def _entries(listed: Term) -> list[Term]:
    if isinstance(listed, Compound) and listed.name == ",":
        listed = listed.args
    if isinstance(listed, tuple):
        return [entry for part in listed for entry in _entries(part)]
    return [listed]


def _declaration(kind: str, entry: Term, origin: Origin) -> Declaration:
    match entry:
        case Compound("/", (str(name), int(arity))) if 0 <= arity <= 100:
            return Declaration(kind, name, arity, origin)
        case Compound(name, modes) if kind == "table":
            if not all(isinstance(mode, Var) or mode in sandbox.TABLE_MODES for mode in modes):
                raise DenotaError(f"a table's modes are {', '.join(sandbox.TABLE_MODES)}")
            return Declaration(kind, name, len(modes), origin, modes)
    raise DenotaError("expected a predicate's name and arity, such as rider/1")


def _error_at(cause: str, file: RuleFile, offset: int) -> DenotaError:
    offset = min(offset, len(file.text.rstrip()))
    start = file.text.rfind("\n", 0, offset) + 1
    line = file.text.count("\n", 0, start) + 1
    text = file.text[start:].partition("\n")[0]
    return DenotaError(cause, file.name, line, offset - start + 1, text)
