"""Triples as benchmarks publish them, and knowledge graphs."""

import gzip
import random

import pytest

from denota import DenotaError, load_world
from denota.world.options import ImportOptions
from denota.world.sources import read_facts
from world_sets import rows, stated

TRIPLES = [("tom", "likes", "ann"), ("ann", "likes", "bob"), ("bob", "knows", "tom")]
FACTS = {(relation, subject, object_, "main") for subject, relation, object_ in TRIPLES}


def table(order, triples=TRIPLES, separator=","):
    return "".join(separator.join(row[at] for at in order) + "\n" for row in triples)


def random_triples(count=400):
    pick = random.Random(0).randrange
    return [(f"e{pick(90)}", f"r{pick(7)}", f"e{pick(90)}") for _ in range(count)]


@pytest.fixture
def read_with(write):
    return lambda name, text, **given: read_facts(write(name, text), None, ImportOptions(**given))


@pytest.mark.parametrize(
    ("header", "order"),
    [
        ("e1,e2,relation", (0, 2, 1)),
        ("s,p,o", (0, 1, 2)),
        ("node1,label,node2", (0, 1, 2)),
        ("LabelName1,LabelName2,RelationshipLabel", (0, 2, 1)),
        ("relation,tail,head", (1, 2, 0)),
    ],
)
def test_columns_are_read_by_their_headings(read, header, order):
    assert stated(read("a.csv", f"{header}\n{table(order)}")) == FACTS


@pytest.mark.parametrize("header", ["drug,disease,effect", "drug,effect,disease", "x1,how,x2"])
def test_unknown_headings_never_become_a_fact(read, header):
    with pytest.raises(DenotaError, match=r"a\.csv:1: .*--columns"):
        read("a.csv", f"{header}\n{table((0, 1, 2), random_triples())}")


@pytest.mark.parametrize("order", [(0, 2, 1), (1, 0, 2)])
@pytest.mark.parametrize("triples", [TRIPLES, random_triples()])
def test_an_order_that_the_data_contradict_is_asked_for(read, order, triples):
    with pytest.raises(DenotaError, match=r"column 2 may not be the relation.*--columns"):
        read("a.tsv", table(order, triples, "\t"))


@pytest.mark.parametrize(
    "text",
    [
        "user,action,item\nann,buys,tea\nbob,buys,jam\nann,likes,jam\n",
        "ann,tea,buys\nbob,jam,buys\ncy,egg,likes\ndi,ham,likes\n",
        "3\n0 1 0\n1 2 0\n2 3 1\n",
        "".join(f"u{n},i{n},buys\n" for n in range(30)) + "buys,i0,likes\n",
    ],
)
def test_small_or_lopsided_tables_are_not_guessed_at(read, text):
    with pytest.raises(DenotaError, match="--columns"):
        read("a.txt", text)


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("", "subject,object,relation"),
        ("", ["head", "tail", "rel"]),
        ("", "subject=1,relation=3,object=2"),
        ("e1,e2,relation\n", "subject,object,relation"),
        ("who,whom,how\n", "relation=how,subject=who,object=whom"),
    ],
)
def test_columns_give_the_roles(read_with, header, columns):
    assert stated(read_with("a.csv", header + table((0, 2, 1)), columns=columns)) == FACTS


def test_a_column_can_be_left_out(read_with):
    text = table((0, 1, 1, 2), separator=" ")
    assert stated(read_with("a.txt", text, columns="subject,_,relation,object")) == FACTS


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("subject,relation", "3 columns, and --columns gives 2"),
        ("subject,relation,thing", "'thing' is no role"),
        ("subject,subject,relation", "each role and column once"),
        ("subject=a,relation=b,object=c", "no column 'a'"),
    ],
)
def test_bad_columns(read_with, columns, message):
    with pytest.raises(DenotaError, match=message):
        read_with("a.csv", table((0, 1, 2)), columns=columns)


def test_columns_are_refused_where_they_would_do_nothing(read_with):
    with pytest.raises(DenotaError, match="--columns is for tables"):
        read_with("a.txt", "on(1, 2)", columns="subject,relation,object")


@pytest.mark.parametrize("separator", ["\t", ",", " "])
def test_triples_under_any_name(read, separator):
    text = table((0, 1, 2), separator=separator)
    assert stated(read("train.txt", text)) == FACTS
    assert stated(read("train.txt.gz", gzip.compress(text.encode()))) == FACTS


def test_a_stray_sentence_is_no_triple(read):
    with pytest.raises(DenotaError, match=r"a\.txt:1: expected a fact"):
        read("a.txt", "this is wrong\n")


def test_logical_forms_between_tabs_are_no_table(read):
    tagged = "<situation id=1>\n\t<entity id=2>\n\t\ta(2)\n\t</entity>\n\t\t<entity id=3>\n"
    assert len(read("a.txt", tagged + "\t\t</entity>\n</situation>").entities) == 2
    assert len(stated(read("a.txt", "S1\ttall(a),\ttall(b)\n\t\ttall(c)"))) == 3


