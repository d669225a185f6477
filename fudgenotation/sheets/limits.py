"""The stated limits on sheets. Input past one is refused with the code `limit`."""

from ..errors import NotationError

TEXT_LENGTH = 128 * 1024
EXPORT_LENGTH = 8 * 1024 * 1024  # exports carry descriptions and pictures, which cost little
CHARACTERS = 100  # in one text
TRAITS = 500  # of one character
NAME_LENGTH = 60
ITEMS = 5_000  # lines, and further traits on them, in one text
CELLS = 20_000  # of its tables, empty ones included
NOTATION = 10_000  # characters of values that are more than a level, in one text


def past(message: str) -> NotationError:
    """The refusal for a text that is too much."""
    return NotationError("limit", message, hint="Leave out what holds no trait, or split it up.")


class Budget:
    """Bounds the work that one text can ask for, since a bridge reads it between rolls."""

    def __init__(self) -> None:
        self._items = ITEMS
        self._cells = CELLS
        self._notation = NOTATION

    def charge_items(self, count: int) -> None:
        """Counts lines or traits that are about to be read."""
        self._items -= count
        if self._items < 0:
            raise past(f"One text holds at most {ITEMS:,} lines and traits in all.")

    def charge_cells(self, count: int) -> None:
        """Counts cells that are about to be cut apart."""
        self._cells -= count
        if self._cells < 0:
            raise past(f"One text's tables hold at most {CELLS:,} cells.")

    def charge_notation(self, characters: int) -> None:
        """Counts notation that goes through the parser."""
        self._notation -= characters
        if self._notation < 0:
            raise past(f"One text's formulas spell out to at most {NOTATION:,} characters.")
