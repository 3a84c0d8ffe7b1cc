"""OpenSpiel, the independent implementation that the rules are compared with."""

import pytest


def import_open_spiel():
    return pytest.importorskip(
        "pyspiel", reason="this test needs OpenSpiel, which has no build for Python 3.15 or Windows"
    )
