"""Serves the tabletop plugins, so that installing one is pasting a URL or uploading a file."""

import io
import json
import posixpath
import re
import zipfile
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from fudgenotation import __version__

from .assets import MEDIA_TYPES, beside, respond, walk
from .pages import PAGE_POLICY

_IMPORT = re.compile(r'^(?:import|export) [^;"]+ from "(\.[^"]+)";', re.MULTILINE)
_IMPORT_FROM_WEB = re.compile(r'(?<= from ")((?:\.\./)+)web/')
# The Owlbear SDK imports its own dependencies from the same place.
_OWLBEAR_POLICY = PAGE_POLICY.replace("script-src", "script-src https://cdn.jsdelivr.net/npm/")
_FOUNDRY_ZIP = "/foundry/fudgenotation.zip"
_PLANARALLY_MAIN = "plugins/planarally/main.js"
_FRESH = {"Cache-Control": "no-cache"}


@cache
def _source(path: str) -> str:
    return files("fudgenotation.bridge").joinpath(path).read_text(encoding="utf-8")


@cache
def _served_files() -> dict[str, str]:
    """The plugins' files by path, for browsers, which find `web` at `static`."""
    found = walk(files("fudgenotation.bridge") / "plugins")
    return {path: _IMPORT_FROM_WEB.sub(r"\1static/", text) for path, text in found}


def _base_url(request: Request) -> str:
    return request.app.state.public_url or str(request.base_url).rstrip("/")


def _with_imports(*entries: str) -> dict[str, str]:
    """The modules `entries`, and all that they import, by their paths in this package."""
    found: dict[str, str] = {}
    waiting = list(entries)
    while waiting:
        if (path := waiting.pop()) not in found:
            found[path] = _source(path)
            waiting += [beside(path, name) for name in _IMPORT.findall(found[path])]
    return found


def _archive(name: str, members: Mapping[str, str]) -> Response:
    """A zip with no dates in it, since PlanarAlly tells one mod from another by its hash."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, text in sorted(members.items()):
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o100644 << 16  # a plain file that anyone may read
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    headers = _FRESH | {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(packed.getvalue(), headers=headers, media_type="application/zip")


def _module_json(request: Request) -> dict[str, Any]:
    base = _base_url(request)
    return {
        **json.loads(_source("plugins/foundry/module.json")),
        "version": __version__,
        "manifest": f"{base}/foundry/module.json",
        "download": base + _FOUNDRY_ZIP,
    }


async def _foundry_manifest(request: Request) -> Response:
    return JSONResponse(_module_json(request), headers=_FRESH)


async def _foundry_module(request: Request) -> Response:
    manifest = _module_json(request)
    members = {
        "module.json": json.dumps(manifest, indent=2),
        **{path: _source(path) for path in manifest["styles"]},
        **_with_imports(*manifest["esmodules"]),
    }
    return _archive("fudgenotation.zip", members)


async def _planarally_mod(request: Request) -> Response:
    description = Template(_source("plugins/planarally/mod.toml"))
    members = {
        "mod.toml": description.substitute(version=__version__),
        "index.js": f'export {{ events }} from "./{_PLANARALLY_MAIN}";\n',
        "index.css": _source("plugins/prompts.css"),
        **_with_imports(_PLANARALLY_MAIN),
    }
    return _archive("fudgenotation.pam", members)


async def _owlbear_manifest(request: Request) -> Response:
    template = Template(_source("plugins/owlbear/manifest.json"))
    text = template.substitute(root=urlsplit(_base_url(request)).path)
    return JSONResponse({**json.loads(text), "version": __version__}, headers=_FRESH)


async def _plugin_file(request: Request) -> Response:
    path = request.path_params["path"]
    if path not in _served_files():
        return PlainTextResponse("Not Found", 404)
    media_type = MEDIA_TYPES[posixpath.splitext(path)[1]]
    policy = _OWLBEAR_POLICY if path.startswith("owlbear/") else PAGE_POLICY
    return respond(request, _served_files()[path], media_type, policy)


ROUTES: list[BaseRoute] = [
    Route("/foundry/module.json", _foundry_manifest),
    Route(_FOUNDRY_ZIP, _foundry_module),
    Route("/owlbear/manifest.json", _owlbear_manifest),
    Route("/planarally/fudgenotation.pam", _planarally_mod),
    Route("/plugins/{path:path}", _plugin_file),
]
