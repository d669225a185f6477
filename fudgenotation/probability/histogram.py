"""Odds as a histogram in plain text."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ..text import one_line
from .chances import Chances, percent

MOST_ROWS = 25
_RARE = 2000  # a wide table folds each tail that comes up less than once in so many rolls
_EIGHTHS = " ▏▎▍▌▋▊▉"


class _Row(NamedTuple):
    first: int
    last: int
    ways: int


def _unstyled(text: str, **style: object) -> str:
    return text


def draw(odds: Chances, width: int, style: Callable[..., str] = _unstyled) -> str:
    """A row for each total or range of totals, best first, and then the summary.

    `style` colours the text, and takes the keywords of `click.style`.
    """
    winning = odds.least_success
    rows = _rows(odds, winning)[::-1]
    labels = [_label(odds, row) for row in rows]
    label_width = max(map(len, labels))
    bar_width = max(10, min(width - label_width - 20, 60))
    tallest = max(row.ways for row in rows)

    lines = [one_line(odds.text.strip()), f"{'':{label_width}}  chance  or better"]
    or_better, marked = 0, False
    for row, label in zip(rows, labels, strict=True):
        fails = winning is not None and row.last < winning
        if fails and not marked:
            lines.append(_difficulty(odds, label_width + 20 + bar_width))
            marked = True
        or_better += row.ways
        chance, at_least = (percent(Fraction(n, odds.out_of)) for n in (row.ways, or_better))
        full, part = divmod(row.ways * bar_width * 8 // tallest, 8)
        bar = ("█" * full + _EIGHTHS[part]).rstrip()
        colour = "cyan" if winning is None else "red" if fails else "green"
        figures = f"{label:>{label_width}}  {chance:>6}  {at_least:>9}"
        lines.append(f"{figures} {style(bar, fg=colour)}" if bar else figures)
    if winning is not None and not marked:
        lines.append(_difficulty(odds, label_width + 20 + bar_width))
    return "\n".join([*lines, style(one_line(" · ".join(odds.summary())), bold=True)])


def _difficulty(odds: Chances, width: int) -> str:
    """The line between the totals that succeed and those that do not."""
    assert odds.target is not None
    return f"── success above: vs {odds.word(odds.target) or odds.target} ".ljust(width, "─")


def _label(odds: Chances, row: _Row) -> str:
    if row.first != row.last:
        return " to ".join(odds.word(total) or str(total) for total in (row.first, row.last))
    word = odds.word(row.first)
    return f"{word} {f'{row.first:+}' if row.first else 0:>3}" if word else str(row.first)


def _rows(odds: Chances, winning: int | None) -> list[_Row]:
    """From the lowest up. No row holds both totals that succeed and totals that do not."""
    if len(odds.ways) <= MOST_ROWS:
        return [_Row(total, total, ways) for total, ways in odds.ways.items()]
    likely, below = [], 0
    for total, ways in odds.ways.items():
        if min(below + ways, odds.out_of - below) * _RARE >= odds.out_of:
            likely.append(total)
        below += ways
    low, high = likely[0], likely[-1]
    step = (high - low) // (MOST_ROWS - 4) + 1
    origin = low if winning is None else winning
    rows: dict[tuple[int, bool], _Row] = {}
    for total, ways in odds.ways.items():
        band = (max(low - 1, min(total, high + 1)) - origin) // step
        key = band, winning is not None and total >= winning
        row = rows.get(key, _Row(total, total, 0))
        rows[key] = _Row(row.first, total, row.ways + ways)
    return list(rows.values())
