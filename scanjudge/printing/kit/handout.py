"""A page of words and figures, filled from the top down. Lengths are in millimetres."""

from collections.abc import Iterable

from scanjudge.common.shapes import Disc, Line, Point, Shape, Text
from scanjudge.games import game_named
from scanjudge.printing.fonts import Fonts
from scanjudge.printing.page import PdfPage
from scanjudge.sheets.sheet import PAPER_MM, Sheet

MARGIN = 20.0
BODY = 4.0
LEADING = 1.38


class Handout:
    """`y` is the top of the space that is still free, which ends at `bottom`."""

    def __init__(self, sheet: Sheet, title: str) -> None:
        self.sheet = sheet
        self.size = PAPER_MM["a4" if sheet.paper == "a3" else sheet.paper]
        self.left, self.right, self.bottom = MARGIN, self.size[0] - MARGIN, self.size[1] - 21
        self.y = 32.0
        foot = self.size[1] - 14
        self.shapes: list[Shape] = [
            Text((self.left, 20), title, 8.5, bold=True, align="left", room=self.right - self.left),
            Line(((self.left, 27.5), (self.right, 27.5)), 0.5),
            Text((self.left, foot), f"{game_named(sheet.board.game).title} kit", 2.9, align="left", grey=0.35),
            Text((self.right, foot), "This is not a playing sheet.", 2.9, align="right", grey=0.35),
        ]

    def heading(self, text: str) -> None:
        self.shapes.append(Text((self.left, self.y + 6), text, 5.2, bold=True, align="left"))
        self.y += 11.0

    def paragraph(self, text: str, indent: float = 0.0, size: float = BODY) -> None:
        left = self.left + indent
        self.y = self.write(text, (left, self.y), self.right - left, size) + 1.8

    def steps(self, texts: Iterable[str]) -> None:
        for number, text in enumerate(texts, 1):
            self.shapes.append(Text((self.left + 2, self.y + BODY * LEADING / 2), str(number), BODY, bold=True))
            self.paragraph(text, indent=7)

    def points(self, texts: Iterable[str], size: float = BODY) -> None:
        for text in texts:
            self.shapes.append(Disc((self.left + 2, self.y + size * LEADING / 2 + 0.2), 0.6))
            self.paragraph(text, indent=7, size=size)

    def write(self, text: str, at: Point, width: float, size: float = BODY, bold: bool = False) -> float:
        """Set the text in a column whose top left corner is `at`, and return where it ends."""
        fonts, lines = Fonts(), [""]
        for word in text.split():
            if lines[-1] and fonts.width(f"{lines[-1]} {word}", size, bold) > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        step = size * LEADING
        self.shapes += [Text((at[0], at[1] + (k + 0.5) * step), s, size, bold, "left") for k, s in enumerate(lines)]
        return at[1] + len(lines) * step

    def page(self, each_copy: bool = False) -> PdfPage:
        zoom = PAPER_MM[self.sheet.paper][1] / self.size[1]
        return PdfPage(self.size, tuple(self.shapes), zoom, each_copy=each_copy)
