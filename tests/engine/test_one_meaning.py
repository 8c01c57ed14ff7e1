"""Rules that plain Prolog gets wrong in silence: each denotes one set, however it is asked."""

import pytest

from denota import DenotaError, RuleFile, World
from rule_worlds import BURDEN, PETS, TABLES, world_of
from toy_worlds import cells

pytestmark = pytest.mark.usefixtures("either_way")

ARGMAX = [
    "aggregate_all(max(N,X), burden(X,N), max(_,X))",
    "limit(1, order_by([desc(N)], burden(X,N)))",
    "once(order_by([desc(N)], burden(X,N)))",
    "findall(N-Y, burden(Y,N), L), max_member(_-X, L)",
    "findall(N-X, burden(X,N), L), max_member(_-X, L)",
    "setof(N-X, burden(X,N), L), last(L, _-X)",
    "aggregate_all(max(N-Y), burden(Y,N), _-X)",
    "aggregate_all(max(N), burden(_,N), M), burden(X,M)",
    "burden(X,N), \\+ (burden(_,M), M > N)",
]
MEM = "mem(X,[X|_]). mem(X,[_|T]) :- mem(X,T).\n"


@pytest.mark.parametrize("body", ARGMAX)
def test_what_is_computed_is_an_output(body):
    world = world_of(TABLES, f"{BURDEN}busiest(X) :- {body}.\nfeature(X, busy) :- busiest(X).")
    assert world.query("busiest(X), red(X)") == set()
    assert world.query("table(X), not busiest(X)") == {"t2", "t3"}
    assert world.query("busiest(X)") == {"t1"}
    assert world.query("busiest(table)") and not world.query("busiest(t2)")
    assert cells(world, world.features().of_entities) == {("t1", "busy")}
    assert world.why("busiest(t1)").value


