"""Spreadsheets, valuations, treebanks and aliases."""

import pytest
from nltk.sem import Valuation

from denota import DenotaError, World
from denota.world.aliases import read_aliases
from denota.world.sources import facts_from_text, read_facts
from denota.world.writers import nltk_model
from world_sets import rows, stated

SHEET = """\
situation,subject,relation,object
S1,man,riding,horses
S1,man,next to,man #2
S2,man,on,bench
"""


def test_a_name_is_one_entity_in_its_situation(read):
    facts = read("a.csv", SHEET)
    assert stated(facts) == {
        ("riding", "S1_man", "S1_horses", "S1"),
        ("next_to", "S1_man", "S1_man_2", "S1"),
        ("on", "S2_man", "S2_bench", "S2"),
    }
    assert rows(facts, "types") >= {("horse", "S1_horses"), ("man", "S1_man_2"), ("man", "S2_man")}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "\ufeffMy scenes\r\n\r\n" + SHEET.replace(",", ";").replace("\n", "\r\n")),
        ("a.txt", SHEET.replace(",", "\t").replace("situation", "Image ID")),
        (
            "a.csv",
            "Object,Predicate,Subject,Scene,Note\nhorses,RIDING,Man,S1,\n"
            "man#2,next_to,man,S1,x\nbench,on,man,S2,",
        ),
    ],
)
def test_a_spreadsheet_as_people_save_it(read, name, text):
    assert read(name, text).digest == read("clean.csv", SHEET).digest


@pytest.mark.parametrize(
    "header", ["subject,relation,object\n", "From,Link,To\n", "a,Relation,b\n", ""]
)
def test_without_situations_names_are_ids(read, header):
    facts = read("a.csv", header + "John,loves,Mary\nMary,owns,dog\nMary,,cat\nMary,sees,\n")
    assert stated(facts) == {("loves", "John", "Mary", "main"), ("owns", "Mary", "dog", "main")}
    assert facts.summary["skipped"] == {"empty labels": 1, "relations that lack an end": 1}


def test_what_is_no_relation_is_left_out_and_counted(read):
    facts = read("a.csv", "subject,relation,object,note\nman,on,horse,odd\ncat,on,mat,\nTotal\n")
    assert list(facts.entities) == ["cat", "horse", "man", "mat"]
    assert facts.summary["skipped"] == {
        "columns of no known name": 1,
        "relations that lack an end": 1,
    }


def test_whole_numbers_written_with_a_point(read):
    facts = read("a.csv", "image,subject,relation,object\n7.0,man,on,horse")
    assert list(facts.situations) == ["7"]


def test_id_columns_tell_namesakes_apart(read):
    facts = read("a.csv", "subject_id,subject,relation,object_id,object\n1,dog,chases,2,dog\n")
    assert rows(facts, "types") == {("dog", "1"), ("dog", "2")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S1,man,on,horse\n", "4 columns and no header"),
        ("clip,subject,relation,object\na,man,on,horse\n", "a.csv:1: call the column 'clip'"),
        ("subject,relation,thing\nman,on,horse\n", "no column is called object"),
        (SHEET + ",man,on,horse\n", "a.csv:5: this row has no situation"),
    ],
)
def test_an_ambiguous_spreadsheet_is_refused(read, text, message):
    with pytest.raises(DenotaError, match=message):
        read("a.csv", text)


VALUATION = """\
# A blackboard
john => b1
boy => {b1, b2}
walk ==> {b1}
unicorn => {}
chase => {(b1, g1),
          (b2, g1)}
give => {(b1, d1, g1)}
"""


def test_a_valuation(read):
    facts = read("model.val", VALUATION)
    assert rows(facts, "types") == {("boy", "b1"), ("boy", "b2")}
    assert {row[:-1] for row in stated(facts)} == {
        ("john", "b1"), ("walk", "b1"), ("chase", "b1", "g1"), ("chase", "b2", "g1"),
        ("give", "b1", "d1", "g1")
    }  # fmt: skip
    assert ("unicorn", "n") in facts.declared
    assert set(facts.entities) == Valuation.fromstring(VALUATION.replace(",\n", ",")).domain - {""}
    assert facts_from_text(VALUATION).digest == facts.digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("boy => {b1}\ngirl = {g1}", "a.val:2: expected"),
        ("boy => {b1\n", "a.val:1: expected"),
        ("r => {a, (a, b)}", "same number of places"),
        ("boy => {a}\nboy => {b}", "a.val:2: line 1 already"),
    ],
)
def test_a_bad_valuation(read, text, message):
    with pytest.raises(DenotaError, match=message):
        read("a.val", text)


