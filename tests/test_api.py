"""The public API, as `help()` shows it. Run this file by itself for a list of what it lacks."""

import ast
import doctest
import inspect
import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import denota

reference = SimpleNamespace(**runpy.run_path(Path(__file__).parents[1] / "scripts/reference.py"))

PUBLIC = {name: thing for name in denota.__all__ if callable(thing := getattr(denota, name))}
PUBLIC |= {
    f"{name}.{key}": member
    for name, thing in PUBLIC.items()
    if inspect.isclass(thing)
    for key, member in reference.members(thing).items()
}
WITH_EXAMPLES = {name: thing for name, thing in PUBLIC.items() if ">>>" in (thing.__doc__ or "")}


def undocumented():
    for name, thing in PUBLIC.items():
        text = inspect.getdoc(thing) or ""
        is_generated = text.startswith(f"{name}(")
        if is_generated or not (text or name.endswith(".to_json")):
            yield f"{name} has no docstring"
        elif "." not in name and inspect.isfunction(thing) and name not in WITH_EXAMPLES:
            yield f"{name} has no example"


def hidden_options():
    for name, thing in PUBLIC.items():
        if inspect.isroutine(thing) and not reference.is_property(thing):
            for option in inspect.signature(thing).parameters.values():
                if option.kind is option.VAR_KEYWORD:
                    yield f"{name} hides its options in **{option.name}"


def unexported_results():
    modules = [module for name, module in sys.modules.items() if name.startswith("denota.")]
    ours = {
        name
        for module in modules
        for name, thing in vars(module).items()
        if inspect.isclass(thing) and thing.__module__ == module.__name__
    }
    for name, thing in PUBLIC.items():
        if not inspect.isclass(thing) and (returns := reference.definition(thing).returns):
            named = set(re.findall(r"(?<![\w.])\w+", ast.unparse(returns)))
            home = vars(sys.modules[denota._HOMES[name.partition(".")[0]]])
            for kind in sorted((named & ours) - PUBLIC.keys()):
                if inspect.isclass(home.get(kind, type)):  # and no alias that shares a name
                    yield f"{name} returns {kind}, which is not exported"


CHECKS = (undocumented, hidden_options, unexported_results)


@pytest.mark.parametrize("faults", CHECKS)
def test_help_shows_everything(faults):
    assert list(faults()) == []


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, report = inspect.getdoc(PUBLIC[name]), []
    example = doctest.DocTestParser().get_doctest(text, {"denota": denota}, name, None, 0)
    loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    doctest.DocTestRunner(optionflags=loosely).run(example, out=report.append)
    assert not report, "".join(report)


def test_the_reference_is_current_and_has_every_name():
    page = reference.page()
    assert page == reference.PAGE.read_text("utf-8"), "it is out of date; run: make reference"
    assert [name for name in denota.__all__ if f"### {reference.heading(name)}\n" not in page] == []
    assert "- `strict_pos`: a tagged word such as `bear-v` is not scored" in page


if __name__ == "__main__":
    print(*(fault for faults in CHECKS for fault in faults()), sep="\n")
