"""All of WordNet 3.0: the world against NLTK's own answers, and the recipe against people's."""

import random
import warnings
import zipfile
from collections import defaultdict

import pytest

from denota import evaluate, load_world
from denota.world.labels import tidy

NLTK_METHODS = {
    "hypernym": "hypernyms",
    "instance_hypernym": "instance_hypernyms",
    "hyponym": "hyponyms",
    "part_meronym": "part_meronyms",
    "member_holonym": "member_holonyms",
    "similar_to": "similar_tos",
    "entailment": "entailments",
    "attribute_value": "attributes",
}
NLTK_LEMMA_METHODS = {"antonym": "antonyms", "derivation": "derivationally_related_forms"}


@pytest.fixture(scope="module")
def wordnet(real_data):
    with load_world(real_data / "graphs" / "wordnet.zip") as world:
        yield world


@pytest.fixture
def nltk_wordnet(real_data, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    with zipfile.ZipFile(real_data / "graphs" / "wordnet.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda *_: None)
    with warnings.catch_warnings(action="ignore"):
        return WordNetCorpusReader(str(tmp_path / "wordnet"), None)


def test_senses_and_links_are_nltks(wordnet, nltk_wordnet):
    facts = wordnet.facts

    def table(name, label):
        """Facts by their first argument, less their situations."""
        found = defaultdict(list)
        for row in zip(*map(facts.terms, facts.labelled(name, label)[:-1]), strict=True):
            found[row[0]].append(row)
        return found

    def definitions(synsets):
        """They identify synsets, whose names NLTK's releases spell differently."""
        return sorted(tidy(synset.definition()) for synset in synsets)

    labels, entities = facts.table("names")
    defined = dict(zip(facts.entities.take(entities), facts.labels.take(labels), strict=True))
    numbers, counts = (table("valued3", label) for label in ("sense_number", "sense_count"))
    links = {label: table("stated2", label) for label in NLTK_METHODS | NLTK_LEMMA_METHODS}
    assert (len(facts.situations), len(numbers)) == (117_659, 147_306)
    sample = random.Random(0).sample(list(numbers), 300)
    for word in ["word:earth", "word:hot", "word:run", *sample]:
        for _, name, number in numbers[word]:
            lemmas = nltk_wordnet.lemmas(word[5:], name[-4].replace("s", "a"))
            synset = list(dict.fromkeys(lemma.synset() for lemma in lemmas))[number - 1]
            assert defined[name] == tidy(synset.definition())
            own = {lemma.key(): lemma.count() for lemma in lemmas if lemma.synset() == synset}
            assert (word, name, sum(own.values())) in counts[word]
            expected = {label: getattr(synset, way)() for label, way in NLTK_METHODS.items()}
            for label, way in NLTK_LEMMA_METHODS.items():
                ends = (end for lemma in synset.lemmas() for end in getattr(lemma, way)())
                expected[label] = {end.synset() for end in ends}
            for label, synsets in expected.items():
                ours = sorted(defined[row[1]] for row in links[label][name])
                assert ours == definitions(synsets), (name, label)


def test_lexicon_scores_as_the_manual_says(wordnet, real_data):
    space = wordnet.space(recipe="lexicon")
    for name, rho in (("MEN_dataset_lemma_form.test", 0.814), ("SimLex-999.txt", 0.702)):
        score = evaluate(space, real_data / "judgments" / name).to_json()
        assert score["covered"] == score["total"]
        assert score["spearman"] == pytest.approx(rho, abs=0.003)
