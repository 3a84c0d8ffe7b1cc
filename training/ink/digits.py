"""Numbers as people write them: in the forms that schools teach, and in the real digits of MNIST."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.ink import glyphs
from training.ink.strokes import Strokes, varied

type Real = list[list[Strokes]]
"""For each digit, many people's."""
# Spelt as in `glyphs`. MNIST is American, and has few ones with a long way in, crossed sevens or nines with a hook.
FORMS = {
    "0": "~40 10 04 18 78 84 70 40;~50 11 17 48 77 71 30;~30 13 28 67 72 40 21;~40 12 17 58 74 61;"
    "~50 10 07 48 87 70 30|70 18;~31 14 28 67 82 50 11;40 03 18 78 82 40;~60 21 06 38 75 60 43;"
    "~40 00 08 88 80 30;~50 10 04 18 78 84 70 31;~41 11 06 57 72 41|60 28;~41 12 16 47 76 72 41|50 38",
    "1": "40 48;50 38;22 40 48;32 50 48;22 40 48|18 78;31 40 48|28 68;05 50 58;14 60 48;06 40 68;03 50 58;"
    "~04 33 60|60 57 58;~13 50 50 48|08 88;~15 42 50|~50 46 48 67;~21 40 50 50 48;12 50 38;30 38;40 48",
    "2": "~12 30 70 73 18 18 88;~11 50 73 18|18 88;~12 40 72 47 18 06 36 88;11 60 18 88;~01 40 62 35 08|~08 37 68 87;"
    "~23 11 40 71 55 18|~18 26 58 87;~20 60 64 28 06 25 57 88;~10 50 52 17 18 87;~11 40 70 72 08 08 86",
    "3": "~11 60 72 34|~34 75 78 17;10 70 33|~33 74 77 38 17;~10 60 62 23|~23 74 76 18;~12 40 71 44 34 75 67 28 06;"
    "~21 50 61 43|~43 73 86 48 08;~10 70 62 44 76 68 18;~01 50 62 34 24 34 64 77 38 16",
    "4": "50 15 85|60 68;20 15 75|62 68;58 50 06 86;~20 14 25 74|60 58;10 14 74|70 68;40 06 86|54 58;"
    "~30 05 16 85|63 48;~10 04 34 63 60|60 68;~40 15 06 56 63|63 58;60 05 85|60 58;30 14 64 58;~20 13 14 84|61 68",
    "5": "70 20 14|~14 63 86 58 17;~70 20 20 23 74 77 18;30 80|~30 23 64 67 17;~80 21 13 64 77 38 06;"
    "~20 13 13 53 76 48 17|21 80;~31 24 54 66 38 07|40 80;80 10 13|~13 72 87 18;~21 14 44 65 58 28|~21 50 80",
    "6": "~60 22 16 38 77 64 15;~50 14 18 68 65 25 27;~71 40 12 07 48 86 54 16;~40 13 17 48 76 54 35 38;"
    "~60 24 17 48 66 45 16;~30 04 18 77 84 44 37;~70 31 05 28 78 75 35 06;~50 23 17 58 76 55 36",
    "7": "10 70 38;10 70 38|34 74;12 10 70 48;~01 31 70 70 48|14 84;00 70 58;01 70 48|25 84;13 10 70 68;"
    "~02 10 41 70|70 28|14 74;~10 60 71 54 48;~11 70 70 58|24 84;00 80 28|24 64",
    "8": "~40 10 13 75 78 18 15 73 70 40;~61 30 12 65 58 18 25 70;~40 10 14 74 70 40|~44 04 08 88 84 44;"
    "~71 40 11 23 66 48 17 34 81;~20 13 66 58 28 25 70;~50 20 22 76 58 17 35 62 50;"
    "~43 21 40 61 43 06 48 86 43;~60 11 33 56 38 16 44 80;10 70 18 78 10",
    "9": "~72 50 11 24 73|71 68;~72 50 11 24 73 71 76 48 17;~61 30 02 24 62 60|60 58;~71 40 12 34 72|~70 75 58 18;"
    "~60 20 03 44 71|70 38;~73 34 02 30 71 85 58 17;~70 21 13 43 70 64 48;~62 40 12 24 63 61|~61 67 48 16;"
    "~51 20 03 34 61|~61 66 68 87;~63 23 11 50 82 66 18;~54 13 20 70 84 48 08",
}  # fmt: skip
WIDEST = 1.15  # of a digit, in heights
THICKEST = 0.8  # the share of MNIST that is kept: in the rest, a thick pen has filled too many loops


