"""Time every command, route and Python function at the usual size and at ten times it. From the checkout:

    python -m benchmarks.scaling

All pictures are simulated, from a fresh seed that is printed. Commands include their start-up, and routes go to the
real server over loopback. Rows that grow faster than their job come first, and then the slowest. The exit code is 1
if there is such a row, or a target is missed.
"""

import argparse
import secrets
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import scanjudge
from benchmarks.scaling.events import time_event, time_targets
from benchmarks.scaling.judging import time_judging
from benchmarks.scaling.recorder import Recorder, Timing
from scanjudge.cli.root import COMMANDS
from scanjudge.cli.tournament import tournament
from scanjudge.tournament import SYSTEMS
from scanjudge.web.access import Gate
from scanjudge.web.app import create_app
from scanjudge.web.strangers import Strangers
from scanjudge.web.workers import Workers

MAX_GROWTH = 2  # of the time per unit of work
MIN_SECONDS = 0.25  # a shorter time is mostly noise


class Row(NamedTuple):
    name: str
    usual: Timing
    large: Timing

    @property
    def growth(self) -> float:
        return self.large.seconds / self.usual.seconds * self.usual.job_size / self.large.job_size

    @property
    def is_superlinear(self) -> bool:
        return self.growth > MAX_GROWTH and self.large.seconds > MIN_SECONDS


def list_interfaces() -> set[str]:
    """Return the name of every command, route and public function, as the Recorder gives it."""
    rules = create_app(Gate(8000), Workers(), Strangers(), Path("event")).url_map.iter_rules()
    return {
        "scanjudge",
        *(f"scanjudge {name}" for name in COMMANDS if name != "tournament"),
        *(f"scanjudge tournament {name}" for name in tournament.commands),
        *(f"{method} {rule.rule.partition('<')[0]}" for rule in rules for method in rule.methods & {"GET", "POST"}),
        *(f"{name}()" for name in scanjudge.__all__ if name.islower()),
    }


def record_timings(scenario: Callable[[Recorder], None], seed: int) -> dict[str, Timing]:
    with tempfile.TemporaryDirectory() as directory:
        scenario(recorder := Recorder(Path(directory), seed))
    return recorder.timings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--size", type=int, default=30, help="the usual number of players and of sheets (default 30)")
    parser.add_argument("--factor", type=int, default=10, help="of the large size; 1 runs only the usual (default 10)")
    parser.add_argument("--only", nargs="+", choices=("judging", *SYSTEMS), default=("judging", *SYSTEMS))
    options = parser.parse_args()
    print(f"Seed {options.seed}.", flush=True)
    rows = []
    for part in options.only:
        scenario = time_judging if part == "judging" else partial(time_event, system=part)
        runs = [
            record_timings(partial(scenario, usual_size=options.size, factor=factor), options.seed)
            for factor in sorted({1, options.factor})
        ]
        rows += [Row(name, timing, runs[-1][name]) for name, timing in runs[0].items()]
    rows.sort(key=lambda row: (row.is_superlinear, row.large.seconds), reverse=True)
    print(f"\n| What | Usual | At {options.factor} times | Job | Time for each unit |\n|---|--:|--:|--:|--:|")
    for row in rows:
        job_ratio, flag = row.large.job_size / row.usual.job_size, " **grows**" * row.is_superlinear
        times = f"{row.usual.seconds:.3f} s | {row.large.seconds:.3f} s"
        print(f"| {row.name} | {times} | x {job_ratio:.0f} | x {row.growth:.2f}{flag} |")
    if {"judging", "swiss", "knockout"} <= {*options.only}:
        untimed = {name for name in list_interfaces() if not any(row.usual.covers(name) for row in rows)}
        assert not untimed, f"No scenario times {sorted(untimed)}"
    targets = record_timings(partial(time_targets, player_count=options.size * options.factor), options.seed)
    print("\n| What | Measured | Target |\n|---|--:|--:|")
    for name, timing in targets.items():
        print(f"| {name} | {timing.seconds:.3f} s | {timing.max_seconds:g} s |")
    is_missed = any(timing.seconds > timing.max_seconds for timing in targets.values())
    return int(is_missed or any(row.is_superlinear for row in rows))


if __name__ == "__main__":
    sys.exit(main())
