"""The signs that are painted on a page. They keep to a cell's edge, or to cells that are empty."""

from scanjudge.games.board import Board
from scanjudge.judging.result import Result
from scanjudge.report.characters import mark_of
from scanjudge.report.overlay import signs
from scanjudge.report.overlay.brush import BLACK, WHITE, Brush
from scanjudge.report.overlay.signs import INK, Spot
from scanjudge.sheets.layout import Layout


def annotate(brush: Brush, layout: Layout, result: Result) -> None:
    board = layout.board
    _cover_codes(brush, layout)
    if not layout.ours:
        _name_places(brush, board, result)
    for player, ids in result.hints.items():
        for id in ids or ():
            if id in board.link:
                brush.dashes(board.link[id].ends, INK[player], 0.6)
            if id in board.cell or not board.cells:
                signs.lacking(brush, Spot.of(board, id), player)
    for id, tag in (result.proof.tags if result.proof else {}).items():
        spot = Spot.of(board, id)
        brush.pill(spot.towards(0, 0.4 if id in result.numbers else -0.56), tag, 0.9 * spot.type_size, WHITE, BLACK)
    for id in result.answered:
        signs.answered(brush, Spot.of(board, id), mark_of(result, id))
    boxes = {box.id for box in layout.boxes}
    for id in (*result.doubtful, *boxes.intersection(result.unclear_boxes)):
        if id not in result.cells_to_check:
            signs.doubtful(brush, Spot.of(board, id, layout.boxes))
    for id in boxes.intersection(result.ticked):
        brush.line(Spot.of(board, id, layout.boxes).inset(1.15), BLACK, 1.0, closed=True)
    for id in result.cells_to_check:
        signs.decisive(brush, Spot.of(board, id))
    for id in {**result.numbers, **result.unclear_moves}:
        mark = None if id in result.doubtful else result.cells[id]
        sure = id in result.numbers and len(result.unclear_moves.get(id, ())) < 2
        if id in result.numbers or id not in result.doubtful:
            signs.move_number(brush, Spot.of(board, id), result.numbers.get(id), mark, sure)
    for claim in result.claims:
        for number, id in reversed(list(enumerate(claim.flaw))) if claim.valid is False else ():
            signs.flaw(brush, Spot.of(board, id), badge=number == 0 and id not in result.cells_to_check)


def _cover_codes(brush: Brush, layout: Layout) -> None:
    """Without its code no copy of an overlay, not even a screenshot, can be judged with our lines taken for ink."""
    for code in layout.codes:
        brush.fill(code, (240, 240, 240))
        brush.line(code, (240, 240, 240), 2, closed=True)
        x, y = (sum(axis) / 4 for axis in zip(*code, strict=True))
        for line, drop in (("scanjudge", -2.5), ("overlay", 2.8)):
            brush.text((x - brush.width(line, 4) / 2, y + drop), line, 4, (110, 110, 110))


def _name_places(brush: Brush, board: Board, result: Result) -> None:
    """Somebody else's board gets our coordinates, and its sides: whose they are, or those that are asked about."""
    pitch, routes = board.pitch, result.proof.routes if result.proof else ()
    size = min(6.5, 0.36 * pitch)
    for side in board.sides:
        (ax, ay), (bx, by) = side.path[0], side.path[-1]
        length = ((bx - ax) ** 2 + (by - ay) ** 2) ** 0.5
        dx, dy = ((0.75 * pitch + 4) * part / length for part in (by - ay, ax - bx))
        middle = (ax + bx) / 2 + dx, (ay + by) / 2 + dy
        if result.x_sides:
            player = "X" if side.solid == (result.x_sides == "rows") else "O"
            brush.line(side.path, INK[player], 0.13 * pitch)
            brush.pill(middle, player, 7, WHITE, INK[player])
        elif result.asks == "sides" and any(side.name in (route.start, route.end) for route in routes):
            brush.line(side.path, BLACK, 0.2 * pitch)
            brush.line(side.path, signs.YELLOW, 0.12 * pitch)
            brush.pill(middle, "?", 7, signs.YELLOW, BLACK)
    for label in board.labels:
        (x, y), (dx, dy) = label.at, label.away
        at = (x + 0.25 * pitch, y - 0.14 * pitch - size) if dy else (x + dx * (size + 0.1 * pitch), y)
        brush.pill(at, label.text, size, BLACK, WHITE)
