import numpy as np
import pytest
from scipy.sparse import csr_array

from denota import DenotaError
from denota.api.scores import evaluate
from denota.evaluation.datasets import read_dataset
from denota.space.blocks import CountedBlock
from denota.space.counts import Counts
from denota.space.settings import Settings
from denota.space.space import Space


def cos(degrees):
    return np.cos(np.radians(degrees))


def counted(cells):
    """A space from {row: {dimension: count}}."""
    dimensions = sorted({label for row in cells.values() for label in row})
    matrix = csr_array([[row.get(label, 0) for label in dimensions] for row in cells.values()])
    return Space([CountedBlock.fit(Counts(matrix, list(cells), dimensions), Settings())])


QUESTIONS = {
    "answer first": "target,answer,x,y\ndog,cat,car,horse\ncar,horse,truck,\ncat,dog,elf,car\n",
    "lettered": "stem;a;b;c;key\ndog;car;cat;horse;B\ncar;truck;horse;;b\ncat;dog;elf;car;a\n",
    "repeated": "word,a,b,c,correct\ndog,car,cat,horse,cat\n"
    "car,horse,truck,,horse\ncat,dog,elf,car,dog",
    "notes": "target,answer,foil 1,foil 2,notes\ndog,cat,car,horse,easy\ncar,horse,truck,,\n"
    "cat,dog,elf,car,odd",
    "bars": "dog | cat | car | horse\ncar | horse | truck\ncat | dog | elf | car\n",
}


@pytest.mark.parametrize("text", QUESTIONS.values(), ids=QUESTIONS)
def test_synonym_questions(dial, write, text):
    score = evaluate(dial, write(text), task="synonyms")
    assert (score.value, score.covered, score.total) == (0.5, 2, 3)
    assert score.figures["chance"].value == pytest.approx((1 / 3 + 1 / 2) / 2)
    assert [row[2] for row in score.details.rows] == ["cat", "truck", None]


def test_numbered_questions_take_their_keys_from_a_second_file(dial, write):
    path = write("1.\tdog\na.\tcar\nb.\tcat\n\n2.\tcar\na.\thorse\nb.\ttruck\n", "test.qst")
    write("1\t(a,a,4)\tb\n2 a\n", "test.ans")
    assert [row[3] for row in evaluate(dial, path).details.rows] == [1, 0]
    write("1 b\n", "test.ans")
    with pytest.raises(DenotaError, match=r"test.qst:5: .*no key"):
        evaluate(dial, path)


def test_a_tie_earns_only_a_share(write):
    space = Space.from_vectors(np.eye(4), ["north", "east", "south", "west"])
    assert evaluate(space, write("target,answer,x,y\nnorth,east,south,west\n")).value == 1 / 3


def test_a_file_of_bare_words_needs_its_task(dial, write):
    with pytest.raises(DenotaError, match="--task"):
        evaluate(dial, write(QUESTIONS["bars"]))


CATEGORIES = "dog,pet\ncat,pet\nhorse,vehicle\ncar,vehicle\ntruck,vehicle\nelf,pet\n"


@pytest.mark.parametrize(
    "text",
    [
        CATEGORIES,
        "Things\n\nWord;Category\n" + CATEGORIES.replace(",", ";").replace("cat;pet", "Cat;PET"),
        "\n".join("\t".join(line.split(",")[::-1]) for line in CATEGORIES.split()[::-1]),
        "word,class\n,pet\n" + CATEGORIES,
    ],
)
def test_purity_counts_each_clusters_commonest_category(dial, write, text):
    score = evaluate(dial, write(text))  # the clusters are dog, cat, horse and car, truck
    assert (score.task, score.value, score.covered, score.total) == ("categories", 4 / 5, 5, 6)
    assert 3 / 5 <= score.figures["chance"].value < 4 / 5


def test_one_category_has_no_purity(dial, write):
    assert evaluate(dial, write("word,category\ndog,pet\ncat,pet\nelf,myth\n")).value is None


@pytest.mark.parametrize(
    "text",
    [
        "target,related,unrelated\ndog,cat,truck\ncar,truck,cat\nhorse,elf,car\n",
        "prime,target,condition\ncat,dog,related\ntruck,dog,unrelated\ntruck,car,related\n"
        "cat,car,Unrelated\nelf,horse,related\ncar,horse,unrelated\n",
        "prime,target\ncat,dog\ntruck,car\nelf,horse\n",
    ],
)
def test_priming_is_the_gain_over_an_unrelated_prime(dial, write, text):
    score = evaluate(dial, write(text))
    assert score.value == pytest.approx((cos(10) - cos(88) + cos(8) - cos(70)) / 2)
    assert (score.covered, score.total) == (2, 3)


