"""Seats, tokens, pools and names: all that a table does besides rolling."""

from fudgenotation.syntax.parser import is_word, parse
from fudgenotation.text import counted, fold, one_line, plain, quoted, signed
from fudgenotation.tree import Name

from .. import limits
from ..protocol import answers, requests
from ..protocol.answers import Notice
from ..protocol.refusal import Refusal
from .state import (
    TABLE,
    DroppedName,
    Effects,
    FreedSeat,
    LuckPool,
    SavedName,
    Seat,
    Surroundings,
    Table,
    new_token,
)

_NAME_LENGTH = 60


def new_seat(table: Table, name: str) -> Seat:
    """A player's seat under a free name."""
    if table.seat_named(name):
        hint = "Pick another, open the link where you first joined, or ask the GM to free the seat."
        raise Refusal("name_taken", f"Somebody at this table is already {quoted(name)}.", hint)
    if len(table.seats) > limits.SEATS:
        hint = "Ask the GM to free one."
        raise Refusal("limit", f"A table has at most {limits.SEATS} seats.", hint)
    return Seat.new("player", name)


def seat_for(table: Table, name: str) -> Seat:
    """The seat of the player that the GM speaks for or invites; a new one if need be."""
    return table.player(name) if table.seat_named(name) else new_seat(table, name)


def free_seat(table: Table, request: requests.FreeSeat) -> Effects:
    """Frees a name. The seat's rolls stay in the history."""
    seat = table.player(request.seat)
    notice = Notice(text=f"The seat of {seat.name} is free.")
    return Effects(notice, (FreedSeat(seat.id),), (), seat.token)


def replace_token(table: Table, request: requests.ReplaceToken, url: str) -> Effects:
    """Replaces one token, which closes the connections that joined with it."""
    role, token = request.role, new_token()
    answer = answers.Token(token=token, link=table.link(url, role, token))
    if request.seat and role != "player":
        raise Refusal("bad_request", 'A seat goes with "role": "player".')
    if request.seat or role == "gm":
        seat = seat_for(table, request.seat) if request.seat else table.gm
        return Effects(answer, (seat._replace(token=token),), (), seat.token)
    tokens = table.tokens
    if role == "player":
        return Effects(answer, (tokens._replace(player=token),), (), tokens.player)
    return Effects(answer, (tokens._replace(overlay=token),), (), tokens.overlay)


def set_modifier(table: Table, request: requests.SetModifier) -> Effects:
    """Sets a hidden modifier, of which its player hears nothing."""
    seat = table.player(request.seat)._replace(modifier=request.modifier)
    notice = Notice(text=f"Mystery rolls of {seat.name} get {signed(seat.modifier)}.")
    return Effects(notice, (seat,), ())


def set_pool(table: Table, request: requests.SetPool) -> Effects:
    """Gives a seat a pool, or takes it away."""
    pool = None
    if request.size is not None:
        points = request.size if request.points is None else request.points
        pool = LuckPool(points, request.size, request.hidden)
    return _with_pools({table.player(request.seat).id: pool}, table)


def renew_pools(table: Table, request: requests.RenewPools) -> Effects:
    """Fills one pool, or all."""
    seats = table.players if request.seat is None else [table.player(request.seat)]
    if not any(seat.pool for seat in seats):
        raise Refusal("bad_request", "There is no pool to renew.", "Give one: /f luck NAME 3.")
    full = {s.id: s.pool._replace(points=s.pool.size) for s in seats if s.pool}
    return _with_pools(dict(full), table)


def _with_pools(pools: dict[int, LuckPool | None], table: Table) -> Effects:
    seats = tuple(table.seats[seat]._replace(pool=pool) for seat, pool in pools.items())
    # A player whose view stays the same is not told, or a hidden pool's changes would show.
    told = tuple(s.id for s in seats if _own_pool(s) != _own_pool(table.seats[s.id]))
    return Effects(Notice(text="\n".join(map(_pool_line, seats))), seats, told)


def _pool_line(seat: Seat) -> str:
    if seat.pool is None:
        return f"{seat.name} has no pool, and spends luck points freely."
    points, size, hidden = seat.pool
    return f"{seat.name} has {points} of {counted(size, 'luck point')}{', hidden' * hidden}."


