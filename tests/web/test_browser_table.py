"""The table page and the print page, in a real browser."""

import base64
import re
from dataclasses import replace

import pytest

from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.vision.read.board import read_board
from tests.cli.helpers import CHAIN
from tests.web.browsing import choose, expect, fits_the_screen, photograph, saved, spot, verdict
from tests.web.helpers import HEX, X_WINS, photo_of, sheet_in, won_photo

HAND_OVER = """([type, data]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], "game.jpg"));
    const given = { bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files };
    document.body.dispatchEvent(type === "drop" ? new DragEvent(type, given) : new ClipboardEvent(type, given));
}"""


def test_from_the_camera_to_a_verdict_with_zoom(phone):
    assert photograph(phone, won_photo()).element.get_attribute("capture") == "environment"
    expect(verdict(phone)).to_have_text("X wins: A chain joins top and bottom.")
    expect(verdict(phone)).to_be_focused()
    assert fits_the_screen(phone)
    before = spot(phone, "3,3").bounding_box()["width"]
    phone.get_by_role("button", name="Zoom in").tap()
    assert spot(phone, "3,3").bounding_box()["width"] > 1.5 * before and fits_the_screen(phone)
    spot(phone, "3,4").tap()
    expect(phone.get_by_role("dialog", name="What is in 3,4?")).to_be_visible()


def test_two_fingers_zoom_the_board_and_not_the_page(phone):
    photograph(phone, won_photo())
    box, screen = spot(phone, "3,3").bounding_box(), phone.context.new_cdp_session(phone)
    for kind, gap in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": box["x"] + side * gap, "y": box["y"], "id": side + 1} for side in (-1, 1) if gap]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    after = spot(phone, "3,3").bounding_box()
    assert after["width"] == pytest.approx(3 * box["width"], 0.05) and abs(after["x"] - box["x"]) < 5
    assert phone.evaluate("visualViewport.scale") == 1


def test_a_doubt_is_shown_large_and_answered(phone):
    photograph(phone, won_photo("3,3"))
    question = phone.get_by_role("region", name="What is in 3,3?")
    assert question.get_by_role("img", name="A close-up of 3,3").bounding_box()["width"] > 250
    expect(question.get_by_role("button")).to_have_text(["X", "O", "Empty"], use_inner_text=True)
    expect(question.get_by_role("button", name="Empty")).to_be_in_viewport()
    question.get_by_role("button", name="X", exact=True).tap()
    expect(verdict(phone)).to_contain_text("X wins")
    expect(spot(phone, "3,3")).to_have_accessible_name(re.compile("X, set by a person"))
    phone.get_by_role("button", name="3,3 is X: take this back").tap()
    expect(verdict(phone)).to_contain_text("Not sure")


def test_tapping_checks_a_claim_and_names_its_first_flaw(phone):
    photograph(phone, won_photo())
    phone.get_by_label("Check a chain").check()
    for id in ("1,3", "2,3", "3,4"):
        spot(phone, id).tap()
    expect(phone.locator("#claim")).to_contain_text("2,3 and 3,4 share no edge")
    phone.get_by_role("button", name="Take back").tap()
    for id in CHAIN[2:]:
        spot(phone, id).tap()
    expect(phone.locator("#claim")).to_contain_text("It holds.")


def test_a_dropped_photo_is_corrected_by_keyboard_alone(visit, client):
    page = visit(client.url)
    page.evaluate(HAND_OVER, ["drop", base64.b64encode(won_photo()).decode()])
    expect(verdict(page)).to_contain_text("X wins")
    for key in ("Tab", "Tab", "Tab", "ArrowRight", "ArrowRight", "Enter", "o"):
        page.keyboard.press(key)
    expect(verdict(page)).to_contain_text("No winner yet")
    expect(spot(page, "1,3")).to_have_accessible_name(re.compile("1,3: O, set by a person"))
    expect(spot(page, "1,3")).to_be_focused()
    page.evaluate(HAND_OVER, ["paste", base64.b64encode(won_photo("2,3")).decode()])
    expect(verdict(page)).to_contain_text("Look at 2,3")


