"""Letters, digits and doodles as a hand draws them. Like marks, they are about one unit high and centred on 0."""

import itertools

import numpy as np
from numpy.random import Generator

from training.ink.strokes import Strokes, line, ring, rounded, turned

# Forms are parted by semicolons and strokes by bars, and a tilde rounds a stroke off. A point is its column and row on
# a grid from 0 to 8.
CAPITALS = {
    "A": "18 40 78|25 65;18 40 78 15 64;~18 10 70 78|14 74;08 50 68|05 84;18 40 78 24",
    "B": "10 18|~10 60 72 54 14|~14 74 86 68 18;20 28|~01 40 72 34|~34 84 77 38 17;~18 11 50 71 34|~34 75 77 28",
    "C": "~71 40 12 16 48 77;~62 60 21 06 38 86;~70 30 04 38 78;~12 52 71 50 13 18 67",
    "D": "10 18|~10 60 84 68 18;20 28|~00 60 85 48 08;~21 27 18|~18 68 84 50 01;~18 10|~10 73 76 08",
    "E": "70 10 18 78|14 64;10 18|10 70|14 54|18 78;~71 40 11 13 44|~44 05 18 77;~10 17 38 78|10 70|14 64",
    "F": "70 10 18|14 64;20 28|10 80|14 64;~02 10 60 80|~50 47 28 07|24 74",
    "G": "~71 40 12 16 48 77 75|45 85;~70 21 06 38 76 74 44;~61 30 03 17 57 74|34 74 78;~70 21 05 46 63|~63 68 39 18",
    "H": "10 18|70 78|14 74;10 18|70 78|05 83;18 10|14 74|71 78;10 18|~70 78 34 15 84", "I": "40 48|20 60|28 68",
    "J": "~60 66 58 28 16;20 80|~50 57 38 16;~10 60 60 67 38 16",
    "K": "10 18|70 14 78;10 18|70 15|33 78;20 28|~70 34 24 34 78",
    "L": "10 18 78;~20 18 18 77;~62 50 31 27 08 17 58 87",
    "M": "08 10 45 70 88;08 20 48 60 88;10 18|10 44 70 78;~08 10 30 45|~45 50 70 88",
    "N": "18 10 78 70;10 18|10 78 70;~08 20 20 68 68 80;18 21 67 80",
    "P": "10 18|~10 70 82 64 14;30 38|~11 40 81 64 24;~28 21 50 82 54 24",
    "Q": "~40 00 08 88 80 40|55 89;~40 00 07 77 70 30|~26 45 68 88;~50 10 07 67 71 40|45 68",
    "R": "10 18|~10 70 82 64 14|34 78;20 28|~01 50 72 24|~24 45 68 88;18 10|~10 71 63 14|14 88",
    "S": "~71 40 10 13 75 78 48 17;~70 21 23 65 57 08;~60 20 13 64 77 38 16",
    "T": "00 80|40 48;01 80|41 38;~02 10 81|~50 47 28", "U": "~10 16 28 68 76 70;~10 17 48 76 70|70 78",
    "V": "10 48 70;~01 20 38 48 70;10 38 80;~10 38 58 70",
    "W": "00 28 43 68 80;00 28 40 68 80;~00 08 38 44|~44 58 88 80;10 18 44 68 80",
    "Y": "10 44 70|44 48;10 44|70 28;~10 14 54 70|~70 68 28",
    "Z": "10 70 18 78;10 70 18 78|24 64;~01 20 70 70 18 18 87",
}  # fmt: skip
SMALL = {
    "a": "~62 31 04 18 57 62|61 68;~11 50 72 78|~74 24 07 48 76", "b": "20 28|~25 53 75 68 27",
    "d": "60 68|~65 33 15 28 67", "e": "~14 74 61 21 04 28 77", "f": "~71 50 31 38|13 63",
    "g": "~61 20 13 45 62|~60 68 38 17", "h": "10 18|~15 43 64 68", "i": "43 48|40 40", "k": "20 28|63 25 78",
    "m": "02 07|~03 21 43 47|~43 61 83 87", "n": "11 17|~13 41 72 77", "p": "21 29|~22 50 73 55 24",
    "r": "21 28|~24 41 72", "y": "11 45|71 28",
}  # fmt: skip
DIGITS = {
    "0": "~40 10 18 78 70 40", "1": "40 48;22 40 48;22 40 48|28 68;05 50 58",
    "2": "~12 30 70 73 18 18 78;~11 50 73 18|18 78;~12 40 72 47 18 06 36 78",
    "3": "~11 60 72 34|~34 75 78 17;10 70 33|~33 74 77 38 17",
    "4": "50 15 85|60 68;20 15 75|62 68;58 50 06 86;~20 14 25 74|60 58",
    "5": "70 20 14|~14 63 86 58 17;~70 20 20 23 74 77 18;30 80|~30 23 64 67 17",
    "6": "~60 22 16 38 77 64 15;~50 14 18 68 65 25 27",
    "7": "10 70 38;10 70 38|34 74;12 10 70 48;~01 31 70 70 48|14 84",
    "8": "~40 10 13 75 78 18 15 73 70 40;~61 30 12 65 58 18 25 70;~40 10 14 74 70 40|~44 04 08 88 84 44",
    "9": "~72 50 11 24 73|71 68;~72 50 11 24 73 71 76 48 17",
}  # fmt: skip
PUNCTUATION = {
    "?": "~22 30 70 63 44 46|48 48;~11 40 81 73 34 36|38 48;~20 70 72 33 25 56|48 48;"
    "~13 10 60 72 44 45|~47 37 38 58 47",
    "!": "40 46|48 48;50 45|38 48;30 45 50 30|48 48", "#": "30 28|60 58|03 83|06 86;40 18|70 48|13 83|05 75",
    "$": "~72 41 11 13 75 77 47 16|40 48;~72 41 11 13 75 77 47 16|30 38|50 58",
    "&": "~88 22 20 60 52 05 18 58 84;~60 20 23 43|~43 04 18 67 74|54 84;~78 23 30 51 15 28 75",
    "=": "03 83|06 86;02 82|05 75", "%": "70 18|~20 00 03 33 30 20|~65 55 58 88 85 65",
    "*": "40 48|02 86|82 06|04 84;40 48|12 76|72 16", "@": "~53 23 25 55 53 66 85 70 10 07 48 77", "<": "70 14 78",
    "(": "~60 22 26 68", "/": "70 18", "-": "04 84",
}  # fmt: skip
DOODLES = {
    "triangle": "40 88 08 40", "square": "00 80 88 08 00", "diamond": "40 84 48 04 40", "star": "18 40 78 03 83 18",
    "heart": "~48 04 00 30 43|~43 50 80 84 48", "arrow": "04 84|51 84 57", "wave": "~04 20 48 60 84",
    "tick": "05 38 80", "bolt": "60 24 64 28", "moon": "~60 10 04 18 68|~60 34 68", "house": "18 14 40 74 78 18|14 74",
    "spiral": "~44 53 65 36 23 51 84 58 06 11 40",
}  # fmt: skip
_SPELLINGS = CAPITALS | SMALL | DIGITS | PUNCTUATION | DOODLES | {"X": "10 78|70 18"}
NAMES = tuple(name for name in _SPELLINGS if name not in ("0", "X"))
LOOKALIKES = "DQCGUPabe69", "KYTVky47&#"  # those most like O, and most like X


