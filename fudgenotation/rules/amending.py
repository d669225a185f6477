"""Adds to an action what was decided after its roll. No amendment takes a die away."""

from msgspec.structs import replace

from .. import tree
from ..errors import NotationError, Span
from ..results.result import Amendment
from ..syntax.parser import parse_amendment
from . import formulas, parts
from .parts import Cast, Demands, LuckPoints, Measure, SideDraft, Tilde
from .scope import View
from .sides import Reader, Reading, is_foe


def amend(reading: Reading, amendment: Amendment, reader: Reader) -> LuckPoints | None:
    """Changes `reading` by `amendment`, and gives the `~lp` that it holds."""
    whole = (0, len(amendment.text))
    if amendment.reroll:
        _note_reroll(reading, amendment, reader)
        return None
    on_target = amendment.side == "target"
    side = reading.target if on_target else reading.actor
    if side is None:
        raise NotationError("syntax", "This roll has no target to add to.", whole)
    scope = reader.scope
    if casts := side.every(Cast):
        scope.view = View(on_target, casts[0].character)
    else:
        scope.view = scope.target_view() if on_target else View(False, scope.names.playing)

    written = parse_amendment(amendment.text, scope, on_target)
    reading.comment = written.comment or reading.comment
    terms = written.added.terms if written.added else ()
    change = Reading(reader.terms(terms), None, None)
    if written.target:
        if on_target:
            raise NotationError("syntax", "Only terms can be added to the target.", whole)
        reader.add_target(change, None, written.target)
    added = change.actor
    _check_dice(added, (*terms, *change.moved), None if on_target else side, reader)
    if amendment.points:
        added.parts = [replace(parts.counted_as(p, "luck"), paid=True) for p in added.parts]
    if added.every(Tilde):
        side.drop(Tilde)  # that of a `~0dF`, which the actor now thinks better of
    side.take(added)
    if change.target:
        reading.target = _new_difficulty(reading.target, change.target, whole)
    return added.luck_points()


def _note_reroll(reading: Reading, amendment: Amendment, reader: Reader) -> None:
    if amendment.side != "actor" or not reading.actor.rolls_own_dice():
        raise NotationError("bad_luck", "The actor has no dice to roll again.")
    rerolled, label = reader.rules.words["rerolled"], amendment.text.strip()
    reader.notes.append(f"{rerolled}: {label}" if label else rerolled)


def _check_dice(
    added: SideDraft, terms: tuple[tree.Term, ...], actor: SideDraft | None, reader: Reader
) -> None:
    """Only an actor who has no dice may add any, and then only the usual ones, by one `~`."""
    usual = ("~", f"~{reader.rules.dice}")
    tries = [term.span for term in terms if isinstance(term, tree.Luck) and str(term) in usual]
    for part in added.parts:
        if formulas.holds_dice(part.formula):
            if actor is None or not tries or not tries[0][0] <= part.span[0] < tries[0][1]:
                message, hint = "An amendment keeps the same dice.", "Add numbers or words only."
                raise NotationError("bad_faces", message, part.span, hint)
            if actor.rolls_own_dice():
                raise NotationError("bad_luck", "The actor has rolled already.", part.span)


def _new_difficulty(old: SideDraft | None, new: SideDraft, span: Span) -> SideDraft:
    """`new` in place of `old`, whose task and armour stay unless `new` has its own."""
    for target in filter(None, (old, new)):
        if is_foe(target) or any(formulas.holds_dice(part.formula) for part in target.parts):
            message = "Only a difficulty can be changed, and only to another difficulty."
            raise NotationError("bad_faces", message, span)
    if old:
        own = {measure.kind for measure in new.every(Measure)}
        new.riders += [
            rider
            for rider in old.riders
            if not (isinstance(rider, Measure) and rider.kind in own)
            and not (isinstance(rider, Demands) and new.every(Demands))
        ]
    return new
