"""The table's page keeps its work, and each part of it can be redone alone."""

import pytest

from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from tests.cli.helpers import CHAIN
from tests.web.browsing import (
    button,
    choose,
    correct,
    double_tap,
    expect,
    fits_the_screen,
    open_tab,
    photograph,
    ready,
    spot,
    verdict,
)
from tests.web.helpers import photo_of, won_photo


def test_work_outlasts_a_reload_other_pages_and_more_photos_until_it_is_cleared(phone):
    photograph(phone, won_photo("3,3"), "first.jpg")
    button(phone, "X").tap()
    expect(verdict(phone)).to_contain_text("X wins")
    phone.get_by_label("Check a chain").check()
    spot(phone, "1,3").tap()
    expect(phone.locator("#claim")).to_contain_text("Not a win as tapped")
    photograph(phone, b"no picture", "second.jpg")
    expect(verdict(phone)).to_have_text("No verdict from this one")
    photograph(phone, b"nor this", "third.jpg")
    expect(phone.locator("#which")).to_have_text("3 of 3 third.jpg")
    phone.locator("#which").tap()
    phone.get_by_role("dialog").get_by_role("button", name="X wins first.jpg").tap()

    sent = []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    phone.get_by_role("link", name="Print").tap()
    phone.get_by_role("link", name="Judge").tap()
    for step in (lambda: None, phone.reload, lambda: (phone.go_back(), phone.go_back())):
        step()
        expect(spot(phone, "1,3")).to_have_accessible_name("1,3: X, in the winning chain, claimed")
        expect(button(phone, "3,3 is X: take this back")).to_be_visible()
    assert not sent

    phone.on("dialog", lambda dialog: dialog.accept())
    button(phone, "Next picture").tap()
    button(phone, "Remove this one").tap()
    expect(phone.locator("#which")).to_have_text("1 of 2 first.jpg")
    other = phone.context.new_page()
    other.goto(phone.url)
    expect(button(other, "Back to 2 earlier boards")).to_be_visible()
    other.close()
    button(phone, "Clear everything").tap()
    expect(verdict(phone)).to_have_text("Who won?")
    phone.reload()
    photograph(phone, b"a new one")
    expect(verdict(phone)).to_have_text("No verdict from this one")
    expect(phone.locator("#pager")).to_be_hidden()


def test_an_answer_that_a_reload_cuts_short_is_sent_again(phone):
    photograph(phone, won_photo("3,3"))
    held = []
    phone.route("**/api/rule", lambda route: held.append(route), times=1)
    with phone.expect_request("**/api/rule"):
        button(phone, "X").tap()
    phone.reload()
    expect(verdict(phone)).to_contain_text("X wins")
    held[0].abort()


def tap_claim(page):
    page.get_by_label("Check a chain").check()
    spot(page, "1,3").tap()
    expect(page.locator("#claim")).to_contain_text("Not a win as tapped")


@pytest.mark.parametrize(
    ("act", "expected_answer_count"),
    [(lambda page: correct(page, "5,5", "O"), 2), (tap_claim, 1)],
    ids=["correction", "claim"],
)
def test_a_press_in_an_older_tab_keeps_the_answers_of_a_newer_one(phone, act, expected_answer_count):
    photograph(phone, won_photo("3,3"))
    expect(verdict(phone)).to_contain_text("Not sure")
    newer_tab = open_tab(phone)
    button(newer_tab, "X").tap()
    expect(verdict(newer_tab)).to_contain_text("X wins")
    act(phone)
    newer_tab.reload()
    for page in (phone, newer_tab):
        expect(verdict(page)).to_contain_text("X wins")
        expect(page.get_by_role("button", name="take this back")).to_have_count(expected_answer_count)


def test_reading_a_page_in_an_older_tab_keeps_the_answers_of_a_newer_one(phone, client):
    choose(phone, button(phone, "Choose a saved picture"), {"two.pdf": client.get("/api/board.pdf?copies=2").body})
    expect(phone.locator("#which")).to_contain_text("1 of 2")
    newer_tab = open_tab(phone)
    correct(newer_tab, "1,1", "X")
    button(phone, "Next picture").tap()
    expect(button(phone, "1,1 is X: take this back")).to_be_visible()
    newer_tab.reload()
    expect(button(newer_tab, "1,1 is X: take this back")).to_be_visible()


def test_an_answer_that_failed_offline_is_not_applied_by_a_reload(phone):
    photograph(phone, won_photo("3,3"))
    expect(verdict(phone)).to_contain_text("Not sure")
    phone.context.set_offline(True)
    button(phone, "X").tap()
    expect(phone.get_by_role("alert")).to_contain_text("The server does not answer")
    phone.context.set_offline(False)
    phone.reload()
    correct(phone, "5,5", "O")
    expect(phone.get_by_role("button", name="take this back")).to_have_count(1)
    expect(verdict(phone)).to_contain_text("Not sure")


