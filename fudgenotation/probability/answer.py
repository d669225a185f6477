"""What `odds` gives: exact chances, and their report as JSON."""

from html import escape
from typing import Any

from ..results.record import Record
from ..results.result import SideName
from ..rulesets import Verdict
from ..text import one_line
from .chances import Chances
from .histogram import draw

_MOST_PAIRS = 400  # of totals, for which a report counts margins that no verdict needed
_LONGEST_EXACT = 10**12  # a longer denominator tells a reader nothing


class OddsRow(Record):
    """One total of the actor's. `exact` is its chance as a fraction, where that is short."""

    total: int
    word: str | None
    chance: float
    at_least: float
    exact: str | None


class HarmRow(Record):
    """The chance of a wound `level`, or in a ruleset that has none, of a `damage`."""

    to: SideName
    level: str | None
    damage: int | None
    chance: float


class MarginRow(Record):
    """The chance of one margin."""

    margin: int
    chance: float


class OddsReport(Record, kw_only=True):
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
    harm: list[HarmRow]
    margins: list[MarginRow] | None


class Odds(Chances):
    """The exact chances of an action, and the ways to show them."""

    def __str__(self) -> str:
        return one_line(" · ".join([*self.summary(), self.text.strip()]))

    def __repr__(self) -> str:
        return f"<Odds {self}>"

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return f'<pre style="line-height: 1.2">{escape(draw(self, 80))}</pre>'

    def report(self) -> OddsReport:
        """These odds as plain data."""
        rows = []
        for total, or_better in self.ways_or_better():
            chance = self.distribution[total]
            exact = str(chance) if chance.denominator < _LONGEST_EXACT else None
            at_least = or_better / self.out_of
            rows.append(OddsRow(total, self.word(total), float(chance), at_least, exact))
        return OddsReport(
            text=self.text,
            ruleset=self.rules.name,
            line=str(self),
            rows=rows,
            target=self.target,
            success=None if self.success is None else float(self.success),
            verdicts={verdict: float(chance) for verdict, chance in self.verdicts.items()},
            mean=float(self.mean),
            variance=float(self.variance),
            cut=self.cut,
            short_by=self.short_by,
            with_luck=None if self.with_luck is None else float(self.with_luck),
            harm=[*self._harm_rows("target"), *self._harm_rows("actor")],
            margins=self._margin_rows(),
        )

    def _harm_rows(self, to: SideName) -> list[HarmRow]:
        return [
            HarmRow(to, wound, None, float(chance))
            if isinstance(wound, str)
            else HarmRow(to, None, wound, float(chance))
            for wound, chance in self.harm[to].items()
        ]

    def _margin_rows(self) -> list[MarginRow] | None:
        if self.margin_ways is None and not 0 < len(self.ways) * len(self.against) <= _MOST_PAIRS:
            return None
        return [MarginRow(margin, float(chance)) for margin, chance in self.margins.items()]

    def to_dict(self) -> dict[str, Any]:
        """The report as JSON data."""
        return self.report().to_dict()

    def to_json(self) -> str:
        """The report as JSON text."""
        return self.report().to_json()
