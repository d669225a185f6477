import pytest

import fudgenotation as fn
from fudgenotation.rules.definitions import check_definition, unknown_words
from fudgenotation.rules.names import Names

NAMES = Names({"Sword": "Good", "Attack": "Lunge vs Fair ~", "Loop": "Great"}.items())


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("Sword+Might-Might", ["Might"]),
        ("Attack", ["Lunge"]),
        ("(Door; capability, luck required)", ["Door"]),
        (", hurt, odf Might", ["Might"]),
        ("with Robin", ["Robin"]),
        ("Kor: Sword ~Dice vs last", ["Kor", "Dice"]),
        ("Sword Mastery+Fear+Pool+@Graet", ["Sword Mastery", "Fear", "Pool", "Graet"]),
    ],
)
def test_a_name_may_hold_words_that_come_later(text, unknown):
    assert unknown_words(text, "fudge", NAMES) == unknown
    assert check_definition("New", text, "fudge", NAMES) == unknown


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("Sword", "Graet", "Did you mean Great?"),
        ("New", "Swrod+1", "Did you mean Sword?"),
        ("Loop", "Loop+1", "by way of itself"),
        ("Lunge", "Attack", "by way of itself"),
        ("Fast-talk", "Fast-talk+1", "by way of itself"),
        ("New", "Good+", "missing"),
        ("New", "Good ~ ~", "one ~"),
        ("New", "Good, careful, rushed", "one amount of time"),
    ],
)
def test_a_slip_or_a_loop_is_refused(name, text, says):
    with pytest.raises(fn.NotationError) as refusal:
        check_definition(name, text, "fudge", NAMES)
    assert says in str(refusal.value)


def test_a_hint_that_would_be_refused_is_not_shown():
    with pytest.raises(fn.NotationError) as refusal:
        check_definition("New", "2W0", "fudge", NAMES)
    assert refusal.value.hint is None


def test_a_trait_is_checked_on_its_character():
    names = NAMES.among({"kor": fn.Character("Kor", {"Might": "Axe"})}, playing="Kor")
    assert check_definition("Bow", "Might", "fudge", names) == ["Axe"]
    with pytest.raises(fn.NotationError, match="by way of itself"):
        check_definition("Axe", "Might+1", "fudge", names)
