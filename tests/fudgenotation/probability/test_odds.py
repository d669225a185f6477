import json
import pickle
from fractions import Fraction

import pytest
from pydantic import TypeAdapter

import fudgenotation as fn
from fudgenotation import probability
from fudgenotation.probability import QUICK_WORK, OddsReport, TooMuchWork
from fudgenotation.probability.plan import Plan
from fudgenotation.rules.names import NO_NAMES
from fudgenotation.rulesets import resolve


@pytest.mark.parametrize(
    ("count", "ways"),
    [(2, [3, 2, 1]), (3, [7, 6, 3, 1]), (4, [19, 16, 10, 4, 1]), (5, [51, 45, 30, 15, 5, 1])],
)
def test_known_fudge_distributions(count, ways):
    odds = fn.odds(f"{count}dF")
    totals = range(-count, count + 1)
    assert odds.distribution == {total: Fraction(ways[abs(total)], 3**count) for total in totals}
    assert list(odds.distribution) == list(totals)
    assert (odds.mean, odds.variance) == (0, Fraction(2 * count, 3))
    assert (odds.success, odds.verdicts, odds.cut) == (None, {}, False)


def test_success_against_a_difficulty():
    odds = fn.odds("Good vs Fair ~4dF")
    assert odds.success == odds.at_least[0] == Fraction(22, 27)
    assert (odds.target, odds.short_by, odds.with_luck) == (0, None, None)
    assert (
        str(odds) == "81.5% success · mean 1 (Good) · Terrible to Legendary+1 · Good vs Fair ~4dF"
    )


def test_success_includes_style():
    odds = fn.odds("Good ~ vs Fair", rules="fate")
    ways = {"failure": 15, "tie": 16, "success": 35, "success_with_style": 15}
    assert odds.verdicts == {verdict: Fraction(n, 81) for verdict, n in ways.items()}
    assert odds.success == Fraction(50, 81)
    assert str(odds).startswith("61.7% success (18.5% with style), 19.8% tie")


@pytest.mark.parametrize(
    ("text", "success", "short_by", "with_luck"),
    [
        ("Fair vs Great", 0, 2, Fraction(15, 81)),
        ("Good vs Fair", 1, 0, Fraction(66, 81)),
        ("Fair ~0dF vs Fair ~0dF", 0, 1, Fraction(31, 81)),
        ("Fair vs (Great; capability)", 0, 2, None),
        ("Fair ~1lp vs Great", 0, 1, None),
        ("Fair vs 0+1dF", Fraction(1, 3), None, None),
    ],
)
def test_no_roll_says_how_short_and_what_luck_would_do(text, success, short_by, with_luck):
    odds = fn.odds(text)
    assert (odds.success, odds.short_by, odds.with_luck) == (success, short_by, with_luck)


def test_luck_points_come_from_the_pool():
    assert fn.odds("Fair ~lp vs Superb").distribution == {3: 1}
    assert fn.odds("Fair ~lp vs Superb", luck_points=2).short_by == 1
    assert fn.odds("Fair ~2lp").distribution == {2: 1}
    with pytest.raises(fn.NotationError) as caught:
        fn.odds("Fair ~2lp", luck_points=1)
    assert caught.value.code == "not_enough_luck_points"


def test_chances_answer_for_any_total_or_verdict():
    odds = fn.odds("2*d2 vs 0")
    assert [odds.at_least[total] for total in (-9, 2, 3, 4, 5)] == [1, 1, 0.5, 0.5, 0]
    assert (odds.distribution[3], odds.verdicts["tie"], list(odds.at_least)) == (0, 0, [2, 4])
    with pytest.raises(KeyError):
        odds.verdicts["sucess"]


def test_a_blow_gives_each_sides_wounds():
    odds = fn.odds("Good, odf 3 ~1dF vs Good, odf 1, ddf 1 ~1dF")
    assert odds.harm == {
        "target": {"Scratch": Fraction(2, 9), "Hurt": Fraction(1, 9)},
        "actor": {"Scratch": Fraction(2, 9), "Hurt": Fraction(1, 9)},
    }
    assert "deals Scratch 22.2%, Hurt 11.1% · takes Scratch 22.2%" in str(odds)
    assert odds.to_dict()["harm"][1] == {
        "to": "target",
        "level": "Hurt",
        "damage": None,
        "chance": 1 / 9,
    }


def test_margins_of_large_pools_are_counted_only_when_asked_for():
    odds = fn.odds("1000d6 vs 1000d6")
    assert odds.report().margins is None
    with pytest.raises(TooMuchWork):
        _ = odds.margins


def test_a_notebook_shows_the_histogram_with_users_text_escaped():
    shown = fn.odds("4dF # <script>")._repr_html_()
    assert ("█" in shown, "&lt;script&gt;" in shown, "<script" in shown) == (True, True, False)


