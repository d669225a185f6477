"""What a table holds, and the changes that a request can make to it."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from fudgenotation.results.record import Record
from fudgenotation.rules.names import Definitions, Names
from fudgenotation.rulesets import Ruleset
from fudgenotation.text import fold, quoted

from ..protocol.answers import Answer
from ..protocol.refusal import Refusal
from ..protocol.requests import Role, Scope, Visibility

TABLE = 0  # owns the table's names, where a seat's id would stand


def new_token() -> str:
    """A secret that nobody can guess, and that no command line takes for an option."""
    return secrets.token_hex(16)


class Viewer(NamedTuple):
    """Whoever asks or listens. An overlay has no seat."""

    role: Role
    seat: int | None


class LuckPool(NamedTuple):
    """A seat's luck points, and how many a renewal gives."""

    points: int
    size: int
    hidden: bool


class Recipe(Record, kw_only=True):
    """A seat's last roll, with all that it takes to repeat or amend it. Stored as JSON."""

    roll: str = ""
    text: str
    amendments: list[str] = msgspec.field(default_factory=list)
    names: dict[str, str] = msgspec.field(default_factory=dict)
    faces: list[int] = msgspec.field(default_factory=list)
    asked: Visibility
    visibility: Visibility
    veiled: bool = False
    modifier: int = 0
    spent: int = 0
    physical: bool
    relayed: bool
    speaker: str | None = None


class Seat(NamedTuple):
    """The GM's or a player's place. Its id is random, so a freed name inherits nothing."""

    id: int
    role: Role
    name: str
    token: str
    modifier: int = 0
    pool: LuckPool | None = None
    last: Recipe | None = None

    @classmethod
    def new(cls, role: Role, name: str) -> "Seat":
        """An empty seat with a token of its own."""
        return cls(secrets.randbits(62) + 1, role, name, new_token())

    @property
    def viewer(self) -> Viewer:
        """Whoever sits here."""
        return Viewer(self.role, self.id)


class Entry(NamedTuple):
    """A roll as it is stored and sent: the JSON of its whole view, and of its limited one."""

    id: str
    seat: int
    visibility: Visibility
    whole: str
    limited: str | None


class SavedName(NamedTuple):
    """A name of the seat or `TABLE` that is its `owner`."""

    owner: int
    name: str
    text: str
    scope: Scope


class DroppedName(NamedTuple):
    """A name that is forgotten."""

    owner: int
    key: str


class FreedSeat(NamedTuple):
    """A seat that goes, with its names."""

    id: int


class SharedTokens(NamedTuple):
    """The tokens that belong to no seat."""

    player: str
    overlay: str


Change = Seat | Entry | SavedName | DroppedName | FreedSeat | SharedTokens


class Rolls(NamedTuple):
    """The answer to a request that rolled, before it is cut to the asker's view."""

    entries: list[Entry]
    errors: str  # JSON: the inline rolls that were not understood


class OddsQuestion(NamedTuple):
    """Odds to work out. A `preview` is no error for being too much work."""

    text: str
    rules: Ruleset
    names: Names
    luck_pool: int | None
    offset: int
    preview: bool


class Effects(NamedTuple):
    """What a request comes to. Its `changes` are stored before any of it is sent."""

    answer: Answer | Rolls | OddsQuestion
    changes: tuple[Change, ...] = ()
    # Besides the GM, the seats whose `state` is now out of date. None if nobody's is.
    outdated: tuple[int, ...] | None = None
    revoked: str | None = None


@dataclass(slots=True)
class Table:
    """One table. Only `apply` changes what is stored of it."""

    id: str
    title: str
    rules: Ruleset
    tokens: SharedTokens
    seats: dict[int, Seat] = field(default_factory=dict)
    names: dict[int, dict[str, SavedName]] = field(default_factory=dict)
    _merged: dict[int, Names] = field(default_factory=dict)

    def apply(self, change: Change) -> None:
        """Brings the table up to date with one change."""
        if type(change) is Seat:
            self.seats[change.id] = change
        elif type(change) is SharedTokens:
            self.tokens = change
        elif type(change) is not Entry:
            self._merged.clear()
            if isinstance(change, SavedName):
                self.names.setdefault(change.owner, {})[fold(change.name)] = change
            elif isinstance(change, DroppedName):
                del self.names[change.owner][change.key]
            elif isinstance(change, FreedSeat):
                del self.seats[change.id]
                self.names.pop(change.id, None)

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
        """The seat with that name, in any case or spacing. "GM" always means the GM's."""
        key = fold(name)
        if key == "gm":
            return self.gm
        return next((seat for seat in self.seats.values() if fold(seat.name) == key), None)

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

    def names_for(self, seat: Seat, extra: Definitions | None = None) -> Names:
        """The names that `seat` rolls with."""
        if seat.id not in self._merged:
            self._merged[seat.id] = Names((s.name, s.text) for s in self.saved_names(seat))
        names = self._merged[seat.id]
        return names.under(extra) if extra else names

    def links(self, url: str) -> dict[Role, str]:
        """Each role's link on the bridge at `url`."""
        return {
            "gm": self.link(url, "gm", self.gm.token),
            "player": self.link(url, "player", self.tokens.player),
            "overlay": self.link(url, "overlay", self.tokens.overlay),
        }

    def link(self, url: str, role: Role, token: str) -> str:
        """The token stands in the fragment, which browsers send to no server."""
        return f"{url}/tables/{self.id}/{'overlay' if role == 'overlay' else ''}#token={token}"


@dataclass(slots=True)
class Surroundings:
    """What a table is told of the running bridge: its address, and each seat's connections."""

    url: str
    online: Counter[int | None] = field(default_factory=Counter)
