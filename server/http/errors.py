"""How a refusal is answered over HTTP: its status, and its body of `{code, message}`."""

from tablee.games import Refusal, Texts
from tablee.games.engine.rulebook import explain

from .texts import TEXTS

_STATUS = {
    401: ("bad_token", "bad_admin_key", "seat_removed"),
    403: ("forbidden", "bad_invite", "bad_code", "bad_origin"),
    404: (
        "unknown_campaign",
        "unknown_seat",
        "unknown_hook",
        "unknown_gm",
        "unknown_picture",
        "unknown_entry",
        "unknown_map",
        "no_sheet",
    ),
    408: ("too_slow",),
    409: ("table_full", "too_many_claims"),
    410: ("push_gone",),
    413: ("too_large",),
    429: (
        "rate_limited",
        "too_many_guesses",
        "too_many_connections",
        "verify_busy",
    ),
    500: ("campaign_damaged", "internal_error", "picture_failed", "server_failed"),
    503: ("server_busy", "unavailable"),
    507: (
        "storage_full",
        "campaign_quota",
        "seat_quota",
        "map_quota",
        "table_too_large",
        "gm_campaigns",
        "gm_quota",
    ),
}
_AT_TABLE = frozenset(
    (
        "forbidden",
        "unknown_picture",
        "unknown_entry",
        "unknown_map",
        "no_sheet",
        "internal_error",
        "picture_failed",
    )
).union(_STATUS[507])


def status_of(refusal: Refusal, *, at_table: bool = False) -> int:
    """400 unless the code is listed. `at_table` is for a picture or sheet route that has accepted
    the token: there, most codes give 400, such as that of a seat removed during its upload."""
    if at_table and refusal.code not in _AT_TABLE:
        return 400
    return next((status for status, codes in _STATUS.items() if refusal.code in codes), 400)


def error_body(refusal: Refusal, language: str, texts: Texts = TEXTS) -> dict[str, str]:
    return {"code": refusal.code, "message": explain(refusal, language, texts)}
