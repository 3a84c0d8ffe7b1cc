"""Fit the page to its own print, working inwards from the markers.

Small patches of the blank sheet (anchors) are looked for in the flattened picture. A Gaussian process carries each
find to its neighbours and says how sure it is of the rest, so an anchor is only looked for once the search can be too
narrow to slip by a cell. A flat page needs only a few of them.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scanjudge.files.picture import Array
from scanjudge.sheets.layout import Layout
from scanjudge.vision.register.anchors import Anchors, anchors_of, inked, missing_print, print_in, without_ink
from scanjudge.vision.register.slides import slid_print
from scanjudge.vision.register.warp import Warp, bend_covariance
from scanjudge.vision.register.whole_grid import outline_fits, patches

LEAST_MATCH, LEAST_MASKED_MATCH = 0.45, 0.5  # correlations at which an anchor counts as found
LEAST_PEAK = 0.02  # by how much the correlation must fall, a pixel to each side, to fix an anchor's place
MARKER_ERROR = 0.25  # mm
FLAT = 1.0  # mm: on a flat page the print is this near to where the markers put it
SECOND_PASS = 2.0  # mm: after a larger correction the anchors were seen askew, and are looked for again
PASSES = 4
NEARLY_WHOLE = 0.92  # a grid with larger gaps gets a second pass, and may not bend by half a cell, as in a slip
SLID = 0.85  # of a band's lines: so many are not found elsewhere by chance
WHOLE = 0.98  # with a smaller share of the anchors found, the board's outline is checked too


@dataclass(frozen=True, eq=False)
class Registration:
    """The fitted map, the anchors (mm) that were found, and their share of all. `slid` is as `slid_print` gives it."""

    warp: Warp
    found: Array
    share: float
    spacing: float
    slid: float = 0.0

    @property
    def has_slid(self) -> bool:
        return self.slid > SLID

    @property
    def may_be_torn(self) -> bool:
        """Whether a seam in the picture would be a tear, and not the edge of something that lies on the board."""
        return self.slid > SLID / 2 or self.share < NEARLY_WHOLE

    def holds(self, points: Array) -> Array:
        """Whether print was found near enough to each point to vouch for its place."""
        distances = np.hypot(points[:, :1] - self.found[:, 0], points[:, 1:] - self.found[:, 1])
        return np.asarray(distances.min(axis=1, initial=np.inf) < 1.6 * self.spacing)


def register(grey: Array, layout: Layout, on_page: Array, in_picture: Array) -> Registration | None:
    """Fit the layout to a picture, given its markers' corners in both. None if no fit can be trusted."""
    anchors = anchors_of(layout)
    warp = Warp.through(on_page, in_picture, layout.size)
    if warp is None:
        return None
    seen = _print_by(warp, grey, anchors)
    if flat := _few_on_a_flat_page(seen, anchors):
        warp = _corrected(warp, on_page, in_picture, anchors.points[anchors.few], *flat)
        return Registration(warp, anchors.points, 1.0, anchors.spacing) if warp else None
    total = np.zeros_like(anchors.points)
    for again in range(PASSES):
        moves, errors = _search(seen, anchors, on_page)
        _drop_strays(anchors, on_page, total + moves, errors)
        found = np.isfinite(errors)
        points, before = anchors.points[found], warp
        warp = _corrected(warp, on_page, in_picture, points, moves[found], errors[found])
        if warp is None:
            return None
        seen = _print_by(warp, grey, anchors)
        if np.abs(moves[found]).max(initial=0) < SECOND_PASS and (again or found.mean() >= NEARLY_WHOLE):
            break
        step = warp(anchors.points) - before(anchors.points)
        total += (step[:, None] @ np.linalg.pinv(before.axes(anchors.points)))[:, 0]
    if found.mean() < NEARLY_WHOLE and np.linalg.norm(total[found], axis=1).max(initial=0) > anchors.reach:
        return None
    if found.mean() < WHOLE and not outline_fits(seen, anchors):
        return None
    slid = slid_print(seen, anchors, warp.axes(anchors.points.mean(axis=0, keepdims=True))[0])
    return Registration(warp, points, float(found.mean()), anchors.spacing, slid)


def _few_on_a_flat_page(seen: Array, anchors: Anchors) -> tuple[Array, Array] | None:
    """The moves and errors of the few anchors, if they and every line are already close to their places."""
    if missing_print(inked(seen, anchors), anchors).any():
        return None
    finds = [_match(seen, 0, anchors, i, np.zeros(2), 1.5 * FLAT, masked=False) for i in anchors.few]
    moves, errors = (np.array(column) for column in zip(*finds, strict=True))
    return (moves, errors) if np.isfinite(errors).all() and np.abs(moves).max() < FLAT else None


def _corrected(
    warp: Warp, on_page: Array, in_picture: Array, points: Array, moves: Array, errors: Array
) -> Warp | None:
    """The map through the markers, and through anchors that were found `moves` from where `warp` put them."""
    return Warp.through(
        np.concatenate([on_page, points]),
        np.concatenate([in_picture, warp(points + moves)]),
        warp.size,
        np.concatenate([np.full(len(on_page), MARKER_ERROR), errors]),
    )


def _print_by(warp: Warp, grey: Array, anchors: Anchors) -> Array:
    return print_in(warp.flatten(grey, 2 * anchors.scale), anchors.scale)


