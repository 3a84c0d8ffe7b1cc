"""From a board that was found to a reading: the likeliest mark in each place, and the doubts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import permutations

import cv2
import numpy as np

from scanjudge.common.shapes import Area
from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array
from scanjudge.games import game_named
from scanjudge.games.board import PLAYERS, Board, Cell, Mark
from scanjudge.judging.order import narrowed
from scanjudge.judging.reading import NO_NUMBER, Look, Reading
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import BOXES
from scanjudge.vision.detection import Detection
from scanjudge.vision.read import fellows, hidden
from scanjudge.vision.read.borders import sides_shown
from scanjudge.vision.read.doubt import FAINT, SURE, UNTICKED, WHITE, Held, look_of, weigh
from scanjudge.vision.read.flat import flat_colours
from scanjudge.vision.read.hands import Cells, Page, read_hands
from scanjudge.vision.read.numbers.sheet import with_numbers
from scanjudge.vision.read.planes import Paper, Planes, ground_spots, working_scale
from scanjudge.vision.read.strangers import without_ghosts, without_strangers
from scanjudge.vision.read.summary import LINK_CLASSES, Summary, link_chances, summarise
from scanjudge.vision.read.views import ROUND_A_BOX, CellViews, cell_views, link_views

LINK_MARKS: tuple[Mark, ...] = ("empty", "drawn")
NEX_DOTS = 2  # filled dots among X and O, from which a sheet with no code in view is not taken for Hex
BARE_END = 0.05  # how much less likely a hole is to be empty if a link ends at it


def read_board(found: Detection) -> Reading:
    """Whatever is unseen is doubtful, however it looks."""
    layout, board = found.layout, found.layout.board
    allowed, paper = game_named(board.spec.game).marks, _paper(found)
    in_play, boxes = [cell for cell in board.cells if cell.id not in board.fixed], layout.boxes
    on_board = _planes(found, paper, _area(layout, False))
    parts, no_swap_box = [cell_views(on_board, layout, in_play)] if in_play else [], False
    if boxes:
        by_boxes = _planes(found, paper, _area(layout, True))
        parts.append(cell_views(by_boxes, layout, boxes, follow=False))  # a blurred outline would draw it aside
        no_swap_box = hidden.lacks_last_box(by_boxes.tone, layout) and found.unseen.isdisjoint(BOXES[:2])
        boxes = boxes[: len(boxes) - no_swap_box]
    views, count = CellViews(*map(np.concatenate, zip(*parts, strict=True))), len(in_play)
    summary, links = summarise(views), _links(found, on_board) if board.links else {}
    cells, looks = Cells({}), dict[str, Look]()
    if in_play:
        own = without_ghosts(summary.rows(np.s_[:count]), parts[0])
        page = _page(found, paper, on_board, in_play, parts[0], own, links)
        cells = _cells(found, page, own, paper)
        cells = with_numbers(cells, page, own, found, on_board.tone)
        for k, id in enumerate(page.ids if not cells.troubles else ()):
            if len(cells.held[id][1]) > 1 and NO_NUMBER in cells.numbers.get(id, (NO_NUMBER,)):
                row = {name: column[k] for name, column in page.chances.items()}
                looks |= {id: look} if (look := "unseen" if id in found.unseen else look_of(own, k, row)) else {}
    held = {**cells.held, **links}
    if links:
        _weigh_link_ends(board, held, allowed)
    reading = Reading(
        board.spec,
        board.blank() | {id: mark for id, (mark, _) in held.items()},
        {id: possible for id, (_, possible) in held.items() if len(possible) > 1},
        *_boxes(boxes, summary.rows(np.s_[count:]), found.unseen),
        (*found.warnings, *cells.troubles),
        found.sheet,
        cells.kinds,
        no_swap_box,
        looks,
        sides_shown(on_board.colour, board, cells.kinds) if found.sides == "unknown" else found.sides,
        cells.numbers,
    )
    return narrowed(reading)


def _page(
    found: Detection,
    paper: Paper,
    planes: Planes,
    cells: Sequence[Cell],
    views: CellViews,
    own: Summary,
    links: dict[str, Held],
) -> Page:
    """Each cell's chances, given its fellows and what its view does not show: hidden print, glare, and links' ends."""
    layout, near, darkness = found.layout, fellows.nearness(cells), views.darkness
    facts = np.tile((paper.clipped, layout.ours, layout.counters), (len(cells), 1))
    chances = fellows.class_chances(fellows.evidence_of(own, views.measures, facts), own, near)
    likeliest = np.array(fellows.CLASSES)[chances.argmax(axis=1)]
    unseen, empty = np.array([cell.id in found.unseen for cell in cells]), likeliest == "empty"
    hues = np.zeros((len(cells), 3))
    hues[~empty] = views.rows(~empty).hues
    if not layout.ours:  # a white stone and a ring are drawn alike, and are both O's
        rings = chances[:, fellows.COUNTER] * (own.colour.min(axis=1) > 0.5) * (darkness > 2 * FAINT)
        chances[:, [fellows.CLASSES.index("O"), fellows.COUNTER]] += np.outer(rings, (1, -1))
    chances = without_strangers(chances, own, views, hues, np.array([cell.center for cell in cells]), near)
    ends = {end for link in layout.board.links if links[link.id][1] == ("drawn",) for end in link.ends}
    chances[[cell.center in ends for cell in cells], fellows.EMPTY] *= BARE_END
    if layout.ours and not layout.board.links:  # whatever hides a peg hides its printed hole too
        unseen |= hidden.unlike_paper(found, cells, near, empty, np.isin(likeliest, ("empty", *PLAYERS)) & ~unseen)
        unseen |= hidden.broken(planes.tone, layout, cells, near) & empty
    named = dict(zip(fellows.CLASSES, chances.T / chances.sum(axis=1) * np.where(unseen, 0.01, 1), strict=True))
    pieces = hidden.pieces(planes.tone, cells) if paper.clipped > WHITE else np.zeros(len(cells))
    return Page([cell.id for cell in cells], named, game_named(layout.board.spec.game).marks, hues, darkness, pieces)


def _cells(found: Detection, page: Page, summary: Summary, paper: Paper) -> Cells:
    written = page.count("X") > 1  # then its even tones are light and shade, and no players' colours
    if not (found.layout.ours or written) and (flat := flat_colours(found)):
        bare = replace(page, chances={"empty": np.isin(range(len(page.ids)), flat.empty) * 1.0})
        return bare.two_colours(flat.players, False)
    if found.sides == "ours" and NEX_DOTS <= page.count("filled") <= 2 * page.count(*PLAYERS):
        raise UnreadableError(
            "no-code", "With its filled dots this may be Nex. Take the whole sheet, with its black squares."
        )
    return read_hands(page, summary, found.layout, paper.clipped)


def _boxes(boxes: Sequence[Cell], seen: Summary, unseen: frozenset[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that are ticked, and those that are unclear."""
    shown = [(k, box.id) for k, box in enumerate(boxes) if box.id not in unseen]
    ticked = tuple(id for k, id in shown if seen.chance("written")[k] >= SURE)
    empty = tuple(id for k, id in shown if seen.chance("empty")[k] >= UNTICKED)
    return ticked, tuple(box.id for box in boxes if box.id not in ticked + empty)