def test_names_are_opened():
    assert fn.odds("Attack", names={"Attack": "Good vs Fair ~"}).success == Fraction(22, 27)


def test_explosions_are_cut_and_say_so():
    odds = fn.odds("d6!")
    assert odds.cut
    assert "cut" in str(odds)
    assert sum(odds.distribution.values()) == 1
    assert all(total % 6 for total in odds.distribution)
    moved = sum(p - Fraction(1, 6 ** (total // 6 + 1)) for total, p in odds.distribution.items())
    assert 0 < moved < 1e-12
    assert not fn.odds("4d6!7").cut
    assert not fn.odds("4d6max5!6").cut


@pytest.mark.parametrize(
    ("text", "code", "where"),
    [
        ("1+6/(d20-1)", "math", "6/(d20-1)"),
        ("(d4-2)d6", "math", "(d4-2)d6"),
        ("(d4/2)d6", "math", "(d4/2)d6"),
        ("2d(d4-1)", "math", "2d(d4-1)"),
        ("1+d2*9007199254740992", "limit", "d2*9007199254740992"),
        ("d2+9007199254740991", "limit", "d2+9007199254740991"),
        ("d2 vs -9007199254740991", "limit", "d2 vs -9007199254740991"),
        ("6000d1+6000d1", "limit", "6000d1+6000d1"),
    ],
)
def test_refuses_what_some_roll_would_refuse(text, code, where):
    with pytest.raises(fn.NotationError) as caught:
        fn.odds(text)
    assert not isinstance(caught.value, TooMuchWork)
    assert (caught.value.code, text[slice(*caught.value.span)]) == (code, where)


@pytest.mark.parametrize(
    "text",
    [
        "10000d1000000",
        "10000dF",
        "d1000000",
        "1000d1000kh500",
        "d1000*d1000*d1000",
        "d1000!>1",
        "100d20 vs 10000d100",
        "{" + ", ".join(["d20"] * 40) + "}kh20",
    ],
)
def test_too_much_work_is_refused_before_anything_is_counted(text, monkeypatch):
    monkeypatch.delattr(Plan, "run")
    with pytest.raises(TooMuchWork) as caught:
        fn.odds(text)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.code) == (TooMuchWork, "limit")
    assert copy.to_dict() == caught.value.to_dict()


def test_the_quick_budget_takes_a_tables_usual_rolls():
    def quickly(text):
        return probability.odds(text, resolve("fudge"), NO_NAMES, budget=QUICK_WORK)

    for text in (
        "Good ~ vs Fair ~",
        "Fair vs Great",
        "4d6kh3",
        "d%",
        "Good, odf 3 ~ vs Good, odf 2 ~",
    ):
        assert quickly(text) == fn.odds(text)
    with pytest.raises(TooMuchWork):
        quickly("100d20")


def test_a_sum_of_a_thousand_terms():
    names = {"Many": "+".join(["d1"] * 250)}
    assert fn.odds("Many+Many+Many+Many+Many", names=names).distribution == {1250: 1}


def test_report():
    odds = fn.odds("Good ~1dF vs Good")
    assert odds.to_dict() == {
        "text": "Good ~1dF vs Good",
        "ruleset": "fudge",
        "line": str(odds),
        "rows": [
            {"total": 0, "word": "Fair", "chance": 1 / 3, "at_least": 1.0, "exact": "1/3"},
            {"total": 1, "word": "Good", "chance": 1 / 3, "at_least": 2 / 3, "exact": "1/3"},
            {"total": 2, "word": "Great", "chance": 1 / 3, "at_least": 1 / 3, "exact": "1/3"},
        ],
        "target": 1,
        "success": 2 / 3,
        "verdicts": {"failure": 1 / 3, "success": 2 / 3},
        "mean": 1.0,
        "variance": 2 / 3,
        "cut": False,
        "short_by": None,
        "with_luck": None,
        "harm": [],
        "margins": [{"margin": margin, "chance": 1 / 3} for margin in (-1, 0, 1)],
    }
    assert pickle.loads(pickle.dumps(odds.report())) == odds.report()
    assert set(TypeAdapter(OddsReport).json_schema()["properties"]) == set(odds.to_dict())


def test_fractions_too_long_to_print_still_report():
    odds = fn.odds("10000d6kh1 vs 6")
    assert odds.distribution[1] == Fraction(1, 6**10000)
    report = json.loads(odds.to_json())
    assert report["rows"][0] == {
        "total": 1,
        "word": None,
        "chance": 0,
        "at_least": 1,
        "exact": None,
    }
    assert repr(odds).startswith("<Odds >99.9% success")
