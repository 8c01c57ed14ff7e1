"""Rule files as people write them: what they mean, and how mistakes are reported."""

import pytest

from denota import DenotaError, RuleFile, World, load_world

TEXT = """
S1  man.n.01(1), horse.n.01(2), horse.n.01(3), riding(1, 2), riding(1, 3), black(2), is(1, 2)
S2  male_child.n.01(4), bicycle.n.01(5), riding(4, 5), puppy.n.01(6), dog.n.01(rex), close(6)
S3  cup.n.01(7), table.n.02(8), land.n.04(9), on(7, 8), on(8, 9), on(9, 7), shell.n.01(10)
    'next to'(10, 7), blicket.n(11), orange.n.01(12), orange(7), between(7, 8, 9)
"""


@pytest.fixture(scope="module")
def world():
    return World.from_text(TEXT)


def with_rules(world, text):
    return world.with_rules(RuleFile("mine.pl", text))


@pytest.mark.parametrize(
    ("rules", "query", "answers"),
    [
        ("rider(X) :- riding(X, horse).", "rider(X)", {"1"}),
        ("rider(X) :- riding(X, horse).", "riding(rider, X)", {"2", "3"}),
        ("kid(X) :- boy(X).", "kid(X)", {"4"}),
        (":- extends(dog/1). dog(X) :- puppy(X).", "dog(X)", {"6", "rex"}),
        (":- extends(dog/1). dog(X) :- puppy(X). pet(X) :- dog(X).", "pet(X)", {"6", "rex"}),
        ("a(X) :- orange.n(X). b(X) :- on(X, orange.a).", "a(X) ; b(X)", {"12", "9"}),
        ("p(X) :- 'table.n.02'(X).", "p(X)", {"8"}),
        ("p(X) :- on(X, 8).", "p(X)", {"7"}),
        ("p(X) :- relation(on, X, 8).", "p(X)", {"7"}),
        ("over(X, Y) :- on(X, Y). over(X, Z) :- over(X, Y), on(Y, Z).", "over(X, cup)", set("789")),
        (":- extends(on/2). on(X, Z) :- on(X, Y), on(Y, Z).", "on(7, X)", set("789")),
        ("up(X) :- on(X, table). up(X) :- on(X, up).", "up(X)", set("789")),
        ("pale(X) :- \\+ black(X).", "pale(X), horse(X)", {"3"}),
        ("thing(_).", "thing(X), horse(X)", {"2", "3"}),
        ("n(N) :- aggregate_all(count, riding(_, horse), N).", "n(N)", {1}),
        ("r(X) :- riding(X, _). n(N) :- aggregate_all(count, r(_), N).", "n(N)", {2}),
        ("n(X, N) :- aggregate_all(count, riding(X, _), N).", "n(X, N), N >= 2", {("1", 2)}),
        ("n(X, N) :- aggregate_all(count, riding(X, _), N).", "n(X, 1)", {"4"}),
        ("all_of(L) :- setof(X, riding(X, horse), L).", "all_of(L)", {"['1']"}),
        ("dark(X) :- riding(X, _), forall(riding(X, Y), black(Y)).", "dark(X)", set()),
        ("p(X) :- findall(Y, horse(Y), L), include(black, L, [X]).", "p(X)", {"2"}),
        ("p(X) :- member(X, ['1', '2']), maplist([Y]>>black(Y), [X]).", "p(X)", {"2"}),
        ("s('next to'). p(X) :- relation(R, X, _), s(R).", "p(X)", {"10"}),
        ("kind(X, T) :- type(X, T).", "kind(X, horse)", {"2", "3"}),
        ("likes(rex, bones).", "likes(dog, X)", {"bones"}),
        ("p(X, Z) :- relation(between, X, _, Z).", "p(X, Z)", {("7", "9")}),
        ("p(X) :- isa(X, animal), cooccurs(X, man).", "p(X)", {"2", "3"}),
        ("p(S) :- holds(S, (horse(X), \\+ black(X))).", "p(S)", {"S1"}),
        ("hypernym(blicket, animal).", "isa(X, animal), not isa(X, mammal)", {"11"}),
        ("hypernym(dog, pal). hypernym(pal, dog).", "isa(X, pal)", {"6", "rex"}),
        (
            "p(X) :- close(X). q(X) :- shell(X). r(X) :- table(X).",
            "p(X) ; q(X) ; r(X)",
            {"6", "8", "10"},
        ),
        (":- extends(close/1). close(X) :- cup(X).", "close(X)", {"6", "7"}),
        ("p(X) :- world:ground(X), prolog:ground(X).", "p(X)", {"9"}),
        ("p(N) :- between(1, 2, M), N is M * 2.", "p(N)", {2, 4}),
        (
            "len([], 0). len([_|T], N) :- len(T, M), N is M + 1. p(N) :- len([a, b], N).",
            "p(N)",
            {2},
        ),
        (":- op(700, xfx, rides). X rides Y :- riding(X, Y).", "rides(4, Y)", {"5"}),
        (":- dynamic none/1. :- use_module(library(aggregate)).", "none(X)", set()),
        (
            ":- table far(_, _, min). far(X, Y, 1) :- on(X, Y).\n"
            "far(X, Z, N) :- far(X, Y, M), on(Y, Z), N is M + 1.",
            "far(7, X, 3) ; far(X, 7, 1)",
            {"7", "9"},
        ),
        ("star(X, X). star(X, Z) :- riding(X, Y), star(Y, Z).", "star(X, bicycle)", {"4", "5"}),
        ("r(X, Y) :- setof(Z, riding(X, Z), L), member(Y, L). p(X) :- r(X, horse).", "p(X)", {"1"}),
        ("likes('1', rex). likes('4', dog). likes('6', music).", "likes(X, dog)", {"1", "4"}),
        ("other(X, A) :- attribute(X, B), B \\== A.", "other(X, black)", {"6", "7"}),
        ("v(X, V) :- horse(X), ( riding(X, V) -> true ; V = none ).", "v(X, none)", {"2", "3"}),
        (
            "sat(dark, X) :- black(X). sat(no(F), X) :- \\+ sat(F, X). p(X) :- sat(no(dark), X).",
            "p(X), horse(X)",
            {"3"},
        ),
        ("w(X, Y, Seen) :- on(X, Y). p(X) :- w(X, table, []).", "p(X)", {"7"}),
        ("p(X) :- horse(X) & not black(X).", "p(X)", {"3"}),
        ("'big one'(X) :- black(X).", "big_one(X)", {"2"}),
        (":- extends(on/2). on(X, Y) :- on(Y, X).", "on(7, X)", {"8", "9"}),
        (
            ":- overrides(cup/1). cup(dog). cup(man). p(X) :- cup(T), type(X, T).",
            "p(X)",
            {"1", "rex"},
        ),
        (":- overrides(cup/1). cup(dog). p(X) :- on(X, cup.n).", "p(X) ; cup.n(X)", {"9", "7"}),
        ("p(X) :- relation(riding, X, horse).", "p(X)", {"1"}),
        ("p(X) :- man(X), X \\== Y, horse(Y).", "p(X)", {"1"}),
        ("p(X) :- man(X), X == 1.", "p(X)", {"1"}),
        ("p(X) :- riding(X, Y), member(Y, [bicycle, 2]).", "p(X)", {"1", "4"}),
        (
            ":- overrides(riding/2). riding(L, X) :- member(X, L). p(T) :- riding([a], T).",
            "p(T)",
            {"a"},
        ),
        (":- overrides(riding/2). riding(X, A) :- attribute(X, A).", "riding(X, black)", {"2"}),
        ("hypernym(dog, pal).", "hypernym(dog, pal), type(X, dog)", {"rex"}),
        ("hypernym(dog, pet). p(S) :- hypernym(S, pet).", "p(S)", {"dog.n.01"}),
        ("n(T, N) :- aggregate_all(count, type(_, T), N).", "n(T, 2), type(_, T)", {"horse"}),
        ("s(X, big) :- horse(X), !. s(_, small).", "s(X, small), isa(X, animal)", {"6", "rex"}),
        ("r(X, Y) :- riding(X, Y), !.", "r(X, 3) ; r(X, 5)", {"4"}),
        ("r(X, Y) :- riding(X, Y), !.", "r(X, Y), horse(Y), not black(Y)", set()),
        (
            "path(X, Y, Seen) :- on(X, Y), \\+ member(Y, Seen).\n"
            "path(X, Y, Seen) :- on(X, Z), \\+ member(Z, Seen), path(Z, Y, [Z|Seen]).\n"
            "reach(X, Y) :- path(X, Y, [X]).",
            "reach(7, Y)",
            {"8", "9"},
        ),
        ("p(A) :- man(X), format(atom(A), 'man ~w', [X]).", "p(A)", {"man 1"}),
    ],
)
@pytest.mark.filterwarnings("ignore::denota.DenotaWarning")
def test_meanings(world, rules, query, answers, either_way):
    assert with_rules(world, rules).query(query) == answers


