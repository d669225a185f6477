"""Turns a chat command into the request that it means."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, cast

from fudgenotation.errors import NotationError
from fudgenotation.text import plain

from ..protocol import requests
from ..protocol.fields import Scope, Visibility
from .lines import FLAGS, Line

HELP = """\
/f Good+1[time] vs Fair ~ rolls. Leave out ~ to act without luck, or spend luck points with ~2lp.
/f gm, /f blind, /f self or /f mystery before the expression hides the roll.
/f? Good vs Great ~ gives the odds.
/f 3x Good ~ rolls three times, and /f again repeats your last roll.
/f amend +1[fudge point] adds to your last roll, with the same dice.
/f set Lockpicking = Good saves a name; /f unset Lockpicking forgets it; /f names lists them.
/f luck shows your luck points, and /f link your own link for another device.
On the table page, [[Good vs Fair ~]] is rolled in the middle of other text."""
GM_HELP = """
/f set table Door = Great shares a name, and /f set secret Troll = Superb keeps it from the players.
/f luck NAME 3 gives a pool, and /f luck NAME 3 hidden one whose size its player is not told.
/f luck NAME off ends a pool, and /f luck renew fills them all."""

Query = Literal["help", "names", "luck", "link"]


class Command(NamedTuple):
    """A request, whose own text starts at `offset` in the command."""

    request: requests.TableRequest | Query
    offset: int = 0


# The scope is in lower case, since Table Manners and Secret Door are names.
_SCOPE = r"(?:(?-i:(table|secret))\s+(?=[^=\s]))?"
_SET = re.compile(rf"set\s+{_SCOPE}([^=]*)=\s*", FLAGS)
_UNSET = re.compile(rf"unset\s+{_SCOPE}(.*)", FLAGS)
_AMEND = re.compile(r"amend(?![\w'])\s*", FLAGS)
_SOUNDS_SECRET = re.compile(r"(secret|hidden|private|gm)\s.*|.*\s(secret)\s*", FLAGS)
_POOL = re.compile(
    r"luck (?:(renew)(?: (.+))?|(.+?) ?([-+]\d{1,3})|(.+) (?:(\d{1,3})(?: (hidden|open))?|off))",
    FLAGS,
)


def read(line: Line, usual: Visibility, is_gm: bool, is_name: Callable[[str], bool]) -> Command:
    """What `line` asks for. `is_name` says whether a text starts with a name, which wins."""
    command = _keyword(line.text, is_gm, is_name)
    if command is None:
        visibility = line.visibility or usual
        return Command(requests.Roll(text=line.text, visibility=visibility, times=line.times or 1))
    request = command.request
    for option, value in (("visibility", line.visibility), ("times", line.times)):
        if value and not (isinstance(request, requests.Request) and hasattr(request, option)):
            message = "This command cannot be hidden or repeated."
            raise NotationError("syntax", message, (0, len(line.text)))
        if value:
            setattr(request, option, value)
    return command


def _keyword(text: str, is_gm: bool, starts_with_name: Callable[[str], bool]) -> Command | None:
    source = plain(text)
    words = " ".join(source.split())
    if words.lower() in ("", "help", "names", "luck"):
        return Command(cast(Query, words.lower() or "help"))
    if words.lower() == "again":
        return Command(requests.Again())
    if starts_with_name(source):
        return None
    if words.lower() == "link":
        return Command("link")
    if words.lower().startswith("admit "):
        return Command(requests.Admit(knock=words[6:]))
    if match := _AMEND.match(source):
        return Command(requests.Amend(text=text[match.end() :]), match.end())
    if match := _SET.match(source):
        scope = cast(Scope, match[1] or "seat")
        if is_gm and scope != "secret" and _SOUNDS_SECRET.fullmatch(match[2]):
            hint = "Write /f set secret NAME in lower case, or put all of the name in @{…}."
            message = "It is unclear whether this name is meant to be secret."
            raise NotationError("syntax", message, match.span(2), hint)
        saved = requests.SetName(name=match[2], text=text[match.end() :], scope=scope)
        return Command(saved, match.end())
    if match := _UNSET.match(source):
        return Command(requests.UnsetName(name=match[2], scope=cast(Scope, match[1] or "seat")))
    if match := _POOL.fullmatch(words):
        renew, whose, gets, points, seat, size, kind = match.groups()
        if renew:
            return Command(requests.RenewPools(seat=whose))
        if gets:
            return Command(requests.GivePoints(seat=gets, points=int(points)))
        hidden = kind.lower() == "hidden" if kind else None
        return Command(requests.SetPool(seat=seat, size=int(size) if size else None, hidden=hidden))
    if words.lower().partition(" ")[0] in ("set", "unset"):
        hint = "Write /f set Lockpicking = Good, or /f unset Lockpicking."
        raise NotationError("syntax", "This command is not complete.", (0, len(text)), hint)
    return None
