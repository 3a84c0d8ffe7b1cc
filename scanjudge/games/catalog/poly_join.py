"""Poly Join: tie your segments of the border into fewer groups than your opponent does."""

from scanjudge.common.words import counted
from scanjudge.errors import UsageError
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Player, opponent
from scanjudge.games.families.connect import surely
from scanjudge.games.families.race import Race, ids_of
from scanjudge.games.geometry.segments import SIZES, map_note, segmented
from scanjudge.games.graph import cheapest_path
from scanjudge.games.rules import Observed, Option, Outcome, Proof, Route

DEFAULT_SEGMENTS = 12
MOST_SEEDED = 24  # an irregular map's rim may have too few cells for more


class PolyJoin(Race):
    name = "poly-join"
    title = "Poly Join"
    rule = (
        "Take turns, X first. Chains tie your segments of the border (X black, O white) into groups. Fewer groups wins."
    )
    rules = (
        "X goes first. Take turns to write your mark in any empty cell.",
        "The black segments of the border are X's and the white ones O's. A cell in which two meet touches both.",
        "Segments that your chains connect form one group, and a segment joins all the chains that touch it. "
        "A segment on its own is a group too.",
        "The player with fewer groups on a full board wins; the counts cannot be equal. "
        "You may stop once your groups are down to half the number of your segments.",
    )
    sizes = SIZES
    default_size = 7
    seeded = "optional"
    options = (Option("segments", f"Cut Poly Join's border into this many segments (default {DEFAULT_SEGMENTS}).", 6),)

    def build(self, spec: BoardSpec) -> Board:
        rim, count = 6 * (spec.size - 1), _segments(spec)
        allowed = [s for s in range(8, rim + 1, 4) if rim % s == 0 and (spec.seed is None or s <= MOST_SEEDED)]
        if count not in allowed:
            raise UsageError(
                f"{self.title} {spec.size}{' with a seed' * (spec.seed is not None)} cannot have {count} segments: "
                f"choose {' or '.join(map(str, allowed))}, or another size."
            )
        return segmented(spec, [f"{'xo'[j % 2]}{j // 2 + 1}" for j in range(count)])

    def caption(self, spec: BoardSpec) -> str:
        return f"{self.title} {spec.size}, {_segments(spec)} segments{map_note(spec)}"

    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        return len(_groups(board, cells, player)) <= len(board.sides) // 4

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        routes: list[Route] = []
        tags: dict[str, str] = {}
        score: dict[Player, int] = {}
        for player in PLAYERS:
            found = _groups(board, surely(observed, player), player)
            score[player] = len(found)
            for chains in found:
                routes += chains
                tags |= {chain.ids[len(chain.ids) // 2]: f"{len(chains) + 1} tied" for chain in chains[:1]}

        most = "at most " * bool(observed.doubts)
        first = outcome.winner or "X"
        second = opponent(first)
        reason = f"{first}'s segments form {most}{counted(score[first], 'group')}, and {second}'s {most}{score[second]}"
        if not outcome.winner:
            reason += f"; the first to get down to {len(board.sides) // 4} wins"
        return Proof(reason, ids_of(routes, outcome.winner), tuple(routes), tags, score)


def _segments(spec: BoardSpec) -> int:
    return spec.option("segments") or DEFAULT_SEGMENTS


def _groups(board: Board, cells: set[str], player: Player) -> list[list[Route]]:
    """Each group of the player's segments, as the chains that tie it together: none, for a segment on its own."""
    left = [side.name for side in board.sides if side.solid == (player == "X")]
    cost, found = dict.fromkeys(cells, 0), []
    while left:
        tied, chains = dict.fromkeys(board.on_side[left[0]], left[0]), []
        del left[0]
        while True:
            loose = {id: name for name in left for id in board.on_side[name]}
            if not (path := cheapest_path(board.neighbors, tied, loose, cost)):
                break
            end = loose[path[-1]]
            chains.append(Route(player, path, tied[path[0]], end))
            tied |= dict.fromkeys(board.on_side[end], end)
            left.remove(end)
        found.append(chains)
    return found


GAME = PolyJoin()
