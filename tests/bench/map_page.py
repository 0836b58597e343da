"""The page's half of maps: what a player's browser fetches of a large one, and how it pans."""

import os
from statistics import quantiles

from playwright.sync_api import sync_playwright

from support.browser import DESKTOP, PHONE, chromium

from . import servers
from .case import Case, Target, Unable
from .map_pictures import dungeon

LAPTOP, SMALL = "A laptop, 1,280 px", "A phone, 360 px at twice the density"
SCREENS = {LAPTOP: {"viewport": DESKTOP}, SMALL: {"viewport": PHONE, "device_scale_factor": 2}}
_SLOWED = 4
_IS_DRAWN = """() => document.querySelector('#map[aria-busy="false"] .map-picture canvas')
    && !document.querySelector("#map [data-loading]")"""
_SCALE = """() => parseFloat(
    document.querySelector(".map-pieces").style.getPropertyValue("--scale"))"""
# One move a frame, of about 12 pixels, round an ellipse that keeps bringing new tiles into view.
_PAN = """async count => {
    const stage = document.querySelector(".map-stage"), box = stage.getBoundingClientRect();
    const send = (type, at) => {
        const angle = at / 110, clientX = box.left + 20 + 1700 * Math.sin(angle);
        const clientY = box.top + 20 + 900 * (1 - Math.cos(angle));
        const init = { bubbles: true, clientX, clientY };
        stage.dispatchEvent(new PointerEvent(`pointer${type}`, { ...init, isPrimary: true }));
        stage.dispatchEvent(new MouseEvent(`mouse${type}`, init));
    };
    const times = [], tiles = new Set();
    send("down", 0);
    for (let at = 1; at <= count; at++) {
        times.push(await new Promise(requestAnimationFrame));
        send("move", at);
        if (at % 20 === 0) stage.querySelectorAll(".map-picture canvas").forEach(x => tiles.add(x));
    }
    send("up", count);
    return [times.slice(1).map((time, at) => time - times[at]), tiles.size];
}"""


def _first_sight(page, session, show):
    """The KB that come over HTTP, with headers, from when the map is shown until it is drawn."""
    sizes = []
    session.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
    session.send("Network.enable")
    show()
    page.wait_for_function(_IS_DRAWN)
    session.send("Network.disable")
    return sum(sizes) / 1000


def _panning(page, session, count):
    """At the picture's full size, where the tokens have their names."""
    while page.evaluate(_SCALE) < 0.8:
        page.locator(".map-stage").press("+")
    page.wait_for_function(_IS_DRAWN)
    session.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWED})
    frames, tiles = page.evaluate(_PAN, count)
    if tiles < 10:
        raise Unable("the map did not pan")
    under = 100 * sum(each < 33 for each in frames) / len(frames)
    return {"under": under, "p95": quantiles(frames, n=20)[-1], "tiles": tiles}


def measure(run):
    if chromium() is None:
        raise Unable("needs Chromium: put it on PATH, or name it in CHROMIUM")
    with servers.tablee(run.scratch / f"{run.round}.db") as server, sync_playwright() as playwright:
        gm, id_, (token, *_) = dungeon(server)
        gm.do("lift_fog", map=id_, everything=True)
        # A browser draws in several processes, which inherit this one's single core otherwise.
        own = os.sched_getaffinity(0)
        os.sched_setaffinity(0, range(os.cpu_count()))
        browser = playwright.chromium.launch(executable_path=chromium())
        for name, screen in run.each(SCREENS):
            gm.do("hide_map")
            page = browser.new_page(**screen, service_workers="block")
            page.set_default_timeout(120_000)
            page.goto(f"{server.url}/#token={token}")
            page.locator(".link-state.on").wait_for()
            session = page.context.new_cdp_session(page)
            kb = _first_sight(page, session, lambda: gm.do("show_map", map=id_))
            if page.locator(".map-token").count() != 60:
                raise Unable("the page does not show the 60 tokens")
            yield name, {"kb": kb} | _panning(page, session, run.size(700, 300))
            page.close()
        os.sched_setaffinity(0, own)


CASE = Case(
    "A large map in the page",
    measure,
    {"kb": "First sight, KB", "under": "Frames under 33 ms, %", "p95": "95th percentile, ms"},
    (
        Target("First sight of a large map in a laptop’s page, KB", "kb", LAPTOP, most=500),
        Target("Frames under 33 ms while a slowed laptop pans, %", "under", LAPTOP, least=95),
        Target("Frames under 33 ms while a slowed phone pans, %", "under", SMALL, least=95),
    ),
)
