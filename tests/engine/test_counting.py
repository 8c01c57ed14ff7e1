"""Random counting queries, against Polars over the same facts."""

import operator
from random import Random

import polars as pl
import pytest

from denota import World

TYPES, COLOURS, RELATIONS = ["dog", "cat", "cup"], ["red", "blue"], ["on", "near"]
SITUATIONS = ["S1", "S2", "S3"]
COMPARISONS = {"<": operator.lt, ">=": operator.ge}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def random_tables(random):
    """Entities recur across situations, and so may a fact. Some have two ages, or none."""
    rows = {"type": [], "attribute": [], "relation": [], "age": []}
    kinds = {f"o{n}": TYPES[n % 3] for n in range(14)}
    for s in SITUATIONS:
        here = random.sample(sorted(kinds), 9)
        rows["type"] += [(s, x, kinds[x]) for x in here]
        rows["attribute"] += [(s, random.choice(here), c) for c in COLOURS * 4]
        rows["relation"] += [(s, r, *random.choices(here, k=2)) for r in RELATIONS * 7]
        rows["age"] += [(s, x, random.choice([-2.0, 1.0, 2.5, 4.0])) for x in here[:6]]
    columns = {"type": "SXT", "attribute": "SXC", "relation": "SRXY", "age": "SXA"}
    return {name: pl.DataFrame(rows[name], list(columns[name]), orient="row") for name in rows}


def logical_forms(tables):
    forms = {"type": "{2}.n({1})", "attribute": "{2}({1})", "relation": "{1}({2}, {3})"}
    forms["age"] = "age({1}) = {2}"
    return "\n".join(
        f"{row[0]}  {forms[name].format(*row)}" for name in forms for row in tables[name].rows()
    )


class Oracle:
    """Makes a query's text together with the frame of its answers."""

    def __init__(self, random, tables, situation):
        self.random = random
        chosen = pl.col("S") == situation if situation else pl.lit(True)
        self.tables = {name: t.filter(chosen).drop("S").unique() for name, t in tables.items()}

    def condition(self):
        """On X, with its type T."""
        kinds, colour = self.tables["type"], self.random.choice(COLOURS)
        coloured = self.tables["attribute"].filter(C=colour)
        relation, bound = self.random.choice(RELATIONS), self.random.choice([1, 2.5])
        related = self.tables["relation"].filter(R=relation)
        busy = related.group_by("X").len().filter(pl.col("len") > 1)
        old = self.tables["age"].filter(pl.col("A") > bound)
        text, frame, how = self.random.choice(
            [
                ("entity(X)", kinds, "semi"),
                (f"{colour}(X)", coloured, "semi"),
                (f"not {colour}(X)", coloured, "anti"),
                (f"{relation}(X, _)", related, "semi"),
                (f"|{{Z | {relation}(X, Z)}}| > 1", busy, "semi"),
                (f"|{{Z | {relation}(X, Z)}}| = 0", related, "anti"),
                (f"exists(B, age(X, B) & B > {bound})", old, "semi"),
            ]
        )
        return f"type(X, T) & {text}", kinds.join(frame, on="X", how=how)

    def number(self, name):
        """One for each type T. A mean, a least or a greatest of nothing has no value."""
        text, frame = self.condition()
        pairs = frame.join(self.tables["relation"], on="X")
        ages, function = frame.join(self.tables["age"], on="X"), self.random.choice(["min", "max"])
        aged, age = f"{{X, A | {text} & age(X, A)}}", pl.col("A")
        text, frame, value, of_nothing = self.random.choice(
            [
                (f"|{{X | {text}}}|", frame, pl.len(), 0),
                (f"count(X, {text})", frame, pl.len(), 0),
                (
                    f"|{{(X, Y) | {text} & relation(_, X, Y)}}|",
                    pairs.unique(["X", "Y"]),
                    pl.len(),
                    0,
                ),
                (f"|{{R, X, Y | {text} & relation(R, X, Y)}}|", pairs, pl.len(), 0),
                (f"sum(A, {aged})", ages, age.sum(), 0),
                (f"sum(A, {{A | exists(X, {text} & age(X, A))}})", ages, age.unique().sum(), 0),
                (f"mean(A, {aged})", ages, age.mean(), None),
                (f"{function}(A * A - 1, {aged})", ages, getattr(age * age - 1, function)(), None),
            ]
        )
        values = frame.group_by("T").agg(value.cast(pl.Float64).alias(name))
        every = self.tables["type"].select("T").unique().join(values, on="T", how="left")
        return text, every.drop_nulls() if of_nothing is None else every.fill_null(of_nothing)

    def query(self):
        (first, left), (second, right) = self.number("M"), self.number("K")
        sign, test = self.random.choice(list(ARITHMETIC)), self.random.choice(list(COMPARISONS))
        frame = left.join(right, on="T").with_columns(N=ARITHMETIC[sign](pl.col("M"), pl.col("K")))
        goals = ["type(_, T)", f"N = {first} {sign} {second}"]
        if sign == "/":
            goals[1] = f"K = {second}, K > 0, N = {first} / K"
            frame = frame.filter(pl.col("K") > 0)
        if self.random.random() < 0.5:
            bound = self.random.choice([0.125, 1.125, 2.875])
            goals.append(f"N {test} {bound}")
            frame = frame.filter(COMPARISONS[test](pl.col("N"), bound))
        self.random.shuffle(goals)
        return ", ".join(goals), frame.select("T", pl.col("N").round(9))


