import json

import pytest

from denota.world.sources import read_facts


@pytest.fixture
def write(tmp_path):
    """Save text, bytes or a JSON value under a name."""

    def save(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(write):
    return lambda name, content: read_facts(write(name, content))
