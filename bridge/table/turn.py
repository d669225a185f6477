"""Makes a seat's rolls, and counts what they spend."""

import time
from functools import lru_cache
from secrets import token_hex

from msgspec.structs import replace

from fudgenotation.dice.roll import roll_action
from fudgenotation.dice.source import GivenFaces, Source
from fudgenotation.errors import NotationError
from fudgenotation.inline import Piece, pieces
from fudgenotation.results.result import Result
from fudgenotation.rules.action import Action
from fudgenotation.rules.bind import bind
from fudgenotation.syntax.parser import parse
from fudgenotation.text import fold

from .. import limits
from ..protocol.answers import Problem
from ..protocol.fields import Visibility
from ..protocol.refusal import Refusal, unplaced
from ..protocol.rolls import WholeRoll
from . import disclosure, lines
from .asker import Asker, Effects, Made, OddsQuestion, tell
from .disclosure import Concealment
from .log import Selection
from .points import with_points
from .records import TABLE, Entry, Recipe


class Turn:
    """The rolls of one command. Nothing is spent until its effects are applied."""

    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self.table = asker.table
        self.seat = disclosure.as_known(asker.seat) if asker.is_previewing else asker.seat
        self.names = asker.names()
        self.made: list[Entry] = []

    def roll(self, text: str, asked: Visibility, times: int = 1) -> Effects:
        """Rolls `text`, with one dice budget for all the repeats."""
        action = bind(text, self.table.rules, self.names)
        if self.asker.is_previewing:
            self._conceal(action, Concealment(asked, False))
            return self.odds(text)
        for _ in range(times):
            self._perform(action, asked, self.asker.output.source)
        return self._effects()

    def odds(self, text: str) -> Effects:
        """Odds by what the asker knows: no hidden modifier, and no hidden pool."""
        seat, rules = self.seat, self.table.rules
        bind(text, rules, self.names)  # a refused text is an error, also in a preview
        pool = seat.pool.points if seat.pool and not seat.hides_pool else None
        return Effects(OddsQuestion(text, rules, self.names, pool, self.asker.is_previewing))

    def enter(self, text: str, asked: Visibility, faces: list[int]) -> Effects:
        """Reads the GM's physical dice."""
        self.asker.must_be_gm("enter physical dice")
        source = GivenFaces(faces)
        self._perform(bind(text, self.table.rules, self.names), asked, source)
        source.finish(text)
        return self._effects()

    def again(self, visibility: Visibility | None, times: int) -> Effects:
        """Rolls the last expression anew, no more openly than before unless the line says so."""
        last, recipe = self._last_roll()
        asked = visibility or disclosure.narrower(recipe.asked, self.asker.given.visibility)
        try:
            return self.roll(last.whole.result.text, asked, times)
        except NotationError as error:
            raise unplaced(error) from None

    def inline(self, line: str, asked: Visibility) -> Effects:
        """Rolls each `[[expression]]`. Each roll carries the text that leads up to it."""
        source = self.asker.output.source
        found = pieces(
            line, self.table.rules, self.names, lambda action: self._perform(action, asked, source)
        )
        errors = [piece.error for piece in found if piece.error]
        if errors and (not self.made or self.asker.is_previewing):
            raise errors[0]
        if not self.made:
            return tell("")
        rolls = (entry.whole for entry in self.made)
        between = ""
        for piece in found:
            if piece.result:
                roll = next(rolls)
                roll.before, between = between, ""
            else:
                self._refuse_showing(piece)
                between += piece.text
        roll.after = between
        return self._effects(tuple(map(Problem.of, errors[: limits.ROLLS_A_REQUEST])))

    def _refuse_showing(self, piece: Piece) -> None:
        """A roll that was not understood is shown as text, unless it may have held a secret."""
        if "[[" not in piece.text and "]]" not in piece.text:
            return
        shared = self.table.names.get(TABLE, {}).values()
        has_secrets = self.asker.is_gm and any(name.scope == "secret" for name in shared)
        if has_secrets or lines.sounds_private(piece.text.lstrip("[ ")):
            unpaired = NotationError("syntax", "These brackets are not a pair.", piece.span)
            raise piece.error or unpaired

    def amend(self, terms: str, visibility: Visibility | None) -> Effects:
        """Adds `terms` to the last roll, under the names as they were then."""
        last, recipe = self._last_roll()
        before = last.whole
        wish = visibility or self.asker.given.visibility
        if wish not in ("public", before.visibility) and before.visibility == "public":
            hint = "Write /f public amend to add to it in the open."
            raise Refusal("bad_request", "An amendment is as public as its roll.", hint)
        if len(recipe.amendments) >= limits.AMENDMENTS:
            raise Refusal("limit", f"A roll is amended at most {limits.AMENDMENTS} times.")
        secret = self._secrets(bind("0", self.table.rules, self.names, (terms,)))
        self.names = self.names.under(recipe.names or {})
        amendments = (*recipe.amendments, terms)
        try:
            action = bind(before.result.text, self.table.rules, self.names, amendments)
            hiding = Concealment(before.visibility, last.limited is not None)
            if secret and hiding.visibility in disclosure.FOR_EVERYONE:
                hiding = Concealment("gm", True)  # the two outcomes would differ by the secret
            hiding = self._conceal(action, hiding)
            if self.asker.is_previewing:
                return tell("")
            source = GivenFaces(before.result.faces)
            self._make(action, replace(recipe, amendments=amendments), hiding, source, last)
            source.finish(terms)
        except NotationError as error:
            raise (error if error.span[1] <= len(terms) else error.at((0, len(terms)))) from None
        return self._effects()

    def _last_roll(self) -> tuple[Entry, Recipe]:
        speaker = self.asker.given.speaker
        for entry in self.table.log.newest_first(Selection(self.seat.id, ())):
            is_speakers = speaker is None or fold(entry.whole.speaker or "") == fold(speaker)
            if is_speakers and disclosure.view(entry, self.asker.viewer):
                if entry.recipe is None:
                    break
                return entry, entry.recipe
        raise Refusal("bad_request", "You have no roll to repeat or amend yet.")

    def _secrets(self, action: Action) -> bool:
        return bool(disclosure.secrets_among(action.names_used, self.table, self.seat))

    def _conceal(self, action: Action, asked: Concealment) -> Concealment:
        return disclosure.conceal(action, self.seat, asked, self._secrets(action))

    def _perform(self, action: Action, asked: Visibility, source: Source) -> Result:
        hiding = self._conceal(action, Concealment(asked, False))
        recipe = Recipe(asked, modifier=disclosure.hidden_modifier(action, self.seat, hiding))
        return self._make(action, recipe, hiding, source, None)

    def _make(
        self, action: Action, recipe: Recipe, hiding: Concealment, source: Source, of: Entry | None
    ) -> Result:
        seat = self.seat
        self.asker.output.count(action)
        if recipe.modifier:
            plus = (*recipe.amendments, f"{recipe.modifier:+}[hidden]")
            action = bind(action.text, self.table.rules, self.names, plus)
        if hiding.veiled and self.asker.is_gm:
            # Everyone sees a comment, so it must not come out of a secret name.
            action = replace(action, comment=parse(action.text).comment)
        available = seat.pool.points + recipe.spent if seat.pool else None
        result = roll_action(action, source, available, clip=seat.hides_pool)
        # An amendment pays only for further points, and gives none back.
        if further := max(0, result.luck_points - recipe.spent):
            self.seat = with_points(seat, -further)
            recipe = replace(recipe, spent=recipe.spent + further)
        if action.names_used:
            recipe = replace(recipe, names=dict(self.names.by_key[k] for k in action.names_used))

        now = time.time_ns() // 1_000_000
        roll = WholeRoll(
            # The time in front keeps the index of ids appending; `at` tells it anyway.
            id=f"{now:011x}{token_hex(10)}",
            by=seat.name,
            gm=seat.role == "gm",
            speaker=self.asker.given.speaker or (of and of.whole.speaker),
            at=f"{_utc(now // 1000)}.{now % 1000:03}Z",
            visibility=hiding.visibility,
            amends=of and of.whole.id,
            result=result,
            amendment=recipe.amendments[-1] if of else None,
            physical=of.whole.physical if of else type(source) is GivenFaces,
        )
        limited = disclosure.limited_view(roll) if hiding.veiled else None
        first = of and (of.first or of.whole.id)
        self.made.append(Entry(seat.id, self.asker.viewer.circle, first, roll, limited, recipe))
        return result

    def _effects(self, errors: tuple[Problem, ...] = ()) -> Effects:
        seat = self.seat if self.seat.used else replace(self.seat, used=True)
        changed = () if seat is self.asker.seat else (seat,)
        return Effects(Made(self.made, errors), (*changed, *self.made))


@lru_cache(maxsize=1)
def _utc(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
