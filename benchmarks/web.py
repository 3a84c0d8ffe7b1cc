"""What the web page costs: one upload against the same work in-process, a crowd of uploads, and a flood.

    python benchmarks/web.py [uploads | flood] [--crowd 30] [--repeats 15]

In a flood, one stranger sends an open server the same heavy request on `--crowd` connections with no pause, while
another has photos judged. The benchmark stands in for the proxy, and names each client in X-Forwarded-For.

The photos are simulated: 12 megapixels, of 11 x 11 games of Hex. The server is the real command, on loopback. The
exit code is 1 if an answer is wrong or a target is missed.
"""

import argparse
import http.client
import io
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import PIL.Image
import psutil

import scanjudge
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_of, board_spec
from scanjudge.sheets.sheet import Sheet

sys.path.insert(0, str(Path(__file__).parents[1]))
from training.pictures.simulate import photograph

SHEET = Sheet(board_spec("hex", 11))
GAMES = 5
MOST_RATIO, MOST_FLOODED = 2.0, 3.0
MOST_MB = 600


def game(seed: int) -> tuple[bytes, str]:
    """A photo of a game that was played at random to its first connection, and its winner."""
    cells = list(board_of(SHEET.board).cell)
    random.Random(seed).shuffle(cells)
    for played in range(21, len(cells) + 1):
        if winner := scanjudge.judge_position("hex", 11, x=cells[:played:2], o=cells[1:played:2]).winner:
            break
    marks = {id: "XO"[turn % 2] for turn, id in enumerate(cells[:played])}
    return to_jpeg(photograph(SHEET, marks, seed=seed, long_side=4000), 94), winner


@contextmanager
def serving(*flags: str) -> Iterator[tuple[int, int]]:
    """Its port and its process."""
    command = [sys.executable, "-m", "scanjudge", "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            found = next(filter(None, (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stdout)))
            yield int(found[1]), server.pid
        finally:
            server.terminate()


def send(port: int, path: str, body: bytes | None, client: int = 0, key: str = "") -> tuple[int, bytes]:
    headers = {"X-Forwarded-For": f"192.0.2.{client}"} | ({"Authorization": f"Bearer {key}"} if key else {})
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=600)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read()


def upload(port: int, photo: bytes, client: int = 0) -> str:
    """The winner, or else what the server said."""
    answer = json.loads(send(port, "/api/judge", photo, client)[1])
    return answer.get("error") or answer["result"]["winner"] or answer["result"]["verdict"]


