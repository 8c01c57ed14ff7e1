"""A logic-programming knowledge base for formal and distributional semantics."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from denota.errors import DenotaError, LimitError, UnknownWordError

if TYPE_CHECKING:
    from denota.api.world import World as World
    from denota.api.world import load_world as load_world

__version__ = "0.1.0"

# Imported on first use, so that `denota --help` does not wait for NumPy.
_HOMES = {
    "World": "denota.api.world",
    "load_world": "denota.api.world",
}

__all__ = ["DenotaError", "LimitError", "UnknownWordError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'denota' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
