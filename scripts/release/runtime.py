"""The engine's folder: Pyodide, Python's modules as two packs of bytecode, and their licences."""

import gzip
import json
import sys
from hashlib import sha256
from pathlib import Path

from . import licences
from .steps import HERE, MODULES, Files, read_zip, run, under, write_folder

_PYODIDE = MODULES / "pyodide"
_WASM = "pyodide.asm.wasm"
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)


def make(wheel: Path, scratch: Path) -> Files:
    """The folder's files, with our own `wheel` among its Python."""
    info = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    version = json.loads((_PYODIDE / "package.json").read_bytes())["version"]
    wheels = _download_wheels(info, scratch / "wheels")
    for each in (wheel, *wheels):
        write_folder(scratch / "sources", read_zip(each))
    (scratch / "packs").mkdir()
    run("node", HERE / "in-pyodide.js", scratch / "sources", scratch / "packs")

    # Each path names its version or its content, so that a browser may keep the file for good.
    folder = f"pyodide-{version}"
    files = under(folder, _pyodide())
    packs = {}
    for pack in sorted((scratch / "packs").iterdir()):
        data = gzip.compress(pack.read_bytes(), mtime=0)
        packs[pack.name] = f"{pack.name}-{sha256(data).hexdigest()[:12]}.pack"
        files[packs[pack.name]] = data
    sizes = {path: len(data) for path, data in files.items()}
    index = {"pyodide": f"{folder}/", "info": info, "packs": packs, "sizes": sizes}
    files["index.json"] = json.dumps(index).encode()
    return files | under("licences", licences.of_runtime(version, wheels))


def for_node(files: Files) -> Files:
    """In Node, Pyodide reads its WebAssembly from the disk itself."""
    [packed] = (path for path in files if path.endswith(f"{_WASM}.pack"))
    return files | {packed.removesuffix(".pack"): gzip.decompress(files[packed])}


def _download_wheels(info: dict[str, str], folder: Path) -> list[Path]:
    platform = f"pyemscripten_{info['abi_version']}_wasm32"
    wanted = ("--python-version", info["python"], "--platform", platform, "-r", HERE / "wheels.txt")
    pip = (sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--no-deps")
    run(*pip, "--dest", folder, *wanted)
    return sorted(folder.iterdir())


def _pyodide() -> Files:
    return {
        # Many hosts give .mjs a type that browsers refuse.
        "pyodide.js": (_PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (_PYODIDE / "pyodide.asm.mjs").read_bytes(),
        # Many do not compress it, and a private window would not keep so large a file.
        f"{_WASM}.pack": gzip.compress((_PYODIDE / _WASM).read_bytes(), mtime=0),
        "python_stdlib.zip": _EMPTY_ZIP,  # Pyodide asks for it, but the packs hold the library
    }
