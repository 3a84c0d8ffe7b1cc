"""Remake fixtures/scans/: `python -m training.pictures.fixtures`. Each simulated picture has its truth beside it."""

import json
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanjudge.files.picture import Image
from scanjudge.games import board_spec
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from training.pictures.numbered import Custom, write_game
from training.pictures.simulate import photograph, played, view

FOLDER = Path(__file__).parents[2] / "fixtures" / "scans"
GAMES = {
    "hex5-x-wins": (5, "1,4 2,3 3,3 3,2 4,2 5,2 2,5", "2,2 3,1 3,4 4,3 5,1 1,3", "", "won", "X"),
    "hex5-diagonal": (5, "1,1 2,2 3,3 4,4 5,5", "2,1 3,1 4,1 5,1", "", "open", None),
    "hex5-coin": (5, "1,3 2,3 3,3 4,3 5,3", "2,1 2,2 3,4 3,5", "3,3", "doubtful", None),
    "hex11-o-wins": (
        11,
        "6,2 6,3 5,5 7,5 7,6 5,7 6,8 4,8 3,10 5,10 9,3 2,6 8,8 3,4",
        "7,1 7,2 7,3 6,4 6,5 6,6 6,7 5,8 5,9 4,10 4,11 9,5 2,8 8,2",
        "",
        "won",
        "O",
    ),
    "hex5-numbered": (5, "3,3 4,2 2,3 1,4 4,3 5,3", "2,4 5,1 1,3 5,2 3,2", "", "won", "X"),  # each in order of play
}


def _numbered(sheet: Sheet, x: list[str], o: list[str], rng: Generator) -> Image:
    page, cells = played(sheet, {}, rng), layout_of(sheet).board.cell
    write_game(page, [cells[(x, o)[move % 2][move // 2]] for move in range(len(x + o))], Custom(), rng)
    return view(page.pixels, rng, 1600)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for seed, (name, (size, x, o, covered, status, winner)) in enumerate(GAMES.items()):
        marks = dict.fromkeys(x.split(), "X") | dict.fromkeys(o.split(), "O")
        sheet = Sheet(board_spec("hex", size))
        if name.endswith("numbered"):
            image = _numbered(sheet, x.split(), o.split(), np.random.default_rng(seed))
        else:
            image = photograph(sheet, marks, seed=seed, covered=covered.split())
        (FOLDER / f"{name}.jpg").write_bytes(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 72])[1].tobytes())
        truth = {
            "simulated": True,
            "size": size,
            "x": x,
            "o": o,
            "covered": covered,
            "status": status,
            "winner": winner,
        }
        (FOLDER / f"{name}.truth.json").write_text(json.dumps(truth, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
