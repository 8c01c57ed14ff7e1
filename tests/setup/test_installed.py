"""Denota as users get it: installed from a wheel or a git URL, away from the checkout."""

import json
import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
WORLD = """
S1  dog.n.01(1), cat.n.01(2), sofa.n.01(3), on(1, 3), on(2, 3)
S2  sign.n.02(4), building.n.01(5), on(4, 5)
"""


class Installation:
    """A new environment with Denota in it. Dependencies are borrowed, so no network is needed."""

    def __init__(self, folder, requirement):
        self.folder = folder
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        alone = ["--no-deps", "--no-index", "--no-cache-dir"]
        build = ["wheel", *alone, "--no-build-isolation", "--wheel-dir", folder, requirement]
        subprocess.run([*pip, *build], check=True)

        home = folder / "env"
        venv.create(home, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
        self.scripts = Path(paths["scripts"])
        (wheel,) = folder.glob("*.whl")
        subprocess.run([*pip, "--python", home, "install", *alone, wheel], check=True)
        Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def run(self, program, *arguments, **environment):
        return subprocess.run(
            [self.scripts / program, *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": ""} | environment,
            capture_output=True,
            encoding="utf-8",
        )

    def json(self, *arguments):
        done = self.run("denota", *arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("José's wheel"), CHECKOUT)


def test_the_wheel_runs_the_main_job(from_wheel):
    where = from_wheel.run("python", "-c", "import denota.files.resources as r; print(r.PROLOG)")
    assert Path(where.stdout.strip()).is_relative_to(from_wheel.folder.resolve())

    (from_wheel.folder / "scenes.txt").write_text(WORLD)
    from_wheel.json("import", "scenes.txt", "-o", "my.world")
    assert from_wheel.json("query", "my.world", "on(X, building)")["answers"] == [["4"]]
    space = from_wheel.json("space", "my.world", "--rules", "rel,hyp", "-o", "my.space")
    # Each relation counts at both ends; each entity has one hypernym, and the dog two.
    assert (space["rows"], space["total"]) == (5, 6 + 6)

    from_wheel.json("space", "example", "--recipe", "paper", "--min-count", "1", "-o", "my.space")
    assert from_wheel.json("evaluate", "my.space", "example")["spearman"] > 0.3


def test_a_git_url_installs(tmp_path):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    installed = Installation(tmp_path, f"git+{CHECKOUT.as_uri()}")
    answer = installed.json("query", "example", "on(X, building)", "--in", "S1")
    assert answer["answers"] == [["1058507"]]


def test_without_prolog_only_a_query_fails(from_wheel):
    # With nothing on PATH, pyswip would still find this machine's library.
    absent = str(from_wheel.folder / "absent")
    bare = {"PATH": str(from_wheel.scripts), "LIBSWIPL_PATH": absent, "SWI_HOME_DIR": absent}
    assert from_wheel.run("python", "-c", "import denota; denota.World", **bare).returncode == 0
    assert "query" in from_wheel.run("denota", "--help", **bare).stdout

    query = from_wheel.run("denota", "query", "example", "dog(X)", **bare)
    assert (query.returncode, query.stdout) == (1, "")
    assert query.stderr.count("denota: ") == 1 and "Traceback" not in query.stderr
    assert "SWI-Prolog" in query.stderr and "install" in query.stderr
