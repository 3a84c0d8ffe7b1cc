"""The sheet code names every board, and never the wrong one."""

import itertools
import random

import pytest

from scanjudge.errors import UsageError
from scanjudge.games import MOST_SEED, NAMES, board_spec, game_named
from scanjudge.sheets.formats import Later, decode
from scanjudge.sheets.sheet import MOST_EVENT, MOST_NUMBER, PAPERS, Sheet
from scanjudge.sheets.v1.code import COLUMNS, ROWS, encode, seal
from scanjudge.sheets.v2 import code as small

BITS = ROWS * COLUMNS


def number(bits):
    return int("".join(str(int(bit)) for bit in bits) or "0", 2)


def word_of(sheet):
    return number((encode if sheet.version == 1 else small.encode)(sheet))


def boards(name):
    """Every size with every choice of options, and the least and greatest seed."""
    game = game_named(name)
    names = [option.name for option in game.options]
    slow = game.seeded == "always"  # a random map is drawn for each size
    sizes = (game.sizes[0], game.default_size, game.sizes[-1]) if slow else game.sizes
    for size, *values in itertools.product(sizes, *(range(2**option.bits) for option in game.options)):
        try:
            yield board_spec(name, size, None, dict(zip(names, values, strict=True)))
        except UsageError:
            assert any(values) or size != game.default_size
    if game.seeded != "never":
        yield from (board_spec(name, game.default_size, seed) for seed in (0, MOST_SEED))


@pytest.mark.parametrize("name", NAMES)
def test_every_board_reads_back_on_every_paper(name):
    assert sum(option.bits for option in game_named(name).options) <= 9
    for spec in boards(name):
        for paper, counters in itertools.product(PAPERS, {False, name not in ("gale", "twixt")}):
            sheet = Sheet(spec, paper, counters)
            assert decode(word_of(sheet)) == sheet


@pytest.mark.parametrize(("event", "number"), [(1, 1), (MOST_EVENT, MOST_NUMBER), (0x80000000, 256)])
def test_a_tournaments_identity_reads_back(event, number):
    sheet = Sheet(board_spec("hex", 11), "letter", event=event, number=number)
    assert decode(word_of(sheet)) == sheet


def test_no_three_wrong_squares_pass():
    """The checksum is linear, so what holds for one code holds for all."""
    word = word_of(Sheet(board_spec("hex")))
    for count in (1, 2):
        assert not any(decode(word ^ sum(1 << k for k in ks)) for ks in itertools.combinations(range(BITS), count))
    mask = seal(0) >> 32
    faults = [seal((word ^ 1 << k) >> 32 ^ mask) ^ word ^ 1 << k for k in range(BITS)]
    assert set(faults).isdisjoint(a ^ b for a, b in itertools.combinations(faults, 2))


def damaged(bits, other, dice):
    start, length = dice.randrange(BITS), dice.randint(1, BITS)
    left, wide, shade = dice.randrange(COLUMNS), dice.randint(1, COLUMNS), dice.randint(0, 1)
    rate = dice.choice([0.02, 0.1, 0.5])
    rows = [bits[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS)]
    yield [bit ^ (dice.random() < rate) for bit in bits]
    yield [shade if start <= k < start + length else bit for k, bit in enumerate(bits)]
    yield [shade if left <= k % COLUMNS < left + wide else bit for k, bit in enumerate(bits)]  # a thumb
    yield bits[:start] + other[start:]  # another sheet lies over it
    yield bits[start:] + bits[:start]
    yield bits[:start]
    yield bits[::-1]
    yield [bit for row in rows for bit in row[::-1]]
    yield [bit for row in rows[::-1] for bit in row]
    yield [1 - bit for bit in bits]


def test_no_damaged_code_reads_as_another_board():
    dice, specs = random.Random(1), [board_spec(name) for name in NAMES]
    for _ in range(2000):
        sheet, other = (
            Sheet(dice.choice(specs), dice.choice(PAPERS), event=dice.getrandbits(32), number=dice.getrandbits(16))
            for _ in range(2)
        )
        whole = {tuple(encode(sheet)): sheet, tuple(encode(other)): other}
        for bits in damaged(encode(sheet), encode(other), dice):
            assert decode(number(bits)) == whole.get(tuple(bits))
    assert decode(0) is decode(2**BITS - 1) is None


def test_a_sound_code_with_strange_contents_is_a_board_or_a_later_sheet():
    dice, read, refused = random.Random(2), 0, 0
    payloads = [word_of(Sheet(board_spec(name))) >> 32 ^ seal(0) >> 32 for name in ("hex", "y", "shannon", "gale")]
    for _ in range(600):
        word = seal(dice.choice(payloads) ^ dice.getrandbits(3) << dice.randrange(70, 106))
        if (sheet := decode(word)) is not Later.SHEET:
            assert word_of(sheet) == word
            read += 1
        else:
            refused += 1
    assert min(read, refused) > 50
