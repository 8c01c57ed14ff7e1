"""Rule files: finding them, and what one may include."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from denota.engine.terms import text_of
from denota.errors import DenotaError, UnknownWordError
from denota.files.disk import PathName, read_text
from denota.files.resources import PROLOG

PRELUDE, DEFAULT_TARGET, QUERY = "prelude.pl", "default_target.pl", "<query>"


@dataclass(frozen=True)
class RuleFile:
    """Prolog text, and the name that errors and proofs give it.

    >>> rules = denota.RuleFile("mine.pl", "rider(X) :- riding(X, horse).")
    >>> "john" in denota.load_world("example", rules=rules).query("rider(X)")
    True
    """

    name: str
    text: str
    path: Path | None = field(default=None, compare=False)
    """Where it was read. Only a file with a path can include its neighbours."""
    format: int = 2
    """1 for rules kept in a format 1 space, in which names that clash still add up."""

    @classmethod
    def counting(cls, query: str, rows: str, columns: str, amount: str | None = None) -> "RuleFile":
        """The rules of a space whose cells count a query's answers, or sum the variable `amount`.

        `rows` and `columns` each name one variable of the query, or several as in `"R,T"`.
        """
        terms = (query, rows, columns, *([amount] if amount else []))
        return cls(QUERY, f":- count_answers({', '.join(map(text_of, terms))}).")

    @property
    def is_shipped(self) -> bool:
        """Whether it is one of Denota's own."""
        return self.path is None and self.name in (PRELUDE, DEFAULT_TARGET, *shipped_names())

    @property
    def home(self) -> str:
        """What its helpers are private to. Definitions that were typed are one file together."""
        return self.name.partition(" ")[0] if self.name.startswith("<definition") else self.name


Rules = PathName | RuleFile | Iterable[PathName | RuleFile] | None
"""`"rel,sit,mine.pl"`, a path, a `RuleFile`, or a list of those."""


@cache
def shipped_names() -> list[str]:
    return sorted(path.stem for path in (PROLOG / "rules").glob("*.pl"))


def shipped(name: str) -> RuleFile:
    return RuleFile(name, read_text(PROLOG / name))


def rule_files(rules: Rules) -> tuple[RuleFile, ...]:
    """Read each file once. A bare name such as `rel` is the shipped file.

    >>> [file.name for file in denota.rule_files("att,rel")]
    ['att', 'rel']
    """
    files = [entry if isinstance(entry, RuleFile) else _find(entry) for entry in _entries(rules)]
    by_name: dict[str, RuleFile] = {}
    for file in files:
        if by_name.setdefault(file.name, file) != file:
            raise DenotaError(f"two different rule files are called {file.name}")
    return tuple(by_name.values())


def included(target: str, parent: RuleFile, known: dict[str, RuleFile], trust: bool) -> RuleFile:
    """The file that `:- include(target)` in `parent` means."""
    file_name = target if Path(target).suffix else f"{target}.pl"
    name = os.path.normpath(os.path.join(os.path.dirname(parent.name), file_name))
    if name in known:
        return known[name]
    if target in shipped_names():
        return known.get(target) or _find(target)
    if parent.path is None:
        raise DenotaError(f"rules that are not in a file cannot include {target!r}")
    folder = parent.path.parent.resolve()
    path = Path(os.path.realpath(folder / file_name.replace("\0", "")))
    if not trust and not (path.is_relative_to(folder) and path.suffix == ".pl"):
        raise DenotaError("without --trust, only .pl files in this file's folder can be included")
    return RuleFile(name, read_text(path), path)


def _entries(rules: Rules) -> list[PathName | RuleFile]:
    if isinstance(rules, str) and not os.path.isfile(rules):
        return [name.strip() for name in rules.split(",") if name.strip()]
    if isinstance(rules, str | os.PathLike | RuleFile):
        return [rules]
    return [entry for listed in rules or () for entry in _entries(listed)]


def _find(entry: PathName) -> RuleFile:
    name = os.fspath(entry)
    if isinstance(entry, str) and name.lower() in shipped_names():
        return RuleFile(name.lower(), read_text(PROLOG / "rules" / f"{name.lower()}.pl"))
    path = Path(name)
    if not path.suffix and not os.path.isfile(path):
        path = Path(f"{name}.pl")
        if not os.path.isfile(path):
            raise UnknownWordError(
                f"there is no rule file {name!r}; the shipped ones are {', '.join(shipped_names())}"
            )
    return RuleFile(os.path.normpath(path), read_text(path), path.absolute())
