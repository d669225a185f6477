"""What a request is answered from, and what it comes to."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fudgenotation.dice.source import Source
from fudgenotation.errors import NotationError
from fudgenotation.rules.action import Action
from fudgenotation.rules.formulas import rolls_dice
from fudgenotation.rules.names import Budget, Character, Names
from fudgenotation.rules.scope import NO_CHARACTER
from fudgenotation.rulesets import Ruleset
from fudgenotation.text import fold, quoted

from .. import limits
from ..protocol.answers import Answer, Notice, Problem
from ..protocol.base import Spoken
from ..protocol.refusal import Refusal
from .records import Change, Entry, Figure, SavedCharacter, Seat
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
    budget: Budget = field(default_factory=Budget)  # and this the names that are spelled out
    rolls: int = 0
    size: int = 0
    dice_set_a_price: bool = False  # as in ~lp against a foe who rolls

    def count(self, action: Action) -> None:
        """Counts a roll that is about to be made, or refuses it."""
        self.rolls += 1
        if self.rolls > limits.ROLLS_A_REQUEST:
            raise NotationError("limit", f"A message makes at most {limits.ROLLS_A_REQUEST} rolls.")
        self.add(action.weight)
        if action.luck_points and action.luck_points.asked is None:
            self.dice_set_a_price |= any(rolls_dice(part.formula) for part in action.parts)

    def add(self, size: int) -> None:
        """Counts that many bytes, or refuses them."""
        self.size += size
        if self.size > limits.ROLL_BYTES:
            message = f"This would take more than {limits.ROLL_BYTES // 1024} KiB."
            raise NotationError("limit", message, hint="Make fewer at once, or shorter ones.")


@dataclass(slots=True)
class Asker:
    """A seat that asks, and the names, speaker and visibility that came with its request."""

    table: Table
    seat: Seat
    viewer: Viewer
    around: Surroundings
    given: Spoken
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

    def with_given(self, **fields: object) -> "Asker":
        """This asker, as if the request had brought these."""
        return replace(self, given=self.given.model_copy(update=fields))

    def without_secret_foes(self) -> "Asker":
        """A player, without the secret characters that their tabletop sent along."""
        given = self.given.characters
        if self.is_gm or not given:
            return self
        return self.with_given(characters={n: c for n, c in given.items() if not c.secret})

    def may_use(self, character: SavedCharacter) -> bool:
        """Whether the asker may roll for `character`, and change it."""
        return self.is_gm or (character.owner == self.seat.id and character.scope == "seat")

    def owns(self, figure: Figure | None) -> bool:
        """Whether a roll's character is one that the asker may use."""
        if figure is None:
            return False
        found = self.table.characters.get(figure.id) or self.cast().get(fold(figure.name))
        return found is not None and found.id == figure.id and self.may_use(found)

    def cast(self) -> dict[str, SavedCharacter]:
        """The characters that this request may name, by their keys."""
        cast = self.table.cast_for(self.seat)
        for name, given in (self.given.characters or {}).items():
            sheet = Character(name, given.names, tuple(given.wounds), given.fatigue)
            cast[fold(name)] = SavedCharacter(
                0, self.seat.id, "secret" if given.secret else "seat", sheet
            )
        return cast

    def character_called(self, name: str) -> SavedCharacter | None:
        """The character that `name` means where a seat could stand, whose name would win."""
        if self.table.seat_named(name):
            return None
        return self.without_secret_foes().cast().get(fold(name))

    def names(self) -> Names:
        """The names and characters that this request may use."""
        given, names = self.given, self.table.names_for(self.seat)
        if given.names:
            names = names.under(given.names)
        elif not (given.characters or given.character or given.foe or given.speaker):
            return names
        sheets = {key: character.sheet for key, character in self.cast().items()}
        if given.character and fold(given.character) not in sheets:
            raise Refusal("unknown_name", f"{quoted(given.character)} {NO_CHARACTER}")
        playing = given.character
        # A tabletop that brings traits or a speaker has said who acts, even if that is nobody.
        if not (playing or given.names or given.characters):
            playing = given.speaker or (names.playing.name if names.playing else None)
        return names.among(sheets, playing=playing, foe=given.foe)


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
    action: Action | None  # the text as it is bound already; another process binds it anew
    offset: int = 0


class Effects(NamedTuple):
    """What a request comes to. Its `changes` are stored before any of it is sent."""

    answer: Answer | Made | OddsQuestion
    changes: tuple[Change, ...] = ()
    turned_away: tuple[Knock, ...] = ()


def tell(text: str, *changes: Change) -> Effects:
    """Effects that are answered with a notice."""
    return Effects(Notice(text=text), changes)
