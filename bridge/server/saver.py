"""Writes to the database on a thread of its own, so that no disk or lock holds up the loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from ..hub.outbox import log
from ..hub.ports import StorageError, Write
from ..storage import writing

_Done = Callable[[int | StorageError], None]
_IDLE_SECONDS = 0.05


class ThreadSaver:
    """The hub's `Saver`. It has `database` to itself until it is closed."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._loop = asyncio.get_running_loop()
        self._jobs = SimpleQueue[tuple[list[Write], _Done] | None]()
        self._thread = Thread(target=self._run, name="saver", daemon=True)
        self._thread.start()

    def save(self, writes: list[Write], done: _Done) -> None:
        """Has `writes` committed and synced, and then `done` called on the loop."""
        self._jobs.put((writes, done))

    def close(self) -> None:
        """Finishes the save in hand."""
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        while job := self._next_job():
            writes, done = job
            try:
                outcome = writing.save(self._database, writes)
            except Exception as error:  # the hub must hear of every save, or it waits for ever
                log.exception("A save failed.")
                outcome = StorageError(repr(error))
            self._loop.call_soon_threadsafe(done, outcome)

    def _next_job(self) -> tuple[list[Write], _Done] | None:
        with suppress(Empty):
            return self._jobs.get(timeout=_IDLE_SECONDS)
        # In a pause the journal is folded in, so that the database file is whole by itself.
        with suppress(sqlite3.Error):
            self._database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        return self._jobs.get()
