import csv
import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from denota.api.maps import word_map
from denota.api.scores import evaluate
from denota.space.space import Space


@pytest.fixture(scope="module")
def spaces(example_world, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spaces")
    for rules in ("rel", "att,rel,hyp"):
        example_world.space(rules, weight="ppmi").save(folder / rules)
    return folder / "rel", folder / "att,rel,hyp"


def test_evaluate_gives_the_apis_score_in_every_format(denota_cli, spaces, tmp_path):
    score = evaluate(spaces[0], "example")
    result = denota_cli("evaluate", spaces[0], "example", "--json", "-o", tmp_path / "t.csv").json
    assert (result["spearman"], result["covered"], result["total"]) == (
        score.value,
        score.covered,
        56,
    )
    (row,) = csv.DictReader(io.StringIO((tmp_path / "t.csv").read_text()))
    assert float(row["value"]) == score.value
    for style in ("text", "markdown", "latex"):
        assert (
            f"{score.value:.4f}"
            in denota_cli("evaluate", spaces[0], "example", "--format", style).out
        )


@pytest.mark.parametrize(
    ("name", "task", "figure", "baseline"),
    [
        ("synonyms", "synonyms", "accuracy", "chance"),
        ("categories", "categories", "purity", "chance"),
        ("priming", "priming", "related", "unrelated"),
        ("preferences", "preferences", "spearman", None),
        ("relations", "relations", "accuracy", "majority"),
        ("relations", "properties", "precision", "chance"),
    ],
)
def test_the_example_world_beats_each_tasks_baseline(
    denota_cli, spaces, name, task, figure, baseline
):
    chosen = ["--task", task] * (task != name)
    result = denota_cli(
        "evaluate", spaces[1], f"example-{name}", *chosen, "--json", "--details"
    ).json
    assert result["task"] == task
    assert result[figure] > result.get(baseline, 0.3)
    assert len(result["details"]["rows"]) == result["total"]


def test_details_cannot_steer_a_terminal(denota_cli, spaces, write):
    path = write("dog,cat,1\n\x1b[2J,=cat,2\n")
    shown = denota_cli("evaluate", spaces[0], path, "--details", "--format", "csv")
    assert r"\x1b[2J,'=cat" in shown.out


def test_compare(denota_cli, spaces):
    result = denota_cli("compare", *spaces, spaces[0], "example", "--json").json
    first, second, again = result["spaces"]
    assert second["difference"] == pytest.approx(second["spearman"] - first["spearman"])
    assert (again["difference"], again["p"]) == (0, 1)


def test_ablates_csv_has_distinct_headings(denota_cli):
    shown = denota_cli("ablate", "example", "--data", "example,example", "--format", "csv")
    header, *rows = csv.reader(io.StringIO(shown.out))
    assert (len(set(header)), len(rows)) == (12, 15)


def test_a_users_file_is_not_replaced_by_a_table_or_picture(denota_cli, spaces, write):
    for option, name in (("-o", "pairs.csv"), ("--plot", "photo.png")):
        mine = write("mine", name)
        outcome = denota_cli("evaluate", spaces[0], "example", option, mine)
        assert (outcome.status, outcome.out, mine.read_text()) == (1, "", "mine")


def test_a_table_is_saved_as_it_is_styled(denota_cli, tmp_path):
    style = ["--format", "booktabs", "--digits", 2, "--intervals", "--label", "att + rel=Both"]
    path = tmp_path / "table.tex"
    shown = denota_cli("ablate", "example", "--rules", "att,rel", *style, "-o", path).out
    assert shown == path.read_text()
    assert "\\toprule" in shown and "Both" in shown and "0.62 [0.42, 0.76]" in shown


def test_each_command_draws_its_picture(denota_cli, spaces, tmp_path):
    for expected, *command in (
        ("human score", "evaluate", spaces[0], "example", "--plot"),
        ("att + rel", "ablate", "example", "--rules", "att,rel", "--plot"),
        ("pairs", "compare", *spaces, "example", "--plot"),
        ("vehicle", "plot", spaces[0], "--categories", "example-categories", "-o"),
    ):
        assert denota_cli(*command, tmp_path / "picture.svg").status == 0
        assert ElementTree.parse(tmp_path / "picture.svg").getroot().tag.endswith("svg")
        assert expected in (tmp_path / "picture.svg").read_text("utf-8")


def test_a_map_of_a_flat_space_keeps_its_distances(dial):
    places = np.array([point[1:3] for point in word_map(dial).points])
    ratios = [
        np.linalg.norm(places[a] - places[b]) / np.linalg.norm(dial.vectors[a] - dial.vectors[b])
        for a, b in combinations(range(len(places)), 2)
    ]
    assert ratios == pytest.approx([ratios[0]] * 21, rel=1e-4)
    assert np.abs(places).max() == pytest.approx(1)


def test_a_map_goes_by_the_chosen_measure():
    line = Space.from_vectors([[1, 1], [2, 2], [5, 5]], ["a", "b", "c"])  # all one by cosine
    points = word_map(line, measure="euclidean").points
    assert [point.x for point in points] == pytest.approx([-1, -0.5, 1])


@pytest.mark.parametrize("layout", ["pca", "tsne"])
def test_a_map_keeps_clusters_together(layout):
    vectors = np.repeat(np.eye(3, 10), 8, axis=0) + np.random.default_rng(0).random((24, 10)) / 9
    space = Space.from_vectors(vectors, [f"w{n}" for n in range(24)])
    places = np.array([point[1:3] for point in word_map(space, layout=layout).points])
    nearest = np.linalg.norm(places[:, None] - places, axis=2).argsort()[:, 1]
    assert list(nearest // 8) == list(np.arange(24) // 8)


def test_a_map_takes_formulas_and_neighbours(denota_cli, spaces):
    result = denota_cli("plot", spaces[0], "black(X), dog(X)", "--around", "car", "-n", 3, "--json")
    near = denota_cli("neighbours", spaces[0], "car", "-n", 3).out
    formula, car, *others = (point["word"] for point in result.json["points"])
    assert (formula, car, len(others)) == ("black(X), dog(X)", "car", 3)
    assert all(word in near for word in others)


@pytest.mark.parametrize("words", [["$\\frac{$"], ["$\\frac{$", "_犬"]])
def test_any_word_is_drawn_as_it_is(words):
    figure = word_map(Space.from_vectors(np.ones((len(words), 2)), words)).plot()
    assert [text.get_text() for text in figure.axes[0].texts] == words
    assert figure._repr_png_().startswith(b"\x89PNG")
