"""Each spelling, against trees written out in full and against NLTK's own parser."""

import re
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.sem import logic as nltk

from denota.errors import DenotaError, LimitError
from denota.logic import formula as f
from denota.logic.parse import parse_formula
from denota.logic.show import show
from denota.logic.spelling import word
from denota.logic.variables import apply, map_children

X, x = f.Variable("X"), f.Variable("x")


def atom(name, *arguments):
    return f.Atom(f.Word(name), arguments)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("on(X, building)", atom("on", X, f.Word("building"))),
        ("on(x, 1058508)", atom("on", f.Word("x"), f.Word("1058508"))),
        ("on(_, X)", atom("on", f.Variable("_"), X)),
        ("orange.n(X)", f.Atom(f.Word("orange", "n"), (X,))),
        ("orange.a(X)", f.Atom(f.Word("orange", "a"), (X,))),
        ("no.n(X)", f.Atom(f.Word("no", "n"), (X,))),
        ("sign.n.02(X)", atom("sign.n.02", X)),
        ("on(X, sign.n.02).", atom("on", X, f.Word("sign.n.02"))),
        ("hair's-breadth.n.01(X)", atom("hair's-breadth.n.01", X)),
        ("t-shirt(X)", atom("t-shirt", X)),
        ("λύκος(X)", atom("λύκος", X)),
        ("notebook(X)", atom("notebook", X)),
        ("count(X)", atom("count", X)),
        ("in(X, X)", atom("in", X, X)),
        ("is(X, max)", atom("is", X, f.Word("max"))),
        ("sum(X, X)", atom("sum", X, X)),
        ("X = T-34", f.Compare("=", X, f.Word("T-34"))),
        ("X = 10-2", f.Compare("=", X, f.Word("10-2"))),
        ("log(X) = round(X)", f.Iff(atom("log", X), atom("round", X))),
        ("age(X, -3)", atom("age", X, f.Arithmetic("-", (f.Word("3"),)))),
        ("Dog(X)", atom("Dog", X)),
        ("'not'(X)", f.Atom(f.Word("not", quoted=True), (X,))),
        ("'9/11.n.01'(X)", f.Atom(f.Word("9/11.n.01", quoted=True), (X,))),
        ("'t shirt'.n(X)", f.Atom(f.Word("t shirt", "n", True), (X,))),
        (r"'it''s \\ \0'(X)", f.Atom(f.Word("it's \\ \0", quoted=True), (X,))),
        (r"\P.P(X)", f.Lambda(f.Variable("P"), f.Atom(f.Variable("P"), (X,)))),
        ("all x.dog(x) & cat(x)", f.And((f.ForAll(x, atom("dog", x)), atom("cat", f.Word("x"))))),
        ("at most 2 x.(a(x), b(x))", f.Quantified("at_most", x, atom("a", x), atom("b", x), 2)),
        ("no x.a(x)", f.Quantified("no", x, atom("a", x), f.Truth(True))),
        ("|{x | a(x)}| ≥ 2", f.Compare(">=", f.Size(f.SetOf((x,), atom("a", x))), f.Word("2"))),
        ("X ∈ {x | a(x)}", f.Apply(f.SetOf((x,), atom("a", x)), X)),
    ],
)
def test_trees(text, tree):
    assert parse_formula(text) == tree


