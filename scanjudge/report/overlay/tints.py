"""All that lies over the players' ink. It only tints the picture, so every pen stroke still shows."""

import itertools

from scanjudge.games.board import Board
from scanjudge.games.rules import Claim, Route
from scanjudge.judging.result import Result
from scanjudge.report.overlay import signs
from scanjudge.report.overlay.brush import Brush
from scanjudge.report.overlay.plan import draw_plan
from scanjudge.report.overlay.routes import shared_edge, strokes, through
from scanjudge.report.overlay.signs import BOLD_TINT, HIGHLIGHT, TINT, Spot


def draw_tints(layer: Brush, board: Board, result: Result) -> None:
    """`layer` starts white."""
    for id, mark in result.cells.items():
        if mark in TINT:
            layer.fill(board.cell[id].polygon, TINT[mark])
    for player, ids in (result.links or {}).items():
        for id in ids:
            layer.line(board.link[id].ends, TINT[player], 0.4 * Spot.of(board, id).size)
    for id in result.doubtful:
        layer.fill(Spot.of(board, id).outline, signs.PALE_YELLOW)
    routes = result.proof.routes if result.proof else ()
    for route in routes:
        for points in strokes(board, route):
            layer.line([points[0], *points], HIGHLIGHT[route.player], 0.2 * board.pitch)
    _chains(
        layer, board, [route for route in routes if result.winner in (route.player, None) and result.status != "open"]
    )
    for plan in result.plans:
        draw_plan(layer, board, plan)
    shown = {*board.fixed, *result.doubtful, *result.answered, *result.numbers}
    for id, mark in result.cells.items():
        if mark in TINT and id not in shown:
            signs.reading(layer, Spot.of(board, id), mark)
    for number, claim in enumerate(result.claims):
        _claim(layer, board, claim, number)


def _chains(layer: Brush, board: Board, routes: list[Route]) -> None:
    """Framed cells with bridges between them or, along links, a pair of rails. In layers, so that branches merge."""
    pitch = board.pitch / (1 if board.cells else 2)
    lines = [(route.player, [points[0], *points]) for route in routes for points in strokes(board, route)]
    cells = [(route.player, Spot.of(board, id)) for route in routes for id in route.ids if not board.links]
    for player, points in lines:
        layer.line(points, BOLD_TINT[player], (0.5 if board.links else 0.3) * pitch)
    for player, spot in cells:
        layer.fill(spot.inset(1.04), BOLD_TINT[player])
    for player, spot in cells:
        layer.fill(spot.inset(0.84), HIGHLIGHT[player])
    for player, points in lines if board.links else ():
        layer.line(points, HIGHLIGHT[player], 0.32 * pitch)


def _claim(layer: Brush, board: Board, claim: Claim, number: int) -> None:
    cells = [id for id in claim.ids if id in board.cell]
    lines = [list(board.link[id].ends) for id in claim.ids if id in board.link]
    lines += [[board.cell[id].center] * 2 for id in cells]
    for a, b in itertools.pairwise(cells):
        if b in board.neighbors[a] and (board.links or shared_edge(board.cell[a], board.cell[b])):
            lines.append(through(board, (a, b)))
    signs.claimed(layer, lines, min(3.2, max(1.8, 0.14 * board.pitch)), number)
