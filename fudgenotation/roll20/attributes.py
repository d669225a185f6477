"""Binds a text so that its traits stay attributes, which Roll20 reads from the sheet."""

import re
from difflib import get_close_matches

from .. import tree
from ..errors import NotationError
from ..rules.action import Chain, Dice, Formula, Function, Part
from ..rules.hints import unknown_word
from ..rules.names import Budget, Names
from ..rules.terms import Binder, Sides
from ..rulesets import Ruleset
from ..syntax.parser import parse
from ..text import fold, one_line, quoted

Terms = list[tuple[Formula, Part]]

_ATTRIBUTE_NAME = re.compile(r"[\w .'|-]+")


def cannot(what: str, hint: str | None = None) -> NotationError:
    """The refusal of something that a macro cannot express."""
    return NotationError("syntax", f"Roll20 cannot {what}.", hint=hint)


class Attribute(Function):
    """A trait that Roll20 reads from the sheet. The binder takes it for dice, so it stays."""


class AttributeBinder(Binder):
    """Binds traits as attributes. Macros, tasks and whole actions are opened as usual."""

    def __init__(self, text: str, rules: Ruleset, names: Names) -> None:
        self.undefined = _undefined(text, rules, names)
        # Any value would do to check the rest of the text; 1 also divides and counts dice.
        stand_ins = [(name, "1") for name in self.undefined.values()]
        super().__init__(rules, Names([*names.by_key.values(), *stand_ins]), Budget())
        self.weighing = False

    def _other_term(self, term: tree.Term) -> list[Part]:
        before = self.weighing
        self.weighing |= isinstance(term, tree.Support | tree.Hindrance)
        bound = super()._other_term(term)
        self.weighing = before
        return bound

    def _named(self, node: tree.Word | tree.Name) -> Sides:
        sides = super()._named(node)
        key, part = fold(node.text), sides.actor[0]
        name = self.names.by_key[key][0]
        if self.weighing:
            if key in self.undefined:
                hint = f"Give its level, as in Good[{one_line(name)}]."
                raise cannot("tell whether an attribute helps or hinders", hint).at(node.span)
        elif (
            len(sides.actor) == 1
            and not (sides.target or part.special or part.inside)
            and part.factor == "capability"
            and type(part.formula) is int
        ):
            if not _ATTRIBUTE_NAME.fullmatch(name):
                raise cannot(f"have an attribute called {quoted(name)}").at(node.span)
            part.formula = Attribute(name, part.formula)
        return sides


def _undefined(text: str, rules: Ruleset, names: Names) -> dict[str, str]:
    """The words, by key, that only the character sheet can define. A likely slip is refused."""
    found: dict[str, str] = {}
    opened: set[str] = set()
    known = [*rules.ladder_words, *rules.comma_words, *names.by_key]
    budget = Budget()
    pending = [(node, node.span) for node in tree.walk(parse(text))]
    for node, span in pending:
        if not isinstance(node, tree.Word | tree.Name):
            continue
        key, bare = fold(node.text), isinstance(node, tree.Word)
        if key in found or key in opened or (bare and key in rules.ladder_words):
            continue
        try:
            if key in names.by_key:
                opened.add(key)
                budget.charge(len(names.by_key[key][1]) + 1)
                pending += [(inner, span) for inner in tree.walk(parse(names.by_key[key][1]))]
                continue
            budget.charge(len(known))
        except NotationError:
            break  # binding meets the same fault, and words it better
        if bare:
            error = unknown_word(node, rules, names, Budget())
            if error.code == "syntax" or get_close_matches(key, known, 1, 0.75):
                hint = f"{error.hint} For an attribute, write @{{{one_line(node.text)}}}."
                raise NotationError(error.code, error.message, span, hint)
        found[key] = node.text
    return found


def with_attributes(checked: list[Part] | None, live: list[Part] | None) -> Terms:
    """Pairs the two bindings. Only the first lacks luck points, and may end in the usual dice."""
    terms = [(part.formula, part) for part in checked or ()]
    for place, part in enumerate(p for p in live or () if type(p.special) is not tree.LuckPoints):
        if reads_sheet(part.formula):
            terms[place] = part.formula, part
    return terms


def _leaves(formula: Formula) -> list[Formula]:
    """The numbers, attributes and pools in `formula`."""
    if isinstance(formula, Attribute) or not isinstance(formula, tuple):
        return [formula]
    if isinstance(formula, Dice):
        sides = [] if isinstance(formula.sides, str) else _leaves(formula.sides)
        return [formula, *_leaves(formula.number), *sides]
    if isinstance(formula, Function):
        return _leaves(formula.argument)
    if isinstance(formula, Chain):
        members = (formula.first, *(operand for _, operand in formula.steps))
    else:
        members = formula.members
    return [leaf for member in members for leaf in _leaves(member)]


def reads_sheet(formula: Formula) -> bool:
    """Whether `formula` holds an attribute."""
    return any(isinstance(leaf, Attribute) for leaf in _leaves(formula))
