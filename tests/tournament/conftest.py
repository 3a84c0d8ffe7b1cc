import secrets
from unittest import mock

import pytest


@pytest.fixture(autouse=True, scope="module")
def one_event_id():
    """An event's id is printed on its sheets, so a random one would change every simulated picture."""
    with mock.patch(
        "scanjudge.tournament.storage.store.secrets", token_hex=secrets.token_hex, randbelow=lambda _: 20260314
    ):
        yield
