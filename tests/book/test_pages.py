"""The built book in a real browser. LSP_BOOK names a built `_build/html`; without it, the book is built here."""

import os
import subprocess
import sys
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest
import yaml
from playwright.sync_api import sync_playwright

import lsp_core as lsp
from tests.book.test_notebooks import ROOT, charts

CONTENTS = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
PAGES = [CONTENTS["root"], *(chapter["file"] for part in CONTENTS["parts"] for chapter in part["chapters"])]
PHONE = {"width": 390, "height": 800}
ALL_DRAWN = """() =>
    [...document.querySelectorAll('.lsp-chart')].every(chart => chart.querySelector('svg .role-mark > *'))
    && [...document.querySelectorAll('article .math')].every(formula => formula.querySelector('mjx-container'))
    && [...document.images].every(image => image.complete && image.naturalWidth)"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    if os.environ.get("LSP_BOOK"):
        return Path(os.environ["LSP_BOOK"]).resolve()
    folder = tmp_path_factory.mktemp("book")
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", ROOT]
    without_data = {name: value for name, value in os.environ.items() if not name.startswith("LSP_")}
    subprocess.run([*command, "-W", "-n", "--keep-going", "--path-output", folder], check=True, env=without_data)
    return folder / "_build" / "html"


@pytest.fixture(scope="module")
def address(book):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=book)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_draws_itself_on_a_phone_with_no_outside_request(name, browser, address):
    faults = []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_page(viewport=PHONE) as page:
        page.route(lambda url: not url.startswith(address), refuse)
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("response", lambda reply: reply.status < 400 or faults.append(f"missing: {reply.url}"))
        page.goto(f"{address}{name}.html")
        page.evaluate("document.querySelectorAll('article details').forEach(folded => folded.open = true)")
        page.wait_for_function(ALL_DRAWN)

        assert not faults
        assert page.locator("mjx-merror").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        if (ROOT / f"{name}.ipynb").exists():
            assert page.locator(".lsp-chart svg.marks").count() == len(charts(ROOT / f"{name}.ipynb"))


@cache
def parsed(path):
    return lxml.html.parse(path)


@pytest.mark.parametrize("name", PAGES)
def test_every_internal_link_leads_somewhere(name, book):
    page = book / f"{name}.html"
    for link in map(urlsplit, parsed(page).xpath("//a/@href")):
        if link.scheme:
            continue
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        assert target.is_file(), link.geturl()
        assert target.is_relative_to(book), link.geturl()
        if link.fragment:
            assert parsed(target).xpath("//*[@id=$name]", name=unquote(link.fragment)), link.geturl()


def test_the_api_page_has_every_public_name(book):
    names = [f"lsp_core.{name}" for name in lsp.__all__ if name not in ("charts", "datasets")]
    names += [f"lsp_core.datasets.{name}" for name in lsp.datasets.__all__]
    assert set(names) <= set(parsed(book / "book/reference/api.html").xpath("//dt/@id"))
