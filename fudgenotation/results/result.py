"""What a roll gives. These types are also its JSON, and pydantic derives the schema from them."""

from enum import StrEnum
from typing import Literal

from . import wording
from .record import Record

Factor = Literal[
    "capability",
    "support",
    "hindrance",
    "conditions",
    "wounds",
    "time",
    "effort",
    "luck",
    "modifier",
    "difficulty",
]
Mark = Literal["dropped", "rerolled", "exploded", "adjusted", "counted"]


class Verdict(StrEnum):
    """How an action against a target went. Each equals its string."""

    FAILURE = "failure"
    TIE = "tie"
    SUCCESS = "success"
    SUCCESS_WITH_STYLE = "success_with_style"


class Pool(Record):
    """Dice of one kind, in the order rolled: each one's face, what it adds, and its mark."""

    sides: int | Literal["F"]
    faces: tuple[int, ...]
    values: tuple[int, ...]
    marks: tuple[Mark | None, ...]


class Term(Record):
    """One addend of a side. `text` is how chat shows it, before its dice."""

    factor: Factor
    label: str | None
    value: int | float
    text: str
    dice: list[Pool]


class Side(Record):
    """The actor or the target. `total` is the sum of the terms, rounded down."""

    total: int
    word: str | None
    terms: list[Term]


class Outcome(Record):
    """Mysterious luck: how an action came out, and nothing that led to it."""

    total: int
    word: str | None
    verdict: Verdict | None
    comment: str | None
    line: str

    def __str__(self) -> str:
        return self.line

    def markdown(self) -> str:
        """The chat line as Markdown, in which users' text is inert."""
        return wording.markdown(self.line, self.word or str(self.total))


class Result(Outcome):
    """An action's outcome and how it came about. `text` is the expression as typed."""

    margin: int | None
    opposed: bool
    rolled: bool
    fatigue: int
    luck_points: int
    notes: list[str]
    actor: Side
    target: Side | None
    task: str | None
    ruleset: str
    text: str

    @property
    def faces(self) -> list[int]:
        """Every face in the order rolled; as `faces=`, they give this result again."""
        terms = self.actor.terms + (self.target.terms if self.target else [])
        return [face for term in terms for pool in term.dice for face in pool.faces]

    def mystery(self) -> Outcome:
        """The view that shows the outcome alone."""
        outcome = Outcome(self.total, self.word, self.verdict, self.comment, "")
        outcome.line = wording.outcome_line(outcome)
        return outcome
