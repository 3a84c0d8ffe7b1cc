"""The band under an overlay: the verdict, what else must be known, and a key to the signs that were used."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import cv2
import numpy as np

from scanjudge.common.shapes import rectangle
from scanjudge.common.words import counted
from scanjudge.files.picture import Image
from scanjudge.games.board import PLAYERS, Player
from scanjudge.judging.result import Result
from scanjudge.report.characters import mark_of
from scanjudge.report.overlay import signs
from scanjudge.report.overlay.brush import BLACK, BOLD, REGULAR, WHITE, Brush, Colour
from scanjudge.report.overlay.plan import plan_key
from scanjudge.report.overlay.signs import Spot
from scanjudge.report.text import boxes_in_words, claims_in_words, headlines
from scanjudge.sheets.v1.code import marker_bits

# Lengths are in 200ths of the band's width, so that type is as large on a phone whichever way the page lies.
WIDTH, MARGIN = 200.0, 5.0
VERDICT = 8.6, 7.8, 7.0  # the largest of these that takes the fewest lines
NOTE, KEY = 5.6, 4.8
LEADING = 1.3
SAMPLE, CLOSE_UP = 8.0, 60.0
MOST_NOTES = 4
GROUND: Colour = 44, 36, 30


def caption(result: Result, width: int, heading: str = "", enlarged: Mapping[str, Image] | None = None) -> Image:
    """A band `width` pixels wide, and as tall as its words need. `enlarged` has close-ups of cells, by their ids."""
    ruler = Brush(np.zeros((1, 1, 3), np.uint8), width / WIDTH)
    first, *rest = [heading, *filter(None, [result.finding])] if heading else headlines(result)
    size = min(VERDICT, key=lambda size: len(ruler.wrap(first, size, WIDTH - 2 * MARGIN, BOLD)))
    paragraphs = [(first, size, BOLD), *((note, NOTE, REGULAR) for note in (*rest, *_notes(result)))]
    bands = [_words(paragraphs, width, result.status == "doubtful"), _close_ups(enlarged or {}, width)]
    return np.vstack([*bands, _signs(result, width), *([stamp(width)] if result.sides else [])])


def captions(results: Sequence[Result], width: int) -> Image:
    """A line for each board of a picture."""
    lines = ((f"{r.board}. {' '.join(headlines(r))}", r.status in ("doubtful", "unreadable")) for r in results)
    return np.vstack([_words([(line, KEY, BOLD)], width, unsure, 0.25) for line, unsure in lines])


def _band(width: int, height: float, ground: Colour = WHITE) -> Brush:
    brush = Brush(np.empty((round(height * width / WIDTH), width, 3), np.uint8), width / WIDTH)
    brush.image[:] = np.full((width, 3), ground, np.uint8)
    return brush


def _words(paragraphs: Sequence[tuple[str, float, int]], width: int, unsure: bool, air: float = 0.7) -> Image:
    ruler, room, y = _band(width, 1), WIDTH - 2 * MARGIN, air * MARGIN
    lines = [(line, size, weight) for text, size, weight in paragraphs for line in ruler.wrap(text, size, room, weight)]
    ink, ground = (BLACK, signs.YELLOW) if unsure else (WHITE, GROUND)
    brush = _band(width, 2 * y + sum(LEADING * size for _, size, _ in lines), ground)
    for line, size, weight in lines:
        brush.text((MARGIN, y + LEADING * size / 2), line, size, ink, weight)
        y += LEADING * size
    return brush.image


def _close_ups(enlarged: Mapping[str, Image], width: int) -> Image:
    side = min(CLOSE_UP, (WIDTH - MARGIN) / max(1, len(enlarged)) - MARGIN)
    brush = _band(width, (side + 2 * NOTE) * bool(enlarged), signs.YELLOW)
    pixels = int(side * brush.scale)
    for k, (id, image) in enumerate(enlarged.items()):
        x = MARGIN + k * (side + MARGIN)
        left = round(x * brush.scale)
        brush.image[:pixels, left : left + pixels] = cv2.resize(image, (pixels, pixels), interpolation=cv2.INTER_AREA)
        brush.text((x, side + NOTE), f"{id}, enlarged" if len(id) < 6 else id, NOTE, BLACK, BOLD)
    return brush.image


def _signs(result: Result, width: int) -> Image:
    ruler, key, x, bottom = _band(width, 1), [], WIDTH, 0.0
    for sign, meaning in _key(result):
        length = SAMPLE + 3 + ruler.width(meaning, KEY)
        if x + length > WIDTH - MARGIN:
            x, bottom = MARGIN, bottom + 1.6 * SAMPLE
        key.append((sign, meaning, x, bottom - 0.75 * SAMPLE))
        x += length + 6
    brush = _band(width, bottom)
    for sign, meaning, x, y in key:
        sign(brush, Spot((x + SAMPLE / 2, y), rectangle(x, y - SAMPLE / 2, SAMPLE, SAMPLE), SAMPLE))
        brush.text((x + SAMPLE + 3, y), meaning, KEY, BLACK)
    return brush.image


def stamp(width: int) -> Image:
    """A pair of markers with no code between them, so that not even a screenshot is taken for a bare board."""
    brush, module = _band(width, 13), 1.3
    for id, left in enumerate((MARGIN, 62)):
        brush.fill(rectangle(left, 2, 7 * module, 7 * module), BLACK)
        for row, column in np.argwhere(marker_bits(id)) + 1:
            brush.fill(rectangle(left + column * module, 2 + row * module, module, module), WHITE)
    brush.text((20, 6.5), "scanjudge overlay", 4, (110, 110, 110))
    return brush.image


def _notes(result: Result) -> list[str]:
    notes = [*filter(None, [result.reasoning]), *claims_in_words(result)]
    if result.score:
        notes.append("Score: " + ", ".join(f"{player} {points}" for player, points in result.score.items()) + ".")
    if result.ticked:
        notes.append(f"Ticked: {boxes_in_words(result.ticked)}.")
    notes += [f"Warning: {warning.message}" for warning in result.further_warnings[:MOST_NOTES]]
    if len(result.further_warnings) > MOST_NOTES:
        notes.append(f"And {counted(len(result.further_warnings) - MOST_NOTES, 'more warning')}.")
    return notes


def _key(result: Result) -> Iterator[tuple[Callable[[Brush, Spot], None], str]]:
    if result.cells_to_check:
        yield signs.decisive, "look here"
    if result.unclear_boxes or set(result.doubtful) - set(result.cells_to_check):
        yield signs.doubtful, "unclear"
    if result.numbers:
        yield partial(_numbered, sure=True), "number as read"
    if any(len(numbers) != 1 for numbers in result.unclear_moves.values()):
        yield partial(_numbered, sure=False), "unclear number"
    if result.answered:
        yield partial(signs.answered, mark=mark_of(result, result.answered[0])), "set by a person"
    for player in PLAYERS:
        if result.hints.get(player):
            yield partial(_lacking, player=player), f"{player} lacks"
    yield from {meaning: (sign, meaning) for plan in result.plans for sign, meaning in plan_key(plan)}.values()
    for number in range(len(result.claims)):
        yield partial(_claimed, number=number), f"claim {number + 1}" if result.claims[1:] else "the claim"
    if any(claim.valid is False for claim in result.claims):
        yield signs.flaw, "its flaw"


def _numbered(brush: Brush, spot: Spot, sure: bool) -> None:
    signs.move_number(brush, Spot(spot.towards(0, 0.84), (), 2 * spot.size), 7, "X", sure)


def _claimed(brush: Brush, spot: Spot, number: int) -> None:
    signs.claimed(brush, [[spot.towards(-0.4, 0), spot.towards(0.4, 0)]], 2.4, number)


def _lacking(brush: Brush, spot: Spot, player: Player) -> None:
    signs.lacking(brush, Spot(spot.towards(0.55 if player == "X" else -0.15, 0), (), 2.5 * spot.size), player)
