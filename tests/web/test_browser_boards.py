"""Boxes, boards with no markers and a class cup, in a real browser."""

from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import Action
from tests.printing.pages import texts
from tests.tournament.helpers import UNDER_WAY, X_WINS, make
from tests.tournament.test_class_cup import CLASS
from tests.vision.find.test_unmarked import photo, written
from tests.vision.read.test_habits import initialled
from tests.web.browsing import button, expect, fits_the_screen, photograph, saved, verdict
from tests.web.helpers import HEX, photo_of, serving


def test_one_tap_says_whose_the_sides_are(phone):
    photograph(phone, photo(written(5, X_WINS)))
    expect(verdict(phone)).to_contain_text("X has a chain between the two marked sides")
    button(phone, "X joins top and bottom").tap()
    expect(verdict(phone)).to_contain_text("X wins")
    expect(phone.get_by_role("link", name="HexWorld")).to_have_attribute(
        "href", "https://hexworld.org/board/#5c1,c1a2c2b2c3d3c4e3c5"
    )


def test_an_open_game_is_saved_only_once_its_sides_are_known(phone):
    photograph(phone, photo(written(5, UNDER_WAY)))
    expect(verdict(phone)).to_contain_text("No winner yet")
    expect(phone.locator("#save-sgf")).to_be_hidden()
    button(phone, "To save it: X joins left and right").tap()
    expect(phone.locator("#save-sgf")).to_be_visible()


def test_sides_that_were_inferred_can_be_corrected(phone, monkeypatch):
    monkeypatch.setattr("scanjudge.vision.read.board.sides_shown", lambda *_: "rows")
    photograph(phone, photo(written(5, X_WINS)))
    expect(phone.locator("#notes")).to_contain_text("By the picture, X joins top and bottom.")
    expect(verdict(phone)).to_contain_text("X wins")
    button(phone, "No, X joins left and right").tap()
    expect(verdict(phone)).to_contain_text("No winner yet")


def test_one_tap_says_whose_the_initials_are(phone):
    photograph(phone, initialled(HEX, "DS"))
    button(phone.get_by_role("region", name="Who marked"), "X").tap()
    expect(verdict(phone)).to_contain_text("X wins")


def test_a_resignation_leads_but_can_be_corrected_and_a_pass_can_be_told(phone):
    photograph(phone, photo_of(HEX, UNDER_WAY, ticked=["o-resigns"]))
    expect(verdict(phone)).to_have_text("X wins: O resigned.")
    button(phone, "No, “O resigns” is not ticked").tap()
    expect(verdict(phone)).to_contain_text("No winner yet")
    phone.get_by_text("Correct a box").tap()
    button(phone, "X resigns").tap()
    expect(verdict(phone)).to_have_text("O wins: X resigned.")
    photograph(phone, photo_of(Sheet(board_spec("star", 3)), {"1,4": "X", "1,5": "X", "6,1": "O"}))
    button(phone, "Both have passed").tap()
    expect(verdict(phone)).to_contain_text("X wins: Both passed")


def test_a_long_format_is_shortened_before_it_is_made(visit, tmp_path):
    with serving(tmp_path / "cup") as server:
        page = visit(server.gate.link("organiser", "/organise"), phone=True)
        page.get_by_label("Players, one on each line").fill("\n".join(CLASS))
        expect(page.locator("#plan")).to_contain_text("27 rounds, 756 games and 756 pages")
        button(page, "Use the shorter format").tap()
        page.get_by_label("Single games").check()
        expect(page.locator("#plan")).to_have_text("It comes to 3 rounds, 42 games and 12 pages.")
        button(page, "Create the tournament").tap()
        assert len(texts(saved(page, button(page, "Sheets")))) == 4
        page.get_by_role("link", name="Players").tap()
        button(page, f"Away {CLASS[0]}").tap()
        page.get_by_role("dialog").get_by_label("Round").select_option("2")
        button(page, "Record").tap()
        expect(page.locator("#player-notes")).to_contain_text("misses round 2")
        assert fits_the_screen(page)
        page.get_by_role("link", name="Results").tap()
        assert CLASS[-1] in texts(saved(page, button(page, "For the notice board")))[0]


def test_the_report_of_a_class_prints_whole(visit, tmp_path):
    event = make(tmp_path, CLASS, single=True)
    for game in event.state().in_round(1):
        event.decide(Action("draw", game.number))
    page = visit("data:text/html,")
    page.set_content(event.export("html").decode())
    printed = " ".join(texts(page.pdf(format="A4")))
    assert " ".join(map(str, range(1, 29))) + " Points" in printed
    cross = printed[printed.index("Cross table") : printed.index("Round 1")]
    assert all(f"{name} 0.5 0.5" in cross for name in CLASS)
