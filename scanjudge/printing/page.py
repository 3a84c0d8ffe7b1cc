"""A whole playing sheet as shapes: the layout, the code and the words."""

import textwrap
from dataclasses import dataclass, replace
from functools import lru_cache

from scanjudge.common.shapes import Line, Point, Shape, Text
from scanjudge.games import game_named
from scanjudge.printing.coordinates import with_columns
from scanjudge.printing.corners import in_a_corner
from scanjudge.printing.tiling import tiling
from scanjudge.sheets.formats import code_of, layout_of
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import Sheet
from scanjudge.sheets.v1.code import MARKER
from scanjudge.sheets.v1.diagram import BADGE
from scanjudge.sheets.v1.placing import BOX, MARGIN, PANEL
from scanjudge.sheets.v2.placing import WIDE

BOX_WORDS = {"x-resigns": "X resigns", "o-resigns": "O resigns", "swapped": "Sides swapped"}
PIE = "Pie rule: after the first mark, the other player may take over X."
MOST_WITHOUT_PIE = 5  # the largest Hex board on which a beginner's game goes without the pie rule
ADVICE = "Photograph the whole sheet for scanjudge."


@dataclass(frozen=True)
class PdfPage:
    """Shapes on a page of `size` millimetres, which prints enlarged by `zoom`."""

    size: Point
    shapes: tuple[Shape, ...]
    zoom: float = 1.0
    ground: tuple[Shape, ...] = ()  # lies under the rest, and is stored once for all the pages that share it
    origins: tuple[Point, ...] = ((0, 0),)  # where the ground is drawn
    each_copy: bool = False  # a page of the kit that goes with every copy of the board


@dataclass(frozen=True)
class Heading:
    """The words that a tournament adds to a sheet. They are printed only: the code does not carry them."""

    event: str = ""
    place: str = ""  # such as "Round 2 · Table 5 · Game 17"
    x: str = ""
    o: str = ""
    pie: bool | None = None  # whether the pie rule applies, if that is known


def may_swap(sheet: Sheet, pie: bool | None = None) -> bool:
    """Whether the sheet has the box for the pie rule. An event's has it if the event has the rule."""
    spec = sheet.board
    return (spec.game != "hex" or (spec.option("inner") or spec.size) > MOST_WITHOUT_PIE) if pie is None else pie


@lru_cache(maxsize=16)
def printed_layout(layout: Layout, swap: bool) -> Layout:
    """As it is on the paper."""
    boxes = tuple(box for box in layout.boxes if swap or box.id != "swapped")
    unused = {box.polygon for box in layout.boxes if box not in boxes}
    shapes = (shape for shape in with_columns(layout) if not (isinstance(shape, Line) and shape.points in unused))
    return replace(layout, shapes=tuple(shapes), boxes=boxes)


def playing_page(sheet: Sheet, heading: Heading | None = None) -> PdfPage:
    heading = replace(heading or Heading(), pie=may_swap(sheet, heading.pie if heading else None))
    layout, shapes = printed_layout(layout_of(sheet), bool(heading.pie)), code_of(sheet)
    for box in layout.boxes:
        shapes.append(Text((box.center[0] + BOX / 2 + 3, box.center[1]), BOX_WORDS[box.id], 3.6, align="left"))
    words = _small_words if sheet.per_page > 1 else _landscape_words if layout.board.slanted else _portrait_words
    return PdfPage(layout.size, (*shapes, *words(sheet, layout, heading)), layout.zoom, layout.shapes)


def counter_note(sheet: Sheet) -> str:
    """Which counters fit, and whose they are."""
    most = int(min(cell.diameter for cell in layout_of(sheet).board.cells) * tiling(sheet).zoom * 0.95)
    neutral = ", green is neutral" if "neutral" in game_named(sheet.board.game).marks else ""
    return f"Counters {round(0.6 * most)} to {most} mm across. Black or blue is X, white or red is O{neutral}."


def _colour_note(sheet: Sheet) -> str:
    if sheet.counters:
        return counter_note(sheet)
    neutral = ", green is neutral" if "neutral" in game_named(sheet.board.game).marks else ""
    return "" if layout_of(sheet).board.links else f"Or colour in: blue or black for X, red for O{neutral}."


def _landscape_words(sheet: Sheet, layout: Layout, heading: Heading) -> list[Shape]:
    game, (width, height) = game_named(sheet.board.game), layout.size
    left, panel = MARGIN + MARKER + 5, width - MARGIN - PANEL
    top = layout.board.side["top"].path
    room = min(66, (top[0][0] + top[-1][0]) / 2 - BADGE - 2 - left)  # up to that side's badge
    shapes: list[Shape] = [
        Text((left, MARGIN - 0.5), game.caption(sheet.board), 8, bold=True, align="left", room=room),
        Text((left, MARGIN + 6.3), heading.event or ADVICE, 3.4, align="left", grey=0.2, room=room),
    ]
    y = MARGIN + MARKER + 6
    if heading.place:
        shapes.append(Text((width - MARGIN, y), heading.place, 4.2, bold=True, align="right", room=PANEL))
        y += 6
    notes = [game.rule_for(sheet.board), _colour_note(sheet)]
    for k, line in enumerate(textwrap.wrap(" ".join(notes), 38)):
        shapes.append(Text((panel + PANEL, y + 4.3 * k), line, 3.2, align="right", room=PANEL))
    if heading.pie:
        x, y = layout.markers[3][1][0] + 5, height - MARGIN - 1.5
        shapes.append(Text((x, y + 3), _pie_note(heading), 3.2, align="left", room=layout.markers[5][0][0] - x - 5))
    y = height - MARGIN - MARKER - 48
    return [*shapes, *_name("X", heading.x, (MARGIN, y), 46), *_name("O", heading.o, (MARGIN, y + 10), 46)]


