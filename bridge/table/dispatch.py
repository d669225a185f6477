"""A table's answer to a request. No I/O: a request goes in, and its effects come out."""

from functools import partial
from typing import assert_never

from fudgenotation import roll20
from fudgenotation.errors import NotationError
from fudgenotation.syntax.parser import parse

from ..protocol import answers, requests
from ..protocol.fields import Visibility
from ..protocol.refusal import shifted
from . import building, lines, messages, names, overview, points, seats
from .asker import Asker, Effects, Surroundings
from .records import Seat
from .state import Table
from .turn import Turn
from .viewers import Viewer

_NOTHING_GIVEN = requests.Spoken()


def handle(
    table: Table, seat: Seat, viewer: Viewer, around: Surroundings, request: requests.TableRequest
) -> Effects:
    """What `request` from `seat` comes to. Raises `Refusal` or `NotationError`."""
    given = request if isinstance(request, requests.Spoken) else _NOTHING_GIVEN
    asker = Asker(table, seat, viewer, around, given, isinstance(request, requests.Preview))
    return _carry_out(asker, request)


def _carry_out(asker: Asker, request: requests.TableRequest) -> Effects:
    table = asker.table
    match request:
        case requests.Roll(faces=None):
            return Turn(asker).roll(request.text, request.visibility, request.times)
        case requests.Roll():
            return Turn(asker).enter(request.text, request.visibility, request.faces or [])
        case requests.Chat() | requests.Preview():
            return messages.carry_out(asker, request, _carry_out)
        case requests.Again():
            return Turn(asker).again(_named_visibility(request), request.times)
        case requests.Amend():
            return Turn(asker).amend(request.text, _named_visibility(request))
        case requests.Odds():
            return Turn(asker).odds(request.text)
        case requests.Parse():
            tree = parse(request.text)
            return Effects(answers.Parsed(text=str(tree), tree=tree.to_dict()))
        case requests.Build():
            return Effects(building.build(asker, request.text, request.pick))
        case requests.Roll20():
            line = lines.read(request.text, True, partial(messages.starts_with_name, asker))
            try:
                macro = roll20.macro(line.text, table.rules, asker.names())
            except NotationError as error:
                raise shifted(error, line.offset) from None
            return Effects(answers.Macro(text=macro))
        case requests.Rolls():
            return Effects(overview.chosen_rolls(asker, request.ids))
        case requests.State():
            return Effects(overview.describe(asker))
        case requests.SetName():
            return names.set_name(asker, request)
        case requests.UnsetName():
            return names.unset_name(asker, request)
    asker.must_be_gm()
    match request:
        case requests.SetPool():
            return points.set_pool(table, request)
        case requests.GivePoints():
            return points.give_points(table, request)
        case requests.RenewPools():
            return points.renew_pools(table, request)
        case requests.SetModifier():
            return points.set_modifier(table, request)
        case requests.Invite():
            return seats.invite(asker, request.seat)
        case requests.Admit():
            return seats.answer_knock(asker, request)
        case requests.Rename():
            return seats.rename(asker, request.name)
        case requests.FreeSeat():
            return seats.free(table, [request.seat])
        case requests.FreeSeats():
            return seats.free(table, request.seats)
        case requests.ReplaceToken():
            return seats.replace_token(asker, request)
        case _:
            assert_never(request)


def _named_visibility(request: requests.Spoken) -> Visibility | None:
    return request.visibility if "visibility" in request.model_fields_set else None
