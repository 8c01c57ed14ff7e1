import json
import os
import shutil
import subprocess

import pytest
from nltk.sem import Assignment

from denota import DenotaError
from denota.world.sources import facts_from_text, read_facts
from denota.world.writers import export_facts, logical_forms, nltk_model

WORLD = r"""
unicorn.n()
S1  dog.n(fido), 'table'(fido), 'a''b\\ \u0000½'(7), halt(fido, 7), gives(fido, 7, 'X')
S2  halt(fido, 7), cat.n.01(tom), dog(tom)
"""


def test_logical_forms_have_a_line_for_each_entity():
    facts = facts_from_text(
        "park: on(1, 2), [3], 'red,white'(1), boy.n(2), sign.n.02(1), chases(_,_)"
    )
    assert logical_forms(facts) == (
        "chases(_, _)\npark:\n    sign.n.02(1), 'red,white'(1), on(1, 2)\n    boy.n(2)\n    [3]\n"
    )


@pytest.mark.parametrize("name", ["world.txt", "world.txt.gz"])
def test_an_exported_file_reads_back(tmp_path, name):
    facts = read_facts("example")
    export_facts(facts, tmp_path / name)
    assert read_facts(tmp_path / name).digest == facts.digest


def test_every_real_label_reads_back(real_data):
    text = (real_data / "vg" / "frequencies" / "attribute_freqs.txt").read_text("utf-8")
    lines = [line.rpartition("\t")[0] + "(1)" for line in text.split("\n") if line]
    facts = facts_from_text("\n".join(["<situation id=1>", *lines, "</situation>"]))
    assert facts_from_text(logical_forms(facts)).digest == facts.digest


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not on the PATH")
def test_plain_swipl_loads_the_prolog_file(tmp_path):
    export_facts(facts_from_text(WORLD), tmp_path / "world.pl")
    goal = """
        attribute('7', A), atom_codes(A, Codes), attribute(fido, table),
        findall(x, relation(halt, fido, '7'), [_]), relation(gives, fido, '7', 'X'),
        findall(S, relation_in(halt, _, _, S), ['S1', 'S2']), in_situation(tom, 'S2'),
        type(fido, dog), synset(fido, Dog), hypernym(Dog, 'canine.n.02'), \\+ box(_, _, _, _, _),
        print(Codes)
    """
    command = ["swipl", "-g", " ".join(goal.split()), "-t", "halt", "world.pl"]
    environment = os.environ | {"LC_ALL": "C"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "".join(map(chr, json.loads(done.stdout))) == "a'b\\_\0½"


@pytest.mark.parametrize(
    ("situation", "formula", "value"),
    [
        ("S1", "all x.(dog(x) -> exists y.halt(x, y))", True),
        (None, "all x.(dog(x) -> exists y.halt(x, y))", False),
        ("S1", "exists x.(cat(x) | unicorn(x))", False),
        ("S2", "dog(fido) & -table(fido) & cat(tom)", True),
    ],
)
def test_nltk_model(situation, formula, value):
    model = nltk_model(facts_from_text(WORLD), situation)
    assert model.evaluate(formula, Assignment(model.domain)) is value


def test_refusals(write):
    facts, mine = facts_from_text(WORLD), write("mine.pl", "% my rules")
    with pytest.raises(DenotaError, match="it exists"):
        export_facts(facts, mine)
    assert mine.read_text() == "% my rules"
    with pytest.raises(DenotaError, match="exports as"):
        export_facts(facts, mine.with_suffix(".csv"))
    with pytest.raises(DenotaError, match="no situation 'S9'"):
        nltk_model(facts, "S9")
