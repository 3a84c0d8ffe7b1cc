"""What a board with no markers costs, and what looking for one adds to other pages. From the checkout, on Linux:

    python -m benchmarks.unmarked --earlier FOLDER

FOLDER is a checkout of the last release, whose libraries are installed. The pictures are simulated, at 12 megapixels.
It exits with 1 if a figure misses its target.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from benchmarks.judging import COMMAND, PEAK, seconds, won_game
from scanjudge import judge
from scanjudge.files.images import to_jpeg
from scanjudge.sheets.formats import layout_of
from training.pictures.simulate import SCALE, played, view


def pictures() -> dict[str, bytes]:
    (sheet, marks, winner), rng = won_game(), np.random.default_rng(0)
    page, board = played(sheet, marks, rng).pixels, np.array(layout_of(sheet).board.outline)
    inside = cv2.fillPoly(np.zeros(page.shape[:2], np.uint8), [np.rint(board * SCALE).astype(np.int32)], 1)
    bare = np.where(cv2.dilate(inside, np.ones((41, 41), np.uint8))[..., None], page, np.float32(1))
    pages = {"sheet": page, "unmarked": bare, "blank": np.ones_like(page)}
    files = {name: to_jpeg(view(pixels, rng, 4032), 92) for name, pixels in pages.items()}
    assert judge(files["unmarked"], x_sides="rows").winner == winner, "a verdict is wrong"
    return files


def each(folder: Path, source: Path, page_count: int) -> float:
    """Milliseconds for a page of a batch, less the start."""
    environment = os.environ | {"PYTHONPATH": str(source.resolve())}

    def batch(*inputs: Path) -> float:
        command = [*COMMAND, *inputs, "--no-overlay", "--jobs", "1"]
        return seconds(lambda: subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False))

    return 1000 * (batch(folder) - batch(folder / "0.jpg")) / page_count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--earlier", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--pages", type=int, default=20, help="in a batch (default 20)")
    parser.add_argument("--rounds", type=int, default=5, help="how often each timing is taken (default 5)")
    options, here = parser.parse_args(), Path(__file__).parents[1]
    earlier, pages = options.earlier, options.pages
    with tempfile.TemporaryDirectory() as scratch:
        folders = {}
        for name, file in pictures().items():
            folders[name] = Path(scratch, name)
            folders[name].mkdir()
            for number in range(pages + 1):
                (folders[name] / f"{number}.jpg").write_bytes(file)
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
        photo = str(folders["unmarked"] / "0.jpg")
        buffer = cv2.imread(photo)

        def decode() -> float:
            return 1000 * seconds(lambda: [cv2.imread(photo, buffer, cv2.IMREAD_COLOR) for _ in range(pages)]) / pages

        print("| What | Measured | Ratio | Target |\n|---|---|--:|---|")
        missed = False
        for name, what, most in (
            ("unmarked", "A photo with no markers / decoding it", 6),
            ("blank", "A blank page / in the last release", 1.5),
            ("sheet", "A photo of one sheet / in the last release", 1),
        ):
            pairs = [
                (
                    each(folders[name], here, pages),
                    decode() if name == "unmarked" else each(folders[name], earlier, pages),
                )
                for _ in range(options.rounds)
            ]
            cost, unit = map(statistics.median, zip(*pairs, strict=True))
            print(f"| {what} | {cost:.0f} ms / {unit:.0f} ms | {cost / unit:.2f} | At most {most} |", flush=True)
            missed |= cost > most * unit
        peak = float(subprocess.check_output([sys.executable, "-c", PEAK, *COMMAND, photo, "--x-sides", "rows"]))
        print(f"| Memory for a photo with no markers, with overlay | {peak:.0f} MB | | Under 400 MB |")
    return int(missed or peak >= 400)


if __name__ == "__main__":
    sys.exit(main())
