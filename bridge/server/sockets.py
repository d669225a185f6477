"""Websockets: the `websockets` protocol, on a connection that uvicorn has upgraded.

This stands in for uvicorn's ASGI adapter, which costs two tasks and a queue for each connection
and cannot tell when a client has stopped reading.
"""

import asyncio
import re
from collections import deque
from functools import lru_cache
from typing import Any, cast

from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from .. import limits
from ..hub.hub import Hub
from ..hub.room import Session
from ..table import disclosure

NO_HELLO = 4408
_PATH = re.compile(r"/tables/([\w-]{1,64})/ws(?:\?.*)?", re.ASCII)
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)
_CLOSE_SECONDS = 2


@lru_cache(maxsize=2)  # a roll's two views, each framed once for all their listeners
def _frame(message: str) -> bytes:
    return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)


class Outgoing:
    """The sockets with something to send, so that each is written once in a turn of the loop."""

    def __init__(self) -> None:
        self._sockets: list[Socket] = []

    def add(self, socket: "Socket") -> None:
        """Has `socket` written soon."""
        if not self._sockets:
            asyncio.get_running_loop().call_soon(self._write)
        self._sockets.append(socket)

    def _write(self) -> None:
        sockets, self._sockets = self._sockets, []
        for socket in sockets:
            socket.write()


class Socket(Session, asyncio.Protocol):
    """One client. uvicorn makes one for each upgrade, and calls `shutdown` when it stops."""

    def __init__(self, config: Any, server_state: ServerState, app_state: dict[str, Any]) -> None:
        super().__init__("")
        self._hub: Hub = app_state["hub"]
        self._outgoing: Outgoing = app_state["outgoing"]
        self._connections: set[Any] = server_state.connections
        self._protocol = ServerProtocol(max_size=limits.FRAME_BYTES)
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(limits.HELLO_SECONDS, self._check_alive)
        self._fragments = bytearray()
        self._frames: list[bytes] = []
        self._waiting: deque[bytes] | None = None  # requests that wait for the replay to end
        self._place = 0
        self._heard = True
        self._blocked = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.receive_eof()
        self._timer.cancel()
        self._connections.discard(self)
        self._hub.leave(self)

    def data_received(self, data: bytes) -> None:
        self._heard = True
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._upgrade(event)
            elif isinstance(event, Frame) and event.opcode in _DATA:
                if event.fin and not self._fragments:
                    self._message(bytes(event.data))
                else:
                    self._fragments += event.data
                    if event.fin:
                        self._message(bytes(self._fragments))
                        self._fragments.clear()
        self._write_control()

    def _upgrade(self, request: Request) -> None:
        if path := _PATH.fullmatch(request.path):
            self.table_id = path[1]
            self._protocol.send_response(self._protocol.accept(request))
        else:
            advice = "Connect to /tables/{table}/ws.\n"
            self._protocol.send_response(self._protocol.reject(404, advice))

    def _message(self, message: bytes) -> None:
        if self._waiting is not None:
            self._waiting.append(message)
        elif self._protocol.close_sent is None or self._protocol.close_rcvd_then_sent:
            self._hub.receive(self, message)

    def _write_control(self) -> None:
        """Writes what the protocol itself has to say: handshake, pongs and closing."""
        for data in self._protocol.data_to_send():
            self.write()
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:
                self._transport.close()
                self._abort_soon()

    def send(self, message: str, code: str | None = None) -> None:
        if self._protocol.state is State.OPEN:
            if not self._frames:
                self._outgoing.add(self)
            self._frames.append(_frame(message))

    def write(self) -> None:
        """Writes the frames so far, or drops a client that is too far behind."""
        frames, self._frames = self._frames, []
        if not frames or self._transport.is_closing():
            return
        if self._blocked and self._transport.get_write_buffer_size() > limits.UNSENT_BYTES:
            self._transport.abort()
        else:
            self._transport.write(b"".join(frames))

    def close(self, code: int, reason: str) -> None:
        self._hub.leave(self)
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._write_control()
        self._abort_soon()

    def _abort_soon(self) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(_CLOSE_SECONDS, self._transport.abort)

    def shutdown(self) -> None:
        """Says goodbye, after any answer that is under way."""
        self._hub.flush()
        self.close(CloseCode.SERVICE_RESTART, "The bridge is stopping.")

    def _check_alive(self) -> None:
        if self.viewer is None:
            self.close(NO_HELLO, "No hello in time.")
        elif not self._heard or self._protocol.state is not State.OPEN:
            self._transport.abort()
        else:
            self._heard = False
            self._timer = self._loop.call_later(limits.PING_SECONDS, self._check_alive)
            self._protocol.send_ping(b"")
            self._write_control()

    def pause_writing(self) -> None:
        """A client that does not take its answers gets no further requests read."""
        self._blocked = True
        self._transport.pause_reading()

    def resume_writing(self) -> None:
        self._blocked = False
        self._heard = True
        if self._waiting is None:
            self._transport.resume_reading()
        else:
            self._loop.call_soon(self._replay)

    def welcomed(self, place: int | None) -> None:
        assert self.viewer
        self._hub.room(self.table_id).enter(self, self.viewer)
        self.live = place is None
        if place is not None:
            self._place, self._waiting = place, deque()
            self._transport.pause_reading()
            self._loop.call_soon(self._replay)

    def _replay(self) -> None:
        """Sends one page of missed rolls, and comes back when the client can take another."""
        waiting = self._waiting
        if waiting is None or self._blocked or self._protocol.state is not State.OPEN:
            return
        assert self.viewer
        rolls, self._place, more = self._hub.page_after(self.table_id, self.viewer, self._place)
        for roll in rolls:
            self.send(disclosure.rolled_message(roll, replay=True))
        self._heard = True
        if more:
            self.write()
            self._loop.call_soon(self._replay)
        else:
            self.live, self._waiting = True, None
            self._transport.resume_reading()
            for message in waiting:
                self._message(message)
