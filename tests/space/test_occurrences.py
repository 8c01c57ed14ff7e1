"""Spaces that count a query's answers or a rule's witnesses, against plain sets."""

import random
from collections import Counter

import pytest

from denota import DenotaError, RuleFile, World, load_space

RIDING = "S1  man.n(1), horse.n(2), man.n(3), riding(1, 2), near(1, 3)"
BY_OBJECT = {"query": "relation(R, X, Y), type(Y, T)", "rows": "R", "columns": "T"}


def cells(space):
    return {(row, column): value for row, column, value in space.to_frame(long=True).rows()}


@pytest.fixture(scope="module")
def scenes():
    """A random world, with its types and its relations."""
    chance = random.Random(0)
    types = {(x, chance.choice(["dog", "cat", "t-shirt"])) for x in [*range(20), 3, 4, 5]}
    facts = {(chance.choice(["on", "by", "has"]), *chance.sample(range(20), 2)) for _ in range(40)}
    lines = [f"S{x % 5}  '{kind}'.n({x})" for x, kind in sorted(types)]
    lines += [f"S{x % 5}  {relation}({x}, {y})" for relation, x, y in sorted(facts)]
    with World.from_text("\n".join(lines)) as world:
        yield world, types, facts


@pytest.mark.parametrize(("least_row", "least_dimension"), [(1, 1), (15, 1), (1, 15)])
def test_a_cell_counts_distinct_answers(scenes, least_row, least_dimension):
    world, types, facts = scenes
    answers = [(r, kind) for r, _, y in facts for z, kind in types if y == z]
    rows, columns = (Counter(side) for side in zip(*answers, strict=True))
    expected = Counter(
        (r, t) for r, t in answers if rows[r] >= least_row and columns[t] >= least_dimension
    )
    assert expected and (least_row == least_dimension) == (expected.total() == len(answers))
    space = world.space(**BY_OBJECT, min_row_count=least_row, min_dimension_count=least_dimension)
    assert cells(space) == expected
    assert cells(space.refit(weight="share")) == {c: n / rows[c[0]] for c, n in expected.items()}


def test_a_share_is_of_witnesses_however_many_cells_each_is_in(scenes):
    world, types, facts = scenes
    space = world.space("relations", weight="share")
    sizes = Counter(relation for relation, _, _ in facts)
    dogs = Counter(relation for relation, x, _ in facts if (x, "dog") in types)
    assert {r: cells(space)[r, "subj(dog)"] for r in sizes} == {
        r: dogs[r] / sizes[r] for r in sizes
    }


def test_a_saved_cell_opens_into_witnesses_and_a_proof(scenes, tmp_path):
    scenes[0].space(**BY_OBJECT).save(tmp_path / "a.space")
    space = load_space(tmp_path / "a.space", scenes[0])
    for column in ("dog", "t-shirt"):
        cell = space.explain_cell("on", column, 100)
        assert cell.value == cell.count == len(set(cell.witnesses)) == cells(space)["on", column]
        assert cell.proof.value and "stated in" in str(cell)


def test_a_relation_is_counted_per_fact():
    with World.from_text(RIDING) as world:
        space = world.space("relations")
        assert {cell.dimension for cell in space.salient("riding")} == {"subj(man)", "obj(horse)"}
        assert space.explain_cell("riding", "obj(man)").count == 0
        assert space.part_of_speech(space.find("riding")) is None
        with pytest.raises(DenotaError, match="over entities, not witnesses"):
            space.vector("man(X)")


def test_a_word_is_the_set_of_its_situations(pets):
    space = pets.space("situations")
    scenes = {word: {cell.dimension for cell in space.salient(word)} for word in space.rows}
    assert scenes["dog"] == scenes["att(black)"] == {"S1", "S2", "S4"}
    assert (scenes["cat"], scenes["rel(chases)"]) == ({"S2", "S3"}, {"S1", "S2"})
    assert space.similarity("chases", "dog", "inclusion") == 1
    assert space.similarity("cat", "black", "inclusion") == 0.5


