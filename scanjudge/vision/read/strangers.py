"""The page's own pens and hands as the measure of its ink: what is a ghost, and what a stranger."""

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.read.doubt import (
    AGREED,
    FAINT,
    GHOST,
    HALF,
    LARGE,
    PALE,
    SAME_PEN,
    SMALL,
    STEADY_COLOUR,
    STEADY_HUE,
    STEADY_SHAPE,
    SURE,
)
from scanjudge.vision.read.fellows import EMPTY, UNKNOWN
from scanjudge.vision.read.groups import distances, lone
from scanjudge.vision.read.summary import PLAIN, Summary, summarise
from scanjudge.vision.read.views import CellViews

KEPT = 0.6  # of a stranger's probability, so that it is still the likeliest reading


def without_ghosts(cells: Summary, views: CellViews) -> Summary:
    """An unclear mark gets a second look, without a copier's streak or whatever is far paler than both pens.

    Fine lines through a bold mark would fade too. So it must not seem struck out, and the page must have other ghosts.
    """
    written, darkness = cells.chance("written"), views.darkness
    pens = [darkness[written * shaped > 0.5] for shaped in cells.sign.T[:2]]
    if min(map(len, pens)) < 3:
        return cells
    floor, spoiled = GHOST * darkness.clip(0.01, min(map(np.median, pens))), cells.chance("spoiled") > 0.05
    streaked = spoiled | ((written > 0.5) & (cells.sign.max(axis=1) < SURE))
    streaked[streaked] = views.rows(streaked).streaks(floor[streaked]).any(axis=1)
    haunted = (cells.tagged("through", 0.3) | cells.tagged("rubbed")).sum() > 1
    rows = np.flatnonzero(
        (streaked | (spoiled & haunted)) & (written > 0.1) & ~cells.numbered & ~cells.tagged("struck")
    )
    if not rows.size:
        return cells
    again = summarise(views.rows(rows).cleaned(floor[rows]))
    before, after = (each.chance("written") * each.sign.max(axis=1) for each in (cells.rows(rows), again))
    better, cells = after > before, Summary(*map(np.copy, cells))
    for part in ("content", "sign", "shape"):  # its pen, and what lies under it, were best seen before the fading
        getattr(cells, part)[rows[better]] = getattr(again, part)[better]
    return cells


def without_strangers(
    chances: Array, cells: Summary, views: CellViews, hues: Array, centers: Array, near: Array
) -> Array:
    """A pale mark may be rubbed out, and a bold ghost may be a mark.

    One of a lone shape, colour or size, or beside words in its pen, may be no move. Nor may one that seems spoiled by
    itself. Words that lie on marks show only as ink that is not read, so a smaller excess of size counts near that.
    Half a mark puts in doubt the neighbour that its ink leans towards.
    """
    chances, darkness = chances.copy(), views.darkness
    unread = (chances[:, UNKNOWN] > 0.5) & (cells.chance("hidden") < 0.5)
    strange = unread & (cells.sign[:, 2] > 0.5)
    words = strange & (cells.tagged("words", 1 - SURE) | (near @ strange > 0))
    by_words, largest = _in_reach(words, 2, near, hues), np.where(_in_reach(unread, 4, near, hues), *LARGE)
    spoiled = (cells.chance("spoiled") > 1 - AGREED) & ~cells.numbered & ~cells.tagged("ringed", 1 - SURE)
    ghosts = (chances[:, EMPTY] > 0.5) & (cells.chance("written") > 1 - SURE)
    palest, size = np.interp(chances[:, EMPTY], (0, 1 - SURE), PALE), np.exp(cells.build[:, 2])
    for player, shaped in zip((1, 2), cells.sign.T, strict=False):
        if (own := chances[:, player] > 0.5).any():
            pale = darkness < np.minimum(FAINT, palest * np.quantile(darkness[own], 1 / 3))
            odd = lone(hues, own, STEADY_HUE) & lone(cells.colour, own, STEADY_COLOUR)  # shade or a ring fools one
            plain = (shaped > 0.5) & (np.maximum(shaped, chances[:, player]) > PLAIN)
            odd |= lone(cells.shape, own, STEADY_SHAPE, plain)
            smaller, larger = np.quantile(size[own], (1 / 4, 3 / 4))
            odd |= (size < SMALL * smaller) | (size > largest * larger)
            bold = (cells.build[:, 0] > np.quantile(cells.build[own, 0], 1 / 3) + np.log(HALF)) & (shaped > 0.5)
            _doubt(chances, own & pale, player, EMPTY)
            _doubt(chances, own & (odd | by_words | spoiled), player, UNKNOWN)
            _doubt(chances, ghosts & bold, EMPTY, player)
    halves = np.flatnonzero(cells.tagged("astride") & (chances[:, UNKNOWN] > 0.5) & near.any(axis=1))
    steps = centers - centers[halves, None]
    towards = (steps * views.rows(halves).leans[:, None]).sum(axis=2) / (np.linalg.norm(steps, axis=2) + 1e-9)
    chances[np.where(near[halves], towards, -np.inf).argmax(axis=1), UNKNOWN] += 1
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _in_reach(which: Array, steps: int, near: Array, hues: Array) -> Array:
    """The cells that are within so many `steps` of one of these, and in its pen."""
    reached = near[:, which]
    for _ in range(steps - 1):
        reached = reached + near @ reached
    return np.asarray((reached * (distances(hues, hues[which]) < SAME_PEN)).any(axis=1))


def _doubt(chances: Array, rows: Array, said: int, instead: int) -> None:
    chances[rows, instead] += (1 - KEPT) * chances[rows, said]
    chances[rows, said] *= KEPT
