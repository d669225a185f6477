"""Exact arithmetic, the same for binding, rolling and odds."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from .. import limits
from ..errors import NotationError

Number = int | Fraction


def too_large() -> NotationError:
    """The refusal of a value that a JSON client could not hold."""
    return NotationError("limit", f"Numbers and denominators go up to {limits.VALUE:,}.")


def checked(value: Number) -> Number:
    """`value`, as an int if it is whole, provided that it is within the limit."""
    if type(value) is int and abs(value) <= limits.VALUE:
        return value
    if not -limits.VALUE <= value <= limits.VALUE or value.denominator > limits.VALUE:
        raise too_large()
    return value.numerator if value.denominator == 1 else value


def _divide(left: Number, right: Number) -> Number:
    if right == 0:
        raise NotationError("math", "This divides by zero.")
    return Fraction(left, right)


def _remainder(left: Number, right: Number) -> Number:
    """Takes the sign of `left`, as in Foundry."""
    return left - right * math.trunc(_divide(left, right))


def _round(value: Number) -> Number:
    """Takes halves away from zero."""
    half = Fraction(1, 2)
    return math.floor(value + half) if value >= 0 else math.ceil(value - half)


OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "*": operator.mul,
    "/": _divide,
    "%": _remainder,
    "min": min,
    "max": max,
}
FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round,
    "abs": lambda value: max(value, -value),
}


def combine(symbol: str, left: Number, right: Number) -> Number:
    """`left` and `right` under one of `OPERATORS`."""
    return checked(OPERATORS[symbol](left, right))
