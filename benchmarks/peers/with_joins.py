"""Three joins on the same integer columns. The argument is denota, polars or duckdb.

They are those of `rel`, of two steps and of a negation, each made distinct and returned to NumPy.
"""

import sys
from importlib import import_module

import numpy as np

from benchmarks.job import finish, phase

QUERIES = [
    "SELECT DISTINCT x, r, t FROM relation JOIN type USING (y)",
    "SELECT DISTINCT a.x, b.r FROM relation a JOIN relation b ON a.y = b.x",
    "SELECT DISTINCT x, r FROM relation a ANTI JOIN relation b ON a.x = b.y AND a.y = b.x",
]


def with_denota(rows, relation, types):
    relation, types = (rows.Rows(table, len(table["y"])) for table in (relation, types))
    second, back = relation.named({"x": "y", "y": "z", "r": "q"}), relation.only({"x", "y"})
    found = [
        relation.join(types, {"x", "r", "t"}, np.inf),
        relation.join(second, {"x", "q"}, np.inf),
        relation.where(~relation.among(back.named({"x": "y", "y": "x"}))).only({"x", "r"}),
    ]
    return [each.distinct().count for each in found]


def with_polars(pl, relation, types):
    relation, types = pl.LazyFrame(relation), pl.LazyFrame(types)
    found = [
        relation.join(types, on="y").select("x", "r", "t"),
        relation.join(relation, left_on="y", right_on="x").select("x", "r_right"),
        relation.join(relation, left_on=["x", "y"], right_on=["y", "x"], how="anti").drop("y"),
    ]
    return [len(each.unique().collect().to_numpy()) for each in found]


def with_duckdb(duckdb, relation, types):
    database = duckdb.connect()
    database.register("relation", relation)
    database.register("type", types)
    return [len(database.execute(query).fetchnumpy()["x"]) for query in QUERIES]


columns = np.load("columns.npz")
facts = dict(zip("xyr", columns["relations"].astype(np.int32), strict=True))
kinds = columns["type_of"].astype(np.int32)
with phase("import"):
    library = import_module(sys.argv[1].replace("denota", "denota.engine.columns.rows"))
with phase("join"):
    join = globals()[f"with_{sys.argv[1]}"]
    counts = join(library, facts, {"y": np.arange(len(kinds), dtype=np.int32), "t": kinds})
finish(str(counts))
