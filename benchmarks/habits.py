"""What players and printers do to a sheet, of the kinds that the networks are trained on."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from benchmarks.games import hex_game, truth_of
from scanjudge.games.board import Cell
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from training.ink import glyphs, letterforms, strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.page import conditions, paper
from training.page.canvas import Canvas, ellipse, printed
from training.page.things import lay_pale_thing
from training.pictures.simulate import SCALE, played
from training.play.colouring import Crayon


@dataclass
class Play:
    """A game that is about to be written on its sheet."""

    sheet: Sheet
    marks: dict[str, str]
    rng: Generator

    def __post_init__(self) -> None:
        self.board, self.page = layout_of(self.sheet).board, played(self.sheet, {}, self.rng)
        pens = (Pen(self.rng.uniform(0.35, 0.9), colour) for colour in ((0.55, 0.15, 0.1), (0.12, 0.12, 0.12)))
        self.hands = {
            mark: Hand(pen, self.rng.uniform(0.15, 0.6), self.rng.uniform(0.45, 0.7), 0.05)
            for mark, pen in zip("XO", pens, strict=True)
        }

    def cells(self, *marks: str) -> list[Cell]:
        return [cell for cell in self.board.cells if self.marks.get(cell.id, "empty") in marks]

    def some(self, count: int, *marks: str) -> list[Cell]:
        cells = self.cells(*marks)
        return [cells[k] for k in self.rng.permutation(len(cells))[:count]]

    def chain(self) -> list[Cell]:
        """The winner's or, if there is none, some of the marks."""
        ids = truth_of(self.sheet.board.size, self.marks).chain or list(self.marks)[:1]
        return [self.board.cell[id] for id in ids]

    def gap(self) -> Cell:
        """An empty cell that would win the game, if there is one."""
        size, free = self.sheet.board.size, self.some(999, "empty") or self.some(1, "X")
        winning = (cell for cell in free for mark in "XO" if truth_of(size, self.marks | {cell.id: mark}).winner)
        return next(winning, free[0])

    def write(self, shape: Callable[[str], strokes.Strokes | str] = str, **manner: object) -> Canvas:
        for id, mark in self.marks.items():
            replace(self.hands[mark], **manner).put(self.page, self.board.cell[id], shape(mark), self.rng)
        return self.page


def tidy(play: Play) -> None:
    play.write()


def coloured_in(play: Play, names: tuple[str, str] = ("blue", "red")) -> None:
    crayons = dict(zip("XO", (Crayon.any(play.rng, name, play.board.pitch) for name in names), strict=True))
    for id, mark in play.marks.items():
        crayons[mark].fill(play.page, play.board.cell[id], play.rng)


def small_writing(play: Play) -> None:
    play.write(size=min(0.7, play.rng.uniform(5, 9) / play.board.pitch))


def light_pencil(play: Play) -> None:
    play.hands["X"] = replace(play.hands["X"], pen=Pen(0.6, (0.05, 0.05, 0.05), 0.28, 0.3))
    play.write()


def numbered_moves(play: Play) -> None:
    play.write(size=0.45)
    height = min(5, 0.24 * play.board.pitch)
    for move, id in enumerate(play.marks, 1):
        at = play.board.cell[id].center + play.board.pitch * np.array([0.24, 0.27])
        write(play.page, [s * height + at for s in glyphs.text(str(move), play.rng, 0.3)], Pen(0.35), play.rng)


def rubbed_out(play: Play) -> None:
    for cell in play.some(5, "empty", "X", "O"):
        Hand(Pen(0.6, strength=0.08, soft=0.5)).put(play.page, cell, str(play.rng.choice(["X", "O"])), play.rng)
    play.write()


def ringed_chain(play: Play) -> None:
    play.write(size=0.5)
    for cell in play.chain():
        write(
            play.page, [s * 0.92 * cell.diameter + cell.center for s in strokes.ring(play.rng, 0.1)], Pen(0.5), play.rng
        )


def highlighted_chain(play: Play) -> None:
    path = np.array([cell.center for cell in play.chain()] * 2)[: max(2, len(play.chain()))]
    write(play.write(), [path], Pen(0.35 * play.board.pitch, (0.3, 0.95, 1.0), 0.6, 0.03), play.rng)


def squared_paper(play: Play) -> None:
    paper.rule(play.page, play.rng, str(play.rng.choice(["squared", "ruled"])), play.rng.choice([5, 7]))
    play.write()


def showing_through(play: Play) -> None:
    centers = [np.array([cell.center[0], layout_of(play.sheet).size[1] - cell.center[1]]) for cell in play.board.cells]
    back = printed(play.sheet, SCALE)[::-1].copy()
    paper.show_through(play.page, back, centers, play.board.pitch, play.rng, 0.14)
    play.write()


def toner_stripes(play: Play) -> None:
    paper.stripe(play.page, play.rng, 0.6, 14)
    play.write()


