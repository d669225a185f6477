"""Who learns what. Every host and plugin leaves that to this file.

`conceal` decides how far a roll is hidden, and `view` what one viewer gets of it. A preview, odds
or a refusal is worked out from `as_known`, and from names that the asker may know of.
"""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from fudgenotation import limits
from fudgenotation.errors import NotationError
from fudgenotation.rules.action import Action

from ..protocol.answers import ResultAnswer
from ..protocol.fields import Scope, Visibility
from ..protocol.rolls import LimitedRoll, Roll, WholeRoll
from ..protocol.summaries import AskInfo, PoolInfo
from .asker import Made
from .log import Selection
from .records import (
    TABLE,
    Ask,
    Change,
    Customs,
    Dropped,
    Entry,
    LuckPool,
    NewRules,
    SavedCharacter,
    SavedName,
    Seat,
    SharedTokens,
)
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


def veil(hiding: Concealment) -> Concealment:
    """`hiding`, such that no player sees more than the outcome."""
    return Concealment("mystery" if hiding.visibility == "public" else hiding.visibility, True)


def conceal(
    action: Action, table: Table, seat: Seat, asked: Concealment, secret: bool
) -> Concealment:
    """How far a roll by `seat` is hidden: as `asked`, or further where a hidden value would show.

    `secret` says whether the roll reads a secret. Raises `NotationError` for an action that would
    tell a hidden value by its refusal or its price.
    """
    is_player = seat.role != "gm"
    if not (
        asked.veiled
        or secret
        or asked.visibility in ("mystery", "blind")
        or (action.luck_points and seat.pool and seat.hides_pool)
        or (table.customs.mysterious and is_player and (action.rolls_dice or action.luck_points))
    ):
        return asked
    if is_player:
        _refuse_what_would_tell(action, seat)
    elif secret and asked.visibility == "public" and not action.rolls_dice:
        return Concealment("gm", True)  # the outcome could be the secret itself
    return veil(asked)


def _refuse_what_would_tell(action: Action, seat: Seat) -> None:
    # Near the limit, whether the real total passes it would depend on what is hidden.
    if action.largest > limits.VALUE // 4:
        message = "These numbers can grow too large for a hidden roll."
        raise NotationError("limit", message, (0, len(action.text)))
    points = action.luck_points
    if points and points.asked is None and seat.pool and not seat.hides_pool:
        message = "In a hidden roll, what ~lp takes from your pool would tell the margin."
        raise NotationError("bad_luck", message, points.span, "Say how many, as in ~2lp.")


def hidden_modifier(action: Action, table: Table, seat: Seat, hiding: Concealment) -> int | None:
    """What the GM adds unseen; None where no luck covers it, and the outcome would give it away."""
    # A `self` roll never gets it: the GM would not see a player roll a hundred to measure it.
    applies = hiding.visibility == "mystery" or (
        table.customs.mysterious and hiding.veiled and hiding.visibility != "self"
    )
    if not applies:
        return None
    points = action.luck_points
    paid_unseen = bool(points and points.asked != 0 and seat.pool and seat.hides_pool)
    return seat.modifier if paid_unseen or action.rolls_usual_dice else None


def secrets_among(keys: tuple[str, ...], table: Table, seat: Seat) -> set[str]:
    """Those of the names that `seat` used which are secret. A player has none to use."""
    shared = table.names.get(TABLE, {}) if seat.role == "gm" else {}
    return {key for key in keys if key in shared and shared[key].scope == "secret"}


def has_secrets(table: Table) -> bool:
    """Whether the GM has any secret name or character."""
    names = (saved.scope for saved in table.names.get(TABLE, {}).values())
    return "secret" in (*names, *(character.scope for character in table.characters.values()))


def scope_mark(scope: Scope) -> str:
    """What follows a name or character that is not simply its seat's."""
    return "" if scope == "seat" else f" ({scope})"


def asks_for(asks: Iterable[Ask], table: Table, viewer: Viewer) -> list[AskInfo]:
    """The asks that `viewer` hears of. Only the GM reads the secrets in them."""
    return [
        AskInfo(
            id=ask.id,
            seat=table.seats[ask.seat].name,
            character=ask.character,
            text=ask.text if viewer.role == "gm" else ask.shown,
            visibility=ask.recipe.asked,
            target=ask.target,
            chance=ask.chance,
        )
        for ask in asks
        if hears_of(ask, viewer) and ask.seat in table.seats
    ]


def hears_of(ask: Ask, viewer: Viewer) -> bool:
    """Whether `viewer` is told of `ask`."""
    return ask.recipe.asked in FOR_EVERYONE or ask.seat == viewer.seat or viewer.role == "gm"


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
        case SavedCharacter():
            was = table.characters.get(change.id, change)
            return set(table.seats) if "table" in (was.scope, change.scope) else {gm, change.owner}
        case Ask():
            return set(table.seats) if change.recipe.asked in FOR_EVERYONE else {gm, change.seat}
        case Customs() | NewRules():
            return set(table.seats)
        case Dropped():
            return noticed_by(change.record, table)
        case SharedTokens():
            return {gm}
        case _:
            assert_never(change)


def _as_shown(seat: Seat) -> object:
    return seat.name, seat.playing, pool_view(seat, for_the_gm=False)
