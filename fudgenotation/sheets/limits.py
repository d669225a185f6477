"""The stated limits on sheets. Input past one is refused with the code `limit`."""

from ..errors import NotationError

TEXT_LENGTH = 128 * 1024
EXPORT_LENGTH = 8 * 1024 * 1024  # exports carry descriptions and pictures, which cost little
CHARACTERS = 100  # in one text
TRAITS = 500  # of one character
NAME_LENGTH = 60
ITEMS = 3_000  # lines, and further traits on them, in one text
OTHER_LINES = 1_000  # of those lines, the ones that are neither blank nor just a name and a level
CELLS = 10_000  # of its tables, empty ones included
NOTATION = 5_000  # characters of its different values that are more than a level


def past(message: str) -> NotationError:
    """The refusal for a text that is too much."""
    return NotationError("limit", message, hint="Leave out what holds no trait, or split it up.")


class Quota:
    """How much of one kind of work a text may still ask for."""

    def __init__(self, most: int, what: str) -> None:
        self._left = most
        self._message = f"One text holds at most {most:,} {what}."

    def charge(self, amount: int) -> None:
        """Counts work that is about to be done."""
        self._left -= amount
        if self._left < 0:
            raise past(self._message)


class Budget:
    """Bounds the work that one text can ask for, since a bridge reads it between rolls."""

    def __init__(self) -> None:
        self.items = Quota(ITEMS, "lines and traits")
        self.other_lines = Quota(OTHER_LINES, "lines that are not just a name and a level")
        self.cells = Quota(CELLS, "cells in tables")
        self.notation = Quota(NOTATION, "characters of formulas, with their names spelled out")