def load(folder: Path, part: str = "train") -> Real:
    """The middle lines of the digits in MNIST's files, whose `part` is "train" or "t10k"."""
    from skimage.morphology import skeletonize

    images = np.fromfile(folder / f"{part}-images-idx3-ubyte", np.uint8, offset=16).reshape(-1, 28, 28)
    labels = np.fromfile(folder / f"{part}-labels-idx1-ubyte", np.uint8, offset=8)
    real: Real = []
    for digit in range(10):
        own, lines = images[labels == digit], []
        for image in own[np.argsort(own.sum(axis=(1, 2)), kind="stable")[: int(THICKEST * len(own))]]:
            middle = skeletonize(cv2.resize(image, (56, 56), interpolation=cv2.INTER_CUBIC) > 120)
            paths = cv2.findContours(middle.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
            smooth = [sum(np.roll(path[:, 0], k, axis=0) for k in (-1, 0, 1))[::2] / 120 for path in paths]
            lines += [[np.vstack([path, path[:1]]) for path in smooth]] if smooth else []
        real.append(lines)
    return real


@dataclass(frozen=True)
class Numerals:
    """One writer's digits. Those that are not `real` are in the forms that `form` picks."""

    form: int
    wild: float
    real: Real | None = None

    def digit(self, digit: str, rng: Generator) -> Strokes:
        """One unit high, and centred on 0."""
        if self.real:
            theirs = self.real[int(digit)]
            shape = _upright(theirs[rng.integers(len(theirs))])
        else:
            own, forms = np.random.default_rng([self.form, int(digit)]), FORMS[digit].split(";")
            shape = glyphs.spelt(forms[own.integers(len(forms))], own, rng, self.wild)
        return _upright(varied(shape, rng, 0.7 * self.wild))

    def number(self, number: int, rng: Generator) -> Strokes:
        """About one unit high, and centred on 0. The digits may touch, or run into each other."""
        own, end, strokes = np.random.default_rng(self.form), 0.0, []
        width, lean = np.exp(own.normal(0.05, 0.12 + 0.16 * self.wild)), own.normal(-0.06, 0.08 + 0.14 * self.wild)
        gap, even = own.normal(0.22 - 0.1 * self.wild, 0.14 * self.wild), own.random() < 0.4
        for digit in str(number):
            size = np.exp(rng.normal(0, 0.03 + 0.09 * self.wild))
            shape = [stroke * (size * width, size) for stroke in self.digit(digit, rng)]
            wide = np.ptp(np.concatenate(shape)[:, 0])
            shape = [stroke / max(1, wide / WIDEST) for stroke in shape]
            room = 0.6 + gap if even else max(0.4, min(wide, WIDEST) + gap + rng.normal(0, 0.06 * self.wild))
            at = end + room / 2, rng.normal(0, 0.02 + 0.06 * self.wild)
            strokes, end = strokes + [stroke @ [[1, 0], [lean, 1]] + at for stroke in shape], end + room
        return [stroke - (end / 2, 0) for stroke in strokes]


def _upright(shape: Strokes) -> Strokes:
    points = np.concatenate(shape)
    low, high = points.min(axis=0), points.max(axis=0)
    return [(stroke - (low + high) / 2) / max(high[1] - low[1], 0.2) for stroke in shape]
