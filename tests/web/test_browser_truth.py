"""Every screen says what happened, also after a restart."""

import cv2
import numpy as np

from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import Action
from tests.tournament.helpers import O_WINS, X_WINS, game, hand_in, make, sheet_of
from tests.tournament.pile import BLANK, scanned, write_pdf
from tests.web.browsing import button, choose, expect, photograph, spot
from tests.web.helpers import photo_of, serving, won_photo


def test_a_player_hears_of_every_page_even_after_moving_on(visit, tmp_path):
    event = make(tmp_path)
    hand_in(event, 3, X_WINS)
    event.decide(Action("award", 3, player="O"))
    pages = [scanned(sheet_of(event, n), X_WINS, covered=["3,3"] * (n == 2)) for n in (1, 2, 3)]
    pile = write_pdf(tmp_path / "pile.pdf", [*pages, BLANK]).read_bytes()
    with serving(event.folder, lan=True) as server:
        phone, waiting = visit(server.gate.link("player"), phone=True), []
        choose(phone, button(phone, "Choose a saved picture"), {"pile.pdf": pile})
        phone.route("**/api/hand-in?*", lambda route: waiting.append(route), times=1)
        button(phone, "Hand in every board of this file").tap()
        choose(phone, button(phone, "Choose a saved picture"), {"next.jpg": won_photo("3,3")})
        expect(phone.get_by_role("region", name="What is in 3,3?")).to_be_visible()
        waiting[0].continue_()
        lines = phone.locator("#handed-in li")
        expect(lines).to_contain_text(["Counted. Game 1", "Waiting. Game 2", "Not counted: game 3", "Not counted."])
        assert ["warning" in line.get_attribute("class") for line in lines.all()] == [False, True, True, True]
        assert "?" not in lines.nth(1).inner_text()


def test_a_players_answer_is_a_suggestion_to_the_organiser(visit, tmp_path):
    event = make(tmp_path)
    with serving(event.folder, lan=True) as server:
        phone = visit(server.gate.link("player"), phone=True)
        photograph(phone, photo_of(sheet_of(event, 1), X_WINS, covered=["3,3"]))
        button(phone, "X").tap()
        button(phone, "Hand in for the tournament").tap()
        expect(phone.locator("#handed-in")).to_contain_text("as a suggestion")
        assert game(event, 1).points is None
        desk = visit(server.gate.link("organiser", "/organise") + "#review")
        expect(desk.get_by_text("A player says: 3,3 is X.").first).to_be_visible()


def test_an_uploads_totals_are_those_at_its_end(visit, tmp_path):
    event = make(tmp_path)
    hand_in(event, 2, X_WINS)
    event.decide(Action("award", 2, player="O"))
    played = {"a.jpg": (1, X_WINS), "b.jpg": (1, O_WINS), "c.jpg": (2, X_WINS)}
    with serving(event.folder) as server:
        desk = visit(server.gate.link("organiser", "/organise"))
        files = {name: photo_of(sheet_of(event, number), marks) for name, (number, marks) in played.items()}
        choose(desk, button(desk, "Upload sheets"), files)
        expect(desk.locator("#scored")).to_contain_text("3 pages: 2 to review, 1 against your ruling.")
        expect(desk.locator("#scored .notes")).to_contain_text("The sheet says otherwise")


def test_the_game_dialog_swaps_and_moves_a_sheet(visit, tmp_path):
    event = make(tmp_path, single=True)
    hand_in(event, 1, X_WINS)
    with serving(event.folder) as server:
        desk = visit(server.gate.link("organiser", "/organise"))
        desk.get_by_role("button", name="Game 1").click()
        desk.get_by_label("Rule on this game").select_option(label="They swapped sides")
        button(desk, "Record").click()
        desk.get_by_role("button", name="Dev – Ada").click()
        expect(desk.get_by_role("dialog", name="Dev (X) – Ada (O), after a swap")).to_contain_text("Dev (X) beat Ada")
        desk.get_by_label("Move its sheet to").select_option("2")
        button(desk, "Move").click()
        expect(desk.get_by_role("dialog")).to_be_hidden()
    assert (game(event, 1).status, game(event, 2).status) == ("missing", "done")


def test_a_small_projector_shows_names_byes_and_games_in_review(visit, tmp_path):
    names = [f"{name} Featherstonehaugh" for name in ("Alexandra", "Benedict", "Cleopatra", "Devendra", "Evangeline")]
    event = make(tmp_path, names, system="swiss", single=True)
    hand_in(event, 1, X_WINS)
    hand_in(event, 2, X_WINS, doubts=["3,3"])
    with serving(event.folder, lan=True) as server:
        wall = visit(server.gate.link("player", "/standings"))
        wall.set_viewport_size({"width": 1024, "height": 768})
        button(wall, "Full screen").click()
        expect(wall.locator("#stage")).to_contain_text("1 in review")
        expect(wall.locator("tbody")).to_contain_text("(1 bye)")
        assert (
            max(name.evaluate("node => node.getClientRects().length") for name in wall.locator("tbody bdi").all()) <= 2
        )


def link_on(wall):
    picture = wall.get_by_role("img", name="A QR code")
    expect(picture).to_be_visible()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    shown = cv2.imdecode(np.frombuffer(picture.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(shown, None, fx=2, fy=2))[0]


def test_the_projectors_code_works_after_a_restart_and_until_it_is_replaced(visit, tmp_path):
    event = make(tmp_path)
    with serving(event.folder, lan=True) as server:
        wall, port = visit(server.gate.link("organiser", "/standings")), server.gate.port
        link = link_on(wall)
    expect(wall.get_by_role("img", name="A QR code")).to_be_hidden()
    with serving(event.folder, lan=True, port=port) as server:
        assert link_on(wall) == link
        expect(button(visit(link, phone=True), "Photograph the board")).to_be_visible()

        wall.goto(link)  # the players' link does not demote the organiser
        wall.get_by_role("link", name="Organise").click()
        wall.get_by_role("link", name="Players").click()
        wall.on("dialog", lambda dialog: dialog.accept())
        old = wall.get_by_role("img", name="A QR code").get_attribute("src")
        button(wall, "Replace this link").click()
        expect(wall.get_by_role("img", name="A QR code")).not_to_have_attribute("src", old)
        expect(visit(link).get_by_text("out of date")).to_be_visible()
        phone = visit(link_on(wall), phone=True)
        phone.goto(link)  # nor does an old link outrank a good cookie
        expect(button(phone, "Photograph the board")).to_be_visible()


def test_a_claim_stays_in_view_on_a_tall_board_and_outlasts_a_change_of_mode(phone):
    photograph(phone, photo_of(Sheet(board_spec("octagons", 4)), {}))
    phone.get_by_label("Check a chain").check()
    spot(phone, "1,1,s").tap()
    expect(phone.locator("#claim")).to_contain_text("Not a win as tapped")
    expect(phone.locator("#claim")).to_be_in_viewport()
    phone.get_by_label("Correct a mark").check()
    phone.get_by_label("Check a chain").check()
    expect(spot(phone, "1,1,s")).to_have_accessible_name("1,1,s: empty, claimed")


def test_a_twixt_link_between_unlike_pegs_can_be_removed(phone):
    photograph(phone, photo_of(Sheet(board_spec("twixt", 6)), {"2,2": "X", "4,3": "O", "2,2-4,3": "drawn"}))
    spot(phone, "2,2").tap()
    phone.get_by_role("dialog").get_by_role("button", name="4,3", pressed=True).tap()
    expect(phone.get_by_role("button", name="2,2-4,3 is not drawn: take this back")).to_be_visible()
