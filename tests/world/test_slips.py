"""Lines that the grammar could read, but not as their author meant."""

import pytest

from denota import DenotaError, World
from denota.world.readers import logical_forms
from denota.world.writers import logical_forms as written


@pytest.mark.parametrize("threshold", [0, 10**6], ids=["masked", "whole"])
@pytest.mark.parametrize("fact", ["dog.n(fido, rex)", "dog.n.01(1,2)"])
def test_a_type_of_two_entities_is_refused(fact, threshold, monkeypatch):
    monkeypatch.setattr(logical_forms, "_WORTH_MASKING", threshold)
    with pytest.raises(DenotaError, match=r":2: a type is said of one entity"):
        World.from_text(f"cat.n(3)\n{fact}")


def test_a_heading_in_brackets_is_not_an_entity():
    with pytest.raises(DenotaError, match=r":1: brackets state an entity"):
        World.from_text("[S1]\ndog.n(fido)\n[S2]\ncat.n(tom)")
    assert list(World.from_text("[fido]").facts.entities) == ["fido"]


def test_quotes_make_it_a_relation_that_reads_back():
    facts = World.from_text("'dog.n'(fido, rex)").facts
    assert World.from_text(written(facts)).facts.digest == facts.digest
