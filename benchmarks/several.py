"""Pictures of several boards: are all found and read, and what do they cost? All are simulated. From the checkout:

    python -m benchmarks.several

It exits with 1 if a figure misses its target.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

import scanjudge
from benchmarks.games import graded, hex_game, print_table, truth_of
from benchmarks.habits import Play
from scanjudge.files.images import to_jpeg
from scanjudge.games import board_spec
from scanjudge.pipeline.pool import keep_freed_memory
from scanjudge.sheets.sheet import Sheet
from training.pictures.simulate import view
from training.pictures.tables import on_a_table, on_one_page

KINDS = {"4 to a page, at 2,400 pixels": (4, 2400), "6 sheets on a table, at 4,032 pixels": (6, 4032)}


def picture(
    count: int, long_side: int, seed: list[int], sizes: tuple[int, ...] = (5, 5, 7, 11)
) -> tuple[bytes, list[scanjudge.Result]]:
    """A JPEG, and the true result of each game, by its number from 1. Four are on one page."""
    rng = np.random.default_rng(seed)
    chosen = [int(rng.choice(sizes[:3]))] * 4 if count == 4 else rng.choice(sizes, count).tolist()
    sheets = [
        Sheet(board_spec("hex", n), event=1, number=k, per_page=4 if count == 4 else 1) for k, n in enumerate(chosen, 1)
    ]
    plays = [Play(sheet, hex_game(sheet.board.size, rng), rng) for sheet in sheets]
    papers = [play.write().pixels for play in plays]
    whole = (
        on_one_page(sheets[0], papers)
        if count == 4
        else on_a_table(papers, min(count, 2), rng)[0]
        if count > 1
        else papers[0]
    )
    image = view(whole, rng, long_side, rng.uniform(0, 25), fill=0.85 if count < 6 else 0.97)
    return to_jpeg(image, 90), [truth_of(play.sheet.board.size, play.marks) for play in plays]


def judged(file: bytes, every: bool = True) -> list[scanjudge.Result]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "photo.jpg")).write_bytes(file)
        return list(scanjudge.judge_all(path, all_boards=every))


def measure(count: int, long_side: int, seed: list[int]) -> Counter[str]:
    """A board that gets no result counts as refused, and a result for no board as wrong."""
    file, truths = picture(count, long_side, seed)
    results = judged(file)
    read = {result.sheet.number: result for result in results if result.sheet}
    tallies = (
        graded(read[k], truth) if k in read else Counter(sheets=1, refused=1) for k, truth in enumerate(truths, 1)
    )
    return sum(tallies, Counter(wrong=max(0, len(results) - count)))


def cost() -> float:
    """A photo of six boards of Hex 5, in photos of one."""
    cv2.setNumThreads(1)
    keep_freed_memory()
    files, times = [picture(count, 4032, [0], (5,))[0] for count in (1, 6)], ([], [])
    for _ in range(15):
        for file, own in zip(files, times, strict=True):
            start = time.perf_counter()
            judged(file, file is files[1])
            own.append(time.perf_counter() - start)
    one, six = (1000 * statistics.median(own) for own in times)
    print(f"\nOn one core a photo of six boards takes {six:.0f} ms, and a photo of one {one:.0f} ms: {six / one:.2f}.")
    return six / one


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pictures", type=int, default=52, help="of each kind (default 52)")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    seeds = [[args.seed, number] for number in range(args.pictures)]
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        rows = [(name, sum(pool.map(partial(measure, *kind), seeds), Counter())) for name, kind in KINDS.items()]
    total = print_table("Picture", rows)
    return int(cost() >= 3 or total["wrong"] + total["refused"] > 0 or total["asked"] > 0.03 * total["sheets"])


if __name__ == "__main__":
    sys.exit(main())
