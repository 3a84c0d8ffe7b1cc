"""What a file is, by its first bytes."""

import re
import stat
from pathlib import Path
from typing import BinaryIO, Literal

from scanjudge.errors import UnreadableError

type Kind = Literal["JPEG", "PNG", "HEIC", "AVIF", "WebP", "BMP", "GIF", "PNM", "TIFF", "PDF", "MP4", "MOV", "WebM"]
VIDEOS = ("MP4", "MOV", "WebM")
PAGED = ("TIFF", "PDF")
HEAD = 1024  # bytes: enough to tell every kind, and to hold an overlay's stamp
STAMP = b"scanjudge overlay "
"""Every overlay file holds this in a comment near its start, and then a word that stands for the page that it shows."""

_SIGNATURES: dict[Kind, bytes] = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "GIF": rb"GIF8[79]a",
    "PNM": rb"P[456]\s+(#[^\n]*\n\s*)*\d+\s+\d+\s",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "PDF": rb"(?!PK)(?:.*?[\r\n\0]|\xef\xbb\xbf|\s*)%PDF-\d",  # some mailers and scanners put a few lines first
    "MOV": rb"\0...(moov|wide)|[\0-\x1f]...mdat",  # older ones state no brand
    "WebM": rb"\x1a\x45\xdf\xa3",
}
_BRANDS: dict[Kind, set[bytes]] = {
    "AVIF": {b"avif", b"avis"},
    "HEIC": {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"},
    "MOV": {b"qt  "},
    "MP4": {b"isom", b"iso2", b"iso4", b"iso5", b"iso6", b"mp41", b"mp42", b"avc1", b"M4V ", b"3gp4", b"3gp5"},
}


def kind_of(head: bytes) -> Kind | None:
    """The format of the file that begins so, if it is one that can be judged."""
    if head[4:12] in (b"ftypM4A ", b"ftypcrx "):  # sound, and a camera's raw photo
        return None
    if head[4:8] == b"ftyp":
        brands = {head[at : at + 4] for at in range(8, min(len(head), int.from_bytes(head[:4])), 4)}
        return next((kind for kind, known in _BRANDS.items() if brands & known), None)
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), None)


def stamp_of(head: bytes) -> str | None:
    """The word in an overlay's stamp, or None if the file is no overlay."""
    found = re.search(STAMP + rb"([0-9a-f]*);", head)
    return found[1].decode() if found and kind_of(head) in ("JPEG", "PNG") else None


def head_of(path: Path) -> bytes:
    """Raises UnreadableError."""
    with open_file(path) as file:
        try:
            return file.read(HEAD)
        except OSError as error:
            raise _cannot_read(error) from error


def open_file(path: Path) -> BinaryIO:
    """Open an ordinary file: a pipe or a device could keep us waiting for ever. Raises UnreadableError."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise UnreadableError("bad-file", "This is not an ordinary file: save the picture and give its name.")
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UnreadableError("bad-file", "There is no such file: check the name and the folder.") from error
    except OSError as error:
        raise _cannot_read(error) from error


def not_a_picture(head: bytes) -> UnreadableError:
    if not head:
        return UnreadableError("bad-file", "The file is empty: copy it again from the camera or scanner.")
    if not head.strip(b"\0"):
        return UnreadableError("bad-file", "The file holds only zeros: copy it again from the camera or scanner.")
    return UnreadableError(
        "bad-file",
        "The file is not a picture: give a JPEG, HEIC, AVIF, PNG, WebP, BMP, TIFF or PDF, or an MP4, MOV or WebM.",
    )


def _cannot_read(error: OSError) -> UnreadableError:
    return UnreadableError("bad-file", f"The file cannot be read ({error.strerror}): check that you can open it.")
