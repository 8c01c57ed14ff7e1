"""Fixtures that every folder of tests shares."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from denota.cli.main import run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DENOTA_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA.is_dir():
        pytest.skip("the real data is not in ../shared/data")
    return REAL_DATA


@pytest.fixture(scope="session")
def relations_world(real_data):
    """The sample of Visual Genome's relations, read once."""
    from denota import load_world

    return load_world(real_data / "vg" / "relations.txt.gz")


@pytest.fixture(scope="session")
def example_world():
    from denota import load_world

    return load_world("example")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def denota_cli(capsys):
    """Run a command line in this process: `denota_cli("query", "example", "dog(X)")`."""

    def call(*arguments):
        try:
            status = run([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return call
