"""What a request is answered from, and what it comes to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from fudgenotation.dice.source import Source
from fudgenotation.errors import NotationError
from fudgenotation.rules.action import Action
from fudgenotation.rules.names import Names
from fudgenotation.rulesets import Ruleset

from .. import limits
from ..protocol import requests
from ..protocol.answers import Answer, Notice, Problem
from ..protocol.refusal import Refusal
from .records import Change, Entry, Seat
from .state import Table
from .viewers import Viewer


class Knock(NamedTuple):
    """Someone who holds the players' link, and asks for a seat that is taken."""

    id: str
    number: int
    seat: int
    circle: str
    turned_away: bool = False


@dataclass(slots=True)
class Surroundings:
    """What a table is told of its host: the address, each seat's connections, and who knocks."""

    url: str
    online: Counter[int | None] = field(default_factory=Counter)
    knocks: dict[str, Knock] = field(default_factory=dict)


@dataclass(slots=True)
class Output:
    """What one request has made so far, over all of its commands."""

    source: Source = field(default_factory=Source)  # it counts the dice
    rolls: int = 0
    size: int = 0

    def count(self, action: Action) -> None:
        """Counts a roll that is about to be made, or refuses it."""
        self.rolls += 1
        self.size += action.weight
        if self.rolls > limits.ROLLS_A_REQUEST:
            raise NotationError("limit", f"A message makes at most {limits.ROLLS_A_REQUEST} rolls.")
        if self.size > limits.ROLL_BYTES:
            message = f"These rolls would take more than {limits.ROLL_BYTES // 1024} KiB."
            raise NotationError("limit", message, hint="Make fewer at once, or shorter ones.")


@dataclass(slots=True)
class Asker:
    """A seat that asks, and the names, speaker and visibility that came with its request."""

    table: Table
    seat: Seat
    viewer: Viewer
    around: Surroundings
    given: requests.Spoken
    is_previewing: bool = False  # then only the checks count, and the effects are thrown away
    output: Output = field(default_factory=Output)

    @property
    def is_gm(self) -> bool:
        """False where the GM speaks for a player."""
        return self.seat.role == "gm"

    def must_be_gm(self, what: str = "do that", hint: str | None = None) -> None:
        """Refuses a player."""
        if not self.is_gm:
            raise Refusal("forbidden", f"Only the GM may {what}.", hint)

    def names(self) -> Names:
        """The names that this request may use."""
        saved = self.table.names_for(self.seat)
        return saved.under(self.given.names) if self.given.names else saved


class Made(NamedTuple):
    """The answer to a request that rolled, before it is cut to the asker's view."""

    entries: list[Entry]
    errors: tuple[Problem, ...] = ()
    notice: str = ""


class OddsQuestion(NamedTuple):
    """Odds to work out, of a text that starts at `offset` in what was typed."""

    text: str
    rules: Ruleset
    names: Names
    luck_pool: int | None
    is_preview: bool
    offset: int = 0


class Effects(NamedTuple):
    """What a request comes to. Its `changes` are stored before any of it is sent."""

    answer: Answer | Made | OddsQuestion
    changes: tuple[Change, ...] = ()
    turned_away: tuple[Knock, ...] = ()


def tell(text: str, *changes: Change) -> Effects:
    """Effects that are answered with a notice."""
    return Effects(Notice(text=text), changes)
