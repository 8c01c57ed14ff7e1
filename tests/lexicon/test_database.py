"""WordNet's database as a world."""

import pytest

import pocket_wordnet
from denota import DenotaError, load_world
from denota.world.readers.wordnet import holds_wordnet


def stated(world, table, label):
    """The facts that carry a label, less their situations."""
    return set(zip(*map(world.facts.terms, world.facts.labelled(table, label)[:-1]), strict=True))


def test_a_word_is_the_type_of_its_senses_in_every_part_of_speech(pocket):
    found = pocket.query("dog(X) & -is_word(X)")
    assert set(found) == {"dog.n.01", "hound.n.01", "chase.v.01"}
    assert set(pocket.query("is_adverb(X)")) == {"hotly.r.01"}


def test_links_and_classes(pocket):
    assert stated(pocket, "stated2", "part_meronym") == {("mammal.n.01", "fur.n.01")}
    opposites = stated(pocket, "stated4", "antonym")
    assert ("word:hot", "hot.a.01", "word:cold", "cold.a.01") in opposites
    assert "puppy.n.01" in pocket.query("isa(X, 'animal.n.01')")


def test_senses_are_numbered_and_counted(pocket):
    assert ("word:dog", "hound.n.01", 2) in stated(pocket, "valued3", "sense_number")
    counts = stated(pocket, "valued3", "sense_count")
    assert {("word:dog", "dog.n.01", 8), ("word:dog", "hound.n.01", 0)} <= counts
    assert [count for word, _, count in counts if word == "word:earth"] == [5 + 2]


def test_a_gloss_is_a_situation_of_its_words_in_their_base_forms(pocket):
    def words(place, synset):
        return set(pocket.query(f"{place}(X, Y)", situation=synset))

    assert {word for word, _ in words("in_definition", "earth.n.01")} == {"word:mouse"}
    example = {word for word, _ in words("in_example", "dog.n.01")}
    assert example == {"word:dog", "word:chase", "word:cat"}


def test_a_folder_with_other_line_ends_gives_the_same_world(pocket, tmp_path):
    for name, text in pocket_wordnet.files().items():
        (tmp_path / name).write_text(text, newline="\r\n")
    assert load_world(tmp_path).facts.digest == pocket.facts.digest


def test_it_is_known_for_wordnet_once_saved(pocket, example_world, tmp_path):
    pocket.save(tmp_path / "copy.world")
    assert holds_wordnet(load_world(tmp_path / "copy.world").facts)
    assert not holds_wordnet(example_world.facts)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("index.verb", None, "lacks index.verb"),
        ("data.adj", "00000000 02 a zz\n", "damaged"),
        ("data.adj", "", "damaged"),
        ("index.noun", "", "damaged"),
        ("cntlist.rev", "dog\n", "damaged"),
    ],
)
def test_a_damaged_database_is_refused(name, text, message, tmp_path):
    texts = {k: v for k, v in (pocket_wordnet.files() | {name: text}).items() if v is not None}
    with pytest.raises(DenotaError, match=message):
        load_world(pocket_wordnet.zipped(tmp_path / "bad.zip", texts))
