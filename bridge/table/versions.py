"""What can happen to a roll without changing its result: taking its wound, undoing, revealing."""

from msgspec.structs import replace

from fudgenotation.text import fold

from ..protocol import play
from ..protocol.refusal import Refusal
from ..protocol.rolls import RollChange, WholeRoll
from . import characters, disclosure, finding, health
from .asker import Asker, Effects
from .ledger import Ledger, new_id_and_time
from .records import Entry, Figure, Recipe, SavedCharacter


def next_version(asker: Asker, old: WholeRoll, change: RollChange) -> WholeRoll:
    """A roll that takes the place of `old` in the log."""
    roll_id, now = new_id_and_time()
    changes = {"change": change, "changed_by": asker.seat.name, "note": None, "amendment": None}
    return replace(old, id=roll_id, at=now, amends=old.id, **changes)


def last_roll(asker: Asker, whose: str | None) -> Entry:
    """The roll that the request names, or the last of the asker, or for the GM, of `whose`."""
    if whose is None:
        return finding.last_of(asker, asker.seat)
    if character := asker.character_called(whose):
        if not asker.may_use(character):
            asker.must_be_gm("change another's roll")
        lacking = f"{character.sheet.name} has no roll."
        return finding.meant(asker, lambda entry: _acts_in(character, entry), lacking)
    seat = asker.table.seated(whose)
    if seat.id != asker.seat.id:
        asker.must_be_gm("change another's roll")
    return finding.last_of(asker, seat)


def _acts_in(character: SavedCharacter, entry: Entry) -> bool:
    actor = entry.recipe.actor if entry.recipe else None
    return actor is not None and _is_same(actor, character.figure)


def open_recipe(entry: Entry) -> Recipe:
    """The recipe of a roll that still stands. Raises `Refusal`."""
    if entry.whole.change == "undo":
        raise Refusal("bad_request", "That roll is undone.")
    return finding.recipe_of(entry)


def undo(asker: Asker, request: play.Undo) -> Effects:
    """Strikes a roll. It stays in the log."""
    entry, ledger = last_roll(asker, request.seat), Ledger(asker)
    if entry.seat != asker.seat.id:
        asker.must_be_gm("undo another's roll")
    recipe = ledger.refund(ledger.tire(open_recipe(entry), 0))
    harmed = ledger.character(harmed_in(entry))
    if harmed and recipe.taken and recipe.taken in harmed.sheet.wounds:
        ledger.characters[harmed.id] = health.without_wound(harmed, recipe.taken)
    _close(ledger, entry, "undo", f"Undone by {asker.seat.name}", replace(recipe, taken=None))
    return ledger.effects()


def _close(ledger: Ledger, entry: Entry, change: RollChange, note: str, recipe: Recipe) -> None:
    """Logs the end of a roll, also for those who were not told of its last amendments."""
    closed: list[tuple[Entry, Recipe]] = [(entry, recipe)]
    if entry.whole.visibility not in disclosure.FOR_EVERYONE:
        earlier = ledger.asker.table.log.versions(entry)
        heard = [each for each in earlier if each.whole.visibility in disclosure.FOR_EVERYONE]
        if heard:
            closed.insert(0, (heard[-1], replace(finding.recipe_of(heard[-1]), taken=recipe.taken)))
    for old, its_recipe in closed:
        roll = next_version(ledger.asker, old.whole, change)
        roll.note = note
        ledger.add(roll, old.limited is not None, its_recipe, old)


def is_hidden(entry: Entry) -> bool:
    """Whether a roll that stands has anything to reveal."""
    return entry.whole.visibility != "public" and entry.whole.change != "undo"


def reveal(asker: Asker, request: play.Reveal) -> Effects:
    """Shows all of a roll to everyone."""
    asker.must_be_gm("reveal a roll")
    character = asker.character_called(request.seat) if request.seat else None
    seat = asker.table.seated(request.seat).id if request.seat and not character else None

    def is_meant(entry: Entry) -> bool:
        is_theirs = _acts_in(character, entry) if character else seat in (None, entry.seat)
        return is_theirs and is_hidden(entry)

    entry = finding.meant(asker, is_meant, "There is no hidden roll.")
    if not is_hidden(entry):
        raise Refusal("bad_request", "That roll has nothing to reveal.")
    roll, ledger = next_version(asker, entry.whole, "reveal"), Ledger(asker)
    roll.visibility, roll.note = "public", f"Revealed by {asker.seat.name}"
    ledger.add(roll, False, entry.recipe, entry)
    return ledger.effects()


def harmed_in(entry: Entry) -> Figure | None:
    """The character that a roll which stands has wounded."""
    harm, recipe = entry.whole.result.harm, entry.recipe
    if not (harm and harm.level and recipe) or entry.whole.change == "undo":
        return None
    return recipe.actor if harm.to == "actor" else recipe.target


def wound_to_take(asker: Asker, entry: Entry) -> Figure | None:
    """`harmed_in`, if the asker sees the wound and may mark it."""
    seen, figure = disclosure.view(entry, asker.viewer), harmed_in(entry)
    if not (seen and seen.result and figure):
        return None
    is_own_actor = not figure.id and entry.seat == asker.seat.id and not figure.secret
    is_own_actor = is_own_actor and figure is finding.recipe_of(entry).actor
    return figure if asker.is_gm or is_own_actor or asker.owns(figure) else None


def take(asker: Asker, request: play.Take) -> Effects:
    """Marks the wound of the latest blow that harmed a character, once."""
    health.require_wounds(asker.table.rules)
    if asker.output.rolls:  # a refusal would tell how that roll went, and then throw it away
        hint = "Send /f take by itself, once you have seen the blow."
        raise Refusal("bad_request", "A wound is not taken in the message that rolls it.", hint)
    who = characters.usable(asker, request.character).figure if request.character else None

    def is_theirs(entry: Entry) -> bool:
        figure = wound_to_take(asker, entry)
        return figure is not None and (who is None or _is_same(figure, who))

    lacking = f"No blow has wounded {who.name if who else 'a character of yours'}."
    entry = finding.meant(asker, is_theirs, lacking)
    figure, harm = wound_to_take(asker, entry), entry.whole.result.harm
    if not (figure and harm and harm.level and is_theirs(entry)):
        raise Refusal("bad_request", "That roll has no wound for you to take.")
    recipe, ledger = open_recipe(entry), Ledger(asker)
    if recipe.taken is not None:
        hint = "For an earlier blow, use its card or /f mark."
        raise Refusal("bad_request", f"{figure.name} has taken that wound already.", hint)

    level, notice = harm.level, ""
    if harmed := ledger.character(figure):
        ledger.characters[harmed.id], level = health.with_wound(harmed, level, asker.table.rules)
        notice = health.describe(ledger.characters[harmed.id], asker.table.rules)
    # Where a wound moved up, that would tell how many boxes a secret character has left.
    note = "The wound is taken" if figure.secret else f"{figure.name} takes {level or harm.level}"
    _close(ledger, entry, "take", note, replace(recipe, taken=level))
    return ledger.effects(notice=notice)


def _is_same(one: Figure, other: Figure) -> bool:
    return one.id == other.id and bool(one.id or fold(one.name) == fold(other.name))
