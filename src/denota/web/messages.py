"""What the page may ask for. No field is ever a path, and any other field is refused."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Json = dict[str, Any]
Line = Annotated[str, Meta(max_length=10_000)]
Index = Annotated[int, Meta(ge=0, lt=2**31)]

MOST_REQUEST_BYTES = 1_000_000
TIME_LIMITS_FOR_A_SPACE = 10


class Message(Struct, frozen=True, forbid_unknown_fields=True):
    """Hashable, so that a message is also the key under which its result is kept."""


class Edits(Message, frozen=True):
    """The editor's texts, where they differ from what was served."""

    world: str | None = None
    rules: tuple[tuple[Line, str], ...] = ()
    known: tuple[Line, ...] = ()
    """Words of the world's earlier versions, each as a fact such as `fluffy.a(X)`."""


class WordSearch(Message, frozen=True):
    edits: Edits = Edits()
    kind: Literal["type", "attribute", "relation", "value", "rule"] | None = None
    containing: Line = ""
    page: Index = 0


class Question(Message, frozen=True):
    text: Line
    situation: Line | None = None
    edits: Edits = Edits()
    order: Line | None = None
    """As in `-P,T`."""
    limit: Index | None = None


class OneReading(Message, frozen=True):
    question: Question
    reading: Index = 0


class AnswerPage(OneReading, frozen=True):
    page: Index = 0
    only: tuple[Line, Line] | None = None
    """A variable, and the type that it must have."""


class Grouping(OneReading, frozen=True):
    variable: Line | None = None
    page: Index = 0


class Claim(OneReading, frozen=True):
    answer: dict[Line, Line] | None = None


class TreeFile(OneReading, frozen=True):
    format: Literal["svg", "tex"] = "svg"


class SceneChoice(Message, frozen=True):
    edits: Edits = Edits()
    situation: Line | None = None
    """By default, the one that holds the first of `entities`, and that a proof cites most."""
    entities: tuple[Line, ...] = ()
    cited: tuple[Line, ...] = ()
    marking: OneReading | None = None


class ShippedFile(Message, frozen=True):
    name: Line


class Term(Message, frozen=True):
    text: Line
    constants: Line = ""


class Argument(Message, frozen=True):
    premises: tuple[Line, ...]
    conclusion: Line


class Attempt(Message, frozen=True):
    sheet: Line
    number: Line
    answer: str


class Submission(Message, frozen=True):
    sheet: Line
    answers: dict[Line, str]


class Design(Message, frozen=True):
    """A space: a shipped recipe, or shipped rule files with settings."""

    edits: Edits = Edits()
    recipe: Line | None = None
    rules: tuple[Line, ...] = ()
    weight: Line | None = None
    min_count: int | None = None
    dim: Annotated[int, Meta(le=1000)] | None = None


class SpaceWord(Message, frozen=True):
    design: Design
    word: Line
    measure: Line = "cosine"


class Comparison(Message, frozen=True):
    design: Design
    word: Line
    other: Line | None = None
    containing: Line = ""
    page: Index = 0


class Chart(Message, frozen=True):
    design: Design
    around: Line | None = None
    layout: Line = "tsne"
    measure: Line = "cosine"


class Cell(Message, frozen=True):
    design: Design
    word: Line
    dimension: Line
    page: Index = 0
    entity: Line | None = None
