import pytest

from denota.engine import solving


@pytest.fixture(params=["whole in Prolog", "split"])
def either_way(request, monkeypatch):
    """Small worlds run whole in Prolog. This sends them down the path of large ones too."""
    monkeypatch.setenv("DENOTA_CACHE_GB", "0")
    monkeypatch.setattr(solving, "SMALL", 0 if request.param == "split" else 10**9)
