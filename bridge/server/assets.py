"""Reads and serves the package's own files, for the pages and the plugins."""

import posixpath
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources.abc import Traversable

from starlette.requests import Request
from starlette.responses import Response

# Not `mimetypes`: the Windows registry can call JavaScript text/plain, which browsers refuse.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ts": "text/plain",
}


def walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The path and text of each file that a browser may load."""
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from walk(entry, f"{prefix}{entry.name}/")
        elif posixpath.splitext(entry.name)[1] in MEDIA_TYPES:
            yield prefix + entry.name, entry.read_text(encoding="utf-8")


def beside(path: str, relative: str) -> str:
    """The path that `relative` means in the file at `path`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def respond(request: Request, text: str, media_type: str, policy: str) -> Response:
    """A file under a content security policy. Browsers keep it until it changes."""
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": policy,
        "ETag": f'"{sha256((policy + text).encode()).hexdigest()[:32]}"',
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(text, headers=headers, media_type=media_type)
