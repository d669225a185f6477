"""Writes an action as a Roll20 macro that has the same odds."""

import math

from ..rules.action import Action, Part
from ..rules.bind import bind_within
from ..rules.names import Budget, Names
from ..rules.parts import amounts
from ..rulesets import Ruleset
from ..syntax.parser import parse
from ..text import counted
from .attributes import AttributeBinder, Terms, cannot, reads_sheet, with_attributes
from .rolls import inert, inline_roll


def macro(text: str, rules: Ruleset, names: Names) -> str:
    """One line for Roll20's chat or macro editor. Raises `NotationError`."""
    binder = AttributeBinder(text, rules, names)
    action = bind_within(Budget(), text, rules, binder.names)
    sides = binder.sides(parse(text))
    actor, target = sides.actor, sides.target
    # Only this second binding keeps the attributes; only the first applies the rules to values.
    if any(f == "effort" and reads_sheet(amount) for f, amount in amounts(actor + (target or []))):
        error = cannot("work out fatigue from an attribute", "Write a number: +1[effort].")
        raise error.at((0, len(text)))

    own, against = with_attributes(action.actor, actor), with_attributes(action.target, target)
    notes = [f"costs {action.fatigue} fatigue"] if action.fatigue else []
    if action.luck_points:
        spent = _luck_points(action, _fixed(own), _fixed(against))
        own.append((spent, Part("luck", None, spent, "luck", action.luck_points.span)))
        notes.append(counted(spent, "luck point"))

    rows = {"name": inert(action.comment or action.task or text), "Result": inline_roll(own)}
    if against:
        rows |= _target_rows(action, against)
    if action.worded:
        key = [f"{value:+} {words[0]}".replace("+0", "0") for value, words in rules.rungs()]
        rows["Ladder"] = inert(", ".join(reversed(key)))
    if notes := notes + action.notes:
        rows["Notes"] = inert("; ".join(notes))
    return "&{template:default} " + " ".join(f"{{{{{k}={v}}}}}" for k, v in rows.items())


def _fixed(terms: Terms) -> int | None:
    """A side's total, if it is known before Roll20 runs the macro."""
    numbers = [formula for formula, _ in terms if not isinstance(formula, tuple)]
    return math.floor(sum(numbers)) if len(numbers) == len(terms) else None


def _luck_points(action: Action, own: int | None, against: int | None) -> int:
    assert action.luck_points
    if own is not None and against is not None:
        return action.spend(own - against, None)
    if action.luck_points.asked is None:
        error = cannot("work out how many luck points success needs", "Say how many: ~2lp.")
        raise error.at(action.luck_points.span)
    return action.spend(None, None)


def _target_rows(action: Action, against: Terms) -> dict[str, str]:
    """The template cannot compare, so a row says how to read the two totals."""
    rules, total = action.rules, _fixed(against)
    if total is None:
        target = inline_roll(against)
    else:
        target = inert(f"{rules.word(total)} ({total})" if action.worded else str(total))

    def from_margin(margin: int) -> str:
        if total is not None:
            return f"{total + margin} or more"
        return f"the target +{margin} or more" if margin else "the target or more"

    winning = rules.winning_margin(action.opposed)
    rows = {"Target": target, "Success": from_margin(winning)}
    if winning:
        rows["Tie"] = "the same as the target" if total is None else str(total)
    if rules.style_margin:
        rows["With style"] = from_margin(rules.style_margin)
    return rows
