"""The statuses of refusals are promised, so they are written out here a second time."""

import pytest
from pytest_twisted import ensureDeferred

from support.photos import sideways_photo
from tablee.games import Refusal
from tablee.server.http.errors import status_of
from tablee.server.http.routes import pictures


@pytest.mark.parametrize(
    ("status", "codes"),
    [
        (400, "bad_message not_a_roll file_encoding link_reissued a_game_s_own"),
        (401, "bad_token bad_admin_key seat_removed"),
        (403, "forbidden bad_invite bad_origin"),
        (404, "unknown_campaign unknown_seat unknown_picture no_sheet"),
        (408, "too_slow"),
        (409, "table_full"),
        (413, "too_large"),
        (429, "rate_limited too_many_connections"),
        (500, "campaign_damaged internal_error picture_failed server_failed"),
        (503, "server_busy unavailable"),
        (507, "storage_full"),
    ],
)
def test_a_refusal_keeps_its_status(status, codes):
    assert {status_of(Refusal(code)) for code in codes.split()} == {status}


@ensureDeferred
async def test_a_seat_removed_during_its_upload_gets_400(live, monkeypatch):
    invitation, (ana,) = await live.table("guild", "Ana")
    gm, convert = await live.client(invitation.gm), pictures.convert

    async def slowly(*arguments):
        await gm.do("remove_seat", seat=ana.id)
        return await convert(*arguments)

    monkeypatch.setattr(pictures, "convert", slowly)
    body = b'{"command": "set_emblem"}\n' + sideways_photo(size=(60, 40))
    during = await live.http("POST", "/api/pictures", body, ana.token)
    after = await live.http("POST", "/api/pictures", body, ana.token)
    assert (during.refusal, after.refusal) == ((400, "seat_removed"), (401, "bad_token"))
