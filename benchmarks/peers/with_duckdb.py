"""The paper's features in SQL. The argument names them, as in `att,rel`."""

import sys

import duckdb
import polars as pl

from benchmarks.job import cells_answer, finish, phase

# Each query groups by labels and spells its dimensions last. An entity has one type here, and
# the tables have no repeated rows, so only `rel` and `sit` have duplicates to remove.
FEATURES = {
    "att": """
        SELECT type, 'att(' || label || ')', count(*)
        FROM attribute JOIN entity USING (id) GROUP BY type, label""",
    "rel": """
        WITH typed AS MATERIALIZED (
            SELECT label, subject, object, s.type AS subject_type, o.type AS object_type
            FROM relation JOIN entity s ON s.id = subject JOIN entity o ON o.id = object)
        SELECT subject_type, label || '(-,' || object_type || ')', count(DISTINCT subject)
        FROM typed GROUP BY subject_type, label, object_type
        UNION ALL
        SELECT object_type, label || '(' || subject_type || ',-)', count(DISTINCT object)
        FROM typed GROUP BY object_type, label, subject_type""",
    "sit": """
        WITH present AS MATERIALIZED (
            SELECT situation, type, count(*) AS entities FROM entity GROUP BY ALL)
        SELECT own.type, 'sit(' || other.type || ')', sum(own.entities)::BIGINT
        FROM present own JOIN present other USING (situation) GROUP BY own.type, other.type""",
    "hyp": """
        SELECT type, 'hyp(' || parent || ')', count(*)
        FROM entity JOIN hypernym USING (type) GROUP BY type, parent""",
}

database = duckdb.connect()
with phase("load"):
    for table in ("entity", "attribute", "relation", "hypernym"):
        database.execute(f"CREATE TABLE {table} AS FROM '{table}.parquet'")

with phase("count"):
    database.execute("CREATE TABLE cell (row VARCHAR, dimension VARCHAR, count BIGINT)")
    for feature in sys.argv[1].split(","):
        database.execute(f"INSERT INTO cell {FEATURES[feature]}")

database.execute("COPY cell TO 'duckdb_cells.parquet'")
finish(cells_answer(pl.read_parquet("duckdb_cells.parquet")))
