"""*Star: own the rim of a pentagon with as few groups as you can."""

from dataclasses import replace

from scanjudge.common.shapes import Line, Patch
from scanjudge.common.words import counted
from scanjudge.games.board import PLAYERS, Board, BoardSpec, Player, Position, opponent
from scanjudge.games.families.connect import holding, surely
from scanjudge.games.families.race import Race, ids_of
from scanjudge.games.geometry.pentagon import corner_cells, pentagon, star
from scanjudge.games.geometry.tiling import numbered
from scanjudge.games.graph import branches, groups
from scanjudge.games.rules import Notice, Observed, Outcome, Proof, Route


class StarStar(Race):
    name = "star-star"
    title = "*Star"
    rule = (
        "Take turns or pass. A star is a group with 2 or more rim cells. "
        "Score 1 a rim cell, 1 for three corners, 2 for each star fewer."
    )
    rules = (
        "X goes first. Take turns to write your mark in any empty cell, or pass. "
        "Nobody plays on the grey centre: it joins the five cells round it, for both players.",
        "A star is a group with two or more cells on the rim, and owns them. "
        "A marked rim cell that is in no star goes to the other player.",
        "Score a point for each rim cell that you own, and one more if you own three of the five corner cells.",
        "Then add two points for each of your opponent's stars, and take off two for each of your own.",
        "Two passes in a row end the game, and a rim cell that only one player's stars shut in is then theirs. "
        "A sheet does not show passes, so tell scanjudge or the organiser.",
    )
    sizes = (2, 4, 6, 8, 10)  # at an odd size the scores can tie
    default_size = 6
    ends_by_passing = True
    alternates = False

    def build(self, spec: BoardSpec) -> Board:
        board = pentagon(spec)
        bridge, *others = board.cells
        cells = []
        for cell in others:
            near = cell.neighbors + bridge.neighbors if cell.id in bridge.neighbors else cell.neighbors
            cells.append(
                replace(cell, neighbors=tuple(id for id in dict.fromkeys(near) if id not in (cell.id, bridge.id)))
            )
        art = Patch(bridge.polygon, 0.6), Line(bridge.polygon, 0.45, closed=True), star(bridge.center, 0.46, 1.0)
        return numbered(replace(board, cells=tuple(cells), art=board.art + art, places={"bridge": bridge.center}))

    def wins(self, board: Board, cells: set[str], player: Player) -> bool:
        """No cell lowers its holder's score, so a player's worst end is with the opponent in every other cell."""
        return 2 * sum(_least(board, cells)) > 5 * board.spec.size + 1

    def final_score(self, board: Board, position: Position) -> dict[Player, int]:
        stars = {player: _stars(board, holding(position, player)) for player in PLAYERS}
        owner = {id: player for player in PLAYERS for group, _ in stars[player] for id in group}
        for region in groups(board.neighbors, board.cell.keys() - owner.keys()):
            around = {owner[other] for id in region for other in board.neighbors[id] if other not in region}
            if len(around) == 1 and any(position[id] == "empty" for id in region):
                owner |= dict.fromkeys(region, around.pop())
            else:
                owner |= {id: opponent(player) for player in PLAYERS for id in region if position[id] == player}
        corners, score = corner_cells(board.spec.size), {}
        for player in PLAYERS:
            rim, fewer = (
                [id for id in _rim(board) if owner.get(id) == player],
                len(stars[opponent(player)]) - len(stars[player]),
            )
            score[player] = len(rim) + (len(set(rim).intersection(corners)) >= 3) + 2 * fewer
        return score

    def explain(self, board: Board, observed: Observed, outcome: Outcome) -> Proof:
        sure = {player: surely(observed, player) for player in PLAYERS}
        routes: list[Route] = []
        tags: dict[str, str] = {}
        for player in PLAYERS:
            for group, tips in _stars(board, sure[player]):
                routes += [_route(player, path) for path in branches(board.neighbors, group, tips)]
                tags[tips[0]] = f"+{len(tips)}"
            others = board.cell.keys() - sure[player]
            tags |= {id: f"{player} +1" for id in _stray(board, others) if id in sure[opponent(player)]}
        score = {player: sum(_least(board, sure[player])) for player in PLAYERS}
        total = 5 * board.spec.size + 1
        if winner := outcome.winner:
            rim, corners, stars = _least(board, sure[winner])
            terms = f"{winner} has {counted(rim, 'rim cell')}" + ", plus 1 for corners" * corners
            terms += f", {'plus' if stars > 0 else 'minus'} {abs(stars)} for stars" * bool(stars)
            loser = opponent(winner)
            reason = f"{score[winner]} points to {score[loser]} ({terms})"
            if spare := total - sum(score.values()):
                reason += f", and the {counted(spare, 'point')} still open cannot change that"
        else:
            reason = f"of the {total} points, X is sure of {score['X']} and O of {score['O']}"
        return Proof(reason, ids_of(routes, winner), tuple(routes), tags, score)

    def lead(self, board: Board, position: Position) -> int:
        return 0

    def audit(self, board: Board, position: Position) -> list[Notice]:
        """Players may pass, so any counts are legal."""
        return []


def _rim(board: Board) -> list[str]:
    return [cell.id for cell in board.cells if cell.sides]


def _stars(board: Board, cells: set[str]) -> list[tuple[set[str], list[str]]]:
    """Each star, with its cells on the rim."""
    rim = _rim(board)
    found = [(group, [id for id in rim if id in group]) for group in groups(board.neighbors, cells)]
    return [(group, tips) for group, tips in found if len(tips) >= 2]


def _stray(board: Board, cells: set[str]) -> list[str]:
    """Those of the cells that are on the rim and in no star."""
    starred = {id for _, tips in _stars(board, cells) for id in tips}
    return [id for id in _rim(board) if id in cells and id not in starred]


def _least(board: Board, cells: set[str]) -> tuple[int, int, int]:
    """The points for rim cells, corners and stars, if the opponent holds all the other cells."""
    others = board.cell.keys() - cells
    stars = _stars(board, cells)
    owned = {id for _, tips in stars for id in tips}.union(_stray(board, others))
    corners = len(owned.intersection(corner_cells(board.spec.size)))
    return len(owned), int(corners >= 3), 2 * (len(_stars(board, others)) - len(stars))


def _route(player: Player, path: tuple[str, ...]) -> Route:
    """A step between cells of the first ring that share no edge goes by the bridge."""
    via = [path[0]]
    for id in path[1:]:
        over = id.startswith("1,") and via[-1].startswith("1,") and abs(int(id[2:]) - int(via[-1][2:])) in (2, 3)
        via += ["bridge", id] if over else [id]
    return Route(player, path, via=tuple(via) if "bridge" in via else ())


GAME = StarStar()
