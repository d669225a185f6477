"""Where faces come from. One source serves one request, and holds its dice budget."""

import os
from collections.abc import Iterable
from functools import cache
from random import Random, SystemRandom
from struct import unpack
from typing import Literal

from .. import limits
from ..errors import NotationError
from ..text import counted

Sides = int | Literal["F"]
_SYSTEM = SystemRandom()  # holds no state


def face_range(sides: Sides) -> tuple[int, int]:
    """A die's lowest and highest face."""
    return (-1, 1) if sides == "F" else (1, sides)


def too_many_dice() -> NotationError:
    """The refusal of a request past the dice budget."""
    return NotationError("limit", f"A request rolls at most {limits.DICE:,} dice.")


@cache
def _byte_faces(sides: Sides) -> tuple[bytes, bytes]:
    """The face for each byte, and the last few bytes, which would favour the low faces."""
    low, high = face_range(sides)
    count = high - low + 1
    table = bytes((low + byte % count) % 256 for byte in range(256))
    return table, bytes(range(256 - 256 % count, 256))


class Source:
    """Unbiased faces from `rng`, or else from the operating system."""

    __slots__ = ("left", "rng")

    def __init__(self, rng: Random | None = None) -> None:
        self.rng = rng
        self.left = limits.DICE

    def draw(self, count: int, sides: Sides) -> tuple[int, ...]:
        """The faces of `count` dice."""
        self.left -= count
        if self.left < 0:
            raise too_many_dice()
        if type(sides) is int and sides > 255:
            return tuple(map((self.rng or _SYSTEM).randint, [1] * count, [sides] * count))
        random_bytes = self.rng.randbytes if self.rng else os.urandom
        table, uneven = _byte_faces(sides)
        faces = random_bytes(count).translate(table, uneven)
        while len(faces) < count:
            faces += random_bytes(count - len(faces)).translate(table, uneven)
        return tuple(faces) if type(sides) is int else unpack(f"{count}b", faces)


class GivenFaces(Source):
    """Faces that the caller supplies: physical dice, a test, or a roll being amended."""

    __slots__ = ("faces",)

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.faces = tuple(faces)

    def draw(self, count: int, sides: Sides) -> tuple[int, ...]:
        if count > self.left:
            raise too_many_dice()
        used = limits.DICE - self.left
        self.left -= count
        faces = self.faces[used : used + count]
        if len(faces) < count:
            message = f"This takes more dice than the {counted(len(self.faces), 'face')} given."
            raise NotationError("bad_faces", message)
        low, high = face_range(sides)
        for face in faces:
            if type(face) is not int or not low <= face <= high:
                hint = f"Its faces go from {low} to {high}."
                raise NotationError("bad_faces", f"This die cannot show {face!r}.", hint=hint)
        return faces

    def finish(self, text: str) -> None:
        """Refuses faces that are left over once all of `text` is rolled."""
        if (used := limits.DICE - self.left) < len(self.faces):
            message = f"This takes {counted(used, 'face')}, not {len(self.faces)}."
            raise NotationError("bad_faces", message, (0, len(text)))
