"""Cells that need no thought (Hayward, Arneson and Henderson).

A cell's *reach* is what a mark there would touch, directly or through the player's groups. A cell is *dead* if all
that it reaches reach each other anyway. A cell *covers* another if it reaches all that the other does. Two cells that
cover each other are *captured*: the player answers one with the other, and so has as good as both.
"""

from typing import NamedTuple

from scanjudge.solving.grid import Grid, members


class Capture(NamedTuple):
    """`own` is what the player held when these two were captured."""

    first: int
    second: int
    own: int


class Filled(NamedTuple):
    """A position with no dead or captured cell left. All but `empty` have an entry for each player."""

    own: list[int]
    empty: int
    captures: list[list[Capture]]
    reaches: list[dict[int, int]]


def reaches(grid: Grid, own: int, empty: int) -> dict[int, int]:
    """For each empty cell: itself, and the empty cells and sides that it reaches."""
    wanted, near = empty | grid.sides, grid.near
    reach = {cell: near[cell] & wanted | 1 << cell for cell in members(empty)}
    for _, touched in grid.groups(own):
        touched &= wanted
        for cell in members(touched & empty):
            reach[cell] |= touched
    return reach


def fill_in(grids: tuple[Grid, Grid], own: list[int], empty: int) -> Filled:
    """Captured cells go to their captor, and dead ones to nobody. The winner stays the same."""
    own, player, quiet = list(own), 0, 0
    filled = Filled(own, empty, [[], []], [{}, {}])
    while quiet < 2:
        grid, before = grids[player], empty
        reach = filled.reaches[player] = reaches(grid, own[player], empty)
        twins: dict[int, int] = {}
        for cell, reached in reach.items():
            if reached & grid.sides != grid.sides and all(
                reach[other] & reached == reached for other in members(reached & before)
            ):
                empty ^= 1 << cell
            elif (twin := twins.pop(reached, None)) is None:
                twins[reached] = cell
            else:
                filled.captures[player].append(Capture(twin, cell, own[player]))
                own[player] |= 1 << twin | 1 << cell
                empty ^= 1 << twin | 1 << cell
        player, quiet = 1 - player, quiet + 1 if empty == before else 0
    return filled._replace(empty=empty)


def cover_of(cell: int, reach: dict[int, int], among: int) -> int | None:
    """Another cell that covers this one."""
    reached = reach[cell]
    return next((other for other in members(reached & among ^ 1 << cell) if reach[other] & reached == reached), None)
