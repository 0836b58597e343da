"""Replies, edits, retractions and pictures in messages."""

import io

import pytest
import pytest_twisted
from PIL import Image

from support.photos import saved
from tablee.clients import (
    Refused,
    export_chronicle,
    fetch_picture,
    recap,
    send_picture,
    verify_archive,
)
from tablee.clients.installed import installed_library
from tablee.events.table import MessageEdited, MessageRetracted, Said
from tablee.games.testing import Bench

PNG = saved(Image.new("RGB", (8, 8)), "PNG")


@pytest.fixture
def table():
    bench = Bench(installed_library().games["free"])
    return bench, bench.join("Anne"), bench.join("Bruno")


def say(bench, seat, text, **args):
    seq = bench.state.seq + 1
    bench.do(seat, "say", text=text, **args)
    return seq


def test_a_reply_to_a_whisper_stays_among_its_readers(table):
    bench, anne, bruno = table
    whisper, aloud = say(bench, anne, "Il ment", to=[bruno]), say(bench, anne, "Bonsoir")
    for to in ([], [bench.gm], [anne, bench.gm]):
        assert bench.refusal(bruno, "say", text="Oui", to=to, reply=whisper) == "reply_to_whisper"
    for seq in (whisper, 1, aloud + 1, 2**53):
        assert bench.refusal(bench.gm, "say", text="Hein", reply=seq) == "no_such_message"
    assert bench.do(bruno, "say", text="Oui", to=[anne], reply=whisper) == (
        Said("Oui", reply=whisper),
    )
    assert bench.do(bruno, "say", text="Chut", to=[bench.gm], reply=aloud)[0].reply == aloud


def test_its_sender_edits_a_message_and_the_gm_may_retract_what_she_reads(table):
    bench, anne, bruno = table
    whisper, aloud = say(bench, anne, "Il ment", to=[bruno]), say(bench, anne, "Bonsoire")
    for command, args in (("edit_message", {"text": "Non"}), ("retract_message", {})):
        assert bench.refusal(bruno, command, seq=aloud, **args) == "not_your_message"
        for seq in (whisper, 1, 2**53):
            assert bench.refusal(bench.gm, command, seq=seq, **args) == "no_such_message"
    assert bench.refusal(bench.gm, "edit_message", seq=aloud, text="Non") == "not_your_message"
    assert bench.refusal(anne, "edit_message", seq=aloud, text=" ") == "missing_argument"
    assert bench.refusal(anne, "edit_message", seq=aloud, text="/w Bruno x") == "whisper_shortcut"

    assert bench.do(anne, "edit_message", seq=whisper, text="Il ruse") == (
        MessageEdited(whisper, "Il ruse"),
    )
    bench.do(anne, "retract_message", seq=whisper)
    assert [each.to for each in bench.log()[-2:]] == [(anne, bruno)] * 2
    assert bench.do(bench.gm, "retract_message", seq=aloud) == (MessageRetracted(aloud),)
    assert bench.refusal(anne, "edit_message", seq=aloud, text="Si") == "message_retracted"
    assert bench.refusal(anne, "retract_message", seq=aloud) == "message_retracted"
    assert bench.log()[aloud - 1].event == Said("Bonsoire")


def test_an_edit_rolls_nothing_and_renames_no_roll(table):
    bench, anne, _ = table
    seq = say(bench, anne, "Je frape [[1d20]] pour [[1d6]]")
    for text in ("[[1d6]] [[1d20]]", "[[1d6]]", "[[1d20+5]] [[1d6]]", "[[1d20]] [[1d6]] [[1d4]]"):
        assert bench.refusal(anne, "edit_message", seq=seq, text=text) == "edit_rolls"
    for text in ("Je frappe", "Je frappe [[1d20]] pour [[1d6]]"):
        assert bench.do(anne, "edit_message", seq=seq, text=text) == (MessageEdited(seq, text),)