def _portrait_words(sheet: Sheet, layout: Layout, heading: Heading) -> list[Shape]:
    game, (width, height) = game_named(sheet.board.game), layout.size
    right, half = width - MARGIN, width / 2 - MARGIN - 4
    return [
        Text((MARGIN, 17), game.caption(sheet.board), 8, bold=True, align="left", room=half),
        Text((right, 14.5), heading.event or ADVICE, 3.4, align="right", grey=0.2, room=half),
        Text((right, 19.5), heading.place, 4.2, bold=True, align="right", room=half),
        Text((MARGIN, 26.5), game.rule_for(sheet.board), 3.3, align="left", room=right - MARGIN),
        Text((MARGIN, 31.5), _colour_note(sheet), 3.3, align="left", room=right - MARGIN),
        *_name("X", heading.x, (MARGIN, height - 29), half),
        *_name("O", heading.o, (right - half, height - 29), half),
        *_paragraph(_pie_note(heading), (layout.boxes[-1].center[0] + 34, height - MARGIN - 6), 26, right),
    ]


def _small_words(sheet: Sheet, layout: Layout, heading: Heading) -> list[Shape]:
    """Between the markers. The rule, and a wide sheet's note, are in corners that the board leaves free."""
    (left, top), (end, _), (start, bottom) = layout.markers[4][1], layout.markers[0][0], layout.markers[3][1]
    game, right, room = game_named(sheet.board.game), layout.markers[5][1][0], end - left - 7
    left, (x, y) = left + 3.5, layout.boxes[-1].center
    title, event = heading.place or game.caption(sheet.board), heading.event or "scanjudge"
    note = _pie_note(heading) or _colour_note(sheet).replace("Or colour", "Write or colour")  # no rule comes before it
    rule = in_a_corner(layout, _short_rule(sheet, named=not heading.place), top_right=layout.size[0] < WIDE)
    if layout.size[0] < WIDE:
        return [
            Text((left, top + 1.5), title, 4.2, bold=True, align="left", room=room),
            *_name("X", heading.x, (left, top + 9), room),
            Text((start + 3.5, bottom + 1.5), event, 3.4, align="left", grey=0.2, room=room),
            *_name("O", heading.o, (start + 3.5, bottom + 9), room),
            *_paragraph(note, (x + 34, y - 3), 26 if len(note) < 80 else 38, right),
            *rule,
        ]
    half = room / 2 - 2
    lines = textwrap.wrap(note, 26 if len(note) < 75 else 34)
    return [
        Text((left, top + 1.5), title, 4.2, bold=True, align="left", room=half + 8),
        Text((left + room, top + 1.5), event, 3.4, align="right", grey=0.2, room=half - 8),
        *_name("X", heading.x, (left, top + 9), half),
        *_name("O", heading.o, (left + half + 4, top + 9), half),
        *(Text((right, top + MARKER + 5 + 4 * k), line, 3.2, align="right", room=42) for k, line in enumerate(lines)),
        *rule,
    ]


def _short_rule(sheet: Sheet, named: bool) -> str:
    """The game, unless it is `named` already, who starts and how to win. A rule's last sentence is its goal."""
    game = game_named(sheet.board.game)
    *play, goal = game.rule_for(sheet.board).split(". ")
    rule = ". ".join([*play, goal if "win" in game.rule.lower() else f"To win: {goal}"])
    starts = "" if "X first" in rule or "1st" in rule else "X starts. "
    name = "" if named else game.caption(sheet.board).replace(" ", "\N{NO-BREAK SPACE}") + ". "
    return f"{name}{starts}{rule}"


def _pie_note(heading: Heading) -> str:
    return "" if not heading.pie else PIE if heading.place else PIE.replace(":", ", if agreed:")


def _paragraph(text: str, at: Point, letters: int, right: float) -> list[Shape]:
    lines = enumerate(textwrap.wrap(text, letters))
    return [Text((at[0], at[1] + 3.7 * k), line, 3.1, align="left", room=right - at[0]) for k, line in lines]


def _name(player: str, name: str, at: Point, width: float) -> list[Shape]:
    x, y = at
    return [
        Text(at, player, 5.5, bold=True, align="left"),
        Text((x + 7, y), name, 4.4, align="left", room=width - 7),
        Line(((x + 6.5, y + 3.2), (x + width, y + 3.2)), 0.2, grey=0.3),
    ]
