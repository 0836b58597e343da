"""What one key in the message box costs the page, beside an empty chronicle and a full one."""

from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from support.browser import DESKTOP, chromium
from support.wires import elsewhere

from . import servers
from .case import Case, Target, Unable
from .rolls_log import add_campaign

EMPTY, FULL = "A new campaign", "600 lines on screen"
LINES, _ROLLS = 600, 500
_WORDS = "Je longe la rive et je cherche un gué. "
_NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def _fill_the_screen(page, token):
    """Reads back to the first event, then has another seat talk until the page holds its most."""
    lines, earlier = page.locator(".log li"), page.locator(".log > button.quiet")
    while earlier.count():
        count = lines.count()
        earlier.dispatch_event("click")
        lines.nth(count).wait_for(state="attached")
    page.evaluate("document.querySelector('.to-present')?.click()")
    elsewhere(SimpleNamespace(page=page), token, "say", LINES - _ROLLS, text=f"*Bon.* {_WORDS}")
    lines.nth(LINES - 10).wait_for(state="attached")


def _key_cost(page, keys):
    """The CPU time of the page's own thread, in ms a key: script, style, layout and paint."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.locator(".composer textarea").focus()
    before = spent()
    for index in range(keys):
        page.keyboard.type(_WORDS[index % len(_WORDS)])
        page.evaluate(_NEXT_FRAME)
    return 1000 * (spent() - before) / keys


def measure(run):
    if chromium() is None:
        raise Unable("needs Chromium: put it on PATH, or name it in CHROMIUM")
    for name, rolls in run.each({EMPTY: 0, FULL: _ROLLS}):
        store = run.scratch / f"{run.round}-{rolls}.db"
        gm, token, *_ = add_campaign(store, "c", rolls)[1]
        with servers.tablee(store) as server, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium()).new_page(viewport=DESKTOP)
            page.goto(f"{server.url}/#token={token}")
            page.locator(".link-state.on").wait_for()
            if rolls:
                _fill_the_screen(page, gm)
            # The first keys warm the page up, and let it finish checking the rolls.
            _key_cost(page, 40)
            page.locator(".composer textarea").clear()
            yield name, {"ms": _key_cost(page, run.size(200, 60))}


CASE = Case(
    "A key in the message box",
    measure,
    {"ms": "CPU per key, ms"},
    (Target("A key beside 600 lines, times one beside none", "ms", FULL, (EMPTY,), most=1.2),),
    rounds=5,
)
