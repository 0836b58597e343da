import pytest
from pytest_twisted import ensureDeferred

from tablee.clients import Refused, read_journal, search
from tablee.server.http.routes import journal


async def passages(seat):
    return [each async for each in read_journal(seat)]


@ensureDeferred
async def test_two_who_write_at_once_lose_no_word(live, monkeypatch):
    monkeypatch.setattr(journal, "AT_ONCE", 2)
    invitation, (ana, bob) = await live.table("free", "Ana", "Bob")
    gm, hers, his = [await live.client(each) for each in (invitation.gm, ana, bob)]
    for client, text in ((hers, "Le gué"), (his, "La tour"), (hers, "Le puits")):
        await client.do("write_journal", text=text)
    well, _, ford = await passages(bob)
    await his.do("edit_journal", seq=ford.seq, text="Le gué est gardé")
    with pytest.raises(Refused) as refused:
        await hers.do("edit_journal", seq=ford.seq, text="Le gué est libre")
    assert refused.value.code == "journal_changed"
    *_, edited = await passages(ana)
    assert (edited.text, edited.writers) == ("Le gué est gardé", (ana.id, bob.id))
    versions = (await live.http("GET", f"/api/journal/{ford.seq}", bearer=ana.token)).json
    assert [each["text"] for each in versions["versions"]] == ["Le gué est gardé", "Le gué"]
    assert [it.line async for it in search(ana, "gue")] == ["Journal (Bob) — Le gué est gardé"]

    with pytest.raises(Refused) as refused:
        await hers.do("erase_journal", seq=edited.seq)
    assert refused.value.code == "forbidden"
    await hers.do("erase_journal", seq=well.seq)
    await gm.do("erase_journal", seq=edited.seq)
    assert [each.text for each in await passages(ana)] == ["La tour"]
    assert len([it async for it in search(ana, kind="journal")]) == 1
