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
    rows = ["import-json", "clingo", "swipl", "pyswip", "numpy", "query", "nltk", "shell"]
    rows += ["joins", "shape:boxes", "shape:shares"]
    done = benchmark(tmp_path, *rows)
    assert done.returncode == 0, done.stderr
    lines = list(csv.DictReader(done.stdout.splitlines()))
    assert {line["row"] for line in lines} == set(rows)
    assert sum(bool(line["ratio"]) for line in lines) == 13


EVERY_SHAPE = """
import duckdb, os, sys
from pathlib import Path
import denota
from benchmarks import api_jobs, bench, job, shapes
made = bench.Bench(Path(sys.argv[1]), 0.003)
made.need("peers' inputs")
world = denota.load_world(made / made.json_world)
os.chdir(made.folder)
for table in made.folder.glob("*.parquet"):
    duckdb.execute(f"CREATE VIEW {table.stem} AS FROM '{table.name}'")
for name, shape in shapes.SHAPES.items():
    if "rules" in shape:
        ours = api_jobs.cells(world.space(denota.RuleFile("shape.pl", shape["rules"])))
        print(name, ours == job.cells_answer(duckdb.execute(shape["sql"]).fetchall()))
"""


def test_every_shape_gives_the_cells_of_its_sql(tmp_path):
    done = python("-c", EVERY_SHAPE, tmp_path)
    verdicts = dict(map(str.split, done.stdout.splitlines()))
    assert not done.returncode and len(verdicts) >= 12, done.stderr
    assert set(verdicts.values()) == {"True"}, verdicts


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
