"""Jobs that time Denota from inside Python: `python -m benchmarks.api_jobs JOB ARGUMENT...`."""

import sys

import polars as pl

import denota
from benchmarks.job import cells_answer, finish, phase
from denota.cli.shell.output import answers

# The shell's job: a warm Prolog, words that it has not met, and a first page to show.
SHELL_QUERIES = [
    "wearing(X, shirt)",
    "man(X), not wearing(X, hat)",
    "behind(tree, X)",
    "holding(woman, X)",
    "tall(X), pole(X)",
    "near(X, car)",
    "under(X, table)",
    "red(X), bus(X)",
    "has(horse, X)",
    "in(X, sky)",
    "riding(X, Y)",
]
HARDER_QUERIES = [
    "all x.(sign(x) -> exists y.(on(x,y) & building(y)))",
    "most x.(man(x), wearing(x, shirt))",
    "man(X), wearing(X, Y), on(Y, Z), has(Z, W)",
    "isa(X, animal)",
    "cooccurs(X, tree)",
]


def cells(space):
    matrix = space.vectors.tocoo()
    frame = {
        "row": pl.Series(space.rows)[matrix.row],
        "dimension": pl.Series(space.dimensions)[matrix.col],
        "count": matrix.data.astype(int),
    }
    return cells_answer(pl.DataFrame(frame))


def saved_cells(path):
    finish(cells(denota.load_space(path)))


def count(path, rules):
    world = denota.load_world(path)
    with phase("count"):
        space = world.space(rules)
    finish(cells(space), total=space.total)


def shell(path):
    world = denota.load_world(path)
    world.query("on(X, building)")
    for query in SHELL_QUERIES:
        with phase(query):
            answers(world, world.query(query), None).table(0, 20).text()
    finish()


def calls(path, space_path):
    world, space = denota.load_world(path), denota.load_space(space_path)
    world.query("on(X, building)")
    jobs = {query: lambda query=query: world.query(query) for query in HARDER_QUERIES}
    jobs |= {
        "vocabulary()": world.vocabulary,
        "scene()": lambda: world.scene("1"),
        "proposition()": lambda: world.proposition("on(sign, building)"),
        "define() and a query": lambda: world.define("mine(X) :- on(X, car).").query("mine(X)"),
        "neighbours(), first": lambda: space.neighbours("window"),
        "neighbours(), second": lambda: space.neighbours("tree"),
        "vector() of a formula": lambda: space.vector("white(X), window(X)"),
    }
    for name, job in jobs.items():
        with phase(name):
            job()
    finish()


if __name__ == "__main__":
    {job.__name__: job for job in (saved_cells, count, shell, calls)}[sys.argv[1]](*sys.argv[2:])
