"""The command, and the page as it is installed."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from scanjudge.cli import main
from scanjudge.web.server import Server
from tests.web.helpers import Client, rules, stop

ROOT = Path(__file__).parents[2]
SERVE = """
import signal, scanjudge.cli as cli
signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with Ctrl-C ignored
print(cli.__file__, flush=True)
cli.main(["serve", "cup", "--port", "0"])
"""


@pytest.fixture
def asked(monkeypatch):
    """The hosts on which the command asks to listen. It gets loopback whatever it asks for, and stops at once."""
    hosts, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at: hosts.append(at[0]) or create(("127.0.0.1", at[1])))
    monkeypatch.setattr(Server, "run", lambda server, run=Server.run: (stop(server), run(server)))
    monkeypatch.setattr("scanjudge.web.server.tune_for_strangers", lambda: None)
    return hosts


def adapters(monkeypatch, **addresses):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


def serve(*arguments):
    return CliRunner().invoke(main, ["serve", *map(str, arguments)], catch_exceptions=False)


def test_it_listens_on_loopback_unless_asked(asked):
    assert re.search(r"http://127\.0\.0\.1:\d+/ ", serve("--port", 0).stdout)
    assert asked == ["127.0.0.1"]


def test_lan_shows_the_players_link_as_a_qr_code(asked, monkeypatch, tmp_path):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.3", wlan0="192.168.1.20")
    result = serve(tmp_path, "--lan", "--port", 0)
    players, organiser = re.findall(r"http://\S+\?token=\S+", result.stdout)
    assert players.startswith("http://192.168.1.20:") and organiser.startswith("http://127.0.0.1:")
    rows = [line for line in click.unstyle(result.stdout).splitlines() if "█" in line or "▀" in line]
    light = np.array([[sign in halves for sign in row] for row in rows for halves in ("█▀", "█▄")], np.uint8)
    code = np.kron(light[:-1], np.full((8, 8), 255, np.uint8))
    near, far = 32, len(code) - 33  # OpenCV misplaces the corners of a few codes, so it is told where they are
    corners = np.float32([[(near, near), (far, near), (far, far), (near, far)]])
    assert cv2.QRCodeDetector().decode(code, corners)[0] == players
    assert players.partition("=")[2] != organiser.partition("=")[2]
    assert asked == ["0.0.0.0"] and "not encrypted" in result.stderr


@pytest.mark.parametrize(
    ("given", "spelt"),
    [
        ("HTTPS://Hex.Example.org:443/", "https://hex.example.org"),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443"),
        ("http://[::1]:9000", "http://[::1]:9000"),
    ],
)
def test_behind_a_proxy_it_listens_on_loopback_and_its_links_are_public(asked, tmp_path, given, spelt):
    result = serve(tmp_path, "--public-url", given, "--open", "--port", 0)
    keys = json.loads((tmp_path / "links.json").read_text())
    assert re.findall(r"http\S+", result.stdout) == [
        f"{spelt}/?token={keys['player']}",
        f"{spelt}/organise?token={keys['organiser']}",
        f"{spelt}/",
    ]
    assert asked == ["127.0.0.1"] and ("not encrypted" in result.stderr) == spelt.startswith("http:")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_new_links_are_private_though_the_old_file_was_not(asked, tmp_path):
    serve(tmp_path, "--port", 0)
    (tmp_path / "links.json").chmod(0o644)
    serve(tmp_path, "--port", 0, "--new-links")
    assert [(path.name, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [("links.json", 0o600)]


def test_an_events_key_on_loopback_outlasts_a_restart_until_it_is_replaced(asked, tmp_path):
    first, second, third = (serve(tmp_path, "--port", 0, *more).stdout for more in ([], [], ["--new-links"]))
    assert first.partition("?token=")[2] == second.partition("?token=")[2] != third.partition("?token=")[2]
    assert sys.platform == "win32" or (tmp_path / "links.json").stat().st_mode & 0o077 == 0


def test_what_stops_it_from_starting_is_said_in_one_line(asked, monkeypatch, tmp_path):
    adapters(monkeypatch, lo="127.0.0.1")
    (tmp_path / "roster.csv").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cases = {
            "in use": ["--port", taken.getsockname()[1]],
            "no network": ["--lan"],
            "a file": [tmp_path / "roster.csv"],
            "no web address": ["--public-url", "hex.example.org"],
            "under a path": ["--public-url", "https://example.org/hex"],
            "leave out --lan": ["--public-url", "https://hex.example.org", "--lan"],
            "no links": ["--new-links"],
        }
        for cause, arguments in cases.items():
            result = serve(*arguments)
            assert result.exit_code and cause in result.stderr and result.stderr.count("\n") == 1


def test_it_serves_its_page_from_the_wheel_and_stops_on_ctrl_c(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    with subprocess.Popen(
        [sys.executable, "-c", SERVE], cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert Path(process.stdout.readline()).is_relative_to(tmp_path)
            port, key = re.search(r":(\d+)/organise\?token=(\S+)", process.stdout.readline()).groups()
            client = Client(int(port), {"Authorization": f"Bearer {key}"})
            for path in ("/", "/print", "/standings", "/organise"):
                assert b"scanjudge</title>" in client.get(path).body
            for file in (ROOT / "scanjudge/web/static").iterdir():
                assert client.get(f"/static/{file.name}").body == file.read_bytes()
            if sys.platform != "win32":
                process.send_signal(signal.SIGINT)
                assert process.wait(30) == 0
        finally:
            process.kill()


def test_the_docs_list_every_route():
    served = {
        f"{method} {re.sub(r'<(?:[^>]*:)?([a-z]+)>', lambda found: found[1].upper(), rule.rule)}"
        for rule in rules()
        for method in rule.methods & {"GET", "POST"}
    }
    assert set(re.findall(r"`((?:GET|POST) /[^`]*)`", (ROOT / "docs/web.md").read_text("utf-8"))) == served
