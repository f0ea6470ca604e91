import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from explorer.library.library import Library
from tests.browser.server import Server
from tests.browser.visitor import Visitor

expect.set_options(timeout=30_000)

# The headless shell is first since, unlike a whole browser, it draws no window for each visitor.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu-compositing",  # which a machine with no graphics card would emulate; WebGL still works
    "--js-flags=--max-opt=1",  # no page lives long enough to repay optimising its scripts
]


@pytest.fixture(scope="package")
def browser():
    found = (os.environ.get("CHROMIUM"), *map(shutil.which, PROGRAMS))
    path = next(filter(None, found), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs Chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a fresh browser profile on a server. No page may reach beyond loopback or raise an error."""
    contexts, requests, errors = [], [], []

    def visit(server):
        context = browser.new_context(
            viewport={"width": 1280, "height": 720},
            ignore_https_errors=True,
            reduced_motion="reduce",  # each frame of a fade is drawn by the processor
        )
        contexts.append(context)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return Visitor(page, server)

    yield visit
    for context in contexts:
        context.close()
    if contexts:  # a test that has skipped opened none
        assert {urlsplit(url).hostname for url in requests if url.startswith("http")} == {"127.0.0.1"}
    assert errors == []


@pytest.fixture(scope="package")
def server(tmp_path_factory, kingdom_corpus, kingdom_model):
    """One server for most tests, with a model in its library already."""
    library = Library(tmp_path_factory.mktemp("served") / "home")
    library.add_model(kingdom_model, "Kingdom", corpus=library.add_corpus(kingdom_corpus, "Kingdom"))
    with Server(library.root) as server:
        yield server


@pytest.fixture
def user(visit, server):
    return visit(server)


@pytest.fixture
def motion(user):
    """For a test of something that moves."""
    user.page.emulate_media(reduced_motion="no-preference")


@pytest.fixture
def kingdom_id(server):
    return server.library.models.named("Kingdom").id
