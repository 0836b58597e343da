import pytest
from pytest_twisted import ensureDeferred

from support.past import ANNE, GM, LIBRARY, Played, serve
from tablee import clients
from tablee.games.bundled.sagas.sheet_files import EXAMPLES
from tablee.games.reports.text_match import normalized
from tablee.server.http.routes import search
from tablee.server.readmodels import search_index


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Éloïse d’Œuf", "eloise d'oeuf"),
        ("E\u0301PÉE\u00a0ﬁne", "épée fine"),
        ("Straße", "STRASSE"),
    ],
)
def test_accents_case_and_typography_are_ignored(written, typed):
    assert normalized(written) == normalized(typed)


async def find(live, seat, text, **more):
    return (await live.http("POST", "/api/search", {"text": text, **more}, seat.token)).json


@ensureDeferred
async def test_each_seat_finds_what_she_may_see_as_it_was_spelt(live):
    invitation, (ana, bob) = await live.table("sagas", "Ana", "Bob")
    gm, player = await live.client(invitation.gm), await live.client(ana)
    await player.do("say", text="Où est Éloïse d’Œuf ?")
    await gm.do("say", text="ÉLOÏSE D'ŒUF ment.", to=[ana.id])
    await gm.do("write_handout", title="Avis", text="On cherche Eloise d'Oeuf.")
    await gm.do("sagas.make_creatures", name="Éloïse d’Œuf", weapon="Dague", hidden=True)

    async def lines(seat, text="eloise d'oeuf"):
        return [each["line"] for each in (await find(live, seat, text))["found"]]

    assert await lines(bob) == await lines(ana, "oeuf ANA") == ["Ana : Où est Éloïse d’Œuf ?"]
    assert await lines(ana) == ["GM : ÉLOÏSE D'ŒUF ment.", *await lines(bob)]
    assert "Document : Avis — On cherche Eloise d'Oeuf." in await lines(invitation.gm)
    assert "Éloïse d’Œuf entre en scène." in await lines(invitation.gm)
    await gm.do("sagas.add_creatures", name="Le guet", weapon="Pique")
    await gm.do("say", text="Halte !", voice=gm.view["characters"][-1]["id"])
    assert await lines(bob, "guet halte") == ["Le guet (GM) : Halte !"]
    assert (await find(live, ana, " "))["code"] == "missing_argument"


@ensureDeferred
async def test_a_revealed_roll_is_found_and_is_marked_if_it_was_undone(live):
    played = Played()
    kept = played.do(GM, "roll", expr="1d1+6 # embuscade", mode="self")
    undone = played.do(GM, "roll", expr="1d1 # embuscade ratée", mode="self")
    played.do(GM, "undo")
    played.do(GM, "roll", expr="1d1 # embuscade cachée", mode="self")
    reveals = [played.do(GM, "reveal", seq=seq) for seq in (kept, undone)]
    gm, anne, _ = await serve(live, played)
    answer = await find(live, anne, "embuscade")
    assert [each["seq"] for each in answer["found"]] == reveals[::-1]
    assert answer["found"][1]["line"].endswith("Maud lance 1d1+6 (embuscade) : 1 = 7")
    assert answer["struck"] == reveals[1:]
    assert len((await find(live, anne, "fait un jet secret"))["found"]) == 3
    assert [each["audience"] for each in (await find(live, gm, "cachée"))["found"]] == ["pour Maud"]


@ensureDeferred
async def test_a_message_has_its_inline_totals_wherever_a_page_ends(live, monkeypatch):
    played = Played()
    played.do(ANNE, "say", text="Je frappe [[ 1d1+2 ]], puis [[1d1-3]] !")
    played.do(ANNE, "say", text="Je frappe encore [[1d1]]", to=[GM])
    played.do(GM, "undo")
    gm, *_ = await serve(live, played)
    monkeypatch.setattr(search, "ENOUGH_FOUND", 1)
    for size in range(1, 7):
        monkeypatch.setattr(search_index, "PAGE", size)
        await live.store.write("DELETE FROM search_pages")
        assert len((await find(live, gm, "-2] 3],"))["found"]) == 1
        lines, answer = [], {"before": 2**53}
        while answer["before"]:
            answer = await find(live, gm, "frappe", before=answer["before"])
            lines += [each["line"] for each in answer["found"]]
        assert lines == [
            "Anne : Je frappe encore [1d1 = 1, annulé]",
            "Anne : Je frappe [1d1+2 = 3], puis [1d1-3 = -2] !",
        ]


