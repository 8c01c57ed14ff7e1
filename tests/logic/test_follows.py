"""Entailment in all models: worked arguments, NLTK's model checker, and the FraCaS suite."""

import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from collections import Counter
from itertools import product
from random import Random

import pytest

from denota import DenotaError, LimitError, SmallModel, World, follows, reduce, small_model
from logic import fracas
from logic.latex_check import compile_latex
from logic.random_logic import from_denota, is_true, models, sentence, written

# Premises and a conclusion; then the verdict, and the size of a smallest countermodel.
ARGUMENTS = {
    "all x.(man(x) -> mortal(x)) / man(socrates) / mortal(Socrates)": ("entailed", 0),
    "(x)(Fx ⊃ Gx) / Fa / Ga": ("entailed", 0),
    "∀x∈A. P(x) / a ∈ A / P(a)": ("entailed", 0),
    "(∃x ∈ dog)(bark(x)) / ∀x,y ∈ dog [see(x, y)] / ∃x∈{y | bark(y)}: see(x, x)": ("entailed", 0),
    "∃x∈{a, b} P(x) / P(b)": ("neither", 2),
    "p v q / ~p / q": ("entailed", 0),
    "p -> q / q / p": ("neither", 1),
    "∃x(drink(x) → ∀y.drink(y))": ("entailed", 0),
    "∀x∃y love(x, y) / ∃y∀x love(x, y)": ("neither", 2),
    "∃p.person(p) / at most 2 p.person(p)": ("neither", 3),
    "smoke(john) / john = jack / smoke(jack)": ("entailed", 0),
    "smoke(john) / smoke(mary) / at least 2 x.smoke(x)": ("neither", 1),
    "smoke(john) / snore(bill)": ("neither", 2),
    "bald(ιx.king(x)) / king(louis) / bald(louis)": ("entailed", 0),
    "A ⊆ B / B ⊆ C / A ∩ C = A": ("entailed", 0),
    "∀x.love(x, mother(x)) / love(mother(j), j)": ("neither", 2),
    "height(j) > height(m) / height(m) > height(b) / height(b) > height(j)": ("contradicted", 3),
    "age(j, 5) / ∃n(age(j, n) ∧ n > 7)": ("neither", 1),
    "∃e_v(run(e) ∧ slow(e)) / ∃e_v.run(e)": ("entailed", 0),
    "most x.(a(x), b(x)) / most x.(a(x), c(x)) / ∃x(b(x) ∧ c(x))": ("entailed", 0),
    "most x.(a(x), b(x)) / most x.(b(x), a(x))": ("neither", 2),
    "most x.(a(x), b(x)) / most x.(a(x), ¬b(x))": ("contradicted", 1),
    "exactly 2 x.a(x) / most x.(a(x), b(x)) / a ⊆ b": ("entailed", 0),
    "exactly 20 x.a(x) / at least 11 x.(a(x), b(x)) / most x.(a(x), b(x))": ("entailed", 0),
    "exactly 20 x.a(x) / at least 10 x.(a(x), b(x)) / most x.(a(x), b(x))": ("neither", 20),
    "at least 3 x.(a(x), b(x)) / at least 4 x.(a(x), ¬b(x)) / at least 7 x.a(x)": ("entailed", 0),
    "at least 2500 x.(a(x), b(x)) / at least 2000 x.a(x)": ("entailed", 0),
    "∀x most y.(a(y), r(x, y) ∧ s(x, y)) / ∀x most y.(a(y), r(x, y))": ("entailed", 0),
    # Its countermodels are all infinite.
    "∀x∃y r(x, y) / ∀x∀y∀z(r(x, y) ∧ r(y, z) → r(x, z)) / ∃x r(x, x)": ("undecided", 0),
    "every man is mortal / man(socrates) / Socrates is mortal": ("entailed", 0),
    "every student smokes / student(John) / smokes(john)": ("entailed", 0),
    "no dog barks / Fido is a dog / Fido barks": ("contradicted", 1),
    "most dogs bark / most dogs bite / some dog barks and bites": ("entailed", 0),
    "at least three dogs bark / at least four dogs bark": ("neither", 3),
    "the king is not bald / there is a king": ("entailed", 0),
}


@pytest.mark.parametrize("argument", ARGUMENTS)
def test_worked_arguments(argument):
    *premises, conclusion = argument.split(" / ")
    found = follows(premises, conclusion)
    assert (found.verdict, len(found.model.domain) if found.model else 0) == ARGUMENTS[argument]


def test_random_arguments_agree_with_nltk():
    random, verdicts = Random(0), Counter()
    for _ in range(40):
        premise, conclusion = sentence(random), sentence(random, 2)
        found = follows(written(premise), written(conclusion))
        verdicts[found.verdict] += 1
        values = {
            size: {is_true(conclusion, model) for model in models(size) if is_true(premise, model)}
            for size in (1, 2)
        }
        assert found.verdict != "contradicted" or True not in values[1] | values[2]
        size = len(found.model.domain) if found.model else 3
        assert not any(False in values[smaller] for smaller in range(1, min(size, 3)))
        if found.model:
            model = from_denota(found.model)
            assert is_true(premise, model) and not is_true(conclusion, model)
    assert set(verdicts) == {"entailed", "contradicted", "neither"}


