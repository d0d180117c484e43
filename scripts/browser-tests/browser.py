"""A browser in a window of the present X display, played with real key and mouse events."""

import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from devtools import DevTools
from PIL import Image, ImageGrab
from site_server import SiteServer

Found = TypeVar("Found")


def wait_for(what: str, found: Callable[[], Found]) -> Found:
    deadline = time.monotonic() + 120
    while not (value := found()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return value


def xdotool(words: str) -> None:
    subprocess.run(["xdotool", *words.split()], check=True)


class Browser:
    def __init__(self, name: str, server: SiteServer, screenshots: Path, devtools: DevTools) -> None:
        self.name, self.server, self.screenshots, self.devtools = name, server, screenshots, devtools
        self.value = server.evaluate

    def until(self, expression: str) -> Any:
        return wait_for(expression, lambda: self.value(expression))

    def notice(self) -> str:
        return str(self.value("notice.checkVisibility() ? notice.innerText : ''"))

    @contextmanager
    def leaving(self) -> Iterator[None]:
        """Afterwards, waits for another page."""
        page = self.value("seen.page")
        yield
        self.until(f"seen.page !== {page!r}")

    def open(self, query: str = "", path: str = "/") -> None:
        with self.leaving():
            # The answer has to leave first, or the next page would be sent on too.
            self.value(f"setTimeout(() => location.replace({json.dumps(f'{path}?{query}')}), 300)")

    def loaded(self) -> str:
        """Waits until the game has started or failed, and returns what the page says."""
        wait_for("the page to load", lambda: not self.notice().startswith("Loading"))
        return self.notice()

    def visit(self, query: str = "", path: str = "/") -> str:
        self.open(query, path)
        return self.loaded()

    def play(self, seconds: float = 0) -> None:
        """Lets some frames pass, however slow the machine, and this much of the game's time."""
        self.value(f"""(async () => {{
            const frame = () => new Promise(requestAnimationFrame);
            // A longer frame drops time.
            for (let left = {seconds * 1000}, count = 0, last = await frame(); left > 0 || count < 4; count++) {{
                const now = await frame();
                [left, last] = [left - Math.min(now - last, 100), now];
            }}
        }})()""")

    def tap(self, keys: str) -> None:
        for key in keys.split():
            xdotool(f"key {key}")
            self.play(0.1)

    def point_at(self, element: str) -> None:
        x, y = self.value(f"""(box => [
            (window.mozInnerScreenX ?? screenX + (outerWidth - innerWidth) / 2) + box.x + box.width / 2,
            (window.mozInnerScreenY ?? screenY + outerHeight - innerHeight) + box.y + box.height / 2,
        ])({element}.getBoundingClientRect())""")
        xdotool(f"mousemove {round(x)} {round(y)}")

    def click(self, element: str) -> None:
        self.point_at(element)
        xdotool("click 1")

    def report(self) -> Any:
        notice = wait_for("the game to end", self.notice)
        assert "has ended" in notice, notice
        return json.loads(self.value("seen.log.findLast(text => text.includes('state_hash'))"))

    def screenshot(self, name: str) -> Image.Image:
        picture = ImageGrab.grab().convert("RGB")
        picture.save(self.screenshots / f"{self.name}-{name}.png")
        return picture


def chromium(profile: Path, port: int) -> list[str]:
    quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    # Whatever else it would ask of the internet goes to our own server, which refuses it.
    offline = ["--disable-quic", f"--proxy-server=127.0.0.1:{port}"]
    root = ["--no-sandbox", "--test-type"] if os.geteuid() == 0 else []
    drawing = ["--window-size=900,640", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
    own = [f"--user-data-dir={profile}", "--password-store=basic", "--remote-debugging-pipe"]
    return ["chromium", *own, *quiet, *offline, *root, *drawing]


def firefox(profile: Path, port: int) -> list[str]:
    preferences = {
        "browser.aboutwelcome.enabled": False,
        "browser.preonboarding.enabled": False,
        "browser.shell.checkDefaultBrowser": False,
        "browser.startup.homepage_override.mstone": "ignore",
        "datareporting.policy.dataSubmissionEnabled": False,
        "termsofuse.bypassNotification": True,
        "webgl.force-enabled": True,
        "network.connectivity-service.enabled": False,
        "network.captive-portal-service.enabled": False,
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": port for scheme in ("http", "ssl")},
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    return ["firefox-esr", "--no-remote", "--profile", str(profile), "--width", "900", "--height", "640"]


@contextmanager
def started(name: str, site: Path, screenshots: Path, *flags: str) -> Iterator[Browser]:
    server, devtools = SiteServer(site), DevTools()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = {"chromium": chromium, "firefox": firefox}[name](Path(profile), server.server_port)
        process = subprocess.Popen(
            devtools.around([*command, *flags, f"{server.url}/?frames=1"]),
            pass_fds=devtools.browsers_ends,
            env={**os.environ, "HOME": profile},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        for end in devtools.browsers_ends:
            os.close(end)
        browser = Browser(name, server, screenshots, devtools)
        try:
            browser.until("document.hasFocus()")
            yield browser
        except AssertionError:
            browser.screenshot("failure")
            raise
        finally:
            xdotool("keyup Right keyup Left")
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            server.shutdown()
