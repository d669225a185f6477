"""A table in memory."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from msgspec import structs

from fudgenotation.rules.names import NO_NAMES, Names
from fudgenotation.rulesets import Ruleset, resolve
from fudgenotation.text import fold, quoted

from ..protocol.fields import likeness
from ..protocol.refusal import Refusal
from .log import Log
from .records import (
    TABLE,
    Ask,
    Change,
    Customs,
    Dropped,
    Entry,
    NewRules,
    SavedCharacter,
    SavedName,
    Seat,
    SharedTokens,
)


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
    characters: dict[int, SavedCharacter] = field(default_factory=dict)
    asks: dict[str, Ask] = field(default_factory=dict)
    customs: Customs = field(default_factory=Customs)
    _merged: dict[int, Names] = field(default_factory=dict)

    def apply(self, change: Change) -> None:
        """Brings the table up to date with one change."""
        match change:
            case Entry():
                self.log.unsaved.append(change)
            case Seat():
                if self.seats.get(change.id, change).playing != change.playing:
                    self._merged.clear()
                self.seats[change.id] = change
            case SavedName():
                self.names.setdefault(change.owner, {})[fold(change.name)] = change
                self._merged.clear()
            case SavedCharacter():
                self.characters[change.id] = self._under_these_rules(change)
                self._merged.clear()
            case Ask():
                self.asks[change.id] = change
            case Customs():
                self.customs = change
            case SharedTokens():
                self.tokens = change
            case NewRules():
                self.rules = resolve(change.name)
                for character in [*self.characters.values()]:
                    self.apply(character)
            case Dropped():
                self._drop(change.record)
            case _:
                assert_never(change)

    def _under_these_rules(self, character: SavedCharacter) -> SavedCharacter:
        """A wound that was marked under other rules does not count until they are back."""
        levels = {level.name for level in self.rules.wound_levels}
        marked = (*character.sheet.wounds, *character.set_aside)
        wounds = tuple(wound for wound in marked if wound in levels)
        if wounds == character.sheet.wounds:
            return character
        return structs.replace(
            character,
            sheet=structs.replace(character.sheet, wounds=wounds),
            set_aside=tuple(wound for wound in marked if wound not in levels),
        )

    def _drop(self, record: Seat | SavedName | SavedCharacter | Ask) -> None:
        self._merged.clear()
        match record:
            case Seat():
                del self.seats[record.id]
            case SavedName():
                del self.names[record.owner][fold(record.name)]
            case SavedCharacter():
                del self.characters[record.id]
            case Ask():
                del self.asks[record.id]
            case _:
                assert_never(record)

    def draft(self) -> "Table":
        """A copy on which to try changes."""
        return replace(
            self,
            log=replace(self.log, unsaved=self.log.unsaved.copy()),
            seats=self.seats.copy(),
            names={owner: held.copy() for owner, held in self.names.items()},
            characters=self.characters.copy(),
            asks=self.asks.copy(),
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

    def cast_for(self, seat: Seat) -> dict[str, SavedCharacter]:
        """The characters that `seat` may know of, by their keys. Its own win."""
        known = [
            character
            for character in self.characters.values()
            if character.owner == seat.id or character.scope == "table" or seat.role == "gm"
        ]
        known.sort(key=lambda character: character.owner == seat.id)
        return {character.key: character for character in known}

    def characters_of(self, seat: Seat) -> list[SavedCharacter]:
        """The characters that belong to `seat`."""
        return [character for character in self.characters.values() if character.owner == seat.id]

    def played_by(self, seat: Seat) -> SavedCharacter | None:
        """The character that `seat` chose, or else a player's only one."""
        if seat.playing in self.characters:
            return self.characters[seat.playing]
        own = self.characters_of(seat) if seat.role == "player" else []
        return own[0] if len(own) == 1 else None

    def names_for(self, seat: Seat) -> Names:
        """The names and characters that `seat` rolls with."""
        if seat.id not in self._merged:
            known = [(saved.name, saved.text) for saved in self.saved_names(seat)]
            names = Names(known) if known else NO_NAMES  # seats with none share cached actions
            if cast := self.cast_for(seat):
                played = self.played_by(seat)
                sheets = {key: character.sheet for key, character in cast.items()}
                names = names.among(sheets, playing=played.sheet.name if played else None)
            self._merged[seat.id] = names
        return self._merged[seat.id]

    def shared_names(self) -> Names:
        """The names that everyone may use."""
        if TABLE not in self._merged:
            saved = self.names.get(TABLE, {}).values()
            self._merged[TABLE] = Names((n.name, n.text) for n in saved if n.scope == "table")
        return self._merged[TABLE]

    def belongings(self, seat: Seat) -> list[SavedName | SavedCharacter | Ask]:
        """The records that go when `seat` does."""
        asks = (ask for ask in self.asks.values() if ask.seat == seat.id)
        return [*self.names.get(seat.id, {}).values(), *self.characters_of(seat), *asks]
