"""Whether a sheet is numbered and, if so, the numbers and the marks that its cells may hold."""

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games import game_named
from scanjudge.games.board import PLAYERS, Mark
from scanjudge.judging.reading import LOST_PENCIL, NO_NUMBER
from scanjudge.vision.detection import Detection
from scanjudge.vision.read.doubt import GHOST, SURE, Held
from scanjudge.vision.read.hands import Cells, Page
from scanjudge.vision.read.numbers.digits import (
    BESIDE,
    LINE,
    Digits,
    Spots,
    cut,
    find_numbers,
    inked,
    lines_of,
    read_digits,
    without_overspill,
)
from scanjudge.vision.read.numbers.habits import with_habits
from scanjudge.vision.read.numbers.sequence import MARGIN, SLIP, regrets
from scanjudge.vision.read.planes import Plane, tone_of
from scanjudge.vision.read.summary import Summary, softmax

FEWEST, SHARE = 3, 0.7  # of the written cells, that must be in the sequence. Any fewer may be notes, and no moves
NO_MOVE, ILLEGIBLE = 0.002, 0.02  # the chance that ink which looks like no number is none, or is a given one
ANYTHING = 1e-5  # and that ink which looks like one number is quite another
BARE = 0.99  # a cell that is less surely empty is searched, since a 1 is much like a stray line
OVERTURN = 2.5  # if habits choose a number that is so much worse without them, the other is not ruled out
WITNESS = 0.95  # how far a number that is found is believed, against a cell that seemed empty
RUBBED, STRAYED = 0.4, 2 / 3  # the chances that a pale number, and spoiled ink with none, are no move
PLAIN_MARK = 0.95  # from this chance a mark beside a number is sure, though the plain reading doubts it


def with_numbers(plain: Cells, page: Page, own: Summary, found: Detection, tone: Plane) -> Cells:
    """The `plain` reading, unless most of what is written is a sequence. Few other pages get as far as a network."""
    written = own.chance("written") + own.chance("spoiled") > 0.5
    enough, doubted = max(FEWEST, SHARE * written.sum()), [len(plain.held[id][1]) > 1 for id in page.ids]
    odd = written & (own.numbered | doubted)
    if odd.sum() < max(2, enough / 2) or (plain.kinds and any(plain.kinds.names)):
        return plain
    empty = page.chances["empty"] + page.chances["lost"]
    rows = np.flatnonzero((empty < SURE) | (own.chance("empty") < BARE))
    cells = [found.layout.board.cell[page.ids[k]] for k in rows]
    spots = find_numbers(tone, cells, own.sign[rows], page.hues[rows])
    if (spots.has > 0.5).sum() < enough:
        return plain
    spots = without_overspill(spots, tone, cells)
    kept = (empty[rows] < SURE) | (spots.has > 0.5)
    rows, spots = rows[kept], Spots(*(part[kept] for part in spots))
    empty = _emptiness(empty[rows], spots.has, page.darkness[rows], own.chance("spoiled")[rows])
    views = cut(_finer(tone, found), spots.center, spots.step, spots.slope, LINE)
    pens = 3 * np.c_[page.hues[rows], lines_of(views, spots.step)]
    seen = read_digits(inked(views))
    spoilt = ((own.chance("hidden") + own.chance("spoiled"))[rows] > 0.5) | (spots.has < 1 - SURE)
    whole = np.array([game_named(found.layout.board.spec.game).is_turn([page.ids[k]]) for k in rows])
    possible = possible_numbers(seen, spots, empty, spoilt, pens, ~whole)
    if len({each[0] for each in possible if len(each) < 4} - {NO_NUMBER}) < enough - SHARE * (~whole).sum() / 2:
        return plain
    held, numbers = dict(plain.held), dict[str, tuple[int, ...]]()
    for k, each, has, beside in zip(rows, possible, spots.has, spots.beside, strict=True):
        id = page.ids[k]
        each = (NO_NUMBER,) if id in found.unseen else each
        held[id] = _held(held[id], each, has, beside, page.allowed)
        numbers |= {id: each} if any(each) else {}
    return Cells(held, tuple(trouble for trouble in plain.troubles if trouble == LOST_PENCIL), None, numbers)


