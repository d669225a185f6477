"""Reads tables and rolls from SQLite, and creates tables."""

import secrets
import sqlite3
from collections.abc import Generator
from contextlib import closing

from fudgenotation.rulesets import Ruleset

from ..hub.ports import StorageError, Write
from ..table.asker import Made
from ..table.log import Log, Selection
from ..table.records import Entry, Seat, SharedTokens, new_token
from ..table.state import Table
from . import rows, writing

# A damaged page may show as SQLite's own error, or as JSON that is not what was written.
_DAMAGE = (sqlite3.Error, ValueError, KeyError, TypeError)


class Store:
    """One database. It raises `StorageError`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def close(self) -> None:
        """The last connection to close folds the journal into the database."""
        self.database.close()

    def _all(self, query: str, *values: object) -> list[rows.Row]:
        try:
            return self.database.execute(query, values).fetchall()
        except _DAMAGE as error:
            raise StorageError(f"The database cannot be used: {error}.") from None

    @property
    def url(self) -> str | None:
        """The address that this folder was last served at."""
        found = self._all("SELECT value FROM settings WHERE key = 'url'")
        return found[0][0] if found else None

    @url.setter
    def url(self, url: str) -> None:
        self._all("REPLACE INTO settings (key, value) VALUES ('url', ?)", url)

    def create_table(self, title: str, rules: Ruleset) -> Table:
        """Stores a new table with a GM's seat."""
        table_id = secrets.token_hex(5)
        row = table_id, title, rows.rules_json(rules), new_token(), new_token()
        with writing.transaction(self.database):
            writing.insert(self.database, "tables", rows.TABLE, [row])
            writing.add(self.database, [Write(table_id, (Seat.new("gm", "GM"),))])
        table = self.load(table_id)
        assert table
        return table

    def set_rules(self, table: str, rules: Ruleset) -> None:
        """Gives a table another ruleset. Its stored rolls keep their words."""
        self._all("UPDATE tables SET rules = ? WHERE id = ?", rows.rules_json(rules), table)

    def table_ids(self) -> list[str]:
        """Every table, oldest first."""
        return [table for (table,) in self._all("SELECT id FROM tables ORDER BY number")]

    def load(self, table: str) -> Table | None:
        """A table with all of its records."""
        found = self._all(f"SELECT {rows.TABLE} FROM tables WHERE id = ?", table)
        if not found:
            return None
        _, title, rules, *tokens = found[0]
        [(last_place,)] = self._all("SELECT max(number) FROM rolls WHERE table_id = ?", table)
        log = Log(table, self, last_place or 0)
        query = "SELECT kind, data FROM records WHERE table_id = ? ORDER BY rowid"
        try:
            loaded = Table(table, title, rows.read_rules(rules), SharedTokens(*tokens), log)
            for kind, data in self._all(query, table):
                loaded.apply(rows.read_record(kind, data))
        except _DAMAGE as error:
            raise StorageError(f"Table {table} is damaged: {error}.") from None
        if [seat.role for seat in loaded.seats.values()].count("gm") != 1:
            raise StorageError(f"Table {table} is damaged: it does not have one GM.")
        return loaded

    def recall(self, table: str, seat: int, request: str) -> Made | str | None:
        """The first answer to a request, if there was one."""
        query = "SELECT first_roll, rolls, rest FROM receipts WHERE seat = ? AND request = ?"
        for first, count, rest in self._all(query, seat, request):
            if not count:
                return str(rest)
            where = "table_id = ? AND number >= ? ORDER BY number LIMIT ?"
            found = self._entries(where, table, self.place_of(table, first), count)
            return rows.read_made([entry for _, entry in found], rest)
        return None

    def place_of(self, table: str, roll: str) -> int | None:
        """The place of the roll with that id, if the table has it."""
        found = self._all("SELECT number FROM rolls WHERE id = ? AND table_id = ?", roll, table)
        return found[0][0] if found else None

    def entries(
        self, table: str, selection: Selection, places: range
    ) -> Generator[tuple[int, Entry], None, None]:
        """The selected rolls with their places, in the order of `places`."""
        ends = (places.start, places.stop - places.step)[:: places.step]
        seat, visibilities = selection
        where = (
            "table_id = ? AND number BETWEEN ? AND ? "
            f"AND (seat = ? OR visibility IN ({', '.join('?' * len(visibilities))})) "
            f"ORDER BY number {'ASC' if places.step > 0 else 'DESC'}"
        )
        return self._entries(where, table, *ends, seat, *visibilities)

    def versions(self, table: str, first: str, last_place: int) -> list[Entry]:
        """A roll as it was first made, and each change to it, oldest first."""
        # The plus signs keep SQLite to the two indexes that find a few rows.
        where = "(id = ?1 OR first = ?1) AND +table_id = ?2 AND +number <= ?3 ORDER BY +number"
        return [entry for _, entry in self._entries(where, first, table, last_place)]

    def _entries(self, where: str, *values: object) -> Generator[tuple[int, Entry], None, None]:
        query = f"SELECT number, {rows.ENTRY} FROM rolls WHERE {where}"
        try:
            with closing(self.database.execute(query, values)) as found:
                for row in found:
                    yield row[0], rows.read_entry(row[1:])
        except _DAMAGE as error:
            raise StorageError(f"A stored roll cannot be read: {error}.") from None
