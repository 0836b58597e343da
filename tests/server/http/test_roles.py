"""Generated over every game, command, route and role: each checks who asks, and from where."""

import re
from random import Random

import pytest
from pytest_twisted import ensureDeferred

from support.games import EVERY_GAME
from support.limits import limited
from support.live import ADMIN_KEY
from support.random_play import answers, pick
from tablee.clients import Seat, add_gm_link, revoke_gm_link
from tablee.clients.installed import installed_library
from tablee.games import Refusal
from tablee.games.engine.referee import Request
from tablee.games.testing import Bench
from tablee.server.http.routes import Api

LIBRARY = installed_library()
ROLES = ("gm", "player", "spectator")
SPECTATORS_MAY = {"say", "edit_message", "retract_message", "pause", "resume"}
# Any route that is not listed here must ask for a seat's token.
OPEN = {"/healthz", "/api/games", "/api/texts", "/api/codes/use", "/api/cookie/<int:_port>/seats"}
OPEN |= {"/api/definitions/schema.json", "/api/definitions/starters/<name>"}
BY_INVITE = {"/api/invite", "/api/join", "/api/claims"}
FOR_GM_LINKS = {"/api/campaigns", "/api/demos", "/api/import", "/api/host"}
FOR_GM_LINKS |= {"/api/campaigns/<id_>", "/api/campaigns/<id_>/link", "/api/campaigns/<id_>/fork"}
FOR_ADMIN = FOR_GM_LINKS | {"/metrics", "/api/gms", "/api/gms/<gm>", "/api/gms/<gm>/link"}
FOR_GM = {"/api/export/full", "/api/export/table", "/api/seats/<seat>/link"}
NOT_TYPED = ("picture", "pictures", "sheet", "prepared", "entries", "map")
FOR_GM |= {"/api/hooks", "/api/hooks/<hook>"}
FOR_GM |= {"/api/definitions/check", "/api/definitions/read"}


def filled(offer, random):
    fields = [each for each in offer["fields"] if each["kind"] not in NOT_TYPED]
    return offer["args"] | answers(fields, random)


async def full_table(live, game, name):
    """A raw socket for each role."""
    body = {"name": name, "game": game, "luck": True, "gm_name": name}
    admitted = [(await live.http("POST", "/api/campaigns", body, ADMIN_KEY)).json]
    for role in ROLES[1:]:
        body = {"invite": admitted[0]["invite"], "name": f"{name} {role}", "role": role}
        admitted.append((await live.http("POST", "/api/join", body)).json)
    seats = [Seat(live.url, each["token"], each["seat"], each["campaign"]) for each in admitted]
    return {role: await live.raw(seat) for role, seat in zip(ROLES, seats, strict=True)}


@pytest.mark.parametrize("game", EVERY_GAME)
@ensureDeferred
async def test_every_command_checks_its_senders_role_and_campaign(live, game):
    ours, theirs = await full_table(live, game, "Ici"), await full_table(live, game, "Ailleurs")
    commands, events = LIBRARY.rulebook(game, ["luck"]).commands, live.count_events()
    assert {name for name in commands if "spectator" in commands[name].roles} <= SPECTATORS_MAY
    claim = {"seat": "s1", "role": "gm", "token": theirs["gm"].seat.token}
    claim["campaign"] = theirs["gm"].seat.campaign
    for role, sender in ours.items():
        barred = [name for name, command in commands.items() if role not in command.roles]
        for id in [sender.start(name, **claim) for name in barred]:
            assert (await sender.answer(id))["code"] == "forbidden"
    assert live.count_events() == events

    await theirs["gm"].sync()
    untouched, random = theirs["gm"].seqs, Random(0)
    for role, sender in reversed(ours.items()):
        for offer in [each for each in theirs[role].view["offers"] if "blocked" not in each]:
            args = filled(offer, random)
            await sender.answer(sender.start(offer["command"], args, **claim))
    await theirs["gm"].sync()
    assert theirs["gm"].seqs == untouched and live.count_events() > events


