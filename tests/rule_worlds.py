"""The small worlds over which rules and their mistakes are tested."""

from denota import RuleFile, World

TABLES = """S1 table.n(t1), table.n(t2), table.n(t3), cup.n(c1), cup.n(c2), cup.n(c3),
on(c1,t1), on(c2,t1), on(c3,t2), red(t2)"""
PETS = "S1 dog.n(fido), black(fido), cat.n(tom)\nS2 dog.n(rex)"
BURDEN = "burden(X,N) :- aggregate_all(count, on(_,X), N).\n"


def world_of(facts, *rules):
    return World.from_text(
        facts, [RuleFile(f"{n}.pl", text) for n, text in zip("ab", rules, strict=False)]
    )
