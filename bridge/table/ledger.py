"""What one command adds to the log, and what it changes in pools and on characters."""

import time
from functools import lru_cache
from secrets import token_hex

from msgspec.structs import replace

from ..protocol.answers import Problem
from ..protocol.rolls import WholeRoll
from . import disclosure
from .asker import Asker, Effects, Made
from .points import with_points
from .records import Change, Entry, Figure, Recipe, SavedCharacter, Seat

_MOST_FATIGUE = 1000


def new_id_and_time() -> tuple[str, str]:
    """The `id` and `at` of a roll that is made now."""
    now = time.time_ns() // 1_000_000
    # The time in front keeps the index of ids appending; `at` tells it anyway.
    return f"{now:011x}{token_hex(10)}", f"{_utc(now // 1000)}.{now % 1000:03}Z"


@lru_cache(maxsize=1)
def _utc(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))


def with_fatigue(character: SavedCharacter, more: int) -> SavedCharacter:
    """`character` with that many more levels of fatigue."""
    fatigue = max(0, min(character.sheet.fatigue + more, _MOST_FATIGUE))
    return replace(character, sheet=replace(character.sheet, fatigue=fatigue))


def _owed(recipe: Recipe, seat: Seat) -> int:
    """What `seat` has paid for a roll since its pool was last filled."""
    is_same_filling = seat.pool and recipe.paid_from.get(seat.id, 0) == seat.pool.filling
    return recipe.paid.get(seat.id, 0) if is_same_filling else 0


class Ledger:
    """Nothing is spent or marked until its `effects` are applied."""

    __slots__ = ("asker", "characters", "entries", "seats")

    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self.seats: dict[int, Seat] = {}
        self.characters: dict[int, SavedCharacter] = {}
        self.entries: list[Entry] = []

    def seat(self, seat_id: int) -> Seat | None:
        """A seat as it is by now, or in a preview, as the asker knows it. None if it was freed."""
        asker = self.asker
        seat = self.seats.get(seat_id) or (
            asker.seat if seat_id == asker.seat.id else asker.table.seats.get(seat_id)
        )
        return disclosure.as_known(seat) if seat and asker.is_previewing else seat

    @property
    def own_seat(self) -> Seat:
        """The asker's `seat`."""
        return self.seat(self.asker.seat.id) or self.asker.seat

    def character(self, figure: Figure | None) -> SavedCharacter | None:
        """A stored character as it is by now."""
        if figure is None:
            return None
        return self.characters.get(figure.id) or self.asker.table.characters.get(figure.id)

    def charge(self, recipe: Recipe, seat_id: int, points: int) -> Recipe:
        """Takes points from a seat's pool, and notes that in `recipe`."""
        seat = self.seat(seat_id) if points else None
        if not (seat and seat.pool):
            return recipe
        points = min(points, seat.pool.points)
        self.seats[seat_id] = with_points(seat, -points)
        paid = {**recipe.paid, seat_id: _owed(recipe, seat) + points}
        paid_from = {**recipe.paid_from, seat_id: seat.pool.filling}
        return replace(recipe, paid=paid, paid_from=paid_from)

    def refund(self, recipe: Recipe) -> Recipe:
        """Gives back the points that the roll cost."""
        for seat in filter(None, map(self.seat, recipe.paid)):
            self.seats[seat.id] = with_points(seat, _owed(recipe, seat))
        return replace(recipe, paid={}, paid_from={})

    def tire(self, recipe: Recipe, fatigue: int) -> Recipe:
        """Has the roll cost its actor that much fatigue in all."""
        if fatigue == recipe.fatigue:
            return recipe
        if actor := self.character(recipe.actor):
            self.characters[actor.id] = with_fatigue(actor, fatigue - recipe.fatigue)
        return replace(recipe, fatigue=fatigue)

    def add(self, roll: WholeRoll, veiled: bool, recipe: Recipe | None, old: Entry | None) -> None:
        """Logs a new roll of the asker's, or a new version of `old`."""
        limited = disclosure.limited_view(roll) if veiled else None
        if old:
            place = old.seat, old.circle, old.first or old.whole.id
            self.entries.append(Entry(*place, roll, limited, recipe))
        else:
            seat = self.own_seat
            if not seat.used:
                self.seats[seat.id] = replace(seat, used=True)
            circle = self.asker.viewer.circle
            self.entries.append(Entry(seat.id, circle, None, roll, limited, recipe))

    def effects(self, errors: tuple[Problem, ...] = (), notice: str = "") -> Effects:
        """All of it, with the rolls as the answer."""
        changes: tuple[Change, ...] = (
            *self.seats.values(),
            *self.characters.values(),
            *self.entries,
        )
        return Effects(Made(self.entries, errors, notice), changes)
