import json
import subprocess
import sys

from denota import load_world
from world_sets import stated


def test_import_passes_its_options_on_and_info_says_the_same(write, tmp_path, denota_cli):
    source = write("train.txt", "1 tom cat a\n1 cat pet under\n2 tom 7 age\n")
    done = denota_cli(
        "import", source, "--columns", "situation,subject,object,relation", "--local-ids",
        "--type-relation", "a", "--subclass-relation", "under", "--value-relations", "age",
        "-o", tmp_path / "w", "--json",
    )  # fmt: skip
    summary = json.loads(done.out)
    assert [summary[kind] for kind in ("entities", "types", "subclasses", "values")] == [2, 1, 1, 1]
    assert json.loads(denota_cli("info", tmp_path / "w", "--json").out) == summary | {
        "kind": "world"
    }
    assert stated(load_world(tmp_path / "w").facts) == {("age", "2_tom", 7, "2")}


def test_words_finds_a_part_however_it_is_spelt(write, denota_cli):
    source = write("a.txt", "on_top_of(a, b), on(a, b), top_speed(a) = 3")
    for kind, expected in (("relation", "on_top_of"), ("value", "top_speed")):
        done = denota_cli("words", source, "TOP ", "--kind", kind, "--json")
        assert [entry["word"] for entry in json.loads(done.out)["words"]] == [expected]


def test_a_sample_never_replaces_its_source(tmp_path, denota_cli):
    denota_cli("import", "example", "-o", path := tmp_path / "w")
    before = path.read_bytes()
    assert "one of the sources" in denota_cli("sample", path, "--size", "1", "-o", path).err
    assert path.read_bytes() == before


def test_small_worlds_need_nothing_that_a_browser_lacks(write):
    merged = {"image_id": 1, "objects": [{"id": 1, "names": ["dog"], "merged_object_ids": [2]}]}
    files = {"a.json": merged, "a.csv": "a,isa,b", "a.pl": "p(a).", "a.val": "p => {a}"}
    script = (
        "import sys, denota\n"
        "for source in sys.argv[1:]: denota.describe_world(source)\n"
        "print({'polars', 'scipy', 'orjson', 'concurrent.futures.thread'} & {*sys.modules})"
    )
    sources = ["example", *(write(name, content) for name, content in files.items())]
    done = subprocess.run([sys.executable, "-c", script, *sources], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("set()\n", "")
