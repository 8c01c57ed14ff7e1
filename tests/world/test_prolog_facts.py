import json
import shutil
import subprocess

import pytest

from denota import DenotaError
from denota.world.sources import facts_from_text, read_facts
from denota.world.writers import export_facts
from world_sets import rows, stated

COURSE = """\
/* A family. parent(not, this). */
:- dynamic unicorn/1.
man(tom). tall('Mary Ann').  % two on a line
parent(tom,
       'Mary Ann').
height(tom, 1.85). balance(-20, '7'). prime(7).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Z) :- parent(X, Y), ancestor(Y, Z).
children(tom, [ann, bob]).
"""


def test_facts_are_read_and_the_rest_is_named(read):
    facts = read("family.pl", COURSE)
    assert {row[:-1] for row in stated(facts)} == {
        ("tall", "Mary Ann"), ("parent", "tom", "Mary Ann"), ("height", "tom", 1.85),
        ("balance", -20, "7"), ("prime", 7),
    }  # fmt: skip
    assert (rows(facts, "types"), facts.declared) == ({("man", "tom")}, {("unicorn", "n")})
    pointer = "that are not plain facts (put them in a file for --rules)"
    assert facts.summary["skipped"] == {
        f"clauses of ancestor/2, from line 7, {pointer}": 2,
        f"clauses of children/2, from line 9, {pointer}": 1,
    }


def test_up_to_32_places(read):
    facts = read("a.pl", "".join(f"r({','.join('a' * places)}).\n" for places in (32, 33)))
    assert (facts.arities, sum(facts.summary["skipped"].values())) == ([32], 1)


def test_a_semantic_net_is_a_graph(read):
    facts = read("a.pl", "isa(tweety, canary). isa(canary, bird).")
    assert facts.is_graph
    assert ("canary", "tweety") in rows(facts, "types")
    assert ("canary", "bird") in rows(facts, "classes")


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not on the PATH")
def test_terms_are_read_as_swipl_reads_them(write):
    written = r"""
        'it''s' 'a\'b' 'x.\ty' '\x41\\101\' '%no' '/*no*/' "text" + =.. aB_1
        0'a 0'. 0x1F 0b11 1_000 -3 2.5e-3 1.0E2
    """
    terms = written.split()
    path = write("a.pl", "".join(f"t(k{n}, {term} /* . */ ).\n" for n, term in enumerate(terms)))
    goal = "forall(t(K, T), ((number(T) -> V = T ; atom_codes(T, V)), writeln(K=V)))"
    done = subprocess.run(["swipl", "-g", goal, "-t", "halt", path], capture_output=True, text=True)
    expected = {}
    for key, _, text in (line.partition("=") for line in done.stdout.splitlines()):
        term = json.loads(text)
        expected[key] = "".join(map(chr, term)) if isinstance(term, list) else term
    assert len(expected) == len(terms)
    assert {key: term for _, key, term, _ in stated(read_facts(path))} == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a(b).\na(c)\na(d).", ":3: expected a full stop"),
        ("a(b).\na('c).\na(d).", ":2: this clause does not end"),
        ("a(b).\na(c.\n", ":2: the brackets"),
        ("a(b).\n/* open", ":2: this clause does not end"),
        ("a(X) :- b(X).", "nothing in it could be read.*--rules"),
    ],
)
def test_mistakes_are_placed(read, text, message):
    with pytest.raises(DenotaError, match=message):
        read("a.pl", text)


ODD = r"""
unicorn.n(), r(_, _, _)
S1  kid.n(a), child.n.01(b), bear.n.00(7), 'x.n'.a('é\\'), [alone], age(a) = 1e-7, rank(=-2, b)
S2:
S3  type(a, b), isa(a, b), entity(a), gives(a, b, '007')
"""


@pytest.mark.parametrize(
    "make",
    [
        lambda _: facts_from_text(ODD),
        lambda _: read_facts("example"),
        lambda read: read("a.csv", "Tom,type,cat\ncat,isa,pet\nTom,likes,ann\n"),
        lambda read: read(
            "a.json",
            {"image_id": 1, "url": "a.jpg", "width": 9, "objects": [
                {"id": 2, "names": ["men"], "x": -1, "y": 2, "w": 3, "h": 4}
            ]},
        ),
    ],
)  # fmt: skip
def test_an_export_imports_to_the_same_world(make, read, tmp_path):
    export_facts(facts := make(read), tmp_path / "world.pl")
    again = read_facts(tmp_path / "world.pl")
    assert (again.cache_key, again.summary["skipped"]) == (facts.cache_key, {})


def test_what_is_added_to_an_export_by_hand_is_read(tmp_path):
    export_facts(facts_from_text("S1 on(a, b)"), path := tmp_path / "world.pl")
    path.write_text(
        path.read_text() + "relation(by, a, b). attribute(a, tall). entity(c). r(a, a)."
    )
    expected = facts_from_text("by(a, b), tall(a), [c], r(a, a)\nS1 on(a, b)")
    assert read_facts(path).digest == expected.digest


def test_real_scene_graphs_outlast_an_export(real_data, tmp_path):
    facts = read_facts([real_data / "vg" / f"{n}.json" for n in ("scene_graphs", "image_data")])
    export_facts(facts, tmp_path / "world.pl.gz")
    assert read_facts(tmp_path / "world.pl.gz").cache_key == facts.cache_key
