"""Octagons: Hex on halved octagons and the small squares between them."""

from collections.abc import Sequence
from dataclasses import replace

from scanjudge.common.shapes import Polygon
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Label, Mark, Player, Position
from scanjudge.games.families.connect import SideToSide, holding
from scanjudge.games.geometry.polygons import between
from scanjudge.games.geometry.tiling import HEX_OWNERS, Edge, border, tiled
from scanjudge.games.rules import Notice

HALF, FLAT = 169, 70  # half an octagon's width and half its side: in whole numbers, and regular to 1 part in 50,000
RIGHT_HALF = ((0, -HALF), (FLAT, -HALF), (HALF, -FLAT), (HALF, 0), (HALF, FLAT), (FLAT, HALF), (0, HALF))
SQUARE = ((HALF, FLAT), (2 * HALF - FLAT, HALF), (HALF, 2 * HALF - FLAT), (FLAT, HALF))


class Octagons(SideToSide):
    name = "octagons"
    title = "Octagons"
    rule = "Take turns to mark a half-octagon or any two squares, X first. X joins top and bottom, O left and right."
    rules = (
        "X goes first. On your turn write your mark in one half of an octagon, or in any two of the small squares.",
        "Mark a single square only if that wins, or if it is the last one.",
        "X wins by joining the top and bottom sides, and O by joining left and right. The game cannot be drawn.",
        "The halves of the octagon in row 2, column 3 are 2,3,a (top or left) and 2,3,b. "
        "The square below it and to its right is 2,3,s.",
    )
    sizes = range(2, 10)
    default_size = 8

    def build(self, spec: BoardSpec) -> Board:
        n = spec.size
        cells: dict[str, Polygon] = {}
        for r in range(1, n + 1):
            for c in range(1, n + 1):
                right, bottom = RIGHT_HALF, tuple((-y, x) for x, y in RIGHT_HALF)
                second = right if (r + c) % 2 else bottom
                parts = {"a": tuple((-x, -y) for x, y in second), "b": second} | (
                    {"s": SQUARE} if max(r, c) < n else {}
                )
                cells |= {f"{r},{c},{part}": _placed(outline, r, c) for part, outline in parts.items()}
        labels = [Label(str(k), (2 * HALF * k, HALF), (0.0, -1.0)) for k in range(1, n + 1)]
        labels += [Label(str(k), (HALF, 2 * HALF * k), (-1.0, 0.0)) for k in range(1, n + 1)]
        return replace(tiled(spec, cells, _sides(border(cells), n), HEX_OWNERS), labels=tuple(labels))

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size} × {spec.size}"

    def turns(self, position: Position, player: Player) -> int:
        """How many turns the player's marks took."""
        return len(holding(position, player)) - _squares(position, player) // 2

    def lead(self, board: Board, position: Position) -> int:
        return self.turns(position, "X") - self.turns(position, "O")

    def one_turn(self, first: str, second: str) -> bool:
        return first.endswith("s") and second.endswith("s")

    def is_turn(self, ids: Sequence[str]) -> bool:
        return [id.endswith("s") for id in ids] in ([False], [True, True])

    def miscount(self, board: Board, position: Position) -> list[Notice]:
        x, o = (self.turns(position, player) for player in PLAYERS)
        if not self.last_mover(x - o):
            message = f"{x} turns of X and {o} of O cannot come from alternate play: check the board as read."
            return [Notice("mark-count", message)]
        odd = [player for player in PLAYERS if _squares(position, player) % 2]
        if (
            not odd
            or odd == [self.outcome(board, position).winner]
            or (len(odd) == 1 and not _squares(position, "empty"))
        ):
            return []
        message = f"Squares are marked in twos, but {odd[0]} has {_squares(position, odd[0])}: check the board as read."
        return [Notice("mark-count", message)]


def _placed(outline: Polygon, r: int, c: int) -> Polygon:
    return tuple((x + 2 * HALF * c, y + 2 * HALF * r) for x, y in outline)


def _sides(edges: list[Edge], n: int) -> list[Edge]:
    """The sides meet half-way along the slanted edges at the board's corners."""
    middle = HALF * (n + 1)
    named = []
    for edge in edges:
        half = between(edge.start, edge.end)
        for a, b in ((edge.start, half), (half, edge.end)):
            x, y = (k - middle for k in between(a, b))
            side = ("right" if x > 0 else "left") if abs(x) > abs(y) else ("bottom" if y > 0 else "top")
            named.append(Edge(edge.cell, a, b, side))
    return named


def _squares(position: Position, mark: Mark) -> int:
    return sum(id.endswith("s") for id in holding(position, mark))


GAME = Octagons()
