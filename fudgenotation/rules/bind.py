"""Binds a text to a ruleset and names: every rule that needs no dice is applied here, once."""

import math
from functools import lru_cache

from .. import limits, tree
from ..errors import NotationError
from ..rulesets import Ruleset, resolve
from ..syntax.parser import parse
from ..text import counted, signed
from . import factors, parts
from .action import Action, Dice, LuckPoints, Part
from .arithmetic import Number
from .names import NO_NAMES, Budget, Names
from .terms import Binder, tries_luck

_NEED_A_LEAD = {tree.CommaWord, tree.TimeMultiple, tree.Support, tree.Hindrance}


class _Uncached(Exception):
    """Carries an action past the cache, where it would pin megabytes of names or parts."""


@lru_cache(maxsize=1024)
def _cached(text: str, rules: str | Ruleset, names: Names, plus: tuple[str, ...]) -> Action:
    budget = Budget()
    action = bind_within(budget, text, resolve(rules), names, plus)
    if names.fleeting or limits.NAME_WORK - budget.left > limits.EXPRESSION_LENGTH:
        raise _Uncached(action)
    return action


def bind(
    text: str, rules: str | Ruleset, names: Names = NO_NAMES, plus: tuple[str, ...] = ()
) -> Action:
    """The action that `text` means. Each text in `plus` holds further terms for the actor."""
    try:
        return _cached(text, rules, names, plus)
    except _Uncached as uncached:
        action: Action = uncached.args[0]
        return action


def bind_within(
    budget: Budget, text: str, rules: Ruleset, names: Names, plus: tuple[str, ...] = ()
) -> Action:
    """`bind` for one of several actions that share a request's budget."""
    expression = parse(text)
    if type(first := expression.actor.terms[0]) in _NEED_A_LEAD:
        hint = f"Start with the actor's trait, as in Good {first}.".replace(" ,", ",")
        raise NotationError("syntax", "This needs something before it.", first.span, hint)
    binder = Binder(rules, names, budget)
    sides = binder.sides(expression)
    actor, target, comment = sides.actor, sides.target, sides.comment
    for more in map(parse, plus):
        if more.target:
            raise NotationError("syntax", "Only terms can be added.", more.target.span)
        actor += binder.terms(more.actor.terms)
        comment = more.comment or comment

    opposed = False
    task = None
    if target:
        opposed = tries_luck(target)
        task, task_span = _take_task(target), target[0].span
        _finish(target, binder)
        for part in () if opposed else target:
            if part.factor == "capability":
                part.factor = "difficulty"
    if (task or rules.always_roll) and _needs_usual_dice(actor, task, binder):
        actor += binder.luck(tree.Luck((0, len(text)), None))
    effort = _finish(actor, binder)
    if task:
        factors.check_task(task, task_span, actor)
    points = _take_luck_points(actor, target, rules)
    for side in (actor, target):
        if side:
            side[0].text = _opening(side[0], binder)

    return Action(
        text,
        rules,
        actor,
        target,
        points,
        opposed,
        binder.worded,
        math.ceil(effort) if effort > 0 else 0,
        binder.notes and list(dict.fromkeys(binder.notes)),
        task.title if task else None,
        comment,
        tuple(binder.used),
    )


def _finish(side: list[Part], binder: Binder) -> Number:
    """Weighs a whole side, and gives its net effort."""
    plain = weighed = True
    for part in side:
        formula = part.formula
        if part.inside or part.factor not in ("capability", "modifier"):
            if type(formula) is Dice and part.factor == "luck" and not part.inside:
                if formula.sides == "F" and part.text == f"+{formula.number or ''}dF":
                    part.text = ""  # the faces of plain Fudge dice say it all
            else:
                plain = False
                weighed = weighed and part.trait is None and part.factor != "wounds"
    if plain:
        return 0
    if not weighed:
        factors.weigh(side, binder.rules, binder.notes)
    net = factors.net_amounts(side)
    binder.notes += factors.past_the_rules(side, net, binder.rules)
    return net.get("effort", 0)


def _opening(part: Part, binder: Binder) -> str:
    """A side starts without a plus, and a trait that was given as a number, with its word."""
    level = part.formula
    if binder.worded and part.label and type(level) is int:
        number = f"{signed(level)} "
        if part.factor in ("capability", "difficulty") and part.text.startswith(number):
            return f"{binder.rules.word(level)} {part.text.removeprefix(number)}"
    return part.text.removeprefix("+")


def _take_task(target: list[Part]) -> tree.Task | None:
    task = target[0].special
    if isinstance(task, tree.Task):
        target[0].special = None
    for part in target:
        if part.special:
            raise parts.misplaced(part)
    return task if isinstance(task, tree.Task) else None


def _needs_usual_dice(actor: list[Part], task: tree.Task | None, binder: Binder) -> bool:
    if task and any(rule.factor == "luck" and rule.required for rule in task.rules):
        return not any(map(factors.takes_luck, actor))
    if task and "luck" not in factors.allowed_factors(task):
        return False
    return binder.rules.always_roll and binder.worded and not tries_luck(actor)


def _take_luck_points(
    actor: list[Part], target: list[Part] | None, rules: Ruleset
) -> LuckPoints | None:
    """Takes the `~lp` parts out of `actor`: what they add is known only when the pool is."""
    counts = []
    for part in actor:
        if type(part.special) is tree.LuckPoints:
            counts.append(part.special.count)
            span = part.span
        elif part.special:
            raise parts.misplaced(part)
    if not counts:
        return None
    actor[:] = [part for part in actor if not part.special]
    asked = None if None in counts else sum(count or 0 for count in counts)
    if tries_luck(actor):
        problem, hint = "Luck points replace dice.", "Roll or spend points, not both."
    elif asked is None and len(counts) > 1:
        problem, hint = "~lp already spends all that success needs.", "Write it once."
    elif asked is None and target is None:
        problem, hint = "~lp needs a target to aim for.", "Add vs Fair, or say how many: ~2lp."
    elif asked is not None and asked > rules.luck_point_cap:
        problem = f"One action takes at most {counted(rules.luck_point_cap, 'luck point')}."
        hint = f"Write ~{rules.luck_point_cap}lp."
    else:
        return LuckPoints(asked, span)
    raise NotationError("bad_luck", problem, span, hint)
