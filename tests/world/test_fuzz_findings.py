"""Inputs on which the fuzzer once found a traceback, and the seeds that it starts from."""

import runpy
from pathlib import Path

import pytest

FUZZ = Path(__file__).resolve().parents[2] / "fuzz"
FINDINGS = sorted(FUZZ.glob("findings/*/*"))


@pytest.fixture(scope="module")
def harness():
    return runpy.run_path(str(FUZZ / "targets.py"))


def test_every_seed_is_accepted(harness, tmp_path):
    for target, (_, seeds) in harness["TARGETS"].items():
        for seed in seeds:
            data = seed.encode() if isinstance(seed, str) else seed
            assert harness["run"](target, data, tmp_path) is None


@pytest.mark.parametrize("finding", FINDINGS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_finding_is_read_or_refused_with_a_message(harness, tmp_path, finding):
    assert harness["run"](finding.parent.name, finding.read_bytes(), tmp_path) != ""
