"""Stored rolls as one viewer sees them, a page at a time."""

from contextlib import closing
from typing import NamedTuple

from .. import limits
from ..protocol.refusal import unknown_roll
from ..protocol.rolls import Roll
from ..table import disclosure
from ..table.log import Log
from ..table.viewers import Viewer

_ROLLS_A_PAGE = 100  # about two milliseconds of work


class Page(NamedTuple):
    """Some rolls, their size in all, the place of the last one, and whether others follow."""

    rolls: list[Roll]
    size: int
    place: int
    more: bool


def place_of(log: Log, roll: str) -> int:
    """Where a roll stands; the empty id stands before them all. Raises `Refusal`."""
    place = log.archive.place_of(log.table, roll) if roll else 0
    if place is None:
        raise unknown_roll()
    return place


def after(log: Log, viewer: Viewer, place: int) -> Page:
    """The next rolls after `place`."""
    return _page(log, viewer, range(place + 1, log.last_place + 1), _ROLLS_A_PAGE)


def before(log: Log, viewer: Viewer, roll: str | None, limit: int) -> Page:
    """The rolls before one, or else the latest, newest first."""
    start = log.last_place if roll is None else min(place_of(log, roll) - 1, log.last_place)
    return _page(log, viewer, range(start, 0, -1), limit)


def latest(log: Log, viewer: Viewer) -> str:
    """The id of the newest roll that `viewer` may see, or empty."""
    newest = before(log, viewer, None, 1).rolls
    return newest[0].id if newest else ""


def _page(log: Log, viewer: Viewer, places: range, limit: int) -> Page:
    rolls: list[Roll] = []
    size, last = 0, places.start - places.step
    sight = disclosure.within_sight(viewer)
    with closing(log.archive.entries(log.table, sight, places)) as entries:
        for place, entry in entries:
            if seen := disclosure.view(entry, viewer):
                if len(rolls) == limit or size > limits.PAGE_BYTES:
                    return Page(rolls, size, last, True)
                rolls.append(seen)
                size += len(seen.to_json())
            last = place
    return Page(rolls, size, last, False)
