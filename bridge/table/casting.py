"""Who is in a roll: its characters, the roll that it answers, and whose names it read."""

from msgspec.structs import replace

from fudgenotation.errors import NotationError
from fudgenotation.rules.action import Action
from fudgenotation.rules.bind import bind, own_side, parse_among
from fudgenotation.rules.definitions import unknown_words
from fudgenotation.rules.names import Character, Names, Rival
from fudgenotation.rules.scope import NO_CHARACTER
from fudgenotation.text import fold, quoted

from ..protocol.refusal import Refusal
from . import disclosure, finding
from .asker import Asker
from .records import TABLE, Entry, Recipe, SavedCharacter
from .scene import EMPTY, Scene


def cast(asker: Asker, known: Action, names: Names, recipe: Recipe) -> Recipe:
    """`recipe`, with all that `known` read. Raises `Refusal` for a character of someone else's."""
    scene = Scene.of(known, names)
    recipe = replace(recipe, scene=scene, amendments=known.amendments, has_dice=known.rolls_dice)
    if scene is EMPTY:
        return recipe
    characters = asker.cast() if scene.characters else {}
    actor, target = (characters.get(fold(name or "")) for name in known.characters)
    if actor and not asker.may_use(actor):
        raise Refusal("forbidden", f"Only the GM rolls for {actor.sheet.name}.")
    if asker.is_gm:
        _refuse_borrowed_names(asker, scene, characters)
    return replace(
        recipe,
        actor=actor.figure if actor else None,
        target=recipe.target or (target.figure if target and not names.last else None),
        secret=recipe.secret or is_secret(asker, scene),
        notes=() if asker.is_gm else stand_ins(asker, known, names),
    )


def is_secret(asker: Asker, scene: Scene) -> bool:
    """Whether a scene that `asker` bound holds a secret name or character."""
    characters = asker.cast() if scene.characters else {}
    read = filter(None, (characters.get(fold(each.name)) for each in scene.characters))
    return any(character.scope == "secret" for character in read) or bool(
        disclosure.secrets_among(tuple(map(fold, scene.names)), asker.table, asker.seat)
    )


def stand_ins(asker: Asker, known: Action, names: Names) -> tuple[str, ...]:
    """Notes on the player's names and traits that took the place of the table's."""
    shared, actor = asker.table.names.get(TABLE, {}), fold(known.characters[0] or "")
    used = {key: names.by_key[key][1] for key in known.names_used}
    for owner, key in known.traits_used:
        if owner == actor:
            used[key] = names.characters[owner].traits.by_key[key][1]
    return tuple(
        f"{shared[key].name} is {asker.seat.name}'s own, not the table's"
        for key, text in used.items()
        if key in shared and shared[key].scope == "table" and text != shared[key].text
    )


def _refuse_borrowed_names(
    asker: Asker, scene: Scene, characters: dict[str, SavedCharacter]
) -> None:
    """A player writes their character's traits, so those may not reach the GM's names."""
    private = {fold(name) for name in scene.names} - set(asker.table.shared_names().by_key)
    for read in scene.characters if private else ():
        saved = characters.get(fold(read.name))
        if saved and saved.owner == asker.seat.id and (saved.id or saved.scope == "secret"):
            continue
        own = asker.table.shared_names().among({fold(read.name): read}, playing=read.name)
        for trait, text in read.names.items():
            for word in unknown_words(str(text), asker.table.rules, own):
                message = f"{read.name}'s {quoted(trait)} holds {quoted(word)}, which is your own."
                raise Refusal("forbidden", message, "A player's trait cannot use the GM's names.")


def with_sheet(names: Names, sheet: Character) -> Names:
    """`names`, with `sheet` in place of the character of that name."""
    playing, foe = (each.name if each else None for each in (names.playing, names.foe))
    return names.among({**names.characters, fold(sheet.name): sheet}, playing=playing, foe=foe)


def without_secrets(asker: Asker, error: NotationError, text: str, names: Names) -> NotationError:
    """`error`, unless it may tell a player of a secret foe that their tabletop sent along."""
    if asker.is_gm:
        return error
    if not any(given.secret for given in (asker.given.characters or {}).values()):
        if error.message.endswith(NO_CHARACTER) and not error.hint:
            hint = "To face one of the GM's, answer their ask, or their roll with vs last."
            return NotationError(error.code, error.message, error.span, hint)
        return error
    open_to_all = {key: c.sheet for key, c in asker.cast().items() if c.scope != "secret"}
    playing = names.playing.name if names.playing else None
    try:
        own = own_side(text, asker.table.rules, names)
        bind(own, asker.table.rules, names.among(open_to_all, playing=playing))
    except NotationError as own_error:
        if own_error.message == error.message:
            return NotationError(error.code, error.message, error.span, own_error.hint)
    message = "This cannot be rolled against that foe."
    return NotationError(error.code, message, error.span, "Check what follows vs.")


def can_be_answered(entry: Entry) -> bool:
    """Whether everyone saw the roll's outcome, and it is no answer itself."""
    is_answer = entry.recipe is not None and entry.recipe.scene.last is not None
    is_heard = entry.whole.visibility in disclosure.FOR_EVERYONE
    return is_heard and not is_answer and entry.whole.change != "undo"


def answered(asker: Asker, text: str, names: Names) -> Entry:
    """The roll that `last` stands for in `text`: the latest of another seat or character."""
    named = parse_among(text, asker.table.rules, names).actor_character
    actor = fold(named.name if named else names.playing.name if names.playing else "")

    def is_anothers(entry: Entry) -> bool:
        other = entry.recipe.actor if entry.recipe else None
        return entry.seat != asker.seat.id or fold(other.name if other else "") != actor

    lacking = "There is no open roll of somebody else to answer."
    entry = finding.meant(asker, lambda each: can_be_answered(each) and is_anothers(each), lacking)
    if not can_be_answered(entry):
        raise Refusal("bad_request", "That roll cannot be answered.")
    return entry


def against(entry: Entry, names: Names, recipe: Recipe) -> tuple[Names, Recipe]:
    """`names` and `recipe` for an answer to `entry`. Of a veiled roll, only the total is known."""
    first, total = entry.recipe or Recipe(), entry.whole.result.total
    rival = replace(first.as_rival or Rival(total), total=total)
    recipe = replace(recipe, target=first.actor)
    if entry.limited:
        return _with_last(names, Rival(total)), replace(recipe, rival=rival, secret=True)
    return _with_last(names, rival), recipe


def _with_last(names: Names, rival: Rival) -> Names:
    playing = names.playing.name if names.playing else None
    return names.among(names.characters, playing=playing, last=rival)
