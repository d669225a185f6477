"""A table's live side: who is listening, and how much each seat may still ask."""

import time
from collections import Counter

from .. import limits
from ..protocol.answers import Changed
from ..protocol.refusal import Refusal
from ..table import disclosure
from ..table.state import Effects, Rolls, Surroundings, Table, Viewer

REVOKED = 4401
_CHANGED = Changed().model_dump_json()


class Session:
    """One socket, or one HTTP request. Subclasses carry the messages."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.viewer: Viewer | None = None
        self.tokens: tuple[str, ...] = ()  # the one that it joined with, and its seat's
        self.watches_state = False
        self.live = False  # False until it has caught up

    def send(self, message: str, code: str | None = None) -> None:
        """Sends one message; `code` is that of an error."""
        raise NotImplementedError

    def close(self, code: int, reason: str) -> None:
        """Ends the session, after what was sent."""

    def welcomed(self, place: int | None) -> None:
        """Called after a `hello`, with the place to catch up from, if it gave one."""


class Room:
    """The sessions at one table."""

    def __init__(self, table: Table, url: str, rate: float) -> None:
        self.table: Table | None = table  # None after a failed write, until it is loaded again
        self.around = Surroundings(url)
        self.sessions: dict[Session, Viewer] = {}
        self.heavy_odds: Counter[int] = Counter()
        self._rate = rate
        self._busy_until: dict[int | None, float] = {}

    def enter(self, session: Session, viewer: Viewer) -> None:
        """Adds a listener."""
        self.sessions[session] = viewer
        self._count(viewer, 1)

    def leave(self, session: Session) -> None:
        """Removes a listener, if it is one."""
        if viewer := self.sessions.pop(session, None):
            self._count(viewer, -1)

    def _count(self, viewer: Viewer, step: int) -> None:
        before = self.around.online[viewer.seat]
        self.around.online[viewer.seat] += step
        if viewer.role == "player" and 0 in (before, before + step):
            self.outdate(())

    def check_rate(self, seat: int | None) -> None:
        """Counts one request, or refuses it if the seat has used up its burst."""
        if self._rate:
            ahead = self._busy_until.get(seat, 0) - time.monotonic()
            if ahead + 1 / self._rate > max(limits.BURST_SECONDS, 1 / self._rate):
                message = f"A seat sends at most {self._rate:g} requests a second."
                raise Refusal("rate_limited", message, "Wait a moment, and send it again.")
            self.charge(seat, 1 / self._rate)

    def charge(self, seat: int | None, seconds: float) -> None:
        """Uses up that much of a seat's allowance."""
        if self._rate:
            start = max(self._busy_until.get(seat, 0), time.monotonic())
            self._busy_until[seat] = start + seconds

    def announce(self, effects: Effects, answered: Session | None) -> None:
        """Tells the listeners of stored effects. `answered` already has the rolls in its answer."""
        if type(effects.answer) is Rolls:
            for entry in effects.answer.entries:
                messages: dict[str, str] = {}  # so that each view is encoded once
                for session, viewer in self.sessions.items():
                    seen = disclosure.view(entry, viewer)
                    if seen and session.live and session is not answered:
                        if seen not in messages:
                            messages[seen] = disclosure.rolled_message(seen, replay=False)
                        session.send(messages[seen])
        if effects.revoked:
            for session in [s for s in self.sessions if effects.revoked in s.tokens]:
                session.close(REVOKED, "This token was replaced, or its seat was freed.")
        if effects.outdated is not None:
            self.outdate(effects.outdated)

    def outdate(self, seats: tuple[int, ...]) -> None:
        """Tells the GM and `seats` to ask for their state again."""
        for session, viewer in self.sessions.items():
            if session.watches_state and (viewer.role == "gm" or viewer.seat in seats):
                session.send(_CHANGED)
