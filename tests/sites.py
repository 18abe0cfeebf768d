"""The built site on a plain file server, for the site's tests and its benchmark."""

import contextlib
import functools
import http.server
import subprocess
import threading
from pathlib import Path
from urllib.parse import quote, urlsplit

ROOT = Path(__file__).parent.parent
TOOLS = ROOT / "build/site"


def build(notebooks, target):
    command = [TOOLS / "venv/bin/python", "-m", "website", notebooks, target]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


class Handler(http.server.SimpleHTTPRequestHandler):
    """What `python -m http.server` does, but it counts what it sends and prints nothing."""

    def copyfile(self, source, target):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        with contextlib.suppress(ConnectionError):  # the page was closed
            target.write(data)

    def log_message(self, *_):
        pass


class Host(http.server.ThreadingHTTPServer):
    """Serves a folder on loopback, inside a `with`."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.url, self.sent = f"http://127.0.0.1:{self.server_port}", []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def only_from(context, url):
    """Block every other host, for pages and workers alike. Returns the list of what was asked."""
    blocked = []

    def block(route):
        blocked.append(route.request.url)
        route.abort()

    context.route(lambda other: urlsplit(other).netloc != urlsplit(url).netloc, block)
    return blocked


def open_notebook(page, site, name):
    page.goto(f"{site}/notebooks/index.html?path={quote(name)}")
    wait_for_kernel(page)


def wait_for_kernel(page):
    idle = ".jp-Notebook-ExecutionIndicator[data-status=idle]"
    page.wait_for_selector(idle, state="attached", timeout=120_000)


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()
