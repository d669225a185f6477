"""Serves the tabletop plugins, so that installing one is pasting a URL or uploading a file."""

import posixpath
from collections.abc import Mapping
from string import Template
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from fudgenotation import __version__

from . import packing
from .assets import MEDIA_TYPES, respond
from .pages import PAGE_POLICY

# The Owlbear SDK imports its own dependencies from the same place.
_OWLBEAR_POLICY = PAGE_POLICY.replace("script-src", "script-src https://cdn.jsdelivr.net/npm/")
_PLANARALLY_MAIN = "plugins/planarally/main.js"
_FRESH = {"Cache-Control": "no-cache"}


def _base_url(request: Request) -> str:
    return request.app.state.public_url or str(request.base_url).rstrip("/")


def _archive(name: str, members: Mapping[str, str]) -> Response:
    headers = _FRESH | {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(packing.zipped(members), headers=headers, media_type="application/zip")


async def _foundry_manifest(request: Request) -> Response:
    return JSONResponse(packing.foundry_manifest(_base_url(request)), headers=_FRESH)


async def _foundry_module(request: Request) -> Response:
    manifest = packing.foundry_manifest(_base_url(request))
    return _archive("fudgenotation.zip", packing.foundry_files(manifest))


async def _planarally_mod(request: Request) -> Response:
    description = Template(packing.source("plugins/planarally/mod.toml"))
    members = {
        "mod.toml": description.substitute(version=__version__),
        "index.js": f'export {{ events }} from "./{_PLANARALLY_MAIN}";\n',
        "index.css": packing.source("plugins/prompts.css"),
        **packing.with_imports(_PLANARALLY_MAIN),
    }
    return _archive("fudgenotation.pam", members)


async def _owlbear_manifest(request: Request) -> Response:
    root = urlsplit(_base_url(request)).path
    return JSONResponse(packing.owlbear_manifest(root), headers=_FRESH)


async def _plugin_file(request: Request) -> Response:
    path = request.path_params["path"]
    if path not in packing.served_plugins():
        return PlainTextResponse("Not Found", 404)
    media_type = MEDIA_TYPES[posixpath.splitext(path)[1]]
    policy = _OWLBEAR_POLICY if path.startswith("owlbear/") else PAGE_POLICY
    return respond(request, packing.served_plugins()[path], media_type, policy)


ROUTES: list[BaseRoute] = [
    Route(f"/{packing.FOUNDRY_MANIFEST}", _foundry_manifest),
    Route(f"/{packing.FOUNDRY_ZIP}", _foundry_module),
    Route("/owlbear/manifest.json", _owlbear_manifest),
    Route("/planarally/fudgenotation.pam", _planarally_mod),
    Route("/plugins/{path:path}", _plugin_file),
]