def glyph(name: str, rng: Generator, wild: float, form: int = 0) -> Strokes:
    """`form` picks among the ways in which one writer may make it."""
    if name in ("O", "o"):
        return ring(rng, wild / 2)
    spellings = _SPELLINGS[name].split(";")
    return spelt(spellings[form % len(spellings)], np.random.default_rng([form, *name.encode()]), rng, wild)


def spelt(spelling: str, own: Generator, rng: Generator, wild: float) -> Strokes:
    """One form, with the habits that `own` gives."""
    habit = own.normal(0, 0.035, (10, 10, 2))
    shaken = habit + rng.normal(0, 0.012 + 0.035 * wild, habit.shape)
    sharpness, strokes = own.choice((0, 1, 2, 2, 2, 2)), []
    for word in spelling.split("|"):
        keys = np.array([(int(x), int(y)) for x, y in word.lstrip("~").split()])
        points = keys / 8 - 0.5 + shaken[keys[:, 0], keys[:, 1]] + rng.normal(0, 0.02 * wild, 2)
        if word[0] == "~":
            strokes.append(rounded(points, sharpness))
        else:
            strokes.append(np.vstack([line(a, b, rng, 0.03 * wild)[::2] for a, b in itertools.pairwise(points)]))
    shape = np.array([[own.uniform(0.65, 1.15) * rng.normal(1, 0.08 * wild), 0], [own.normal(-0.05, 0.1), 1]])
    return [turned(stroke @ shape, rng.normal(0, 0.04 + 0.1 * wild)) for stroke in strokes]


def text(words: str, rng: Generator, wild: float, form: int = 0) -> Strokes:
    gap = rng.uniform(0.65, 0.95)
    return [
        stroke + np.array([gap * (k - (len(words) - 1) / 2), 0])
        for k, letter in enumerate(words)
        if letter != " "
        for stroke in glyph(letter, rng, wild, form)
    ]


def invented(form: int, rng: Generator, wild: float) -> Strokes:
    """A sign that no alphabet has: the same one for the same `form`."""
    own = np.random.default_rng(form)
    strokes = []
    for _ in range(own.integers(1, 4)):
        points = own.uniform(-0.55, 0.55, (own.integers(3, 7), 2))
        strokes.append(rounded(points + rng.normal(0, 0.02 + 0.04 * wild, points.shape), own.choice((0, 2))))
    points = np.concatenate(strokes)
    return [(stroke - points.mean(axis=0)) / np.ptp(points, axis=0).max() for stroke in strokes]
