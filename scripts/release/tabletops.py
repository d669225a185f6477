"""The Foundry module and the Owlbear extension, each with the engine and no need of a bridge."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from fudgenotation.bridge.server import packing

from . import licences
from .steps import LICENCE, MODULES, ROOT, Files, encoded, run, under

_WORKERS = ("web/engine/table-worker.js", "web/engine/odds-worker.js")


def foundry(engine: Files, url: str | None) -> Files:
    """The manifest and the zip."""
    manifest = packing.foundry_manifest(url)
    manifest["esmodules"].append("plugins/foundry/own-table.js")
    manifest["styles"].append("plugins/foundry/own-table.css")
    scripts = packing.foundry_files(manifest) | packing.with_imports(*_WORKERS)
    members = encoded(scripts) | under("web/engine/runtime", engine) | {"LICENSE": LICENCE}
    return {
        packing.FOUNDRY_MANIFEST: members["module.json"],
        packing.FOUNDRY_ZIP: packing.zipped(members),
    }


def owlbear(url: str | None, scratch: Path) -> Files:
    """What the extension adds to the site."""
    manifest = json.dumps(packing.owlbear_manifest(urlsplit(url or "").path), indent=2)
    manifest = re.sub(r"/(\w+\.html)", r"/standalone/\1", manifest)
    served = packing.served_plugins()
    plugins = {
        path: served[path] for path in served if path.startswith("owlbear/") or "/" not in path
    }
    del plugins["owlbear/background.html"], plugins["owlbear/popover.html"]  # those need a bridge
    return {
        "owlbear/manifest.json": manifest.encode(),
        **under("plugins", encoded(plugins) | under("owlbear", _sdk(scratch))),
    }


def _sdk(scratch: Path) -> Files:
    """Owlbear's SDK as one module, in place of the one that a bridge takes from a CDN."""
    scratch.mkdir()
    entry, bundle, report = scratch / "entry.js", scratch / "sdk.js", scratch / "report.json"
    sdk = json.dumps(str(MODULES / "@owlbear-rodeo" / "sdk"))
    entry.write_text(f"export {{ default as OBR }} from {sdk};", encoding="utf-8")
    options = (
        "--bundle",
        "--format=esm",
        "--minify",
        f"--outfile={bundle}",
        f"--metafile={report}",
    )
    run(shutil.which("npx"), "--no", "--", "esbuild", entry, *options)
    inputs = json.loads(report.read_bytes())["inputs"]
    found = (re.match(r"(.*node_modules/((?:@[^/]+/)?[^/]+))/", path) for path in inputs)
    folders = {package[2].replace("/", "-"): ROOT / package[1] for package in found if package}
    texts = {f"licences/{name}.txt": licences.of_npm_package(at) for name, at in folders.items()}
    return {"sdk.js": bundle.read_bytes(), **texts}
