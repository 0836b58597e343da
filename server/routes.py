"""The HTTP API. Every answer but an archive is JSON; an error is `{code, message}`."""

import json
from typing import Any

from attrs import asdict
from klein import Klein
from twisted.python.failure import Failure
from twisted.web.server import Request
from werkzeug.exceptions import HTTPException

from ..games import Choice, Flag, Refusal, Rules, Text
from ..games.referee import seated
from ..games.rulebook import explain, in_language, title_of
from ..projections.table import TABLE
from .campaign import Campaign, Unavailable
from .export import send_archive
from .host import Admission, Host
from .messages import language_of
from .store import StoreError

_STATUS = {
    "bad_token": 401,
    "bad_admin_key": 401,
    "seat_removed": 401,
    "forbidden": 403,
    "bad_invite": 403,
    "unknown_campaign": 404,
    "unknown_seat": 404,
    "table_full": 409,
    "campaign_damaged": 500,
    "unavailable": 503,
    "storage_full": 507,
}
_GM_NAMES = {"fr": "Arbitre", "en": "GM"}
_LONGEST_NAME = 60


class Api:
    app = Klein()

    def __init__(self, host: Host) -> None:
        self._host = host

    @app.route("/healthz")
    def health(self, request: Request) -> bytes:
        if not self._host.serving:
            raise Unavailable
        return _json(request, {"status": "ok"})

    @app.route("/api/games")
    def games(self, request: Request) -> bytes:
        library, language = self._host.library, _language(request)
        games = [_listing("game", game, language) for game in library.games.values()]
        addons = [_listing("addon", addon, language) for addon in library.addons.values()]
        return _json(request, {"games": games, "addons": addons})

    @app.route("/api/texts")
    def texts(self, request: Request) -> bytes:
        game = "".join(_query(request, "game")[:1])
        rulebook = self._host.library.rulebook(game, _query(request, "addon"))
        return _json(request, in_language(rulebook.texts, _language(request)))

    @app.route("/api/campaigns", methods=["POST"])
    async def create(self, request: Request) -> bytes:
        self._require_admin(request)
        given = _body(request)
        gm_name = Text("gm_name", _LONGEST_NAME, optional=True).read(given)
        admission, invite = await self._host.create(
            *_campaign_in(given), gm_name or _GM_NAMES[_language(request)]
        )
        link = f"{self._origin(request)}/#invite={invite}"
        return _json(request, asdict(admission) | {"invite": invite, "invite_url": link})

    @app.route("/api/campaigns", methods=["GET"])
    async def campaigns(self, request: Request) -> bytes:
        self._require_admin(request)
        return _json(request, {"campaigns": await self._host.campaigns()})

    @app.route("/api/campaigns/<id_>/link", methods=["POST"])
    async def recover_gm_seat(self, request: Request, id_: str) -> bytes:
        self._require_admin(request)
        async with self._host.using(id_) as campaign:
            gm = next(seat.id for seat in campaign.state[TABLE].seated() if seat.role == "gm")
            return await self._reissue(request, campaign, gm, gm)

    @app.route("/api/demos", methods=["POST"])
    async def create_with_bots(self, request: Request) -> bytes:
        self._require_admin(request)
        given = _body(request)
        admission = await self._host.create_with_bots(
            *_campaign_in(given),
            Text("person", _LONGEST_NAME).read(given),
            Choice("role", ("player", "gm", "spectator"), default="player").read(given),
        )
        return _json(request, asdict(admission))

    @app.route("/api/invite", methods=["POST"])
    async def preview(self, request: Request) -> bytes:
        id_ = await self._host.invited_to(Text("invite").read(_body(request)))
        async with self._host.using(id_) as campaign:
            table = campaign.state[TABLE]
            return _json(request, {"campaign": id_, "name": table.name, "game": table.game})

    @app.route("/api/join", methods=["POST"])
    async def join(self, request: Request) -> bytes:
        given = _body(request)
        admission = await self._host.join(
            Text("invite").read(given),
            Text("name", _LONGEST_NAME).read(given),
            Choice("role", ("player", "spectator"), default="player").read(given),
        )
        return _json(request, asdict(admission))

    @app.route("/api/seats/<seat>/link", methods=["POST"])
    async def reissue_link(self, request: Request, seat: str) -> bytes:
        holder = await self._host.seat_of(_bearer(request))
        async with self._host.using(holder.campaign) as campaign:
            return await self._reissue(request, campaign, holder.name, seat)

    @app.route("/api/export", methods=["GET"])
    async def export(self, request: Request) -> None:
        if named := _query(request, "campaign"):
            self._require_admin(request)
            async with self._host.using(named[0]) as campaign:
                await send_archive(request, campaign, None)
        else:
            holder = await self._host.seat_of(_bearer(request))
            async with self._host.using(holder.campaign) as campaign:
                await send_archive(request, campaign, seated(campaign.state, holder.name))

    @app.route("/api/export/full", methods=["POST"])
    async def export_full(self, request: Request) -> None:
        holder = await self._host.seat_of(_bearer(request))
        async with self._host.using(holder.campaign) as campaign:
            referee = campaign.referee
            await campaign.change(lambda: referee.take_full_archive(campaign.state, holder.name))
            await send_archive(request, campaign, None)

    @app.handle_errors(Refusal, Unavailable, StoreError, HTTPException)  # type: ignore[arg-type]
    def refuse(self, request: Request, failure: Failure) -> bytes:
        error = failure.value
        if request.startedWriting:
            # An archive that breaks off must not look finished, as it would after a mere close.
            transport: Any = request.transport
            transport.abortConnection()
            return b""
        if isinstance(error, HTTPException):
            refusal, status = Refusal("no_route"), error.code or 404
        else:
            refusal = error if isinstance(error, Refusal) else Refusal("unavailable")
            status = _STATUS.get(refusal.code, 400)
        request.setResponseCode(status)
        message = explain(refusal, _language(request))
        return _json(request, {"code": refusal.code, "message": message})

    async def _reissue(self, request: Request, campaign: Campaign, by: str, seat: str) -> bytes:
        tokens = await campaign.change(
            lambda: campaign.referee.reissue_link(campaign.state, by, seat)
        )
        admission = asdict(Admission(campaign.id, seat, tokens[seat]))
        return _json(request, admission | {"url": f"{self._origin(request)}/#token={tokens[seat]}"})

    def _require_admin(self, request: Request) -> None:
        if not self._host.services.keys.is_admin(_bearer(request)):
            raise Refusal("bad_admin_key")

    def _origin(self, request: Request) -> str:
        return (
            self._host.services.public_url or f"http://{_header(request, b'host') or 'localhost'}"
        )


