"""Making, changing, choosing and forgetting characters."""

from msgspec.structs import replace

from fudgenotation.errors import nearest
from fudgenotation.rules.definitions import check_definition
from fudgenotation.rules.names import Character
from fudgenotation.rules.scope import NO_CHARACTER
from fudgenotation.sheets import limits as sheet_limits
from fudgenotation.text import fold, one_line, quoted

from .. import limits
from ..protocol import play
from ..protocol.fields import Scope, likeness
from ..protocol.refusal import Refusal
from . import disclosure, names
from .asker import Asker, Effects, tell
from .records import Dropped, SavedCharacter, new_id

_BYTES_A_TRAIT = 40  # besides its name and text


def known(asker: Asker, name: str) -> SavedCharacter:
    """The character of that name, among those that the asker may know of. Raises `Refusal`."""
    cast = asker.cast()
    if found := cast.get(fold(name)):
        return found
    meant = nearest(fold(name), cast)
    hint = f"Did you mean {cast[meant].sheet.name}?" if meant else "Make one with /f sheet NAME."
    raise Refusal("unknown_name", f"{quoted(name)} {NO_CHARACTER}", hint)


def usable(asker: Asker, name: str | None) -> SavedCharacter:
    """The asker's character of that name, or the one that they play. Raises `Refusal`."""
    found = known(asker, name) if name else asker.table.played_by(asker.seat)
    if found is None:
        raise Refusal("bad_request", "Say which character you mean.")
    if not asker.may_use(found):
        raise Refusal("forbidden", f"{found.sheet.name} is the GM's.")
    return found


def stored(asker: Asker, name: str | None) -> SavedCharacter:
    """`usable`, if the bridge keeps its sheet."""
    found = usable(asker, name)
    if not found.id:
        raise Refusal(
            "bad_request", f"{found.sheet.name}'s sheet is the tabletop's. Change it there."
        )
    return found


def for_writing(asker: Asker, name: str, scope: Scope | None) -> SavedCharacter:
    """The character of that name with that scope, which is a new one without traits if need be."""
    if scope:
        asker.must_be_gm("make the table's characters", "Leave out table and secret.")
    found = stored(asker, name) if fold(name) in asker.cast() else None
    if found and not (scope and found.owner != asker.seat.id):
        character = replace(found, scope=scope or found.scope)
    else:
        if {*name} & {*":,#{}[]"} or fold(name) == "all":
            hint = "It holds no colon, comma, # or bracket."
            raise Refusal("bad_request", f"{quoted(name)} cannot be a character's name.", hint)
        usual: Scope = "secret" if asker.is_gm else "seat"
        character = SavedCharacter(new_id(), asker.seat.id, scope or usual, Character(name, {}))
    _refuse_a_namesake(asker, character)
    return character


def _refuse_a_namesake(asker: Asker, character: SavedCharacter) -> None:
    """A secret character keeps no name from a player, or trying one would tell of it."""
    key = likeness(character.sheet.name)
    for other in asker.table.characters.values() if character.scope != "secret" else ():
        if (
            other.id != character.id
            and other.scope != "secret"
            and likeness(other.sheet.name) == key
        ):
            message = f"Somebody else's character is {quoted(other.sheet.name)} already."
            raise Refusal("name_taken", message)


def _size(character: SavedCharacter) -> int:
    traits = character.sheet.names.items()
    return sum(len(name) + len(str(text)) + _BYTES_A_TRAIT for name, text in traits)


def check(asker: Asker, changed: list[SavedCharacter]) -> None:
    """Refuses characters that pass a limit, or that would show a secret name."""
    table, gm = asker.table, asker.table.gm.id
    after = {**table.characters, **{character.id: character for character in changed}}.values()
    for owner in {character.owner for character in changed}:
        own = [character for character in after if character.owner == owner]
        most = limits.GM_CHARACTERS if owner == gm else limits.CHARACTERS
        if len(own) > most:
            raise Refusal("limit", f"A seat has at most {most} characters.", "/f drop forgets one.")
        # The GM's are counted apart, so that no refusal depends on a secret.
        alike = [character for character in after if (character.owner == gm) == (owner == gm)]
        is_too_much = owner != gm and sum(map(_size, own)) > limits.SHEET_BYTES
        if is_too_much or sum(map(_size, alike)) > limits.TRAIT_BYTES:
            raise Refusal(
                "limit", "There is no room for so many traits.", "/f drop forgets a character."
            )
    for character in changed:
        if len(character.sheet.names) > sheet_limits.TRAITS:
            raise Refusal("limit", f"A character has at most {sheet_limits.TRAITS} traits.")
        if asker.is_gm and character.scope != "secret":
            names.refuse_secrets_in(table, character.sheet)


def set_trait(asker: Asker, request: play.SetTrait) -> Effects:
    """Sets or removes one trait."""
    name = names.bare_name(request.name)
    character = for_writing(asker, request.character, request.scope)
    sheet, rules = character.sheet, asker.table.rules
    old = sheet.traits.by_key.get(fold(name))
    traits = dict(sheet.names)
    if old and (request.text is None or old[0] != name):
        del traits[old[0]]
    if request.text is None:
        if old is None:
            raise Refusal("bad_request", f"{sheet.name} has no trait {quoted(name)}.")
        said = f"{sheet.name}'s {old[0]} is forgotten."
    else:
        present = asker.table.names_for(asker.seat)
        own = present.among({**present.characters, fold(sheet.name): sheet}, playing=sheet.name)
        unknown = check_definition(name, request.text, rules, own, budget=asker.output.budget)
        traits[name] = request.text.strip()
        line = one_line(
            f"{sheet.name}{disclosure.scope_mark(character.scope)}: {name} = {traits[name]}"
        )
        was = [f"{old[0]} = {old[1]}"] if old and old != (name, traits[name]) else []
        said = names.saving_notice(line, was, unknown)
    character = replace(character, sheet=replace(sheet, names=traits))
    check(asker, [character])
    return tell(said, character)


def drop(asker: Asker, name: str) -> Effects:
    """Forgets a character, and says what its traits were, so that a slip loses nothing."""
    character = stored(asker, name)
    traits = "".join(f"\n{trait}: {text}" for trait, text in character.sheet.names.items())
    return tell(f"{character.sheet.name} is forgotten.{traits}", Dropped(character))


def choose(asker: Asker, name: str | None) -> Effects:
    """Makes a character the one that the seat's lines mean."""
    character = stored(asker, name) if name else None
    seat = replace(asker.seat, playing=character.id if character else None)
    played = asker.table.played_by(seat)
    return tell(f"You play {played.sheet.name if played else 'no character'}.", seat)