def test_records_with_no_revision_open_whole_and_can_be_changed(phone):
    """A record of store version 2 may lack `revision` and the solution's `decisive`."""
    photograph(phone, won_photo("3,3"))
    button(phone, "O").tap()
    button(phone, "Who has the game?").tap()
    expect(button(phone, "Try to break it").or_(button(phone, "Try it with X to move")).first).to_be_visible()
    expected_text = phone.locator("#answer").inner_text()
    phone.evaluate("""() => new Promise((resolve) => {
        indexedDB.open("table", 2).onsuccess = ({ target }) => {
            const transaction = target.result.transaction("photos", "readwrite");
            const store = transaction.objectStore("photos");
            store.getAll().onsuccess = ({ target: { result: [{ revision, ...record }] } }) => {
                delete record.result.solution.decisive;
                store.put(record);
            };
            transaction.oncomplete = resolve;
        };
    })""")
    phone.reload()
    expect(phone.locator("#answer")).to_have_text(expected_text, use_inner_text=True)
    correct(open_tab(phone), "5,5", "O")
    correct(phone, "5,4", "X")
    expect(phone.get_by_role("button", name="take this back")).to_have_count(3)


def test_a_picture_that_was_shared_joins_the_list_once(phone):
    phone.evaluate("""async () => {
        const form = new FormData();
        form.set("file", new File(["no picture"], "shared.jpg"));
        await (await caches.open("shared")).put("/shared/0", new Response(form));
    }""")
    for _ in range(2):
        phone.reload()
        expect(phone.locator("#why")).to_contain_text("not a picture")
    expect(phone.locator("#which")).to_have_text("1 of 1 shared.jpg")


def test_a_browser_that_stores_nothing_says_so_and_still_judges(phone):
    phone.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    phone.reload()
    photograph(phone, won_photo())
    expect(verdict(phone)).to_contain_text("X wins")
    expect(phone.get_by_text("a reload would lose your work")).to_be_visible()
    correct(phone, "1,1", "O")


def test_each_claim_has_its_own_colour_and_verdict_and_is_redone_alone(phone):
    photograph(phone, won_photo())
    phone.get_by_label("Check a chain").check()
    spot(phone, "2,1").tap()
    double_tap(phone, phone.get_by_label("Other's chain"))
    for id in CHAIN:
        spot(phone, id).tap()
    claimants = phone.locator("#claimants label")
    expect(claimants).to_have_text(["Claim 1 No win", "Claim 2 Holds"])

    def colours():  # found and read in one step, since the server's answer redraws them
        return phone.evaluate("[...document.querySelectorAll('.pip circle')].map(pip => getComputedStyle(pip).fill)")

    first, *second = colours()
    assert len(set(second)) == 1 and first not in second
    claimants.first.tap()
    expect(phone.locator("#claim")).to_contain_text("Not a win as tapped")
    button(phone, "Clear").tap()
    expect(claimants).to_have_text(["Claim 1 A chain", "Claim 2 Holds"])
    assert colours() == second


def test_a_large_board_and_its_claim_are_both_in_view(phone):
    photograph(phone, photo_of(Sheet(board_spec("twixt", 12)), {}))
    phone.get_by_label("Check a chain").check()
    ready(phone)
    spot(phone, "1,2").tap()
    expect(phone.locator("#claim")).to_contain_text("Not a win as tapped")
    board, bar = (phone.locator(part).bounding_box() for part in (".window", "#claiming"))
    assert -1 <= board["y"] < board["y"] + board["height"] <= bar["y"]
    assert bar["y"] + bar["height"] <= phone.viewport_size["height"] + 1 and fits_the_screen(phone)


def test_the_pager_shows_page_and_board_beside_a_long_name_and_jumps(phone, client):
    pdf = client.get("/api/board.pdf?size=5&per_page=2&copies=12").body
    choose(phone, button(phone, "Choose a saved picture"), {"a very long name " * 5 + ".pdf": pdf})
    phone.locator("#which", has_text="board 1").tap()
    phone.get_by_role("dialog").get_by_role("button", name="page 5").tap()
    expect(phone.locator("#which")).to_contain_text("page 5, board 1")
    assert phone.locator("#which").evaluate("node => node.scrollWidth <= node.clientWidth") and fits_the_screen(phone)


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        ({"status": 413, "body": "<h1>Too large</h1>"}, "more than this server takes"),
        ({"status": 429, "json": {"error": "Wait a minute."}, "headers": {"Retry-After": "60"}}, "Wait a minute."),
    ],
)
def test_a_refusal_is_explained_and_a_short_wait_is_sat_out(phone, refusal, words):
    phone.route("**/api/judge?*", lambda route: route.fulfill(**refusal), times=1)
    photograph(phone, b"no picture")
    expect(phone.locator("#why")).to_contain_text(words)
    phone.route("**/api/judge?*", lambda route: route.fulfill(status=429, headers={"Retry-After": "1"}), times=1)
    button(phone, "Send this one again").tap()
    expect(phone.locator("#why")).to_contain_text("not a picture")
