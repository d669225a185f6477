import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.running import COMMAND

# A stand-in for Windows in the one place where click asks which system it is on.
AS_ON_WINDOWS = """
import os, runpy, types, click.core
from importlib.metadata import entry_points
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
"""
STARTS = {
    "script": "entry_points(group='console_scripts')['fudgenotation'].load()()",
    "module": "runpy.run_module('fudgenotation', run_name='__main__')",
}


def shell(redirection, *arguments):
    script = f'exec "$@" {redirection}'
    return subprocess.run(["sh", "-c", script, "sh", *COMMAND, *arguments], capture_output=True)


@pytest.mark.parametrize("start", STARTS)
def test_windows_leaves_luck_and_multiplication_alone(start, tmp_path):
    (tmp_path / "a-file").touch()
    arguments = ["roll", "Good", "+1", "*", "2", "vs", "Fair", "~", "--faces", "0000"]
    command = [sys.executable, "-c", AS_ON_WINDOWS + STARTS[start], *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.stdout.startswith("Superb vs Fair: success by 3")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["roll", "4dF"], ["--help"]], ids=" ".join)
def test_a_full_output_is_one_line(arguments):
    done = shell(">/dev/full", *arguments)
    said = b"Error: Reading or writing failed. No space left on device.\n"
    assert (done.returncode, done.stderr) == (1, said)
    assert shell(">/dev/full 2>&1", *arguments).returncode == 1


@pytest.mark.parametrize(
    ("redirection", "arguments", "said"),
    [
        (">&-", ["roll", "4dF"], b"Error: The output is closed.\n"),
        ("<&-", ["roll"], b"Error: The input is closed.\n"),
        ("<&-", ["sheet", "-"], b"Error: The input is closed.\n"),
        ("2>&-", ["roll", "Graet"], b""),
    ],
)
def test_a_closed_stream(redirection, arguments, said):
    done = shell(redirection, *arguments)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", said)


def test_a_reader_that_has_left_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "odds", "4dF"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
