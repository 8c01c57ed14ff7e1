"""pyproject.toml declares the libraries that the source imports, and no others."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((TOP / "pyproject.toml").read_text("utf-8"))["project"]
# The browser brings the first two. pandas is imported only for a user who asks for its frames.
BROUGHT = {"js", "pyodide", "pandas", "denota", *sys.stdlib_module_names}


def spelt(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported(node):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [node.module]
    is_extra = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "import_extra"
    return [node.args[0].value] if is_extra and isinstance(node.args[0], ast.Constant) else []


def test_what_is_declared_is_what_is_imported():
    trees = (ast.parse(path.read_bytes()) for path in (TOP / "src").glob("**/*.py"))
    names = (name for tree in trees for node in ast.walk(tree) for name in imported(node))
    modules, homes = {name.partition(".")[0] for name in names}, packages_distributions()
    used = {spelt(homes[module][0]) for module in modules - BROUGHT}
    extras = PROJECT["optional-dependencies"]
    optional = (extras[name] for name in extras.keys() - {"dev", "benchmark"})
    assert used == {spelt(each) for group in (PROJECT["dependencies"], *optional) for each in group}
