"""The markers and the sheet code."""

import hashlib
import zlib

from scanjudge.errors import UsageError
from scanjudge.games import NAMES, board_spec, game_named
from scanjudge.sheets.sheet import PAPERS, Sheet

VERSION = 1
MODULE = 1.8  # mm: the side of one black or white square, in markers and code alike
MARKER = 7 * MODULE
MARKER_PATTERNS = (0x1485FB9, 0x017BE8E, 0x05C13EF, 0x17E22A1, 0x1636E74, 0x006CBE3, 0x015617E, 0x1E90A2D)
"""5 x 5 squares by rows, 1 for white. Any two differ in 10 squares or more, however they are turned or mirrored."""

ROWS, COLUMNS = 7, 20
CODE_AT = MARKER + 1.5 * MODULE  # from a pair's left marker to its code
PAIR_SPAN = CODE_AT + (COLUMNS + 1.5) * MODULE  # from a pair's left marker to its right one
PAIRS = ((0, 1), (2, 3))
"""A copy of the code stands between the markers of each pair."""

_FIELDS = {
    "version": 4,
    "game": 5,
    "size": 7,
    "paper": 2,
    "counters": 1,
    "options": 9,
    "seed": 32,
    "event": 32,
    "number": 16,
}
_BITS = ROWS * COLUMNS
_MASK = int.from_bytes(hashlib.sha256(b"scanjudge").digest()) >> (256 - _BITS)  # keeps zeros from printing as a blank


def marker_bits(id: int) -> list[list[int]]:
    """A marker's 5 x 5 inner squares, 1 for white."""
    return [[MARKER_PATTERNS[id] >> (24 - 5 * row - column) & 1 for column in range(5)] for row in range(5)]


def encode(sheet: Sheet) -> list[int]:
    """The code's squares by rows, 1 for black."""
    return squares(sheet, VERSION, PAPERS.index(sheet.paper))


def squares(sheet: Sheet, version: int, paper: int) -> list[int]:
    spec = sheet.board
    options = 0
    for option in reversed(game_named(spec.game).options):
        options = options << option.bits | spec.option(option.name)
    seed = 0 if spec.seed is None else spec.seed + 1
    game = NAMES.index(spec.game)
    values = version, game, spec.size, paper, int(sheet.counters), options, seed, sheet.event, sheet.number
    payload = 0
    for value, width in zip(values, _FIELDS.values(), strict=True):
        payload = payload << width | value
    return [int(bit) for bit in f"{seal(payload):0{_BITS}b}"]


def seal(payload: int) -> int:
    """The 108 bits of a payload followed by their CRC-32, masked."""
    return (payload << 32 | zlib.crc32(payload.to_bytes(14))) ^ _MASK


def fields_in(word: int) -> dict[str, int] | None:
    """Given the squares as one number with the first as its highest bit. None if they are damaged."""
    payload = (word ^ _MASK) >> 32
    if seal(payload) != word:
        return None
    fields = {}
    for name, width in reversed(_FIELDS.items()):
        payload, fields[name] = divmod(payload, 1 << width)
    return fields


def sheet_with(fields: dict[str, int]) -> Sheet | None:
    if fields["game"] >= len(NAMES) or fields["paper"] >= len(PAPERS):
        return None
    name, rest, options = NAMES[fields["game"]], fields["options"], {}
    for option in game_named(name).options:
        rest, options[option.name] = divmod(rest, 1 << option.bits)
    try:
        spec = board_spec(name, fields["size"], fields["seed"] - 1 if fields["seed"] else None, options)
        sheet = Sheet(spec, PAPERS[fields["paper"]], bool(fields["counters"]), fields["event"], fields["number"])
    except UsageError:
        return None
    return None if rest else sheet
