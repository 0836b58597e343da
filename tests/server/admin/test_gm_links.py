"""GM links: each makes its own campaigns, within a quota, and reaches nothing else."""

import json
import os
import subprocess
from io import BytesIO

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.threads import deferToThread

from support.commands import failure, tablee
from support.limits import limited
from support.live import ADMIN_KEY
from support.process import TABLEE
from tablee.clients import (
    Refused,
    add_gm_link,
    create_campaign,
    delete_campaign,
    export_archive,
    fork_campaign,
    import_archive,
    revoke_gm_link,
    verify_archive,
)

FOUNDING = {"name": "Les Marais", "game": "free", "person": "Maud"}


async def listed(live, key):
    answer = await live.http("GET", "/api/campaigns", bearer=key)
    return {each["campaign"] for each in answer.json["campaigns"]}


async def refusal(work):
    with pytest.raises(Refused) as refused:
        await work
    return refused.value.code


async def fill(live, seat, messages):
    gm = await live.raw(seat)
    for _ in range(messages):
        await gm.do("say", {"text": "🐉" * 10_000})


@ensureDeferred
async def test_a_gm_makes_her_own_campaigns_and_reaches_no_other(serve, address):
    live = await serve(address)
    maud, noe = [await add_gm_link(live.url, ADMIN_KEY, name) for name in ("Maud", "Noé")]
    theirs = [
        (await create_campaign(live.url, key, "X", "free")).gm for key in (ADMIN_KEY, noe.key)
    ]
    made = (await create_campaign(live.url, f"{maud.key}.", "Les Marais", "free")).gm
    forked = (await fork_campaign(live.url, maud.key, made.campaign)).gm
    await fill(live, theirs[0], 1)
    archive = BytesIO(await export_archive(theirs[0], full=True))
    imported = (await import_archive(live.url, maud.key, archive)).gm
    demo = (await live.http("POST", "/api/demos", FOUNDING, maud.key)).json
    hers = {made.campaign, forked.campaign, imported.campaign, demo["campaign"]}
    assert await listed(live, maud.key) == hers and await listed(live, noe.key) == {
        theirs[1].campaign
    }
    assert await listed(live, ADMIN_KEY) == hers | {each.campaign for each in theirs}

    shown = (await live.http("GET", "/api/host", bearer=maud.key)).json
    assert shown.keys() == {"campaigns", "gm"} and len(shown["campaigns"]) == 4
    for id_ in (theirs[0].campaign, theirs[1].campaign, "none"):
        for method, path in (("DELETE", ""), ("POST", "/link"), ("POST", "/fork")):
            answer = await live.http(method, f"/api/campaigns/{id_}{path}", {}, maud.key)
            assert answer.refusal == (404, "unknown_campaign")
    # It would be a full archive of which the table is not told.
    assert (
        await live.http("GET", f"/api/export?campaign={made.campaign}", b"", maud.key)
    ).status == 401
    assert (
        await live.http("POST", f"/api/campaigns/{made.campaign}/link", {}, maud.key)
    ).status == 200
    await delete_campaign(live.url, maud.key, made.campaign)
    assert await listed(live, maud.key) == hers - {made.campaign}


@ensureDeferred
async def test_a_gms_fork_is_announced_and_the_hosts_is_not(live):
    link = await add_gm_link(live.url, ADMIN_KEY, "Maud")
    seat = (await create_campaign(live.url, link.key, "Les Marais", "gold")).gm
    gm = await live.raw(seat)
    await fork_campaign(live.url, ADMIN_KEY, seat.campaign)
    assert await refusal(fork_campaign(live.url, link.key, seat.campaign, at=99)) == "out_of_range"
    await fork_campaign(live.url, link.key, seat.campaign, at=2)
    await gm.sync()
    assert [body.get("to") for body in gm.bodies("forked")] == [None]
    report = verify_archive(BytesIO(await export_archive(seat, for_table=True)))
    assert not (report.differences or report.unchecked)
    assert (
        "a fork"
        in (await live.http("GET", "/api/chronicle?lang=en", b"", seat.token)).body.decode()
    )


