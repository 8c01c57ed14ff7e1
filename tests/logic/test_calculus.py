"""Types, reduction and the notation of sets, against worked examples and plain Python."""

import re
from random import Random

import pytest
from nltk.sem.logic import Expression as NltkExpression

from denota.api.reductions import reduce
from denota.errors import DenotaError
from denota.logic.latex import latex, latex_text
from denota.logic.notation import read_typed
from denota.logic.parse import parse_formula
from denota.logic.queries import HigherType, evaluable
from denota.logic.reduction import nameless, steps
from denota.logic.show import show
from denota.logic.types import parse_type, result_type, show_type
from logic.latex_check import compile_latex

TYPED = {
    r"(\P.\Q.all x.(P(x) -> Q(x)))(student)": "<<e,t>,t>",
    "λy.λx.love(x, y)": "<e,<e,t>>",
    "λP.λQ.∃x.(P(x) ∧ Q(x))": "<et,<et,t>>",
    "λP.ιx.P(x)": "<et,e>",
    "λP.P(john)": "<et,t>",
    "λp.λq.(p ∧ q)": "<t,<t,t>>",
    "p → q": "t",
    "λf_<e,e>.λx.f(f(x))": "<ee,ee>",
    "λx.λe.(run(e) ∧ agent(e) = x)": "<e,<v,t>>",
    "λp_st.λw.∀u_s.(reach(w, u) → p(u))": "<st,st>",
    "λd.λx.(height(x) ≥ d)": "<d,et>",
    "λx.λy.(height(x) > height(y))": "<e,et>",
    "λP.λQ.(|P ∩ Q| > |P ∖ Q|)": "<et,<et,t>>",
    "λP.(P ⊆ {a, b})": "<et,t>",
    "{⟨a, b⟩} ∪ ∅": "<e,et>",
    "λP_σt.λQ_σt.λx_σ.(P(x) ∧ Q(x))": "<σt,<σt,σt>>",
    "λR.λx.R(x)(x)": "<eet,et>",
    "λx.love(x, mother(x))": "et",
    "λx.(dog(x) ∧ 'hot dog'(x) ∧ sign.n.02(x) ∧ on_top_of(x, x2))": "et",
}


@pytest.mark.parametrize("text", TYPED)
def test_types(text):
    term, type, _ = read_typed(text)
    assert type == parse_type(TYPED[text])
    for style in ("unicode", "nltk"):
        assert read_typed(show(term, style))[:2] == (term, type)


def test_spellings_of_a_type():
    for text in ("<e,<e,t>>", "⟨e, ⟨e, t⟩⟩", "eet", "<e,et>", "e -> e -> t", "(e(et))", "<e<et>>"):
        assert parse_type(text) == ("e", ("e", "t"))
    for text in ("", "<e,t", "<e,>", "x", "ett", "<e,t>>"):
        with pytest.raises(DenotaError):
            parse_type(text)


def test_a_polymorphic_function_takes_its_arguments_type():
    conjoin = parse_type("<σt,<σt,σt>>")
    assert show_type(result_type(conjoin, parse_type("vt"))) == "⟨⟨v,t⟩,⟨v,t⟩⟩"
    assert result_type(conjoin, "e") is None


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        (
            "(λx.smoke(x))(student)",
            "`student` has type ⟨e,t⟩, but `λx.smoke(x)` takes type e",
            "st",
        ),
        ("(λx.smoke(x))(λy.run(y))", "takes type e", "λy"),
        ("(λP.P(john))(john)", "`john` has type e", "john)"),
        ("student(john)(mary)", "has type t, so it takes no argument", "mary"),
        ("student(john) ∧ john", "a connective takes type t", "john"),
        ("∃x.student", "scope has type t", "student"),
        ("λP.P(P)", "its own type", "P)"),
        ("(λe_v.run(e))(john)", "takes type v", "john"),
        ("john ⊆ student", "a set has", "john ⊆"),
        ("{john, student}", "not like this set's other members", "student"),
    ],
)
def test_type_errors_point_at_the_place(text, cause, place):
    with pytest.raises(DenotaError, match=re.escape(cause)) as caught:
        reduce(text, "student: <e,t>; john, mary: e")
    assert caught.value.column == caught.value.text.rindex(place) + 1


