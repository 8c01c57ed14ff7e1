"""What is measured. Each row yields lines."""

import json
import statistics
from dataclasses import replace

from benchmarks.job import cells_answer, entities_answer
from benchmarks.lines import Line, agree, versus
from benchmarks.measure import Run
from benchmarks.shapes import SHAPES, shape, shapes

PPMI_300 = ("--weight", "ppmi", "--dim", "300")


def query_of(bench):
    ids = (entity for (entity,) in json.loads(bench.query.output)["answers"])
    return replace(bench.query, answer=entities_answer(ids))


def startup(bench):
    yield Line("--help", bench.denota("--help", best_of=5), seconds=0.2)
    run = bench.denota("query", "example", "on(X, building)", best_of=5)
    yield Line("a query on the example world", run, seconds=0.5)


def import_(bench):
    yield Line("import logical forms", bench.imported, seconds=5)


def import_json(bench):
    run = bench.imported_json
    counted = (bench.api("count", world, "att,rel").answer for world in ("json.world", bench.world))
    agree("the JSON's world", *counted)
    yield Line("import the official JSON", run, seconds=20, gigabytes=3)


def rel(bench):
    yield Line("logical forms → raw rel space", bench.rel, seconds=7)


def clingo(bench):
    run = bench.peer("clingo")
    yield versus("clingo: load and ground rel", run, bench.rel, ("load", "ground"), least_ratio=6)
    yield versus("clingo: the same, and count", run, bench.rel)


def swipl(bench):
    run = bench.swipl("rel")
    run.answer = cells_answer(line.split() for line in run.output.splitlines())
    yield versus("plain SWI-Prolog: load and count rel", run, bench.rel)


def pyswip(bench):
    small = bench.scaled(0.1)
    yield Line(f"logical forms → raw rel space, at scale {small.scale:g}", small.rel)
    yield versus("pyswip row by row: the same", small.peer("pyswip"), small.rel)


def ppmi(bench):
    bench.need("logical forms")
    run = bench.denota("space", "world.txt", "--rules", "rel", *PPMI_300, "-o", "svd.space")
    yield Line("logical forms → rel, PPMI, 300 dimensions", run, seconds=10, gigabytes=1.5)


def ablate(bench):
    run = bench.denota("ablate", bench.world, "--min-count", threshold(bench), "--data", "example")
    yield Line("saved world → all 15 rows", run, seconds=10)


def numpy(bench):
    yield versus(
        "NumPy: count rel, columns loaded", bench.peer("numpy"), bench.derived_rel, ["count"]
    )


def joins(bench):
    """The choice of library for the engine's joins."""
    ours = bench.peer("joins", "denota")
    yield Line("three joins on integer columns, import included", ours)
    for library in ("polars", "duckdb"):
        run = bench.peer("joins", library)
        yield versus(f"{library}: the same", run, ours)
        joins_alone = replace(ours, seconds=ours.phases["join"])
        yield versus(f"{library}: the joins alone", run, joins_alone, ["join"])


def reweight(bench):
    command = ("space", bench.world, "--rules", "rel", "-o", "ppmi.space")
    bench.denota(*command)
    run = bench.denota(*command, "--weight", "ppmi", cached=True)
    yield Line("another weighting of features already derived", run, seconds=2)


def query(bench):
    ours = query_of(bench)
    yield Line("on(X, building) from a cold start", ours, seconds=0.6)
    run = bench.swipl("query")
    run.answer = entities_answer(run.output.split())
    yield versus("plain SWI-Prolog: load and query", run, ours, least_ratio=10)


def nltk(bench):
    small = bench.scaled(0.1)
    ours = query_of(small)
    yield Line(f"on(X, building) from a cold start, at scale {small.scale:g}", ours)
    yield versus("NLTK: the same", small.peer("nltk"), ours)


def shell(bench):
    run = bench.api("shell", bench.world)
    times = run.phases.values()
    median = replace(run, seconds=statistics.median(times))
    yield Line("a query on new words and its first page: median", median, seconds=0.05)
    yield Line("the same: slowest", replace(run, seconds=max(times)))


def text(bench):
    bench.need("text")
    run = bench.denota("space", "text.txt", "--window", "2", "--weight", "ppmi", "-o", "text.space")
    yield Line(f"{10 * bench.scale:g}M words of text, window ±2, PPMI", run, seconds=15)


def commands(bench):
    world, space, least = bench.world, "commands.space", threshold(bench)
    settings = ("--rules", "rel,sit", "--min-count", least, *PPMI_300)
    jobs = {
        "info": ("info", world),
        "words": ("words", world),
        "query, quantified": (
            "query",
            world,
            "all x.(sign(x) -> exists y.(on(x,y) & building(y)))",
        ),
        "query, isa": ("query", world, "isa(X, animal)", "--count-by", "X"),
        "query, every on(X, Y)": ("query", world, "on(X, Y)"),
        "why": ("why", world, "all x.(man(x) -> wearing(x, shirt))"),
        "entails": ("entails", world, "man(X)", "wearing(X, shirt)"),
        "ask": ("ask", world, "every sign on a building is black"),
        "sample --where": ("sample", world, "--where", "on(man, _)", "-o", "part.world"),
        "export, logical forms": ("export", world, "--format", "logical-forms", "-o", "out.txt"),
        "export, Prolog": ("export", world, "-o", "out.pl"),
        "space --recipe best": ("space", world, "--recipe", "best", "-o", "best.space"),
        "space: rel,sit, PPMI, 300 dimensions": ("space", world, *settings, "-o", space),
        "similarity": ("similarity", space, "man", "woman"),
        "neighbours": ("neighbours", space, "man"),
        "neighbours of a formula": ("neighbours", space, "white(X), window(X)"),
        "explain, a similarity": ("explain", space, "man", "woman"),
        "explain, a cell": ("explain", space, "man", "--dimension", "sit(tree)"),
        "compose": ("compose", space, "white", "window"),
        "evaluate": ("evaluate", space, "example"),
        "compare": ("compare", space, "best.space", "example"),
        "plot": ("plot", space, "-o", "out.png"),
        "export, vectors": ("export", space, "--format", "word2vec", "-o", "out.vec"),
    }
    for old in bench.folder.glob("out.*"):
        old.unlink()
    for name, arguments in jobs.items():
        # What opens a space finds the features that built it, as it would for a user.
        yield Line(name, bench.denota(*arguments, cached=arguments[1] == space))
    run = bench.api("calls", world, space, cached=True)
    for name, seconds in run.phases.items():
        yield Line(f"Python: {name}", Run(seconds, 0, ""))


def large(bench):
    def import_and_rel(bench):
        space = bench.denota("space", bench.world, "--rules", "rel", "-o", "rel.space")
        both = (bench.imported, space)
        return Run(sum(run.seconds for run in both), max(run.peak_bytes for run in both), "")

    base, run = import_and_rel(bench), import_and_rel(bench.scaled(10))
    yield Line("import, then rel", base)
    ratio = run.seconds / base.seconds
    yield Line("the same, ten times the world", run, ratio, "the time", gigabytes=4, most_ratio=12)


def threshold(bench):
    """The paper's, in proportion to the world."""
    return str(max(1, round(51 * bench.scale)))


ROWS = {
    row.__name__.strip("_").replace("_", "-"): row
    for row in (
        *(startup, import_, import_json, rel, clingo, swipl, pyswip, ppmi, ablate, shapes, joins),
        *(numpy, reweight, query, nltk, shell, text, commands, large),
    )
}
ONE_SHAPE = {f"shape:{name}": lambda bench, name=name: [shape(bench, name)] for name in SHAPES}
