"""The docs' scenes play as they are printed, with the dice that a comment before each gives."""

import re

import pytest

from fudgenotation.bridge.protocol.wording import answer_lines
from fudgenotation.dice.source import Source
from tests.bridge.tabletop import Tabletop
from tests.test_docs import PAGES, ROOT

BLOCK = re.compile(r"^(?:<!-- dice: ([-+0 ]+) -->\n)?```chat\n(.*?)^```", re.MULTILINE | re.DOTALL)
MESSAGE = re.compile(r"^(\w+)> (.*(?:\n  .*)*)", re.MULTILINE)


def played(top, block):
    lines = []
    for message in MESSAGE.finditer(block):
        answer = top.chat(message[1], re.sub(r"\n +", "\n", message[2]))
        lines += [message[0], *answer_lines(answer, for_everyone=False)]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(("game", "player"), [("fudge", "Eddie"), ("fate", "Robin")])
def test_the_scene_plays_as_printed(game, player, monkeypatch):
    top, faces = Tabletop(game, players=[player]), []

    def loaded_dice_double(source, count, sides):
        source.left -= count
        return tuple(faces.pop(0) for _ in range(count))

    monkeypatch.setattr(Source, "draw", loaded_dice_double)
    blocks = BLOCK.findall(PAGES[ROOT / "docs" / f"{game}.md"])
    assert len(blocks) > 3
    for dice, block in blocks:
        faces += ["-0+".index(face) - 1 for face in dice.replace(" ", "")]
        assert (played(top, block), faces) == (block, [])
