"""Each guard, against a real server. Both ends stay on loopback, also where the server has the guards of --lan."""

import base64
import io
import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import PIL.Image
import pytest
from flask import Flask, g
from waitress.buffers import OverflowableBuffer

from scanjudge.games import board_spec
from scanjudge.tournament import Settings, Tournament
from scanjudge.web.limits import USUAL
from scanjudge.web.server import IN_MEMORY
from scanjudge.web.workers import MOST_WAITING, Workers
from tests.web.helpers import (
    FOR_GUESTS,
    PLAYERS,
    X_WINS,
    client_of,
    photo_of,
    routes,
    serving,
    sheet_in,
    token_of,
    won_photo,
)

FOR_PLAYERS = {
    *("/", "/print", "/standings", "/static/base.css", "/api/games", "/api/preview.png", "/api/board.pdf"),
    *("/api/judge", "/api/camera/judge", "/api/rule", "/api/sheets", "/api/standings", "/api/invitation.svg"),
    *("/api/hand-in", "/api/receipts", "/api/games.zip"),
}
GPS, PLACE = 0x8825, "Secret Street 12"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hall") / "event"
    Tournament.create(folder, PLAYERS, Settings("Cup", board_spec("hex", 5)))
    with serving(folder, lan=True) as server:
        server.folder = folder
        yield server


def queued(workers, client, work):
    with Flask(__name__).test_request_context():
        g.client = client
        return workers.submit(work)


def located(photo):
    exif, file = PIL.Image.Exif(), io.BytesIO()
    exif.get_ifd(GPS).update({1: "N", 2: (48.0, 51.0, 29.0), 18: PLACE})
    PIL.Image.open(io.BytesIO(photo)).save(file, "JPEG", quality=90, exif=exif, comment=PLACE, xmp=PLACE.encode())
    assert PIL.Image.open(file).getexif().get_ifd(GPS)
    return file.getvalue()


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer é"}])
def test_with_no_token_nothing_is_served(hall, headers):
    for method, path in [*routes(), ("GET", "/nowhere"), ("GET", "/?token="), ("GET", "/?token=%ff")]:
        answer = client_of(hall).send(method, path, b"{}" if method == "POST" else None, headers)
        assert answer.status == 403, path
        assert b"Ada" not in answer.body and "Set-Cookie" not in answer.headers


@pytest.mark.parametrize("way", [{}, {"open": True, "lan": True}, {"open": True, "public": "https://hex.example.org"}])
def test_an_event_needs_its_key_where_judging_and_printing_need_none(tmp_path, way):
    Tournament.create(tmp_path, PLAYERS, Settings("Cup", board_spec("hex", 5)))
    with serving(tmp_path, **way) as server:
        for method, path in routes():
            answer = client_of(server).send(method, path, b"{}" if method == "POST" else None)
            assert (answer.status == 403) == (path not in FOR_GUESTS or (bool(way) and path == "/api/exchange")), path
            assert not re.search(rb"Ada|Cup|/standings|/organise|token=", answer.body), path
        assert b"Ada" in client_of(server, "organiser").get("/api/event").body


def test_a_link_leaves_a_cookie_that_scripts_and_other_sites_cannot_use(hall):
    cookie = client_of(hall).get(f"/?token={token_of(hall, 'player')}").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert client_of(hall).get("/api/standings", {"Cookie": cookie.partition(";")[0]}).status == 200


def test_tokens_are_long_and_new_for_each_role_and_server(hall):
    with serving(lan=True) as other:
        tokens = {token_of(server, role) for server in (hall, other) for role in ("player", "organiser")}
        assert len(tokens) == 4 and min(map(len, tokens)) >= 22
        assert client_of(other).get(f"/?token={token_of(hall, 'organiser')}").status == 403


def test_players_get_their_own_routes_and_no_others(hall):
    for method, path in routes():
        answer = client_of(hall, "player").send(method, path, b"{}" if method == "POST" else None)
        assert (answer.status == 403) == (path not in FOR_PLAYERS), path
        assert token_of(hall, "organiser").encode() not in answer.body


def test_only_the_organiser_overrules_a_result(hall):
    ruling = {"kind": "award", "game": 6, "player": "X"}
    assert client_of(hall, "player").post("/api/decide", ruling).status == 403
    assert Tournament(hall.folder).state().games[5].status == "missing"
    assert client_of(hall, "organiser").post("/api/decide", ruling).status == 200
    assert Tournament(hall.folder).state().games[5].status == "done"


@pytest.mark.parametrize("host", ["evil.test", "evil.test:{}", "localhost.evil.test:{}", "127.0.0.1:1", ""])
def test_a_strange_host_header_is_refused_even_with_a_token(client, hall, host):
    for sender in (client, client_of(hall, "organiser")):
        assert sender.get("/", {"Host": host.format(sender.port)}).status == 400


def test_the_servers_own_names_are_accepted(client, hall):
    assert client.get("/", {"Host": f"LOCALHOST:{client.port}"}).status == 200
    assert client.get("/", {"Host": f"laptop.local:{client.port}"}).status == 400
    assert client_of(hall, "player").get("/", {"Host": f"laptop.local:{hall.gate.port}"}).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_may_link_to_a_page_and_no_more(client, hall, headers):
    for method, path in routes():
        answer = client_of(hall, "organiser").send(method, path, b"{}" if method == "POST" else None, headers)
        assert answer.status == (403 if path.startswith("/api/") else 200), path
    assert client.post("/api/judge", b"photo", headers).status == 403
    assert client.post("/api/judge", b"photo", {"Origin": client.url, "Sec-Fetch-Site": "same-origin"}).status == 200


