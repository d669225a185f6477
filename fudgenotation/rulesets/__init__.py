"""Rulesets: the words and thresholds that give an expression its meaning."""

import tomllib
from functools import cache
from pkgutil import get_data
from typing import Any, Literal

from ..errors import RulesetError
from ..results.result import Factor, Verdict
from ..text import fold

SHIPPED = ("fudge", "fate")
CommaFactor = Literal["conditions", "wounds", "time"]
COMMA_FACTORS: tuple[CommaFactor, ...] = ("conditions", "wounds", "time")
Settings = dict[str, Any]


class Ruleset:
    """A ladder, comma words and thresholds. Get one from `load_ruleset`, and leave it unchanged."""

    def __init__(self, settings: Settings) -> None:
        ladder = settings["ladder"]
        self.settings = settings
        self.name: str = settings["name"]
        self.dice: str = settings["dice"]
        self.always_roll: bool = settings["always_roll"]
        self.lowest: int = ladder["lowest"]
        self.highest: int = self.lowest + len(ladder["level"]) - 1
        self.levels: tuple[str, ...] = tuple(ladder["level"])
        self.columns: dict[str, list[str]] = {"Level": ladder["level"], **ladder.get("columns", {})}
        self.aliases: dict[str, int] = ladder.get("aliases", {})
        rungs = [(word, value) for value, words in self.rungs() for word in words]
        self.ladder_words = {
            fold(word): (word, value) for word, value in [*rungs, *self.aliases.items()]
        }
        self.comma_words: dict[str, tuple[str, CommaFactor, int]] = {
            fold(word): (word, factor, value)
            for factor in COMMA_FACTORS
            for word, value in settings[factor].items()
        }
        self.time_multiples: list[tuple[int, int]] = sorted(
            (int(multiple), bonus) for multiple, bonus in settings["time_multiples"].items()
        )
        self.always_ties: bool = settings["verdicts"]["ties"] == "always"
        self.style_margin: int | None = settings["verdicts"].get("style") or None
        self.support_threshold: int = settings["support"]["threshold"]
        self.support_cap: float = settings["support"]["cap"]
        self.hindrance_threshold: int = settings["hindrance"]["threshold"]
        self.hindrance_cap: float = settings["hindrance"]["cap"]
        self.luck_point_cap: int = settings["luck_points"]["cap"]
        # What the rules can give for a factor; a typed number outside this gets a note.
        self.usual_ranges: dict[Factor, tuple[float, float]] = {
            "support": (0, self.support_cap),
            "hindrance": (-self.hindrance_cap, 0),
            "luck": (-self.luck_point_cap, self.luck_point_cap),
        }
        if given := [*settings["conditions"].values()]:
            self.usual_ranges["conditions"] = min(0, *given), max(0, *given)
        if given := [*settings["time"].values()]:
            given += settings["time_multiples"].values()
            self.usual_ranges["time"] = min(0, *given), max(0, *given)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    def rungs(self) -> list[tuple[int, tuple[str, ...]]]:
        """Each value from the lowest up, with its word in each column."""
        return list(enumerate(zip(*self.columns.values(), strict=True), self.lowest))

    def word(self, value: int) -> str:
        """The ladder word for `value`; past an end, such as `Legendary+2`."""
        if value > self.highest:
            return f"{self.levels[-1]}+{value - self.highest}"
        if value < self.lowest:
            return f"{self.levels[0]}-{self.lowest - value}"
        return self.levels[value - self.lowest]

    def winning_margin(self, opposed: bool) -> int:
        """The least margin that is a success."""
        return 1 if opposed or self.always_ties else 0

    def verdict(self, margin: int, opposed: bool) -> Verdict:
        """What `margin` means."""
        if margin < 0:
            return Verdict.FAILURE
        if margin < self.winning_margin(opposed):
            return Verdict.TIE
        if self.style_margin and margin >= self.style_margin:
            return Verdict.SUCCESS_WITH_STYLE
        return Verdict.SUCCESS


def extend(base: Settings, own: Settings) -> Settings:
    """`own` over `base`: a ladder replaces the base's, and other tables change it key by key."""
    merged = base | own
    for key, table in own.items():
        if key != "ladder" and isinstance(table, dict) and isinstance(base.get(key), dict):
            merged[key] = base[key] | table
    return merged


def shipped_settings(name: str) -> Settings:
    """The settings of a shipped ruleset. Tests validate them, which keeps pydantic off start-up."""
    if name not in SHIPPED:
        raise RulesetError(f"No ruleset is called {name!r}. Use fudge, fate or a loaded file.")
    own = tomllib.loads((get_data(__name__, f"{name}.toml") or b"").decode())
    return extend(shipped_settings(own.pop("extends")), own) if "extends" in own else own


@cache
def _shipped(name: str) -> Ruleset:
    return Ruleset(shipped_settings(name))


def restore(settings: Settings) -> Ruleset:
    """A stored ruleset. Whatever key it lacks, because it is older, takes its default."""
    return Ruleset(extend(shipped_settings("fudge"), settings))


def resolve(rules: str | Ruleset) -> Ruleset:
    """The ruleset that a `rules=` argument means."""
    return rules if isinstance(rules, Ruleset) else _shipped(rules)