def _links(found: Detection, planes: Planes) -> dict[str, Held]:
    links, held = found.layout.board.links, {}
    for link, chances in zip(links, link_chances(link_views(planes, found.layout, links)).tolist(), strict=True):
        mark, possible = weigh(dict(zip(LINK_CLASSES, chances, strict=True)), LINK_MARKS)
        held[link.id] = mark, LINK_MARKS if link.id in found.unseen else possible
    return held


def _weigh_link_ends(board: Board, held: dict[str, Held], allowed: tuple[Mark, ...]) -> None:
    """Links run between marks. A plain line to a bare cell puts that cell in doubt, and a hint of one is no link.

    An unclear peg is likeliest to be like a sure one that it is linked to.
    """
    pegs = {cell.center: cell.id for cell in board.cells}
    for link in board.links:
        if held[link.id][1] == ("drawn",) and all(end in pegs for end in link.ends):
            for one, other in permutations(pegs[end] for end in link.ends):
                mark, possible = held[other]
                if possible in (("X",), ("O",)) and mark in held[one][1]:
                    held[one] = mark, held[one][1]
    bare = {cell.center: cell.id for cell in board.cells if held[cell.id][1] == ("empty",)}
    for link in board.links:
        for end in link.ends if held[link.id][1] == ("drawn",) else ():
            if end in bare:
                held[bare.pop(end)] = "empty", allowed
    for link in board.links:
        if not bare.keys().isdisjoint(link.ends):
            held[link.id] = "empty", ("empty",)


def _planes(found: Detection, paper: Paper, area: Area) -> Planes:
    flat = found.warp.flatten(found.image, working_scale(found.layout.board), area, alpha=True)
    return Planes.of(flat, paper, area[:2], found.layout.board)


def _paper(found: Detection) -> Paper:
    spots = ground_spots(found.layout.board) if found.sides else _margins(found.layout)
    samples = cv2.remap(found.image, found.warp(spots).astype(np.float32)[None], None, cv2.INTER_NEAREST)[0]
    if not found.sides:
        return Paper.of(samples)
    return replace(Paper.in_cells(samples), reach=Paper.reach) if found.layout.ours else Paper.in_cells(samples)


@lru_cache(maxsize=32)
def _margins(layout: Layout) -> Array:
    """Points of the page that lie off the board, where nobody colours."""
    (width, height), hull = layout.size, cv2.convexHull(np.array(layout.board.outline, np.float32))
    points = [(x, y) for x in range(12, int(width) - 11, 11) for y in range(12, int(height) - 11, 11)]
    return np.array([point for point in points if cv2.pointPolygonTest(hull, point, True) < -5], float)


@lru_cache(maxsize=64)
def _area(layout: Layout, boxes: bool) -> Area:
    """The part of the page that the views of the board, or of the boxes, take in."""
    points = np.array([point for box in layout.boxes for point in box.polygon] if boxes else layout.board.outline)
    rim = ROUND_A_BOX / 2 - 3 if boxes else 0.3 * layout.board.pitch + 2
    return *np.floor(points.min(axis=0) - rim).tolist(), *np.ceil(points.max(axis=0) + rim).tolist()
