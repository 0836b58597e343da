"""Getting back to a seat: by a one-time code, or by a claim that the GM grants."""

from typing import Any

from attrs import asdict
from twisted.web.server import Request

from tablee.games import Flag, Text
from tablee.server.host.claims import claim_seat
from tablee.server.host.codes import LIFETIME, make_code, use_code
from tablee.server.store import Holder

from .base import Api, as_json, bearer_of, body_of, route
from .campaigns import invite_in


@route("/api/codes", methods=["POST"])
async def new_code(api: Api, request: Request) -> bytes:
    code = await make_code(api.host, bearer_of(request))
    return as_json(request, {"code": code, "seconds": LIFETIME})


@route("/api/codes/use", methods=["POST"])
async def take_code(api: Api, request: Request) -> bytes:
    channel: Any = request.channel
    code, address = Text("code").read(body_of(request)), channel.address
    admission = api.host.services.admission
    # Charge before the look-up, or a burst of guesses would all pass.
    admission.charge_guess(address)
    credential = await use_code(api.host, code)
    admission.refund_guess(address)
    return as_json(request, asdict(credential))


@route("/api/claims", methods=["POST"])
async def claim(api: Api, request: Request) -> bytes:
    given = body_of(request)
    campaign = await api.host.invited_to(invite := invite_in(given))
    seat, key = Text("seat").read(given), Text("key").read(given)
    is_new = not Flag("again").read(given)
    made, token = await claim_seat(api.host, invite, Holder(campaign, seat), key, is_new=is_new)
    answer = {"claim": made.number, "state": made.state, "seat": seat, "token": token}
    return as_json(request, answer | {"campaign": campaign})
