import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.running import Bridge
from tests.slow_link import SlowLink

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture
def start_bridge(tmp_path):
    """Starts real bridge processes, and ends them after the test."""
    started = []

    def start(*options, data="data"):
        started.append(Bridge(tmp_path / data, *options))
        return started[-1]

    yield start
    for process in started:
        process.kill()


@pytest.fixture
def bridge(start_bridge):
    return start_bridge("--rate", "0")


@pytest.fixture
def slow_link(bridge):
    """A way to the bridge with a round trip of 100 ms, which a test can hang or cut."""
    link = SlowLink(bridge.port)
    yield link
    link.close()


@pytest.fixture(scope="module")
def launch_chromium():
    """Launches Chromium with extra flags: $CHROMIUM, the one on PATH, or Playwright's own."""
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="module")
def chromium(launch_chromium):
    browser = launch_chromium()
    yield browser
    browser.close()
