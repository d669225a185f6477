"""Builds formulas, working out at once whatever holds no dice."""

from collections.abc import Iterable, Sequence

from .. import limits
from ..rules import pools
from ..tree import Modifier
from .action import Chain, Dice, Formula, Function, Group
from .arithmetic import FUNCTIONS, combine


def has_dice(formula: Formula) -> bool:
    """Whether `formula` names dice, be it `0dF`."""
    return isinstance(formula, tuple)


def chain(first: Formula, steps: Iterable[tuple[str, Formula]]) -> Formula:
    """`first`, then each operator with its operand."""
    left: list[tuple[str, Formula]] = []
    for symbol, operand in steps:
        if left or isinstance(first, tuple) or isinstance(operand, tuple):
            if not isinstance(operand, tuple):
                combine(symbol, 0, operand)  # refuses a division by zero before any die is rolled
            left.append((symbol, operand))
        else:
            first = combine(symbol, first, operand)
    return Chain(first, tuple(left)) if left else first


def across(symbol: str, operands: Sequence[Formula]) -> Formula:
    """The sum, `min` or `max` of `operands`."""
    return chain(operands[0], [(symbol, operand) for operand in operands[1:]])


def apply(name: str, argument: Formula) -> Formula:
    """One of `arithmetic.FUNCTIONS`."""
    return Function(name, argument) if isinstance(argument, tuple) else FUNCTIONS[name](argument)


def group(members: Sequence[Formula], modifiers: tuple[Modifier, ...]) -> Formula:
    """The sum of the members that `modifiers` keep."""
    totals = [member for member in members if not isinstance(member, tuple)]
    if not modifiers:
        return across("+", members)
    if len(totals) < len(members):
        return Group(tuple(members), modifiers)
    return across("+", [0, *(totals[index] for index in pools.kept(totals, modifiers))])


def reach(formula: Formula) -> tuple[float, float]:
    """Bounds that `formula` stays within: exact for plain pools and sums, and never too tight."""
    if isinstance(formula, Dice):
        count, sides, modifiers = formula
        if isinstance(count, int) and isinstance(sides, (int, str)):
            return pools.reach(count, sides, modifiers)
        low, high = pools.reach(limits.DICE, "F" if sides == "F" else limits.SIDES, modifiers)
        return min(low, 0), max(high, 0)
    if isinstance(formula, Function):
        low, high = reach(formula.argument)
        if formula.name == "-":
            return -high, -low
        if formula.name == "abs":
            return 0, max(-low, high)
        return (0 if low >= 0 else low - 1), high + 1
    if isinstance(formula, Group):
        ends = [reach(member) for member in formula.members]
        return sum(min(low, 0) for low, _ in ends), sum(max(high, 0) for _, high in ends)
    if isinstance(formula, Chain):
        low, high = reach(formula.first)
        for symbol, operand in formula.steps:
            low, high = _reach_of_step(symbol, low, high, *reach(operand))
        return low, high
    return float(formula), float(formula)


def _reach_of_step(
    symbol: str, low: float, high: float, least: float, most: float
) -> tuple[float, float]:
    if symbol == "+":
        return low + least, high + most
    if symbol in ("min", "max"):
        pick = min if symbol == "min" else max
        return pick(low, least), pick(high, most)
    if symbol == "%":
        return min(low, 0), max(high, 0)
    if symbol == "/":
        if least <= 0 <= most:
            return (0 if low >= 0 and least >= 0 else -limits.VALUE), limits.VALUE
        least, most = 1 / least, 1 / most
    corners = (low * least, low * most, high * least, high * most)
    return max(min(corners), -limits.VALUE), min(max(corners), limits.VALUE)
