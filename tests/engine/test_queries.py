"""Words, arguments and results, on worlds small enough to check by eye."""

import pytest

from denota import DenotaError, DenotaWarning, LimitError, UnknownWordError, World
from denota.engine import questions as evaluate

TEXT = """
unicorn.n()
S1  building.n.01(1), tall(1), sign.n.02(2), black(2), on(2, 1), sign.n.01(3), 'on top of'(3, 1)
S2  orange.n.01(4), cat.n.01(5), orange(5), male_child.n.01(6), boy(7), on(4, 5)
    dog.n(fido), 'not'(fido), give(6, fido, 4), type(6, 7)
S3  dog.n(fido), black(fido), on(fido, 9), land.n.04(9), blicket.n(10), cat.n.01(11)
"""


@pytest.fixture(scope="module")
def world():
    return World.from_text(TEXT)


@pytest.mark.parametrize(
    ("query", "answers"),
    [
        ("orange.n(X)", {"4"}),
        ("orange.a(X)", {"5"}),
        ("orange(X)", {"4", "5"}),
        ("sign(X)", {"2", "3"}),
        ("sign.n.02(X)", {"2"}),
        ("dog.n.01(X)", {"fido"}),
        ("boy(X)", {"6", "7"}),
        ("ground(X)", {"9"}),
        ("unicorn(X)", set()),
        ("on(X, building)", {"2"}),
        ("on(sign, X)", {"1"}),
        ("on(X, 1)", {"2"}),
        ("on(X, tall)", {"2"}),
        ("on(X, orange)", set()),
        ("on(X, orange.a)", {"4"}),
        ("on(X, _)", {"2", "4", "fido"}),
        ("sign(X), not on(X, _)", {"3"}),
        ("on_top_of(X, building)", {"3"}),
        ("'ON top of'(X, building)", {"3"}),
        ("'not'(X)", {"fido"}),
        ("'type'(X, Y)", {("6", "7")}),
        ("type(fido, T)", {"dog"}),
        ("on(X, Y), type(Y, T), T = cat", {("4", "5", "cat")}),
        ("relation(R, X, 1)", {("on", "2"), ("on_top_of", "3")}),
        ("in_situation(fido, S)", {"S2", "S3"}),
        ("give(boy, X, orange)", {"fido"}),
        ("isa(X, animal)", {"5", "11", "fido"}),
        ("isa(X, 'feline.n.01')", {"5", "11"}),
        ("isa(X, blicket)", {"10"}),
        ("isa(X, vehicle)", set()),
        ("isa(X, T), T = feline", {("5", "feline"), ("11", "feline")}),
        ("hypernym(dog.n.01, P)", {"canine.n.02", "domestic_animal.n.01"}),
        ("cooccurs(X, sign)", {"1", "2", "3"}),
        ("cooccurs(X, building)", {"2", "3"}),
        ("cooccurs(fido, T)", {"orange", "cat", "male_child", "land", "blicket"}),
        ("not black(X), sign(X)", {"3"}),
        ("sign(x) & -black(x)", {"3"}),
        ("\\x.(sign(x) & black(x))", {"2"}),
        ("(\\P.P(X))(sign)", {"2", "3"}),
        ("{y, x | on(x, y) & sign(x)}", {("1", "2")}),
        ("cat(X), N = |{y | on(y, X)}|", {("5", 1), ("11", 0)}),
        ("sign", {"2", "3"}),
        ("fido", {"fido"}),
    ],
)
def test_denotations(world, query, answers, either_way):
    assert world.query(query) == answers


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("on(sign, building)", True),
        ("not on(sign, building)", False),
        ("∀x.(unicorn(x) → black(x))", True),
        ("forall(sign(X), black(X))", False),
        ("|{x | sign(x)}|", 2),
        ("|{x | sign(x)}| > |{x | dog(x)}|", True),
        ("{x | dog(x)} = {x | 'not'(x)}", True),
        ("fido in {x | black(x)}", True),
        ("fido = 2", False),
    ],
)
def test_values(world, sentence, value, either_way):
    assert world.query(sentence).value == value


