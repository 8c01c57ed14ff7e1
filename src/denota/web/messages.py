"""What the page may ask for. No field is ever a path, and any other field is refused."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from denota.world.browse import Kind

Json = dict[str, Any]
Line = Annotated[str, Meta(max_length=10_000)]
Index = Annotated[int, Meta(ge=0, le=2**31)]


class Message(Struct, frozen=True, forbid_unknown_fields=True):
    """Hashable, so that a message is also the key under which its result is kept."""


class Edits(Message, frozen=True):
    """The editor's texts, where they differ from what was served."""

    world: str | None = None
    rules: tuple[tuple[Line, str], ...] = ()


class WordSearch(Message, frozen=True):
    edits: Edits = Edits()
    kind: Kind | None = None
    containing: Line = ""
    page: Index = 0


class Question(Message, frozen=True):
    text: Line
    situation: Line | None = None
    edits: Edits = Edits()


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


class SceneChoice(Message, frozen=True):
    edits: Edits = Edits()
    situation: Line | None = None
    """By default, the one that holds most of `entities`."""
    entities: tuple[Line, ...] = ()
    marking: OneReading | None = None


class Photograph(Message, frozen=True):
    situation: Line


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


class Chart(Message, frozen=True):
    design: Design
    around: Line | None = None
    layout: Line = "tsne"


class Cell(Message, frozen=True):
    design: Design
    word: Line
    dimension: Line
    page: Index = 0
    entity: Line | None = None
