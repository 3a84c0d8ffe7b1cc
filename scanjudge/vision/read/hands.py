"""A board's cells as two players' hands: in X and O, in two other signs, or in two colours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import PLAYERS, Mark, Player
from scanjudge.games.rules import Notice
from scanjudge.judging.reading import LOST_PENCIL, NOT_X_AND_O, ONE_COLOUR, ONE_SIDED, Kinds
from scanjudge.sheets.layout import Layout
from scanjudge.vision.read.doubt import (
    BARELY,
    BROKEN,
    FOREIGN,
    SAME_COLOUR,
    SAME_SIGN,
    STEADY_COLOUR,
    SURE,
    WHITE,
    WIPED,
    Held,
    sure_from,
    weigh,
)
from scanjudge.vision.read.groups import centers_of, distances, grouped, halves, lone, name_of, to_fellows
from scanjudge.vision.read.summary import Summary

OWNERS: dict[str, Player] = {"black": "X", "blue": "X", "white": "O", "red": "O"}
"""What the sheets print."""
FEWEST_TO_COMPARE = 5  # marks of one kind, below which the lack of the other kind says nothing
PEN_WEIGHT = 0.15  # how much the pen counts beside the shape, in telling two players' signs apart


@dataclass(frozen=True)
class Cells:
    held: dict[str, Held]
    troubles: tuple[Notice, ...] = ()
    kinds: Kinds | None = None
    numbers: Mapping[str, tuple[int, ...]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Page:
    """`chances` holds the probability of each of the sheet's CLASSES, for every cell. The last three are of its ink."""

    ids: list[str]
    chances: Mapping[str, Array]
    allowed: tuple[Mark, ...]
    hues: Array
    darkness: Array
    pieces: Array

    def count(self, *names: str) -> int:
        return int((sum(self.chances[name] for name in names) > np.float32(0.5)).sum())

    def weighed(self, sure: Array | float = SURE, **chances: Array) -> dict[str, Held]:
        """Each cell, given the probabilities of the marks other than "empty". What is left over could be anything."""
        columns = [chances.get(mark, self.chances["empty"] * (mark == "empty")) for mark in self.allowed]
        rows = zip(self.ids, np.stack(np.broadcast_arrays(sure, *columns), axis=1).tolist(), strict=True)
        return {id: weigh(dict(zip(self.allowed, row, strict=True)), self.allowed, bar) for id, (bar, *row) in rows}

    def two_kinds(self, groups: Sequence[Array], names: tuple[str, str], assumed: bool) -> Cells:
        """The first group as X and the second as O. Whatever else is on the board could be anything."""
        first, second = (tuple(self.ids[k] for k in group) for group in groups)
        held = self.weighed()
        for mark, ids in zip(PLAYERS, (first, second), strict=True):
            held |= dict.fromkeys(ids, (mark, (mark,) if assumed else PLAYERS))
        return Cells(held, (), Kinds((first, second), names, assumed))

    def two_colours(self, groups: Mapping[str, Array], ours: bool) -> Cells:
        """Our sheets name both colours. On another board, one that is X's or O's is enough."""
        one, other = sorted(groups, key=lambda name: ("X", None, "O").index(OWNERS.get(name)))
        owners = OWNERS.get(one), OWNERS.get(other)
        assumed = owners == PLAYERS if ours else owners[0] != owners[1]
        return self.two_kinds((groups[one], groups[other]), (one, other), assumed)


def has_lost_pencil(page: Page, cells: Summary, clipped: float, ours: bool) -> bool:
    """A filter that has `clipped` the paper to white, and left marks pale or in pieces, may have taken others whole."""
    chances = page.chances
    likeliest = np.max([chances[name] for name in ("X", "O", "sign")], axis=0)
    if likeliest.max() < (1 - SURE if ours else SURE):  # not played on: another's board may have pale labels
        return False
    barely = np.quantile(page.darkness[likeliest >= min(0.3, likeliest.max())], 0.1) < BARELY
    marks = (chances["X"] + chances["O"] > 0.5) & ~cells.tagged("numbered", 0.1)
    lost, bare = chances["lost"].sum(), chances["lost"] + chances["empty"]
    specks = page.pieces @ bare / (bare.sum() + 1)  # of a dither, or of printed labels
    in_pieces = (page.pieces[marks] > 2 + 2 * specks).sum() > max(1, BROKEN * marks.sum())
    return bool((clipped > WHITE and (barely or in_pieces)) or lost * max(clipped, 0.1) > WIPED * bare.sum())


