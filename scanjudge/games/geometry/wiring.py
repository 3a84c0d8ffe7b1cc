"""The networks of the Shannon switching game: rows of nodes that run from A to B, with rungs between the rows.

All geometry is in whole numbers, so that a seed gives the same network everywhere. Printed sheets depend on it.
"""

import hashlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

type Node = tuple[int, int]
type Wire = tuple[Node, Node]
type Rung = tuple[int, int, int]  # the upper row, the place of a node in that row, and the place of one in the next
STEP, DROP = 100, 112  # between the nodes of a grid, across and down
GAP = 10  # the least room between a box and anything that is not its own wire


@dataclass(frozen=True)
class Wiring:
    """Each row holds its nodes from left to right, with its ends on the terminals' bars."""

    rows: tuple[tuple[Node, ...], ...]
    rungs: tuple[Rung, ...]

    def wires(self) -> list[Wire]:
        return [*(wire for row in self.rows for wire in itertools.pairwise(row)), *map(self.wire, self.rungs)]

    def wire(self, rung: Rung) -> Wire:
        return self.rows[rung[0]][rung[1]], self.rows[rung[0] + 1][rung[2]]

    def faces(self) -> Iterator[list[Wire]]:
        """The wires round each face that lies between two rows."""
        for r, (upper, lower) in enumerate(itertools.pairwise(self.rows)):
            rungs = sorted(rung for rung in self.rungs if rung[0] == r)
            for left, right in itertools.pairwise([(r, 0, 0), *rungs, (r, len(upper) - 1, len(lower) - 1)]):
                yield [
                    *itertools.pairwise(upper[left[1] : right[1] + 1]),
                    *itertools.pairwise(lower[left[2] : right[2] + 1]),
                    *(self.wire(rung) for rung in (left, right) if rung in rungs),
                ]


def box_reach(size: int) -> int:
    """Half the side of a box."""
    return min(18, 6 * size)


def middle(wire: Wire) -> Node:
    return (wire[0][0] + wire[1][0]) // 2, (wire[0][1] + wire[1][1]) // 2


def grid(size: int) -> Wiring:
    rows = tuple(tuple((STEP * c, DROP * r) for c in range(size + 1)) for r in range(size))
    return Wiring(rows, tuple((r, c, c) for r in range(size - 1) for c in range(1, size)))


def bricks(size: int) -> Wiring:
    full = grid(size)
    return Wiring(full.rows, tuple(rung for rung in full.rungs if (rung[0] + rung[1]) % 2))


def triangles(size: int) -> Wiring:
    across = [range(STEP, STEP * size, STEP), range(STEP * 3 // 2, STEP * (size - 1), STEP)]
    rows = tuple(tuple((x, DROP * r) for x in (0, *across[r % 2], STEP * size)) for r in range(size))
    return Wiring(rows, tuple(_rungs(rows, STEP // 2)))


def seeded(size: int, seed: int) -> Wiring:
    """An irregular network that is fair in the way that the grid is: with best play, whoever starts wins.

    By Lehman's theorem that holds when the wires, with one more from A to B, make up two spanning trees.
    """
    draws = (
        int.from_bytes(hashlib.sha256(f"shannon {size} {seed} {k}".encode()).digest()[:8]) for k in itertools.count()
    )
    while True:
        rows = tuple(_row(size, r, draws) for r in range(size))
        wiring, trees = Wiring(rows, ()), _TwoForests(STEP * size)
        for wire in (((0, 0), (STEP * size, 0)), *wiring.wires()):
            trees.add(wire)
        inner = {node for row in rows for node in row[1:-1]}
        bare, rungs = set(inner), sorted(_rungs(rows, STEP * 7 // 8), key=lambda _: next(draws))
        while rungs:  # first those that give a node its first rung
            rung = next((rung for rung in rungs if not bare.isdisjoint(wiring.wire(rung))), rungs[0])
            rungs.remove(rung)
            crosses = any(r == rung[0] and (a - rung[1]) * (b - rung[2]) < 0 for r, a, b in wiring.rungs)
            wire = wiring.wire(rung)
            if not crosses and all(_clear(wire, w, box_reach(size)) for w in wiring.wires()) and trees.add(wire):
                wiring = Wiring(rows, (*wiring.rungs, rung))
                bare -= set(wire)
        if not bare and len(wiring.wires()) == 2 * len(inner) + 1:
            return wiring


def _row(size: int, r: int, draws: Iterator[int]) -> tuple[Node, ...]:
    def jitter() -> int:
        return next(draws) % 21 - 10

    spans = size - next(draws) % 2
    inner = [(STEP * size * c // spans + jitter(), DROP * r + jitter()) for c in range(1, spans)]
    return (0, DROP * r), *inner, (STEP * size, DROP * r)


def _rungs(rows: tuple[tuple[Node, ...], ...], slant: int) -> Iterator[Rung]:
    """Every rung whose ends are at most `slant` apart from side to side."""
    for r, (upper, lower) in enumerate(itertools.pairwise(rows)):
        for a, b in itertools.product(range(1, len(upper) - 1), range(1, len(lower) - 1)):
            if abs(upper[a][0] - lower[b][0]) <= slant:
                yield r, a, b


def _clear(one: Wire, other: Wire, reach: int) -> bool:
    """Whether the boxes of two wires keep clear of each other and of the other's line."""

    def apart(a: Node, b: Node) -> int:
        return max(abs(a[0] - b[0]), abs(a[1] - b[1]))

    def off(wire: Wire, box: Node) -> bool:
        (ax, ay), (bx, by) = wire
        along = ((ax + (bx - ax) * k // 16, ay + (by - ay) * k // 16) for k in range(17))
        return all(apart(point, box) >= reach + GAP for point in along)

    distance = apart(middle(one), middle(other))
    if distance > 2 * STEP:
        return True
    return distance >= 2 * reach + GAP and off(one, middle(other)) and off(other, middle(one))


class _TwoForests:
    """A growing set of wires that can be split into two forests, kept by the pebble game of Lee and Streinu.

    Each wire points away from one of its nodes, and no node has more than two pointing away.
    """

    def __init__(self, width: int) -> None:
        self._width = width
        self._away: dict[Node, list[Node]] = {}

    def add(self, wire: Wire) -> bool:
        """Take the wire in, if there is room for it."""
        a, b = ((x, 0 if x in (0, self._width) else y) for x, y in wire)  # a terminal's bar is one node
        while len(self._away.setdefault(a, [])) + len(self._away.setdefault(b, [])) > 1:
            if not (self._free(a, {a, b}) or self._free(b, {a, b})):
                return False
        self._away[a].append(b)
        return True

    def _free(self, node: Node, seen: set[Node]) -> bool:
        """Turn a path round, so that one wire less points away from `node`."""
        for other in self._away[node]:
            if other not in seen:
                seen.add(other)
                if len(self._away[other]) < 2 or self._free(other, seen):
                    self._away[node].remove(other)
                    self._away[other].append(node)
                    return True
        return False
