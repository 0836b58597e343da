import gzip

import pytest
from pytest_twisted import ensureDeferred

from support.guild_table import adventure
from support.live import ADMIN_KEY, writer_held
from support.logs import read_archive
from support.raw import Wire, exchange, request_bytes
from support.waiting import eventually
from tablee.games.engine import referee
from tablee.server.http.connection import LARGEST_BODY
from tablee.server.services import Services

CAMPAIGN = {"name": "Les Marais", "game": "guild"}


async def create(live, **headers):
    return (await live.http("POST", "/api/campaigns", CAMPAIGN, ADMIN_KEY, **headers)).json


@ensureDeferred
async def test_a_campaign_is_created_joined_and_exported(live):
    assert (await live.http("GET", "/healthz")).status == 200
    made = await create(live)
    assert made.keys() == {"campaign", "seat", "token", "invite", "invite_url"}
    assert made["invite_url"] == f"http://tablee.test/#invite={made['invite']}"
    seats = [made]
    for name in ("Éloïse d’Œuf", "Bruno"):
        joined = await live.http("POST", "/api/join", {"invite": made["invite"], "name": name})
        assert joined.json.keys() == {"campaign", "seat", "token"}
        assert joined.headers["cache-control"] == "no-store"
        seats.append(joined.json)
    assert [len({seat[key] for seat in seats}) for key in joined.json] == [1, 3, 3]
    own = await live.http("GET", "/api/export", bearer=seats[1]["token"])
    full = await live.http("GET", f"/api/export?campaign={made['campaign']}", bearer=ADMIN_KEY)
    assert [read_archive(each.body)[0].header.seat for each in (own, full)] == ["s2", None]
    assert "Éloïse d’Œuf".encode() in own.body


@ensureDeferred
async def test_links_use_the_public_address(live):
    await live.restart(public_url="https://table.example")
    assert (await create(live))["invite_url"].startswith("https://table.example/#invite=")


@ensureDeferred
async def test_an_admin_key_is_made_at_the_first_start_and_kept(live):
    await live.restart(admin_key=None)
    key = live.server.host.services.keys.admin_key
    await live.restart(admin_key=None)
    assert (await live.http("POST", "/api/campaigns", CAMPAIGN, key)).status == 200
    assert (await live.http("POST", "/api/campaigns", CAMPAIGN, ADMIN_KEY)).status == 401


@ensureDeferred
async def test_an_invite_says_what_it_leads_to_without_taking_a_seat(live):
    made, events = await create(live), live.count_events()
    preview = await live.http("POST", "/api/invite", {"invite": made["invite"]})
    seats = [{"id": "s1", "name": "Arbitre", "role": "gm", "bot": False, "removed": False}]
    assert preview.json == CAMPAIGN | {"campaign": made["campaign"], "seats": seats}
    assert live.count_events() == events


@ensureDeferred
async def test_games_and_their_texts_come_in_the_language_asked_for(live):
    for language, title in (("de, en;q=0.8, fr;q=0.5", "Free table"), ("de", "Table libre")):
        games = (await live.http("GET", "/api/games", accept_language=language)).json["games"]
        assert {each["game"]: each["title"] for each in games}["free"] == title
        texts = await live.http("GET", "/api/texts?game=free", accept_language=language)
        assert texts.json["game.free"] == title


@ensureDeferred
async def test_games_are_listed_by_name_each_with_its_order(live):
    games = (await live.http("GET", "/api/games")).json["games"]
    assert [each["game"] for each in games] == sorted(each["game"] for each in games)
    assert [(each["game"], each["order"]) for each in games if "starter" not in each] == [
        *(("custom", 3), ("free", 1), ("gold", 0), ("guild", -1), ("sagas", 0), ("tarot", 0))
    ]


@ensureDeferred
async def test_each_credential_opens_only_its_own_door(live):
    made = await create(live)
    token, invite, full = made["token"], made["invite"], f"/api/export?campaign={made['campaign']}"
    events = live.count_events()
    for wrong in (None, "é", token, invite):
        for request in (("POST", "/api/campaigns", CAMPAIGN), ("GET", full)):
            assert (await live.http(*request, bearer=wrong)).refusal == (401, "bad_admin_key")
    for wrong in (None, ADMIN_KEY, invite):
        assert (await live.http("GET", "/api/export", bearer=wrong)).refusal == (401, "bad_token")
    for wrong in (ADMIN_KEY, token):
        joined = await live.http("POST", "/api/join", {"invite": wrong, "name": "Anne"})
        assert joined.refusal == (403, "bad_invite")
    assert live.count_events() == events


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "bad_message"),
        (b"{", "bad_message"),
        (b"\xff\xfe\xfd", "bad_message"),
        (b"[]", "bad_message"),
        pytest.param(b"[" * 16_000, "bad_message", id="nested"),
        pytest.param(b'{"name": ' + b"9" * 10_000 + b"}", "bad_message", id="long number"),
        ({"game": "free"}, "missing_argument"),
        ({"name": " ", "game": "free"}, "missing_argument"),
        ({"name": 7, "game": "free"}, "bad_argument"),
        ({"name": "a" * 121, "game": "free"}, "too_long"),
        ({"name": "\ud800", "game": "free"}, "bad_character"),
        ({"name": "a\0", "game": "free"}, "bad_character"),
        ({"name": "a", "game": "chess"}, "unknown_game"),
        ({"name": "a", "game": "free", "luck": "yes"}, "bad_argument"),
        ({"name": "a", "game": "free", "addons": ["guild"]}, "not_a_choice"),
    ],
)
@ensureDeferred
async def test_a_bad_body_is_refused_with_its_cause(live, body, code):
    assert (await live.http("POST", "/api/campaigns", body, ADMIN_KEY)).refusal == (400, code)
    assert live.count_events() == 0


