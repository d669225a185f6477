"""Starts the bridge: one port for sockets, HTTP and pages."""

import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from fudgenotation.rulesets import Ruleset, resolve
from fudgenotation.syntax.parser import parse

from ..hub.hub import Hub
from ..storage import folder
from ..storage.store import Store
from ..table.state import Table
from . import http, pages, plugin_routes
from .sockets import Outgoing, Socket


class CannotListen(Exception):
    """The address is taken, or is not this computer's."""


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        message = f"Cannot listen on {host} port {port}: {cause}. Choose another --port or --host."
        raise CannotListen(message) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _first_table(store: Store, rules: Ruleset | None) -> Table:
    if not store.table_ids():
        store.create_table("Fudge table", resolve("fudge"))
    first = store.table_ids()[0]
    if rules:
        store.set_rules(first, rules)
    table = store.load(first)
    assert table
    return table


def serve(
    *,
    data: Path,
    host: str,
    port: int,
    public_url: str | None,
    rules: Ruleset | None,
    rate: float,
    ready: Callable[[str, str, Table], None],
) -> None:
    """Serves until interrupted. `ready` gets the local and the public URL, and the first table."""
    with (
        closing(folder.lock(data)),
        _listen(host, port) as listener,
        closing(Store(data)) as store,
    ):
        local_url = _local_url(host, listener.getsockname()[1])
        store.url = url = public_url or local_url
        table = _first_table(store, rules)
        parse("4dF")  # builds the parser now, not during somebody's first roll

        @asynccontextmanager
        async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
            with closing(Hub(store, url, rate)) as hub:
                ready(local_url, url, table)
                yield {"hub": hub, "outgoing": Outgoing()}

        # Tokens are never sent unasked, as cookies are, so every origin is safe to allow.
        cors = Middleware(
            CORSMiddleware,
            allow_origins=["*"],
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Content-Type"],
            allow_private_network=True,
        )
        routes = [*http.ROUTES, *plugin_routes.ROUTES, *pages.ROUTES]
        app = Starlette(routes=routes, middleware=[cors], lifespan=lifespan)
        app.router.redirect_slashes = False  # behind a proxy, it would lead to the wrong address
        app.state.public_url = public_url
        config = uvicorn.Config(
            app,
            ws=Socket,
            lifespan="on",
            access_log=False,  # it would hold the tokens in queries
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
