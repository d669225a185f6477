"""The data folder: private to its owner, of a known version, and served by one bridge."""

import sqlite3
from importlib.resources import files
from pathlib import Path

VERSION = 1


class FolderError(Exception):
    """A data folder that cannot be used; the message says why."""


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(path.parent.iterdir()):  # a folder that holds other things is not ours to close
        path.parent.chmod(0o700)
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its journals the same mode
    return sqlite3.connect(path, timeout=timeout, isolation_level=None)


def open_database(folder: Path) -> sqlite3.Connection:
    """The folder's database, created if need be. Raises `FolderError`."""
    path = folder / "fudgenotation.sqlite3"
    database = None
    try:
        database = _connect(path, timeout=5)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version <= VERSION:
            # A commit is in the system's hands when it returns, so it outlives this process.
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA wal_autocheckpoint = 4000")
            if version == 0:
                schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
                database.executescript(f"BEGIN IMMEDIATE; {schema} COMMIT;")
            return database
        cause = f"its data is version {version}, from a newer fudgenotation. Upgrade to open it"
    except (OSError, sqlite3.Error) as error:
        cause = str(error)
    if database:
        database.close()
    raise FolderError(f"Cannot use {path}: {cause}.")


def lock(folder: Path) -> sqlite3.Connection:
    """Holds the folder for one bridge, until the connection closes or the process dies."""
    try:
        holder = _connect(folder / "bridge.lock", timeout=0)
    except (OSError, sqlite3.Error) as error:
        raise FolderError(f"Cannot use {folder}: {error}.") from None
    try:
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        holder.close()
        message = f"Another bridge is already using {folder}. Stop it, or give this one --data DIR."
        raise FolderError(message) from None
    return holder
