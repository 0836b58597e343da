"""Plays any game from its offers alone, with valid answers picked at random."""

from tablee.clients.bots.bot import FOR_PEOPLE

WORDS = ("lanterne", "corde x2", "Éloïse d’Œuf", "<b>gobelin</b>", "épée")
FORMULAS = ("2d6+1", "1d20 avantage", "4d6k3", "3dF", "2d6!")


def answers(fields, rng):
    given = {}
    for field in fields:
        may_be_left_out = field.get("optional") or "default" in field
        if not may_be_left_out or rng.random() < 0.5:
            given[field["name"]] = _answer(field, rng)
    return given


def _answer(field, rng):
    if "examples" in field:
        return rng.choice(field["examples"])
    values = [option["value"] for option in field.get("options", ())]
    match field["kind"]:
        case "text":
            return rng.choice(FORMULAS if field["name"] == "expr" else WORDS)
        case "number":
            return rng.randint(field["least"], min(field["most"], field["least"] + 6))
        case "flag":
            return rng.random() < 0.5
        case "choice":
            return rng.choice(values)
        case "choices":
            return rng.sample(values, rng.randint(field["least"], field["most"]))
        case "order":
            return rng.sample(values, len(values))
        case "rows":
            count = rng.randint(field["least"], field["most"])
            return [answers(field["fields"], rng) for _ in range(count)]
    raise AssertionError(f"unknown kind of field: {field}")


def pick(bench, seats, rng):
    """A seat, a command and its arguments. Moves of play are likelier than housekeeping."""
    seat = rng.choice(seats)
    offers = bench.offers(seat)
    offer = rng.choices(offers, [_weight(offer) for offer in offers])[0]
    args = {} if offer["command"] == "undo" else answers(offer["fields"], rng)
    return seat, offer["command"], offer["args"] | args


def _weight(offer):
    if offer["place"] == "past" or offer["command"] in FOR_PEOPLE:
        return 0
    if offer["command"] in ("remove_seat", "retire_character", "step_away"):
        return 0.02
    if offer["place"] == "own":
        return 0.2
    return (8 if offer["place"] == "play" else 1) * (0.3 if offer.get("override") else 1)
