"""The `rel` space through pyswip, a fact and an answer at a time."""

from collections import Counter
from pathlib import Path

from pyswip import Prolog

from benchmarks.job import cells_answer, finish, phase

with phase("load"):
    for fact in Path("facts.pl").read_text().split():
        Prolog.assertz(fact.removesuffix("."))

with phase("count"):
    counted = set()
    for found in Prolog.query("relation(R, X, Y), type(X, A), type(Y, B)"):
        counted.add((found["A"], f"{found['R']}(-,{found['B']})", found["X"]))
        counted.add((found["B"], f"{found['R']}({found['A']},-)", found["Y"]))
    counts = Counter((row, dim) for row, dim, _ in counted)

finish(cells_answer((*cell, count) for cell, count in counts.items()))
