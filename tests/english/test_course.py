"""A semantics course, week by week. Each value was worked out from the facts, by reading them."""

from pathlib import Path

import pytest

from denota import DenotaError, World, load_world

LESSONS = Path(__file__).parents[2] / "lessons"
FARM = """
farmer.n(john), farmer.n(bill), man.n(sam), woman.n(sue), woman.n(ann), king.n(), bald()
smoke(john), smoke(bill), smoke(sue), rich(bill), rich(ann)
book.n(b1), book.n(b2), dog.n(fido), dog.n(rex), donkey.n(eeyore), bark(fido)
give(john, b1, sue), give(john, b2, ann), read(sue, b1), read(sue, b2), read(ann, b1)
love(john, john), love(john, ann), love(bill, sue), love(sue, sue)
own(john, fido), own(bill, rex), own(bill, eeyore), feed(john, fido), feed(bill, eeyore)
mother(ann, john), mother(sue, bill)
"""
UNDEFINED = None

# Each sentence has the values of its readings, the plainest first.
FARM_WEEKS = {
    "sets": {
        "rich farmer": [{"bill"}],
        "farmer or woman": [{"john", "bill", "sue", "ann"}],
        "who is not a farmer and smokes": [{"sue"}],
        "how many women are there": [2],
    },
    "predicate logic": {
        "someone is rich": [True],
        "everyone smokes": [False],
        "nobody barks": [True],
        "something barks": [True],
        "only farmers own a dog": [True, True],
        "only farmers smoke": [False],
        "Sam does not love anyone": [True],
        "no woman owns any dog": [True],
        "if anyone barks then Sam smokes": [True],
        "does any woman smoke": [True],
        "any farmer smokes": [True],
    },
    "application": {
        "John gives Sue a book": [True],
        "John gives a book to Bill": [False],
        "Sue was given a book by John": [True],
        "a book was given to Sam": [False],
        "Sue is loved by Bill": [True],
        "Bill is loved by Sue": [False],
        "Ann is loved": [True],
        "[John [loves Ann]]": [True],
        "[S [NP Ann] [VP [V loves] [NP John]]]": [False],
    },
    "modification": {
        "Bill is a rich farmer": [True],
        "every rich woman smokes": [False],
        "a book read by Ann is read by Sue": [True],
        "[Bill [is [a [rich farmer]]]]": [True],
    },
    "definites": {
        "the rich farmer smokes": [True],
        "the farmer smokes": [UNDEFINED],
        "the king is not bald": [UNDEFINED],
        "if there is a king then the king is bald": [True],
        "either there is no king or the king is bald": [True],
        "either the king is bald or there is no king": [True],
        "there is a king and the king is bald": [False],
        "if Sam smokes then the king is bald": [UNDEFINED],
        "if there is a farmer then the farmer smokes": [UNDEFINED],
        "if Sam owns a dog then Sam's dog barks": [True],
        "John's dog barks": [True],
        "Sam's dog barks": [UNDEFINED],
        "Bill's mother smokes": [True],
        "every farmer's mother is rich": [False],
        "Sam has no mother": [True],
        "both farmers smoke": [True],
        "both men smoke": [UNDEFINED],
        "neither woman barks": [True],
        "the three farmers smoke": [UNDEFINED],
    },
    "relative clauses": {
        "every woman who Bill loves smokes": [True],
        "farmer whose dog barks": [{"john"}],
        "every farmer whose donkey is fed is rich": [True],
        "farmer whose mother Bill loves": [{"bill"}],
        "book that John gives to Ann": [{"b2"}],
        "[woman [who1 [Bill [loves t1]]]]": [{"sue"}],
    },
    "scope": {
        "every farmer loves a woman": [True, False],
        "a woman reads every book": [True, True],
        "no farmer loves every woman": [True],
        "John gives every woman a book": [True, False],
        "John gives a book to every woman": [False, True],
        "every woman is loved by a farmer": [True, False],
        "[[a woman] [2 [[every farmer] [1 [t1 [loves t2]]]]]]": [False],
        "[[every farmer] [1 [[a woman] [2 [t1 [loves t2]]]]]]": [True],
    },
    "binding": {
        "John loves himself": [True],
        "every farmer loves himself": [False],
        "a woman loves herself": [True],
        "every farmer loves his mother": [True],
        "every farmer feeds his dog": [False],
        "no woman loves a farmer who loves her": [True],
        "John smokes and he loves Ann": [True],
        "Bill's mother loves him": [False],
        "[[every farmer] [1 [t1 [loves [his1 mother]]]]]": [True],
    },
    "plurals": {
        "who are the farmers": [{"bill", "john"}],
        "what are all the farmers": [{"bill", "john"}],
        "John and Bill are the farmers": [True],
        "John and Sam are the farmers": [False],
        "the farmers are John and Bill": [True],
        "John and Bill are two farmers": [True],
        "John and Bill are three farmers": [False],
        "John and Sam are two farmers": [False],
        "John is one of the farmers": [True],
        "every farmer and woman smoke": [False],
        "no men or women smoke": [False],
        "the farmers all smoke": [True],
        "Sue and Ann both smoke": [False],
        "John, Bill and Sue smoke": [True],
    },
    "questions": {
        "who loves himself": [{"john", "sue"}],
        "which farmer feeds his dog": [{"john"}],
        "whose dog barks": [{"john"}],
        "whose mother does John love": [{"john"}],
        "what does John give Sue": [{"b1"}],
        "who does John give a book to": [{"sue", "ann"}],
        "who is loved by John": [{"john", "ann"}],
        "how many books does Sue read": [2],
        "is Ann given a book": [True],
    },
}

