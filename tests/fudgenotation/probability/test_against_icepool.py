"""Odds against an independent engine, on pools that are too large to roll in every way."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

import fudgenotation as fn

FUDGE = icepool.Die([-1, 0, 1])


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


EXACT = {
    "100dF": lambda: 100 @ FUDGE,
    "30d20-20d6": lambda: 30 @ d(20) - 20 @ d(6),
    "30d20kh15": lambda: d(20).highest(30, 15),
    "30d8kl7": lambda: d(8).lowest(30, 7),
    "20d10dl3dh9": lambda: d(10).pool(20)[3:-9].sum(),
    "20d10dl9dh3": lambda: d(10).pool(20)[9:-3].sum(),
    "25d10ro<4": lambda: 25 @ d(10).reroll([1, 2, 3], depth=1),
    "25d10rr=5": lambda: 25 @ d(10).reroll([5], depth="inf"),
    "20d10ro=5min3kh6": lambda: d(10).reroll([5], depth=1).clip(3, 10).highest(20, 6),
    "20d10rr=5kl6max7": lambda: d(10).reroll([5], depth="inf").clip(1, 7).lowest(20, 6),
    "60d10cs>=8": lambda: 60 @ d(10).map(lambda face: int(face >= 8)),
    "20d10kh8cs>=8": lambda: d(10).pool(20).highest(8).keep_outcomes([8, 9, 10]).size(),
    "(3d6)d8": lambda: (3 @ d(6)) @ d(8),
    "4d(2d6)": lambda: (2 @ d(6)).map(lambda sides: 4 @ d(sides)),
    "{5d6, 3d12, d20, 2d10}kh2": lambda: icepool.highest(
        5 @ d(6), 3 @ d(12), d(20), 2 @ d(10), keep=2
    ),
    "10d6*3d4/d8": lambda: (10 @ d(6)) * (3 @ d(4)) // d(8),
}
EXPLODING = {
    "10d6!": lambda: 10 @ d(6).explode(depth=20),
    "6d10!>8": lambda: 6 @ d(10).explode([9, 10], depth=22),
    "8d10!cs>=8": lambda: (
        8 @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=16, again_end=0)
    ),
    "6d6!kh3": lambda: d(6).explode_to_pool(6, depth=22).highest(3).sum(),
}


@pytest.mark.parametrize("text", EXACT)
def test_same_fractions(text):
    odds, die = fn.odds(text), EXACT[text]()
    assert odds.distribution == chances(die)
    assert (odds.mean, odds.variance) == (die.mean(), die.variance())


@pytest.mark.parametrize("text", EXPLODING)
def test_explosions_differ_by_less_than_the_cut(text):
    ours, theirs = fn.odds(text).distribution, chances(EXPLODING[text]())
    moved = sum(abs(ours.get(total, 0) - theirs.get(total, 0)) for total in ours | theirs) / 2
    assert moved < 1e-12


def test_opposed_pools():
    margin = 20 @ d(10) - d(12).highest(24, 12)
    assert fn.odds("20d10 vs 24d12kh12").verdicts == {
        "failure": margin.probability("<", 0),
        "tie": margin.probability(0),
        "success": margin.probability(">", 0),
    }


def test_the_halves_of_a_large_pool_make_the_whole():
    best, worst, whole = (fn.odds(f"100d20{keep}") for keep in ("kh50", "kl50", ""))
    assert best.mean + worst.mean == whole.mean == 1050
    assert best.distribution[50] == whole.distribution[100] == Fraction(1, 20**100)
