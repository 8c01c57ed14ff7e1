"""Downloads, against a server of our own on loopback."""

import hashlib
import random
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch

import pytest

from archives import zipped
from denota import DenotaError
from denota.files import downloads
from denota.files.catalogue import DATA_SETS, DataSet, File, is_data_set

REAL_DATA_SETS = dict(DATA_SETS)
PAIRS = b"dog cat 7.5\ndog car 1.0\n"
PAGE = b"\n<!DOCTYPE HTML>\n<html><body>This domain is for sale</body></html>"


ARCHIVE = zipped({"objects.json": random.Random(0).randbytes(5000)})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path not in self.server.files:
            return self.send_error(404)
        content = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content) + self.server.bytes_withheld))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DENOTA_CACHE", str(tmp_path))
    return tmp_path / "downloads"


@pytest.fixture
def server(cache, monkeypatch):
    """A server, and a catalogue that names no other."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.bytes_withheld = {}, [], 0
        server.url = url = f"http://127.0.0.1:{server.server_port}"
        checksum = hashlib.sha256(PAIRS).hexdigest()
        catalogue = {
            "pairs": DataSet("judgments", "", [File("p.txt", checksum, (f"{url}/p.zip", url))]),
            "scenes": DataSet("world", "", [File("objects.json.zip", None, (url,))]),
            "corpus": DataSet("text", "", [File("corpus.txt", None, (url,))]),
        }
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with patch.dict(DATA_SETS, catalogue, clear=True):
            yield server
        server.shutdown()


def test_a_member_is_taken_from_its_archive_and_fetched_once(server, cache, denota_cli):
    server.files["/p.zip"] = zipped({"__MACOSX/P/._p.txt": b"junk", "P/p.txt": PAIRS})
    for _ in range(2):
        assert denota_cli("download", "Pairs", "--json").json == {"pairs": [str(cache / "p.txt")]}
    assert server.asked == ["/p.zip"]
    assert [path.read_bytes() for path in downloads.downloaded_files("pairs")] == [PAIRS]


def test_a_world_stays_zipped(server):
    server.files["/objects.json.zip"] = ARCHIVE
    assert [path.read_bytes() for path in downloads.download("scenes")] == [ARCHIVE]


def test_the_second_address_stands_in_for_the_first(server):
    server.files = {"/p.zip": PAGE, "/p.txt": PAIRS}
    assert downloads.download("pairs")[0].read_bytes() == PAIRS


def test_a_damaged_copy_is_fetched_again(server):
    server.files["/p.txt"] = PAIRS
    downloads.download("pairs")[0].write_bytes(b"dog cat 0\n")
    assert downloads.download("pairs")[0].read_bytes() == PAIRS


@pytest.mark.parametrize(
    ("name", "files", "withheld", "cause"),
    [
        ("scenes", {"/objects.json.zip": PAGE}, 0, "a web page"),
        ("corpus", {"/corpus.txt": PAGE}, 0, "a web page"),
        ("corpus", {"/corpus.txt": b""}, 0, "an empty file"),
        ("corpus", {"/corpus.txt": b"half a text"}, 100, "cut short"),
        ("scenes", {"/objects.json.zip": ARCHIVE[:-40]}, 0, "not a whole zip"),
        ("scenes", {"/objects.json.zip": ARCHIVE[:99] + b"!!" + ARCHIVE[101:]}, 0, "not a whole"),
        ("scenes", {}, 0, "answered 404"),
        ("pairs", {"/p.txt": PAIRS + b"more"}, 0, "checksum"),
        ("pairs", {"/p.zip": zipped({"other.txt": PAIRS})}, 0, "holds no p.txt"),
    ],
)
def test_a_bad_download_is_refused_and_leaves_nothing(
    server, cache, denota_cli, name, files, withheld, cause
):
    server.files, server.bytes_withheld = files, withheld
    outcome = denota_cli("download", name)
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err and server.url in outcome.err
    assert list(cache.iterdir()) == []


def test_a_stalled_download_is_given_up(cache, monkeypatch):
    monkeypatch.setattr(downloads, "_TIMEOUT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mirror = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(DenotaError, match="no answer from the server"):
            downloads.download("rg65", mirror)


def test_a_wrong_name_is_reported_before_anything_is_fetched(server, denota_cli):
    outcome = denota_cli("download", "pairs", "scenez")
    assert "no data set is called 'scenez'; there are pairs, scenes, corpus" in outcome.err
    assert server.asked == []


def test_an_absent_data_set_names_the_command(cache):
    with pytest.raises(DenotaError, match="Run: denota download men"):
        downloads.downloaded_files("men")


def test_names_are_told_from_paths(cache):
    assert is_data_set("men") and is_data_set("gqa", "world")
    assert not is_data_set("men", "world")
    assert not is_data_set(cache / "men")


def test_with_no_name_the_data_sets_are_listed(cache, denota_cli):
    cache.mkdir()
    (cache / "ap.csv").write_text("here")
    listed = denota_cli("download", "--json").json
    assert [name for name in listed if listed[name]["downloaded"]] == ["ap"]
    assert "visual-genome" in denota_cli("download").out


@pytest.mark.parametrize(
    ("name", "copy", "header_lines"),
    [
        ("men", "judgments/MEN_dataset_lemma_form_full", 0),
        ("men-dev", "judgments/MEN_dataset_lemma_form.dev", 1),
        ("men-test", "judgments/MEN_dataset_lemma_form.test", 1),
        ("simlex", "judgments/SimLex-999.txt", 0),
        ("rg65", "judgments/rg-65.csv", 0),
        ("bless", "judgments/BLESS.txt", 0),
        ("ap", "judgments/ap.csv", 0),
        ("wikipedia-500k", "text/wikipedia_500k.txt", 0),
    ],
)
def test_the_published_files_pass_their_checksums(
    server, real_data, denota_cli, name, copy, header_lines
):
    DATA_SETS[name] = REAL_DATA_SETS[name]
    content = (real_data / copy).read_bytes().split(b"\n", header_lines)[-1]
    server.files[f"/mirror/{REAL_DATA_SETS[name].files[0].name}"] = content
    assert denota_cli("download", name, "--mirror", f"{server.url}/mirror/").status == 0
    assert downloads.downloaded_files(name)[0].read_bytes() == content
