"""Debian's Firefox and WebKit, through WebDriver. Playwright drives only its own builds of them."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
import urllib.request

ENTER, CONTROL, END, PAGE_UP, RIGHT = "\ue007", "\ue009", "\ue010", "\ue00e", "\ue014"
# Under Marionette, Firefox itself turns off updates, telemetry and the like. These are the rest.
NO_BACKGROUND_NETWORK = {
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "browser.region.update.enabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def eventually(condition, what):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.1)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def running(command, port):
    def listens():
        assert process.poll() is None, f"{command} stopped"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, start_new_session=True) as process:
        try:
            eventually(listens, command)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Browser:
    """`send` carries a command. It has one name in Marionette, and another in HTTP."""

    def __init__(self, send):
        self.send = send
        send("SetWindowRect", "/window/rect", x=0, y=0, width=1280, height=860)

    def goto(self, url):
        self.send("Navigate", "/url", url=url)

    def evaluate(self, script, *args):
        return self.send("ExecuteScript", "/execute/sync", script=script, args=args)

    def wait_for(self, selector, text=""):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        eventually(lambda: self.evaluate(script, selector, text), f"{selector} {text}")

    def find(self, selector):
        self.wait_for(selector)
        found = self.send("FindElement", "/element", using="css selector", value=selector)
        return next(iter(found.values()))

    def click(self, selector):
        element = self.find(selector)
        self.send("ElementClick", f"/element/{element}/click", id=element)

    def type(self, selector, keys):
        element = self.find(selector)
        self.send("ElementSendKeys", f"/element/{element}/value", id=element, text=keys)


@contextlib.contextmanager
def firefox(profile):
    """Marionette is Firefox's own WebDriver, on a socket: each message is `length:JSON`."""

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(name, _path="", **body):
        message = json.dumps([0, 0, f"WebDriver:{name}", body])
        connection.sendall(f"{len(message)}:{message}".encode())
        *_, error, result = receive()
        assert not error, error
        return result.get("value")

    port = free_port()
    settings = NO_BACKGROUND_NETWORK | {"marionette.port": port}
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = ["env", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1"]  # or it ignores the settings server above
    command += ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
    with (
        running(command, port),
        socket.create_connection(("127.0.0.1", port), timeout=120) as connection,
        connection.makefile("rb") as stream,
    ):
        receive()  # its greeting
        send("NewSession")
        yield Browser(send)


@contextlib.contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""

    def post(path, body):
        with urllib.request.urlopen(url + path, json.dumps(body).encode(), 120) as response:
            return json.load(response)["value"]

    port = free_port()
    url = f"http://127.0.0.1:{port}/session"
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x860x24"]
    with running([*screen, "WebKitWebDriver", f"--port={port}"], port):
        session = post("", {"capabilities": {}})["sessionId"]
        yield Browser(lambda _name, path, **body: post(f"/{session}{path}", body))
