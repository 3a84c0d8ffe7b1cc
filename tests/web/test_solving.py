"""Solving at the table: its routes, who may use them, and the exchange in a real browser."""

import re
from functools import cache

import pytest

from scanjudge import judge, judge_position
from tests.web.browsing import button, correct, expect, fits_the_screen, photograph, spot, verdict
from tests.web.helpers import HEX, client_of, photo_of, serving

LADDER = {"2,3": "X", "4,2": "X", "1,1": "O", "5,5": "O"}


@cache
def ladder_photo():
    return photo_of(HEX, LADDER)


@pytest.fixture(scope="module")
def judged(client):
    return client.post("/api/judge", ladder_photo()).json


@pytest.fixture(scope="module")
def against(client, judged):
    ruling = client.post("/api/rule", {"evidence": judged["evidence"], "solve": True}).json
    assert ruling["result"]["solution"]["winner"] == "X"
    return {"certificate": ruling["certificate"], "winner": "X"}


def test_nothing_is_given_away_unasked(judged):
    assert (judged["result"]["solution"], judged["certificate"], judged["solvable"]) == (None, None, True)


def test_a_bridge_names_the_button_and_then_holds(client, judged):
    body = {"evidence": judged["evidence"], "claim": ["2,3", "4,2"]}
    before, after = (client.post("/api/rule", body | {"solve": on}).json["result"]["claim"] for on in (False, True))
    assert before["reason"].endswith("Press “Who has the game?” to see whether it holds.") and after["valid"]


def test_the_exchange_answers_from_the_proof(client, against):
    played = client.post("/api/exchange", against | {"moves": ["3,2", "1,4", "5,1"]}).json
    assert (played["replies"], played["over"]) == (["3,3", "1,3", "5,2"], True)
    assert played["plan"]["groups"] == ["1,3", "2,3", "3,3", "4,2", "5,2"]


def test_a_wrong_request_gets_one_sentence(client, judged, against):
    altered = against["certificate"].replace('"5,5"', '"3,3"')
    changes = [{"moves": moves} for moves in ("3,2", [3], [["3,2"]], ["2,3"], ["9,9"], ["3,2"] * 5000)]
    for change in (*changes, {"winner": "O"}, {"certificate": altered}, {"certificate": None}):
        assert client.post("/api/exchange", against | change).status == 400
    for change in ({"effort": 6}, {"effort": -1}, {"effort": "1"}, {"solve": 1}):
        assert client.post("/api/rule", {"evidence": judged["evidence"]} | change).status == 400


def test_players_at_an_event_get_no_solving(tmp_path, against):
    with serving(tmp_path / "cup", lan=True) as server:
        player, organiser = client_of(server, "player"), client_of(server, "organiser")
        judged = player.post("/api/judge", ladder_photo()).json
        body = {"evidence": judged["evidence"], "claim": ["2,3", "4,2"]}
        assert not judged["solvable"]
        assert player.post("/api/rule", body).json["result"]["claim"]["reason"].endswith("by 3,2 or 3,3.")
        for path, asked in (("rule", body | {"solve": True}), ("rule", body | {"effort": 2}), ("exchange", against)):
            assert [each.post(f"/api/{path}", asked).status for each in (player, organiser)] == [403, 200]
        organiser.post("/api/event", {"players": ["Ada", "Ben"]})
        for on, status in ((None, 403), (True, 200), (False, 403)):
            organiser.post("/api/solving", {"on": on})
            assert player.post("/api/rule", body | {"solve": True}).status == status


def test_the_exchange_is_played_to_the_end_in_a_browser(phone):
    photograph(phone, ladder_photo())
    expect(verdict(phone)).to_contain_text("No winner yet")
    button(phone, "Who has the game?").tap()
    expect(verdict(phone)).to_have_text("X has the game: X wins whoever moves next.")
    button(phone, "Try to break it").tap()
    told = phone.locator("#exchange")
    expect(told).to_have_text("You are O. Tap an empty cell.")
    spot(phone, "3,3").tap()
    expect(told).to_contain_text("You played 3,3, and X answers 3,2.")
    button(phone, "Take back").tap()
    expect(spot(phone, "3,3")).to_have_accessible_name("3,3: empty, a bridge with 3,2")
    for move in ("3,2", "2,2", "5,1"):
        spot(phone, move).tap()
        expect(told).to_contain_text(f"You played {move}")
    expect(told).to_contain_text("X's chain is whole.")
    chain = phone.get_by_role("button", name=re.compile("X, in the winning chain")).all()
    assert judge_position("hex", x=[cell.get_attribute("aria-label")[:3] for cell in chain]).winner == "X"
    assert fits_the_screen(phone)
    phone.set_viewport_size({"width": 1280, "height": 800})
    assert judge(phone.screenshot()).error.code == "no-code"
    button(phone, "Done").tap()
    expect(spot(phone, "3,2")).to_have_accessible_name("3,2: empty")


def test_page_asks_about_the_cell_that_solving_depends_on(phone):
    photograph(phone, photo_of(HEX, LADDER, covered=["4,2"]))
    expect(phone.locator("#key")).to_contain_text("does not change the verdict")
    button(phone, "Who has the game?").tap()
    question = phone.get_by_role("region", name="What is in 4,2?")
    expect(question).to_be_visible()
    expect(phone.locator("#key")).not_to_contain_text("does not change the verdict")
    button(question, "X").tap()
    expect(verdict(phone)).to_have_text("X has the game: X wins whoever moves next.")
    expect(question).to_be_hidden()


def test_page_assumes_no_turn_that_the_sheet_does_not_determine(phone):
    photograph(phone, photo_of(HEX, {"1,1": "O"}))
    button(phone, "Who has the game?").tap()
    expect(phone.locator("#solving button")).to_have_text(["Try it with X to move", "Try it with O to move"])
    correct(phone, "1,1", "X")
    expect(phone.locator("#solving button")).to_have_text(["Try to break it", "Try it with X to move"])
