"""What players do: a line, a sheet, or a press of a button."""

from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

import discord
from msgspec import convert

from fudgenotation.rulesets import resolve
from fudgenotation.text import one_line

from .. import limits as bridge_limits
from ..protocol import wording
from ..protocol.answers import Problem
from ..protocol.refusal import Refusal
from ..protocol.rolls import Roll
from ..table import completing
from . import buttons, cards, limits
from .buttons import Press
from .channels import Channels, Game, Place, person
from .desk import Answer, holder, rolls_in
from .ledger import Ledger, Posted
from .sending import UNDELIVERED, Reply, content

_Box = discord.ui.TextInput[discord.ui.Modal]

POSTING = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_CANNOT_POST = (
    "The bot may not post in this channel, so the others do not see this yet. "
    "It needs View Channel, Send Messages, Send Messages in Threads and Embed Links."
)
_WAITS = "The bot cannot send the GM a direct message, so this roll waits for the GM's next /f."


class Visit:
    """One interaction of one user."""

    def __init__(self, channels: Channels, ledger: Ledger, address: str, reply: Reply) -> None:
        self.channels, self.reply = channels, reply
        self.interaction = reply.interaction
        self.user = person(self.interaction.user)
        self.place = Place.of(self.interaction)
        self._ledger, self._address = ledger, address

    async def game(self) -> Game:
        """The game in this place, which starts now if need be."""
        return await self.channels.game(self.place, self.user)

    async def say(self, text: str) -> None:
        """Tells the user alone."""
        if f"{self._address}/tables/" in text and urlsplit(self._address).hostname in _LOOPBACK:
            text += "\nSuch a link opens only on the computer that runs the bot."
        await self.reply.tell(cards.of_notice(text, self._address))

    async def request(self, game: Game, type: str, **request: object) -> None:
        """Sends the user's request, and shows its answer to those whom it is for."""
        text = str(request.get("text", ""))
        with game.feed.held():
            answer = await game.desk.ask(self.user, type, id=str(self.interaction.id), **request)
            rolls = rolls_in(answer) if answer["type"] == "result" else []
            if rolls:
                game.feed.direct(rolls, self.place.here)
                await self._show(game, rolls, text)
        if answer["type"] == "error":
            await self.reply.tell(cards.of_problem(convert(answer["error"], Problem), text))
        elif said := _words(answer) or ("" if rolls else "Nothing was rolled."):
            await self.say(said)
        if game.gm_feed:
            await self._reach_the_gm(game, rolls)

    async def _show(self, game: Game, rolls: list[Roll], text: str) -> None:
        is_public = all(roll.visibility == "public" for roll in rolls)
        is_change = any(roll.amends for roll in rolls)
        # Anyone can read the line that a public reply answers, so all of it must be public.
        if is_public and not is_change and len(text.splitlines()) <= 1:
            if message := await self.reply.show(await game.feed.card(rolls)):
                shows = [roll.id for roll in rolls]
                await self._ledger.record(game.feed.reader, Posted(self.place.here, message, shows))
                return
            if self.reply.has_failed:
                return  # the feed posts it
        await self._show_in_private(game, rolls, is_public, is_change)
        if self.place.server and not self.interaction.app_permissions >= POSTING:
            heard = await game.desk.rolls("everyone", [roll.id for roll in rolls])
            if heard:
                await self.say(_CANNOT_POST)

    async def _show_in_private(
        self, game: Game, rolls: list[Roll], is_public: bool, is_change: bool
    ) -> None:
        pressed = self.interaction.message if is_change else None
        if pressed and not pressed.flags.ephemeral:
            await self.reply.acknowledge()  # a feed updates that card
            return
        moves = [] if is_public else await buttons.for_rolls(game.desk, rolls, self.user)
        card = cards.of_rolls(rolls, moves)
        await (self.reply.replace(card) if pressed else self.reply.tell(card))
        if self.reply.has_failed and not (self.reply.is_repeat or is_public):
            with suppress(*UNDELIVERED):  # it is still on the table page
                await self.interaction.user.send(**content(card._replace(buttons=())))

    async def _reach_the_gm(self, game: Game, rolls: Sequence[Roll]) -> None:
        """Where direct messages are closed, a reply is the only private way to the GM."""
        feed = game.gm_feed
        assert feed

        async def hand_over(waiting: list[Roll]) -> None:
            if not await self.reply.tell(await feed.card(waiting)):
                raise ConnectionError

        try:
            if self.user.id == feed.reader:
                if feed.is_stuck:
                    await feed.flush(hand_over)
            elif any(roll.visibility in ("gm", "blind") for roll in rolls):
                await feed.flush()
        except UNDELIVERED:
            if self.user.id != feed.reader:
                await self.say(_WAITS)


