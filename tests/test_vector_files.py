"""Files of vectors as other tools publish them."""

import bz2
import lzma
import tracemalloc

import numpy as np
import pytest

from denota import DenotaError, Space, load_space

V = b"dog 1 0.1\ncat 0.9 0.3\ncar 0 1\nbus 0.2 0.9\ntree 0.6 0.6\n"
WORDS = ["dog", "cat", "car", "bus", "tree"]
VALUES = [[1, 0.1], [0.9, 0.3], [0, 1], [0.2, 0.9], [0.6, 0.6]]


@pytest.fixture
def load(tmp_path):
    def loaded(data, name="v.txt", **options):
        (tmp_path / name).write_bytes(data)
        return load_space(tmp_path / name, **options)

    return loaded


@pytest.mark.parametrize("data", [V, b"6 2\n" + V, V.replace(b" ", b";")])
def test_a_word_keeps_its_first_vector_and_the_repeat_is_counted(load, data):
    space = load(data + data.splitlines()[-1].replace(b"tree", b"dog"))
    assert (space.rows, space.vectors.tolist()) == (WORDS, VALUES)
    assert space.notes == ["left out 1 row whose word came before: dog"]


def test_a_command_shows_the_repeats(denota_cli, tmp_path):
    (path := tmp_path / "v.txt").write_bytes(V + b"dog 0 1\n")
    for command in (["evaluate", path], ["compare", path, path]):
        assert "left out 1 row" in denota_cli(*command, "example").err
        assert "left out" not in denota_cli(*command, "example", "--limit", 5).err


@pytest.mark.parametrize(("word", "cut"), [("café", 1), ("犬猫", 1), ("犬猫", 2)])
def test_a_word_may_be_cut_inside_a_character(load, word, cut):
    space = load(V.replace(b"bus", word.encode()[:-cut]))
    assert space.rows[3].startswith(word[:-1] + "\\x") and space.vectors.tolist() == VALUES


@pytest.mark.parametrize("word", ["café", "naïve"])
def test_latin_1_is_not_taken_for_a_cut_word(load, word):
    with pytest.raises(DenotaError, match=r"v.txt:4: .*UTF-8"):
        load(V.replace(b"bus", word.encode("latin-1")))


@pytest.mark.parametrize("pack", [bz2.compress, lzma.compress])
def test_compressed_vectors(load, pack):
    assert load(pack(V)).vectors.tolist() == VALUES
    with pytest.raises(DenotaError, match="cut short"):
        load(pack(V)[:-9])


def test_a_model_is_named_for_what_it_is(tmp_path):
    models = pytest.importorskip("gensim.models")
    model = models.FastText([WORDS], vector_size=2, min_count=1, bucket=5, epochs=1, workers=1)
    model.save(str(tmp_path / "gensim"))
    models.fasttext.save_facebook_model(model, str(tmp_path / "fastText.bin"))
    for path in tmp_path.iterdir():
        with pytest.raises(DenotaError, match=f"this is a {path.stem} model"):
            load_space(path)


def test_a_word_of_glove_may_hold_spaces(load):
    rows = b"".join(b"w%d 1 2\n" % n for n in range(30))
    assert load(rows + b". . . 3 4\n").rows[-1] == ". . ."
    with pytest.raises(DenotaError, match=r"v.txt:31: 'dog' has 3 values"):
        load(rows + b"dog 2 3 4\n")


@pytest.mark.parametrize("name", ["v.vec", "v.bin"])
def test_a_large_file_is_streamed(tmp_path, name):
    values = np.random.default_rng(0).standard_normal((2500, 300)).astype(np.float32)
    Space.from_vectors(values, [f"w{n}" for n in range(2500)]).export(tmp_path / name)
    assert np.array_equal(load_space(tmp_path / name, limit=9).vectors.astype("f4"), values[:9])
    tracemalloc.start()
    space = load_space(tmp_path / name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(space.vectors, values)
    assert peak < 2 * values.nbytes
