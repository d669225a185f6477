"""A table's rolls: those that are stored, and after them those that are about to be."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ..protocol.fields import Visibility
from .records import Entry


class Selection(NamedTuple):
    """The rolls of one seat, and those of others that have one of these visibilities."""

    seat: int | None
    visibilities: tuple[Visibility, ...]

    def holds(self, entry: Entry) -> bool:
        """Whether `entry` is among them."""
        return entry.seat == self.seat or entry.whole.visibility in self.visibilities


class Archive(Protocol):
    """Reads stored rolls. A roll's *place* is a number that is higher for each later one."""

    def place_of(self, table: str, roll: str) -> int | None:
        """The place of the roll with that id, if the table has it."""

    def entries(
        self, table: str, selection: Selection, places: range
    ) -> Generator[tuple[int, Entry], None, None]:
        """The selected rolls with their places, in the order of `places`."""

    def versions(self, table: str, first: str, last_place: int) -> list[Entry]:
        """A roll as it was first made, and each change to it, oldest first."""


@dataclass(slots=True)
class Log:
    """The archive counts up to `last_place`: anything later in it is still in `unsaved`."""

    table: str
    archive: Archive
    last_place: int
    unsaved: list[Entry] = field(default_factory=list)

    def newest_first(self, selection: Selection) -> Iterator[Entry]:
        """The selected rolls, back to the table's first."""
        yield from filter(selection.holds, reversed(self.unsaved))
        places = range(self.last_place, 0, -1)
        with closing(self.archive.entries(self.table, selection, places)) as stored:
            yield from (entry for _, entry in stored)

    def find(self, roll: str, selection: Selection) -> Entry | None:
        """The selected roll with that id."""
        for entry in self.unsaved:
            if entry.whole.id == roll:
                return entry if selection.holds(entry) else None
        place = self.archive.place_of(self.table, roll) or 0
        found = list(self.archive.entries(self.table, selection, range(place, place + 1)))
        return found[0][1] if found else None

    def versions(self, entry: Entry) -> list[Entry]:
        """Every version of the roll that `entry` is one of, oldest first."""
        first = entry.first or entry.whole.id
        later = [other for other in self.unsaved if first in (other.first, other.whole.id)]
        return self.archive.versions(self.table, first, self.last_place) + later
