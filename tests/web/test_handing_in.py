"""Handing in a board that has been read, and asking what became of it."""

import pytest

from scanjudge.tournament import Action
from tests.tournament.helpers import O_WINS, UNDER_WAY, X_WINS, hand_in, make, sheet_of
from tests.web.helpers import client_of, photo_of, serving


@pytest.fixture
def table(tmp_path):
    event = make(tmp_path)
    with serving(event.folder) as server:
        yield event, client_of(server, "player")


def test_a_board_counts_once_and_only_as_it_was_read(table):
    event, player = table
    judged = player.post("/api/judge", photo_of(sheet_of(event, 1), X_WINS)).json
    evidence, ticket = judged["evidence"], judged["ticket"]
    forged = evidence | {"reading": evidence["reading"].replace('"X"', '"O"')}
    assert player.post("/api/hand-in", {"evidence": forged}).status == 410
    assert player.post("/api/hand-in", {"evidence": evidence, "answers": {"3,3": 1}}).status == 400
    assert player.post("/api/receipts", {"tickets": [ticket]}).json == {"receipts": {}}
    first, second = (player.post("/api/hand-in?name=a.jpg", {"evidence": evidence}).json for _ in range(2))
    assert first == second and (first["outcome"], first["game"], first["source"]) == ("counted", 1, "a.jpg")
    assert len(event.state().pages) == 1 and event.picture(first["scan"])

    for spot in ("3,1", "3,2", "3,3"):
        event.decide(Action("answer", scan=first["scan"], spot=spot, value="O"))
    event.decide(Action("answer", scan=first["scan"], spot="5,5", value="X"))
    event.decide(Action("answer", scan=first["scan"], spot="1,1", value="X"))
    receipts = player.post("/api/receipts", {"tickets": [ticket, "other"]}).json["receipts"]
    assert list(receipts) == [ticket] and "the organiser reads the sheet otherwise" in receipts[ticket]["words"]
    for tickets in ("one", [1], ["a"] * 201):
        assert player.post("/api/receipts", {"tickets": tickets}).status == 400


@pytest.mark.parametrize(
    ("marks", "boxes", "words"),
    [(O_WINS, [], "Counted before."), (X_WINS, ["swapped"], "Not counted: game 1"), (UNDER_WAY, [], "Settled.")],
)
def test_a_sheet_is_counted_before_only_if_it_agrees_with_the_ruling(table, marks, boxes, words):
    event, player = table
    hand_in(event, 1, O_WINS)
    event.decide(Action("award", 1, player="O"))
    [page] = player.post("/api/sheets", photo_of(sheet_of(event, 1), marks, ticked=boxes)).json["pages"]
    assert page["words"].startswith(words)