@ensureDeferred
async def test_a_quota_counts_campaigns_and_bytes_and_what_fails_counts_for_nothing(live):
    link = await add_gm_link(live.url, ADMIN_KEY, "Maud", campaigns=2, mib=1)
    seat = (await create_campaign(live.url, link.key, "Les Marais", "free")).gm
    await fill(live, seat, 15)
    archive = await export_archive(seat, full=True)
    for work, code in (
        (lambda: fork_campaign(live.url, link.key, seat.campaign), "gm_quota"),
        (lambda: import_archive(live.url, link.key, BytesIO(archive)), "gm_quota"),
        (lambda: import_archive(live.url, link.key, BytesIO(archive[:90_000])), "archive_cut"),
        (lambda: create_campaign(live.url, link.key, "X", "no such game"), "unknown_game"),
    ):
        assert await refusal(work()) == code
    second = (await create_campaign(live.url, link.key, "Le Gué", "free")).gm
    assert (await live.http("POST", "/api/demos", FOUNDING, link.key)).refusal == (
        507,
        "gm_campaigns",
    )
    await delete_campaign(live.url, link.key, second.campaign)
    await live.http("POST", f"/api/gms/{link.id}", {"mib": 2}, ADMIN_KEY)
    await fork_campaign(live.url, link.key, seat.campaign)

    await limited(live, uploading_per_campaign=20_000)
    assert await refusal(import_archive(live.url, link.key, BytesIO(archive))) == "too_large"


@ensureDeferred
async def test_a_place_that_a_dead_server_took_is_freed(live):
    link = await add_gm_link(live.url, ADMIN_KEY, "Maud", campaigns=1)
    await live.store.write("INSERT INTO owners VALUES ('lost', ?, 0, 0, 1)", link.id)
    assert await create_campaign(live.url, link.key, "Les Marais", "free")


@ensureDeferred
async def test_a_quota_and_a_revocation_hold_on_every_node(nodes):
    link = await add_gm_link(nodes[0].url, ADMIN_KEY, "Maud", campaigns=3)
    asked = (nodes[n % 2].http("POST", "/api/campaigns", FOUNDING, link.key) for n in range(10))
    answers = await gatherResults(map(Deferred.fromCoroutine, asked))
    assert sorted(each.status for each in answers) == [200] * 3 + [507] * 7

    await revoke_gm_link(nodes[0].url, ADMIN_KEY, link.id)
    for body in (b"{}", os.urandom(20_000)):
        assert (await nodes[1].http("POST", "/api/import", body, link.key)).status == 401
    token = next(each.json["token"] for each in answers if each.status == 200)
    assert (await nodes[1].http("GET", "/api/view", bearer=token)).status == 200
    renewed = await nodes[0].http("POST", f"/api/gms/{link.id}/link", {}, ADMIN_KEY)
    assert len(await listed(nodes[1], renewed.json["key"])) == 3
    assert (await nodes[1].http("GET", "/api/campaigns", bearer=link.key)).status == 401


@ensureDeferred
async def test_links_are_given_on_the_command_line_and_outlive_a_restore(serve, tmp_path, address):
    store = ("--store", tmp_path / "first.db")
    made = json.loads(await tablee("gms", "add", "Maud", "--campaigns", 2, "--json", *store))
    live = await serve(store[1])
    id_ = (await create_campaign(live.url, made["key"], "Les Marais", "free")).gm.campaign
    assert "--server" in await failure("gms", "list", *store)
    await tablee("backup", tmp_path / "monday.backup", *store)
    await tablee("restore", tmp_path / "monday.backup", "--store", address)
    live = await serve(address)
    assert await listed(live, made["key"]) == {id_}

    asked = [*TABLEE, "gms", "list", "--server", live.url, "--admin-key", ADMIN_KEY]
    printed = await deferToThread(subprocess.check_output, asked, text=True)
    assert printed == f"{made['gm']}  Maud  (2 campaigns, 1024 MiB)\n"
    await live.stop()

    store = ("--store", address)
    assert "(2 campaigns, 5 MiB)" in await tablee("gms", "quota", made["gm"], "--mib", 5, *store)
    await tablee("gms", "revoke", made["gm"], *store)
    assert await tablee("gms", "list", *store) == f"{made['gm']}  Maud  (revoked)\n"
    assert "/#key=" in await tablee("gms", "link", made["gm"], *store)
    assert "no such GM link" in await failure("gms", "revoke", "Maud", *store)
    assert "1000" in await failure("gms", "add", "Noé", "--campaigns", -1, *store)
