"""Chromium as a phone. Its touches take the same way through the browser as real ones."""

from typing import Self

from browser import Browser

Point = tuple[float, float]


class Phone:
    """The places of the controls follow engine-kit/src/touch_controls.rs."""

    def __init__(self, browser: Browser, width: int, height: int) -> None:
        self.browser, self.width, self.height = browser, width, height
        self.unit = min(1, width / 360, height / 360)

    def __enter__(self) -> Self:
        size = {"width": self.width, "height": self.height}
        self.browser.devtools("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=True)
        self.browser.devtools("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        return self

    def __exit__(self, *_: object) -> None:
        self.browser.devtools("Emulation.clearDeviceMetricsOverride")

    def stick(self, way: int) -> Point:
        return (80 + 45 * way) * self.unit, self.height - 80 * self.unit

    def button(self, number: int) -> Point:
        return self.width - (60 + 84 * number) * self.unit, self.height - (84 - 24 * number) * self.unit

    def corner_button(self) -> Point:
        return self.width - 34 * self.unit, 62 * self.unit

    def touch(self, finger: int, place: Point, is_down: bool) -> None:
        points = [{"id": finger, "x": place[0], "y": place[1]}]
        kind = "touchStart" if is_down else "touchEnd"
        before = self.browser.value("seen.touches")
        self.browser.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        # The browser may answer before the page has been told.
        self.browser.until(f"seen.touches > {before}")

    def tap(self, place: Point) -> None:
        for is_down in (True, False):
            self.touch(0, place, is_down)
            self.browser.play(0.1)
