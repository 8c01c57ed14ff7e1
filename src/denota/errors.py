"""The exceptions that a user's mistake raises. The command line shows them without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

_EXCERPT_WIDTH = 100


class DenotaError(Exception):
    """A mistake in what was given, with its place where that is known (counted from 1)."""

    def __init__(
        self,
        cause: str,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        column: int | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line, self.column, self.text = cause, file, line, column, text

    def __str__(self) -> str:
        if self.file is not None:
            place = f"{self.file}:{self.line}: " if self.line else f"{self.file}: "
        else:
            place = f"line {self.line}: " if self.line else ""
        return place + self.cause + self._excerpt()

    def _excerpt(self) -> str:
        if self.text is None:
            return ""
        caret = (self.column or 1) - 1
        start = max(0, caret - _EXCERPT_WIDTH + 20)
        shown = self.text.rstrip("\r\n")[start : start + _EXCERPT_WIDTH]
        shown = "".join(letter if letter.isprintable() else " " for letter in shown)
        return f"\n    {shown}" + (f"\n    {' ' * (caret - start)}^" if self.column else "")


class UnknownWordError(DenotaError):
    """A word that a world, its rules or a space does not know."""

    def __init__(self, cause: str, suggestions: Iterable[str] = ()) -> None:
        self.suggestions = list(suggestions)
        hint = f". Did you mean {', '.join(self.suggestions)}?" if self.suggestions else ""
        super().__init__(cause + hint)


class LimitError(DenotaError):
    """Work stopped at a stated limit of time, memory or size."""


class DenotaWarning(UserWarning):
    """Something in rules or a query that is allowed, but may be a slip."""


@contextmanager
def located(file: str | PathLike[str], line: int) -> Iterator[None]:
    """Give a file and a line to any mistake that has no file of its own."""
    try:
        yield
    except DenotaError as error:
        if error.file is None:
            error.file, error.line = file, line + (error.line or 1) - 1
        raise
