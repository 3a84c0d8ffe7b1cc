"""Sheets with move numbers: are they read, in order, and at what cost? All are simulated. From the checkout:

    python -m benchmarks.numbered [--mnist FOLDER]

With MNIST's files the digits are those of its test set, on which nothing trains. Without, they are drawn by program.
It exits with 1 if a verdict or an order is wrong, or a figure misses its target.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path

import cv2
import numpy as np

import scanjudge
from benchmarks.games import graded, hex_game, print_table, truth_of
from benchmarks.judging import as_a_phones, won_game
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_spec
from scanjudge.pipeline.pool import keep_freed_memory
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from training.ink import digits
from training.pictures.numbered import Custom, write_game
from training.pictures.simulate import played, view

KINDS = {
    "alone": (Custom(), 0),
    "alone, in one pen, O's upside down": (Custom(turned=180, one_pen=True), 0),
    "alone, O's sideways": (Custom(turned=90), 0),
    "O's ringed, in one pen": (Custom(ringed=True, one_pen=True), 0),
    "beside marks": (Custom(marks=True), 0),
    "beside marks, O's upside down": (Custom(marks=True, turned=180), 0),
    "alone, with one skipped": (Custom(), 1),
    "alone, with one doubled": (Custom(), -1),
    "beside marks, with one skipped": (Custom(marks=True), 1),
    "beside marks, with one doubled": (Custom(marks=True), -1),
}
"""How each is written, and what is added to the numbers from some move on."""
SIZES = (5, 7, 11, 13)
COLUMNS = ("sheets", "right", "asked", "refused", "wrong", "misread", "ordered", "misordered")


@cache
def real_digits(folder: Path | None) -> digits.Real | None:
    return digits.load(folder, "t10k") if folder else None


def picture(
    size: int, custom: Custom, slip: int, seed: list[int], long_side: int = 2400, mnist: Path | None = None
) -> tuple[bytes, dict[str, str]]:
    """A JPEG of a game of Hex, and its marks in order."""
    rng, sheet = np.random.default_rng(seed), Sheet(board_spec("hex", size))
    marks = hex_game(size, rng)
    page, since = played(sheet, {}, rng), rng.integers(2, len(marks))
    numbers = [move + 1 + slip * (move >= since) for move in range(len(marks))]
    write_game(page, [layout_of(sheet).board.cell[id] for id in marks], custom, rng, numbers, real=real_digits(mnist))
    return to_jpeg(view(page.pixels, rng, long_side, rng.uniform(0, 25)), 90), marks


def measure(size: int, kind: str, seed: list[int], mnist: Path | None) -> Counter[str]:
    file, marks = picture(size, *KINDS[kind], seed, mnist=mnist)
    result = scanjudge.judge(file)
    order = ["ordered" if [move.cell for move in result.moves] == list(marks) else "misordered"] if result.moves else []
    return graded(result, truth_of(size, marks)) + Counter(order)


def cost() -> float:
    """The greater of two numbered photos' times, in plain photos. The game and the photo are those of judging.py."""
    sheet, marks, winner = won_game()
    files = []
    for custom in (None, Custom(), Custom(marks=True, turned=180)):
        page = played(sheet, {} if custom else marks, rng := np.random.default_rng(0))
        if custom:
            write_game(page, [layout_of(sheet).board.cell[id] for id in marks], custom, rng)
        files.append(as_a_phones(view(page.pixels, rng, 4000)))
    times = ([], [], [])
    for _ in range(15):
        for file, own in zip(files, times, strict=True):
            start = time.perf_counter()
            assert scanjudge.judge(file).winner == winner
            own.append(time.perf_counter() - start)
    plain, alone, beside = (1000 * statistics.median(own) for own in times)
    print(f"\nOn one core a 12-megapixel photo of {len(marks)} moves on 11 x 11 takes {plain:.0f} ms in plain marks,")
    print(f"{alone:.0f} ms in numbers alone, and {beside:.0f} ms with numbers beside marks and O's upside down.")
    return max(alone, beside) / plain


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sheets", type=int, default=20, help="of each kind (default 20)")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--mnist", type=Path)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    keep_freed_memory()

    def tally(row: int, kind: str) -> Counter[str]:
        sheets = range(args.sheets)
        return sum((measure(SIZES[k % len(SIZES)], kind, [args.seed, row, k], args.mnist) for k in sheets), Counter())

    total = print_table("Numbers", ((kind, tally(row, kind)) for row, kind in enumerate(KINDS)), COLUMNS)
    return int(cost() > 2 or total["wrong"] + total["misordered"] > 0)


if __name__ == "__main__":
    sys.exit(main())