def test_rules_follow_the_situation(world):
    ruled = with_rules(world, "walker(X) :- isa(X, animal), \\+ riding(_, X).")
    assert ruled.query("walker(X)", "S2") == {"6", "rex"}
    assert ruled.proposition("walker(X)") == {"S2"}


@pytest.mark.parametrize(
    ("rules", "cause", "column"),
    [
        ("p(X) :- man(X) black(X).", "syntax error", 15),
        ("p(X) :- man(X), ridng(X, _).", "no relation 'ridng'. Did you mean riding", 17),
        ("p(X) :- riding(X, hrose).", "Did you mean horse", 19),
        ("p(X) :- ground(X).", "both a word of this world and a Prolog predicate", 9),
        ("p(X) :- man(X), \\+ p(X).", "depends on itself", 1),
        ("fav(1). p(X) :- man(X), fav(X).", "labels are atoms", 5),
        ("prey(horse). p(X) :- riding(X, Y), prey(Y).", "lists words such as horse", 6),
        ("p(X) :- cooccurs(X, Y), dog(Y).", "labels in one place and entities in another", 9),
        ("p(H) :- type(_, T), hypernym(T, H).", "links join synsets", 9),
        ("p(X) :- riding(X, Y), number(Y).", "Prolog's number/1", 23),
        ("p(X) :- isa(X, anmal).", "neither WordNet nor this world", 9),
        ("p(X) :- dog(Y).", "X appears nowhere else", 3),
        ("not(dog(X)) :- man(X).", "a rule says what is true", 1),
        (":- extends(dog/1). dog(spot).", "cannot add one", 20),
        ("type(X, rider) :- riding(X, _).", "base predicates", 1),
        ("p(X) :- q(X, _). q(X) :- man(X).", "q/2 is not defined, but q/1 is", 9),
        ("feature(X) :- man(X).", "takes two arguments", 1),
        ("hypernym(X, pet) :- synset(_, X).", "a link is a fact", 1),
        ("p(_{a: 1}).", "dicts are not supported", 12),
        ("p(X) :- man(X), 3.", "cannot be a goal", 1),
        ("p(X) :- man(X)", "full stop", 15),
    ],
)
def test_mistakes_name_file_line_and_place(world, rules, cause, column):
    with pytest.raises(DenotaError, match=cause) as caught:
        with_rules(world, f"% é\nfine(X) :- man(X).\n{rules}\n")
    error = caught.value
    assert (error.file, error.line, error.column) == ("mine.pl", 3, column)
    assert str(error).endswith("^")


