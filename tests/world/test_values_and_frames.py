"""Numbers in every kind of source, data frames, and ids that are local to a situation."""

import pandas as pd
import polars as pl
import pytest

from denota import DenotaError, World, load_world
from denota.world.options import ImportOptions
from denota.world.readers import logical_forms as reader
from denota.world.sources import facts_from_text, read_facts
from denota.world.writers import logical_forms
from world_sets import rows, stated

LOCAL = ImportOptions(local_ids=True)


@pytest.fixture(params=[0, 10**6], ids=["masked", "whole"])
def either_path(request, monkeypatch):
    monkeypatch.setattr(reader, "_WORTH_MASKING", request.param)


@pytest.mark.usefixtures("either_path")
def test_values_in_logical_forms():
    facts = facts_from_text(
        "S1 age(1) = 7, on(1, 7), far(1, 7)=−2.5e1 & rank(=1, x), year() = 1999.\n"
        "big(x) = 9007199254740993, age(2) = 0.5"
    )
    assert {row[:-1] for row in stated(facts)} == {
        ("age", "1", 7), ("on", "1", "7"), ("far", "1", "7", -25), ("rank", 1, "x"),
        ("year", 1999), ("big", "x", 9007199254740993), ("age", "2", 0.5),
    }  # fmt: skip
    assert "age(1) = 7" in logical_forms(facts)
    assert facts_from_text(logical_forms(facts)).digest == facts.digest
    tagged = facts_from_text("<situation id=1>\nage(2) = 7\n</situation>")
    assert stated(tagged) == {("age", "2", 7, "1")}


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize(
    ("fact", "message"),
    [
        ("age(a) = seven", "expected a number"),
        ("age(a) = 1,200", "expected a number"),
        ("age(a) = 7kg", "expected a number"),
        ("age(a) = 1e999", "too large"),
        ("cold(a, -3)", "a number follows `=`"),
        ("dog.n(a) = 7", "a type is said of one entity"),
        ("dog.n(=7)", "a type is said of one entity"),
    ],
)
def test_a_bad_value(fact, message):
    with pytest.raises(DenotaError, match=f":2: .*{message}"):
        facts_from_text(f"tall(a)\n{fact}")


def test_a_value_goes_with_its_last_fact():
    assert facts_from_text("''(a) = 1, age(a) = 2").digest == facts_from_text("age(a) = 2").digest


def test_values_are_listed_and_counted():
    world = World.from_text("S1 age(a) = 7, age(b) = 7\nS2 age(a) = 7")
    assert world.vocabulary("value") == [("age", "value", 2, 2)]
    assert world.scene("S2").values == (("age", "a", 7),)
    assert "values     3 facts, 1 word" in str(world.summary())


def test_a_value_column_beside_triples(read):
    text = "subject;relation;object;value\ntom;age;;7,5\ntom;owes;ann;20\ntom;likes;7;\n"
    assert {row[:-1] for row in stated(read("a.csv", text))} == {
        ("age", "tom", 7.5), ("owes", "tom", "ann"), ("owes", "tom", "ann", 20),
        ("likes", "tom", "7"),
    }  # fmt: skip


def test_a_spreadsheet_of_entities(read):
    facts = read(
        "a.csv",
        "ID,Type,Name,Age,Brown,Owner ID,Home,Postcode\n"
        "1,dog,Fido,7,yes,2,kennel,01234\n2,girl.n.02,,NA,no,,,20000\n",
    )
    assert {row[:-1] for row in stated(facts)} == {
        ("age", "1", 7), ("brown", "1"), ("owner", "1", "2"), ("home", "1", "kennel"),
        ("postcode", "1", "01234"), ("postcode", "2", "20000"),
    }  # fmt: skip
    assert rows(facts, "synsets") == {("dog.n.01", "1"), ("girl.n.02", "2")}
    assert rows(facts, "names") == {("fido", "1")}


def test_a_slip_among_numbers_is_refused(read):
    with pytest.raises(DenotaError, match=r"a\.csv:4: '9kg' is not a number"):
        read("a.csv", "id,weight\na,7\nb,8\nc,9kg\n")


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_frames_of_entities_attributes_and_relations(frame):
    world = load_world(
        frame({"id": [1, 2], "type": ["dog", "cat"], "age": [7, None], "tag": ["12", "13"]}),
        frame({"entity": [1, 2], "attribute": ["brown", "weight"], "value": [None, 4.5]}),
        frame({"subject": [1, 2], "relation": ["chases", "sees"], "object": [2, None]}),
    )
    expected = "dog.n(1), cat.n(2), age(1) = 7, tag(1, 12), tag(2, 13), brown(1), weight(2) = 4.5"
    assert world.facts.digest == facts_from_text(f"{expected}, chases(1, 2)").digest
    assert world.sources == ()


