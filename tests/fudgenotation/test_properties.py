import math
from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import fudgenotation as fn
from fudgenotation.arguments import names_of
from fudgenotation.rules.bind import bind
from tests.strategies import NAMES, expressions, noise


def attempt(text, **options):
    try:
        return fn.roll(text, names=NAMES, **options)
    except fn.NotationError as error:
        return error


@settings(max_examples=300)
@given(expressions)
def test_canonical_text_parses_to_an_equal_tree(text):
    try:
        tree = fn.parse(text)
    except fn.NotationError:
        reject()  # it could mean two things
    assert fn.parse(str(tree)) == tree
    assert str(fn.parse(str(tree))) == str(tree)


@settings(max_examples=500)
@given(noise | expressions | st.tuples(expressions, noise).map("".join))
def test_any_text_gives_a_result_or_a_refusal_that_points_into_it(text):
    outcome = attempt(text, rng=Random(1))
    if isinstance(outcome, fn.NotationError):
        assert 0 <= outcome.span[0] <= outcome.span[1] <= len(text)
        assert outcome.message.endswith(".")
    else:
        assert str(outcome).splitlines() == [outcome.to_dict()["line"]]


@settings(max_examples=300)
@given(expressions, st.integers(0, 99))
def test_a_total_is_the_sum_of_its_terms_and_its_faces_give_it_again(text, seed):
    result = attempt(text, rng=Random(seed))
    if isinstance(result, fn.Result):
        for side in filter(None, (result.actor, result.target)):
            assert side.total == math.floor(sum(term.value for term in side.terms) + 1e-9)
        assert attempt(text, faces=result.faces) == result


@settings(max_examples=300)
@given(expressions, st.sampled_from(["fudge", "fate"]))
def test_an_action_knows_its_bounds_before_it_is_rolled(text, rules):
    result = attempt(text, rules=rules, rng=Random(3))
    if isinstance(result, fn.Result):
        action = bind(text, rules, names_of(NAMES))
        numbers = [result.total, result.margin or 0, result.harm.damage if result.harm else 0]
        assert max(map(abs, numbers)) <= action.largest
        assert len(result.to_json().encode()) <= action.weight + 30 * len(result.faces)
        assert fn.Result.from_json(result.to_json()) == result


@pytest.mark.parametrize(
    ("text", "any_dice", "usual"),
    [
        *[
            (text, True, True)
            for text in ("Good ~", "Good-4dF", "4dF[a]+d6", "1 vs (1; luck required)")
        ],
        *[(text, True, False) for text in ("~2dF", "0*4dF", "4dFkh1")],
        *[(text, False, False) for text in ("Good ~0dF", "1 vs 4dF", "Good with (Fair ~)")],
    ],
)
def test_an_action_knows_what_its_actor_rolls(text, any_dice, usual):
    action = bind(text, "fudge")
    assert (action.rolls_dice, action.rolls_usual_dice) == (any_dice, usual)


@pytest.mark.parametrize("rules", ["fudge", "fate"])
@given(value=st.integers(-20, 20) | st.integers(-(10**15), 10**15))
def test_every_printed_word_parses_to_its_value(rules, value):
    word = fn.roll(f"{value} ~0dF", rules=rules).word
    assert fn.roll(f"{word} ~0dF", rules=rules).total == value
