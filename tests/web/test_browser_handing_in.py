"""The board on the screen is the one that is handed in, and its receipt stays true."""

import numpy as np
import pytest

from scanjudge.files.images import to_jpeg
from scanjudge.tournament import Action
from tests.tournament.helpers import O_WINS, X_WINS, game, hand_in, make, sheet_of
from tests.web.browsing import button, correct, expect, fits_the_screen, open_tab, photograph, verdict
from tests.web.helpers import photo_of, serving
from training.pictures.simulate import played, view
from training.pictures.tables import on_a_table, on_one_page

HAND_IN = "Hand in for the tournament"


@pytest.fixture
def at_table(visit, tmp_path):
    """Makes an event, and gives it with a player's phone."""
    with serving(tmp_path / "cup") as server:
        yield lambda **settings: (make(tmp_path, **settings), visit(server.gate.link("player"), phone=True))


def page_of_four(event, rng):
    games = [(X_WINS, []), (X_WINS, ["3,3"]), ({}, []), (O_WINS, [])]
    papers = [played(sheet_of(event, k), marks, rng, covered=ids).pixels for k, (marks, ids) in enumerate(games, 1)]
    return on_one_page(event.settings.sheet(), papers)


def test_a_page_is_corrected_shown_whole_and_handed_in(at_table):
    (event, phone), rng = at_table(per_page=4), np.random.default_rng(0)
    photograph(phone, to_jpeg(view(page_of_four(event, rng), rng, 2400), 90))
    expect(phone.locator("#which")).to_have_text("1 of 4 · board 1 game.jpg")
    phone.get_by_text("The whole picture").tap()
    lines, chains = phone.locator("#overview li"), phone.locator("#overview .link")
    expect(lines).to_contain_text(["X wins", "Not sure", "No winner yet", "O wins"])
    expect(chains).to_have_count(10)
    correct(phone, "3,3", "O")
    expect(lines.first).to_contain_text("No winner yet")
    expect(chains).to_have_count(5)
    button(phone, "3,3 is O: take this back").tap()
    lines.nth(1).tap()
    button(phone, "X").tap()
    expect(lines).to_contain_text(["X wins", "X wins", "No winner yet", "O wins"])
    button(phone, "Hand in every board of this file").tap()
    expect(phone.locator("#handed-in li")).to_contain_text(["Counted", "a suggestion", "Nobody has played", "Counted"])
    expect(phone.get_by_text("Receipts: 2 counted, 1 waiting, 1 not counted")).to_be_in_viewport()
    assert fits_the_screen(phone)
    assert [(asked.game, asked.suggestion) for asked in event.state().review] == [(2, "A player says: 3,3 is X.")]


def test_a_close_photo_opens_on_its_own_board_among_four(at_table):
    (event, phone), rng = at_table(per_page=4), np.random.default_rng(0)
    page = page_of_four(event, rng)
    close = page[int(0.33 * page.shape[0]) :, int(0.33 * page.shape[1]) :]
    photograph(phone, to_jpeg(view(close, rng, 1600, fill=1), 90))
    expect(verdict(phone)).to_contain_text("O wins")
    expect(phone.locator("#which")).not_to_contain_text("board 1")
    button(phone, HAND_IN).tap()
    expect(phone.locator("#handed-in li")).to_contain_text(["Counted. Game 4"])
    assert [page.game for page in event.state().pages] == [4]


