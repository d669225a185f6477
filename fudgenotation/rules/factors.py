"""Fudge's action factors: how a side's terms weigh against each other, and what a task allows."""

from collections import defaultdict

from .. import tree
from ..errors import NotationError, Span
from ..results.result import Factor
from ..rulesets import Ruleset
from ..text import one_line, signed
from .action import Dice, Part
from .arithmetic import Number
from .parts import amounts

_TASK_FACTOR: dict[Factor, Factor] = {"support": "capability", "hindrance": "capability"}
_ALWAYS_APPLY = ("wounds", "modifier")


def time_bonus(term: tree.TimeMultiple, rules: Ruleset) -> int:
    """What `, 2x time` adds."""
    if term.multiple < 1:
        hint = "Write -1[time], or a comma word for haste."
        raise NotationError("syntax", "Time multiples start at 1x.", term.span, hint)
    reached = [bonus for multiple, bonus in rules.time_multiples if multiple <= term.multiple]
    return reached[-1] if reached else 0


def weigh(parts: list[Part], rules: Ruleset, notes: list[str]) -> None:
    """Settles the terms that depend on their neighbours: wounds, supporters and hindrances."""
    wounds = [part for part in parts if part.factor == "wounds" and type(part.formula) is int]
    for lesser in sorted(wounds, key=lambda part: part.formula)[1:]:
        lesser.formula, lesser.text = 0, f"+0 {lesser.label}"
        notes.append("only the worst wound counts")
    given = net_amounts(parts)
    for part in parts:
        level, part.trait = part.trait, None
        if level is None:
            continue
        if part.factor == "support":
            step, cap, counts = 1, rules.support_cap, level >= rules.support_threshold
            short = f"needs {rules.word(rules.support_threshold)} to help"
            who = "a supporter"
        else:
            step, cap, counts = -1, rules.hindrance_cap, level <= rules.hindrance_threshold
            short = f"hinders only at {rules.word(rules.hindrance_threshold)} or worse"
            who = "a trait"
        if not counts:
            notes.append(f"{part.label or who} {short}")
        elif given[part.factor] * step >= cap:
            notes.append(f"{part.factor} gives {signed(step * int(cap))} at most")
        else:
            given[part.factor] += step
            part.formula, part.text = step, signed(step) + part.text.removeprefix("+0")


def net_amounts(parts: list[Part]) -> dict[Factor, Number]:
    """What each factor adds in all, dice aside."""
    net: dict[Factor, Number] = {}
    for part in parts:
        for factor, amount in part.inside or ((part.factor, part.formula),):
            if not isinstance(amount, tuple):
                net[factor] = net.get(factor, 0) + amount
            elif factor == "effort":
                hint = "Write a number, as in +1[effort]."
                raise NotationError("syntax", "Effort is chosen, not rolled.", part.span, hint)
    return net


def past_the_rules(parts: list[Part], net: dict[Factor, Number], rules: Ruleset) -> list[str]:
    """Notes on typed numbers that count, though the rules would not give them."""
    notes = []
    for factor, total in net.items():
        if factor not in rules.usual_ranges:
            continue
        low, high = rules.usual_ranges[factor]
        if low <= total <= high and factor != "conditions":
            continue
        # Conditions add up without end, so only a single one can be out of range.
        each = [total]
        if factor == "conditions":
            inside = amounts(part for part in parts if part.inside or part.factor == factor)
            each = [a for f, a in inside if f == factor and not isinstance(a, tuple)]
        for amount in each:
            if not low <= amount <= high:
                most = signed(int(low if amount < low else high))
                notes.append(f"{signed(amount)} {factor} is past the {most} that the rules give")
    return notes


def rolls_dice(part: Part) -> bool:
    """Whether `part` rolls anything; `~0dF` does not."""
    formula = part.formula
    return isinstance(formula, tuple) and not (isinstance(formula, Dice) and formula.number == 0)


def takes_luck(part: Part) -> bool:
    """Whether `part` rolls anything or may spend a luck point."""
    if isinstance(part.special, tree.LuckPoints):
        return part.special.count != 0
    return rolls_dice(part)


def allowed_factors(task: tree.Task) -> list[str]:
    """The factors that `task` takes; one that another needs is among them."""
    named = (factor for rule in task.rules for factor in (rule.factor, rule.needs) if factor)
    return list(dict.fromkeys(named))


def check_task(task: tree.Task, span: Span, actor: list[Part]) -> None:
    """Refuses a factor that the task excludes, and the lack of one that it asks for."""
    net: dict[str, Number] = defaultdict(int)
    where: dict[str, Span] = {}
    open_ended = set()
    for part in actor:
        if takes_luck(part):
            open_ended.add("luck")
            where["luck"] = part.span
        for factor, amount in amounts([part]):
            factor = _TASK_FACTOR.get(factor, factor)
            where.setdefault(factor, part.span)
            if not isinstance(amount, tuple):
                net[factor] += amount
            elif factor != "luck":
                open_ended.add(factor)

    title = one_line(task.title or "This task")
    allowed = allowed_factors(task)
    for name, place in where.items():
        if (net[name] or name in open_ended) and name not in (*allowed, *_ALWAYS_APPLY):
            hint = f"It takes {', '.join(allowed)}."
            raise NotationError("factor_not_allowed", f"{title} takes no {name}.", place, hint)

    def brought(name: str) -> bool:
        return net[name] > 0 or name in open_ended or (name == "capability" and name in where)

    for rule in task.rules:
        lacking = rule.factor if rule.required else rule.needs if brought(rule.factor) else None
        if lacking and not brought(lacking):
            what = f"extra {rule.factor} only with" if rule.needs else "no attempt without"
            fix = {"luck": "~", "capability": "a trait"}.get(lacking, f"+1[{lacking}]")
            raise NotationError(
                "factor_not_allowed",
                f"{title} takes {what} {'' if lacking == 'capability' else 'extra '}{lacking}.",
                where[rule.factor] if rule.needs else span,
                f"Add {fix}.",
            )