def _listing(kind: str, rules: Rules, language: str) -> dict[str, str]:
    texts = in_language({**rules.texts, "title": title_of(rules)}, language)
    return {
        kind: rules.name,
        "title": texts["title"],
        "about": texts.get(f"about.{rules.name}", ""),
    }


def _campaign_in(given: dict[str, Any]) -> tuple[str, str, list[str]]:
    """Its name, game and add-ons."""
    addons = ["luck"] if Flag("luck").read(given) else []
    return Text("name", 120).read(given), Text("game").read(given), addons


def _header(request: Request, name: bytes) -> str:
    return (request.getHeader(name) or b"").decode(errors="replace")


def _bearer(request: Request) -> str:
    scheme, _, credential = _header(request, b"authorization").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def _query(request: Request, name: str) -> list[str]:
    return [value.decode(errors="replace") for value in (request.args or {}).get(name.encode(), [])]


def _language(request: Request) -> str:
    return language_of(_header(request, b"accept-language"))


def _body(request: Request) -> dict[str, Any]:
    assert request.content is not None
    try:
        given = json.load(request.content)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_message", cause=f"JSON: {error}") from error
    if not isinstance(given, dict):
        raise Refusal("bad_message", cause="JSON: an object is expected")
    return given


def _json(request: Request, value: Any) -> bytes:
    request.setHeader("content-type", "application/json; charset=utf-8")
    request.setHeader("cache-control", "no-store")
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