def test_a_bad_picture_gets_advice_and_the_others_their_verdicts(visit, client):
    page = visit(client.url)
    blank = photo_of(Sheet(board_spec("hex")), {}, long_side=60)
    files = {"<i>far.jpg": blank, "two.pdf": client.get("/api/board.pdf?copies=2").body, "won.jpg": won_photo()}
    choose(page, page.get_by_role("button", name="Choose a picture"), files)
    expect(page.get_by_text("The whole sheet, with its black squares")).to_be_visible()
    expect(page.locator("#which")).to_have_text("1 of 3 <i>far.jpg")
    for words in ("No winner yet", "No winner yet", "X wins"):
        page.get_by_role("button", name="Next picture").click()
        expect(verdict(page)).to_contain_text(words)
    expect(page.locator("#which")).to_have_text("4 of 4 won.jpg")


def test_an_answer_that_does_not_reach_the_server_is_not_shown_as_taken(phone):
    photograph(phone, won_photo("3,3"))
    phone.route("**/api/rule", lambda route: route.abort(), times=1)
    phone.get_by_role("button", name="X", exact=True).tap()
    expect(phone.get_by_role("alert")).to_contain_text("The server does not answer")
    expect(phone.get_by_text("Set by a person")).to_be_hidden()
    phone.route("**/api/rule", lambda route: route.fulfill(status=410, body="{}"), times=1)  # as after a restart
    phone.get_by_role("button", name="X", exact=True).tap()
    expect(verdict(phone)).to_contain_text("X wins")


@pytest.mark.parametrize(
    ("game", "size", "target", "choice", "outcome"),
    [
        ("nex", 5, "2,2", "Neutral", "2,2 is neutral"),
        ("octagons", 4, "1,1,s", "O", "1,1,s is O"),
        ("gale", 3, "1,1,x", "O's link", "1,1,o is drawn"),
        ("twixt", 6, "1,2", "3,3", "1,2-3,3 is drawn"),
    ],
)
def test_a_tap_corrects_any_kind_of_mark(phone, game, size, target, choice, outcome):
    photograph(phone, photo_of(Sheet(board_spec(game, size)), {}))
    spot(phone, target).tap()
    phone.get_by_role("dialog").get_by_role("button", name=choice, exact=True).tap()
    expect(phone.get_by_role("button", name=f"{outcome}: take this back")).to_be_visible()


def test_a_doubtful_link_is_answered_and_a_chain_of_links_is_claimed(phone, monkeypatch):
    def unsure_of_one_link(found):
        return replace(read_board(found), doubts={"3,1,x": ("empty", "drawn")})

    monkeypatch.setattr("scanjudge.vision.read.board.read_board", unsure_of_one_link)
    photograph(phone, photo_of(Sheet(board_spec("gale", 2)), dict.fromkeys(["1,1,x", "1,3,o"], "drawn")))
    phone.get_by_role("region", name="Is the link 3,1,x drawn?").get_by_role("button", name="Drawn", exact=True).tap()
    expect(verdict(phone)).to_contain_text("X wins")
    phone.get_by_label("Check a chain").check()
    for id in ("1,1,x", "3,1,x"):
        spot(phone, id).tap()
    expect(phone.locator("#claim")).to_contain_text("It holds.")


def test_a_board_for_counters_names_their_colours(phone):
    photograph(phone, photo_of(replace(HEX, counters=True), X_WINS))
    spot(phone, "1,3").tap()
    expect(phone.get_by_role("dialog").get_by_role("button", pressed=True)).to_have_accessible_name("X black or blue")


def test_a_board_is_chosen_previewed_and_downloaded(visit, client):
    page = visit(f"{client.url}/print", phone=True)
    page.get_by_label("Game").first.select_option("poly-join")
    page.get_by_label("Size").first.select_option("5")
    page.get_by_label("Letter").check()
    page.get_by_text("More choices").tap()
    page.get_by_label("Segments").fill("7")
    expect(page.locator("#no-preview")).to_contain_text("segments")
    page.get_by_label("Segments").fill("8")
    expect(page.get_by_role("img", name="The sheet for Poly Join, size 5")).to_be_visible()
    pdf = saved(page, page.get_by_role("button", name="Download the PDF"))
    assert sheet_in(pdf) == Sheet(board_spec("poly-join", 5, None, {"segments": 8}), "letter")
    assert fits_the_screen(page)
