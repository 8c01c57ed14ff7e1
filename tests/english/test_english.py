"""`ask` as a user meets it: the command, trees, the lexicon, mistakes and real data."""

import re
from collections import defaultdict

import pytest
from nltk.sem.logic import Expression as NltkExpression

from denota import DenotaError, LimitError, UnknownWordError, World
from denota.english import morphology
from denota.english.normal_form import reading_key
from denota.logic.parse import parse_formula
from denota.logic.show import show

PARK = """
dog.n(fido), dog.n(rex), cat.n(felix), cat.n(tom), mouse.n(jerry), planet.n(venus)
traffic_light.n(l1), black(rex), black(felix), small(fido), '<b>\\u001b'(rex)
chasing(fido, felix), chasing(rex, tom), chasing(rex, felix), near(rex, l1)
sees(tom, jerry), seeing(rex, jerry)
"""
LEXICON = """# Model-written.
puppy: noun = dog(X) & small(X)
hound: Noun = dog
dark: adjective = \\x.black(x)
hunt: intransitive verb = chasing(X, _)
flee, flee from: transitive verb = chasing(Y, X)
pursue: transitive verb = \\y x.chasing(x, y)
by: preposition = near
Hesperus, the evening star: name = venus
both: determiner = \\P Q.(exactly 2 x.P(x) & all x.(P(x) -> Q(x)))
"""


@pytest.fixture(scope="module")
def park():
    with World.from_text(PARK) as world:
        yield world


def test_the_command_gives_the_json_of_the_contract(denota_cli):
    asked = denota_cli("ask", "example", "every sign is black", "--in", "S1", "--json")
    (reading,) = asked.json["readings"]
    assert reading == {"formula": "∀x.(sign(x) → black(x))", "value": True}


def test_the_command_shows_questions_failures_trees_and_notes(denota_cli):
    asked = denota_cli("ask", "example", "which", "dog", "chases", "felix", "--json", "--tree")
    (reading,) = asked.json["readings"]
    assert (reading["value"], reading["count"]) == (["fido"], 1)
    assert reading["tree"]["denotation"] == "{fido}"
    assert "male_child" in denota_cli("ask", "example", "a boy is young").err
    (failed,) = denota_cli("ask", "example", "the unicorn sleeps", "--json").json["readings"]
    assert failed["value"] is None
    assert "there is none" in failed["presupposition_failure"]
    assert "⇒ black(felix)" in denota_cli("ask", "example", "felix is black", "--steps").out


def test_each_node_has_its_type_term_and_denotation(park):
    tree = park.ask("every dog chases felix")[0].tree
    assert [(n.category, n.words, n.type, n.term, n.denotation) for n in tree.walk()] == [
        ("S", "every dog chases felix", "t", "∀x.(dog(x) → chasing(x, felix))", "true"),
        (
            "NP",
            "every dog",
            "⟨⟨e,t⟩,t⟩",
            "λQ.∀x.(dog(x) → Q(x))",
            "the sets that hold all of {fido, rex}",
        ),
        ("Det", "every", "⟨⟨e,t⟩,⟨⟨e,t⟩,t⟩⟩", "λP.λQ.∀x.(P(x) → Q(x))", "Q holds all of P"),
        ("N", "dog", "⟨e,t⟩", "λx.dog(x)", "{fido, rex}"),
        ("VP", "chases felix", "⟨e,t⟩", "λx.chasing(x, felix)", "{fido, rex}"),
        (
            "V",
            "chases",
            "⟨e,⟨e,t⟩⟩",
            "λy.λx.chasing(x, y)",
            "{(fido, felix), (rex, felix), (rex, tom)}",
        ),
        ("NP", "felix", "e", "felix", "felix"),
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "every dog does not chase a black cat",
        "no cat that rex does not chase is fido",
        "neither fido nor every cat is near a traffic light",
    ],
)
def test_steps_reduce_as_nltk_does_and_each_node_can_be_shown(park, sentence):
    def normal(text):
        reduced = NltkExpression.fromstring(show(parse_formula(text), "nltk")).simplify()
        return reading_key(parse_formula(str(reduced)))

    for reading in park.ask(sentence):
        for node in reading.tree.walk():
            assert (node.denotation is None) == (node.term is None)
            if node.steps and not re.search(r"λ[pq]", node.steps[0]):  # NLTK types p as an entity
                assert node.steps[-1] == node.term
                assert len(set(map(normal, node.steps))) == 1


def test_denotations_are_worked_out_only_when_shown(park, monkeypatch):
    readings, asked = park.ask("a dog is black"), []
    query = park.query
    monkeypatch.setattr(park, "query", lambda *given: asked.append(given) or query(*given))
    assert readings[0].tree.children[1].term == "λx.black(x)"
    assert not asked
    assert readings[0].tree.children[1].denotation == "{felix, rex}"
    assert len(asked) == 1


def test_a_value_is_given_only_where_readings_agree(park):
    assert park.ask("every dog chases a cat").value is True
    assert not park.ask("fido is black")
    for sentence in ("every dog is not black", "the dog is black"):
        with pytest.raises(DenotaError):
            bool(park.ask(sentence))


def test_labels_stay_text():
    with World.from_text("'<b>$x$'(a), dog.n('<i>\x1b')") as world:
        readings = world.ask("which dog is not '<b>$x$'")
        page = readings._repr_html_() + readings[0].tree._repr_html_()
        assert "<i>\x1b" not in page and "<b>$" not in page and "&lt;i&gt;" in page
        assert "\x1b" not in readings.text(steps=True)


