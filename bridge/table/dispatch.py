"""A table's answer to a request. No I/O: a request goes in, and its effects come out."""

from functools import partial
from typing import assert_never

from fudgenotation import roll20
from fudgenotation.errors import NotationError
from fudgenotation.rules.bind import parse_among
from fudgenotation.rulesets import SHIPPED

from ..protocol import answers, play, requests
from ..protocol.base import Spoken
from ..protocol.refusal import Refusal, shifted
from . import (
    amending,
    asks,
    building,
    characters,
    completing,
    health,
    lines,
    messages,
    moves,
    names,
    overview,
    points,
    seats,
    sheets,
    turn,
    versions,
)
from .asker import Asker, Effects, Surroundings, tell
from .records import NewRules, Seat
from .state import Table
from .turn import Turn
from .viewers import Viewer

_NOTHING_GIVEN = Spoken()


def handle(
    table: Table, seat: Seat, viewer: Viewer, around: Surroundings, request: requests.TableRequest
) -> Effects:
    """What `request` from `seat` comes to. Raises `Refusal` or `NotationError`."""
    given = request if isinstance(request, Spoken) else _NOTHING_GIVEN
    asker = Asker(table, seat, viewer, around, given, isinstance(request, requests.Preview))
    return _carry_out(asker, request)


def _carry_out(asker: Asker, request: requests.TableRequest) -> Effects:
    if isinstance(request, requests.SeatRequest):
        return _for_any_seat(asker, request)
    if isinstance(request, play.PlayRequest):
        return _play(asker, request)
    return _for_the_gm(asker, request)


def _for_any_seat(asker: Asker, request: requests.SeatRequest) -> Effects:
    table = asker.table
    match request:
        case requests.Roll(faces=None):
            return Turn(asker).roll(request.text, request.visibility, request.times)
        case requests.Roll():
            return Turn(asker).enter(request.text, request.visibility, request.faces or [])
        case requests.Chat() | requests.Preview():
            return messages.carry_out(asker, request, _carry_out)
        case requests.Odds():
            return Turn(asker).odds(request.text)
        case requests.Parse():
            tree = parse_among(request.text, table.rules, asker.names())
            return Effects(answers.Parsed(text=str(tree), tree=tree.to_dict()))
        case requests.Build():
            return Effects(building.build(asker, request.text, request.pick))
        case requests.Complete():
            return Effects(answers.Completions(lines=completing.complete(asker, request.text)))
        case requests.Roll20():
            line = lines.read(request.text, True, partial(messages.starts_with_name, asker))
            try:
                macro = roll20.macro(
                    line.text, table.rules, asker.without_secret_foes().names(), values=True
                )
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
        case _:
            assert_never(request)


def _for_the_gm(asker: Asker, request: requests.GmRequest) -> Effects:
    table = asker.table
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
        case requests.SetMysterious():
            return points.set_mysterious(table, request.mysterious)
        case requests.SetRules():
            return _set_rules(table, request.rules)
        case requests.Invite():
            return seats.invite(asker, request.seat, request.holder)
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


def _set_rules(table: Table, name: str) -> Effects:
    if name not in SHIPPED:
        raise Refusal("bad_request", f"The rulesets to choose from are {' and '.join(SHIPPED)}.")
    if table.rules.name not in SHIPPED:
        hint = "For other rules, make another table."
        raise Refusal("bad_request", "This table has its own ruleset, which would be lost.", hint)
    return tell(f"This table now has the {name} rules.", NewRules(name))


def _play(asker: Asker, request: play.PlayRequest) -> Effects:
    rules = asker.table.rules
    match request:
        case play.Again():
            return turn.again(asker, request)
        case play.Amend():
            return amending.amend(asker, request)
        case play.Spend():
            return amending.spend(asker, request)
        case play.Undo():
            return versions.undo(asker, request)
        case play.Reveal():
            return versions.reveal(asker, request)
        case play.Take():
            return versions.take(asker, request)
        case play.Moves():
            return Effects(moves.for_rolls(asker, request))
        case play.Sheet():
            return sheets.sheet(asker, request)
        case play.SetTrait():
            return characters.set_trait(asker, request)
        case play.DropCharacter():
            return characters.drop(asker, request.character)
        case play.Play():
            return characters.choose(asker, request.character)
        case play.Mark():
            return health.mark(characters.stored(asker, request.character), request.level, rules)
        case play.Heal():
            return health.heal(characters.stored(asker, request.character), request.level, rules)
        case play.Rest():
            return health.rest(characters.stored(asker, request.character), rules)
        case play.Ask():
            return asks.ask(asker, request)
        case play.AnswerAsk():
            return asks.answer(asker, request)
        case play.CancelAsk():
            return asks.cancel(asker, request)
        case play.RollAll():
            return asks.roll_all(asker, request)
        case _:
            assert_never(request)