def test_a_neighbours_sheet_is_not_handed_in_and_judging_it_drops_no_answer(at_table):
    (event, phone), rng = at_table(), np.random.default_rng(1)
    papers = [played(sheet_of(event, k), X_WINS, rng, covered=["3,3"]).pixels for k in (1, 2)]
    photograph(phone, to_jpeg(view(on_a_table(papers, 1, rng, 0)[0], rng, 2000), 90))
    button(phone, "X").tap()
    own = int(phone.locator("#caption").inner_text().split()[-1])
    button(phone, HAND_IN).tap()
    expect(phone.locator("#handed-in li")).to_contain_text(["a suggestion"])
    assert [(page.game, page.account) for page in event.state().pages] == [(own, "review")]
    assert event.state().review[0].suggestion == "A player says: 3,3 is X."

    button(phone, "Judge every board in this picture").tap()
    expect(phone.locator("#which")).to_contain_text("of 2")
    phone.reload()
    expect(phone.locator("#caption")).to_contain_text(f"Game {own}")
    expect(verdict(phone)).to_contain_text("X wins")
    expect(button(phone, HAND_IN)).to_be_hidden()
    phone.locator("#which").tap()
    expect(phone.get_by_role("dialog").get_by_role("button", name=f"Not sure · Game {3 - own}")).to_be_visible()


def test_an_older_tab_hands_in_the_boards_and_answers_of_a_newer_one(at_table):
    (event, phone), rng = at_table(), np.random.default_rng(1)
    papers = [played(sheet_of(event, k), X_WINS, rng, covered=["3,3"]).pixels for k in (1, 2)]
    photograph(phone, to_jpeg(view(on_a_table(papers, 1, rng, 0)[0], rng, 2000), 90))
    expect(verdict(phone)).to_contain_text("Not sure")
    game_number = int(phone.locator("#caption").inner_text().split()[-1])
    newer_tab = open_tab(phone)
    button(newer_tab, "Judge every board in this picture").tap()
    expect(newer_tab.locator("#which")).to_contain_text("of 2")
    button(newer_tab, "X").tap()
    expect(verdict(newer_tab)).to_contain_text("X wins")
    button(phone, HAND_IN).tap()
    expect(phone.locator("#receipt")).to_contain_text("a suggestion")
    expect(phone.locator("#which")).to_contain_text("of 2")
    assert [(each.game, each.suggestion) for each in event.state().review] == [
        (game_number, "A player says: 3,3 is X.")
    ]


def test_a_hand_in_with_no_reply_ends_and_one_whose_reply_is_lost_is_found(at_table):
    event, phone = at_table()
    phone.clock.install()
    photograph(phone, photo_of(sheet_of(event, 1), X_WINS))
    receipt, held = phone.locator("#receipt"), []
    phone.route("**/api/hand-in?*", lambda route: held.append(route), times=1)
    button(phone, HAND_IN).tap()
    expect(receipt).to_contain_text("Sending")
    phone.clock.fast_forward(31_000)
    expect(receipt).to_contain_text("Not handed in: it has not reached the server")
    held[0].abort()

    phone.route("**/api/receipts", lambda route: route.abort())
    phone.route("**/api/hand-in?*", lambda route: route.fetch() and route.abort(), times=1)
    button(phone, HAND_IN).tap()
    expect(receipt).to_contain_text("It may have arrived")
    phone.unroute("**/api/receipts")
    phone.reload()
    expect(receipt).to_contain_text("Counted. Game 1")
    expect(button(phone, HAND_IN)).to_be_hidden()


def test_a_receipt_follows_its_game_and_is_not_counted_against_a_ruling(at_table):
    event, phone = at_table()
    hand_in(event, 1, X_WINS, doubts=["2,3"])
    phone.clock.install()
    photograph(phone, photo_of(sheet_of(event, 1), X_WINS, covered=["3,3"]))
    button(phone, "X").tap()
    phone.route("**/api/hand-in?*", lambda route: route.fulfill(status=410, body="{}"), times=1)  # as after a restart
    button(phone, HAND_IN).tap()
    receipt = phone.locator("#receipt")
    expect(receipt).to_contain_text("Waiting. Game 1")
    ruling = event.decide(Action("award", 1, player="O"))
    phone.clock.fast_forward(6000)
    expect(receipt).to_contain_text("Not counted: game 1 has another result")
    event.undo(ruling.id)
    event.decide(Action("award", 1, player="X"))
    phone.get_by_role("link", name="Standings").tap()
    phone.get_by_role("link", name="Judge").tap()
    expect(receipt).to_contain_text(f"Game 1: {game(event, 1).summary}")
    expect(receipt).to_contain_text("Counted")
