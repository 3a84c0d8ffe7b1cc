"""What a tournament adds to the cost of judging, as ratios measured in one run. From the checkout:

    python benchmarks/tournament.py

The sheets are simulated scans at 150 dpi of games of Hex 7 x 7, each of another game of one round robin. Every
timing is of the whole command, on all cores. It exits with 1 if a figure misses its target.
"""

import argparse
import json
import math
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

from scanjudge.games import board_of, board_spec, game_named
from scanjudge.pipeline.pool import parallel_map
from scanjudge.sheets.sheet import Sheet
from scanjudge.tournament import Settings, Tournament
from scanjudge.tournament.storage.store import Store

sys.path.insert(0, str(Path(__file__).parents[1]))
from training.pictures.simulate import photograph

BOARD = board_spec("hex", 7)


def play(job: tuple[Sheet, Path]) -> str:
    """Scan a game of random moves into a file, and return who won it."""
    sheet, path = job
    board = board_of(BOARD)
    marks, cells = board.blank(), random.Random(sheet.number).sample(list(board.cell), len(board.cell))
    for move, id in enumerate(cells):
        marks[id] = "O" if move % 2 else "X"
        if winner := game_named("hex").outcome(board, marks).winner:
            cv2.imwrite(str(path), photograph(sheet, marks, seed=sheet.number, scanner=True, long_side=1754))
            return winner
    raise AssertionError("a full board has a winner")


def timed(*words: object) -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "scanjudge", *map(str, words)], capture_output=True)
    assert done.returncode in (0, 3), done.stderr.decode()
    return time.perf_counter() - start, done.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sheets", type=int, default=1000, help="the size of the large pile (default 1000)")
    many = parser.parse_args().sheets
    few = max(1, many // 10)
    with tempfile.TemporaryDirectory() as scratch:
        event, small, pile, tenth = (Path(scratch, name) for name in ("event", "small", "pile", "tenth"))
        Tournament.create(event, [f"Player {k + 1}" for k in range(math.isqrt(many) + 2)], Settings("Cup", BOARD))
        shutil.copytree(event, small)
        with Store(event).reading() as db:
            jobs = [(Sheet(BOARD, event=db.event_id(), number=n), pile / f"{n}.jpg") for n in range(1, many + 1)]
        pile.mkdir()
        winners = list(parallel_map(play, jobs))
        tenth.mkdir()
        for _, path in jobs[:few]:
            shutil.copy(path, tenth)

        judging, _ = timed(pile, "--overlay", Path(scratch, "overlays"))
        scoring, _ = timed("tournament", "score", event, pile)
        scoring_few, _ = timed("tournament", "score", small, tenth)
        again, _ = timed("tournament", "score", event, pile)
        standings, output = timed("tournament", "standings", event, "--json")
        report, _ = timed("tournament", "standings", event, "-o", Path(scratch, "report.html"))
        folder_mb = sum(path.stat().st_size for path in event.rglob("*")) / 1e6
        report_mb = Path(scratch, "report.html").stat().st_size / 1e6

    games = sorted(json.loads(output)["games"], key=lambda game: game["game"])
    counted = [(game, winner) for game, winner in zip(games, winners, strict=False) if game["status"] == "done"]
    wrong = sum(game["winner"] != game["players"][winner] for game, winner in counted)
    print(f"{many:,} simulated scans on {os.cpu_count()} cores: {len(counted):,} counted, {wrong} of them wrongly.\n")
    print("| What | Measured | Ratio | Target | Met |\n|---|---|---|---|---|")
    rows = [
        (f"Scoring {many:,} sheets / judging them with overlays", scoring, judging, 1.5),
        (f"Scoring {many:,} sheets / scoring {few}", scoring, scoring_few, 1.1 * many / few),
    ]
    for what, a, b, most in rows:
        print(f"| {what} | {a:.1f} s / {b:.1f} s | {a / b:.2f} | <= {most:g} | {'yes' if a <= most * b else 'NO'} |")
    print(
        f"\nScoring the pile again takes {again:.1f} s, the standings {standings:.2f} s, and the HTML report "
        f"({report_mb:.0f} MB) {report:.1f} s. The folder holds {folder_mb:.0f} MB."
    )
    return int(wrong > 0 or any(a > most * b for _, a, b, most in rows))


if __name__ == "__main__":
    sys.exit(main())