@pytest.mark.parametrize("game", EVERY_GAME)
def test_what_one_seat_is_offered_is_refused_to_those_that_are_not(game):
    bench, random, refused = Bench(LIBRARY.games[game], *LIBRARY.addons.values()), Random(1), 0
    seats = [bench.gm, bench.join("Anne"), bench.join("Bruno")]
    everyone = [*seats, bench.join("Chloé", "spectator")]
    for _ in range(40):
        offered = {seat: bench.offers(seat) for seat in everyone}
        assert not any(each.get("override") for seat in everyone[1:] for each in offered[seat])
        for owner in seats:
            for offer in random.sample(offered[owner], min(5, len(offered[owner]))):
                args = filled(offer, random)
                for other in everyone:
                    if not any(
                        each["command"] == offer["command"] and each["args"].items() <= args.items()
                        for each in offered[other]
                    ):
                        request = Request(other, offer["command"], args)
                        with pytest.raises(Refusal):
                            bench._referee.perform(bench.state, bench._private, request)
                        refused += 1
        seat, command, args = pick(bench, seats, random)
        if command not in ("remove_seat", "change_role"):
            bench.do(seat, command, **args)
    assert refused > 100


def routes(campaign):
    """Each route's method, pattern, and an address that names the campaign wherever it can."""
    for rule in Api.app.url_map.iter_rules():
        path = rule.rule.replace("<id_>", campaign).replace("<seat>", "s2")
        for method in (rule.methods or {"GET"}) - {"HEAD"}:
            yield method, rule.rule, re.sub(r"<.+?>", "1", path)


@ensureDeferred
async def test_every_route_checks_its_callers_role_and_campaign(live):
    await limited(live, scale=0)
    ours, theirs = await full_table(live, "free", "Ici"), await full_table(live, "free", "Ailleurs")
    gone = await live.http("POST", "/api/join", {"invite": ours["gm"].view["invite"], "name": "X"})
    await ours["gm"].do("remove_seat", {"seat": gone.json["seat"]})
    tokens = {role: socket.seat.token for role, socket in ours.items()}
    bearers = tokens | {"nobody": None, "removed": gone.json["token"], "admin": ADMIN_KEY}
    link, revoked = [await add_gm_link(live.url, ADMIN_KEY, name) for name in ("Maud", "Noé")]
    await revoke_gm_link(live.url, ADMIN_KEY, revoked.id)
    bearers |= {"GM link": link.key, "revoked": revoked.key}
    bearers["invited"] = ours["gm"].view["invite"]
    campaign, events = theirs["gm"].seat.campaign, live.count_events()
    everything = list(routes(campaign))
    assert {pattern for _, pattern, _ in everything} >= OPEN | BY_INVITE | FOR_ADMIN | FOR_GM
    guarded = [each for each in everything if each[1] not in OPEN]

    for method, pattern, path in guarded:
        allowed = {"gm"} if pattern in FOR_GM else set(ROLES)
        allowed = (
            {"admin"} if pattern in FOR_ADMIN else {"invited"} if pattern in BY_INVITE else allowed
        )
        allowed |= {"GM link"} if pattern in FOR_GM_LINKS else set()
        for who in sorted(bearers.keys() - allowed):
            body = {"invite": bearers[who] or "none", "name": "X", "game": "free"}
            answer = await live.http(method, path, body, bearers[who])
            assert answer.status in (401, 403), (method, path, who, answer.body)
    assert live.count_events() == events

    await theirs["gm"].sync()
    untouched = theirs["gm"].seqs
    # An adventure would take the body for a note, which its export then rightly gives back.
    guarded.remove(("POST", "/api/adventures", "/api/adventures"))
    for role in reversed(ROLES):
        for method, _, path in guarded:
            for query in ("", f"?campaign={campaign}&seat=s1&as=s1&q=Ailleurs"):
                answer = await live.http(method, path + query, {"campaign": campaign}, tokens[role])
                assert answer.status < 500, (method, path, role, answer.body)
                assert b"Ailleurs" not in answer.body and campaign.encode() not in answer.body
    await theirs["gm"].sync()
    assert theirs["gm"].seqs == untouched
