"""The folder: one SQLite file, and a picture of each board in `evidence`.

Every change is one transaction, and a picture is on the disk before the row that names it. So a kill or a full disk
leaves the event as it was before or after a page, never between.
"""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, cast

from scanjudge.errors import ScanjudgeError, UsageError
from scanjudge.files.output import replace_file
from scanjudge.sheets.sheet import MOST_EVENT
from scanjudge.tournament.model import Paper, Settings
from scanjudge.tournament.storage.records import (
    Entry,
    Fixture,
    Flags,
    Records,
    Scanned,
    Seat,
    settings_from_json,
    settings_to_json,
    suspend_gc,
)
from scanjudge.tournament.storage.schema import VERSION, upgrade

DATABASE, EVIDENCE = "tournament.sqlite", "evidence"
PATIENCE = 60  # seconds to wait for another writer


class Database:
    """The tables, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run, self._run_many = connection.execute, connection.executemany

    def _one(self, query: str, *values: object) -> Any:
        row = self._run(query, values).fetchone()
        return row and row[0]

    def event_id(self) -> int:
        return int(self._one("SELECT id FROM event"))

    def settings(self) -> Settings:
        return settings_from_json(json.loads(self._one("SELECT settings FROM event")))

    @suspend_gc()
    def records(self) -> Records:
        pairings = 'SELECT seat, round, "table", x, o, since, added FROM pairings JOIN seats ON seat = number'
        return Records(
            self.settings(),
            dict(self._run("SELECT id, name FROM players ORDER BY id").fetchall()),
            {row[0]: Seat(*row) for row in self._run("SELECT * FROM seats ORDER BY round, number")},
            tuple(Fixture(*row) for row in self._run(f"{pairings} ORDER BY id")),
            tuple(self._run("SELECT round, player FROM byes ORDER BY round")),
            self._load_scans(),
            tuple(_entry(*row) for row in self._run("SELECT * FROM history ORDER BY id")),
            bool(self._one("SELECT printed FROM event")),
            dict(self._run("SELECT id, rating FROM players WHERE rating IS NOT NULL").fetchall()),
        )

    def _load_scans(self) -> dict[int, Scanned]:
        columns = "digest, page, source, kind, message, game, reading, verdict, id, board, boards"
        paths = ", ".join(f"'$.{name}'" for name in Flags._fields)
        rows = self._run(f"SELECT {columns}, json_extract(nullif(reading, ''), {paths}) FROM scans ORDER BY id")
        parse_flags = cache(lambda text: Flags(*json.loads(text or "[]")))
        scans = (Scanned(*row, flags=parse_flags(flags)) for *row, flags in rows)
        return {page.id: page for page in scans}

    def solving(self) -> bool:
        return bool(self._one("SELECT solving FROM event"))

    def set_solving(self, on: bool) -> None:
        self._run("UPDATE event SET solving = ?", (on,))

    def file(self, role: str) -> bytes | None:
        """The event's "font", its "roster-name", or a proof."""
        data: bytes | None = self._one("SELECT data FROM files WHERE role = ?", role)
        return data

    def keep_file(self, role: str, data: bytes) -> None:
        self._run("INSERT OR REPLACE INTO files VALUES (?, ?)", (role, data))

    def mark_printed(self, seats: Iterable[int] = (), paper: Paper = "named") -> None:
        """Fix the pairings. A sheet with names stays on some table, whatever is printed after it."""
        self._run("UPDATE event SET printed = 1 WHERE printed = 0")
        self._run_many("UPDATE seats SET paper = ? WHERE number = ? AND paper != 'named'", ((paper, n) for n in seats))

    def add_player(self, name: str, rating: int | None = None) -> int:
        return self._run("INSERT INTO players (name, rating) VALUES (?, ?)", (name, rating)).lastrowid or 0

    def seat(self, number: int) -> Seat | None:
        row = self._run("SELECT * FROM seats WHERE number = ?", (number,)).fetchone()
        return Seat(*row) if row else None

    def is_paired(self, number: int) -> bool:
        undone = "SELECT id FROM history WHERE undone"
        return bool(self._one(f"SELECT 1 FROM pairings WHERE seat = ? AND NOT (added AND since IN ({undone}))", number))

    def add_seats(self, seats: Iterable[Seat]) -> None:
        self._run_many("INSERT INTO seats VALUES (?, ?, ?, ?)", seats)

    def add_pairings(self, fixtures: Iterable[Fixture]) -> None:
        rows = ((f.number, f.x, f.o, f.since, f.added) for f in fixtures)
        self._run_many("INSERT INTO pairings VALUES (NULL, ?, ?, ?, ?, ?)", rows)

    def backdate_pairings(self, seats: Iterable[int], entry_id: int) -> None:
        """Lower `since` in the current pairing of each of `seats`, so that the entry `entry_id` applies to it."""
        current = "SELECT max(id) FROM pairings WHERE seat = ?"
        update = f"UPDATE pairings SET since = ? WHERE id = ({current}) AND NOT added"
        self._run_many(update, ((entry_id - 1, seat) for seat in seats))

    def add_bye(self, round: int, player: int) -> None:
        self._run("INSERT INTO byes VALUES (?, ?)", (round, player))

    def clear_pairings(self, first_round: int = 1) -> None:
        """Seats go too, but for those whose sheets were printed without names."""
        self._run("DELETE FROM pairings WHERE seat IN (SELECT number FROM seats WHERE round >= ?)", (first_round,))
        self._run("DELETE FROM seats WHERE round >= ? AND paper != 'blank'", (first_round,))
        self._run("DELETE FROM byes WHERE round >= ?", (first_round,))

    def erase(self) -> None:
        """Leave the file with no event in it."""
        for table in ("history", "scans", "byes", "pairings", "seats", "players", "files", "event"):
            self._run(f"DROP TABLE {table}")
        self._run("PRAGMA user_version = 0")

    def scan_of(self, digest: str) -> int | None:
        """The first board that was stored under it."""
        return cast(int | None, self._one("SELECT min(id) FROM scans WHERE digest = ?", digest))

    def add_page(self, boards: Sequence[Scanned]) -> bool:
        """Whether it is new: another process may have stored it meanwhile."""
        if self._one("SELECT 1 FROM scans WHERE digest = ? AND page = ?", boards[0].digest, boards[0].page):
            return False
        rows = (
            (s.digest, s.page, s.source, s.kind, s.message, s.game, s.reading, s.verdict, s.board, s.boards)
            for s in boards
        )
        self._run_many("INSERT INTO scans VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?)", rows)
        return True

    def log(self, kind: str, text: str, data: Mapping[str, Any]) -> Entry:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        latest = self._one("SELECT max(id) FROM scans") or 0
        row = time, kind, text, json.dumps(data), latest
        id = self._run("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, 0, ?)", row).lastrowid
        return Entry(id or 0, time, kind, text, data, latest=latest)

    def update_entry_data(self, entry: Entry) -> None:
        self._run("UPDATE history SET data = ? WHERE id = ?", (json.dumps(entry.data), entry.id))

    def mark_undone(self, id: int) -> None:
        self._run("UPDATE history SET undone = 1 WHERE id = ?", (id,))


