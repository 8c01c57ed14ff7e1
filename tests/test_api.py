"""The public names, as `help()` and an editor show them."""

import denota


def test_every_public_name_can_be_imported():
    assert all(getattr(denota, name) for name in denota.__all__)
