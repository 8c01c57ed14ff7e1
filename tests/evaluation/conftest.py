import numpy as np
import pytest

from denota.space.space import Space

ANGLES = {"dog": 0, "cat": 10, "horse": 25, "café": 45, "car": 80, "truck": 88, "ice_cream": 140}


@pytest.fixture(scope="session")
def dial():
    """Words on a circle, so that a similarity is the cosine of a difference of ANGLES."""
    radians = np.radians(list(ANGLES.values()))
    return Space.from_vectors(np.column_stack([np.cos(radians), np.sin(radians)]), list(ANGLES))


@pytest.fixture
def write(tmp_path):
    def written(text, name="data.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return written
