"""A term's exercises, week by week, with answers as students type them. All are model-written."""

import xml.etree.ElementTree as ElementTree

import pytest

from denota import Sheet, load_sheet
from logic.latex_check import compile_latex

SHEET = r"""
title: A course in 50% of a page & <more>
world:
  man.n(john), man.n(bill), woman.n(mary), student.n(john), student.n(mary), book.n(b1), king.n()
  smoke(john), bald(bill), love(john, mary), read(mary, b1)
types: student, smoke: <e,t>
       john, mary: e
credit: swapped scope 50%

# Sets
1. denotation: (man ∪ student) ∖ smoke
2. denotation: |man ∩ student|
3. denotation: woman ⊆ student
4. translate: The As are among the Bs.
   key: A ⊆ B

# Propositional and predicate logic
10. translate: Unless it rains (p), we go (q).
    key: p ∨ q
    without: ∨
11. translate: Every student smokes.
12. translate: No student reads every book.
13. translate: Every man loves a woman.
    key: ∀x(man(x) → ∃y(woman(y) ∧ love(x, y)))
    marks: 4
    credit: & under all = 0.5, wrong quantifier 25%
14. translate: John loves Mary.
15. translate: Exactly one student smokes.
    only: ∃ ∀ =
16. translate: Most students smoke.
17. translate: Hesperus is Phosphorus.
    key: hesperus = phosphorus
18. translate: At least twelve students smoke.
19. translate: Every F is a G.
    key: ∀x(F(x) → G(x))

# Types and reduction
20. type: λQ.∀x(student(x) → Q(x))
21. type: (λx.smoke(x))(student)
    key: ill-typed
22. type: the determiner "every"
    key: <et,<et,t>>
23. reduce: (\y.\x.love(x,y))(mary)(john)
24. reduce: (λx.∃y.love(y, x))(y)
25. reduce: (λP.P(john))(λx.(λy.smoke(y))(x))
    needs: steps
26. translate: β-reduce (\y.\x.love(x,y))(mary)(john)
    key: love(john, mary)

# Application, modification, definites, events
30. entry: loves
    key: λy.λx.love(x, y)
31. translate: "loves", as a λ-term
    key: \y.\x.love(x, y)
32. entry: no
    key: λP.λQ.¬∃x(P(x) ∧ Q(x))
33. entry: bald, as a modifier
    key: λP.λx.(P(x) ∧ bald(x))
34. entry: the
    key: λP.ιx.P(x)
35. translate: The king is bald.
36. translate: "loves Mary"
    key: λx.love(x, mary)
    needs: λ
37. entry: runs, with an event
    key: λx.λe_v.(run(e) ∧ agent(e, x))
38. entry: loves, for a quantifier as its object
    key: λQ_<et,t>.λx.Q(λy.love(x, y))
39. translate: John must smoke.
    key: ∀w(possible(w) → holds(w, smoke(john)))

# Models and validity
40. build:
    true: ∃x(man(x) ∧ ¬love(x, mary))
    false: ∀x.man(x)
41. argument:
    premise: p → q
    premise: q
    conclusion: p
    needs: countermodel
42. argument:
    premise: Most students smoke.
    premise: Everything that smokes coughs.
    conclusion: Some student coughs.
43. argument:
    premise: ∀x∃y love(x, y)
    conclusion: ∃y∀x love(x, y)
    needs: countermodel
"""

