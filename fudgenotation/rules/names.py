"""The caller's names, and the budget for reading them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from .. import limits
from ..errors import NotationError
from ..text import fold

Definitions = Mapping[str, str | int]


class Names:
    """Names by their folded key. Never changed, so bound actions are cached by its identity."""

    __slots__ = ("by_key", "fleeting")

    def __init__(self, definitions: Iterable[tuple[str, str | int]] = ()) -> None:
        self.by_key = {fold(name): (name, str(text)) for name, text in definitions}
        self.fleeting = False  # made for one request, so not worth caching by

    def under(self, definitions: Definitions) -> "Names":
        """These names, where `definitions` does not say otherwise."""
        names = Names(definitions.items())
        names.by_key, names.fleeting = self.by_key | names.by_key, True
        return names


NO_NAMES = Names()
_indexed = lru_cache(maxsize=64)(Names)


def index(definitions: Definitions | None) -> Names:
    """The `Names` for a `names=` argument; the same object while the mapping is unchanged."""
    return _indexed(tuple(definitions.items())) if definitions else NO_NAMES


class Budget:
    """Stops names that multiply each other. One budget serves one request."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = limits.NAME_WORK

    def charge(self, characters: int) -> None:
        """Counts a definition that is about to be read."""
        self.left -= characters
        if self.left < 0:
            message = f"These names spell out to more than {limits.NAME_WORK:,} characters."
            raise NotationError("limit", message, hint="Use fewer names inside names.")
