"""What this server is: its health, its games and their words."""

from typing import Any

from twisted.web.server import Request

from tablee.clients.page import page_of
from tablee.games import Game, Rules
from tablee.games.contract.language import Texts
from tablee.games.definitions.starters import BLANK, STARTERS
from tablee.games.engine.rulebook import in_language, title_of
from tablee.server.http.assets import IMMUTABLE, compressed
from tablee.server.services import Unavailable

from .base import Api, as_json, language_in, query_of, route


@route("/healthz")
def health(api: Api, request: Request) -> bytes:
    if not api.host.healthy:
        raise Unavailable
    # Still 200, or a balancer would take every server away from the sound campaigns.
    damaged = len(api.host.services.store.damaged)
    return as_json(request, {"status": "ok"} | ({"damaged": damaged} if damaged else {}))


@route("/api/games")
def games(api: Api, request: Request) -> bytes:
    library, language = api.host.library, language_in(request)
    installed = library.games.values()
    games = [_game_listing(game, language) for game in installed]
    addons = [_listing("addon", addon, language) for addon in library.addons.values()]
    return _cacheable(api, request, {"games": games, "addons": addons})


@route("/api/texts")
def texts(api: Api, request: Request) -> bytes:
    game = "".join(query_of(request, "game")[:1])
    rulebook = api.host.library.rulebook(game, query_of(request, "addon"))
    texts: Texts = rulebook.texts
    # Only the page names a build.
    if query_of(request, "build"):
        texts = page_of(api.host.library).texts_with(texts)
    return _cacheable(api, request, in_language(texts, language_in(request)))


def _cacheable(api: Api, request: Request, value: Any) -> bytes:
    """JSON that a browser may keep for good, if it asked with this server's `build` of the page."""
    answer = as_json(request, value)
    request.setHeader("vary", "accept-encoding, accept-language")
    if query_of(request, "build") == [page_of(api.host.library).build]:
        request.setHeader("cache-control", IMMUTABLE)
    return compressed(request, answer)


def _game_listing(game: Game, language: str) -> dict[str, Any]:
    adventures = [
        {"adventure": it.id, **in_language({"title": it.title, "about": it.pitch}, language)}
        for it in game.adventures
    ]
    listing = {**_listing("game", game, language), "order": game.lobby_order}
    if game.name == BLANK:
        # It has no rules until its GM builds them, so the page offers no bots for it.
        listing["blank"] = True
    return (
        listing | {"adventures": adventures} | ({"starter": True} if game.name in STARTERS else {})
    )


def _listing(kind: str, rules: Rules, language: str) -> dict[str, str]:
    texts = in_language({**rules.texts, "title": title_of(rules)}, language)
    return {
        kind: rules.name,
        "title": texts["title"],
        "about": texts.get(f"about.{rules.name}", ""),
    }
