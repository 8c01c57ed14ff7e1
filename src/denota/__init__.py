"""A logic-programming knowledge base for formal and distributional semantics.

>>> world = denota.load_world("example")
>>> len(world.query("sign(X), on(X, building)")) > 0
True
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import Any

__version__ = "0.1.0"

# The public names are those in __init__.pyi, which editors and type checkers read too. Each is
# imported on first use, so that `denota --help` does not wait for NumPy.
_HOMES = {
    alias.name: str(statement.module)
    for statement in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    if isinstance(statement, ast.ImportFrom)
    for alias in statement.names
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'denota' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
