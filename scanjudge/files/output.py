"""Writing files: whole or not at all, and never over a photo."""

import errno
import mmap
import os
import re
from contextlib import suppress
from pathlib import Path

from scanjudge.errors import ScanjudgeError, UnreadableError, UsageError
from scanjudge.files.kinds import HEAD, head_of, kind_of, stamp_of

_OUR_PDF = re.compile(rb"/Creator ?\(scanjudge\)")
_CURES = {
    errno.ENOENT: "make its folder first",
    errno.ENOSPC: "free some space",
    errno.EISDIR: "give the name of a file",
}


def write_file(path: Path, data: bytes) -> None:
    """Raises UsageError if that would destroy a picture, and ScanjudgeError if it cannot be done."""
    protect(path, data)
    try:
        if path.exists() and not path.is_file():  # such as /dev/null or a pipe
            path.write_bytes(data)
        else:
            replace_file(path.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:  # the last is a loop of links
        cause = getattr(error, "strerror", None) or error
        usual = "close it if it is open, or choose another name" if os.path.lexists(path) else "choose another folder"
        cure = _CURES.get(getattr(error, "errno", 0), usual)
        raise ScanjudgeError(f"Cannot write {path} ({cause}): {cure}.") from error


def protect(path: Path, data: bytes = b"") -> None:
    """Refuse to put `data` in place of a picture or PDF, unless that is an overlay or a print and `data` is another."""
    try:
        head = head_of(path)
    except UnreadableError:
        return
    kind, new = kind_of(head), data[:HEAD]
    if kind is None or (stamp_of(head) is not None and stamp_of(new) is not None):
        return
    if kind == kind_of(new) == "PDF" and _printed_by_us(path):
        return
    raise UsageError(f"{path} is a {kind} file that would be lost: choose another name, or delete it first.")


def _printed_by_us(path: Path) -> bool:
    """A print that somebody has since played on, in a PDF editor, has more than one ending."""
    with suppress(OSError), path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return bool(_OUR_PDF.search(data)) and data.find(b"%%EOF") == data.rfind(b"%%EOF") and data.find(b"/Annots") < 0
    return False


def replace_private_file(path: Path, data: bytes) -> None:
    """Durably write a file that only its owner can read, whatever the old file's permissions were. Raises OSError.

    Windows ignores a file's mode. But it restricts a temporary directory to its owner, and a file that is created
    there inherits that access list and keeps it when it is moved.
    """
    import tempfile

    with tempfile.TemporaryDirectory(prefix=".scanjudge-", dir=path.parent) as private_directory:
        draft = Path(private_directory, path.name)
        replace_file(draft, data, durable=True)
        with suppress(OSError):  # some disks have no permissions
            draft.chmod(0o600)
        draft.replace(path)


def replace_file(path: Path, data: bytes, durable: bool = False) -> None:
    """Write by way of a draft, which if `durable` is on the disk before it takes the name. Raises OSError."""
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".scanjudge-{os.urandom(6).hex()}.part")
    try:
        draft.write_bytes(data)
        if durable:
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        if exists:
            with suppress(OSError):  # some disks have no permissions to keep
                draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
