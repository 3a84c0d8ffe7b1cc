"""What Gale and Twixt share: drawn links join a player's sides, and may not cross the opponent's.

A sheet does not show which of two crossing links came first, so a verdict that hangs on one is never sure.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from scanjudge.common.words import listed
from scanjudge.games.board import PLAYERS, Board, Player, Position, opponent
from scanjudge.games.claims import best_claim, check_edges
from scanjudge.games.families.connect import late_notice
from scanjudge.games.graph import EdgeGraph
from scanjudge.games.rules import MOST_CASES, Claim, Game, Notice, Observed, Outcome, Proof, Route

MOST_LISTED = 6  # faults of one kind that a warning names


@dataclass(frozen=True)
class Holding:
    """A player's links: those that they may have, and those that they surely have with no enemy link across."""

    possible: frozenset[str]
    safe: frozenset[str]


def faults(items: Sequence[str]) -> str:
    return listed(items, MOST_LISTED, "; ")


class LinkGame(Game):
    @abstractmethod
    def network(self, board: Board, player: Player) -> EdgeGraph:
        """The links that the player may draw."""

    @abstractmethod
    def crossing(self, board: Board, id: str) -> Iterable[str]:
        """The links that would cross this one."""

    @abstractmethod
    def unfinished(self, board: Board, observed: Observed, held: dict[Player, Holding]) -> Outcome | None:
        """How a game stands in which nobody has connected, if the observed shows it."""

    @abstractmethod
    def explain_open(self, board: Board, observed: Observed, held: dict[Player, Holding]) -> Proof:
        """What each player lacks."""

    def pegs(self, board: Board, id: str) -> tuple[str, ...]:
        """The cells that must hold a player's mark for this link to be theirs."""
        return ()

    def holdings(self, board: Board, observed: Observed) -> dict[Player, Holding]:
        possible: dict[Player, set[str]] = {"X": set(), "O": set()}
        drawn = [id for id, mark in observed.likeliest.items() if mark == "drawn"]
        for id in (*drawn, *(id for id, marks in observed.doubts.items() if "drawn" in marks)):
            for player in board.link[id].players:
                if all(player in observed.possible(peg) for peg in self.pegs(board, id)):
                    possible[player].add(id)

        def safe(player: Player, id: str) -> bool:
            sure = all(len(observed.possible(part)) == 1 for part in (id, *self.pegs(board, id)))
            return sure and possible[opponent(player)].isdisjoint(self.crossing(board, id))

        return {
            player: Holding(frozenset(ids), frozenset(id for id in ids if safe(player, id)))
            for player, ids in possible.items()
        }

    def outcome(self, board: Board, position: Position) -> Outcome:
        return self._bounded(board, Observed(position)) or Outcome("doubtful")

    def settle(self, board: Board, observed: Observed) -> Outcome | None:
        bounded = self._bounded(board, observed)
        return bounded if bounded or observed.cases > MOST_CASES else super().settle(board, observed)

    def _bounded(self, board: Board, observed: Observed) -> Outcome | None:
        """The outcome, where the least and the most that each player may hold agree on it."""
        held = self.holdings(board, observed)
        for player in PLAYERS:
            if self.network(board, player).joined(held[player].safe.__contains__):
                return Outcome("won", player)
        if any(self.network(board, player).joined(held[player].possible.__contains__) for player in PLAYERS):
            return None
        return self.unfinished(board, observed, held)

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        held = self.holdings(board, observed)
        if winner := outcome.winner:
            network = self.network(board, winner)
            path = network.cheapest(dict.fromkeys(held[winner].safe, 0)) or ()
            chain = tuple(id for id in path if id in (board.cell or board.link))
            route = Route(winner, path if board.cells else chain, *network.sides)
            return Proof(f"a chain of links joins {' and '.join(network.sides)}", chain, (route,))
        if outcome.status == "doubtful":
            pairs = faults(self._crossed(board, held))
            return Proof(f"it hangs on links that may not cross ({pairs}), so set the later one to empty")
        if outcome.status == "drawn":
            return Proof("neither player can still connect", lacks=dict.fromkeys(PLAYERS))
        return self.explain_open(board, observed, held)

    def _crossed(self, board: Board, held: dict[Player, Holding]) -> list[str]:
        return [
            f"{id} and {other}"
            for id in sorted(held["X"].possible)
            for other in self.crossing(board, id)
            if other in held["O"].possible
        ]

    def crossings(self, board: Board, position: Position) -> list[Notice]:
        """The warning about links of X and O that cross, if any do."""
        pairs = self._crossed(board, self.holdings(board, Observed(position)))
        return [Notice("crossed-links", f"Links of X and O may not cross: {faults(pairs)}.")] if pairs else []

    def won_in_one_turn(self, board: Board, position: Position, winner: Player) -> bool:
        """Whether taking back one turn could undo the win. It always could where a turn may add many links."""
        return True

    def late_play(self, board: Board, position: Position, lead: int) -> list[Notice]:
        """The warning that play did not stop at the win, given how many more turns X has had than O."""
        winner = self.outcome(board, position).winner
        if not winner or (self.last_mover(lead) == winner and self.won_in_one_turn(board, position, winner)):
            return []
        return [late_notice(winner)]

    def check_links(
        self, board: Board, observed: Observed, chain: Callable[[Player], Sequence[str]], likely: Player
    ) -> Claim:
        """Check a claim, given the links that it would mean for each player."""
        held = self.holdings(board, observed)

        def check(player: Player) -> Claim:
            def fault(id: str) -> str:
                if id in held[player].possible:
                    return ""
                if "drawn" not in observed.possible(id):
                    return f"The link {id} is not drawn."
                return f"The link {id} is not {player}'s, so it is no part of a chain for {player}."

            ids, mine = chain(player), held[player]
            return check_edges(self.network(board, player), ids, player, fault, mine.possible - mine.safe)

        return best_claim(check, likely)