def test_a_rule_that_tests_an_argument_says_that_it_needs_one(world):
    ruled = with_rules(world, "above(X, N) :- aggregate_all(count, riding(X, _), M), M > N.")
    assert ruled.query("above(X, 1)") == {"1"}
    with pytest.raises(DenotaError, match="above/2 needs N"):
        ruled.query("above(X, N)")


def test_a_default_clause_covers_every_other_entity(world):
    found = world.features(RuleFile("r", "feature(X, a) :- horse(X), !. feature(_, b)."))
    assert found.of_entities.matrix.column_sizes.tolist() == [2, len(world.facts.entities) - 2]


def test_proofs_end_in_facts_and_lines(world):
    ruled = with_rules(world, "over(X, Z) :- over(X, Y), on(Y, Z).\nover(X, Y) :- on(X, Y).")
    proof = list(ruled.why("over(7, 7)").walk())
    assert [step.text for step in proof if not step.children] == [
        "on(7, 8)",
        "on(8, 9)",
        "on(9, 7)",
    ]
    assert [step.reason[-9:] for step in proof if step.children] == ["mine.pl:1"] * 2 + [
        "mine.pl:2"
    ]


def test_a_failed_rule_shows_its_failing_goal(world):
    ruled = with_rules(world, "p(X) :- riding(X, Y), horse(Y), black(Y).")
    steps = [(step.text, step.value) for step in ruled.why("p(X)", "4").children]
    assert steps == [("riding(4, 5)", True), ("horse(5)", False)]


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        ("s(X, big) :- horse(X), !. s(_, small).", "s(rex, small)"),
        (":- table d(_, min). d(X, 1) :- dog(X). d(X, 2) :- dog(X).", "d(rex, 1)"),
    ],
)
def test_a_proof_passes_over_what_the_loader_added(world, rules, sentence):
    assert with_rules(world, rules).why(sentence).reason == "by the rule at mine.pl:1"


