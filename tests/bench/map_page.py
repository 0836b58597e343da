"""The page's half of maps: what a player's browser fetches of a large one, and how it pans."""

import os
from statistics import quantiles

from playwright.sync_api import sync_playwright

from support.browser import DESKTOP, PHONE, chromium

from . import machine, servers
from .case import Case, Target, Unable
from .map_pictures import dungeon

LAPTOP, SMALL = "A laptop, 1,280 px", "A phone, 360 px at twice the density"
SCREENS = {LAPTOP: {"viewport": DESKTOP}, SMALL: {"viewport": PHONE, "device_scale_factor": 2}}
_SLOWED = 4
_IS_DRAWN = """() => document.querySelector('#map[aria-busy="false"] .map-picture img')
    && !document.querySelector("#map [data-loading]")"""
_SCALE = """() => parseFloat(
    document.querySelector(".map-pieces").style.getPropertyValue("--scale"))"""
# One move a frame, of about 12 pixels, in a figure of eight that keeps bringing new tiles.
_PAN = """async count => {
    const stage = document.querySelector(".map-stage"), box = stage.getBoundingClientRect();
    const send = (type, at) => {
        const angle = at / 110, clientX = box.left + 20 + 1700 * Math.sin(angle);
        const clientY = box.top + 20 + 500 * Math.sin(2 * angle);
        const init = { bubbles: true, clientX, clientY };
        stage.dispatchEvent(new PointerEvent(`pointer${type}`, { ...init, isPrimary: true }));
        stage.dispatchEvent(new MouseEvent(`mouse${type}`, init));
    };
    const times = [], tiles = new Set();
    send("down", 0);
    for (let at = 1; at <= count; at++) {
        times.push(await new Promise(requestAnimationFrame));
        send("move", at);
        if (at % 20 === 0) stage.querySelectorAll(".map-picture img").forEach(x => tiles.add(x));
    }
    // Back beside the start, which Leaflet would ignore, and held still so as not to glide on.
    send("move", 1);
    await new Promise(done => setTimeout(done, 500));
    send("up", 1);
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


def _spent(session):
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "TaskDuration")


def _panning(page, session, count):
    """At the picture's full size, where the tokens have their names.

    The CPU time of the page's thread is taken first, at full speed. It suits a busy machine.
    """
    while page.evaluate(_SCALE) < 0.8:
        page.locator(".map-stage").press("+")
    page.wait_for_function(_IS_DRAWN)
    at_rest = page.locator(".map-picture img").count()
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    before = _spent(session)
    page.evaluate(_PAN, count // 2)
    cpu = 1000 * (_spent(session) - before) / (count // 2)
    session.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWED})
    frames, tiles = page.evaluate(_PAN, count)
    if tiles <= at_rest:
        raise Unable("the map did not pan")
    under = 100 * sum(each < 33 for each in frames) / len(frames)
    return {"under": under, "p95": quantiles(frames, n=20)[-1], "cpu": cpu, "tiles": tiles}


def measure(run):
    if chromium() is None:
        raise Unable("needs Chromium: put it on PATH, or name it in CHROMIUM")
    own = os.sched_getaffinity(0)
    for at, (name, screen) in enumerate(run.each(SCREENS)):
        with servers.tablee(run.scratch / f"{run.round}-{at}.db") as server:
            # A browser draws in several processes, which would inherit this one's single core.
            os.sched_setaffinity(0, machine.CORES)
            try:
                with sync_playwright() as playwright:
                    browser = playwright.chromium.launch(executable_path=chromium())
                    page = browser.new_page(**screen, service_workers="block")
                    figures = _visit(server, page, run.size(700, 200))
            finally:
                os.sched_setaffinity(0, own)
        yield name, figures


def _visit(server, page, frames):
    gm, id_, (token, *_) = dungeon(server)
    gm.do("lift_fog", map=id_, everything=True)
    gm.do("hide_map")
    page.set_default_timeout(120_000)
    page.goto(f"{server.url}/#token={token}")
    page.locator(".link-state.on").wait_for()
    session = page.context.new_cdp_session(page)
    kb = _first_sight(page, session, lambda: gm.do("show_map", map=id_))
    if page.locator(".map-token").count() != 60:
        raise Unable("the page does not show the 60 tokens")
    return {"kb": kb} | _panning(page, session, frames)


CASE = Case(
    "A large map in the page",
    measure,
    {
        "kb": "First sight, KB",
        "under": "Frames under 33 ms, %",
        "p95": "95th percentile, ms",
        "cpu": "CPU a frame at full speed, ms",
    },
    (
        Target("First sight of a large map in a laptop’s page, KB", "kb", LAPTOP, most=500),
        Target("Frames under 33 ms while a slowed laptop pans, %", "under", LAPTOP, least=95),
        Target("Frames under 33 ms while a slowed phone pans, %", "under", SMALL, least=95),
    ),
)
