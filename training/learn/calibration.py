"""How each of the reader's thresholds does on scenes that no network has learnt from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from scanjudge.files.picture import Array
from scanjudge.vision.read.doubt import AGREED, RULED_OUT, SAME_COLOUR, SAME_PEN, SURE, WHITE, sure_from
from scanjudge.vision.read.fellows import CLASSES, COUNTER, FILLED, LOST, SIGN, class_chances
from scanjudge.vision.read.groups import distances
from scanjudge.vision.read.hands import Page, has_lost_pencil, is_foreign, two_signs
from scanjudge.vision.read.numbers.digits import inked, read_digits
from scanjudge.vision.read.numbers.sequence import MARGIN
from scanjudge.vision.read.strangers import without_strangers
from scanjudge.vision.read.summary import CONTENTS, LINK_CLASSES, SIGNS, Summary, link_chances
from scanjudge.vision.read.views import CellViews
from training.data.labels import UNLABELLED, Scene
from training.data.numbers import NO_NUMBER
from training.data.shards import load
from training.learn.evidence import boards_in, summarised
from training.learn.numbers import recut

type Rates = dict[str, list[bool]]
"""Whether each trial of a named event came true."""
MARKS = ("empty", "X", "O")
BANDS = ((0.5, SURE), (SURE, 0.99), (0.99, 1.0))


def report(held: Mapping[str, Sequence[Path]]) -> None:
    for kind, shards in held.items():
        rates: Rates = defaultdict(list)
        if kind == "links":
            data = load(shards)
            _sureness(rates, link_chances(data["views"]), data["labels"], LINK_CLASSES, LINK_CLASSES[:2], SURE)
        if kind == "numbers":
            _numbers(rates, load(shards, ("lines", "labels")))
        for data, summary, views in map(summarised, shards if kind not in ("links", "numbers") else ()):
            for rows in boards_in(data):
                _board(rates, data, summary.rows(rows), views.rows(rows), rows)
        print(f"\n{kind}")
        for event, trials in sorted(rates.items()):
            print(f"  {event:72} {np.mean(trials or 0):7.2%} of {len(trials):,}")


def _board(rates: Rates, data: Scene, own: Summary, views: CellViews, rows: Array) -> None:
    hues, near = views.hues, data["near"][rows, : len(rows)].astype(np.float32)
    learnt = class_chances(data["evidence"][rows], own, near)
    guarded = without_strangers(learnt, own, views, hues, data["centers"][rows], near)
    named = dict(zip(CLASSES, guarded.T, strict=True))
    chances = np.stack([named["empty"] + named["lost"], *(named[name] for name in CLASSES[1:])], axis=1)
    classes, labels = data["classes"][rows], data["labels"][rows]
    least = sure_from(named["X"], named["O"], own)
    _sureness(rates, chances, np.where(classes == LOST, 0, classes), CLASSES, MARKS, least)
    _strangers(rates, learnt, chances, classes)
    if (bare := np.isin(classes, (0, LOST))).any() and data["page"][rows[0], 0] > WHITE:
        page = Page([], named, (), hues, views.darkness, data["pieces"][rows])
        taken = has_lost_pencil(page, own, *data["page"][rows[0], :2])
        wiped = classes[bare].any()
        event = "a wiped page passes" if wiped else "a whole white page is doubted"
        rates[f"WIPED, BARELY, BROKEN: {event}"].append(taken != wiped)
    other = data["signs"][rows] == SIGNS.index("other")
    marks, signs = (
        np.isin(classes, [CLASSES.index(mark) for mark in "XO"]),
        other & (labels == CONTENTS.index("written")),
    )
    foreign = is_foreign(named, own)
    if marks.sum() >= max(8, 4 * signs.sum()):
        rates["FOREIGN: a game in X and O is taken for other signs"].append(foreign)
        rates["AGREED, SURE: a lone sign among them is a sure X or O"] += (
            chances[signs, 1:3].max(axis=1) >= least[signs]
        ).tolist()
    elif signs.sum() >= max(8, 4 * marks.sum()):
        rates["FOREIGN: a game in other signs is taken for X and O"].append(not foreign)

    shapes = np.where(classes == SIGN, data["shapes"][rows], -1)
    if len({*shapes.tolist()} - {-1}) == 2 and (shapes >= 0).sum() >= 8:
        groups = two_signs(own, shapes >= 0) or ()
        rates["SAME_SIGN: one of two groups has both players' signs"] += [np.ptp(shapes[group]) > 0 for group in groups]
    pieces = np.isin(classes, [FILLED, COUNTER])
    for name, reach, seen, chosen in (
        ("SAME_PEN", SAME_PEN, hues, marks),
        ("SAME_COLOUR", SAME_COLOUR, own.colour, pieces),
    ):
        truly = distances(*[data["ink"][rows, 0][chosen]] * 2)
        _apart(rates, name, reach, seen[chosen], truly < 0.01, truly > 1.5 * reach)


def _numbers(rates: Rates, data: Scene) -> None:
    """Each taken alone, from a view that is a little off, with one in three upside down."""
    rng, known = np.random.default_rng(0), data["labels"] > NO_NUMBER
    truth = data["labels"][known] - 1
    turned, rows = rng.random(len(truth)) < 1 / 3, np.arange(len(truth))
    seen = read_digits(inked(recut(data["lines"][known], turned, rng, 0.5)))
    chances = seen.chances(np.arange(1, truth.max() + 2)).sum(axis=1)
    rates["A number by itself is read rightly"] += (chances.argmax(axis=1) == truth).tolist()
    worse = np.log(chances.max(axis=1) / chances[rows, truth])
    rates["MARGIN: by itself, the true number would be ruled out"] += (worse > MARGIN).tolist()


def _strangers(rates: Rates, before: Array, after: Array, truth: Array) -> None:
    """What becomes of the marks and empty cells that the sheet's network is sure of."""
    sure, right = (before[:, 1:3].max(axis=1) >= AGREED) & (truth != UNLABELLED), before.argmax(axis=1) == truth
    doubted = after[:, 1:3].max(axis=1) < AGREED
    rates["UNLIKE, SMALL, LARGE, PALE: a true mark is put in doubt"] += doubted[sure & right].tolist()
    rates["UNLIKE, SMALL, LARGE, PALE: a false mark is put in doubt"] += doubted[sure & ~right].tolist()
    sure, doubted = before[:, 0] >= SURE, after[:, 0] < SURE
    rates["HALF: an empty cell is put in doubt"] += doubted[sure & right].tolist()
    rates["HALF: a mark that was taken for empty is put in doubt"] += doubted[sure & np.isin(truth, (1, 2))].tolist()


