"""English with no world: formulas worked out by a reader, and the verdicts that they lead to."""

from pathlib import Path

import pytest

import denota
from denota.english.arguments import read_argument, read_sentence
from denota.english.normal_form import reading_key
from denota.english.numerals import number_of
from denota.english.syntax import OutsideFragmentError
from denota.logic.parse import parse_formula

# Model-written. A word's category comes from WordNet, from its form or from its place.
FORMULAS = {
    "Every man is mortal.": ["∀x.(man(x) → mortal(x))"],
    "socrates is a man": ["man(socrates)"],
    "No geese swam.": ["¬∃x.(goose(x) ∧ swim(x))"],
    "Every blick wugs Fido.": ["∀x.(blick(x) → wug(x, fido))"],
    "Mary was given a book.": ["∃x.∃y.(book(x) ∧ give(y, x, mary))"],
    "Only birds fly.": ["∀x.(fly(x) → bird(x))"],
    "Everyone loves someone.": ["∀x.∃y.love(x, y)", "∃y.∀x.love(x, y)"],
    "No student reads every book.": ["¬∃x.(student(x) ∧ ∀y.(book(y) → read(x, y)))"],
    "Most Danes are from northern Jutland.": ["most x.(dane(x), from(x, northern_jutland))"],
}


@pytest.mark.parametrize("sentence", FORMULAS)
def test_formulas(sentence):
    expected = [reading_key(parse_formula(formula)) for formula in FORMULAS[sentence]]
    assert list(map(reading_key, read_sentence(sentence))) == expected


@pytest.mark.parametrize(
    ("argument", "verdict"),
    [
        ("Brutus stabbed Caesar violently with a knife / Brutus stabbed Caesar", "entailed"),
        ("Brutus stabbed Caesar / Brutus stabbed Caesar violently", "neither"),
        ("No inspector signed a form / No inspector signed a form carelessly", "entailed"),
        ("John gave Mary a book / A book was given to Mary", "entailed"),
        ("Ann is taller than Bo / Bo is taller than Cy / Ann is taller than Cy", "entailed"),
        ("Ann is taller than Bo / Bo is taller than Ann", "contradicted"),
        ("Jumbo is a small elephant / Jumbo is an elephant", "entailed"),
        ("Jumbo is a small elephant / Elephants are animals / Jumbo is a small animal", "neither"),
        ("Sue is a former senator / Sue is a senator", "contradicted"),
        ("John seeks a unicorn / There is a unicorn", "neither"),
        ("John knows that Mary smokes / Mary smokes", "entailed"),
        ("John believes that Mary smokes / Mary smokes", "neither"),
        ("John must leave / John may leave", "entailed"),
        ("If it rains then Ann is wet / Ann is not wet / It does not rain", "entailed"),
        ("The old sailors are Greek / Some sailors are Greek", "entailed"),
        ("Neither judge drinks wine / One of the judges drinks red wine", "contradicted"),
        ("Every person is happy / Everyone is happy", "entailed"),
        ("Many voters sang loudly / Many voters sang", "entailed"),
        ("Ann is taller than Bo / Bo is tall / Ann is tall", "entailed"),
        ("Ann is older than Bo / Bo is younger than Ann", "entailed"),
        ("Rex is a big dog / Rex is a small dog", "contradicted"),
        ("Rex is a dog / Rex is not a big dog / Rex is a small dog", "neither"),
        ("Jumbo is a very small elephant / Jumbo is a small elephant", "entailed"),
        ("Cooks are singers / Singers are cooks / Good cooks are good singers", "neither"),
        ("Most farmers sold their cows / Some farmers sold their cows", "entailed"),
        ("Ann dreams of a big career / Ann dreams of a career", "entailed"),
        ("Half of the pupils passed / Some pupils passed", "entailed"),
        ("At least twelve men sang loudly in a pub / Twelve Welsh men sang loudly", "neither"),
        ("The Celts were all farmers / Every Celt was a farmer", "entailed"),
        ("No guest stayed for a week / No Irish guest stayed for a week", "entailed"),
        # The formulas leave out what these turn on.
        ("The Celts were farmers / Every Celt was a farmer", "undecided"),
        ("Birds fly / Every bird flies", "undecided"),
        ("Exactly one guest left / Some guests left", "undecided"),
        ("Tom is alive / Tom is dead", "undecided"),
        ("Ann is happier than Bo / Bo is happy / Ann is happy", "undecided"),
        ("Some old men smoke / Some men are old", "undecided"),
        ("Ann and Bo collided / Ann collided", "undecided"),
        ("Ann built a shed in three days / Ann built a shed in two days", "undecided"),
        ("Ann loaded a cart with hay / Ann loaded hay onto a cart", "undecided"),
        ("Most pupils passed / Almost all pupils passed", "undecided"),
        ("John smoked / John smokes", "undecided"),
        ("John ate an apple / John ate", "undecided"),
        ("John hopes to win / John wants to win", "undecided"),
        ("Every dog barks / Both dogs bark", "undecided"),
        ("Many Dutch voters sang / Many voters sang", "undecided"),
    ],
)
def test_verdicts(argument, verdict):
    *premises, conclusion = argument.split(" / ")
    assert denota.follows(premises, conclusion).verdict == verdict


