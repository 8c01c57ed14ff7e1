import pytest
from nltk.sem.logic import Expression as NltkExpression

from denota.errors import LimitError
from denota.logic.formula import Variable
from denota.logic.parse import parse_formula
from denota.logic.show import show
from denota.logic.variables import free_variables, open_variables, reduce, reductions, substitute


def free_names(formula):
    return [variable.name for variable in free_variables(formula)]


def test_free_variables_come_in_order_without_the_anonymous_one():
    formula = parse_formula("on(Z, _), exists X.on(X, Y), |{W | on(W, X)}| > 1, dog(Z)")
    assert free_names(formula) == ["Z", "Y", "X"]


def test_only_unquoted_arguments_that_are_no_id_open():
    formula = parse_formula("r(x, a, y2, 'z', w.n, dog), p(x), v = x")
    assert free_names(open_variables(formula, {"a"}.__contains__)) == ["x", "y2", "v"]


def test_substitution_renames_binders_and_spares_bound_variables():
    formula = parse_formula("exists Y.on(X, Y), all X.dog(X), |{Y, Z | on(X, Y, Z)}| = 1")
    assert (
        show(substitute(formula, {Variable("X"): Variable("Y")}))
        == "∃Z.on(Y, Z) ∧ ∀X.dog(X) ∧ |{W, Z | on(Y, W, Z)}| = 1"
    )


@pytest.mark.parametrize(
    "text",
    [
        r"(\x.dog(x))(fido)",
        r"\x y.see(x,y)(john)(mary)",
        r"(\x.exists y.see(x,y))(y)",
        r"(\P Q.all x.(P(x) -> Q(x)))(dog)(\y.exists x.see(y,x))",
        r"(\X x.X(\y.see(x,y)))(\P.exists x.(cat(x) & P(x)))(fido)",
        r"(\R.(R(a)(b)))(see)",
        r"(\F x.F(F(x)))(\F x.F(F(x)))(succ)(zero)",
    ],
)
def test_reduction_agrees_with_nltk(text):
    ours = NltkExpression.fromstring(show(reduce(parse_formula(text)), "nltk"))
    assert ours == NltkExpression.fromstring(text).simplify()


def test_steps_and_sets():
    steps = reductions(parse_formula("(a, b) in {x, y | on(x, y)}"))
    assert list(map(show, steps)) == ["{x, y | on(x, y)}(a)(b)", "{y | on(a, y)}(b)", "on(a, b)"]


@pytest.mark.parametrize(
    "text",
    [
        r"(\P.P(P))(\P.P(P))",
        r"(\P.-P(P))(\P.-P(P))",
        r"(\F.F(F(F(F(F(F(F(F(a)))))))))(\y.r(y, y, y, y, y, y))",
    ],
)
def test_endless_or_exploding_reduction_stops(text):
    with pytest.raises(LimitError):
        reduce(parse_formula(text))
