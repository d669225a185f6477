"""Rulesets: the words and thresholds that give an expression its meaning."""

from .ruleset import CommaFactor, Factor, Ruleset, Settings, Stance, Verdict, WoundLevel
from .shipped import SHIPPED, resolve, restore

__all__ = [
    "SHIPPED",
    "CommaFactor",
    "Factor",
    "Ruleset",
    "Settings",
    "Stance",
    "Verdict",
    "WoundLevel",
    "resolve",
    "restore",
]
