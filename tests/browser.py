"""Real Chromium, in which any console error or request to another host fails the test."""

import shutil
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import sync_playwright

from tests.floor import PASSWORD

BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # the lightest first
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def sign_in(context, user):
    """By the form's own request, which leaves its cookies in the context and spares drawing two pages."""
    context.request.get("/sign-in")
    (csrf,) = (cookie["value"] for cookie in context.cookies() if cookie["name"] == "csrftoken")
    form = {"username": user, "password": PASSWORD, "csrfmiddlewaretoken": csrf}
    assert context.request.post("/sign-in", form=form, max_redirects=0).status == 302


class Screens:
    """Opens pages on the live server, each with cookies and storage of its own."""

    def __init__(self, browser, url):
        self.browser, self.url, self.faults = browser, url, []

    def open(self, path="/", user=None, script=None, **options):
        context = self.browser.new_context(base_url=self.url, **{"viewport": {"width": 1280, "height": 800}, **options})
        context.set_default_timeout(30_000)
        if script:
            context.add_init_script(script)
        context.on("request", self._requested)
        if user:
            sign_in(context, user)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(f"{error}"))
        page.on("console", self._logged)
        page.goto(path)
        return page

    def _requested(self, request):
        if urlsplit(request.url).netloc not in ("", urlsplit(self.url).netloc):
            self.faults.append(f"A request to another host: {request.url}")

    def _logged(self, message):
        # Chromium itself logs each refusal by the API, and each request made while offline.
        path = urlsplit(message.location["url"]).path
        refused = path.startswith("/api/") and "status of 500" not in message.text
        cut_off = path.startswith(("/tablet", "/static/pyodide/")) and "net::ERR_" in message.text
        excused = message.text.startswith("Failed to load resource") and (refused or cut_off)
        if message.type == "error" and not excused:
            self.faults.append(f"{message.text} ({message.location['url']})")


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (found["id"], [node["target"] for node in found["nodes"]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]


@pytest.fixture(scope="session")
def chromium():
    """One for all of a worker's tests. Django keeps other connections while Playwright's event loop runs."""
    if not (program := find_chromium()):
        pytest.skip("Install Chromium to run this (Debian: apt-get install chromium).")
    connections.close_all()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture
def screens(chromium, live_server):
    opened = Screens(chromium, live_server.url)
    yield opened
    for context in chromium.contexts:
        context.close()
    assert opened.faults == []