ANSWERS = {
    1: {
        "⟦it⟧ = {mary, bill}": None,
        "Bill and Mary": None,
        r"\{bill, mary\}": None,
        "{john}": "wrong members",
    },
    2: {"1": None, "2": "wrong value", "{john}": "wrong type", "about one": "unreadable"},
    3: {"true": None, "no": "wrong value", "true\n\nJo Smith": None},
    4: {"∀x(A(x) → B(x))": None, "A ∩ B = A": None, "A ∖ B = ∅": None, "B ⊆ A": "converse"},
    10: {"~p ⊃ q": None, "p v q": "wrong form", "p → q": "negation"},
    11: {
        "∀x[student(x) → smoke(x)]": None,
        "(∀x)(student(x) ⊃ smoke(x))": None,
        r"\forall x (student(x) \rightarrow smoke(x))": None,
        "all x (student(x) --> smoke(x))": None,
        "∀x(¬student(x) v smoke(x))": None,
        "∀x(student'(x) → smoke'(x))": None,
        "∀x(students(x) → smokes(x))": None,
        "∀𝑥(𝑠𝑡𝑢𝑑𝑒𝑛𝑡(𝑥) → 𝑠𝑚𝑜𝑘𝑒(𝑥))": None,
        "∀x(STUDENT(x) → Smoke(x))": None,
        "∀x(student(x)\n   → smoke(x))": None,
        "∀x(student(x) → smoke(x))\n\nThanks, Jo": None,
        "∀x(student(x) → smoke(x)). Thanks, Jo": None,
        "∀x(student(x) ∧ smoke(x))\nBest wishes,\nJo (group 2)": "∧ under ∀",
        "Ax(student(x) > smoke(x))": None,
        "~(Ex)(student(x) & ~smoke(x))": None,
        "Answer: for all x (student(x) \uf0e0 smoke(x))": None,
        "∀x: student(x) → smoke(x)": None,
        "∀x ∈ D [student(x) → smoke(x)]": None,
        "∄x, (student(x) ∧ ¬smoke(x))": None,
        "⟦student⟧ ⊆ ⟦smoke⟧": None,
        "smoke(student)": "type error",
        "∀x(student(x) → smoke(x, x))": "type error",
        "every one of them": "unreadable",
    },
    12: {
        "¬∃x(student(x) ∧ ∀y(book(y) → read(x,y)))": None,
        "¬∃x∃y(student(x) ∧ book(y) ∧ read(x,y))": "different meaning",
    },
    13: {
        "∀x(man(x) → love(x, woman))": "type error",
        "∀x(man(x) → love(x, _))": "free variable",
        "∀x(man(x) → ∃y(woman(y) ∧ love(y)(x)))": None,
    },
    14: {
        "love(mary)(john)": None,
        "love(john)(mary)": "swapped arguments",
        "loves(John, Mary)": None,
        "love(j, m)": None,
        "love(j, b)": "other words",
        "(λP.P(john))(love(mary))": None,
        "⟨john, mary⟩ ∈ love": None,
        "love(john)": "wrong type",
    },
    15: {
        "∃x∀y((student(y) ∧ smoke(y)) ↔ x = y)": None,
        "exactly 1 x.(student(x), smoke(x))": "wrong form",
        "∃!x(student(x) ∧ smoke(x))": "wrong form",
        "|student ∩ smoke| = 1": "wrong form",
    },
    16: {
        "|student ∩ smoke| > |student ∖ smoke|": None,
        "count(X, student(X) & smoke(X)) > count(X, student(X) & -smoke(X))": None,
        "2 * |student ∩ smoke| > |student|": None,
        "|student ∩ smoke| ≥ |student ∖ smoke|": "different meaning",
        "most x.(smoke(x), student(x))": "converse",
    },
    17: {"phosphorus = hesperus": None, "hesperus ≠ hesperus": "different meaning"},
    18: {"|student ∩ smoke| > 11": None, "|student ∩ smoke| > 12": "different meaning"},
    19: {"(x)(Fx ⊃ Gx)": None, "~(∃x)(Fx & ~Gx)": None, "∀x(Gx → Fx)": "converse"},
    20: {
        "<<e,t>,t>": None,
        r"$\langle\langle e,t\rangle,t\rangle$": None,
        "(e -> t) -> t": None,
        "type ⟨et,t⟩.": None,
        "<t,<e,t>>": "swapped arguments",
        "<e,t>": "wrong type",
        "<<e,t,t>": "unreadable",
    },
    21: {"Ill-typed.": None, "type mismatch": None, "t": "wrong type"},
    22: {"<<e,t>,<<e,t>,t>>": None, "no type": "wrong type"},
    23: {
        "love(john, mary)": None,
        "love(mary)(john)": None,
        r"(\y.\x.love(x,y))(mary)(john)": "not reduced",
        "(λx.love(x, mary))(john)": "not reduced",
        "(λx.love(x, mary))(john) = love(john, mary)": None,
        "⇒ [λz.love(z, mary)](john)\n⇒ love(john, mary)": None,
        "→β (λx.love(x, mary))(john)    [y := mary]\n→β love(john, mary)    [x := john]": None,
        "(λx.love(mary, x))(john)\nlove(john, mary)": "wrong step",
        "love(mary, john)": "swapped arguments",
        "¬¬love(john, mary)": "wrong result",
    },
    24: {"∃z.love(z, y)": None, "∃y'.love(y', y)": None, "∃y.love(y, y)": "variable capture"},
    25: {
        "(λx.(λy.smoke(y))(x))(john)\n(λy.smoke(y))(john)\nsmoke(john)": None,
        "(λP.P(john))(λx.smoke(x))\n(λx.smoke(x))(john)\nsmoke(john)": None,
        "smoke(john)": "missing step",
    },
    26: {"love(john, mary)": None, r"(\y.\x.love(x,y))(mary)(john)": "not reduced"},
    30: {
        "λyλx.love(x, y)": None,
        "[[loves]] = [λy ∈ De . [λx ∈ De . love(x, y)]] : <e,<e,t>>": None,
        "λx_e.λy_e.love(x)(y)": None,
        "λx.λy.love(x, y)": "swapped arguments",
        "love(y,x)": "free variable",
        "love": "wrong form",
        "λx.love(x, x)": "wrong type",
    },
    31: {"λa.λb.loves(b, a)": None, "love(y,x)": "free variable", "love(x,y)": "free variable"},
    32: {
        "λf.λg.∀x[f(x) → ¬g(x)]": None,
        "λA.λB.A ∩ B = ∅": None,
        "λP.λQ.¬∀x(P(x) → Q(x))": "swapped scope",
        "λP.¬∃x.P(x)": "wrong type",
    },
    33: {"λf_et.λy_e.bald(y) & f(y)": None, "λx.bald(x)": "wrong type"},
    34: {"λf.ιy[f(y)]": None, "λP.ιx.¬P(x)": "negation"},
    35: {
        "bald(ιx.king(x))": None,
        "∃x(king(x) ∧ ∀y(king(y) → y = x) ∧ bald(x))": None,
        "∃x(king(x) ∧ bald(x))": "different meaning",
    },
    36: {"λy.love(mary)(y)": None, "love(mary)": "wrong form", "{x | love(x, mary)}": "wrong form"},
    37: {"λy.λv.(agent(v, y) ∧ run(v))": None, "λx.λe_s.(run(e) ∧ agent(e, x))": "wrong type"},
    38: {
        "λT.λz.T(love)": "wrong type",
        "λT.λz.T(λx.¬¬love(z, x))": None,
        "λT.λz.T(love(z))": "swapped arguments",
    },
    39: {
        "¬∃w(possible(w) ∧ holds(w, ¬smoke(john)))": None,
        "∃w(possible(w) ∧ holds(w, smoke(john)))": "wrong quantifier",
    },
    40: {
        "domain {a, mary}; man = {a}": None,
        "D = {a, b}\nmary = b\n⟦man⟧ = {a}\n⟦loves⟧ = {<b, a>}": None,
        "domain {a, b}; man = {a, b}; mary = a": "wrong world",
        "domain {a, mary}; man = {a}; love = {(a, mary)}": "wrong world",
        "domain {a, b}; man = {a}": "missing name",
        "domain {mary}; man = {a}": "unreadable",
        "mary => m\nman => {a}\nwoman => {m}": None,
        "man(a), woman(mary)\n\nThanks, Jo": None,
    },
    41: {
        "invalid: p = false, q = true": None,
        "No. Countermodel: p = 0; q = 1": None,
        "It is not valid. p = T, q = T": "wrong world",
        "invalid": "no countermodel",
        "valid": "wrong verdict",
        "perhaps": "unreadable",
    },
    42: {"Yes, it is valid.": None, "invalid": "wrong verdict", "yes, no": "unreadable"},
    43: {"invalid\ndomain {a, b}; love = {(a, a), (b, b)}": None, "no: love(a, a)": "wrong world"},
}


