"""Finding a data set's columns. Where two readings are possible, the user is asked, not guessed."""

from collections.abc import Sequence

from denota.errors import DenotaError
from denota.files.delimited import counts_up
from denota.files.spreadsheet import Spreadsheet
from denota.world.labels import tidy

FIRST_WORD = ("word1", "w1", "term1", "concept", "first", "left", "worda")
SECOND_WORD = ("word2", "w2", "term2", "relatum", "second", "right", "wordb")
THIRD_WORD = ("word3", "w3", "term3", "wordc")
SCORE = (
    *("score", "similarity", "sim", "relatedness", "rating", "plausibility", "judgment"),
    *("judgement", "gold", "human", "mean", "humanmean", "average", "avgscore"),
    "simlex999",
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


def words(sheet: Spreadsheet, column: int, what: str = "a word") -> list[str]:
    """A column in which no cell may be empty."""
    cells = sheet.columns[column]
    if "" in cells:
        raise DenotaError(f"{what} is missing", sheet.path, sheet.lines[cells.index("")])
    return cells


def labels(sheet: Spreadsheet, column: int, what: str) -> list[str]:
    """A column of names for groups, in which case and spacing make no difference."""
    return [tidy(label) for label in words(sheet, column, what)]


def needed(sheet: Spreadsheet, names: Sequence[str]) -> int:
    column = sheet.column(*names)
    if column is None:
        raise sheet.fault(f"this task needs a column headed {names[0]}")
    return column


def text_columns(sheet: Spreadsheet) -> list[int]:
    """The columns that hold neither numbers nor parts of speech."""
    other = {*sheet.numeric_columns(), tag_column(sheet)}
    return [at for at, cells in enumerate(sheet.columns) if at not in other and any(cells)]


def tag_column(sheet: Spreadsheet) -> int | None:
    """A column of parts of speech, like SimLex-999's."""
    for column, cells in enumerate(sheet.columns):
        if all(cell.lower() in _TAGS for cell in cells):
            return column
    return None


def tagged(sheet: Spreadsheet, column: int) -> list[str]:
    """A column of words, as `old-a` if the sheet gives parts of speech apart."""
    tags, plain = tag_column(sheet), words(sheet, column)
    if tags is None or all(word[-2:-1] == "-" for word in plain):
        return plain
    rows = zip(plain, sheet.columns[tags], strict=True)
    return [f"{word}-{_TAGS[tag.lower()]}" for word, tag in rows]


def score_column(sheet: Spreadsheet, taken: Sequence[int], chosen: str | int | None) -> int:
    """The column of human scores: the one `chosen`, or so headed, or the only one of numbers."""
    if chosen is not None:
        return sheet.chosen(chosen)
    free = [column for column in range(sheet.width) if column not in taken]
    named = [column for column in free if sheet.key(column) in SCORE]
    candidates = named or [
        column
        for column in free
        if any(cell.lstrip("+-−.,")[:1].isdigit() for cell in sheet.columns[column])
        and sheet.key(column) not in ID
        and not (column < min(taken) and counts_up(sheet.columns[column]))
    ]
    if not candidates:
        raise sheet.fault("it has no column of scores")
    names = " or ".join(map(sheet.name, candidates))
    cause = f"the scores could be in column {names}; choose with --column"
    if len(candidates) > 1 and sheet.header is None:
        line = sheet.where(sheet.columns[candidates[1]]).lines[0]
        cause += ", or put numbers with a decimal comma in quotation marks"
        raise DenotaError(cause, sheet.path, line)
    if len(candidates) > 1:
        raise sheet.fault(cause)
    if sheet.header and not named and set(text_columns(sheet)) & set(free) - set(candidates):
        raise sheet.fault(f"no column is headed score; if {names} holds them, say so with --column")
    return candidates[0]
