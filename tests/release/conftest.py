"""Builds once, and tests what was built."""

import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.bridge.web.test_firefox import firefox  # noqa: F401
from tests.release.static_host import StaticHost
from tests.running import PATIENCE

ROOT = Path(__file__).parents[2]
OUR_HOSTS = ("127.0.0.1", "localhost", "plain.test")
PATIENCE_MS = PATIENCE * 1000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """`dist` is the build's folder. The site is at `url`, which is below the root of its `host`."""
    folder = tmp_path_factory.mktemp("built")
    with StaticHost(folder) as host:
        url, dist = f"{host.url}/dist/site", folder / "dist"
        build = [sys.executable, "-m", "scripts.release", "--url", url, "--out", dist]
        subprocess.run(build, cwd=ROOT, check=True)
        yield SimpleNamespace(folder=folder, dist=dist, url=url, host=host)


@pytest.fixture(scope="session")
def project(built):
    """A JavaScript project that has installed the package. The host serves it at /project."""
    folder = built.folder / "project"
    folder.mkdir()
    (folder / "package.json").write_text('{"type": "module"}')
    install = [shutil.which("npm"), "install", "--offline", "--no-audit", *built.dist.glob("*.tgz")]
    subprocess.run(install, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def chromium(launch_chromium):
    """Names that end in .test lead to loopback, where pages are then no secure contexts."""
    names = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    third_party_storage = "--disable-features=AlwaysBlock3pcsIncognito"
    browser = launch_chromium(
        f"{names}, EXCLUDE localhost", third_party_storage, "--no-proxy-server"
    )
    yield browser
    browser.close()


@pytest.fixture
def new_browser(chromium):
    """Gives somebody's own browser. A script error, or a third party's file, fails the test."""
    contexts, faults = [], []

    def check(request):
        address = urlsplit(request.url)
        if address.scheme != "blob" and address.hostname not in OUR_HOSTS:
            faults.append(request.url)

    def open_context(**options):
        contexts.append(context := chromium.new_context(reduced_motion="reduce", **options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", check)
        context.on("weberror", lambda fault: faults.append(fault.error))
        return context

    yield open_context
    for context in contexts:
        context.close()
    assert faults == []
