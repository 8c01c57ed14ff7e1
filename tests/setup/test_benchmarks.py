"""The benchmarks, on a world too small for their times to mean anything."""

import csv
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True, encoding="utf-8")


def benchmark(folder, *rows):
    return python("-m", "benchmarks", *rows, "--scale=0.001", "--folder", folder, "--format=csv")


def test_every_peer_agrees_with_denota(tmp_path):
    rows = ["import-json", "clingo", "swipl", "pyswip", "duckdb", "numpy", "query", "nltk", "shell"]
    done = benchmark(tmp_path, *rows)
    assert done.returncode == 0, done.stderr
    lines = list(csv.DictReader(done.stdout.splitlines()))
    assert {line["row"] for line in lines} == set(rows)
    assert sum(bool(line["ratio"]) for line in lines) == 9


def test_a_peer_that_disagrees_gets_no_ratio(tmp_path):
    assert benchmark(tmp_path, "query").returncode == 0
    with (tmp_path / "scale-0.001" / "facts.pl").open("a") as facts:
        facts.write("type(0,building).\nrelation(on,0,0).\n")
    done = benchmark(tmp_path, "query")
    assert done.returncode == 1 and "disagree" in done.stderr
    assert "SWI-Prolog" not in done.stdout


def test_the_generator_is_seeded_and_keeps_proportions(tmp_path, denota_cli):
    def generated(name, seed):
        python("-m", "benchmarks.generate", tmp_path / name, "--scale=0.002", f"--seed={seed}")
        return (tmp_path / name / "world.txt").read_text()

    text = generated("first", 0)
    assert text == generated("again", 0) != generated("other", 1)
    assert (text.count("<situation "), text.count("<entity ")) == (216, 4066)
    words = denota_cli("words", tmp_path / "first" / "world.txt", "--json").json["words"]
    assert words[0]["word"] == "on" and 0.2 < words[0]["count"] / 2982 < 0.35
