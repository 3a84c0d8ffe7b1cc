"""Where each page's overlay goes. Two inputs never share one, and none replaces a file that is not an overlay."""

import itertools
import os
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scanjudge.errors import UnreadableError, UsageError
from scanjudge.files.inputs import PageRef
from scanjudge.files.kinds import head_of, stamp_of
from scanjudge.files.output import write_file

if TYPE_CHECKING:
    from scanjudge.files.picture import Image

SUFFIXES = (".jpg", ".jpeg", ".png")
MOST_STEM = 220  # bytes, which leaves room for the ending within the 255 that disks allow


@dataclass(frozen=True)
class OverlayFile:
    """An overlay's file. `owner` goes into its stamp, and stands for the page that it shows."""

    path: Path
    owner: str = ""

    def save(self, overlay: Image) -> None:
        from scanjudge.files.images import stamped_overlay

        with suppress(OSError):  # the write will say what is wrong
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_file(self.path, stamped_overlay(overlay, self.owner, png=self.path.suffix.lower() == ".png"))


def overlay_named(path: Path) -> OverlayFile:
    """The file that a user chose. Raises UsageError if it cannot be an overlay."""
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(f"An overlay cannot be called {path}: end the name with .jpg or .png.")
    with suppress(UnreadableError):
        if (head := head_of(path)) and stamp_of(head) is None:
            raise UsageError(f"{path} is not an overlay, and would be lost: choose another name.")
    return OverlayFile(path)


def overlays_in(folder: Path | None = None) -> Callable[[PageRef], OverlayFile]:
    """What gives each page in turn a file of its own: in `folder`, or else beside its file."""
    taken: set[str] = set()

    def file_for(ref: PageRef) -> OverlayFile:
        if ref.error:  # it will have no overlay, so it takes no name from another
            return OverlayFile(Path())
        home = folder or ref.path.parent
        real_home = os.path.realpath(home)
        owner = _owner(ref, real_home)
        keys = ((name, unicodedata.normalize("NFC", f"{real_home}/{name}").casefold()) for name in _names(ref))
        name, key = next((name, key) for name, key in keys if key not in taken and _is_free(home / name, owner))
        taken.add(key)
        return OverlayFile(home / name, owner)

    return file_for


def _names(ref: PageRef) -> Iterator[str]:
    """game.verdict.jpg, and for when that is taken game.png.verdict.jpg, game.png.2.verdict.jpg and so on."""
    ending = f".p{ref.page}.verdict.jpg" if ref.pages > 1 else ".verdict.jpg"
    stem, name = ref.path.stem, ref.path.name
    while len(os.fsencode(name)) > MOST_STEM:
        stem = name = name[:-1]
    yield from (stem + ending, name + ending)
    yield from (f"{name}.{number}{ending}" for number in itertools.count(2))


def _owner(ref: PageRef, home: str) -> str:
    """A digest of the way from the overlay to its page, which stays the same when their folder is moved."""
    way = str(Path(os.path.realpath(ref.path.parent), ref.path.name))
    with suppress(ValueError):  # on Windows there is no way from one drive to another
        way = os.path.relpath(way, home)
    return f"{zlib.crc32(os.fsencode(f'{way}/{ref.page}')):08x}"


def _is_free(path: Path, owner: str) -> bool:
    try:
        return stamp_of(head_of(path)) in (owner, "")
    except UnreadableError:
        return not os.path.lexists(path)
