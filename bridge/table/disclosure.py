"""Who sees what of a roll. Every roll that leaves the bridge, by any route, is cut here."""

from msgspec.json import encode

from ..protocol.answers import LimitedRoll, WholeRoll
from ..protocol.requests import RequestId, Role, Visibility
from .state import Entry, Rolls, Viewer

FOR_EVERYONE: tuple[Visibility, ...] = ("public", "mystery")
_FOR_THE_GM: tuple[Visibility, ...] = (*FOR_EVERYONE, "gm", "blind")
_ALLOWED = [name for name in LimitedRoll.__struct_fields__ if name != "result"]


def seen_of_others(viewer: Viewer) -> tuple[Visibility, ...]:
    """The visibilities under which `viewer` hears of other seats' rolls."""
    return _FOR_THE_GM if viewer.role == "gm" else FOR_EVERYONE


def entry_for(roll: WholeRoll, seat: int, veiled: bool) -> Entry:
    """Both views of a roll. Of a `veiled` one, players see no more than the outcome."""
    limited = None
    if veiled or roll.visibility in ("mystery", "blind"):
        outcome = None if roll.visibility == "blind" else roll.result.mystery()
        allowed = LimitedRoll(**{name: getattr(roll, name) for name in _ALLOWED}, result=outcome)
        limited = allowed.to_json()
    return Entry(roll.id, seat, roll.visibility, roll.to_json(), limited)


def view(entry: Entry, viewer: Viewer) -> str | None:
    """The JSON that `viewer` gets of a roll, if any."""
    if entry.seat != viewer.seat and entry.visibility not in seen_of_others(viewer):
        return None
    return _cut(entry, viewer.role)


def _cut(entry: Entry, role: Role) -> str:
    return entry.whole if role == "gm" else entry.limited or entry.whole


# A roll is encoded once and then only copied, so the three messages that carry rolls are spliced.
# Tests check them against their models in `answers`.


def rolled_message(roll: str, replay: bool) -> str:
    """An `answers.Rolled`."""
    return f'{{"type":"rolled","roll":{roll},"replay":{"true" if replay else "false"}}}'


def result_message(request: RequestId, rolls: Rolls, role: Role) -> str:
    """An `answers.RollResult`, for the roller."""
    first, *more = [_cut(entry, role) for entry in rolls.entries]
    return (
        f'{{"type":"result","id":{encode(request).decode()},"roll":{first},'
        f'"more":[{",".join(more)}],"errors":{rolls.errors}}}'
    )


def history_message(request: RequestId, rolls: list[str], more: bool) -> str:
    """An `answers.History`."""
    return (
        f'{{"type":"history","id":{encode(request).decode()},'
        f'"rolls":[{",".join(rolls)}],"more":{"true" if more else "false"}}}'
    )
