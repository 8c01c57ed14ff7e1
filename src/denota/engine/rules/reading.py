"""Rule files as clauses and declarations. Prolog reads the text; nothing in it is run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from denota.engine.rules import sandbox
from denota.engine.rules.files import RuleFile, included
from denota.engine.terms import Compound, Term, Var, subterms, text_of
from denota.engine.worker import Worker
from denota.errors import DenotaError, LimitError

Key = tuple[str, int]
"""A predicate's name and arity."""

_DEEPEST_TERM = 200
_IGNORED = {"discontiguous", "encoding", "module", "multifile", "style_check"}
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
    def blamed(self, near: str | None = None) -> Iterator[None]:
        """Give this place to errors that have none, keeping their class."""
        try:
            yield
        except DenotaError as error:
            if error.line is None:
                cause = str(error)
                vars(error).update(vars(self.error(cause, near)))
            raise


@dataclass(frozen=True)
class Clause:
    head: Term
    body: Term
    origin: Origin


@dataclass
class Source:
    """All that some rule files say."""

    files: dict[str, RuleFile] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    dynamic: list[tuple[Key, Origin]] = field(default_factory=list)
    table_modes: dict[Key, tuple[Term, ...] | None] = field(default_factory=dict)
    imports: list[Term] = field(default_factory=list)
    directives: list[Clause] = field(default_factory=list)
    """Goals to run at load, which only trusted files have."""


def key_of(goal: Term) -> Key | None:
    if isinstance(goal, Compound):
        return goal.name, len(goal.args)
    return (goal, 0) if isinstance(goal, str) else None


def arguments_of(goal: Term) -> tuple[Term, ...]:
    return goal.args if isinstance(goal, Compound) else ()


def read_source(files: Iterable[RuleFile], worker: Worker) -> Source:
    source = Source({file.name: file for file in files})
    done: set[str] = set()
    while waiting := [file for name, file in source.files.items() if name not in done]:
        done.add(waiting[0].name)
        for term, origin in _terms(waiting[0], worker):
            match term:
                case Compound(":-" | "?-", (directive,)):
                    with origin.blamed():
                        _declare(directive, origin, source, worker.limits.trust)
                case Compound(":-", (head, body)):
                    source.clauses.append(Clause(head, body, origin))
                case _:
                    source.clauses.append(Clause(term, "true", origin))
    return source


def _terms(file: RuleFile, worker: Worker) -> Iterator[tuple[Term, Origin]]:
    trust = str(worker.limits.trust).lower()
    items: Any = worker.ask(f"read({text_of(file.text)},{trust})").result
    line, counted = 1, 0
    for item in items:
        if item.name == "syntax_error":
            cause, offset = item.args
            cause = _SYNTAX_ERRORS.get(cause, cause.replace("_", " ").strip())
            if re.search("[‘’“”]", file.text[offset : offset + 3]):
                cause = "Prolog needs straight quotes, not curly ones"
            raise _error_at(f"syntax error: {cause}", file, offset)
        term, start, end = item.args
        line, counted = line + file.text.count("\n", counted, start), start
        if _too_deep(term):
            raise LimitError(
                f"this clause has more than {_DEEPEST_TERM} goals or levels", file.name, line
            )
        yield term, Origin(file, start, end, line)


def _too_deep(term: Term) -> bool:
    level = [term]
    for _ in range(_DEEPEST_TERM):
        nested = [part for part in level if isinstance(part, Compound | tuple)]
        level = [x for part in nested for x in (part if isinstance(part, tuple) else part.args)]
        if not level:
            return False
    return True


def _declare(directive: Term, origin: Origin, source: Source, trust: bool) -> None:
    match directive:
        case Compound("use_module" | "ensure_loaded", (Compound("library", (library,)), *_)):
            if trust:
                source.imports.append(directive)
            elif library not in sandbox.LIBRARIES:
                raise sandbox.refusal(f"library({library})" if isinstance(library, str) else "this")
        case tuple(targets):
            for listed in targets:
                _declare(Compound("consult", (listed,)), origin, source, trust)
        case Compound(name, (str(target),)) if name in _INCLUDES:
            file = included(target, origin.file, source.files, trust)
            source.files.setdefault(file.name, file)
        case Compound("dynamic", (listed,)):
            source.dynamic += [(_indicator(entry), origin) for entry in _entries(listed)]
        case Compound("table", (listed,)):
            for entry in _entries(listed):
                if isinstance(entry, Compound) and entry.name != "/":
                    modes = (part for mode in entry.args for part in subterms(mode))
                    if not all(isinstance(m, Var) or m in sandbox.TABLE_MODES for m in modes):
                        raise DenotaError(f"a table's modes are {', '.join(sandbox.TABLE_MODES)}")
                    source.table_modes[entry.name, len(entry.args)] = entry.args
                else:
                    source.table_modes[_indicator(entry)] = None
        case Compound("op", (int(), str(), str())):
            pass  # the reader has applied it
        case Compound(name, _) if name in _IGNORED:
            pass
        case Compound("initialization", (goal, *_)) if trust:
            source.directives.append(Clause("directive", goal, origin))
        case _ if trust:
            source.directives.append(Clause("directive", directive, origin))
        case _:
            raise sandbox.refusal("a directive that runs a goal")


def _entries(listed: Term) -> list[Term]:
    if isinstance(listed, Compound) and listed.name == ",":
        listed = listed.args
    if isinstance(listed, tuple):
        return [entry for part in listed for entry in _entries(part)]
    return [listed]


def _indicator(entry: Term) -> Key:
    match entry:
        case Compound("/", (str(name), int(arity))) if 0 <= arity <= 100:
            return name, arity
    raise DenotaError("expected a predicate's name and arity, such as rider/1")


def _error_at(cause: str, file: RuleFile, offset: int) -> DenotaError:
    offset = min(offset, len(file.text.rstrip()))
    start = file.text.rfind("\n", 0, offset) + 1
    line = file.text.count("\n", 0, start) + 1
    text = file.text[start:].partition("\n")[0]
    return DenotaError(cause, file.name, line, offset - start + 1, text)