def peak_mb(pid: int) -> float | None:
    """The most memory that a process has held, on Linux."""
    status = Path(f"/proc/{pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else None


def alone(port: int, photos: list[bytes], repeats: int) -> bool:
    inside, served = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for turn in range(2 + repeats):  # in turns, so that both meet the same load; the first two warm up
            photo, start = photos[turn % len(photos)], time.perf_counter()
            scanjudge.judge(photo, overlay=Path(scratch, f"{turn}.verdict.jpg"))
            middle = time.perf_counter()
            upload(port, photo)
            inside.append(middle - start)
            served.append(time.perf_counter() - middle)
    base, cost = (1000 * statistics.median(times[2:]) for times in (inside, served))
    print(f"In-process, with overlay: {base:.0f} ms. One upload: {cost:.0f} ms.")
    print(f"Ratio: {cost / base:.2f} (target: at most {MOST_RATIO:g})")
    return cost / base <= MOST_RATIO


def crowd(port: int, pid: int, games: list[tuple[bytes, str]], size: int) -> bool:
    photos, winners = zip(*(games[k % len(games)] for k in range(size)), strict=True)
    met = True
    for wave in (1, 2, 3):  # memory that is bounded stops growing
        start = time.perf_counter()
        with ThreadPoolExecutor(size) as pool:
            answers = list(pool.map(upload, [port] * size, photos))
        seconds, peak = time.perf_counter() - start, peak_mb(pid)
        misses = [(answer, winner) for answer, winner in zip(answers, winners, strict=True) if answer != winner]
        right = size - len(misses)
        memory = "not measured on this system" if peak is None else f"{peak:.0f} MB (target: under {MOST_MB})"
        print(f"Wave {wave}, {size} at once: {right} right in {seconds:.1f} s. The server's peak memory: {memory}")
        for answer, winner in sorted(set(misses)):
            print(f"  {winner} won, but the answer was: {answer}")
        met &= right == size and (peak or 0) < MOST_MB
    return met


def heavy_requests(port: int, photo: bytes) -> dict[str, tuple[str, list[bytes | None]]]:
    """Each with its path, and bodies to send in turn."""
    PIL.Image.new("RGB", (12_000, 12_000)).save(vast := io.BytesIO(), "PNG", compress_level=1)
    noise = np.random.default_rng(0).integers(0, 255, (4200, 5700, 3), np.uint8)
    opening = to_jpeg(photograph(SHEET, {"6,6": "X"}))
    evidence = json.loads(send(port, "/api/judge", opening)[1])["evidence"]
    replies = [{id: "O"} for id in board_of(SHEET.board).cell if id != "6,6"]  # so that none is solved already
    games = [json.dumps({"evidence": evidence, "answers": reply, "solve": True}).encode() for reply in replies]
    return {
        "photos": ("/api/judge", [photo]),
        "24-megapixel noise": ("/api/judge", [to_jpeg(noise, 30)]),
        "PNGs of 144 megapixels": ("/api/judge", [vast.getvalue()]),
        "games to solve": ("/api/rule", games),
        "kits of 500 copies": ("/api/board.pdf?size=19&kit=1&copies=500&paper=a3", [None]),
        "pages": ("/", [None]),
    }


@contextmanager
def flooding(port: int, path: str, bodies: list[bytes | None], client: int, size: int) -> Iterator[Counter[int]]:
    """The count of each status that the flood is answered with."""
    statuses, stop = Counter[int](), threading.Event()

    def hammer() -> None:
        while not stop.is_set():
            statuses[send(port, path, random.choice(bodies), client)[0]] += 1

    with ThreadPoolExecutor(size) as pool:
        hammers = [pool.submit(hammer) for _ in range(size)]
        try:
            time.sleep(1)
            yield statuses
        finally:
            stop.set()
    for each in hammers:
        each.result()


def watch_trials(pid: int, peaks: list[float]) -> None:
    """The memory of the server and its child processes together, until it ends."""
    server = psutil.Process(pid)
    while server.is_running():
        with suppress(psutil.NoSuchProcess):
            family = server, *server.children()
            for _ in range(10):  # as finding the children takes time from what is measured
                peaks.append(sum(each.memory_info().rss for each in family) / 2**20)
                time.sleep(0.02)


def flood(port: int, pid: int, games: list[tuple[bytes, str]], size: int, repeats: int) -> bool:
    clients, peaks, right = iter(range(1, 255)), list[float](), list[bool]()

    def timed() -> list[float]:
        times, client = [], next(clients)
        for turn in range(repeats):
            (photo, winner), start = games[turn % len(games)], time.perf_counter()
            right.append(upload(port, photo, client) == winner)
            times.append(1000 * (time.perf_counter() - start))
        return times

    heavy = heavy_requests(port, games[0][0])
    threading.Thread(target=watch_trials, args=(pid, peaks), daemon=True).start()
    ratios = []
    for name, (path, bodies) in heavy.items():
        usual = statistics.median(timed())
        with flooding(port, path, bodies, next(clients), size) as statuses:
            times = timed()
        ratios.append(statistics.median(times) / usual)
        print(
            f"A photo takes {usual:.0f} ms. In a flood of {name}: {ratios[-1]:.1f} times that, and "
            f"{max(times) / usual:.1f} at worst (target: a median of {MOST_FLOODED:g}). "
            f"The flood's statuses: {dict(sorted(statuses.items()))}"
        )
    peak = max(*peaks, peak_mb(pid) or 0)
    print(f"{sum(right)} of {len(right)} right. Peak memory, with child processes: {peak:.0f} MB", end=" ")
    print(f"(target: under {MOST_MB})")
    return all(right) and max(ratios) <= MOST_FLOODED and peak < MOST_MB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("part", nargs="?", choices=("uploads", "flood"), help="only this one")
    parser.add_argument("--crowd", type=int, default=30, help="uploads at once, and a flood's connections")
    parser.add_argument("--repeats", type=int, default=15, help="single uploads to time")
    options, met = parser.parse_args(), []
    games = [game(seed) for seed in range(min(GAMES, options.crowd, options.repeats))]
    photos = [photo for photo, _ in games]
    print(f"{len(photos)} simulated photos of {statistics.mean(map(len, photos)) / 1e6:.1f} MB")
    if options.part != "flood":
        with serving() as (port, pid):
            met += alone(port, photos, options.repeats), crowd(port, pid, games, options.crowd)
    if options.part != "uploads":
        with serving("--public-url", "https://hex.example.org", "--open") as (port, pid):
            met.append(flood(port, pid, games, options.crowd, options.repeats))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