def _words(answer: Answer) -> str:
    """What an answer says besides its rolls."""
    if answer["type"] == "result":
        return "\n".join([*map(wording.problem_line, answer["errors"]), answer["notice"]]).strip()
    return "\n".join(wording.answer_lines(answer, for_everyone=False))


async def line(visit: Visit, text: str, game: Game | None = None, **about: str) -> None:
    """Carries out what was typed after /f."""
    game = game or await visit.game()
    typed = f"/f{text.lstrip()}" if text.lstrip().startswith("?") else text
    await visit.request(game, "chat", text=typed, bare=True, **about)


async def completions(channels: Channels, interaction: discord.Interaction, text: str) -> list[str]:
    """What Discord offers while a line is typed. Enter takes the first, so that is the line."""
    if len(text) > limits.CHOICE_LENGTH:
        return []
    if game := channels.find(Place.of(interaction)):
        answer = await game.desk.ask(person(interaction.user), "complete", text=text)
        lines = answer.get("lines", [])
    else:
        lines = completing.lines_from(text, resolve("fudge"))
    offered = dict.fromkeys(each.strip() for each in (text, *lines))
    return [each for each in offered if 0 < cards.length(each) <= limits.CHOICE_LENGTH]


def _form(title: str, press: Press, label: str, box: _Box) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title, custom_id=str(press))
    return form.add_item(discord.ui.Label(text=label, component=box))


async def sheet(visit: Visit, name: str, file: discord.Attachment | None, shared: bool) -> None:
    """Reads a sheet from a file, or opens a form for one."""
    if file is None:
        box = _Box(
            custom_id="text",
            style=discord.TextStyle.paragraph,
            placeholder="Sword: Good\nPerception: Great",
            max_length=limits.FORM_LENGTH,
        )
        press = Press("sheet", subject="shared" * shared, variant=name)
        await visit.reply.ask(_form("Character sheet", press, "Type or paste the sheet", box))
        return
    if file.size > bridge_limits.MESSAGE_BYTES:
        most = f"A sheet's file holds at most {bridge_limits.MESSAGE_BYTES // 1024} KiB."
        raise Refusal("limit", most, "Leave out pictures and descriptions.")
    try:
        text = (await file.read()).decode("utf-8-sig")
    except UnicodeDecodeError:
        hint = "Save it again with that encoding, or leave out the file to paste the sheet."
        raise Refusal("bad_request", "This file is not UTF-8 text.", hint) from None
    except UNDELIVERED:
        raise Refusal("bad_request", "Discord did not hand over the file.", "Try again.") from None
    await _save_sheet(visit, name, text, shared)


async def _save_sheet(visit: Visit, name: str, text: str, shared: bool) -> None:
    given = {"character": name} if name else {}
    scope = {"scope": "table"} if shared else {}
    await visit.request(await visit.game(), "sheet", text=text, **given, **scope)


def _game_of(visit: Visit, press: Press) -> Game:
    """A card works in its table's channel, and in the direct messages of those who sit there."""
    if game := visit.channels.of_table(press.table):
        holders = {seat.user for seat in game.desk.table.seats.values()}
        sits_there = visit.user.id == game.desk.binding.gm or holder(visit.user.id) in holders
        if game is visit.channels.find(visit.place) or (sits_there and not visit.place.server):
            return game
    raise Refusal("forbidden", "This card's table is no longer here.")


async def _move(visit: Visit, game: Game, press: Press) -> str:
    """The line of a button's move, if the table lets this user make it."""
    move = press.among(await game.desk.moves(visit.user, press.subject))
    if move is None:
        raise Refusal("forbidden", "That is not yours to do, or can no longer be done.")
    return str(move["line"])


async def pressed(visit: Visit, press: Press) -> None:
    """Does what a button is for."""
    game = _game_of(visit, press)
    move = await _move(visit, game, press)
    if press.kind == "answer":
        box = _Box(custom_id="text", placeholder="Athletics")
        await visit.reply.ask(_form("Answer this roll", press, "With which trait?", box))
    else:
        await line(visit, move, game, roll=press.subject)


async def submitted(visit: Visit, press: Press, text: str) -> None:
    """Takes what was typed into a form."""
    if press.kind == "sheet":
        await _save_sheet(visit, press.variant, text, bool(press.subject))
        return
    game = _game_of(visit, press)
    prefix, _, rest = (await _move(visit, game, press)).partition(" ")
    await line(visit, f"{prefix} {one_line(text)}{rest}", game, roll=press.subject)