def test_priming_by_condition(dial, write):
    path = write("target,related,unrelated,type\ndog,cat,truck,pet\ncar,truck,cat,road\n")
    effects = {part.group: part.estimate.value for part in evaluate(dial, path).parts}
    assert effects == pytest.approx({"pet": cos(10) - cos(88), "road": cos(8) - cos(70)})


@pytest.mark.parametrize("label", ["ride(man,-)", "obj(ride,-)", "obj(ride-v,-)"])
def test_preference_is_closeness_to_a_slots_other_fillers(dial, write, label):
    fillers = counted({"horse": {label: 5}, "car": {label: 2}, "dog": {"ride(-,car)": 1}})
    path = write(
        "verb,role,noun,rating\nride,obj,horse,7\nride,obj,truck,5\nride,object,ice cream,1\n"
        "ride,subject,cat,3\neat,object,dog,2\n"
    )
    model = [row[4] for row in evaluate(dial, path, fillers=fillers).details.rows]
    expected = [cos(55), (cos(63) + cos(8)) / 2, (cos(115) + cos(60)) / 2, cos(10)]
    assert model == [*map(pytest.approx, expected), None]
    with pytest.raises(DenotaError, match="--fillers"):
        evaluate(dial, path)


def relations(write, planted):
    """Thirty concepts. If `planted`, each coordinate is near its concept."""
    random = np.random.default_rng(0)
    vectors, rows = {}, []
    for n in range(30):
        vectors[f"c{n}"] = random.normal(size=20)
        for at, relation in enumerate(["coord", "coord", "random-n", "random-v"]):
            near = planted and relation == "coord"
            vectors[f"r{n}x{at}"] = vectors[f"c{n}"] * near + random.normal(size=20) / 5
            rows.append(f"c{n}-n\tthing\t{relation}\tr{n}x{at}-n")
    space = Space.from_vectors(np.array(list(vectors.values())), list(vectors))
    return space, write("\n".join(rows))


def test_relations_are_learnt_where_the_space_tells_them_apart(write):
    score = evaluate(*relations(write, planted=True))
    assert (score.task, score.figures["majority"].value) == ("relations", 0.5)
    assert score.value > 0.9
    nearest = {part.group: part.estimate.value for part in score.parts if part.figure == "nearest"}
    assert nearest == pytest.approx({"coord": 1, "random": -1})


def test_relations_are_not_learnt_from_the_pairs_that_are_tested(write):
    assert evaluate(*relations(write, planted=False)).value == pytest.approx(0.5, abs=0.15)


def test_events_and_attributes_are_not_scored_with_nouns(example_world, write):
    links = ["coord cat-n", "random-n sky-n", "event sign-v", "attri light-j", "random-v train-v"]
    path = write("\n".join(f"{word}-n thing {link}" for word in ("dog", "horse") for link in links))
    score = evaluate(example_world.space("rel"), path)
    assert (score.covered, score.total) == (4, 10)
    assert {part.group for part in score.parts} == {"coord", "random"}


PROPERTIES = "concept,relation,relatum\n" + "\n".join(
    f"dog,{link}"
    for link in ["attri,brown-j", "mero,tail", "random,car", "coord,cat", "random,sit"]
)


def test_properties_are_ranked_by_the_dimensions_that_name_them(write):
    space = counted({"dog": {"att(brown)": 9, "sit(car)": 5, "has(-,tail)": 2, "sit(cat)": 20}})
    score = evaluate(space, write(PROPERTIES), task="properties")
    assert score.value == pytest.approx((1 + 2 / 3) / 2)
    assert score.figures["chance"].value == pytest.approx(2 / 3)
    assert score.details.rows[0][3] == "brown-j, car, tail"


def test_without_dimensions_properties_are_ranked_by_closeness(dial, write):
    score = evaluate(dial, write(PROPERTIES.replace("tail", "truck")), task="properties")
    assert score.value == 1 / 2


@pytest.mark.parametrize(
    ("name", "task", "total"),
    [
        ("MEN_dataset_lemma_form_full", "similarity", 3000),
        ("MEN_dataset_lemma_form.dev", "similarity", 2000),
        ("SimLex-999.txt", "similarity", 999),
        ("rg-65.csv", "similarity", 65),
        ("ap.csv", "categories", 402),
        ("BLESS.txt", "relations", 26554),
    ],
)
def test_published_files_are_read_whole(real_data, dial, name, task, total):
    score = evaluate(dial, real_data / "judgments" / name)
    assert (score.task, score.total) == (task, total)


def test_simlex_is_scored_on_its_own_column(real_data):
    pairs = read_dataset(real_data / "judgments" / "SimLex-999.txt").pairs
    assert (pairs.pairs[0], pairs.human[0]) == (("old-a", "new-a"), 1.58)