@pytest.mark.parametrize(
    "spellings",
    [
        ["a(X), not b(X)", "?- a(X), \\+ b(X).", "a(X) & -b(X)", "a(X) ∧ ¬b(X)", "a(X), not(b(X))"],
        ["a(X), b(X) ; c(X)", "(a(X) & b(X)) | c(X)", "a(X) ∧ b(X) ∨ c(X)"],
        ["X \\= Y", "X \\== Y", "X != Y", "X ≠ Y", "\\+ X = Y", "not X == Y", "-(X = Y)"],
        ["all x.exists y.r(x,y)", "∀x∃y r(x,y)", "∀x(∃y(r(x,y)))", "all(x, exists(y, r(x,y)))"],
        ["most x.(a(x) | b(x), c(x))", "most(x, (a(x) ; b(x)), c(x))"],
        ["at least 2 X.(a(X), b(X))", "at_least(2, X, a(X), b(X))", "at_least 2 X.(a(X), b(X))"],
        ["∃!x.a(x)", "exactly 1 x.a(x)", "exactly(1, x, a(x))"],
        ["every x.(a(x), b(x))", "all(x, a(x), b(x))", "forall(x, a(x), b(x))"],
        ["|{X | a(X)}| =< 2", "count(X, a(X)) <= 2", "count({X : a(X)}) ≤ 2"],
        ["(a, b) in {x, y | r(x, y)}", "{x, y | r(x, y)}(a)(b)"],
        ["{x | a(x)} != {x | b(x)}", "¬({x | a(x)} = {x | b(x)})"],
        ["fido ∉ dog", "-dog(fido)"],
        ["P is N/M", "P = N / M", "P =:= (N)/(M)"],
        ["a(A, B), D is A-B*2", "a(A, B), D = A - (B * 2)"],
        ["-3 < X", "(-3) < X", "−3 < X"],
        ["-A*B + 1 > abs(-A)", "((-A) * B) + 1 > abs(−A)"],
        ["{(x,y) | r(x,y)}", "{x, y | r(x,y)}", "{⟨x,y⟩ : r(x,y)}"],
        ["aggregate_all(count, r(X, _), N)", "N = |{X, _1 | r(X, _1)}|"],
        ["a(X), aggregate_all(count, (r(X,Y), -r(Y,_)), N)", "a(X), N = |{Y | r(X,Y), -r(Y,_)}|"],
        ["aggregate_all(mean(A*2), age(X, A), N)", "N is mean(A*2, {X, A | age(X, A)})"],
        ["N = max({A | age(_, A)})", "N = max(A, {A | age(_, A)})"],
        [
            "aggregate_all(count, a(X), N), aggregate_all(count, b(X), M)",
            "N = |{X | a(X)}|, M = |{X | b(X)}|",
        ],
        ["a(X) = b(X)", "a(X) <-> b(X)"],
        ["forall(a(X), b(X))", "all X.(a(X) -> b(X))"],
        ["forall(a(x), b(x))", "all x.(a(x) -> b(x))"],
        ["forall(r(X, a), b(X))", "all X.(r(X, a) -> b(X))"],
        ["forall(a(X), (r(X,Y), b(Y)))", "all X.(a(X) -> exists Y.(r(X,Y) & b(Y)))"],
        ["forall(r(Y,X), b(Y)), a(X)", "all Y.(r(Y,X) -> b(Y)) & a(X)"],
        ["forall(a(X), b(X)), forall(c(X), d(X))", "all X.(a(X) -> b(X)) & all X.(c(X) -> d(X))"],
        ["forall(a(X), forall(r(X,Y), b(Y)))", "all X.(a(X) -> all Y.(r(X,Y) -> b(Y)))"],
        ["exists(X, c(X)), forall(a(X), b(X))", "exists X.c(X) & all X.(a(X) -> b(X))"],
        ["exists(X, forall(r(X,Y), b(Y)))", "exists X.all Y.(r(X,Y) -> b(Y))"],
    ],
)
def test_spellings_agree(spellings):
    assert len({parse_formula(text) for text in spellings}) == 1


def calculate(tree):
    if isinstance(tree, f.Word):
        return int(tree.text)
    operands = [f"({calculate(operand)})" for operand in tree.operands]
    if tree.operator in ("abs", "max"):
        return eval(f"{tree.operator}({', '.join(operands)})")
    return eval("-" + operands[0] if len(operands) == 1 else tree.operator.join(operands))


def test_arithmetic_groups_as_python_does():
    random = Random(0)

    def text(depth):
        shapes = [
            "#+#",
            "# - #",
            "#*#",
            "#//7",
            "(#)",
            "(-#)",
            "abs(#)",
            "max(#, #)",
            "9-4",
            "2**3",
        ]
        shape = random.choice(shapes) if depth else str(random.randint(1, 9))
        return re.sub("#", lambda _: text(random.randrange(depth)), shape)

    for written in (f"-{text(4)} + 1" for _ in range(300)):
        tree = parse_formula(f"X is {written.replace('9-4', '9 - 4')}")
        assert calculate(tree.right) == eval(written), written
        assert parse_formula(show(tree)) == tree


