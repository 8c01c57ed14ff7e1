"""What rule files derive, against plain sets, however the world is split."""

import json
import os
import subprocess
import sys

import pytest

from denota import DenotaError, RuleFile, World
from denota.engine import features, solving
from denota.engine.columns import run
from denota.files.resources import cache_folder
from denota.world import wordnet
from denota.world.builder import Builder
from denota.world.labels import synset_type, tidy
from toy_worlds import cells, grouped, random_toy


@pytest.mark.parametrize("seed", range(4))
def test_shipped_files_agree_with_sets(seed, either_way):
    toy = random_toy(seed, situations=12, size=4)
    world, types = toy.world("att,rel,sit,hyp,syn,predicates", seed), grouped(toy.types)
    found = world.features()

    att = {(x, f"att({a})") for x, a, _ in toy.attributes}
    rel = {(x, f"{r}(-,{t})") for r, x, y, _ in toy.relations for t in types[y]}
    rel |= {(y, f"{r}({t},-)") for r, x, y, _ in toy.relations for t in types[x]}
    hyp = {(x, f"hyp({synset_type(p)})") for x, s in toy.synsets for p in wordnet.parents(s)}
    syn = {(x, f"syn({t})") for x, t in toy.types}
    sit = {(s, f"sit({t})") for x, s in toy.presence for t in types[x]}
    assert cells(world, found.of_entities) == att | rel | hyp | syn
    assert cells(world, found.of_situations, "situations") == sit
    assert cells(world, found.targets) == toy.types | att | rel | hyp


def pairs(toy, label=None):
    return {(x, y) for r, x, y, _ in toy.relations if label in (None, r)}


def closure(edges):
    while longer := {(x, z) for x, y in edges for w, z in edges if y == w} - edges:
        edges = edges | longer
    return edges


def having(toy, word):
    return {entity for (entity,) in toy.extensions()[word]}


# Each rule file, and its meaning in plain sets.
RULES = {
    "join": (
        "feature(X, two(T)) :- on(X, Y), relation(_, Y, Z), Z \\== X, type(Z, T).",
        lambda toy: {
            (x, f"two({t})")
            for x, y in pairs(toy, "on")
            for w, z in pairs(toy)
            for v, t in toy.types
            if y == w and z == v and z != x
        },
    ),
    "negation": (
        "feature(X, plain) :- \\+ black(X).",
        lambda toy: {(x, "plain") for x in toy.domain() - having(toy, "black")},
    ),
    "degree": (
        "feature(X, degree(N)) :- aggregate_all(count, on(X, _), N).",
        lambda toy: {(x, f"degree({len(grouped(pairs(toy, 'on'))[x])})") for x in toy.domain()},
    ),
    "recursion": (
        "over(X, Y) :- on(X, Y). over(X, Z) :- over(X, Y), over(Y, Z).\n"
        "feature(X, over(T)) :- over(X, Y), type(Y, T).",
        lambda toy: {
            (x, f"over({t})") for x, y in closure(pairs(toy, "on")) for z, t in toy.types if y == z
        },
    ),
    "ids as dimensions": (
        "feature(X, by(N)) :- near(X, Y), atom_length(Y, N).",
        lambda toy: {(x, f"by({len(y)})") for x, y in pairs(toy, "near")},
    ),
    "cooccurs": (
        "feature(X, with(T)) :- cooccurs(X, T).",
        lambda toy: {
            (x, f"with({t})")
            for x, s in toy.presence
            for y, t in toy.types
            if y != x and (y, s) in toy.presence
        },
    ),
    "holds": (
        "dark(X) :- black(X). feature(X, lit) :- in_situation(X, S), holds(S, \\+ dark(_)).",
        lambda toy: {(x, "lit") for x, s in toy.presence if not toy.extensions(s)["black"]},
    ),
    "cut": (
        "feature(X, dark) :- black(X), !. feature(X, light) :- tall(X).",
        lambda toy: (
            {(x, "dark") for x in having(toy, "black")}
            | {(x, "light") for x in having(toy, "tall") - having(toy, "black")}
        ),
    ),
    "if-then-else": (
        "feature(X, C) :- ( black(X) -> C = dark ; C = light ).",
        lambda toy: {(x, "dark" if x in having(toy, "black") else "light") for x in toy.domain()},
    ),
    "a table of labels": (
        "mine(on). mine(under). feature(X, R) :- relation(R, X, _), mine(R).",
        lambda toy: {(x, "on") for x, _ in pairs(toy, "on")},
    ),
    "one rare relation": (
        "feature(X, T) :- dog(X), ( near(X, Y), type(Y, T) ; \\+ near(_, X), T = alone ).",
        lambda toy: (
            {
                (x, t)
                for x, y in pairs(toy, "near")
                for z, t in toy.types
                if y == z and x in having(toy, "dog")
            }
            | {(x, "alone") for x in having(toy, "dog") - {y for _, y in pairs(toy, "near")}}
        ),
    ),
    "both ends of a relation": (
        "feature(Y, f(R, A)) :- relation(R, X, Y), X \\== Y, attribute(X, A), \\+ dog(Y).\n"
        "feature(X, itself(T)) :- type(Y, T), on(X, Y), X = Y.",
        lambda toy: (
            {
                (y, f"f({r},{a})")
                for r, x, y, _ in toy.relations
                for z, a, _ in toy.attributes
                if x == z and x != y and y not in having(toy, "dog")
            }
            | {(x, f"itself({t})") for x, t in toy.types if (x, x) in pairs(toy, "on")}
        ),
    ),
    "labels alone": (
        "feature(X, both(T, N)) :- type(X, T), aggregate_all(count, attribute(X, _), N).",
        lambda toy: {
            (x, f"both({t},{len({a for y, a, _ in toy.attributes if y == x})})")
            for x, t in toy.types
        },
    ),
    "world-wide count": (
        "feature(X, of(N)) :- type(X, T), aggregate_all(count, type(_, T), N).",
        lambda toy: {(x, f"of({sum(u == t for _, u in toy.types)})") for x, t in toy.types},
    ),
    "join across situations": (
        "feature(X, like(A)) :- type(X, T), type(Y, T), attribute(Y, A).",
        lambda toy: {
            (x, f"like({a})")
            for x, t in toy.types
            for y, a, _ in toy.attributes
            if (y, t) in toy.types
        },
    ),
    "a helper that looks elsewhere": (
        "dogs :- dog(_). feature(X, f) :- dogs, cat(X).",
        lambda toy: {(x, "f") for x in having(toy, "cat") if having(toy, "dog")},
    ),
    "negation that looks elsewhere": (
        "feature(X, f(T)) :- type(X, T), \\+ (type(Y, T), Y @< X).",
        lambda toy: {
            (min(xs), f"f({t})") for t, xs in grouped((t, x) for x, t in toy.types).items()
        },
    ),
    "a closure that looks elsewhere": (
        "seen(T) :- type(_, T).\n"
        "feature(X, n(N)) :- tall(X), include(seen, [dog, paris], L), length(L, N).",
        lambda toy: {
            (x, f"n({sum(bool(having(toy, t)) for t in ('dog', 'paris'))})")
            for x in having(toy, "tall")
        },
    ),
}


