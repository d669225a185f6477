import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from fudgenotation.bridge.client import Client, Refusal


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 60))


def test_the_client_reconnects_resumes_and_resends_through_kills(bridge):
    async def play():
        async with Client(bridge.player_link, "Bot") as bot, Client(bridge.overlay_link) as overlay:
            asked = []
            for _ in range(2):
                asked += [asyncio.create_task(bot.roll(str(len(asked) + n))) for n in range(40)]
                await asked[-30]
                await asyncio.to_thread(bridge.kill)
                await asyncio.to_thread(bridge.start)
            answers = await asyncio.gather(*asked)
            last = await bot.roll("-1")
            for client in (bot, overlay):
                rolls = client.rolls()
                assert [await anext(rolls) for _ in range(81)] == [*answers, last]
                await rolls.aclose()
            assert [roll["result"]["total"] for roll in answers] == list(range(80))

    run(play())


def test_refusals_are_raised_and_a_freed_seat_ends_the_client(bridge):
    async def play():
        async with Client(bridge.player_link, "Bot") as bot, Client(bridge.gm_link) as gm:
            with pytest.raises(Refusal, match="Did you mean Great"):
                await bot.roll("Graet")
            with pytest.raises(Refusal, match="already"):
                await Client(bridge.player_link, "Bot").__aenter__()
            await gm.request("free_seat", seat="Bot")
            with pytest.raises(Refusal, match="not valid"):
                await anext(bot.rolls())

    run(play())


def test_the_example_bot_answers_a_failure(bridge):
    gm = bridge.gm()
    script = Path(__file__).parents[2] / "examples" / "bot.py"
    with subprocess.Popen(
        [sys.executable, script, bridge.player_link], stdout=subprocess.PIPE
    ) as bot:
        try:
            assert bot.stdout.readline().startswith(b"Seated")
            gm.roll("Poor vs Good")
            omen = gm.receive()["roll"]
        finally:
            bot.kill()
    assert (omen["by"], omen["result"]["comment"]) == ("Oracle", "an omen for GM")


def test_resending_an_old_id_after_a_restart_delivers_no_roll_twice(bridge):
    async def play():
        async with Client(bridge.player_link, "Bot", listen=False) as first:
            old = await first.roll("1", id="old")
            await first.roll("2")
            await first.request("state")
        async with Client(first.link, since=first.since) as bot:
            assert await bot.roll("1", id="old") == old
            await asyncio.to_thread(bridge.kill)
            await asyncio.to_thread(bridge.start)
            new, rolls = await bot.roll("3"), bot.rolls()
            assert await anext(rolls) == new
            await rolls.aclose()

    run(play())
