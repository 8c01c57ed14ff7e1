"""The saved format, the `import` and `info` commands, and faults that must lose nothing."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from denota import DenotaError
from denota.files.archive import save_archive
from denota.world.saved import save_facts
from denota.world.sources import facts_from_text, read_facts
from world_sets import rows, stated

FORMAT_1 = Path(__file__).with_name("format_1.world")
OLD = "S1 dog.n(fido)"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def old_world(tmp_path):
    save_facts(facts_from_text(OLD), tmp_path / "out.world")
    return tmp_path / "out.world"


def command(*arguments, before=""):
    """`denota ARGUMENTS` in a process of its own, after some Python."""
    code = f"{before}\nfrom denota.cli.main import main\nmain()"
    line = [sys.executable, "-B", "-c", code, *map(str, arguments)]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_world_of_format_1_still_opens():
    facts = read_facts(FORMAT_1)
    assert rows(facts, "synsets") == {("dog.n.01", "fido"), ("ball.n.01", "2")}
    assert stated(facts) == {
        ("red", "2", "1"), ("chasing", "fido", "2", "1"), ("gives", "mary", "2", "fido", "park")
    }  # fmt: skip
    assert rows(facts, "names") == {("dog", "fido"), ("balls", "2")}
    assert rows(facts, "boxes") == {("2", "1", 10, 20, 30, 40)}
    assert facts.declared == {("unicorn", "n")}
    assert facts.image("1") == ("1.jpg", 640, 480)
    assert read_facts([FORMAT_1, FORMAT_1]).digest == facts.digest


def test_saved_worlds_join_other_sources(write, old_world):
    more = write("more.txt", "S2 barks(fido)")
    assert read_facts([more, old_world]).digest == facts_from_text(f"{OLD}\nS2 barks(fido)").digest


def test_the_order_of_files_changes_no_byte(write, denota_cli, tmp_path):
    paths = [write("a.txt", OLD), write("b.csv", "man,on,horse"), write("c.val", "boy => {b1}")]
    denota_cli("import", *paths, "-o", tmp_path / "1.world")
    denota_cli("import", *paths[::-1], "-o", tmp_path / "2.world")
    assert (tmp_path / "1.world").read_bytes() == (tmp_path / "2.world").read_bytes()


@pytest.mark.parametrize(("source", "unwanted"), [(FORMAT_1, "lark"), ("example", "polars")])
def test_no_heavy_library_is_imported(source, unwanted):
    code = (
        f"import sys, denota.world.sources as s; s.read_facts({str(source)!r}); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {unwanted, "polars", "scipy", "nltk"} & set(modules)


def test_import_and_info_give_the_same_account(write, denota_cli, tmp_path):
    source = write("w.txt", "S1 dog.n.01(1), big(1), big(1), sees(1, 1), ''(1)")
    imported = denota_cli("import", source, "-o", tmp_path / "w.world")
    assert imported.out == denota_cli("info", tmp_path / "w.world").out
    assert imported.out.splitlines() == [
        "source     w.txt (logical forms)",
        "situations 1",
        "entities   1",
        "types      1 fact, 1 word",
        "attributes 1 fact, 1 word",
        "relations  1 fact, 1 word",
        "merged     repeated facts: 1",
        "kept       relations of an entity to itself: 1",
        "skipped    empty labels: 1",
    ]
    described = denota_cli("info", source, "--json").json
    assert (described["kind"], described["read"], described["entities"]) == ("world", 5, 1)


def test_info_describes_a_space(denota_cli, tmp_path):
    built = denota_cli("space", "example", "--rules", "att", "-o", tmp_path / "a.space", "--json")
    described = denota_cli("info", tmp_path / "a.space", "--json").json
    assert (described["kind"], described["rows"]) == ("space", built.json["rows"])
    assert "att" in denota_cli("info", tmp_path / "a.space").out


def test_damage_anywhere_is_refused_or_harmless(write):
    def contents(path):
        facts = read_facts(path)
        return facts.digest, {name: str(member) for name, member in facts.members.items()}

    whole, expected = FORMAT_1.read_bytes(), contents(FORMAT_1)
    for at in range(1, len(whole), 23):
        with pytest.raises(DenotaError):
            contents(write("cut.world", whole[:at]))
        try:
            found = contents(
                write("hit.world", whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
            )
        except DenotaError:
            continue
        assert found == expected


def test_a_missing_table_is_not_an_empty_one(tmp_path):
    with zipfile.ZipFile(FORMAT_1) as whole, zipfile.ZipFile(tmp_path / "a.world", "w") as part:
        for name in whole.namelist():
            if name != "stated2.npy":
                part.writestr(name, whole.read(name))
    with pytest.raises(DenotaError, match="damaged"):
        read_facts(tmp_path / "a.world")


@pytest.mark.parametrize(
    ("kind", "version", "cause"), [("world", 3, "newer Denota"), ("space", 1, "not a world")]
)
def test_a_newer_world_or_a_space_is_refused(tmp_path, kind, version, cause):
    save_archive(tmp_path / "a", kind, version, {}, {})
    with pytest.raises(DenotaError, match=cause):
        read_facts(tmp_path / "a")


def test_the_output_replaces_only_another_world(write, denota_cli, old_world):
    source, thesis = write("w.txt", "S1 cat.n(tom)"), write("thesis.tex", "Years of work")
    for output in (thesis, source, old_world, old_world.parent):
        before = output.is_file() and output.read_bytes()
        assert denota_cli("import", source, old_world, "-o", output).status == 1
        assert before == (output.is_file() and output.read_bytes())
    assert denota_cli("import", source, "-o", old_world).status == 0
    assert list(read_facts(old_world).entities) == ["tom"]


def test_a_malformed_line_leaves_the_earlier_output(write, denota_cli, old_world):
    outcome = denota_cli("import", write("bad.txt", "S1 dog(1)\n   on(1 2)"), "-o", old_world)
    assert (outcome.status, outcome.out) == (1, "")
    assert "bad.txt:2: " in outcome.err
    assert outcome.err.endswith("\n       on(1 2)\n            ^\n")
    assert list(read_facts(old_world).entities) == ["fido"]


@posix_only
@pytest.mark.parametrize("moment", ["numpy.lib.format.write_array", "os.fsync"])
def test_a_kill_during_the_write_leaves_the_old_world(old_world, moment):
    before = f"import os, numpy\n{moment} = lambda *_, **__: os.kill(os.getpid(), 9)"
    process = command("import", "example", "-o", old_world, before=before)
    process.communicate()
    assert process.returncode == -9
    assert list(read_facts(old_world).entities) == ["fido"]


@posix_only
def test_a_full_disk_leaves_the_old_world_and_no_litter(old_world):
    before = "import resource as r\nr.setrlimit(r.RLIMIT_FSIZE, (9000, 9000))"
    process = command("import", "example", "-o", old_world, before=before)
    _, error = process.communicate()
    assert process.returncode == 1
    assert error == f"denota: {old_world}: cannot write it: File too large\n"
    assert list(old_world.parent.iterdir()) == [old_world]
    assert list(read_facts(old_world).entities) == ["fido"]


def test_two_commands_writing_one_output_leave_one_world_whole(write, tmp_path):
    # Each waits with its draft written until the other has one too.
    before = f"""
