import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from sbg_env import Game

EVERYTHING = Path(__file__).parent / "everything.yaml"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture
def everything():
    """Every kind of terrain, and a model in every state."""
    game = Game(EVERYTHING, seed=0)
    game.play("boromir climb 12 12", dice=[4])
    game.play("jumper jump 10 9", dice=[6])
    game.play("leaper leap 20 20", dice=[1, 1])
    game.play("swimmer swim 1 20", dice=[4])
    game.play("rider charge goblin")
    return game


@pytest.fixture(scope="session")
def program():
    """Finds a program on the PATH. CI must have it; elsewhere its tests are skipped."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        give_up = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        return give_up(f"this test needs {names[0]} on the PATH")

    return find


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser, tmp_path):
    """Every page must make no request but for itself, and leave nothing on the console."""
    file, noise = tmp_path / "page.html", []

    def open_(html, viewport, **options):
        file.write_text(html, encoding="utf-8")
        page = browser.new_page(viewport=viewport, offline=True, **options)
        page.on("request", lambda r: r.url == file.as_uri() or noise.append(r.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda message: noise.append(message))
        page.goto(file.as_uri())
        return page

    yield open_
    for context in browser.contexts:
        context.close()
    assert noise == []
