"""The live camera: its routes, and a real browser whose camera shows a simulated film."""

import re
from dataclasses import replace

import pytest

from scanjudge.files.images import to_jpeg
from scanjudge.vision.read.board import read_board
from scanjudge.web.limits import USUAL
from tests.cli.helpers import X_WINS
from tests.tournament.helpers import WINS, make, sheet_of
from tests.web.browsing import button, expect, fits_the_screen, ready, verdict
from tests.web.helpers import camera_flags, client_of, serving
from training.pictures.films import Film

RATE = 10


def film():
    return Film((640, 480), RATE)


def shown(client, path, made, camera=1):
    """The answer to each frame."""
    frames = enumerate(map(to_jpeg, made.frames))
    return [client.post(f"{path}?camera={camera}&time={1000 * k // RATE}", frame).json for k, frame in frames]


@pytest.fixture
def filming(launch, tmp_path):
    """A browser whose camera shows a film, over and over."""
    browsers = []

    def start(made):
        browsers.append(launch(*camera_flags(made, tmp_path)))
        return browsers[-1]

    yield start
    for browser in browsers:
        browser.close()


def test_a_covered_cell_is_named_and_the_sheet_counts_once_it_is_uncovered(tmp_path):
    event = make(tmp_path, single=True)
    made = film().lay(sheet_of(event, 1), X_WINS).rest(0.9, "3,3").rest(0.6)
    made.lay(sheet_of(event, 1), X_WINS).rest(0.4).lay(sheet_of(event, 2), X_WINS, blur=12).rest(0.9)
    with serving(event.folder) as server:
        answers = shown(client_of(server, "organiser"), "/api/camera/score", made)
    assert re.match(r"Something covers \(?3,3", answers[7]["advice"]) and len(answers[7]["outlines"]) == 1
    doubt, counted, failure = (line for answer in answers for line in answer["taken"])
    assert (doubt["kind"], counted["kind"], failure["kind"]) == ("doubt", "counted", "failure")
    game = event.state().games[0]
    assert counted["words"] == f"Game 1: {game.x} beat {game.o}. 1 of 2."
    assert not event.state().review and len(list(event.folder.glob("evidence/*"))) == 2


def test_frames_are_checked_and_cameras_are_few(tmp_path, monkeypatch):
    monkeypatch.setattr("scanjudge.web.access.USUAL", replace(USUAL, cameras=1))
    frame, path = to_jpeg(film().rest(0.1).frames[0]), "/api/camera/judge?time=0&camera="
    with serving(make(tmp_path).folder, lan=True) as server:
        player = client_of(server, "player")
        assert player.post("/api/camera/score?time=0&camera=1", frame).status == 403
        bodies = [
            ("", frame),
            ("1", b"words"),
            ("1", frame[:300]),
            ("1", frame),
            ("2", frame),
            ("1", b""),
            ("2", frame),
        ]
        assert [player.post(path + id, body).status for id, body in bodies] == [400, 400, 400, 200, 503, 200, 200]


def test_twenty_sheets_reach_the_true_standings_with_one_answer(filming, visit, tmp_path):
    event, made = make(tmp_path, ["Ann", "Bo", "Cy", "Di", "Ed"]), film().rest(0.5)
    marks = {game.number: "XO"[game.number % 3 == 0] for game in event.state().games}
    for number in [*range(1, 13), 2, *range(13, 21)]:
        made.lay(sheet_of(event, number), WINS[marks[number]], 40 + number, covered=["3,3"] * (number == 5)).rest(
            0.9 if number == 5 else 0.7
        )
    with serving(event.folder) as server:
        desk = visit(server.gate.link("organiser", "/organise"), browser=(browser := filming(made)))
        button(desk, "Show them to the camera").click()
        question, lines = desk.locator("#live-question"), desk.get_by_role("log")
        expect(question.get_by_role("img", name="A close-up of 3,3")).to_be_visible(timeout=120_000)
        ready(desk)
        question.get_by_role("button", name=re.compile("^X")).click()
        expect(lines).to_contain_text("20 of 20.", timeout=120_000)
        expect(lines.locator(".repeat").last).to_contain_text("was counted before")
        expect(desk.get_by_role("heading", name="No game is missing")).to_be_visible()
        desk.reload()
        expect(desk.locator("#stage")).to_contain_text("20 of 20 games done")
        desk.close()

        phone = visit(server.gate.link("player"), phone=True, browser=browser)  # at the table, a verdict needs no press
        button(phone, "Use a live camera").click()
        expect(verdict(phone)).to_contain_text("wins")
        assert fits_the_screen(phone)
        button(phone, "Close").click()
        assert phone.evaluate("document.querySelector('video').srcObject") is None
    state = event.state()
    assert [game.winner for game in state.games] == [
        game.x if marks[game.number] == "X" else game.o for game in state.games
    ]
    assert (len(state.history), state.review) == (1, ())


@pytest.mark.parametrize("is_read_differently", [False, True])
def test_a_camera_board_is_handed_in_after_a_restart(filming, visit, tmp_path, monkeypatch, is_read_differently):
    def read_with_a_doubt(detection):
        return replace(read_board(detection), doubts={"3,3": ("X", "O")})

    event = make(tmp_path)
    browser = filming(film().rest(0.3).lay(sheet_of(event, 1), X_WINS).rest(3))
    with serving(event.folder) as server:
        phone, port = visit(server.gate.link("player"), phone=True, browser=browser), server.gate.port
        button(phone, "Use a live camera").click()
        expect(verdict(phone)).to_contain_text("X wins")
        button(phone, "Close").click()
    if is_read_differently:
        monkeypatch.setattr("scanjudge.vision.read.board.read_board", read_with_a_doubt)
    with serving(event.folder, port=port):
        button(phone, "Hand in for the tournament").tap()
        receipt = phone.locator("#receipt")
        if is_read_differently:
            expect(receipt).to_contain_text("check the verdict, and hand it in again")
            expect(receipt).to_be_in_viewport()
            assert not event.state().pages
            button(phone, "Hand in for the tournament").tap()
        expect(receipt).to_contain_text("Waiting. Game 1" if is_read_differently else "Counted. Game 1")
        expect(receipt).to_be_in_viewport()
        expect(phone.locator("#handed-in li")).to_have_count(1)
    assert [page.game for page in event.state().pages] == [1]


def test_with_no_camera_the_page_says_why_and_offers_a_file(phone):
    button(phone, "Use a live camera").click()
    expect(phone.locator("#live-why")).to_contain_text(re.compile("No camera|not allowed"))
    phone.evaluate(
        "delete Navigator.prototype.mediaDevices; delete window.isSecureContext; window.isSecureContext = false"
    )
    button(phone, "Try again").click()
    expect(phone.locator("#live-why")).to_contain_text("plain http")
    with phone.expect_file_chooser():
        button(phone, "Use a photo or a video").click()
