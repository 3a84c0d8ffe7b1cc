"""The database's tables: version 1, and the steps from each version to the next. A new event takes the same steps."""

import sqlite3

_VERSION_1 = (
    "CREATE TABLE event (id INTEGER NOT NULL, settings TEXT NOT NULL, printed INTEGER NOT NULL DEFAULT 0)",
    "CREATE TABLE files (role TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    """CREATE TABLE games (number INTEGER PRIMARY KEY, round INTEGER NOT NULL, "table" INTEGER NOT NULL,
       x INTEGER NOT NULL REFERENCES players, o INTEGER NOT NULL REFERENCES players)""",
    "CREATE TABLE byes (round INTEGER NOT NULL, player INTEGER NOT NULL REFERENCES players)",
    """CREATE TABLE scans (digest TEXT NOT NULL, page INTEGER NOT NULL, source TEXT NOT NULL, kind TEXT NOT NULL,
       message TEXT NOT NULL, game INTEGER, reading TEXT NOT NULL, verdict TEXT NOT NULL, id INTEGER PRIMARY KEY,
       UNIQUE (digest, page))""",
    """CREATE TABLE history (id INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,
       data TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0)""",
)
_TO_VERSION_2 = (
    """CREATE TABLE boards (digest TEXT NOT NULL, page INTEGER NOT NULL, source TEXT NOT NULL, kind TEXT NOT NULL,
       message TEXT NOT NULL, game INTEGER, reading TEXT NOT NULL, verdict TEXT NOT NULL, id INTEGER PRIMARY KEY,
       board INTEGER NOT NULL, boards INTEGER NOT NULL, UNIQUE (digest, page, board))""",
    "INSERT INTO boards SELECT *, 1, 1 FROM scans",
    "DROP TABLE scans",
    "ALTER TABLE boards RENAME TO scans",
    "ALTER TABLE players ADD COLUMN rating INTEGER",
)
_TO_VERSION_3 = (
    """CREATE TABLE seats (number INTEGER PRIMARY KEY, round INTEGER NOT NULL, "table" INTEGER NOT NULL,
       paper TEXT NOT NULL DEFAULT '')""",
    """CREATE TABLE pairings (id INTEGER PRIMARY KEY, seat INTEGER NOT NULL REFERENCES seats,
       x INTEGER NOT NULL REFERENCES players, o INTEGER NOT NULL REFERENCES players,
       since INTEGER NOT NULL, added INTEGER NOT NULL)""",
    """INSERT INTO seats SELECT number, round, "table", CASE WHEN printed THEN 'named' ELSE '' END FROM games, event""",
    "INSERT INTO pairings SELECT NULL, number, x, o, 0, 0 FROM games ORDER BY number",
    "DROP TABLE games",
    "ALTER TABLE history ADD COLUMN latest INTEGER NOT NULL DEFAULT 0",
    "UPDATE history SET latest = (SELECT coalesce(max(id), 0) FROM scans)",
    "ALTER TABLE event ADD COLUMN solving INTEGER NOT NULL DEFAULT 0",
)
STEPS = (_VERSION_1, _TO_VERSION_2, _TO_VERSION_3)
VERSION = len(STEPS)


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    """Within the caller's transaction, so that it is done whole or not at all."""
    for step in STEPS[version:]:
        for statement in step:
            connection.execute(statement)
    if version < VERSION:
        connection.execute(f"PRAGMA user_version = {VERSION}")