@pytest.mark.parametrize(
    "text",
    [
        "P => {a}\np => {b}",
        "r => {(a, b)}\nR => {(b, a)}\nJohn => a\njohn => b",
        "city => {new york, paris}\nny => new york\nnear => {(new york, paris)}",
    ],
)
def test_a_valuation_as_nltk_reads_it(read, text):
    theirs, ours = Valuation.fromstring(text), nltk_model(read("a.val", text)).valuation
    for word, value in theirs.items():
        assert ours[word] == ({(value,)} if isinstance(value, str) else value)


def test_a_capital_is_another_word_only_where_the_world_has_both(read):
    facts = read("a.val", "P => {a}\np => {b}\nQ => {a}")
    assert list(map(facts.word, "PpQq")) == ["capital_p", "p", "q", "q"]
    with World(facts) as world:
        assert (list(world.query("P(X)")), list(world.query("p(X)"))) == (["a"], ["b"])


def sentence(*words):
    lines = (
        f"{n}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{link}\t_\t_\n"
        for n, (form, lemma, tag, head, link) in enumerate(words, 1)
    )
    return "".join(lines) + "\n"


BEARS = sentence(("Dogs", "dog", "NOUN", 2, "nsubj:outer"), ("bear", "bear", "VERB", 0, "root"))
BARKS = sentence(("Bark", "bark", "VERB", 0, "root"))


def test_a_treebank(read):
    facts = read("corpus", "# sent_id = a\n" + BEARS)
    assert rows(facts, "types") == {("dog", "a_1"), ("bear", "a_2")}
    assert rows(facts, "synsets") == {("dog.n.01", "a_1")}
    assert rows(facts, "names") == {("dogs", "a_1"), ("bear", "a_2")}
    assert stated(facts) == {
        ("noun", "a_1", "a"), ("verb", "a_2", "a"), ("root", "a_2", "a"),
        ("nsubj_outer", "a_2", "a_1", "a")
    }  # fmt: skip


def test_enhanced_dependencies_and_empty_nodes_are_counted(read):
    text = BARKS.replace("root\t_", "root\t0:root|1.1:conj").rstrip()
    facts = read("a.conllu", text + "\n1.1\tbark\tbark\tVERB\t_\t_\t_\t_\t1:conj\t_\n")
    assert facts.summary["skipped"] == {"empty nodes": 1, "enhanced dependencies": 2}


def test_sentences_stay_apart_whatever_their_ids(write):
    paths = [
        write("a.conllu", "# sent_id = 1\n" + BEARS + BARKS),
        write("b.conllu", "# sent_id = 1\n" + BARKS + BARKS),
    ]
    facts = read_facts(paths)
    assert (len(facts.situations), len(facts.entities)) == (4, 5)
    assert read_facts(paths[::-1]).digest == facts.digest


def test_the_real_treebank(real_data):
    facts = read_facts(real_data / "text" / "en_ewt-ud-dev.conllu")
    assert (len(facts.situations), len(facts.entities)) == (2001, 25_147)


WORLD = (
    "S1 wears(1, 2), 'has on'(1, 3), grey(2), grey.n(4), automobile.n.01(5), wear.n(6), wear(1, 4)"
)


def test_aliases(write):
    aliases = "# Mine\nWears, has on -> wearing a\nwearing_a → wearing\nautomobile => car\n"
    aliases += "[attributes]\ngrey = gray\n[relations]\nwear -> wearing"
    facts = read_facts(write("w.txt", WORLD), write("aliases.txt", aliases))
    expected = (
        "S1 wearing(1, 2), wearing(1, 3), gray(2), grey.n(4), car.n(5), wear.n(6), wearing(1, 4)"
    )
    assert facts.digest == facts_from_text(expected).digest
    assert facts.summary["merged"] == {"facts respelt by an alias": 5}


def test_a_long_chain_of_aliases_is_followed(write):
    chain = "\n".join(f"a{n} -> a{n + 1}" for n in range(50_000))
    assert set(read_aliases(write("a.txt", chain)).types.values()) == {"a50000"}


def test_aliases_saved_from_a_spreadsheet(write):
    aliases = read_aliases(
        write("a.csv", '\ufeffMine\r\nLabel;Alias;Note\r\n"wearing";"wears";\r\n;\r\n')
    )
    assert aliases.relations == {"wears": "wearing"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a -> b\na -> c", ":2: line 1 already"),
        ("a -> b\nb -> a", "circle"),
        ("a -> b\nwears wearing", ":2: expected"),
        ("wearing,wears,wear", ":1: expected"),
        ("[verbs]\na -> b", "a section is"),
    ],
)
def test_bad_aliases(write, text, message):
    with pytest.raises(DenotaError, match=message):
        read_aliases(write("a.txt", text))


def test_the_shipped_aliases_leave_types_alone(write):
    facts = read_facts(write("w.txt", "wears(1, 2), wearing_a(1, 2), ride.n(2)"), "visual-genome")
    assert stated(facts) == {("wearing", "1", "2", "main")}
    assert rows(facts, "types") == {("ride", "2")}
