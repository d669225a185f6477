"""Our exceptions."""

from collections.abc import Iterable
from typing import Any, Literal

Span = tuple[int, int]
Code = Literal[
    "syntax",
    "unknown_name",
    "factor_not_allowed",
    "bad_luck",
    "not_enough_luck_points",
    "bad_faces",
    "math",
    "limit",
]


class FudgeError(Exception):
    """The base of every exception that this package raises on purpose."""


class NotationError(FudgeError, ValueError):
    """A refusal: a stable `code`, a `message`, the `span` in the text as typed, and a `hint`."""

    def __init__(
        self, code: Code, message: str, span: Span = (0, 0), hint: str | None = None
    ) -> None:
        super().__init__(code, message, span, hint)
        self.code = code
        self.message = message
        self.span = span
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}" if self.hint else self.message

    def at(self, span: Span) -> "NotationError":
        """The same refusal, pointing at `span`."""
        return NotationError(self.code, self.message, span, self.hint)

    def to_dict(self) -> dict[str, Any]:
        """The refusal as JSON data."""
        return {
            "code": self.code,
            "message": self.message,
            "span": list(self.span),
            "hint": self.hint,
        }


class RulesetError(FudgeError, ValueError):
    """A ruleset that cannot be found or used; the message names the key and the cause."""


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """The known word that `typed` is most likely a slip for."""
    from difflib import get_close_matches  # only a refusal pays for this import

    return next(iter(get_close_matches(typed, list(known), n=1, cutoff=0.65)), None)
