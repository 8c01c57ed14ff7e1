"""What is on a building, by NLTK's model checker.

It tries every pair of entities, so each situation is a model of its own: its best case.
"""

from collections import defaultdict

import polars as pl
from nltk.sem import Assignment, Expression, Model, Valuation

from benchmarks.job import entities_answer, finish, phase

with phase("load"):
    situations, situation_of = defaultdict(lambda: defaultdict(set)), {}
    for entity, noun, situation in pl.read_parquet("entity.parquet").iter_rows():
        situation_of[entity] = situations[situation]
        situation_of[entity][noun].add(f"e{entity}")
    for label, first, second in pl.read_parquet("relation.parquet").iter_rows():
        situation_of[first][label].add((f"e{first}", f"e{second}"))

with phase("query"):
    formula, satisfiers = Expression.fromstring("exists y.(building(y) & on(x, y))"), set()
    for words in situations.values():
        if "on" in words and "building" in words:  # NLTK has no value for an absent word
            valuation = Valuation(words.items())
            model = Model(valuation.domain, valuation)
            satisfiers |= model.satisfiers(formula, "x", Assignment(model.domain))

finish(entities_answer(entity.removeprefix("e") for entity in satisfiers))
