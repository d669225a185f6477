"""Makes a seat's new rolls."""

from typing import NamedTuple

from msgspec.structs import replace

from fudgenotation.dice.roll import roll_action
from fudgenotation.dice.source import GivenFaces, Source
from fudgenotation.errors import NotationError
from fudgenotation.results.result import Amendment, Result
from fudgenotation.rules.action import Action, rival_of
from fudgenotation.rules.bind import bind, parse_among
from fudgenotation.rules.names import NO_NAMES, Names, Rival
from fudgenotation.rules.sides import NO_LAST_ROLL
from fudgenotation.text import fold

from ..protocol import play
from ..protocol.fields import Visibility
from ..protocol.refusal import Refusal, unplaced
from ..protocol.rolls import WholeRoll
from . import casting, disclosure, finding, truth
from .asker import Asker, Effects, OddsQuestion, tell
from .disclosure import Concealment
from .ledger import Ledger, new_id_and_time
from .records import Recipe


class Attempt(NamedTuple):
    """A roll that has passed every check of its text. `known` is all that its roller knows."""

    text: str
    known: Action
    names: Names
    recipe: Recipe
    ask: str | None = None
    speaker: str | None = None


def further(terms: str) -> tuple[Amendment, ...]:
    """The terms of /f again or /f answer, as a roll's first amendments."""
    return (Amendment(terms),) if terms.strip() else ()


