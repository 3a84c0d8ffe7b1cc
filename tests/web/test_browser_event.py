"""Tournaments in a real browser, with nothing typed in a terminal."""

import csv
import io

from scanjudge.tournament import Settings, Tournament
from tests.tournament.helpers import X_HAS_IT, hand_in, make
from tests.web.browsing import button, choose, expect, fits_the_screen, press, ready, saved
from tests.web.helpers import HEX, O_WINS, PLAYERS, X_WINS, photo_of, serving, sheet_in, won_photo


def test_a_round_robin_from_the_roster_to_the_standings(visit, tmp_path):
    with serving(tmp_path / "cup", lan=True) as server:
        desk = visit(server.gate.link("organiser", "/organise"))
        desk.get_by_label("Players, one on each line").fill("\n".join(PLAYERS))
        expect(desk.get_by_text("3 players")).to_be_visible()
        assert "token" not in desk.url
        desk.get_by_label("Single games").check()
        button(desk, "Create the tournament").click()
        pdf = saved(desk, button(desk, "Sheets"))
        first, second, third = (sheet_in(pdf, page) for page in (1, 2, 3))
        wall = visit(server.gate.link("player", "/standings"))
        expect(wall.get_by_text("round 1 of 3 · 0 of 1 game done")).to_be_visible()

        pile = {"a.jpg": photo_of(first, X_WINS), "b.jpg": photo_of(second, X_WINS, covered=["3,3"]), "c.txt": b"x"}
        choose(desk, button(desk, "Upload sheets"), pile)
        expect(desk.locator("#scored")).to_contain_text("3 pages: 1 counted, 1 to review, 1 unreadable.")
        desk.get_by_label("Missing (1)").check()
        expect(desk.locator("#rounds").get_by_role("button")).to_contain_text(["Game 3"])

        desk.get_by_role("link", name="Review 1").click()
        crop = desk.get_by_role("img", name="A close-up of 3,3")
        for key, after in (("x", desk.get_by_role("heading", name="Nothing to review")), ("u", crop)) * 2:
            expect(desk.locator("#queue")).not_to_have_attribute("aria-busy", "true")
            press(desk, key)
            expect(after).to_be_visible()
        expect(crop).not_to_have_js_property("naturalWidth", 0)
        press(desk, "x")

        phone = visit(server.gate.link("player"), phone=True)
        expect(phone.get_by_role("link", name="Organise")).to_have_count(0)
        choose(phone, button(phone, "Photograph the board"), {"image.jpg": photo_of(third, O_WINS)})
        button(phone, "Hand in for the tournament").tap()
        expect(phone.locator("#handed-in")).to_contain_text("Counted. Game 3")

        games = Tournament(tmp_path / "cup").state().games
        winners = [games[0].x, games[1].x, games[2].o]
        expect(wall.get_by_text("3 of 3 games done")).to_be_visible()  # by itself, with no reload
        rows = [row.locator("th, td").all_inner_texts() for row in wall.locator("tbody tr").all()]
        assert {row[1]: int(row[3]) for row in rows} == {name: winners.count(name) for name in PLAYERS}
        desk.get_by_role("link", name="Results").click()
        table = list(csv.reader(io.StringIO(saved(desk, button(desk, "CSV")).decode("utf-8-sig"))))
        assert [line[1] for line in table[-3:]] == [row[1] for row in rows]


def test_a_swiss_from_a_roster_file_on_a_phone(visit, tmp_path):
    with serving(tmp_path / "cup") as server:
        page = visit(server.gate.link("organiser", "/organise"), phone=True)
        long_name = "Wolfeschlegelsteinhausenbergerdorff the Younger"
        roster = f"class;name\n4b;Ada\n4b;Bo\n4c;Cy\n4c;{long_name}\n".encode()
        choose(page, button(page, "Use a roster file"), {"class.csv": roster})
        expect(page.get_by_text("4 players in class.csv")).to_be_visible()
        page.get_by_label("Swiss").check()
        page.get_by_label("Single games").check()
        button(page, "Create the tournament").tap()
        expect(page.get_by_text("0 of 2 games done")).to_be_visible()
        for game in Tournament(tmp_path / "cup").state().games:
            page.get_by_role("button", name=f"Game {game.number}").tap()
            page.get_by_label("Rule on this game").select_option(label=f"{game.o} resigned")
            button(page, "Record").tap()
        expect(page.get_by_text("2 of 2 games done")).to_be_visible()
        button(page, "Pair round 2").tap()
        expect(page.get_by_label("Round to print")).to_have_value("2")
        assert sheet_in(saved(page, button(page, "Sheets"))).number == 3

        page.get_by_role("link", name="Players").tap()
        page.get_by_label("A late player").fill("Di")
        button(page, "Add").tap()
        expect(button(page, "Withdraw Di")).to_be_visible()
        button(page, "Withdraw Bo").tap()
        expect(button(page, "Bring back Bo")).to_be_visible()
        page.get_by_label("A late player").fill("王芳")
        button(page, "Add").tap()
        expect(page.locator("#name-notes")).to_contain_text("lacks letters for 王芳")
        for tab in ("Games", "Review", "Players", "Results"):
            page.get_by_role("link", name=tab).tap()
            expect(page.locator(f"[data-tab={tab.lower()}]")).to_be_visible()
            assert fits_the_screen(page), tab


