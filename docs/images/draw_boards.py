"""Draw the pictures in docs/games.md: `python docs/images/draw_boards.py`."""

from pathlib import Path

import pypdfium2
from PIL import ImageOps

from scanjudge.games import NAMES, board_of, board_spec
from scanjudge.printing.page import PdfPage
from scanjudge.printing.pdf import write_pdf
from scanjudge.sheets.v1.diagram import diagram, fitted

PAGE_MM = 200.0
PX_PER_MM = 2.4
BOARDS = {name: board_spec(name) for name in NAMES} | {
    "hex-intersections": board_spec("hex", 5, None, {"intersections": 1}),
    "hex-inner": board_spec("hex", 7, None, {"inner": 5}),
    "join-seeded": board_spec("join", None, 1),
}


def main() -> None:
    folder = Path(__file__).parent / "boards"
    folder.mkdir(exist_ok=True)
    for name, spec in BOARDS.items():
        board = fitted(board_of(spec), (22.0, 22.0, PAGE_MM - 22, PAGE_MM - 22))
        with pypdfium2.PdfDocument(write_pdf([PdfPage((PAGE_MM, PAGE_MM), tuple(diagram(board)))], name)) as document:
            page = document[0].render(scale=PX_PER_MM * 25.4 / 72, grayscale=True).to_pil().convert("L")
        picture = ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), 8, 255)
        picture.quantize(8).save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
