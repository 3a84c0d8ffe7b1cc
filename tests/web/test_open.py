"""A server behind a proxy, and what it allows strangers. The test stands in for the proxy, on loopback."""

import http.client
import io
import itertools
import socket
import threading
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import numpy as np
import PIL.Image
import pytest
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

import scanjudge
from scanjudge.files.images import to_jpeg
from scanjudge.web import strangers
from scanjudge.web.limits import MB, STRANGERS
from scanjudge.web.trial import _is_plain_jpeg
from tests.web.helpers import HEX, Client, client_of, photo_of, serving, token_of, won_photo

NAME = "hex.example.org"
URL = f"https://{NAME}"
ADDRESSES = (f"192.0.2.{k}" for k in itertools.count(1))  # only ever the text of a header


@pytest.fixture(scope="module")
def server():
    with serving(public=URL, open=True) as server:
        yield server


def sender(server, address=None, role=None):
    headers = {"Host": NAME, "X-Forwarded-For": address or next(ADDRESSES)}
    return Client(server.gate.port, client_of(server, role).headers | headers)


@pytest.fixture
def stranger(server):
    return sender(server)


@pytest.fixture
def clock(monkeypatch):
    """The allowances' time, which stands still until a test moves it."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(strangers, "time", clock)
    return clock


@contextmanager
def uploading(client, length=MB, more=""):
    """A request of which only the head is sent."""
    head = "".join(f"{name}: {value}\r\n" for name, value in client.headers.items())
    with socket.create_connection(("127.0.0.1", client.port), 30) as line:
        line.sendall(f"POST /api/judge HTTP/1.1\r\n{head}{more}Content-Length: {length}\r\n\r\n".encode())
        yield line


def status_on(line):
    with http.client.HTTPResponse(line) as answer:
        answer.begin()
        return answer.status


def saved_as(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_behind_a_proxy_a_key_is_always_needed_and_its_cookie_is_secure():
    with serving(public=URL) as server:
        assert [client.get("/").status for client in (sender(server), client_of(server))] == [403, 403]
        player, organiser = (
            sender(server).get(f"/?token={token_of(server, role)}").headers["Set-Cookie"]
            for role in ("player", "organiser")
        )
        assert all(cookie.startswith("__Host-") and "; Secure" in cookie for cookie in (player, organiser))
        assert "Max-Age" in player and "Max-Age" not in organiser
        assert sender(server).get("/", {"Cookie": player.partition(";")[0]}).status == 200


def test_the_public_name_and_origin_are_accepted_and_no_others(server, stranger):
    for host in (NAME, f"{NAME}:443", f"127.0.0.1:{server.gate.port}"):  # a proxy may rewrite it
        assert stranger.get("/api/games", {"Host": host, "Origin": URL}).status == 200
    for origin in (f"http://{NAME}", f"{URL}:8443", f"{URL}.evil.test", "null"):
        assert stranger.post("/api/judge", b"photo", {"Origin": origin}).status == 403
    assert stranger.get("/", {"Host": "evil.test", "X-Forwarded-Host": NAME}).status == 400


def test_an_old_link_says_so_and_no_key_goes_out_as_a_referrer(stranger):
    answer = stranger.get("/?token=old")
    assert answer.status == 403 and b"out of date" in answer.body
    assert stranger.get("/").headers["Referrer-Policy"] == "strict-origin"


def test_a_garbled_key_is_refused_and_fills_no_log(stranger, caplog):
    assert stranger.get("/", {"Authorization": "Basic é"}).status == 400 and not caplog.records


def test_a_client_has_thirty_photos_a_minute_and_those_with_keys_any_number(clock):
    with serving(public=URL, open=True) as server:
        stranger, classmate = sender(server, "192.0.2.1"), sender(server, "192.0.2.1", "player")
        answers = [stranger.post("/api/judge", b"photo") for _ in range(32)]
        assert [answer.status for answer in answers] == [200] * 30 + [429] * 2
        assert answers[-1].headers["Retry-After"] == "2" and "try again in 2 s" in answers[-1].json["error"]
        assert stranger.post("/api/judge", bytes(8 * MB)).status == 429  # its sender hears it, though it is not read
        assert {classmate.post("/api/judge", b"photo").status for _ in range(40)} == {200}
        assert stranger.get("/").status == sender(server, "192.0.2.2").post("/api/judge", b"photo").status == 200
        clock.now += 2
        assert [stranger.post("/api/judge", b"photo").status for _ in range(2)] == [200, 429]


@pytest.mark.parametrize(
    ("public", "first", "second", "same"),
    [
        (URL, "192.0.2.1", "198.51.100.7, 192.0.2.1", True),
        (URL, "192.0.2.1", "192.0.2.1, 198.51.100.7", False),
        (URL, "192.0.2.1", "::ffff:192.0.2.1", True),
        (URL, "2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        (URL, "2001:db8:0:1::1", "2001:db8:0:2::1", False),
        (URL, "nonsense", "other nonsense", True),
        (None, "192.0.2.1", "192.0.2.2", True),
    ],
)
def test_only_the_proxys_word_tells_clients_apart(clock, monkeypatch, public, first, second, same):
    monkeypatch.setattr(strangers, "ALLOWANCE", 1)
    with serving(public=public, open=True) as server:
        statuses = [
            client_of(server).post("/api/judge", b"photo", {"X-Forwarded-For": said, "X-Real-IP": said}).status
            for said in (first, second)
        ]
    assert statuses == [200, 429 if same else 200]


def test_long_work_is_charged_in_full_and_a_quiet_client_is_forgotten(clock):
    shares = strangers.Strangers()
    shares.admit("a", "/api/rule", Counter())
    with shares.turn("a", "/api/rule"):
        clock.now += 40
    with pytest.raises(TooManyRequests, match="in 20 s"):
        shares.admit("a", "/api/rule", Counter())
    clock.now += 80
    shares.admit("b", "/api/rule", Counter())
    assert list(shares._work._whole_at) == ["b"] and not shares._own_turns


def test_a_client_that_never_pauses_is_held_back(clock, monkeypatch):
    held = []
    monkeypatch.setattr("scanjudge.web.channel.time", SimpleNamespace(monotonic=clock.monotonic, sleep=held.append))
    with serving(public=URL, open=True) as server:
        hasty, classmate = sender(server, "192.0.2.1"), sender(server, "192.0.2.1", "player")
        assert {hasty.get("/?token=guess").status for _ in range(strangers.BURST - 1)} == {403} and not held
        assert {hasty.get("/").status for _ in range(3)} == {200} and len(held) >= 2
        held.clear()
        assert classmate.get("/").status == sender(server, "192.0.2.2").get("/").status == 200
        clock.now += 1
        assert hasty.get("/").status == 200 and not held


def test_in_a_crowd_each_client_has_one_request_under_way():
    shares, crowd = strangers.Strangers(), Counter(map(str, range(strangers.CROWDED)))
    shares.admit("new", "/api/rule", crowd)
    with pytest.raises(TooManyRequests):
        shares.admit("1", "/api/rule", crowd)
    with pytest.raises(ServiceUnavailable):
        shares.admit("new", "/api/rule", Counter(map(str, range(strangers.MOST_IN_ALL))))


def test_stalled_uploads_hold_up_only_their_sender(server, stranger, monkeypatch):
    with ExitStack() as lines:
        for _ in range(strangers.MOST_EACH):
            line = lines.enter_context(uploading(stranger, more="Expect: 100-continue\r\n"))
            assert b" 100 " in line.recv(100)
        assert status_on(lines.enter_context(uploading(stranger))) == 429
        assert sender(server).get("/api/games").status == 200
        monkeypatch.setattr("scanjudge.web.channel.MOST_SENDING", -1)
        line.sendall(b"late")
        assert status_on(line) == 408


def test_strangers_have_one_worker_each_and_leave_one_for_those_with_keys(server, monkeypatch):
    started, release = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr("scanjudge.web.boards.preview", lambda *_: (started.release(), release.wait(60), b"")[-1])
    heavy = sender(server)
    with ThreadPoolExecutor(9) as pool:
        held = [pool.submit(heavy.get, "/api/preview.png") for _ in range(4)]
        assert started.acquire(timeout=30) and sender(server).get("/api/games").status == 200
        held += [pool.submit(sender(server).get, "/api/preview.png") for _ in range(4)]
        assert started.acquire(timeout=30) and sender(server, role="player").get("/api/games").status == 200
        more = started.acquire(blocking=False)
        release.set()
    assert not more and {each.result().status for each in held} == {200}


def test_a_large_upload_is_refused_before_it_is_sent_or_as_soon_as_it_shows(server, stranger):
    with uploading(stranger, STRANGERS.upload + 1) as line:
        assert status_on(line) == 413
    assert "more than 20 MB" in stranger.post("/api/judge", itertools.repeat(bytes(MB), 21)).json["error"]
    assert stranger.post("/api/rule", b" " * (STRANGERS.json + 1)).status == 413
    assert sender(server, role="player").post("/api/judge", bytes(21 * MB)).status == 200
    assert f'data-most-upload="{STRANGERS.upload}"'.encode() in stranger.get("/").body


def test_a_stranger_may_send_any_picture_or_a_pdf_but_no_video(stranger):
    png = saved_as(PIL.Image.open(io.BytesIO(won_photo())), "PNG", compress_level=1)
    assert stranger.post("/api/judge", png).json["result"]["winner"] == "X"
    assert stranger.post("/api/judge?page=2", scanjudge.print_board(copies=2)).json["result"]["status"] == "open"
    assert stranger.post("/api/judge", png[:999]).json["result"]["error"]["code"] == "bad-file"
    assert "live camera" in stranger.post("/api/judge", b"\0\0\0\x14ftypisom\0\0\0\0isom").json["error"]


def test_a_small_file_that_asks_for_much_is_never_decoded_in_the_server(stranger, monkeypatch):
    monkeypatch.setattr("scanjudge.web.table.page_in", None)
    vast = saved_as(PIL.Image.new("RGB", (9000, 9000)), "PNG")
    assert len(vast) < 2 * MB and stranger.post("/api/judge", vast).status == 413
    monkeypatch.setattr("scanjudge.web.trial.MOST_SECONDS", 1)
    drawing = zlib.compress(b"0 0 m 600 9 l 9 800 l f\n" * 100_000)
    slow = (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>endobj\n"
    ) + b"4 0 obj<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream endobj\n" % (len(drawing), drawing)
    assert stranger.post("/api/judge", slow + b"trailer<</Root 1 0 R>>").status == 413


def test_only_a_cameras_plain_jpeg_is_spared_the_trial():
    photo = won_photo()
    size = photo.index(b"\xff\xc0") + 5
    others = [
        saved_as(PIL.Image.new("RGB", (64, 64)), "JPEG", progressive=True),
        photo[:size] + (8000).to_bytes(2) * 2 + photo[size + 4 :],
        photo[:size] + bytes(2) + photo[size + 2 :],
        photo[:2] + b"\xff\xfe\0\2" * 1000 + photo[2:],
        photo[:-2] + b"\xff\xd0" * 20_000,
        photo[:-2] + photo[photo.index(b"\xff\xda") :],
        photo[:size],
    ]
    assert _is_plain_jpeg(photo) and not any(map(_is_plain_jpeg, others))


def test_a_stranger_solves_with_the_least_effort(stranger):
    body = {"evidence": stranger.post("/api/judge", photo_of(HEX, {"3,3": "X"})).json["evidence"]}
    assert stranger.post("/api/rule", body | {"solve": True}).json["result"]["solution"]["x_first"] == "X"
    assert stranger.post("/api/rule", body | {"effort": 2}).status == 413


def test_a_camera_is_its_senders_own_and_strangers_have_few(server):
    def frame(client, camera, data):
        return client.post(f"/api/camera/judge?camera={camera}&time={next(times)}", data)

    times, blank = itertools.count(0, 100), to_jpeg(np.zeros((48, 64, 3), np.uint8))
    first, second, third = (sender(server) for _ in range(3))
    photo = PIL.Image.open(io.BytesIO(won_photo()))
    photo.thumbnail((960, 960))
    assert any(frame(first, 1, saved_as(photo, "JPEG")).json["outlines"] for _ in range(5))
    assert frame(second, 1, b"").json == {"taken": [], "outlines": [], "advice": ""}
    assert frame(first, 2, to_jpeg(np.zeros((8, 2000, 3), np.uint8))).status == 400
    tries = [(first, 3), (second, 1), (second, 2), (third, 1), (sender(server, role="player"), 1)]
    assert [frame(client, camera, blank).status for client, camera in tries] == [503, 200, 200, 503, 200]