def test_cells_sum_amounts_that_may_be_negative_or_cancel(pets, tmp_path):
    text = """
        occurrence(X, T, dark, 0.25) :- type(X, T), black(X).
        occurrence(X, T, dark, -0.25) :- type(X, T), orange(X), cat(X).
        occurrence(X, T, plain, -1.5) :- type(X, T), cat(X).
    """
    pets.space(RuleFile("sums.pl", text)).save(tmp_path / "a.space")
    space = load_space(tmp_path / "a.space", pets)
    assert (cells(space), space.total) == ({("dog", "dark"): 0.5, ("cat", "plain"): -3}, -2.5)
    cancelled = space.explain_cell("cat", "dark")
    assert (cancelled.value, cancelled.witnesses) == (0, ["5", "7"])
    assert cancelled.amounts == [0.25, -0.25] and "5 (0.25), 7 (-0.25)" in str(cancelled)
    assert cells(space.refit(weight="share"))["cat", "plain"] == -1.5
    with pytest.raises(DenotaError, match="negative"):
        space.refit(weight="ppmi")


def test_a_recipe_joins_witnesses_and_entities(pets, tmp_path):
    (tmp_path / "both.toml").write_text('[[block]]\nrules = "att"\n[[block]]\nrules = "situations"')
    space = pets.space(recipe=tmp_path / "both.toml")
    assert space.similarity("dog", "cat") == pytest.approx((2 / 10**0.5 + 1 / 6**0.5) / 2)
    assert space.explain_cell("cat", "S3").witnesses == ["S3"]
    assert space.explain_cell("black(X)", "att(black)").count == 3
    assert space.explain_cell("black(X)", "S1").count == 0


def test_the_command_counts_and_sums(denota_cli, tmp_path):
    (tmp_path / "w.txt").write_text(RIDING)
    query = "--query", "relation(R, X, _), type(X, T), N = 2.5", "--rows", "T", "--columns", "R"
    assert denota_cli("space", tmp_path / "w.txt", *query, "--json").json["total"] == 2
    denota_cli("space", tmp_path / "w.txt", *query, "--sum", "N", "-o", tmp_path / "a.space")
    cell = denota_cli("explain", tmp_path / "a.space", "man", "riding", "--json").json
    assert (cell["value"], len(cell["witnesses"])) == (2.5, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--query", "on(X, Y)"), "--rows R --columns T"),
        (("--rules", "rel", "--sum", "N"), "--rows R --columns T"),
        (("--query", "type(X, T)", "--rows", "T", "--columns", "Z"), "Z"),
        (("--query", "type(X, T)", "--rows", "T", "--columns", "X", "--sum", "T"), "number"),
        (("--query", "type(X, T), dog(X), cat(X)", "--rows", "T", "--columns", "X"), "no answer"),
    ],
)
def test_mistakes_are_named(denota_cli, options, message):
    outcome = denota_cli("space", "example", *options)
    assert outcome.status == 1 and message in outcome.err


def test_several_variables_make_one_label():
    with World.from_text(RIDING) as world:
        query = "relation(R, X, Y), type(X, S), type(Y, O)"
        space = world.space(query=query, rows="R,S", columns="S,O")
        assert cells(space) == {("(riding-man)", "(man-horse)"): 1, ("(near-man)", "(man-man)"): 1}
        assert space.explain_cell("riding-man", "man-horse").count == 1


@pytest.mark.filterwarnings("ignore:.*appears only once")
@pytest.mark.parametrize("witness", ["X", "R", "T", "w", "X-Y", "R-T", "f(R, X, Y)", "[T, X]"])
@pytest.mark.parametrize("amount", ["", ", 2"])
def test_sizes_are_of_distinct_witnesses(scenes, witness, amount):
    world, types, facts = scenes
    text = f"occurrence({witness}, R, T{amount}) :- relation(R, X, Y), type(Y, T)."
    answers = [{"R": r, "X": x, "Y": y, "T": t} for r, x, y in facts for z, t in types if y == z]
    lines = {(tuple(a[name] for name in witness if name in a), a["R"], a["T"]) for a in answers}
    found = world.features(RuleFile("own.pl", text)).occurrences
    rows, columns = (Counter(side for _, side in {(w[0], w[n]) for w in lines}) for n in (1, 2))
    assert dict(zip(found.rows, found.row_sizes, strict=True)) == rows
    assert dict(zip(found.dimensions, found.dimension_sizes, strict=True)) == columns
    assert found.cells.values.sum() == len(lines) * (2 if amount else 1)
