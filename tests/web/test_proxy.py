"""The recipe in docs/hosting.md: its command behind its Caddyfile, over TLS on loopback, from a phone's browser."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.tournament.helpers import make, sheet_of
from tests.web.browsing import button, expect, fits_the_screen, photograph, saved, verdict
from tests.web.helpers import FOR_GUESTS, HEX, O_WINS, X_WINS, camera_flags, photo_of, program, routes, won_photo
from training.pictures.films import Film

RECIPE = dict(
    re.findall(r"```(\w+)\n(.*?)```", (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8"), re.DOTALL)
)
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust"""
SEND = """async ([method, path, bytes]) => {
    const answer = await fetch(path, { method, body: method === "POST" ? new Uint8Array(bytes) : null });
    return [answer.status, await answer.text()];
}"""


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def free_name():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"hex.localhost:{free.getsockname()[1]}"  # Chromium finds every such name on loopback


@contextmanager
def proxy(home, name, port):
    """Gives Caddy's log."""
    config = RECIPE["caddyfile"].replace("hex.example.org", name).replace(":8000", f":{port}")
    (home / "Caddyfile").write_text(config.replace("{", ON_LOOPBACK, 1))
    own, log = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home)), home / "log"
    with log.open("w") as file, running([program("caddy"), "run"], cwd=home, env=own, stderr=file):
        wait_until(lambda: "certificate obtained" in log.read_text())
        yield log


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    event, name = make(home := tmp_path_factory.mktemp("site")), free_name()
    _, *words = shlex.split(re.search("ExecStart=(.*)", RECIPE["ini"])[1].replace("hex.example.org", name))
    words = [str(event.folder) if word.startswith("/var/lib/") else word for word in words]
    with running([sys.executable, "-m", "scanjudge", *words, "--port", "0"], stdout=subprocess.PIPE) as server:
        said = ""
        while not (upstream := re.search(r"127\.0\.0\.1:(\d+)", said)):
            said += next(server.stdout)
        player, organiser, url = re.findall(r"https://\S+", said)
        with proxy(home, name, upstream[1]):
            yield SimpleNamespace(url=url, player=player, organiser=organiser, event=event)


@pytest.fixture(scope="module")
def browser(site, launch, tmp_path_factory):
    made = Film((640, 480), 10).lay(HEX, O_WINS).rest(1)
    with launch("--ignore-certificate-errors", *camera_flags(made, tmp_path_factory.mktemp("film"))) as chromium:
        yield chromium


def test_the_service_is_one_that_systemd_accepts(tmp_path):
    unit = tmp_path / "scanjudge.service"
    unit.write_text(RECIPE["ini"].replace("/opt/scanjudge/bin/scanjudge", sys.executable))
    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and unit.name not in checked.stderr


def test_a_stranger_judges_films_and_prints(site, visit):
    phone = visit(site.url, phone=True)
    photograph(phone, photo_of(sheet_of(site.event, 2), X_WINS))
    expect(verdict(phone)).to_contain_text("X wins")
    expect(phone.get_by_role("button", name="Hand in")).to_have_count(0)
    expect(phone.get_by_role("navigation", name="Pages").get_by_role("link")).to_have_text(["Judge", "Print"])

    phone = visit(site.url, phone=True)
    button(phone, "Use a live camera").click()
    expect(verdict(phone)).to_contain_text("O wins")
    assert fits_the_screen(phone)
    button(phone, "Close").click()
    phone.get_by_role("link", name="Print").click()
    expect(phone.get_by_role("img", name="The sheet for Hex")).to_be_visible()
    assert saved(phone, button(phone, "Download the PDF")).startswith(b"%PDF")
    status, text = phone.evaluate(SEND, ["POST", "/api/judge", 30 * 2**20])
    assert status == 413 and "more than 20 MB" in text


def test_the_page_can_be_installed_and_takes_a_shared_picture(site, visit):
    phone = visit(site.url, phone=True)
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert not found["errors"] and manifest["display"] == "standalone"
    size = "async (src) => { const i = new Image(); i.src = src; await i.decode(); return `${i.width}x${i.height}`; }"
    assert [phone.evaluate(size, icon["src"]) for icon in manifest["icons"]] == ["192x192", "512x512"]
    wait_until(
        lambda: phone.evaluate("async () => !!(await navigator.serviceWorker.getRegistration('/static/'))?.active")
    )
    phone.evaluate(  # as a share sheet does
        """({ action, method, enctype, params }) => {
            const form = Object.assign(document.createElement("form"), { id: "share", action, method, enctype });
            form.append(Object.assign(document.createElement("input"), { type: "file", name: params.files[0].name }));
            document.body.append(form);
        }""",
        manifest["share_target"],
    )
    phone.locator("#share input").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": won_photo()})
    phone.locator("#share").evaluate("form => form.submit()")
    expect(verdict(phone)).to_contain_text("X wins")
    assert phone.url == site.url and phone.evaluate("caches.keys()") == []


def test_a_player_hands_in_and_the_organiser_sees_it(site, visit):
    phone = visit(site.player, phone=True)
    photograph(phone, photo_of(sheet_of(site.event, 1), X_WINS))
    button(phone, "Hand in for the tournament").tap()
    desk = visit(site.organiser)
    expect(desk.locator("#stage")).to_contain_text(re.compile(r"\b1 of \d+ games done"))
    game = site.event.state().games[0]
    assert game.winner == game.x and "token" not in desk.url
    [cookie] = phone.context.cookies()
    assert cookie["secure"] and cookie["httpOnly"]
    assert phone.evaluate(SEND, ["GET", "/api/event", 0])[0] == 403


def test_every_route_of_the_event_is_shut_without_its_key(site, visit):
    phone, before = visit(site.url, phone=True), site.event.state()
    shut = [route for route in routes() if route[1] not in FOR_GUESTS]
    assert {("GET", "/standings"), ("POST", "/api/sheets"), ("GET", "/api/event")} < set(shut)
    for method, path in shut:
        status, text = phone.evaluate(SEND, [method, path, 2])
        assert status == 403 and "needs its key" in text, path
    assert site.event.state().games == before.games


def test_no_key_reaches_the_proxys_log_while_the_server_is_stopped(browser, tmp_path):
    with socket.socket() as stopped, browser.new_page() as page:
        stopped.bind(("127.0.0.1", 0))
        with proxy(tmp_path, name := free_name(), stopped.getsockname()[1]) as log:
            with suppress(Exception):  # the browser shows an error page of its own
                page.goto(f"https://{name}/organise?token=secret")
            wait_until(lambda: '"status":502' in log.read_text())
    assert "secret" not in log.read_text()