def load(folder, text):
    (folder / "sheet.txt").write_text(text, "utf-8")
    return load_sheet(folder / "sheet.txt")


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    with load(tmp_path_factory.mktemp("course"), SHEET) as sheet:
        yield sheet


@pytest.mark.parametrize("number", ANSWERS)
def test_answers(sheet, number):
    assert {answer: sheet.check(number, answer).mistake for answer in ANSWERS[number]} == ANSWERS[
        number
    ]


def test_named_mistakes_earn_their_credit(sheet):
    marks = {
        "∀x(man(x) → ∃y(woman(y) ∧ love(x, y)))": 4,
        "∃y(woman(y) ∧ ∀x(man(x) → love(x, y)))": 2,
        "∀x(man(x) → ∀y(woman(y) → love(x, y)))": 1,
        "∀x(man(x) ∧ ∃y(woman(y) ∧ love(x, y)))": 0.5,
        "∀x(man(x) → ∃y(woman(y) ∧ love(y, x)))": 0,
    }
    assert {answer: sheet.check(13, answer).marks for answer in marks} == marks


def test_a_sheet_can_take_the_subject_first(tmp_path):
    sheet = load(tmp_path, "arguments: subject first\n1. translate: a\nkey: love(john, mary)")
    assert sheet.check(1, "love(john)(mary)")
    assert sheet.check(1, "love(mary)(john)").mistake == "swapped arguments"


