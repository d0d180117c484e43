#!/usr/bin/env python3
"""Plays the web build in headless Chromium, from a server on loopback. `scripts/test-platforms` runs it.

    test-web.py SITE RECORDING STATE_HASH SCREENSHOT_FOLDER

RECORDING lies in SITE, and STATE_HASH is what it ended with on the desktop.
"""
import base64
import functools
import http.server
import io
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

SITE, RECORDING, STATE_HASH, SHOTS = Path(sys.argv[1]), sys.argv[2], sys.argv[3], Path(sys.argv[4])
RIGHT, DOWN, ENTER, ESCAPE = "\ue014", "\ue015", "\ue006", "\ue00c"
AFTER_TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
MAX_DOWNLOAD_BYTES = 3_000_000

# Notes what the game asks of the browser.
SPIES = """
globalThis.seen = { contexts: [], audio: [], peak: 0 };
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  seen.contexts.push(kind);
  return getContext.call(this, kind, ...rest);
};
globalThis.AudioContext = class extends AudioContext {
  constructor(...given) { super(...given); seen.audio.push(this); }
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...given) {
  seen.peak = Math.max(seen.peak, ...this.buffer.getChannelData(0));
  return start.apply(this, given);
};
"""
# A display of another refresh rate: each animation frame is exactly one period after the last.
DISPLAY = """
let now = performance.now();
performance.now = () => now;
globalThis.requestAnimationFrame = draw => setTimeout(() => draw(now += 1000 / %d));
globalThis.cancelAnimationFrame = clearTimeout;
"""


def wait_for(what, found):
    deadline = time.monotonic() + 180
    while not (value := found()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return value


class Browser:
    """Just enough WebDriver."""

    def __init__(self, driver_url, site_url, flags):
        self.url, self.site_url = f"{driver_url}/session", site_url
        quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update",
                 "--disable-sync", "--disable-quic"]
        root = ["--no-sandbox"] if os.geteuid() == 0 else []
        args = ["--headless", "--window-size=960,680", "--enable-unsafe-swiftshader", *quiet, *root, *flags]
        options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": args},
                   "goog:loggingPrefs": {"browser": "ALL"}}
        self.url += "/" + self.call("", {"capabilities": {"alwaysMatch": options}})["sessionId"]
        self.before_each_page(SPIES)

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        with urllib.request.urlopen(urllib.request.Request(self.url + path, data, method=method)) as answer:
            return json.load(answer)["value"]

    def before_each_page(self, source):
        command = {"cmd": "Page.addScriptToEvaluateOnNewDocument", "params": {"source": f"{{{source}}}"}}
        self.call("/goog/cdp/execute", command)

    def value(self, expression):
        return self.call("/execute/sync", {"script": f"return {expression}", "args": []})

    def notice(self):
        return self.value("notice.checkVisibility() ? notice.textContent : ''")

    def visit(self, query=""):
        """Opens the page, and waits until it has loaded or failed. Returns what it says."""
        self.call("/url", {"url": f"{self.site_url}/?{query}"})
        wait_for("the page to load", lambda: not self.notice().startswith("Loading"))
        return self.notice()

    def key(self, kind, key):
        self.call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": [{"type": kind, "value": key}]}]})

    def report(self):
        wait_for("the game to end", self.notice)
        assert "has ended" in self.notice(), self.notice()
        messages = [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]
        text = [message for message in messages if "state_hash" in message][-1]
        return json.loads(json.loads(text[text.index('"'):]))

    def screenshot(self, name):
        picture = Image.open(io.BytesIO(base64.b64decode(self.call("/screenshot")))).convert("RGB")
        picture.save(SHOTS / f"{name}.png")
        return picture


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def chromium(*flags):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietFiles, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
    try:
        port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        browser = Browser(f"http://127.0.0.1:{port}", f"http://127.0.0.1:{server.server_port}", flags)
        try:
            yield browser
        finally:
            browser.call("", method="DELETE")
    finally:
        driver.terminate()
        server.shutdown()


