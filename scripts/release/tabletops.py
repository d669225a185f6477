"""The Foundry module and the Owlbear extension, each with the engine and no need of a bridge."""

from fudgenotation.bridge.server import packing

from .steps import LICENCE, Files, encoded, under

_WORKERS = ("web/engine/table-worker.js", "web/engine/odds-worker.js")


def foundry(engine: Files, url: str | None) -> Files:
    """The manifest and the zip."""
    manifest = packing.foundry_manifest(url)
    scripts = packing.foundry_files(manifest) | packing.with_imports(*_WORKERS)
    members = encoded(scripts) | under("web/engine/runtime", engine) | {"LICENSE": LICENCE}
    return {
        packing.FOUNDRY_MANIFEST: members["module.json"],
        packing.FOUNDRY_ZIP: packing.zipped(members),
    }


def owlbear(url: str | None) -> Files:
    return {}
