"""Adventures in and out of a binder, and those that our games ship."""

from io import BytesIO
from unicodedata import normalize
from zipfile import ZipFile

import pytest
from PIL import Image
from pytest_twisted import ensureDeferred

from support.live import ADMIN_KEY
from support.photos import saved
from support.zips import unicode_name, zipped
from tablee import clients
from tablee.clients.installed import installed_library
from tablee.games import Refusal
from tablee.games.testing import Bench
from tablee.server.transfer.adventures import reading, unzip

RED, BLUE = (saved(Image.new("RGB", (8, 8), colour), "PNG") for colour in ("red", "blue"))
INN = """---
type: Lieu
aliases: [Le Chaudron]
tags: [ville]
---
Voir [[PNJ/Éloïse#Passé|la patronne]] et [[Éloïse]].
![[plan été.png|300]] ![vue](../Images/vue%20du%20pont.png)
%%Elle ment.%%"""
VAULT = {
    "Lieux/À l'Auberge.md": INN,
    "Lieux/Éloïse.md": "Une barque. ![[plan été.png]] ![[règles.pdf]]",
    "Lieux/plan été.png": RED,
    "PNJ/Éloïse.md": "Vit au [[le chaudron]]. ![[plan été.png]]",
    "PNJ/plan été.png": BLUE,
    "Images/vue du pont.png": BLUE,
    "Modèle.md": "---\ndate: {{date}}\n---\n",
    "règles.pdf": b"%PDF-1.7",
    ".obsidian/app.json": "{}",
    ".trash/Vieux.md": "Jeté",
}


def read(content, name=""):
    bench = Bench(installed_library().games["sagas"])
    found = reading.read(bench.scene(bench.gm), BytesIO(content), name)
    notes = [(it.entry, {k: file.read() for k, file in it.pictures.items()}) for it in found.notes]
    return notes, found.left_out


def renamed(rename, recode=lambda text: text):
    return {rename(k): recode(v) if isinstance(v, str) else v for k, v in VAULT.items()}


def test_a_vault_is_read_as_obsidian_shows_it():
    (inn, boat, woman, template), left_out = read(zipped(VAULT, flags=0x800))
    assert (inn[0].kind, inn[0].title, inn[0].folder) == ("place", "À l'Auberge", "Lieux")
    assert inn[0].aliases == ["Le Chaudron"]
    assert inn[0].text == "%%\ntags:\n- ville\n%%\n\n" + INN.split("---\n")[2]
    assert inn[1] == {"plan été.png": RED, "../Images/vue du pont.png": BLUE}
    assert (boat[1], woman[1]) == ({"plan été.png": RED}, {"plan été.png": BLUE})
    assert "{{date}}" in template[0].text
    assert left_out == ["règles.pdf"]


MAC = renamed(lambda path: normalize("NFD", f"Mon coffre/{path}")) | {
    "Mon coffre/": b"",
    "Mon coffre/.DS_Store": b"\0",
    "__MACOSX/Mon coffre/._Modèle.md": b"\0\5\x16\7",
}
WINDOWS = renamed(
    lambda path: f"Coffre/{path}".replace("/", "\\"),
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(zipped(MAC), id="Finder"),
        pytest.param(zipped(WINDOWS, "cp850"), id="Explorer"),
        pytest.param(zipped(WINDOWS, "cp1252"), id="ANSI names"),
        pytest.param(zipped(WINDOWS, "cp850", method=9), id="Deflate64"),
        pytest.param(zipped(VAULT, "ascii", extra=unicode_name), id="7-Zip"),
        pytest.param(zipped(renamed(lambda path: f"./Jeux/Coffre/{path}")), id="deep"),
        pytest.param(zipped(renamed(str, lambda text: text.encode("utf-16"))), id="UTF-16"),
    ],
)
def test_it_is_the_same_however_it_was_zipped(content):
    assert read(content) == read(zipped(VAULT, flags=0x800))


