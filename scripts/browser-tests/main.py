"""Plays the web build in Chromium and Firefox. `scripts/test-platforms` runs it, on a display of its own.

    main.py SITE STATE_HASH SCREENSHOT_FOLDER [WORD...]

SITE has the sample, `input/` and `loading/` with those examples, and `run.takt`, which ended with
STATE_HASH on the desktop. With WORDs, only the tests that have one of them in their name run.
"""

import base64
import gzip
import itertools
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from browser import Browser, started, wait_for, xdotool
from phone import Phone

SITE, STATE_HASH, SCREENSHOTS, WORDS = Path(sys.argv[1]).resolve(), sys.argv[2], Path(sys.argv[3]), sys.argv[4:]
MAX_DOWNLOAD_BYTES = 3_000_000
WALKTHROUGH, WALKTHROUGH_STEPS = Path(__file__).parents[2] / "game/walkthrough.txt", 11_400
# A part of the screen that is inside every browser's page.
MIDDLE = (250, 250, 650, 500)
# Keys in the sample, from play.
QUIT = "Escape Up Return"
TO_OPTIONS = "Escape Down Return"
SETTINGS_KEY = "Object.keys(localStorage).find(key => key.endsWith('/settings.toml'))"

Test = Callable[[Browser], None]


def shows_the_level(browser: Browser, name: str) -> bool:
    # The page's own colours, and those of text on it, are nearly grey.
    colours = browser.screenshot(name).crop(MIDDLE).getcolors(1 << 20) or []
    return sum(isinstance(colour, tuple) and max(colour) - min(colour) > 40 for _, colour in colours) > 10


def starting_x(browser: Browser) -> float:
    browser.visit("steps=1&report=-")
    return float(browser.report()["watches"]["player_x"])


def store_settings(browser: Browser, text: str) -> None:
    browser.visit("frames=1")
    browser.value(f"localStorage.setItem({SETTINGS_KEY}, '{base64.b64encode(text.encode()).decode()}')")


def enter_fullscreen(browser: Browser) -> None:
    """Ends on the pause page, at its row for the options."""
    # A page has no row for vsync, so this is the fifth.
    browser.tap(f"{TO_OPTIONS} Down Down Down Down")
    browser.screenshot("options")
    browser.tap("Return")
    browser.until("!!document.fullscreenElement && innerHeight === screen.height")
    browser.play(1)
    browser.tap("Down Return")


def the_level_is_drawn_and_follows_the_window(browser: Browser) -> None:
    assert browser.visit() == ""
    kind = browser.value("seen.contexts.webgpu ? 'webgpu' : 'webgl2'")
    wait_for("the level to be drawn", lambda: shows_the_level(browser, kind))
    for width in (700, 900):
        xdotool(f"getactivewindow windowsize {width} 640")
        browser.until(f"game.width === innerWidth && Math.abs(innerWidth - {width}) < 60")


def a_key_held_from_the_start_stays_down_and_starts_the_sound(browser: Browser) -> None:
    start = starting_x(browser)
    browser.visit("steps=420&report=-")
    assert browser.value("seen.audio.length") == 0
    xdotool("keydown Right")
    browser.until("seen.audio[0]?.state === 'running' && seen.peak > 0.01")
    moved = browser.report()["watches"]["player_x"] - start
    xdotool("keyup Right")
    # One second's run is about half of this.
    assert moved > 200, moved


def a_desktop_recording_replays_to_the_same_hash(browser: Browser) -> None:
    browser.visit("replay=run.takt&report=-&hz=60")
    assert browser.report()["state_hash"] == STATE_HASH


def stored_bindings_are_read(browser: Browser) -> None:
    start = starting_x(browser)
    store_settings(browser, "[bindings]\nright = ['KeyL']\n")
    browser.visit("steps=360&report=-")
    xdotool("keydown l")
    moved = browser.report()["watches"]["player_x"] - start
    xdotool("keyup l")
    assert moved > 30, moved


