"""The card for a match of two games, in which each player has X once."""

from scanjudge.common.shapes import Line, Patch, Shape, Text, rectangle
from scanjudge.games import game_named
from scanjudge.printing.kit.handout import BODY, Handout
from scanjudge.printing.page import PdfPage
from scanjudge.sheets.sheet import Sheet

ROW = 13.0
TABLE = (
    ("Game", "X (goes first)", "O", "Winner"),
    ("1", "Player 1", "Player 2", ""),
    ("2", "Player 2", "Player 1", ""),
)
COLUMNS = (0.0, 0.12, 0.37, 0.62, 1.0)
RESULTS = ("Player 1 wins", "The match is level", "Player 2 wins")


def match_card(sheet: Sheet) -> PdfPage:
    """Two cards, with a line between them to cut along."""
    page = Handout(sheet, "Match cards")
    page.paragraph(
        "Play two games and exchange X and O between them, so that each of you starts once. "
        "Count games, not cells: one game each is a level match."
    )
    top, middle = page.y + 2, (page.y + page.bottom) / 2
    dashes = range(int(page.left) - 8, int(page.right) + 8, 4)
    page.shapes += [Line(((x, middle), (x + 2, middle)), 0.2, grey=0.4) for x in dashes]
    for y in (top, middle + 6):
        page.y = y
        page.heading(f"{game_named(sheet.board.game).caption(sheet.board)}: a match of two games")
        page.shapes += _card(page.left, page.y, page.right - page.left)
    return page.page(each_copy=True)


def _card(left: float, top: float, width: float) -> list[Shape]:
    shapes: list[Shape] = []
    for k in range(2):
        y = top + 7 + 12 * k
        shapes.append(Text((left, y), f"Player {k + 1}", BODY, bold=True, align="left"))
        shapes.append(Line(((left + 18, y + 2.5), (left + width, y + 2.5)), 0.2, grey=0.3))
    shapes.append(Patch(rectangle(left, top + 29, width, ROW), 0.9))
    for row, words in enumerate(TABLE):
        for word, start, end in zip(words, COLUMNS, COLUMNS[1:], strict=False):
            x, y, across = left + start * width, top + 29 + row * ROW, (end - start) * width
            shapes.append(Line(rectangle(x, y, across, ROW), 0.3, closed=True))
            shapes.append(Text((x + across / 2, y + ROW / 2), word, BODY, bold=row == 0))
    for k, words_of_result in enumerate(RESULTS):
        x, y = left + k * width * 0.37, top + 36 + 3 * ROW
        shapes.append(Line(rectangle(x, y, 6, 6), 0.4, closed=True))
        shapes.append(Text((x + 9, y + 3), words_of_result, BODY, align="left"))
    return shapes
