"""The bridge's own refusals, beside the notation's."""

from typing import Literal

from fudgenotation.errors import Code, NotationError, Span

BridgeCode = Literal[
    "bad_request",
    "name_needed",
    "name_taken",
    "unauthorized",
    "forbidden",
    "unknown_roll",
    "rate_limited",
    "storage",
    "internal",
]


class Refusal(Exception):
    """A request that was not carried out."""

    def __init__(
        self,
        code: BridgeCode | Code,
        message: str,
        hint: str | None = None,
        span: Span | None = None,
    ) -> None:
        super().__init__(code, message, hint, span)
        self.code = code
        self.message = message
        self.hint = hint
        self.span = span

    def __str__(self) -> str:
        return f"{self.message} {self.hint}" if self.hint else self.message


def shifted(error: NotationError, offset: int) -> NotationError:
    """An error in an expression, placed in the chat line where that starts at `offset`."""
    return error.at((error.span[0] + offset, error.span[1] + offset))
