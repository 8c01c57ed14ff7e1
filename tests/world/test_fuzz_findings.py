"""The fuzzer's seeds, and any inputs on which it has found a traceback."""

import runpy
from pathlib import Path

FUZZ = Path(__file__).resolve().parents[2] / "fuzz"


def test_seeds_are_accepted_and_findings_raise_no_traceback(tmp_path):
    harness = runpy.run_path(str(FUZZ / "targets.py"))
    for target, (_, seeds) in harness["TARGETS"].items():
        for seed in seeds:
            data = seed.encode() if isinstance(seed, str) else seed
            assert harness["run"](target, data, tmp_path) is None
    for finding in sorted(FUZZ.glob("findings/*/*")):
        harness["run"](finding.parent.name, finding.read_bytes(), tmp_path)