@pytest_twisted.ensureDeferred
async def test_reports_and_archives_tell_messages_as_they_stand(live, tmp_path):
    invitation, (anne_seat, bruno_seat) = await live.table("free", "Anne", "Bruno")
    gm, anne, bruno = [
        await live.client(seat, receipts=tmp_path / seat.id)
        for seat in (invitation.gm, anne_seat, bruno_seat)
    ]
    old = await anne.do("say", text="Avant-hier")
    seen = await bruno.do("say", text="Qui ouvre ?")
    await gm.until(lambda: gm.seq >= seen)
    await gm.do("say", text="Le vent [[1d1]]", reply=seen)
    struck = await anne.do("say", text="Je frape [[1d1+2]]", reply=seen) - 1
    await anne.do("edit_message", seq=struck, text="Je frappe [[1d1+2]]")
    insult = await anne.do("say", text="Crétin [[1d1+6]]") - 1
    await gm.do("say", text="Du calme", reply=insult)
    await gm.do("retract_message", seq=insult)
    await anne.do("edit_message", seq=old, text="Hier")
    secret = await send_picture(anne_seat, PNG, "Le plan secret", to=[bruno.seat])
    await anne.do("edit_message", seq=secret, text="Le vrai plan secret")
    with pytest.raises(Refused, match="whispered"):
        await send_picture(bruno_seat, PNG, reply=secret)
    with pytest.raises(Refused, match="rolls no dice"):
        await send_picture(bruno_seat, PNG, "[[1d6]]")
    last = await send_picture(anne_seat, PNG)

    assert (await fetch_picture(bruno_seat, secret - 1))[8:12] == b"WEBP"
    with pytest.raises(Refused, match="no such picture"):
        await fetch_picture(invitation.gm, secret - 1)
    quoted = [
        (await live.http("GET", f"/api/messages/{secret}", bearer=seat.token)).json
        for seat in (bruno_seat, invitation.gm)
    ]
    assert (quoted[0]["text"], quoted[1]) == ("Le vrai plan secret", None)

    events = [await bruno.next_event()]
    while events[-1].seq < last:
        events.append(await bruno.next_event())
    assert [(e.proof, e.signed) for e in events if e.type == "rolled"] == [("proven", True)] * 3
    assert gm.alarms + anne.alarms + bruno.alarms == []

    await export_chronicle(bruno_seat, file := io.BytesIO())
    chronicle = file.getvalue().decode().replace("\\", "").replace("**", "")
    for line in (
        "Anne: Hier (edited)",
        "Anne: Je frappe [1d1+2 = 3] (in reply to Bruno: “Qui ouvre ?”) (edited)",
        "Anne: (message retracted)\n\nAnne rolls 1d1+6: 1 = 7",
        "Du calme (in reply to Anne)",
        "Anne: Le vrai plan secret (with a picture) (edited) *(for Anne, Bruno)*",
        "Anne: (with a picture)",
    ):
        assert line in chronicle
    told = await recap(bruno_seat, seen)
    assert [line["text"][:15] for line in told["to_me"]][1:] == [
        "Anne: Je frappe",
        "Anne: Le vrai p",
    ]
    assert "Anne edits a message: Hier" in str(told["happened"])
    assert not any(word in chronicle + str(told) for word in ("Crétin", "frape", "Avant-hier"))

    for kind, shows in (("table", False), ("full", True)):
        archive = (await live.http("POST", f"/api/export/{kind}", b"", invitation.gm.token)).body
        assert (b"plan secret" in archive, archive.count(b"WEBP")) == (shows, 1 + shows)
        assert verify_archive(io.BytesIO(archive)).unchecked == ()


@pytest_twisted.ensureDeferred
async def test_banter_pushes_nothing_of_the_story_out_of_a_recap(live):
    invitation, (anne_seat, bruno_seat) = await live.table("free", "Anne", "Bruno")
    gm, anne = await live.client(invitation.gm), await live.client(anne_seat)
    await gm.do("set_scene", title="Le gué")
    for number in range(10):
        await gm.do("say", text=f"Bruno sent l’eau monter {number}", voice="narrator")
    await gm.do("open_vote", question="Où ?", answers=[{"answer": "A"}, {"answer": "B"}])
    for number in range(25):
        await anne.do("say", text=f"Bruno, tu dors ? {number}")
        await anne.do("roll", expr="1d6")
    told = await recap(bruno_seat)
    first = [line["type"] for line in told["happened"] if line["first"]]
    assert first == ["scene_set", *["said"] * 10, "vote_opened"]
    assert told["left_out_by_kind"] == {"story": 0, "messages": 5, "rolls": 17, "other": 0}
    assert told["left_out"] == 22
