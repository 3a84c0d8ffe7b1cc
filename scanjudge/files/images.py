"""Pictures as files. They carry no EXIF data, so nothing tells where a photo was taken."""

import zlib

import cv2
import numpy as np
import simplejpeg

from scanjudge.files.decoders.document import reporting_damage
from scanjudge.files.kinds import STAMP
from scanjudge.files.picture import Image

_AFTER_JFIF, _AFTER_IHDR = 20, 33  # where the header that must come first ends, in a JPEG and in a PNG


def to_jpeg(image: Image, quality: int = 85) -> bytes:
    data: bytes = simplejpeg.encode_jpeg(np.ascontiguousarray(image), quality, "BGR", "420")
    return data


def from_jpeg(data: bytes) -> Image:
    """The inverse of `to_jpeg`. Raises UnreadableError."""
    with reporting_damage("JPEG"):
        image: Image = simplejpeg.decode_jpeg(data, "BGR")
    return image


def stamped_overlay(overlay: Image, owner: str = "", png: bool = False) -> bytes:
    """A JPEG or PNG that is stamped as an overlay, so that it is skipped as an input under any name."""
    stamp = STAMP + owner.encode() + b";"
    if png:
        data, at, chunk = cv2.imencode(".png", overlay)[1].tobytes(), _AFTER_IHDR, b"tEXtComment\0" + stamp
        comment = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    else:
        data, at = to_jpeg(overlay), _AFTER_JFIF
        comment = b"\xff\xfe" + (len(stamp) + 2).to_bytes(2) + stamp
    return data[:at] + comment + data[at:]