def test_counting_syllogisms_agree_with_counting():
    """Three predicates part the domain into regions, and a model is a number for each."""
    determiners = {
        "most": lambda both, rest: both > rest,
        "every": lambda both, rest: not rest,
        "at least 2": lambda both, rest: both >= 2,
        "at most 1": lambda both, rest: both <= 1,
        "exactly 1": lambda both, rest: both == 1,
    }
    regions, random = list(product((0, 1), repeat=3))[1:], Random(1)
    tables = [dict(zip(regions, sizes, strict=True)) for sizes in product(range(3), repeat=7)]

    def holds(claim, table):
        name, first, second = claim
        sizes = [sum(n for r, n in table.items() if r[first] and r[second] == s) for s in (1, 0)]
        return determiners[name](*sizes)

    for _ in range(25):
        claims = [(random.choice(list(determiners)), *random.sample(range(3), 2)) for _ in range(3)]
        *premises, conclusion = [f"{name} x.(P{a}(x), P{b}(x))" for name, a, b in claims]
        found = follows(premises, conclusion)
        against = [t for t in tables if [holds(c, t) for c in claims] == [True, True, False]]
        assert found.verdict != "undecided"
        if against:
            assert len(found.model.domain) <= max(1, min(sum(t.values()) for t in against))
        if found.model:
            sets = [found.model.extensions.get((f"P{n}", 1), ()) for n in range(3)]
            table = Counter(tuple(int((e,) in s) for s in sets) for e in found.model.domain)
            assert [holds(claim, table) for claim in claims] == [True, True, False]


def test_a_countermodel_is_a_world(denota_cli, tmp_path):
    premises, conclusion = ["most dogs bark", "Fido is a dog"], "bark(fido) ∨ ∃x.see(x, x)"
    found = denota_cli("follows", *premises, conclusion, "--json", "-o", tmp_path / "w.txt").json
    assert found["verdict"] == "neither"
    assert found["countermodel"] == (tmp_path / "w.txt").read_text("utf-8").strip()
    formulas = [*found["premises"], found["conclusion"]]
    with follows(premises, conclusion).countermodel as world:
        assert [world.query(formula).value for formula in formulas] == [True, True, False]
    assert "false" in denota_cli("query", tmp_path / "w.txt", conclusion).out


def test_a_countermodel_states_its_numbers_as_values():
    facts = follows("height(j) > height(m)", "height(j) > 0").countermodel.facts
    assert list(facts.entities) == ["j", "m"] and len(facts.values) == 2 and max(facts.values) <= 0


def test_it_says_which_readings_a_verdict_is_about():
    found = follows("every man loves a woman", "∃y(woman(y) ∧ ∀x(man(x) → love(x, y)))")
    assert found.verdict == "neither" and found.premises[0].startswith("∀")
    assert found.notes == ["premise 1 has 2 readings; the verdict is about the one shown"]
    assert [(o.verdict, o.premises[0][0]) for o in found.other_readings] == [("entailed", "∃")]


def test_odd_verdicts_are_explained():
    assert follows("p & -p", "q").notes == [
        "the premises contradict each other, so they entail anything"
    ]
    undecided = follows("at least 2500 x.a(x)", "at least 2501 x.a(x)")
    with pytest.raises(DenotaError, match="undecided"):
        bool(undecided)


@pytest.mark.parametrize(
    ("sentences", "cause"),
    [
        (["∀x.love(x, woman)", "woman(mary)"], "type error"),
        (["dog(a)", "dog(a, b)"], "type error"),
        (["all x.dog(x) -> bark(x)", "p"], "outside its quantifier"),
        (["love(john, _)", "p"], "shorthand"),
        (["λx.dog(x)"], "has type ⟨e,t⟩"),
        (["∀P.P(a)"], "first-order"),
        (["holds(w, dog(a))"], "cannot take"),
        (["which dogs bark"], "statements"),
        ([""], "empty"),
    ],
)
def test_what_is_refused(sentences, cause):
    with pytest.raises(DenotaError, match=cause):
        follows(sentences[:-1], sentences[-1])


def test_a_formula_too_deep_to_write_out_meets_a_limit():
    names = [f"x{n}" for n in range(30)]
    with pytest.raises(LimitError):
        follows([], f"all {' '.join(names)}.r({', '.join(names)})")


def test_z3_is_imported_only_for_a_proof(tmp_path):
    (tmp_path / "sheet.txt").write_text("1. translate: it\nkey: dog(a)", "utf-8")
    script = (
        "import denota, sys; sheet = denota.load_sheet('sheet.txt'); denota.follows;"
        "print('z3' in sys.modules); sheet.check(1, 'dog(a)'); print('z3' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["False", "True"]


def test_models_and_reductions_as_latex_and_svg(tmp_path):
    odd = "'50% <b>&$'"
    world = World.from_text(
        f"A: {odd}(a), see(a, a), see(a, b), give(a, b, c), king.n()\nB: cat(d)"
    )
    figures = [
        small_model(world, "A"),
        follows("at least 40 x.dog(x)", "p").model,
        follows(["age(j, 5)", "∀x.love(x, mother(x))", "j = k"], "love(mother(j), j)").model,
        reduce(f"(λx.∃y.{odd}(x, y))(y)"),
    ]
    texts = [list(ElementTree.fromstring(figure.svg()).itertext()) for figure in figures]
    assert {"a", "b", "c", "see", "50%_<b>&$", "king = ∅", "give = {(a, b, c)}"} <= set(texts[0])
    assert "d" not in texts[0] and any("→α" in line for line in texts[3])
    for number, figure in enumerate(figures):
        figure.save(tmp_path / f"{number}.tex")
    compile_latex("\n".join(path.read_text("utf-8") for path in sorted(tmp_path.iterdir())))
    assert repr(SmallModel.from_text(repr(figures[0]))) == repr(figures[0])


def test_the_quantifier_problems_of_fracas(real_data):
    problems = fracas.problems(real_data / "inference" / "fracas.jsonl")["quantifiers"]
    outcomes = Counter(map(fracas.outcome, problems))
    assert outcomes["right"] >= 32 and not outcomes["wrong"]
