"""How many unfinished games of Hex are proved, in what time and in how much memory. From the checkout, on Linux:

    python -m benchmarks.solving [POSITIONS.jsonl]

With no file it plays its own games, and adds nearly empty boards, which use all the effort allowed. A file has one
position a line: `kind`, `size`, the cells `x` and `o`, and another solver's `x_first` and `o_first`, which may be null.
Times are CPU seconds, with the check of the certificate. It exits with 1 if an answer is against the other solver's,
or if a time or the memory misses its target.
"""

import argparse
import itertools
import json
import random
import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import scanjudge
from scanjudge.games import board_of, board_spec

GAMES = {5: 100, 7: 60, 9: 30, 11: 20}
MEDIAN_SECONDS = {5: 0.2, 11: 2}
MOST_SECONDS, MOST_MB = 10, 400
COLUMNS = ("positions", "settled", "decided", "of those proved", "against")
type Position = dict[str, Any]


def beginners_game(size: int, rng: random.Random) -> Position:
    """Each player mostly takes a cell that one of them lacks. They stop in the second half of the game."""
    cells, moves = list(board_of(board_spec("hex", size)).cell), list[str]()
    while not (result := scanjudge.judge_position("hex", size, x=moves[::2], o=moves[1::2])).winner:
        lacked = [id for ids in (result.lacks or {}).values() for id in ids or ()]
        moves.append(rng.choice(lacked if moves and rng.random() < 0.7 else [id for id in cells if id not in moves]))
    del moves[rng.randrange(len(moves) // 2, len(moves)) :]
    return {"kind": "beginners", "size": size, "x": moves[::2], "o": moves[1::2]}


def own_positions(seed: int, max_size: int) -> Iterator[Position]:
    rng = random.Random(seed)
    for size, count in GAMES.items():
        yield from (beginners_game(size, rng) for _ in range(count if size <= max_size else 0))
    for x in ([], *([id] for id in board_of(board_spec("hex", 5)).cell)):
        yield {"kind": "openings", "size": 5, "x": x, "o": []}
    for size in (size for size in (7, 13, 19) if size <= max_size):
        yield {"kind": "openings", "size": size, "x": ["2,2"], "o": []}


def measured(position: Position) -> tuple[Counter[str], float]:
    """A position is settled if it is solved for both movers, and decided if the other solver gives it to one player."""
    start = time.process_time()
    solution = scanjudge.judge_position("hex", position["size"], x=position["x"], o=position["o"], solve=True).solution
    seconds = time.process_time() - start
    assert solution
    ours, theirs = (solution.x_first, solution.o_first), (position.get("x_first"), position.get("o_first"))
    decided = theirs[0] == "O" or theirs[1] == "X"
    against = any(our and their and our != their for our, their in zip(ours, theirs, strict=True))
    counts = True, all(ours), decided, decided and bool(solution.winner), against
    return Counter(dict(zip(COLUMNS, map(int, counts), strict=True))), seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("positions", nargs="?", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--max-size", type=int, default=19, help="leave out the larger of its own boards")
    args = parser.parse_args()
    given = args.positions and map(json.loads, args.positions.read_text("utf-8").splitlines())
    positions = sorted(
        given or own_positions(args.seed, args.max_size), key=lambda position: (position["kind"], position["size"])
    )
    columns, missed = COLUMNS if given else COLUMNS[:2], False
    print(f"| Games | {' | '.join(map(str.capitalize, columns))} | Median | Longest |")
    print(f"|---|{'--:|' * (len(columns) + 2)}")
    for (kind, size), some in itertools.groupby(positions, lambda position: (position["kind"], position["size"])):
        tallies, times = zip(*map(measured, some), strict=True)
        tally, median = sum(tallies, Counter[str]()), statistics.median(times)
        counts = " | ".join(str(tally[column]) for column in columns)
        print(f"| {kind}, {size} x {size} | {counts} | {median:.3f} s | {max(times):.2f} s |", flush=True)
        missed |= tally["against"] > 0 or median > MEDIAN_SECONDS.get(size, MOST_SECONDS) or max(times) > MOST_SECONDS
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nPeak memory: {peak:.0f} MB")
    return int(missed or peak > MOST_MB)


if __name__ == "__main__":
    sys.exit(main())