def _sureness(
    rates: Rates, chances: Array, truth: Array, classes: Sequence[str], marks: Sequence[str], least: Array | float
) -> None:
    """The first of the `classes` are the `marks`."""
    known = truth != UNLABELLED
    chances, truth, least = chances[known], truth[known], np.broadcast_to(least, known.shape)[known]
    said, chance = chances[:, : len(marks)].argmax(axis=1), chances[:, : len(marks)].max(axis=1)
    sure, readable = chance >= least, truth < len(marks)
    rates["AGREED, SURE: a readable place is doubted"] += (~sure[readable]).tolist()
    rates["AGREED, SURE: a readable place is misread"] += (sure & (said != truth))[readable].tolist()
    spoiled = truth == classes.index("unknown" if "unknown" in classes else "spoiled")
    rates["AGREED, SURE: a spoiled, hidden or strange place is stated as sure"] += sure[spoiled].tolist()
    left = chances[np.arange(len(truth)), truth] + chances[:, len(marks) :].sum(axis=1)
    rates["RULED_OUT: a doubtful place's true mark is ruled out"] += (left <= RULED_OUT)[readable & ~sure].tolist()
    for low, high in BANDS:
        rates[f"A probability from {low} to {high} is right"] += (said == truth)[
            (low <= chance) & (chance <= high)
        ].tolist()


def _apart(rates: Rates, name: str, reach: float, points: Array, same: Array, different: Array) -> None:
    near, pairs = distances(points, points) < reach, np.tri(len(points), k=-1, dtype=bool)
    rates[f"{name}: two that are the same lie farther apart"] += (~near[same & pairs]).tolist()
    rates[f"{name}: two that differ lie nearer"] += near[different & pairs].tolist()
