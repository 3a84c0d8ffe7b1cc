"""What is read from ink and counters, and what is left to a person. All the pictures are simulated."""

from dataclasses import replace

import numpy as np
import pytest

from scanjudge.common.shapes import rectangle
from scanjudge.games import board_of
from scanjudge.sheets.formats import layout_of
from scanjudge.vision.read.doubt import weigh
from scanjudge.vision.read.fellows import CLASSES
from scanjudge.vision.read.hands import Page, read_hands
from scanjudge.vision.read.summary import PARTS, Summary
from tests.vision.helpers import assert_reads, read, scattered, sheet_of
from training.ink import strokes
from training.ink.hands import Hand
from training.ink.pens import Pen, write
from training.page.things import lay_counter
from training.pictures.simulate import COUNTERS, HANDS, photograph, played, view

SHEET = sheet_of("hex", 7)
CELLS = layout_of(SHEET).board.cell
MARKS = scattered(SHEET)
ANY = ("empty", "X", "O")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize(
    "hand",
    [
        Hand(Pen(0.5, (0.05, 0.05, 0.05), 0.3, 0.3)),
        Hand(Pen(2.2)),
        Hand(Pen(1.0, (0.1, 0.9, 1.0))),
        Hand(Pen(0.5), size=0.3),
        Hand(Pen(0.5), size=1.05, aim=0.08),
        Hand(Pen(0.5), wild=0.9),
    ],
    ids=["faint pencil", "fat felt pen", "yellow", "tiny", "over the border", "hurried"],
)
def test_hands_and_pens(hand, rng):
    page = played(SHEET, {}, rng)
    for id, mark in MARKS.items():
        if mark != "empty":
            hand.put(page, CELLS[id], mark, rng)
    assert_reads(read(view(page.pixels, rng, 1800)), SHEET, MARKS, most_doubts=3)


