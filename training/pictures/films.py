"""Simulated videos of played sheets being laid on a desk, for tests and benchmarks."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from scanjudge.files.picture import Array, Image
from scanjudge.sheets.formats import layout_of
from scanjudge.sheets.sheet import Sheet
from training.pictures.simulate import SCALE, played

DESK, SKIN = (60, 90, 120), (105, 130, 180)


class Film:
    """What a camera over a desk sees. Each method adds to `frames`; one that is the same as the last is shared."""

    def __init__(self, size: tuple[int, int] = (1280, 720), rate: int = 30) -> None:
        self.size, self.rate, self.frames = size, rate, list[Image]()
        self._rng = np.random.default_rng(0)
        self._under = self._top = np.full((size[1], size[0], 3), DESK, np.uint8)

    def lay(
        self,
        sheet: Sheet,
        marks: Mapping[str, str],
        seed: int = 0,
        *,
        slide: float = 0.3,
        covered: Collection[str] = (),
        blur: float = 0,
    ) -> Film:
        """Slide a sheet in, for so many seconds. With none it takes the very place of the last, as after a cut.

        The same `seed` gives the same strokes, up to the first mark that differs.
        """
        page = played(sheet, marks, np.random.default_rng(seed), covered=covered).pixels
        return self._lay(page, slide, blur, sheet)

    def lay_several(self, sheet: Sheet, games: Iterable[Mapping[str, str]]) -> Film:
        """A page with small sheets side by side."""
        return self._lay(np.hstack([played(sheet, marks, self._rng).pixels for marks in games]), 0.3, 0, None)

    def _lay(self, page: Array, slide: float, blur: float, sheet: Sheet | None) -> Film:
        self._zoom, self._sheet = 0.88 * min(np.divide(self.size, page.shape[1::-1])), sheet
        page = cv2.resize(page, None, fx=self._zoom, fy=self._zoom, interpolation=cv2.INTER_AREA)
        page = (cv2.GaussianBlur(page, (0, 0), 0.5 + blur) * 215 + 12).clip(0, 255).astype(np.uint8)
        if slide or not self.frames:
            half = np.array(page.shape[1::-1]) / 2
            self._under, self._place = self._top, cv2.getRotationMatrix2D(half.tolist(), self._rng.normal(0, 1), 1)
            self._place[:, 2] += np.array(self.size) / 2 - half + self._rng.normal(0, 0.005 * self.size[1], 2)
        for left in np.linspace(1, 0, round(slide * self.rate), endpoint=False):
            self.frames.append(self._with(page, 0.8 * self.size[0] * left))
        self._top = self._with(page, 0)
        return self

    def rest(self, seconds: float, finger: str | None = None) -> Film:
        """Let it lie, perhaps with a finger on a cell or a box."""
        frame = self._top.copy()
        if finger and self._sheet:
            layout, height = layout_of(self._sheet), self.size[1]
            [spot] = (cell.center for cell in (*layout.board.cells, *layout.boxes) if cell.id == finger)
            x, y = (self._place @ (*np.multiply(spot, SCALE * self._zoom), 1)).astype(int).tolist()
            cv2.line(frame, (x, y), (x + height // 9, y + height), SKIN, height // 11, cv2.LINE_AA)
        self.frames += [frame] * round(seconds * self.rate)
        return self

    def wave(self, seconds: float) -> Film:
        """Shake the camera so that the sheet stays in view, and never rests."""
        for turn in np.arange(round(seconds * self.rate)) * 14 / self.rate:
            move = np.c_[np.eye(2), 0.04 * self.size[1] * np.array([2 * np.sin(turn), np.cos(turn)])]
            self.frames.append(cv2.warpAffine(self._top, move, self.size, borderMode=cv2.BORDER_REPLICATE))
        return self

    def _with(self, page: Image, right: float) -> Array:
        place = self._place + np.array([(0, 0, right), (0, 0, 0)])
        return cv2.warpAffine(page, place, self.size, self._under.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def write_video(
    path: Path,
    frames: Iterable[Image],
    rate: int = 30,
    codec: str = "libx264",
    pixels: str = "yuv420p",
    *,
    turns: int = 0,
    as_a_phone: bool = False,
    index_first: bool = False,
    start_seconds: int = 0,
    container_options: Mapping[str, str] | None = None,
    color_tags: Mapping[str, int] | None = None,
) -> Path:
    """The frames are stored turned, so that a player must give them `turns` quarter turns to the left.

    `as_a_phone` adds silent sound, and leaves out each frame that is the same as the last, so that the rate varies.
    `frames` are BGR, of 8 or 16 bits. `color_tags` are encoder attributes, as `color_trc`, and convert nothing.
    """
    quick = {
        "libx264": {"preset": "ultrafast", "g": "15"},
        "libx265": {"preset": "ultrafast", "x265-params": "log-level=none"},
        "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8"},
    }
    options = {"movflags": "faststart"} if index_first else container_options
    with av.open(str(path), "w", container_options=options) as video:
        stream, last = video.add_stream(codec, rate, quick.get(codec)), None
        sound = video.add_stream("aac", 8000, layout="mono") if as_a_phone else None
        stream.cctx.pix_fmt, stream.cctx.thread_count = pixels, 1
        for name, value in (color_tags or {}).items():
            setattr(stream.cctx, name, value)
        if turns:
            stream.set_display_rotation(90 * turns)

        def add(image: Image, number: int) -> None:
            pixel_format = "bgr24" if image.dtype == np.uint8 else "bgr48le"
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(np.rot90(image, -turns)), pixel_format)
            frame.pts, frame.time_base = number + start_seconds * rate, Fraction(1, rate)
            if not number:
                stream.cctx.width, stream.cctx.height = frame.width, frame.height
            video.mux(stream.encode(frame))

        for number, image in enumerate(frames):
            if not (sound and image is last):
                add(last := image, number)
        if sound:
            add(image, number + 1)
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * number // rate), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            video.mux([*sound.encode(silence), *sound.encode()])
        video.mux(stream.encode())
    return path