def draws_the_level_and_follows_resizing(browser, context):
    assert browser.visit() == ""
    assert context in browser.value("seen.contexts"), browser.value("seen.contexts")
    wait_for("the level to be drawn", lambda: len(set(browser.screenshot(context).getdata())) > 20)
    browser.call("/window/rect", {"width": 700, "height": 500})
    wait_for("the canvas to follow", lambda: browser.value("game.width === innerWidth && innerWidth <= 700"))


def keys_move_the_player_and_start_the_sound(browser):
    browser.visit("steps=1&report=-")
    start = browser.report()["watches"]["player_x"]
    browser.visit("steps=600&report=-")
    assert browser.value("seen.audio.length") == 0
    browser.key("keyDown", RIGHT)
    wait_for("sound", lambda: browser.value("seen.audio.at(-1)?.state === 'running' && seen.peak > 0.01"))
    assert browser.report()["watches"]["player_x"] > start + 30
    browser.key("keyUp", RIGHT)


def a_desktop_recording_replays_to_the_same_hash(browser):
    browser.visit(f"replay={RECORDING}&report=-")
    assert browser.report()["state_hash"] == STATE_HASH


def stored_settings_are_read_on_the_next_visit(browser):
    key = browser.value("Object.keys(localStorage).find(key => key.endsWith('/settings.toml'))")
    settings = base64.b64encode(b"[bindings]\nright = ['KeyL']\n").decode()
    browser.value(f"localStorage.setItem({json.dumps(key)}, '{settings}')")
    browser.visit("steps=1&report=-")
    start = browser.report()["watches"]["player_x"]
    browser.visit("steps=360&report=-")
    browser.key("keyDown", "l")
    assert browser.report()["watches"]["player_x"] > start + 30
    browser.key("keyUp", "l")


def a_save_outlasts_the_page(browser):
    def language():
        browser.visit("steps=1&report=-")
        return browser.report()["watches"]["language"]

    before, stored = language(), browser.value("localStorage.length")
    browser.visit()
    # Pause, Options, and the next language.
    for key in (ESCAPE, DOWN, ENTER, RIGHT):
        browser.key("keyDown", key)
        browser.key("keyUp", key)
        browser.call("/execute/async", {"script": AFTER_TWO_FRAMES, "args": []})
    wait_for("the save", lambda: browser.value("localStorage.length") > stored)
    assert language() != before


def failures_are_shown_as_text(browser):
    assert "it is not a recording" in browser.visit("replay=index.html")
    assert "<b>.takt could not be loaded (404)" in browser.visit("replay=<b>.takt")


def steps_keep_their_rate(browser, hz):
    browser.before_each_page(DISPLAY % hz)
    browser.visit(f"frames={2 * hz + 1}&report=-")
    run = browser.report()
    assert abs(run["steps"] - 240) <= 1 and run["dropped_steps"] == 0, run


def check(test, *args):
    test(*args)
    print("ok:", test.__name__, *[arg for arg in args if not isinstance(arg, Browser)], flush=True)


download = subprocess.run(["gzip", "-9c", "index.html", "game.js", "game_bg.wasm"], cwd=SITE, capture_output=True)
assert len(download.stdout) <= MAX_DOWNLOAD_BYTES, len(download.stdout)
print(f"ok: the download is {len(download.stdout)} bytes")

with chromium() as browser:
    check(draws_the_level_and_follows_resizing, browser, "webgl2")
    check(keys_move_the_player_and_start_the_sound, browser)
    check(a_desktop_recording_replays_to_the_same_hash, browser)
    check(stored_settings_are_read_on_the_next_visit, browser)
    check(a_save_outlasts_the_page, browser)
    check(failures_are_shown_as_text, browser)
for refresh_hz in (30, 144):
    with chromium() as browser:
        check(steps_keep_their_rate, browser, refresh_hz)
with chromium("--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader",
              "--use-webgpu-adapter=swiftshader", "--use-angle=swiftshader") as browser:
    check(draws_the_level_and_follows_resizing, browser, "webgpu")
with chromium("--disable-3d-apis") as browser:
    assert "WebGPU or WebGL2" in browser.visit(), browser.notice()
    browser.screenshot("no-gpu")
    print("ok: a browser that cannot draw is told so")
