import pytest

from denota.world import wordnet


def test_senses_come_in_wordnets_order():
    assert wordnet.senses("boy") == ["male_child.n.01", "boy.n.02", "son.n.01", "boy.n.04"]
    listed = [synset for noun, synset in wordnet.all_senses() if noun == "boy"]
    assert listed == wordnet.senses("boy")
    assert wordnet.senses("ground")[0] == "land.n.04"
    assert wordnet.senses("dogs") == wordnet.senses("") == wordnet.senses("zzzz") == []


def test_the_hierarchy():
    assert wordnet.parents("dog.n.01") == ["canine.n.02", "domestic_animal.n.01"]
    assert wordnet.parents("einstein.n.01") == ["physicist.n.01"]
    assert wordnet.parents("entity.n.01") == wordnet.parents("dog") == []
    assert wordnet.lemmas("dog.n.01") == ["dog", "domestic_dog", "canis_familiaris"]
    assert wordnet.is_synset("9/11.n.01")
    assert not wordnet.is_synset("dog.n.99")


def test_links_parents_and_children_agree():
    synsets, *places = wordnet.links()
    links = [(synsets[child], synsets[parent]) for child, parent in zip(*places, strict=True)]
    assert len({synset for link in links for synset in link}) == 82_115
    for synset in ["entity.n.01", "dog.n.01", "zymurgy.n.01", "'hood.n.01"]:
        assert wordnet.children(synset) == [below for below, above in links if above == synset]
        assert wordnet.parents(synset) == [above for below, above in links if below == synset]


@pytest.mark.parametrize(
    "pair",
    [
        "trees tree",
        "men man",
        "windows window",
        "leaves leaf",
        "buses bus",
        "tall_men tall_man",
        "bus bus",
        "grass grass",
        "glasses glasses",
        "pants pants",
        "zzzs zzzs",
    ],
)
def test_singular(pair):
    plural, singular = pair.split()
    assert wordnet.singular(plural) == singular
