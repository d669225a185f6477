"""What a pool of dice is, and what each dice modifier does to it."""

import math
from collections.abc import Sequence
from typing import Literal

from .. import limits
from ..dice.source import Sides, Source, face_range, too_many_dice
from ..errors import NotationError
from ..results.result import Mark, Pool
from ..rules.arithmetic import Number, too_large
from ..tree import KEEPS, Modifier


def check(
    count: Number, sides: Number | Literal["F"], modifiers: tuple[Modifier, ...]
) -> tuple[int, Sides]:
    """The count and sides, if such a pool can be rolled."""
    if not isinstance(count, int) or count < 0:
        raise NotationError("math", f"There is no way to roll {count} dice.")
    if count > limits.DICE:
        raise too_many_dice()
    if not isinstance(sides, int | str) or (sides != "F" and sides < 1):
        raise NotationError("math", f"No die has {sides} sides.")
    if sides != "F" and sides > limits.SIDES:
        raise NotationError("limit", f"A die has at most {limits.SIDES:,} sides.")
    for modifier in modifiers:
        if abs(modifier.number or 0) > limits.VALUE:
            raise too_large()
        if modifier.kind in ("rr", "!"):
            low, high = face_range(sides)
            first, last = matched(modifier, sides)
            if first <= low and high <= last:
                message = f"Every face matches {modifier}, so the rolling would never end."
                raise NotationError("limit", message, hint="Leave a face that stops it.")
    return count, sides


def matched(modifier: Modifier, sides: Sides) -> tuple[float, float]:
    """The least and the greatest value that a reroll, explosion or count applies to."""
    target = modifier.number
    if target is None:
        low, high = face_range(sides)
        target = low if modifier.kind in ("ro", "rr") else high
    comparison = modifier.comparison
    if comparison == "=":
        return target, target
    if comparison[0] == "<":
        return -math.inf, target - (comparison == "<")
    return target + (comparison == ">"), math.inf


def kept_ranks(modifier: Modifier, count: int) -> slice:
    """Which of `count` values, sorted from the lowest up, a keep or drop leaves."""
    number, kind = modifier.number or 0, modifier.kind
    if number > count:
        number = count
    if kind == "kh":
        return slice(count - number, count)
    if kind == "dl":
        return slice(number, count)
    return slice(0, number if kind == "kl" else count - number)


def kept(totals: Sequence[Number], modifiers: tuple[Modifier, ...]) -> list[int]:
    """The places of the group members that `modifiers` leave."""
    places = sorted(range(len(totals)), key=totals.__getitem__)
    for modifier in modifiers:
        places = places[kept_ranks(modifier, len(places))]
    return places


def modify(
    faces: tuple[int, ...], sides: Sides, modifiers: tuple[Modifier, ...], source: Source
) -> Pool:
    """Applies modifiers to a pool's first faces, in written order."""
    count = len(faces)
    values = [*faces]
    marks: list[Mark | None] = [None] * count
    live = [*range(count)]
    for modifier in modifiers:
        kind = modifier.kind
        if kind in KEEPS:
            live.sort(key=values.__getitem__)
            ranks = kept_ranks(modifier, len(live))
            for place in live[: ranks.start] + live[ranks.stop :]:
                values[place], marks[place] = 0, "dropped"
            live = live[ranks]
        elif kind in ("min", "max"):
            bound = modifier.number or 0
            for place in live:
                if values[place] < bound if kind == "min" else values[place] > bound:
                    values[place], marks[place] = bound, "adjusted"
        elif kind == "cs":
            first, last = matched(modifier, sides)
            for place in live:
                hit = first <= values[place] <= last
                values[place], marks[place] = (1, "counted") if hit else (0, None)
        else:
            first, last = matched(modifier, sides)
            fresh: Sequence[int] = live
            while hits := [place for place in fresh if first <= values[place] <= last]:
                more = source.draw(len(hits), sides)
                fresh = range(len(faces), len(faces) + len(hits))
                faces += more
                values += more
                marks += [None] * len(hits)
                live += fresh
                for place in hits:
                    if kind == "!":
                        marks[place] = "exploded"
                    else:
                        values[place], marks[place] = 0, "rerolled"
                if kind == "ro":
                    break
            if kind != "!" and len(faces) > count:
                live = [place for place in live if marks[place] != "rerolled"]
    return Pool(sides, faces, tuple(values), tuple(marks))


def reach(count: int, sides: Sides, modifiers: tuple[Modifier, ...]) -> tuple[float, float]:
    """Bounds on a pool's total."""
    lowest, highest = face_range(sides)
    low: float = lowest
    high: float = highest
    fewest = count
    most: float = count
    for modifier in modifiers:
        kind, number = modifier.kind, modifier.number or 0
        if kind in KEEPS:
            fewest = len(range(fewest)[kept_ranks(modifier, fewest)])
            most = min(most, number) if kind[0] == "k" else max(most - number, 0)
        elif kind in ("min", "max"):
            pick = max if kind == "min" else min
            low, high = pick(low, number), pick(high, number)
        elif kind == "cs":
            low, high = 0, 1
        else:
            low, high = min(low, lowest), max(high, highest)
            first, last = matched(modifier, sides)
            if kind == "!" and most:
                most = limits.DICE
            elif kind == "rr" and first <= low <= last:
                low = last + 1
    return (most if low < 0 else fewest) * low, (most if high > 0 else fewest) * high
