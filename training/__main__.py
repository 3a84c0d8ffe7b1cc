"""Make every network, and report how each threshold does on scenes that were held out: `python -m training`."""

import argparse
import os
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from scanjudge.pipeline.pool import ONE_THREAD
from training.data.shards import HELD_OUT, make_shard, start_worker
from training.learn.calibration import report
from training.learn.fit import fit_cells, fit_centres, fit_links
from training.learn.numbers import fit_digits, fit_spots
from training.learn.sheet import fit_sheet

RECIPE = {
    "cells": (fit_cells, {"cells": range(45), "unmarked": range(13)}),
    "centres": (fit_centres, {"unmarked": range(13)}),
    "links": (fit_links, {"links": range(12)}),
    "sheet": (fit_sheet, {"cells": range(45, 95), "unmarked": range(13, 23)}),  # scenes that `cells` has not met
    "digits": (fit_digits, {"numbers": range(30)}),
    "spots": (fit_spots, {"numbers": range(30)}),
}
"""Each network, and the seeds of the shards that it learns from. The order keeps two cores busy."""
REPORTED = ("cells", "unseen", "unmarked", "links", "numbers")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strokes", type=Path, default=Path("build/omniglot.json.gz"), help="see docs/training.md")
    parser.add_argument("--mnist", type=Path, default=Path("build/mnist"), help="see docs/training.md")
    parser.add_argument(
        "--shards", type=Path, default=Path("build/shards"), help="empty it after a change to the generator"
    )
    parser.add_argument("--share", type=float, default=1.0, help="of the scenes, to try a design small")
    parser.add_argument("--effort", type=float, default=1.0, help="the share of the epochs")
    parser.add_argument("--only", choices=(*RECIPE, "report"), nargs="+", default=(*RECIPE, "report"))
    options = parser.parse_args()
    if not options.strokes.is_file():
        parser.error(f"There is no {options.strokes}: make it as docs/training.md says, or name it with --strokes.")
    if {"spots", "digits", "report"} & {*options.only} and not (options.mnist / "train-images-idx3-ubyte").is_file():
        parser.error(f"MNIST's files are not in {options.mnist}: get them as docs/training.md says, or use --mnist.")
    os.environ.update(ONE_THREAD)  # so that the weights do not depend on the number of cores
    with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=start_worker) as pool:

        def shards(kind: str, seeds: range) -> list[Path]:
            seeds = seeds[: max(1, round(options.share * len(seeds)))]
            made = [pool.submit(make_shard, kind, k, options.shards, options.strokes, options.mnist) for k in seeds]
            return [shard.result() for shard in made]

        fitting: dict[str, Future[None]] = {}
        for name, (fit, sources) in RECIPE.items():
            if name in options.only:
                paths = [path for kind, seeds in sources.items() for path in shards(kind, seeds)]
                if name == "sheet" and "cells" in fitting:
                    fitting["cells"].result()
                fitting[name] = pool.submit(fit, paths, options.effort)
        held = {kind: shards(kind, range(HELD_OUT, HELD_OUT + 2)) for kind in REPORTED if "report" in options.only}
        for job in fitting.values():
            job.result()
        pool.submit(report, held).result()


if __name__ == "__main__":
    main()
