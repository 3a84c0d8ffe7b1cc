"""A board that a finder has found in a picture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scanjudge.common.shapes import rectangle
from scanjudge.files.picture import Array, Image
from scanjudge.games.rules import Notice
from scanjudge.judging.reading import Sides
from scanjudge.sheets.layout import Layout
from scanjudge.sheets.sheet import Sheet
from scanjudge.vision.register.warp import Warp


@dataclass(frozen=True, eq=False)
class Detection:
    """`warp` takes the `layout` into the `image`. `sheet` is what the board is printed on, if that is one of ours.

    `unseen` are the cells, links and boxes that the picture does not show, or not in a place that can be trusted.
    `sides` is as in a Reading.
    """

    layout: Layout
    image: Image
    warp: Warp
    unseen: frozenset[str] = frozenset()
    warnings: tuple[Notice, ...] = ()
    sheet: Sheet | None = None
    sides: Sides | None = None

    @cached_property
    def outline(self) -> Array:
        """The page's corners in the picture, clockwise from its top left one."""
        return self.warp(np.array(rectangle(0, 0, *self.layout.size)))

    @cached_property
    def axes(self) -> Array:
        """As rows, the steps in the picture for 1 mm to the right and 1 mm down the middle of the page."""
        return np.asarray(self.warp.axes(np.array([self.layout.size]) / 2)[0])

    def upright(self, px_per_mm: float) -> Image:
        """The whole page as if scanned: a point of its layout is at that point times `px_per_mm`."""
        return self.warp.flatten(self.image, px_per_mm)


@dataclass(frozen=True, eq=False)
class Lost:
    """One of several boards in a picture, which cannot be read. `outline` and `axes` are as a Detection's, roughly."""

    image: Image
    outline: Array
    axes: Array
    error: Notice
