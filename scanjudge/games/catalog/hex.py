"""Hex, also on the points of a triangle grid, and as a smaller game on a larger board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scanjudge.common.shapes import Disc, Line, Patch, Point, Polygon, Shape
from scanjudge.errors import UsageError
from scanjudge.games.board import Board, BoardSpec, Label, Mark, Player, opponent
from scanjudge.games.claims import claimant
from scanjudge.games.families.connect import SideToSide
from scanjudge.games.geometry.hexgrid import ROW, rhombus
from scanjudge.games.rules import Claim, Observed, Option

RIM = 2 / 3  # rows from the outer points to the bands, which then just clear the areas to write in
CLEARING = 0.2  # of each line of the triangle grid is left out at either end, so that marks stand on white paper
BOARD_MM = 170  # about how long a side prints, from which the points get their size


def _at(r: float, c: float) -> Point:
    return c + r / 2, r * ROW


def _along(a: Point, b: Point, parts: Sequence[float]) -> Polygon:
    return tuple((a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])) for part in parts)


def _place(id: str) -> tuple[int, int]:
    r, c = id.split(",")
    return int(r), int(c)


def _on_points(board: Board) -> Board:
    """The same cells, shown as the points of a triangle grid in a straight frame."""
    n = board.spec.size
    low, high = 1 - RIM, n + RIM
    corners = _at(low, low), _at(low, high), _at(high, high), _at(high, low)
    art: list[Shape] = [Patch(corners, 1.0), Line(corners, 0.45, closed=True)]
    for cell in board.cells:
        if cell.id not in board.fixed:
            art.append(Disc(cell.center, 0.6 * n / BOARD_MM))
            for other in (board.cell[id] for id in cell.neighbors if id > cell.id or id in board.fixed):
                far = 1 - CLEARING * (1.8 if other.id in board.fixed else 1)
                art.append(Line(_along(cell.center, other.center, (CLEARING, far)), 0.4))
    steps = [k / 40 for k in range(41)]  # the page keeps clear of a band point by point
    names = "top", "right", "bottom", "left"
    paths = {name: _along(corners[k], corners[(k + 1) % 4], steps) for k, name in enumerate(names)}
    return replace(
        board,
        sides=tuple(replace(side, path=paths[side.name]) for side in board.sides),
        labels=(
            *(Label(str(k), _at(high, k), (0.58, 1.0)) for k in range(1, n + 1)),
            *(Label(str(k), _at(k, low), (-1.2, 0.0)) for k in range(1, n + 1)),
        ),
        art=(*art, *board.art),
        outlined=False,
    )


def _filled_in(board: Board, inner: int) -> Board:
    """X's bottom side and O's right side brought in to row and column `inner`. The corner between them is shaded."""
    fixed: dict[str, Mark] = {}
    for id in board.cell:
        r, c = _place(id)
        if max(r, c) > inner:
            fixed[id] = "X" if c <= inner else "O" if r <= inner else "empty"
    dead = [board.cell[id].polygon for id, mark in fixed.items() if mark == "empty"]
    shading: list[Shape] = [Patch(cell, 0.72) for cell in dead]
    shading += [Line(cell, 0.45, closed=True) for cell in dead]
    return replace(board, fixed=fixed, art=tuple(shading))


class Hex(SideToSide):
    name = "hex"
    title = "Hex"
    rule = "Take turns to mark any empty cell, X first. X joins top and bottom, O joins left and right, edge to edge."
    rules = (
        "X goes first. Take turns to write your mark in any empty cell, next to your other marks or not.",
        "X wins by joining the top and bottom sides with a chain of X. O wins by joining left and right with O.",
        "Two cells are joined only if they share an edge. A corner cell lies on both its sides.",
        "A game of Hex cannot be drawn: on a full board exactly one player has a chain.",
    )
    sizes = range(3, 20)
    default_size = 5
    options = (
        Option("intersections", "Play on the points of a triangle grid."),
        Option("inner", "Play a smaller game of this size, with the other rows and columns filled in.", 5),
    )

    def build(self, spec: BoardSpec) -> Board:
        board, inner = rhombus(spec), spec.option("inner")
        if inner and not 3 <= inner < spec.size:
            raise UsageError(
                f"The inner board cannot be {inner} on size {spec.size}: choose from 3 to {spec.size - 1}."
            )
        board = _filled_in(board, inner) if inner else board
        return _on_points(board) if spec.option("intersections") else board

    def caption(self, spec: BoardSpec) -> str:
        inner = spec.option("inner")
        return f"{self.title} {f'{inner} × {inner} on ' if inner else ''}{spec.size} × {spec.size}"

    def rule_for(self, spec: BoardSpec) -> str:
        if spec.option("intersections"):
            return "Take turns to mark a free point, X first. X joins top and bottom, O left and right, along lines."
        return self.rule

    def rules_for(self, spec: BoardSpec) -> tuple[str, ...]:
        rules = list(self.rules)
        if spec.option("intersections"):
            rules[0] = "X goes first. Take turns to write your mark on any free point, next to your other marks or not."
            rules[2] = "Two points are joined only if a line runs between them. A corner lies on both its sides."
        if spec.option("inner"):
            rules.append("The printed marks are already played, so a chain need only reach them. Grey is out of play.")
        return tuple(rules)

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        """A chain that reaches the printed marks runs on through them."""
        inner, down = board.spec.option("inner"), claimant(observed, ids) == "X"
        outer = range(inner + 1, board.spec.size + 1)
        for r, c in map(_place, ids):
            if inner and (r if down else c) >= inner >= (c if down else r):
                rest = (f"{k},{c}" if down else f"{r},{k}" for k in outer)
                return super().check_claim(board, observed, tuple(dict.fromkeys((*ids, *rest))))
        return super().check_claim(board, observed, ids)

    def side_lines(self, board: Board, player: Player) -> dict[str, set[str]]:
        """The cells in play along each of the player's sides."""
        last = board.spec.option("inner") or board.spec.size
        lines = {"top": (0, 1), "bottom": (0, last), "left": (1, 1), "right": (1, last)}
        cells = [id for id in board.cell if id not in board.fixed]
        return {
            side: {id for id in cells if _place(id)[lines[side][0]] == lines[side][1]} for side in self.goals[player]
        }

    def bridge_in(self, board: Board, observed: Observed, claim: Claim) -> str:
        """A sentence, if the flaw of a claim is a gap that two empty cells span, to the next mark or to a side."""
        player = claimant(observed, claim.ids)
        if any(observed.likeliest[id] != player for id in claim.flaw):
            return ""
        if len(claim.flaw) == 2:
            gaps = [("That gap is a bridge", claim.flaw[0], set(board.neighbors[claim.flaw[1]]))]
        elif all(line.intersection(claim.ids) for line in self.side_lines(board, opponent(player)).values()):
            return ""  # its flaw is that it joins the wrong sides
        else:
            sides = [each for each in self.side_lines(board, player).items() if each[1].isdisjoint(claim.ids)]
            gaps = [(f"{id} has a bridge to it", id, line) for _, line in sides[:1] for id in claim.ids]
        for words, id, beyond in gaps:
            cells = sorted((other for other in board.neighbors[id] if other in beyond), key=_place)
            if len(cells) == 2 and id not in beyond and all("empty" in observed.possible(cell) for cell in cells):
                return f"{words}, by {cells[0]} or {cells[1]}."
        return ""


class HexAcross(Hex):
    """On somebody else's board, where X's sides may be the first and last column."""

    goals: Mapping[Player, tuple[str, str]] = {"X": ("left", "right"), "O": ("top", "bottom")}


GAME, ACROSS = Hex(), HexAcross()
