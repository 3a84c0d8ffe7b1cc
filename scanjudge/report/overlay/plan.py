"""The proof of an unfinished game: the winner's groups, each bridge as its two cells, and larger links as areas."""

import cmath
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from scanjudge.common.shapes import Point
from scanjudge.games.board import Board, Player
from scanjudge.games.geometry.polygons import around, between
from scanjudge.report.overlay.brush import WHITE, Brush, Colour
from scanjudge.report.overlay.signs import BOLD_TINT, HIGHLIGHT, Spot
from scanjudge.solving.solution import Plan

AREAS: tuple[tuple[Colour, Colour], ...] = (
    ((205, 245, 205), (70, 160, 50)),
    ((250, 220, 240), (200, 90, 160)),
    ((190, 245, 250), (20, 160, 185)),
    ((245, 240, 200), (160, 150, 20)),
)
"""The ground and rim of each area in turn, as one area may lie in several pieces."""
INSET = 0.07  # of a cell: an area's rim lies this far inside it, so that two areas that touch stay apart


def draw_plan(layer: Brush, board: Board, plan: Plan) -> None:
    """`layer` tints the picture."""
    for number, area in enumerate(plan.areas):
        _area(layer, [Spot.of(board, id) for id in area], number)
    for id in plan.groups:
        if id != plan.first:
            _held(layer, Spot.of(board, id), plan.player)
    for a, b in plan.bridges:
        _bridge(layer, [board.cell[a].center, board.cell[b].center], board.pitch, plan.player, b in board.neighbors[a])
    if plan.first:
        _first(layer, Spot.of(board, plan.first), plan.player)


def plan_key(plan: Plan) -> Iterator[tuple[Callable[[Brush, Spot], None], str]]:
    player = plan.player
    if plan.first:
        yield partial(_first, player=player), f"{player} plays here"
    if set(plan.groups) - {plan.first}:
        yield partial(_held, player=player), f"{player}'s groups"
    if plan.bridges:
        yield partial(_sample_bridge, player=player), f"{player} gets one of the two"
    if plan.areas:
        yield (lambda brush, spot: _area(brush, [spot])), f"{player} gets through each area"


def _held(layer: Brush, spot: Spot, player: Player) -> None:
    layer.fill(spot.inset(1.04), BOLD_TINT[player])
    layer.fill(spot.inset(0.84), HIGHLIGHT[player])


def _first(layer: Brush, spot: Spot, player: Player) -> None:
    """A star, which nobody takes for a mark on the sheet."""
    layer.fill(spot.inset(1.04), BOLD_TINT[player])
    tips = (cmath.rect(0.15 if k % 2 else 0.36, (k / 5 - 0.5) * cmath.pi) for k in range(10))
    layer.fill([spot.towards(tip.real, tip.imag) for tip in tips], WHITE)


def _bridge(layer: Brush, centers: Sequence[Point], size: float, player: Player, touching: bool = True) -> None:
    (layer.line if touching else layer.dashes)(centers, BOLD_TINT[player], (0.08 if touching else 0.035) * size)
    for center in centers:
        layer.disc(center, 0.15 * size, BOLD_TINT[player])


def _sample_bridge(brush: Brush, spot: Spot, player: Player) -> None:
    _bridge(brush, [spot.towards(-0.35, 0), spot.towards(0.35, 0)], spot.size, player)


def _area(layer: Brush, spots: Sequence[Spot], number: int = 0) -> None:
    """Shaded, with a rim along each edge that no two of its cells share."""
    ground, rim = AREAS[number % len(AREAS)]
    edges = [(spot, a, b) for spot in spots for a, b in around(spot.outline)]
    middles = [complex(*between(a, b)) for _, a, b in edges]
    for spot in spots:
        layer.fill(spot.outline, ground)
    for (spot, a, b), middle in zip(edges, middles, strict=True):
        if sum(abs(middle - other) < 0.1 * spot.size for other in middles) == 1:
            dx, dy = (2 * INSET * (to - at) for to, at in zip(spot.center, (middle.real, middle.imag), strict=True))
            ends = between(a, b, 0.03), between(a, b, 0.97)
            layer.line([(x + dx / 2, y + dy / 2) for x, y in ends], rim, INSET * spot.size)
