"""How much each seat and table may still ask of the bridge."""

from collections.abc import Callable

from .. import limits
from ..protocol.refusal import Refusal

Clock = Callable[[], float]


class Bucket:
    """Allows `rate` a second in the long run, and `seconds`' worth at once. 0 allows anything."""

    __slots__ = ("_clock", "_rate", "_seconds", "busy_until")

    def __init__(self, rate: float, seconds: float, clock: Clock) -> None:
        self._rate = rate
        self._seconds = seconds
        self._clock = clock
        self.busy_until = 0.0

    def wait(self) -> float:
        """The seconds until it allows more; 0 or less if it does now."""
        return self.busy_until - self._seconds - self._clock() if self._rate else 0

    def charge(self, amount: float) -> None:
        """Uses up that much."""
        if self._rate:
            self.busy_until = max(self.busy_until, self._clock()) + amount / self._rate

    def check(self, message: str) -> None:
        """Refuses with `message` if nothing is left."""
        if self.wait() > 0:
            raise Refusal("rate_limited", message, "Wait a moment, and try again.")


def time_share(rate: float, clock: Clock) -> Bucket:
    """The part of the bridge's time that one table gets, or all strangers together."""
    return Bucket(limits.TABLE_SHARE if rate else 0, limits.TABLE_SECONDS, clock)


class Allowance:
    """What one seat has left; a table's overlays share one. A `rate` of 0 lifts every limit.

    Too many requests, stored bytes or heavy odds are refused. Too much of the bridge's time is
    not: the host asks `wait` before each piece of work, and puts that off.
    """

    __slots__ = ("exports", "heavy_odds", "odds", "rate", "requests", "stored", "table", "time")

    def __init__(self, rate: float, clock: Clock, table: Bucket) -> None:
        self.rate = rate
        self.requests = Bucket(rate, limits.BURST_SECONDS, clock)
        self.stored = Bucket(rate and limits.STORED_RATE, limits.STORED_SECONDS, clock)
        self.odds = Bucket(rate and limits.ODDS_SHARE, limits.ODDS_SECONDS, clock)
        self.time = Bucket(rate and limits.SEAT_SHARE, limits.SEAT_SECONDS, clock)
        self.table = table
        self.heavy_odds = 0
        self.exports = 0

    def count_request(self) -> None:
        """Counts one request, or refuses it."""
        if self.rate:
            self.requests.check(f"A seat sends at most {self.rate:g} requests a second.")
            self.requests.charge(1)

    def wait(self) -> float:
        """The seconds until the bridge should work for this seat again."""
        return max(self.time.wait(), self.table.wait())

    def spend(self, seconds: float) -> None:
        """Counts time that the bridge has worked for this seat."""
        self.time.charge(seconds)
        self.table.charge(seconds)

    def count_sent(self, size: int) -> None:
        """Counts an answer by its size, so that large ones come no faster than they can be held."""
        self.time.charge(size * limits.SECONDS_A_BYTE)

    def count_stored(self, size: int) -> None:
        """Counts bytes for the disk, or refuses them. Other tables wait while they are synced."""
        self.stored.check("This seat has stored a great deal in the last minutes.")
        self.stored.charge(size)
        self.table.charge(size * limits.SECONDS_A_STORED_BYTE)
