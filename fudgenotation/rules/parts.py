"""Relabels, negates and folds parts, without losing sight of the factors in them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .. import tree
from ..errors import NotationError, Span
from ..results.result import Factor
from ..text import MINUS, plain
from . import formulas
from .action import Formula, Part
from .arithmetic import Number

Amounts = tuple[tuple[Factor, Formula], ...]

_FACTOR_LABEL = re.compile(r"\s*([a-z]+)\s*(?::|$)")
_LABELLED: dict[str, Factor] = {
    "time": "time",
    "cond": "conditions",
    "condition": "conditions",
    "conditions": "conditions",
    "effort": "effort",
    "luck": "luck",
    "support": "support",
    "hinder": "hindrance",
}


@lru_cache(maxsize=512)
def factor_named(label: str) -> Factor | None:
    """The factor that a label names, if it is not free text."""
    match = _FACTOR_LABEL.match(plain(label).lower())
    return _LABELLED.get(match[1]) if match else None


def amounts(parts: Iterable[Part]) -> Amounts:
    """What each factor adds in `parts`, term by term."""
    return tuple(
        amount for part in parts for amount in part.inside or ((part.factor, part.formula),)
    )


def name_after(part: Part, label: str) -> None:
    """Shows `part` under `label`."""
    part.label = label
    part.text = f"{part.text} {label}"


def count_as(part: Part, factor: Factor) -> None:
    """Makes all of `part` one factor; a time or effort inside it still counts as that too."""
    replaced = (factor, "capability", "modifier", "luck")
    if part.inside or part.factor not in replaced:
        others = tuple(amount for amount in amounts([part]) if amount[0] not in replaced)
        part.inside = ((factor, part.formula), *others) if others else ()
    part.factor = factor


def negate(part: Part) -> Part:
    """`part`, taken away instead of added."""
    part.formula = formulas.apply("-", part.formula)
    part.text = ("+" if part.text[0] == MINUS else MINUS) + part.text[1:]
    if part.inside:
        part.inside = tuple((f, formulas.apply("-", amount)) for f, amount in part.inside)
    return part


def folded(formula: Formula, inside: Amounts, text: str, span: Span) -> Part:
    """One part for arithmetic over the factors `inside`."""
    factors = {factor for factor, _ in inside}
    if len(factors) == 1:
        return Part(factors.pop(), None, formula, text, span)
    # One amount for each factor, or arithmetic around a long sum would go over all of it again.
    fixed: dict[Factor, Number] = {}
    rolled: dict[Factor, list[Formula]] = {}
    for kind, amount in inside:
        if isinstance(amount, tuple):
            rolled.setdefault(kind, []).append(amount)
        else:
            fixed[kind] = fixed.get(kind, 0) + amount
    inside = (*fixed.items(), *((f, formulas.across("+", dice)) for f, dice in rolled.items()))
    factor: Factor = "capability" if "capability" in factors else "modifier"
    return Part("luck" if formulas.has_dice(formula) else factor, None, formula, text, span, inside)


def misplaced(part: Part) -> NotationError:
    """The error for luck points or a task anywhere but in their own place."""
    if isinstance(part.special, tree.Task):
        hint = "Write it right after vs, as in Good vs (Great; capability, time)."
        return NotationError("syntax", "A task can only be a target.", part.span, hint)
    message = "Only the actor spends luck points, and only as a term of their own."
    return NotationError("bad_luck", message, part.span, "Write them like Fair ~2lp vs Great.")
