"""What a layout finds on a sheet, before any of it is checked."""

from typing import NamedTuple

from msgspec import Struct

from . import words


class Line(NamedTuple):
    """A line of the source as typed, or what stands for one in an export."""

    number: int
    text: str


class Candidate(Struct, gc=False):
    """What may be a trait. `text` is the part of the line that says so."""

    line: Line
    text: str
    name: str
    value: str


class SheetDraft:
    """What a layout found for one character, before any of it is checked."""

    def __init__(
        self, name: str | None = None, title: Line | None = None, certain: bool = False
    ) -> None:
        self.name = name if name and words.is_name(name) else None
        self.title = title
        self.certain = certain  # whether the source says that this is a character, not a section
        self.candidates: list[Candidate] = []
        self.leftovers: list[tuple[Line, str]] = []
        self.notes: list[str] = []

    def skip(self, line: Line, part: str | None = None) -> None:
        """Reports a line, or a part of it."""
        self.leftovers.append((line, part or line.text))

    def absorb(self, other: "SheetDraft") -> None:
        """Takes over all of `other`, whose title then names nobody and is reported."""
        self.candidates += other.candidates
        self.leftovers += other.leftovers
        self.notes += other.notes
        if other.title:
            self.skip(other.title, other.name)

    def give_up(self, *notes: str) -> None:
        """Reports every candidate instead of reading it."""
        self.leftovers += [(candidate.line, candidate.text) for candidate in self.candidates]
        self.candidates = []
        self.notes += notes

    def keys(self) -> set[str]:
        """The folded names of the candidates."""
        return {words.key(candidate.name) for candidate in self.candidates}
