"""The rule of Hex and its close relatives: join your own two sides."""

from collections.abc import Iterable, Mapping, Sequence

from scanjudge.common.words import counted
from scanjudge.games.board import PLAYERS, Board, Mark, Player, Position, opponent
from scanjudge.games.claims import check_chain, wrong_sides
from scanjudge.games.graph import cheapest_path, reach
from scanjudge.games.rules import Claim, Game, Notice, Observed, Outcome, Proof, Route


def holding(position: Position, mark: Mark) -> set[str]:
    return {id for id, held in position.items() if held == mark}


def surely(observed: Observed, mark: Mark) -> set[str]:
    """The cells that hold the mark under every reading."""
    return holding(observed.likeliest, mark) - observed.doubts.keys()


def costs(board: Board, observed: Observed, mark: Player) -> dict[str, int]:
    """0 for a cell that surely holds the mark and 1 for one that may yet. The other mark's sure cells are left out."""
    own, closed = surely(observed, mark), surely(observed, opponent(mark))
    return {id: int(id not in own) for id in board.cell if id not in closed}


def joins(board: Board, cells: set[str], sides: Sequence[str]) -> bool:
    """Whether a chain of `cells` runs from the first side to the second."""
    return not reach(board.neighbors, board.on_side[sides[0]], cells).isdisjoint(board.on_side[sides[1]])


def chain_within(board: Board, cells: set[str], sides: Sequence[str]) -> tuple[str, ...]:
    """The shortest chain of `cells` between two sides, or () if there is none."""
    start, end = board.on_side[sides[0]], set(board.on_side[sides[1]])
    return cheapest_path(board.neighbors, start, end, dict.fromkeys(cells, 0)) or ()


def best_chain(board: Board, observed: Observed, mark: Player, sides: Sequence[str]) -> tuple[str, ...] | None:
    """The chain between two sides that needs the fewest cells beyond those that surely hold `mark`."""
    start, end = board.on_side[sides[0]], set(board.on_side[sides[1]])
    return cheapest_path(board.neighbors, start, end, costs(board, observed, mark))


def fewest_lacking(
    board: Board, observed: Observed, ways: Iterable[tuple[Player, Sequence[str]]]
) -> tuple[str, ...] | None:
    """The fewest cells that would complete any one of the `ways`, each a mark and two sides to join with it."""
    gaps = [
        tuple(id for id in path if observed.possible(id) != (mark,))
        for mark, sides in ways
        if (path := best_chain(board, observed, mark, sides))
    ]
    return min(gaps, key=len, default=None)


def late_notice(winner: str) -> Notice:
    return Notice("late-play", f"Play went on after {winner} had won, or a mark was misread.")


def lacking(lacks: Mapping[Player, tuple[str, ...] | None], unit: str = "cell") -> str:
    """In words, how far each player is from a win."""
    return ", ".join(
        f"{player} cannot connect" if ids is None else f"{player} lacks {counted(len(ids), unit)}"
        for player, ids in lacks.items()
    )


class SideToSide(Game):
    """Each player joins two sides, and one's chain shuts the other out."""

    monotone = True
    stops_at_win = True
    goals: Mapping[Player, tuple[str, str]] = {"X": ("top", "bottom"), "O": ("left", "right")}

    def outcome(self, board: Board, position: Position) -> Outcome:
        for player in PLAYERS:
            if joins(board, holding(position, player), self.goals[player]):
                return Outcome("won", player)
        return Outcome("open")

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        if winner := outcome.winner:
            start, end = self.goals[winner]
            chain = best_chain(board, observed, winner, (start, end)) or ()
            return Proof(f"a chain joins {start} and {end}", chain, (Route(winner, chain, start, end),))
        lacks = {player: fewest_lacking(board, observed, [(player, self.goals[player])]) for player in PLAYERS}
        played = {p: surely(observed, p) - board.fixed.keys() | holding(board.fixed, opponent(p)) for p in PLAYERS}
        astray = [p for p in PLAYERS if joins(board, played[p], self.goals[opponent(p)])]
        return Proof(". ".join([lacking(lacks), *(wrong_sides(p, self.goals) for p in astray)]), lacks=lacks)

    def audit(self, board: Board, position: Position) -> list[Notice]:
        return self.miscount(board, position) or self.late_play(board, position)

    def miscount(self, board: Board, position: Position) -> list[Notice]:
        """A warning if the numbers of marks cannot come from play."""
        return super().audit(board, position)

    def one_turn(self, first: str, second: str) -> bool:
        """Whether a single turn can mark both cells."""
        return False

    def late_play(self, board: Board, position: Position) -> list[Notice]:
        """Where play stops at a connection the winner moved last, and one turn less undoes the win."""
        winner = self.outcome(board, position).winner
        if not (winner and self.stops_at_win):
            return []
        own, sides = holding(position, winner), self.goals[winner]
        if self.last_mover(self.lead(board, position)) == winner:
            for first in chain_within(board, own, sides):
                detour = chain_within(board, own - {first}, sides)
                pairs = ({first, second} for second in detour if self.one_turn(first, second))
                if not detour or any(not joins(board, own - pair, sides) for pair in pairs):
                    return []
        return [late_notice(winner)]

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        return check_chain(board, observed, ids, self.goals)
