"""Join: connect your two segments of a six-sided map's border."""

from dataclasses import replace

from scanjudge.games.board import Board, BoardSpec
from scanjudge.games.families.connect import SideToSide
from scanjudge.games.geometry.segments import SIZES, map_note, segmented
from scanjudge.games.rules import Observed, Outcome, Proof


class Join(SideToSide):
    name = "join"
    title = "Join"
    rule = "Take turns to mark any empty cell, X first. X joins the two black borders, O joins the two white ones."
    rules = (
        "X goes first. Take turns to write your mark in any empty cell.",
        "The border is cut into four segments. X wins by joining the two black ones, and O by joining the two white.",
        "Two cells are joined only if they share an edge. A cell in which two segments meet touches both.",
        "You may play on until the board is full: exactly one player will have a chain.",
    )
    sizes = SIZES
    default_size = 7
    seeded = "optional"
    stops_at_win = False

    def build(self, spec: BoardSpec) -> Board:
        return segmented(spec, ("top", "right", "bottom", "left"))

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size}{map_note(spec)}"

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        proof = super().explain(board, observed, outcome)
        return replace(proof, reason=f"a chain joins {outcome.winner}'s two segments") if outcome.winner else proof


GAME = Join()
