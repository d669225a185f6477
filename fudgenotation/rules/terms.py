"""Gives the tree's terms their meaning under a ruleset and the caller's names."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from .. import limits, tree
from ..dice.source import Sides as DieSides
from ..errors import NotationError
from ..results.result import Factor
from ..rules import pools
from ..rulesets import Ruleset
from ..syntax.parser import parse
from ..text import fold, quoted, signed
from . import factors, formulas, parts
from .action import Dice, Formula, Part
from .arithmetic import Number, checked
from .hints import unknown_word
from .names import Budget, Names


class Sides(Struct, gc=False):
    """An expression's parts, each on the side that it belongs to."""

    actor: list[Part]
    target: list[Part] | None
    comment: str | None


def tries_luck(side: list[Part]) -> bool:
    """Whether a side has dice or luck points."""
    return any(isinstance(p.formula, tuple) or type(p.special) is tree.LuckPoints for p in side)


def _continues_luck(term: tree.Term) -> bool:
    """The `-d6` of `~d6-d6`, or the `-7` of `~2d6-7`. It is bound twice, so nothing may nest."""
    match term:
        case tree.Addend(value=tree.Dice(count=int(), sides=int() | "F") | tree.Number(label=None)):
            return True
    return False


# New texts are mostly made of the same few numbers and pools, so each is checked and worded once.


@lru_cache(maxsize=512, typed=True)
def _number(value: int | Decimal) -> tuple[Number, str]:
    number = checked(value if isinstance(value, int) else Fraction(value))
    return number, f"+{tree.digits(value)}"


@lru_cache(maxsize=512)
def _pool(count: int, sides: DieSides, modifiers: tuple[tree.Modifier, ...]) -> tuple[Dice, str]:
    dice = Dice(*pools.check(count, sides, modifiers), modifiers)
    return dice, "+" + tree.Dice((0, 0), None, count, sides, modifiers).unlabelled()


