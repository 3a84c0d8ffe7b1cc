"""A game that both players have ended by passing, which a sheet does not show."""

from dataclasses import replace

from scanjudge.common.words import counted
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Position, opponent
from scanjudge.games.families.race import ids_of
from scanjudge.games.rules import Game, Notice, Observed, Outcome, Proof


class Passed(Game):
    """The board is scored as it stands."""

    def __init__(self, game: Game) -> None:
        self.game, self.name, self.title, self.marks = game, game.name, game.title, game.marks

    def build(self, spec: BoardSpec) -> Board:
        return self.game.build(spec)

    def outcome(self, board: Board, position: Position) -> Outcome:
        score = self.game.final_score(board, position)
        return Outcome("drawn") if score["X"] == score["O"] else Outcome("won", max(PLAYERS, key=score.__getitem__))

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        proof, score = (
            self.game.explain(board, observed, Outcome("open")),
            self.game.final_score(board, observed.likeliest),
        )
        leader = outcome.winner or "X"
        reason = f"both passed, at {counted(score[leader], 'point')} to {score[opponent(leader)]}"
        reason += " as the unclear cells seem" * bool(observed.doubts)
        return replace(proof, reason=reason, chain=ids_of(proof.routes, outcome.winner), score=score)

    def lead(self, board: Board, position: Position) -> int:
        return 0

    def audit(self, board: Board, position: Position) -> list[Notice]:
        return []
