"""Reads pasted sheets into characters, and shows characters."""

import re

from msgspec.structs import replace

from fudgenotation.errors import NotationError
from fudgenotation.sheets import Sheet, read_sheet, read_sheets
from fudgenotation.text import counted, fold, one_line

from .. import limits
from ..protocol import answers, play
from ..protocol.refusal import Refusal, unplaced
from ..protocol.summaries import CharacterInfo, Trait, WoundBoxes
from . import characters, disclosure, health
from .asker import Asker, Effects
from .records import SavedCharacter

_SKIPPED_SENT, _SKIPPED_SAID = 200, 15
_LONGEST_SKIPPED = 200
_HAS_LUCK = re.compile(r"~|(?<![^\W\d])d(?:\d|f\b|%)", re.IGNORECASE)


def sheet(asker: Asker, request: play.Sheet) -> Effects:
    """Reads `request.text`, or without one, shows a character or lists them all."""
    if request.text.strip():
        return _read(asker, request)
    if request.character is None:
        cast = [c for c in asker.cast().values() if c.scope != "secret" or asker.is_gm]
        listed = "\n".join(_heading(asker, character) for character in cast)
        return _answer(asker, cast, listed or "No characters yet. Paste one after /f sheet NAME.")
    character = characters.known(asker, request.character)
    if character.scope == "secret":
        asker.must_be_gm("see that sheet")
    if request.scope in (None, character.scope):
        traits = (one_line(f"{name}: {text}") for name, text in character.sheet.names.items())
        return _answer(asker, [character], "\n".join([_heading(asker, character), *traits]))
    moved = characters.for_writing(asker, request.character, request.scope)
    if moved.id != character.id:
        raise Refusal("forbidden", f"{character.sheet.name} is a player's.")
    characters.check(asker, [moved])
    return _answer(asker, [moved], _heading(asker, moved))._replace(changes=(moved,))


def _read(asker: Asker, request: play.Sheet) -> Effects:
    if not request.text.lstrip("\ufeff \r\n").startswith(("{", "[")):  # an export is read quickly
        if len(request.text) > limits.SHEET_BYTES:
            message = f"At a table, a sheet has at most {limits.SHEET_BYTES:,} characters."
            raise Refusal("limit", message, "Paste it in parts.")
        asker.output.add(len(request.text) * (limits.ROLL_BYTES // limits.SHEET_BYTES))
    try:
        read, skipped, notes = _sheets_in(asker, request)
    except NotationError as error:
        raise unplaced(error) from None
    skipped += [line for each in read for line in each.skipped]
    notes += [note for each in read for note in each.notes]
    if not any(each.names for each in read):
        hint = notes[0] if notes else "Write a trait on each line, as in Stealth: Good."
        raise Refusal("syntax", "No character with a trait was found in this.", hint)

    changed, said = [], []
    for each in read:
        old = characters.for_writing(asker, each.name or "", request.scope)
        if old.owner != asker.seat.id and request.character is None:
            hint = f"To replace it, paste its sheet alone, after /f sheet {old.sheet.name}."
            raise Refusal("forbidden", f"{old.sheet.name} is a player's character.", hint)
        changed.append(replace(old, sheet=replace(old.sheet, names=each.names)))
        verb = "replaced, with" if old.id in asker.table.characters else "made, with"
        said.append(f"{_title(asker, old)} is {verb} {counted(len(each.names), 'trait')}.")
    characters.check(asker, changed)

    skipped = [one_line(line[:_LONGEST_SKIPPED]) for line in skipped]
    said += notes[:_SKIPPED_SAID]
    if skipped:
        said += [f"No trait was in {counted(len(skipped), 'line')}:", *skipped[:_SKIPPED_SAID]]
        said += ["…"] * (len(skipped) > _SKIPPED_SAID)
    effects = _answer(
        asker, changed, "\n".join(said), skipped[:_SKIPPED_SENT], notes[:_SKIPPED_SENT]
    )
    return effects if request.preview else effects._replace(changes=tuple(changed))


def _sheets_in(asker: Asker, request: play.Sheet) -> tuple[list[Sheet], list[str], list[str]]:
    if request.character:
        one = read_sheet(request.text, rules=asker.table.rules)
        return [replace(one, name=request.character)], [], []
    roster = read_sheets(request.text, rules=asker.table.rules)
    return roster.characters, [*roster.skipped], [*roster.notes]


def _answer(
    asker: Asker,
    shown: list[SavedCharacter],
    text: str,
    skipped: list[str] | None = None,
    notes: list[str] | None = None,
) -> Effects:
    described = describe(asker, shown)
    return Effects(
        answers.Sheets(characters=described, skipped=skipped or [], notes=notes or [], text=text)
    )


def _owner(asker: Asker, character: SavedCharacter) -> str:
    return asker.table.seats.get(character.owner, asker.seat).name


def _title(asker: Asker, character: SavedCharacter) -> str:
    if character.scope == "seat" and character.owner != asker.seat.id:
        return f"{character.sheet.name} ({_owner(asker, character)}'s)"
    return character.sheet.name + disclosure.scope_mark(character.scope)


def _heading(asker: Asker, character: SavedCharacter) -> str:
    state = health.describe(character, asker.table.rules).removeprefix(character.sheet.name)
    return _title(asker, character) + state


def describe(asker: Asker, shown: list[SavedCharacter]) -> list[CharacterInfo]:
    """Characters as a page shows them."""
    rules, played = asker.table.rules, asker.table.played_by(asker.seat)

    def trait(character: str, name: str, text: str) -> Trait:
        luck = "" if rules.always_roll or _HAS_LUCK.search(text) else " ~"
        line = None if fold(name) in rules.damage_factors else f"/f {character}: @{{{name}}}{luck}"
        return Trait(name, text, line)

    return [
        CharacterInfo(
            name=each.sheet.name,
            owner=_owner(asker, each),
            scope=each.scope,
            mine=asker.may_use(each),
            playing=played is not None and played.id == each.id,
            traits=[trait(each.sheet.name, n, str(text)) for n, text in each.sheet.names.items()],
            wounds=[
                WoundBoxes(level.name, level.boxes, each.sheet.wounds.count(level.name))
                for level in rules.wound_levels
            ],
            fatigue=each.sheet.fatigue,
        )
        for each in shown
    ]
