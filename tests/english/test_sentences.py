"""The table in sentences.txt: each reading is checked at home, and in random situations too."""

from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest

from denota import World
from denota.english.presupposition import presupposition_failure
from denota.logic.formula import SetOf, Size

NOUNS = {
    "dog": "fido rex spot",
    "cat": "felix tom",
    "man": "john bill",
    "woman": "mary",
    "sofa": "sofa1 sofa2",
    "bone": "bone1",
    "orange": "orange1",
}
# The label, the table's name for it, and what it holds of at home.
HOME = [
    ("black", "black", "rex spot felix sofa1"),
    ("small", "small", "fido spot tom"),
    ("orange", "orange", "tom orange1"),
    ("sleeping", "sleep", "spot tom"),
    ("barks", "bark", "fido rex spot"),
    ("chasing", "chase", "fido,felix rex,tom spot,felix"),
    ("feed", "feed", "john,fido john,rex john,felix bill,fido mary,tom"),
    ("has", "have", "fido,bone1"),
    ("on", "on", "spot,sofa1 tom,sofa2 john,sofa1"),
    ("next_to", "next_to", "sofa1,sofa2 bone1,sofa1"),
    ("sitting_on", "sit_on", "john,sofa1"),
    ("taller_than", "taller", "john,bill"),
    ("mother_of", "mother", "mary,john"),
]
THINGS = " ".join(NOUNS.values()).split()


def make_situations():
    home = {label: {tuple(row.split(",")) for row in rows.split()} for label, _, rows in HOME}
    situations, random = {"home": home}, Random(0)
    for number in range(120):
        situations[f"S{number}"] = {
            label: {
                row for row in product(THINGS, repeat=len(min(rows))) if random.random() < density
            }
            for label, rows in home.items()
            for density in [random.choice([0.1, 0.3, 0.5, 0.8])]
        }
    return situations


SITUATIONS = make_situations()


def read_table():
    table = {}
    for line in Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines():
        if line.startswith(" "):
            value, conditions = line.split(None, 1)
            next(reversed(table.values())).append((value, compile(conditions, line, "eval")))
        elif line and not line.startswith("#"):
            table[line] = []
    return table


TABLE = read_table()


def the(things):
    (only,) = things
    return only


def some(things):
    if not things:
        raise ValueError
    return things


def oracle(conditions, situation):
    names = {name: name for name in THINGS} | {"the": the, "some": some, "thing": THINGS}
    names |= {noun: set(members.split()) for noun, members in NOUNS.items()}
    names |= {"unicorn": set(), "fruit": names["orange"]}
    for label, name, _ in HOME:
        names[name] = lambda *row, rows=SITUATIONS[situation][label]: row in rows
    try:
        return eval(conditions, names)
    except ValueError:
        return None


def written(value):
    if isinstance(value, bool | int | None):
        return str(value).lower()
    return "{" + ",".join(sorted(value)) + "}"


@pytest.fixture(scope="module")
def world():
    lines = ["home: unicorn.n()"]
    for name, facts in SITUATIONS.items():
        stated = [f"{noun}.n({thing})" for noun in NOUNS for thing in NOUNS[noun].split()]
        stated += [f"{label}({', '.join(row)})" for label in facts for row in facts[label]]
        lines += [f"{name}:", *stated]
    with World.from_text("\n".join(lines)) as world:
        yield world


def test_the_table_is_long_enough():
    assert len(TABLE) >= 100


@pytest.mark.parametrize("sentence", TABLE)
def test_readings_and_values(world, sentence):
    expected, readings = TABLE[sentence], world.ask(sentence, "home")
    assert [written(oracle(code, "home")) for _, code in expected] == [v for v, _ in expected]
    assert not any("agree" in note for note in readings.notes)

    sets = isinstance(readings[0].expression, SetOf | Size)
    elsewhere = list(SITUATIONS)[1 : 9 if sets or "the " in sentence else None]

    def values(reading):
        formula = reading.expression
        if len(elsewhere) > 8:
            true_in = set(world.proposition(reading.formula))
            return [situation in true_in for situation in elsewhere]
        return [
            None
            if presupposition_failure(world, formula, situation)
            else getattr(found := world.query(reading.formula, situation), "value", found)
            for situation in elsewhere
        ]

    ours = [(written(reading.value), *map(written, values(reading))) for reading in readings]
    theirs = [(v, *(written(oracle(code, s)) for s in elsewhere)) for v, code in expected]
    assert Counter(ours) == Counter(theirs)
