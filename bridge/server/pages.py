"""The table page, the overlay and the files that they load. None of them holds a token."""

import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from .assets import MEDIA_TYPES, beside, respond, walk

_LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'"
_OWN_FILES = f"{_LOCKED}; script-src 'self'; connect-src 'self'; img-src 'self'"
PAGE_POLICY = f"{_OWN_FILES}; style-src 'self'; frame-src 'self'"
# OBS adds a source's custom CSS to the page as a style element.
OVERLAY_POLICY = f"{_OWN_FILES}; style-src 'self' 'unsafe-inline'"

_SCRIPT_IMPORT = re.compile(r'^(import [^;]+ from )"(\.[^"]+)";', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)


@cache
def _web_files() -> dict[str, str]:
    """Every file by its path, so that no request's path ever reaches the file system."""
    return dict(walk(files("fudgenotation.bridge") / "web"))


def _flat_styles(path: str) -> str:
    return _STYLE_IMPORT.sub(lambda at: _flat_styles(beside(path, at[1])), _web_files()[path])


def _modules(path: str) -> dict[str, str]:
    """A module and all that it imports as data URLs, which name each other by their paths."""
    modules = {}

    def rename(statement: re.Match[str]) -> str:
        imported = beside(path, statement[2])
        modules.update(_modules(imported))
        return f'{statement[1]}"{imported}";'

    source = _SCRIPT_IMPORT.sub(rename, _web_files()[path])
    return modules | {path: f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"}


@cache
def _saved_overlay() -> str:
    """The overlay as one file. The GM's page fills in its link."""
    entry = "overlay/main.js"
    modules = _modules(entry)
    import_map = json.dumps({"imports": modules})
    digest = b64encode(sha256(import_map.encode()).digest()).decode()
    scripts = f"script-src data: 'sha256-{digest}'"
    return _web_files()["overlay/saved.html"].format(
        policy=f"{_LOCKED}; {scripts}; style-src 'unsafe-inline'; connect-src ws: wss:",
        head=f"<style>{_flat_styles('overlay/overlay.css')}</style>"
        f'<script type="importmap">{import_map}</script>'
        f'<script type="module" src="{modules[entry]}"></script>',
    )


def _page(route: str, path: str, policy: str = PAGE_POLICY) -> Route:
    async def page(request: Request) -> Response:
        return respond(request, _web_files()[path], "text/html", policy)

    return Route(route, page)


async def _static(request: Request) -> Response:
    path = request.path_params["path"]
    if path not in _web_files() or path.endswith(".html"):
        return PlainTextResponse("Not Found", 404)
    media_type = MEDIA_TYPES[posixpath.splitext(path)[1]]
    return respond(request, _web_files()[path], media_type, PAGE_POLICY)


async def _overlay_file(request: Request) -> Response:
    return respond(request, _saved_overlay(), "text/plain", _LOCKED)


ROUTES: list[BaseRoute] = [
    _page("/", "index.html"),
    _page("/tables/{table}/", "table/index.html"),
    _page("/tables/{table}/overlay", "overlay/index.html", OVERLAY_POLICY),
    Route("/tables/{table}/overlay-file", _overlay_file),
    Route("/static/{path:path}", _static),
]