def _search(seen: Array, anchors: Anchors, marker_corners: Array) -> tuple[Array, Array]:
    """How far each anchor is from its place (N x 2, mm), and how well that is known: infinite if it was not found."""
    count, known = len(anchors.points), len(marker_corners)
    points = np.concatenate([marker_corners, anchors.points])
    full = bend_covariance(points, points)
    gain = np.linalg.solve(full[:known, :known] + MARKER_ERROR**2 * np.eye(known), full[:known, known:])
    prior = full[known:, known:] - full[known:, :known] @ gain
    padding = len(anchors.patches[0]) + 40
    padded = cv2.copyMakeBorder(seen, padding, padding, padding, padding, cv2.BORDER_CONSTANT)
    moves, errors = np.zeros((count, 2)), np.full(count, np.inf)

    def look(indices: Array, expected: Array, doubt: Array, masked: bool) -> Array:
        for i in indices:
            reach = min(anchors.reach, 1.5 + 3 * doubt[i])
            move, errors[i] = _match(padded, padding, anchors, i, expected[i], reach, masked)
            moves[i] = move
        return np.asarray(indices[np.isfinite(errors[indices])])

    expected, covariance, waiting = np.zeros((count, 2)), prior.copy(), np.ones(count, bool)
    while waiting.any():
        doubt = np.sqrt(np.maximum(covariance.diagonal(), 0))
        limit = max(anchors.reach / 4.5, 1.15 * doubt[waiting].min())
        wave = np.flatnonzero(waiting & (doubt <= limit))
        waiting[wave] = False
        new = look(wave, expected, doubt, anchors.cluttered)
        if new.size and waiting.any():
            gain = np.linalg.solve(covariance[np.ix_(new, new)] + np.diag(errors[new] ** 2), covariance[new])
            expected += gain.T @ (moves[new] - expected[new])
            covariance -= covariance[:, new] @ gain
    expected = _prune(prior, moves, errors)
    if look(np.flatnonzero(np.isinf(errors)), expected, np.full(count, 0.4), True).size:
        expected = _prune(prior, moves, errors)
    if anchors.dotted is not None and np.isinf(errors).any():
        padded[padding:-padding, padding:-padding] = without_ink(seen, anchors)
        look(np.flatnonzero(np.isinf(errors)), expected, np.full(count, 0.4), False)
        _prune(prior, moves, errors)
    return moves, errors


def _match(
    padded: Array, padding: int, anchors: Anchors, i: int, expected: Array, reach: float, masked: bool
) -> tuple[Array, float]:
    patch, scale = anchors.patches[i], anchors.scale
    radius = int(reach * scale + 1)
    side = len(patch) // 2 + radius
    x, y = (round(v * scale - 0.5) + padding for v in (anchors.points[i] + expected).tolist())
    window = padded[max(y - side, 0) : y + side + 1, max(x - side, 0) : x + side + 1]
    if window.shape != (2 * side + 1, 2 * side + 1):
        return expected, np.inf
    scores = cv2.matchTemplate(window, patch, cv2.TM_CCOEFF_NORMED, mask=anchors.masks[i] if masked else None)
    if masked:
        scores[~np.isfinite(scores)] = 0  # where the window is blank
    _, best, _, (u, v) = cv2.minMaxLoc(scores)
    if best < (LEAST_MASKED_MATCH if masked else LEAST_MATCH) or not (0 < u < 2 * radius and 0 < v < 2 * radius):
        return expected, np.inf
    (left, right), (up, down) = scores[v, u - 1 : u + 2 : 2].tolist(), scores[v - 1 : v + 2 : 2, u].tolist()
    if 2 * best - max(left + right, up + down) < LEAST_PEAK:  # a straight border matches anywhere along itself
        return expected, anchors.reach
    du, dv = ((b - a) / (2 * (2 * best - a - b) + 1e-9) for a, b in ((left, right), (up, down)))
    at = np.array([x + u + du, y + v + dv]) - (padding + radius - 0.5)
    return at / scale - anchors.points[i], 0.15 + 0.9 * (1 - best) ** 2


def _prune(prior: Array, moves: Array, errors: Array) -> Array:
    """Drop, in `errors`, each find that its neighbours contradict. Returns what the rest expect of every anchor."""
    kept = np.flatnonzero(np.isfinite(errors))
    inverse = np.linalg.inv(prior[np.ix_(kept, kept)] + np.diag(errors[kept] ** 2))
    while True:
        weights = inverse @ moves[kept]
        surprise = np.linalg.norm(weights, axis=1) / np.sqrt(np.maximum(inverse.diagonal(), 1e-9))
        if not kept.size or surprise.max() < 4:
            return np.asarray(prior[:, kept] @ weights)
        worst = surprise.argmax()
        errors[kept[worst]] = np.inf
        rest = np.arange(len(kept)) != worst
        inverse = (inverse - np.outer(inverse[worst], inverse[worst]) / inverse[worst, worst])[np.ix_(rest, rest)]
        kept = kept[rest]


def _drop_strays(anchors: Anchors, on_page: Array, moves: Array, errors: Array) -> None:
    """Drop, in `errors`, each patch of anchors that lies apart from the largest and is not where that expects it."""
    found = np.flatnonzero(np.isfinite(errors))
    numbers = patches(anchors.points[found], moves[found], anchors)
    if not numbers.any():
        return
    largest = np.bincount(numbers).argmax()
    main = found[numbers == largest]
    known = np.concatenate([on_page, anchors.points[main]])
    weights = np.linalg.solve(
        bend_covariance(known, known) + MARKER_ERROR**2 * np.eye(len(known)),
        np.concatenate([np.zeros_like(on_page), moves[main]]),
    )
    for number in set(numbers.tolist()) - {largest}:
        patch = found[numbers == number]
        misses = bend_covariance(anchors.points[patch], known) @ weights - moves[patch]
        if np.linalg.norm(misses, axis=1).max() > 0.8 * anchors.reach:
            errors[patch] = np.inf
