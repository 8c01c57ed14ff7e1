"""`denota publish`: what the folder holds, what it asks for, and what is refused."""

import gzip
import hashlib
import io
import random
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from denota import DenotaError
from denota.web.publishing import runtimes
from denota.web.publishing.site import MOST_CONTENT_BYTES
from web.tabs import RUNAWAY

VIEWS = ["Ask", "Words", "Logic", "Exercises"]


def unpacked(name, data):
    """A file's bytes, or those of each file within it."""
    if not name.endswith((".zip", ".world", ".npz")):
        yield name, data
        return
    with ZipFile(io.BytesIO(data)) as archive:
        for member in archive.namelist():
            yield from unpacked(member, archive.read(member))


def test_a_first_visit_is_small_shows_progress_and_leaves_the_prover_until_needed(site, visit):
    site.asked.clear()
    tab = visit(site.link(q="on(X, building)"), wait=False)
    tab.page.wait_for_selector("#progress")
    assert tab.field("Question").is_visible()
    assert tab.settle().text("#verdict h2") == "6 answers"
    assert tab.page.locator("#progress").is_hidden()
    assert tab.page.locator("nav button:visible").all_inner_texts() == VIEWS
    tab.follow(view="exercises", ex=2).enter("Your answer", "{rex}")
    assert tab.text("#feedback h2") == "right"

    assert all(path.startswith("/course/") for path in site.asked)
    assert not any("prover" in path for path in site.asked)
    files = [site.folder.parent / path[1:] for path in site.asked if not path.endswith("/")]
    assert (
        sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) < 25e6 - MOST_CONTENT_BYTES
    )
    tab.follow(view="logic", premises="all x.dog(x)", conclusion="exists x.dog(x)")
    assert tab.text("#entailment h2") == "entailed"
    assert sum("prover" in path for path in site.asked) == 1


def test_a_site_holds_no_graded_key_and_no_path_of_this_machine(site):
    private = [str(path).encode() for path in (Path(__file__).parents[2], site.folder, sys.prefix)]
    files = [path for path in site.folder.rglob("*") if path.is_file()]
    everything = dict(one for file in files for one in unpacked(file.name, file.read_bytes()))
    assert any(b"hunter(X)" in data for data in everything.values())  # a key to practise with
    for name, data in everything.items():
        assert not any(text in data for text in [b"cat(x777)", b"prey(Secret)", *private]), name


def test_rules_a_lexicon_and_the_time_limit_go_with_the_world(publish, visit, tmp_path):
    (tmp_path / "mine.pl").write_text(f":- include(more).\n{RUNAWAY}")
    (tmp_path / "more.pl").write_text("pet(X) :- isa(X, canine).\n")
    (tmp_path / "base.txt").write_text("hound: noun = dog\n")
    (tmp_path / "words.txt").write_text("builds on: base.txt\ncompanion: noun = pet\n")
    options = ["--rules", "mine.pl", "--lexicon", "words.txt", "--time-limit", 600]
    tab = visit(publish(*options).link(q="every hound is a companion"))
    assert tab.text("#verdict h2") == "true"
    tab.page.clock.install()
    tab.field("Question").fill("stuck(X)")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_selector("#verdict .waiting")
    tab.page.clock.fast_forward(601_000)
    assert "time limit of 600 s" in tab.text("#verdict [role=alert]")


def test_publishing_again_replaces_only_its_own_files(site, denota_cli, tmp_path):
    folder = tmp_path / "site"
    assert denota_cli("publish", "-o", folder, "--json").json["with_keys"] == []
    before = {path.name for path in folder.rglob("*")}
    (folder / "CNAME").write_text("mine")
    (tmp_path / "park.txt").write_text("S1 dog.n(fido)")
    assert denota_cli("publish", tmp_path / "park.txt", "-o", folder).status == 0
    changed = before ^ {path.name for path in folder.rglob("*")}
    assert sorted(name.split("-")[-1] for name in changed) == ["CNAME", *["contents.zip"] * 2]


def test_what_cannot_be_published_is_refused_before_anything_is_written(denota_cli, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "did not publish" in denota_cli("publish", "-o", tmp_path).err
    sheet, folder = Path(__file__).parent / "sheets/exam.txt", tmp_path / "site"
    assert (
        "not both" in denota_cli("publish", "--sheet", sheet, "--graded", sheet, "-o", folder).err
    )
    assert (
        "thesis.txt" in denota_cli("publish", "--sheet", tmp_path / "thesis.txt", "-o", folder).err
    )
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_file_named_by_its_full_path_is_refused(denota_cli, tmp_path):
    (tmp_path / "park.txt").write_text("S1 dog.n(fido)")
    sheet = tmp_path / "sheet.txt"
    sheet.write_text(f"world: {tmp_path / 'park.txt'}\n1. denotation: dog(X)\n")
    assert "full path" in denota_cli("publish", "--sheet", sheet, "-o", tmp_path / "site").err


def test_a_large_world_is_refused_with_advice(denota_cli, tmp_path):
    chance = random.Random(0)
    lines = (f"S{n} dog.n(x{chance.randbytes(150).hex()})\n" for n in range(40_000))
    (tmp_path / "large.txt").write_text("".join(lines))
    assert (
        "denota sample" in denota_cli("publish", tmp_path / "large.txt", "-o", tmp_path / "s").err
    )
    assert not (tmp_path / "s").exists()


def test_a_runtime_is_fetched_once_and_must_have_its_checksum(monkeypatch, tmp_path):
    def fetching(text):
        script = f"open('archive', 'w').write({text!r})"
        monkeypatch.setattr(runtimes, "_command", lambda _: [sys.executable, "-c", script])

    monkeypatch.setenv("DENOTA_CACHE", str(tmp_path))
    package = runtimes.Package("thing@1", hashlib.sha256(b"right").hexdigest())
    fetching("wrong")
    with pytest.raises(DenotaError, match="wrong SHA-256"):
        runtimes.fetch(package)
    fetching("right")
    path = runtimes.fetch(package)
    path.write_text("damaged")
    assert runtimes.fetch(package).read_text() == "right"
    fetching("wrong")
    assert runtimes.fetch(package).read_text() == "right"