def _whole_pool(seat: Seat) -> answers.PoolInfo | None:
    return answers.PoolInfo(**seat.pool._asdict()) if seat.pool else None


def _own_pool(seat: Seat) -> answers.PoolInfo | None:
    if seat.pool and seat.pool.hidden:
        return answers.PoolInfo(points=None, size=None, hidden=True)
    return _whole_pool(seat)


def describe_luck(table: Table, seat: Seat) -> Notice:
    """A player's own pool, or all of them for the GM."""
    if seat.role == "gm":
        return Notice(text="\n".join(map(_pool_line, table.players)) or "Nobody has joined yet.")
    if seat.pool and seat.pool.hidden:
        return Notice(text="Only the GM knows how much luck you have.")
    return Notice(text=_pool_line(seat))


def _owner(seat: Seat, scope: requests.Scope) -> int:
    if scope == "seat":
        return seat.id
    if seat.role != "gm":
        hint = f'If "{scope}" is part of the name, give it a capital letter.'
        raise Refusal("forbidden", "Only the GM sets the table's names.", hint)
    return TABLE


def _bare_name(typed: str) -> str:
    name = " ".join(plain(typed).split()).removeprefix("@")
    return name[1:-1].strip() if name.startswith("{") and name.endswith("}") else name


def _told_of(table: Table, seat: Seat, *saved: SavedName | None) -> tuple[int, ...]:
    shared = any(name and name.scope == "table" for name in saved)
    return tuple(table.seats) if shared else (seat.id,)


def set_name(table: Table, seat: Seat, request: requests.SetName) -> Effects:
    """Saves a name. Its text must parse, but may use names that come later."""
    owner, name = _owner(seat, request.scope), _bare_name(request.name)
    if not 0 < len(name) <= _NAME_LENGTH or not name.isprintable() or {*name} & {*"{}"}:
        raise Refusal("bad_request", f"A name has 1 to {_NAME_LENGTH} characters, and no braces.")
    parse(request.text)
    held = table.names.get(owner, {})
    if len(held) >= limits.NAMES and fold(name) not in held:
        raise Refusal("limit", f"At most {limits.NAMES} names are kept.", "Unset one first.")
    saved = SavedName(owner, name, request.text.strip(), request.scope)
    text = _name_line(saved)
    if not _reads_bare(table, name):
        text += f". Write it as {Name((0, 0), None, name)}."
    return Effects(Notice(text=text), (saved,), _told_of(table, seat, saved, held.get(fold(name))))


def _reads_bare(table: Table, name: str) -> bool:
    return is_word(name) and fold(name) not in table.rules.ladder_words


def unset_name(table: Table, seat: Seat, request: requests.UnsetName) -> Effects:
    """Forgets a name."""
    owner, name = _owner(seat, request.scope), _bare_name(request.name)
    saved = table.names.get(owner, {}).get(fold(name))
    if saved is None:
        whose = "The table has" if owner == TABLE else "You have"
        hint = "The GM unsets a table's name with /f unset table NAME."
        raise Refusal("bad_request", f"{whose} no name {quoted(name)}.", hint)
    notice = Notice(text=f"{saved.name} is forgotten.")
    return Effects(notice, (DroppedName(owner, fold(name)),), _told_of(table, seat, saved))


def _name_line(saved: SavedName) -> str:
    scope = "" if saved.scope == "seat" else f" ({saved.scope})"
    return one_line(f"{saved.name}{scope} = {saved.text}")


def describe_names(table: Table, seat: Seat) -> Notice:
    """The names that a seat can use."""
    lines = "\n".join(map(_name_line, table.saved_names(seat)))
    return Notice(text=lines or "No names yet. Save one with /f set Lockpicking = Good.")


def describe_state(table: Table, seat: Seat, around: Surroundings) -> answers.State:
    """All that a seat's page shows besides rolls."""
    names = [
        answers.NameInfo(name=saved.name, text=saved.text, scope=saved.scope)
        for saved in table.saved_names(seat)
    ]
    if seat.role != "gm":
        return answers.State(names=names, pool=_own_pool(seat), seats=None, links=None)
    seats = [
        answers.SeatInfo(
            name=s.name, online=around.online[s.id] > 0, pool=_whole_pool(s), modifier=s.modifier
        )
        for s in table.players
    ]
    return answers.State(names=names, pool=None, seats=seats, links=table.links(around.url))
