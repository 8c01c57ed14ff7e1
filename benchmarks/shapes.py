"""Each rule file of shapes.toml beside its SQL, as whole commands that save their counts."""

import sys
import tomllib
from pathlib import Path
from statistics import geometric_mean

import polars as pl

from benchmarks.job import cells_answer
from benchmarks.lines import Line, agree
from benchmarks.measure import CHECKOUT, Run, run_command

SHAPES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_RUNS = 3


def shape(bench, name):
    ours, theirs = _denota(bench, SHAPES[name]), _duckdb(bench, SHAPES[name]["sql"])
    agree(f"DuckDB, on {name},", theirs.answer, ours.answer)
    job = f"{name}: {ours.answer.partition(', hash')[0]}"
    return Line(
        job, ours, ours.seconds / theirs.seconds, f"DuckDB's {theirs.seconds:.2f} s", most_ratio=3
    )


def shapes(bench):
    ratios = []
    for name in SHAPES:
        yield (line := shape(bench, name))
        ratios.append(line.ratio)
    yield Line("geometric mean", Run(0, 0, ""), geometric_mean(ratios), "DuckDB's", most_ratio=1.5)


def _denota(bench, shape):
    world = bench.json_world if shape.get("world") == "json" else bench.world
    if "query" in shape:
        run = bench.denota("query", world, shape["query"], "-o", "shape.csv", best_of=_RUNS)
        run.answer = _rounded(pl.read_csv(bench / "shape.csv"))
        return run
    (bench / "shape.pl").write_text(shape["rules"], encoding="utf-8")
    run = bench.denota("space", world, "--rules", "shape.pl", "-o", "shape.space", best_of=_RUNS)
    run.answer = bench.api("saved_cells", "shape.space").answer
    return run


def _duckdb(bench, sql):
    bench.need("peers' inputs")
    command = [sys.executable, CHECKOUT / "benchmarks" / "peers" / "with_duckdb.py", sql]
    runs = (run_command(command, bench.folder, bench / "cache") for _ in range(_RUNS))
    run = min(runs, key=lambda run: run.seconds)
    run.answer = _rounded(pl.read_parquet(bench / "duckdb_cells.parquet"))
    return run


def _rounded(frame):
    return cells_answer(frame.with_columns((pl.col(pl.Float64) * 2**30).round().cast(pl.Int64)))
