"""What this server is: its health, its games and their words."""

import gzip
from functools import lru_cache

from twisted.web.server import Request

from tablee.games import Rules
from tablee.games.engine.rulebook import in_language, title_of
from tablee.server.services import Unavailable

from .base import Api, as_json, language_in, query_of, route


@route("/healthz")
def health(api: Api, request: Request) -> bytes:
    if not api.host.healthy:
        raise Unavailable
    return as_json(request, {"status": "ok"})


@route("/api/games")
def games(api: Api, request: Request) -> bytes:
    library, language = api.host.library, language_in(request)
    ordered = sorted(library.games.values(), key=lambda game: game.position)
    games = [_listing("game", game, language) for game in ordered]
    addons = [_listing("addon", addon, language) for addon in library.addons.values()]
    return as_json(request, {"games": games, "addons": addons})


@route("/api/texts")
def texts(api: Api, request: Request) -> bytes:
    game = "".join(query_of(request, "game")[:1])
    rulebook = api.host.library.rulebook(game, query_of(request, "addon"))
    answer = as_json(request, in_language(rulebook.texts, language_in(request)))
    request.setHeader("vary", "accept-encoding, accept-language")
    if b"gzip" not in (request.getHeader(b"accept-encoding") or b""):
        return answer
    request.setHeader("content-encoding", "gzip")
    return _compressed(answer)


@lru_cache(maxsize=64)
def _compressed(answer: bytes) -> bytes:
    return gzip.compress(answer, mtime=0)


def _listing(kind: str, rules: Rules, language: str) -> dict[str, str]:
    texts = in_language({**rules.texts, "title": title_of(rules)}, language)
    return {
        kind: rules.name,
        "title": texts["title"],
        "about": texts.get(f"about.{rules.name}", ""),
    }
