"""The rule files about WordNet, against the same sums in plain Python, and their recipes."""

from collections import Counter
from math import sqrt

import pytest

from denota import DenotaError, load_space
from denota.engine import solving
from pocket_wordnet import POINTERS, SYNSETS, part

WORDS = ["dog", "puppy", "mammal", "hot", "chilly", "heat", "earth"]


@pytest.fixture(params=["in Prolog", "as joins"])
def either_way(request, monkeypatch):
    if request.param == "as joins":
        monkeypatch.setattr(solving, "SMALL", 0)


def meanings(word):
    uses, numbers = {}, Counter()
    for synset, (names, _) in SYNSETS.items():
        if counts := [count for name, count in names.items() if name.lower() == word]:
            numbers[part(synset)] += 1
            uses[synset] = sqrt((sum(counts) + 1) / numbers[part(synset)])
    return Counter({synset: use / max(uses.values()) for synset, use in uses.items()})


def step(weights, strengths, damped=True):
    reached = Counter()
    for source, symbol, target in POINTERS:
        if source in weights and symbol in strengths:
            siblings = sum(link[:2] == (source, symbol) for link in POINTERS) if damped else 1
            reached[target] += weights[source] * strengths[symbol] / sqrt(siblings)
    return reached


def entry(world, synset, places):
    found = [world.query(f"{place}(X, Y)", situation=synset) for place in places]
    used = [word.removeprefix("word:") for answers in found for word, _ in answers]
    return [*{name.lower() for name in SYNSETS[synset][0]}, *used]


def row(space, word):
    """Raw counts, by the one argument of each dimension."""
    cells = space.salient(word, 1000)
    return {cell.dimension.partition("(")[2].strip("')"): cell.count for cell in cells}


def spread(world, weights, places):
    cells = Counter()
    for synset, weight in weights.items():
        words = entry(world, synset, places)
        for word in words:
            cells[word] += weight / sqrt(len(words))
    return cells


def test_links(pocket, either_way):
    space, strengths = pocket.space("wordnet_links"), {"+": 0.8, "~": 0.6, "&": 0.3}
    for word in WORDS:
        one = step(meanings(word), strengths)
        two = step(one, strengths)
        assert row(space, word) == pytest.approx(meanings(word) + one + two + step(two, {"@": 0.5}))


def test_antonyms(pocket, either_way):
    space = pocket.space("wordnet_antonyms")
    for word in WORDS:
        cells = meanings(word) + step(meanings(word), {"+": 0.5, "&": 0.3, "@": 0.15})
        cells.subtract(step(cells, {"!": 2}))
        assert row(space, word) == pytest.approx(cells)
    assert space.similarity("scorching", "chilly") < 0 < space.similarity("scorching", "hot")


def test_glosses(pocket, either_way):
    space = pocket.space("wordnet_glosses")
    strengths = {"&": 1.5, "~": 1, "%p": 1, "+": 0.7, "@": 0.6, "#p": 0.2}
    for word in WORDS:
        own = meanings(word)
        near = own + step(own, strengths) + step(step(own, {"@": 1}), {"@": 0.5})
        expected = spread(pocket, near, ["in_definition", "in_compound"])
        assert row(space, word) == pytest.approx(expected)


def test_contexts(pocket, either_way):
    space, places = pocket.space("wordnet_contexts"), ["in_definition", "in_example", "in_compound"]
    uses = {place: list(pocket.query(f"{place}(X, Y)")) for place in places}
    often = Counter(word for place in places for word, _ in uses[place])
    for word in WORDS[:3]:
        using = [Counter(s for w, s in uses[place] if w == f"word:{word}") for place in places]
        own = meanings(word)
        near = step(own, {"~": 1, "@": 0.5, "&": 0.5, "%p": 0.5, "#p": 0.5}, damped=False)
        cells = spread(pocket, sum(using, own + own + near + step(using[0], {"@": 0.5})), places)
        common = {other: cells[other] for other in cells if often[f"word:{other}"] >= 5}
        assert common
        assert row(space, word) == pytest.approx(common)


def test_a_likeness_opens_down_to_a_link_and_a_gloss(pocket_zip, denota_cli, tmp_path):
    path = tmp_path / "lexicon.space"
    assert denota_cli("space", pocket_zip, "--recipe", "lexicon", "-o", path).status == 0
    space = load_space(path)
    assert "gloss(fur)" in [part.dimension for part in space.explain("dog", "cat").parts]
    proof = str(space.explain_cell("dog", "gloss(fur)").proof)
    assert "hypernym" in proof
    assert "in_definition" in proof
    assert space.similarity("hot", "cold") < space.similarity("hot", "scorching")


def test_grounded_has_the_words_of_both_worlds(example_world, pocket):
    space = example_world.space(recipe="grounded", worlds={"wordnet": pocket})
    assert {"building", "scorching", "dog"} <= set(space.rows)
    assert space.similarity("dog", "puppy") > space.similarity("dog", "building")


def test_lexicon_is_not_made_of_another_world(example_world):
    with pytest.raises(DenotaError, match="counts WordNet alone"):
        example_world.space(recipe="lexicon")
