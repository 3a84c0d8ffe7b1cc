import cv2
import numpy as np

from scanjudge.files.picture import Picture
from scanjudge.games import board_of, board_spec
from scanjudge.sheets.sheet import Sheet
from scanjudge.vision.find import find_boards
from scanjudge.vision.read.board import read_board


def sheet_of(game="hex", size=None, **more):
    return Sheet(board_spec(game, size), **more)


def scattered(sheet, seed=0, marks=("X", "O", "empty")):
    rng = np.random.default_rng(seed)
    return {id: str(rng.choice(marks)) for id in board_of(sheet.board).cell}


def read_picture(picture):
    [found] = find_boards(picture)
    return read_board(found)


def read(image):
    return read_picture(Picture.of(np.ascontiguousarray(image)))


def as_bytes(pixels, long_side=None):
    image = (pixels * 235 + 10).clip(0, 255).astype(np.uint8)
    factor = long_side / max(image.shape) if long_side else 1
    return cv2.resize(
        image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    )


def assert_reads(reading, sheet, marks, most_doubts=0):
    """The right sheet, nothing sure that is wrong, and every doubt leaves room for the truth."""
    assert reading.sheet == sheet
    truth = board_of(sheet.board).blank() | marks
    assert {id: m for id, m in truth.items() if m not in reading.doubts.get(id, (reading.marks[id],))} == {}
    assert len(reading.doubts) <= most_doubts, reading.doubts
