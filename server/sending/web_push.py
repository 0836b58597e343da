"""A Web Push request: its encryption (RFC 8291) and the server's signature (VAPID, RFC 8292)."""

import json
from base64 import urlsafe_b64encode
from functools import lru_cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tablee.server.keys import Keys

_CURVE = ec.SECP256R1()
_RECORD_BYTES = 4096
_SIGNED_EVERY = 6 * 3600
"""In seconds. Apple refuses a token that is made again more often than hourly."""


def browser_key(point: bytes) -> ec.EllipticCurvePublicKey:
    """Raises `ValueError` unless it is a point of P-256."""
    return ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)


def server_key(keys: Keys) -> str:
    """The `applicationServerKey` that browsers subscribe with."""
    return _text(_point(_signing_key(keys.push_seed)))


def encrypted(message: bytes, public_key: bytes, auth: bytes, salt: bytes) -> bytes:
    own = ec.generate_private_key(_CURVE)
    point, shared = _point(own), own.exchange(ec.ECDH(), browser_key(public_key))
    material = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + public_key + point).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    header = salt + _RECORD_BYTES.to_bytes(4) + bytes([len(point)]) + point
    # The byte 2 ends the last record.
    return header + AESGCM(key).encrypt(nonce, message + b"\2", None)


def authorization(keys: Keys, audience: str, contact: str, now: int) -> str:
    expiry = (now // 1000 // _SIGNED_EVERY + 2) * _SIGNED_EVERY
    return f"vapid t={_token(keys.push_seed, audience, contact, expiry)}, k={server_key(keys)}"


@lru_cache(maxsize=256)
def _token(seed: bytes, audience: str, contact: str, expiry: int) -> str:
    parts = {"typ": "JWT", "alg": "ES256"}, {"aud": audience, "exp": expiry, "sub": contact}
    signed = ".".join(_text(json.dumps(each, separators=(",", ":")).encode()) for each in parts)
    r, s = decode_dss_signature(_signing_key(seed).sign(signed.encode(), ec.ECDSA(SHA256())))
    return f"{signed}.{_text(r.to_bytes(32) + s.to_bytes(32))}"


@lru_cache(maxsize=4)
def _signing_key(seed: bytes) -> ec.EllipticCurvePrivateKey:
    # Without its last bit, any seed is below the order of the curve.
    return ec.derive_private_key(int.from_bytes(seed) >> 1, _CURVE)


def _point(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _text(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
