"""How soon a live sheet is announced after it comes to rest.

    python benchmarks/camera.py [--sheets 12] [--cpu-time]

The camera is simulated, at 720p: 11 x 11 games of Hex, of which every second is held down by a finger at first, and
every sixth has a coin on it. The server is the real command, and gets frames as from the organiser's page: those that
pass while it works are dropped. The exit code is 1 if a sheet is lost, an answer is wrong or the target is missed.
"""

import argparse
import http.client
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from scanjudge.files.images import to_jpeg
from scanjudge.tournament import Settings, Tournament
from scanjudge.tournament.storage.store import Store
from scanjudge.web.links import Links

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.video import SHEET, game
from benchmarks.web import serving
from training.pictures.films import Film

MOST_SECONDS, PACE = 1.0, 0.07


def cpu_seconds(pid: int) -> float:
    """Of this process and of the server, on Linux."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return time.process_time() + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def announced(port: int, key: str, film: Film, clock: Callable[[], float]) -> dict[int, float]:
    """The second at which each game is first announced."""
    connection, heard, now = http.client.HTTPConnection("127.0.0.1", port, timeout=60), {}, 0.0
    while now < len(film.frames) / film.rate:
        start, frame = clock(), to_jpeg(film.frames[int(now * film.rate)])
        path = f"/api/camera/score?camera=1&time={round(1000 * now)}"
        connection.request("POST", path, frame, {"Authorization": f"Bearer {key}"})
        taken, spent = json.load(connection.getresponse())["taken"], clock() - start
        for line in taken:
            heard.setdefault(line["game"], now + spent)
        now += max(spent, PACE)
    connection.close()
    return heard


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sheets", type=int, default=12, help="up to 56")
    parser.add_argument("--cpu-time", action="store_true", help="on a busy machine: count CPU time, not the clock's")
    options = parser.parse_args()
    numbers = range(1, options.sheets + 1)
    with tempfile.TemporaryDirectory() as scratch:
        event = Tournament.create(
            Path(scratch, "cup"), [f"Player {c}" for c in "ABCDEFGH"], Settings("Cup", SHEET.board)
        )
        with Store(event.folder).reading() as db:
            sheets = {number: event.settings.sheet(db.event_id(), number) for number in numbers}
        film, rests, winners = Film().rest(2), {}, {}
        for number, sheet in sheets.items():
            marks, winners[number] = game(number)
            film.lay(sheet, marks, number, covered=[list(marks)[-1]] * (number % 6 == 0))
            rests[number] = len(film.frames) / film.rate
            film.rest(0.4 * (number % 2), list(marks)[-1]).rest(1.2)
        with serving(str(event.folder)) as (port, pid):
            clock = (lambda: cpu_seconds(pid)) if options.cpu_time else time.perf_counter
            heard = announced(port, Links.kept_in(event.folder).organiser, film, clock)
        done = [each for each in event.state().games if each.winner]
    wrong = sum(each.winner != each.holders[winners[each.number] == "O"] for each in done)
    waits = [heard[number] - rests[number] for number in numbers if number in heard]
    print(f"{len(waits)} of {len(numbers)} sheets announced: {len(done)} counted, {wrong} wrongly")
    print("Seconds after coming to rest:", *(f"{wait:.2f}" for wait in waits))
    if waits:
        print(f"Median {statistics.median(waits):.2f}, longest {max(waits):.2f} (target: at most {MOST_SECONDS:g})")
    return int(wrong or len(waits) < len(numbers) or max(waits) > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
