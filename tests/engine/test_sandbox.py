"""Without --trust, a rule file can only derive facts from facts."""

import subprocess

import pytest

from denota import DenotaError, RuleFile, World
from denota.engine.rules.sandbox import ALLOWED
from denota.engine.terms import text_of

TEXT = "S1 dog.n(rex), cat.n(tom)"


@pytest.mark.parametrize(
    "rules",
    [
        ":- WRITE.",
        "?- WRITE.",
        ":- initialization(WRITE).",
        ":- if(WRITE).\n:- endif.",
        ":- use_module(library(process)).",
        ":- table p(lattice(open/3)).",
        "p :- WRITE.",
        "p :- \\+ WRITE.",
        "p :- findall(x, WRITE, _).",
        "p :- setof(x, Y^WRITE, Y).",
        "p :- catch(fail, _, WRITE).",
        "p :- G = WRITE, G.",
        "p :- G = WRITE, call(G).",
        "p :- G = WRITE, holds(_, G).",
        "p :- G = WRITE, bagof(x, G, _).",
        "p :- maplist(call, [WRITE]).",
        "p :- maplist([G]>>G, [WRITE]).",
        "p :- maplist([]>>call, [WRITE]).",
        "p :- system:WRITE.",
        "p :- prolog:WRITE.",
        "p :- format(atom(_), '~@', [WRITE]).",
        "p :- format(atom(_), '\\x7e\\@', [WRITE]).",
        "user:term_expansion(_, _) :- WRITE.",
        "p :- shell('true').",
        "p :- halt.",
        "p :- assertz(type(tom, dog)).",
        "p :- retract(type(_, _)).",
        "p :- nb_setval(a, b).",
        "p :- writeln(hello).",
        "p :- sleep(1).",
        "p :- get_time(_).",
        "p :- random(_).",
        "p :- _ is random(10).",
        "p :- _ is cputime.",
        "p :- E = random(10), _ is E.",
        "p({|string(X)||text|}).",
    ],
)
def test_effects_are_refused_at_load(rules, tmp_path):
    mark = tmp_path / "mark"
    text = rules.replace("WRITE", f"open({text_of(mark.as_posix())}, write, _)")
    with pytest.raises(DenotaError, match=r"mine\.pl:1: "):
        World.from_text(TEXT, RuleFile("mine.pl", text))
    assert not mark.exists()


def test_a_name_cannot_become_syntax():
    rules = RuleFile("mine.pl", "p(X) :- dog(X), X = '$variable'('X),halt,=(a,a').")
    assert World.from_text(TEXT, rules).query("p(X)") == {"rex"}


def test_an_included_file_is_checked_too(tmp_path):
    (tmp_path / "inner.pl").write_text(":- if(halt).\n:- endif.")
    (tmp_path / "outer.pl").write_text(":- include(inner).")
    with pytest.raises(DenotaError, match=r"inner\.pl:1: .*not allowed"):
        World.from_text(TEXT, tmp_path / "outer.pl")


@pytest.mark.parametrize("target", ["../key.pl", "notes.txt", "link.pl", "KEY"])
def test_only_neighbouring_rule_files_can_be_included(target, tmp_path):
    (key := tmp_path / "key.pl").write_text("secret(")
    (folder := tmp_path / "student").mkdir()
    (folder / "notes.txt").write_text("secret(")
    (folder / "link.pl").symlink_to(key)
    (folder / "mine.pl").write_text(f":- include('{target.replace('KEY', key.as_posix())}').")
    with pytest.raises(DenotaError, match=r"only \.pl files in this file's folder") as caught:
        World.from_text(TEXT, folder / "mine.pl")
    assert "secret" not in str(caught.value)


def test_prologs_own_sandbox_accepts_all_that_ours_does():
    """All but format/3, which both accept only with certain arguments."""
    goals = ",".join(
        f"{text_of(name)}/{arity}" for name, arity in sorted(ALLOWED.keys() - {("format", 3)})
    )
    program = f"""
        forall(member(L, [sandbox, aggregate, dif, solution_sequences]), use_module(library(L))),
        forall(member(N/A, [{goals}]),
               ( functor(G, N, A), predicate_property(G, defined),
                 (   predicate_property(G, meta_predicate(M))
                 ->  G =.. [_|As], M =.. [_|Ms],
                     maplist([X, K]>>( integer(K), K > 0 -> X = arity(K) ; K == 0 -> X = true
                                     ; K == ^ -> X = true ; true ), As, Ms)
                 ;   true
                 ),
                 forall(between(1, 5, K), ( length(Xs, K), H =.. [arity, _|Xs], assertz(H) )),
                 ( catch(safe_goal(G), _, fail) -> true ; print(N/A), nl )
               ))
    """
    done = subprocess.run(
        ["swipl", "-f", "none", "-g", program, "-t", "halt"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


def test_trust_lifts_it(tmp_path, capfd):
    mark = tmp_path / "mark"
    rules = f"""
        :- use_module(library(assoc)).
        :- dynamic seen/1.
        :- forall(dog(X), assertz(seen(X))).
        :- open({text_of(mark.as_posix())}, write, Out), write(Out, done), close(Out).
        called(X) :- G = type(X, cat), writeln(noise), flush_output, call(G).
    """
    world = World.from_text(TEXT, RuleFile("mine.pl", rules), trust=True)
    assert world.query("seen(X)") == {"rex"}
    assert world.query("called(X)") == {"tom"}
    assert mark.read_text() == "done"
    printed = capfd.readouterr()
    assert "noise" in printed.err and not printed.out
