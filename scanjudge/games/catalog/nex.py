"""Nex: Hex with a third, neutral mark."""

from collections import Counter

from scanjudge.games.board import Board, BoardSpec, Position
from scanjudge.games.families.connect import SideToSide
from scanjudge.games.geometry.hexgrid import rhombus
from scanjudge.games.rules import Notice


class Nex(SideToSide):
    name = "nex"
    title = "Nex"
    rule = (
        "Add your mark and a big dot, or turn two dots into your marks and a mark into a dot. "
        "X joins top and bottom, O left and right."
    )
    rules = (
        "X goes first, and wins by joining top and bottom. O wins by joining left and right.",
        "A neutral mark is a large filled dot. It belongs to no chain.",
        "On your turn, write your mark in one empty cell and a neutral dot in another.",
        "Or trade: turn two neutral dots into your marks, and another of your marks into a dot. "
        "Use a pencil and rub out well, or play with counters.",
        "With one empty cell left and at most one dot, just mark that cell. "
        "With no empty cell and one dot, turn the dot into your mark.",
    )
    sizes = range(3, 20)
    default_size = 11
    marks = ("empty", "X", "O", "neutral")
    marks_stay = False

    def build(self, spec: BoardSpec) -> Board:
        return rhombus(spec)

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size} × {spec.size}"

    def miscount(self, board: Board, position: Position) -> list[Notice]:
        """Each turn gains its player one mark, and adds a dot or takes one away."""
        counts = Counter(position.values())
        x, o, dots = counts["X"], counts["O"], counts["neutral"]
        if self.last_mover(x - o) and (not counts["empty"] or (dots <= x + o and (x + o - dots) % 2 == 0)):
            return []
        message = f"{x} X, {o} O and {dots} neutral cannot come from turns of Nex: check the board as read."
        return [Notice("mark-count", message)]

    def one_turn(self, first: str, second: str) -> bool:
        return True


GAME = Nex()