@pytest.mark.parametrize(
    ("facts", "rules", "query", "answers"),
    [
        (
            "dog.n(1), red(1), cat.n(2), tall(2), [3]",
            "look(X,A) :- attribute(X,A), !. look(_, plain).",
            "look(X, plain)",
            {"3"},
        ),
        (
            "horse.n(1), cat.n(2)",
            "size(X,big) :- horse(X), !. size(_,little). r(X) :- size(X,little).",
            "r(X)",
            {"2"},
        ),
        (
            "horse.n(1), cat.n(2)",
            "size(X,S) :- ( horse(X), !, S = big ; S = little ). r(X) :- size(X,little).",
            "r(X)",
            {"2"},
        ),
        (TABLES, "odd(X) :- red(X), !, fail. odd(X) :- table(X).", "odd(X)", {"t1", "t3"}),
        (
            TABLES,
            "how(X,Y,touching) :- on(X,Y), !. how(_,_,apart).",
            "how(c1,Y,apart), table(Y)",
            {"t2", "t3"},
        ),
        (
            TABLES,
            "how(X,Y,H) :- ( on(X,Y) -> H = touching ; H = apart ).",
            "how(X,t1,touching)",
            {"c1", "c2"},
        ),
        (
            "on(1,2), on(2,3)",
            "root(X,X) :- \\+ on(X,_), !. root(X,R) :- on(X,Y), root(Y,R).",
            "root(X,3)",
            set("123"),
        ),
        ("on(1,2), on(2,3)", "win(X) :- on(X,Y), \\+ win(Y).", "win(X)", {"2"}),
        (
            "on(1,2), on(2,3)",
            "deep(X,0) :- \\+ on(X,_). deep(X,N) :- on(X,Y), deep(Y,M), N is M+1.",
            "deep(X,2)",
            {"1"},
        ),
        (
            "on(1,2), on(2,3), on(3,1)",
            "within(X,X,_). within(X,Z,N) :- N > 0, on(X,Y), M is N-1, within(Y,Z,M).",
            "within(1,Z,1)",
            set("12"),
        ),
        (
            "on(1,2), on(2,3)",
            "even(X) :- \\+ on(X,_). even(X) :- on(X,Y), odd(Y). odd(X) :- on(X,Y), even(Y).",
            "even(X)",
            set("13"),
        ),
        (
            TABLES,
            "used(t1). spare(X) :- \\+ used(X). r(X) :- spare(X), table(X).",
            "r(X)",
            {"t2", "t3"},
        ),
        (
            TABLES,
            "differ(A,B) :- A \\= B. pair(X,Y) :- differ(X,Y), table(X), table(Y).",
            "N = |{x, y | pair(x,y)}|",
            {6},
        ),
        (TABLES, "q(X) :- \\+ red(X), table(X).", "q(X)", {"t1", "t3"}),
        (TABLES, "q(X) :- on(X,Y), Y = table.", "q(X)", {"c1", "c2", "c3"}),
        (TABLES, "q(X) :- on(X,Y), Y \\= red.", "q(X)", {"c1", "c2"}),
        (TABLES, "q(X) :- ( on(X,Y) ; on(Y,X) ), \\+ red(Y).", "q(X)", {"c1", "c2", "t1", "t2"}),
        (TABLES, "n(X,N) :- aggregate_all(count, (on(X,_) ; on(_,X)), N).", "n(t1,N)", {2}),
        (TABLES, "n(X,N) :- findall(Y, on(Y,X), L), length(L,N).", "n(X,0), table(X)", {"t3"}),
        (
            TABLES,
            BURDEN + "r(X,R) :- burden(X,N), N > 0, R is 1/N.",
            "r(X,R)",
            {("t1", 0.5), ("t2", 1)},
        ),
        (
            TABLES,
            BURDEN + "r(S,M) :- aggregate_all(r(sum(N),max(N)), burden(_,N), r(S,M)).",
            "r(S,M)",
            {(3, 2)},
        ),
        (TABLES, "lacks(X,A) :- \\+ attribute(X,A).", "lacks(t1,A)", {"red"}),
        (TABLES, "n(T,N) :- aggregate_all(count, type(_,T), N).", "n(T,3)", {"cup", "table"}),
        (PETS, "a(X) :- holds('S1', \\+ black(X)).", "a(X)", {"tom"}),
        (PETS, "mine(rex). a(X) :- holds('S1', mine(X)).", "a(X)", set()),
        (
            "w1: smoke(john)\nw2: smoke(bill)\nw3: smoke(sue)",
            "acc(w1,w1). acc(w1,w2). may(X) :- acc(w1,S), holds(S, smoke(X)).",
            "may(X)",
            {"bill", "john"},
        ),
        (TABLES, MEM + "s(S) :- aggregate_all(sum(X), mem(X,[1,1,2]), S).", "s(S)", {4}),
        (TABLES, MEM + "s(S) :- red(_), aggregate_all(sum(X), mem(X,[1,1,2]), S).", "s(S)", {4}),
        (TABLES, MEM + "s(X) :- once(mem(X,[red,blue])).", "s(X)", {"red"}),
        (TABLES, MEM + "s(X,C) :- red(X), once(mem(C,[red,blue])).", "s(t2,C)", {"red"}),
        (
            TABLES,
            "c(red). c(blue). s(X,L) :- red(X), findall(C, (c(C) ; C = amber), L).",
            "s(t2,L)",
            {"[red,blue,amber]"},
        ),
        (
            TABLES,
            "mine(t1). mine(t2). yours(t1). ours(X) :- mine(X) ; yours(X).\n"
            "n(N) :- aggregate_all(count, ours(_), N).",
            "n(N)",
            {2},
        ),
        (
            TABLES,
            "e(a,b). e(b,a). path(X,Y) :- e(X,Y). path(X,Z) :- e(X,Y), path(Y,Z).",
            "path('a',Y)",
            set("ab"),
        ),
        (
            TABLES,
            "f(0,1). f(N,F) :- N > 0, M is N-1, f(M,G), F is N*G.",
            "f(25,F)",
            {15511210043330985984000000},
        ),
        ("man.n(1), motorcycle.n.01(2)", "r(X) :- cooccurs(X, bike).", "r(X)", {"1"}),
        (PETS, "kind('canine.n.02'). r(X) :- kind(K), isa(X,K).", "r(X)", {"fido", "rex"}),
        (
            "loves(John, Mary), loves(Bill, Sue)",
            "admirer(X) :- loves(X, Mary).",
            "admirer(X)",
            {"John"},
        ),
        ("jersey.n(1), '7'(1)", "b(X) :- attribute(X,A), member(A,[7,10]).", "b(X)", {"1"}),
        (PETS, "c(X) :- type(X,T), member(T, ['Dog']).", "c(X)", {"fido", "rex"}),
        (PETS, "half(H) :- H is 4/2.0.", "half(H), H = 2", {2.0}),
        (PETS, "big(N) :- N > 3. r(N) :- dog(_), N = 5, big(N).", "r(N)", {5}),
        (TABLES, "n(N) :- aggregate_all(count, distinct(T, type(_,T)), N).", "n(N)", {2}),
        (
            TABLES,
            "n(N) :- aggregate_all(count, (table(X), (on(_,X) *-> true ; true)), N).",
            "n(N)",
            {4},
        ),
        (TABLES, "nat(0). nat(N) :- nat(M), N is M+1. f(N) :- nat(N), N*N > 50, !.", "f(N)", {8}),
        ("age(fido) = 7, age(rex) = 3.5", "r(X) :- age(X, 7.0).", "r(X) ; age(X) < 3", {"fido"}),
        (
            "on(a1,b1), on(b1,c1)",
            "on(a1,b1). on(b1,c1). two(X,Z) :- on(X,Y), on(Y,Z).",
            "two(X,c1)",
            {"a1"},
        ),
        (TABLES, "k(X,N) :- red(X), between(1,3,N).", "k(X,3)", {"t2"}),
        (TABLES, "k(X,Y) :- table(X), ignore(on(Y,X)).", "k(t2,Y)", {"c3"}),
        (TABLES, "k(X) :- table(X), ( on(Y,X) -> true ; true ), var(Y).", "k(X)", {"t3"}),
        (TABLES, "k(X,Y) :- table(X), ( on(Y,X) -> true ; Y = none ).", "k(t3,Y)", {"none"}),
        (
            TABLES,
            "a(X,wide) :- table(X). a(X,dark) :- red(X). b(X,C) :- a(X,C). f(X,C) :- b(X,C), !.",
            "f(t2,C)",
            {"wide"},
        ),
        (TABLES, "example(T,X) :- type(X,T), !.", "example(cup,X)", {"c1"}),
        (
            TABLES,
            "k(L) :- findall(X,red(X),A), maplist([X,T]>>type(X,T),A,L).",
            "k(L)",
            {"[table]"},
        ),
        (TABLES, "c(red). c(green). k(X,C) :- c(C), attribute(X,C).", "k(X,green)", set()),
        (
            TABLES,
            "k(L) :- red(_), findall(T, distinct(T, member(T,[b,a,b])), L).",
            "k(L)",
            {"[b,a]"},
        ),
        (
            TABLES,
            "k(M,N) :- findall(T, type(_,T), L), msort(L,M), sort(L,S), length(S,N).",
            "k(M,2)",
            {"[cup,cup,cup,table,table,table]"},
        ),
        (TABLES, BURDEN + "k(S) :- findall(N, burden(_,N), L), sum_list(L,S).", "k(S)", {3}),
        (
            TABLES,
            "k(X,Y) :- table(X), ( on(Y,X) *-> true ; Y = none ).",
            "k(X,none) ; k(X,c2)",
            {"t1", "t3"},
        ),
        (
            TABLES,
            "r(X) :- red(X), !. r(X) :- on(X,Y), r(Y). r(X) :- on(Y,X), r(Y).",
            "r(X)",
            {"t2", "c3"},
        ),
        (
            TABLES,
            "feature(X,a) :- red(X). feature(X,b(D)) :- on(X,Y), feature(Y,D).",
            "feature(c3,D)",
            {"b(a)"},
        ),
        (TABLES, "k(X,R) :- red(X), target(X,R).", "k(t2,R)", {"table"}),
        (TABLES, ":- table b(min). b(X) :- cup(X).", "b(X)", {"c1"}),
        (
            TABLES,
            BURDEN
            + "ev(0). ev(N) :- N > 1, M is N-2, ev(M). k(X) :- table(X), burden(X,N), ev(N).",
            "k(X)",
            {"t1", "t3"},
        ),
        (
            TABLES,
            "ev(0). ev(N) :- N > 1, M is N-2, ev(M). k(X) :- ( red(X) -> N = 2 ; N = 1 ), ev(N).",
            "k(X)",
            {"t2"},
        ),
        (
            TABLES,
            "w(2). k(X) :- table(X), aggregate_all(count, on(_,X), N), ( w(N) -> true ; fail ).",
            "k(X)",
            {"t1"},
        ),
        (TABLES, ":- multifile m/1. k(X) :- red(X), \\+ m(X).", "k(X)", {"t2"}),
        ("holds(1,2), cup.n(2)", "k(X) :- holds(X, cup), holds(X,Y), cup(Y).", "k(X)", {"1"}),
        ("length(1,2)", "size(L,N) :- length(L,N). k(N) :- size([a],N).", "k(N)", {1}),
        (TABLES, "k(X) :- findall(Z, on(_,Z), L), table(X), \\+ memberchk(X,L).", "k(X)", {"t3"}),
        (TABLES, "k(X,Y) :- findall(Z-W, on(Z,W), L), member(X-Y, L), red(Y).", "k(X,t2)", {"c3"}),
        (
            TABLES,
            "k(X,Y) :- table(X), order_by([desc(Y)], on(Y,X)), !.",
            "k(X,Y)",
            {("t1", "c2"), ("t2", "c3")},
        ),
        (TABLES, "k(X,Y) :- order_by([desc(Y)], on(Y,X)), !.", "k(X,Y)", {("t2", "c3")}),
        (
            TABLES,
            "app([],L,L). app([H|T],L,[H|R]) :- app(T,L,R). k(A) :- app(A,_,[1]).",
            "k(A)",
            {"[]", "[1]"},
        ),
        (TABLES, "some(T) :- type(X,T), on(_,X), !.", "'some'(T)", {"table"}),
        (TABLES, "used(R) :- relation(R,_,_), !. k(X) :- red(X), used(on).", "k(X)", {"t2"}),
        (TABLES, "k(X,Y) :- type(X,T), limit(1, order_by([asc(T)], on(Y,X))).", "k(t1,Y)", {"c1"}),
        (
            TABLES,
            "p(c1) :- member(_,[0,1]). p(X) :- red(X). k(X) :- once(p(X)).",
            "k(X)",
            {"c1", "t2"},
        ),
        (
            TABLES,
            "w(cup,3). k(T) :- aggregate_all(count, cup(_), N), ( w(T,N) ; T = table ).",
            "k(T)",
            {"cup", "table"},
        ),
        (TABLES, "ok(X) :- memberchk(X,[c1,c2]).", "ok(X), not ok(c3)", {"c1", "c2"}),
        (
            TABLES,
            "k(X,Y) :- findall(B-A, on(A,B), L), memberchk(X-Y, L), table(X).",
            "k(X,Y)",
            {("t1", "c1"), ("t2", "c3")},
        ),
        (TABLES, "fav(c3). fav(c1). k(X,Y) :- red(X), fav(Y), !.", "k(t2,Y)", {"c3"}),
        (PETS, "p(_,a) :- dog(_). k(X) :- holds('S2', p(X,_)).", "k(X)", {"rex"}),
        ("kid => {a}\nchild => {b}", "", "kid(X)", {"a"}),
        ("dog.n(fido), bark.v(fido), bark(rex)", "", "bark(X)", {"fido", "rex"}),
        (PETS, ":- extends(dog/1). dog(tom).", "dog(X)", {"fido", "rex", "tom"}),
        (
            PETS,
            ":- overrides(dog/1). dog(X) :- cat(X). r(X) :- world:dog(X).",
            "dog(X) ; r(X), black(X)",
            {"fido", "tom"},
        ),
        ("age(fido) = 7, age(rex) = 3.5", "old(X) :- age(X,N), N > 5.", "old(X)", {"fido"}),
        (
            "age(fido) = 7, age(rex) = 3.5",
            "all(S) :- aggregate_all(sum(N), value(age,_,N), S).",
            "'all'(S)",
            {10.5},
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::denota.DenotaWarning")
def test_meanings(facts, rules, query, answers):
    world = world_of(facts, rules)
    assert world.query(query) == answers
    assert world.query(query) == answers, "and again"
    for answer in list(world.query(query))[:1]:
        assert world.why(query, answer).value


def test_a_constant_among_ids_stays_in_a_situation():
    world = world_of(TABLES, "below(X,Y) :- on(X,Y), !. below(_,floor).")
    assert world.query("below(X,Y)", "S1") == world.query("below(X,Y)") >= {("t1", "floor")}


def test_one_choice_in_query_cell_and_proof():
    rules = """sup(X,Y) :- on(Y,X). sup(X,Z) :- sup(X,Y), on(Z,Y).
    feature(X,first(T)) :- once(sup(X,Y)), type(Y,T)."""
    world = world_of("table.n(1), cup.n(9), book.n(10), on(9,1), on(10,1)", rules)
    assert world.query("feature(X, D)") == {("1", "first(cup)")}
    assert cells(world, world.features().of_entities) == {("1", "first(cup)")}
    assert "on(9, 1)" in repr(world.why_feature(None, "1", "first(cup)"))


def test_helpers_are_private_to_their_files_unless_multifile():
    files = [
        f"wanted({label}). feature(X, {label}(R)) :- wanted(R), relation(R,X,_)."
        for label in ("on", "near")
    ]
    facts = "on(1,2), near(2,1)"
    assert world_of(facts, *files).features().of_entities.labels == ["near(near)", "on(on)"]
    with pytest.raises(DenotaError, match="multifile wanted/1"):
        world_of(facts, *files).query("wanted(R)")
    shared = world_of(facts, ":- multifile wanted/1.\n" + files[0], files[1])
    assert shared.query("wanted(R)") == {"on", "near"}


def test_no_label_breaks_a_shipped_file():
    facts = (
        "dog.n(1), var(1), nonvar(1), on(1,1), '=..'(1,1), sense(1,1), hypernym(1,1), member(1,1)"
    )
    world = World.from_text(facts)
    labels = world.features("rel,hyp,kind").of_entities.labels
    assert {"on(-,dog)", "hyp(canine)", "kind('animal.n.01')"} <= set(labels)
    assert world.query("isa(X, animal), not cooccurs(X, dog)") == {"1"}


def test_an_answer_may_be_a_long_list():
    world = world_of(PETS, "k(X,L) :- dog(X), numlist(1,5000,L).")
    assert world.query("k(X,L)").rows()[0][1].endswith(",4999,5000]")


def test_a_wide_helper_with_nouns_is_linear_work():
    variables = [f"A{n}" for n in range(24)]
    rules = f"h({', '.join(variables)}) :- {', '.join(f'dog({v})' for v in variables)}.\n"
    rules += f"r(X) :- h(X, {', '.join(['dog'] * 23)})."
    assert World.from_text(PETS, RuleFile("a.pl", rules), time_limit=20).query("r(X)") == {
        "fido",
        "rex",
    }