def _entry(id: int, time: str, kind: str, text: str, data: str, undone: int, latest: int) -> Entry:
    """Before version 3 only some entries told the latest scan, among their particulars."""
    particulars = json.loads(data)
    return Entry(id, time, kind, text, particulars, bool(undone), particulars.get("latest", latest))


@dataclass(frozen=True)
class Store:
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / DATABASE

    def exists(self) -> bool:
        try:
            if self.path.stat().st_size == 0:
                return False
        except OSError, ValueError:
            return False
        with self._transaction("BEGIN") as connection:
            return bool(connection.execute("PRAGMA user_version").fetchone()[0])

    def reading(self) -> AbstractContextManager[Database]:
        return self._open("BEGIN")

    def writing(self) -> AbstractContextManager[Database]:
        return self._open("BEGIN IMMEDIATE")

    def is_writable(self) -> bool:
        """Try a write and roll it back: permission bits do not show a read-only mount or an ACL."""
        with self._explained(), closing(self._connect()) as connection:
            try:
                connection.execute("BEGIN IMMEDIATE")
                connection.execute(f"PRAGMA user_version = {VERSION}")
            except sqlite3.OperationalError as error:
                return error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
        return True

    @contextmanager
    def creating(self, settings: Settings) -> Iterator[Database]:
        with self._explained():
            if self.folder.is_file():
                raise UsageError(f"{self.folder} is a file: name a folder for the tournament.")
            self.folder.mkdir(parents=True, exist_ok=True)
        with self._transaction("BEGIN IMMEDIATE") as connection:
            if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise ScanjudgeError(f"{self.folder} already holds a tournament: choose another folder.")
            upgrade(connection, 0)
            row = 1 + secrets.randbelow(MOST_EVENT), json.dumps(settings_to_json(settings))
            connection.execute("INSERT INTO event (id, settings) VALUES (?, ?)", row)
            yield Database(connection)

    def picture_path(self, scanned: Scanned) -> Path:
        return (
            self.folder
            / EVIDENCE
            / f"{scanned.digest[:24]}-{scanned.page}{f'-{scanned.board}' * (scanned.boards > 1)}.jpg"
        )

    def has_picture(self, scanned: Scanned) -> bool:
        """Whether its picture is there, from its first byte to its last."""
        try:
            data = self.picture_path(scanned).read_bytes()
        except OSError:
            return False
        return data.startswith(b"\xff\xd8") and data.endswith(b"\xff\xd9")

    def keep_picture(self, scanned: Scanned, jpeg: bytes) -> None:
        path = self.picture_path(scanned)
        with self._explained():
            path.parent.mkdir(exist_ok=True)
            try:
                replace_file(path, jpeg, durable=True)
            except PermissionError:
                if not path.exists():  # else another process has just kept it, and Windows will not replace it
                    raise

    @contextmanager
    def _open(self, begin: str) -> Iterator[Database]:
        absent = ScanjudgeError(f"There is no tournament in {self.folder}: make one with `scanjudge tournament new`.")
        if not os.path.isfile(self.path):  # noqa: PTH113 - Path.is_file raises where there is no permission
            raise absent
        with self._transaction(begin) as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version == 0:
                raise absent
            if version > VERSION:
                raise ScanjudgeError(f"A later scanjudge made the tournament in {self.folder}: upgrade to open it.")
            if begin == "BEGIN" and version < VERSION:  # it may be read-only, and a look must change nothing
                with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                    connection.backup(copy)
                    upgrade(copy, version)
                    yield Database(copy)
            else:
                upgrade(connection, version)
                yield Database(connection)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._explained(), closing(self._connect()) as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute(begin)
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            cure = (
                "wait for the other program"
                if "locked" in str(cause)
                else "check that it is a writable folder with room"
            )
            raise ScanjudgeError(
                f"Cannot use {self.folder} ({cause}): {cure}, and try again. Nothing is lost."
            ) from error
        except sqlite3.DatabaseError as error:
            raise ScanjudgeError(f"{self.path} is damaged or is no tournament ({error}): restore a copy.") from error
