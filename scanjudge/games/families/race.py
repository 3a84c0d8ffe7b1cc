"""Games in which a player's own cells decide whether they have won, and one more cell never undoes a win."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from scanjudge.games.board import PLAYERS, Board, Player, Position
from scanjudge.games.families.connect import holding, late_notice, surely
from scanjudge.games.rules import Game, Notice, Observed, Outcome, Proof, Route

BOTH_WON = Notice(
    "both-won", "Both players have a win, so play ran on. The sheet does not show whose came first: ask them."
)


def ids_of(routes: Iterable[Route], player: Player | None) -> tuple[str, ...]:
    """The cells of a player's routes, each once."""
    return tuple(dict.fromkeys(id for route in routes if route.player == player for id in route.ids))


def forked(
    board: Board, player: Player, branches: Sequence[tuple[str, ...]], goals: Sequence[Sequence[str]]
) -> list[Route]:
    """Each branch of a fork as a route out to the one of its goal's sides that it reaches."""
    return [
        Route(player, branch, end=next(side for side in sides if side in board.cell[branch[-1]].sides))
        for branch, sides in zip(branches, goals, strict=True)
    ]


class Race(Game):
    """However many cells are doubtful, each player's worst and best reading tell whether they matter."""

    @abstractmethod
    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        """Whether holding `cells` is a win for the player, whatever the other cells hold."""

    def outcome(self, board: Board, position: Position) -> Outcome:
        winners = [player for player in PLAYERS if self.wins(board, holding(position, player), player)]
        if len(winners) == 1:
            return Outcome("won", winners[0])
        return Outcome("doubtful" if winners else "open" if "empty" in position.values() else "drawn")

    def settle(self, board: Board, observed: Observed) -> Outcome | None:
        if not observed.doubts:
            return self.outcome(board, observed.likeliest)
        for player in PLAYERS:
            sure = surely(observed, player)
            most = sure | {id for id, marks in observed.doubts.items() if player in marks}
            if self.wins(board, sure, player) != self.wins(board, most, player):
                return None
        outcome = self.outcome(board, observed.likeliest)
        may_be_full = not surely(observed, "empty")
        may_be_open = any("empty" in marks for marks in observed.doubts.values())
        return None if outcome.status in ("open", "drawn") and may_be_full and may_be_open else outcome


class SuddenDeath(Race):
    """Players take turns, and play stops at the first winning shape."""

    stops_at_win = True

    @abstractmethod
    def winning_shape(self, board: Board, cells: set[str], player: Player) -> Proof:
        """The proof that `cells` win."""

    @abstractmethod
    def standing(self, board: Board, observed: Observed) -> Proof:
        """How things stand when nobody has won."""

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        if outcome.winner:
            return self.winning_shape(board, surely(observed, outcome.winner), outcome.winner)
        if outcome.status == "doubtful":
            x, o = (self.winning_shape(board, surely(observed, player), player) for player in PLAYERS)
            reason = f"both have a win. For X, {x.reason}; for O, {o.reason}"
            return Proof(reason, routes=x.routes + o.routes, tags={**x.tags, **o.tags})
        proof = self.standing(board, observed)
        return Proof(f"the board is full and {proof.reason}") if outcome.status == "drawn" else proof

    def hangs_on_order(self, board: Board, observed: Observed) -> bool:
        return all(self.wins(board, surely(observed, player), player) for player in PLAYERS)

    def audit(self, board: Board, position: Position) -> list[Notice]:
        outcome, warnings = self.outcome(board, position), super().audit(board, position)
        if outcome.status == "doubtful":
            return [BOTH_WON, *warnings]
        if warnings or not (winner := outcome.winner):
            return warnings
        own = holding(position, winner)
        moved_last = self.last_mover(self.lead(board, position)) == winner
        shape = self.winning_shape(board, own, winner).chain
        if moved_last and any(not self.wins(board, own - {id}, winner) for id in shape):
            return []
        return [late_notice(winner)]