class Turn:
    """The new rolls of one command."""

    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self.table = asker.table
        self.ledger = Ledger(asker)

    def prepare(
        self, text: str, asked: Visibility, terms: str = "", names: Names | None = None
    ) -> Attempt:
        """Binds `text`, with further `terms`, and settles who is in it."""
        names, recipe = names or self.asker.names(), Recipe(asked, further=terms)
        try:
            try:
                known = self._bind(text, names, terms)
            except NotationError as error:
                if not error.message.endswith(NO_LAST_ROLL):  # the log is read only when needed
                    raise
                names, recipe = casting.against(
                    casting.answered(self.asker, text, names), names, recipe
                )
                known = self._bind(text, names, terms)
        except NotationError as error:
            raise casting.without_secrets(self.asker, error, text, names) from None
        return self.prepared(known, names, recipe)

    def _bind(self, text: str, names: Names, terms: str) -> Action:
        return bind(text, self.table.rules, names, further(terms), budget=self.asker.output.budget)

    def prepared(self, known: Action, names: Names, recipe: Recipe) -> Attempt:
        """The attempt for an action that is bound already."""
        recipe = casting.cast(self.asker, known, names, recipe)
        if self.asker.is_gm and recipe.secret:
            # Everyone sees a comment, so it must not come out of a secret name.
            known = replace(known, comment=parse_among(known.text, known.rules, names).comment)
        return Attempt(known.text, known, names, recipe)

    def roll(self, text: str, asked: Visibility, times: int = 1, terms: str = "") -> Effects:
        """Rolls `text`. Each repeat feels the fatigue of those before it."""
        attempt = self.prepare(text, asked, terms)
        if self.asker.is_previewing:
            self.conceal(attempt)
            return tell("") if terms or not self._may_have_odds(attempt) else self._odds(attempt)
        for _ in range(times):
            if self.ledger.characters and (tired := self.ledger.character(attempt.recipe.actor)):
                attempt = self.prepare(
                    text, asked, terms, casting.with_sheet(attempt.names, tired.sheet)
                )
            self.perform(attempt, self.asker.output.source)
        return self.ledger.effects()

    def enter(self, text: str, asked: Visibility, faces: list[int]) -> Effects:
        """Reads the GM's physical dice."""
        self.asker.must_be_gm("enter physical dice")
        source = GivenFaces(faces)
        self.perform(self.prepare(text, asked), source)
        source.finish(text)
        return self.ledger.effects()

    def odds(self, text: str) -> Effects:
        """Odds by what the asker knows."""
        attempt = self.prepare(text, "public")
        if not self._may_have_odds(attempt):
            raise Refusal("forbidden", "The odds would tell what only the GM knows of this foe.")
        return self._odds(attempt)

    def _may_have_odds(self, attempt: Attempt) -> bool:
        target = attempt.recipe.target
        return self.asker.is_gm or not (target and target.secret and not attempt.names.last)

    def _odds(self, attempt: Attempt) -> Effects:
        seat, names = self.asker.seat, attempt.names
        pool = seat.pool.points if seat.pool and not seat.hides_pool else None
        action: Action | None = attempt.known
        if self.asker.is_gm and attempt.recipe.rival:
            action, names = None, truth.whole_names(attempt.recipe, seat.name)
        elif names.characters:  # heavy odds go to another process, with all that they hold
            names = attempt.recipe.scene.over(NO_NAMES)
        question = OddsQuestion(
            attempt.text, self.table.rules, names, pool, self.asker.is_previewing, action
        )
        return Effects(question)

    def conceal(self, attempt: Attempt) -> Concealment:
        """How far the roll is hidden. Raises `NotationError`."""
        asked = Concealment(attempt.recipe.asked, False)
        seat, secret = self.ledger.own_seat, attempt.recipe.secret
        if asked.visibility in ("gm", "blind") and not self.asker.given.has_gm:
            hint = "Use self to keep it to yourself."
            raise Refusal("forbidden", "This table has no GM to see that.", hint)
        return disclosure.conceal(attempt.known, self.table, seat, asked, secret)

    def perform(self, attempt: Attempt, source: Source) -> Result:
        """Rolls `attempt`, pays for it and logs it."""
        text, known, _, recipe, ask, speaker = attempt
        ledger, seat = self.ledger, self.ledger.own_seat
        self.asker.output.count(known)
        hiding, amendments = self.conceal(attempt), known.amendments
        modifier = disclosure.hidden_modifier(known, self.table, seat, hiding)
        if modifier is not None:
            amendments = (*truth.hidden(modifier), *amendments)
            recipe = replace(recipe, has_modifier=True)
        pool = seat.pool.points if seat.pool else None
        if known.luck_points and known.luck_points.asked and not seat.hides_pool:
            known.spend(known.luck_points, (0, None), pool)  # refuses more than the pool holds
        action = truth.whole_action(known, text, amendments, recipe, seat.name)
        result = roll_action(action, source, pool, clip=True)
        recipe = ledger.tire(ledger.charge(recipe, seat.id, result.luck_points), known.fatigue)

        roll_id, now = new_id_and_time()
        actor, target = (f if f and not f.secret else None for f in (recipe.actor, recipe.target))
        roll = WholeRoll(
            id=roll_id,
            by=seat.name,
            gm=seat.role == "gm",
            speaker=speaker or self.asker.given.speaker or (actor.name if actor else None),
            at=now,
            visibility=hiding.visibility,
            foe=target.name if target else None,
            asked=ask,
            result=result,
            physical=type(source) is GivenFaces,
        )
        ledger.add(roll, hiding.veiled, remembering(recipe, action, result), None)
        return result


def remembering(recipe: Recipe, action: Action, result: Result) -> Recipe:
    """`recipe`, with what its actor would bring to a later `vs last`."""
    rival = rival_of(action, result)
    is_plain = rival == Rival(result.total) and recipe.as_rival is None
    return recipe if is_plain else replace(recipe, as_rival=rival)


def again(asker: Asker, request: play.Again) -> Effects:
    """Rolls an expression anew, no more openly than before unless the request says so."""
    last = finding.last_of(asker, asker.seat)
    recipe, text = finding.recipe_of(last), last.whole.result.text
    if last.seat != asker.seat.id:
        raise Refusal("forbidden", "Only your own rolls can be rolled again.")
    if recipe.own_text is not None:
        raise Refusal("forbidden", "The GM asked for that roll, and can ask for it again.")
    asked = request.named_visibility or disclosure.narrower(recipe.asked, asker.given.visibility)
    asker, actor = asker.with_given(roll=None), recipe.scene.playing
    if actor and fold(actor) in asker.cast():
        asker = asker.with_given(character=actor)
    turn = Turn(asker)
    try:
        if not request.text.strip():
            return turn.roll(text, asked, request.times, recipe.further)
        turn.prepare(text, asked)
    except NotationError as error:
        raise unplaced(error) from None  # it is in no text that was sent now
    return turn.roll(text, asked, request.times, request.text)
