import tracemalloc
from random import Random

import pytest

import fudgenotation as fn


def chain(length):
    return {f"n{i}": f"n{i + 1}" for i in range(1, length)} | {f"n{length}": "1"}


def doubling(levels):
    return {f"n{i}": f"n{i + 1}+n{i + 1}" for i in range(levels)} | {f"n{levels}": "1"}


@pytest.mark.parametrize(
    ("within", "total", "past"),
    [
        ("1+" * 499 + "11", 510, "1+" * 500 + "1"),
        ("(" * 32 + "1" + ")" * 32, 1, "(" * 33 + "1" + ")" * 33),
        ("abs(" * 32 + "1" + ")" * 32, 1, "abs(" * 33 + "1" + ")" * 33),
        ("10000d1", 10_000, "10001d1"),
        ("5000d1+5000d1", 10_000, "5000d1+5001d1"),
        ("5000d1r", 5_000, "5001d1r"),
        ("(10000d1)*0", 0, "(10000d1)d1"),
        ("1d1000000*0", 0, "1d1000001"),
        (str(2**53), 2**53, str(2**53 + 1)),
        (f"-{2**53 - 1}-1d1", -(2**53), f"-{2**53}-1d1"),
        (f"{2**52}*2d1", 2**53, f"{2**52}*3d1"),
        (f"{2**52} vs -{2**52}", 2**52, f"{2**52 + 1} vs -{2**52}"),
        ("1d1" + "kh" * 6, 1, "1d1" + "kh" * 7),
        ("-" * 998 + "1", 1, "9" * 1000),
        ("d1*" * 300 + "1", 1, "1/3" + "/7" * 300),
    ],
    ids=lambda text: str(text)[:20],
)
def test_input_at_a_limit_works_and_past_it_is_refused(within, total, past):
    assert fn.roll(within).total == total
    with pytest.raises(fn.NotationError) as refusal:
        fn.roll(past)
    assert refusal.value.code == "limit"


@pytest.mark.parametrize(
    ("within", "total", "past"), [(chain(32), 1, chain(33)), (doubling(9), 256, doubling(30))]
)
def test_names_that_nest_or_multiply_meet_their_budget(within, total, past):
    assert fn.roll("n1", names=within).total == total
    with pytest.raises(fn.NotationError) as refusal:
        fn.roll("n1", names=past)
    assert (refusal.value.code, refusal.value.span) == ("limit", (0, 2))


def test_brackets_inside_names_count_towards_one_depth():
    names = {f"n{i}": "(" * 30 + f"n{i + 1}" + ")" * 30 for i in range(30)} | {"n30": "1"}
    with pytest.raises(fn.NotationError, match="nest at most"):
        fn.roll("n0", names=names)


def test_luck_nested_in_computed_dice_is_read_once_at_each_level():
    text = "1"
    for _ in range(30):
        text = f"~d6+({text})dF"
    with pytest.raises(fn.NotationError, match="able to be bad"):
        fn.roll(text)


def test_a_long_product_around_a_long_sum_keeps_its_factors():
    names = {"A": "1[effort]" + "+1" * 490, "B": "+".join("A" * 3)}
    result = fn.roll("B*2" + "*1" * 490, names=names)
    assert (result.total, result.fatigue) == (2 * 3 * 491, 2 * 3)


def test_a_request_holds_so_many_terms_with_its_names_spelled_out():
    names = {"A": "1" + "+1" * 498}
    assert fn.roll("A+A+A+A", names=names).total == 4 * 499
    with pytest.raises(fn.NotationError, match="2,000 terms"):
        fn.roll("A+A+A+A+1+1", names=names)


def test_an_explosion_of_one_die_at_a_time_stops_early():
    assert fn.roll("d6!", faces=[6] * 1000 + [1]).total == 6001
    with pytest.raises(fn.NotationError, match="1,000 times"):
        fn.roll("d6!", faces=[6] * 1001 + [1])


@pytest.mark.parametrize(
    "form", ["{}" + "+d6" * 150, "{}[" + "🎲" * 900 + "]", "{}*d4" + "*1" * 100, "{}"]
)
def test_caches_stay_small_whatever_texts_come(form):
    tracemalloc.start()
    for number in range(2000 if form == "{}" else 100):
        for _ in range(2):  # only a text that comes again is kept
            fn.roll(form.format(number))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * 2**20


def test_an_explosion_that_runs_away_meets_the_dice_budget():
    with pytest.raises(fn.NotationError, match="10,000 dice"):
        fn.roll("100d1000!>1", rng=Random(1))


@pytest.mark.parametrize(
    "text",
    ["1d6" + "r" * 996 + "z", "1d6" + "!" * 996 + "z", "a " * 499 + "$", "[" * 1000, "(a" * 500],
)
def test_text_that_could_make_a_pattern_backtrack_is_refused(text):
    with pytest.raises(fn.NotationError):
        fn.roll(text)
