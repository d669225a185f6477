"""Fudge, the word-based role-playing system, as a dice notation."""

from typing import TYPE_CHECKING

from . import tree
from .api import expand, export_roll20, load_ruleset, odds, roll
from .errors import FudgeError, NotationError, RulesetError
from .inline import Piece
from .results.result import Outcome, Pool, Result, Side, Term, Verdict
from .results.wording import escape_markdown
from .rulesets import Ruleset
from .syntax.parser import parse
from .tree import walk

if TYPE_CHECKING:
    from .probability import Odds
else:

    def __getattr__(name: str) -> object:
        if name != "Odds":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .probability import Odds  # loaded on first use, as in `odds`

        return Odds


__version__ = "0.1.0"

__all__ = [
    "FudgeError",
    "NotationError",
    "Odds",
    "Outcome",
    "Piece",
    "Pool",
    "Result",
    "Ruleset",
    "RulesetError",
    "Side",
    "Term",
    "Verdict",
    "escape_markdown",
    "expand",
    "export_roll20",
    "load_ruleset",
    "odds",
    "parse",
    "roll",
    "tree",
    "walk",
]
