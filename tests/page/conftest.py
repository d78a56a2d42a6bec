"""One Chromium for all of the page's tests, and the games that they share."""

import shutil
from contextlib import ExitStack
from functools import partial
from threading import Thread

import pytest
from support.cli import run
from support.clicking import show
from support.openings import opening_log

from hexledger.kernel.packs.catalog import titles
from hexledger.replay.serve.server import Server
from hexledger.replay.serve.sitting import Sitting

FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    # Starting a process for each page costs more than most tests do.
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--in-process-gpu",
]
LAPTOP = {"width": 1200, "height": 700}
UNPAINTED = """const sheet = new CSSStyleSheet();
sheet.replaceSync("#ground, #offers, #board text { display: none } body { opacity: 0 }");
document.adoptedStyleSheets.push(sheet);"""
"""Painting takes most of a test's time, and no test looks at pixels."""
HUSHED = """() => {
    window.fetch = () => new Promise(() => {});
    for (let timer = setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
}"""
"""So that a page is silent until the next replaces it, which is cheaper than leaving it."""


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("the page's tests need Chromium on PATH")
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def _tab(browser):
    """A new tab costs more than most tests do."""
    tab = browser.new_page(reduced_motion="reduce")
    tab.add_init_script(UNPAINTED)
    return tab


@pytest.fixture
def page(_tab):
    """It fails the test that leaves an error in its console."""
    errors = []
    listeners = {
        "console": lambda message: message.type == "error" and errors.append(message.text),
        "pageerror": lambda error: errors.append(error.stack),
    }
    for name, listener in listeners.items():
        _tab.on(name, listener)
    _tab.set_viewport_size(LAPTOP)
    _tab.set_default_timeout(20_000)
    yield _tab
    _tab.evaluate(HUSHED)
    for name, listener in listeners.items():
        _tab.remove_listener(name, listener)
    assert errors == []


@pytest.fixture(params=list(titles()))
def game_id(request):
    return request.param


@pytest.fixture(scope="session")
def log_of(tmp_path_factory):
    return partial(opening_log, folder=tmp_path_factory.getbasetemp())


@pytest.fixture
def watch(page, tmp_path):
    """Writes a log's page with `view`, and opens it."""

    def opened(log, *options, at=""):
        run("view", log, "-o", tmp_path / "game.html", *options)
        return show(page, tmp_path / "game.html", at)

    return opened


@pytest.fixture(scope="session")
def _threads():
    """A server takes a fifth of a second to stop, so nobody waits for that until the end."""
    yield (threads := [])
    for thread in threads:
        thread.join()


@pytest.fixture
def serve(_threads):
    """Serves a game, or a sitting, until the test ends, and returns its address."""
    with ExitStack() as stack:

        def started(game, bots=None):
            server = Server(game if isinstance(game, Sitting) else Sitting(game, bots or {}))
            _threads.append(thread := Thread(target=server.run))
            thread.start()
            stack.callback(server.stop)
            return server.address

        yield started
