"""Numbered sheets in a real browser, on a phone. The numbers are put into the reading, so no test hangs on a digit."""

import io
import re
import zipfile
from dataclasses import replace

import cv2
import pytest

from scanjudge.files.images import from_jpeg, to_jpeg
from scanjudge.judging.order import narrowed
from scanjudge.vision.read.board import read_board
from tests.judging.numbered import sheet
from tests.tournament.helpers import make, sheet_of
from tests.tournament.results.test_numbers import CLEAR, IN_ORDER, MARKED, ONE_OR_SEVEN, SIX_OR_NINE, hand_in
from tests.web.browsing import button, choose, expect, fits_the_screen, photograph, ready, saved, spot, verdict
from tests.web.helpers import X_WINS, photo_of, serving, won_photo


@pytest.fixture
def reads(monkeypatch):
    """Makes the reader see these cells, as `numbered.sheet` takes them."""

    def use(cells):
        def numbered(found, *more, **options):
            return narrowed(replace(sheet(cells), sheet=read_board(found, *more, **options).sheet))

        monkeypatch.setattr("scanjudge.vision.read.board.read_board", numbered)

    return use


def type_number(within, label, number):
    within.get_by_label(label).fill(number)
    button(within, "Set").tap()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_an_unclear_number_is_asked_under_a_sure_verdict_and_the_game_is_stepped_through(phone, reads):
    reads(ONE_OR_SEVEN)
    photograph(phone, won_photo())
    expect(verdict(phone)).to_contain_text("X wins")
    expect(spot(phone, "2,2")).to_have_accessible_name("2,2: O 4")
    expect(phone.get_by_role("link", name="Open the position in HexWorld (not the order of play)")).to_be_visible()
    expect(button(phone, "Step through the game")).to_have_count(0)
    question = phone.get_by_role("region", name="Which number is in 1,3?")
    expect(question.get_by_role("button")).to_have_text(["1", "7", "Empty", "Set"], use_inner_text=True)
    assert question.bounding_box()["y"] > spot(phone, "5,3").bounding_box()["y"] and fits_the_screen(phone)
    button(question, "1").tap()
    expect(button(phone, "1,3 is 1: take this back")).to_be_visible()
    expect(button(phone, "Step through the game")).to_be_in_viewport()
    phone.reload()
    link = phone.get_by_role("link", name="Replay the game in HexWorld")
    expect(link).to_have_attribute("href", re.compile(",c1a2c2b2c3d3c4e3c5$"))
    expect(question).to_have_count(0)
    assert IN_ORDER in saved(phone, button(phone, "Save the game, as SGF")).decode()

    button(phone, "Step through the game").tap()
    button(phone, "Next move").tap()
    expect(phone.locator("#step")).to_have_text("Move 2 of 9: O at 2,1.")
    expect(spot(phone, "2,3")).to_have_accessible_name("2,3: empty")
    spot(phone, "4,3").tap()
    button(phone, "Previous move").tap()
    expect(phone.locator(".stone text")).to_have_text(list("123456"))
    for part in (spot(phone, "1,1"), button(phone, "Done")):
        expect(part).to_be_in_viewport()
    phone.get_by_role("slider").fill("0")
    expect(phone.locator(".stone")).to_have_count(0)
    button(phone, "Done").tap()
    expect(spot(phone, "2,3")).to_have_accessible_name("2,3: X 3, in the winning chain")


