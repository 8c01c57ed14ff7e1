"""Writing files without losing any."""

import os
from pathlib import Path

import psutil
import pytest

from denota import DenotaError, load_space, load_world
from denota.files.disk import exporting, replacing


def export(path, data):
    with exporting(path) as stream:
        stream.write(data)


def test_an_export_replaces_only_an_untouched_export(tmp_path):
    path = tmp_path / "answers.csv"
    export(path, b"first")
    export(path, b"second")
    path.write_bytes(path.read_bytes() + b", with my notes")
    with pytest.raises(DenotaError, match="not as Denota wrote it"):
        export(path, b"third")
    assert path.read_bytes() == b"second, with my notes"


def test_an_export_of_ours_is_not_replaced_by_the_command_that_reads_it(
    denota_cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    denota_cli("export", "example", "-o", "e.txt")
    denota_cli("space", "example", "--rules", "att", "-o", "s.space")
    denota_cli("export", "s.space", "-o", "v.txt")
    denota_cli("evaluate", "s.space", "example", "--details", "-o", "p.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(before) == 4
    for command in (
        ["query", "e.txt", "dog(X)", "-o", tmp_path / "e.txt"],
        ["export", "v.txt", "--format", "dm", "-o", "v.txt"],
        ["compare", "s.space", "v.txt", "example,p.csv", "-o", "p.csv"],
        ["space", "s.space", "--top", "3", "-o", "s.space"],
    ):
        assert "it is one of the sources" in denota_cli(*command).err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_loaded_file_is_replaced_where_an_open_one_cannot_be(
    example_world, tmp_path, monkeypatch
):
    def replace_as_windows(draft, target):
        if str(target) in {file.path for file in psutil.Process().open_files()}:
            raise PermissionError(13, "the file is open")
        os.replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_as_windows)
    example_world.sample(5).save(tmp_path / "w")
    example_world.space("att").save(tmp_path / "s")
    world, space = load_world(tmp_path / "w"), load_space(tmp_path / "s")
    example_world.sample(3).save(tmp_path / "w")
    example_world.space("rel").save(tmp_path / "s")
    assert (len(world.facts.situations), len(load_world(tmp_path / "w").facts.situations)) == (5, 3)
    assert space.dimensions[0].startswith("att(")


def test_a_killed_writers_draft_is_cleared_and_a_live_one_is_not(tmp_path):
    old, fresh = (tmp_path / f".[a].world.denota-{n}.part" for n in ("0", "1"))
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    with replacing(tmp_path / "[a].world") as stream:
        stream.write(b"whole")
    assert set(tmp_path.iterdir()) == {fresh, tmp_path / "[a].world"}