def read_hands(page: Page, cells: Summary, layout: Layout, clipped: float) -> Cells:
    chances, lost = page.chances, has_lost_pencil(page, cells, clipped, layout.ours)
    lost &= clipped > 0.1 or not cells.numbered.any()  # small digits look like marks that a filter has broken up
    page = replace(page, chances={**chances, "empty": chances["empty"] + chances["lost"] * (not lost)})
    if not layout.ours and page.count("filled", "counter") > 2 * page.count("X", "sign"):
        pieces = chances["filled"] + chances["counter"] + chances["O"]  # a ring is a white stone
        return _coloured(page, pieces, np.where(chances["O"][:, None] > 0.5, 1.0, cells.colour), layout)
    if layout.counters or page.count("filled") > max(1, 2 * page.count("X", "O", "sign")):
        return _coloured(page, chances["counter" if layout.counters else "filled"], cells.colour, layout)
    read = _written(page, cells, layout.ours)
    if lost:
        held = {id: (mark, page.allowed if mark == "empty" else rest) for id, (mark, rest) in read.held.items()}
        return replace(read, held=held, troubles=(*read.troubles, LOST_PENCIL))
    return read


def _written(page: Page, cells: Summary, ours: bool) -> Cells:
    chances, written = page.chances, cells.chance("written")
    x, o = chances["X"], chances["O"]
    held = page.weighed(sure_from(x, o, cells), X=x, O=o, neutral=chances["filled"])
    (fewer, more), foreign = sorted(map(page.count, PLAYERS)), is_foreign(chances, cells)
    if foreign or _lopsided(more, fewer):
        if "neutral" not in page.allowed and (groups := two_signs(cells, _signs(chances, cells))):
            return replace(page.two_kinds(groups, ("", ""), False), troubles=(NOT_X_AND_O,))
        if foreign:
            held = {id: (mark, rest if rest == ("empty",) else page.allowed) for id, (mark, rest) in held.items()}
            return Cells(held, (NOT_X_AND_O,))
        ghosts = cells.tagged("rubbed") | cells.tagged("through") | (written > 1 - SURE)
        traces = [id for id, ghost in zip(page.ids, ghosts, strict=True) if ghost and held[id][0] == "empty"]
        if len(traces) > (more - fewer) / 2:  # the missing marks may be among them
            return Cells(held | dict.fromkeys(traces, ("empty", page.allowed)), (ONE_SIDED,))
    return _with_assumed_kinds(page, cells, held) if ours else Cells(held)


def _with_assumed_kinds(page: Page, cells: Summary, held: dict[str, Held]) -> Cells:
    """If many marks are no plain X or O by themselves, as with the initials K and D, their owners are only inferred."""
    signs = _signs(page.chances, cells)
    ids = [[id for id, (_, possible) in held.items() if possible == (player,)] for player in PLAYERS]
    if not all(ids) or signs @ (cells.sign[:, 2] > 1 - SURE) <= FOREIGN * signs.sum():
        return Cells(held)
    for group in two_signs(cells, signs) or ():
        members = [page.ids[k] for k in group]
        if len(owners := [player_ids for player_ids in ids if not set(player_ids).isdisjoint(members)]) == 1:
            owners[0] += [id for id in members if len(held[id][1]) > 1]
    held = {id: (mark, page.allowed if len(possible) > 1 else possible) for id, (mark, possible) in held.items()}
    return Cells(held, (), Kinds((tuple(ids[0]), tuple(ids[1])), ("", ""), assumed=True))


