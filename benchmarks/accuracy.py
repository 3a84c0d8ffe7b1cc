"""How often a verdict is right, on simulated pictures of Hex 5 and 11. From the checkout:

    python -m benchmarks.accuracy

It exits with 1 if a sure verdict is wrong.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2
import numpy as np

import scanjudge
from benchmarks import habits
from benchmarks.games import graded, hex_game, print_table, truth_of
from benchmarks.habits import Play
from benchmarks.surprises import SURPRISES
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_spec
from scanjudge.sheets.sheet import Sheet
from training.pictures.simulate import view

GROUPS = {"Must be read": habits.MUST_BE_READ, "May be asked about": habits.MAY_BE_ASKED, "Never trained on": SURPRISES}


def picture(habit: Callable[[Play], None], size: int, seed: int | list[int]) -> tuple[bytes, scanjudge.Result]:
    """A JPEG of a game that was played with the habit, and the game's true result."""
    rng = np.random.default_rng(seed)
    play = Play(Sheet(board_spec("hex", size)), hex_game(size, rng), rng)
    habit(play)
    page = play.page.pixels.clip(0, 1.2)
    if habit is habits.filtered_scan:
        return to_jpeg((page.clip(0, 1) * 255).astype(np.uint8), 85), truth_of(size, play.marks)
    return to_jpeg(view(page, rng, 2000, rng.uniform(0, 30)), 85), truth_of(size, play.marks)


def measure(sheets: int, seed: int, habit: Callable[[Play], None]) -> tuple[str, Counter[str]]:
    tally = Counter[str]()
    for number in range(sheets):
        file, truth = picture(habit, (5, 11)[number % 2], [seed, number, *habit.__name__.encode()])
        tally += graded(scanjudge.judge(file), truth)
    return habit.__name__.replace("_", " "), tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sheets", type=int, default=20, help="for each habit (default 20)")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--only", nargs="+", metavar="HABIT", help="as in star_stickers")
    args = parser.parse_args()
    wrong = 0
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for title, group in GROUPS.items():
            if chosen := [habit for habit in group if not args.only or habit.__name__ in args.only]:
                wrong += print_table(title, pool.map(partial(measure, args.sheets, args.seed), chosen))["wrong"]
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