def a_save_and_a_setting_outlast_a_reload_at_once(browser: Browser) -> None:
    browser.visit("report=-")
    browser.tap(f"{TO_OPTIONS} Right Down")
    for notch in range(3):
        before = browser.value(f"localStorage.getItem({SETTINGS_KEY})")
        browser.tap("Left")
        assert browser.value(f"localStorage.getItem({SETTINGS_KEY})") != before, notch
    with browser.leaving():
        xdotool("key F5")
    browser.loaded()
    browser.tap(QUIT)
    assert browser.report()["watches"]["language"] == "ja"
    assert "\nmusic = " in browser.value(f"atob(localStorage.getItem({SETTINGS_KEY}))")


def blocked_storage_is_told_to_the_player_and_the_game_plays(browser: Browser) -> None:
    assert browser.visit("no-storage&report=-") == ""
    assert browser.value("storage.checkVisibility()")
    browser.screenshot("no-storage")
    browser.tap(f"{TO_OPTIONS} Right Escape Up Up Return")
    assert browser.report()["watches"]["language"] == "ja"


def escape_in_fullscreen_releases_the_keys_and_opens_the_menu(browser: Browser) -> None:
    start = starting_x(browser)
    browser.visit("report=-")
    enter_fullscreen(browser)
    browser.tap("Up Return")
    xdotool("keydown Right sleep 0.1 key Escape keyup Right")
    browser.until("!document.fullscreenElement && innerHeight < screen.height")
    browser.play(1)
    # This resumes. Were the menu not open, Escape would open it, and the robot could not run.
    browser.tap("Escape")
    xdotool("keydown Left")
    browser.play(3)
    xdotool("keyup Left")
    browser.tap(QUIT)
    assert browser.report()["watches"]["player_x"] < start - 30


def quitting_in_fullscreen_shows_a_way_to_play_again(browser: Browser) -> None:
    browser.visit("report=-")
    enter_fullscreen(browser)
    browser.tap("Up Up Return")
    browser.report()
    browser.until("!document.fullscreenElement && innerHeight < screen.height")
    browser.play(1)
    browser.screenshot("ended")
    with browser.leaving():
        browser.click("again")
    assert browser.loaded() == ""


def steps_keep_their_rate_and_a_cap_is_kept(browser: Browser) -> None:
    for hz, cap, fps in [(30, "'display'", 30), (144, "'display'", 144), (60, "30", 30)]:
        store_settings(browser, f"[window]\nfps = {cap}\n")
        browser.visit(f"hz={hz}&frames={2 * fps + 1}&report=-")
        run = browser.report()
        assert abs(run["steps"] - 240) <= 1 and run["dropped_steps"] == 0, run


def keys_that_the_game_does_not_use_reach_the_browser(browser: Browser) -> None:
    browser.visit()
    browser.tap("space Down slash")
    kept = browser.value("seen.kept")
    assert kept == {"Space": True, "ArrowDown": True, "Slash": True}, kept
    browser.tap("F11")
    browser.until("innerHeight > 700")
    browser.play(1)
    browser.tap("F11")
    browser.until("innerHeight < 700")
    for key in ("Tab", "ctrl+l"):
        browser.play(1)
        browser.tap(key)
        browser.until("!document.hasFocus() || document.activeElement !== game")
        browser.click("game")
        browser.until("document.hasFocus() && document.activeElement === game")
    # The sample rewinds with R.
    with browser.leaving():
        xdotool("key ctrl+r")


def a_key_is_released_with_cmd(browser: Browser) -> None:
    """As on a Mac, where no keyup comes for a key that is let go while Cmd is held."""
    start = starting_x(browser)
    browser.visit("report=-")
    for kind, code in [("keydown", "MetaLeft"), ("keydown", "ArrowRight"), ("keyup", "MetaLeft")]:
        browser.value(f"game.dispatchEvent(new KeyboardEvent('{kind}', {{ code: '{code}' }}))")
    browser.play(1)
    browser.tap(QUIT)
    assert browser.report()["watches"]["player_x"] < start + 30


def the_picture_comes_back_with_the_webgl_context(browser: Browser) -> None:
    browser.visit()
    wait_for("the level to be drawn", lambda: shows_the_level(browser, "restored"))
    browser.value("(globalThis.loser = seen.contexts.webgl2.getExtension('WEBGL_lose_context')).loseContext()")
    browser.play(1)
    # Chromium shows black meanwhile, and Firefox the last picture.
    lost = browser.screenshot("lost").crop(MIDDLE)
    browser.value("loser.restoreContext()")
    browser.tap("Escape")
    wait_for("the menu to be drawn", lambda: browser.screenshot("restored").crop(MIDDLE) != lost)
    browser.tap("Escape")
    wait_for("the picture to come back", lambda: shows_the_level(browser, "restored"))
    assert browser.notice() == ""