def test_the_organiser_settles_rival_and_plain_sheets_and_corrects_a_game(visit, tmp_path):
    event = Tournament.create(tmp_path / "cup", PLAYERS, Settings("Cup", HEX.board, single=True))
    first = sheet_in(event.sheets().pdf)
    for photo in (photo_of(first, X_WINS), photo_of(first, O_WINS), won_photo()):
        event.score_upload(photo, "photo.jpg")
    with serving(event.folder) as server:
        page = visit(server.gate.link("organiser", "/organise#review"))
        expect(page.locator("#queue").get_by_role("figure")).to_have_count(2)
        page.keyboard.press("s")
        page.get_by_label("Its game").select_option("3")
        button(page, "Assign").click()
        expect(page.get_by_text("1 of 3 games done")).to_be_visible()
        page.keyboard.press("2")
        expect(page.get_by_text("2 of 3 games done")).to_be_visible()
        assert [game.points for game in event.state().games] == [(0, 1), None, (1, 0)]

        page.get_by_role("link", name="Games").click()
        page.get_by_text("Round 3 Complete").click()
        page.get_by_role("button", name="Game 3").click()
        page.get_by_label("Correct a mark").fill("9,9")
        button(page, "Set").click()
        expect(page.get_by_role("dialog")).to_contain_text("'9,9' is not on")
        page.get_by_label("Correct a mark").fill("c3")
        page.get_by_role("combobox", name="To", exact=True).select_option("empty")
        button(page, "Set").click()
        expect(page.get_by_role("button", name="Game 3")).to_contain_text("Being played")


def test_a_lesson_from_one_print_with_a_register_and_the_bell(visit, tmp_path):
    with serving(tmp_path / "cup") as server:
        desk = visit(server.gate.link("organiser", "/organise"))
        desk.get_by_label("Players, one on each line").fill("\n".join(["Ada", "Ben", "Cy", "Di", "Eve", "Fay"]))
        desk.reload()
        expect(desk.get_by_text("6 players")).to_be_visible()
        desk.get_by_label("Swiss").check()
        desk.get_by_label("Single games").check()
        button(desk, "Create the tournament").click()
        pdf = saved(desk, button(desk, "Every round ahead, without names"))
        event = Tournament(tmp_path / "cup")
        first, second, third = event.state().games
        button(desk, "Take the register").click()
        for name in (first.o, second.o):
            desk.get_by_role("checkbox", name=name).check()
        button(desk, "Record").click()
        desk.get_by_role("button", name=f"Let {first.x} play {second.x}").click()
        expect(desk.locator("#player-notes")).to_contain_text(f"table 1, game 1: {first.x} (X) plays {second.x}")
        phone = visit(server.gate.link("player", "/standings"), phone=True)
        expect(phone.get_by_role("list", name="Pairings")).to_contain_text(f"1X {first.x}O {second.x}")

        desk.route("**/api/sheets?*", lambda route: route.abort(), times=1)
        choose(desk, button(desk, "Upload sheets"), {"a.jpg": photo_of(sheet_in(pdf), X_HAS_IT)})
        expect(desk.locator("#scored")).to_contain_text("1 page: 1 not sent.")
        button(desk, "Send 1 file again").click()
        expect(desk.locator("#scored")).to_contain_text("1 page: 1 still being played.")
        desk.get_by_label("Games not proved won").select_option("draw")
        button(desk, "Close round 1").click()
        expect(desk.locator("#player-notes")).to_contain_text("1 game adjudicated and 1 game drawn")
        points = {line.player: line.points for line in event.state().standings if line.points}
        assert points == {first.x: 1, third.x: 0.5, third.o: 0.5}
        desk.get_by_role("link", name="Review").click()
        expect(desk.locator("#history")).to_contain_text("Decision 3")
        press(desk, "u")
        ready(desk)
        assert not any(decision.undone for decision in event.state().history)


def test_close_asks_about_a_round_with_no_sheet_and_never_moves_on_to_the_next(visit, tmp_path):
    event = make(tmp_path, list("ABCDEF"), single=True)
    hand_in(event, 10, X_WINS)  # of round 4
    with serving(event.folder) as server:
        desk = visit(server.gate.link("organiser", "/organise"))
        expect(desk.locator("#stage")).to_contain_text("round 1 of 5")
        expect(desk.locator("#live-missing li")).to_have_count(3)
        desk.get_by_label("Games not proved won").select_option("draw")
        desk.once("dialog", lambda dialog: dialog.dismiss())
        with desk.expect_event("dialog") as prompt:
            button(desk, "Close round 1").click()
        assert "No sheet has come in" in prompt.value.message
        expect(desk.locator("#close")).not_to_have_attribute("aria-busy", "true")
        assert not event.state().history
        ready(desk)
        desk.once("dialog", lambda dialog: dialog.accept())
        button(desk, "Close round 1").click()
        expect(desk.locator("#stage")).to_contain_text("round 2 of 5")
        expect(button(desk, "Round 1 is closed")).to_be_disabled()
        assert {game.status for game in event.state().in_round(2)} == {"missing"}