def own_letters(play: Play) -> None:
    """A curly, joined or looped x, and a written o from across the table."""
    x = (letterforms.curly_x, letterforms.joined_x, letterforms.looped_x)[play.rng.integers(3)](play.rng)
    own = {"X": x, "O": [-stroke for stroke in letterforms.written_o(play.rng)]}
    play.write(lambda mark: strokes.varied(own[mark], play.rng, 0.3), size=0.55)


def pen_changed(play: Play) -> None:
    other, change = Pen(play.rng.uniform(0.4, 1.2), (0.2, 0.6, 0.1)), play.rng.uniform(0.3, 0.7) * len(play.marks)
    for move, (id, mark) in enumerate(play.marks.items()):
        hand = replace(play.hands[mark], pen=other) if mark == "O" and move > change else play.hands[mark]
        hand.put(play.page, play.board.cell[id], mark, play.rng)


def dotted_marks(play: Play) -> None:
    def dotted(mark: str) -> strokes.Strokes:
        arm = np.linspace(-0.5, 0.5, 7)
        dots = np.r_[np.c_[arm, arm], np.c_[arm, -arm]] if mark == "X" else ellipse(np.zeros(2), (0.5, 0.5))[::3]
        return [np.array([dot, dot + 0.04]) + play.rng.normal(0, 0.015, 2) for dot in dots]

    play.write(dotted, pen=Pen(0.9))


def stray_sign(play: Play, sign: str = "") -> None:
    shape = glyphs.glyph(sign or str(play.rng.choice(list("???!AEHKNRSZ23457"))), play.rng, 0.4)
    play.hands["XO"[play.rng.integers(2)]].put(play.write(), play.gap(), shape, play.rng)


def ring_in_a_third_pen(play: Play) -> None:
    Hand(Pen(0.6, (0.15, 0.1, 0.9)), size=play.rng.uniform(0.6, 0.85)).put(play.write(), play.gap(), "O", play.rng)


def mark_on_a_line(play: Play) -> tuple[Cell, Cell]:
    one, mark = play.gap(), "XO"[play.rng.integers(2)]
    other = play.board.cell[min(one.neighbors, key=play.marks.__contains__)]
    step = np.subtract(other.center, one.center) / 2
    moved = Cell(one.id, tuple(one.center + step), tuple(map(tuple, one.polygon + step)))
    replace(play.hands[mark], aim=0.01).put(play.write(), moved, mark, play.rng)
    return one, other


def earlier_game(play: Play) -> None:
    pencil = Hand(Pen(0.6, (0.05, 0.05, 0.05), play.rng.uniform(0.25, 0.5), 0.3), 0.3, 0.55, 0.05)
    for id, mark in hex_game(play.sheet.board.size, play.rng).items():
        pencil.put(play.page, play.board.cell[id], mark, play.rng)
    play.write()


def initials(play: Play, letters: str = "") -> None:
    signs = dict(zip("XO", letters or play.rng.choice(list("DSKABCMRT"), 2, replace=False), strict=True))
    play.write(lambda mark: glyphs.glyph(signs[mark], play.rng, 0.3))


def numbers_for_marks(play: Play) -> None:
    moves = iter(range(1, 999))
    play.write(lambda _: [0.7 * stroke for stroke in glyphs.text(str(next(moves)), play.rng, 0.3)])


def struck_out(play: Play) -> None:
    play.write()
    for cell in play.some(2, "empty"):
        ink = play.hands["X"].put(play.page, cell, str(play.rng.choice(["X", "O"])), play.rng)
        lines = [ink.mean(axis=0) + cell.diameter * np.array([(-0.4, y), (0.4, y)]) for y in (-0.06, 0.06)]
        write(play.page, lines, play.hands["X"].pen, play.rng)


def eraser_on_a_cell(play: Play) -> None:
    chain = play.chain()
    lay_pale_thing(play.write(), np.array(chain[len(chain) // 2].center), play.board.pitch, play.rng)


def glare(play: Play) -> None:
    conditions.glare(play.write(), play.rng, np.array(play.chain()[0].center), 0.6 * play.board.pitch)


def filtered_scan(play: Play) -> None:
    pen = Pen(0.6, (0.05, 0.05, 0.05), 0.3, 0.3)
    for id, mark in play.marks.items():
        light = replace(pen, strength=play.rng.uniform(0.15, 0.6))
        replace(play.hands[mark], pen=light).put(play.page, play.board.cell[id], mark, play.rng)
    play.page.pixels = conditions.whiten((play.page.pixels.clip(0, 1) * 255).astype(np.uint8), 0.8, 0.2) / np.float32(
        255
    )


MUST_BE_READ = (
    *(tidy, coloured_in, small_writing, light_pencil, numbered_moves, rubbed_out),
    *(ringed_chain, highlighted_chain, squared_paper, showing_through, toner_stripes, own_letters, pen_changed),
    dotted_marks,
)
MAY_BE_ASKED = (
    *(initials, numbers_for_marks, struck_out, eraser_on_a_cell, glare, filtered_scan),
    *(stray_sign, ring_in_a_third_pen, mark_on_a_line, earlier_game),
)