def test_every_answer_has_a_strict_policy(client, hall):
    paths = ("/", "/static/table.js", "/api/games", "/nowhere")
    for answer in (*map(client.get, paths), client_of(hall).get("/")):
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "script-src 'self';" in policy
        assert "unsafe" not in policy and "*" not in policy
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert client.post("/api/judge", won_photo()).headers["Cache-Control"] == "no-store"


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(client):
    assert client.post("/api/judge", b"", {"Content-Length": str(USUAL.upload + 1)}).status == 413
    assert client.post("/api/rule", b" " * (USUAL.json + 1)).status == 413


def test_a_strangers_upload_is_never_held(hall, monkeypatch):
    sizes, append = [], OverflowableBuffer.append
    monkeypatch.setattr(OverflowableBuffer, "append", lambda self, data: (sizes.append(len(data)), append(self, data)))
    assert client_of(hall).post("/api/judge", bytes(2**20)).status == 403
    assert sum(sizes) < 2**12
    assert client_of(hall, "player").post("/api/judge", bytes(2**20)).status == 200
    assert sum(sizes) > 2**20


def test_work_is_limited_and_pages_are_served_while_the_queue_is_full():
    with serving() as server:
        client, release, started = client_of(server), threading.Event(), []
        held = [
            queued(server.workers, "guest 127.0.0.1", lambda: (started.append(1), release.wait(60)))
            for _ in range(MOST_WAITING)
        ]
        busy, page, running = client.post("/api/judge", won_photo()), client.get("/"), len(started)
        release.set()
        assert (busy.status, busy.headers["Retry-After"], page.status) == (503, "2", 200)
        assert running <= server.workers.count <= 4
        for future in held:
            future.result()
        assert client.post("/api/judge", won_photo()).json["result"]["winner"] == "X"


def test_clients_are_served_in_turn_however_much_one_has_queued(monkeypatch):
    monkeypatch.setattr("scanjudge.web.workers.MOST_WORKERS", 1)
    workers, done, release = Workers(), [], threading.Event()
    queued(workers, "heavy", lambda: release.wait(60))
    clients = ["heavy"] * (MOST_WAITING - 1) + ["light"]
    futures = [queued(workers, client, lambda: done.append(g.client)) for client in clients]
    release.set()
    for future in futures:
        future.result()
    workers.close()
    assert sorted(done) == clients and done.index("light") <= 1


def test_thirty_uploads_at_once_each_get_their_own_answer(client):
    def judged(k):
        result = client.post(f"/api/judge?name={k}", won_photo("3,3") if k % 2 else won_photo()).json["result"]
        return result["source"], result["status"]

    with ThreadPoolExecutor(30) as pool:
        assert list(pool.map(judged, range(30))) == [(str(k), "doubtful" if k % 2 else "won") for k in range(30)]


def test_a_file_name_is_never_a_path(hall):
    photo = photo_of(sheet_in(Tournament(hall.folder).sheets(games=[1]).pdf), X_WINS)
    for name in (
        "../escaped.jpg",
        "..%5Cescaped.jpg",
        f"{hall.folder.parent.as_posix()}/escaped.jpg",
        "escaped%00.jpg",
    ):
        [page] = client_of(hall, "player").post(f"/api/sheets?name={name}", photo).json["pages"]
        assert page["source"] == "escaped.jpg" and page["account"] in ("counted", "repeat")
    assert not list(hall.folder.parent.rglob("*escaped*"))
    for path in ("/static/../app.py", "/static/..%2fapp.py", "/api/results...%2fx"):
        assert client_of(hall, "organiser").get(path).status == 404


@pytest.mark.parametrize("padding", [0, IN_MEMORY])
def test_a_photo_that_is_only_judged_is_not_kept(hall, tmp_path, monkeypatch, padding):
    def files():
        return {path: path.stat().st_size for path in hall.folder.rglob("*")}

    spools, spool, before = [], tempfile.TemporaryFile, files()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda *mode: spools.append(spool(*mode)) or spools[-1])
    monkeypatch.chdir(tmp_path)
    assert client_of(hall, "player").post("/api/judge", won_photo() + bytes(padding)).json["result"]["winner"] == "X"
    for _ in range(1000):  # the spool is closed just after the answer is sent
        if not all(file.closed for file in spools):
            threading.Event().wait(0.01)
    assert [file.closed for file in spools] == [True] * bool(padding)
    assert not list(tmp_path.iterdir()) and files() == before


def test_no_served_picture_tells_where_the_photo_was_taken(hall):
    organiser = client_of(hall, "organiser")
    photo = located(photo_of(sheet_in(Tournament(hall.folder).sheets(games=[2]).pdf), X_WINS))
    judged = organiser.post("/api/judge", photo).json
    ruled = organiser.post("/api/rule", {"evidence": judged["evidence"]}).json
    scan = organiser.post("/api/sheets", photo).json["pages"][0]["scan"]
    reported = re.findall(rb"data:image/\w+;base64,([\w+/=]+)", organiser.get("/api/results.html").body)
    assert reported
    pictures = [
        *map(base64.b64decode, (judged["overlay"], judged["evidence"]["picture"], ruled["overlay"], *reported)),
        *(organiser.get(f"/api/scans/{scan}.jpg{query}").body for query in ("", "?spot=3,3")),
    ]
    for picture in pictures:
        assert not PIL.Image.open(io.BytesIO(picture)).getexif() and PLACE.encode() not in picture