def test_ids_are_kept_as_written(read):
    facts = read("a.txt", 'Red_Wood\tnear\tRed_wood\n"Weird_Al\tnear\tQueen_(band)\n')
    assert set(facts.entities) == {"Red_Wood", "Red_wood", '"Weird_Al', "Queen_(band)"}
    assert set(read("b.csv", "Opus_#5,after,Opus_5").entities) == {"Opus_#5", "Opus_5"}
    assert facts.summary["kept"]["ids that differ only in case"] == 2


def test_spaces_of_format_1_find_their_triples_as_they_were_read(read_with):
    facts = read_with("a.csv", "Tom,type,cats\nTom,likes,Ann#2\n", format=1)
    assert facts.digest == "db2c7eeff47518e93df5529cdca193cc7872662eef505b07213bff9ea5030e9a"


INSECTS = "bee,isa,hymenopter\nhymenopter,isa,insect\nfly,eats,jam\ntom,type,cat\ntom,eats,fly\n"


def test_a_files_own_taxonomy_counts_and_wordnets_does_not(write):
    with load_world(write("a.csv", INSECTS)) as world:
        assert ("isa", "bee", "hymenopter", "main") in stated(world.facts)
        assert rows(world.facts, "classes") == {("bee", "hymenopter"), ("hymenopter", "insect")}
        assert not rows(world.facts, "synsets")
        assert set(world.query("type(X, cat)")) == {"tom"}
        assert set(world.query("isa(X, insect)")) == {"bee", "hymenopter", "insect"}
        assert set(world.query("hypernym(X, insect)")) == {"hymenopter"}
        with pytest.raises(DenotaError, match="no class 'person'"):
            world.query("isa(X, person)")


def test_among_scenes_the_files_facts_and_wordnet_both_count(write):
    text = "scene,subject,relation,object\n1,dog,isa,toy\n1,sky,is a,blue\n"
    with load_world(write("a.csv", text)) as world:
        assert "1_dog" in {*world.query("isa(X, toy)")} & {*world.query("isa(X, animal)")}
        assert world.entity("1_sky").types == ("sky",)


GRAPH = "tom,a,Cats\nCats,under,Animal\ntom,likes,man\ntom,age,7\n"


def test_a_graph_with_named_relations(read_with):
    facts = read_with(
        "a.csv", GRAPH, type_relation="a", subclass_relation="Under", value_relations=["age"]
    )
    assert stated(facts) == {("likes", "tom", "man", "main"), ("age", "tom", 7, "main")}
    assert (rows(facts, "types"), rows(facts, "synsets")) == ({("cats", "tom")}, set())
    assert rows(facts, "classes") == {("cats", "animal")}
    assert list(facts.entities) == ["man", "tom"]


def test_without_a_type_relation_a_name_is_its_own_class(read_with):
    facts = read_with("a.csv", GRAPH, subclass_relation="under")
    assert {("cats", "Cats"), ("animal", "Animal"), ("man", "man")} <= rows(facts, "types")
    assert not rows(facts, "synsets")


def test_a_mistyped_relation_is_refused(read_with):
    with pytest.raises(DenotaError, match=r"subclass relation 'undr'.*under"):
        read_with("a.csv", GRAPH, subclass_relation="undr")


def test_each_entity_as_a_row(write):
    with load_world(write("a.csv", GRAPH + "ann,likes,man\n"), type_relation="a") as world:
        space = world.space("entities")
    assert {"tom", "ann", "man"} <= set(space.rows)
    assert space.similarity("tom", "ann") == pytest.approx(0.5**0.5)


@pytest.mark.parametrize(
    ("name", "count"), [("UMLS_train.txt", 5216), ("WN18RR_train.txt.gz", 86_835)]
)
def test_the_published_graphs(real_data, name, count):
    facts = read_facts(real_data / "graphs" / name)
    assert (facts.is_graph, facts.table("stated2").shape[1]) == (True, count)


def test_roles_in_order_do_not_make_a_header_a_fact(read_with):
    text = "drug,disease,effect\n" + table((0, 2, 1), random_triples())
    with pytest.raises(DenotaError, match="subject=drug,object=disease,relation=effect"):
        read_with("a.csv", text, columns="subject,object,relation")
    facts = read_with("a.csv", text, columns="subject=1,object=2,relation=3")
    assert ("effect", "drug", "disease", "main") in stated(facts)


@pytest.mark.parametrize(
    "text",
    [
        "s,r,t\nt,r,u\nu,r,s\n",
        "event,type,entity\nwar,type,event\n",
        "tom,name,x\ntom,age,7\nann,age,9\nann,size,3\nbob,size,4\n",
    ],
)
def test_a_fact_that_looks_like_a_header_is_kept(read, text):
    assert len(stated(read("a.csv", text))) == text.count("\n")


def test_a_quoted_cell_may_hold_a_tab(tmp_path):
    (path := tmp_path / "facts.tsv").write_text('subject\trelation\tobject\nann\tlikes\t"b\tc"\n')
    assert load_world(path).query("likes(ann, X)") == {"b\tc"}
