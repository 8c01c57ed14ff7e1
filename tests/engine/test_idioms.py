"""Rules as Prolog programmers write them, in small worlds and under the plans of large ones."""

import pytest

from denota import RuleFile, World
from denota.engine.planning import planner

pytestmark = [
    pytest.mark.usefixtures("either_way"),
    pytest.mark.filterwarnings("ignore::denota.DenotaWarning"),
]

ROOMS = """
S1 table.n(t1), table.n(t2), cup.n(c1), cup.n(c2), cup.n(c3)
S1 on(c1,t1), on(c2,t1), on(c3,t2), red(t2), red(c1), tall(c1)
S2 table.n(t3), dog.n(d), near(d,t3), near(d,c1), on(d,t3), black(d)
"""


@pytest.mark.parametrize(
    ("rules", "query", "answers"),
    [
        ("k(X,N) :- dog(X), between(1,3,N).", "k(X,3)", {"d"}),
        ("k(X,Y) :- table(X), ignore(near(Y,X)).", "k(t3,Y)", {"d"}),
        ("k(X) :- table(X), ( near(Y,X) -> true ; true ), var(Y).", "k(X)", {"t1", "t2"}),
        ("k(X,Y) :- on(X,Y), !, red(Y), !. k(X,X).", "k(X,Y), cup(X)", {("c3", "t2")}),
        ("k(X) :- limit(2, offset(1, order_by([asc(X)], entity(X)))).", "k(X)", {"c2", "c3"}),
        ("k(N,X) :- limit(N, order_by([desc(X)], entity(X))).", "k(2,X), not red(X)", {"t3"}),
        ("k(X,N) :- call_nth(cup(X), N).", "k(c2,N)", {2}),
        ("k(Y,N) :- aggregate(count, X^on(X,Y), N).", "k(Y,1)", {"t2", "t3"}),
        ("f(g(X,T)) :- type(X,T). k(X) :- f(g(X,dog)).", "k(X)", {"d"}),
        ("k(X) :- relation(R,X,_), relation(Q,X,_), Q \\= R.", "k(X)", {"d"}),
        (
            "a(X,tall) :- tall(X). a(X,red) :- red(X). k(X,A) :- a(X,A), !.",
            "k(X,A)",
            {("c1", "tall"), ("t2", "red")},
        ),
        (
            "w(cup,1). w(table,10). w(dog,2.5).\n"
            "k(S,N) :- situation(S), "
            "aggregate_all(sum(W), (in_situation(X,S), type(X,T), w(T,W)), N).",
            "k(S,N)",
            {("S1", 23), ("S2", 13.5)},
        ),
        (
            ":- table k(_,_,min). k(X,Y,1) :- on(X,Y) ; near(X,Y).\n"
            "k(X,Z,N) :- k(X,Y,M), on(Y,Z), N is M+1.",
            "k(X,t1,N)",
            {("c1", 1), ("c2", 1), ("d", 2)},
        ),
        (
            "k(X,N) :- findall(M, (on(Y,X), k(Y,M)), L), sum_list(L,K), N is K+1.",
            "k(X,N), table(X)",
            {("t1", 3), ("t2", 2), ("t3", 2)},
        ),
        (
            ":- extends(on/2). on(X,Z) :- on(X,Y), on(Y,Z). on(X,Y) :- near(X,Y).",
            "on(d,Y)",
            {"c1", "t1", "t3"},
        ),
        ("k(T) :- type(X,T), red(X), !.", "k(T)", {"cup", "table"}),
        ("k(R) :- relation(R,_,_), !.", "k(R)", {"near", "on"}),
        (
            "up(S,P) :- hypernym(S,P), !. k(X,P) :- synset(X,S), up(S,P).",
            "k(d,P)",
            {"canine.n.02"},
        ),
        ("k(X,Y) :- type(X,T), limit(1, order_by([asc(T)], on(Y,X))).", "k(t1,Y)", {"c1"}),
        (
            "w(cup,1). k(T) :- aggregate_all(count, cup(_), N), ( w(T,N) ; T = dog ).",
            "k(T)",
            {"dog"},
        ),
        (
            "p(c1) :- member(_N, [0,1]), !, aggregate_all(count, red(_), _M).\n"
            "p(X) :- attribute(X,_). k(X) :- once(p(X)).",
            "k(X)",
            {"c1", "d", "t2"},
        ),
    ],
)
def test_answers_and_their_proofs(rules, query, answers, monkeypatch):
    with World.from_text(ROOMS, RuleFile("a.pl", rules)) as world:
        assert world.query(query) == answers
        monkeypatch.setattr(planner, "_MANY_ROWS", 0)
        assert world.query(query) == answers
        assert all(world.why(query, answer).value for answer in answers)
