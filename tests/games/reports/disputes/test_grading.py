"""A roll's file has the grade that a check of the whole log gives, and shows what was signed."""

import json
from types import SimpleNamespace

import pytest
from attrs import evolve
from click.testing import CliRunner
from pytest_twisted import ensureDeferred

from support.disputes import Reader
from support.live import ADMIN_KEY
from support.logs import ANNE, BRUNO, GM, NONCE, SHARES, Log, read_archive, rechained, with_body
from support.waiting import soon
from tablee.clients import Bot, create_campaign, export_archive, join, roll_file
from tablee.clients.http.api import Api
from tablee.clients.installed import installed_die_sizes, installed_library
from tablee.clients.proofs.signing import Signing
from tablee.events.audit.log import Auditor
from tablee.events.audit.roster import Roster
from tablee.events.audit.signatures import Signatures
from tablee.events.dice import Mark, Signed, Witness, hash_nonce
from tablee.events.requests import hash_asked, hash_request, request_bytes, request_statement
from tablee.events.signing import Signer
from tablee.games import LogEntry
from tablee.games.engine.referee import Request
from tablee.games.free_rolls import FreeRolls
from tablee.projections.table import LANES, ROSTER
from tablee.server.cli import main
from tablee.server.cli.archive_source import folded


@pytest.fixture
def table(live, tmp_path):
    async def device(seat, name):
        (tmp_path / name).mkdir()
        return await live.client(seat, receipts=tmp_path / name / "receipts.json")

    async def table(game, players=2):
        invitation = await create_campaign(live.url, ADMIN_KEY, "Les Marais", game)
        names = "Anne", "Bruno", "Chloé"
        seats = [invitation.gm, *[await join(invitation.url, name) for name in names[:players]]]
        return seats, [await device(seat, seat.id) for seat in seats[:3]], device

    return table


def log_of(archive):
    _, records = read_archive(archive)
    end = folded(installed_library(), records)
    return SimpleNamespace(records=records, state=end.state, rulebook=end.rulebook)


def verdicts_of(records):
    auditor = Auditor(installed_die_sizes(), whole=True)
    signatures, found = Signatures(Roster(), FreeRolls()), {}
    for record in records:
        proof = auditor.check(record)
        if verdict := signatures.check(record, auditor.body, proof):
            found[record.seq] = verdict.proof, verdict.signed
    return found


def worst_of_command(verdicts, records, seq):
    """A file takes the first doubt of its command, such as a later draw's from a new shuffle."""
    step = LogEntry.of(records[seq - 1]).step
    own = (each for at, each in verdicts.items() if LogEntry.of(records[at - 1]).step == step)
    return next((each for each in own if each[0] != "proven"), verdicts[seq])


def standing(file):
    return file["proof"]["grade"], file["proof"]["signed"]


def audit(archive, seq, *options):
    return CliRunner().invoke(main, ["audit", "-", str(seq), *options], archive).stdout


@ensureDeferred
async def test_each_grade_is_the_same_online_in_an_archive_and_in_the_whole_log(
    live, table, monkeypatch
):
    seats, (gm, anne, bruno), device = await table("free", 3)
    sign, places = Signing.sign_request, []

    def note_where_she_is(self, roll, nonce, asked, *place, **more):
        places.append(place)
        return sign(self, roll, nonce, asked, *place, **more)

    monkeypatch.setattr(Signing, "sign_request", note_where_she_is)
    plain = await anne.do("roll", expr="2 dés 6 + 1 # Fouille")
    with monkeypatch.context() as patch:
        patch.setattr(
            Signing, "sign_request", lambda *given, **more: sign(*given[:4], *places[0], **more)
        )
        for _ in range(3):
            await bruno.do("say", text="Encore")
        late = await anne.do("roll", expr="1d6")
    witnessed = await gm.do("roll", expr="1d20")
    sealed, secret = [await anne.do("roll", expr=expr, mode="gm") for expr in ("1d4", "1d8")]
    reveal = await gm.do("reveal", seq=secret)
    unsigned = await (await live.client(seats[1])).do("roll", expr="1d6")
    new_key = await (await device(seats[1], "phone")).do("roll", expr="1d6")
    keyless = await (await live.client(seats[3])).do("roll", expr="1d6")

    expected = {
        plain: ("proven", True),
        late: ("second_try", True),
        witnessed: ("proven", True),
        sealed: ("sealed", True),
        secret: ("proven", True),
        unsigned: ("unsigned", False),
        new_key: ("new_key", True),
        keyless: ("proven", False),
    }
    archive = await export_archive(seats[2])
    whole = verdicts_of(read_archive(archive)[1])
    assert {seq: whole[reveal if seq == secret else seq] for seq in expected} == expected
    files = {seq: await roll_file(seats[2], seq) for seq in expected}
    assert {seq: standing(file) for seq, file in files.items()} == expected
    assert {seq: json.loads(audit(archive, seq, "--json")) for seq in expected} == files

    args = {"expr": "2 dés 6 + 1 # Fouille", "mode": "public"}
    assert files[plain]["proof"]["request"] == {"command": "roll", "args": args}
    assert files[plain]["proof"]["key"] == anne.key.fingerprint
    assert files[secret]["proof"]["request"]["args"] == {"expr": "1d8", "mode": "gm"}
    assert (files[sealed]["proof"]["request"], files[sealed]["dice"]) == (None, [])
    assert f"(key {anne.key.fingerprint})" in audit(archive, plain)
    assert args["expr"] in files[plain]["signature"]
    assert "not shown to you" in audit(archive, sealed)
    assert "Request not signed" in audit(archive, keyless)