def test_alpha_conversion_is_a_step_of_its_own():
    assert [(s.rule, s.term) for s in reduce("(λx.λy.∃z.give(x, y, z))(y)(z)").steps] == [
        ("α", "(λx.λw.∃z.give(x, w, z))(y)(z)"),
        ("β", "(λw.∃z.give(y, w, z))(z)"),
        ("α", "(λw.∃x.give(y, w, x))(z)"),
        ("β", "∃x.give(y, z, x)"),
    ]
    assert [step.rule for step in reduce("(λx.(run(x) ∧ ∃y.dog(y)))(y)").steps] == ["β"]


def random_term(random, type, depth):
    name, inner = random.choice("xyz"), lambda wanted: random_term(random, wanted, depth - 1)
    if type == "e":
        return random.choice(["x", "y", "z", "john"])
    if type == "et":
        return f"\\{name}.({inner('t')})"
    if depth <= 0:
        return f"see({inner('e')}, {inner('e')})"
    return random.choice(
        [
            lambda: f"({inner('et')})({inner('e')})",
            lambda: f"(\\P.all {name}.(P({inner('e')}) & {inner('t')}))({inner('et')})",
            lambda: f"exists {name}.({inner('t')})",
        ]
    )()


def test_random_steps_end_where_nltk_does():
    random, renamings = Random(0), 0
    for text in (random_term(random, "t", 5) for _ in range(80)):
        term = read_typed(text).term
        for step in steps(term):
            assert step.rule == "β" or nameless(step.term) == nameless(term)
            term, renamings = step.term, renamings + (step.rule == "α")
        theirs = str(NltkExpression.fromstring(text).simplify())
        assert NltkExpression.fromstring(show(term, "nltk")) == NltkExpression.fromstring(theirs)
    assert renamings > 20


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "∀x.(student(x) → smoke(x))",
            "∀x[student(x) → smoke(x)]",
            "(∀x)(student(x) ⊃ smoke(x))",
            "(x)(student(x) ⊃ smoke(x))",
            r"$\forall x\, \left(\text{student}(x) \rightarrow \mathit{smoke}(x)\right)$",
            "all x (student(x) --> smoke(x))",
            "∀x(student'(x) ==> smoke’(x))",
            "∀𝑥(𝑠𝑡𝑢𝑑𝑒𝑛𝑡(𝑥) ⟶ 𝑠𝑚𝑜𝑘𝑒(𝑥))",
        ],
        ["a(x) ∨ b(x)", "a(x) v b(x)", "a(x)v(b(x))", r"a(x) \/ b(x)", "a(x) OR b(x)"],
        ["p ∨ q", "p v q"],
        [
            "∃v.∀x.r(x, v)",
            "∃v∀x r(x, v)",
            "(∃v)(∀x)r(x, v)",
            "exists v all x r(x, v)",
            "∃v∀xr(x,v)",
        ],
        ["λx.λy.r(x, y)", "λxλy.r(x, y)", "λxy.r(x, y)", "λx[λy[r(x, y)]]", "λx.λy.r(x)(y)"],
        [
            "λx.(a(x) ∧ b(x))",
            "λx_e.a(x) ∧ b(x)",
            "[λx ∈ D_e . a(x) & b(x)]",
            "λx : x ∈ De . a(x) & b(x)",
            "λxₑ.[a(x) ∧ b(x)]",
            "λx:e.a(x) ∧ b(x)",
            r"\lambda x_{e}.a(x_e) \wedge b(x)",
        ],
        ["(λx.a(x))(j)", r"\x.a(x)(j)", "λx[a(x)](j)", "[λx.a(x)](j')"],
        ["λx.∃x1.r(x, x1)", "λx.∃x'.r(x, x')", "λx.∃x₁.r(x, x₁)", "λx.∃x_1.r(x, x_1)"],
        ["bald(ιx.king(x))", "bald(iota x.king(x))", "bald(℩x[king(x)])"],
        ["⟨a, b⟩ ∈ {⟨a, b⟩}", "<a, b> in {<a,b>}", "(a, b) ∈ {(a, b)}"],
    ],
)
def test_textbook_notations(spellings):
    assert len({read_typed(text).term for text in spellings}) == 1