LINES = Path(__file__).with_name("arguments.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if line[:1].isalpha()])
def test_arguments_about_quantifiers(line):
    right, argument = line.split(": ")
    *premises, conclusion = argument.split(" / ")
    try:
        verdict = denota.follows(premises, conclusion).verdict
    except OutsideFragmentError:
        verdict = "undecided"
    assert verdict == ("undecided" if right.endswith("?") else right)


def test_numerals():
    spelt = ["twenty-five", "a dozen", "two hundred and six", "three thousand two hundred", "40"]
    assert [number_of(text.split()) for text in spelt] == [25, 12, 206, 3200, 40]
    for text in ("two three", "hundred hundred", "a", "twenty twelve", "a hundred and"):
        assert number_of(text.split()) is None


@pytest.mark.parametrize(
    ("lexicon", "argument", "verdict"),
    [
        (
            "adjectives",
            "Al is older than Bo / Bo is older than Cy / Al is older than Cy",
            "entailed",
        ),
        ("adjectives", "Al is taller than Bo / Bo is shorter than Al", "entailed"),
        ("events", "Al sang loudly / Al sang", "entailed"),
        ("tense", "Al sang / Al sings", "neither"),
        ("modality", "Al may sing / Al must sing", "neither"),
    ],
)
def test_verdicts_under_a_shipped_lexicon(lexicon, argument, verdict):
    *premises, conclusion = argument.split(" / ")
    assert denota.follows(premises, conclusion, lexicon=lexicon).verdict == verdict


def test_the_same_words_are_bracketed_alike_in_every_sentence():
    sentences = ["Every guard watched Ann's friend with a telescope"] * 2
    argument = read_argument(sentences)
    assert len(argument.readings) > 1
    assert all(first == second for first, second in argument.readings)


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("Every farmer who owns a donkey buys food for it.", "donkey anaphora"),
        ("Smith left before Jones left.", "order of events"),
        ("Smith never sings.", "adverbs of time"),
        ("Ann flew to Oslo and Bo to Rome.", "gapping"),
        ("Every pupil except Ann passed.", "exceptions"),
        ("Doesn't Ann sing?", "does fido not bark"),
        ("To whom did Ann give a book?", "a preposition before"),
        ("Ann is a taller jockey than Bo.", "a comparative before its noun"),
        ("They left.", "pronoun “They”"),
        ("Who left?", "statements"),
    ],
)
def test_what_an_argument_may_not_hold(sentence, named):
    with pytest.raises(denota.DenotaError, match=named):
        read_argument([sentence])
