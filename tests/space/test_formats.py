"""Exporting and importing vectors."""

import gzip

import numpy as np
import pytest
from scipy.io import mmread

from denota import DenotaError, Space, load_space
from denota.space.matrices import dense

WORDS = ["dog", "café", "=1+1", "on(-,'a,b')", "3", "#"]
VALUES = np.random.default_rng(0).standard_normal((6, 3)).astype(np.float32)


@pytest.mark.parametrize("ending", [".txt", ".bin", ".dm", ".csv", ".mtx"])
def test_an_export_reads_back(tmp_path, ending):
    Space.from_vectors(VALUES, WORDS).export(tmp_path / f"out{ending}")
    space = load_space(tmp_path / f"out{ending}")
    assert space.rows == WORDS
    assert np.array_equal(dense(space.vectors).astype(np.float32), VALUES)


@pytest.mark.parametrize("ending", [".txt", ".bin"])
def test_gensim_reads_ours_and_we_read_its(tmp_path, ending):
    keyed = pytest.importorskip("gensim.models").KeyedVectors
    ours, theirs = tmp_path / f"ours{ending}", tmp_path / "theirs"
    Space.from_vectors(VALUES, WORDS).export(ours)
    loaded = keyed.load_word2vec_format(ours, binary=ending == ".bin")
    assert loaded.index_to_key == WORDS and np.array_equal(loaded.vectors, VALUES)
    loaded.save_word2vec_format(theirs, binary=ending == ".bin")
    np.testing.assert_allclose(load_space(theirs).vectors, VALUES, 1e-6)


def test_the_text_of_each_format(space_of, tmp_path):
    space = space_of([[10, 0], [2, 3]], ["=dog", "big cat"])
    expected = {
        "a.txt": "2 2\n=dog 10 0\nbig_cat 2 3\n",
        "a.dm": "=dog\t10\t0\nbig_cat\t2\t3\n",
        "a.csv": "word,d0,d1\n'=dog,10,0\nbig cat,2,3\n",
    }
    for name, text in expected.items():
        space.export(tmp_path / name)
        assert (tmp_path / name).read_text() == text
    assert len(space.export(tmp_path / "a.mtx")) == 3
    assert mmread(tmp_path / "a.mtx").toarray().tolist() == [[10, 0], [2, 3]]
    assert (tmp_path / "a.cols").read_text() == "d0\nd1\n"


def test_an_export_replaces_nothing_of_the_users(space_of, tmp_path):
    (tmp_path / "a.rows").write_text("mine")
    with pytest.raises(DenotaError, match="it exists"):
        space_of([[1]]).export(tmp_path / "a.mtx")
    assert [path.name for path in tmp_path.iterdir()] == ["a.rows"]


@pytest.mark.parametrize(
    "text",
    [
        "2 2\ndog 0.5 -1\ncat 2 3\n",
        "dog 0.5 -1 \ncat 2 3 ",
        "\ufeff2 2\r\n\r\ndog 0.5 -1\r\ncat 2 3\r\n\r\n",
        "My vectors\n# made in 2020\ndog\t0,5\t-1\ncat\t2\t3\n",
        "word x y\ndog  5e-1  -1\ncat  2  3\n",
        "word;x;y\ndog;0,5;-1\ncat;2;3\n",
        "dog, 0.5, -1\ncat, 2, 3\n",
        "x,y,word\n0.5,-1,dog\n2,3,cat\n",
        ",0,1\ndog,0.5,-1\ncat,2,3\n",
        "\t0\t1\ndog\t0.5\t-1\ncat\t2\t3\n",
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_vectors_as_people_save_them(tmp_path, text, pack):
    (tmp_path / "vectors").write_bytes(pack(text.encode()))
    space = load_space(tmp_path / "vectors")
    assert (space.rows, space.vectors.tolist()) == (["dog", "cat"], [[0.5, -1], [2, 3]])


@pytest.mark.parametrize(
    ("data", "line", "message"),
    [
        (b"3 2\ndog 1 2\ncat 3 4\n", 1, "promises 3 words"),
        (b"dog 1 2\ncat 3\n", 2, "has 1 value, not 2"),
        (b"dog 1 x\ncat 3 4\n", 1, "'x' is not a number"),
        (b"dog 1 2\ncat nan 4\n", 2, "'nan' is not a number"),
        (b"dog 1,200 2\ncat 3 4\n", 1, "decimals or thousands"),
        (b"dog -1,200 2\ncat 3 4\n", 1, "decimals or thousands"),
        (b"0.5 1\n2.5 3\n", 1, "no words"),
        (b"dog,1,2\ncat,3,4\nTotal,4,6\n", 3, "sum of the others"),
        (b"caf\xe9 1 2\n", 1, "not UTF-8"),
        (b"2 2\ndog " + bytes(8) + b"cat " + bytes(5), None, "cut short"),
        (b"S1  dog.n(1), black(1)\n", None, "neither a saved space"),
        (b"", None, "neither a saved space"),
    ],
)
def test_faulty_vectors_are_refused(tmp_path, data, line, message):
    (tmp_path / "vectors.txt").write_bytes(data)
    with pytest.raises(DenotaError, match=message) as caught:
        load_space(tmp_path / "vectors.txt")
    assert caught.value.line == line
