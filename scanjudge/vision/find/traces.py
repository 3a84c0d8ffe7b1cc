"""What a picture with no markers shows: nothing, as the back of a sheet does, or something of a board."""

import cv2
import numpy as np

from scanjudge.files.picture import Array, shrunk

DARK = 0.62  # of the paper's brightness. Print that shows through from the other side is paler
FEWEST_HEXAGONS = 4
EDGE = 0.1  # the least step in brightness that may be print
LEAST_PAGE = 0.3  # of the picture


def is_blank(grey: Array) -> bool:
    sample = grey[::8, ::8]
    return bool((sample < DARK * np.median(sample)).mean() < 0.002)


def is_plain(grey: Array) -> bool:
    """Whether it lacks even pale lines, dark or light, or shows only a bare page on a table."""
    sample, usual = grey[::3, ::3], float(np.median(grey[::16, ::16]))
    lines = (sample < int(0.75 * usual)) | (sample > min(255, int(1.35 * usual) + 10))
    return bool(lines.mean() < 0.0003) or _is_bare_page(shrunk(grey, 1000 / max(grey.shape)))


def edges_in(grey: Array) -> Array:
    """1 along every line or step in brightness, and 0 elsewhere."""
    square = np.ones((3, 3), np.uint8)
    light, dark = cv2.dilate(grey, square), cv2.erode(grey, square)
    return np.asarray(dark < cv2.convertScaleAbs(light, alpha=1 - EDGE), np.uint8)


def _is_bare_page(small: Array) -> bool:
    """Whether the middle is one large convex patch with no edge in it, and no other paper lies around it."""
    edges = edges_in(small)
    cv2.floodFill(edges, None, (small.shape[1] // 2, small.shape[0] // 2), 2)
    patch = (edges == 2).astype(np.uint8)
    if cv2.countNonZero(patch) < LEAST_PAGE * small.size:
        return False
    outline = cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
    page = cv2.fillConvexPoly(np.zeros_like(patch), cv2.convexHull(outline), 1)
    inside, outside = (cv2.erode(part, np.ones((15, 15), np.uint8)) for part in (page, 1 - page))
    paper_beside = outside * (small > 0.85 * cv2.mean(small, patch)[0])
    return cv2.countNonZero(inside * (1 - patch)) + cv2.countNonZero(paper_beside) < 0.0003 * small.size


def shows_hexagons(grey: Array) -> bool:
    """Whether dark lines close round several hexagons of about one size."""
    small = shrunk(grey, 1600 / max(grey.shape))
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((21, 21), np.uint8))
    lines = cv2.dilate((cv2.divide(small, paper, scale=200) < 200 * DARK).astype(np.uint8), np.ones((3, 3), np.uint8))
    areas = []
    for outline in cv2.findContours(1 - lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if (area := cv2.contourArea(outline)) > 500:
            around = cv2.arcLength(outline, True)
            corners = cv2.approxPolyDP(outline, 0.025 * around, True)
            if len(corners) == 6 and cv2.isContourConvex(corners) and cv2.contourArea(corners) > 0.93 * area:
                sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=2)
                areas += [area] if sides.min() > 0.5 * sides.max() else []
    return bool(areas) and int((np.abs(np.log(np.array(areas) / np.median(areas))) < 0.4).sum()) >= FEWEST_HEXAGONS
