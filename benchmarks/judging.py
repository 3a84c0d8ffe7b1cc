"""Speed and memory of judging, as ratios measured in one run. From the checkout, on Linux:

    python benchmarks/judging.py

The photo is simulated: a 12-megapixel JPEG of an 11 x 11 game of Hex, with sensor noise, of about 3 MB.
It exits with 1 if a figure misses its target.
"""

import argparse
import compileall
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import PIL.Image

import scanjudge
from scanjudge.files.picture import Image
from scanjudge.games import board_of, board_spec
from scanjudge.sheets.sheet import Sheet

sys.path.insert(0, str(Path(__file__).parents[1]))
from training.pictures.simulate import photograph

COMMAND = [sys.executable, "-m", "scanjudge"]
PHOTO_BYTES = 3_000_000
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
"""Starts a command from a small process, as a child's peak memory begins at that of its parent."""
REPEAT = """
import sys
from scanjudge.pipeline.route import Task, judge_pages
from scanjudge.files.inputs import pages_of
from scanjudge.report.overlay.saving import overlays_in
refs = list(pages_of([sys.argv[1]], print))
task = Task(refs[0], overlays_in()(refs[0]))
assert all(result.status == "won" for [result] in judge_pages([task] * int(sys.argv[2]), 2))
"""
"""One photo as a long batch, with overlays: the command would judge it only once, and copies would fill a disk."""
type Row = tuple[str, str, float, str, bool]


def won_game() -> tuple[Sheet, dict[str, str], str]:
    spec = board_spec("hex", 11)
    cells = list(board_of(spec).cell)
    random.Random(1).shuffle(cells)
    for moves in range(1, len(cells) + 1):
        if winner := scanjudge.judge_position("hex", 11, x=cells[:moves:2], o=cells[1:moves:2]).winner:
            return Sheet(spec), {id: "XO"[move % 2] for move, id in enumerate(cells[:moves])}, winner
    raise AssertionError("a full board has a winner")


def as_a_phones(image: Image) -> bytes:
    """The JPEG that is nearest to PHOTO_BYTES."""
    files = (cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1] for quality in range(85, 100))
    return min(files, key=lambda file: abs(len(file) - PHOTO_BYTES)).tobytes()


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def judge(winner: str, *args: object) -> None:
    output = subprocess.run([*COMMAND, *map(str, args), "--json"], stdout=subprocess.PIPE, check=True).stdout
    assert {json.loads(line)["winner"] for line in output.splitlines()} == {winner}, "a verdict is wrong"


def speed(photo: Path, winner: str, pages: int, rounds: int) -> Iterator[Row]:
    """Each pair of timings is taken back to back, and the median of the rounds counts. Batches include start-up."""
    folder, cores = photo.with_name("batch"), os.sched_getaffinity(0)
    folder.mkdir()
    for number in range(pages):
        shutil.copy(photo, folder / f"{number}.jpg")

    def imreads() -> list[float]:
        """Taken on both sides of the batch, and for about as long, as a shared machine's speed drifts."""
        buffer = cv2.imread(str(photo))  # reused: the page faults of a new one would flatter the ratio
        return [seconds(lambda: cv2.imread(str(photo), buffer, cv2.IMREAD_COLOR)) for _ in range(pages // 2)]

    timings = []
    for _ in range(rounds):
        os.sched_setaffinity(0, sorted(cores)[:1])
        before = imreads()
        one = seconds(lambda: judge(winner, folder, "--no-overlay", "--jobs", 1)) / pages
        imread = statistics.mean(before + imreads())
        os.sched_setaffinity(0, cores)
        timings.append((imread, one, seconds(lambda: judge(winner, folder, "--no-overlay", "--jobs", 2)) / pages))
    imread, one, two = (1000 * statistics.median(column) for column in zip(*timings, strict=True))
    yield (
        "A photo in a batch on one core / decoding it",
        f"{one:.0f} ms / {imread:.0f} ms",
        one / imread,
        "<= 1.25",
        one <= 1.25 * imread,
    )
    yield "One core / two cores, a photo", f"{one:.0f} ms / {two:.0f} ms", one / two, ">= 1.7", one >= 1.7 * two

    def import_cv2() -> None:
        subprocess.run([sys.executable, "-c", "import cv2"], check=True)

    pairs = [(seconds(lambda: judge(winner, photo)), seconds(import_cv2)) for _ in range(5 * rounds)]
    whole, start = (1000 * statistics.median(column) for column in zip(*pairs, strict=True))
    yield (
        "The command for one photo, with overlay / `import cv2`",
        f"{whole:.0f} ms / {start:.0f} ms",
        whole / start,
        "<= 4",
        whole <= 4 * start,
    )


def memory(photo: Path, scan: PIL.Image.Image, pages: int) -> Iterator[Row]:
    """The peak of the largest process, for `pages` pages and for ten times as many."""

    def photos(count: int) -> list[object]:
        return [sys.executable, "-c", REPEAT, photo, count]

    def pdf(count: int) -> list[object]:
        scan.save(photo.with_suffix(".pdf"), save_all=True, append_images=[scan] * (count - 1), resolution=200)
        return [*COMMAND, photo.with_suffix(".pdf"), "--no-overlay", "--jobs", 2]

    for name, command in (("photos", photos), ("pages of one PDF", pdf)):
        few, many = (
            float(subprocess.check_output([sys.executable, "-c", PEAK, *map(str, command(count))]))
            for count in (pages, 10 * pages)
        )
        what = f"A worker's memory, {10 * pages:,} / {pages} {name}"
        yield (
            what,
            f"{many:.0f} MB / {few:.0f} MB",
            many / few,
            "<= 1.05, under 400 MB",
            many <= 1.05 * few and many < 400,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=100, help="photos in a batch (default 100)")
    parser.add_argument("--rounds", type=int, default=5, help="how often each timing is taken (default 5)")
    parser.add_argument("--no-memory", action="store_true", help="leave out the long runs")
    args = parser.parse_args()
    compileall.compile_dir(Path(scanjudge.__file__).parent, quiet=1)  # as pip does when it installs
    sheet, marks, winner = won_game()
    image = photograph(sheet, marks, long_side=4000)
    data = as_a_phones(image)
    print(f"A simulated photo of {image.shape[1]} x {image.shape[0]} pixels and {len(data) / 1e6:.1f} MB.\n")
    print("| What | Measured | Ratio | Target | Met |\n|---|---|---|---|---|", flush=True)
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder, "game.jpg")
        photo.write_bytes(data)
        scan = PIL.Image.fromarray(photograph(sheet, marks, scanner=True, long_side=2339)[..., ::-1])
        for rows in (
            speed(photo, winner, args.pages, args.rounds),
            () if args.no_memory else memory(photo, scan, args.pages),
        ):
            for what, measured, ratio, target, met in rows:
                print(f"| {what} | {measured} | {ratio:.2f} | {target} | {'yes' if met else 'NO'} |", flush=True)
                missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
