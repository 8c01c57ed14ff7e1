"""The examples in the README and the manual are run, and their links are followed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from denota.cli.main import COMMANDS

TOP = Path(__file__).resolve().parent.parent
PAGES = [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]
WRITTEN = [page for page in PAGES if page.name != "reference.md"]  # test_api.py runs its examples
FENCE = re.compile(r'^```(\w*)(?: +title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", WRITTEN, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, denota_cli):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, text in FENCE.findall(page.read_text("utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, "utf-8")
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            report = []
            doctest.DocTestRunner(optionflags=LOOSELY).run(
                session, out=report.append, clear_globs=False
            )
            assert not report, "".join(report)
            names = session.globs
        elif language == "console":
            for example in re.split(r"^\$ ", text.replace(" \\\n", " "), flags=re.MULTILINE)[1:]:
                command, _, expected = example.partition("\n")
                program, *arguments = shlex.split(command, comments=True)
                assert program == "denota", command
                done = denota_cli(*arguments)
                shown = done.err if expected.startswith("denota: ") else done.out
                matches = doctest.OutputChecker().check_output(expected, shown, LOOSELY)
                assert matches, f"$ {command}\n{done.out}{done.err}"
                assert expected or done.status == 0, done.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_is_in_the_manual(command, denota_cli):
    assert denota_cli(command, "--help").out.startswith(f"usage: denota {command}")
    assert any(f"denota {command}" in page.read_text("utf-8") for page in PAGES[1:])
