"""Chromium and Firefox behind one small interface: a pointer, keys, Back and scripts.

Playwright drives Chromium. It cannot drive Debian's Firefox, which speaks Marionette.
"""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

_CHROMIUM_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
_FIREFOX_OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.startup.page": 0,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "services.settings.server": "data:,",
}
_WEBDRIVER_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue007",
    "Shift": "\ue008",
    "Escape": "\ue00c",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


class Chromium:
    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))
        self.go, self.back, self.press = page.goto, page.go_back, page.keyboard.press
        self.move, self.click = page.mouse.move, page.mouse.click

    def call(self, function, *arguments):
        return self.page.evaluate(f"(all) => ({function})(...all)", list(arguments))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})


class Firefox:
    errors = requests = ()

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._send("NewSession")

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def _send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value") if result else None

    def _act(self, device, actions):
        sequence = {"type": device, "id": device, "actions": actions}
        self._send("PerformActions", actions=[sequence])

    def go(self, address):
        self._send("Navigate", url=address)

    def back(self):
        self._send("Back")

    def press(self, chord):
        keys = [_WEBDRIVER_KEYS.get(key, key) for key in chord.split("+")]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._act("key", downs + [{**down, "type": "keyUp"} for down in downs[::-1]])

    def move(self, x, y):
        self._act("pointer", [{"type": "pointerMove", "x": int(x), "y": int(y)}])

    def click(self, x, y):
        self.move(x, y)
        presses = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        self._act("pointer", presses)

    def call(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self._send("ExecuteScript", script=script, args=arguments)

    def resize(self, width, height):
        frame = self.call("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("SetWindowRect", width=width + frame[0], height=height + frame[1])


@contextmanager
def chromium(path, _folder):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[*_CHROMIUM_OFFLINE, "--disable-gpu"],
            ignore_default_args=["--hide-scrollbars"],
        )
        yield Chromium(browser.new_page())
        browser.close()


@contextmanager
def firefox(path, profile):
    # At port 0 it picks a free one, and writes its number into the profile.
    settings = {**_FIREFOX_OFFLINE, "marionette.port": 0}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in settings.items())
    )
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + 90
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            address = "127.0.0.1", int(port.read_text())
            with socket.create_connection(address, timeout=90) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()
