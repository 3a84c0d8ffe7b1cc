"""Files of game records: one `.sgf`, or a `.zip` of one for each game."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from scanjudge.cli.options import check_ending, tell, write_output
from scanjudge.common.words import counted, printable
from scanjudge.errors import UsageError
from scanjudge.judging.result import Result
from scanjudge.report.sgf import get_missing_option, sgf_bytes, zipped


def check_records(path: Path | None) -> None:
    """Raises UsageError if the name is another format's, or that of a file with anything but records in it."""
    if not (path and _is_zip(path)):
        check_ending(path, "sgf")
    elif path.is_file() and path.stat().st_size and not _holds_only_records(path):
        raise UsageError(f"{path} holds something else, which would be lost: choose another name, or delete it first.")


@dataclass
class RecordWriter:
    """Collects the boards for `--sgf`. `incomplete_count` counts those of Hex that need an answer to be saved."""

    path: Path
    games: list[tuple[int, str, bytes]] = field(default_factory=list)
    other_count: int = 0
    incomplete_count: int = 0

    def add_result(self, title: str, result: Result) -> None:
        if result.game != "hex":
            self.other_count += 1
        elif option := get_missing_option(result):
            self.incomplete_count += 1
            tell(printable(f"The SGF leaves out {title}, which could be saved as a different game: add {option}."))
        else:
            self.games.append((len(self.games) + 1, title, sgf_bytes(result)))

    def write_file(self) -> None:
        """With no game to save, an existing file stays as it is."""
        if self.other_count:
            tell(f"The SGF leaves out {counted(self.other_count, 'board')}: it holds only Hex that could be read.")
        if not self.games:
            tell("No SGF was written.")
        else:
            save_records(self.path, zipped(self.games) if _is_zip(self.path) else b"".join(g[2] for g in self.games))


def save_records(path: Path, data: bytes) -> None:
    write_output(path, data)
    if not _is_zip(path) and (count := len(re.findall(rb"(?m)^\(;", data))) > 1:
        tell(f"The SGF holds {count} games, and HexGui opens only the first: for a file each, end the name in .zip.")


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _holds_only_records(path: Path) -> bool:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            return all(name.endswith(".sgf") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False
