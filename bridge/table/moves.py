"""What an asker may do next with a roll: the buttons on its card."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from ..protocol import answers, play
from ..protocol.summaries import Move
from . import amending, casting, disclosure, finding, versions
from .asker import Asker
from .records import Entry, Recipe
from .viewers import ANYONE

_UNDO = Move("undo", "Undo", "/f undo")


def for_rolls(asker: Asker, request: play.Moves) -> answers.Moves:
    """Only the newest version of a roll has moves."""
    list_moves = _moves
    if request.audience == "everyone":
        without_pool = structs.replace(asker.seat, pool=None)
        asker, list_moves = replace(asker, seat=without_pool, viewer=ANYONE), _anyones_moves
    found = {roll: finding.by_id(asker, roll) for roll in request.rolls}
    return answers.Moves(
        moves={
            roll: [*list_moves(asker, entry)] if entry and entry.whole.id == roll else []
            for roll, entry in found.items()
        }
    )


def _anyones_moves(asker: Asker, entry: Entry) -> Iterator[Move]:
    """The moves that somebody may have, as far as everyone's view of the roll tells."""
    seen, recipe = disclosure.view(entry, asker.viewer), entry.recipe
    if not (seen and seen.result and recipe) or seen.change == "undo":
        return
    outcome, is_veiled = seen.result, entry.limited is not None
    if _can_change(asker, entry, recipe):
        if outcome.harm and outcome.harm.level and (is_veiled or versions.harmed_in(entry)):
            yield Move("take", "Take the wound", "/f take")
        if outcome.word:
            if is_veiled:
                yield from _purchases(asker, "", reroll=True)
            else:
                yield from _improvements(asker, entry, recipe)
            if outcome.verdict and (seen.gm if is_veiled else recipe.target):
                yield from _purchases(asker, " against", reroll=False)
    if not outcome.verdict and casting.can_be_answered(entry):
        yield _answering(asker)
    yield _UNDO


def _moves(asker: Asker, entry: Entry) -> Iterator[Move]:
    seen, recipe = disclosure.view(entry, asker.viewer), entry.recipe
    if seen is None or recipe is None or seen.change == "undo":
        return
    is_own, outcome = entry.seat == asker.seat.id, seen.result
    if _can_change(asker, entry, recipe):
        if harmed := versions.wound_to_take(asker, entry):
            yield Move("take", f"{harmed.name} takes the wound", "/f take")
        if outcome and outcome.word:
            if is_own:
                yield from _improvements(asker, entry, recipe)
            elif outcome.verdict and amending.may_spend(asker, entry, "target"):
                yield from _purchases(asker, " against", reroll=False)
    is_anothers = not is_own or (asker.is_gm and recipe.actor)
    if outcome and not outcome.verdict and is_anothers and casting.can_be_answered(entry):
        yield _answering(asker)
    if asker.is_gm and versions.is_hidden(entry):
        yield Move("reveal", "Reveal", "/f reveal")
    if is_own or asker.is_gm:
        yield _UNDO


def _can_change(asker: Asker, entry: Entry, recipe: Recipe) -> bool:
    return recipe.taken is None and entry.whole.result.ruleset == asker.table.rules.name


def _answering(asker: Asker) -> Move:
    luck = "" if asker.table.rules.always_roll else " ~"
    return Move("answer", "Answer this roll", f"/f  vs last{luck}")


def _improvements(asker: Asker, entry: Entry, recipe: Recipe) -> Iterator[Move]:
    yield from _purchases(asker, "", reroll=recipe.has_dice)
    if not recipe.has_dice and amending.may_try_luck(asker, entry):
        yield Move("luck", "Try your luck", "/f amend ~")


def _purchases(asker: Asker, against: str, reroll: bool) -> Iterator[Move]:
    rules, pool = asker.table.rules, disclosure.pool_view(asker.seat, asker.is_gm)
    can_pay = pool is None or pool.points != 0
    # Where a point can buy a reroll, it is paid to invoke something, which may also be free.
    verb = "invoke" if rules.point_rerolls else "spend"
    bonus = f"{rules.point_bonus:+}"
    if can_pay:
        what = "" if rules.point_rerolls else " a point"
        yield Move("spend", f"{verb.title()}{what}{against} ({bonus})", f"/f {verb}{against}")
    if rules.point_rerolls:
        if can_pay and reroll:
            yield Move("reroll", "Invoke to reroll", "/f invoke reroll")
        yield Move("free", f"Free invoke{against} ({bonus})", f"/f invoke free{against}")