# With a lesson's world, its lexicon and the situation to ask in.
LEXICON_WEEKS = {
    # The jockeys' mean height is 157, the players' 195, and everyone's 172.2.
    ("team.txt", "adjectives", "now"): {
        "Carl is taller than Bill": [True],
        "Carl is taller than Dora is": [False],
        "Ann is shorter than Bill": [True],
        "Bill is as tall as Bill": [True],
        "Dora is less tall than Carl": [False],
        "Dora is taller than every jockey": [True],
        "no jockey is taller than any player": [True],
        "Carl is a tall jockey": [True],
        "Carl is tall": [False],
        "Dora is a short player": [True],
        "Dora is tall": [True],
        "who is taller than Carl": [{"dora", "emil"}],
        "who is the tallest jockey": [{"carl"}],
        "the tallest jockey is shorter than the shortest player": [True],
        "Emil is a former captain": [True],
        "Emil is a captain": [False],
        "Dora is a former captain": [False],
    },
    ("kitchen.txt", "events", None): {
        "Jones buttered a bagel slowly": [True],
        "Jones buttered a bagel": [True],
        "Smith buttered a bagel": [False],
        "Jones quickly buttered a bagel with a knife": [False, True],
        "Jones buttered a bagel slowly with a knife": [False],
        "Jones buttered every bagel": [True],
        "Jones buttered the bagels": [True],
        "Jones buttered every bagel slowly": [False],
        "a bagel was eaten quickly by Smith": [True],
        "Smith did not sing": [True],
        "Jones sang twice": [False],
        "what did Jones butter slowly": [{"bagel1"}],
        "who does not sing": [{"smith", "knife1", "bagel1", "bagel2"}],
    },
    ("week.txt", "tense", "tue"): {
        "Ann sings": [False],
        "Ann sang": [True],
        "Bill sang": [False],
        "Bill did not sing": [True],
        "Ann will not sing": [False],
        "Bill was ill": [True],
        "Carl was the mayor": [True],
        "the mayor sang": [False, False],
        "every student will sing": [True, True],
        "Bill will have sung": [True],
        "Ann had sung": [False],
        "who sang": [{"ann"}],
        "who does not sing": [{"ann", "carl", "dora"}],
    },
    ("mystery.txt", "modality", "actual"): {
        "Cook is guilty": [True],
        "Cook must be guilty": [False],
        "Maid may be guilty": [True],
        "Maid cannot be guilty": [False],
        "a servant must be guilty": [False, True],
        "every servant may be guilty": [True, False],
        "it is possible that Cook must be guilty": [True],
        "necessarily Maid may be guilty": [False],
        "Holmes knows that Cook is guilty": [True],
        "Watson believes that Cook is guilty": [False],
        "Watson believes that a servant is guilty": [True, False],
        "who believes that Cook is guilty": [{"holmes"}],
        "Watson seeks a unicorn": [True, False],
        "Watson wants to sleep": [True],
        "Holmes wants to sleep": [False],
    },
}


@pytest.fixture(scope="module")
def farm():
    with World.from_text(FARM) as world:
        yield world


def values(readings):
    return [reading.value for reading in readings]


@pytest.mark.parametrize("week", FARM_WEEKS)
def test_a_week_on_the_farm(farm, week):
    found = {sentence: values(farm.ask(sentence)) for sentence in FARM_WEEKS[week]}
    assert found == FARM_WEEKS[week]


@pytest.mark.parametrize("week", LEXICON_WEEKS, ids=lambda week: week[1])
def test_a_week_with_a_lexicon(week):
    file, lexicon, situation = week
    with load_world(LESSONS / file) as world:
        asked = {text: world.ask(text, situation, lexicon) for text in LEXICON_WEEKS[week]}
        assert {text: values(readings) for text, readings in asked.items()} == LEXICON_WEEKS[week]
        for reading in (reading for readings in asked.values() for reading in readings):
            again = world.query(reading.formula, situation)
            assert getattr(again, "value", again) == reading.value
            assert all(node.denotation for node in reading.tree.walk() if node.term)


@pytest.mark.parametrize(
    ("tree", "type"),
    [
        ("[John]", "e"),
        ("[loves]", "⟨e,⟨e,t⟩⟩"),
        ("[loves Sue]", "⟨e,t⟩"),
        ("[every]", "⟨⟨e,t⟩,⟨⟨e,t⟩,t⟩⟩"),
        ("[every [rich farmer]]", "⟨⟨e,t⟩,t⟩"),
        ("[not]", "⟨t,t⟩"),
    ],
)
def test_the_week_on_types(farm, tree, type):
    assert type in [reading.tree.type for reading in farm.ask(tree)]