@ensureDeferred
async def test_pages_run_from_the_latest_back_with_no_gap_or_repeat(live, monkeypatch):
    monkeypatch.setattr(search, "ENOUGH_FOUND", 2)
    _, (ana,) = await live.table("free", "Ana")
    player, wanted = await live.client(ana), (0, 1, 2, 3, 4, 14, 17)
    for number in range(19):
        await player.do("say", text=f"{'clé' if number in wanted else 'rien'} {number}")
    found, answer = [], {"before": 2**53}
    while answer["before"]:
        answer = await find(live, ana, "cle", before=answer["before"])
        found += [int(each["line"].split()[-1]) for each in answer["found"]]
    assert found == list(reversed(wanted))


async def lines_for(seat, text="", **filters):
    return [each.line async for each in clients.search(seat, text, language="fr", **filters)]


async def write_entry(gm, **content):
    await gm.do("write_entry", **content)
    return f"b{gm.seq}"


@ensureDeferred
async def test_an_entry_is_found_as_each_seat_has_it_now(serve, address):
    live = await serve(address)
    invitation, (ana, bob) = await live.table("free", "Ana", "Bob")
    gm, player = await live.client(invitation.gm), await live.client(ana)
    text = "Une **tour** penchée. %%Un dragon y dort.%% Voir [[Crypte|en bas]]."
    entry = await write_entry(gm, kind="place", title="Le Beffroi", text=text)
    revision = gm.seq
    await player.do("write_entry", title="Soupçons", text="La tour est creuse.")
    await player.do("add_note", text="Retourner au moulin")
    (found,) = [each async for each in clients.search(invitation.gm, "tour")]
    assert (found.kind, found.entry, found.private) == ("place", entry, True)
    assert await lines_for(ana, "tour", kind="note") == [
        "Retourner au moulin",
        "Soupçons — La tour est creuse.",
    ]
    assert await find(live, bob, "tour") == await find(live, bob, "lamproie")

    await gm.do("show_entry", entry=entry, to=[bob.id])
    assert await lines_for(bob, "beffroi") == ["Le Beffroi — Une tour penchée. Voir en bas."]
    assert await lines_for(bob, "dragon") == await lines_for(bob, "crypte") == []
    assert await lines_for(ana, "beffroi") == []
    assert len(await lines_for(invitation.gm, "beffroi dragon")) == 1
    await gm.do("write_entry", entry=entry, revision=revision, text="Une ruine.")
    assert await lines_for(bob, "tour") == await lines_for(invitation.gm, "tour") == []
    assert await lines_for(bob, "ruine") == ["Le Beffroi — Une ruine."]
    await gm.do("show_entry", entry=entry, to=[])
    assert await lines_for(bob, "beffroi") == await lines_for(bob, kind="binder") == []
    await gm.do("remove_entry", entry=entry)
    assert await lines_for(invitation.gm, "beffroi") == []


@ensureDeferred
async def test_a_message_is_found_by_its_latest_words(live):
    _, (ana, bob) = await live.table("free", "Ana", "Bob")
    player = await live.client(ana)
    await player.do("say", text="Je frape [[1d1]]")
    (first,) = (await find(live, bob, "frape"))["found"]
    for text in ("Je tape [[1d1]]", "Je frappe [[1d1]]"):
        await player.do("edit_message", seq=first["seq"], text=text)
    assert await lines_for(bob, "frape") == await lines_for(bob, "tape") == []
    (edited,) = (await find(live, bob, "ana frappe", evening=1))["found"]
    assert (edited["seq"], edited["line"]) == (first["seq"], "Ana : Je frappe [1d1 = 1] (modifié)")
    await player.do("retract_message", seq=first["seq"])
    assert await lines_for(bob, kind="message") == []
    assert len(await lines_for(bob, kind="roll")) == 1


