"""Between seats: the GM asks for a roll, a player answers, or the GM rolls for them all."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace as with_fields
from secrets import token_hex
from typing import NamedTuple

from msgspec.structs import replace

from fudgenotation import probability
from fudgenotation.errors import FudgeError, NotationError
from fudgenotation.rules.action import Action
from fudgenotation.rules.bind import bind, own_side, parse_among
from fudgenotation.rules.definitions import unknown_words
from fudgenotation.rules.names import Character, Names
from fudgenotation.text import fold, quoted

from .. import limits
from ..protocol import play
from ..protocol.fields import Visibility
from ..protocol.refusal import Refusal
from . import admission, casting
from .asker import Asker, Effects, tell
from .records import Ask, Change, Dropped, Recipe, SavedCharacter, Seat
from .scene import Scene
from .turn import Turn

# Stands for the GM's side while a player's own is checked. As a foe, it cannot be amended away.
_STAND_IN = " vs 0 ~0dF"


class Addressee(NamedTuple):
    """A player's seat, and its character if it has one."""

    seat: Seat
    character: SavedCharacter | None

    @property
    def name(self) -> str:
        """What the table calls them."""
        return self.character.sheet.name if self.character else self.seat.name


def _addressees(asker: Asker, who: list[str]) -> tuple[Asker, list[Addressee]]:
    """Those named, or else every player. The asker's table is a draft that has all their seats."""
    asker = with_fields(asker, table=asker.table.draft())
    table, cast = asker.table, asker.cast()
    everyone = []
    for name, given in (asker.given.characters or {}).items():
        if given.player:
            table.apply(seat := admission.seat_of_user(table, given.player.name, given.player.user))
            everyone.append(Addressee(seat, replace(cast[fold(name)], owner=seat.id)))
    brought = {each.seat.id for each in everyone}
    for seat in (seat for seat in table.players if seat.id not in brought):
        own = [Addressee(seat, each) for each in table.characters_of(seat)]
        everyone += own or [Addressee(seat, None)]

    def in_play(seat: Seat) -> list[Addressee]:
        played = None if seat.id in brought else table.played_by(seat)
        return (
            [Addressee(seat, played)] if played else [a for a in everyone if a.seat.id == seat.id]
        )

    def called(name: str) -> list[Addressee]:
        seat = table.seat_named(name)
        named = [a for a in everyone if fold(a.name) == fold(name) and seat in (None, a.seat)]
        if found := named or (in_play(seat) if seat else []):
            return found
        raise Refusal("bad_request", f"No player or character of one is called {quoted(name)}.")

    chosen = [*map(called, who)] if who else [*map(in_play, table.players)]
    unique = {(each.seat.id, fold(each.name)): each for group in chosen for each in group}
    if not unique:
        raise Refusal("bad_request", "Nobody has joined yet.")
    if len(unique) > limits.ASKED:
        raise Refusal("limit", f"At most {limits.ASKED} roll at once.", "Name some of them.")
    return asker, [*unique.values()]


class _LeftOut(FudgeError):
    """One addressee cannot make this roll; the message says why."""


def _for_each(addressees: list[Addressee], work: Callable[[Addressee], None]) -> list[str]:
    """Says who was left out. It is a refusal only if all were."""
    left_out = []
    for addressee in addressees:
        try:
            work(addressee)
        except _LeftOut as reason:
            left_out.append(str(reason))
    if len(left_out) == len(addressees):
        hint = "A player's side holds their traits and the table's names. Secrets go after vs."
        raise Refusal("unknown_name", " ".join(left_out[:3]), hint)
    return left_out


def _sides(asker: Asker, text: str, addressee: Addressee) -> tuple[str, Character, Names]:
    """The addressee's side of `text`, all that it reads as one character, and the GM's names."""
    rules, (seat, saved) = asker.table.rules, addressee
    sheet = saved.sheet if saved else Character(seat.name, {})
    own = asker.table.names_for(seat).among({fold(sheet.name): sheet}, playing=sheet.name)
    gms = asker.names()

    def facing(actor: Character) -> Names:
        cast = {**gms.characters, fold(actor.name): actor}
        return gms.among(cast, playing=actor.name, foe=asker.given.foe)

    everything = facing(replace(sheet, names={**dict(own.by_key.values()), **sheet.names}))
    tree = parse_among(text, rules, everything)
    if tree.actor_character:
        raise NotationError("syntax", "The line has said who rolls.", tree.actor_character.span)
    own_text = own_side(text, rules, everything)
    try:
        unknown = unknown_words(own_text, rules, own)
        if unknown:
            raise _LeftOut(f"{addressee.name} has no {quoted(unknown[0])}.")
        known = bind(
            own_text + _STAND_IN * bool(tree.target), rules, own, budget=asker.output.budget
        )
    except NotationError as error:  # one player's faulty trait stops nobody else
        raise _LeftOut(f"{addressee.name}: {error.message}") from None
    actor = Scene.of(known, own).as_character(sheet.name, seat.name)
    return known.text, actor, facing(actor)