class Binder:
    """Turns terms into parts. Names and parentheses are opened, so factors keep their kind."""

    __slots__ = ("budget", "depth", "names", "notes", "open_names", "rules", "used", "worded")

    def __init__(self, rules: Ruleset, names: Names, budget: Budget) -> None:
        self.rules = rules
        self.names = names
        self.budget = budget
        self.notes: list[str] = []
        self.used: list[str] = []
        self.open_names: list[str] = []
        self.worded = False
        self.depth = 0

    def sides(self, expression: tree.Expression) -> Sides:
        """Both sides of a whole expression, whose first term may name a whole action."""
        terms, comment = expression.actor.terms, expression.comment
        first, target = terms[0], None
        if self.names.by_key and (name := self._as_name(first)):
            named = self._named(name)
            actor = self._labelled(named.actor, name) + self.terms(terms[1:])
            target, comment = named.target, comment or named.comment
        else:
            actor = self.terms(terms)
        if expression.target is None:
            return Sides(actor, target, comment)
        if target:
            message = "The name at the start already has a target."
            raise NotationError("syntax", message, expression.target.span, "Leave out this vs.")

        terms = expression.target.terms
        if not tries_luck(actor):
            for place, term in enumerate(terms):
                if type(term) in (tree.Luck, tree.LuckPoints):
                    if place == 0:
                        hint = "Name a difficulty before the ~, as in Good vs Fair ~4dF."
                        raise NotationError("syntax", "The target is missing.", term.span, hint)
                    actor += self.terms(terms[place:])
                    terms = terms[:place]
                    break
        target = self.terms(terms)
        if len(terms) > 1 and not tries_luck(target):
            self._refuse_rushed_difficulty(terms)
        return Sides(actor, target, comment)

    def _refuse_rushed_difficulty(self, terms: Sequence[tree.Term]) -> None:
        """`Good vs Fair, rushed` would make haste lower the difficulty."""
        for term in terms:
            if (
                isinstance(term, tree.CommaWord | tree.TimeMultiple)
                and self._comma_term(term).factor != "wounds"
            ):
                raise NotationError(
                    "syntax",
                    "It is unclear whether this is meant for the actor or the difficulty.",
                    term.span,
                    f"Write Good{term} vs Fair for the actor, or vs Fair+1 for the difficulty.",
                )

    def terms(self, terms: Sequence[tree.Term]) -> list[Part]:
        """The parts for `terms`, not yet weighed against each other."""
        if terms and self.depth > limits.NESTING:
            message = f"Names and brackets nest at most {limits.NESTING} deep."
            raise NotationError("limit", message, terms[0].span)
        self.depth += 1
        bound: list[Part] = []
        for place, term in enumerate(terms):
            try:
                if type(term) is tree.Addend:
                    own = self._value(term.value)
                    bound += map(parts.negate, self._closed(own)) if term.negative else own
                elif type(term) is tree.Luck:
                    bound += self.luck(term, terms[place + 1 :])
                else:
                    bound += self._other_term(term)
            except NotationError as error:
                raise (error.at(term.span) if error.span == (0, 0) else error) from None
        self.depth -= 1
        return bound

    def luck(self, term: tree.Luck, following: Sequence[tree.Term] = ()) -> list[Part]:
        """The dice of a `~`. They, or they and the dice and numbers that follow, can be bad."""
        self.worded = True
        if term.dice is None:
            bound = self.terms(parse(self.rules.dice).actor.terms)
            for part in bound:
                part.span = term.span
        else:
            bound = self._value(term.dice)
        lowest = sum(formulas.reach(part.formula)[0] for part in bound)
        for after in following:
            if lowest < 0 or not _continues_luck(after):
                break
            lowest += formulas.reach(self.terms([after])[0].formula)[0]
        if not any(formulas.has_dice(part.formula) for part in bound):
            hint = f"Write +{term.dice} for a bonus, or ~2lp to spend luck points."
            raise NotationError("bad_luck", "Luck takes dice.", term.span, hint)
        if lowest >= 0 and any(map(factors.rolls_dice, bound)):
            hint = f"Write +{term.dice or self.rules.dice} for a plain sum, or ~4dF for luck."
            message = "Luck must be able to be bad, and these dice never go below 0."
            raise NotationError("bad_luck", message, term.span, hint)
        return bound

    def _other_term(self, term: tree.Term) -> list[Part]:
        match term:
            case tree.LuckPoints():
                self.worded = True
                return [Part("luck", None, 0, "+0", term.span, special=term)]
            case tree.Support() | tree.Hindrance():
                trait = self._single(self._value(term.trait), term.trait)
                if isinstance(trait.formula, tuple):
                    hint = "Give its level, as in with Good."
                    message = "A supporting or hindering trait does not roll."
                    raise NotationError("syntax", message, term.span, hint)
                helps = isinstance(term, tree.Support)
                factor: Factor = "support" if helps else "hindrance"
                text = f"+0 {'with' if helps else 'despite'} {trait.text.removeprefix('+')}"
                return [Part(factor, trait.label, 0, text, term.span, trait=trait.formula)]
            case tree.Task():
                bound = self._closed(self.terms(term.difficulty.terms))
                bound[0].special, bound[0].span = term, term.span
                return bound
        assert isinstance(term, tree.CommaWord | tree.TimeMultiple)
        return [self._comma_term(term)]

    def _comma_term(self, term: tree.CommaWord | tree.TimeMultiple) -> Part:
        factor: Factor
        if isinstance(term, tree.TimeMultiple):
            word, factor, value = str(term)[2:], "time", factors.time_bonus(term, self.rules)
        elif meaning := self.rules.comma_words.get(fold(term.text)):
            word, factor, value = meaning
        else:
            raise unknown_word(term, self.rules, self.names, self.budget)
        return Part(factor, word, value, f"{signed(value)} {word}", term.span)

    def _value(self, node: tree.Value) -> list[Part]:
        if type(node) is tree.Number:
            number, text = _number(node.value)
            bound = [Part("modifier", None, number, text, node.span)]
        elif type(node) is tree.Dice:
            bound = [self._dice(node)]
        elif type(node) is tree.Word and (rung := self.rules.ladder_words.get(fold(node.text))):
            self.worded = True
            bound = [Part("capability", None, rung[1], f"+{rung[0]}", node.span)]
        elif isinstance(node, tree.Word | tree.Name):
            named = self._named(node)
            bound = named.actor
            if named.target:
                message = f"{quoted(node.text)} holds a whole action, so it must stand first."
                raise NotationError("syntax", message, node.span, "Put other terms after it.")
        elif isinstance(node, tree.Parenthesised):
            bound = self.terms(node.side.terms)
        else:
            bound = [self._arithmetic(node)]
        return bound if node.label is None else self._labelled(bound, node)

    def _labelled(self, bound: list[Part], node: tree.Value) -> list[Part]:
        if node.label is None:
            return bound
        if factor := parts.factor_named(node.label):
            bound = [self._single(bound, node)]
            parts.count_as(bound[0], factor)
        parts.name_after(bound[0], node.label)
        return bound

    def _dice(self, node: tree.Dice) -> Part:
        count, sides = node.count, node.sides
        self.worded |= sides == "F"
        if type(count) is int and isinstance(sides, (int, str)):
            return Part("luck", None, *_pool(count, sides, node.modifiers), node.span)
        inner = {s: self._member(s) for s in (count, sides) if isinstance(s, tree.Side)}
        number = inner[count].formula if isinstance(count, tree.Side) else count
        faces = inner[sides].formula if isinstance(sides, tree.Side) else sides
        # Whichever of the two is known now is checked now; the rest, when it is rolled.
        pools.check(
            0 if isinstance(number, tuple) else number,
            limits.SIDES if isinstance(faces, tuple) else faces,
            node.modifiers,
        )
        dice = Dice(number, faces, node.modifiers)
        plain = ("modifier", "luck")
        inside = [amount for amount in parts.amounts(inner.values()) if amount[0] not in plain]
        return parts.folded(dice, (("luck", dice), *inside), f"+{node.unlabelled()}", node.span)

    def _arithmetic(self, node: tree.Value) -> Part:
        text = f"+{node.unlabelled()}"
        if isinstance(node, tree.Product):
            return self._product(node, text)
        if isinstance(node, tree.Combined):
            members = [self._single(self._value(trait), trait) for trait in node.traits]
            formula = formulas.across("min", [member.formula for member in members])
            text = f"+lowest of ({', '.join(member.text.removeprefix('+') for member in members)})"
        elif isinstance(node, tree.Group):
            members = [self._member(side) for side in node.members]
            formula = formulas.group([member.formula for member in members], node.modifiers)
        else:
            assert isinstance(node, tree.Call)
            members = [self._member(side) for side in node.arguments]
            if node.function in ("min", "max"):
                formula = formulas.across(node.function, [member.formula for member in members])
            else:
                formula = formulas.apply(node.function, members[0].formula)
        return parts.folded(formula, parts.amounts(members), text, node.span)

    def _product(self, node: tree.Product, text: str) -> Part:
        operands = [self._single(self._value(operand), operand) for operand in node.operands]
        for operator, operand in zip(node.operators, operands[1:], strict=True):
            if operator.endswith("-"):
                parts.negate(operand)
        symbols = ["*", *(operator[0] for operator in node.operators)]
        steps = [(s, operand.formula) for s, operand in zip(symbols, operands, strict=True)]
        formula = formulas.chain(steps[0][1], steps[1:])
        carriers = [i for i, o in enumerate(operands) if o.inside or o.factor != "modifier"]
        inside = parts.amounts(operands[place] for place in carriers)
        if len(carriers) == 1 and symbols[carriers[0]] == "*" and "%" not in symbols:
            # Twice a macro is twice each factor in it.
            del steps[carriers[0]]
            inside = tuple((factor, formulas.chain(amount, steps)) for factor, amount in inside)
        return parts.folded(formula, inside, text, node.span)

    def _closed(self, bound: list[Part]) -> list[Part]:
        """`bound` weighed on its own, as arithmetic needs it."""
        for part in bound:
            if part.special:
                raise parts.misplaced(part)
        if len(bound) > 1 or bound[0].trait is not None:
            factors.weigh(bound, self.rules, self.notes)
        return bound

    def _single(self, bound: list[Part], node: tree.Node) -> Part:
        if len(self._closed(bound)) == 1:
            return bound[0]
        formula: Formula = formulas.across("+", [part.formula for part in bound])
        text = f"+({' '.join(part.text for part in bound).removeprefix('+')})"
        return parts.folded(formula, parts.amounts(bound), text, node.span)

    def _member(self, side: tree.Side) -> Part:
        return self._single(self.terms(side.terms), side)

    def _as_name(self, term: tree.Term) -> tree.Word | tree.Name | None:
        node = term.value if type(term) is tree.Addend and not term.negative else None
        if type(node) is tree.Word and fold(node.text) not in self.rules.ladder_words:
            return node
        return node if type(node) is tree.Name else None

    def _named(self, node: tree.Word | tree.Name) -> Sides:
        key = fold(node.text)
        if key not in self.names.by_key:
            raise unknown_word(node, self.rules, self.names, self.budget)
        name, definition = self.names.by_key[key]
        if key in self.open_names:
            raise NotationError("limit", f"{quoted(name)} is defined by way of itself.", node.span)
        self.open_names.append(key)
        self.used.append(key)
        try:
            if len(self.open_names) > limits.NESTING:
                raise NotationError("limit", f"Names nest at most {limits.NESTING} deep.")
            self.budget.charge(len(definition) + 1)
            sides = self.sides(parse(definition))
        except NotationError as error:
            outermost = self.open_names[0] == key
            message = f"In {quoted(name)}: {error.message}" if outermost else error.message
            raise NotationError(error.code, message, node.span, error.hint) from None
        self.open_names.pop()

        for part in (*sides.actor, *(sides.target or ())):
            part.span = node.span
        first = sides.actor[0]
        if isinstance(first.special, tree.Task):
            first.special = replace(first.special, title=first.special.title or name)
        elif first.label is None:
            if first.factor == "modifier" and len(sides.actor) == 1:
                first.factor = "capability"
            parts.name_after(first, name)
        return sides