@ensureDeferred
async def test_a_roll_that_is_not_what_was_signed_fails(table):
    seats, (_, anne, _), _ = await table("free")
    seq = await anne.do("roll", expr="1d6 # Fouille")
    log = log_of(await export_archive(seats[2]))
    log.records = rechained(with_body(log.records, seq, lambda body: body["data"].pop("label")))
    file = Reader(log).file(seq)
    assert (*standing(file), file["signature"]) == ("failed", False, None)
    assert "not the formula that was signed" in file["proof"]["text"]


@ensureDeferred
async def test_a_client_works_out_for_itself_what_was_signed(table, monkeypatch):
    seats, (_, anne, _), _ = await table("free")
    seq, fetch = await anne.do("roll", expr="1d6"), Api.json

    async def lie(*given, **options):
        file = await fetch(*given, **options)
        file["proof"]["request"]["args"]["expr"] = file["signature"] = "1d6+5"
        return file | changes

    monkeypatch.setattr(Api, "json", lie)
    changes = {}
    assert "1d6+5" not in json.dumps(await roll_file(seats[2], seq))
    changes = {"roster": (await roll_file(seats[2], seq))["roster"][1:]}
    assert standing(await roll_file(seats[2], seq)) == ("failed", False)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["guild", "gold", "sagas", "tarot"])
@ensureDeferred
async def test_a_games_rolls_have_the_grades_of_the_whole_log(table, game):
    seats, clients, _ = await table(game)
    bot = Bot(1)
    for turn in range(90):
        if move := bot.play(clients[turn % 3].view["offers"]):
            seq = await clients[turn % 3].do(move.command, **move.args)
            for each in clients:
                await soon(each.until(lambda each=each, seq=seq: each.seq >= seq))
                await soon(each._ask({"t": "rehearse", "command": "say", "args": {"text": "?"}}))
    log = log_of(await export_archive(seats[2]))
    whole, reader = verdicts_of(log.records), Reader(log, "s3")
    files = {seq: reader.file(seq) for seq in whole if log.records[seq - 1].mark}
    expected = {seq: worst_of_command(whole, log.records, seq) for seq in files}
    assert {seq: standing(file) for seq, file in files.items()} == expected
    requests = [file["proof"]["request"] for file in files.values()]
    assert any(each and each["command"].startswith(game) for each in requests)


def intend_a_signed_roll(log, signer):
    state, args = log.state, {"expr": "1d4", "mode": "public"}
    spent, exact = state[LANES].commitments[GM], request_bytes("roll", args, None, b"salt")
    place = state.seq, state.head, state[ROSTER].digest_at(state.seq)
    signed = Signed(signer.key, *place, hash_asked(NONCE, hash_request(exact), None), False, b"")
    statement = request_statement(Mark(GM, spent, hash_nonce(NONCE), True), signed)
    signed = evolve(signed, signature=signer.sign(statement))
    request = Request(GM, "roll", args, nonce=NONCE, commitment=spent, signed=signed, exact=exact)
    promised = [Witness(ANNE, hash_nonce(SHARES[ANNE]))]
    log.adopt(log.referee.perform(state, log.private, request, promised))


def test_a_gms_roll_is_doubted_long_after_one_that_was_dropped():
    log, signer = Log(), Signer(bytes(32))
    log.adopt(log.referee.enrol(log.state, GM, signer.key, None, None))
    intend_a_signed_roll(log, signer)
    log.adopt(log.referee.drop(log.state, {}))
    rolls = []
    for _ in range(2):
        for number in range(150):
            log.do(BRUNO, "say", text=str(number))
        intend_a_signed_roll(log, signer)
        rolls.append(log.resolve(ANNE))
    files, whole = [Reader(log).file(seq) for seq in rolls], verdicts_of(log.records)
    assert [standing(file) for file in files] == [whole[seq] for seq in rolls]
    assert [file["proof"]["grade"] for file in files] == ["second_try", "proven"]
    assert files[1]["proof"]["stretch"]["since"] == rolls[1] - 2


def test_a_wrong_sum_fails_its_own_roll_and_not_the_next():
    log = Log()
    wrong, right = (log.do(ANNE, "roll", expr="1d6+2") for _ in range(2))
    records = with_body(log.records, wrong, lambda body: body["data"].update(total=-9))
    log.records = rechained(records)
    grades = [Reader(log).file(seq)["proof"]["grade"] for seq in (wrong, right)]
    assert grades == ["failed", "proven"]
