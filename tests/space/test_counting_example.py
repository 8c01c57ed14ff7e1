"""The worked example in examples/counting."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "counting"
WORLD = """
S1  cat.n(1), mat.n(2), on(1, 2), sitting_on(1, 2), black(1), small(1)
S2  cat.n(3), mat.n(4), sitting_on(3, 4), black(3), white(3)
S3  cat.n(5), black(5), small(5), cat.n(6), dog.n(7), brown(7), near(7, 7)
"""


def output(*worlds):
    command = [sys.executable, EXAMPLE / "run.py", *worlds]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_shares_are_of_pairs_and_of_described_animals(tmp_path):
    (tmp_path / "world.txt").write_text(WORLD)
    lines = [" ".join(line.split()) for line in output(tmp_path / "world.txt").splitlines()]
    assert lines[1:3] == ["sitting_on 1.00 sitting_on 1.00 sitting_on 0.50", ""]
    assert lines[3:5] == ["black brown small white", "cat all 100% no 0% most 67% some 33%"]


def test_the_readme_shows_the_real_output(real_data):
    shown = output(real_data / "vg" / "relations.txt.gz", real_data / "vg" / "attributes.txt.gz")
    readme = (EXAMPLE / "README.md").read_text(encoding="utf-8")
    assert all(table in readme for table in shown.rstrip().split("\n\n"))