import os, pathlib, time
def wait(_):
    pathlib.Path({str(tmp_path)!r}, f"{{os.getpid()}}.ready").touch()
    for _ in range(3000):
        if len(list(pathlib.Path({str(tmp_path)!r}).glob("*.ready"))) < 2:
            time.sleep(0.01)
os.fsync = wait
"""
    sources, output = ["example", write("w.txt", OLD)], tmp_path / "both.world"
    processes = [command("import", source, "-o", output, before=before) for source in sources]
    assert [process.communicate()[1] for process in processes] == ["", ""]
    rebuilt = read_facts([output, output])
    assert rebuilt.digest in {read_facts(source).digest for source in sources}


def test_a_sample_of_one_is_counted_in_the_singular(write, denota_cli, tmp_path):
    source = write("two.txt", "S1 dog.n(1)\nS2 cat.n(2)")
    outcome = denota_cli("sample", source, "--size", 1, "-o", tmp_path / "one.world")
    assert outcome.out == "1 situation, 1 entity\n"


def test_a_sample_never_replaces_the_world_that_it_is_drawn_from(denota_cli, tmp_path):
    world = tmp_path / "all.world"
    denota_cli("import", "example", "-o", world)
    whole = world.read_bytes()
    assert "one of the sources" in denota_cli("sample", world, "--size", 1, "-o", world).err
    assert world.read_bytes() == whole
