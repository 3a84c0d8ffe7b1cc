"""Paper printed in format version 2 must read for ever. Never remake version-2/ to get these to pass."""

import json
from pathlib import Path

import numpy as np
import pytest

import scanjudge
from scanjudge.games import board_spec
from scanjudge.sheets.formats import decode
from scanjudge.sheets.sheet import Sheet
from tests.sheets.test_version_1 import outline

STORED = Path(__file__).with_name("version-2")


@pytest.mark.parametrize(
    "row", (STORED / "boards.jsonl").read_text().splitlines(), ids=lambda row: str(json.loads(row)[:4])
)
def test_every_board_keeps_its_code_and_place(row):
    game, size, options, per_page, code, numbers = json.loads(row)
    sheet = Sheet(board_spec(game, size, None, options), event=0xDEADBEEF, number=513, per_page=per_page)
    assert decode(int(code, 16)) == sheet
    np.testing.assert_allclose(outline(sheet), numbers, atol=0.02)


def test_the_stored_picture():
    results = list(scanjudge.judge_all(STORED / "hex-5-four.png"))
    assert [(r.sheet, r.status, r.doubtful) for r in results] == [
        (Sheet(board_spec("hex"), per_page=4), "open", ())
    ] * 4
