"""Conversion of a decoded video frame to 8-bit BGR, for any color matrix and for HDR.

FFmpeg's own tone mapping takes seconds to initialize for each output size, and compresses the highlights, which is
where pencil differs from paper. A lookup table does neither.
"""

from functools import cache
from typing import cast

import av
import cv2
import numpy as np
from av.video.reformatter import ColorTrc, VideoReformatter

from scanjudge.errors import UnreadableError
from scanjudge.files.picture import Array, Image

UNSPECIFIED_MATRIX, YCGCO_MATRIX = 2, 8  # code points of ITU-T H.273
FULL_RANGE = 2
YCGCO_TO_BGR = np.array([(1, -1, -1), (1, 1, 0), (1, -1, 1)])
BT2020_TO_BT709 = np.array([(1.119, -0.101, -0.018), (-0.008, 1.133, -0.125), (-0.073, -0.588, 1.661)])  # in BGR order
REFERENCE_WHITE_NITS = 203  # ITU-R BT.2408
PAPER_PERCENTILE = 95  # of a frame's brightness


def convert_frame(frame: av.VideoFrame, size: tuple[int, int], scaler: VideoReformatter) -> Image:
    """Return `frame` as BGR at `size` (width, height). Raises UnreadableError for an unsupported color matrix."""

    def reformat(pixel_format: str) -> Array:
        return scaler.reformat(frame, *size, pixel_format, interpolation="AREA", threads=1).to_ndarray()

    try:
        if frame.colorspace == YCGCO_MATRIX:
            frame.colorspace = UNSPECIFIED_MATRIX  # the scaler rejects YCgCo, even where it only resamples the planes
            try:
                return _convert_ycgco(reformat("yuv444p"), frame.color_range == FULL_RANGE)
            finally:
                frame.colorspace = YCGCO_MATRIX
        if frame.color_trc in (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67):
            return _tone_map(reformat("bgr48le"), _compute_luminance_table(frame.color_trc))
        return reformat("bgr24")
    except OSError as error:
        message = f"The video's colour matrix ({frame.colorspace}) is not supported: export it as ordinary H.264."
        raise UnreadableError("bad-file", message) from error


def _convert_ycgco(planes: Array, is_full_range: bool) -> Image:
    black_level, gain = (0, 1) if is_full_range else (16, 255 / 219)
    matrix = gain * np.c_[YCGCO_TO_BGR, -YCGCO_TO_BGR @ (black_level, 128, 128)]
    return cast(Image, cv2.transform(cv2.merge(list(planes)), matrix))


def _tone_map(signal: Array, luminance_table: Array) -> Image:
    """Scale linear light so that the paper is not clipped, and apply a display gamma. `signal` has 16 bits."""
    paper_level = int(np.percentile(signal[::16, ::16], PAPER_PERCENTILE))
    white_nits = max(REFERENCE_WHITE_NITS, 1.25 * luminance_table[paper_level >> 6])
    table = (255 * np.minimum(luminance_table / white_nits, 1) ** (1 / 2.2)).round().astype(np.uint8)
    return cast(Image, cv2.transform(cv2.LUT(signal, table.repeat(64)), BT2020_TO_BT709))


@cache
def _compute_luminance_table(transfer: int) -> Array:
    """Return the luminance in nits of each 10-bit level of PQ or HLG, by ITU-R BT.2100."""
    level = np.linspace(0, 1, 1024)
    if transfer == ColorTrc.SMPTE2084:
        root = level ** (1 / 78.84375)
        return np.asarray(10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (8192 / 1305))
    scene = np.where(level <= 0.5, level**2 / 3, (np.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return np.asarray(1000 * scene**1.2)
