"""New worlds from old, and worlds sent to other processes."""

import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from operator import methodcaller

import pandas as pd
import pytest

from denota import DenotaError, World, load_world
from world_sets import rows, stated

PARK = "S1 dog.n(fido), brown(fido), on(fido, mat), age(fido) = 7\nS2 brown(fido), cat.n.01(tom)"


def text_of(facts):
    return "\n".join(f"{situation} {fact}" for situation, fact in facts)


@pytest.mark.parametrize("seed", range(15))
def test_adding_and_removing_agree_with_sets(seed):
    pick = random.Random(seed)
    shapes = ["tall({})", "on({}, {})", "gives({}, {}, 7)", "age({}) = 7", "far({}, {}) = 0.5"]

    def some():
        return {
            (pick.choice(["S1", "S2"]), pick.choice(shapes).format(*pick.choices("ab1", k=2)))
            for _ in range(12)
        }

    first, second = some(), some()
    world, whole = World.from_text(text_of(first)), World.from_text(text_of(first | second))
    assert world.add(text_of(second)).facts.digest == whole.facts.digest
    assert (world | World.from_text(text_of(second))).facts.digest == whole.facts.digest
    left = whole.remove(text_of(second)).facts
    assert stated(left) == stated(World.from_text(text_of(first - second)).facts)
    assert rows(left, "presence") == rows(whole.facts, "presence")


def test_the_old_world_is_unchanged_and_the_new_has_no_sources():
    world = load_world("example")
    digest, bigger = world.facts.digest, world.add("unicorn.n(u)")
    assert (world.facts.digest, world.sources, bigger.sources) == (digest, ("example",), ())
    assert rows(bigger.facts, "boxes") == rows(world.facts, "boxes")
    assert (world | world).facts.cache_key == world.facts.cache_key


def test_a_fact_in_no_situation_goes_from_all_and_its_word_is_still_known():
    with World.from_text(PARK).remove("brown(fido), cat(tom)") as world:
        assert not world.query("brown(X) ; cat(X)")
        assert rows(world.facts, "synsets") == {("dog.n.01", "fido")}


def test_an_added_word_is_of_the_kind_that_the_world_has():
    facts = World.from_text(PARK).add("Dog(rex), brown(rex), cat.a(rex), fox(rex)").facts
    assert ("dog.n.01", "rex") in rows(facts, "synsets")
    assert {row[0] for row in stated(facts) if "rex" in row} == {"brown", "cat", "fox"}


def test_removing_an_entity():
    facts = World.from_text(PARK).remove("S1 [fido]").facts
    assert stated(facts) == {("brown", "fido", "S2")}
    assert World.from_text(PARK).remove("[fido]").facts.entities.texts == ["mat", "tom"]


def test_frames_name_entities_by_id():
    link = pd.DataFrame({"scene": ["S2"], "subject": "fido", "relation": "by", "object": "tom"})
    world = World.from_text(PARK).add(link)
    assert ("by", "fido", "tom", "S2") in stated(world.facts)
    assert stated(world.remove(link).facts) == stated(World.from_text(PARK).facts)
    assert rows(world.remove(link).facts, "types") == {("dog", "fido"), ("cat", "tom")}


@pytest.mark.parametrize("fact", ["S2 on(fido, mat)", "age(fido) = 8", "cat.n(fido)", "[rex]"])
def test_what_is_not_there_cannot_be_removed(fact):
    with pytest.raises(DenotaError, match="cannot be removed"):
        World.from_text(PARK).remove(fact)


def test_a_union_has_the_rules_of_both():
    first = World.from_text("tall(a)").define("p(X) :- tall(X)")
    second = World.from_text("tall(b), short(c)").define("q(X) :- short(X)")
    with first, second, first | second as both:
        assert set(both.query("p(X) ; q(X)")) == {"a", "b", "c"}
    with pytest.raises(TypeError):
        first | "tall(b)"


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_world_goes_to_a_process_pool_with_its_rules(method, tmp_path):
    World.from_text(PARK).save(tmp_path / "park.world")
    with load_world(tmp_path / "park.world").define("pet(X) :- dog(X)") as world:
        assert pickle.loads(pickle.dumps(world)).sources == world.sources
        with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
            assert pool.submit(methodcaller("knows", "pet"), world).result()
        assert set(world.query("pet(X)")) == {"fido"}
