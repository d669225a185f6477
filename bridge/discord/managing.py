"""What /table does: a channel's GM, ruleset, links and table."""

import re
from contextlib import suppress

import discord

from ..protocol.refusal import Refusal
from . import cards
from .channels import Game, person
from .desk import holder, refuse_if_error
from .sending import UNDELIVERED, content
from .visit import Visit

_LINK = re.compile(r"/tables/([\w-]+)/?(?:\?\S*)?#(?:\S*&)?token=([\w-]+)", re.ASCII)


def _is_gm(visit: Visit, game: Game) -> bool:
    return game.desk.binding.gm == visit.user.id


def _must_manage(visit: Visit) -> None:
    if visit.place.server and not visit.interaction.permissions.manage_channels:
        raise Refusal("forbidden", "That is for someone who may manage this channel.")


async def _managed(visit: Visit) -> Game:
    """The channel's game, for its GM. Whoever manages the channel also has its own table."""
    game = visit.channels.find(visit.place)
    if game and _is_gm(visit, game):
        return game
    _must_manage(visit)
    if game and game.desk.binding.proof:
        hint = "To become its GM, use /table join with the GM's link."
        raise Refusal("forbidden", "This table came from elsewhere, so that is for its GM.", hint)
    return await visit.game()


async def _announce(visit: Visit, game: Game, text: str) -> None:
    """The channel is told through a message of its own, since the command may hold a link."""
    with suppress(*UNDELIVERED):
        card, once = cards.of_notice(text), [str(visit.interaction.id)]
        await game.feed.send(game.feed.reader, visit.place.here, card, once)


async def _greet(visit: Visit, game: Game, gm: discord.User | discord.Member) -> None:
    """Finds out now, and not at the first blind roll, whether the GM can be reached."""
    name = person(gm).name
    try:
        text = f"You are the GM of {game.desk.table.title}. Its hidden rolls come here."
        await gm.send(**content(cards.of_notice(text)))
    except UNDELIVERED:
        await visit.say(
            f"The bot cannot send {name} a direct message. Until this server's members may, "
            "hidden rolls wait for the GM's next /f."
        )
    await _announce(visit, game, f"{name} is now the GM here.")


async def _unseat_the_gm(game: Game) -> str:
    """A GM who goes must not keep the link that shows every secret."""
    if game.desk.binding.gm is None or game.desk.binding.proof:
        return ""
    refuse_if_error(await game.desk.ask(None, "replace_token", role="gm"))
    return " The earlier GM's link no longer works."


async def appoint(visit: Visit, member: discord.Member | None) -> None:
    """Makes the user, or another member, the GM."""
    game, gm = await _managed(visit), member or visit.interaction.user
    if gm.bot or (member and not visit.place.server):
        raise Refusal("bad_request", "The GM must be a person in this channel.")
    if game.desk.binding.gm == gm.id:
        await visit.say(f"{person(gm).name} is the GM already.")
        return
    aside = await _unseat_the_gm(game)
    await visit.channels.appoint(game, gm.id)
    await visit.say(f"{person(gm).name} is now the GM.{aside}")
    await _greet(visit, await visit.game(), gm)


async def resign(visit: Visit) -> None:
    """Makes the GM a player again."""
    game = visit.channels.find(visit.place)
    if not (game and _is_gm(visit, game)):
        raise Refusal("forbidden", "You are not the GM here.")
    aside = await _unseat_the_gm(game)
    await visit.channels.appoint(game, None)
    await visit.say(f"You are a player again.{aside}")
    await _announce(visit, await visit.game(), "This table now has no GM.")


async def choose_rules(visit: Visit, rules: str) -> None:
    """Gives the table another ruleset."""
    game = await _managed(visit)
    answer = refuse_if_error(await game.desk.ask(None, "set_rules", rules=rules))
    await visit.say(answer["text"])
    await _announce(visit, game, answer["text"])


async def show_links(visit: Visit) -> None:
    """Shows the table's links. The GM's own is for the GM alone."""
    game = await _managed(visit)
    links = refuse_if_error(await game.desk.ask(None, "state"))["links"]
    lines = [f"Players: {links['player']}", f"Overlay, for OBS: {links['overlay']}"]
    if _is_gm(visit, game):
        lines.insert(0, f"GM, to keep to yourself: {links['gm']}")
    await visit.say("\n".join(lines))


async def give_seat(visit: Visit, member: discord.Member, seat: str) -> None:
    """Lets a member play from a seat that they have on the table page."""
    game = visit.channels.find(visit.place)
    if not (game and _is_gm(visit, game)):
        raise Refusal("forbidden", "Only the GM may give a seat.")
    name = game.desk.table.player(seat).name
    refuse_if_error(await game.desk.ask(None, "invite", seat=name, holder=holder(member.id)))
    await visit.say(f"{person(member).name} now plays from the seat of {name}.")


def _table_run_by(visit: Visit, link: str) -> str:
    if found := _LINK.search(link):
        with suppress(Refusal):
            if visit.channels.host.hub.identify(found[1], found[2]).role == "gm":
                return found[1]
    hint = "The bridge's host finds that with: fudgenotation tables links"
    raise Refusal("unauthorized", "This is not the GM's link to a table of this bridge.", hint)


async def join(visit: Visit, link: str) -> None:
    """Brings the table with this GM's link here, and makes the user its GM."""
    _must_manage(visit)
    game = await visit.channels.join(visit.place, _table_run_by(visit, link), visit.user.id)
    await visit.say(f"This channel now plays at {game.desk.table.title}. /table leave undoes it.")
    await _greet(visit, game, visit.interaction.user)


async def leave(visit: Visit) -> None:
    """Gives the channel its own table back."""
    game = visit.channels.find(visit.place)
    if not (game and game.desk.binding.proof):
        raise Refusal("bad_request", "This channel has not joined another table.")
    if not _is_gm(visit, game):
        _must_manage(visit)
    await visit.channels.leave(game)
    await visit.say("This channel has left that table, and plays at its own again.")
