"""Properties of random worlds, against plain sets."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from denota.world.builder import Builder
from denota.world.columns import distinct_rows
from denota.world.labels import tidy
from denota.world.readers.saved_worlds import add_facts
from denota.world.sources import facts_from_text
from denota.world.subworld import restrict
from denota.world.writers import logical_forms
from world_sets import rows, stated

IDS = st.sampled_from(
    [
        "1",
        "2",
        "10",
        "007",
        "-1",
        "9" * 18,
        "9" * 19,
        "fido",
        "_",
        "a b",
        "it's",
        "é\\",
        "x\ny",
        "S1",
    ]
)
ODD = st.text("ab_ |.n01,()#%'\"\\\0\n¬é:-", max_size=5)
LABELS = ODD | st.sampled_from(
    ["dog.n", "dog.n.02", "dog.n.00", "boy.n", "male_child.n.01", "tall", "tall.a", "dog.n.a"]
)
FACTS = st.lists(st.tuples(LABELS, st.lists(IDS, max_size=3).map(tuple), IDS), max_size=12)


def built(facts):
    builder = Builder()
    for label, entities, situation in facts:
        builder.add_situation(situation)
        if entities:
            builder.add(label, entities, situation)
    return builder.build()


@given(FACTS, st.randoms())
def test_order_and_repeats_change_nothing(facts, random):
    assert built(random.sample(facts * 2, len(facts) * 2)).digest == built(facts).digest


@given(FACTS)
def test_relations_and_domains_are_the_sets_stated(facts):
    world = built(facts)
    assert rows(world, "presence") == {(id, where) for _, ids, where in facts for id in ids}
    assert {row for row in stated(world) if len(row) > 3} == {
        (tidy(label), *ids, where) for label, ids, where in facts if len(ids) > 1 and tidy(label)
    }
    for name in world.members:
        if name in ("presence", "types", "synsets") or name.startswith("stated"):
            listed = world.table(name).T.tolist()
            assert listed == sorted(map(list, set(map(tuple, listed))))


@settings(max_examples=300)
@given(FACTS, st.lists(st.tuples(LABELS, st.integers(1, 3)), max_size=2))
def test_logical_forms_read_back_as_the_same_world(facts, declarations):
    builder = Builder()
    add_facts(world := built(facts), builder)
    for label, places in declarations:
        builder.declare(label, places)
    declared = builder.build()
    assert declarations or declared.digest == world.digest
    assert facts_from_text(logical_forms(declared)).digest == declared.digest


@given(FACTS, st.sets(IDS))
def test_a_subworld_has_its_situations_facts_and_its_entities_types(facts, wanted):
    world = built(facts)
    part = restrict(world, [code for code, name in enumerate(world.situations) if name in wanted])
    assert set(part.situations) == wanted & set(world.situations)
    assert stated(part) == {row for row in stated(world) if row[-1] in wanted}
    assert set(part.entities) == {id for id, where in rows(world, "presence") if where in wanted}
    assert rows(part, "types") == {row for row in rows(world, "types") if row[1] in part.entities}
    assert facts_from_text(logical_forms(part)).digest == part.digest


@given(st.lists(st.tuples(*[st.sampled_from([-(2**31), -1, 0, 5, 2**31 - 1])] * 6), min_size=1))
def test_rows_too_wide_for_one_integer_are_sorted(table):
    columns = list(np.array(table, np.int32).T)
    assert list(map(tuple, distinct_rows(columns).T.tolist())) == sorted(set(table))


def test_an_accent_is_one_letter_however_it_is_encoded():
    facts = facts_from_text("caf\u00e9(zo\u00eb), cafe\u0301(zoe\u0308)")
    assert stated(facts) == {("café", "zoë", "main")}