def answers(denotation):
    rows = (dict(zip(denotation.variables, row, strict=True)) for row in denotation.rows())
    return [(row["T"], round(row["N"], 9)) for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_random_counting_queries(seed, either_way):
    random, answered = Random(seed), 0
    tables = random_tables(random)
    with World.from_text(logical_forms(tables)) as world:
        for _ in range(20):
            situation = random.choice([None, None, *SITUATIONS])
            text, expected = Oracle(random, tables, situation).query()
            order = random.choice(["N,T", "-N,T", "-N,-T", "-T"]).split(",")
            limit = random.choice([None, None, 2])
            expected = expected.sort(
                [key.lstrip("-") for key in order], descending=[key[0] == "-" for key in order]
            )
            found = world.query(text, situation, order_by=order, limit=limit)
            assert answers(found) == expected.rows()[:limit], (text, situation, order, limit)
            answered += bool(found)
    assert answered > 10


def test_a_count_for_each_pair_of_labels(either_way):
    tables = random_tables(Random(0))
    kinds = tables["type"].drop("S").unique()
    subjects = tables["relation"].select("R", "X").unique().join(kinds, on="X")
    shares = subjects.group_by("T", "R").len().join(kinds.group_by("T").len("all"), on="T")
    expected = shares.select("T", "R", pl.col("len") / pl.col("all")).sort("T", "R")
    share = "|{x | type(x, T) & relation(R, x, _)}| / |{x | type(x, T)}|"
    with World.from_text(logical_forms(tables)) as world:
        found = world.query(f"type(_, T), relation(R, _, _), P = {share}, P > 0", order_by="T,R")
    assert found.rows() == [(kind, label, pytest.approx(p)) for kind, label, p in expected.rows()]


def test_a_number_equals_itself_however_it_was_calculated(either_way):
    with World.from_text("dog(a), age(a) = 0.5, age(b) = 1.5") as world:
        assert world.query("age(X, A), N = A - 0.5, N = 0").rows() == [("a", 0.5, 0)]
        assert world.query("age(X, A), N = A - 0.5, N != 0").rows() == [("b", 1.5, 1)]


def test_a_guard_protects_a_division_wherever_it_stands(either_way):
    with World.from_text("cup(a), cup(b), on(c, a)") as world:
        found = world.query("P = 6 / N, cup(X), N = |{y | on(y, X)}|, N > 0")
        assert found.rows() == [(6, 1, "a")]
