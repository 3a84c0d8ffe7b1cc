"""Hex for beginners: a cell's neighbours, a winning chain, and boards to practise on. The rules give every answer."""

import string
from dataclasses import dataclass

from scanjudge.common.shapes import Line, Text, rectangle
from scanjudge.common.words import named
from scanjudge.games import board_of, board_spec
from scanjudge.games.board import Board, Position
from scanjudge.games.rules import Proof
from scanjudge.judging.claims import ASK_FOR_SOLVING
from scanjudge.judging.reading import Reading
from scanjudge.judging.result import Result
from scanjudge.judging.verdict import rule_on
from scanjudge.printing.kit.figure import figure
from scanjudge.printing.kit.handout import Handout
from scanjudge.printing.kit.rules import CAPTION
from scanjudge.printing.page import PdfPage
from scanjudge.sheets.sheet import Sheet


@dataclass(frozen=True)
class Lesson:
    """A position on 5 x 5 and, if nobody has won, the chain that looks as if it had."""

    x: str
    o: str
    lure: str | None = None

    def position(self, board: Board) -> Position:
        return {**board.blank(), **dict.fromkeys(self.x.split(), "X"), **dict.fromkeys(self.o.split(), "O")}

    def judged(self, board: Board) -> Result:
        return rule_on(Reading(board.spec, self.position(board)), claims=[self.lure] if self.lure else [])


EXAMPLE = Lesson("1,3 2,3 3,3 4,3 5,3", "2,1 2,2 3,4 3,5")
PRACTICE = (
    Lesson("1,3 2,3 3,3 2,4 5,2 4,4 5,3", "2,1 2,2 3,2 4,2 4,3 3,4 3,5"),
    Lesson("1,1 2,2 3,3 4,4 5,5", "2,4 3,1 4,2 1,4", lure="1,1 2,2 3,3 4,4 5,5"),
    Lesson("1,5 2,4 3,3 4,2 5,1", "2,3 3,2 3,4 4,3"),
    Lesson("3,1 3,2 2,3 2,4 2,5", "1,3 4,2 4,3 3,4", lure="3,1 3,2 2,3 2,4 2,5"),
    Lesson("1,4 1,5 2,5 3,4 5,2", "4,1 4,2 3,3 2,4 4,5", lure="4,1 4,2 3,3 2,4"),
    Lesson("1,1 2,1 3,1 3,2 2,3 2,4 3,4 4,4 5,4", "4,1 4,2 3,3 2,2 1,3 4,3 2,5 5,2"),
)
ANSWERS = ("X wins", "O wins", "Not yet")


def _board(sheet: Sheet, size: int = 5) -> Board:
    return board_of(board_spec("hex", size, options={"intersections": sheet.board.option("intersections")}))


def _place(sheet: Sheet) -> str:
    return "point" if sheet.board.option("intersections") else "cell"


def neighbours_figure(page: Handout) -> None:
    board, place = _board(page.sheet, 3), _place(page.sheet)
    page.heading(f"Which {place}s are joined?")
    words = f"The middle {place} is joined to the six shaded ones. It is not joined to 1,1 or 3,3."
    end = page.write(words, (page.left, page.y), CAPTION)
    page.write(f"A {place} is named by its row and then its column.", (page.left, end + 2), CAPTION)
    area = page.left + CAPTION + 2, page.y - 2, page.right, min(page.bottom, page.y + 105)
    ring = Proof("", board.neighbors["2,2"])
    page.shapes += figure(board, {**board.blank(), "2,2": "X"}, area, ring, counters=page.sheet.counters)


def hex_example(sheet: Sheet) -> PdfPage:
    page, board, place = Handout(sheet, "What a win looks like"), _board(sheet), _place(sheet)
    result = EXAMPLE.judged(board)
    first, *_, last = chain = [f"({id})" for id in result.chain]
    page.paragraph(f"{result.verdict} It is outlined: {' '.join(chain)}.", size=4.4)
    area = page.left, page.y + 6, page.right, page.y + 142
    page.shapes += figure(board, EXAMPLE.position(board), area, result.proof, counters=sheet.counters, shrink=1.0)
    page.y = area[3] + 2
    page.heading("How to check it")
    step = "along a line" if place == "point" else "across a shared edge"
    page.steps(
        (
            f"Put a finger on {first}, which lies on the top side.",
            f"Move {step} to the next {place} of X, and again, never through an empty {place} or one of O.",
            f"You arrive at {last}, on the bottom side, so the game is over.",
        )
    )
    page.y += 3
    page.paragraph(
        "A chain need not be straight, and it can be built in any order. Play your own game on a playing sheet."
    )
    return page.page()


def practice_pages(sheet: Sheet) -> list[PdfPage]:
    """The questions, and then the key."""
    questions, key, board = (
        Handout(sheet, "Is this a win?"),
        Handout(sheet, "Is this a win? The host’s key"),
        _board(sheet),
    )
    colours = " Black is X and white is O." if sheet.counters else ""
    questions.paragraph(f"X joins top and bottom. O joins left and right.{colours} Tick one box for each board.")
    questions.shapes.append(Text((questions.right - 80, 21), "Name", 4, bold=True, align="left"))
    questions.shapes.append(Line(((questions.right - 66, 23.5), (questions.right, 23.5)), 0.2, grey=0.3))
    key.paragraph("Keep this page from the players. Each winning chain is outlined.")
    width, height = (key.right - key.left) / 2, (key.bottom - questions.y) / 3
    for k, lesson in enumerate(PRACTICE):
        result, position = lesson.judged(board), lesson.position(board)
        x, y = key.left + k % 2 * width, questions.y + k // 2 * height
        area = x + 3, y, x + width - 5, y + height - 15
        for page, proof in ((questions, None), (key, result.proof)):
            page.shapes.append(Text((x, y + 4), string.ascii_uppercase[k], 5.5, bold=True, align="left"))
            page.shapes += figure(board, position, area, proof, counters=sheet.counters, shrink=0.5)
        for column, answer in enumerate(ANSWERS):
            questions.shapes.append(Line(rectangle(x + 5 + 25 * column, area[3] + 3, 4.5, 4.5), 0.35, closed=True))
            questions.shapes.append(Text((x + 11.5 + 25 * column, area[3] + 5.25), answer, 3.5, align="left"))
        reason = result.claim.reason if result.claim else named(result.chain)
        end = key.write(result.verdict.removesuffix(f" {reason}"), (x, area[3] + 1), width - 4, 3.2, bold=True)
        key.write(reason.removesuffix(f" {ASK_FOR_SOLVING}"), (x, end), width - 4, 3.2)
    return [questions.page(each_copy=True), key.page()]