def test_types_hold_everywhere_and_attributes_where_stated(world):
    assert world.query("dog(fido), not black(fido)", "S2")
    assert not world.query("dog(fido)", "S1")
    assert world.query("cooccurs(fido, T)", "S3") == {"land", "blicket", "cat"}
    assert world.proposition("black(dog)") == {"S3"}
    assert world.proposition("not exists x.dog(x)") == {"S1"}


@pytest.mark.filterwarnings("ignore::denota.DenotaWarning")
def test_capitalised_ids():
    world = World.from_text("S1 walk(John), walk(B), talk(Mary)")
    assert world.query("walk(John)").value is True and world.query("walk(Mary)").value is False
    assert world.query("talk(Who)") == world.query("talk(B)") == {"Mary"}
    assert world.query("talk(B)").notes == ["B is read as a variable; write 'B' for the id"]


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("all x.dog(x) -> black(x)", "x is also free"),
        ("dog(Fido)", "write 'fido' for the id"),
        ("sign(X), not on(X, Y)", "Y is free under `not`"),
    ],
)
def test_a_likely_slip_gets_a_note(world, query, note):
    with pytest.warns(DenotaWarning, match=note):
        assert note in world.query(query).notes[0]


def test_no_answer_depends_on_earlier_queries():
    world = World.from_text(TEXT)
    assert "animal" in world.query("isa(fido, T)")
    assert world.query("isa(X, dog.n.01)") == {"fido"}


def test_a_single_letter_is_no_wordnet_noun():
    assert not World.from_text("phosphorus.n.01(1)").knows("p")


def test_an_answer_says_how_a_word_was_read(world):
    assert world.query("boy(X)").notes == ["boy: 1 of type male_child, 1 with the attribute"]
    assert world.query("sign(X)").notes == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("biulding(X)", "Did you mean building"),
        ("edifice.a(X)", "only a noun"),
        ("hound(X)", "no word 'hound'"),
        ("true_cat(X), kitty(X)", "kitty"),
        ("sign.n.03(X)", "sign.n.01, sign.n.02"),
        ("on(X)", "takes 2 arguments"),
        ("on(X, 999)", "no entity has the id 999"),
        ("on(X, fidoo)", "Did you mean fido"),
        ("false & dgo(X)", "Did you mean dog"),
        ("type(X, black)", "no type 'black'"),
        ("isa(X, animals)", "Did you mean animal"),
    ],
)
def test_an_unknown_word_is_never_an_empty_set(world, query, message):
    with pytest.raises(UnknownWordError, match=message):
        world.query(query)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("type(X, T), dog(T)", "T stands for labels in one place and entities"),
        ("dog(X), N > 2", "nothing gives N a value"),
        ("on(X, dog(Y))", "an argument is a variable"),
        ("{X | on(X, Y)}", "Y is free inside this set"),
        ("dog < 2", "expected a number"),
    ],
)
def test_meaningless_formulas_are_refused(world, query, message):
    with pytest.raises(DenotaError, match=message):
        world.query(query)


def test_too_many_answers_are_refused(world, monkeypatch):
    monkeypatch.setattr(evaluate, "MOST_ANSWERS", 50)
    with pytest.raises(LimitError, match="more than 50 answers"):
        world.query("entity(X), entity(Y)")


def test_a_denotation_is_an_ordered_set(world):
    cats, black = world.query("cat(X) ; dog(X)"), world.query("black(X)")
    assert list(cats) == ["5", "11", "fido"]
    assert (cats & black, cats - black, {"2"} | cats) == ({"fido"}, {"5", "11"}, {"2", *cats})
    assert "fido" in cats and world.query("dog(X)") < cats
    assert cats.count_by() == [("cat", 2), ("dog", 1)]
    assert ("dog", "land", 1) in world.query("on(X, Y)").count_by("X", "Y")
    assert cats.to_frame()["X"].to_list() == cats.to_pandas()["X"].tolist() == list(cats)
    assert "<td" in cats._repr_html_()


