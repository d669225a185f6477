"""Who learns what. Every host and plugin leaves that to this file.

`conceal` decides how far a roll is hidden, and `view` what one viewer gets of it. A preview, odds
or a refusal is worked out from `as_known`, and from names that the asker may know of.
"""

from typing import NamedTuple, assert_never

from msgspec.structs import replace

from fudgenotation import limits
from fudgenotation.errors import NotationError
from fudgenotation.rules.action import Action

from ..protocol.answers import ResultAnswer
from ..protocol.fields import Visibility
from ..protocol.rolls import LimitedRoll, Roll, WholeRoll
from ..protocol.summaries import PoolInfo
from .asker import Made
from .log import Selection
from .records import TABLE, Change, Dropped, Entry, LuckPool, SavedName, Seat, SharedTokens
from .state import Table
from .viewers import ANYONE, Viewer

FOR_EVERYONE: tuple[Visibility, ...] = ("public", "mystery")
_FOR_THE_GM: tuple[Visibility, ...] = (*FOR_EVERYONE, "gm", "blind")
_WIDEST_FIRST: tuple[Visibility, ...] = (*_FOR_THE_GM, "self")
_SHOWN_TO_ALL_WHO_HEAR = [name for name in LimitedRoll.__struct_fields__ if name != "result"]


class Concealment(NamedTuple):
    """Who hears of a roll, and whether it is `veiled`: no player sees more than its outcome."""

    visibility: Visibility
    veiled: bool


def narrower(one: Visibility, other: Visibility) -> Visibility:
    """Of two wishes for a roll, the one that tells fewer people less."""
    return max(one, other, key=_WIDEST_FIRST.index)


def conceal(action: Action, seat: Seat, asked: Concealment, secret: bool) -> Concealment:
    """How far a roll by `seat` is hidden: as `asked`, or further where a hidden value would show.

    `secret` says whether the action reads a secret. Raises `NotationError` for an action that
    would tell a hidden value by its refusal or its price.
    """
    visibility = asked.visibility
    draws_on_hidden_pool = bool(action.luck_points and seat.pool and seat.hides_pool)
    if not (asked.veiled or secret or draws_on_hidden_pool or visibility in ("mystery", "blind")):
        return asked
    if seat.role != "gm":
        _refuse_what_would_tell(action, seat)
    if visibility == "public":
        # Without dice, the outcome could be the secret itself.
        visibility = "gm" if secret and not action.rolls_dice else "mystery"
    return Concealment(visibility, True)


def _refuse_what_would_tell(action: Action, seat: Seat) -> None:
    # Near the limit, whether the real total passes it would depend on what is hidden.
    if action.largest > limits.VALUE // 4:
        message = "These numbers can grow too large for a hidden roll."
        raise NotationError("limit", message, (0, len(action.text)))
    points = action.luck_points
    if points and points.asked is None and seat.pool and not seat.hides_pool:
        message = "In a hidden roll, what ~lp takes from your pool would tell the margin."
        raise NotationError("bad_luck", message, points.span, "Say how many, as in ~2lp.")


def hidden_modifier(action: Action, seat: Seat, hiding: Concealment) -> int:
    """What the GM adds unseen. It needs luck to cover it, or the outcome would give it away."""
    points = action.luck_points
    paid_unseen = bool(points and points.asked != 0 and seat.pool and seat.hides_pool)
    covered = action.rolls_usual_dice or paid_unseen
    return seat.modifier if covered and hiding.visibility == "mystery" else 0


def secrets_among(keys: tuple[str, ...], table: Table, seat: Seat) -> set[str]:
    """Those of the names that `seat` used which are secret. A player has none to use."""
    shared = table.names.get(TABLE, {}) if seat.role == "gm" else {}
    return {key for key in keys if key in shared and shared[key].scope == "secret"}


def limited_view(roll: WholeRoll) -> LimitedRoll:
    """What players get of a veiled roll: listed fields only, so that a new one stays hidden."""
    outcome = None if roll.visibility == "blind" else roll.result.mystery()
    shown = {name: getattr(roll, name) for name in _SHOWN_TO_ALL_WHO_HEAR}
    return LimitedRoll(**shown, result=outcome)


def within_sight(viewer: Viewer) -> Selection:
    """The rolls that `view` may have something of for `viewer`."""
    return Selection(viewer.seat, _FOR_THE_GM if viewer.role == "gm" else FOR_EVERYONE)


def view(entry: Entry, viewer: Viewer) -> Roll | None:
    """What `viewer` gets of a roll, if they hear of it at all."""
    visibility = entry.whole.visibility
    if visibility == "self":
        hears = entry.seat == viewer.seat and entry.circle == viewer.circle
    else:
        hears = visibility in FOR_EVERYONE or entry.seat == viewer.seat or viewer.role == "gm"
    if not hears:
        return None
    return entry.whole if viewer.role == "gm" else entry.limited or entry.whole


def result_for(made: Made, viewer: Viewer) -> ResultAnswer | None:
    """The answer to a request that rolled, if `viewer` hears of any of its rolls."""
    rolls = [seen for entry in made.entries if (seen := view(entry, viewer))]
    if not rolls:
        return None
    shared = [seen for entry in made.entries if entry.limited and (seen := view(entry, ANYONE))]
    return ResultAnswer(
        roll=rolls[0], more=rolls[1:], errors=[*made.errors], shared=shared, notice=made.notice
    )


def pool_view(seat: Seat, for_the_gm: bool) -> PoolInfo | None:
    """A seat's pool, as the GM or the seat itself is told of it."""
    if seat.pool is None:
        return None
    if seat.hides_pool and not for_the_gm:
        return PoolInfo(None, None, True)
    return PoolInfo(seat.pool.points, seat.pool.size, seat.hides_pool)


def as_known(seat: Seat) -> Seat:
    """`seat` without what its player is not told."""
    pool = LuckPool(0, 0) if seat.pool and seat.hides_pool else seat.pool
    return replace(seat, modifier=0, pool=pool)


def noticed_by(change: Change, table: Table) -> set[int]:
    """The seats whose `state` differs once `change` is applied to `table`."""
    gm = table.gm.id
    match change:
        case Entry():
            return set()
        case Seat():
            before = table.seats.get(change.id, change)
            differs = _as_shown(before) != _as_shown(change)
            return {gm, change.id} if differs else {gm}
        case SavedName():
            return set(table.seats) if change.scope == "table" else {change.owner or gm}
        case Dropped():
            return noticed_by(change.record, table)
        case SharedTokens():
            return {gm}
        case _:
            assert_never(change)


def _as_shown(seat: Seat) -> object:
    return seat.name, pool_view(seat, for_the_gm=False)
