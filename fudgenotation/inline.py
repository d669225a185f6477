"""Finds and rolls the `[[expressions]]` in running text."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from . import limits
from .errors import NotationError, Span
from .results.result import Result
from .rules.action import Action
from .rules.bind import bind
from .rules.names import Budget, Names
from .rulesets import Ruleset


class Piece(Struct, frozen=True):
    """A stretch of the text as typed: plain, or an inline roll with its `result` or `error`."""

    text: str
    span: Span
    result: Result | None = None
    error: NotationError | None = None

    def __str__(self) -> str:
        return f"[{self.result}]" if self.result else self.text


def _inline_spans(text: str) -> Iterator[Span]:
    partner = {}
    opened = []
    for bracket in re.finditer(r"[\[\]]", text):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            partner[opened.pop()] = bracket.start()
    end = 0
    for start in sorted(partner):
        doubled = partner.get(start + 1) == partner[start] - 1
        if start >= end and doubled and text[start + 2] != "[":
            end = partner[start] + 1
            yield start, end


def check_length(text: str) -> None:
    """Refuses a chat line that is past the limit."""
    if len(text) > limits.LINE_LENGTH:
        message = f"A line holds at most {limits.LINE_LENGTH:,} characters."
        raise NotationError("limit", message, (limits.LINE_LENGTH, len(text)))


def pieces(
    text: str,
    rules: Ruleset,
    names: Names,
    perform: Callable[[Action], Result],
    budget: Budget | None = None,
) -> list[Piece]:
    """Cuts `text` into pieces, and has `perform` roll each action in it."""
    check_length(text)
    budget = budget or Budget()
    found = []
    position = 0
    for start, end in _inline_spans(text):
        if start > position:
            found.append(Piece(text[position:start], (position, start)))
        position = end
        inner = text[start + 2 : end - 2]
        try:
            action = bind(inner, rules, names, budget=budget)
            found.append(Piece(text[start:end], (start, end), perform(action)))
        except NotationError as error:
            placed = error.at((error.span[0] + start + 2, error.span[1] + start + 2))
            # Faces and budgets belong to the whole request, so these refuse all of it.
            if error.code in ("bad_faces", "limit"):
                raise placed from None
            found.append(Piece(text[start:end], (start, end), error=placed))
    if position < len(text):
        found.append(Piece(text[position:], (position, len(text))))
    return found
