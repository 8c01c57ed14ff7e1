"""One of the queries in shapes.toml, from Parquet to Parquet. The argument is the SQL."""

import sys

import duckdb

database = duckdb.connect()
for table in ("entity", "attribute", "relation", "box", "hypernym"):
    if table in sys.argv[1]:
        database.execute(f"CREATE VIEW {table} AS FROM '{table}.parquet'")
database.execute(f"COPY ({sys.argv[1]}) TO 'duckdb_cells.parquet'")