def test_a_countermodel_is_a_world_and_is_accepted_as_an_answer(sheet):
    feedback = sheet.check(43, "valid")
    assert feedback.countermodel.query("all x.exists y.love(x, y)").value
    assert not feedback.countermodel.query("exists y.all x.love(x, y)").value
    assert sheet.check(43, f"invalid: {feedback.model}")
    assert sheet.check(43, f"invalid: {feedback.model.logical_forms()}")


def test_what_cannot_be_read_goes_to_the_lecturer_with_no_mark(sheet, tmp_path):
    text = "11. ∀x(student(x) →\n3. true\nI was not sure here\n14. love(john, mary)\n\nThanks, Jo\n"
    (tmp_path / "jo.txt").write_text(text, "utf-8")
    table = sheet.table([sheet.mark(tmp_path / "jo.txt")])
    row = dict(zip(table.header, table.rows[0], strict=True))
    assert (row["total"], row["11"], row["3"], row["14"], row["12"]) == (2, None, 1, 1, 0)
    assert row["problems"] == (
        "answer 3 was marked without “I was not sure here”; answer 11 has no mark: unreadable"
    )


def test_an_answers_file_gives_back_what_was_typed(sheet, tmp_path):
    typed = {"3": "true\n2. 7\n# more", "2": "1", "1": ""}
    (tmp_path / "answers.txt").write_text(Sheet.answers_file(typed, "Week\n4. x"), "utf-8")
    feedback = sheet.mark(tmp_path / "answers.txt").feedback
    assert feedback[:3] == [sheet.check(number, typed[number]) for number in "123"]
    assert feedback[1] and feedback[3].mistake == "no answer"


def test_questions_and_handouts_hold_no_key(sheet):
    assert sheet.questions[9] == (
        "15",
        "translate",
        "Translate: Exactly one student smokes.\nUse smoke(_), student(_).\n"
        "Write it with only ∃, ∀, =.",
        1,
    )
    picture = "".join(ElementTree.fromstring(sheet.svg()).itertext())
    for text in (sheet.handout(), picture, str(sheet.questions)):
        assert "Give the lexical entry of: loves" in text
        assert "hesperus =" not in text and "ill-typed" not in text and "ιx.P" not in text
    assert "50% of a page & <more>" in picture
    compile_latex(sheet.latex())


def test_a_sheet_lists_its_files(tmp_path):
    files = {"w.txt": "dog(a)", "r.pl": "pet(X) :- dog(X).", "l.txt": "hound: noun = dog(X)"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    with load(
        tmp_path, "world: w.txt\nrules: r.pl\nlexicon: l.txt, events\n1. denotation: hound"
    ) as sheet:
        assert {path.name for path in sheet.files} == {"sheet.txt", *files}
        assert sheet.check(1, "{a}")


def test_a_students_rules_are_loaded_within_the_limits(tmp_path):
    (tmp_path / "sheet.txt").write_text(
        "world: dog(a), cat(b)\n1. rule: r\nkey: pet(X) :- dog(X).\n2. denotation: cat(X)", "utf-8"
    )
    folder = tmp_path / "class"
    folder.mkdir()
    body = ", ".join(f"(dog(X{n}) ; cat(X{n}), dog(X{n + 1}))" for n in range(40))
    (folder / "a.txt").write_text(f"1. pet(X0) :- {body}.\n2. {{b}}", "utf-8")
    (folder / "b.txt").write_text("1. pet(Y) :- dog(Y).\n2. {b}", "utf-8")
    with load_sheet(tmp_path / "sheet.txt", time_limit=1) as sheet:
        first, second = sheet.mark_folder(folder)
    assert [item.marks for item in first.feedback] == [None, 1]
    assert second.total == 2
    assert [item.marks for item in first.feedback] == [None, 1]
    assert second.total == 2


def test_a_rule_that_gives_nouns_to_a_wide_helper_holds_nobody_up(tmp_path):
    places = [f"A{n}" for n in range(24)]
    helper = f"wide({', '.join(places)}) :- {', '.join(f'dog({name})' for name in places)}."
    text = "world: dog.n(a), cat.n(b)\n1. rule: r\nkey: pet(X) :- dog(X)."
    with load(tmp_path, text) as sheet:
        assert sheet.check(1, f"pet(X) :- wide(X{', dog' * 23}).\n{helper}")
        assert sheet.check(1, "pet(Y) :- dog(Y).")
