"""A character's wounds and fatigue."""

from msgspec.structs import replace

from fudgenotation.rulesets import Ruleset, WoundLevel
from fudgenotation.text import fold, quoted

from ..protocol.refusal import Refusal
from .asker import Effects, tell
from .ledger import with_fatigue
from .records import SavedCharacter


def is_fatigue(word: str, rules: Ruleset) -> bool:
    """Whether `word` stands for a level of fatigue, where a wound's could stand."""
    return fold(word) in ("fatigue", fold(rules.words["fatigue"]))


def require_wounds(rules: Ruleset) -> None:
    """Refuses under rules that have no wound track."""
    if not rules.wound_levels:
        raise Refusal("bad_request", "These rules have no wounds.", "Mark the hit on your sheet.")


def _level(word: str, rules: Ruleset) -> WoundLevel:
    if level := rules.wounds_by_key.get(fold(word)):
        return level
    require_wounds(rules)
    levels = ", ".join([*(level.name for level in rules.wound_levels), "fatigue"])
    raise Refusal("unknown_name", f"{quoted(word)} is no wound here.", f"There are: {levels}.")


def with_wound(character: SavedCharacter, word: str, rules: Ruleset) -> tuple[SavedCharacter, str]:
    """`character` with that wound, or the next that has a free box, and which that was, if any."""
    levels, wounds = rules.wound_levels, character.sheet.wounds
    for level in levels[levels.index(_level(word, rules)) :]:
        if wounds.count(level.name) < level.boxes:
            return _with_wounds(character, (*wounds, level.name)), level.name
    return character, ""


def without_wound(character: SavedCharacter, level: str) -> SavedCharacter:
    """`character` with one box of that level cleared."""
    wounds = list(character.sheet.wounds)
    wounds.remove(level)
    return _with_wounds(character, tuple(wounds))


def _with_wounds(character: SavedCharacter, wounds: tuple[str, ...]) -> SavedCharacter:
    return replace(character, sheet=replace(character.sheet, wounds=wounds))


def mark(character: SavedCharacter, word: str, rules: Ruleset) -> Effects:
    """Marks a wound, or a level of fatigue."""
    if is_fatigue(word, rules):
        return _changed(with_fatigue(character, 1), rules)
    wounded, level = with_wound(character, word, rules)
    if not level:
        raise Refusal("bad_request", f"{character.sheet.name} has no free box from there up.")
    return _changed(wounded, rules)


def heal(character: SavedCharacter, word: str | None, rules: Ruleset) -> Effects:
    """Clears all wounds, or one, or a level of fatigue."""
    if word is None:
        return _changed(_with_wounds(character, ()), rules)
    if is_fatigue(word, rules):
        return _changed(with_fatigue(character, -1), rules)
    level = _level(word, rules).name
    if level not in character.sheet.wounds:
        raise Refusal("bad_request", f"{character.sheet.name} has not marked {level}.")
    return _changed(without_wound(character, level), rules)


def rest(character: SavedCharacter, rules: Ruleset) -> Effects:
    """Clears all fatigue."""
    return _changed(with_fatigue(character, -character.sheet.fatigue), rules)


def _changed(character: SavedCharacter, rules: Ruleset) -> Effects:
    return tell(describe(character, rules), character)


def describe(character: SavedCharacter, rules: Ruleset) -> str:
    """`Kor: 2 Scratch, Hurt, 1 fatigue.`"""
    sheet = character.sheet
    counts = ((level.name, sheet.wounds.count(level.name)) for level in rules.wound_levels)
    marks = [name if count == 1 else f"{count} {name}" for name, count in counts if count]
    if sheet.fatigue:
        marks.append(f"{sheet.fatigue} {rules.words['fatigue']}")
    return f"{sheet.name}: {', '.join(marks) or 'unhurt'}."
