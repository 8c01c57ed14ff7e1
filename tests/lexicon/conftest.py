import pytest

import pocket_wordnet
from denota import load_world


@pytest.fixture(scope="session")
def pocket_zip(tmp_path_factory):
    path = tmp_path_factory.mktemp("pocket") / "wordnet.zip"
    return pocket_wordnet.zipped(path, pocket_wordnet.files())


@pytest.fixture(scope="session")
def pocket(pocket_zip):
    with load_world(pocket_zip) as world:
        yield world
