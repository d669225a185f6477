"""Imports one of the worker's modules, and suits Python to running under WebAssembly."""

import gc
import os
from importlib import import_module
from types import ModuleType

_RANDOM_BYTES = 4096


def load(name: str) -> ModuleType:
    """The module of that name in this folder."""
    # Each call for random bytes goes out to JavaScript, and costs a tenth of a roll. They are the
    # same bytes when read ahead, and a worker has no fork that could come to share them.
    os.urandom = open("/dev/urandom", "rb", _RANDOM_BYTES).read  # noqa: SIM115
    gc.disable()  # what an import makes stays, so looking for garbage in it is wasted
    module = import_module(f"{__package__}.{name}")
    gc.freeze()
    gc.enable()
    return module