def is_foreign(chances: Mapping[str, Array], cells: Summary) -> bool:
    """Whether the page is played in something other than X and O."""
    signs = _signs(chances, cells).sum()
    return bool(signs - (chances["X"] + chances["O"]).sum() > max(2.5, FOREIGN * signs))


def _signs(chances: Mapping[str, Array], cells: Summary) -> Array:
    """How likely each cell is to hold a sign: X, O, a player's own, or a lone one."""
    alone = chances["unknown"] * cells.chance("written") * cells.sign[:, 2]
    return np.asarray(chances["X"] + chances["O"] + chances["sign"] + alone)


def two_signs(cells: Summary, signs: Array) -> list[Array] | None:
    """The rows of each, if the likely `signs` fall into two groups that are each of one shape, and took turns."""
    rows = np.flatnonzero(signs > 0.5)
    if len(rows) < 4:
        return None
    points = np.c_[cells.shape, PEN_WEIGHT * cells.pen][rows]
    first = halves(points)
    if min(first.sum(), (~first).sum()) < 2:
        return None
    apart = distances(points, points) + np.diag(np.full(len(rows), np.inf))
    own, across = (
        np.sort(np.where(mask, apart, np.inf)) for mask in (first[:, None] == first, first[:, None] != first)
    )
    company = own[:, : 1 + (len(rows) > 8)].mean(axis=1)
    firm = company < np.minimum(SAME_SIGN, 0.8 * across[:, 0])
    one, other, left = rows[firm & first], rows[firm & ~first], (~firm).sum()
    in_turn = min(len(one), len(other)) > 0 and abs(len(one) - len(other)) <= 1 + left + len(rows) // 20
    return sorted((one, other), key=len, reverse=True) if in_turn and left <= len(rows) / 5 else None


def _coloured(page: Page, chance: Array, colours: Array, layout: Layout) -> Cells:
    plain = np.flatnonzero(chance >= SURE)
    centers = centers_of(colours[plain], SAME_COLOUR)
    names = list(map(name_of, centers))
    sizes = {name: len(rows) for name, rows in grouped(colours[plain], centers, names).items()}
    dark = sizes.get("black", 0) + sizes.get("blue", 0)
    if "blue" in sizes and 2 * max(sizes.get("red", 0), sizes.get("white", 0)) >= dark:  # X has two pens
        names = ["blue" if name == "black" else name for name in names]
    groups = {name: plain[rows] for name, rows in grouped(colours[plain], centers, names).items()}
    groups = {name: rows[to_fellows(colours[rows], rows >= 0) < SAME_COLOUR] for name, rows in groups.items()}
    if layout.counters and (rows := groups.get("white", plain[:0])).size:  # a silver coin is only a little duller
        dulled = np.minimum(colours[rows], np.median(colours[rows], axis=0))
        groups["white"] = rows[~lone(dulled, rows >= 0, STEADY_COLOUR)]
    groups = {name: rows for name, rows in groups.items() if rows.size}
    green = groups.pop("green", ()) if "neutral" in page.allowed else ()
    neutral: dict[str, Held] = {page.ids[k]: ("neutral", ("neutral",)) for k in green}
    held = page.weighed() | neutral
    largest, second, third = [*map(len, groups.values()), 0, 0, 0][:3]
    if not layout.ours and largest >= 3 and largest > 4 * second:  # the other's may have passed for empty cells
        return Cells({id: (mark, page.allowed) for id, (mark, _) in held.items()}, (ONE_COLOUR,))
    if not layout.counters and _lopsided(largest, second):
        return Cells(page.weighed(), (ONE_COLOUR,))
    if second > 2 * third:  # a third colour could as well be the second player's
        read = page.two_colours(dict(list(groups.items())[:2]), layout.ours)
        return replace(read, held=read.held | neutral)
    for name in list(groups)[: largest > 2 * third]:
        if owner := OWNERS.get(name):
            held |= {page.ids[k]: (owner, (owner,)) for k in groups[name]}
    return Cells(held)


def _lopsided(more: int, fewer: int) -> bool:
    return more >= FEWEST_TO_COMPARE and more > 4 * fewer
