"""HTTP connections: uvicorn's, with a deadline, a place in the crowd, and a share of the time."""

import asyncio
import time
from contextlib import AsyncExitStack
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from .. import limits
from ..hub.rates import Allowance
from .host import Host

_SECONDS_TO_PARSE = 0.0004  # what uvicorn spends on a request before we see it


class HttpConnection(H11Protocol):
    """uvicorn itself waits for ever for a first request, or for the rest of one."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._host: Host = self.app_state["host"]
        self._received = 0
        self._deadline = self.loop.call_later(limits.HELLO_SECONDS, self._check_progress)
        self._host.crowd.arrive(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._host.crowd.leave(self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        self._host.crowd.hold(self.transport, self._received)
        if not self.transport.is_closing():
            super().data_received(data)

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._deadline.cancel()
        super().handle_websocket_upgrade(event)

    def on_response_complete(self) -> None:
        self._received = len(self.conn.trailing_data[0])
        self._host.crowd.hold(self.transport, self._received)
        self._renew()
        super().on_response_complete()

    def _renew(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(limits.HELLO_SECONDS, self._check_progress)

    def _check_progress(self) -> None:
        cycle = self.cycle
        is_our_turn = cycle and not (cycle.more_body or cycle.response_complete)
        if is_our_turn and not self.flow.write_paused:
            self._renew()
        else:
            self.transport.abort()


def paced(app: ASGIApp) -> ASGIApp:
    """`app`, for routes that need no token: they share the strangers' part of the time."""

    # One answer is made at a time, so that its cost is known before the next may start.
    turn = asyncio.Lock()

    async def in_turn(scope: Scope, receive: Receive, send: Send) -> None:
        host: Host = scope["state"]["host"]
        async with AsyncExitStack() as held:
            await held.enter_async_context(turn)
            await wait_for_a_turn(host, host.hub.strangers)
            started = time.monotonic()

            async def send_and_count(message: Message) -> None:
                if message["type"] == "http.response.start":
                    host.hub.strangers.spend(time.monotonic() - started)
                    await held.aclose()  # a slow reader holds up nobody
                await send(message)

            await app(scope, receive, send_and_count)

    return in_turn


async def wait_for_a_turn(host: Host, allowance: Allowance) -> None:
    """Returns once `allowance` has time for another request, even one that is then refused."""
    await host.pacer.call(allowance, lambda: allowance.spend(_SECONDS_TO_PARSE))
