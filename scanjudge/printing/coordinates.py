"""A rhombus's columns, numbered above and lettered below. The reader sees no words, so these move nothing it needs."""

import string
from dataclasses import replace

from scanjudge.common.shapes import Disc, Line, Shape, Text, moved
from scanjudge.games import board_of
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.v1.diagram import BADGE

ROOMY = 20.0  # mm: in a wider cell a label can stand beside the peak, and lower


def with_columns(layout: Layout) -> list[Shape]:
    """The layout's shapes, with each label square over its column and the badges moved out to clear them."""
    board, shapes = layout.board, list(layout.shapes)
    if not (board.slanted and board.outlined):
        return shapes
    n, pitch = board.spec.size, board.pitch
    band = max(shape.width for shape in shapes if isinstance(shape, Line)) / 2
    old = [shape for shape in shapes if isinstance(shape, Text) and not shape.bold][:n]
    shapes = [shape for shape in shapes if shape not in old]
    size, aside = old[0].size, 0.15 * pitch * (pitch > ROOMY)
    reach = 0.577 * (pitch - aside) + band + 0.5 * size + 0.12 * aside + 0.4
    for way, row, names in ((-1, 1, map(str, range(1, n + 1))), (1, n, string.ascii_lowercase[:n])):
        centers = [board.cell[f"{row},{column}"].center for column in range(1, n + 1)]
        y = centers[0][1] + way * reach
        shapes += [
            replace(old[0], at=(x + way * aside, y), text=name) for (x, _), name in zip(centers, names, strict=True)
        ]
        if board.side["top"].label:
            discs = (shape for shape in shapes if isinstance(shape, Disc) and shape.radius == BADGE)
            shapes = _lifted(
                shapes, max(discs, key=lambda disc: way * disc.center[1]), y + way * (0.5 * size + BADGE + 0.3)
            )
        else:
            at, radius = (centers[n // 2][0] + way * pitch / 2, y - way * 0.2), min(3.4, 0.24 * pitch)
            label = board_of(board.spec).side["top"].label
            shapes += [Disc(at, radius), Text(at, label, 1.55 * radius, bold=True, grey=1, room=1.5 * radius)]
    return shapes


def _lifted(shapes: list[Shape], badge: Disc, y: float) -> list[Shape]:
    """With the badge and its letter at another height."""
    shift = 0, y - badge.center[1]
    return [moved(s, 1, shift) if s == badge or (isinstance(s, Text) and s.at == badge.center) else s for s in shapes]
