"""Gale, sold as Bridg-It. Each spot `r,c` has two links that cross: X's is `r,c,x` and O's is `r,c,o`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from scanjudge.common.shapes import Disc, Point
from scanjudge.errors import UsageError
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Link, Mark, Player, Position, opponent
from scanjudge.games.families.connect import lacking
from scanjudge.games.families.links import Holding, LinkGame
from scanjudge.games.geometry.frame import framed
from scanjudge.games.graph import EdgeGraph
from scanjudge.games.rules import Claim, Notice, Observed, Outcome, Proof

BOARD_MM = 168  # about how wide the board prints, from which the dots get their size
RIM = 0.3  # from the outer dots to the bands


def _spots(n: int) -> list[tuple[int, int]]:
    return [(r, c) for r in range(1, 2 * n) for c in range(1, 2 * n) if (r + c) % 2 == 0]


def _ends(r: int, c: int, player: Player) -> tuple[Point, Point]:
    upright = (r % 2 == 1) == (player == "X")
    return ((c, r - 1), (c, r + 1)) if upright else ((c - 1, r), (c + 1, r))


def _link(spot: str, player: Player) -> str:
    return f"{spot},{player.lower()}"


@lru_cache(maxsize=32)
def _network(n: int, player: Player) -> EdgeGraph:
    sides, axis = (("top", "bottom"), 1) if player == "X" else (("left", "right"), 0)

    def node(dot: Point) -> str:
        return sides[0] if dot[axis] == 0 else sides[1] if dot[axis] == 2 * n else str(dot)

    dots = {_link(f"{r},{c}", player): _ends(r, c, player) for r, c in _spots(n)}
    return EdgeGraph({id: (node(a), node(b)) for id, (a, b) in dots.items()}, sides, sides[:1], sides[1:])


class Gale(LinkGame):
    name = "gale"
    title = "Gale"
    rule = (
        "Take turns to link two neighbouring dots, never across a link. "
        "X (solid dots) joins top and bottom, O (rings) left and right."
    )
    rules = (
        "X has the solid dots and O has the rings. X goes first.",
        "On your turn draw one straight line between two of your dots that are next to each other in a row or a "
        "column. Do not draw along the rim of the board.",
        "Your line may not cross one of your opponent's.",
        "X wins by joining the top and bottom rows of dots with a chain of lines. O wins by joining left and right.",
        "A game of Gale cannot be drawn: when no line is left to draw, exactly one player has a chain.",
    )
    sizes = range(2, 13)
    default_size = 5

    def build(self, spec: BoardSpec) -> Board:
        n = spec.size
        links = tuple(Link(_link(f"{r},{c}", p), _ends(r, c, p), (p,)) for r, c in _spots(n) for p in PLAYERS)
        dots = {end: link.players[0] for link in links for end in link.ends}
        mm = 2 * n / BOARD_MM
        rim = max(RIM, 4.0 * mm)
        art = tuple(Disc(at, 1.7 * mm) if p == "X" else Disc(at, 1.5 * mm, width=0.7) for at, p in dots.items())
        return framed(Board(spec, (), links, art=art), -rim, 2 * n + rim, rim + 0.5, range(1, 2 * n))

    def network(self, board: Board, player: Player) -> EdgeGraph:
        return _network(board.spec.size, player)

    def crossing(self, board: Board, id: str) -> Iterable[str]:
        return (_link(id[:-2], opponent(board.link[id].players[0])),)

    def unfinished(self, board: Board, observed: Observed, held: dict[Player, Holding]) -> Outcome:
        return Outcome("open")

    def explain_open(self, board: Board, observed: Observed, held: dict[Player, Holding]) -> Proof:
        lacks: dict[Player, tuple[str, ...] | None] = {}
        for player in PLAYERS:
            network, blocks = self.network(board, player), held[opponent(player)].safe
            free = (id for id in network.ends if blocks.isdisjoint(self.crossing(board, id)))
            cost = {id: int(id not in held[player].safe) for id in free}
            path = network.cheapest(cost)
            lacks[player] = path and tuple(id for id in path if cost.get(id))
        return Proof(lacking(lacks, "link"), lacks=lacks)

    def lead(self, board: Board, position: Position) -> int:
        return sum(1 if link.players[0] == "X" else -1 for link in board.links if position[link.id] == "drawn")

    def audit(self, board: Board, position: Position) -> list[Notice]:
        counts = Counter(link.players[0] for link in board.links if position[link.id] == "drawn")
        x, o = counts["X"], counts["O"]
        warnings = self.crossings(board, position)
        if not self.last_mover(x - o):
            message = f"{x} links of X and {o} of O cannot come from alternate play: check the board as read."
            return [*warnings, Notice("mark-count", message)]
        return [*warnings, *self.late_play(board, position, x - o)]

    def won_in_one_turn(self, board: Board, position: Position, winner: Player) -> bool:
        network = self.network(board, winner)
        own = {id for id in network.ends if position[id] == "drawn"}
        return any(not network.joined((own - {id}).__contains__) for id in own)

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        def chain(player: Player) -> list[str]:
            return [_link(id[:-2], player) for id in ids]

        likely = max(PLAYERS, key=lambda player: sum(observed.likeliest[id] == "drawn" for id in chain(player)))
        return self.check_links(board, observed, chain, likely)

    def identify(self, board: Board, word: str, mark: Mark | None = None) -> str | None:
        """A bare spot stands for the link of the player who is said to have it. A claim reads it for both players."""
        if word in board.link:
            if mark in PLAYERS and mark not in board.link[word].players:
                raise UsageError(f"{word} is not {mark}'s link: say {word[:-2]} for {mark}'s link at that spot.")
            return word
        if _link(word, "X") not in board.link:
            if re.fullmatch("[0-9]{1,2},[0-9]{1,2}", word):
                raise UsageError(
                    f"{word} is not a spot of {self.caption(board.spec)}: give the row and column of a link's middle, "
                    f"both odd or both even, from 1 to {2 * board.spec.size - 1}."
                )
            return None
        if mark not in (None, *PLAYERS):
            raise UsageError(f"There are two links at {word}: say {word},x for X's or {word},o for O's.")
        return _link(word, "O" if mark == "O" else "X")


GAME = Gale()
