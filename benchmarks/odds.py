"""Exact odds beside icepool: the first call, from text to a dict of Fractions."""

import gc
import time
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import _lru_cache_wrapper
from random import Random
from statistics import geometric_mean

import icepool
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase
from icepool.math import comb_row_cache

import fudgenotation as fn
from fudgenotation.rules.bind import recent

from . import report

Chances = Mapping[object, Fraction]
Case = tuple[str, Callable[[], icepool.Die]]
_ENOUGH = 0.3  # seconds spent on one side of one case, after which its best time stands


def _fudge() -> icepool.Die:
    return icepool.Die([-1, 0, 1])


def _against_fair(die: icepool.Die) -> icepool.Die:
    """Has icepool work out the chance of success too, as `fn.odds` does after `vs`."""
    die.probability(">=", 0)
    return die


def _wound(margin: int, odf: int, ddf: int) -> str | None:
    """The wound that a winner deals under Fudge's tables."""
    if margin == 1:
        return None if odf < ddf else "Scratch" if odf - ddf < 5 else "Hurt"
    levels = ["Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death"]
    damage = margin + odf - ddf
    return levels[min((damage - 1) // 2, 4)] if damage > 0 else None


def _blow(rng: Random, n: int) -> Case:
    """Who takes which wound, where both sides roll `n` Fudge dice and the actor is hurt."""
    odf, other_odf, ddf = (rng.randint(1, 5) for _ in range(3))

    def harm(own: int, other: int) -> str:
        if own == other or max(own, other) < -2:
            return ""
        if own > other:
            return f"target {level}" if (level := _wound(own - other, odf, ddf)) else ""
        return f"actor {level}" if (level := _wound(other - own, other_odf, 0)) else ""

    def build() -> icepool.Die:
        luck = n @ _fudge()
        return icepool.map(harm, luck + 1, luck + 1)

    return f"Great, hurt, odf {odf} ~{n}dF vs Good, odf {other_odf}, ddf {ddf} ~{n}dF", build


def cases(seed: int) -> list[Case]:
    """Five fixed yardsticks, and each kind of pool at a table's size and at ten times that."""
    rng = Random(seed)
    fixed: list[Case] = [
        ("4dF", lambda: 4 @ _fudge()),
        ("Good+1[time]-1[cond] vs Fair ~4dF", lambda: _against_fair(4 @ _fudge() + 1)),
        ("100dF", lambda: 100 @ _fudge()),
        ("100d20", lambda: 100 @ icepool.d(20)),
        ("100d20kh50", lambda: icepool.d(20).highest(100, 50)),
    ]
    small, large = rng.randint(4, 7), rng.randint(40, 70)
    return fixed + _generated(rng, small) + _generated(rng, large) + _small(rng)


def _small(rng: Random) -> list[Case]:
    """The few dice that a table rolls most, where the fixed cost of a call counts."""
    d = icepool.d
    a, b, c = (rng.choice([6, 8, 10]) for _ in range(3))
    return [
        (f"2d{a}ro1", lambda: 2 @ d(a).reroll([1], depth=1)),
        (f"3d{b}rr<3", lambda: 3 @ d(b).reroll([1, 2], depth="inf")),
        (f"4d{c}ro1kh3", lambda: d(c).reroll([1], depth=1).highest(4, 3)),
        (f"d{a}*d{b}", lambda: d(a) * d(b)),
        _blow(rng, 4),
    ]


def _generated(rng: Random, n: int) -> list[Case]:
    d = icepool.d
    a, b, c, e, f, g = (rng.choice([6, 8, 10, 12, 20]) for _ in range(6))
    keep, drop, bonus = rng.randint(2, n - 1), rng.randint(1, n // 3), rng.randint(1, 4)
    return [
        (f"{n}dF+{bonus}", lambda: n @ _fudge() + bonus),
        (f"Good+{bonus}[time]-1[cond] vs Fair ~{n}dF", lambda: _against_fair(n @ _fudge() + bonus)),
        (f"{n}dFkh{keep}", lambda: _fudge().highest(n, keep)),
        (f"{n}d{a}-{keep}d{b}", lambda: n @ d(a) - keep @ d(b)),
        (f"{n}d{b}kl{keep}", lambda: d(b).lowest(n, keep)),
        (f"{n}d{c}dl{drop}dh{drop}", lambda: d(c).pool(n)[drop:-drop].sum()),
        (f"{n}d{e}ro<3", lambda: n @ d(e).reroll([1, 2], depth=1)),
        (f"{n}d{f}cs>{bonus}", lambda: n @ d(f).map(lambda face: int(face > bonus))),
        (f"{n}d{g}/2", lambda: (n @ d(g)) // 2),
        (f"{{{n}d{a}, {n}d{e}}}kh1", lambda: icepool.highest(n @ d(a), n @ d(e))),
        (f"{n}d{a}*{min(keep, 6)}d{b}", lambda: (n @ d(a)) * (min(keep, 6) @ d(b))),
        _blow(rng, n),
    ]


def _caches() -> list[Callable[[], None]]:
    """What clears either side's memory of earlier calls. Our parser tables and rulesets stay."""
    clears: list[Callable[[], None]] = [comb_row_cache.clear, recent.clear]
    for held in gc.get_objects():
        if type(held) is _lru_cache_wrapper:
            package = held.__module__.partition(".")[0]
            bounded = held.cache_parameters()["maxsize"]  # as all of ours that hold texts are
            if package == "icepool" or (package == "fudgenotation" and bounded):
                clears.append(held.cache_clear)
        elif MultisetEvaluatorBase in type(held).__mro__:
            clears.append(vars(held).setdefault("_cache", {}).clear)
    return clears


def _best(work: Callable[[], Chances], clears: list[Callable[[], None]]) -> tuple[float, Chances]:
    times: list[float] = []
    while len(times) < 2 or (sum(times) < _ENOUGH and len(times) < 30):
        for clear in clears:
            clear()
        start = time.process_time()
        chances = work()
        times.append(time.process_time() - start)
    return min(times), chances


def _time(text: str, build: Callable[[], icepool.Die]) -> tuple[str, float, float]:
    def theirs() -> Chances:
        die = build()
        out_of = die.denominator()
        return {
            total: Fraction(ways, out_of) for total, ways in die.items() if ways and total != ""
        }

    def ours() -> Chances:
        odds = fn.odds(text)
        harm = {f"{to} {level}": p for to in odds.harm for level, p in odds.harm[to].items()}
        return harm or odds.distribution

    clears = _caches()
    our_time, our_chances = _best(ours, clears)
    their_time, their_chances = _best(theirs, clears)
    assert our_chances == their_chances, text
    return text, our_time, their_time


def run(seed: int) -> None:
    """Each ratio is of CPU seconds, the best of several cold calls."""
    results = [_time(*case) for case in cases(seed)]
    for text, ours, theirs in results[:5]:
        report.faster(f"Exact odds of `{text}`", ours, "icepool", theirs, "2×")
    text, ours, theirs = min(results, key=lambda result: result[2] / result[1])
    report.faster(f"The lowest of {len(results)}: `{text}`", ours, "icepool", theirs, "2×")
    ours, theirs = (geometric_mean(result[side] for result in results) for side in (1, 2))
    report.faster(f"The geometric mean of {len(results)}", ours, "icepool", theirs, "10×")
