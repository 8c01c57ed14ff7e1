import subprocess
import sys
from pathlib import Path

import pytest

from denota import DenotaError, World, compare
from denota.api.ablation import ablate
from denota.api.scores import evaluate

EXAMPLE = Path(__file__).parents[2] / "examples" / "spatial_or_action"


def assert_each_row_is_its_own_space(board, world, rules_of, **settings):
    for facts, scores in board.lines:
        space = world.space([rules_of(name) for name in facts["features"].split(" + ")], **settings)
        score = evaluate(space, "example")
        assert (facts["rows"], facts["dimensions"], facts["total"]) == (*space.shape, space.total)
        assert scores["example"][:3] == (score.spearman, score.interval, score.covered)


@pytest.mark.parametrize("settings", [{}, {"min_count": 3, "weight": "ppmi"}])
def test_the_fifteen_rows_are_those_of_fifteen_spaces(example_world, settings):
    board = ablate(example_world, datasets="example", **settings)
    assert len({line.facts["features"] for line in board.lines}) == 15
    assert_each_row_is_its_own_space(board, example_world, str, **settings)


def test_rule_files_that_overlap_count_an_entity_once(example_world, write):
    files = {
        "red": write(
            "feature(X, bright) :- red(X).\nfeature(X, a(A)) :- attribute(X, A).", "red.pl"
        ),
        "big": write("feature(X, bright) :- large(X) ; red(X).", "big.pl"),
    }
    board = ablate(example_world, list(files.values()), "example")
    red, big, both = (line.facts["total"] for line in board.lines)
    assert both < red + big
    assert_each_row_is_its_own_space(board, example_world, lambda name: files[Path(name).stem])


def test_shared_pairs_are_the_same_for_every_row(example_world):
    def coverage(**options):
        board = ablate(example_world, "att,sit", "example", min_count=2, **options)
        return [line.scores["example"].covered for line in board.lines]

    own = coverage()
    assert min(own) < max(own)
    assert coverage(shared=True) == [min(own)] * 3


def test_the_row_that_shrinks_the_shared_pairs_is_named(example_world):
    (note,) = ablate(example_world, "sit,att", "example", min_count=2, shared=True).notes
    assert "the row att covers the fewest" in note


@pytest.mark.parametrize(("against", "base"), [("rel", "rel"), ("all", "att,rel")])
def test_rows_are_tested_as_compare_tests_them(example_world, against, base):
    att = ablate(example_world, "att,rel", "example", against=against).lines[0].scores["example"]
    alone = compare([example_world.space(base), example_world.space("att")], "example").spaces[1]
    assert (att.difference, att.p, att.compared) == (alone.difference, alone.p, alone.covered)
    assert att.p_holm == pytest.approx(2 * att.p)
    with pytest.raises(DenotaError, match="some of the rules: att, rel"):
        ablate(example_world, "att,rel", "example", against="hyp")


def test_every_row_has_the_papers_total(example_world):
    lines = ablate(example_world, datasets="example", paper=True).lines
    totals = {line.facts["features"]: line.facts["paper_total"] for line in lines}
    assert len(set(totals.values()) - {None}) == 15
    assert (totals["att"], totals["rel + sit + hyp"]) == (1_854_033, 38_571_325)


def test_a_feature_that_the_world_lacks_leaves_the_other_rows():
    world = World.from_text("S1 dog.n.01(1), cat.n.01(2), chasing(1, 2)")
    board = ablate(world, "att,rel", "example")
    assert [line.facts["total"] for line in board.lines] == [0, 2, 2]


def test_without_downloads_the_table_is_still_made(example_world):
    board = ablate(example_world, "att,rel")
    assert list(board.lines[0].scores) == ["example"]
    assert any("denota download men simlex" in note for note in board.notes)


def test_real_values_beside_the_papers(relations_world, real_data):
    names = ["MEN_dataset_lemma_form_full", "SimLex-999.txt"]
    datasets = [real_data / "judgments" / name for name in names]
    rel, sit, _ = ablate(relations_world, "rel,sit", datasets, min_count=13, paper=True).lines
    assert (rel.facts["total"], sit.facts["total"]) == (547_775, 5_140_152)
    results = [*rel.scores.values(), *sit.scores.values()]
    assert [r.spearman for r in results] == pytest.approx(
        [0.5192, 0.2486, 0.6063, 0.2073], abs=1e-3
    )
    assert [r.covered for r in results] == [811, 205, 811, 205]
    space, men = relations_world.space("rel", min_count=13), datasets[0]
    assert evaluate(space, men).other_pos == 67
    assert evaluate(space, men, strict_pos=True).covered == 811 - 67
    assert [r.paper for r in results] == [0.5499, 0.2861, 0.5294, 0.2480]


def test_the_worked_example_runs(example_world, tmp_path):
    command = [sys.executable, EXAMPLE / "run.py", "example", "example"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    sizes, scores = (
        {row.split("|")[1].strip(): row.split("|")[2:] for row in table.splitlines()[2:]}
        for table in done.stdout.split("\n\n")
    )
    totals = {name: int(cells[0].replace(",", "")) for name, cells in sizes.items()}
    assert totals["both"] == totals["spatial"] + totals["action"]
    assert totals["spatial, same size"] == pytest.approx(totals["action"], rel=0.25)
    assert list(scores) == list(totals)
    riders = example_world.space(EXAMPLE / "action.pl").explain_cell("man", "agent(riding,horse)")
    assert set(riders.entities) == example_world.query("man(X), riding(X, horse)")


def test_a_table_of_scores_is_a_frame_too():
    board = ablate("example", "att,rel", "example", against="rel")
    differences = [line.scores["example"].difference for line in board.lines]
    assert board.table.to_frame()["example difference"].to_list() == differences
    assert board.table.to_pandas()["example difference"][0] == differences[0]
