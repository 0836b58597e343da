"""How the page's files are served and cached."""

import json
import re

from pytest_twisted import ensureDeferred

from tablee.clients.page import page_of
from tablee.games import Game
from tablee.games.library import Library


def manifest_in(index):
    return json.loads(re.search(rb'id="manifest">(.*?)</script>', index)[1])


@ensureDeferred
async def test_the_html_is_revalidated_and_all_that_it_names_is_kept_for_good(live):
    index = await live.http("GET", "/")
    assert index.headers["cache-control"] == "no-cache"
    paths = re.findall(r'"(assets/[^"]+)"', index.body.decode())
    assert len(paths) >= 10
    for path in paths:
        answer = await live.http("GET", f"/{path}")
        assert answer.status == 200
        assert "immutable" in answer.headers["cache-control"]
    assert (await live.http("GET", "/worker.js")).headers["cache-control"] == "no-cache"


@ensureDeferred
async def test_another_builds_name_gets_the_current_file_which_is_not_kept(live):
    current = manifest_in((await live.http("GET", "/")).body)["games"]["guild"]
    stale = await live.http("GET", "/assets/games/guild.0123456789ab.js")
    assert stale.body == (await live.http("GET", f"/{current}")).body
    assert stale.headers["cache-control"] == "no-cache"
    for path in ("/assets/games/chess.0123456789ab.js", "/assets/../index.html", "/lib/i18n.js"):
        assert (await live.http("GET", path)).status == 404


@ensureDeferred
async def test_the_archives_bundle_is_only_given_to_the_main_bundle_that_it_imports(live):
    index = (await live.http("GET", "/")).body
    archives = await live.http("GET", f"/{manifest_in(index)['later']['archives'][0]}")
    assert b'"./%s"' % re.search(rb'src="assets/([^"]+)"', index)[1] in archives.body
    assert (await live.http("GET", "/assets/archives.later.0123456789ab.js")).status == 404


@ensureDeferred
async def test_texts_are_kept_only_under_the_build_that_the_socket_announces(live):
    (gm,) = await live.raw_table("free")
    build = manifest_in((await live.http("GET", "/")).body)["build"]
    assert gm.welcome["page"] == build
    for path in ("/api/texts?game=free&", "/api/games?"):
        kept = await live.http("GET", f"{path}build={build}")
        assert "immutable" in kept.headers["cache-control"]
        assert "accept-language" in kept.headers["vary"]
        assert (await live.http("GET", f"{path}build=old")).headers["cache-control"] == "no-store"


def test_the_build_changes_with_a_games_module_style_or_texts(tmp_path):
    def build(title="Dés"):
        members = {"name": "dice", "page": tmp_path, "texts": {"game.dice": (title, title)}}
        return page_of(Library([type("Dice", (Game,), members)()])).build

    builds = [build()]
    for name in ("page.js", "page.css"):
        (tmp_path / name).write_text("/* new */")
        builds.append(build())
    assert build() == builds[-1]
    assert len({*builds, build("Osselets")}) == 4
