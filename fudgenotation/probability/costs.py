"""What each step of the odds costs, in units of about a microsecond of one core.

Each formula counts the step's loops, and multiplies by the time that CPython 3.11 takes for one
pass on an ARM Cortex-A78, rounded up. `python3 run.py benchmark worst` prints the measured time per
unit for each kind of step. Raise a constant if that passes a microsecond.

`bits` is always the length of the largest count of ways that the step handles.
"""

import math

_ENDLESS = 2**53  # more cases than any budget holds; larger counts would overflow a float

# Single operations.


def product(bits: float, other_bits: float) -> float:
    """Multiplying two integers: by the schoolbook, or by Karatsuba when long."""
    short, long = (bits, other_bits) if bits < other_bits else (other_bits, bits)
    digits = short / 30 + 1
    each = digits if digits < 70 else 8 * digits**0.585
    return float((long / 30 + 1) * each * 0.0015)


def fraction(bits: float) -> float:
    """Bringing a fraction to its lowest terms."""
    return 1 + bits * 0.004 + bits * bits * 1.2e-6


def entry(grain: int) -> float:
    """One sum or look-up of a value in a table. A fraction costs many times an integer."""
    return 0.2 if grain == 1 else 5


# Planning a step, whatever the size of its table.

PLAN_POOL = 15
PLAN_SUM = 8
PLAN_ARITHMETIC = 30
REBIND = 100


def plan_mapping(grain: int) -> float:
    """Planning a function of a value."""
    return 5 if grain == 1 else 30


def plan_group(members: int, bits: float) -> float:
    """Planning a group, `min` or `max`."""
    return 10 + 3 * members + product(bits, bits)


def plan_pools(pools: int, modifiers: int) -> float:
    """Checking each pool that a rolled count or number of sides can give."""
    return pools * (10 + 2 * modifiers)


def plan_cases(cases: int, kinds: int) -> float:
    """Sorting cases by the `kinds` of dice that they start with."""
    return cases + 20 * kinds


# Tables.


def mapped(size: int, grain: int, passes: int = 2) -> float:
    """A function or a check of each value in a table."""
    return size * passes * entry(grain)


def weighted(size: int, grain: int, bits: float, weight_bits: float) -> float:
    """Adding a table to another, some number of times."""
    return size * (0.1 + entry(grain) + product(bits, weight_bits))


def common_denominator(tables: int, common_bits: float, bits: float) -> float:
    """Bringing several tables to one denominator."""
    return tables * product(common_bits, bits) * 4


def pairs(count: int, each: float, bits: float, other_bits: float) -> float:
    """Combining each value of one table with each of another, at the cost `each`."""
    return count * (each + product(bits, other_bits))


WHOLE_PRODUCT = 0.3  # `each`, for a product of integers
OTHER_ARITHMETIC = 12  # `each`, for any other product, quotient or remainder


def packed_sum(span: float, other_span: float, width: int) -> float:
    """Adding two tables by one product of integers with digits of `width` bytes."""
    digits = product((span + 1) * width * 8, (other_span + 1) * width * 8)
    return 5 + (span + other_span) * (0.6 + width * 0.01) + digits


# Like dice.


def changed_die(runs: int, bits: float) -> float:
    """A reroll, bound or count on one die."""
    return 12 + runs * (3 + fraction(bits))


def compounded_round(totals: int, faces: int, bits: float) -> float:
    """One more roll of a compounding die."""
    return 5 + totals * faces * (0.4 + product(bits, 30))


def sum_of_all(size: int, terms: int, bits: float, count: int) -> float:
    """The recurrence for a sum of `count` dice, with so many `terms`."""
    return size * (0.2 + terms * (0.2 + product(bits, 60 + bits / count)))


def extreme(size: int, bits: float) -> float:
    """The highest or lowest die."""
    return size * (0.4 + product(bits, bits))


def between_ranks(size: int, faces: int, depth: int, bits: float, count: int) -> float:
    """For each face, a triangle of additions and a row of products, on ever longer integers."""
    length = size * (bits + 8)
    triangle = depth * depth / 2 * (0.1 + product(length / 5, bits / count))
    row = depth * (1.5 + product(length / 4, bits) + 4 * product(bits, bits))
    return faces * (triangle + row + product(length, 0)) + size * 0.4


# Groups.


def group_visit(grain: int, bits: float) -> float:
    """One visit to a value of a member."""
    return 2 * entry(grain) + product(bits, bits)


def group_sort(values: int, visit: float) -> float:
    """Putting all members' values in order."""
    return values * 5 * visit


def group_rank(values: int, members: int, placed: int, sums: int, visit: float) -> float:
    """The tables for each set of `placed` members."""
    return min(values * math.comb(members, placed) * (members + sums), _ENDLESS) * visit / 4


# Mixtures of hands.


def hand(kinds: int, runs: int) -> float:
    """Looking at a hand with so many kinds of dice, and so many runs in all."""
    return 10 * kinds + 3 * runs


def case(kinds: int, bits: float) -> float:
    """Filing one case of a hand under its chance."""
    return 6 + 2 * kinds + 2 * fraction(bits)


def ranked_hand(kinds: int, keeps: int, bits: float) -> float:
    """Finding the kept dice of a hand."""
    return 8 + 4 * kinds + keeps + 2 * fraction(bits)


def matches(options: int, kinds: int, bits: float) -> float:
    """Each way in which dice of each kind can match."""
    return min(options, _ENDLESS) * (12 * kinds + 3 * fraction(bits))


def chain_length(bits: float) -> float:
    """The chance of one more explosion."""
    return 3 + fraction(bits)


def edges(faces: int, kinds: int, bits: float) -> float:
    """Splitting each kind of die at each face."""
    return winners(1, kinds, bits) + faces * 12 * kinds


def winners(options: int, kinds: int, bits: float) -> float:
    """Each way in which dice of each kind can beat the last one kept."""
    return min(options, _ENDLESS) * (4 * kinds + 3 * fraction(bits))


def ties(needed: int, kinds: int, tying: int, bits: float) -> float:
    """Counting the ways for enough dice to tie with the last one kept."""
    term = 0.5 + product(bits, bits if kinds > 1 else 200)
    return needed * (kinds + needed * max(0, tying - 1)) * term


# The answer.


def verdicts(size: int, bits: float, other_size: int, other_bits: float) -> float:
    """Running sums of the target's table, and a look-up for each total and verdict."""
    sums = other_size * (3 + other_bits * 0.001)
    return sums + size * 3 * (0.5 + product(bits, other_bits)) + 8 * fraction(bits + other_bits)


def rulings(count: int, bits: float) -> float:
    """Judging margins one by one, and giving their chances."""
    return count * (6 + 2 * fraction(bits))


SPENDING = 6  # `each`, for a pair of totals where the actor spends luck points


def report(rows: int, bits: float) -> float:
    """The fractions and the report, whether or not they are read."""
    return 150 + (rows + 8) * (6 + 2 * fraction(bits))
