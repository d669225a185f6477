"""What a side's character and riders bring to it: wounds, fatigue and damage factors."""

from .. import tree
from ..errors import NotationError, Span
from ..results.captions import Caption
from ..rulesets import Factor, Ruleset, WoundLevel
from ..rulesets.ruleset import MeasureKind
from ..text import fold, quoted
from .arithmetic import checked
from .contest import BYSTANDER, Fighter
from .formulas import Formula
from .names import Character
from .parts import Intent, LastRoll, Measure, Part, SideDraft
from .scope import View
from .sides import Reader


def add_ailments(draft: SideDraft, character: Character, span: Span, reader: Reader) -> None:
    """Adds the penalty of a character's worst wound, and of its fatigue."""
    rules = reader.rules
    # They hamper what a character tries, but not plain dice or sums such as 2d6+1.
    if not reader.worded and (
        draft.tries_luck() or all(part.factor != "capability" for part in draft.parts)
    ):
        return
    reader.worded = True  # a trait has its word even if the sheet gives it as a number
    marked = [_wound_level(name, character, span, rules) for name in character.wounds]
    penalties: list[tuple[Factor, int, str]] = []
    if marked:
        worst = max(marked, key=lambda level: level.damage)
        if worst.incapacitates:
            reader.notes.append(rules.say("incapacitated", who=character.name, level=worst.name))
        costliest = min(marked, key=lambda level: level.penalty)
        penalties.append(("wounds", costliest.penalty, costliest.name))
    penalties.append(("fatigue", -character.fatigue, rules.words["fatigue"]))
    for factor, penalty, label in penalties:
        if penalty < 0:
            caption = Caption(False, penalty, (label,))
            draft.parts.append(Part(factor, checked(penalty), caption, span, label))


def _wound_level(name: str, character: Character, span: Span, rules: Ruleset) -> WoundLevel:
    if level := rules.wounds_by_key.get(fold(name)):
        return level
    message = f"{quoted(character.name)} has marked {quoted(name)}, which is no wound level here."
    levels = ", ".join(level.name for level in rules.wound_levels)
    raise NotationError("unknown_name", message, span, f"They are {levels}." if levels else None)


def measured(draft: SideDraft, kind: MeasureKind) -> list[int]:
    """The numbers that a side gives for one measure."""
    return [
        _known(rider.formula, rider.span) for rider in draft.every(Measure) if rider.kind == kind
    ]


def _known(amount: Formula, span: Span) -> int:
    if not isinstance(amount, int):
        raise NotationError("syntax", "This needs a number that is known now.", span)
    return amount


def fighter(draft: SideDraft, character: Character | None, span: Span, reader: Reader) -> Fighter:
    """What a side brings to a blow. A factor that it does not give is its character's."""
    if not (character or draft.has(Intent, Measure, LastRoll)):
        return BYSTANDER
    intents = draft.every(Intent)
    for intent in intents[1:]:
        if intent.stance != intents[0].stance:
            message = f"One roll cannot both {intents[0].stance.word} and {intent.stance.word}."
            raise NotationError("syntax", message, intent.span, "Keep one of the two.")
    stance = intents[0].stance if intents else None
    offence, defence = measured(draft, "offence"), measured(draft, "defence")
    armed = bool(offence) or (stance is not None and stance.role == "attack")
    for answer in draft.every(LastRoll):
        rival = answer.rival
        armed = armed or rival.armed
        stance = stance or reader.rules.stances.get(fold(rival.action or ""))
        offence += [] if rival.offence is None else [rival.offence]
        defence.append(rival.defence)
    if character:
        offence = offence or _own_factor(character, "offence", span, reader)
        defence = defence or _own_factor(character, "defence", span, reader)
    return Fighter(stance, sum(offence) if offence else None, sum(defence), armed)


def _own_factor(character: Character, kind: MeasureKind, span: Span, reader: Reader) -> list[int]:
    """The trait that is named as the measure is, such as `ODF`, if the character has it."""
    for key, meaning in reader.rules.measures.items():
        if meaning == kind and key in character.traits.by_key:
            reader.scope.view = View(False, character)
            name = character.traits.by_key[key][0]
            return [_known(reader.amount(tree.Name(span, None, name), name, span), span)]
    return []
