"""Rolls a bound action."""

from .. import limits
from ..errors import NotationError
from ..results import wording
from ..results.result import Pool, Result, Side, Term
from ..rules import pools
from ..rules.action import Action, Chain, Dice, Formula, Function, Part
from ..rules.arithmetic import FUNCTIONS, Number, checked, combine, too_large
from .source import Source


def roll_action(
    action: Action, source: Source, luck_pool: int | None = None, *, clip: bool = False
) -> Result:
    """Rolls the actor's dice, then the target's, and spends luck points from `luck_pool`.

    With `clip`, `~2lp` spends as far as the pool goes, and is never refused.
    """
    rules = action.rules
    dice_before = source.left
    actor = _roll_side(action.actor, source)
    target = _roll_side(action.target, source) if action.target else None
    margin = verdict = None
    spent = 0
    if action.luck_points:
        spent = action.spend(actor.total - target.total if target else None, luck_pool, clip)
        if spent:
            actor.terms.append(Term("luck", None, spent, f"+{spent} luck", []))
            actor.total += spent
    if target:
        margin = actor.total - target.total
        verdict = rules.verdict(margin, action.opposed)
        target.word = rules.word(target.total) if action.worded else None
        if abs(target.total) > limits.VALUE or abs(margin) > limits.VALUE:
            raise too_large().at((0, len(action.text)))
    if abs(actor.total) > limits.VALUE:
        raise too_large().at((0, len(action.text)))
    if action.worded:
        actor.word = rules.word(actor.total)

    result = Result(
        actor.total,
        actor.word,
        verdict,
        action.comment,
        "",
        margin,
        action.opposed,
        source.left != dice_before,
        action.fatigue,
        spent,
        list(action.notes),
        actor,
        target,
        action.task,
        rules.name,
        action.text,
    )
    result.line = wording.line(result)
    return result


def _roll_side(parts: list[Part], source: Source) -> Side:
    total: Number = 0
    terms = []
    for part in parts:
        value = part.formula
        rolled: list[Pool] = []
        if type(value) is not int:
            try:
                value = _evaluate(value, source, rolled)
            except NotationError as error:
                raise error.at(part.span) from None
        total += value
        shown = value if type(value) is int else float(value)
        terms.append(Term(part.factor, part.label, shown, part.text, rolled))
    return Side(total // 1, None, terms)


def _evaluate(formula: Formula, source: Source, rolled: list[Pool]) -> Number:
    """The value of `formula`; the pools that it rolls are added to `rolled`."""
    if isinstance(formula, Dice):
        count, sides, modifiers = formula
        if type(count) is not int or not (type(sides) is int or isinstance(sides, str)):
            count, sides = pools.check(
                _evaluate(count, source, rolled),
                sides if isinstance(sides, str) else _evaluate(sides, source, rolled),
                modifiers,
            )
        faces = source.draw(count, sides)
        if modifiers:
            rolled.append(pools.modify(faces, sides, modifiers, source))
            return checked(sum(rolled[-1].values))
        rolled.append(Pool(sides, faces, faces, (None,) * count))
        return sum(faces)
    if not isinstance(formula, tuple):
        return formula
    if isinstance(formula, Chain):
        value = _evaluate(formula.first, source, rolled)
        for symbol, operand in formula.steps:
            value = combine(symbol, value, _evaluate(operand, source, rolled))
        return value
    if isinstance(formula, Function):
        return FUNCTIONS[formula.name](_evaluate(formula.argument, source, rolled))

    members, modifiers = formula
    pools_of: list[list[Pool]] = [[] for _ in members]
    totals = [_evaluate(member, source, own) for member, own in zip(members, pools_of, strict=True)]
    places = set(pools.kept(totals, modifiers))
    for place, own in enumerate(pools_of):
        if place not in places:
            for pool in own:
                pool.values = (0,) * len(pool.faces)
                pool.marks = tuple("dropped" for _ in pool.faces)
        rolled += own
    return checked(sum(totals[place] for place in places))
