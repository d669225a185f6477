import click
import pytest

import fudgenotation as fn
from fudgenotation.probability.histogram import MOST_ROWS, draw


def lines(text, width=50):
    return click.unstyle(draw(fn.odds(text), width)).splitlines()


def test_rows_have_words_chances_and_the_difficulty():
    assert lines("Good vs Good ~2dF") == [
        "Good vs Good ~2dF",
        "              chance  or better",
        "  Superb  +3   11.1%      11.1% ██████",
        "   Great  +2   22.2%      33.3% ████████████",
        "    Good  +1   33.3%      66.7% ██████████████████",
        "── success above: vs Good ────────────────────────",
        "    Fair   0   22.2%      88.9% ████████████",
        "Mediocre  -1   11.1%       100% ██████",
        "66.7% success · mean 1 (Good) · Mediocre to Superb",
    ]


@pytest.mark.parametrize(("text", "place"), [("Good vs Great", 2), ("Good vs Poor", 3)])
def test_the_difficulty_shows_when_nothing_crosses_it(text, place):
    assert lines(text)[place].startswith("── success above")


@pytest.mark.parametrize("text", ["100d20 vs 1077", "d1000 vs 2", "d20! vs 30", "d30*d30 vs 99"])
def test_a_wide_distribution_is_grouped_and_parted_at_the_difficulty(text):
    drawn = lines(text)[2:-1]
    assert len(drawn) <= MOST_ROWS + 1
    assert max(map(len, drawn)) <= 50
    above = drawn[next(n for n, line in enumerate(drawn) if line.startswith("──")) - 1]
    assert above.split()[0] == text.split()[-1]
    assert f"{float(fn.odds(text).success):.1%}" in above


def test_a_comment_cannot_drive_the_terminal():
    assert "\x1b[2J" not in draw(fn.odds("4dF # \x1b[2J"), 80)
