"""Goals over lists, numbers and terms alone give what `swipl` gives, in its order."""

import subprocess

import pytest

from denota import RuleFile, World

pytestmark = pytest.mark.filterwarnings("ignore::denota.DenotaWarning")

GOALS = r"""
findall(X, member(X, [b,a,b]), R)
findall(X, (member(X, [1,1.0,2]), X == 1), R)
findall(X-Y, append(X, Y, [a,b]), R)
findall(P, permutation([1,2,3], P), R)
findall(K-L, bagof(V, member(K-V, [b-2,a-3,b-1]), L), R)
findall(K-L, setof(V, member(K-V, [b-2,a-3,b-1]), L), R)
findall(X, limit(2, member(X, [c,a,b])), R)
findall(X, order_by([desc(X)], member(X, [c,a,c,b])), R)
findall(X-Y, order_by([asc(X)], member(X-Y, [2-b,1-z,1-a])), R)
findall(X, distinct(X, member(X, [c,a,c])), R)
findall(X, (member(X, [c,a]), !), R)
findall(X, (member(X, [c,a]) *-> true ; X = z), R)
findall(S, sub_atom(aaa, _, 2, _, S), R)
aggregate_all(count, member(_, [a,a]), R)
aggregate_all(sum(X), member(X, [1,1,2.5]), R)
aggregate_all(sum(X), (between(1, 3, X), between(1, 2, _)), R)
aggregate_all(max(X, Y), member(X-Y, [1-b,1-a]), R)
aggregate_all(set(X), member(X, [c,a,10,9,f(x),"s",c]), R)
aggregate_all(r(count, sum(X)), member(X, [1,1]), R)
once((R = b ; R = a))
( member(R, [3,1,2]), R < 3 -> true ; R = none )
memberchk(k-R, [j-1,k-2,k-3])
append([a], T, L), T = [b], R = L
functor(T, f, 2), T = f(1,2), R = T
foldl([X,A,B]>>(B is A*X), [2,3], 1, R)
catch(_ is foo+1, error(type_error(R, _), _), true)
R is 7/2
R is 6/2
R is -7 // 2
R is -7 mod 2
R is 0.1 + 0.2
X = 2147483647, R is X + 1
X = 4611686018427387904, R is X * 4
X = 9007199254740993, ( X > 9007199254740992 -> R = more ; R = same )
""".strip().splitlines()


@pytest.fixture(scope="module")
def printed_by_swipl(tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "goals.pl"
    path.write_text("".join(f"answer(R) :- {goal}.\n" for goal in GOALS))
    command = ["swipl", "-q", "-g", "forall(answer(R), (writeq(R), nl))", "-t", "halt", path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


@pytest.mark.parametrize("body", ["Who = fido, {}", "dog(Who), {}"])
def test_plain_goals_alone_and_beside_a_fact(body, printed_by_swipl, either_way):
    rules = "".join(f"p{n}(Who, R) :- {body.format(goal)}.\n" for n, goal in enumerate(GOALS))
    with World.from_text("dog.n(fido)", RuleFile("goals.pl", rules)) as world:
        for number, (goal, printed) in enumerate(zip(GOALS, printed_by_swipl, strict=True)):
            assert list(map(str, world.query(f"p{number}(fido, R)"))) == [printed], goal
