import gzip
import json
import zipfile

import numpy as np
import pytest
from scipy.stats import spearmanr

from denota import DenotaError
from denota.api.scores import compare, evaluate
from denota.space.space import Space

PAIRS = [
    ("dog", "cat", "9.5"),
    ("dog", "horse", "6"),
    ("car", "truck", "8.25"),
    ("café", "car", "1.5"),
    ("cat", "truck", "2"),
    ("dog", "unicorn", "4"),
]
GAPS = [10, 25, 8, 35, 78]
RHO = spearmanr([9.5, 6, 8.25, 1.5, 2], np.cos(np.radians(GAPS)))[0]


def lines(shape, decimal="."):
    rows = (
        shape.format(a, b, score.replace(".", decimal), n=n)
        for n, (a, b, score) in enumerate(PAIRS)
    )
    return "\n".join(rows) + "\n"


CLEAN = lines("{},{},{}")
AS_SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "spaces": lines("  {}   {} {} "),
    "spaces and decimal commas": lines("{} {} {}", ","),
    "spaces and a tab": lines("{} {}\t{}"),
    "quoted decimal commas": lines('"{}", "{}" , "{}"', ","),
    "german excel": "sep=;\nUrteile;;\n;;\nWort A;Wort B;Ähnlichkeit\n"
    + lines("{};{};{}", ",")
    + ";;\n",
    "title with a number": "Pilot study 2\n\nword1 word2 score\n" + lines("{} {} {}"),
    "comments": "# Word 1\tWord 2\tHuman\n" + lines("{}\t{}\t{}"),
    "capitals": "WORD 1,WORD 2,SCORE\n" + CLEAN.upper(),
    "pandas": ",word1,word2,similarity\n" + lines("{n},{},{},{}"),
    "r": '"a" "b" "c"\n' + lines('"{n}" "{}" "{}" {}'),
    "numbered": lines("{n},{},{},{}"),
    "score first": lines("{2},{0},{1}"),
    "among other numbers": "w1,w2,sd,rating,n\n" + lines("{},{},{n}.5,{},12"),
    "tagged": lines("{}-n {}-n {}"),
    "simverb": lines("{}\t{}\tN\t{}\tNONE"),
    "markdown": "```\n| a | b | c |\n|---|---|--:|\n" + lines("| {} | {} | {} |") + "```\n",
    "a column for each rater": "Word 1,Word 2,Human (mean),1,2,3\n" + lines("{},{},{},{n},7,2"),
    "a numbered blank row": ",word1,word2,score\n" + lines("{n},{},{},{}") + "6,,,\n",
    "a numbered blank row, no header": lines("{n},{},{},{}") + "6,,,\n",
    "simverb as a frame": ",similarity,word1,word2,relation\n" + lines("{n},{2},{0},{1},none"),
    "a stray quotation mark": lines("{}\t{}\t{}").replace("unicorn", '"unicorn'),
    "joined files": "w1,w2,score\n" + CLEAN.replace("café", "w1,w2,score\ncafé"),
    "indented table": lines(",{},{},{},,"),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_as_people_save_it_gives_the_clean_files_score(dial, write, text):
    score = evaluate(dial, write(text, "l'été 1.csv"))
    assert (score.spearman, score.covered, score.total) == (pytest.approx(RHO), 5, 6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines("{},{},{n}.5,{}"), "could be in column 3 or 4"),
        (lines("{},{},{}", ","), "decimal comma in quotation marks"),
        ("word1,word2,score\n" + lines("{},{},{}", ","), "data.csv:2: this row has 4 cells"),
        ("w1,w2,similarity,relatedness\n" + lines("{},{},{},1"), "'similarity' or 'relatedness'"),
        (CLEAN.replace("9.5", "n/a"), "data.csv:1: 'n/a' is not a number"),
        (CLEAN.replace("9.5", "9.S"), "data.csv:1: '9.S' is not a number"),
        *(
            (CLEAN.replace("9.5", cell), f"data.csv:1: '{cell}' is not a number")
            for cell in ("#DIV/0!", "about 9.5", "９．５")
        ),
        (CLEAN.replace("dog,cat", "hot,dog,cat"), "data.csv:1: "),
        (CLEAN.replace("9.5", ""), "data.csv:1: a number is missing"),
        (CLEAN.replace("8.25", "nan"), "data.csv:3: 'nan' is not a number"),
        (CLEAN.replace("8.25", "1e999"), "data.csv:3: '1e999' is not a number"),
        (CLEAN.replace("horse", ""), "data.csv:2: a word is missing"),
        (CLEAN.replace("horse", '"horse'), "data.csv:2: .* quotation marks"),
        ("dog;cat;1,200\ndog;car;950\ncat;car;30\n", "data.csv:1: .* decimals or thousands"),
        (lines("{n},{},{}"), "no column of scores"),
        ("dog,cat\ncar,truck\nhorse,dog\n", "word1,word2,score"),
        (",type,word1,word2,word3,target\n0,7,dog,cat,car,truck\n1,9,a,b,c,d\n", "not pairs"),
        ("word1,word2,relation,rank\n" + lines("{},{},akin,{}"), "if 'rank' holds them"),
        ("word1,word2,id\n" + lines("{0},{1},1{n}"), "no column of scores"),
        ("word1,word2,score\n", "no rows"),
        ("\n", "no rows"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(dial, write, text, message):
    with pytest.raises(DenotaError, match=message):
        evaluate(dial, write(text))


@pytest.mark.parametrize("column", ["Second try", 4])
def test_a_column_is_chosen_by_name_or_number(dial, write, column):
    path = write("word1,word2,first try,second try\n" + lines("{},{},{n},{}"))
    assert evaluate(dial, path, column=column).spearman == pytest.approx(RHO)


@pytest.mark.parametrize("column", ["Human (mean)", "3", 3])
def test_a_number_is_a_columns_place_though_raters_are_numbered(dial, write, column):
    path = write(AS_SAVED["a column for each rater"])
    assert evaluate(dial, path, column=column).spearman == pytest.approx(RHO)


@pytest.mark.parametrize("separator", " \t,")
def test_rows_may_end_in_any_number_of_ratings(dial, write, separator):
    rows = [f"{a} {b} n {score}" + " 4" * (2 + n % 3) for n, (a, b, score) in enumerate(PAIRS)]
    path = write("\n".join(["WORD1 WORD2 POS AVG_SCORE SCORES..", *rows]).replace(" ", separator))
    assert evaluate(dial, path, column="AVG_SCORE").spearman == pytest.approx(RHO)
    with pytest.raises(DenotaError, match="'4 4' is not a number"):
        evaluate(dial, path, column="SCORES")


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_judgments_come_from_a_frame(dial, library):
    frame = pytest.importorskip(library).DataFrame
    firsts, seconds, scores = zip(*PAIRS, strict=True)
    columns = {"rating": list(map(float, scores)), "a": firsts, "b": seconds}
    assert evaluate(dial, frame(columns)).spearman == pytest.approx(RHO)
    assert compare([dial, dial], {"mine": frame(columns)}).table.header[1] == "mine"
    with pytest.raises(DenotaError, match="data frame:2: a number is missing"):
        evaluate(dial, frame(columns | {"rating": [1.0, None, 3.0, 4.0, 5.0, 6.0]}))


def test_a_measure_may_be_a_function(dial, write):
    score = evaluate(dial, write(CLEAN), measure=lambda a, b: -(a @ b))
    assert score.spearman == pytest.approx(-RHO)


def test_a_verb_scored_with_a_nouns_row_is_counted_or_left_out(example_world, dial, write):
    path = write("dog-v cat-n 1\ndog-n cat-n 2\ncar-n horse-j 3\ncar-n dog-n 4\nelf-v dog-n 5\n")
    nouns = example_world.space("rel")
    loose, strict = evaluate(nouns, path), evaluate(nouns, path, strict_pos=True)
    assert (loose.covered, loose.other_pos, strict.covered, strict.other_pos) == (4, 2, 2, 0)
    assert "2 of the 4 pairs" in loose.notes[0] and "dog-v, horse-j" in loose.notes[0]
    assert compare([nouns, nouns], path, strict_pos=True).covered == 2
    assert evaluate(dial, path, strict_pos=True).covered == 4  # its rows are words in all uses


def test_several_data_sets_share_one_correction(example_world, write):
    spaces = {rules: example_world.space(rules, weight="ppmi") for rules in ("att", "rel", "hyp")}
    rows = evaluate(spaces["rel"], "example").details.rows
    half = write("\n".join(",".join(map(str, row[:3])) for row in rows[::2]))
    both = compare(spaces, ["example", half])
    alone = [*compare(spaces, "example").spaces, *compare(spaces, half).spaces]
    assert [each[:-1] for each in both.spaces] == [each[:-1] for each in alone]
    least = min((each for each in both.spaces if each.p), key=lambda each: each.p)
    assert least.p_holm == pytest.approx(4 * least.p)
    assert (both.total, len(both.table.rows), len(both.plot().axes)) == (56 + 28, 6, 2)


@pytest.mark.parametrize("at", [0, 2])
def test_a_pair_of_words_that_could_head_columns_is_still_a_pair(dial, write, at):
    rows = CLEAN.split()
    rows.insert(at, "left,right,5")
    assert evaluate(dial, write("\n".join(rows))).total == 7


def test_details_show_every_pair_and_its_gap_in_rank(dial, write):
    score = evaluate(dial, write(CLEAN))
    assert score.details.rows[0] == ["dog", "cat", 9.5, pytest.approx(np.cos(np.radians(10))), -1]
    assert score.details.rows[-1] == ["dog", "unicorn", 4, None, None]
    assert score.missing == ["unicorn"]


@pytest.mark.parametrize(
    ("text", "covered"), [("elf,orc,1\n", 0), ("dog,cat,1\ndog,car,1\ncat,car,1\n", 3)]
)
def test_an_undefined_correlation_is_null_and_explained(dial, write, text, covered):
    score = evaluate(dial, write(text))
    result = json.loads(json.dumps(score.to_json(), allow_nan=False))
    assert (result["spearman"], result["covered"]) == (None, covered)
    assert score.notes


def test_turning_a_space_in_single_precision_breaks_no_tie(write):
    random, words = np.random.default_rng(0), [f"w{n}" for n in range(40)]
    vectors = np.eye(20)[random.integers(20, size=40)] + np.eye(20)[random.integers(20, size=40)]
    turned = (vectors @ np.linalg.qr(random.normal(size=(20, 20)))[0]).astype(np.float32)
    path = write("\n".join(f"{a},{b},{random.random()}" for a in words[:9] for b in words[9:]))
    exact, rounded = (evaluate(Space.from_vectors(each, words), path) for each in (vectors, turned))
    assert rounded.estimate == exact.estimate


def test_a_word_matches_by_name_unless_wordnet_is_asked_for(dial, write):
    path = write(CLEAN.replace("car,", "automobile,"))
    assert evaluate(dial, path).covered == 3
    assert evaluate(dial, path, wordnet=True).spearman == pytest.approx(RHO)


def test_distance_correlates_as_closeness_does(dial, write):
    assert evaluate(dial, write(CLEAN), measure="euclidean").spearman == pytest.approx(RHO)


def test_an_unknown_data_set_says_what_to_do(dial):
    with pytest.raises(DenotaError, match="denota download men"):
        evaluate(dial, "men")
    with pytest.raises(DenotaError, match=r"no such file.*simlex"):
        evaluate(dial, "simlx")


def test_spaces_are_compared_on_the_pairs_that_they_share(dial, write):
    words = ["dog", "cat", "horse", "car", "truck"]
    vectors = np.random.default_rng(0).random((5, 3))
    unit = dict(zip(words, vectors / np.linalg.norm(vectors, axis=1)[:, None], strict=True))
    human = [9.5, 6, 8.25, 2]
    of_dial = spearmanr(human, [-10, -25, -8, -78])[0]
    of_other = spearmanr(human, [unit[a] @ unit[b] for a, b, _ in PAIRS if {a, b} <= set(words)])[0]
    result = compare({"dial": dial, "other": Space.from_vectors(vectors, words)}, write(CLEAN))
    first, second = result.spaces
    assert (result.covered, first.covered_alone, second.covered_alone) == (4, 5, 4)
    assert (first.spearman, second.spearman) == pytest.approx((of_dial, of_other))
    assert second.difference == pytest.approx(of_other - of_dial)


def test_published_vectors_get_their_published_score(real_data, write):
    judgments = real_data / "judgments"
    men = (judgments / "MEN_dataset_lemma_form_full").read_text().splitlines()
    nouns = write("\n".join(line for line in men if line.count("-n ") == 2))
    score = evaluate(judgments / "MEN_fasttext_vg_desc_vecs.txt", nouns)
    assert (score.spearman, score.covered) == (pytest.approx(0.629, abs=0.001), 584)


def test_judgments_may_be_compressed(dial, tmp_path):
    (tmp_path / "pairs.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    assert evaluate(dial, tmp_path / "pairs.csv.gz").spearman == pytest.approx(RHO)
    for member, message in (("more.csv", "several files"), ("[Content_Types].xml", "a workbook")):
        with zipfile.ZipFile(tmp_path / "pairs.zip", "w") as archive:
            archive.writestr("pairs.csv", CLEAN)
            archive.writestr(member, CLEAN)
        with pytest.raises(DenotaError, match=message):
            evaluate(dial, tmp_path / "pairs.zip")


def test_a_world_is_not_taken_for_a_space(example_world):
    for call in (evaluate, lambda world, pairs: compare([world, world], pairs)):
        with pytest.raises(DenotaError, match="expected a space"):
            call(example_world, "example")
