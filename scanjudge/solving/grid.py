"""The board as the search sees it. A set of cells is an integer, with a bit for each cell and one for each own side."""

from collections.abc import Callable, Iterator

STEPS = (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)


def members(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def fewest(cells: int, enough: Callable[[int], bool]) -> int:
    """Some of the cells, with none to spare, that are still `enough`."""
    if not cells or enough(0):
        return 0
    for cell in members(cells):
        if enough(cells ^ 1 << cell):
            cells ^= 1 << cell
    return cells


class Grid:
    """One player's board. The cells are numbered in reading order, and the two sides follow them."""

    def __init__(self, size: int, down: bool) -> None:
        places = [(r, c) for r in range(size) for c in range(size)]
        self.start, self.end = len(places), len(places) + 1
        self.sides = 3 << self.start
        self.names = [f"{r + 1},{c + 1}" for r, c in places] + (["top", "bottom"] if down else ["left", "right"])
        self.near = [
            sum(1 << (r + dr) * size + c + dc for dr, dc in STEPS if 0 <= r + dr < size and 0 <= c + dc < size)
            for r, c in places
        ] + [0, 0]
        for cell, (r, c) in enumerate(places):
            for side, line in ((self.start, 0), (self.end, size - 1)):
                if (r if down else c) == line:
                    self.near[cell] |= 1 << side
                    self.near[side] |= 1 << cell

    def around(self, cells: int, through: int) -> int:
        """The cells, and all that they touch, directly or along cells of `through`."""
        near, todo = self.near, cells
        while todo:
            lowest = todo & -todo
            fresh = near[lowest.bit_length() - 1] & ~cells
            cells |= fresh
            todo = todo ^ lowest | fresh & through
        return cells

    def groups(self, own: int) -> Iterator[tuple[int, int]]:
        """Each group of `own`, and the same with all that it touches."""
        while own:
            reach = self.around(own & -own, own)
            yield reach & own, reach
            own &= ~reach