def from_nltk(tree, bound=frozenset()):
    binders = {nltk.AllExpression: f.ForAll, nltk.ExistsExpression: f.Exists}
    binders[nltk.LambdaExpression] = f.Lambda
    if type(tree) in binders:
        name = tree.variable.name
        return binders[type(tree)](f.Variable(name), from_nltk(tree.term, bound | {name}))
    if isinstance(tree, nltk.AbstractVariableExpression):
        return (f.Variable if tree.variable.name in bound else f.Word)(tree.variable.name)
    if isinstance(tree, nltk.NegatedExpression):
        return f.Not(from_nltk(tree.term, bound))
    if isinstance(tree, nltk.ApplicationExpression):
        return apply(from_nltk(tree.function, bound), from_nltk(tree.argument, bound))
    parts = from_nltk(tree.first, bound), from_nltk(tree.second, bound)
    return {
        nltk.AndExpression: f.And(parts),
        nltk.OrExpression: f.Or(parts),
        nltk.ImpExpression: f.Implies(*parts),
        nltk.IffExpression: f.Iff(*parts),
        nltk.EqualityExpression: f.Compare("=", *parts),
    }[type(tree)]


def in_pairs(tree):
    tree = map_children(tree, in_pairs)
    while isinstance(tree, f.And | f.Or) and len(tree.parts) > 2:
        tree = type(tree)((type(tree)(tree.parts[:2]), *tree.parts[2:]))
    return tree


# Patterns of NLTK text: `/` parts the choices, T is a term and F a smaller formula.
SIMPLE = [
    ["dog(/P(", "T", ")"],
    ["(see(x)(", "T", "))"],
    ["on(", "T", ",/, ", "T", ")"],
    ["(", "T", "=/ == / != ", "T", ")"],
    ["exists x./all y.", "T", " = / != ", "T"],
    ["rain"],
]
COMPOUND = [
    *[["F", " & /&/^/ and / | /|/ or / -> /->/ => / implies / <-> /<=>/ iff ", "F"]] * 5,
    ["-/!/not /- ", "F"],
    ["(", "F", ")"],
    ["all /forall /some /exists /exist ", "x./y. /x y./x z2 .", "F"],
    ["all /exists ", "x (/x y (", "F", ")"],
    ["((\\", "x./y./x y./x.\\y.", "(", "F", "))(", "T", "))"],
    ["(\\x.dog(x)(", "T", "))"],
    ["((\\P.P(x))(\\y.(", "F", ")))"],
]


def nltk_text(random, depth):
    pieces = random.choice(COMPOUND if depth else SIMPLE)
    return "".join(
        nltk_text(random, random.randrange(depth))
        if piece == "F"
        else random.choice(piece.replace("T", "x/y/z2/fido/12").split("/"))
        for piece in pieces
    )


def test_nltk_syntax_has_nltk_structure():
    random = Random(0)
    for text in (nltk_text(random, 6) for _ in range(1500)):
        assert in_pairs(parse_formula(text)) == from_nltk(nltk.Expression.fromstring(text)), text


VARIABLES = st.sampled_from([X, f.Variable("Y")])
WORDS = st.builds(word, st.text(min_size=1, max_size=4) | st.sampled_from(["no", "in", "true"]))
ATOMS = st.builds(f.Atom, WORDS, st.lists(VARIABLES | WORDS, min_size=1, max_size=3).map(tuple))


def compounds(inner):
    several = st.lists(inner, min_size=2, max_size=3).map(tuple)
    sets = st.builds(f.SetOf, st.tuples(VARIABLES), inner)
    determiners = st.sampled_from(["every", "some", "no", "most", "the"])
    return st.one_of(
        st.builds(f.Not, inner),
        *(st.builds(kind, several) for kind in (f.And, f.Or)),
        *(st.builds(kind, inner, inner) for kind in (f.Implies, f.Iff)),
        *(st.builds(kind, VARIABLES, inner) for kind in (f.Exists, f.ForAll)),
        st.builds(f.Quantified, determiners, VARIABLES, inner, inner, st.none()),
        st.builds(f.Quantified, st.just("at_most"), VARIABLES, inner, inner, st.integers(0, 9)),
        st.builds(f.Apply, st.builds(f.Lambda, VARIABLES, inner) | sets, WORDS),
        st.builds(
            f.Compare, st.sampled_from(["=", "<", "<=", ">="]), st.builds(f.Size, sets), WORDS
        ),
    )