def test_a_verb_covers_all_its_forms_unless_quoted(park):
    assert (
        park.ask("who sees jerry").value == park.ask("who is seeing jerry").value == {"rex", "tom"}
    )
    assert park.ask("who 'sees' jerry").value == {"tom"}


def test_a_compound_label_does_not_hide_its_words():
    with World.from_text("hot_dog.n(lunch), dog.n(rex), hot(rex), dog.n(fido)") as world:
        assert sorted(list(reading.value) for reading in world.ask("hot dog")) == [
            ["lunch"],
            ["rex"],
        ]


def test_rules_give_words(park):
    with park.define("hunter(X) :- chasing(X, _). fear(X, Y) :- chasing(Y, X).") as world:
        assert world.ask("every dog is a hunter").value is True
        assert set(world.ask("which cats fear fido").value) == {"felix"}


def test_untagged_words_serve_as_nouns_and_single_letters_as_names():
    with World.from_text("cube(a), cube(x), red(x), left_of(a, x)") as world:
        assert world.ask("a is left of a red cube").value is True
        formula = world.ask("every red cube is x")[0].formula
        assert world.query(formula).value is True


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("which puppies hunt", {"fido"}),
        ("which hounds are dark", {"rex"}),
        ("who flees fido", {"felix"}),
        ("who is fleeing from fido", {"felix"}),
        ("what does fido pursue", {"felix"}),
        ("which dog is by a traffic light", {"rex"}),
        ("Hesperus is the evening star", True),
        ("both dogs are hunting", True),
        ("which mice are small", set()),
    ],
)
def test_a_lecturers_lexicon(park, tmp_path, sentence, value):
    path = tmp_path / "l'été words.txt"
    path.write_bytes(LEXICON.replace("\n", "\r\n").encode("utf-8-sig"))
    assert park.ask(sentence, lexicon=path).value == value
    assert park.ask(sentence, lexicon=LEXICON).value == value


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("wug noun dog", "word: category = meaning"),
        ("wug: nuon = dog", "no category"),
        ("wug: noun = dog(X", "never closed"),
        ("wug: noun = chasing(X, Y)", "a formula about X"),
        ("wug: noun = \\y x.chasing(x, y)", "type mismatch"),
        ("wug: noun = dgo(X)", "dog"),
    ],
)
def test_a_mistake_in_the_lexicon_names_its_line(park, tmp_path, entry, cause):
    path = tmp_path / "words.txt"
    path.write_text(f"# comment\n\n{entry}\n", "utf-8")
    with pytest.raises(DenotaError, match=f"words.txt:3: .*{cause}"):
        park.ask("a wug is black", lexicon=path)


@pytest.mark.parametrize(
    ("sentence", "kind", "cause"),
    [
        ("every dgo is black", UnknownWordError, "dog"),
        ("every dog chases", DenotaError, "chases: transitive verb"),
        ("neither fido or rex is black", DenotaError, "outside the fragment"),
        ("dog(X)", DenotaError, "denota query"),
        (" ? ", DenotaError, "empty"),
        ("rex is " + "not " * 40 + "black", LimitError, "words"),
    ],
)
def test_what_is_refused(park, sentence, kind, cause):
    with pytest.raises(kind, match=cause):
        park.ask(sentence)


def test_too_many_analyses_are_refused(park, monkeypatch):
    monkeypatch.setattr("denota.english.composition.MAX_ANALYSES", 100)
    with pytest.raises(LimitError, match="analyses"):
        park.ask("every dog near a cat near no dog chases two cats near most dogs")


def test_disagreement_is_read_with_a_note(park):
    readings = park.ask("every dog chase felix")
    assert readings.value is True
    assert any("do not agree" in note for note in readings.notes)


@pytest.mark.parametrize(
    "forms",
    [
        "ride rides riding",
        "sit sits sitting",
        "carry carries carrying",
        "lie lies lying",
        "watch watches watching",
        "see sees seeing",
        "have has having",
        "swing swings swinging",
        "cover covers covering",
        "use uses using",
        "cross crosses crossing",
    ],
)
def test_each_form_of_a_verb_finds_the_others(forms):
    for form in forms.split():
        stems = [stem for stem, _ in morphology.verb_analyses(form)]
        found = {other for stem in stems for other in morphology.verb_forms(stem)}
        assert found >= set(forms.split())


def test_real_scenes(relations_world):
    facts = relations_world.facts

    def of_type(name):
        return set(facts.labelled("types", name)[0].tolist())

    riders = defaultdict(set)
    for label in ("ride", "rides", "riding"):
        for rider, ridden, _ in facts.labelled("stated2", label).T.tolist():
            riders[ridden].add(rider)
    expected = {rider for horse in of_type("horse") for rider in riders[horse]} & of_type("man")
    (reading,) = relations_world.ask("which men ride a horse")
    assert set(reading.value) == {facts.entities[code] for code in expected} != set()
    assert len(relations_world.ask("every sign on a building has a letter")) > 1


@pytest.mark.parametrize("typed", ["“Rex is black.”", "'rex is black'.", "'rex' is 'black'"])
def test_a_sentence_may_be_pasted_with_its_quotation_marks(park, typed):
    assert park.ask(typed).value is True


def test_holds_may_be_a_verb_of_the_world():
    with World.from_text("man.n(john), cup.n(c1), holds(john, c1), full(c1)") as world:
        entry = r"grip: transitive verb = \y x.holds(x, y)"
        assert world.ask("john holds the cup").value is True
        assert world.ask("john grips the full cup", lexicon=entry).value is True