@pytest.mark.parametrize("name", RULES)
def test_no_result_depends_on_workers_or_pieces(name, either_way, monkeypatch):
    text, meaning = RULES[name]
    for seed, workers, size in ((0, 1, 10**6), (1, 2, 3)):
        monkeypatch.setattr(solving, "_CALLS_IN_A_REQUEST", size)
        monkeypatch.setattr(run, "MOST_ROWS", size)
        toy = random_toy(seed, situations=15, size=4, recurring=0.15)
        world = toy.world(RuleFile("mine.pl", text), seed)
        assert cells(world, world.features(workers=workers).of_entities) == meaning(toy)


def test_a_world_wide_count_is_feasible_on_the_real_world(relations_world):
    rule = "feature(X, of(N)) :- type(X, T), aggregate_all(count, type(_, T), N)."
    found = relations_world.features(RuleFile("count.pl", rule)).of_entities
    buildings = relations_world.query("type(X, building)")
    (column,) = set(found.matrix.to_sparse()[buildings.entity_codes()].indices)
    assert found.labels[column] == f"of({len(buildings)})"


def test_ids_are_atoms_and_can_be_dimensions():
    world = World.from_text("S1 dog.n(1), on(1, 20)")
    rules = RuleFile("r", "feature(X, on(Y)) :- on(X, Y). feature(X, atom) :- dog(X), atom(X).")
    assert world.features(rules).of_entities.labels == ["atom", "on('20')"]


def test_different_terms_are_different_dimensions():
    terms = ["3", "'3'", "a-b", "'a-b'", "f(a)", "'f(a)'", '"a"', "a", "3.0", "[]", "'[]'"]
    rules = RuleFile("r", f"feature(X, D) :- dog(X), member(D, [{', '.join(terms)}]).")
    assert len(World.from_text("dog.n(d1)").features(rules).of_entities.labels) == len(terms)


def test_a_cut_in_one_file_leaves_another_alone():
    files = [RuleFile(name, f"feature(X, {name}) :- dog(X), !.") for name in ("a", "b")]
    assert World.from_text("dog.n(d1)").features(files).of_entities.labels == ["a", "b"]


