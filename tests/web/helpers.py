"""A real server on loopback, a plain client for it, and simulated photos."""

import http.client
import json
import os
import re
import shutil
import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from waitress import wasyncore

import scanjudge
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.web.access import Gate
from scanjudge.web.addresses import PublicUrl
from scanjudge.web.app import create_app
from scanjudge.web.server import Server
from scanjudge.web.strangers import Strangers
from scanjudge.web.workers import Workers
from tests.cli.helpers import X_WINS
from training.pictures.films import write_video
from training.pictures.simulate import photograph

HEX = Sheet(board_spec("hex", 5))
O_WINS = {f"3,{c}": "O" for c in range(1, 6)} | {f"1,{c}": "X" for c in range(1, 6)}
PLAYERS = ["Ada", "<b>Bo</b>", "Zoë"]
FOR_GUESTS = {
    *("/", "/print", "/static/base.css", "/api/games", "/api/preview.png", "/api/board.pdf"),
    *("/api/judge", "/api/camera/judge", "/api/rule", "/api/exchange", "/api/games.zip"),
}


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def lines(self):
        return [json.loads(line) for line in self.body.splitlines()]

    @property
    def json(self):
        return self.lines[-1]


class Client:
    """Sends exactly the headers that it is given, and only ever to 127.0.0.1."""

    def __init__(self, port, headers=None):
        self.port, self.headers = port, headers or {}
        self.url = f"http://127.0.0.1:{port}"

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            data = json.dumps(body).encode() if isinstance(body, dict) else body
            connection.request(method, path, data, self.headers | (headers or {}))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.send("GET", path, None, headers)

    def post(self, path, body=b"", headers=None):
        return self.send("POST", path, body, headers)


@contextmanager
def serving(folder=None, lan=False, port=0, public=None, open=False):
    """With `lan` the server has all the guards of --lan, but it still listens on loopback alone."""
    listener, names = socket.create_server(("127.0.0.1", port)), ["127.0.0.1", "laptop.local"] if lan else []
    gate = Gate(listener.getsockname()[1], names, folder, public=public and PublicUrl.of(public), open=open)
    server = Server(listener, gate, folder)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        stop(server)
        thread.join(30)
        assert not thread.is_alive()


def give_up(reason):
    """A machine may lack the browser or the proxy, but CI may not."""
    (pytest.fail if os.environ.get("SCANJUDGE_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or give_up(f"this test needs {names[0]} on the PATH")


def camera_flags(film, folder):
    """For a browser whose camera shows the film, over and over."""
    path = write_video(folder / "camera.y4m", film.frames, film.rate, "rawvideo")
    fakes = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    return *fakes, f"--use-file-for-fake-video-capture={path}"


def rules():
    return create_app(Gate(8000), Workers(), Strangers(), Path("event")).url_map.iter_rules()


def routes():
    """Every method and path that the application has, so that a new route is tested without being listed."""
    examples = {"scan": "1", "game": "1", "format": "csv", "filename": "base.css"}
    return [
        (method, re.sub(r"<(?:[^>]*:)?(\w+)>", lambda found: examples[found[1]], rule.rule))
        for rule in rules()
        for method in rule.methods & {"GET", "POST"}
    ]


def token_of(server, role):
    return urlsplit(server.gate.link(role)).query.removeprefix("token=")


def client_of(server, role=None):
    return Client(server.gate.port, {"Authorization": f"Bearer {token_of(server, role)}"} if role else {})


def photo_of(sheet, marks, **options):
    return to_jpeg(photograph(sheet, marks, **options), 90)


@cache
def won_photo(*covered):
    """X's straight chain on the 5 x 5 board, with coins on the `covered` cells."""
    return photo_of(HEX, X_WINS, covered=covered)


def sheet_in(pdf, page=1):
    """The identity that a printed page carries."""
    return scanjudge.judge(pdf, page=page).sheet


def stop(server):
    """End `server.run` from another thread, as Ctrl-C does in its own."""
    server._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(server._sockets))
