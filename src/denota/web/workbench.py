"""Answering the page: JSON in and JSON out, the same in a server's worker and in a browser.

A workbench does one thing at a time and keeps no clock. To stop it, its owner ends it.
"""

import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from denota import DenotaError, LimitError
from denota.web import messages
from denota.web.contents import lexicon_in, read_contents
from denota.web.messages import Json
from denota.web.proofs import shipped_source
from denota.web.questions import Questions
from denota.web.scenes import Scenes
from denota.web.spaces import Spaces
from denota.web.teaching import Teaching
from denota.web.words import Words
from denota.web.worlds import Worlds

_OPTION_AS_AN_ASIDE = re.compile(r", (?:as )?with --[\w-]+$")
_COMMAND_LINE_ADVICE = re.compile(r"(?:; |\. )[^;.]*(?:`denota | --\w)[^;]*$| \(--[^)]*\)")


class Workbench:
    def __init__(self, folder: Path) -> None:
        """`folder` is one that `contents.pack` filled."""
        contents = read_contents(folder)
        lexicon = lexicon_in(folder, contents)
        worlds = Worlds(folder, contents)
        words = Words(worlds)
        questions = Questions(contents, worlds, words, lexicon)
        scenes, spaces = Scenes(worlds, questions), Spaces(contents, worlds)
        teaching = Teaching(folder, contents, lexicon)
        self._routes: dict[str, tuple[type[messages.Message], Callable[[Any], Json]]] = {
            "check": (messages.Edits, words.check),
            "examples": (messages.Edits, words.examples),
            "words": (messages.WordSearch, words.search),
            "ask": (messages.Question, questions.ask),
            "answers": (messages.AnswerPage, questions.answers),
            "table": (messages.OneReading, questions.table),
            "groups": (messages.Grouping, questions.groups),
            "variants": (messages.OneReading, questions.variants),
            "why": (messages.Claim, questions.why),
            "derivation": (messages.OneReading, questions.derivation),
            "derivation-file": (messages.TreeFile, questions.derivation_file),
            "rule-source": (messages.ShippedFile, shipped_source),
            "scene": (messages.SceneChoice, scenes.scene),
            "scene-source": (messages.SceneChoice, scenes.source),
            "attempt": (messages.Attempt, teaching.check),
            "submission": (messages.Submission, teaching.submission),
            "reduce": (messages.Term, teaching.reduce),
            "follows": (messages.Argument, teaching.follows),
            "space-choices": (messages.Message, spaces.choices),
            "space": (messages.Design, spaces.describe),
            "space-neighbours": (messages.SpaceWord, spaces.neighbours),
            "space-neighbour-table": (messages.SpaceWord, spaces.neighbour_table),
            "space-dimensions": (messages.Comparison, spaces.dimensions),
            "space-dimension-table": (messages.Comparison, spaces.dimension_table),
            "space-map": (messages.Chart, spaces.chart),
            "space-cell": (messages.Cell, spaces.cell),
        }

    def answer(self, name: str, request: bytes | str) -> bytes:
        """`{"reply": ...}`, or else `{"failure": ...}`. It never raises."""
        try:
            return msgspec.json.encode({"reply": self._reply(name, request)})
        except DenotaError as error:
            return failure(error)
        except ConnectionError as error:
            return failure(LimitError(str(error)))
        except MemoryError:
            return failure(LimitError("out of memory"))
        except Exception as error:
            traceback.print_exc()
            return failure(DenotaError(f"this is a fault in Denota: {error!r}"))

    def _reply(self, name: str, request: bytes | str) -> Json:
        if name not in self._routes:
            raise DenotaError(f"there is no request {name!r}")
        kind, answer = self._routes[name]
        try:
            message = msgspec.json.decode(request, type=kind)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise DenotaError(f"this request cannot be read: {error}") from None
        return answer(message)


def failure(error: DenotaError) -> bytes:
    """Advice about the command line is left out, since it cannot be followed in the page."""
    about = {
        "cause": _COMMAND_LINE_ADVICE.sub("", _OPTION_AS_AN_ASIDE.sub("", error.cause)),
        "file": None if error.file is None else str(error.file),
        "line": error.line,
        "column": error.column,
        "text": error.text,
        "suggestions": getattr(error, "suggestions", []),
        "passing": isinstance(error, LimitError),
    }
    return msgspec.json.encode({"failure": about})
