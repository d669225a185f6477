"""Pools of points, and hidden modifiers."""

from msgspec.structs import replace

from fudgenotation.results import wording
from fudgenotation.text import signed

from ..protocol import requests
from ..protocol.refusal import Refusal
from .asker import Asker, Effects, tell
from .records import LuckPool, Seat, new_id
from .state import Table

_MOST_POINTS = 1000


def set_modifier(table: Table, request: requests.SetModifier) -> Effects:
    """Sets a hidden modifier, of which its player hears nothing."""
    seat = replace(table.player(request.seat), modifier=request.modifier)
    return tell(f"Mystery rolls of {seat.name} get {signed(seat.modifier)}.", seat)


def set_mysterious(table: Table, mysterious: bool) -> Effects:
    """Decides for the whole table whether players see their own luck."""
    seen = "shows only its outcome" if mysterious else "is shown as they ask"
    text = f"From now on, a player's roll with luck {seen}."
    return tell(text, replace(table.customs, mysterious=mysterious))


def set_pool(table: Table, request: requests.SetPool) -> Effects:
    """Changes what the request names. A pool that is given a size is filled."""
    seat = table.seated(request.seat)
    pool = seat.pool
    if "size" in request.model_fields_set:
        pool = None if request.size is None else _full(request.size)
    if pool and request.points is not None:
        pool = replace(pool, points=request.points)
    hidden = seat.hides_pool if request.hidden is None else request.hidden
    return _with_pools(table, replace(seat, pool=pool, hides_pool=hidden))


def give_points(table: Table, request: requests.GivePoints) -> Effects:
    """Adds points, also past the pool's size, or takes them."""
    seat = table.seated(request.seat)
    if seat.pool is None:
        hint = f"Give one first: /f luck {seat.name} 3."
        raise Refusal("bad_request", f"{seat.name} has no pool.", hint)
    if seat.pool.points + request.points < 0:
        raise Refusal("not_enough_luck_points", _pool_line(table, seat))
    return _with_pools(table, with_points(seat, request.points))


def with_points(seat: Seat, more: int) -> Seat:
    """`seat` with that many more points, if it has a pool to count them in."""
    if not (more and seat.pool):
        return seat
    return replace(seat, pool=replace(seat.pool, points=min(seat.pool.points + more, _MOST_POINTS)))


def renew_pools(table: Table, request: requests.RenewPools) -> Effects:
    """Fills one pool, or all. Points past a pool's size stay."""
    seats = _everyone(table) if request.seat is None else [table.seated(request.seat)]
    full = [replace(seat, pool=_renewed(seat.pool)) for seat in seats if seat.pool]
    if not full:
        raise Refusal("bad_request", "There is no pool to renew.", "Give one: /f luck NAME 3.")
    return _with_pools(table, *full)


def _renewed(pool: LuckPool) -> LuckPool:
    return pool if pool.points >= pool.size else _full(pool.size)


def _full(size: int) -> LuckPool:
    return LuckPool(size, size, filling=new_id())


def describe_pools(asker: Asker) -> Effects:
    """A player's own pool, or all of them for the GM."""
    table, seat = asker.table, asker.seat
    if asker.is_gm:
        lines = [_pool_line(table, each) for each in _everyone(table)]
        return tell("\n".join(lines) or "Nobody has joined yet.")
    if seat.pool and seat.hides_pool:
        return tell(f"Only the GM knows how many {table.rules.point_plural} you have.")
    return tell(_pool_line(table, seat))


def _everyone(table: Table) -> list[Seat]:
    return [*table.players, table.gm] if table.gm.pool else table.players


def _with_pools(table: Table, *seats: Seat) -> Effects:
    return tell("\n".join(_pool_line(table, seat) for seat in seats), *seats)


def _pool_line(table: Table, seat: Seat) -> str:
    if seat.pool is None:
        return f"{seat.name} has no pool, and spends {table.rules.point_plural} freely."
    held = f"{seat.pool.points} of {wording.points(seat.pool.size, table.rules)}"
    return f"{seat.name} has {held}{', hidden' * seat.hides_pool}."