def test_a_cell_opens_into_its_rule(world):
    proof = world.why_feature("rel,sit", "1", "riding(-,horse)")
    assert proof.reason.startswith("by the rule at rel:") and "riding(1, 2)" in repr(proof)
    assert world.why_feature("rel,sit", "1", "sit(horse)").value
    assert not world.why_feature("rel,sit", "1", "sit(cup)").value


def test_files_as_saved_on_windows_in_an_awkward_folder(tmp_path):
    (folder := tmp_path / "l'été, 2").mkdir()
    (folder / "base.pl").write_bytes("\ufeffbête(X) :- dog(X).\r\n".encode())
    (folder / "mine.pl").write_bytes(":- include(base).\r\n\r\np(X) :- bête(X).\r\n".encode())
    world = load_world("example", rules=str(folder / "mine.pl"))
    assert world.query("p(X)") == world.query("dog(X)")
    # A space keeps names and texts alone, and those are enough.
    kept = [RuleFile(file.name, file.text) for file in world.rule_files]
    assert World(world.facts, kept).query("p(X)") == world.query("dog(X)")


@pytest.mark.parametrize(
    ("rules", "query", "same"),
    [
        ("zz(X, Z) :- on(X, Y), on(Y, Z).", "zz(X, table)", "exists y.(on(X, y) & on(y, table))"),
        ("zz(X) :- man(X), shirt(Y), wearing(X, Y).", "zz(X)", "man(X), wearing(X, shirt)"),
        (
            "zz(X, Z) :- on(X, Y), \\+ in(X, _), on(Y, Z).",
            "zz(X, table)",
            "exists y.(on(X, y) & on(y, table)), not in(X, _)",
        ),
        (
            "zz(X, Y) :- on(X, Y). zz(X, Z) :- on(X, Y), zz(Y, Z).",
            "zz(X, table), not on(X, table), on(X, Y), on(Y, table)",
            "not on(X, table), on(X, Y), on(Y, table)",
        ),
    ],
)
def test_no_way_of_asking_a_rule_is_quadratic(relations_world, rules, query, same):
    """On the real world, each of these would otherwise meet the limit of time or memory."""
    expected = relations_world.query(same)
    assert relations_world.define(rules).query(query) == expected and expected


def test_several_files_add_up(denota_cli, tmp_path):
    (tmp_path / "a.pl").write_text(":- multifile h/1.\nh(X) :- dog(X).")
    (tmp_path / "b.pl").write_text(":- [c].")
    (tmp_path / "c.pl").write_text("h(X) :- cat(X).")
    options = ("--rules", tmp_path / "a.pl", "--rules", tmp_path / "b.pl")
    done = denota_cli("query", "example", "h(X)", *options, "--json")
    assert {"fido", "felix"} <= {answer for (answer,) in done.json["answers"]}


def test_defining_again_changes_nothing(world):
    once = world.define("rider(X) :- riding(X, _)")
    assert once.define("rider(X) :- riding(X, _)") is once
    assert once.knows("rider") and not world.knows("rider")