def test_entailment(world):
    assert world.entails("dog", "isa(X, animal)").holds
    graded = world.entails("sign(X)", "on(X, building)")
    assert (graded.holds, graded.share, graded.counterexample) == (False, 0.5, "3")
    assert world.entails("on(X, Y), sign(X)", "building(Y)")
    between_sentences = world.entails("exists x.dog(x)", "exists x.black(x)")
    assert (between_sentences.support, between_sentences.counterexample) == (2, "S2")


def test_explanations(world):
    def leaves(*arguments):
        return [(e.text, e.value) for e in world.why(*arguments).walk() if not e.children]

    assert leaves("sign(X), black(X), on(X, building)", "3") == [("black(3)", False)]
    assert leaves("on(2, building)") == [("on(2, 1)", True), ("building(1)", True)]
    assert "counterexample x = 3" in world.why("all x.(sign(x) -> black(x))").reason
    assert "witness x = 2" in world.why("exists x.(sign(x) & black(x))").reason
    assert world.why("black(fido)").reason == "stated in S3"
    assert world.why("|{y | on(y, x)}|", {"x": "1", "N": 1}).value
    assert [text for text, _ in leaves("isa(fido, canine)")] == [
        "dog.n.01(fido)",
        "hypernym(dog.n.01, canine.n.02)",
        "sense(canine, canine.n.02)",
    ]
    assert ("building(1)", True) in leaves("cooccurs(2, building)")
    with pytest.raises(UnknownWordError):
        world.why("black(X)", "sign")


def test_smaller_worlds(world):
    assert list(world.where("dog(X)").facts.situations) == ["S2", "S3"]
    assert len(world.sample(2).facts.situations) == 2
    assert world.sample(2, seed=1).facts.digest == world.sample(2, seed=1).facts.digest


def test_answers_and_situations_can_be_taken_elsewhere(world, tmp_path):
    world.query("on(X, building)").save_csv(tmp_path / "answers")
    assert (tmp_path / "answers").read_text() == "X,X type\n2,sign\n"
    model = world.to_nltk("S1")
    assert model.domain == {"1", "2", "3"} and set(model.valuation["on"]) == {("2", "1")}


def test_browsing(world):
    assert world.vocabulary()[0] == ("on", "relation", 2, 3)
    assert ("unicorn", "type", 1, 0) in world.vocabulary("type")
    assert world.entity("fido").situations == ("S2", "S3")
    scene = world.scene("S2")
    assert ("give", "6", "fido", "4") in scene.relations
    assert scene.entities[-1].attributes == ("not",)


def test_commands(denota_cli, tmp_path):
    (path := tmp_path / "it's é.txt").write_text(TEXT)
    found = denota_cli("query", path, "on(X, building)", "--json").json
    assert (found["variables"], found["answers"], found["count"]) == (["X"], [["2"]], 1)
    assert denota_cli("query", path, "black(fido)", "--in", "S2", "--json").json["value"] is False
    grouped = denota_cli("query", path, "on(X, Y)", "--count-by", "Y", "--json").json
    assert grouped["groups"] == [["building", 1], ["cat", 1], ["land", 1]]
    denota_cli("query", path, "sign(X)", "-o", tmp_path / "signs.csv")
    assert (tmp_path / "signs.csv").read_text() == "X,X type\n2,sign\n3,sign\n"
    assert denota_cli("why", path, "black(X)", "X=3", "--json").json["value"] is False
    assert denota_cli("entails", path, "sign", "black", "--json").json["share"] == 0.5
    assert denota_cli("words", path, "top", "--json").json["words"][0]["word"] == "on_top_of"
    sampled = denota_cli("sample", path, "--where", "cat(X)", "-o", tmp_path / "w", "--json").json
    assert sampled["situations"] == 2
    assert denota_cli("sample", tmp_path / "w", "--size", 1, "-o", tmp_path / "w").status == 1


def test_right_values_on_the_real_world(relations_world):
    assert len(relations_world.query("building.n(X)")) == 4524
    assert len(relations_world.query("on(X, building)")) == 2569
