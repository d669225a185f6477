"""The LALR table that Lark compiled from the grammar, ready to run."""

import re
import sys
from collections.abc import Callable
from functools import cache
from pkgutil import get_data
from typing import Any

from msgspec import Struct, json

from .builder import Builder, Items

# What a rule makes, how many items it takes, and the builder's method for it.
Rule = tuple[str, int, Callable[[Items], Any]]
STRAY = "STRAY"  # the type of a character that starts no terminal of the present state


class Compiled(Struct):
    """`table.json`. A move is the state to go to, or the complement (~) of the rule to apply."""

    terminals: list[tuple[str, str]]  # in the order in which they are tried
    rules: list[tuple[str, int, str]]
    starts: list[tuple[str, int]]
    states: list[dict[str, int]]


class State:
    """For each symbol that may come next, the state to go to or the rule to apply."""

    __slots__ = ("match", "moves", "terminals")

    def __init__(self, terminals: list[tuple[str, str]]) -> None:
        self.terminals = terminals
        self.moves: dict[str, State | Rule] = {}
        self.match: Callable[[str, int], Any] = self._compile_and_match

    def _compile_and_match(self, source: str, position: int) -> Any:
        """A text visits few states, so each compiles its pattern when it first needs it."""
        choices = [f"(?P<{name}>{form})" for name, form in self.terminals if name in self.moves]
        pattern = "|".join([*choices, f"(?P<{STRAY}>.)"])
        self.match = re.compile(rf"\s*+(?:{pattern})", re.ASCII).match
        return self.match(source, position)


@cache
def start_states() -> dict[str, State]:
    """The first state for each of the grammar's starting rules."""
    compiled = json.decode(get_data("fudgenotation.grammar", "table.json") or b"", type=Compiled)
    builder = Builder()
    rules = [(sys.intern(made), size, getattr(builder, by)) for made, size, by in compiled.rules]
    states = [State(compiled.terminals) for _ in compiled.states]
    for state, moves in zip(states, compiled.states, strict=True):
        for symbol, move in moves.items():
            state.moves[sys.intern(symbol)] = states[move] if move >= 0 else rules[~move]
    return {name: states[number] for name, number in compiled.starts}
