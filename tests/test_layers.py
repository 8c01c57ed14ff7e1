"""Imports point one way, and the public names all exist."""

import ast
from pathlib import Path

import denota

PACKAGE = Path(denota.__file__).parent
LAYERS = [
    {"files"},
    {"world"},
    {"logic"},
    {"space"},
    {"engine"},
    {"text", "evaluation", "english"},
    {"teaching"},
    {"api"},
    {"web"},
    {"cli"},
]


def height(part):
    """The modules at the top of the package are below every layer."""
    return next((number for number, layer in enumerate(LAYERS) if part in layer), -1)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_one_way():
    upwards = []
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0]
        for name in imported_by(path) if part not in ("__init__.py", "__main__.py") else ():
            top, _, rest = name.partition(".")
            wrong = top == "denota" and height(rest.partition(".")[0]) > height(part)
            if wrong or (top == "pyswip" and part != "engine"):
                upwards.append((path.name, name))
    assert upwards == []


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(denota, name)) for name in denota.__all__)