def test_a_doubled_number_is_named_and_mended_and_a_mark_keeps_its_number(phone, reads):
    reads(MARKED | {"5,3": ("X", 7), "3,3": (0,)})
    photograph(phone, won_photo())
    expect(phone.locator("#notes")).to_contain_text("The numbers repeat 7 at (4,3) (5,3).")
    button(phone.get_by_role("region", name="What is in 3,3?"), "X").tap()
    expect(verdict(phone)).to_contain_text("X wins")
    ready(phone)
    button(phone.get_by_role("region", name="Which number is in 3,3?"), "No number").tap()
    expect(button(phone, "3,3 is X unnumbered: take this back")).to_be_visible()
    expect(phone.locator("#notes")).to_contain_text("With no number at 3,3, the order of play is not known.")
    spot(phone, "3,3").tap()
    type_number(phone.get_by_role("dialog"), "Its number", "5")
    expect(button(phone, "3,3 is X5: take this back")).to_be_visible()
    spot(phone, "5,3").tap()
    type_number(phone.get_by_role("dialog"), "Its number, if not 7", "9")
    assert IN_ORDER in saved(phone, button(phone, "Save the game, as SGF")).decode()


def test_a_smaller_copy_is_not_enough_while_the_order_is_unclear(client, reads):
    copy = to_jpeg(cv2.resize(from_jpeg(won_photo()), None, fx=1.8, fy=1.8))
    for cells, whole in ((CLEAR, None), (ONE_OR_SEVEN, True)):
        reads(cells)
        assert client.post("/api/judge?reduced=1", copy).json.get("wants_whole") is whole


def test_several_boards_are_saved_as_a_zip(phone, reads):
    reads(CLEAR)
    choose(phone, button(phone, "Photograph the board"), {"Zoë.jpg": won_photo()})
    expect(button(phone, "Save the game, as SGF")).to_be_visible()
    expect(phone.locator("#save-zip")).to_be_hidden()
    choose(phone, button(phone, "Choose a saved picture"), {"b.jpg": won_photo(), "c.txt": b"x", "d.jpg": won_photo()})
    games = unzipped(saved(phone, button(phone, "Save every game of Hex, as a zip")))
    assert list(games) == ["001-Zoë.sgf", "002-b.sgf", "003-d.sgf"] and all(IN_ORDER in each for each in games.values())


@pytest.mark.parametrize("games", [[], ["(;)"], [{"title": "a"}], [{"sgf": ""}] * 1000])
def test_a_zip_of_anything_else_is_refused(client, games):
    assert client.post("/api/games.zip", {"games": games}).status == 400


def test_a_players_number_reaches_the_organiser_who_answers_and_saves_the_games(visit, reads, tmp_path):
    event = make(tmp_path, ["Ada", "Ben"])
    reads(ONE_OR_SEVEN)
    with serving(event.folder) as server:
        page = visit(server.gate.link("organiser"), phone=True)
        photograph(page, photo_of(sheet_of(event, 2), X_WINS))
        button(page.get_by_role("region", name="Which number is in 1,3?"), "1").tap()
        button(page, "Hand in for the tournament").tap()
        expect(page.locator("#receipt")).to_contain_text("Counted. Game 2")
        hand_in(event, SIX_OR_NINE)

        page.goto(server.gate.link("organiser", "/organise"))
        page.get_by_role("link", name="Review 1").tap()
        queue = page.locator("#queue")
        expect(queue).to_contain_text("What is at 5,3?")
        button(queue, "9").tap()
        expect(queue).to_contain_text(re.compile("Optional.*Which number is in 1,3?.*A player says: 1,3 is 1."))
        ready(page)
        assert fits_the_screen(page)
        type_number(queue, "Another number", "1")
        expect(queue).to_contain_text("Nothing to review")
        button(queue, "Undo").tap()
        button(queue, "1").tap()
        expect(queue).to_contain_text("Nothing to review")

        page.get_by_role("link", name="Results").tap()
        games = unzipped(saved(page, button(page, "A zip of one SGF each")))
        assert list(games) == ["001-Ada-v-Ben.sgf", "002-Ben-v-Ada.sgf"]
        assert all(IN_ORDER in each for each in games.values())
        page.get_by_role("link", name="Games").tap()
        page.get_by_role("button", name=re.compile("Game 1")).tap()
        form = page.locator("form", has_text="Correct a number")
        form.get_by_label("Correct a number").fill("5,3")
        type_number(form, "To", "11")
        expect(page.locator("#history")).to_contain_text("5,3 is 11.")
