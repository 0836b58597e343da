"""The page's half of maps: what a player's browser fetches of a large one, and how it pans."""

import os
from statistics import quantiles

from support.browser import DESKTOP, PHONE

from . import devtools, machine, servers
from .case import Case, Target, Unable
from .map_pictures import dungeon

LAPTOP, SMALL = "A laptop, 1,280 px", "A phone, 360 px at twice the density"
SCREENS = {LAPTOP: DESKTOP | {"deviceScaleFactor": 1}, SMALL: PHONE | {"deviceScaleFactor": 2}}
_SLOWED = 4
_IS_DRAWN = """document.querySelector('#map[aria-busy="false"] .map-picture img')
    && !document.querySelector("#map [data-loading]")"""
_SCALE = """parseFloat(document.querySelector(".map-pieces").style.getPropertyValue("--scale"))"""
_NO_WORKER = "navigator.serviceWorker.register = async () => {}"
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


def _count(tab, selector):
    return tab.evaluate(f"document.querySelectorAll({selector!r}).length")


def _first_sight(tab, show):
    """The KB that come over HTTP, with headers, from when the map is shown until it is drawn."""
    tab.send("Network.enable")
    show()
    tab.wait_for(_IS_DRAWN)
    tab.send("Network.disable")
    loaded = (x["params"] for x in tab.events if x["method"] == "Network.loadingFinished")
    return sum(each["encodedDataLength"] for each in loaded) / 1000


def _spent(tab):
    metrics = tab.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "TaskDuration")


def _panning(tab, count):
    """At the picture's full size, where the tokens have their names.

    The CPU time of the page's thread is taken first, at full speed. It suits a busy machine.
    """
    while tab.evaluate(_SCALE) < 0.8:
        tab.evaluate("document.querySelector('.map-zoom .closer').click()")
    tab.wait_for(_IS_DRAWN)
    at_rest = _count(tab, ".map-picture img")
    tab.send("Performance.enable", timeDomain="threadTicks")
    before = _spent(tab)
    tab.evaluate(f"({_PAN})({count // 2})")
    cpu = 1000 * (_spent(tab) - before) / (count // 2)
    tab.send("Performance.disable")
    tab.send("Emulation.setCPUThrottlingRate", rate=_SLOWED)
    frames, tiles = tab.evaluate(f"({_PAN})({count})")
    if tiles <= at_rest:
        raise Unable("the map did not pan")
    under = 100 * sum(each < 33 for each in frames) / len(frames)
    return {"under": under, "p95": quantiles(frames, n=20)[-1], "cpu": cpu, "tiles": tiles}


def measure(run):
    own = os.sched_getaffinity(0)
    for at, (name, screen) in enumerate(run.each(SCREENS)):
        with servers.tablee(run.scratch / f"{run.round}-{at}.db") as server:
            # A browser draws in several processes, which would inherit this one's single core.
            os.sched_setaffinity(0, machine.CORES)
            try:
                with devtools.tab() as tab:
                    tab.send("Emulation.setDeviceMetricsOverride", **screen, mobile=False)
                    figures = _visit(server, tab, run.size(700, 200))
            finally:
                os.sched_setaffinity(0, own)
        yield name, figures


def _visit(server, tab, frames):
    gm, id_, (token, *_) = dungeon(server)
    gm.do("lift_fog", map=id_, everything=True)
    gm.do("hide_map")
    tab.send("Page.enable")
    tab.send("Page.addScriptToEvaluateOnNewDocument", source=_NO_WORKER)
    tab.send("Page.navigate", url=f"{server.url}/#token={token}")
    tab.wait_for("document.querySelector('.link-state.on')")
    kb = _first_sight(tab, lambda: gm.do("show_map", map=id_))
    if _count(tab, ".map-token") != 60:
        raise Unable("the page does not show the 60 tokens")
    return {"kb": kb} | _panning(tab, frames)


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
