"""Compiles the modules that the engine can import, and packs them. It runs under Pyodide.

A module is kept if starting the engine imports it, or if a kept module has an `import` of it
anywhere, so that a refusal or a rare request never meets a missing one.
"""

import dis
import importlib
import json
import marshal
import pkgutil
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from types import CodeType

SOURCES, PACKS = Path("/sources"), Path("/packs")
WORKER = "fudgenotation.bridge.worker"
# What is imported where no `import` shows it: by C code, as a codec, or for its data.
UNSEEN = (
    *("_pylong", "_strptime", "decimal", "uuid"),
    *("encodings.ascii", "encodings.utf_8_sig", "fudgenotation.grammar"),
)
# Named only in code that the engine never reaches: self-tests, debuggers and terminals.
NEVER = (
    *("_pyrepl", "argparse", "doctest", "getopt", "optparse", "pdb", "pydoc", "unittest"),
    *("ftplib", "multiprocessing", "plistlib", "statistics", "tarfile", "webbrowser", "xml"),
    *("pydantic.mypy", "pydantic.v1"),
)
# Reached only by a table, or in reading a ruleset.
LATER = ("pydantic", "pydantic_core", "importlib.metadata", "urllib.request")


def read_sources() -> dict[str, bytes]:
    """Every file of the standard library and of /sources, by its path."""
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        files = {name: library.read(name) for name in library.namelist()}
    found = (path for path in SOURCES.rglob("*") if path.is_file())
    return files | {path.relative_to(SOURCES).as_posix(): path.read_bytes() for path in found}


FILES = read_sources()
MODULES = {
    path.partition(".")[0].removesuffix("/__init__").replace("/", "."): path
    for path in FILES
    if path.endswith((".py", ".so"))
}


def imports(code: CodeType, package: str) -> Iterator[str]:
    """What `code` and its functions may import. `from a import b` gives `a` and `a.b`."""
    constants: list[object] = []
    module = ""
    for step in dis.get_instructions(code) if "IMPORT_NAME" in names_of_steps(code) else ():
        if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
            constants.append(step.argval)
        elif step.opname == "IMPORT_NAME":
            yield (module := resolve_name("." * constants[-2] + step.argval, package))
        elif step.opname == "IMPORT_FROM":
            yield f"{module}.{step.argval}"
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from imports(inner, package)


def names_of_steps(code: CodeType) -> set[str]:
    return {dis.opname[number] for number in set(code.co_code[::2])}


def is_within(module: str, packages: tuple[str, ...]) -> bool:
    return f"{module}.".startswith(tuple(f"{package}." for package in packages))


def gather(wanted: list[str], left_out: tuple[str, ...], had: dict[str, bytes]) -> dict[str, bytes]:
    """The files of the `wanted` modules and of all that they import, less those that we `had`."""
    packed: dict[str, bytes] = {}
    seen: set[str] = set()
    needed = set(wanted)
    while wanted:
        module = wanted.pop()
        is_left_out = module not in needed and is_within(module, left_out)
        if module in seen or module not in MODULES or is_left_out:
            continue
        seen.add(module)
        wanted.append(module.rpartition(".")[0])
        path = MODULES[module]
        if path.endswith(".so"):
            packed[path] = FILES[path]
            continue
        # Others' docstrings and assertions are a fifth of their size.
        level = 0 if path.startswith("fudgenotation/") else 2
        code = compile(FILES[path], path, "exec", dont_inherit=True, optimize=level)
        packed[f"{path}c"] = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        wanted += imports(code, path.rpartition("/")[0].replace("/", "."))
    folders = {path.rpartition("/")[0] for path in packed if path.startswith("fudgenotation/")}
    for path, data in FILES.items():
        if path.rpartition("/")[0] in folders and path.endswith((".json", ".sql", ".toml")):
            packed[path] = data
    return {path: packed[path] for path in sorted(packed) if path not in had}


def write(name: str, files: dict[str, bytes]) -> None:
    """web/engine/python.js reads this format."""
    sizes = json.dumps({path: len(data) for path, data in files.items()})
    (PACKS / name).write_bytes(b"".join([f"{sizes}\n".encode(), *files.values()]))


def main(at_start: list[str]) -> None:
    """`at_start` are the modules that Pyodide itself has imported."""
    sys.dont_write_bytecode = True
    sys.path.append(str(SOURCES))
    core = gather([*at_start, *UNSEEN, f"{WORKER}.start", f"{WORKER}.library"], NEVER + LATER, {})
    write("core", core)
    # pydantic finds most of its own modules by their names, as they are asked for.
    before = set(sys.modules)
    for module in pkgutil.iter_modules(importlib.import_module(WORKER).__path__):
        importlib.import_module(f"{WORKER}.{module.name}")
    write("table", gather([*set(sys.modules) - before], NEVER, core))
