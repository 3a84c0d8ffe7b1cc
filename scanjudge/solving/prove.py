"""From a position to a certificate that has passed the checker."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from scanjudge.games.board import PLAYERS, Player, opponent
from scanjudge.solving.checker import FORMAT, VERSION, Certificate, Marks, Refused, Steps, check
from scanjudge.solving.connection import solve_connection
from scanjudge.solving.exchange import find_immediate_win
from scanjudge.solving.grid import Grid, members
from scanjudge.solving.links import Links
from scanjudge.solving.search import Search, Win
from scanjudge.solving.steps import Prover, written

WORK = 8_000_000  # what an effort of 1 allows: a few seconds


class Proved(NamedTuple):
    """`text` is the certificate, if anything is proved. `finished` says that more effort would prove no more."""

    text: str | None
    checked: Certificate | None
    finished: bool


def prove(size: int, x_sides: str, marks: Marks, effort: float = 1) -> Proved:
    """A player's win is looked for in the reading that is worst for that player."""
    grids = Grid(size, x_sides == "rows"), Grid(size, x_sides != "rows")
    readings = [worst_for(player, grids[0], marks) for player in PLAYERS]
    results: dict[tuple[int, int], list[Win | None]] = {}
    proofs: list[dict[str, Any]] = []
    left = WORK * effort
    for player, reading in enumerate(readings):
        if reading not in results:
            search = Search(grids, reading, left / (len(set(readings)) - len(results)))
            results[reading] = search.run()
            left -= search.work
        wins = [win for win in results[reading] if win and win.player == player]
        win = min(wins, key=lambda win: win.move is not None, default=None)
        if win and win.move is None:
            proofs.append({"winner": PLAYERS[player], "first": None, "steps": written(win.step)})
            break
        grid = grids[player]
        if move := find_immediate_win(grid.around, grid.sides, reading[player] | grid.sides, reading[1 - player]):
            first = grid.names[move.bit_length() - 1]  # the search returns any win, not the shortest
            chain = {"rule": "chain", "ends": grid.names[grid.start :], "via": [first]}
            proofs.append({"winner": PLAYERS[player], "first": first, "steps": [chain]})
        elif win and win.move is not None:
            proofs.append({"winner": PLAYERS[player], "first": grid.names[win.move], "steps": written(win.step)})
    if not proofs:
        return Proved(None, None, all(map(all, results.values())))
    position = {
        **{mark.lower(): [id for id, held in marks.items() if set(held) == {mark}] for mark in PLAYERS},
        "unclear": {id: list(held) for id, held in marks.items() if len(set(held)) > 1},
    }
    data = {"format": FORMAT, "version": VERSION, "size": size, "x_sides": x_sides, **position, "proofs": proofs}
    text = json.dumps(data, separators=(",", ":")).replace('{"rule"', '\n{"rule"') + "\n"
    try:
        return Proved(text, check(text), all(map(all, results.values())))
    except Refused:  # too long to check
        return Proved(None, None, False)


class Decision(NamedTuple):
    """`area` is set if the connection `holds`. `decisive` has the doubtful cells that it needs if it may hold."""

    holds: bool | None
    area: tuple[str, ...] = ()
    decisive: tuple[str, ...] = ()


class LinkFinder:
    """The links that a player has as the board stands, in the reading that is worst for that player."""

    def __init__(self, size: int, x_sides: str, marks: Marks, player: Player, effort: float = 1) -> None:
        self._position = size, x_sides == "rows", marks, player
        self._grid = grid = Grid(size, (x_sides == "rows") == (player == "X"))
        self._worst, self._best = (
            ((x if player == "X" else o) | grid.sides, (1 << grid.start) - 1 & ~x & ~o)
            for x, o in (worst_for(each, grid, marks) for each in (player, opponent(player)))
        )
        self._own, self._work_limit = self._worst[0], WORK * effort / 6
        self._links = Links(grid, *self._worst, self._work_limit, all_of_them=True)

    def areas(self, one: str, other: str) -> list[tuple[str, ...]]:
        """The area of each link between two of the player's marks or sides, the smallest first. Each is checked."""
        a, b = map(self._grid.names.index, (one, other))
        start, end = self._links.place[a], self._links.place[b]
        ways = {0: None} if start == end else self._links.linked[start].get(end, {})
        areas = []
        for way in ways.values():
            step = Prover(self._grid, self._own).chain(1 << a | 1 << b, way, self._own)
            checked = Steps(*self._position, written(step))
            link = checked.links[-1]
            if not link.needs and set(checked.named(link.ends)) == {one, other}:
                areas.append(tuple(checked.named(sum(link.parts.values()))))
        return sorted(areas, key=len)

    def decide_connection(self, ends: Iterable[str], work_share: float) -> Decision:
        """Decide whether the player connects all `ends` when moving second.

        True and False hold in every reading. It is None if the readings differ or `work_share` of the limit runs out.
        """
        terminals = sum({1 << self._grid.names.index(end) for end in ends})
        work_limit = self._work_limit * work_share / len({self._worst, self._best})
        connection = solve_connection(self._grid, terminals, *self._worst, work_limit)
        if connection and connection.holds:
            return Decision(True, self._get_ids(connection.area))
        if self._best != self._worst:
            connection = solve_connection(self._grid, terminals, *self._best, work_limit)
        if connection and connection.holds:
            needed = self._best[0] & ~self._own | connection.area & ~self._worst[1]
            return Decision(None, decisive=self._get_ids(needed))
        return Decision(False if connection else None)

    def _get_ids(self, cells: int) -> tuple[str, ...]:
        return tuple(self._grid.names[cell] for cell in members(cells))


def worst_for(player: Player, grid: Grid, marks: Marks) -> tuple[int, int]:
    """X's cells and O's."""
    own = theirs = 0
    for cell, name in enumerate(grid.names):
        held = set(marks.get(name, ("empty",)))
        own |= (held == {player}) << cell
        theirs |= bool(held - {player, "empty"}) << cell
    return (own, theirs) if player == "X" else (theirs, own)
