"""The routes of the table page and of the print page."""

import json
import random

import numpy as np
import pytest

import scanjudge
from scanjudge.files.images import to_jpeg
from scanjudge.games import NAMES, board_of, board_spec
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from scanjudge.web.geometry import geometry
from tests.cli.helpers import CHAIN
from tests.web.helpers import client_of, serving, sheet_in, won_photo


@pytest.fixture(scope="module")
def doubt(client):
    return client.post("/api/judge", won_photo("3,3")).json


def test_the_page_gives_the_same_result_as_the_python_api(client):
    served = client.post("/api/judge?name=game.jpg", won_photo()).json["result"]
    assert served == scanjudge.judge(won_photo()).to_json() | {"source": "game.jpg"}
    assert served["chain"] == CHAIN


@pytest.mark.parametrize(("mark", "status"), [("X", "won"), ("O", "open"), ("empty", "open")])
def test_an_answer_settles_a_doubt(client, doubt, mark, status):
    assert doubt["result"]["decisive"] == ["3,3"]
    result = client.post("/api/rule", {"evidence": doubt["evidence"], "answers": {"3,3": mark}}).json["result"]
    assert (result["status"], result["answered"]) == (status, ["3,3"])


def test_a_claim_names_its_first_flaw(client, doubt):
    ruling = client.post("/api/rule", {"evidence": doubt["evidence"], "claim": ["1,3", "2,3", "2,2"]}).json
    assert (ruling["result"]["claim"]["valid"], ruling["checked"][0]["flaw"]) == (False, ["2,2"])


@pytest.mark.parametrize("part", ["reading", "picture", "seal"])
def test_altered_evidence_is_refused(client, doubt, part):
    evidence = doubt["evidence"] | {part: doubt["evidence"][part] + "é"}
    assert client.post("/api/rule", {"evidence": evidence}).status == 410


def test_another_servers_evidence_is_refused(doubt):
    with serving() as other:
        assert client_of(other).post("/api/rule", {"evidence": doubt["evidence"]}).status == 410


def test_a_malformed_request_gets_one_sentence(client, doubt):
    changes = [
        *({"answers": wrong} for wrong in ([], "3,3", {"9,9": "X"}, {"3,3": "Q"}, {"3,3": 1}, {"3,3": "\ud800"})),
        *({"claim": wrong} for wrong in ("1,3", [1], [["1,3"]], ["9,9"], [""], ["1,3"] * 5000)),
        *({"evidence": wrong} for wrong in (None, 3, {}, {"reading": 1, "picture": 2, "seal": 3})),
    ]
    for body in (*({"evidence": doubt["evidence"]} | change for change in changes), b"", b"[]", b"\xff", b"[" * 10**5):
        answer = client.post("/api/rule", body)
        assert answer.status == 400 and "\n" not in answer.json["error"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "bad-file"),
        (random.Random(1).randbytes(5000), "bad-file"),
        (to_jpeg(np.full((600, 800, 3), 200, np.uint8)), "no-board"),
    ],
    ids=["empty", "noise", "blank"],
)
def test_a_bad_picture_gets_the_advice_of_the_command_line(client, data, code):
    error = client.post("/api/judge", data).json["result"]["error"]
    assert error == {"code": code, "message": scanjudge.judge(data).error.message}


def test_a_pdf_is_judged_a_page_at_a_time(client):
    pdf = client.get("/api/board.pdf?copies=2").body
    second = client.post("/api/judge?page=2", pdf).json
    assert (second["pages"], second["result"]["page"], second["result"]["status"]) == (2, 2, "open")
    assert client.post("/api/judge?page=3", pdf).status == 400


@pytest.mark.parametrize("name", NAMES)
def test_every_cell_and_link_of_every_game_can_be_tapped(name):
    spec = board_spec(name)
    board, seen = board_of(spec), json.loads(json.dumps(geometry(layout_of(Sheet(spec)))))
    reached = {id for spot in seen["spots"] for id in (spot["cell"], *spot["links"]) if id}
    assert reached == {*board.cell, *board.link} - set(board.fixed)
    left, top, width, height = seen["frame"]
    assert all(left < x < left + width and top < y < top + height for x, y in (spot["at"] for spot in seen["spots"]))
    assert len({choice["key"] for choice in seen["marks"]}) == len(seen["marks"]) >= 3


def test_every_game_is_offered_and_prints_as_on_the_command_line(client):
    games = client.get("/api/games").json["games"]
    assert [game["name"] for game in games] == list(NAMES)
    for game in games:
        query = f"game={game['name']}&size={game['sizes'][0]}"
        assert client.get(f"/api/board.pdf?{query}").body == scanjudge.print_board(game["name"], game["sizes"][0])
        assert client.get(f"/api/board.pdf?{query}&counters=on").status == (200 if game["counters"] else 400)


def test_a_games_own_options_reach_the_sheet(client):
    pdf = client.get("/api/board.pdf?game=poly-join&size=5&segments=8&paper=letter&counters=on&copies=3").body
    assert sheet_in(pdf, 3) == Sheet(board_spec("poly-join", 5, None, {"segments": 8}), "letter", counters=True)


@pytest.mark.parametrize("query", ["game=chess", "size=99", "size=x", "size=-1", "paper=a0", "seed=3", "copies=0"])
def test_a_board_that_does_not_exist_gets_one_sentence(client, query):
    answer = client.get(f"/api/board.pdf?{query}")
    assert answer.status == 400 and answer.json["error"].endswith(".")


@pytest.mark.parametrize(
    "query",
    [
        "game=gale&counters=1",
        "game=hex&size=5&inner=7",
        "game=shannon&seed=1&network=bricks",
        "game=hex&size=99",
        "game=y&seed=3",
    ],
)
def test_an_error_on_the_print_page_names_no_flag(client, query):
    answer = client.get(f"/api/board.pdf?{query}")
    assert answer.status == 400 and "--" not in answer.json["error"]
