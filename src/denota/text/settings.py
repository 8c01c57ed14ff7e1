"""The choices that turn a corpus into counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from denota.checks import check_choice, whole_number
from denota.errors import DenotaError

CONTEXTS = ("window", "sentence", "document", "dependency", "typed")
PREDICTORS = ("cbow", "skipgram")


@dataclass(frozen=True)
class TextSettings:
    context: str = "window"
    window: int | None = None
    """Words on either side; by default 2."""
    directed: bool = False
    relations: str | Sequence[str] = ()
    lemmas: bool = False
    language: str | None = None
    """That of a plain text's lemmas; by default `en`."""
    pos: bool = False
    content_words: bool = False
    max_words: int | None = None
    word2vec: str | None = None
    epochs: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "context", check_choice("context", self.context, CONTEXTS))
        if self.word2vec is not None:
            object.__setattr__(self, "word2vec", check_choice("model", self.word2vec, PREDICTORS))
        for name in ("window", "max_words", "epochs"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(name, value))
        names = self.relations.split(",") if isinstance(self.relations, str) else self.relations
        object.__setattr__(self, "relations", tuple(name.strip().lower() for name in names))
        self._refuse_idle_settings()

    @property
    def reach(self) -> int:
        return self.window or 2

    def _refuse_idle_settings(self) -> None:
        if self.context != "window" and (self.window or self.directed or self.word2vec):
            raise DenotaError(
                f"window, directed and word2vec do not go with {self.context} contexts"
            )
        if self.relations and self.context not in ("dependency", "typed"):
            raise DenotaError("relations go with the contexts dependency and typed")
        if self.word2vec and self.directed:
            raise DenotaError("word2vec's window has no direction")
        if self.epochs and not self.word2vec:
            raise DenotaError("epochs goes with word2vec")
        if self.language and not self.lemmas:
            raise DenotaError("language goes with lemmas")
