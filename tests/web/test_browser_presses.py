"""One press makes one decision, and no answer is shown as taken before it is."""

from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import Tournament
from tests.tournament.helpers import X_WINS, hand_in, make
from tests.web.browsing import button, choose, double_tap, expect, photograph, ready, spot, verdict
from tests.web.helpers import photo_of, serving, won_photo


def held(page):
    """The requests for a ruling, which wait until the test lets them through."""
    routes = []
    page.route("**/api/rule", lambda route: routes.append(route))
    return routes


def test_a_double_tap_answers_one_question(phone):
    photograph(phone, won_photo("2,3", "4,3"))
    double_tap(phone, button(phone, "X"))
    expect(phone.get_by_role("button", name="take this back")).to_have_count(1)
    expect(verdict(phone)).to_contain_text("Not sure")


def test_a_double_tap_on_a_peg_only_opens_its_dialog(phone):
    photograph(phone, photo_of(Sheet(board_spec("twixt", 6)), {}))
    for id in ("3,3", "5,4", "6,3"):
        double_tap(phone, spot(phone, id))
        expect(phone.get_by_role("dialog", name=f"What is in {id}?")).to_be_visible()
        phone.keyboard.press("Escape")
    expect(phone.get_by_text("Set by a person")).to_be_hidden()


def test_a_double_tap_or_key_in_review_rules_on_one_game(visit, tmp_path):
    event = make(tmp_path)
    for number in (1, 2, 3):
        hand_in(event, number, X_WINS, doubts=["3,3"])
    with serving(event.folder) as server:
        page = visit(server.gate.link("organiser", "/organise#review"), phone=True)
        double_tap(page, button(page, "X"))
        expect(page.get_by_role("link", name="Review 2")).to_be_visible()
        ready(page)
        page.keyboard.press("x")
        page.keyboard.press("x")
        expect(page.get_by_role("link", name="Review 1")).to_be_visible()
        ready(page)
    assert len(event.state().history) == 2


def test_a_late_reply_does_not_overwrite_a_later_answer(phone):
    photograph(phone, won_photo())
    routes = held(phone)
    for id in ("1,1", "3,3"):
        spot(phone, id).tap()
        with phone.expect_request("**/api/rule"):
            button(phone.get_by_role("dialog"), "O").tap()
    expect(phone.get_by_text("3,3 is O: waiting for the server")).to_be_visible()
    routes[1].continue_()
    expect(verdict(phone)).to_contain_text("No winner yet")
    with phone.expect_response("**/api/rule"):
        routes[0].continue_()
    ready(phone)
    expect(verdict(phone)).to_contain_text("No winner yet")
    expect(phone.get_by_role("button", name="take this back")).to_have_count(2)


def test_an_answer_waits_and_then_times_out(phone):
    photograph(phone, won_photo("3,3"))
    phone.clock.install()
    routes = held(phone)
    button(phone, "X").tap()
    expect(phone.get_by_text("Waiting for the server…")).to_be_visible()
    phone.clock.fast_forward(16_000)
    expect(phone.get_by_role("alert")).to_contain_text("did not answer in time")
    expect(phone.get_by_text("Set by a person")).to_be_hidden()
    routes[0].abort()


def test_a_roster_is_asked_about_shown_whole_and_made_only_by_the_button(visit, tmp_path):
    names = [f"{given} {family}" for given in ("Ada", "Ben", "Cleo", "Dev", "Eve") for family in ("Ng", "Roy", "Li")]
    roster = "Spelare,Kompis\n" + "".join(f"{name},Friend {name[::-1].title()}\n" for name in names)
    with serving(tmp_path / "cup") as server:
        page = visit(server.gate.link("organiser", "/organise"))
        choose(page, button(page, "Use a roster file"), {"class.csv": roster.encode()})
        expect(button(page, "Create the tournament")).to_be_disabled()
        page.get_by_role("button", name="'Ada Ng', 'Ada Roy', 'Ada Li'").click()
        listed = page.get_by_role("list", name="Players").get_by_role("listitem")
        expect(listed).to_have_text(names)
        page.get_by_text("Not the right names?").click()
        page.get_by_role("textbox", name="Column").fill("Spelare")
        expect(button(page, "Create the tournament")).to_be_enabled()
        page.get_by_role("textbox", name="Column").press("Enter")
        ready(page)
        assert not Tournament.exists(tmp_path / "cup")
        button(page, "Create the tournament").click()
        page.on("dialog", lambda dialog: dialog.accept())
        button(page, "Delete it and start again").click()
        expect(page.get_by_role("heading", name="A new tournament")).to_be_visible()
        assert not Tournament.exists(tmp_path / "cup")


def test_an_extra_round_is_asked_about_and_can_be_taken_back(visit, tmp_path):
    event = make(tmp_path, system="swiss", single=True)
    for round in (1, 2):
        for game in event.sheets(round).games:
            hand_in(event, game.number, X_WINS)
    with serving(event.folder) as server:
        page, asked = visit(server.gate.link("organiser", "/organise")), []
        page.on(
            "dialog", lambda dialog: dialog.accept() if asked.append(dialog.message) or asked[1:] else dialog.dismiss()
        )
        button(page, "Pair an extra round").click()
        assert "Add round 3?" in asked[0] and event.state().rounds == 2
        button(page, "Pair an extra round").click()
        button(page, "Take back round 3").click()
        expect(page.get_by_text("round 2 of 2")).to_be_visible()
