"""A roll, as it is stored and sent. A field that is added here needs a default."""

from typing import Literal

from fudgenotation.results.record import Record
from fudgenotation.results.result import Outcome, Result

from .fields import Visibility

RollChange = Literal["amend", "reroll", "take", "undo", "reveal"]


class LimitedRoll(Record, kw_only=True):
    """A roll for someone who may see only its outcome, or only that it was made."""

    id: str
    by: str
    gm: bool
    speaker: str | None = None
    at: str
    visibility: Visibility
    amends: str | None = None
    change: RollChange | None = None  # how it differs from the roll that it `amends`
    changed_by: str | None = None
    note: str | None = None
    foe: str | None = None
    asked: str | None = None
    result: Outcome | None


class WholeRoll(LimitedRoll, kw_only=True):
    """A roll for someone who may see all of it."""

    result: Result
    amendment: str | None = None
    physical: bool = False
    before: str = ""
    after: str = ""


Roll = WholeRoll | LimitedRoll
