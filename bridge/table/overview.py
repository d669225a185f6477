"""What a seat may look up: its `state`, and rolls by their ids."""

from .. import limits
from ..protocol.answers import History, State
from ..protocol.summaries import KnockInfo, NameInfo, SeatInfo
from . import disclosure, seats, sheets
from .asker import Asker
from .records import SavedCharacter


def describe(asker: Asker) -> State:
    """The table as the asker may know it."""
    table, around = asker.table, asker.around
    state = State(
        name=asker.seat.name,
        names=[NameInfo(n.name, n.text, n.scope) for n in table.saved_names(asker.seat)],
        pool=disclosure.pool_view(asker.seat, asker.is_gm),
        link=seats.own_link(asker),
        characters=sheets.describe(asker, _in_view(asker)),
        asks=disclosure.asks_for(table.asks.values(), table, asker.viewer),
        mysterious=table.customs.mysterious,
    )
    if asker.is_gm:
        state.links = seats.links(table, around.url)
        state.knocks = [
            KnockInfo(knock.id, table.seats[knock.seat].name, knock.number)
            for knock in seats.waiting_knocks(table, around)
        ]
        state.seats = [
            SeatInfo(
                name=seat.name,
                online=around.online[seat.id] > 0,
                pool=disclosure.pool_view(seat, for_the_gm=True),
                hides_pool=seat.hides_pool,
                modifier=seat.modifier,
                used=bool(seat.used or seat.pool or table.belongings(seat)),
            )
            for seat in table.players
        ]
    return state


def _in_view(asker: Asker) -> list[SavedCharacter]:
    """The GM's list also holds a player's character whose name one of the GM's own has."""
    table = asker.table
    return [*(table.characters if asker.is_gm else table.cast_for(asker.seat)).values()]


def chosen_rolls(asker: Asker, ids: list[str]) -> History:
    """Those of the rolls that the asker may see, as far as they fit one answer."""
    answer, size = History(rolls=[], more=False), 0
    sight = disclosure.within_sight(asker.viewer)
    for entry in filter(None, (asker.table.log.find(roll, sight) for roll in ids)):
        if seen := disclosure.view(entry, asker.viewer):
            if size > limits.ROLL_BYTES:
                answer.more = True
                break
            answer.rolls.append(seen)
            size += len(seen.to_json())
    return answer
