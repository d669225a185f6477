"""The bridge over HTTP, for macros that have no sockets."""

import asyncio
import json
from collections.abc import AsyncIterator
from functools import cache
from typing import Any
from urllib.parse import unquote

from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from fudgenotation import __version__

from .. import limits
from ..hub.hub import Hub
from ..hub.room import Session
from ..protocol import answers, requests
from ..protocol.refusal import Refusal
from ..protocol.requests import RequestId
from ..protocol.wording import answer_text
from . import export

_STATUS = {
    None: 200,
    "bad_request": 400,
    "name_needed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "unknown_roll": 404,
    "name_taken": 409,
    "rate_limited": 429,
    "internal": 500,
    "storage": 503,
}
_REFUSED_TEXT = 422
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class _Call(Session):
    """A session of one request."""

    def __init__(self, request: Request) -> None:
        super().__init__(request.path_params["table"])
        self.hub: Hub = request.state.hub
        self.answer = asyncio.get_running_loop().create_future()

    def send(self, message: str, code: str | None = None) -> None:
        if not self.answer.done():
            self.answer.set_result((message, _status(code)))

    async def ask(self, request: requests.Request, token: str) -> tuple[str, int]:
        """The answer, and its HTTP status."""
        if not isinstance(request, requests.Hello):
            self.viewer = self.hub.identify(self.table_id, token)
        self.hub.receive(self, request)
        answer: tuple[str, int] = await self.answer
        return answer


def _bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _status(code: str | None) -> int:
    return _STATUS.get(code, _REFUSED_TEXT)


def _error(refusal: Refusal, request: RequestId = None, status: int = 0) -> Response:
    body = answers.Error(id=request, error=answers.Problem.of(refusal)).model_dump_json()
    return Response(body, status or _status(refusal.code), _PRIVATE, "application/json")


async def messages(request: Request) -> Response:
    """The websocket's requests, one for each POST."""
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MESSAGE_BYTES:
                return _error(requests.too_large(), status=413)
        answer, status = await _Call(request).ask(requests.decode(body), _bearer(request))
    except Refusal as refusal:
        return _error(refusal, requests.id_of(body))
    except ClientDisconnect:
        return Response(status_code=400)
    return Response(answer, status, _PRIVATE, "application/json")


def _trigger_fields(query: bytes) -> dict[str, str]:
    """Reads a query without the form rule that would turn `Good+1` into `Good 1`."""
    try:
        pairs = [pair.partition("=")[::2] for pair in query.decode().split("&") if pair]
        plus = " " if ("plus", "space") in pairs else "+"
        fields = {key: unquote(value.replace("+", plus), errors="strict") for key, value in pairs}
    except UnicodeDecodeError:
        raise Refusal("bad_request", "The query is not UTF-8.") from None
    fields.pop("plus", None)
    if fields.keys() - {"token", "text", "id", "visibility", "speaker", "as"}:
        hint = "Write an & in the text as %26."
        raise Refusal("bad_request", "The query holds an unknown parameter.", hint)
    return fields


async def trigger(request: Request) -> Response:
    """A chat line in the query, answered in plain text."""
    if request.method == "HEAD":  # link previews and health checks must not roll
        return PlainTextResponse("", 405, _PRIVATE | {"Allow": "GET"})
    try:
        fields = _trigger_fields(request.scope["query_string"])
        token = fields.pop("token", None) or _bearer(request)
        chat = requests.decode(json.dumps({"type": "chat", "bare": True, **fields}).encode())
        answer, status = await _Call(request).ask(chat, token)
    except Refusal as refusal:
        return PlainTextResponse(str(refusal), _status(refusal.code), _PRIVATE)
    status = 200 if status == _REFUSED_TEXT else status
    return PlainTextResponse(answer_text(json.loads(answer)), status, _PRIVATE)


async def history(request: Request) -> Response:
    """All of a table's rolls that the token may see, a page at a time."""
    hub: Hub = request.state.hub
    table, is_csv = request.path_params["table"], request.url.path.endswith(".csv")
    try:
        viewer = hub.identify(table, request.query_params.get("token") or _bearer(request))
        hub.room(table).check_rate(viewer.seat)
    except Refusal as refusal:
        return _error(refusal)

    async def pages() -> AsyncIterator[str]:
        if is_csv:
            yield export.CSV_HEADER
        place, more = 0, True
        while more:
            rolls, place, more = hub.page_after(table, viewer, place)
            yield export.csv_rows(rolls) if is_csv else export.json_lines(rolls)
            await asyncio.sleep(0)  # lets other people's rolls through

    name, kind = ("rolls.csv", "text/csv") if is_csv else ("rolls.jsonl", "application/x-ndjson")
    headers = _PRIVATE | {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(pages(), headers=headers, media_type=kind)


@cache
def protocol_schema() -> dict[str, Any]:
    """The JSON Schema of any message; `$defs/Request` and `$defs/Answer` tell the directions."""
    both, schema = TypeAdapter.json_schemas(
        [
            ("Request", "validation", TypeAdapter(requests.AnyRequest)),
            ("Answer", "serialization", TypeAdapter(answers.AnyAnswer)),
        ]
    )
    schema["$defs"] |= {name: union for (name, _), union in both.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "fudgenotation protocol 1",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in both],
        **schema,
    }


async def schema(request: Request) -> Response:
    """Serves `protocol_schema`."""
    return JSONResponse(protocol_schema())


async def health(request: Request) -> Response:
    """Says that the bridge answers."""
    return JSONResponse({"status": "ok", "version": __version__}, headers=_PRIVATE)


ROUTES = [
    Route("/tables/{table}/messages", messages, methods=["POST"]),
    Route("/tables/{table}/roll", trigger),
    Route("/tables/{table}/history.jsonl", history),
    Route("/tables/{table}/history.csv", history),
    Route("/schema.json", schema),
    Route("/health", health),
]