def test_a_frame_reads_as_its_csv_and_parquet_files_do(tmp_path):
    frame = pl.DataFrame(
        {"image": [1, 2], "subject": ["man"] * 2, "predicate": ["on", "by"], "object": ["bus"] * 2}
    )
    frame.write_csv(tmp_path / "a.csv")
    frame.write_parquet(tmp_path / "a.parquet")
    sources = frame, tmp_path / "a.csv", tmp_path / "a.parquet"
    assert len({read_facts(source).digest for source in sources}) == 1
    assert ("on", "1_man", "1_bus", "1") in stated(read_facts(frame))


def test_a_frame_with_no_headings_or_other_ones():
    expected = {("on", "a", "b", "main")}
    for frame, columns in (
        (pd.DataFrame([("a", "b", "on")]), "subject,object,relation"),
        (pd.DataFrame({"x": ["a"], "y": ["b"], "z": ["on"]}), "subject=x,relation=z,object=y"),
    ):
        assert stated(load_world(frame, columns=columns).facts) == expected
        with pytest.raises(DenotaError, match=r"data frame 1: no column is called subject"):
            load_world(frame)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pl.DataFrame({"id": [1], "attribute": [["a", "b"]]}), "holds lists"),
        (pl.LazyFrame({"id": [1]}), "not LazyFrame"),
        ({"id": [1]}, "not dict"),
        ([("a", "on", "b")], "not tuple; put rows"),
        (pd.DataFrame({"id": []}), "needs some rows"),
    ],
)
def test_what_is_no_table(source, message):
    with pytest.raises(DenotaError, match=message):
        load_world(source)


@pytest.mark.usefixtures("either_path")
def test_local_ids(write):
    text = "S1 dog.n(1), age(1) = 7, on(1, x), [2]\nS2 cat.n(1)"
    expected = "S1 dog.n(S1_1), age(S1_1) = 7, on(S1_1, S1_x), [S1_2]\nS2 cat.n(S2_1)"
    assert read_facts(write("a.txt", text), None, LOCAL).digest == facts_from_text(expected).digest


def test_local_ids_across_frames():
    entities = pd.DataFrame({"scene": ["a", "a", "b"], "id": [1, 2, 1], "type": "dog"})
    links = pd.DataFrame({"scene": ["a"], "subject": [1], "relation": ["on"], "object": [2]})
    assert list(load_world(entities, links).facts.entities) == ["1", "2"]
    facts = load_world(entities, links, local_ids=True).facts
    assert list(facts.entities) == ["a_1", "a_2", "b_1"]
    assert stated(facts) == {("on", "a_1", "a_2", "a")}


def test_local_ids_never_merge(write):
    with pytest.raises(DenotaError, match="a_b_c would name entities of both"):
        read_facts(write("a.txt", "a_b: tall(c)\na: tall(b_c)"), None, LOCAL)


def test_three_columns_of_entities_are_no_triples(read, write):
    rest = ",colour,home\nfido,brown,kennel\n"
    expected = {("colour", "fido", "brown", "main"), ("home", "fido", "kennel", "main")}
    assert stated(read("a.csv", "id" + rest)) == expected
    with pytest.raises(DenotaError, match="may be a header"):
        read("a.csv", "name" + rest)
    options = ImportOptions(columns="id=name")
    assert stated(read_facts(write("a.csv", "name" + rest), None, options)) == expected


def test_totals_are_no_entity(read):
    facts = read("a.csv", "id,type,age\na,dog,1\nb,cat,2\nTotal,,3\n")
    assert (list(facts.entities), facts.summary["skipped"]) == (["a", "b"], {"rows of totals": 1})


@pytest.mark.parametrize("people", ["1,200", "1,200,000", "1 200"])
def test_thousands_are_not_read_as_decimals_or_ids(read, people):
    with pytest.raises(DenotaError, match=rf"a\.csv:2: .*{people}"):
        read("a.csv", f'id,people\nrome,"{people}"\noslo,"{people}"\n')
