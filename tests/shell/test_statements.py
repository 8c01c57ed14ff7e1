"""The shell's statements, piped in."""

import io
import json
import sys
from pathlib import Path

import pytest

from denota.cli.shell.examples import TOPICS

WORLD = """
S1  man.n.01(al), horse.n.01(ed), hat.n.01(h1), tall(al), riding(al, ed), wearing(al, h1)
S2  woman.n.01(bo), bicycle.n.01(b1), red(b1), riding(bo, b1), in(bo, park), park.n(park)
S3  man.n.01(al), tired(al), horse.n.01(ed), tree.n.01(t1)
"""


@pytest.fixture
def shell(denota_cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("world.txt").write_text(WORLD)

    def pipe(script, *options, world="world.txt"):
        data = script if isinstance(script, bytes) else script.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return denota_cli("shell", world, *options)

    return pipe


@pytest.fixture
def results(shell):
    def run(script, *options):
        outcome = shell(script, "--json", *options)
        assert outcome.status == 0, outcome.err
        return list(map(json.loads, outcome.out.splitlines()))

    return run


def ids(result):
    return [row[0] for row in result["answers"]]


def test_every_example_in_the_help_works(shell):
    topics = ("\n".join(example for example, _ in examples) for examples in TOPICS.values())
    outcome = shell("\nin\n".join(topics) + "\nhelp\nhelp rules\nhelp why", world="example")
    assert outcome.status == 0, outcome.err
    assert Path("worn.csv").read_text(encoding="utf-8-sig").startswith("X,count\nhat,5\n")


def test_answers_show_types_attributes_and_shared_situations(shell):
    assert [line.split() for line in shell("riding(X, Y)").out.splitlines()] == [
        ["X", "type", "attributes", "Y", "type", "attributes", "situation"],
        ["al", "man", "tall,", "tired", "ed", "horse", "S1,", "S3"],
        ["bo", "woman", "b1", "bicycle", "red", "S2"],
        ["2", "answers"],
    ]


def test_the_current_situation_bounds_answers_and_attributes(shell, results):
    assert shell("in S3\nman(X)").out.splitlines()[1].split() == ["al", "man", "tired", "S3"]
    found = results("riding(X, _)\nin S2\nriding(X, _)\nin\nriding(X, _)", "--in", "S1")
    assert list(map(ids, found)) == [["al"], ["bo"], ["al", "bo"]]


def test_words_that_are_also_commands_can_be_asked(results):
    assert list(map(ids, results("in(X, park)\nin (X, park)"))) == [["bo"], ["bo"]]


def test_counts_are_by_the_chosen_variable(results):
    _, last, chosen, fresh = results("riding(X, Y)\ncount\ncount X\ncount wearing(man, X)")
    assert last["rows"] == [["bicycle", 1], ["horse", 1]]
    assert chosen["rows"] == [["man", 1], ["woman", 1]]
    assert fresh["rows"] == [["hat", 1]]
    both = results("riding(X, Y).\ncount X, Y.")[-1]
    assert both["rows"] == [["man", "horse", 1], ["woman", "bicycle", 1]]


@pytest.mark.parametrize(
    ("command", "text", "value"),
    [
        ("why al ed", "riding(al, ed)", True),
        ("why Y = ed, X = bo", "riding(bo, ed)", False),
        ("why tall(bo)", "tall(bo)", False),
        ("why al is tall", "tall(al)", True),
    ],
)
def test_why_takes_values_or_a_new_question(results, command, text, value):
    explanation = results(f"riding(X, Y)\n{command}")[-1]
    assert (explanation["text"], explanation["value"]) == (text, value)


def test_why_explains_a_question_where_it_was_asked(results):
    assert results("in S3\ntall(al)\nin\nwhy")[-1]["value"] is False


def test_why_opens_a_sentence_that_has_no_value(shell):
    outcome = shell("in S1\nthe tree is tall\nwhy")
    assert outcome.status == 0 and outcome.out.count("presupposition failure") >= 2


def test_propositions_and_entailment(results):
    where, same, holds, fails, exceptions = results(
        "proposition horse(X)\nproposition a man rides a horse\n"
        "horse(X) |= isa(X, animal)\nriding(X, _) ⊨ man(X)\ncount"
    )
    assert (ids(where), ids(same)) == (["S1", "S3"], ["S1"])
    assert holds["holds"] and (fails["share"], fails["counterexample"]) == (0.5, "bo")
    assert exceptions["rows"] == [["woman", 1]]


def test_english_is_told_from_logic(results):
    which, size, negated = results(
        "Which men ride a horse?\n|{X : man(X)}|=1\n{X:-tall(X), red(X)}"
    )
    assert which["readings"][0]["value"] == ["al"]
    assert size["value"] is True and ids(negated) == ["b1"]


def test_definitions_add_up_until_forgotten(shell, results):
    script = "pet(X) :- horse(X).\npet(X)\npet(X) :- tree(X).\npet(X)\nforget\npet(X)"
    assert list(map(ids, results(script))) == [["ed"], ["ed", "t1"], ["ed"]]
    outcome = shell("pet(X) :- horse(X).\npet(X) :- tree(X).\nforget pet\npet(X)")
    assert "pet now has 2 definitions" in outcome.err and "<stdin>:4:" in outcome.err


def test_a_rule_may_span_lines_and_hold_comments(results):
    script = "% riders\nrider(X) :-  % who?\n    riding(X, _)\n  , tall(X).\nrider(X),\n man(X)"
    assert list(map(ids, results(script))) == [["al"]]


def test_a_mistake_names_its_line_and_the_rest_still_runs(shell):
    outcome = shell("ok(X) :- man(X).\n\nbad(X) :- nonsense(X).\nhorze(X)\nok(X)", "--json")
    assert outcome.status == 1 and ids(json.loads(outcome.out)) == ["al"]
    assert "<stdin>:3:" in outcome.err and "<stdin>:4:" in outcome.err


@pytest.mark.parametrize(
    "statement",
    [
        *("why", "count", "derive", "show", "load", "save", "forget", "define", "ask"),
        *("proposition", "show nobody", "in S9", "load absent.pl", "save a.csv", "help me"),
        *("order", "order X", "top", "top 0", "top 3", "plan", "man(X)\norder Z"),
        *("count Z", "load a\0.pl", "why X=", ":- halt.", "'", "(", "in S1\nman(X) ⊨ tall(X)"),
    ],
)
def test_a_command_that_lacks_something_says_so(shell, statement):
    outcome = shell(statement)
    assert outcome.status == 1 and outcome.err.startswith("denota: <stdin>:")


def test_a_failed_question_leaves_nothing_to_save(shell):
    assert "no table to save" in shell("man(X)\nhorze(X)\nsave horses.csv").err
    assert not Path("horses.csv").exists()


def test_saving_spares_other_files_and_takes_any_name(shell):
    Path("thesis.csv").write_text("mine")
    outcome = shell("woman(X)\nsave thesis.csv\nsave José's 100% list.csv")
    assert outcome.status == 1 and Path("thesis.csv").read_text() == "mine"
    saved = Path("José's 100% list.csv").read_text(encoding="utf-8-sig")
    assert saved == "X,type,attributes,situation\nbo,woman,,S2\n"


def test_a_script_saved_on_windows_reads_the_same(shell):
    script = "rider(X) :-\n riding(X, horse).\n\nrider(X)\nhalt.\nman(X)\n"
    clean = shell(script)
    assert clean.out.count("1 answer") == 1
    assert shell(script.replace("\n", "\r\n").encode("utf-8-sig")) == clean


def test_labels_cannot_steer_the_terminal(shell):
    Path("odd.txt").write_text("S1  dog.n(d), 'a\x1b[2jb'(d), 'c\x1b[2jd'(d, d)\n")
    outcome = shell("dog(X)\nshow d\nshow S1\nwords", world="odd.txt")
    assert outcome.out.count("\\x1b") == 6 and "\x1b" not in outcome.out + outcome.err


COUNTS = "N = |{x | relation(R, x, _)}|"


def test_answers_are_ordered_and_cut_short(shell, results):
    _, down, top, up = results(f"{COUNTS}\norder -N,-R\ntop 2\ntop 1 by N,R")
    assert down["answers"] == [[2, "riding"], [1, "wearing"], [1, "in"]]
    assert (top["answers"], top["count"]) == (down["answers"][:2], 3)
    assert up["answers"] == [[1, "in"]]
    assert shell(f"{COUNTS}\ntop 1 by -N\nsave top.csv").out.endswith("1-1 of 3 answers\n")
    assert Path("top.csv").read_text() == "N,R\n2,riding\n"


def test_any_table_can_be_cut_short(results):
    assert results(f"{COUNTS}\ncount N\ntop 1")[-1]["rows"] == [[1, 2]]
    assert results("which men ride a horse\ntop 1")[-1]["answers"] == [["al"]]


def test_a_plan_is_of_the_last_question_or_a_new_one(results):
    _, last, fresh = results("riding(X, Y)\nplan\nplan wearing(X, Y)")
    assert [shown["plan"][0]["rows"] for shown in (last, fresh)] == [2, 1]


def test_numbers_and_terms_are_printed_as_they_are(shell):
    lines = shell("|{x | man(x)}| / |{x | riding(x, _)}|\n\\P.P(al)\nreduce (\\x.man(x))(al)").out
    assert lines.splitlines()[:2] == ["0.5", "λP.P(al)"] and "→β man(al)" in lines


def test_show_gives_values(shell):
    Path("ages.txt").write_text("S1 dog.n(7), age(7) = 2.5, dog.n(dog), age(dog) = 1\n")
    shown = shell("show 7\nshow S1", world="ages.txt").out
    assert "values      age = 2.5\n" in shown and "age(dog 7) = 2.5\n" in shown


def test_a_word_of_the_world_is_extended_only_on_request(shell, results):
    assert ":- extends(man/1)." in shell("man(X) :- woman(X).").err
    script = ":- extends(man/1).\nman(X) :- woman(X).\nman(X)\nforget man\nman(X)\nrules"
    extended, plain, rules = results(script)
    assert (ids(extended), ids(plain), rules["rows"]) == (["al", "bo"], ["al"], [])
