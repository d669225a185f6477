"""What the bridge sends."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from fudgenotation.errors import Code, NotationError, Span, nearest
from fudgenotation.probability import OddsReport
from fudgenotation.results.record import Record
from fudgenotation.results.result import Outcome, Result
from fudgenotation.rulesets import CommaFactor, Ruleset

from .refusal import BridgeCode, Refusal
from .requests import RequestId, Role, Scope, Visibility


class LimitedRoll(Record):
    """A roll for someone who may see only its outcome, or only that it was made."""

    id: str
    by: str
    gm: bool
    speaker: str | None
    at: str
    visibility: Visibility
    amends: str | None
    result: Outcome | None


class WholeRoll(LimitedRoll):
    """A roll for someone who may see all of it."""

    result: Result
    amendment: str | None
    physical: bool
    before: str
    after: str


Roll = WholeRoll | LimitedRoll


class Shape(BaseModel):
    """Part of a message. Every field is always sent."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Answer(Shape):
    """The answer to the request with this `id`."""

    id: RequestId = None


class Problem(Shape):
    """Why something was refused."""

    code: BridgeCode | Code
    message: str
    span: Span | None
    hint: str | None

    @classmethod
    def of(cls, error: Refusal | NotationError) -> "Problem":
        """The problem that an exception tells of."""
        return cls(code=error.code, message=error.message, span=error.span, hint=error.hint)


class Error(Answer):
    """A refusal. Nothing changed."""

    type: Literal["error"] = "error"
    error: Problem


class Rung(Shape):
    """A value, the word that results use for it, and every word that stands for it."""

    value: int
    word: str
    words: list[str]


class CommaWord(Shape):
    """A word such as `rushed`."""

    word: str
    factor: CommaFactor
    value: int


class Rules(Shape):
    """What a client needs of the ruleset to offer its words."""

    name: str
    dice: str
    luck_point_cap: int
    ladder: list[Rung]
    comma_words: list[CommaWord]

    @classmethod
    def of(cls, rules: Ruleset) -> "Rules":
        """The summary of `rules`."""
        words = rules.ladder_words.values()
        offered: list[CommaWord] = []
        for word, factor, value in rules.comma_words.values():
            alike = [c.word for c in offered if (c.factor, c.value) == (factor, value)]
            if not nearest(word, alike):  # one spelling of favourable is enough
                offered.append(CommaWord(word=word, factor=factor, value=value))
        return cls(
            name=rules.name,
            dice=rules.dice,
            luck_point_cap=rules.luck_point_cap,
            ladder=[
                Rung(value=value, word=word, words=[w for w, v in words if v == value])
                for value, word in enumerate(rules.levels, rules.lowest)
            ],
            comma_words=offered,
        )


class TableInfo(Shape):
    """Which table this is."""

    id: str
    title: str


class Welcome(Answer):
    """Answers `hello`. `latest` is the newest roll that this client may see, or empty."""

    type: Literal["welcome"] = "welcome"
    protocol: Literal[1] = 1
    role: Role
    name: str | None
    seat_token: str
    table: TableInfo
    rules: Rules
    latest: str


class RollResult(Answer):
    """The asker's view of the rolls that a request made, and the inline rolls that it could not."""

    type: Literal["result"] = "result"
    roll: Roll
    more: list[Roll]
    errors: list[Problem]


class Rolled(Shape):
    """A roll made on another connection, or a replayed one."""

    type: Literal["rolled"] = "rolled"
    roll: Roll
    replay: bool


class History(Answer):
    """Rolls, oldest first, and whether there may be earlier ones."""

    type: Literal["history"] = "history"
    rolls: list[Roll]
    more: bool


class Odds(Answer):
    """Exact odds."""

    type: Literal["odds"] = "odds"
    odds: OddsReport


class Parsed(Answer):
    """The canonical text, and the syntax tree with each node's class as `node`."""

    type: Literal["parsed"] = "parsed"
    text: str
    tree: dict[str, Any]


class Macro(Answer):
    """A macro for another platform."""

    type: Literal["macro"] = "macro"
    text: str


class Notice(Answer):
    """Plain text for the asker alone."""

    type: Literal["notice"] = "notice"
    text: str


class Token(Answer):
    """A new token, and its link."""

    type: Literal["token"] = "token"
    token: str
    link: str


class NameInfo(Shape):
    """A saved name."""

    name: str
    text: str
    scope: Scope


class PoolInfo(Shape):
    """A pool of luck points. Its player is not told the numbers of a hidden one."""

    points: int | None
    size: int | None
    hidden: bool


class SeatInfo(Shape):
    """A player's seat, as the GM sees it."""

    name: str
    online: bool
    pool: PoolInfo | None
    modifier: int


class State(Answer):
    """The asker's names and pool; for the GM, also seats and links."""

    type: Literal["state"] = "state"
    names: list[NameInfo]
    pool: PoolInfo | None
    seats: list[SeatInfo] | None
    links: dict[Role, str] | None


class Changed(Shape):
    """The last `state` is out of date."""

    type: Literal["changed"] = "changed"


AnyAnswer = Annotated[
    Welcome
    | RollResult
    | Rolled
    | History
    | Odds
    | Parsed
    | Macro
    | Notice
    | Token
    | State
    | Changed
    | Error,
    Field(discriminator="type"),
]