def a_slow_or_failed_download_is_explained(browser: Browser) -> None:
    browser.server.fault = "missing"
    assert "could not be downloaded" in browser.visit()
    browser.server.fault = "garbled"
    assert "did not arrive whole" in browser.visit() and "magic" not in browser.notice()
    browser.server.fault = "stalled"
    assert "stalled" in browser.visit()
    assert 0.4 < browser.value("progress.checkVisibility() && progress.position") <= 0.5
    browser.screenshot("stalled")
    browser.server.fault = None
    browser.until("!notice.checkVisibility()")


def only_the_games_own_failures_are_shown_and_as_text(browser: Browser) -> None:
    assert "it is not a recording" in browser.visit("replay=index.html")
    assert "<b>.takt could not be loaded (404)" in browser.visit("replay=<b>.takt")
    browser.visit()
    browser.value("setTimeout(() => { Promise.reject('an advert'); throw new Error('an advert'); })")
    browser.play(0.5)
    assert browser.notice() == ""


def sound_stops_in_a_hidden_tab_and_survives_slow_frames(browser: Browser) -> None:
    browser.visit()
    browser.tap("space")
    browser.until("seen.audio[0]?.state === 'running' && seen.buffers.length > 50")
    for _ in range(5):
        browser.value("for (const end = Date.now() + 120; Date.now() < end; );")
        browser.play(0.3)
    buffers = browser.value("seen.buffers")
    overlaps = [before[1] - after[0] for before, after in itertools.pairwise(buffers) if before[1] > after[0] + 1e-6]
    assert not overlaps, overlaps

    xdotool("key ctrl+t")
    browser.until("document.hidden && seen.audio[0].state === 'suspended'")
    queued = browser.value("seen.buffers.length")
    xdotool("key ctrl+w")
    browser.until(f"seen.audio[0].state === 'running' && seen.buffers.length > {queued + 20}")


def a_click_locks_the_cursor_again_after_escape(browser: Browser) -> None:
    browser.visit(path="/input/")
    browser.point_at("game")
    # This example asks about Tab, so the browser does not get it.
    browser.tap("Tab")
    browser.until("document.pointerLockElement === game")
    browser.tap("Escape")
    browser.until("!document.pointerLockElement")
    # Chromium refuses for a little over a second.
    browser.play(2)
    browser.click("game")
    browser.until("document.pointerLockElement === game")


def a_notch_of_the_wheel_counts_once(browser: Browser) -> None:
    browser.visit("steps=720&report=-", "/input/")
    browser.point_at("game")
    for _ in range(6):
        browser.play(0.2)
        xdotool("click 5")
    radius = browser.report()["watches"]["crosshair_radius"]
    assert radius == 8 + 6, radius


def files_are_preloaded_between_frames_and_unloaded(browser: Browser) -> None:
    browser.visit("steps=480&report=-", "/loading/")
    wait_for("the map to be drawn", lambda: shows_the_level(browser, "preloaded"))
    browser.tap("space")
    watches = browser.report()["watches"]
    assert watches["times_loaded"] == 2 and watches["frames_waited"] >= 2, watches


def a_french_layout_is_known_from_the_start(browser: Browser) -> None:
    subprocess.run(["setxkbmap", "fr"], check=True)
    try:
        browser.visit("frames=2")
        browser.until("Object.keys(localStorage).some(key => key.includes('keyboard'))")
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)


