"""Reads a chat line into the command that it means."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, cast

from fudgenotation.errors import NotationError
from fudgenotation.inline import check_length
from fudgenotation.text import plain, quoted

from .. import limits
from ..protocol import requests
from ..protocol.requests import Scope, Visibility

HELP = """\
/f Good+1[time] vs Fair ~ rolls. Leave out ~ to act without luck, or spend luck points with ~2lp.
/f gm, /f blind, /f self or /f mystery before the expression hides the roll.
/f? Good vs Great ~ gives the odds.
/f 3x Good ~ rolls three times, and /f again repeats your last roll.
/f amend +1[fudge point] adds to your last roll, with the same dice.
/f set Lockpicking = Good saves a name; /f unset Lockpicking forgets it; /f names lists them.
/f luck shows your luck points.
On the table page, [[Good vs Fair ~]] is rolled in the middle of other text."""
GM_HELP = """
/f set table Door = Great shares a name, and /f set secret Troll = Superb keeps it from the players.
/f luck NAME 3 gives a pool, and /f luck NAME 3 hidden one whose size its player is not told.
/f luck NAME off ends a pool, and /f luck renew fills them all."""


class RollLine(NamedTuple):
    """An expression that starts at `offset` in the line; None to repeat the last roll."""

    text: str | None
    offset: int
    visibility: Visibility | None
    times: int


class OddsLine(NamedTuple):
    """`/f? EXPR`."""

    text: str
    offset: int


class AmendLine(NamedTuple):
    """`/f amend +1`."""

    text: str
    offset: int


class NameLine(NamedTuple):
    """`/f set X = EXPR`."""

    request: requests.SetName
    offset: int


Simple = Literal["help", "names", "luck", "inline"]
Command = RollLine | OddsLine | AmendLine | NameLine | requests.Request | Simple

_FLAGS = re.IGNORECASE | re.DOTALL | re.ASCII
_PREFIX = re.compile(
    r"\s*(?:/(gmroll|gmr|br|sr)|/(?:fudge|f|roll|r)|!roll)(\?|(?![a-z]))\s*", _FLAGS
)
_SHORTHAND: dict[str, Visibility] = {"gmroll": "gm", "gmr": "gm", "br": "blind", "sr": "self"}
_OPTION = re.compile(r"\s*(?:(public|gm|blind|self|mystery)(?!\S)|(\d{1,9})\s*x)\s*", _FLAGS)
_AMEND = re.compile(r"amend(?![\w'])\s*", _FLAGS)
# The scope is in lower case, since Table Manners and Secret Door are names.
_SET = re.compile(r"set\s+(?:(?-i:(table|secret))\s+(?=[^=\s]))?([^=]*)=\s*", _FLAGS)
_UNSET = re.compile(r"unset\s+(?:(?-i:(table|secret))\s+(?=\S))?(.*)", _FLAGS)
_POOL = re.compile(r"luck (?:(renew)(?: (.+))?|(.+) (?:(\d{1,3})(?: (hidden|open))?|off))", _FLAGS)
_LEADING_WORDS = re.compile(r"(?:(?!\b(?:vs|versus|with|despite)\b)[^-+*/%~,&#()\[\]=])*", _FLAGS)


def read(line: str, bare: bool, is_known: Callable[[str], bool]) -> Command:
    """The command in `line`. `is_known` tells names and ladder words, which may look like one."""
    check_length(line)
    source = plain(line)
    prefix = _PREFIX.match(source)
    if prefix is None and (not bare or "[[" in source):
        return "inline"
    start = prefix.end() if prefix else len(source) - len(source.lstrip())
    if prefix and prefix[2]:
        return OddsLine(line[start:], start)
    words = " ".join(source[start:].split())
    if words.lower() in ("", "help", "names", "luck"):
        return cast(Simple, words.lower() or "help")

    def names_something(position: int) -> bool:
        leading = _LEADING_WORDS.match(source, position)
        return leading is not None and is_known(leading[0])

    if not names_something(start) and (command := _keyword(line, source, start, words)):
        return command
    visibility = _SHORTHAND[prefix[1].lower()] if prefix and prefix[1] else None
    times = None
    while option := _OPTION.match(source, start):
        if option[1] and names_something(start):  # such as Blind Fighting
            if names_something(option.end()):
                hint = f"Write @{{…}} around the name that you mean, after {option[1]} or with it."
                message = f"{quoted(option[1])} could hide this roll, or be part of a name."
                raise NotationError("syntax", message, option.span(1), hint)
            break
        if visibility if option[1] else times:
            raise NotationError("syntax", "The line already says this.", option.span())
        if option[1]:
            visibility = cast(Visibility, option[1].lower())
        elif not 1 <= (times := int(option[2])) <= limits.ROLLS_A_LINE:
            message = f"A line makes from 1 to {limits.ROLLS_A_LINE} rolls."
            raise NotationError("limit", message, option.span(2))
        start = option.end()
    again = source[start:].strip().lower() == "again"
    return RollLine(None if again else line[start:], start, visibility, times or 1)


def _keyword(line: str, source: str, start: int, words: str) -> Command | None:
    def scope(match: re.Match[str]) -> Scope:
        return cast(Scope, match[1] or "seat")

    if match := _AMEND.match(source, start):
        return AmendLine(line[match.end() :], match.end())
    if match := _SET.match(source, start):
        saved = requests.SetName(name=match[2], text=line[match.end() :], scope=scope(match))
        return NameLine(saved, match.end())
    if match := _UNSET.match(source, start):
        return requests.UnsetName(name=match[2], scope=scope(match))
    if match := _POOL.fullmatch(words):
        renew, whose, seat, size, kind = match.groups()
        if renew:
            return requests.RenewPools(seat=whose)
        hidden = (kind or "").lower() == "hidden"
        return requests.SetPool(seat=seat, size=int(size) if size else None, hidden=hidden)
    if words.lower().partition(" ")[0] in ("set", "unset"):
        hint = "Write /f set Lockpicking = Good, or /f unset Lockpicking."
        raise NotationError("syntax", "This command is not complete.", (start, len(line)), hint)
    return None
