"""Whether a stranger's file is safe to decode in the server.

A few kilobytes of PNG, PDF or progressive JPEG can ask for gigabytes or hours, and a thread cannot be stopped. So
anything but a camera's plain JPEG is first decoded in a process of its own, which can.
"""

import itertools
import multiprocessing
import signal
import struct
from contextlib import suppress

import psutil

from scanjudge.errors import ScanjudgeError
from scanjudge.files.decoders import open_document
from scanjudge.files.decoders.jpeg_segments import NO_HEIGHT, SOS, frame_of, segments_of
from scanjudge.files.kinds import HEAD, kind_of
from scanjudge.files.limits import ENOUGH
from scanjudge.pipeline.pool import hush_decoders

PLAIN_PIXELS, PLAIN_SEGMENTS, PLAIN_RESTARTS = 25_000_000, 200, 80_000
MOST_MEMORY, MOST_SECONDS = 280 * 2**20, 5  # of the trial, with the interpreter's own; the seconds are the processor's


def is_harmless(data: bytes, page: int) -> bool:
    """A file that is merely damaged is harmless: the reader says what is wrong with it."""
    if _is_plain_jpeg(data):
        return True
    process = multiprocessing.get_context("spawn").Process(target=_decode, args=(data, page), daemon=True)
    process.start()
    with suppress(psutil.NoSuchProcess):
        use = psutil.Process(process.pid)
        while process.is_alive():
            if use.memory_info().rss > MOST_MEMORY or sum(use.cpu_times()[:2]) > MOST_SECONDS:
                process.kill()
            process.join(0.01)
    process.join()
    return process.exitcode == 0


def _is_plain_jpeg(data: bytes) -> bool:
    """One scan of every channel is decoded row by row, so its header says what it costs."""
    if kind_of(data[:HEAD]) != "JPEG":
        return False
    try:
        segments = list(itertools.islice(segments_of(data), PLAIN_SEGMENTS))
        if len(segments) == PLAIN_SEGMENTS:
            return False
        frame = frame_of(data)
    except ValueError, struct.error:
        return False
    return (
        frame.sequential
        and [body[:1] for marker, body, _ in segments if marker == SOS] == [bytes([frame.channels])]
        and frame.height not in NO_HEIGHT
        and frame.width * frame.height <= PLAIN_PIXELS
        and data.count(b"\xff\xd0") * 8 <= PLAIN_RESTARTS
    )


def _decode(data: bytes, page: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    hush_decoders()
    with suppress(ScanjudgeError), open_document(data) as document:
        document.picture(page).decode(ENOUGH)
