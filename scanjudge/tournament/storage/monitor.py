"""Detecting that an event's database has changed, without reading the event."""

import sqlite3
import weakref
from contextlib import ExitStack, closing
from pathlib import Path

from scanjudge.tournament.storage.store import DATABASE, PATIENCE


class ChangeMonitor:
    """Not thread-safe. It keeps a read-only connection open, which holds no lock between calls.

    SQLite's `data_version` reveals every commit by another connection, however coarse the file's timestamps are.
    The file's status reveals a database that was replaced, such as by a backup.
    """

    def __init__(self, directory: Path) -> None:
        self._path = directory / DATABASE
        self._resources = ExitStack()
        self._connection: sqlite3.Connection | None = None
        self._file_status: tuple[int, ...] = ()
        self._data_version: int | None = None
        weakref.finalize(self, self._resources.close)

    def has_changed(self) -> bool:
        """Whether the database may differ from what it was at the previous call. True if it cannot be read."""
        try:
            status = self._path.stat()
            file_status = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if self._connection is None or file_status != self._file_status:
                self._disconnect()
                uri = f"{self._path.absolute().as_uri()}?mode=ro"
                connection = sqlite3.connect(uri, uri=True, timeout=PATIENCE, check_same_thread=False)
                self._connection, self._file_status = self._resources.enter_context(closing(connection)), file_status
            [(data_version,)] = self._connection.execute("PRAGMA data_version")
        except OSError, sqlite3.Error:
            self._disconnect()
            return True
        previous, self._data_version = self._data_version, int(data_version)
        return self._data_version != previous

    def _disconnect(self) -> None:
        self._resources.close()
        self._connection = self._data_version = None
