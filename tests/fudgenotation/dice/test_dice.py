import os
from array import array
from collections import Counter
from itertools import islice
from random import Random

import pytest

import fudgenotation as fn


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6kl2", [4, 1, 6, 2], 3),
        ("4d6dh", [4, 1, 6, 2], 7),
        ("2d6kh5", [4, 1], 5),
        ("2d6dl5", [4, 1], 0),
        ("2d6rr", [1, 1, 1, 5, 3], 8),
        ("2d6r<=2", [2, 3, 1], 4),
        ("2d6x>4", [5, 1, 6, 4], 16),
        ("2d6!kh2", [6, 1, 3], 9),
        ("2d6kh1!", [6, 6, 3], 9),
        ("2d6min3r3", [1, 5, 2], 7),
        ("3d6max4cs=4", [6, 4, 3], 2),
        ("3d6cs", [6, 6, 5], 2),
        ("4dFcs<0", [-1, -1, 0, 1], 2),
        ("4dFr-1", [-1, 0, 0, 0, 1], 0),
        ("(2+2)dF", [1, 1, 1, 0], 3),
        ("(1d4)d(1d6+2)kh", [2, 6, 8, 7], 8),
        ("2d(6)d1", [2, 5], 5),
        ("{1d6, 1d6, 3}dl1", [2, 5], 8),
        ("{1, 5, 3}kh2", [], 8),
        ("0d6", [], 0),
        ("1d6/2+1d6/2", [1, 1], 1),
        ("(-7)%3", [], -1),
        ("7%(-3)", [], 1),
        ("2d6!!", [6, 2, 6, 1], 15),
        ("2d6!!kl1", [6, 5, 1], 5),
        ("2d6!!>=5cs>=8", [5, 6, 2, 2], 1),
        ("2d6!o", [6, 2, 6], 14),
        ("2d6xo>4kh2", [5, 1, 6], 11),
        ("1d6r1r1", [1, 1, 4], 4),
        ("(2+2)d6d1", [1, 2, 3, 4], 9),
        ("2*-3", [], -6),
        ("round(2.5)+ceil(0.1)+floor(-0.1)+abs(-2)", [], 5),
        ("0.1*3*10", [], 3),
        ("Ｇｏｏｄ＋１ ～４ｄＦ", [1, 1, 1, 1], 6),
        ("Good\u200b\u02dc\ufeff4dF—1", [1, 1, 1, 1], 4),
        ("4dFvs2", [1, 1, 1, 1], 4),
    ],
)
def test_scripted_dice(text, faces, total):
    assert fn.roll(text, faces=faces).total == total


def test_dropped_and_rerolled_dice_stay_in_the_result():
    (pool,) = fn.roll("3d6r1!kh2", faces=[1, 6, 2, 3, 4]).actor.terms[0].dice
    assert pool.faces == (1, 6, 2, 3, 4)
    assert pool.values == (0, 6, 0, 0, 4)
    assert pool.marks == ("rerolled", "exploded", "dropped", "dropped", None)


@pytest.mark.parametrize("faces", [[1], [1, 2, 3], [0, 1], [1, 7], [1, 2.0], [1, "2"], [1, True]])
def test_wrong_faces_are_refused(faces):
    with pytest.raises(fn.NotationError) as refusal:
        fn.roll("2d6", faces=faces)
    assert refusal.value.code == "bad_faces"


def test_a_seed_gives_the_same_dice():
    first, second, other = (fn.roll("20dF+5d1000", rng=Random(seed)).faces for seed in (7, 7, 8))
    assert first == second != other


def test_a_compounded_die_is_kept_or_dropped_with_its_further_rolls():
    result = fn.roll("3d6!!>4kh1", faces=[6, 5, 2, 4, 1])
    assert result.actor.terms[0].dice[0].values == (10, 0, 0, 0, 0)
    assert str(result) == "10 · 3d6!!>4kh1 [6! (5) (2) +4 (1)]"


def test_the_system_rolls_every_face_of_a_large_die_alike(monkeypatch):
    numbers = iter([2**32 - 1, *range(600)])  # the first is past the last whole run of 300
    monkeypatch.setattr(os, "urandom", lambda n: array("I", islice(numbers, n // 4)).tobytes())
    assert Counter(fn.roll("600d300").faces) == dict.fromkeys(range(1, 301), 2)


class EveryByteDouble:
    """Stands in for the system's generator, and gives each byte in turn."""

    def __init__(self):
        self.given = 0

    def __call__(self, count):
        self.given += count
        return bytes((self.given - count + i) % 256 for i in range(count))


@pytest.mark.parametrize("sides", ["F", *range(1, 256)])
def test_random_bytes_map_to_faces_without_bias(sides, monkeypatch):
    monkeypatch.setattr(os, "urandom", EveryByteDouble())
    faces = range(-1, 2) if sides == "F" else range(1, sides + 1)
    each = 3 * (256 // len(faces))
    assert Counter(fn.roll(f"{each * len(faces)}d{sides}").faces) == dict.fromkeys(faces, each)


@pytest.mark.parametrize("text", ["4dF", "4d6kh3", "1d300", "2d6rr1+1d4!"])
def test_a_large_sample_fits_the_exact_odds(text):
    rng, rolls = Random(11), 20_000
    seen = Counter(fn.roll(text, rng=rng).total for _ in range(rolls))
    expected = {t: rolls * float(p) for t, p in fn.odds(text).distribution.items() if rolls * p > 5}
    chi_square = sum((seen[total] - count) ** 2 / count for total, count in expected.items())
    assert chi_square < len(expected) + 4 * (2 * len(expected)) ** 0.5
