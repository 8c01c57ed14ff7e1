import sys

import pytest

from denota import DenotaError
from denota.world.options import ImportOptions
from denota.world.sources import read_facts
from world_sets import rows, stated

pyoxigraph = pytest.importorskip("pyoxigraph")

PREFIXES = """\
@prefix : <http://example.org/pets#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
PETS = f"""{PREFIXES}
:Cat a owl:Class ; rdfs:subClassOf :Animal ; rdfs:label "cat" .
:Unicorn a rdfs:Class .
:tom a :Cat ; rdfs:label "Old Tom"@en ; :age 7 ; :weight "4.5"^^xsd:double ; :chases :Man .
:Man :code "7" ; :asleep true ; :lost false .
"""


def test_types_classes_labels_and_literals(read):
    facts = read("a.ttl", PETS)
    assert {row[:-1] for row in stated(facts)} == {
        ("age", "tom", 7), ("weight", "tom", 4.5), ("chases", "tom", "Man"),
        ("code", "Man", '"7"'), ("asleep", "Man"),
    }  # fmt: skip
    assert (rows(facts, "types"), rows(facts, "synsets")) == ({("cat", "tom")}, set())
    assert rows(facts, "classes") == {("cat", "animal")}
    assert ("old_tom", "tom") in rows(facts, "names")
    assert facts.declared >= {("unicorn", "n"), ("lost", "a")}


def test_n_triples_under_any_name_give_the_same_world(read):
    formats = pyoxigraph.RdfFormat
    lines = pyoxigraph.serialize(pyoxigraph.parse(PETS, formats.TURTLE), None, formats.N_TRIPLES)
    digests = {read(name, lines).digest for name in ("a.nt", "a.txt")}
    assert digests == {read("a.ttl", PETS).digest, read("pets", PETS).digest}


def test_iris_that_end_alike_stay_apart(read):
    text = "<http://a.org/Paris> <http://a.org/near> <http://b.org/Paris>, <http://a.org/paris> ."
    assert set(read("a.ttl", text).entities) == {"a_Paris", "b_Paris", "paris"}


def test_blank_nodes_are_the_same_each_time_and_local_to_their_file(write):
    paths = [write(f"{n}.ttl", f"{PREFIXES} _:x :size {n} ; :near [] .") for n in (1, 2)]
    assert len(read_facts(paths).entities) == 4
    assert read_facts(paths).digest == read_facts(paths[::-1]).digest


def test_another_type_relation_can_be_named(write):
    path = write("a.ttl", f"{PREFIXES} :Q1 :P31 :Q5 . :Q5 :P279 :Q2 .")
    facts = read_facts(path, None, ImportOptions(type_relation="P31", subclass_relation="P279"))
    assert (rows(facts, "types"), rows(facts, "classes")) == ({("q5", "Q1")}, {("q5", "q2")})


def test_a_mistake_is_placed(read):
    with pytest.raises(DenotaError, match=r"a\.ttl:5: this is not RDF"):
        read("a.ttl", f"{PREFIXES}:tom foaf:knows :ann .")


def test_the_extra_is_named_if_missing(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyoxigraph", None)
    with pytest.raises(DenotaError, match=r"pyoxigraph.*\[rdf\]"):
        read("a.ttl", PETS)
