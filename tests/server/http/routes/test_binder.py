"""The binder over HTTP and through the Python client, on both stores."""

from io import BytesIO

import pytest
from pytest_twisted import ensureDeferred

from support.live import ADMIN_KEY
from tablee.clients import (
    Refused,
    entry_history,
    export_archive,
    fork_campaign,
    list_entries,
    read_entry,
    verify_archive,
    write_entry,
)


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
@ensureDeferred
async def test_an_entry_is_written_shown_played_and_outlives_a_restart_and_a_fork(
    serve, tmp_path, request, store
):
    on_postgres = store == "postgres"
    live = await serve(
        request.getfixturevalue("postgres").new_database() if on_postgres else tmp_path / "db"
    )
    invitation, (anne,) = await live.table("sagas", "Anne")
    gm, client = invitation.gm, await live.client(invitation.gm)
    play = [
        {"command": "sagas.add_creatures", "args": {"name": "Rat", "count": 2, "weapon": "Dents"}}
    ]
    cellar = await write_entry(gm, title="Cave", kind="encounter", folder="Acte 1", play=play)
    long = "Voir [[cave]]. %%Piégée.%%\n" + "é😀" * 99_000
    inn = await write_entry(gm, title="Auberge", text=long)
    first = await read_entry(gm, inn)
    assert (first["text"], first["links"]) == (long, {"cave": cellar})
    await client.do("show_entry", entry=inn, everyone=True)
    await write_entry(gm, entry=inn, revision=first["revision"], text="Fermée.")
    await client.do("play_entry", entry=cellar, play=(await read_entry(gm, cellar))["play"])
    assert [each["name"] for each in client.view["characters"]] == ["Rat 1", "Rat 2"]

    await live.restart()
    versions = await entry_history(gm, inn)
    assert (await read_entry(gm, inn, revision=versions[1]["revision"]))["text"] == long
    assert [each["title"] for each in await list_entries(anne)] == ["Auberge"]
    assert (await read_entry(anne, inn))["text"] == "Fermée."
    for entry, revision in ((cellar, None), (inn, first["revision"]), ("b0", None)):
        with pytest.raises(Refused, match="no such entry"):
            await read_entry(anne, entry, revision=revision)
    report = verify_archive(BytesIO(await export_archive(gm, full=True)))
    assert (report.differences, report.unchecked, report.commands_run) == ((), (), 1)
    fork = await fork_campaign(live.url, ADMIN_KEY, gm.campaign)
    assert await list_entries(fork.gm) == await list_entries(gm)


@ensureDeferred
async def test_a_retried_write_counts_once_and_a_bad_one_names_its_fault(live):
    invitation, _ = await live.table("free")
    gm = invitation.gm
    assert len({await write_entry(gm, title="Gué", id="once") for _ in range(2)}) == 1
    for args, code in (
        ({"text": "No title"}, "missing_argument"),
        ({"title": "X", "text": "x" * 200_001}, "too_long"),
        ({"title": "X", "text": "\ud83d"}, "bad_character"),
        ({"title": "X", "kind": "spaceship"}, "not_a_choice"),
        ({"title": "X", "pictures": {"a": "b"}}, "bad_argument"),
        ({"title": "X", "play": [{"command": "x", "args": {"a": "\ud83d"}}]}, "bad_character"),
        ({"entry": "b1", "revision": 1}, "unknown_entry"),
    ):
        with pytest.raises(Refused) as refused:
            await write_entry(gm, **args)
        assert refused.value.code == code
    assert len(await list_entries(gm)) == 1
