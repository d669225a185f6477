import math
from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import fudgenotation as fn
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


@pytest.mark.parametrize("rules", ["fudge", "fate"])
@given(value=st.integers(-20, 20) | st.integers(-(10**15), 10**15))
def test_every_printed_word_parses_to_its_value(rules, value):
    word = fn.roll(f"{value} ~0dF", rules=rules).word
    assert fn.roll(f"{word} ~0dF", rules=rules).total == value
