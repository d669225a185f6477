"""The data folder: private to its owner, of a known format, and served by one bridge."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from secrets import token_hex

from ..hub.ports import StorageError
from .migrations import FORMAT, format_of, migrate

DATABASE = "fudgenotation.sqlite3"
_LOCK = "bridge.lock"
_WAIT_SECONDS = 5  # for another program's write


def connect(path: Path, timeout: float = _WAIT_SECONDS) -> sqlite3.Connection:
    """A connection whose commits survive a power cut. One thread may use it at a time."""
    database = sqlite3.connect(
        path, timeout=timeout, isolation_level=None, check_same_thread=False, cached_statements=512
    )
    try:
        database.executescript(
            # Only with fullfsync does macOS wait for the disk itself.
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 4000"
        )
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turns a failure into a `StorageError` that names `path`."""
    try:
        yield
    except UnicodeDecodeError:  # SQLite's own message quotes the damaged bytes
        raise StorageError(f"Cannot use {path}: it is damaged.") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot use {path}: {cause}.") from None


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database, which appears at `path` only once it is whole."""
    unfinished = path.with_name(f"{path.name}.{token_hex(4)}.new")
    unfinished.touch(mode=0o600)  # SQLite gives its journals the same mode
    try:
        with closing(connect(unfinished)) as database:
            migrate(database)
            yield database
        os.replace(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


def _make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(folder.iterdir()):  # a folder that holds other things is not ours to close
        folder.chmod(0o700)


def check_format(database: sqlite3.Connection, path: Path) -> int:
    """The format of `database`, if this release can read it. Raises `StorageError`."""
    found = format_of(database)
    if found == 0:
        raise _damaged(path)
    if found > FORMAT:
        cause = f"its data is format {found}, from a newer fudgenotation"
        raise StorageError(f"Cannot use {path}: {cause}. Upgrade to open it.")
    return found


def _damaged(path: Path) -> StorageError:
    return StorageError(
        f"Cannot use {path}: it holds no tables, so it was cut short, or copied without its -wal "
        "file. Restore it from a backup, or move it away to start anew."
    )


def open_database(folder: Path, *, is_held: bool = False) -> sqlite3.Connection:
    """The folder's database, created or migrated if need be. `is_held`: we have its `lock`."""
    path = folder / DATABASE
    with naming(path):
        _make_folder(folder)
        if not (path.exists() and path.stat().st_size):
            # SQLite would take either for a new database, and delete the -wal file.
            if path.exists() or path.with_name(f"{DATABASE}-wal").exists():
                raise _damaged(path)
            with _held(folder, is_held), new_database(path):
                pass
        database = connect(path)
        try:
            if check_format(database, path) < FORMAT:
                with _held(folder, is_held):  # an older bridge may be serving it
                    migrate(database)
            database.execute("PRAGMA journal_mode = WAL")
        except BaseException:
            database.close()
            raise
        return database


@contextmanager
def _held(folder: Path, already: bool) -> Iterator[None]:
    with nullcontext() if already else closing(lock(folder)):
        yield


def lock(folder: Path) -> sqlite3.Connection:
    """Holds the folder for one bridge, until the connection closes or the process dies."""
    with naming(folder):
        _make_folder(folder)
        if not (folder / _LOCK).exists():
            (folder / _LOCK).touch(mode=0o600)
        holder = sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None)
    try:
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        holder.close()
        message = f"Another bridge is already using {folder}. Stop it, or give this one --data DIR."
        raise StorageError(message) from None
    return holder
