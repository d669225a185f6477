"""Takes every request, from sockets and HTTP alike, through its table and the store.

Requests that arrive in one turn of the event loop share a transaction. Their answers and rolls
wait until it commits; if it fails, each of them is refused and their tables are read anew.
"""

import asyncio
import logging
import sqlite3
import time
from typing import NamedTuple

from fudgenotation.errors import NotationError
from fudgenotation.text import fold

from .. import limits
from ..protocol import answers, requests
from ..protocol.refusal import Refusal
from ..protocol.requests import RequestId
from ..server import odds_worker
from ..storage.store import END, Page, Store
from ..table import disclosure, dispatch
from ..table.state import Change, Effects, OddsQuestion, Rolls, Seat, Table, Viewer
from .room import REVOKED, Room, Session

log = logging.getLogger("fudgenotation")


class _Reply(NamedTuple):
    session: Session
    request: RequestId
    message: str
    code: str | None = None
    effects: Effects | None = None
    relayed: bool = False


def _reply(session: Session, request: RequestId, answer: answers.Answer | str) -> _Reply:
    if isinstance(answer, str):
        return _Reply(session, request, answer)
    answer.id = request
    code = answer.error.code if isinstance(answer, answers.Error) else None
    return _Reply(session, request, answer.model_dump_json(), code)


def _refused(session: Session, request: RequestId, error: Refusal | NotationError) -> _Reply:
    return _reply(session, request, answers.Error(error=answers.Problem.of(error)))


