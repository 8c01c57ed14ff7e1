"""Writing files without losing any."""

import os

import pytest

from denota import DenotaError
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


def test_a_killed_writers_draft_is_cleared_and_a_live_one_is_not(tmp_path):
    old, fresh = (tmp_path / f".[a].world.denota-{n}.part" for n in ("0", "1"))
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    with replacing(tmp_path / "[a].world") as stream:
        stream.write(b"whole")
    assert set(tmp_path.iterdir()) == {fresh, tmp_path / "[a].world"}
