"""`dog.n(fido, rex)` is a slip, never a relation."""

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


def test_quotes_make_it_a_relation_that_reads_back():
    facts = World.from_text("'dog.n'(fido, rex)").facts
    assert World.from_text(written(facts)).facts.digest == facts.digest