@pytest.mark.parametrize(("left", "most_doubts"), [(0.05, 1), (0.1, 8)], ids=["well", "badly"])
def test_rubbed_out_marks_and_stray_dots_are_empty(left, most_doubts, rng):
    page = played(SHEET, MARKS, rng)
    for k, id in enumerate(id for id, mark in MARKS.items() if mark == "empty"):
        if k % 2:
            Hand(Pen(0.6, strength=left, soft=0.5)).put(page, CELLS[id], "XO"[k // 2 % 2], rng)
        else:
            write(page, [CELLS[id].center + rng.normal(0, 3, 2) + np.array([(0, 0), (0.4, 0.3)])], Pen(0.8), rng)
    reading = read(view(page.pixels, rng, 1800))
    assert_reads(reading, SHEET, MARKS, most_doubts)
    assert reading.marks == MARKS


@pytest.mark.parametrize("mark", ["X", "O"])
def test_a_traced_chain_changes_nothing(mark, rng):
    chain = ["1,4", "2,4", "3,3", "4,3", "4,4", "5,4", "6,4", "7,3"]
    marks = MARKS | dict.fromkeys(chain, mark)
    page = played(SHEET, marks, rng)
    write(page, [strokes.rounded(np.array([CELLS[id].center for id in chain]), 1)], Pen(0.7), rng)
    assert_reads(read(view(page.pixels, rng, 1800)), SHEET, marks, most_doubts=1)


def test_spoiled_and_hidden_cells_may_hold_anything(rng):
    page = played(SHEET, MARKS | {"2,2": "X", "2,5": "O", "6,2": "X"}, rng, covered=["4,4"])
    HANDS["X"].put(page, CELLS["2,2"], "scribble", rng)
    HANDS["X"].put(page, CELLS["2,5"], "X", rng)
    page.cover(page.mask(np.add(rectangle(-13, -11, 26, 22), CELLS["6,2"].center)), np.ones(3))
    doubts = read(view(page.pixels, rng, 1800)).doubts
    assert [doubts.get(id) for id in ("2,2", "2,5", "4,4", "6,2")] == [ANY] * 4


def test_boxes_ticked_crossed_and_scribbled(rng):
    page = played(SHEET, MARKS, rng, ticked=["x-resigns"])
    _, crossed, scribbled = layout_of(SHEET).boxes
    replace(HANDS["O"], size=0.8).put(page, crossed, "X", rng)
    replace(HANDS["O"], size=0.9).put(page, scribbled, "scribble", rng)
    reading = read(view(page.pixels, rng, 1800))
    assert (reading.ticked, reading.unclear_boxes) == (("x-resigns", "o-resigns"), ("swapped",))


@pytest.mark.parametrize("counters", [False, True])
@pytest.mark.parametrize("game", ["nex", "octagons", "pex", "hecks", "star-star", "shannon"])
def test_other_cells(game, counters):
    sheet = sheet_of(game, counters=counters)
    marks = scattered(sheet, marks=(*ANY, "neutral") if game == "nex" else ANY)
    assert_reads(read(photograph(sheet, marks, long_side=2000)), sheet, marks, most_doubts=2)


def test_a_filled_dot_is_doubtful_where_there_is_no_neutral():
    assert read(photograph(SHEET, {"3,3": "neutral"})).doubts == {"3,3": ANY}


def test_stones_and_one_between_two_cells(rng):
    sheet = replace(SHEET, counters=True)
    stones = replace(COUNTERS, colours={"X": np.full(3, 0.1), "O": np.full(3, 0.97)}, shade=0.15, dome=0.1)
    page, marks = played(sheet, {}, rng), MARKS | {"4,4": "empty", "4,5": "empty"}
    for id, mark in marks.items():
        if mark != "empty":
            lay_counter(page, np.array(CELLS[id].center), 9, mark, stones, rng)
    lay_counter(page, np.add(CELLS["4,4"].center, CELLS["4,5"].center) / 2, 9, "O", stones, rng)
    reading = read(view(page.pixels, rng, 1800, tilt=30))
    assert_reads(reading, sheet, marks, most_doubts=2)
    assert set(reading.doubts) == {"4,4", "4,5"}


def test_gale_links_in_one_stroke(rng):
    sheet = sheet_of("gale")
    links = [k for k in layout_of(sheet).board.links if k.players == ("X",) and k.ends[0][0] == k.ends[1][0]]
    column = [link for link in links if link.ends[0][0] == links[2].ends[0][0]]
    page = played(sheet, {}, rng)
    HANDS["X"].join(page, np.array(sorted({end for link in column for end in link.ends})), rng, (0.15, -0.1))
    assert len(column) == 5
    assert_reads(read(view(page.pixels, rng, 1800)), sheet, {link.id: "drawn" for link in column})


@pytest.mark.parametrize("size", [12, 24])
def test_twixt_pegs_and_links(size, rng):
    sheet, marks = sheet_of("twixt", size), {}
    links = board_of(sheet.board).links
    for index in rng.choice(len(links), 2 * size, replace=False):
        ends = links[index].id.split("-")
        if not marks.keys() & ends:
            marks |= {links[index].id: "drawn", **dict.fromkeys(ends, str(rng.choice(links[index].players)))}
    assert_reads(read(photograph(sheet, marks, long_side=2400)), sheet, marks, most_doubts=size // 6)


def test_a_doubt_keeps_every_mark_that_is_not_ruled_out():
    assert weigh({"empty": 0.0, "X": 0.99, "O": 0.0, "other": 0.01}, ANY) == ("X", ("X",))
    assert weigh({"empty": 0.4, "X": 0.6, "O": 0.0, "other": 0.0}, ANY) == ("X", ("empty", "X"))
    assert weigh({"empty": 0.0, "X": 0.6, "O": 0.0, "other": 0.4}, ANY) == ("X", ANY)


@pytest.mark.parametrize(
    ("among_fellows", "x_by_itself", "possible"),
    [
        ({"X": 0.8, "unknown": 0.2}, 0.9, ("X",)),
        ({"X": 0.8, "unknown": 0.2}, 0.3, ANY),
        ({"X": 0.9, "unknown": 0.1}, 0.3, ("X",)),
        ({"empty": 0.8, "X": 0.2}, 0.9, ("empty", "X")),
    ],
    ids=["an untidy X", "another sign", "a player's own form", "a ghost"],
)
def test_four_chances_in_five_do_only_for_a_mark_that_both_networks_agree_on(among_fellows, x_by_itself, possible):
    chances = {name: np.array([among_fellows.get(name, 0.0)]) for name in CLASSES}
    own = Summary(*(np.zeros((1, n)) for n in PARTS))._replace(sign=np.array([[x_by_itself, 0, 1 - x_by_itself]]))
    page = Page(["1,1"], chances, ANY, np.zeros((1, 3)), np.ones(1), np.ones(1))
    assert read_hands(page, own, layout_of(SHEET), 0.0).held["1,1"][1] == possible
