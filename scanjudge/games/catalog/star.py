"""Star: score for every group that touches three or more of the border's points."""

from scanjudge.common.shapes import Line, Patch, Point, Polygon
from scanjudge.common.words import counted
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Player, Position, opponent
from scanjudge.games.families.connect import holding, surely
from scanjudge.games.families.race import Race, ids_of
from scanjudge.games.geometry.hexgrid import STEPS, center, coordinates, hex_cells, hexagon, six_sided
from scanjudge.games.geometry.polygons import centroid
from scanjudge.games.graph import branches, groups
from scanjudge.games.rules import Notice, Observed, Outcome, Proof, Route


class Star(Race):
    name = "star"
    title = "Star"
    rule = (
        "Take turns or pass, X first. A group that touches 3 or more grey points scores their number less 2. Most wins."
    )
    rules = (
        "X goes first. Take turns to write your mark in any empty cell, or pass. Nobody plays on the grey points.",
        "A group that touches three or more grey points scores their number, less two. Both players may touch a point.",
        "Two passes in a row end the game, and the higher total wins. On a full board the totals cannot be equal.",
        "A sheet does not show passes: when both of you have passed, tell scanjudge or the organiser.",
    )
    sizes = range(2, 10)
    default_size = 6
    ends_by_passing = True
    alternates = False

    def build(self, spec: BoardSpec) -> Board:
        n = spec.size
        places = six_sided(2 * n, n + 2, 3 * n + 1)
        outside = sorted({(r + dr, c + dc) for r, c in places for dr, dc in STEPS}.difference(places))
        names = {place: f"border-{k}" for k, place in enumerate(outside, 1)}
        cells = hex_cells(places, lambda r, c: [names[p] for dr, dc in STEPS if (p := (r + dr, c + dc)) in names])
        corners = {corner for cell in cells for corner in cell.polygon}
        points = {name: _point(*place, corners) for place, name in names.items()}
        art = [shape for p in points.values() for shape in (Patch(p, 0.6), Line(p, 0.45, closed=True))]
        spots = {name: centroid(polygon) for name, polygon in points.items()}
        return Board(spec, cells, labels=coordinates(places, 0.95), art=tuple(art), places=spots)

    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        return 2 * sum(len(touched) - 2 for _, touched in _scoring(board, cells)) > _total(board)

    def final_score(self, board: Board, position: Position) -> dict[Player, int]:
        return {p: sum(len(touched) - 2 for _, touched in _scoring(board, holding(position, p))) for p in PLAYERS}

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        routes: list[Route] = []
        tags: dict[str, str] = {}
        values: dict[Player, list[int]] = {player: [] for player in PLAYERS}
        for player in PLAYERS:
            for group, touched in _scoring(board, surely(observed, player)):
                tips = list(dict.fromkeys(touched.values()))
                routes += [Route(player, path) for path in branches(board.neighbors, group, tips)]
                routes += [Route(player, (id,), via=(id, point)) for point, id in touched.items()]
                tags[tips[0]] = f"+{len(touched) - 2}"
                values[player].append(len(touched) - 2)
        score = {player: sum(values[player]) for player in PLAYERS}

        least, total = "at least " * bool(observed.doubts), _total(board)
        if winner := outcome.winner:
            loser = opponent(winner)
            reason = f"{least}{score[winner]} of the {total} points, while {loser} has {least}{score[loser]}"
            if len(values[winner]) > 1:
                reason += f" ({winner}'s groups score {' + '.join(map(str, values[winner]))})"
        else:
            points = counted(score["X"], "point")
            reason = f"X has {least}{points} and O has {least}{score['O']}; it takes {total // 2 + 1} to be sure"
        return Proof(reason, ids_of(routes, winner), tuple(routes), tags, score)

    def lead(self, board: Board, position: Position) -> int:
        return 0

    def audit(self, board: Board, position: Position) -> list[Notice]:
        """Players may pass, so any counts are legal."""
        return []


def _point(r: int, c: int, corners: set[Point]) -> Polygon:
    """The part of a border cell that is printed: from its centre to the edges that it shares with the board."""
    ring = hexagon(r, c)
    first = next(k for k in range(6) if ring[k] in corners and ring[k - 1] not in corners)
    return center(r, c), *(corner for corner in ring[first:] + ring[:first] if corner in corners)


def _total(board: Board) -> int:
    """What the two scores add up to on a full board."""
    return len(board.on_side) - 2


def _scoring(board: Board, cells: set[str]) -> list[tuple[set[str], dict[str, str]]]:
    """The groups that score, each with the border cells that it touches and a cell of its own beside each."""
    found = [
        (group, {point: id for point, beside in board.on_side.items() for id in beside if id in group})
        for group in groups(board.neighbors, cells)
    ]
    return [(group, touched) for group, touched in found if len(touched) >= 3]


GAME = Star()
