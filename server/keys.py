"""The server's secrets, and the credentials that it hands out."""

import hmac
from base64 import urlsafe_b64encode

from tablee.clients.shared.links import without_debris
from tablee.events.hashing import tagged_hash
from tablee.events.signing import Signer
from tablee.games.contract.vault import Entropy

from .store import Store

INVITE_HOLDER = "invite"
"""The holder of a campaign's invite, among credentials whose other holders are seat ids."""


def new_token(entropy: Entropy, size: int = 24) -> str:
    return _as_text(entropy(size))


def credential_hash(credential: str) -> bytes:
    return tagged_hash(b"tablee.credential", credential.encode(errors="replace"))


class Keys:
    """A store's keys. Invites and the admin key derive from `master`, to be shown again."""

    def __init__(self, master: bytes, signing_seed: bytes, admin_key: str | None) -> None:
        self._master = master
        self.signer = Signer(signing_seed)
        self.push_seed = hmac.digest(master, b"web push", "sha256")
        self.admin_key = admin_key or self._derive("admin")

    @classmethod
    async def kept_in(cls, store: Store, entropy: Entropy, admin_key: str | None) -> "Keys":
        master = await store.setting("master", entropy(32))
        return cls(master, await store.setting("signing", entropy(32)), admin_key)

    def invite(self, campaign: str, generation: int) -> str:
        return self._derive(f"invite {campaign} {generation}")

    def is_admin(self, key: str) -> bool:
        wanted, readings = credential_hash(self.admin_key), (key, without_debris(key, "key"))
        return any(hmac.compare_digest(credential_hash(each), wanted) for each in readings)

    def _derive(self, purpose: str) -> str:
        return _as_text(hmac.digest(self._master, purpose.encode(), "sha256")[:18])


def _as_text(secret: bytes) -> str:
    return urlsafe_b64encode(secret).decode().rstrip("=")