def test_every_real_label_survives_the_trip(real_data, tmp_path):
    labels = set()
    for path in (real_data / "vg" / "frequencies").iterdir():
        lines = path.read_bytes().decode().split("\n")
        labels |= {tidy(line.rpartition("\t")[0]) for line in lines}
    labels = sorted(label for label in labels if label)
    builder = Builder()
    for number, label in enumerate(labels):
        builder.add(label, [str(number), "0"], "S1")
    World(builder.build()).save(tmp_path / "labels.world")
    script = (
        "import denota, json, sys\n"
        "text = 'label(L) :- relation(R, _, _), atom_codes(R, C), atom_codes(L, C).'\n"
        "rules = denota.RuleFile('r', text)\n"
        "print(json.dumps(list(denota.load_world(sys.argv[1], rules=rules).query('label(L)'))))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "labels.world"],
        env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
        check=True,
    )
    assert len(labels) > 60_000
    assert sorted(json.loads(done.stdout)) == labels


def test_the_hash_seed_changes_nothing(tmp_path):
    script = (
        "import denota\n"
        "found = denota.load_world('example').features('rel,hyp,att').of_entities\n"
        "print(found.labels, found.matrix.columns.tolist())"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            env={**os.environ, "PYTHONHASHSEED": seed, "DENOTA_CACHE": str(tmp_path / seed)},
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1 and b"on(-,building)" in outputs.pop()


class TestCache:
    @pytest.fixture(autouse=True)
    def derived(self, monkeypatch, tmp_path):
        """The hooks that had to be derived."""
        monkeypatch.setenv("DENOTA_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(solving, "SMALL", 0)
        hooks, derive = [], features._extension
        monkeypatch.setattr(features, "_extension", lambda *a: hooks.append(a[1]) or derive(*a))
        return hooks

    def test_only_an_edited_file_is_derived_again(self, example_world, derived, tmp_path):
        mine, colours = tmp_path / "mine.pl", tmp_path / "colours.pl"
        mine.write_text(":- include(colours).\nfeature(X, c(C)) :- attribute(X, C), colour(C).")
        colours.write_text("colour(red).")
        example_world.features(["rel", mine])
        derived.clear()
        assert "c(red)" in example_world.features([mine, "rel"]).of_entities.labels
        assert [key.name for key in derived] == ["target"]  # the types, which are not cached
        colours.write_text("colour(blue).")
        labels = example_world.features(["rel", mine]).of_entities.labels
        assert "c(blue)" in labels and "c(red)" not in labels
        assert [key.name for key in derived].count("feature") == 1

    def test_another_world_or_link_is_a_miss(self):
        assert World.from_text("dog.n(a1)").features("syn").of_entities.labels == ["syn(dog)"]
        cat = World.from_text("cat.n(a1)")
        assert cat.features("syn").of_entities.labels == ["syn(cat)"]
        assert cat.features("hyp").of_entities.labels == ["hyp(feline)"]
        linked = cat.features(["hyp", RuleFile("links", "hypernym(cat, pet).")])
        assert linked.of_entities.labels == ["hyp(feline)", "hyp(pet)"]

    @pytest.mark.parametrize("damage", ["cut", "flip", "swap"])
    def test_a_damaged_entry_is_derived_again(self, example_world, damage):
        right = cells(example_world, example_world.features("rel").of_entities)
        entries = {path: path.read_bytes() for path in cache_folder("features").iterdir()}
        for (path, data), other in zip(entries.items(), reversed(entries.values()), strict=True):
            flipped = data[:-900] + bytes([data[-900] ^ 1]) + data[-899:]
            path.write_bytes({"cut": data[:-40], "flip": flipped, "swap": other}[damage])
        assert cells(example_world, example_world.features("rel").of_entities) == right

    def test_it_is_bounded(self, example_world, monkeypatch):
        monkeypatch.setenv("DENOTA_CACHE_GB", str(40_000 / 2**30))
        example_world.features("att,rel,sit,hyp,syn")
        sizes = [path.stat().st_size for path in cache_folder("features").iterdir()]
        assert 0 < sum(sizes) <= 40_000 and len(sizes) < 6

    def test_trusted_rules_with_effects_are_never_cached(self, tmp_path):
        (colour := tmp_path / "colour.txt").write_text("red")
        text = f"feature(X, C) :- dog(X), read_file_to_string('{colour.as_posix()}', C, [])."
        world = World.from_text("dog.n(d1)", RuleFile("r", text), trust=True)
        assert world.features().of_entities.labels == ['"red"']
        colour.write_text("blue")
        assert world.features().of_entities.labels == ['"blue"']


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("feature(X, f(Y)) :- dog(X).", "not ground"),
        ("feature(X, f(Y)) :- dog(X), length(Y, 1).", "must be ground"),
        ("feature(D, X) :- dog(X), D = wrong.", "must be an id"),
        ("feature(T, X) :- dog(X), atom_concat(X, s, T).", "must be an id"),
        ("feature(X, N) :- type(X, T), N is T + 1.", "Arithmetic"),
    ],
)
@pytest.mark.filterwarnings("ignore::denota.DenotaWarning")
def test_a_bad_feature_is_reported_with_its_line(rule, cause, either_way):
    with pytest.raises(DenotaError, match=f"mine.pl:2: .*{cause}"):
        World.from_text("dog.n(d1)").features(RuleFile("mine.pl", f"% first\n{rule}"))
