import compileall
import os
import shutil

import pytest
from helpers import REPO, copy_course
from hypothesis import settings

from grader.course import catalog
from grader.files import cache_folder
from grader.run.runner import Runner

os.environ.setdefault("MPLCONFIGDIR", str(cache_folder("matplotlib")))  # or each test would list the fonts


settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_configure():
    """Where Python is told to write no bytecode, each of a thousand commands would compile it afresh."""
    compileall.compile_dir(REPO / "grader", quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    outcome = yield
    if outcome.skipped and os.environ.get("CI"):
        outcome.outcome, outcome.longrepr = "failed", f"No test may be skipped in CI: {outcome.longrepr}"
    return outcome


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path / "course")


@pytest.fixture(scope="session")
def ex1():
    return catalog.load("ex1", REPO)


@pytest.fixture(scope="session")
def runner():
    """For the tests that grade thousands of times."""
    with Runner(catalog.secrets(REPO), warm=True) as warm:
        yield warm


@pytest.fixture(scope="session")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver on the PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = (
        "headless disable-gpu disable-quic no-first-run disable-background-networking "
        "disable-component-update disable-sync"
    )
    for flag in flags.split() + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session