def _emptiness(plain: Array, has: Array, darkness: Array, spoiled: Array) -> Array:
    """The chance that each cell holds no move, from the `plain` reading's and the chance that it `has` a number.

    The number is a second witness against an empty cell. But one that is much paler than the rest may be rubbed out,
    and spoiled ink with no number in it may be the end of a long one from next door.
    """
    witnessed = plain * (1 - WITNESS * has * (1 - plain)) ** 2
    rubbed = RUBBED * has * (darkness < GHOST * np.quantile(darkness[has > 0.5], 0.25))
    return np.asarray(np.minimum(np.max([witnessed, rubbed, STRAYED * spoiled * (1 - has) ** 3], axis=0), 1 - has / 2))


def _finer(tone: Plane, found: Detection) -> Plane:
    """The same part of the page, at twice the scale."""
    (left, top), (height, width) = tone.origin, np.divide(tone.pixels.shape, tone.scale)
    flat = found.warp.flatten(found.image, 2 * tone.scale, (left, top, left + width, top + height), alpha=True)
    return Plane(tone_of(flat), tone.origin, 2 * tone.scale)


def possible_numbers(
    seen: Digits, spots: Spots, empty: Array, spoilt: Array, pens: Array, halves: Array
) -> list[tuple[int, ...]]:
    """Those of each cell, the likeliest first. One that is `spoilt`, and shows no number, never gets one by default.

    A number that is written twice is a slip, unless both its cells are `halves` of a turn.
    """
    alone = seen.chances(np.arange(1, len(empty) + 4 + len(empty) // 16))
    shares = alone.sum(axis=1) / alone.sum(axis=(1, 2))[:, None] * halves[:, None]
    twice = -np.log(np.exp(-SLIP) + halves[:, None] * (shares.sum(axis=0) - shares).clip(0, 1) / 2)
    junk = 1 - spots.has * seen.states[:, :2].sum(axis=1).clip(max=1)
    none, any_one = -np.log(empty + junk * NO_MOVE + 1e-9), junk**4 * ILLEGIBLE + ANYTHING

    def weighed(chances: Array) -> Array:
        """The regrets of no number, and then of each."""
        costs = -np.log((chances * spots.has[:, None] + any_one[:, None]) * (1.0001 - empty)[:, None])
        outside = np.minimum(none, (costs + twice).min(axis=1))
        within, beyond = np.split(regrets(costs, outside), [-1], axis=1)
        beyond -= outside[:, None]
        return np.hstack([beyond + none[:, None], np.minimum(within, beyond + costs + twice)])

    plain = weighed(alone.sum(axis=1))
    beliefs = softmax(-plain)[:, 1:]
    worse = weighed(with_habits(seen, alone, spots.beside, pens, beliefs))  # once, or a mistake confirms itself
    overturned = plain[np.arange(len(plain)), worse.argmin(axis=1)] > OVERTURN
    worse[overturned] = np.minimum(worse, plain + MARGIN - 0.01)[overturned]
    worse[:, NO_NUMBER] = worse[:, NO_NUMBER].clip(max=np.where(spoilt & (junk > 0.5), MARGIN / 2, np.inf))
    return [tuple(np.argsort(row, kind="stable")[: (row < MARGIN).sum()].tolist()) for row in worse]


def _held(plain: Held, numbers: tuple[int, ...], has: float, beside: Array, allowed: tuple[Mark, ...]) -> Held:
    """Only a mark that is written is sure here. What the numbers say of the rest is for the rules.

    What is `beside` a number holds only if the cell `has` one there: the loop of a 9 may pass for an O beside a 7.
    """
    (mark, possible), marks = plain, dict(zip(BESIDE, beside, strict=True))
    if len(possible) == 1 and (mark == "neutral" or numbers == (NO_NUMBER,) or marks.get(mark, 0) > 1 - SURE):
        return plain
    player = max(PLAYERS, key=marks.__getitem__)
    if has * marks[player] > PLAIN_MARK and len(possible) > 1 and NO_NUMBER not in numbers:
        return player, (player,)
    likeliest = PLAYERS[1 - numbers[0] % 2] if numbers[0] else mark
    return likeliest, tuple(mark for mark in allowed if mark != "empty" or NO_NUMBER in numbers)
