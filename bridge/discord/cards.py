"""Rolls and answers as cards that fit one message. In a card, users' text is inert."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fudgenotation.results import wording
from fudgenotation.results.lines import cut_line, escape_markdown
from fudgenotation.results.result import Outcome, Result
from fudgenotation.text import MINUS, one_line

from ..protocol.answers import Problem
from ..protocol.rolls import Roll, WholeRoll
from . import limits

_COLOURS = {
    "failure": 0xD9534F,
    "tie": 0xE0A526,
    "success": 0x3BA55D,
    "success_with_style": 0x3E8EDE,
}
_REFUSED = _COLOURS["failure"]
_FACES = {-1: f"` {MINUS} `", 0: "` 0 `", 1: "` + `"}
_MOST_FACES = 10  # of one pool, that are drawn as dice
_STARTS_A_BLOCK = re.compile(r"\s*(?:[-#]|\d+\.)")  # a list or a heading
_AROUND_A_FAULT = 150  # characters of the line that an error shows on either side


class Button(NamedTuple):
    """A button. Its `id` is all that the bot needs when it is pressed."""

    label: str
    id: str


class Card(NamedTuple):
    """One message. Only `text` is Markdown; `file` is attached if the text had to be cut."""

    text: str
    heading: str = ""
    footer: str = ""
    colour: int | None = None
    buttons: Sequence[Button] = ()
    file: str = ""


class _Piece(NamedTuple):
    """Plain text, and the markup on either side of it. Without text, just the markup."""

    text: str
    markup: str = ""


def length(text: str) -> int:
    """The length of `text` in UTF-16, which no way of counting characters exceeds."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, room: int) -> str:
    """`text`, or as much of it as fits `room` with an ellipsis."""
    fitting = text[:room].encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore")
    return cut_line(text, max(len(fitting), 1))


def _inert(text: str) -> str:
    guard = "\u200b" if _STARTS_A_BLOCK.match(one_line(text)) else ""
    return guard + escape_markdown(text)


def _fit(pieces: Iterable[_Piece], room: int) -> str:
    """The pieces as Markdown, cut where no markup is left open."""
    done = ""
    for text, markup in pieces:
        inert = _inert(text[:room])
        whole = f"{markup}{inert}{markup}" if text else markup
        if length(whole) >= room:  # one place is kept for an ellipsis
            left = room - 1 - 2 * len(markup)
            return f"{done}{markup}{cut(inert, left)}{markup}" if text and left > 0 else f"{done}…"
        done += whole
        room -= length(whole)
    return done


def _outcome(result: Outcome) -> str:
    return result.word or str(result.total)


def _with_dice(text: str, result: Outcome) -> Iterator[_Piece]:
    """Part of a result's line, with its plain Fudge dice drawn as boxes."""
    sides = filter(None, (result.actor, result.target)) if isinstance(result, Result) else ()
    for pool in (pool for side in sides for term in side.terms for pool in term.dice):
        if pool.sides == "F" and 0 < len(pool.faces) <= _MOST_FACES and not any(pool.marks):
            before, found, after = text.partition(wording.faces(pool))
            if found:
                yield _Piece(before)
                yield _Piece("", " ".join(_FACES[face] for face in pool.faces))
                text = after
    yield _Piece(text)


def _row(roll: Roll, room: int, *, with_name: bool, parting: str) -> str:
    """A roll, outcome first, with `parting` between the outcome and how it came about."""
    before, after = (roll.before, roll.after) if isinstance(roll, WholeRoll) else ("", "")
    lead = _fit([_Piece(f"{_who(roll)}: " * with_name + before.lstrip())], room // 3)
    if (result := roll.result) is None:
        return f"{lead}Rolled blind: only the GM sees it."
    summary = wording.summary(result) if isinstance(result, Result) else result.line
    how = result.line.removeprefix(summary).removeprefix(" · ")
    outcome = _outcome(result)
    pieces = [_Piece(outcome, "**"), _Piece(summary.removeprefix(outcome))]
    if how:
        pieces += [_Piece("", parting), *_with_dice(how, result)]
    if after.strip():
        pieces += [_Piece("", parting), _Piece(after.strip())]
    return lead + _fit(pieces, room - length(lead))


def _summary(rolls: Sequence[Roll]) -> str:
    """Many rolls as a count of their verdicts, and their outcomes in order."""
    verdicts = Counter(r.result.verdict for r in rolls if r.result and r.result.verdict)
    tally = ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in verdicts.most_common())
    first = f"**{len(rolls)} rolls**{tally and ': '}{tally}\n"
    room = (limits.CARD_LENGTH - len(first) - 1) // len(rolls) - len(" · ")
    outcomes = (_outcome(roll.result) if roll.result else "blind" for roll in rolls)
    return first + " · ".join(_fit([_Piece(outcome)], room) for outcome in outcomes)


def _who(roll: Roll) -> str:
    return f"{roll.speaker} ({roll.by})" if roll.speaker not in (None, roll.by) else roll.by


def of_rolls(rolls: Sequence[Roll], buttons: Sequence[Button] = ()) -> Card:
    """The card for one roll or several."""
    names = {*map(_who, rolls)}
    if len(rolls) > limits.ROWS:
        text = _summary(rolls)
    else:
        room = limits.CARD_LENGTH // len(rolls) - 1
        parting = "\n" if len(rolls) == 1 else " · "
        rows = (_row(roll, room, with_name=len(names) > 1, parting=parting) for roll in rolls)
        text = "\n".join(rows)
    verdicts = {roll.result and roll.result.verdict for roll in rolls}
    hidden = dict.fromkeys(roll.visibility for roll in rolls if roll.visibility != "public")
    return Card(
        text,
        heading=names.pop() if len(names) == 1 else "",
        footer=", ".join(f"{visibility} roll" for visibility in hidden),
        colour=_COLOURS.get(verdicts.pop() or "") if len(verdicts) == 1 else None,
        buttons=buttons,
    )


def of_notice(text: str, own_address: str = "") -> Card:
    """Plain text. Only the links to `own_address` stay links."""
    own_link = rf"({re.escape(own_address)}/tables/\w+/(?:overlay)?#token=[\w-]+)"
    pieces = []
    for line in text[: limits.CARD_LENGTH].splitlines():
        for place, part in enumerate(re.split(own_link, line) if own_address else [line]):
            pieces.append(_Piece("", f"<{part}>") if place % 2 else _Piece(part))
        pieces.append(_Piece("", "\n"))
    fitted = _fit(pieces, limits.CARD_LENGTH)
    return Card(fitted.rstrip(), file="" if fitted.endswith("\n") else text)


def of_problem(problem: Problem, line: str = "") -> Card:
    """A refusal, under the `line` that it is about, with the faulty part marked."""
    pieces = [_Piece(problem.message), _Piece("", "\n"), _Piece(problem.hint or "")]
    start, end = problem.span or (0, 0)
    if fault := line[start:end].strip():
        start = line.index(fault, start)
        end = start + len(fault)
        pieces[:0] = [
            _Piece(line[max(0, start - _AROUND_A_FAULT) : start]),
            _Piece(cut(fault, _AROUND_A_FAULT), "__"),
            _Piece(line[end : end + _AROUND_A_FAULT]),
            _Piece("", "\n"),
        ]
    return Card(_fit(pieces, limits.CARD_LENGTH).rstrip(), colour=_REFUSED)
