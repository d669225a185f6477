"""The npm package: the library, the card and the client, with their types and the engine."""

import json
import shutil
from pathlib import Path

from fudgenotation import __version__
from fudgenotation.bridge.server import packing

from .steps import HERE, LICENCE, MODULES, ROOT, Files, encoded, run, under, write_folder

_WEB = ROOT / "bridge" / "web"
_WORKERS = ("web/engine/library-worker.js", "web/engine/node/worker.js")


def make(engine: Files, scratch: Path) -> Path:
    """The packed package."""
    manifest = json.loads((HERE / "npm-package.json").read_bytes()) | {"version": __version__}
    exported = [path.removeprefix("./") for path in _paths(manifest["exports"])]
    scripts = [path for path in exported if path.endswith(".js")]
    texts = {
        "package.json": json.dumps(manifest, indent=2),
        "README.md": (ROOT / "docs" / "javascript.md").read_text(encoding="utf-8"),
        **packing.with_imports(*scripts, *_WORKERS),
        **{path: packing.source(path) for path in exported if path.endswith(".css")},
    }
    folder = scratch / "package"
    write_folder(folder, encoded(texts) | under("web/engine/runtime", engine))
    (folder / "LICENSE").write_bytes(LICENCE)
    _declare([path for path in scripts if "/node/" not in path], folder)
    name = run(shutil.which("npm"), "pack", "--silent", "--pack-destination", scratch, cwd=folder)
    return scratch / name.strip()


def _paths(exports: str | dict) -> list[str]:
    if isinstance(exports, str):
        return [exports]
    return [path for each in exports.values() for path in _paths(each)]


def _declare(scripts: list[str], folder: Path) -> None:
    """Writes declarations from the scripts' JSDoc, and copies those that they refer to."""
    tsc = ("node", MODULES / "typescript/bin/tsc", "--allowJs", "--strict", "--skipLibCheck")
    language = ("--target", "es2022", "--module", "es2022", "--moduleResolution", "bundler")
    output = (
        "--declaration",
        "--emitDeclarationOnly",
        "--rootDir",
        _WEB,
        "--outDir",
        folder / "web",
    )
    run(*tsc, *language, *output, *(_WEB.parent / path for path in scripts))
    for path in ("protocol.d.ts", "client-types.d.ts", "engine/library-types.d.ts"):
        shutil.copy(_WEB / path, folder / "web" / path)
