"""Carries out a chat message, which may hold several commands."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import assert_never

from pydantic import ValidationError

from fudgenotation.errors import NotationError, Span
from fudgenotation.text import fold

from ..protocol import answers, requests
from ..protocol.decoding import malformed
from ..protocol.fields import NAME_LENGTH, Visibility
from ..protocol.refusal import Refusal, shifted
from . import chat, disclosure, guide, lines, names, points, running_text, seats
from .asker import Asker, Effects, Made, OddsQuestion, tell
from .turn import Turn
from .viewers import NO_ADDRESS

Handler = Callable[[Asker, requests.TableRequest], Effects]

_NAME_ENDS = re.compile(r"[^\w\s']|\b(?:vs|versus|with|despite)\b|$", re.IGNORECASE)


def starts_with_name(asker: Asker, text: str) -> bool:
    """Whether the first value in `text` is a name or ladder word that the asker knows."""
    names, ladder = asker.names(), asker.table.rules.ladder_words
    traits = names.playing.traits.by_key if names.playing else {}
    for end in _NAME_ENDS.finditer(text[: 2 * NAME_LENGTH]):
        key = fold(text[: end.start()])
        if key in names.by_key or key in ladder or key in traits:
            return True
        if end[0] == ":" and key in names.characters:
            return True
    return False


def carry_out(asker: Asker, request: requests.Typed, handle: Handler) -> Effects:
    """Carries out all of the message's commands, or none."""
    if request.audience == "everyone":
        return _in_the_open(asker, request, handle)
    return _all_or_none(asker, request, handle)


def _in_the_open(asker: Asker, request: requests.Typed, handle: Handler) -> Effects:
    """Everyone reads this answer, so it may not quote a hidden line or tell what the GM knows."""
    is_private = asker.is_gm or request.visibility != "public" or lines.may_be_private(request.text)
    try:
        effects = _all_or_none(asker, request, handle)
    except (NotationError, Refusal) as error:
        if not is_private:
            raise
        hint = "The table page tells you why."
        raise Refusal(error.code, "That was refused, and nothing was rolled.", hint) from None
    if is_private and not isinstance(effects.answer, Made):
        return effects._replace(answer=answers.Notice(text="The answer to that is private."))
    return effects


def _all_or_none(asker: Asker, request: requests.Typed, handle: Handler) -> Effects:
    spans = lines.split(request.text, request.bare)
    if len(spans) == 1:
        effects = _command(asker, request, spans[0], request.visibility, handle)[0]
    else:  # a later command may need the roll of an earlier one, so even a preview makes them
        draft = replace(asker, table=asker.table.draft(), is_previewing=False)
        effects = _commands(draft, request, spans, handle)
    if asker.is_previewing and not isinstance(effects.answer, OddsQuestion):
        return tell("")
    return effects


def _commands(asker: Asker, request: requests.Typed, spans: list[Span], handle: Handler) -> Effects:
    done: list[Effects] = []
    last_visibility = request.visibility
    for span in spans:
        # A later line could be refused for want of points, and would take unlucky dice with it.
        if asker.output.dice_set_a_price and asker.seat.pool and not asker.seat.hides_pool:
            raise NotationError("syntax", "~lp against dice must end its message.", span)
        usual = request.visibility
        if not lines.has_prefix(request.text[slice(*span)]):  # it may belong to a hidden line
            usual = disclosure.narrower(usual, last_visibility)
        effects, last_visibility = _command(asker, request, span, usual, handle)
        if isinstance(effects.answer, OddsQuestion):
            raise NotationError("syntax", "Ask for odds in a message of their own.", span)
        for change in effects.changes:
            asker.table.apply(change)
        asker.seat = asker.table.seats.get(asker.seat.id, asker.seat)
        done.append(effects)
    return combined(done)


def combined(all_effects: list[Effects]) -> Effects:
    """Several commands' effects, under one answer."""
    made = [e.answer for e in all_effects if isinstance(e.answer, Made)]
    said = (
        e.answer.notice if isinstance(e.answer, Made) else getattr(e.answer, "text", "")
        for e in all_effects
    )
    notice = "\n".join(filter(None, said))
    entries = [entry for each in made for entry in each.entries]
    errors = tuple(error for each in made for error in each.errors)
    return Effects(
        Made(entries, errors, notice) if made else answers.Notice(text=notice),
        tuple(change for effects in all_effects for change in effects.changes),
        tuple(knock for effects in all_effects for knock in effects.turned_away),
    )


def _command(
    asker: Asker, request: requests.Typed, span: Span, usual: Visibility, handle: Handler
) -> tuple[Effects, Visibility]:
    offset, is_name = span[0], partial(starts_with_name, asker)
    try:
        line = lines.read(request.text[slice(*span)].rstrip("\r\n"), request.bare, is_name)
        offset += line.offset
        is_heard = (line.visibility or usual) in disclosure.FOR_EVERYONE
        if is_heard and (line.kind != "text" or "[[" in line.text):
            lines.refuse_hiding_midway(line)
        if line.kind == "text":
            effects = running_text.roll(asker, line.text, line.visibility or usual)
        elif line.kind == "odds":
            effects = Turn(asker).odds(line.text)
        else:
            meant, start = chat.read(asker, line, usual, is_name)
            offset += start
            effects = _tell(asker, meant) if isinstance(meant, str) else handle(asker, meant)
    except NotationError as error:
        raise shifted(error, offset) from None
    except ValidationError as error:
        raise malformed(error) from None
    if isinstance(effects.answer, answers.Sheets):  # a chat shows text
        effects = effects._replace(answer=answers.Notice(text=effects.answer.text))
    if isinstance(effects.answer, OddsQuestion):
        effects = Effects(effects.answer._replace(offset=offset))
    return effects, line.visibility or usual


def _tell(asker: Asker, query: chat.Query) -> Effects:
    match query:
        case "help":
            return tell(guide.help_text(asker))
        case "names":
            return names.describe_names(asker)
        case "luck":
            return points.describe_pools(asker)
        case "link":
            if isinstance(asker.given, requests.Typed) and asker.given.audience == "everyone":
                raise Refusal("forbidden", "A link is not shown where everyone reads it.")
            if asker.around.url == NO_ADDRESS:
                raise Refusal("bad_request", "This table is in a browser, so it has no links.")
            return tell(f"Keep this link to yourself: {seats.own_link(asker)}")
        case _:
            assert_never(query)