@ensureDeferred
async def test_appearances_follow_a_name_and_tell_nothing_hidden(live):
    invitation, (ana,) = await live.table("sagas", "Ana")
    gm, player = await live.client(invitation.gm), await live.client(ana)
    scene = [{"command": "set_scene", "args": {"title": "Le Vieux Pont"}}]
    place = await write_entry(gm, kind="place", title="Le Vieux Pont", play=scene)
    await gm.do("sagas.make_creatures", name="Ogre", weapon="Massue", hidden=True)
    hidden = gm.view["characters"][-1]["id"]
    for filter_ in ("about", "who"):
        answers = [await find(live, ana, "", **{filter_: id_}) for id_ in (place, hidden, "c999")]
        assert answers == [answers[0]] * 3 and answers[0]["code"] == "not_a_choice"

    await gm.do("play_entry", entry=place, play=scene)
    await gm.do("show_entry", entry=place, everyone=True)
    await player.do("say", text="Rendez-vous au vieux  pont, et pas au vieux ponton.")
    await player.do("say", text="Le vieux ponton ? Orme le sait, c’est énorme.")
    await gm.do("say", text="Le vieux pont est piégé.", to=[invitation.gm.id])
    hers = await lines_for(ana, about=place)
    assert [line[:12] for line in hers] == ["Ana : Rendez", "L’arbitre mo", "Le Vieux Pon"]
    assert len(await lines_for(invitation.gm, about=place)) == 5

    await gm.do("sagas.add_creatures", name="Orme", weapon="Pique")
    orme = gm.view["characters"][-1]["id"]
    assert await lines_for(ana, who=orme) == ["Orme entre en scène."]
    await gm.do("say", text="Halte !", voice=orme)
    await player.do("say", text="C’est énorme.")
    assert len(await lines_for(ana, about=orme, kind="message")) == 2
    await gm.do("set_camp", character=orme, camp="bystander")
    await gm.do("change_character", character=orme, name="Frêne")
    assert await lines_for(ana, about=orme, kind="message") == ["Orme (GM) : Halte !"]
    assert "Frêne : Neutre." in await lines_for(ana, "frene", who=orme)
    assert "Orme entre en scène." in await lines_for(ana, about=orme)


@ensureDeferred
async def test_evenings_titles_are_listed_exported_and_found(live):
    played = Played()
    played.chat(10)
    played.wait(24)
    played.chat(10)
    played.wait(24)
    played.do(GM, "title_evening", title="Brouillon", seq=2)
    played.do(GM, "title_evening", title="Le *gué*", summary="- On passe.\n# Enfin", seq=5)
    gm, anne, _ = await serve(live, played)
    first, second = await clients.list_evenings(anne)
    assert (first.title, second.title) == ("Le *gué*", "")
    story = (await live.http("GET", "/api/chronicle?lang=fr", bearer=anne.token)).body.decode()
    assert "## Soirée 1 · Le \\*gué\\* · " in story
    assert "\n> \\- On passe.  \n> \\# Enfin\n" in story
    assert await lines_for(anne, "passe", evening=1) == ["Soirée 1 · Le *gué* — - On passe. Enfin"]
    assert await lines_for(anne, "passe", evening=2) == await lines_for(anne, "brouillon") == []
    assert len(await lines_for(gm, "réplique", evening=2, who=ANNE)) == 10
    assert (await find(live, anne, "x", evening=3))["code"] == "bad_message"


@ensureDeferred
async def test_a_sheet_is_found_as_it_is_now_by_those_who_may_read_it(live, monkeypatch):
    monkeypatch.setattr(search, "ENOUGH_FOUND", 1)
    invitation, (ana, bob) = await live.table("sagas", "Ana", "Bob")
    gm, player = await live.client(invitation.gm), await live.client(ana)
    await player.do("take_example", example=EXAMPLES[0].id)
    (hers,) = player.view["characters"]
    await gm.do("sagas.make_creatures", name="Ogre", weapon="Fléau", hidden=True)
    sheet = {"biography": "Née à Brumeval.", "inventory": [{"name": "Astrolabe", "count": 1}]}
    await player.do("propose_change", sheet=sheet)
    assert await lines_for(ana, "brumeval", kind="sheet") == []
    await gm.do("accept_proposal")

    found = [each async for each in clients.search(ana, "astrolabe")]
    assert [each.character for each in found] == [hers["id"], None]
    (line,) = await lines_for(invitation.gm, "NEE astrolabe", who=ana.id)
    assert line.startswith(hers["name"]) and "Née à Brumeval." in line
    assert await lines_for(ana, "astrolabe", kind="sheet", who=bob.id) == []
    assert len(await lines_for(invitation.gm, "ogre fleau", kind="sheet")) == 1
    assert len(await lines_for(bob, kind="sheet")) == 1
    assert await lines_for(bob, "fleau") == await lines_for(bob, "ogre") == []
    await gm.do("undo")
    assert await lines_for(ana, "astrolabe", kind="sheet") == []


@pytest.mark.parametrize("game", ["guild", "gold", "tarot"])
@ensureDeferred
async def test_every_game_s_sheets_are_searched(live, game):
    _, (ana,) = await live.table(game, "Ana")
    example = LIBRARY.games[game].sheet_format.examples[0]
    await (await live.client(ana)).do("take_example", example=example.id)
    (line,) = await lines_for(ana, example.name, kind="sheet")
    assert line.startswith(f"{example.name} — ")