@pytest.fixture(scope="module")
def ask():
    from denota import World

    text = "dog(a), dog(b), cat(c), black(b), black(c), see(a, b), see(b, c), thing(d)"
    with World.from_text(text) as world:

        def query(text):
            is_id = lambda word: word.text in world.facts.entities  # noqa: E731
            knows = lambda word, places: world.knows(word.text, places)  # noqa: E731
            return world.query(evaluable(parse_formula(text), is_id, knows))

        yield query


def test_random_sets_agree_with_python(ask):
    random = Random(0)
    leaves = {"dog": {"a", "b"}, "black": {"b", "c"}, "∅": set(), "{a, d}": {"a", "d"}}
    leaves["{x | see(x, _)}"] = {"a", "b"}

    def some_set(depth):
        if not depth:
            return random.choice(list(leaves.items()))
        (left, first), (right, second) = some_set(depth - 1), some_set(random.randrange(depth))
        values = {"∩": first & second, "∪": first | second, "∖": first - second}
        sign = random.choice(list(values))
        return f"({left} {sign} {right})", values[sign]

    for _ in range(15):
        (left, first), (right, second) = some_set(2), some_set(1)
        assert set(ask(left)) == first
        assert ask(f"|{left}|").value == len(first)
        for sign, value in {
            "⊆": first <= second,
            "⊂": first < second,
            "=": first == second,
        }.items():
            assert ask(f"{left} {sign} {right}").value == value, (left, sign, right)
        assert ask(f"a ∈ {right}").value == ("a" in second)


def test_queries_with_descriptions_tuples_and_types(ask):
    assert ask("black(ιx.cat(x))").value and not ask("black(ιx.dog(x))").value
    assert set(ask("ιx.see(x, ιy.cat(y))")) == {"b"}
    assert set(ask("see ∖ {⟨a, b⟩}")) == {("b", "c")}
    assert set(ask("λx_e.see(x, cat)")) == {"b"}
    with pytest.raises(DenotaError, match="type error: `dog` has type ⟨e,t⟩"):
        ask(r"(\x.black(x))(dog)")
    with pytest.raises(HigherType, match="has type ⟨⟨e,t⟩,t⟩"):
        ask(r"(\P.\Q.all x.(P(x) -> Q(x)))(dog)")


def test_latex():
    assert latex(parse_formula("λP_et.∃x2.(P(x2) ∧ on_top(x2, a))")) == (
        r"\lambda P{}_{\langle e,t\rangle}.\exists x_{2}.(P(x_{2}) \wedge \text{on\_top}(x_{2}, a))"
    )
    odd = r"at least 2 x2_e.('50% \\ {off}$#~^'(x2), x2 ∈ {y | é(y)} ∪ ∅)"
    blocks = [reduce(text).latex() for text in [*TYPED, odd, "(λx.∃y.see(x, y))(y)"]]
    compile_latex("\n".join([*blocks, latex_text(r"“∀ & ⟦α⟧” \input{x} <100%> | [a_b]")]))


@pytest.mark.parametrize("text", ["mean{N | age(X,N)}", "M = max(N : age(X,N))"])
def test_a_mistyped_aggregate_is_shown_the_form(text):
    with pytest.raises(DenotaError, match="takes a value and a set"):
        parse_formula(text)


def test_a_common_noun_is_no_name_unless_it_is_declared_one():
    with pytest.raises(DenotaError, match="`student` has type ⟨e,t⟩"):
        reduce("(λx.smoke(x))(student)")
    assert reduce("(λx.smoke(x))(student)", "student: e").result == "smoke(student)"
    assert reduce("(λx.bark(x))(rex)").result == "bark(rex)"
