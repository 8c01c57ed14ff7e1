"""The commands about spaces, as a user types them."""

import pytest

from denota import load_world


@pytest.fixture(scope="module")
def saved(tmp_path_factory, pets):
    folder = tmp_path_factory.mktemp("pets")
    pets.export(folder / "pets.txt")
    with load_world(folder / "pets.txt") as world:
        world.space("att,rel").save(folder / "pets.space")
    return folder / "pets.space"


def test_space_reports_sizes_and_notes(denota_cli, saved, tmp_path):
    world = saved.with_suffix(".txt")
    outcome = denota_cli("space", world, "--rules", "att", "-o", tmp_path / "a.space", "--json")
    assert [outcome.json[key] for key in ("rows", "dimensions", "total")] == [2, 3, 5]
    assert outcome.json["blocks"][0]["rules"][0]["name"] == "att"
    assert "dropped 7 empty rows" in outcome.err


def test_space_takes_a_corpus(denota_cli, tmp_path):
    (tmp_path / "bites.txt").write_text("A dog bites a man. A man bites a dog. A dog bites a man.")
    options = "--context", "sentence", "-o", tmp_path / "a.space"
    assert denota_cli("space", tmp_path / "bites.txt", *options).status == 0
    rows = denota_cli("explain", tmp_path / "a.space", "bites", "--json").json["rows"]
    assert ["dog", 3, 3] in rows and ["man", 3, 3] in rows


def test_space_weights_saved_counts_afresh(denota_cli, saved, tmp_path):
    options = "--weight", "ppmi", "--dim", 3, "-o"
    denota_cli("space", saved, *options, tmp_path / "a.space")
    world = saved.with_suffix(".txt")
    denota_cli("space", world, "--rules", "att,rel", *options, tmp_path / "b.space")
    assert (tmp_path / "a.space").read_bytes() == (tmp_path / "b.space").read_bytes()
    assert "threshold" in denota_cli("space", saved, "--min-count", 2).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "say what to count"),
        (("--rules", "rel", "--world", "wordnet=x"), "go with a recipe"),
        (("--recipe", "best", "--world", "wordnet=x"), "has no world 'wordnet'"),
        (("--recipe", "bset"), "the shipped ones are best, "),
        (("--rules", "rel", "--window", 2), "do not go with"),
        (("--rules", "rel", "-o", __file__), "is not a Denota space"),
    ],
)
def test_space_refuses_mistakes(denota_cli, arguments, message):
    outcome = denota_cli("space", "example", *arguments)
    assert outcome.status == 1 and message in outcome.err


def test_similarity_and_neighbours(denota_cli, saved):
    cosine = denota_cli("similarity", saved, "dog", "cat", "--json").json["similarity"]
    assert cosine == pytest.approx(4 / (9 * 5) ** 0.5)
    nearest = denota_cli("neighbours", saved, "dog", "-n", 1, "--json").json["neighbours"]
    assert nearest == [{"word": "cat", "similarity": cosine}]
    assert "first sense" in denota_cli("neighbours", saved, "boy").err
    assert denota_cli("neighbours", saved, "black(X), dog(X)").out.split()[2] == "dog"


def test_explain_opens_similarities_and_cells(denota_cli, saved):
    explained = denota_cli("explain", saved, "dog", "cat", "--json").json
    assert explained["dimensions"][0]["dimension"] == "att(black)"
    for cell in (("on(-, grass)",), ("--dimension", "on(-,grass)")):
        assert denota_cli("explain", saved, "dog", *cell, "--json").json["entities"] == ["1"]
    assert "Did you mean on(-,grass)" in denota_cli("explain", saved, "dog", "on(-,gras)").err


def test_compose(denota_cli, saved):
    composed = denota_cli("compose", saved, "black", "dog", "--json").json
    assert composed["denotation"]["entities"] == 2
    assert "black.a(X) * dog" in denota_cli("compose", saved, "black dog").out


def test_export_takes_spaces_vectors_and_worlds(denota_cli, saved, tmp_path):
    denota_cli("export", saved, "-o", tmp_path / "a.vec")
    denota_cli("export", tmp_path / "a.vec", "-o", tmp_path / "b.txt")
    assert denota_cli("similarity", tmp_path / "b.txt", "dog", "cat").out == "0.5963\n"
    denota_cli("export", saved.with_suffix(".txt"), "-o", tmp_path / "world.txt")
    assert (tmp_path / "world.txt").read_text() == saved.with_suffix(".txt").read_text()
    assert "name a format" in denota_cli("export", saved, "-o", tmp_path / "a.xyz").err


def test_labels_cannot_steer_the_terminal(denota_cli, tmp_path):
    (tmp_path / "a.txt").write_text("dog 1 2\n\x1b[31mcat 1 3\n")
    outcomes = [
        denota_cli("neighbours", tmp_path / "a.txt", "dog"),
        denota_cli("explain", tmp_path / "a.txt", "dog", "\x1b[31mcat"),
        denota_cli("neighbours", tmp_path / "a.txt", "[31mcat"),
    ]
    assert all("cat" in o.out + o.err and "\x1b" not in o.out + o.err for o in outcomes)


def test_a_world_without_types_is_told_how_to_write_them(denota_cli, tmp_path):
    world = tmp_path / "pets.txt"
    world.write_text("dog(fido), black(fido)")
    assert "write them as dog.n(fido)" in denota_cli("space", world, "--rules", "att").err
    world.write_text("dog.n(fido), black(fido)")
    built = denota_cli("space", world, "--rules", "att")
    assert built.out.startswith("A space of 1 row and 1 dimension, from 1 co-occurrence\n")


def test_a_plan_is_made_afresh_and_shown(denota_cli, monkeypatch):
    monkeypatch.setattr("denota.engine.solving.SMALL", 0)  # or nothing would be cached
    command = "space", "example", "--rules", "att"
    assert "plan" not in denota_cli(*command, "--json").json
    steps = denota_cli(*command, "--plan", "--json").json["plan"]
    assert [step["rows"] for step in steps if step["text"] == "feature at att:8"] == [643]
    assert "feature at att:8" in denota_cli(*command, "--plan").err
