"""The Twixt board: holes one unit apart, and links a knight's move long, such as `1,2-3,3`, upper end first."""

from functools import cache, lru_cache

from scanjudge.common.shapes import Disc, rectangle
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Cell, Link, Player
from scanjudge.games.geometry.frame import framed
from scanjudge.games.graph import EdgeGraph

type Hole = tuple[int, int]
STEPS = ((1, -2), (2, -1), (2, 1), (1, 2))  # the knight's moves that lead downwards
BOARD_MM = 165  # about how wide the board prints, from which the dots get their size
DOT_MM = 1.1
SIDES: dict[Player, tuple[str, str]] = {"X": ("top", "bottom"), "O": ("left", "right")}


def _name(*holes: Hole) -> str:
    return "-".join(f"{r},{c}" for r, c in holes)


def holes_of(link: str) -> tuple[str, str]:
    upper, _, lower = link.partition("-")
    return upper, lower


def may_play(player: Player, cell: Cell) -> bool:
    return not cell.sides or cell.sides[0] in SIDES[player]


def pegboard(spec: BoardSpec) -> Board:
    n = spec.size
    span = range(1, n + 1)
    borders = {
        (r, c): tuple(s for s, on in (("top", r == 1), ("right", c == n), ("bottom", r == n), ("left", c == 1)) if on)
        for r in span
        for c in span
    }
    owners = {
        hole: {p for p in PLAYERS if set(sides) <= set(SIDES[p])} for hole, sides in borders.items() if len(sides) < 2
    }
    links, neighbors = [], {hole: list[str]() for hole in owners}
    for r, c in owners:
        for end in ((r + dr, c + dc) for dr, dc in STEPS):
            if players := tuple(p for p in PLAYERS if p in owners[r, c] and p in owners.get(end, ())):
                links.append(Link(_name((r, c), end), ((c, r), (end[1], end[0])), players))
                neighbors[r, c].append(_name(end))
                neighbors[end].append(_name((r, c)))
    cells = tuple(
        Cell(_name((r, c)), (c, r), rectangle(c - 0.5, r - 0.5, 1, 1), tuple(neighbors[r, c]), borders[r, c])
        for r, c in owners
    )
    dots = tuple(Disc(cell.center, DOT_MM / 2 * n / BOARD_MM) for cell in cells)
    board = Board(spec, cells, tuple(links), art=dots, outlined=False)
    return framed(board, 0.5, n + 0.5, 1 + n / 60, span)  # the bands' round ends reach a little further


@lru_cache(maxsize=8)
def network(board: Board, player: Player) -> EdgeGraph:
    start, end = SIDES[player]
    ends = {link.id: holes_of(link.id) for link in board.links if player in link.players}
    return EdgeGraph(ends, (start, end), board.on_side[start], board.on_side[end])


@cache
def crossing(link: str) -> tuple[str, ...]:
    """The links that would cross this one, on a board with no edges."""
    r, c, end_r, end_c = map(int, link.replace("-", ",").split(","))
    return tuple(_name((r + a[0], c + a[1]), (r + b[0], c + b[1])) for a, b in _crossers((end_r - r, end_c - c)))


@cache
def _crossers(step: Hole) -> list[tuple[Hole, Hole]]:
    """The links that cross the one from 0,0 to `step`."""

    def turn(a: Hole, b: Hole, c: Hole) -> int:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    near = [((r, c), (r + dr, c + dc)) for r in range(-2, 3) for c in range(-4, 5) for dr, dc in STEPS]
    zero = 0, 0
    return [
        (a, b) for a, b in near if turn(zero, step, a) * turn(zero, step, b) < 0 > turn(a, b, zero) * turn(a, b, step)
    ]