def the_game_is_won_by_touch_alone(browser: Browser) -> None:
    store_settings(browser, "[window]\nfps = 'uncapped'\n")
    with Phone(browser, 568, 320) as phone:
        browser.open(f"hz=manual&steps={WALKTHROUGH_STEPS}&report=-")
        browser.until("seen.runFor(0), game.dataset.state === 'running'")
        places = {"ArrowLeft": phone.stick(-1), "ArrowRight": phone.stick(1)}
        places |= {"Space": phone.button(0), "KeyR": phone.button(1)}
        # Half a step ahead, rounding cannot move a touch into another step.
        browser.value("seen.runFor(0.5)")
        done = 0
        for time, edge, key in re.findall(r"^([\d.]+) (down|up) (\w+)", WALKTHROUGH.read_text(), re.MULTILINE):
            step = int(float(time) * 120)
            if step > done:
                browser.value(f"seen.runFor({step - done})")
                if done < 600 <= step:
                    wait_for("the level to be drawn", lambda: shows_the_level(browser, "phone-sideways"))
                done = step
            phone.touch(list(places).index(key), places[key], edge == "down")
        browser.value(f"seen.runFor({WALKTHROUGH_STEPS + 12 - done})")
        watches = browser.report()["watches"]
        assert watches["won"], watches


def the_menu_works_by_touch_on_an_upright_phone(browser: Browser) -> None:
    with Phone(browser, 320, 568) as phone:
        browser.visit("report=-")
        phone.tap(phone.button(0))
        browser.screenshot("phone-upright")
        phone.tap(phone.corner_button())
        browser.screenshot("phone-menu")
        # The first row that a finger meets from below is Quit.
        for y in range(380, 284, -8):
            if not browser.notice():
                phone.tap((160, y))
        assert browser.report()["steps"] > 0


def webgpu_draws_the_level(browser: Browser) -> None:
    the_level_is_drawn_and_follows_the_window(browser)
    assert browser.value("!!seen.contexts.webgpu")


def a_browser_that_cannot_draw_is_told_so(browser: Browser) -> None:
    assert "WebGPU or WebGL2" in browser.visit(), browser.notice()
    browser.screenshot("no-gpu")


IN_EVERY_BROWSER: list[Test] = [
    the_level_is_drawn_and_follows_the_window,
    a_key_held_from_the_start_stays_down_and_starts_the_sound,
    a_desktop_recording_replays_to_the_same_hash,
    stored_bindings_are_read,
    a_save_and_a_setting_outlast_a_reload_at_once,
    blocked_storage_is_told_to_the_player_and_the_game_plays,
    escape_in_fullscreen_releases_the_keys_and_opens_the_menu,
    quitting_in_fullscreen_shows_a_way_to_play_again,
    steps_keep_their_rate_and_a_cap_is_kept,
    keys_that_the_game_does_not_use_reach_the_browser,
    a_key_is_released_with_cmd,
    the_picture_comes_back_with_the_webgl_context,
    a_slow_or_failed_download_is_explained,
    only_the_games_own_failures_are_shown_and_as_text,
    sound_stops_in_a_hidden_tab_and_survives_slow_frames,
    a_click_locks_the_cursor_again_after_escape,
    a_notch_of_the_wheel_counts_once,
    files_are_preloaded_between_frames_and_unloaded,
]
WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"]
RUNS: list[tuple[str, list[str], list[Test]]] = [
    ("chromium", [], [*IN_EVERY_BROWSER, a_french_layout_is_known_from_the_start]),
    ("chromium", [], [the_game_is_won_by_touch_alone, the_menu_works_by_touch_on_an_upright_phone]),
    ("chromium", [*WEBGPU, "--use-webgpu-adapter=swiftshader"], [webgpu_draws_the_level]),
    ("chromium", ["--disable-3d-apis"], [a_browser_that_cannot_draw_is_told_so]),
    ("firefox", [], IN_EVERY_BROWSER),
]


def main() -> None:
    for name, flags, tests in RUNS:
        chosen = [test for test in tests if any(word in f"{name} {test.__name__}" for word in WORDS or [""])]
        if chosen:
            with started(name, SITE, SCREENSHOTS, *flags) as browser:
                for test in chosen:
                    test(browser)
                    browser.visit("frames=1")
                    browser.value("localStorage.clear()")
                    print(f"ok: {name}: {test.__name__}", flush=True)

    size = sum(len(gzip.compress((SITE / name).read_bytes())) for name in ("index.html", "game.js", "game_bg.wasm"))
    assert size <= MAX_DOWNLOAD_BYTES, f"the download is {size} bytes"
    print(f"ok: the download is {size} bytes")


main()
