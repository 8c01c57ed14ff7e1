"""Finding a data set's columns. Where two readings are possible, the user is asked, not guessed."""

from collections.abc import Sequence

from denota.errors import DenotaError
from denota.files.delimited import Sheet, column_key
from denota.world.labels import tidy

FIRST_WORD = ("word1", "w1", "term1", "concept", "first", "left", "worda")
SECOND_WORD = ("word2", "w2", "term2", "relatum", "second", "right", "wordb")
SCORE = (
    *("score", "similarity", "sim", "relatedness", "rating", "plausibility", "judgment"),
    *("judgement", "gold", "human", "mean", "humanmean", "average", "simlex999"),
)
TAG = ("pos", "tag")
WORD = ("word", "noun", "term", "item")
CATEGORY = ("category", "class", "cluster", "group")
TARGET = ("target", "question", "stem", "word")
ANSWER = ("answer", "correct", "synonym", "key")
CONDITION = ("condition", "relation", "type", "label")
PREDICATE = ("predicate", "verb", "relation")
ROLE = ("role", "slot")
ARGUMENT = ("argument", "noun", "filler", "word")
PRIMES = ("prime", "related", "unrelated")
ID = ("id", "no", "nr", "n", "index", "number", "pair", "pairid")

ALL_NAMES = {
    *(*FIRST_WORD, *SECOND_WORD, *SCORE, *TAG, *WORD, *CATEGORY, *TARGET, *ANSWER, *CONDITION),
    *(*PREDICATE, *ROLE, *ARGUMENT, *PRIMES, *ID),
}

_TAGS = {"n": "n", "noun": "n", "v": "v", "verb": "v", "r": "r", "adv": "r"}
_TAGS |= dict.fromkeys(("a", "j", "adj", "adjective"), "a")


def words(sheet: Sheet, column: int, what: str = "a word") -> list[str]:
    """A column in which no cell may be empty."""
    for line, cells in sheet.rows:
        if not cells[column]:
            raise DenotaError(f"{what} is missing", sheet.path, line)
    return [row.cells[column] for row in sheet.rows]


def labels(sheet: Sheet, column: int, what: str) -> list[str]:
    """A column of names for groups, in which case and spacing make no difference."""
    return [tidy(label) for label in words(sheet, column, what)]


def needed(sheet: Sheet, names: Sequence[str]) -> int:
    column = sheet.column(*names)
    if column is None:
        line = (sheet.header or sheet.rows[0]).line
        raise DenotaError(f"this task needs a column headed {names[0]}", sheet.path, line)
    return column


def text_columns(sheet: Sheet) -> list[int]:
    """The columns that hold neither numbers nor parts of speech."""
    other = {*sheet.numeric_columns(), tag_column(sheet)}
    return [
        column
        for column in range(sheet.width)
        if column not in other and any(row.cells[column] for row in sheet.rows)
    ]


def tag_column(sheet: Sheet) -> int | None:
    """A column of parts of speech, like SimLex-999's."""
    for column in range(sheet.width):
        if all(row.cells[column].lower() in _TAGS for row in sheet.rows):
            return column
    return None


def tagged(sheet: Sheet, column: int) -> list[str]:
    """A column of words, as `old-a` if the sheet gives parts of speech apart."""
    tags, plain = tag_column(sheet), words(sheet, column)
    if tags is None or all(word[-2:-1] == "-" for word in plain):
        return plain
    rows = zip(plain, sheet.rows, strict=True)
    return [f"{word}-{_TAGS[row.cells[tags].lower()]}" for word, row in rows]


def score_column(sheet: Sheet, taken: Sequence[int], chosen: str | int | None) -> int:
    """The column of human scores: the one `chosen` by name or number, or the only likely one."""
    if chosen is not None:
        return _chosen(sheet, str(chosen))
    free = [column for column in range(sheet.width) if column not in taken]
    named = [column for column in free if _key(sheet, column) in SCORE]
    candidates = named or [
        column
        for column in free
        if any(row.cells[column].lstrip("+-−.,")[:1].isdigit() for row in sheet.rows)
        and not (column < min(taken) and _numbers_rows(sheet, column))
    ]
    line = (sheet.header or sheet.rows[0]).line
    if not candidates:
        raise DenotaError("it has no column of scores", sheet.path, line)
    if len(candidates) > 1:
        names = " or ".join(name_of(sheet, column) for column in candidates)
        cause = f"the scores could be in column {names}; choose with --column"
        if sheet.header is None:
            line = next(row.line for row in sheet.rows if row.cells[candidates[1]])
            cause += ", or put numbers with a decimal comma in quotation marks"
        raise DenotaError(cause, sheet.path, line)
    return candidates[0]


def name_of(sheet: Sheet, column: int) -> str:
    heading = sheet.header and sheet.header.cells[column]
    return repr(heading) if heading else str(column + 1)


def _key(sheet: Sheet, column: int) -> str:
    return column_key(sheet.header.cells[column]) if sheet.header else ""


def _numbers_rows(sheet: Sheet, column: int) -> bool:
    cells = [row.cells[column] for row in sheet.rows]
    counts_up = (list(map(str, range(start, start + len(cells)))) for start in (0, 1))
    return _key(sheet, column) in ID or cells in counts_up


def _chosen(sheet: Sheet, chosen: str) -> int:
    column = sheet.column(chosen)
    if column is not None:
        return column
    if chosen.isdecimal() and 1 <= int(chosen) <= sheet.width:
        return int(chosen) - 1
    names = ", ".join(name_of(sheet, column) for column in range(sheet.width))
    raise DenotaError(f"it has no column {chosen!r}; its columns are {names}", sheet.path)
