"""Makes a seat's rolls: how far each is hidden, and what it spends."""

import json
import time
from functools import lru_cache
from secrets import token_hex

from msgspec.structs import replace

from fudgenotation import inline
from fudgenotation import limits as notation_limits
from fudgenotation.dice.roll import roll_action
from fudgenotation.dice.source import GivenFaces, Source
from fudgenotation.errors import NotationError
from fudgenotation.results.result import Result
from fudgenotation.rules import formulas
from fudgenotation.rules.action import Action
from fudgenotation.rules.bind import bind
from fudgenotation.rules.factors import rolls_dice
from fudgenotation.rules.names import Names
from fudgenotation.syntax.parser import parse
from fudgenotation.text import fold

from .. import limits
from ..protocol import requests
from ..protocol.answers import Notice, WholeRoll
from ..protocol.refusal import Refusal
from ..protocol.requests import Visibility
from . import disclosure
from .state import TABLE, Effects, Recipe, Rolls, Seat, Table


class Turn:
    """The rolls of one request. Nothing is spent until its `effects` are applied."""

    __slots__ = ("last", "made", "names", "pool", "request", "seat", "table")

    def __init__(self, table: Table, seat: Seat, request: requests.Rolling) -> None:
        self.table = table
        self.seat = seat
        self.request = request
        self.names = table.names_for(seat, request.names)
        self.pool = seat.pool
        self.last = seat.last
        self.made: list[tuple[WholeRoll, bool]] = []

    def roll(self, text: str, asked: Visibility, times: int = 1) -> Effects:
        """Rolls `text`, with one dice budget for all the repeats."""
        action = bind(text, self.table.rules, self.names)
        source = Source()
        for _ in range(times):
            self._perform(action, asked, source)
        return self._effects()

    def enter(self, text: str, faces: list[int]) -> Effects:
        """Reads the GM's physical dice."""
        if self.seat.role != "gm":
            raise Refusal("forbidden", "Only the GM may enter physical dice.")
        source = GivenFaces(faces)
        self._perform(bind(text, self.table.rules, self.names), self.request.visibility, source)
        source.finish(text)
        return self._effects()

    def again(self, visibility: Visibility | None, times: int) -> Effects:
        """Rolls the last expression anew, no more openly than before unless the line says so."""
        last = self._last_roll()
        asked = visibility or (self.request.visibility if last.asked == "public" else last.asked)
        try:
            return self.roll(last.text, asked, times)
        except NotationError as error:
            raise Refusal(error.code, error.message, error.hint) from None  # no text to point at

    def inline(self, line: str) -> Effects:
        """Rolls each `[[expression]]`. Each roll carries the text that leads up to it."""
        source = Source()
        pieces = inline.pieces(
            line,
            self.table.rules,
            self.names,
            lambda action: self._perform(action, self.request.visibility, source),
        )
        errors = [piece.error for piece in pieces if piece.error]
        if errors and (not self.made or isinstance(self.request, requests.Preview)):
            raise errors[0]
        if not self.made:
            return Effects(Notice(text=""))
        rolls = (roll for roll, _ in self.made)
        between = ""
        for piece in pieces:
            if piece.result:
                roll = next(rolls)
                roll.before, between = between, ""
            else:
                between += piece.text
        roll.after = between
        return self._effects(
            json.dumps([error.to_dict() for error in errors[: limits.ROLLS_A_LINE]])
        )

    def amend(self, terms: str) -> Effects:
        """Adds `terms` to the last roll, under the names as they were then."""
        last = self._last_roll()
        if len(last.amendments) >= limits.AMENDMENTS:
            raise Refusal("limit", f"A roll is amended at most {limits.AMENDMENTS} times.")
        self.names = self.names.under(last.names)
        relayed = self.request.acting_as is not None
        amended = replace(last, amendments=[*last.amendments, terms], relayed=relayed)
        source = GivenFaces(last.faces)
        try:
            action = bind(last.text, self.table.rules, self.names, tuple(amended.amendments))
            if last.veiled or _hides_the_margin(last):
                _refuse_if_it_could_overflow(action)
            added_secrets = self._secrets(action) - set(map(fold, last.names))
            if added_secrets and last.visibility in disclosure.FOR_EVERYONE:
                amended.visibility = "gm"  # the two outcomes would differ by the secret
            self._veil(action, amended)
            self._make(action, amended, source)
            source.finish(terms)
        except NotationError as error:
            if error.code == "bad_faces":
                message, hint = "An amendment keeps the same dice.", "Add numbers or words only."
                raise NotationError("bad_faces", message, (0, len(terms)), hint) from None
            raise (error if error.span[1] <= len(terms) else error.at((0, len(terms)))) from None
        return self._effects()

    def _last_roll(self) -> Recipe:
        last = self.last
        # Speaking for a player must not open a roll that the player made for themself alone.
        if last is None or (
            self.request.acting_as and last.visibility == "self" and not last.relayed
        ):
            raise Refusal("bad_request", "You have no roll to repeat or amend yet.")
        return last

    def _perform(self, action: Action, asked: Visibility, source: Source) -> Result:
        if len(self.made) >= limits.ROLLS_A_LINE:
            raise NotationError("limit", f"A line makes at most {limits.ROLLS_A_LINE} rolls.")
        recipe = Recipe(
            text=action.text,
            asked=asked,
            visibility=asked,
            physical=type(source) is GivenFaces,
            relayed=self.request.acting_as is not None,
        )
        self._veil(action, recipe)
        if recipe.visibility == "mystery":
            recipe.modifier = self.seat.modifier
        return self._make(action, recipe, source)

    def _veil(self, action: Action, recipe: Recipe) -> None:
        """Hides the roll further where a hidden pool or a secret name would show."""
        secret = self._secrets(action)
        if secret or (action.luck_points and self.pool and self.pool.hidden):
            recipe.veiled = True
            if recipe.visibility == "public":
                bare_secret = secret and not any(map(rolls_dice, action.actor))
                recipe.visibility = "gm" if bare_secret else "mystery"

    def _secrets(self, action: Action) -> set[str]:
        if not action.names_used or self.seat.role != "gm":
            return set()
        shared = self.table.names.get(TABLE, {})
        return {key for key in action.names_used if key in shared and shared[key].scope == "secret"}

    def _make(self, action: Action, recipe: Recipe, source: Source) -> Result:
        if recipe.modifier:
            plus = (*recipe.amendments, f"{recipe.modifier:+}[hidden]")
            action = bind(recipe.text, self.table.rules, self.names, plus)
        if recipe.veiled and self.seat.role == "gm":
            # Everyone sees a comment, so it must not come out of a secret name.
            action = replace(action, comment=parse(recipe.text).comment)
        result = self._roll_and_spend(action, recipe, source)

        now = time.time_ns() // 1_000_000
        roll = WholeRoll(
            # The time in front keeps the index of ids appending; `at` tells it anyway.
            f"{now:011x}{token_hex(10)}",
            self.seat.name,
            self.seat.role == "gm",
            self.request.speaker or recipe.speaker,
            f"{_utc(now // 1000)}.{now % 1000:03}Z",
            recipe.visibility,
            recipe.roll or None,
            result,
            recipe.amendments[-1] if recipe.amendments else None,
            recipe.physical,
            "",
            "",
        )
        self.made.append((roll, recipe.veiled))
        recipe.roll, recipe.faces, recipe.speaker = roll.id, result.faces, roll.speaker
        if action.names_used:
            recipe.names = _definitions(self.names, action)
        self.last = recipe
        return result

    def _roll_and_spend(self, action: Action, recipe: Recipe, source: Source) -> Result:
        pool, points = self.pool, action.luck_points
        if points is None:
            return roll_action(action, source)
        available = pool.points + recipe.spent if pool else None
        if pool and available is not None:
            if pool.hidden and points.asked is not None:
                clipped = points._replace(asked=min(points.asked, available))
                action = replace(action, luck_points=clipped)
            elif not pool.hidden and points.asked is None and _hides_the_margin(recipe):
                message = "In a hidden roll, what ~lp takes from your pool would tell the margin."
                raise NotationError("bad_luck", message, points.span, "Say how many, as in ~2lp.")
        result = roll_action(action, source, available)
        # An amendment pays only for further points, and gives none back.
        further = max(0, result.luck_points - recipe.spent)
        recipe.spent += further
        self.pool = pool and pool._replace(points=pool.points - further)
        return result

    def _effects(self, errors: str = "[]") -> Effects:
        seat = self.seat
        entries = [disclosure.entry_for(roll, seat.id, veiled) for roll, veiled in self.made]
        after = Seat(seat.id, seat.role, seat.name, seat.token, seat.modifier, self.pool, self.last)
        return Effects(Rolls(entries, errors), (after, *entries))


@lru_cache(maxsize=1)
def _utc(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))


def _hides_the_margin(recipe: Recipe) -> bool:
    return recipe.visibility in ("mystery", "blind")


def _definitions(names: Names, action: Action) -> dict[str, str]:
    return dict(names.by_key[key] for key in action.names_used)


def _refuse_if_it_could_overflow(action: Action) -> None:
    """Otherwise, whether an amendment passes the limit would tell the hidden total."""
    parts = (*action.actor, *(action.target or ()))
    most = sum(max(map(abs, formulas.reach(part.formula))) for part in parts)
    if most > notation_limits.VALUE // 2:
        raise NotationError("limit", "These numbers are too large to amend in a hidden roll.")
