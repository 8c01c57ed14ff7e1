"""A generated world in the forms that the peers' users would keep it in."""

import numpy as np
import polars as pl

from benchmarks.generate import box_of
from denota.world import wordnet
from denota.world.labels import synset_type


def write_peer_inputs(world, folder):
    types = pl.Series([synset_type(synset) for synset in world.synsets])
    tables = {
        "entity": {
            "id": np.arange(len(world.synset_of)) + 1,
            "type": types[world.synset_of],
            "situation": world.situation_of + 1,
        },
        "attribute": {
            "id": world.attributes[:, 0] + 1,
            "label": pl.Series(world.attribute_labels)[world.attributes[:, 1]],
        },
        "relation": {
            "label": pl.Series(world.relation_labels)[world.relations[:, 2]],
            "subject": world.relations[:, 0] + 1,
            "object": world.relations[:, 1] + 1,
        },
    }
    ids = tables["entity"]["id"]
    tables["box"] = {"id": ids, **box_of(ids)}
    frames = {name: pl.DataFrame(columns) for name, columns in tables.items()}
    links = {(synset_type(s), synset_type(p)) for s in world.synsets for p in wordnet.parents(s)}
    frames["hypernym"] = pl.DataFrame(sorted(links), ["type", "parent"], orient="row")
    for name, frame in frames.items():
        frame.write_parquet(folder / f"{name}.parquet")

    # Prolog and clingo read the same facts.
    with (folder / "facts.pl").open("wb") as out:
        for name, fact in (
            ("entity", pl.format("type({},{}).", "id", "type")),
            ("attribute", pl.format("attribute({},{}).", "id", "label")),
            ("relation", pl.format("relation({},{},{}).", "label", "subject", "object")),
        ):
            frames[name].select(fact).write_csv(out, include_header=False, quote_style="never")

    np.savez(
        folder / "columns.npz",
        type_of=world.synset_of,
        relations=np.ascontiguousarray(world.relations.T),
        types=types.to_list(),
        labels=world.relation_labels,
    )
