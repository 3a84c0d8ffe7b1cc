"""The thresholds between sure and doubtful. `python -m training` reports the rates of most on held-out scenes."""

from collections.abc import Mapping

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.games.board import Mark
from scanjudge.judging.reading import Look
from scanjudge.vision.read.summary import CONTENTS, Summary

SURE = 0.85  # the probability from which a cell, a link or a tick is stated as sure
AGREED = 0.75  # enough for an X or O that is one by itself as well as among its fellows
UNTICKED = 0.73  # and for an empty box, since the generator uses its boxes many times as often as people do
OWN_SAY = 0.27  # the share of the say, on whether a cell is empty, that its fellows cannot take from it
RULED_OUT = 0.002  # a doubtful place may hold every mark that is likelier than this

WIPED = 0.08  # from this probability that a filter has wiped a bare cell, none of the page's is trusted
WHITE = 0.5  # nor is any if this share of the paper is clipped to white,
BARELY, BROKEN = 0.2, 0.2  # and a tenth of the marks are paler than the first, or that share in three pieces or more
FOREIGN = 0.3  # from this share of marks that are neither X nor O, none of the page's is trusted

SAME_PEN = 0.3  # how far apart the colours of two marks in one pen may be, where black to white is 1.7
SAME_COLOUR = 0.27  # and those of two counters or coloured cells
SAME_SIGN = 0.75  # and the shapes of two goes at one sign
UNLIKE = 3.0  # a stranger lies so many times farther from its player's others than they do from each other,
STEADY_SHAPE, STEADY_HUE, STEADY_COLOUR = 0.18, 0.11, 0.036  # which is taken to be at least this far
SMALL = 0.53  # of the size of its player's smaller marks: below this it may be a note,
LARGE = 1.25, 1.7  # and above this, of their larger ones, a letter. The first holds near unread ink in its pen
FAINT = 0.15  # of black: a mark may be a ghost if it is paler than this,
PALE = 0.64, 0.8  # and than this share of its player's paler ones: the first if it is plain, the second if barely sure
HALF = 0.55  # of their strength: a bolder ghost in their shape may be a mark, unless it is surely a ghost by itself
GHOST = 0.62  # of the paler pen's darkness: a number, or ink under a mark, may be a ghost if it is paler still

type Held = tuple[Mark, tuple[Mark, ...]]
"""The likeliest mark, and all that are possible."""


def weigh(chances: Mapping[str, float], allowed: tuple[Mark, ...], sure: float = SURE) -> Held:
    """The likeliest of the allowed marks, and all that are still possible. Anything else could hide any of them."""
    likeliest = max(allowed, key=chances.__getitem__)
    if chances[likeliest] >= sure:
        return likeliest, (likeliest,)
    anything = 1 - sum(chances[mark] for mark in allowed)
    return likeliest, tuple(mark for mark in allowed if chances[mark] + anything > RULED_OUT)


def sure_from(x: Array, o: Array, cells: Summary) -> Array:
    """The probability that each cell needs, given its chances of being X and O."""
    thresholds: Array = np.where((np.minimum(np.c_[x, o], cells.sign[:, :2]) > 0.5).any(axis=1), AGREED, SURE)
    return thresholds


def look_of(cells: Summary, row: int, chances: Mapping[str, float]) -> Look | None:
    """What seems to be in a doubtful cell. It is only ever advice."""
    content = CONTENTS[cells.content[row].argmax()]
    tags = {tag for tag in ("X", "O", "struck", "words", "astride") if cells.tagged(tag)[row]}
    if cells.chance("hidden")[row] > 0.05 + 0.3 * (1 - cells.chance("empty")[row]):
        return "covered"
    if content == "spoiled" and tags.isdisjoint(("words", "astride")):
        return "both" if tags == {"X", "O"} else "scribbled"
    if content == "written" and cells.sign[row, 2] > 0.5:
        return "strange"
    mark = max(chances["X"], chances["O"])
    return "faint" if min(mark, chances["empty"]) > 0.03 and mark + chances["empty"] > 0.85 else None