def test_each_rule_of_heim_and_kratzer_is_named(farm):
    tree = farm.ask("every rich farmer who Sue loves smokes")[0].tree
    rules = {"function application", "predicate modification", "predicate abstraction", "trace"}
    assert rules < {node.rule for node in tree.walk()}
    with load_world(LESSONS / "mystery.txt") as world:
        tree = world.ask("[must [Cook [is guilty]]]", "actual", "modality")[0].tree
        assert tree.rule == "intensional application"


def test_an_assignment_gives_free_pronouns_and_indices(farm):
    assert farm.ask("he loves her", assignment={"he": "Bill", "her": "sue"}).value is True
    assert farm.ask("[he1 [loves her2]]", assignment={1: "john", 2: "sue"}).value is False
    both = farm.ask("every farmer loves his mother", assignment={"he": "john"})
    assert sorted(values(both)) == [False, True]
    with pytest.raises(DenotaError, match="“jo” is no entity"):
        farm.ask("he smokes", assignment={"he": "jo"})


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("every farmer who owns a donkey feeds it", "donkey anaphora"),
        ("if a farmer owns a donkey he feeds it", "donkey anaphora"),
        ("if every farmer smokes he is rich", "pronoun “he”"),
        ("his mother loves every farmer", "pronoun “his”"),
        ("John loves him", "pronoun “him”"),
        ("Sue loves himself", "reflexive “himself”"),
        ("a woman who feeds his dog smokes", "pronoun “his”"),
        ("John and Bill love each other", "reciprocals"),
        ("only John smokes", "focus particles"),
        ("I smoke", "first- and second-person"),
        ("John must smoke", "lexicon `modality`"),
        ("John is richer than Bill", "lexicon `adjectives`"),
        ("[every [John smokes]]", "“every” has type .* “John smokes” has type t"),
        ("[John [loves t1]]", "nothing binds t1"),
        ("[John [loves Sue]", "never closed"),
    ],
)
def test_what_is_outside_is_refused_by_name(farm, sentence, named):
    with pytest.raises(DenotaError, match=named):
        farm.ask(sentence)


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("he rides a horse", "pronoun “he”.*use a name"),
        ("john will ride a horse", "future tense.*john rides a horse"),
        ("where is fido", "“where” questions.*what is fido on"),
    ],
)
def test_a_refusal_offers_a_form_that_works(example_world, sentence, named):
    with pytest.raises(DenotaError, match=named):
        example_world.ask(sentence)


def test_passives_and_counts_in_the_example(example_world):
    assert example_world.ask("a horse was ridden by john").value is True
    assert example_world.ask("the horse was ridden by john")[0].failure
    assert example_world.ask("how many dogs are there").value == len(example_world.query("dog(X)"))


def test_a_function_word_is_a_label_only_in_quotes(real_data):
    scenes = load_world(real_data / "vg" / "scene_graphs.json")
    with scenes, pytest.raises(DenotaError, match="pronoun “he”"):
        scenes.ask("he rides a horse")
    with World.from_text("he.n(gas), light(gas)") as world:
        assert world.ask("every 'he' is light").value is True


def test_a_valuations_constant_is_a_name(tmp_path):
    (tmp_path / "class.val").write_text("fido => d1\ndog => {d1}\nbark => {d1}\n")
    with load_world(tmp_path / "class.val") as world:
        assert world.ask("every dog barks").value is True
        (reading,) = world.ask("Fido barks")
        assert (reading.formula, reading.value) == ("bark(fido)", True)
        assert reading.tree.children[0].type == "e"


def test_a_new_analysis_is_new_entries(farm):
    frege = "the: determiner = λP.ιx.P(x)"
    (reading,) = farm.ask("the rich farmer smokes", lexicon=frege)
    assert (reading.value, reading.tree.children[0].type) == (True, "e")
    assert farm.ask("the farmer smokes", lexicon=frege).value is UNDEFINED
    montague = "John: name = λP.P(john)"
    assert farm.ask("John smokes", lexicon=montague)[0].tree.children[0].type == "⟨⟨e,t⟩,t⟩"
    exclusive = "or: conjunction (or) = λq.λp.¬(p ↔ q)"
    assert farm.ask("John smokes or Bill smokes", lexicon=exclusive).value is False
    reflexive = "himself: other = λR.λx.R(x)(x)\nhimself: pronoun (singular) = λR.λx.R(x)(x)"
    assert farm.ask("[John [loves himself]]", lexicon=reflexive).value is True


def test_a_lexicon_can_replace_ours(farm, tmp_path):
    (tmp_path / "base.txt").write_text("builds on: nothing\nWORD: intransitive verb = λx.WORD(x)\n")
    (tmp_path / "week.txt").write_text("builds on: base.txt\nsomebody: quantifier = λQ.∃x.Q(x)\n")
    assert farm.ask("somebody barks", lexicon=tmp_path / "week.txt").value is True
    with pytest.raises(DenotaError, match="“every”"):
        farm.ask("every dog barks", lexicon=tmp_path / "week.txt")