class Hub:
    """All the tables of one running bridge."""

    def __init__(self, store: Store, url: str, rate: float) -> None:
        self._store = store
        self._url = url
        self._rate = rate
        self._rooms: dict[str, Room] = {}
        self._replies: list[_Reply] = []
        self._touched: set[Room] = set()
        self._worker = odds_worker.Worker()
        self._tasks: set[asyncio.Task[None]] = set()

    def close(self) -> None:
        """Finishes what is in hand, and closes the store."""
        self.flush()
        self._worker.close()
        self._store.close()

    def _open(self, table_id: str) -> tuple[Room, Table]:
        """Tables load when first asked for, so one made by the command line works at once."""
        room = self._rooms.get(table_id)
        if room is None or room.table is None:
            table = self._store.load(table_id)
            if table is None:
                raise dispatch.unauthorized()
            room = self._rooms.setdefault(table_id, Room(table, self._url, self._rate))
            room.table = table
        return room, room.table

    def identify(self, table_id: str, token: str) -> Viewer:
        """Who holds `token`. Raises `Refusal`."""
        return dispatch.admit(self._open(table_id)[1], token).viewer

    def room(self, table_id: str) -> Room:
        """The room of a table that exists. Raises `Refusal`."""
        return self._open(table_id)[0]

    def leave(self, session: Session) -> None:
        """Forgets a session that has ended."""
        if room := self._rooms.get(session.table_id):
            room.leave(session)

    def page_after(self, table_id: str, viewer: Viewer, place: int) -> Page:
        """Stored rolls. No other is under way when this returns, so a live stream can follow."""
        self.flush()
        return self._store.page(table_id, viewer, place)

    def receive(self, session: Session, message: bytes | requests.Request) -> None:
        """Carries out one request. Its answer is sent once it is stored."""
        request_id = None
        try:
            if isinstance(message, bytes):
                try:
                    request = requests.decode(message)
                except Refusal:
                    request_id = requests.id_of(message)
                    raise
            else:
                request = message
            request_id = request.id
            if type(request) is requests.Hello:
                self._hello(session, request)
            elif reply := self._carry_out(session, request):
                self._queue(reply)
        except (Refusal, NotationError) as error:
            self._queue(_refused(session, request_id, error))
        except Exception as error:
            self._replies.append(_Reply(session, request_id, ""))
            self._fail(error)

    def _queue(self, reply: _Reply) -> None:
        self._flush_soon()
        self._replies.append(reply)
        if reply.effects and reply.effects.revoked:
            self.flush()  # so that the old token gets no further request in

    def _flush_soon(self) -> None:
        if not (self._replies or self._touched):
            asyncio.get_running_loop().call_soon(self.flush)

    def flush(self) -> None:
        """Commits the open transaction, and sends all that waited for it."""
        if not (self._replies or self._touched):
            return
        try:
            self._store.commit()
        except sqlite3.Error as error:
            self._fail(error)
        replies, self._replies = self._replies, []
        self._touched.clear()
        for session, _, message, code, effects, relayed in replies:
            session.send(message, code)
            if effects:
                self._rooms[session.table_id].announce(effects, None if relayed else session)
            elif code == "unauthorized":
                session.close(REVOKED, "This token is not valid here.")

    def _fail(self, error: Exception) -> None:
        if isinstance(error, sqlite3.Error):
            log.error("The data folder could not be used: %s", error)
            hint = "Nothing was rolled or spent. The host should check the bridge's disk."
            refusal = Refusal("storage", "The bridge could not store this.", hint)
        else:
            log.error("A request failed.", exc_info=error)
            refusal = Refusal("internal", "The bridge failed.", "Nothing was rolled or spent.")
        self._store.roll_back()
        for room in self._touched:
            room.table = None
        self._touched.clear()
        replies, self._replies = self._replies, []
        for reply in replies:
            refused = _refused(reply.session, reply.request, refusal)
            reply.session.send(refused.message, refused.code)

    def _save(self, room: Room, table: Table, changes: tuple[Change, ...]) -> None:
        self._flush_soon()
        self._touched.add(room)
        self._store.write(table.id, changes)
        for change in changes:
            table.apply(change)

    def _hello(self, session: Session, hello: requests.Hello) -> None:
        if session.viewer:
            raise Refusal("bad_request", "This connection has already said hello.")
        self.flush()
        room, table = self._open(session.table_id)
        viewer, name, token, changes = dispatch.admit(table, hello.token, hello.name)
        place = None if hello.since is None else self._store.place_of(table.id, hello.since)
        if changes:
            self._save(room, table, changes)
            self._store.commit()
        welcome = answers.Welcome(
            id=hello.id,
            role=viewer.role,
            name=name,
            seat_token=token,
            table=answers.TableInfo(id=table.id, title=table.title),
            rules=answers.Rules.of(table.rules),
            latest=self._store.latest(table.id, viewer),
        )
        session.viewer, session.tokens = viewer, (hello.token, token)
        session.send(welcome.model_dump_json())
        session.welcomed(place)

    def _carry_out(self, session: Session, request: requests.Request) -> _Reply | None:
        viewer = session.viewer
        if viewer is None:
            raise Refusal("unauthorized", "Say hello with a token first.")
        room, table = self._open(session.table_id)
        if type(request) is requests.History and request.acting_as is None:
            room.check_rate(viewer.seat)
            return _reply(session, request.id, self._history(table, viewer, request))
        seat = dispatch.acting_seat(table, viewer, request)
        relayed = seat.id != viewer.seat
        if seat.id not in table.seats:
            self._save(room, table, (seat,))
            room.outdate(())

        # The GM's requests for a player are the GM's own to repeat, and apart for each player.
        key = None
        if request.id is not None and viewer.seat:
            key = f"{fold(seat.name) if relayed else ''} {request.id!r}"
            if first := self._store.recall(viewer.seat, key):
                if isinstance(first, Rolls):
                    first = disclosure.result_message(request.id, first, seat.role)
                return _Reply(session, request.id, first)

        room.check_rate(seat.id)
        started = time.perf_counter()
        try:
            effects = dispatch.handle(table, seat, request, room.around)
            answer = effects.answer
            if type(answer) is OddsQuestion:
                return self._odds(session, room, seat, request.id, answer)
        finally:
            if (taken := time.perf_counter() - started) > limits.SLOW_SECONDS:
                room.charge(seat.id, min(taken / limits.TIME_SHARE, limits.BURST_SECONDS))
        if type(request) is requests.State:
            session.watches_state = True

        kept: Rolls | str
        if isinstance(answer, answers.Answer):
            kept = message = _reply(session, request.id, answer).message
        else:
            assert isinstance(answer, Rolls)
            kept, message = answer, disclosure.result_message(request.id, answer, seat.role)
        if not effects.changes:
            return _Reply(session, request.id, message)
        self._save(room, table, effects.changes)
        if key and viewer.seat:
            self._store.remember(viewer.seat, key, kept)
        return _Reply(session, request.id, message, None, effects, relayed)

    def _history(self, table: Table, viewer: Viewer, request: requests.History) -> str:
        place = END if request.before is None else self._store.place_of(table.id, request.before)
        page = self._store.page(table.id, viewer, place, backwards=True, limit=request.limit)
        return disclosure.history_message(request.id, page.rolls[::-1], page.more)

    def _odds(
        self, session: Session, room: Room, seat: Seat, request: RequestId, question: OddsQuestion
    ) -> _Reply | None:
        if answer := odds_worker.quick_answer(request, question):
            return _reply(session, request, answer)
        if room.heavy_odds[seat.id] >= (1 if question.preview else limits.HEAVY_ODDS):
            busy = NotationError("limit", "Your earlier odds are still being worked out.")
            return _reply(session, request, odds_worker.unanswered(request, question, busy))

        async def work() -> None:
            try:
                self._queue(_reply(session, request, await self._worker.answer(request, question)))
            except Exception:
                log.exception("Working out odds failed.")
                self._queue(_refused(session, request, Refusal("internal", "The odds failed.")))
            finally:
                room.heavy_odds[seat.id] -= 1

        room.heavy_odds[seat.id] += 1
        task = asyncio.create_task(work())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return None