def test_one_file_is_named_by_its_properties_its_name_or_its_first_line():
    def title(text, name=""):
        return read(text.encode(), name)[0][0][0].title

    assert title("%%Secret%%\n# Le gué\nTexte") == "Le gué"
    assert title("# Le gué", "Acte 1.md") == "Acte 1"
    assert title("---\ntitle: 1984\n---\n", "Acte 1.md") == "1984"


ALIASES = "---\na: &a [x, x]\nplay: [{command: say, args: {a: *a}}]\n---\n"
TOO_MANY = "---\nplay:\n- command: sagas.add_creatures\n  args: {name: Rat, count: 99}\n---\n"
BAD = {
    "file_empty": b"",
    "not_an_adventure": RED,
    "adventure_empty": zipped({"carte.png": RED}),
    "zip_damaged": zipped(VAULT)[:-40],
    "zip_damaged, false size": zipped({"a.md": "a" * 10**6}, size=10),
    "zip_damaged, false size in Deflate64": zipped({"a.md": "a" * 10**6}, size=10, method=9),
    "zip_encrypted": zipped(VAULT, flags=1),
    "zip_method": zipped(VAULT, method=14),
    "zip_unpacks_too_large": zipped({"a.md": "a"}, size=unzip.MOST_UNPACKED + 1),
    "too_long": zipped({"a.md": "a" * 2 * 10**6}),
    "not_markdown": zipped({"a.md": b"\0\1\2"}),
    "bad_front_matter": ALIASES.encode(),
    "out_of_range": TOO_MANY.encode(),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal) as refused:
        read(BAD[cause])
    assert refused.value.code == cause.partition(",")[0]


async def binder_of(live, seat):
    """By path, each entry in full."""
    rows = (await live.http("GET", "/api/binder", bearer=seat.token)).json["entries"]
    entries = [
        (await live.http("GET", f"/api/binder/{it['id']}", bearer=seat.token)).json for it in rows
    ]
    return {f"{it['folder']}/{it['title']}": it for it in entries if not it.get("removed")}


async def gist(live, seat):
    """A binder without its ids: links by path, and whether each picture is red."""
    binder, gists = await binder_of(live, seat), {}
    paths = {it["id"]: path for path, it in binder.items()}
    for path, it in binder.items():
        is_red = {}
        for name, seq in it["pictures"].items():
            picture = await live.http("GET", f"/api/pictures/{seq}", bearer=seat.token)
            is_red[name] = Image.open(BytesIO(picture.body)).getpixel((0, 0))[0] > 200
        links = {name: paths[id_] for name, id_ in it["links"].items()}
        gists[path] = (it["kind"], it["text"], it["play"], links, is_red)
    return gists


@ensureDeferred
async def test_a_binder_moves_whole_with_no_seat_history_or_personal_note(live):
    first, (ana,) = await live.table("sagas", "Anastasie")
    gm, player = await live.client(first.gm), await live.client(ana)
    done = await clients.import_adventure(
        first.gm, zipped(MAC | {"Mon coffre/a.md": "![[a.png]]", "Mon coffre/a.png": b"?"})
    )
    assert done == {"entries": 5, "added": 5, "namesakes": 0, "left_out": ["a.png", "règles.pdf"]}
    assert await binder_of(live, ana) == {}
    assert "loïse".encode() not in await clients.export_archive(ana)
    links = (await gist(live, first.gm))["Lieux/À l'Auberge"][3]
    assert links == {"PNJ/Éloïse#Passé": "PNJ/Éloïse", "Éloïse": "Lieux/Éloïse"}

    play = [{"command": "set_scene", "args": {"title": "no", "text": "a:\n---\n 012"}}]
    await gm.do("write_entry", title="CON: qui ?", folder=".a/b.", text="---\na: b\n---", play=play)
    seq = await gm.do("write_entry", title="Brouillon", text="Brouillon")
    await gm.do("write_entry", entry=f"b{seq}", revision=seq, title="modèle", text="[[CON: qui ?]]")
    before = await gist(live, first.gm)
    await gm.do("write_entry", title="Intime", own=True)
    await player.do("write_entry", title="Intime")
    await gm.do("remove_entry", entry=f"b{await gm.do('write_entry', title='Brouillon')}")
    exported = await clients.export_adventure(first.gm)
    with ZipFile(BytesIO(exported)) as archive:
        whole = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    assert not any(word in whole for word in (b"Anastasie", b"Intime", b"Brouillon", b": qui ?.md"))

    second, _ = await live.table("guild")
    await clients.import_adventure(second.gm, exported)
    assert await gist(live, second.gm) == before
    assert (await clients.import_adventure(first.gm, exported))["added"] == 0
    for method in ("GET", "POST"):
        assert (await live.http(method, "/api/adventures", b"# a", ana.token)).status == 403


