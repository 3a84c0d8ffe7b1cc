"""Paper printed in format version 1 must read for ever. Never remake version-1/ to get these to pass."""

import json
from pathlib import Path

import numpy as np
import pytest

import scanjudge
from scanjudge.games import board_spec
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from scanjudge.sheets.v1.code import encode

STORED = Path(__file__).with_name("version-1")


def outline(sheet):
    """A few numbers that move if a marker, box, cell or link does."""
    layout = layout_of(sheet)
    points = [point for cell in layout.board.cells for point in cell.polygon]
    points = np.array(points + [end for link in layout.board.links for end in link.ends])
    corners = [*(corner for corner, *_ in layout.markers), *(box.center for box in layout.boxes)]
    return [len(points), *np.ravel(corners), *points.mean(axis=0), *points.std(axis=0), *points[0], *points[-1]]


def test_the_stored_layout():
    stored, now = json.loads((STORED / "hex-5.json").read_text()), layout_of(Sheet(board_spec("hex"))).to_json()
    assert now["page_mm"] == stored["page_mm"]
    for old, new in zip(stored["cells"] + stored["boxes"], now["cells"] + now["boxes"], strict=True):
        np.testing.assert_allclose(
            [new.pop("center"), *new.pop("polygon")], [old.pop("center"), *old.pop("polygon")], atol=0.01
        )
        assert new == old


@pytest.mark.parametrize(
    "row", (STORED / "boards.jsonl").read_text().splitlines(), ids=lambda row: "-".join(map(str, json.loads(row)[:5]))
)
def test_every_board_keeps_its_code_and_place(row):
    game, size, seed, options, paper, code, numbers = json.loads(row)
    sheet = Sheet(board_spec(game, size, seed, options), paper)
    assert int("".join(map(str, encode(sheet))), 2) == int(code, 16)
    np.testing.assert_allclose(outline(sheet), numbers, atol=0.02)


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("hex-5", Sheet(board_spec("hex"))),
        ("hecks-letter", Sheet(board_spec("hecks", 30, 77), "letter", counters=True, event=0xDEADBEEF, number=513)),
    ],
)
def test_the_stored_pictures(name, sheet):
    result = scanjudge.judge(STORED / f"{name}.png")
    assert (result.sheet, result.status, result.doubtful) == (sheet, "open", ())
    assert set(result.cells.values()) == {"empty"}
