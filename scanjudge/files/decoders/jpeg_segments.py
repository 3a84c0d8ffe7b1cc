"""A JPEG's syntax: taking it apart, and writing it again. Whatever cannot be parsed raises ValueError."""

import itertools
import random
import re
import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

START, END = b"\xff\xd8", b"\xff\xd9"
EOI, SOS, DNL, JFIF, ADOBE, COMMENT = 0xD9, 0xDA, 0xDC, 0xE0, 0xEE, 0xFE
FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
NO_HEIGHT = (0, 65535)  # what a sheet feeder writes before it has seen the end of the paper
FILLER = random.Random(0).randbytes(256).replace(b"\xff", b"")
ZEROS = bytes(64)  # the most that are taken for data at the end of a scan, if the scan is longer than its picture

_MARKER = re.compile(rb"\xff([^\x00\x01\xd0-\xd7\xff])")
_RESTART = re.compile(rb"\xff([\xd0-\xd7])")


class Segment(NamedTuple):
    """`coded` is the compressed data that follows the header of a scan."""

    marker: int
    body: bytes = b""
    coded: bytes = b""


class Frame(NamedTuple):
    marker: int
    bits: int
    height: int
    width: int
    channels: int

    @property
    def sequential(self) -> bool:
        return self.marker & 3 < 2

    @property
    def progressive(self) -> bool:
        return self.marker & 3 == 2

    @property
    def lossless(self) -> bool:
        return self.marker & 3 == 3

    @property
    def arithmetic(self) -> bool:
        return self.marker > 0xC8


def segments_of(data: bytes) -> Iterator[Segment]:
    """Up to the end marker, if there is one. Stray bytes between segments are passed over, as decoders do."""
    found = _MARKER.search(data, len(START))
    while found and (marker := found[1][0]) != EOI:
        start = found.end()
        end = start + max(2, int.from_bytes(data[start : start + 2]))
        if end > len(data):
            raise ValueError("a segment is cut short")
        found = _MARKER.search(data, end)
        coded = data[end : found.start() if found else None] if marker == SOS else b""
        yield Segment(marker, data[start + 2 : end], coded)
    if found:
        yield Segment(EOI)


def frame_of(data: bytes) -> Frame:
    for marker, body, _ in segments_of(data):
        if marker in FRAMES:
            return Frame(marker, *struct.unpack_from(">BHHB", body))
    raise ValueError("there is no frame")


def height_after_scan(data: bytes) -> int | None:
    return next((int.from_bytes(body) for marker, body, _ in segments_of(data) if marker == DNL), None)


def tidied(data: bytes, frame: Frame) -> list[Segment]:
    """The same picture at the frame's height, with no metadata, and nothing in its headers that a decoder warns of."""
    segments = list(segments_of(data))
    # Some writers leave off the end marker. Arithmetic coding has no other sign that a file is whole.
    if (frame.arithmetic and segments[-1].marker != EOI) or not _has_every_scan(segments, frame):
        raise ValueError("the file is cut short")
    tidy = []
    for marker, body, coded in segments:
        if marker in FRAMES:
            body = body[:1] + frame.height.to_bytes(2) + body[3:]
        elif marker == SOS and frame.sequential:
            body = body[:-3] + bytes((0, 63, 0))  # every coefficient, to its last bit
        elif marker == JFIF and body.startswith(b"JFIF\0"):  # it and Adobe's segment say how colour is coded
            body = body[:5] + b"\1" + body[6:]
        elif marker == ADOBE and body.startswith(b"Adobe") and len(body) >= 12:
            body = body[:11] + bytes([body[11] and (2 if frame.channels == 4 else 1)])
        elif JFIF <= marker <= COMMENT or marker in (DNL, EOI):
            continue
        tidy.append(Segment(marker, body, coded))
    return tidy


def _has_every_scan(segments: list[Segment], frame: Frame) -> bool:
    """A scan's header lists its channels, and ends with its first and last coefficient and its lowest bit."""
    finished: set[tuple[int, int]] = set()
    for body in (body for marker, body, _ in segments if marker == SOS):
        first, last, bits = body[-3:] if frame.progressive else (0, 63, 0)
        if bits % 16 == 0:
            finished.update(itertools.product(body[1:-3:2], range(first, last + 1)))
    return len(finished) >= 64 * frame.channels


def padded(segment: Segment) -> Segment:
    """With filler after each run of coded data, and one more run, for a decoder that runs short to stumble into."""
    if segment.marker != SOS:
        return segment
    coded = segment.coded.rstrip(b"\xff")
    if coded.endswith(ZEROS):  # padding, or what a broken copy leaves
        coded = coded.rstrip(b"\0") + ZEROS
    parts = _RESTART.split(coded)
    runs, restarts = parts[::2], parts[1::2]
    if any(restart[0] % 8 != k % 8 for k, restart in enumerate(restarts)):
        raise ValueError("a run of data is missing")
    filled = (run.rstrip(b"\xff") + FILLER + bytes((0xFF, 0xD0 + k % 8)) for k, run in enumerate(runs))
    return segment._replace(coded=b"".join(filled) + FILLER)


def joined(segments: Iterable[Segment]) -> bytes:
    parts = (struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body + coded for marker, body, coded in segments)
    return b"".join((START, *parts, END))