@ensureDeferred
async def test_a_second_import_adds_only_what_is_new_and_a_refused_one_nothing(live, tmp_path):
    table, _ = await live.table("sagas")
    gm, folder = await live.client(table.gm), tmp_path / "coffre"
    folder.mkdir()
    for name in "ab":
        (folder / f"{name}.md").write_text("Premier jet")
    await clients.import_adventure(table.gm, folder)
    edited = (await binder_of(live, table.gm))["/a"]
    await gm.do(
        "write_entry", entry=edited["id"], revision=edited["revision"], title="A2", text="Mieux"
    )
    (folder / "b.md").write_text("Second jet")
    (folder / "c.md").write_text(TOO_MANY)
    events = live.count_events()
    with pytest.raises(clients.Refused, match="“c.md”. “Number” runs from 1 to 12"):
        await clients.import_adventure(table.gm, folder)
    assert live.count_events() == events
    (folder / "c.md").unlink()
    done = await clients.import_adventure(table.gm, folder)
    assert done == {"entries": 2, "added": 1, "namesakes": 1, "left_out": []}
    assert (await binder_of(live, table.gm))["/A2"]["text"] == "Mieux"


SHIPPED = [
    (game.name, it.id) for game in installed_library().games.values() for it in game.adventures
]


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize(("game", "adventure"), SHIPPED)
@ensureDeferred
async def test_every_entry_of_our_adventures_is_played_and_shown(live, game, adventure, language):
    table = await clients.create_campaign(
        live.url, ADMIN_KEY, "Ce soir", game, adventure=adventure, language=language
    )
    gm, seat = await live.client(table.gm), await clients.join(table.url, "Ana")
    example = installed_library().games[game].sheet_format.examples[0].id
    await (await live.client(seat)).do("take_example", example=example)
    if game == "guild":
        await gm.do("guild.found", name="Les Lanternes", motto="En avant")
    binder = await binder_of(live, table.gm)
    assert {"scene", "handout", "clock"} < {it["kind"] for it in binder.values()}
    assert ("/À lire d’abord" in binder) == (language == "fr")
    for entry in binder.values():
        assert len(entry["links"]) == len({it.target for it in reading.references(entry["text"])})
        assert entry["play"] or entry["kind"] not in ("scene", "encounter", "trial", "clock")
        if entry["play"]:
            await gm.do("play_entry", entry=entry["id"], play=entry["play"])
        if entry["kind"] == "trial":
            await gm.do("guild.cancel_trial")
        await gm.do("show_entry", entry=entry["id"], everyone=True)
    assert all(
        it["text"] and "%%" not in it["text"] for it in (await binder_of(live, seat)).values()
    )
    report = clients.verify_archive(BytesIO(await clients.export_archive(table.gm, full=True)))
    assert not (report.unchecked or report.differences)


@ensureDeferred
async def test_an_unknown_adventure_creates_no_campaign(live):
    with pytest.raises(clients.Refused, match="salt"):
        await clients.create_campaign(live.url, ADMIN_KEY, "Ce soir", "guild", adventure="salt")
    assert live.count_events() == 0
