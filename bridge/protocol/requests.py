"""What clients send."""

import json
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from fudgenotation.text import fold, one_line

from .. import limits
from .refusal import Refusal

Role = Literal["gm", "player", "overlay"]
Visibility = Literal["public", "mystery", "gm", "blind", "self"]
Scope = Literal["seat", "table", "secret"]


def _tidy(name: str) -> str:
    name = " ".join(one_line(name).split())
    if not fold(name):
        raise ValueError("a name cannot be blank")
    return name


RequestId = Annotated[str, Field(max_length=100)] | Annotated[int, Field(ge=0, lt=2**53)] | None
Person = Annotated[str, StringConstraints(max_length=60), AfterValidator(_tidy)]
NameText = Annotated[str, StringConstraints(max_length=100)]
Points = Annotated[int, Field(ge=0, le=1000)]


class Request(BaseModel):
    """Any request. The GM may send one `as` a player."""

    model_config = ConfigDict(extra="forbid", strict=True)

    id: RequestId = None
    acting_as: Person | None = Field(default=None, alias="as")


class Hello(Request):
    """Joins a table; the first message on a socket."""

    type: Literal["hello"] = "hello"
    token: str
    name: Person | None = None
    since: str | None = None


class Parse(Request):
    """Asks for the canonical text and the syntax tree."""

    type: Literal["parse"] = "parse"
    text: str


class WithNames(Request):
    """A text, and names that hold for this request alone."""

    text: str
    names: Annotated[dict[NameText, str | int], Field(max_length=limits.REQUEST_NAMES)] | None = (
        None
    )


class Rolling(WithNames):
    """A request that may roll."""

    visibility: Visibility = "public"
    speaker: Person | None = None


class Roll(Rolling):
    """Rolls one expression. Only the GM may give `faces`."""

    type: Literal["roll"] = "roll"
    faces: list[int] | None = None


class Chat(Rolling):
    """A raw chat line. With `bare`, it needs no /f."""

    type: Literal["chat"] = "chat"
    bare: bool = False


class Preview(Rolling):
    """Checks a chat line, and gives the odds of a roll."""

    type: Literal["preview"] = "preview"
    bare: bool = False


class Odds(WithNames):
    """Asks for exact odds."""

    type: Literal["odds"] = "odds"


class Roll20(WithNames):
    """Asks for a native Roll20 macro."""

    type: Literal["roll20"] = "roll20"


class History(Request):
    """Asks for the rolls before one, or the latest."""

    type: Literal["history"] = "history"
    before: str | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class State(Request):
    """Asks for names and the pool, and for the GM, seats and links. Subscribes to `changed`."""

    type: Literal["state"] = "state"


class SetName(Request):
    """Saves a trait, macro, task or action."""

    type: Literal["set_name"] = "set_name"
    name: str
    text: str
    scope: Scope = "seat"


class UnsetName(Request):
    """Forgets a name."""

    type: Literal["unset_name"] = "unset_name"
    name: str
    scope: Scope = "seat"


class GmOnly(Request):
    """A request that only the GM may send."""


class SetPool(GmOnly):
    """Gives a seat a pool of luck points, or takes it away."""

    type: Literal["set_pool"] = "set_pool"
    seat: str
    size: Points | None
    points: Points | None = None
    hidden: bool = False


class RenewPools(GmOnly):
    """Fills one seat's pool, or all."""

    type: Literal["renew_pools"] = "renew_pools"
    seat: str | None = None


class SetModifier(GmOnly):
    """Sets the hidden modifier of a seat's mystery rolls."""

    type: Literal["set_modifier"] = "set_modifier"
    seat: str
    modifier: Annotated[int, Field(ge=-1000, le=1000)]


class FreeSeat(GmOnly):
    """Frees a seat's name, and closes its connections."""

    type: Literal["free_seat"] = "free_seat"
    seat: str


class ReplaceToken(GmOnly):
    """Replaces a role's token, or one seat's."""

    type: Literal["replace_token"] = "replace_token"
    role: Role
    seat: Person | None = None


AnyRequest = Annotated[
    Hello
    | Roll
    | Chat
    | Preview
    | Odds
    | Parse
    | Roll20
    | History
    | State
    | SetName
    | UnsetName
    | SetPool
    | RenewPools
    | SetModifier
    | FreeSeat
    | ReplaceToken,
    Field(discriminator="type"),
]
_validate = TypeAdapter[Request](AnyRequest).validator.validate_json


def decode(message: bytes) -> Request:
    """The request in a message. Raises `Refusal`."""
    if len(message) > limits.MESSAGE_BYTES:
        raise too_large()
    try:
        request: Request = _validate(message)
    except ValidationError as error:
        raise malformed(error) from None
    return request


def too_large() -> Refusal:
    """The refusal of a message past the size limit."""
    return Refusal("limit", f"A message holds at most {limits.MESSAGE_BYTES // 1024} KiB.")


def malformed(error: ValidationError) -> Refusal:
    """The first thing wrong with a request, as a refusal."""
    problem = error.errors(include_url=False, include_input=False)[0]
    cause = problem["msg"].removeprefix("Value error, ")
    if problem["type"].startswith("union_tag"):
        cause = 'A request needs a known "type", such as "hello" or "roll"'
    elif field := ".".join(map(str, problem["loc"][-2:] if problem["loc"] else ())):
        cause = f"{field[:100]}: {cause}"
    return Refusal("bad_request", one_line(f"{cause}."), "The schema is at /schema.json.")


def id_of(message: bytes) -> RequestId:
    """The id of a message that could not be decoded, so that its error can still name it."""
    try:
        return Request(id=json.loads(message)["id"]).id
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
