"""What an asker may do next with a roll: the buttons on its card."""

from collections.abc import Iterator

from ..protocol import answers
from ..protocol.summaries import Move
from . import amending, casting, disclosure, finding, versions
from .asker import Asker
from .records import Entry, Recipe


def for_rolls(asker: Asker, ids: list[str]) -> answers.Moves:
    """Only the newest version of a roll has moves."""
    found = {roll: finding.by_id(asker, roll) for roll in ids}
    return answers.Moves(
        moves={
            roll: [*_moves(asker, entry)] if entry and entry.whole.id == roll else []
            for roll, entry in found.items()
        }
    )


def _moves(asker: Asker, entry: Entry) -> Iterator[Move]:
    seen, recipe = disclosure.view(entry, asker.viewer), entry.recipe
    if seen is None or recipe is None or seen.change == "undo":
        return
    is_own, outcome = entry.seat == asker.seat.id, seen.result
    if recipe.taken is None:
        if harmed := versions.wound_to_take(asker, entry):
            yield Move("take", f"{harmed.name} takes the wound", "/f take")
        if outcome and outcome.word:
            if is_own:
                yield from _improvements(asker, entry, recipe)
            elif outcome.verdict and amending.may_spend(asker, entry, "target"):
                yield from _purchases(asker, " against", reroll=False)
    is_anothers = not is_own or (asker.is_gm and recipe.actor)
    if outcome and not outcome.verdict and is_anothers and casting.can_be_answered(entry):
        luck = "" if asker.table.rules.always_roll else " ~"
        yield Move("answer", "Answer this roll", f"/f  vs last{luck}")
    if asker.is_gm and versions.is_hidden(entry):
        yield Move("reveal", "Reveal", "/f reveal")
    if is_own or asker.is_gm:
        yield Move("undo", "Undo", "/f undo")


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
