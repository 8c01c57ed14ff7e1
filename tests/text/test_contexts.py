import gzip
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from denota import DenotaError, LimitError
from denota.api.corpora import corpus_space

BITES = "A dog bites a man. A man bites a dog. A dog bites a man."


def clause(subject, victim):
    words = [
        ("A", "a", "DET", 2, "det"),
        (subject, subject, "NOUN", 3, "nsubj"),
        ("bites", "bite", "VERB", 0, "root"),
        ("a", "a", "DET", 5, "det"),
        (victim, victim, "NOUN", 3, "obj"),
        (".", ".", "PUNCT", 3, "punct"),
    ]
    shape = "{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t_\n"
    return "".join(shape.format(at, *word) for at, word in enumerate(words, 1)) + "\n"


PARSED = clause("dog", "man") + clause("man", "dog") + "# newdoc\n" + clause("dog", "man")


def cells_of(space):
    (block,) = space.blocks
    matrix = block.counts.tocoo()
    cells = zip(matrix.row, matrix.col, matrix.data, strict=True)
    return {(block.rows[row], block.dimensions[column]): count for row, column, count in cells}


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "l'été 1.txt"

    def count(text, **options):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return cells_of(corpus_space(path, **options))

    return count


@pytest.mark.parametrize("text", [BITES, PARSED], ids=["plain", "parsed"])
def test_dog_and_man_are_alike_by_sentence(cells, text):
    counts = cells(text, context="sentence", lemmas=True)
    assert (counts["dog", "bite"], counts["man", "bite"]) == (3, 3)


def test_dog_and_man_differ_by_typed_dependency(cells):
    assert cells(PARSED, context="typed", lemmas=True, content_words=True) == {
        ("dog", "nsubj(bite,-)"): 2,
        ("man", "nsubj(bite,-)"): 1,
        ("dog", "obj(bite,-)"): 1,
        ("man", "obj(bite,-)"): 2,
        ("bite", "nsubj(-,dog)"): 2,
        ("bite", "nsubj(-,man)"): 1,
        ("bite", "obj(-,dog)"): 1,
        ("bite", "obj(-,man)"): 2,
    }


def test_dependencies_filter_contexts(cells):
    counts = cells(PARSED, context="dependency", relations="nsubj", lemmas=True, pos=True)
    one_way = {("dog-n", "bite-v"): 2, ("man-n", "bite-v"): 1}
    assert counts == one_way | {pair[::-1]: count for pair, count in one_way.items()}


@pytest.mark.parametrize("text", [BITES, PARSED], ids=["plain", "parsed"])
def test_function_words_leave_no_gap_in_a_window(cells, text):
    counts = cells(text, window=1, content_words=True)
    assert (counts["bites", "man"], len(counts)) == (3, 4)


SENTENCES = st.lists(st.lists(st.sampled_from(["ab", "cd", "éf", "gh"]), min_size=1, max_size=7))


@settings(max_examples=50)
@given(SENTENCES, st.sampled_from([1, 2, 3, None]), st.booleans(), st.integers(1, 3))
def test_counts_are_those_of_a_plain_loop(cells, sentences, window, directed, min_count):
    frequency = Counter(word for sentence in sentences for word in sentence)
    directed = directed and window is not None
    expected = Counter(
        (word, f"{'left' if there < here else 'right'}({other})" if directed else other)
        for sentence in sentences
        for here, word in enumerate(sentence)
        for there, other in enumerate(sentence)
        if 0 < abs(here - there) <= (window or 99)
        and min(frequency[word], frequency[other]) >= min_count
    )
    assume(expected)
    options = {"window": window, "directed": directed} if window else {"context": "sentence"}
    text = "\n".join(map(" ".join, sentences))
    assert cells(text, min_count=min_count, **options) == expected


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + BITES.replace(". ", ".\r\n"),
        BITES.lower(),
        BITES.upper().replace(". ", '!" '),
        BITES.replace(".", "\n"),
        "A dog bites a\nman. A man bites\na dog. A dog\nbites a man.\n",
        f'<doc id="1" title="Bites">\n{BITES}\n</doc>\n',
        gzip.compress(BITES.encode()),
        PARSED,
        PARSED.replace("\n", "\r\n"),
    ],
    ids=range(9),
)
def test_the_same_sentences_however_they_are_saved(cells, text):
    assert cells(text, window=3) == cells(BITES, window=3)


