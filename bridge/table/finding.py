"""Finds the roll that a command means, among those that its asker may see."""

from collections.abc import Callable, Iterator
from itertools import islice

from fudgenotation.text import fold

from .. import limits
from ..protocol.refusal import Refusal, unknown_roll
from . import disclosure
from .asker import Asker
from .log import Selection
from .records import Entry, Recipe, Seat


def standing(asker: Asker, selection: Selection | None = None) -> Iterator[Entry]:
    """The newest version of each recent roll, with the roll that was made last first."""
    viewer = asker.viewer
    entries = asker.table.log.newest_first(selection or disclosure.within_sight(viewer))
    newest: dict[str, Entry] = {}
    for entry in islice((e for e in entries if disclosure.view(e, viewer)), limits.LOOK_BACK):
        if entry.first is None:
            yield newest.pop(entry.whole.id, entry)
        elif entry.first not in newest and entry.whole.change == "reveal":
            newest[entry.first] = entry
            if not _was_heard(asker, entry):  # then this is the first that the asker saw of it
                yield entry
        else:
            newest.setdefault(entry.first, entry)


def _was_heard(asker: Asker, entry: Entry) -> bool:
    return disclosure.view(asker.table.log.versions(entry)[0], asker.viewer) is not None


def by_id(asker: Asker, roll: str) -> Entry | None:
    """The newest version of the roll that has a version with this id."""
    log, viewer = asker.table.log, asker.viewer
    entry = log.find(roll, disclosure.within_sight(viewer))
    if entry is None or not disclosure.view(entry, viewer):
        return None
    return [version for version in log.versions(entry) if disclosure.view(version, viewer)][-1]


def meant(asker: Asker, fits: Callable[[Entry], bool], lacking: str) -> Entry:
    """The roll that the request names, or else the latest that `fits`. Raises `Refusal`."""
    if asker.given.roll is not None:
        return _named(asker, asker.given.roll)
    for entry in filter(fits, standing(asker)):
        return entry
    raise Refusal("bad_request", lacking)


def last_of(asker: Asker, seat: Seat) -> Entry:
    """The roll that the request names, or else the last of `seat`. Raises `Refusal`."""
    if asker.given.roll is not None:
        return _named(asker, asker.given.roll)
    is_own = seat.id == asker.seat.id
    speaker = asker.given.speaker if is_own else None
    for entry in standing(asker, Selection(seat.id, ())):
        if speaker is None or fold(entry.whole.speaker or "") == fold(speaker):
            return entry
    raise Refusal("bad_request", "You have no roll yet." if is_own else f"{seat.name} has no roll.")


def _named(asker: Asker, roll: str) -> Entry:
    if entry := by_id(asker, roll):
        return entry
    raise unknown_roll()


def recipe_of(entry: Entry) -> Recipe:
    """What it takes to change or repeat `entry`. Raises `Refusal`."""
    if entry.recipe is None:
        raise Refusal("bad_request", "That roll is from an earlier release, and can only be read.")
    return entry.recipe