LEAVES = ATOMS | st.builds(f.Truth) | st.builds(f.Compare, st.just("="), VARIABLES, WORDS)


@settings(max_examples=200)
@given(st.recursive(LEAVES, compounds, max_leaves=6))
def test_shown_formulas_parse_back(tree):
    for style in ("unicode", "nltk", "prolog"):
        assert parse_formula(show(tree, style)) == tree


def test_every_odd_real_label_can_be_spelt(real_data):
    lines = [path.read_text("utf-8") for path in (real_data / "vg" / "frequencies").iterdir()]
    labels = {line.rpartition("\t")[0] for text in lines for line in text.split("\n")} - {""}
    odd = sorted(label for label in labels if not re.fullmatch(r"[a-z_]{9,}(\.n\.\d\d)?", label))
    assert len(odd) > 1000
    for start in range(0, len(odd), 500):
        tree = atom("list", *map(word, odd[start : start + 500]))
        assert parse_formula(show(tree)) == tree


@pytest.mark.parametrize(
    ("text", "cause", "column"),
    [
        ("dog(X", "never closed", 4),
        ("dog(X))", "closes nothing", 7),
        ("'dog(X)", "quote is never closed", 1),
        ("dog(X) cat(X)", "connective is missing", 8),
        ("dog(X) && cat(X)", "as one &", 9),
        ("on top of(X, Y)", "on_top_of", 4),
        ("on(X building)", "a comma is missing", 6),
        ("on(X, red car)", "join them with _", 11),
        ("dog(X) -cat(X)", "connective is missing", 8),
        ("fido is black", "denota ask", 6),
        ("N is age(X) + 1", "takes numbers", 6),
        ("dog(X), X + 1", "a number, not a formula", 9),
        ("N = sum({A | age(_, A)})", "a value and a set", 5),
        ("aggregate_all(bag(X), dog(X), N)", "count, sum(E)", 15),
        ("dog(X),", "stops too soon", 8),
        ("dog()", "nothing between", 5),
        ("‘dog’(X)", "straight quotes", 1),
        ("a(X) :- b(X)", "rule file", 6),
        ("every dog barks", "denota ask", 7),
        ("no(X)", "write 'no'", 1),
        ("not(X)", "write 'not'", 1),
        ("on(X, some)", "write 'some'", 7),
        ("-x = y", "NLTK reads", 1),
        ("all x.(a(x), b(x))", "ambiguous", 12),
        ("most x.(a(x), b(x), c(x))", "two parts", 1),
        ("most x.a(x)", "two parts", 1),
        ("exists(dog, a(X))", "a variable comes here", 8),
        ("exactly(X, a(X), b(X))", "whole number", 1),
        ("\\x.a(x) & b(x)", "shortest body", 2),
        ("{x | a(x)} > 2", "its size", 2),
        ("(a(X), b(X))(Y)", "takes arguments", 14),
        (r"'a\q'(X)", "no escape", 1),
    ],
)
def test_mistakes_are_named_with_a_caret(text, cause, column):
    with pytest.raises(DenotaError, match=re.escape(cause)) as caught:
        parse_formula(text)
    assert (caught.value.text, caught.value.column) == (text, column)


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5000 + "a(X)" + ")" * 5000,
        "-" * 150 + "a(X)",
        "a(X) -> " * 3000 + "a(X)",
        "all x y z." * 90 + "a(x)",
        "(\\x.x)" + "(a)" * 500,
        "(\\x.x)(" + "a," * 2000 + "a)",
        "forall(a(X), " * 150 + "a(X)" + ")" * 150,
        "a(X), " * 20_000 + "a(X)",
    ],
    ids=range(8),
)
def test_limits(text):
    with pytest.raises(LimitError):
        parse_formula(text)


PIECES = "all most exists not forall count in λ \\ x X _ 2 dog ( ) ( ) , . { } | & = ' - ∃! ⊤ .n"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=10).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        tree = parse_formula(text)
    except DenotaError as error:
        assert error.cause
    else:
        assert parse_formula(show(tree)) == tree


def test_parsing_does_not_import_nltk():
    script = "import sys, denota.logic.parse; sys.exit('nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
