"""Twixt, by the pencil rules: nothing is erased, and a player's own links may cross."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from scanjudge.common.words import counted
from scanjudge.errors import UsageError
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Mark, Player, Position, opponent
from scanjudge.games.families.links import Holding, LinkGame, faults
from scanjudge.games.geometry import pegboard
from scanjudge.games.geometry.pegboard import holes_of, may_play
from scanjudge.games.graph import EdgeGraph
from scanjudge.games.rules import Claim, Notice, Observed, Outcome, Proof

MOST_TRIES = 200  # at a chain that does not cross itself, after which no warning is given
PEG_COST = 1000  # a peg takes a turn and a link does not, so the fewest pegs come first


class Twixt(LinkGame):
    name = "twixt"
    title = "Twixt"
    rule = (
        "Mark a dot, then link your marks a knight's move apart, never across an enemy link. "
        "X joins top and bottom, O left and right."
    )
    rules = (
        "X goes first. On your turn write your mark, a peg, on any free dot outside your opponent's two border rows.",
        "Then draw any links that you like between your own pegs. A link is a straight line as long as a knight's "
        "move: two dots one way and one dot across. Only links that are drawn count.",
        "A link may not cross one of your opponent's. It may cross your own, but does not join it there. "
        "Nothing is ever rubbed out.",
        "X wins by joining the top and bottom rows with a chain of links. O wins by joining left and right.",
        "The game is drawn when neither player could connect even with every free dot.",
    )
    sizes = range(5, 25)
    default_size = 12

    def build(self, spec: BoardSpec) -> Board:
        return pegboard.pegboard(spec)

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size} × {spec.size}"

    def network(self, board: Board, player: Player) -> EdgeGraph:
        return pegboard.network(board, player)

    def crossing(self, board: Board, id: str) -> Iterable[str]:
        return pegboard.crossing(id)

    def pegs(self, board: Board, id: str) -> tuple[str, ...]:
        return holes_of(id)

    def link_owner(self, board: Board, position: Position, id: str) -> Player | None:
        """A link that lacks a peg is listed for the player at its other end, though it joins nothing."""
        owners = [player for player in PLAYERS if any(position[hole] == player for hole in holes_of(id))]
        return owners[0] if len(owners) == 1 else None

    def _buildable(
        self, observed: Observed, player: Player, blocks: frozenset[str], surely: bool
    ) -> Callable[[str], bool]:
        """The test of whether a link could be the player's in the end: under every reading, or under some."""
        enemy = opponent(player)

        def free(hole: str) -> bool:
            marks = observed.possible(hole)
            return enemy not in marks if surely else marks != (enemy,)

        return lambda id: all(map(free, holes_of(id))) and blocks.isdisjoint(pegboard.crossing(id))

    def unfinished(self, board: Board, observed: Observed, held: dict[Player, Holding]) -> Outcome | None:
        def can_connect(player: Player, surely: bool) -> bool:
            enemy = held[opponent(player)]
            buildable = self._buildable(observed, player, enemy.possible if surely else enemy.safe, surely)
            return self.network(board, player).joined(buildable)

        if any(can_connect(player, surely=True) for player in PLAYERS):
            return Outcome("open")
        return None if any(can_connect(player, surely=False) for player in PLAYERS) else Outcome("drawn")

    def explain_open(self, board: Board, observed: Observed, held: dict[Player, Holding]) -> Proof:
        lacks: dict[Player, tuple[str, ...] | None] = {}
        for player in PLAYERS:
            network = self.network(board, player)
            links = filter(self._buildable(observed, player, held[opponent(player)].safe, surely=False), network.ends)
            cost = {id: int(observed.possible(id) != ("drawn",)) for id in links}
            cost |= {id: PEG_COST for id in board.cell if observed.possible(id) != (player,)}
            path = network.cheapest(cost)
            lacks[player] = path and tuple(id for id in path if cost.get(id))
        return Proof(", ".join(_lacking(board, player, ids) for player, ids in lacks.items()), lacks=lacks)

    def audit(self, board: Board, position: Position) -> list[Notice]:
        counts = Counter(position.values())
        warnings = super().audit(board, position) or self.late_play(board, position, counts["X"] - counts["O"])
        warnings += self.crossings(board, position)
        ends = {id: {position[hole] for hole in holes_of(id)} for id in board.link if position[id] == "drawn"}
        if unlike := [id for id, marks in ends.items() if marks not in ({"X"}, {"O"})]:
            message = f"A link counts only between two pegs of one player, so these do not: {faults(unlike)}."
            warnings.append(Notice("unlike-pegs", message))
        astray = [f"{p} at {c.id}" for c in board.cells for p in PLAYERS if position[c.id] == p and not may_play(p, c)]
        if astray:
            warnings.append(
                Notice("border-peg", f"A peg in the opponent's border row joins nothing: {faults(astray)}.")
            )
        winner = self.outcome(board, position).winner
        if winner and not self._wins_uncrossed(board, self.holdings(board, Observed(position))[winner].safe, winner):
            message = (
                f"{winner}'s win needs their own links to cross. Pencil rules allow that; the boxed game does not."
            )
            warnings.append(Notice("own-links-cross", message))
        return warnings

    def _wins_uncrossed(self, board: Board, links: frozenset[str], player: Player) -> bool:
        """Where a chain crosses itself, one of the two links must go: try each."""
        waiting = [links]
        for _ in range(MOST_TRIES):
            if not waiting:
                return False
            left = waiting.pop()
            if path := self.network(board, player).cheapest(dict.fromkeys(left, 0)):
                pair = next(((a, b) for a in path if a in left for b in pegboard.crossing(a) if b in path), None)
                if pair is None:
                    return True
                waiting += [left - {id} for id in pair]
        return True

    def check_claim(self, board: Board, observed: Observed, ids: Sequence[str]) -> Claim:
        """A chain is given as its pegs in order, or as its links."""
        links = [id for id in ids if id in board.link]
        pegs = [hole for id in ids for hole in (holes_of(id) if id in board.link else (id,))]
        marks = [observed.likeliest[peg] for peg in pegs]
        likely = max(PLAYERS, key=lambda p: (all(p in observed.possible(peg) for peg in pegs), marks.count(p)))
        for peg, mark in zip(pegs, marks, strict=True):
            if likely not in observed.possible(peg):
                holds = "empty" if mark == "empty" else f"{mark}'s peg"
                return Claim(False, f"{peg} is {holds}, so it is no part of a chain for {likely}.", tuple(ids), (peg,))
            if not may_play(likely, board.cell[peg]):
                return Claim(False, f"{peg} is in {opponent(likely)}'s border row.", tuple(ids), (peg,))
        for a, b in itertools.pairwise(() if links else dict.fromkeys(pegs)):
            link = self.identify(board, f"{a}-{b}")
            if link is None:
                return Claim(False, f"{a} and {b} are not a knight's move apart.", tuple(ids), (a, b))
            links.append(link)
        if not links:
            return Claim(False, "One peg is not a chain.", tuple(ids), tuple(ids))
        return self.check_links(board, observed, lambda _: links, likely)

    def identify(self, board: Board, word: str, mark: Mark | None = None) -> str | None:
        """A link may be typed from either end."""
        a, b = holes_of(word)
        id = super().identify(board, word) or super().identify(board, f"{b}-{a}")
        if id is None and mark is not None and a in board.cell and b in board.cell:
            raise UsageError(f"There is no link {word}: a link is a knight's move between two holes of one player.")
        return id


def _lacking(board: Board, player: Player, ids: tuple[str, ...] | None) -> str:
    if ids is None:
        return f"{player} cannot connect"
    counts = Counter("peg" if id in board.cell else "link" for id in ids)
    parts = [counted(counts[unit], unit) for unit in ("peg", "link") if counts[unit]]
    return f"{player} lacks {' and '.join(parts)}"


GAME = Twixt()
