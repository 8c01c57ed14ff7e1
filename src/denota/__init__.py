"""A logic-programming knowledge base for formal and distributional semantics."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from denota.errors import DenotaError, LimitError, UnknownWordError

if TYPE_CHECKING:
    from denota.api.ablation import ablate as ablate
    from denota.api.answers import Denotation as Denotation
    from denota.api.answers import Value as Value
    from denota.api.corpora import baselines as baselines
    from denota.api.corpora import corpus_space as corpus_space
    from denota.api.exercises import load_sheet as load_sheet
    from denota.api.explanations import Explanation as Explanation
    from denota.api.maps import word_map as word_map
    from denota.api.scores import compare as compare
    from denota.api.scores import evaluate as evaluate
    from denota.api.spaces import load_space as load_space
    from denota.api.world import World as World
    from denota.api.world import load_world as load_world
    from denota.engine.rules.files import RuleFile as RuleFile
    from denota.files.downloads import download as download
    from denota.files.tables import Table as Table
    from denota.space.space import Space as Space

__version__ = "0.1.0"

# Imported on first use, so that `denota --help` does not wait for NumPy.
_HOMES = {
    "World": "denota.api.world",
    "load_world": "denota.api.world",
    "Denotation": "denota.api.answers",
    "Value": "denota.api.answers",
    "Explanation": "denota.api.explanations",
    "RuleFile": "denota.engine.rules.files",
    "Space": "denota.space.space",
    "load_space": "denota.api.spaces",
    "evaluate": "denota.api.scores",
    "compare": "denota.api.scores",
    "ablate": "denota.api.ablation",
    "corpus_space": "denota.api.corpora",
    "baselines": "denota.api.corpora",
    "download": "denota.files.downloads",
    "load_sheet": "denota.api.exercises",
    "word_map": "denota.api.maps",
    "Table": "denota.files.tables",
}

__all__ = ["DenotaError", "LimitError", "UnknownWordError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'denota' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
