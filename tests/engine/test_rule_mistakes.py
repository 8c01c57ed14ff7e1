"""Rules that cannot mean what was meant are refused, or noted, with their line and the cause."""

import pytest

from denota import DenotaError, DenotaWarning, RuleFile, World
from rule_worlds import BURDEN, PETS, TABLES, world_of

pytestmark = pytest.mark.usefixtures("either_way")


@pytest.mark.parametrize(
    ("facts", "rules", "cause"),
    [
        (
            "on(1,2), on(2,3)",
            "above(X,Y) :- on(X,Y), !.\nabove(X,Z) :- on(X,Y), above(Y,Z).",
            "a.pl:1: .*drop the cut",
        ),
        (
            "up(1,2), on(2,3)",
            "up(X,Y) :- on(X,Y).",
            r"a.pl:1: .*extends\(up/2\).*overrides\(up/2\)",
        ),
        ("cowboy.n(1), horse.n(3), riding(2,3)", "riding(X, horse) :- cowboy(X).", "also a word"),
        (
            TABLES,
            BURDEN + "b(X) :- aggregate_all(max(N), burden(X,N), M), burden(X,M).",
            "a.pl:2: is this over every X",
        ),
        (PETS, "p(X) :- dog(X)\n\n% next\nq(X) :- cat(X).", "a.pl:1: syntax error"),
        (PETS, "p(X) :- dog(X).\n/* note\n\nq(X) :- cat(X).", "a.pl:2: .*never closed"),
        (PETS, 'p(X) :- type(X, "dog").', "can be no id or label"),
        ("is(1,2), man.n(1)", "p(Y) :- man(X), is(X,Y), man(Y).", "world:is"),
        ("on(1,2)", "r(X,X) :- !. r(X,Z) :- on(X,Y), r(Y,Z).", "drop the cut"),
        (PETS, "p(X) :- dog(X), Y > 2.", "nothing gives Y a value"),
        (PETS, "kind('Dog'). p(X) :- type(X,T), kind(T).", "lower case"),
    ],
)
@pytest.mark.filterwarnings("ignore::denota.DenotaWarning")
def test_refusals(facts, rules, cause):
    with pytest.raises(DenotaError, match=cause):
        world_of(facts, rules)


@pytest.mark.parametrize(
    "rules",
    [
        "e(random(1000000)). r(N) :- e(E), N is E.",
        "e(cputime). r(N) :- dog(_), e(E), N is E.",
        "r(N) :- E =.. [random, 1000000], N is E.",
        "r(N) :- dog(_), atom_concat(cpu, time, E), N is E + 1.",
        "e(random_float). r(N) :- aggregate_all(sum(E), e(E), N).",
        "e(random_float). r(N) :- dog(_), aggregate_all(sum(E), e(E), N).",
        "e(random_float). r(N) :- findall(E, e(E), L), sum_list(L, N).",
    ],
)
def test_no_answer_is_random(rules):
    with pytest.raises(DenotaError, match="not allowed"):
        world_of(PETS, rules).query("r(N)")


@pytest.mark.parametrize(
    ("rules", "note"),
    [
        ("c(X) :- type(X,T), member(T, [dog, dgo]).", "a.pl:1: this world has no type 'dgo'"),
        ("c(X) :- dog(X), cat(Other).", "a.pl:1: Other appears only once"),
    ],
)
def test_notes_are_warnings_too(rules, note):
    with pytest.warns(DenotaWarning, match=note) as caught:
        assert World.from_text(PETS, RuleFile("a.pl", rules)).notes[0].startswith(note)
    assert caught[0].filename == __file__


def test_an_error_in_a_sum_names_its_line():
    with pytest.raises(DenotaError, match=r"^a\.pl:2: Arithmetic"):
        world_of(PETS, "\np(N) :- aggregate_all(sum(T), type(_,T), N).").query("p(N)")
