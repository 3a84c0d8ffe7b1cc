"""MP4, MOV and WebM, as a stream of frames. FFmpeg gets an open file and one named format, so it opens nothing else."""

import io
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from scanjudge.common.words import clock
from scanjudge.errors import UnreadableError
from scanjudge.files.decoders.video_color import convert_frame
from scanjudge.files.decoders.video_truncation import is_matroska_truncated, is_mp4_truncated
from scanjudge.files.kinds import HEAD, kind_of, open_file
from scanjudge.files.limits import MOST_FRAME_PIXELS, check_video
from scanjudge.files.picture import Frame, Image, Picture

STEP = 0.06  # seconds: frames that follow sooner are passed over
HELD = 0.4  # seconds: at a variable rate, a frame that stays this long is a picture at rest
SLACK = 0.3  # seconds by which a whole video may fall short of the length that it states
NO_INDEX = "The video is damaged, or cut short before its index, so none of it can be played: copy it again."
NO_FRAMES = "The file holds no moving picture that can be played: give the video itself, as H.264, HEVC or VP9."
LIVE_PHOTO_TAG = "com.apple.quicktime.content.identifier"


class VideoHeader(NamedTuple):
    """`duration` is in seconds, and 0 if the file states none."""

    duration: float
    has_live_photo_tag: bool


def frames_of(source: Path | bytes, threads: int = 1) -> Generator[Frame]:
    """Up to 16 frames a second, upright. Raises UnreadableError; for a damaged video, after the frames that it has."""
    with _open_video(source) as (video, is_truncated):
        given, scaler = -STEP, VideoReformatter()
        for frame, start, end in _add_end_times(_decode_frames(video, is_truncated, threads)):
            check_video(frame.width, frame.height, start)
            for time in (start, (start + end) / 2, end - STEP) if end - start >= HELD else (start,):
                if time >= given + STEP:
                    given = time
                    yield Frame(time, _picture(frame, scaler))


def read_header(source: Path) -> VideoHeader:
    """Raises UnreadableError."""
    with _open_video(source) as (video, _):
        return VideoHeader(_get_duration(video), LIVE_PHOTO_TAG in video.metadata)


@contextmanager
def _open_video(source: Path | bytes) -> Iterator[tuple[InputContainer, Callable[[], bool]]]:
    """Yield the container, and a function that tells whether its file is truncated, for use after the last packet."""
    with open_file(source) if isinstance(source, Path) else io.BytesIO(source) as file:
        try:
            is_matroska = kind_of(file.read(HEAD)) == "WebM"
            file.seek(0)
            options = {"enable_drefs": "0", "max_pixels": str(2 * MOST_FRAME_PIXELS)}
            video = av.open(file, "r", "matroska" if is_matroska else "mov", options)
        except (av.FFmpegError, OSError) as error:
            raise UnreadableError("bad-file", NO_INDEX) from error
        with video:
            yield video, partial(is_matroska_truncated if is_matroska else is_mp4_truncated, file)


def _get_duration(video: InputContainer) -> float:
    """Return the stated duration in seconds, or 0. Most Matroska writers state the last timestamp in its place."""
    start, duration = max(0, video.start_time or 0), video.duration or 0
    return (duration - start if "matroska" in video.format.name and duration > start else duration) / av.time_base


def _add_end_times(frames: Iterator[tuple[av.VideoFrame, float]]) -> Iterator[tuple[av.VideoFrame, float, float]]:
    """Each frame, with the seconds at which it comes and goes."""
    last, start = next(frames, (None, 0))
    if last is None:
        raise UnreadableError("bad-file", NO_FRAMES)
    for frame, end in frames:
        yield last, start, end
        last, start = frame, end
    yield last, start, start + float(last.duration * (last.time_base or 0))


def _decode_frames(
    video: InputContainer, is_truncated: Callable[[], bool], threads: int
) -> Iterator[tuple[av.VideoFrame, float]]:
    """Yield each frame with its time in seconds since the first.

    After damage a decoder fills in from earlier frames, which could mix two sheets: so it waits for a key frame.
    """
    stream = video.streams.best("video")
    if not isinstance(stream, av.VideoStream) or not (decoder := stream.cctx):
        return
    duration, start_time = _get_duration(video), (video.start_time or 0) / av.time_base
    check_video(decoder.width, decoder.height, duration)
    decoder.thread_type, decoder.thread_count = "AUTO", threads
    decoder.options["err_detect"] = "explode"
    reached, first_time, shown, waiting, damaged = 0.0, None, None, False, None
    for packet in _packets(video):
        if packet and packet.pts is not None and packet.time_base:
            reached = max(reached, float((packet.pts + (packet.duration or 0)) * packet.time_base))
        if packet is not None and packet.stream is not stream:
            continue
        try:
            frames = None if packet is not None and packet.is_corrupt else stream.decode(packet)
        except av.EOFError:
            break
        except av.FFmpegError:
            frames = None
        for frame in [None] if frames is None else frames:
            if frame is None or frame.is_corrupt:
                waiting, damaged = True, (shown or 0.0) if damaged is None else damaged
            elif frame.time is not None and (frame.key_frame or not waiting):
                first_time = frame.time if first_time is None else first_time
                waiting, shown = False, frame.time - first_time
                yield frame, shown
    if shown is not None and (waiting or reached - start_time < duration - SLACK or is_truncated()):
        message = f"The video is cut short at {clock(shown)}: copy it again, or film the sheets that came after that."
        raise UnreadableError("cut-short", message)
    if shown is not None and damaged is not None:
        message = f"The video is damaged from {clock(damaged)}, and may have lost a sheet: copy it again."
        raise UnreadableError("cut-short", message)


def _packets(video: InputContainer) -> Iterator[av.Packet[Any] | None]:
    """As far as they go, and then None, which empties the decoder."""
    with suppress(av.FFmpegError, OSError, IndexError):
        yield from (packet for packet in video.demux() if packet.size)
    yield None


def _picture(frame: av.VideoFrame, scaler: VideoReformatter) -> Picture:
    long_side = max(frame.width, frame.height)

    def decode(wanted: int) -> Image:
        step = max(1, long_side // wanted)
        size = max(1, frame.width // step), max(1, frame.height // step)
        return np.ascontiguousarray(np.rot90(convert_frame(frame, size, scaler), round(frame.rotation / 90)), np.uint8)

    return Picture(long_side, decode)