@ensureDeferred
async def test_json_is_read_whatever_type_the_client_gave_it(live):
    assert "token" in await create(live, content_type="application/x-www-form-urlencoded")


@ensureDeferred
async def test_nobody_joins_as_gm_or_beyond_the_last_seat(live, monkeypatch):
    monkeypatch.setattr(referee, "MOST_SEATS", 2)
    body = {"invite": (await create(live))["invite"], "name": "Anne"}
    as_gm = await live.http("POST", "/api/join", body | {"role": "gm"})
    assert as_gm.refusal == (400, "not_a_choice")
    assert (await live.http("POST", "/api/join", body)).status == 200
    assert (await live.http("POST", "/api/join", body)).refusal == (409, "table_full")


@pytest.mark.parametrize(
    "rest",
    [
        b"content-length: 1000000000\r\n\r\n",
        b"transfer-encoding: chunked\r\n\r\n" + b"1000\r\n%b\r\n" % bytes(4096) * 5,
    ],
    ids=["declared", "chunked"],
)
@ensureDeferred
async def test_a_large_body_is_turned_away_before_it_ends(live, rest):
    answer = await exchange(live.port, b"POST /api/join HTTP/1.1\r\nhost: a\r\n" + rest)
    assert answer.refusal == (413, "too_large")
    assert str(LARGEST_BODY) in answer.json["message"]


@pytest.mark.parametrize(
    ("method", "path", "refusal"),
    [
        ("GET", "/nowhere", (404, "no_route")),
        ("GET", "/../pyproject.toml", (404, "no_route")),
        ("GET", "/api/join", (405, "no_route")),
        ("GET", "/api/export?campaign=%00%ff", (404, "unknown_campaign")),
        ("GET", "/api/texts", (400, "unknown_game")),
        ("GET", "/api/texts?game=free&addon=guild", (400, "unknown_addon")),
        ("POST", "/api/seats/%ff/link", (400, "bad_message")),
    ],
)
@ensureDeferred
async def test_a_wrong_address_is_refused_in_json(live, method, path, refusal):
    assert (await live.http(method, path, bearer=ADMIN_KEY)).refusal == refusal


@pytest.mark.parametrize(
    ("host", "status"), [(b"\xff", 400), (b"a..b", 400), (b"[::1]:80", 200), (b"", 200)]
)
@ensureDeferred
async def test_an_odd_host_header_is_no_failure_of_the_server(live, host, status):
    answer = await exchange(live.port, b"GET /healthz HTTP/1.0\r\nhost: %b\r\n\r\n" % host)
    assert answer.status == status


@ensureDeferred
async def test_a_refusal_is_in_the_language_asked_for(live):
    french = await live.http("GET", "/api/export")
    english = await live.http("GET", "/api/export", accept_language="en-GB,fr")
    assert "plus valable" in french.json["message"]
    assert "no longer valid" in english.json["message"]


@ensureDeferred
async def test_the_page_is_compressed_cached_and_kept_to_its_own_host(live):
    page = await live.http("GET", "/")
    assert page.headers["content-type"].startswith("text/html")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert gzip.decompress((await live.http("GET", "/", accept_encoding="gzip")).body) == page.body
    assert (await live.http("GET", "/", if_none_match=page.headers["etag"])).status == 304


@ensureDeferred
async def test_a_client_that_hangs_up_while_it_joins_does_not_upset_the_table(live):
    (gm,) = await live.raw_table("free")
    leaver = await Wire().open(live.port)
    with writer_held(live.store) as waiting:
        body = {"invite": gm.view["invite"], "name": "Pressée"}
        leaver.transport.write(request_bytes("POST", "/api/join", body))
        await eventually(waiting)
        await leaver.close()
        await gm.sync()
        await gm.sync()
    await gm.do("say", {"text": "Où est-elle passée ?"})
    assert [seat["name"] for seat in gm.view["table"]["seats"]] == ["GM", "Pressée"]


@ensureDeferred
async def test_a_client_that_hangs_up_while_it_ends_a_wait_does_not_upset_the_table(
    live, monkeypatch
):
    gm, *_ = await adventure(live, "Anne", "Bruno")
    await gm.do("set_option", {"option": "deadline.turn", "value": "1_hour"})
    await live.http("GET", "/api/awaited", bearer=gm.seat.token)
    now = Services.now
    monkeypatch.setattr(Services, "now", lambda services: now(services) + 2 * 3600 * 1000)
    leaver = await Wire().open(live.port)
    with writer_held(live.store) as waiting:
        leaver.transport.write(request_bytes("GET", "/api/awaited", bearer=gm.seat.token))
        await eventually(waiting)
        await leaver.close()
        await gm.sync()
        await gm.sync()
    await gm.do("say", {"text": "Trop tard"})
    assert len(gm.bodies("deadline_passed")) == 1
