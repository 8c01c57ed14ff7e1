"""Imports point one way. Run this file by itself for a list of those that do not."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import denota

PACKAGE = Path(denota.__file__).parent
PLUMBING = {"errors", "checks", "wording", "files"}
LAYERS = [
    PLUMBING,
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
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}
FRONT_ENDS = {"web", "cli"}

MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in sorted(PACKAGE.glob("**/*.py"))
    if not path.name.startswith("__")
}


def imports(node, for_types=False):
    """Each dotted name imported anywhere under `node`, and whether only a type checker sees it."""
    if isinstance(node, ast.ImportFrom):
        yield from ((f"{node.module}.{alias.name}", for_types) for alias in node.names)
    elif isinstance(node, ast.Import):
        yield from ((alias.name, for_types) for alias in node.names)
    guarded = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in ast.iter_child_nodes(node):
        yield from imports(child, for_types or guarded)


@pytest.fixture(scope="module")
def imported():
    return imports_by_module()


def imports_by_module():
    return {name: list(imports(ast.parse(path.read_bytes()))) for name, path in MODULES.items()}


def part_of(name):
    """`world` for `denota.world.facts`; None for a public name or another library's."""
    top, part, *_ = f"{name}.".split(".")
    return part if top == "denota" and part in HEIGHT else None


def upward_imports(imported):
    for module, names in imported.items():
        own = part_of(module)
        for name, _ in names:
            is_public = name.partition(".")[0] == "denota" and part_of(name) is None
            if (
                HEIGHT.get(part_of(name), 0) > HEIGHT[own]
                or (is_public and own not in FRONT_ENDS and name != "denota.__version__")
                or (name.startswith("pyswip") and own != "engine")
            ):
                yield f"{module} imports {name}"


def private_imports(imported):
    for module, names in imported.items():
        for name, _ in names if part_of(module) in FRONT_ENDS else ():
            if part_of(name) not in {None, *PLUMBING, *FRONT_ENDS}:
                yield f"{module} imports {name}"


def circles(imported):
    def home(name):
        return name if name in MODULES else name.rpartition(".")[0]

    graph = {
        module: {home(name) for name, for_types in names if not for_types}
        for module, names in imported.items()
    }
    while True:
        try:
            return TopologicalSorter(graph).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            yield " imports ".join(circle)
            graph[circle[0]].remove(circle[1])


def test_imports_point_one_way(imported):
    assert list(upward_imports(imported)) == []


def test_the_command_line_and_the_workbench_see_only_the_public_api(imported):
    assert list(private_imports(imported)) == []


def test_no_modules_import_each_other_in_a_circle(imported):
    assert list(circles(imported)) == []


if __name__ == "__main__":
    for faults in (upward_imports, private_imports, circles):
        print(*faults(imports_by_module()), sep="\n")
