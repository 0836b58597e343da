"""The Discord mirror, against a stand-in that keeps Discord's limits."""

import re

import pytest
from msgpack import unpackb
from pytest_twisted import ensureDeferred

from support.sending import adventure, asleep
from support.waiting import eventually, soon
from tablee import clients
from tablee.clients import Refused
from tablee.server.sending import channel, outbox

ANNE, LUC = "1" * 18, "2" * 18


async def mirrored(live, discord):
    gm, anne = await live.raw_table("free", "A_n_n_e")
    await clients.add_hook(gm.seat, "discord", discord.url, language="fr")
    return gm, anne


@ensureDeferred
async def test_the_public_story_is_mirrored_as_text_that_pings_nobody(sender, discord):
    gm, anne = await mirrored(sender, discord)
    text = f"@everyone <@{ANNE}> **fort** [clic](https://x.test) `a`\n# Titre\n- un\nhttps://x.test/a_b"
    await anne.do("say", {"text": text})
    await gm.do("say", {"text": "CACHÉ", "to": ["s2"]})
    await gm.do("roll", {"expr": "1d20 # CACHÉ", "mode": "self"})
    await gm.do("roll", {"expr": "1d1+2"})
    await asleep(sender)
    assert discord.text.splitlines()[1:] == [
        rf"**A\_n\_n\_e** : @everyone \<@{ANNE}\> \*\*fort\*\* \[clic\](https://x.test) \`a\`",
        *(r"\# Titre", r"\- un", "https://x.test/a_b"),
        "**GM** fait un jet secret.",
        "**GM** lance 1d1+2 : 1 = **3**",
    ]
    assert "recopier le récit public vers Discord" in discord.text and discord.pings == []


@ensureDeferred
async def test_long_messages_go_whole_within_the_limits_and_after_a_429(sender, discord):
    discord.faults.extend((None, (429, {}, {"retry_after": 1.3})))
    _, anne = await mirrored(sender, discord)
    texts = ["*" * 5000, "🎲" * 3000, " ".join(f"mot{number}" for number in range(1000))]
    for text in texts:
        await anne.do("say", {"text": text})
    await eventually(lambda: "mot999" in discord.text)
    assert discord.calls[2] - discord.calls[1] >= 1.29
    shown = "".join(re.sub(r"\\(.)", r"\1", each["content"]) for each in discord.taken)
    assert all(text.replace(" ", "") in shown.replace(" ", "") for text in texts)


@ensureDeferred
@pytest.mark.parametrize("linger", [0.05, 60], ids=["asleep", "held"])
async def test_what_is_retracted_during_an_outage_never_goes_out(
    sender, discord, receiver, later, monkeypatch, linger
):
    monkeypatch.setattr(channel, "_PAGE", 3)
    discord.window = 0
    gm, anne = await mirrored(sender, discord)
    receiver.secret = (await clients.add_hook(gm.seat, "webhook", receiver.url)).secret
    await asleep(sender)
    monkeypatch.setattr(outbox, "LINGER_SECONDS", linger)
    for each in (discord, receiver):
        each.faults.append((429, {"retry-after": "60"}, {}))
    await anne.do("say", {"text": "Une bêtise"})
    seq = anne.seqs[-1]
    await eventually(lambda: not (discord.faults or receiver.faults))
    await anne.do("edit_message", {"seq": seq, "text": "Une autre bêtise"})
    await anne.do("say", {"text": "[[1d1+1]] pas"})
    await anne.do("retract_message", {"seq": seq})
    await anne.do("say", {"text": "Pardon"})
    await eventually(
        lambda: len(sender.sql("SELECT 1 FROM subscriptions WHERE failing_since")) == 2
    )
    later(61)
    await eventually(lambda: "Pardon" in discord.text and "Pardon" in receiver.said())
    assert "bêtise" not in discord.text + str(receiver.events())
    assert "1d1+1 = 2" in discord.text and receiver.said() == ["", "[[1d1+1]] pas", "Pardon"]


async def retried_until(text, live, discord, later):
    """Lets the campaign fall asleep between two tries, as it does in any long wait."""
    for _ in range(30):
        await asleep(live)
        if text in discord.text:
            return
        later(3600)
    pytest.fail(f"the mirror is stuck after {discord.text!r}")


@ensureDeferred
@pytest.mark.parametrize("outages", [0, 3])
async def test_a_forum_gets_one_thread_and_a_banned_word_costs_one_line(
    sender, discord, later, outages
):
    discord.is_forum, discord.banned_word, discord.window = True, "zut", 0
    discord.faults.extend([503] * outages)
    _, anne = await mirrored(sender, discord)
    for text in ("avant", "zut", "après"):
        await anne.do("say", {"text": text})
    await retried_until("après", sender, discord, later)
    assert [line[-6:] for line in discord.text.splitlines()[1:]] == [" avant", "écit.)", " après"]
    first, *others = discord.taken
    assert first["thread_name"] == "Les Marais" and {each["thread"] for each in others} == {"77"}


@ensureDeferred
async def test_a_forum_that_bans_the_campaign_s_name_gets_the_story(sender, discord, later):
    discord.is_forum, discord.banned_word, discord.window = True, "Marais", 0
    _, anne = await mirrored(sender, discord)
    await anne.do("say", {"text": "Bonsoir"})
    await retried_until("Bonsoir", sender, discord, later)
    assert discord.taken[0]["thread_name"] == "Tablée" and "refusé" not in discord.text


