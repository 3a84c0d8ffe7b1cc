"""The tournament's routes."""

from unittest import mock

import pytest
from click.testing import CliRunner

from scanjudge.cli import main
from scanjudge.tournament import Tournament
from tests.tournament.helpers import CENTRE, hand_in, start
from tests.web.helpers import PLAYERS, X_WINS, client_of, photo_of, serving, sheet_in


@pytest.fixture
def organiser(tmp_path):
    with serving(tmp_path / "event") as server:
        yield client_of(server, "organiser")


def create(organiser, **settings):
    answer = organiser.post("/api/event?game=hex&size=5", {"name": "Cup", "players": PLAYERS, **settings})
    assert answer.status == 200, answer.body
    return answer.json["event"]


def test_serving_a_folder_writes_only_its_keys_until_an_event_is_made(organiser, tmp_path):
    assert (
        organiser.get("/api/event").json == organiser.get("/api/standings").json == {"event": None, "invitation": None}
    )
    assert "no tournament yet" in organiser.post("/api/sheets", b"photo").json["error"]
    assert [path.name for path in (tmp_path / "event").iterdir()] == ["links.json"]


def test_an_event_is_never_made_over_another(organiser):
    create(organiser)
    assert organiser.post("/api/event", {"players": ["A", "B"]}).status in (400, 409)
    assert len(organiser.get("/api/event").json["event"]["standings"]) == len(PLAYERS)


def test_a_roster_is_read_as_on_the_command_line(organiser):
    roster = "Class;Name\r\n4b;Søren\r\n4b;Ada\r\n".encode("utf-16")
    assert organiser.post("/api/roster", roster).json["names"] == ["Søren", "Ada"]
    assert "Ada" in organiser.post("/api/roster", b"Ada\nBo\nAda\n").json["error"]


def test_an_upload_reports_its_progress_and_accounts_for_every_page(organiser):
    create(organiser)
    pdf = organiser.post("/api/sheets.pdf?round=1").body
    *steps, last = organiser.post("/api/sheets?name=pile.pdf", pdf).lines
    assert steps[-1] == {"done": 2, "total": 2}
    assert [(page["source"], page["page"]) for page in last["pages"]] == [("pile.pdf", 1), ("pile.pdf", 2)]
    assert organiser.post("/api/sheets", b"not a picture").json["pages"][0]["account"] == "unreadable"


def test_the_command_line_and_the_page_share_one_folder(organiser, tmp_path):
    first, second = create(organiser)["games"][:2]
    photo, folder = tmp_path / "photo.jpg", str(tmp_path / "event")
    photo.write_bytes(photo_of(sheet_in(organiser.post("/api/sheets.pdf?game=1").body), X_WINS))
    CliRunner().invoke(main, ["tournament", "score", folder, str(photo)], catch_exceptions=False)
    assert organiser.get("/api/standings").json["event"]["standings"][0]["player"] == first["x"]
    organiser.post("/api/decide", {"kind": "resign", "game": second["number"], "player": second["x"]})
    printed = CliRunner().invoke(main, ["tournament", "standings", folder, "--json"]).stdout
    assert '"wins": 2' in printed


def test_the_results_download_in_every_format(organiser):
    create(organiser)
    for name in ("results.csv", "results.xlsx", "results.html", "results.json", "pairings.pdf"):
        answer = organiser.get(f"/api/{name}")
        assert answer.status == 200 and answer.body and answer.headers["Content-Disposition"].startswith("attachment")


def test_a_malformed_request_changes_nothing(organiser):
    before = create(organiser)
    requests = [
        *(("decide", {"kind": "award", "player": "X", "game": game}) for game in (None, "1", True, 99, -1, 10**30)),
        *(("decide", body) for body in ({}, {"kind": "bribe"}, {"kind": "answer", "scan": 7}, {"kind": "rename"})),
        *(("undo", {"decision": decision}) for decision in (None, 5, "x")),
        *(("join", {"player": player}) for player in (None, "", "Ada", "\ud800", 3)),
        *(("event", {"players": players}) for players in (None, [], [1, 2])),
        *(("pair", {}), ("font", b"not a font"), ("sheets.pdf?round=99", b""), ("sheets.pdf?game=99", b"")),
    ]
    for path, body in requests:
        answer = organiser.post(f"/api/{path}", body)
        assert answer.status in (400, 409) and "\n" not in answer.json["error"], (path, body)
    assert organiser.get("/api/scans/7.jpg").status in (400, 409)
    assert organiser.get("/api/event").json["event"] == before


def test_closing_a_round_with_no_sheet_needs_confirmation(organiser):
    before = create(organiser)
    refusal = organiser.post("/api/close", {"rest": "draw"})
    assert refusal.status == 428 and '"confirm": true' in refusal.json["error"]
    assert organiser.get("/api/event").json["event"] == before
    assert "2 games drawn" in organiser.post("/api/close", {"rest": "draw", "confirm": True}).json["decision"]["text"]


def test_a_game_played_early_changes_no_screens_round(organiser, tmp_path):
    create(organiser, players=list("ABCDEF"), single=True)
    hand_in(Tournament(tmp_path / "event"), 10, X_WINS)
    shown, event = (organiser.get(path).json["event"] for path in ("/api/standings", "/api/event"))
    assert (shown["current"], shown["pairings"]["round"], event["begun"]) == (1, 1, 1)
    assert (shown["games_done"], shown["games_in_all"]) == (1, 4)


def test_the_finding_names_no_winner_while_a_swap_is_pending(organiser, tmp_path):
    create(organiser, pie=True)
    hand_in(Tournament(tmp_path / "event"), 1, CENTRE)
    assert "may still swap" in organiser.get("/api/games/1/finding").json["finding"]


@pytest.mark.parametrize("path", ["/api/standings", "/api/event"])
def test_an_unchanged_poll_is_cached_until_another_process_writes(organiser, tmp_path, path):
    create(organiser, single=True)
    first = organiser.get(path).body
    with mock.patch.object(Tournament, "state", side_effect=AssertionError("not cached")):
        assert organiser.get(path).body == first
    assert start("draw", tmp_path / "event", 1).communicate()[0].startswith("Decision 1")
    assert organiser.get(path).json["event"]["games_done"] == 1


def test_the_cache_follows_a_restored_backup_and_a_new_event(organiser, tmp_path):
    create(organiser, single=True)
    database = tmp_path / "event" / "tournament.sqlite"
    backup, backups = database.read_bytes(), []
    for player in "XO":  # two databases of one size, with one count of commits
        database.write_bytes(backup)
        organiser.post("/api/decide", {"kind": "award", "game": 1, "player": player})
        backups.append((database.read_bytes(), organiser.get("/api/standings").body))
    assert backups[0][1] != backups[1][1]
    for data, expected in backups:
        database.write_bytes(data)
        assert organiser.get("/api/standings").body == expected
    database.write_bytes(backup)
    organiser.post("/api/discard", {})
    assert organiser.get("/api/standings").json["event"] is None
    assert create(organiser, name="Second")["name"] == organiser.get("/api/standings").json["event"]["name"] == "Second"


def test_each_round_has_its_own_cached_pairings(organiser):
    create(organiser)
    rounds = [organiser.get(f"/api/standings?round={n}").json["event"]["pairings"]["round"] for n in (1, 2, 1, 99)]
    assert rounds == [1, 2, 1, 1]