def test_an_abbreviation_ends_no_sentence_and_accents_have_one_spelling(cells):
    counts = cells("Ask Dr. J. Café. Cafe\u0301 shuts", window=1)
    assert {"dr", "café"} == {other for word, other in counts if word == "j"}
    assert ("café", "shuts") in counts
    assert ("café", "café") not in counts


@pytest.mark.parametrize(
    "text",
    [
        "dog dog\ncat",
        "<doc>dog dog</doc><doc>cat</doc>",
        "dog\ndog\n\ncat",
        "<doc>\ndog\n\ndog\n</doc>\n<doc>\ncat\n</doc>",
    ],
)
def test_documents_are_tagged_or_paragraphs_or_lines(cells, text):
    assert cells(text, context="document") == {("dog", "doc(1)"): 2, ("cat", "doc(2)"): 1}


def test_documents_of_a_parsed_corpus(cells):
    counts = cells(PARSED, context="document")
    assert (counts["dog", "doc(1)"], counts["dog", "doc(2)"]) == (2, 1)


def test_each_file_of_a_folder_is_a_document(tmp_path):
    for name, text in {"a.txt": "dog\n\ndog", "b.txt": "cat", ".hidden": "elf"}.items():
        (tmp_path / name).write_text(text)
    counts = cells_of(corpus_space(tmp_path, context="document"))
    assert counts == {("dog", "doc(1)"): 2, ("cat", "doc(2)"): 1}


def test_parsed_files_join_as_one_would(cells, tmp_path):
    (tmp_path / "a.conllu").write_text(clause("dog", "man") + clause("man", "dog"))
    (tmp_path / "b.conllu").write_text(clause("cat", "man"))
    joined = cells_of(corpus_space(tmp_path, context="typed"))
    assert joined == cells(PARSED.rpartition("#")[0] + clause("cat", "man"), context="typed")


@pytest.mark.parametrize("text", [BITES, PARSED], ids=["plain", "parsed"])
def test_a_corpus_is_cut_at_a_number_of_words(cells, text):
    assert cells(text, max_words=7) == cells("A dog bites a man. A man")


def test_blocks_of_a_long_text_leave_no_seam(cells, monkeypatch):
    whole = cells(BITES)
    monkeypatch.setattr("denota.text.plain._BLOCK", 3)
    assert cells(BITES) == whole


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no words"),
        ("... !", {}, "no words"),
        (BITES.encode("utf-16-le"), {}, "UTF-8"),
        ("a\ncafé".encode("latin-1"), {}, r"txt:2: .*UTF-8"),
        (BITES, {"context": "typed"}, "need CoNLL-U"),
        (BITES, {"context": "sentence", "window": 3}, "do not go with"),
        (BITES, {"min_count": 99}, "no word occurs 99 times"),
        (BITES, {"lemmas": True, "language": "elvish"}, "no lemmas for 'elvish'"),
        (BITES, {"word2vec": "cbow", "weight": "ppmi"}, "word2vec counts nothing"),
        (PARSED, {"context": "typed", "relations": "dobj"}, "no relation 'dobj', only .*obj"),
    ],
    ids=range(10),
)
def test_mistakes_are_named(cells, text, options, message):
    with pytest.raises(DenotaError, match=message):
        cells(text, **options)


def test_a_text_without_sentences_is_not_squared(cells):
    with pytest.raises(LimitError, match="use a window"):
        cells("dog " * 6000, context="sentence")


def test_word2vec_learns_and_gives_the_same_vectors_each_time(tmp_path):
    random = np.random.default_rng(0)
    topics = [[f"{topic}{n}" for n in range(30)] for topic in ("pet", "car")]
    sentences = (" ".join(random.choice(topics[n % 2], 8)) for n in range(2000))
    (tmp_path / "topics.txt").write_text("\n".join(sentences))
    first, again, reseeded = (
        corpus_space(tmp_path / "topics.txt", word2vec="skipgram", dim=10, epochs=10, seed=seed)
        for seed in (0, 0, 1)
    )
    assert np.array_equal(first.vectors, again.vectors)
    assert not np.array_equal(first.vectors, reseeded.vectors)
    assert all(near.word.startswith("pet") for near in first.neighbours("pet0"))
    assert first.total == corpus_space(tmp_path / "topics.txt").total == 2000 * 26
