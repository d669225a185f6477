"""All that is stored of a table, and the changes that a request can make to it.

Records are stored as JSON and read over their defaults, so a new field needs a default.
"""

import secrets
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from fudgenotation.results.result import Amendment
from fudgenotation.rules.names import Character, Rival
from fudgenotation.text import fold

from ..protocol.fields import Role, Scope, Visibility
from ..protocol.rolls import LimitedRoll, WholeRoll
from .scene import EMPTY, Scene

TABLE = 0  # owns the table's names, where a seat's id would stand


def new_token() -> str:
    """A secret that nobody can guess, and that no command line takes for an option."""
    return secrets.token_hex(16)


def new_id() -> int:
    """A number that nothing at any table has had before."""
    return secrets.randbits(62) + 1


class LuckPool(Struct, frozen=True):
    """A seat's points, and how many a renewal gives."""

    points: int
    size: int
    filling: int = 0  # new at each refill, so that undoing gives back nothing that it replaced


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
    playing: int | None = None  # the id of the character that was chosen with /f play

    @classmethod
    def new(cls, role: Role, name: str) -> "Seat":
        """An empty seat with a secret of its own."""
        return cls(new_id(), role, name, new_token())


class SavedName(Struct, frozen=True):
    """A name of the seat, or of `TABLE`, that is its `owner`."""

    owner: int
    name: str
    text: str
    scope: Scope


class SavedCharacter(Struct, frozen=True, dict=True):
    """A character of the seat that is its `owner`. One with the id 0 came with a request."""

    id: int
    owner: int
    scope: Scope
    sheet: Character
    set_aside: tuple[str, ...] = ()  # wounds that the table's present rules do not have

    @cached_property
    def key(self) -> str:
        """What its name is looked up by."""
        return fold(self.sheet.name)

    @property
    def figure(self) -> "Figure":
        """What a roll remembers of it."""
        return Figure(self.id, self.sheet.name, self.scope == "secret")


class Figure(Struct, frozen=True):
    """The character on one side of a roll."""

    id: int
    name: str
    secret: bool


class Customs(Struct, frozen=True):
    """What the GM has decided for the whole table."""

    mysterious: bool = False


class SharedTokens(NamedTuple):
    """The tokens that belong to no seat."""

    player: str
    overlay: str


class NewRules(NamedTuple):
    """The shipped ruleset that a table has from now on."""

    name: str


class Recipe(Struct, frozen=True, omit_defaults=True):
    """What it takes, besides its result, to change or repeat a roll. It never leaves the bridge."""

    asked: Visibility = "public"
    # The roll as its roller knows it. Refusals and costs are worked out from these alone.
    own_text: str | None = None  # where the GM wrote the other side
    scene: Scene = EMPTY
    amendments: tuple[Amendment, ...] = ()
    further: str = ""  # the terms of /f again or /f answer, which are the first amendment
    has_dice: bool = False
    # What the roller may not know. If any of it is `secret`, they see only the outcome.
    other_side: Scene | None = None
    rival: Rival | None = None
    secret: bool = False
    has_modifier: bool = False
    # Who is in it, and what has come of it.
    actor: Figure | None = None
    target: Figure | None = None
    as_rival: Rival | None = None
    notes: tuple[str, ...] = ()
    paid: dict[int, int] = {}  # points, by the seat whose pool they left
    paid_from: dict[int, int] = {}  # the `filling` of each of those pools at the time
    fatigue: int = 0
    taken: str | None = None  # the wound level that was marked; empty if none could be
    changes: int = 0


class Ask(Struct, frozen=True):
    """A roll that the GM waits for. Its `recipe` holds the GM's side of it."""

    id: str
    seat: int
    character: str | None
    text: str
    shown: str  # to players
    recipe: Recipe
    target: str | None = None
    chance: float | None = None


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


Kept = Seat | SavedName | SavedCharacter | Ask | Customs


class Dropped(NamedTuple):
    """A record that goes."""

    record: Seat | SavedName | SavedCharacter | Ask


Change = Kept | Dropped | SharedTokens | NewRules | Entry