def ask(asker: Asker, request: play.Ask) -> Effects:
    """Asks for a roll. It takes the place of what the same character was asked before."""
    asker.must_be_gm("ask for a roll")
    stored = asker.table
    asker, addressees = _addressees(asker, request.who)
    changes: list[Change] = []
    asked = []

    def ask_one(addressee: Addressee) -> None:
        new = _new_ask(asker, request.text, request.visibility, addressee)
        if stored.seats.get(new.seat) != addressee.seat:
            changes.append(addressee.seat)
        earlier = (
            a for a in stored.asks.values() if (a.seat, a.character) == (new.seat, new.character)
        )
        changes.extend([*map(Dropped, earlier), new])
        asked.append(addressee.name)

    left_out = _for_each(addressees, ask_one)
    return tell(" ".join([f"Asked: {', '.join(asked)}.", *left_out]), *changes)


def _new_ask(asker: Asker, text: str, visibility: Visibility, addressee: Addressee) -> Ask:
    own_text, actor, names = _sides(asker, text, addressee)
    whole = bind(text, asker.table.rules, names)
    asker.output.count(whole)
    scene = Scene.of(whole, names)
    others = tuple(each for each in scene.characters if fold(each.name) != fold(actor.name))
    scene = replace(scene, characters=others, playing=None)
    target = asker.cast().get(fold(whole.characters[1] or ""))
    secret = visibility in ("mystery", "blind") or casting.is_secret(asker, scene)
    recipe = Recipe(
        asked=visibility,
        own_text=own_text,
        scene=Scene().with_actor(actor),
        other_side=scene,
        secret=secret,
        target=target.figure if target else None,
    )
    character = addressee.character.sheet.name if addressee.character else None
    new = Ask(token_hex(8), addressee.seat.id, character, text, text.strip(), recipe)
    if secret:
        return replace(new, shown=own_text.removesuffix(_STAND_IN))
    return _with_odds(new, whole, names) if visibility == "public" else new


def _with_odds(new: Ask, whole: Action, names: Names) -> Ask:
    with suppress(NotationError):
        odds = probability.odds_of_bound(whole, names, None, probability.QUICK_WORK)
        level = None if odds.target is None else odds.word(odds.target) or str(odds.target)
        chance = None if odds.success is None else float(odds.success)
        return replace(new, target=whole.characters[1] or level, chance=chance)
    return new


def answer(asker: Asker, request: play.AnswerAsk) -> Effects:
    """Rolls what the GM asked: the traits as they were then, and the wounds as they are now."""
    own = [each for each in asker.table.asks.values() if each.seat == asker.seat.id]
    meant = [each for each in own if request.ask in (None, each.id)]
    if not meant:
        raise Refusal("bad_request", "The GM is not waiting for such a roll from you.")
    asked, recipe = meant[-1], meant[-1].recipe
    # The GM chose who sees it, so neither the line nor a tabletop's roll mode changes that.
    if request.named_visibility not in (None, recipe.asked):
        raise Refusal("forbidden", "The GM has said who sees this roll.")
    asker = asker.without_secret_foes().with_given(roll=None, character=None)
    actor = asker.cast().get(fold(asked.character or ""))
    foe = asker.table.characters.get(recipe.target.id) if recipe.target else None
    names = _as_it_is_now(recipe.scene, actor).over(asker.names())
    turn = Turn(asker)
    attempt = turn.prepare(recipe.own_text or "", recipe.asked, request.text, names)
    both = replace(
        attempt.recipe,
        own_text=recipe.own_text,
        other_side=_as_it_is_now(recipe.other_side or Scene(), foe),
        secret=recipe.secret,
        target=recipe.target,
    )
    attempt = attempt._replace(text=asked.text, recipe=both, ask=asked.id)
    if asker.is_previewing:
        turn.conceal(attempt)
        return tell("")
    turn.perform(attempt, asker.output.source)
    effects = turn.ledger.effects()
    return effects._replace(changes=(Dropped(asked), *effects.changes))


def _as_it_is_now(scene: Scene, character: SavedCharacter | None) -> Scene:
    """`scene`, with the wounds and fatigue that `character` has by now."""
    if character is None:
        return scene
    now = (
        replace(character.sheet, names=then.names) if then.name == character.sheet.name else then
        for then in scene.characters
    )
    return replace(scene, characters=tuple(now))


def cancel(asker: Asker, request: play.CancelAsk) -> Effects:
    """Takes back one ask, or all."""
    asker.must_be_gm("take back an ask")
    meant = [each for each in asker.table.asks.values() if request.ask in (None, each.id)]
    return tell("Taken back." if meant else "Nobody is waited for.", *map(Dropped, meant))


def roll_all(asker: Asker, request: play.RollAll) -> Effects:
    """The GM's own roll for each player's character."""
    asker.must_be_gm("roll for everyone")
    drafted, addressees = _addressees(asker, [])
    turn = Turn(asker)

    def roll_one(addressee: Addressee) -> None:
        _, actor, names = _sides(drafted, request.text, addressee)
        known = bind(request.text, asker.table.rules, names)
        figure = addressee.character.figure if addressee.character else None
        attempt = turn.prepared(known, names, Recipe(request.visibility))
        attempt = attempt._replace(recipe=replace(attempt.recipe, actor=figure), speaker=actor.name)
        turn.perform(attempt, asker.output.source)

    return turn.ledger.effects(notice=" ".join(_for_each(addressees, roll_one)))
