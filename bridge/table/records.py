"""All that is stored of a table, and the changes that a request can make to it.

Records are stored as JSON and read over their defaults, so a new field needs a default.
"""

import secrets
from typing import NamedTuple

from msgspec import Struct

from ..protocol.fields import Role, Scope, Visibility
from ..protocol.rolls import LimitedRoll, WholeRoll

TABLE = 0  # owns the table's names, where a seat's id would stand


def new_token() -> str:
    """A secret that nobody can guess, and that no command line takes for an option."""
    return secrets.token_hex(16)


class LuckPool(Struct, frozen=True):
    """A seat's points, and how many a renewal gives."""

    points: int
    size: int


class Seat(Struct, frozen=True):
    """A person's place. Its id is random, so a freed name inherits nothing.

    Every token of the seat is made from its `secret`. `circles` are those of the browsers and tools
    that the players' link lets back in, and `user` is a platform's id for the person.
    """

    id: int
    role: Role
    name: str
    secret: str
    circles: tuple[str, ...] = ()
    user: str | None = None
    used: bool = False
    modifier: int = 0
    pool: LuckPool | None = None
    hides_pool: bool = False

    @classmethod
    def new(cls, role: Role, name: str) -> "Seat":
        """An empty seat with a secret of its own."""
        return cls(secrets.randbits(62) + 1, role, name, new_token())


class SavedName(Struct, frozen=True):
    """A name of the seat, or of `TABLE`, that is its `owner`."""

    owner: int
    name: str
    text: str
    scope: Scope


class SharedTokens(NamedTuple):
    """The tokens that belong to no seat."""

    player: str
    overlay: str


class Recipe(Struct, frozen=True, omit_defaults=True):
    """What it takes, besides its result, to repeat or amend a roll. It never leaves the bridge."""

    asked: Visibility = "public"
    amendments: tuple[str, ...] = ()
    names: dict[str, str] | None = None  # as they were when the roll read them
    modifier: int = 0
    spent: int = 0


class Entry(NamedTuple):
    """A roll in the log. `limited` is set where players see less than all of it.

    An amendment is an entry of its own, whose `first` is the id of the roll as it was first made.
    A roll that was stored without a `recipe` can only be read.
    """

    seat: int
    circle: str
    first: str | None
    whole: WholeRoll
    limited: LimitedRoll | None
    recipe: Recipe | None


Kept = Seat | SavedName


class Dropped(NamedTuple):
    """A record that goes."""

    record: Kept


Change = Kept | Dropped | SharedTokens | Entry
