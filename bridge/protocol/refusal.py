"""The bridge's own refusals, beside the notation's."""

from typing import Literal

from fudgenotation.errors import Code, FudgeError, NotationError, Span

BridgeCode = Literal[
    "bad_request",
    "name_needed",
    "name_taken",
    "waiting",
    "unauthorized",
    "forbidden",
    "unknown_roll",
    "rate_limited",
    "storage",
    "internal",
]


class Refusal(FudgeError):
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


def unauthorized() -> Refusal:
    """The same words for a wrong token and a wrong table, so that neither can be probed."""
    return Refusal("unauthorized", "This link is not valid here.", "Ask the GM for a new one.")


def unknown_roll() -> Refusal:
    """The same words for a roll that is not there, and for one that the asker may not see."""
    return Refusal("unknown_roll", "This table has no roll with that id.")


def shifted(error: NotationError, offset: int) -> NotationError:
    """An error in an expression, placed in the chat line where that starts at `offset`."""
    return error.at((error.span[0] + offset, error.span[1] + offset))


def unplaced(error: NotationError, lead: str = "") -> Refusal:
    """An error in a text that the asker did not send, so that there is nothing to point at."""
    return Refusal(error.code, lead + error.message, error.hint)
