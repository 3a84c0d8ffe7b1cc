"""Detection of a video file that ends inside its media data.

A file that was recorded as a stream states no duration, and FFmpeg reports its truncation as a normal end of file.
"""

import io
from typing import BinaryIO

SEGMENT, CLUSTER, SIMPLE_BLOCK, BLOCK_GROUP = 0x18538067, 0x1F43B675, 0xA3, 0xA0  # Matroska's element ids
MEDIA_BOXES = b"moof", b"mdat"


def is_matroska_truncated(file: BinaryIO) -> bool:
    """Return whether a cluster or block runs past the end. Padding, or a loss of only the index, does not count."""
    file_size, offset = file.seek(0, io.SEEK_END), 0
    while offset < file_size:
        file.seek(offset)
        header = file.read(12).ljust(12, b"\x80")
        id_length = 9 - header[0].bit_length()
        size_length = 9 - header[id_length].bit_length()
        if id_length > 4 or size_length > 8:
            return False
        element_id, unknown_size = int.from_bytes(header[:id_length]), 2 ** (7 * size_length) - 1
        size = int.from_bytes(header[id_length : id_length + size_length]) & unknown_size
        offset += id_length + size_length
        if element_id != SEGMENT and size != unknown_size:  # the children of the others are visited
            offset += size
        if offset > file_size:
            return element_id in (CLUSTER, SIMPLE_BLOCK, BLOCK_GROUP)
    return False


def is_mp4_truncated(file: BinaryIO) -> bool:
    """Return whether a fragment or the media data runs past the end, or the last fragment has no media data."""
    file_size, offset, box_type = file.seek(0, io.SEEK_END), 0, b""
    while offset + 8 <= file_size:
        file.seek(offset)
        header = file.read(16)
        size, box_type = int.from_bytes(header[:4]), header[4:8]
        size = int.from_bytes(header[8:]) if size == 1 else size
        if size < 8:  # 0 stands for the rest of the file
            return False
        offset += size
    return box_type == b"moof" or (offset > file_size and box_type in MEDIA_BOXES)
