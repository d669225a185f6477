"""Reads and writes tables and rolls in SQLite."""

import json
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from fudgenotation.rulesets import SHIPPED, Ruleset, resolve
from fudgenotation.text import fold

from .. import limits
from ..protocol.refusal import Refusal
from ..table import disclosure
from ..table.state import (
    Change,
    DroppedName,
    Entry,
    FreedSeat,
    LuckPool,
    Recipe,
    Rolls,
    SavedName,
    Seat,
    SharedTokens,
    Table,
    Viewer,
    new_token,
)
from . import folder

END = 2**63 - 1  # a place after every roll
_ENTRY = "id, seat, visibility, whole, limited"
_recipe = TypeAdapter(Recipe)


class Page(NamedTuple):
    """The JSON of some rolls, the place of the last one read, and whether others follow."""

    rolls: list[str]
    place: int
    more: bool


def _rules_json(rules: Ruleset) -> str:
    return json.dumps(rules.name if rules.name in SHIPPED else rules.settings)


class Store:
    """One data folder. Writes collect in a transaction until `commit`."""

    def __init__(self, path: Path) -> None:
        self._database = folder.open_database(path)
        self._run = self._database.execute
        self._last_roll = 0

    def close(self) -> None:
        """Drops what is not committed, and folds the journal into the database."""
        self._database.close()

    def commit(self) -> None:
        """Makes the writes so far last."""
        self._database.commit()

    def roll_back(self) -> None:
        """Forgets the writes since the last commit."""
        self._database.rollback()

    def _begin(self) -> None:
        if not self._database.in_transaction:
            self._run("BEGIN IMMEDIATE")

    @property
    def url(self) -> str | None:
        """The address that this folder was last served at."""
        row = self._run("SELECT value FROM settings WHERE key = 'url'").fetchone()
        return row[0] if row else None

    @url.setter
    def url(self, url: str) -> None:
        self._run("REPLACE INTO settings VALUES ('url', ?)", (url,))

    def create_table(self, title: str, rules: Ruleset) -> Table:
        """Stores a new table with a GM's seat."""
        table = Table(secrets.token_hex(5), title, rules, SharedTokens(new_token(), new_token()))
        gm = Seat.new("gm", "GM")
        table.apply(gm)
        self.write(table.id, (gm,))
        row = (table.id, title, _rules_json(rules), *table.tokens)
        self._run("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?)", row)
        self.commit()
        return table

    def set_rules(self, table: str, rules: Ruleset) -> None:
        """Gives a table another ruleset. Its stored rolls keep their words."""
        self._run("UPDATE tables SET rules = ? WHERE id = ?", (_rules_json(rules), table))

    def table_ids(self) -> list[str]:
        """Every table, oldest first."""
        return [table for (table,) in self._run("SELECT id FROM tables ORDER BY number")]

    def load(self, table_id: str) -> Table | None:
        """A table with its seats and names."""
        columns = "title, rules, player_token, overlay_token"
        row = self._run(f"SELECT {columns} FROM tables WHERE id = ?", (table_id,)).fetchone()
        if row is None:
            return None
        settings = json.loads(row[1])
        rules = resolve(settings) if isinstance(settings, str) else Ruleset(settings)
        table = Table(table_id, row[0], rules, SharedTokens(*row[2:]))
        seats = self._run("SELECT * FROM seats WHERE table_id = ?", (table_id,))
        for seat, _, role, name, token, modifier, points, size, hidden, last in seats:
            pool = None if size is None else LuckPool(points, size, bool(hidden))
            recipe = _recipe.validate_json(last) if last else None
            table.apply(Seat(seat, role, name, token, modifier, pool, recipe))
        names = "SELECT owner, name, text, scope FROM names WHERE table_id = ? ORDER BY rowid"
        for saved in self._run(names, (table_id,)):
            table.apply(SavedName(*saved))
        return table

    def write(self, table: str, changes: tuple[Change, ...]) -> None:
        """Adds `changes` to the open transaction."""
        self._begin()
        run = self._run
        for change in changes:
            if type(change) is Entry:
                added = run("INSERT INTO rolls VALUES (NULL, ?, ?, ?, ?, ?, ?)", (table, *change))
                self._last_roll = added.lastrowid or 0
            elif type(change) is Seat:
                seat, role, name, token, modifier, pool, last = change
                recipe = last.to_json() if last else None
                run(
                    "INSERT INTO seats VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) "
                    "ON CONFLICT (id) DO UPDATE SET name = ?4, token = ?5, modifier = ?6, "
                    "pool_points = ?7, pool_size = ?8, pool_hidden = ?9, last_roll = ?10",
                    (seat, table, role, name, token, modifier, *(pool or (None,) * 3), recipe),
                )
            elif isinstance(change, SavedName):
                run(
                    "INSERT INTO names VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
                    "ON CONFLICT DO UPDATE SET name = ?4, text = ?5, scope = ?6",
                    (table, change.owner, fold(change.name), *change[1:]),
                )
            elif isinstance(change, DroppedName):
                run("DELETE FROM names WHERE (table_id, owner, key) = (?, ?, ?)", (table, *change))
            elif isinstance(change, FreedSeat):
                run("DELETE FROM seats WHERE id = ?", change)
                run("DELETE FROM answers WHERE seat = ?", change)
                run("DELETE FROM names WHERE table_id = ? AND owner = ?", (table, *change))
            else:
                tokens = "player_token = ?, overlay_token = ?"
                run(f"UPDATE tables SET {tokens} WHERE id = ?", (*change, table))

    def remember(self, seat: int, request: str, answer: Rolls | str) -> None:
        """Keeps the answer to the request whose changes were just written."""
        if isinstance(answer, str):
            kept = 0, 0, answer
        else:
            kept = self._last_roll, len(answer.entries), answer.errors
        self._run("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", (seat, request, *kept))

    def recall(self, seat: int, request: str) -> Rolls | str | None:
        """The first answer to a request, if there was one."""
        query = "SELECT last_roll, rolls, rest FROM answers WHERE seat = ? AND request = ?"
        row = self._run(query, (seat, request)).fetchone()
        if row is None:
            return None
        last, count, rest = row
        if not count:
            return str(rest)
        query = f"SELECT {_ENTRY} FROM rolls WHERE number > ? AND number <= ? ORDER BY number"
        entries = [Entry(*entry) for entry in self._run(query, (last - count, last))]
        return Rolls(entries, rest)

    def place_of(self, table: str, roll: str) -> int:
        """Where a roll stands; the empty id stands before them all. Raises `Refusal`."""
        query = "SELECT number FROM rolls WHERE id = ? AND table_id = ?"
        row = self._run(query, (roll, table)).fetchone() if roll else (0,)
        if row is None:
            raise Refusal("unknown_roll", "This table has no roll with that id.")
        return int(row[0])

    def latest(self, table: str, viewer: Viewer) -> str:
        """The id of the newest roll that `viewer` may see, or the empty id."""
        with closing(self._visible("id", table, viewer, END, backwards=True)) as rows:
            return str(next(rows, [""])[0])

    def page(
        self, table: str, viewer: Viewer, place: int, *, backwards: bool = False, limit: int = 500
    ) -> Page:
        """The next rolls after `place`, or before it, as `viewer` sees them."""
        rolls: list[str] = []
        size = 0
        with closing(self._visible(f"number, {_ENTRY}", table, viewer, place, backwards)) as rows:
            for number, *entry in rows:
                if len(rolls) == limit or size > limits.PAGE_BYTES:
                    return Page(rolls, place, True)
                place = number
                if seen := disclosure.view(Entry(*entry), viewer):
                    rolls.append(seen)
                    size += len(seen)
        return Page(rolls, place, False)

    def _visible(
        self, columns: str, table: str, viewer: Viewer, place: int, backwards: bool
    ) -> sqlite3.Cursor:
        seen = disclosure.seen_of_others(viewer)
        beyond, order = ("<", "DESC") if backwards else (">", "ASC")
        return self._run(
            f"SELECT {columns} FROM rolls WHERE table_id = ? AND number {beyond} ? "
            f"AND (seat = ? OR visibility IN ({', '.join('?' * len(seen))})) "
            f"ORDER BY number {order}",
            (table, place, viewer.seat, *seen),
        )
