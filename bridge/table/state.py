"""A table in memory."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from fudgenotation.rules.names import Names
from fudgenotation.rulesets import Ruleset
from fudgenotation.text import fold, quoted

from ..protocol.fields import likeness
from ..protocol.refusal import Refusal
from .log import Log
from .records import TABLE, Change, Dropped, Entry, Kept, SavedName, Seat, SharedTokens


@dataclass(slots=True)
class Table:
    """One table. Only `apply` changes it."""

    id: str
    title: str
    rules: Ruleset
    tokens: SharedTokens
    log: Log
    seats: dict[int, Seat] = field(default_factory=dict)
    names: dict[int, dict[str, SavedName]] = field(default_factory=dict)  # by owner, then key
    _merged: dict[int, Names] = field(default_factory=dict)

    def apply(self, change: Change) -> None:
        """Brings the table up to date with one change."""
        match change:
            case Entry():
                self.log.unsaved.append(change)
            case Seat():
                self.seats[change.id] = change
            case SavedName():
                self.names.setdefault(change.owner, {})[fold(change.name)] = change
                self._merged.clear()
            case SharedTokens():
                self.tokens = change
            case Dropped():
                self._drop(change.record)
            case _:
                assert_never(change)

    def _drop(self, record: Kept) -> None:
        self._merged.clear()
        match record:
            case Seat():
                del self.seats[record.id]
            case SavedName():
                del self.names[record.owner][fold(record.name)]
            case _:
                assert_never(record)

    def draft(self) -> "Table":
        """A copy on which to try changes."""
        return replace(
            self,
            log=replace(self.log, unsaved=self.log.unsaved.copy()),
            seats=self.seats.copy(),
            names={owner: held.copy() for owner, held in self.names.items()},
            _merged=self._merged.copy(),
        )

    @property
    def gm(self) -> Seat:
        """The GM's seat."""
        return next(seat for seat in self.seats.values() if seat.role == "gm")

    @property
    def players(self) -> list[Seat]:
        """The other seats, by name."""
        players = (seat for seat in self.seats.values() if seat.role == "player")
        return sorted(players, key=lambda seat: fold(seat.name))

    def seat_named(self, name: str) -> Seat | None:
        """The seat whose name looks like `name`. "GM" always means the GM's."""
        key = likeness(name)
        alike = [seat for seat in self.seats.values() if likeness(seat.name) == key]
        if exact := [seat for seat in alike if seat.name == name]:
            return exact[0]
        return self.gm if key == "gm" else next(iter(alike), None)

    def seated(self, name: str) -> Seat:
        """The seat with that name. Raises `Refusal`."""
        if seat := self.seat_named(name):
            return seat
        raise Refusal("bad_request", f"Nobody here is called {quoted(name)}.")

    def player(self, name: str) -> Seat:
        """The player's seat with that name. Raises `Refusal`."""
        seat = self.seat_named(name)
        if seat is None or seat.role != "player":
            raise Refusal("bad_request", f"No player here is called {quoted(name)}.")
        return seat

    def saved_names(self, seat: Seat) -> list[SavedName]:
        """The names that `seat` may know of: the table's, then its own, which win."""
        shared = self.names.get(TABLE, {}).values()
        known = [saved for saved in shared if saved.scope == "table" or seat.role == "gm"]
        return [*known, *self.names.get(seat.id, {}).values()]

    def names_for(self, seat: Seat) -> Names:
        """`saved_names`, ready to roll with."""
        if seat.id not in self._merged:
            self._merged[seat.id] = Names((s.name, s.text) for s in self.saved_names(seat))
        return self._merged[seat.id]

    def belongings(self, seat: Seat) -> list[Kept]:
        """The records that go when `seat` does."""
        return [*self.names.get(seat.id, {}).values()]
