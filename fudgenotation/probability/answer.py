"""What `odds` gives: exact chances, and their report as JSON."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any

from ..results.record import Record
from ..results.result import Verdict
from ..rulesets import Ruleset
from ..text import one_line
from .work import CUT

_LONGEST_EXACT = 10**12  # a longer denominator tells a reader nothing


class OddsRow(Record):
    """One total of the actor's. `exact` is its chance as a fraction, where that is short."""

    total: int
    word: str | None
    chance: float
    at_least: float
    exact: str | None


class OddsReport(Record):
    """Odds in floats, with rows from the lowest total up. `target` is set where it is fixed."""

    text: str
    ruleset: str
    line: str
    rows: list[OddsRow]
    target: int | None
    success: float | None
    verdicts: dict[Verdict, float]
    mean: float
    variance: float
    cut: bool
    short_by: int | None
    with_luck: float | None


@dataclass(repr=False)
class Odds:
    """The exact chances of an action. `ways` counts each total, from the lowest up."""

    text: str
    rules: Ruleset
    worded: bool
    opposed: bool
    ways: dict[int, int]
    out_of: int
    cut: bool
    target: int | None = None
    verdicts: dict[Verdict, Fraction] = field(default_factory=dict)
    short_by: int | None = None
    with_luck: Fraction | None = None

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each total that the actor can get."""
        # Most tables are symmetric, and reducing a fraction is their greatest cost.
        chances = {ways: Fraction(ways, self.out_of) for ways in set(self.ways.values())}
        return {total: chances[ways] for total, ways in self.ways.items()}

    @cached_property
    def at_least(self) -> dict[int, Fraction]:
        """The chance of each total or better."""
        return {total: Fraction(ways, self.out_of) for total, ways in self._ways_or_better()}

    @property
    def success(self) -> Fraction | None:
        """The chance of success, with or without style; None without a target."""
        wins = (Verdict.SUCCESS, Verdict.SUCCESS_WITH_STYLE)
        chances = [self.verdicts[verdict] for verdict in wins if verdict in self.verdicts]
        return sum(chances, Fraction(0)) if self.verdicts else None

    @cached_property
    def mean(self) -> Fraction:
        """The mean of the actor's total."""
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.out_of)

    @cached_property
    def variance(self) -> Fraction:
        """The variance of the actor's total."""
        squares = sum(total * total * ways for total, ways in self.ways.items())
        return Fraction(squares, self.out_of) - self.mean**2

    def word(self, total: int) -> str | None:
        """The ladder word for `total`, if the action's results have one."""
        return self.rules.word(total) if self.worded else None

    def summary(self) -> list[str]:
        """What there is to say, most telling first."""
        low, high = (self.word(total) or str(total) for total in (min(self.ways), max(self.ways)))
        said = []
        if (success := self.success) is not None:
            verdicts = f"{percent(success)} success"
            if style := self.verdicts.get(Verdict.SUCCESS_WITH_STYLE):
                verdicts += f" ({percent(style)} with style)"
            if tie := self.verdicts.get(Verdict.TIE):
                verdicts += f", {percent(tie)} tie"
            said.append(verdicts)
        if low == high:
            said.append(f"always {low}")
        else:
            mean = f"{round(float(self.mean), 2) + 0:.2f}".rstrip("0").removesuffix(".")
            word = self.word(round(self.mean))
            said += [f"mean {mean} ({word})" if word else f"mean {mean}", f"{low} to {high}"]
        if self.short_by:
            said.append(f"short by {self.short_by}")
        if self.with_luck is not None:
            said.append(f"{percent(self.with_luck)} with luck")
        if self.cut:
            said.append(f"explosions cut where under {CUT} remains")
        return said

    def __str__(self) -> str:
        return one_line(" · ".join([*self.summary(), self.text.strip()]))

    def __repr__(self) -> str:
        return f"<Odds {self}>"

    def report(self) -> OddsReport:
        """These odds as plain data."""
        rows = []
        for total, or_better in self._ways_or_better():
            chance = self.distribution[total]
            exact = str(chance) if chance.denominator < _LONGEST_EXACT else None
            at_least = or_better / self.out_of
            rows.append(OddsRow(total, self.word(total), float(chance), at_least, exact))
        return OddsReport(
            self.text,
            self.rules.name,
            str(self),
            rows,
            self.target,
            None if self.success is None else float(self.success),
            {verdict: float(chance) for verdict, chance in self.verdicts.items()},
            float(self.mean),
            float(self.variance),
            self.cut,
            self.short_by,
            None if self.with_luck is None else float(self.with_luck),
        )

    def to_dict(self) -> dict[str, Any]:
        """The report as JSON data."""
        return self.report().to_dict()

    def to_json(self) -> str:
        """The report as JSON text."""
        return self.report().to_json()

    def _ways_or_better(self) -> "zip[tuple[int, int]]":
        left = accumulate(self.ways.values(), int.__sub__, initial=self.out_of)
        return zip(self.ways, left, strict=False)


def percent(chance: Fraction) -> str:
    """`81.5%`. Only what is impossible reads 0%, and only what is certain 100%."""
    if chance.denominator == 1:
        return f"{chance * 100}%"
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