@ensureDeferred
async def test_no_line_goes_twice_while_banned_words_are_looked_for(sender, discord, later):
    discord.banned_word, discord.window, discord.outage = "zut", 0, 503
    _, anne = await mirrored(sender, discord)
    for number in range(12):
        await anne.do("say", {"text": "zut" if number % 3 == 1 else f"mot{number}"})
    discord.faults.extend([*[None] * 6, (429, {}, {"retry_after": 60})] * 3)
    discord.outage = None
    await retried_until("mot11", sender, discord, later)
    assert [line.split()[-1] for line in discord.text.splitlines()[1:]] == [
        "récit.)" if number % 3 == 1 else f"mot{number}" for number in range(12)
    ]


async def failed(live, tries):
    """Until the mirror has failed that many times in a row, and waits."""
    query = "SELECT progress FROM subscriptions WHERE failing_since"
    await eventually(lambda: any(unpackb(each)["tries"] >= tries for (each,) in live.sql(query)))


@ensureDeferred
async def test_a_400_that_goes_on_is_waited_out_and_costs_no_line(
    sender, discord, later, monkeypatch
):
    monkeypatch.setattr(outbox, "LINGER_SECONDS", 60)
    _, anne = await mirrored(sender, discord)
    await eventually(lambda: discord.taken)
    discord.window = 0
    discord.faults.extend([400] * 5)
    await anne.do("say", {"text": "Toujours là"})
    for tries in (1, 3, 5):
        await failed(sender, tries)
        later(10)
    await eventually(lambda: "Toujours là" in discord.text)
    assert "refusé" not in discord.text


@ensureDeferred
async def test_looking_for_a_banned_word_after_days_off_is_no_reason_to_give_up(
    sender, discord, later
):
    discord.banned_word, discord.window = "zut", 0
    _, anne = await mirrored(sender, discord)
    await asleep(sender)
    discord.outage = 503
    for text in ("zut", *map(str, range(30)), "fin"):
        await anne.do("say", {"text": text})
    for _ in range(5):
        await asleep(sender)
        later(3600)
    await asleep(sender)
    discord.outage = None
    later(4 * 86_400)
    await retried_until("fin", sender, discord, later)


@ensureDeferred
async def test_a_deleted_webhook_is_never_called_again_and_its_owner_is_pushed(
    sender, discord, push_service
):
    gm, anne = await mirrored(sender, discord)
    await clients.subscribe_to_push(gm.seat, push_service.subscription())
    await asleep(sender)
    discord.outage = (404, {}, {"code": 10015})
    for text in ("un", "deux"):
        await anne.do("say", {"text": text})
        await asleep(sender)
    assert len(discord.calls) == 2
    assert push_service.bodies() == [
        "The story is no longer mirrored to Discord: its address no longer answers."
    ]


@ensureDeferred
async def test_a_player_who_gave_her_id_is_mentioned_once_for_each_wait(sender, discord):
    seat, (anne, luc), (gm, *_) = await adventure(sender)
    with pytest.raises(Refused, match="not a user name"):
        await clients.set_discord_id(luc, "luc#1234")
    await clients.set_discord_id(luc, f"<@{LUC}>")
    await clients.add_hook(seat, "discord", discord.url)
    for command, args in (("skip_turn", {"reason": "Absente"}), ("say", {"text": f"<@{LUC}> ?"})):
        await soon(gm.do(command, **args))
        await asleep(sender)
        assert discord.pings == [LUC]
    assert f"Over to **Brann**.\n<@{LUC}> It is your turn." in discord.text

    await clients.set_discord_id(luc, "")
    await clients.set_discord_id(anne, ANNE)
    for _ in range(2):
        await soon(gm.do("skip_turn", reason="Absents"))
        await asleep(sender)
    assert discord.pings == [LUC, ANNE]


@ensureDeferred
async def test_a_mention_that_failed_is_dropped_once_her_turn_has_passed(
    sender, discord, later, monkeypatch
):
    seat, (anne, luc), (gm, *_) = await adventure(sender)
    await clients.add_hook(seat, "discord", discord.url)
    await asleep(sender)
    monkeypatch.setattr(outbox, "LINGER_SECONDS", 60)
    discord.faults.append((429, {"retry-after": "60"}, {}))
    await clients.set_discord_id(anne, ANNE)
    await failed(sender, 1)
    await clients.set_discord_id(luc, LUC)
    await soon(gm.do("skip_turn", reason="Absente"))
    later(61)
    await eventually(lambda: LUC in discord.pings)
    assert discord.pings == [LUC]


@ensureDeferred
async def test_of_the_binder_and_maps_only_what_all_are_shown_goes_out(sender, discord, receiver):
    gm, _ = await mirrored(sender, discord)
    receiver.secret = (await clients.add_hook(gm.seat, "webhook", receiver.url)).secret
    hers = await clients.write_entry(gm.seat, title="CACHÉ", text="CACHÉ")
    text = "Une porte %%CACHÉ%% de fer"
    crypt = await clients.write_entry(gm.seat, title="La crypte", folder="CACHÉ", text=text)
    await gm.do("show_entry", {"entry": hers, "everyone": False, "to": ["s2"]})
    await gm.do("show_entry", {"entry": crypt, "everyone": True})
    await gm.do("add_blank_map", {"title": "CACHÉ", "fog": True})
    map_ = {"map": gm.bodies("map_opened")[-1]["data"]["map"]["id"]}
    await gm.do("add_token", map_ | {"x": 100, "y": 100, "name": "CACHÉ"})
    await gm.do("show_map", map_)
    await gm.do("set_pin", map_ | {"x": 200, "y": 200, "text": "CACHÉ"})
    await asleep(sender)
    assert re.search("La crypte.*Une porte +de fer$", discord.text)
    assert "map_shown" in [each["type"] for each in receiver.events()]
    assert "CACH" not in discord.text + str(receiver.events())
