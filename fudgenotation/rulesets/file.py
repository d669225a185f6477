"""Reads and validates a table's own ruleset."""

import math
import tomllib
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from ..errors import NotationError, RulesetError, nearest
from ..rules.bind import bind
from ..syntax.parser import is_word, parse
from ..text import fold, quoted
from . import COMMA_FACTORS, SHIPPED, Ruleset, Settings, extend, shipped_settings


def _readable(word: str) -> str:
    """Refuses a word that would not parse back as itself, wherever a word may stand."""
    if len(word) <= 60 and word.isprintable() and is_word(word):
        return word.strip()
    raise ValueError(
        f"the notation could not read {quoted(word)} back. A word is up to 60 letters and spaces, "
        "holds no vs, with or despite, and does not look like dice"
    )


def _whole_or_unlimited(cap: float) -> float:
    if cap != math.inf and not cap.is_integer():
        raise ValueError("a cap is a whole number, or inf for none")
    return cap


Readable = Annotated[str, AfterValidator(_readable)]
Small = Annotated[int, Field(ge=-1000, le=1000)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Ladder(_Table):
    lowest: Small
    level: Annotated[list[Readable], Field(min_length=1, max_length=100)]
    columns: dict[str, list[Readable]] = {}
    aliases: dict[Readable, Small] = {}


class _Verdicts(_Table):
    ties: Literal["opposed", "always"]
    style: Annotated[int, Field(ge=0)] = 0


class _Aid(_Table):
    threshold: Small
    cap: Annotated[float, Field(ge=0), AfterValidator(_whole_or_unlimited)]


class _LuckPoints(_Table):
    cap: Annotated[int, Field(ge=0, le=1000)]


class _File(_Table):
    name: Annotated[str, Field(min_length=1, max_length=60)]
    dice: str
    always_roll: bool
    ladder: _Ladder
    conditions: dict[Readable, Small]
    wounds: dict[Readable, Annotated[int, Field(ge=-1000, le=0)]]
    time: dict[Readable, Small]
    time_multiples: dict[Annotated[str, Field(pattern=r"^[1-9][0-9]{0,8}$")], Small]
    verdicts: _Verdicts
    support: _Aid
    hindrance: _Aid
    luck_points: _LuckPoints


def read_ruleset(source: str, default_name: str) -> Ruleset:
    """The ruleset that the TOML text `source` describes. Raises `RulesetError`."""
    try:
        own = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        hint = 'It takes plain spaces, and straight quotes around words such as "très bon".'
        raise RulesetError(f"This is not valid TOML: {error}. {hint}") from None
    parent = own.pop("extends", None)
    base: Settings
    if parent is None:
        base = shipped_settings("fudge") | {factor: {} for factor in COMMA_FACTORS}
        del base["ladder"]
    elif fold(str(parent)) in SHIPPED:
        base = shipped_settings(fold(parent))
    else:
        raise RulesetError(f"extends: {parent!r} is not a shipped ruleset. Use fudge or fate.")
    if own.get("name") in SHIPPED:
        raise RulesetError("name: fudge and fate are taken, and every result names its ruleset.")
    name = f"{default_name} (own)" if default_name in SHIPPED else default_name
    return validate(extend(base, {"name": name} | own))


def validate(settings: Settings) -> Ruleset:
    """The ruleset for complete `settings`, if they make sense."""
    try:
        file = _File.model_validate(settings)
    except ValidationError as error:
        raise RulesetError("\n".join(_causes(error))) from None
    ladder = file.ladder
    columns = {"ladder.level": ladder.level}
    columns |= {f"ladder.columns.{name}": words for name, words in ladder.columns.items()}
    for key, words in columns.items():
        if len(words) != len(ladder.level):
            raise RulesetError(f"{key}: {len(words)} words for {len(ladder.level)} rungs.")
    if "Level" in ladder.columns:
        raise RulesetError("ladder.columns.Level: that column is ladder.level.")
    _one_meaning_each(
        [(key, w, v) for key, words in columns.items() for v, w in enumerate(words, ladder.lowest)]
        + [("ladder.aliases", word, value) for word, value in ladder.aliases.items()]
    )
    _one_meaning_each(
        (factor, word, f"{factor} {value}")
        for factor in COMMA_FACTORS
        for word, value in getattr(file, factor).items()
    )
    ruleset = Ruleset(file.model_dump())
    _check_usual_dice(ruleset)
    return ruleset


def _causes(error: ValidationError) -> Iterable[str]:
    for problem in error.errors():
        key = ".".join(str(step) for step in problem["loc"] if step != "[key]")
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            tables = (_File, _Ladder, _Verdicts, _Aid)
            meant = nearest(str(problem["loc"][-1]), (k for t in tables for k in t.model_fields))
            cause = "unknown key" + (f". Check the spelling and place of {meant}" if meant else "")
        yield f"{key}: {cause[0].lower()}{cause[1:]}."


def _one_meaning_each(words: Iterable[tuple[str, str, object]]) -> None:
    meanings: dict[str, object] = {}
    for key, word, meaning in words:
        if (first := meanings.setdefault(fold(word), meaning)) != meaning:
            raise RulesetError(f"{key}: {quoted(word)} stands for both {first} and {meaning}.")


def _check_usual_dice(ruleset: Ruleset) -> None:
    try:
        usual = parse(ruleset.dice)
        if usual.target or "~" in str(usual):
            raise RulesetError("dice: write the dice alone, such as 4dF or d6-d6.")
        bind("~", ruleset)
    except NotationError as error:
        raise RulesetError(f"dice: {error.message}") from None
