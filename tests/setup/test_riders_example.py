"""The worked example in examples/riders."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "riders"
WORLD = """
S1  man.n.01(1), horse.n.01(2), hat.n.01(3), riding(1, 2), wearing(1, 3)
S2  girl.n.01(4), horse.n.01(5), helmet.n.02(6), rides(4, 5), wears(4, 6)
S3  woman.n.01(7), bicycle.n.01(8), helmet.n.02(9), riding_a(7, 8), wearing(7, 9)
S4  dog.n.01(10), surfboard.n.01(11), hat.n.01(12), riding(10, 11), wearing(10, 12)
S5  man.n.01(13), hat.n.01(14), wearing(13, 14), man.n.01(15)
"""


def output(*worlds):
    command = [sys.executable, EXAMPLE / "riders.py", *worlds]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_only_people_count_and_spellings_are_merged(tmp_path):
    (tmp_path / "world.txt").write_text(WORLD)
    assert [" ".join(line.split()) for line in output(tmp_path / "world.txt").splitlines()] == [
        "ridden rides most worn",
        "horse 2 hat 1, helmet 1",
        "bicycle 1 helmet 1",
        "",
        "worn % of 3 riders % of 1 others",
        "helmet 66.7 0.0",
        "hat 33.3 100.0",
    ]


def test_the_readme_shows_the_real_output(real_data):
    readme = (EXAMPLE / "README.md").read_text(encoding="utf-8")
    assert f"```text\n{output(real_data / 'vg' / 'relations.txt.gz')}```" in readme
