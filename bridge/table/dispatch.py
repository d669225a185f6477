"""A table's answer to a request. No I/O: a request goes in, and its effects come out."""

from typing import NamedTuple

from fudgenotation import roll20
from fudgenotation.errors import NotationError
from fudgenotation.rules.bind import bind
from fudgenotation.syntax.parser import parse
from fudgenotation.text import fold

from ..protocol import answers, requests
from ..protocol.answers import Notice
from ..protocol.refusal import Refusal, shifted
from . import chat, management
from .state import Effects, OddsQuestion, Seat, Surroundings, Table, Viewer
from .turn import Turn


class Admission(NamedTuple):
    """Who a token's holder is, the token that they come back with, and a seat to save first."""

    viewer: Viewer
    name: str | None
    token: str
    changes: tuple[Seat, ...] = ()


def unauthorized() -> Refusal:
    """The same words for a wrong token and a wrong table, so that neither can be probed."""
    return Refusal("unauthorized", "This link is not valid here.", "Ask the GM for a new one.")


def admit(table: Table, token: str, name: str | None = None) -> Admission:
    """Lets the holder of `token` in. Raises `Refusal`."""
    if token == table.tokens.overlay:
        return Admission(Viewer("overlay", None), None, token)
    if token == table.tokens.player:
        if name is None:
            hint = "Say hello with a name, and use the seat token from then on."
            raise Refusal("name_needed", "The players' token needs a name to go with it.", hint)
        new = management.new_seat(table, name)
        return Admission(new.viewer, name, new.token, (new,))
    seat = next((seat for seat in table.seats.values() if seat.token == token), None)
    if seat is None:
        raise unauthorized()
    if seat.role == "gm" and name and name != seat.name:
        if table.seat_named(name) not in (None, seat):
            raise Refusal("name_taken", "A player at this table has that name.")
        return Admission(seat.viewer, name, token, (seat._replace(name=name),))
    return Admission(seat.viewer, seat.name, token)


def acting_seat(table: Table, viewer: Viewer, request: requests.Request) -> Seat:
    """The seat that `request` is for: the asker's, or that of the player whom the GM speaks for."""
    if viewer.seat is None:
        raise Refusal("forbidden", "An overlay only listens.")
    if viewer.seat not in table.seats:
        raise unauthorized()
    if request.acting_as is None:
        return table.seats[viewer.seat]
    if viewer.role != "gm":
        raise Refusal("forbidden", "Only the GM may speak for another seat.")
    return management.seat_for(table, request.acting_as)


def handle(table: Table, seat: Seat, request: requests.Request, around: Surroundings) -> Effects:
    """What `request` from `seat` comes to. Raises `Refusal` or `NotationError`."""
    if type(request) is requests.Roll:
        turn = Turn(table, seat, request)
        if request.faces is None:
            return turn.roll(request.text, request.visibility)
        return turn.enter(request.text, request.faces)
    if isinstance(request, requests.GmOnly) and seat.role != "gm":
        raise Refusal("forbidden", "Only the GM may do that.")
    match request:
        case requests.Chat() | requests.Preview():
            return _chat(table, seat, request, around)
        case requests.Odds():
            return _odds(table, seat, request, request.text, 0)
        case requests.Parse():
            tree = parse(request.text)
            return Effects(answers.Parsed(text=str(tree), tree=tree.to_dict()))
        case requests.Roll20():
            names = table.names_for(seat, request.names)
            return Effects(answers.Macro(text=roll20.macro(request.text, table.rules, names)))
        case requests.State():
            return Effects(management.describe_state(table, seat, around))
        case requests.SetName():
            return management.set_name(table, seat, request)
        case requests.UnsetName():
            return management.unset_name(table, seat, request)
        case requests.SetPool():
            return management.set_pool(table, request)
        case requests.RenewPools():
            return management.renew_pools(table, request)
        case requests.SetModifier():
            return management.set_modifier(table, request)
        case requests.FreeSeat():
            return management.free_seat(table, request)
        case requests.ReplaceToken():
            return management.replace_token(table, request, around.url)
    raise Refusal("forbidden", "That request cannot be sent for another seat.")


def _odds(table: Table, seat: Seat, request: requests.WithNames, text: str, offset: int) -> Effects:
    """Odds by what the asker knows: no hidden modifier, and no hidden pool."""
    names = table.names_for(seat, request.names)
    pool = seat.pool.points if seat.pool and not seat.pool.hidden else None
    bind(text, table.rules, names)  # a refused text is an error, also in a preview
    preview = isinstance(request, requests.Preview)
    return Effects(OddsQuestion(text, table.rules, names, pool, offset, preview))


def _chat(
    table: Table, seat: Seat, request: requests.Chat | requests.Preview, around: Surroundings
) -> Effects:
    turn = Turn(table, seat, request)

    def is_known(word: str) -> bool:
        key = fold(word)
        return key in turn.names.by_key or key in table.rules.ladder_words

    command = chat.read(request.text, request.bare, is_known)
    preview = isinstance(request, requests.Preview)
    try:
        match command:
            case chat.RollLine(None, _, visibility, times):
                effects = turn.again(visibility, times)
            case chat.RollLine(str(text), offset, visibility, times):
                effects = turn.roll(text, visibility or request.visibility, times)
                if preview:
                    effects = _odds(table, seat, request, text, offset)
            case chat.OddsLine(text, offset):
                effects = _odds(table, seat, request, text, offset)
            case chat.AmendLine(text, _):
                effects = turn.amend(text)
            case chat.NameLine(saving, _):
                effects = handle(table, seat, saving, around)
            case requests.Request():
                effects = handle(table, seat, command, around)
            case "names":
                effects = Effects(management.describe_names(table, seat))
            case "luck":
                effects = Effects(management.describe_luck(table, seat))
            case "help":
                effects = Effects(Notice(text=chat.HELP + chat.GM_HELP * (seat.role == "gm")))
            case _:
                effects = turn.inline(request.text)
    except NotationError as error:
        raise shifted(error, getattr(command, "offset", 0)) from None
    if preview and not isinstance(effects.answer, OddsQuestion):
        return Effects(Notice(text=""))  # it has passed every check of the real line
    return effects
