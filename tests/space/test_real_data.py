"""Spaces of Visual Genome's sample, against an independent implementation's figures."""

import pytest

from denota import evaluate, load_space, load_world


@pytest.fixture(scope="module")
def both_worlds(real_data):
    with load_world(real_data / "vg/relations.txt.gz", real_data / "vg/attributes.txt.gz") as world:
        yield world


@pytest.fixture(scope="module")
def scores(real_data):
    def score(space):
        names = "MEN_dataset_lemma_form_full", "SimLex-999.txt"
        results = [evaluate(space, real_data / "judgments" / name).to_json() for name in names]
        return [result["spearman"] for result in results], [result["covered"] for result in results]

    return score


@pytest.mark.parametrize(
    ("world", "rules", "sizes", "correlations", "pairs"),
    [
        ("relations_world", "rel", (1467, 6748, 547_775), [0.5192, 0.2486], [811, 205]),
        ("relations_world", "sit", (1467, 3640, 5_140_152), [0.6063, 0.2073], [811, 205]),
        ("both_worlds", "att", (290, 99, 171_175), [0.3492, 0.2497], [111, 44]),
        ("both_worlds", "att,rel", (1468, 6847, 718_968), [0.4956, 0.1928], [811, 205]),
        ("both_worlds", "hyp", (1467, 929, 592_674), [0.17, 0.08], [811, 205]),
        ("both_worlds", "rel,hyp", (1468, 7677, 1_140_467), [0.5190, 0.2707], [811, 205]),
        ("both_worlds", "att,rel,sit,hyp", (1468, 11_416, 6_953_249), [0.5946, 0.2465], [811, 205]),
    ],
)
def test_raw_counts(request, scores, world, rules, sizes, correlations, pairs):
    space = request.getfixturevalue(world).space(rules, min_count=13)
    assert (*space.shape, space.total) == sizes
    within = 0.03 if rules == "hyp" else 0.001  # most of hyp's pairs tie
    assert scores(space) == (pytest.approx(correlations, abs=within), pairs)


def test_ppmi_and_300_dimensions(relations_world, scores):
    space = relations_world.space("rel", min_count=13, weight="ppmi", dim=300)
    assert scores(space)[0] == pytest.approx([0.61, 0.29], abs=0.012)
    assert scores(space)[0][0] >= 0.60
    assert scores(relations_world.space(recipe="paper")) == scores(space)


def test_best_scores_as_the_manual_says(relations_world, scores):
    expected = pytest.approx([0.748, 0.411], abs=0.002), [811, 205]
    assert scores(relations_world.space(recipe="best")) == expected


def test_fasttext_vectors_without_a_header(real_data, tmp_path):
    space = load_space(real_data / "judgments" / "MEN_fasttext_vg_desc_vecs.txt")
    lines = (real_data / "judgments" / "MEN_dataset_lemma_form_full").read_text().splitlines()
    (tmp_path / "nouns.txt").write_text("\n".join(line for line in lines if line.count("-n ") == 2))
    result = evaluate(space, tmp_path / "nouns.txt").to_json()
    assert (result["spearman"], result["covered"]) == (pytest.approx(0.629, abs=0.001), 584)


def test_the_share_of_dogs_that_are_brown(both_worlds):
    shares = both_worlds.space("att", weight="share")
    assert shares.salient("dog", 1) == [("att(brown)", 357 / 2196, 357)]
