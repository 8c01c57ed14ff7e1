"""Each kind of exercise, sheets as people write them, and marking."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from nltk.sem import Assignment, Model, Valuation

from denota import DenotaError, load_sheet

EXAMPLE = Path(__file__).parents[2] / "examples" / "exercise_sheet"
EVERY_A = "all x.(dog(x) -> exists y.(cat(y) & chasing(x, y)))"
SHEET = f"""
world: dog.n(fido), dog.n(rex), cat.n(tom), black(rex), chasing(fido, tom), chasing(rex, fido)

1. translate: Every dog is black.
2. translate: Some dog is black.
3. translate: Each dog chases its own cat.
   key: {EVERY_A}
4. translate: Fido chases Tom.
5. translate: At least three dogs are black.
6. translate: chases a cat
   key: \\x.chasing(x, cat)
7. translate: Every dog is not black.
8. denotation: chasing(X, Y)
9. denotation: black dog
10. denotation: the cat is black
11. denotation: how many dogs are black
12. build:
    true: the dog chases fido
    false: exists x.black(x)
13. rule: What X chases, and what that chases, and so on.
    key: after(X, Y) :- chasing(X, Y).
         after(X, Z) :- chasing(X, Y), after(Y, Z).
"""


def write(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    with load_sheet(write(tmp_path_factory.mktemp("sheet"), "sheet.txt", SHEET), 2) as sheet:
        yield sheet


@pytest.mark.parametrize(
    ("number", "answer", "mistake"),
    [
        (1, "∀y(¬black(y) → ¬Dog(y))", None),
        (1, "forall(dog.n(X), black.a(X)).", None),
        (1, "|{x | dog(x) & -black(x)}| = 0", None),
        (1, "all x.(dog(x) & black(x))", "∧ under ∀"),
        (1, "all x.(black(x) & dog(x))", "∧ under ∀"),
        (1, "all x.(black(x) -> dog(x))", "converse"),
        (1, "exists x.(dog(x) & black(x))", "wrong quantifier"),
        (1, "all x.(dog(x) <-> black(x))", "wrong connective"),
        (1, "all x.(dog(x) -> -black(x))", "negation"),
        (1, "all x.dog(x) -> black(x)", "free variable"),
        (1, "dog(X) -> black(X)", "free variable"),
        (1, "all x.(dog(x) -> dark(x))", "other words"),
        (1, "all x.(dog(x) -> black(x)) & exists x.dog(x)", "different meaning"),
        (1, "all x.(dog(x) -> black(x)) & at most 7 x.dog(x)", "different meaning"),
        (1, "all x.(dog(x) -> black(x)) & at most 500 x.dog(x)", "over a limit"),
        (1, "most x.(dog(x), black(x)) | -exists x.dog(x)", "different meaning"),
        (1, "all x.(dog(x) ->", "unreadable"),
        (1, "dog", "wrong type"),
        (1, "(\\P.P(P))(\\P.P(P))", "over a limit"),
        (1, " ", "no answer"),
        (2, "exists x.(dog(x) -> black(x))", "→ under ∃"),
        (3, "all x.exists y.(dog(x) -> cat(y) & chasing(x, y))", None),
        (3, "exists y.(cat(y) & all x.(dog(x) -> chasing(x, y)))", "swapped scope"),
        (3, "exists y.all x.(dog(x) -> cat(y) & chasing(x, y))", "swapped scope"),
        (3, "all x.(dog(x) -> exists y.(cat(y) & chasing(y, x)))", "swapped arguments"),
        (4, "chasing(Fido, Tom)", None),
        (4, "exists x.(x = tom & chasing(fido, x))", None),
        (4, "chasing(tom, fido)", "swapped arguments"),
        (
            5,
            "∃x y z.(x≠y ∧ y≠z ∧ x≠z ∧ dog(x), dog(y), dog(z), black(x), black(y), black(z))",
            None,
        ),
        (5, "exactly 3 x.(dog(x), black(x))", "wrong quantifier"),
        (6, "exists y.(cat(y) & chasing(X, y))", "free variable"),
        (6, "λz.∃y(cat(y) ∧ chasing(z, y))", None),
        (6, "{z | exists y.(cat(y) & chasing(y, z))}", "swapped arguments"),
        (6, "exists x y.(cat(y) & chasing(x, y))", "wrong type"),
        (7, "-all x.(dog(x) -> black(x))", None),
        (7, "no x.(dog(x), black(x))", None),
        (8, "{(fido, tom), <Rex, fido>}", None),
        (8, "{(tom, fido), (fido, rex)}", "swapped arguments"),
        (8, "{fido, rex}", "wrong type"),
        (9, "rex", None),
        (9, "∅", "wrong members"),
        (9, "{rex, fido}", "wrong members"),
        (9, "{x | dog(x) & black(x)}", "unreadable"),
        (10, "False.", None),
        (10, "undefined", "wrong value"),
        (11, "1", None),
        (11, "0", "wrong value"),
        (12, "dog(a), chasing(a, fido)", None),
        (12, "dog(a), dog(b), chasing(a, fido)", "wrong world"),
        (12, "dog.n(a), chasing(a, fido), black(a)", "wrong world"),
        (12, "dog(a)", "missing name"),
        (12, "dog(a", "unreadable"),
        (13, "after(X, Y) :- chasing(X, Y).\nafter(X, Z) :- after(X, Y), after(Y, Z).", None),
        (13, "after(X, Y) :- chasing(X, Y).", "too narrow"),
        (13, "after(X, Y) :- dog(X), (dog(Y) ; cat(Y)).", "too wide"),
        (13, "after(fido, tom). after(rex, fido). after(rex, tom).", "too narrow"),
        (13, "after(X, Y) :- chasing(X, Y). after(X, tom) :- chasing(X, fido).", "too narrow"),
        (13, "before(X, Y) :- chasing(X, Y).", "other words"),
        (13, "after(X, Y) :- chasing(X, Y), halt.", "unreadable"),
        (13, "after(X, Y) :- chasing(X, Y), between(1, inf, N), N < 0.", "over a limit"),
    ],
)
def test_answers(sheet, number, answer, mistake):
    feedback = sheet.check(number, answer)
    assert feedback.mistake == mistake, feedback
    marks = {None: 1, "unreadable": None, "over a limit": None}.get(mistake, 0)
    assert (bool(feedback), feedback.marks) == (mistake is None, marks)


@pytest.mark.parametrize(
    "answer",
    [
        "exists y.(cat(y) & all x.(dog(x) -> chasing(x, y)))",
        "all x.(dog(x) -> exists y.(cat(y) -> chasing(x, y)))",
        "all x.(dog(x) -> exists y.(cat(y) & chasing(x, y) & x != y))",
    ],
)
def test_nltk_confirms_the_countermodel(sheet, answer):
    message = sheet.check(3, answer).message
    yours = re.search(r"yours is (\w+)", message)[1] == "true"
    domain, *sets = message.rpartition(": ")[2].split("; ")
    members = {text.split()[0]: re.findall(r"(?<=[{ ])\(\w, \w\)|\b\w\b", text) for text in sets}
    valuation = Valuation([])
    valuation.update({k: {tuple(re.findall(r"\w", m)) for m in v} for k, v in members.items()})
    entities = set(re.findall(r"\b\w\b", domain))
    model, nothing = Model(entities, valuation), Assignment(entities)
    assert (model.evaluate(answer, nothing), model.evaluate(EVERY_A, nothing)) == (yours, not yours)


def test_a_right_answer_says_whether_it_was_proved(sheet):
    assert sheet.check(3, EVERY_A).message == "It is equivalent to the key."
    # Only an infinite model has a relation that is serial, transitive and never reflexive.
    endless = (
        "all x.exists y.chasing(x, y) & -exists x.chasing(x, x)"
        " & all x y z.(chasing(x, y) & chasing(y, z) -> chasing(x, z))"
    )
    searched = sheet.check(3, f"({EVERY_A}) | ({endless})")
    assert searched.message == "It agrees with the key in every model up to size 9."


def test_the_handout_keeps_the_keys_and_can_be_filled_in(sheet, tmp_path):
    handout = sheet.handout()
    assert ":-" not in handout and "all x" not in handout
    assert "Use cat(_), chasing(_, _), dog(_)." in handout
    filled = handout.replace("\n9.\n", "\n9. {rex}\n")
    marked = sheet.mark(write(tmp_path, "answers.txt", filled))
    assert [item.exercise for item in marked.feedback if item.mistake != "no answer"] == ["9"]
    assert marked.total == 1


def test_submissions_as_they_are_typed(sheet, tmp_path):
    text = "Sheet 1\r\n\r\n  Q9: rex\r\n(10) no\r\nExercise 11)\r\n  1\r\n40. x\r\n8. a\r\n8. b\r\n"
    (tmp_path / "l'été 1.txt").write_bytes(text.encode("utf-8-sig"))
    marked = sheet.mark(tmp_path / "l'été 1.txt")
    assert marked.total == 3
    assert marked.problems == [
        "line 7: the sheet has no exercise 40",
        "answer 8 has no mark: answered twice",
    ]
    assert marked.feedback[7].mistake == "answered twice"


def test_no_submission_stops_the_rest_or_becomes_a_spreadsheet_formula(sheet, tmp_path):
    folder = tmp_path / "class"
    (folder / "student-10").mkdir(parents=True)
    write(folder, "=1+1.txt", "9. =2+2\x1b\n11. 1")
    write(folder, "student-10/answers.txt", "9. rex")
    write(folder, "student-2.txt", "")
    write(folder, "student-3.txt", "9. " + "rex, " * 300_000)
    write(folder, ".DS_Store", "")
    (folder / "student-4.docx").write_bytes(b"PK\x03\x04\xff\xfe")
    sheet.table(sheet.mark_folder(folder)).save(tmp_path / "marks.csv")
    text = (tmp_path / "marks.csv").read_text("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [(row["submission"], row["total"], bool(row["problems"])) for row in rows] == [
        ("'=1+1.txt", "1", True),
        ("student-2.txt", "", True),
        ("student-3.txt", "", True),
        ("student-4.docx", "", True),
        ("student-10/answers.txt", "1", False),
    ]
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1. prove: p", 1, "the kinds are"),
        ("1. translate: a\n kye: dog(a)", 2, "no meaning here"),
        ("1. translate: a\n key: dog(a)\n1. translate: b", 3, "two exercises"),
        ("1. translate: a\n\n key: dog(a", 3, "never closed"),
        ("1. translate: a\n key: all x.dog(x) -> cat(x)", 2, "outside its quantifier"),
        ("1. translate: a\n key: dog(a)\n marks: lots", 3, "a number"),
        ("1. denotation: every dog barks", 1, "needs a `world:`"),
        ("world: example\n1. denotation: every dog chases a cat", 2, "2 readings"),
        ("world: example\n1. denotation: dgo(X)", 2, "dog"),
        ("world:\n dog(a)\n cat(b\n1. denotation: dog(X)", 3, ""),
        ("1. translate: a\n key: dog(a)\n key: \\x.dog(x)", 2, "type error"),
        ("1. translate: a\n key: all P.P(a)", 2, "first-order"),
        ("1. translate: a\n key: dog(a)\n only: ∃ ?", 3, "not `\\?`"),
        ("1. translate: a\n key: dog(a)\n credit: convers 50%", 3, "no mistake is called"),
        ("1. translate: a\n key: dog(a)\n credit: converse 2", 3, "more than a right answer"),
        ("arguments: reversed\n1. type: λx.x", 1, "object first"),
        ("1. type: λP.P(P)", 1, "key: ill-typed"),
        ("1. type: every dog", 1, "needs a key"),
        ("1. reduce: (λx_e.dog(x))(λy.cat(y))", 1, "type error"),
        ("1. entry: loves", 1, "needs a key"),
        ("1. argument:\n premise: p", 1, "needs a `conclusion:`"),
        ("1. argument:\n conclusion: p\n needs: proof", 3, "countermodel"),
        ("1. build:\n true: dog(mother(a))", 1, "no functions"),
        ("1. build:\n true: dog(X)", 2, "free"),
        ("world: example\n1. rule: a\n key: a(X) :- dog(X).\n  a(X) :- cat(X", 4, ""),
    ],
)
def test_a_lecturers_mistake_names_its_line(tmp_path, text, line, cause):
    with pytest.raises(DenotaError, match=f"sheet.txt:{line}: .*{cause}"):
        load_sheet(write(tmp_path, "sheet.txt", text))


def test_the_worked_example(denota_cli, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "example")
    output = folder / "submissions" / "marks.csv"
    arguments = ("mark", folder / "sheet.txt", folder / "submissions", "-o", output, "--json")
    submissions = denota_cli(*arguments).json["submissions"]
    assert [[answer["mistake"] for answer in one["answers"]] for one in submissions] == [
        [None] * 7,
        [
            "∧ under ∀",
            "→ under ∃",
            "swapped scope",
            "wrong members",
            "presupposition",
            "wrong world",
            "too wide",
        ],
        ["free variable", "unreadable", None, None, "no answer", None, "unreadable"],
    ]
    rows = list(csv.DictReader(output.read_text("utf-8-sig").splitlines()))
    assert [row["total"] for row in rows] == ["10", "0", "5"]

    files = sorted(output.parent.iterdir())  # as `submissions/*` gives them, the marks included
    by_name = denota_cli("mark", folder / "sheet.txt", *files, "-o", output, "--json").json
    assert [one["total"] for one in by_name["submissions"]] == [10, 0, 5]

    output.write_text("my own notes", "utf-8")
    assert denota_cli(*arguments).status == 1
    assert output.read_text("utf-8") == "my own notes"
