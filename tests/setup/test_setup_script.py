"""How scripts/setup.sh gets SWI-Prolog, on make-believe machines whose tools only keep a log."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="make is not the route on Windows")

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "setup.sh"
TOOLS = {
    "sudo": 'exec "$@"',
    "apt-get": 'if [ "$1" = install ]; then cp new-swipl bin/swipl; fi',
    "brew": "cp new-swipl bin/swipl",
    "conda": "mkdir -p .swipl/bin && cp new-swipl .swipl/bin/swipl",
}


@pytest.fixture
def machine(tmp_path):
    for folder in ("bin", ".venv/bin"):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("sh", "env", "grep", "ln", "cp", "mkdir", "true"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))

    def program(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    def set_up(user, *tools, what="swipl", **others):
        program("new-swipl", "echo SWI-Prolog version 9.2.9")
        program("bin/id", f"echo {user}")
        for name in tools:
            program(f"bin/{name}", f'echo "ran {name} $1" >&2\n{TOOLS[name]}')
        for name, body in others.items():
            program(f"bin/{name}", body)
        done = subprocess.run(
            [tmp_path / "bin/sh", SCRIPT, what],
            cwd=tmp_path,
            env={"PATH": str(tmp_path / "bin")},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stderr

    return set_up


@pytest.mark.parametrize(
    ("user", "tools", "announced", "ran"),
    [
        (0, ["apt-get", "conda"], "with: apt-get install", "ran apt-get install"),
        (1000, ["apt-get", "sudo"], "with: sudo apt-get install", "ran apt-get install"),
        (1000, ["brew", "conda"], "with: brew install", "ran brew install"),
        (1000, ["apt-get", "conda"], "into .swipl", "ran conda create"),
    ],
)
def test_prolog_is_announced_and_then_installed(machine, user, tools, announced, ran):
    status, said = machine(user, *tools)
    assert status == 0
    assert said.index(announced) < said.index(ran)
    assert said.count("Installing") == 1
    assert machine(user, *tools) == (0, "")


def test_conda_steps_in_where_sudo_refuses(machine):
    status, said = machine(1000, "apt-get", "conda", sudo="exit 1")
    assert status == 0 and "ran conda create" in said and "ran apt-get" not in said


def test_an_old_prolog_is_passed_over(machine):
    status, said = machine(1000, "conda", swipl="echo SWI-Prolog version 8.4.2")
    assert status == 0 and "ran conda create" in said


def test_only_the_test_tools_that_are_missing_are_installed(machine):
    present = dict.fromkeys(("chromium", "firefox-esr", "kpsewhich"), "true")
    status, said = machine(0, "apt-get", what="test-tools", **present)
    assert status == 0 and "apt-get install npm\n" in said
    status, said = machine(1000, what="test-tools", kpsewhich="exit 1")
    assert status == 0 and "skip, for want of: npm texlive" in said


def test_with_no_way_to_install_the_choices_are_named(machine):
    status, said = machine(1000, "apt-get")
    assert status == 1 and "ran" not in said
    assert "apt-get install swi-prolog-nox" in said and "micromamba" in said
