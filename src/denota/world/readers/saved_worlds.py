"""A world that is already built, as one source among others."""

import numpy as np

from denota.world.builder import Builder
from denota.world.columns import Column
from denota.world.facts import Facts, Image, column_sorts
from denota.world.names import Names
from denota.world.statements import declarations, nouns
from denota.world.words import ATTRIBUTE


def add_facts(facts: Facts, builder: Builder) -> None:
    def keys(names: Names) -> Column:
        return np.concatenate([names.numbers, builder.keys.column(names.texts)])

    codes = {
        "entity": keys(facts.entities),
        "situation": keys(facts.situations),
        "label": builder.labels.column(facts.labels),
    }
    values = np.fromiter(map(builder.keys.value, facts.values), np.int64)
    codes["term"] = np.concatenate([codes["entity"], values])
    builder.is_graph |= facts.is_graph
    builder.add_columns("situations", codes["situation"])
    for name in ("presence", "names", "boxes", "classes", *facts.fact_tables):
        table = facts.table(name)
        columns = [
            codes[sort][column] if sort in codes else column
            for sort, column in zip(column_sorts(name), table, strict=True)
        ]
        if name == "stated1":
            columns[0] = builder.labels.column(word + ATTRIBUTE for word in facts.labels)[table[0]]
        builder.add_columns(name, *columns)
    labels, (label, entity, situation) = nouns(facts)
    label_codes = builder.labels.column(labels)[label]
    builder.add_columns(
        "stated1", label_codes, codes["entity"][entity], codes["situation"][situation]
    )
    for word, places in declarations(facts):
        builder.declare(word, places)
    for situation_id, image in facts.members.get("images", {}).items():
        builder.add_image(situation_id, Image(*image))
