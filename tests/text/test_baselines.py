import numpy as np
import pytest

from denota import DenotaError
from denota.api.corpora import baselines, corpus_space
from denota.api.scores import evaluate


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A thousand sentences of five words, which hold 14 co-occurrences each."""
    words = ["dog", "cat", "horse", "zebra", "sheep", "goat", "car", "truck", "man", "woman"]
    sentences = np.random.default_rng(0).choice(words, (1000, 5))
    path = tmp_path_factory.mktemp("corpus") / "farm.txt"
    path.write_text("\n".join(map(" ".join, sentences)))
    return path


def test_both_models_see_the_same_text_of_each_size(corpus):
    board = baselines(corpus, "example", sizes="1.4k,7000,1M,2M", dim=5)
    assert [tuple(line.facts.values()) for line in board.lines] == [
        (model, words, words // 5 * 14)
        for words in (500, 2500, 5000)
        for model in ("counts", "word2vec")
    ]
    for line, options in zip(board.lines[2:4], [{}, {"word2vec": "cbow"}], strict=True):
        space = corpus_space(corpus, max_words=2500, min_count=5, dim=5, **options)
        assert line.scores["example"].spearman == evaluate(space, "example").spearman
    assert "holds only 14,000 co-occurrences" in board.notes[-1]


def test_text_is_matched_to_a_worlds_space(denota_cli, corpus, example_world, tmp_path):
    space = example_world.space("rel")
    space.save(tmp_path / "rel.space")
    options = "--match", tmp_path / "rel.space", "--word2vec", "none", "--data", "example"
    world, text = denota_cli("baselines", corpus, *options, "--json").json["spaces"]
    assert (world["model"], text["model"]) == ("rel.space", "counts")
    assert world["total"] == space.total <= text["total"] < space.total + 4


def test_a_size_must_be_a_number(corpus):
    with pytest.raises(DenotaError, match="'lots' is not a size"):
        baselines(corpus, "example", sizes="2M,lots")


def test_the_space_command_counts_a_corpus(denota_cli, corpus, tmp_path):
    result = denota_cli("space", corpus, "--window", 2, "-o", tmp_path / "s", "--json").json
    assert (result["rows"], result["dimensions"], result["total"]) == (10, 10, 14_000)


def test_wikipedia_lands_on_the_papers_first_row(real_data):
    names = ["MEN_dataset_lemma_form_full", "SimLex-999.txt"]
    datasets = [real_data / "judgments" / name for name in names]
    text = real_data / "text" / "wikipedia_500k.txt"
    (line,) = baselines(text, datasets, word2vec=None, paper=True).lines
    assert [result.paper for result in line.scores.values()] == [0.081, 0.050]
    for result in line.scores.values():
        assert result.spearman == pytest.approx(result.paper, abs=0.03)
    by_default = corpus_space(text)
    for dataset, result in zip(datasets, line.scores.values(), strict=True):
        assert evaluate(by_default, dataset).spearman == result.spearman


def test_a_real_treebank_gives_two_counts_for_each_dependency(real_data):
    path = real_data / "text" / "en_ewt-ud-dev.conllu"
    fields = [line.split("\t") for line in path.read_text("utf-8").split("\n")]
    objects = sum(len(row) == 10 and row[7] == "obj" for row in fields)
    assert corpus_space(path, context="typed", relations="obj").total == 2 * objects
