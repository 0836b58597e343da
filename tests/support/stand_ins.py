"""A webhook receiver, a Discord and a push service, on loopback. Each checks what it is sent."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread
from urllib.parse import parse_qs, urlsplit

import http_ece
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from standardwebhooks import Webhook

HANG, CUT = "hang", "cut"
"""Faults: never answer; take the request, then hang up before answering."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):  # noqa: N802
        body = self.rfile.read(int(self.headers["content-length"]))
        if answer := self.server.stand_in.handle(self.path, self.headers, body):
            status, headers, content = answer
            content = content if isinstance(content, bytes) else json.dumps(content).encode()
            with suppress(OSError):
                self.send_response(status)
                for name, value in (headers | {"content-length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

    def log_message(self, *_):
        pass


class StandIn:
    def __init__(self, tls=None):
        self.taken, self.calls, self.complaints = [], [], []
        self.faults = deque()
        """The next answers: `HANG`, `CUT`, a status, or a status with its headers and body."""
        self.outage = None
        """The same, for as long as it is set."""
        self._lock, self._closed = Lock(), Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in, self.port = self, self._server.server_port
        self._server.socket.listen(512)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()
        assert self.complaints == []

    def handle(self, path, headers, body):
        with self._lock:
            self.calls.append(time.monotonic())
            fault = self.outage or (self.faults.popleft() if self.faults else None)
            if fault in (None, CUT):
                try:
                    answer = self.take(path, headers, body)
                except Exception as error:
                    self.complaints.append(error)
                    answer = 400, {}, {}
                return None if fault else answer
        if fault == HANG:
            self._closed.wait(60)
            return None
        return fault if isinstance(fault, tuple) else (fault, {}, {})


class Receiver(StandIn):
    secret = None

    @property
    def url(self):
        return f"{self.origin}/in/a-secret-path"

    def take(self, path, headers, body):
        assert "." not in headers["webhook-id"]
        self.taken.append((dict(headers), body))
        return 200, {}, {}

    def events(self):
        """What it has taken, once each. Raises unless all is signed with `secret`."""
        checker = Webhook(self.secret)
        checked = [(heard, checker.verify(body, heard)) for heard, body in list(self.taken)]
        seqs = [each["data"]["seq"] for _, each in checked]
        assert seqs == sorted(seqs)
        by_id = {{k.lower(): v for k, v in heard.items()}["webhook-id"]: e for heard, e in checked}
        assert len(by_id) == len(set(seqs))
        return list(by_id.values())

    def said(self):
        return [each["data"]["event"]["text"] for each in self.events() if each["type"] == "said"]


class Discord(StandIn):
    """Takes five messages in each `window` of seconds."""

    window, is_forum, banned_word = 0.2, False, None

    def __init__(self):
        super().__init__()
        self.url = f"{self.origin}/api/webhooks/1234/a-secret-token"
        self.pings = []
        self._reset_at = self._left = 0

    @property
    def text(self):
        return "\n".join(each["content"] for each in self.taken)

    def take(self, path, headers, body):
        message, query = json.loads(body), parse_qs(urlsplit(path).query)
        assert re.fullmatch(r"DiscordBot \(\S+, \S+\)", headers["user-agent"])
        assert query["wait"] == ["true"], "a message could be lost with no word of it"
        assert 0 < len(message["content"].strip().encode("utf-16-le")) <= 4000
        if (now := time.monotonic()) >= self._reset_at:
            self._reset_at, self._left = now + self.window, 5
        self._left -= 1
        assert self._left >= 0, "the rate limit was announced, and not kept to"
        limits = {
            "x-ratelimit-remaining": self._left,
            "x-ratelimit-reset-after": self._reset_at - now + 0.002,
        }
        if self.is_forum and not ("thread_id" in query or "thread_name" in message):
            return 400, limits, {"code": 220001}
        if self.banned_word and self.banned_word in message["content"]:
            return 400, limits, {"code": 200000}
        if self.banned_word and self.banned_word in message.get("thread_name", ""):
            return 400, limits, {"code": 200001}
        allowed = message.get("allowed_mentions", {"parse": ["users"]})
        named = re.findall(r"<@(\d+)>", message["content"])
        self.pings += [
            each for each in named if allowed["parse"] or each in allowed.get("users", ())
        ]
        self.taken.append(message | {"thread": query.get("thread_id", [None])[0]})
        return 200, limits, {"id": "1", "channel_id": "77"}


class PushService(StandIn):
    def __init__(self):
        super().__init__()
        self.keys = set()
        """The servers' keys that have signed."""
        self._browsers = {}

    def subscription(self):
        """A new browser's `PushSubscription.toJSON()`."""
        key, auth, path = (
            ec.generate_private_key(ec.SECP256R1()),
            os.urandom(16),
            f"/send/{os.urandom(8).hex()}",
        )
        self._browsers[path] = key, auth
        point = key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": point, "auth": auth}
        keys = {name: urlsafe_b64encode(value).decode().rstrip("=") for name, value in keys.items()}
        return {"endpoint": self.origin + path, "expirationTime": None, "keys": keys}

    def bodies(self, subscription=None):
        return [
            each["body"]
            for each in self.taken
            if not subscription or subscription["endpoint"] == each["endpoint"]
        ]

    def take(self, path, headers, body):
        assert headers["content-encoding"] == "aes128gcm" and len(body) <= 4096
        assert 0 < int(headers["ttl"]) <= 30 * 86_400 and re.fullmatch(
            "[0-9a-f]{32}", headers["topic"]
        )
        assert headers["urgency"] in ("very-low", "low", "normal", "high")
        self._check_vapid(headers["authorization"])
        key, auth = self._browsers[path]
        message = json.loads(http_ece.decrypt(body, private_key=key, auth_secret=auth))
        self.taken.append(message | {"endpoint": self.origin + path})
        return 201, {}, b""

    now = staticmethod(time.time)

    def _check_vapid(self, authorization):
        signed, signature, key = re.fullmatch(
            r"vapid t=(\S+)\.(\S+), k=(\S+)", authorization
        ).groups()
        header, claims, raw, point = (
            urlsafe_b64decode(each + "==") for each in (*signed.split("."), signature, key)
        )
        der = utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        signer.verify(der, signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(claims)
        assert json.loads(header)["alg"] == "ES256" and claims["aud"] == self.origin
        assert 0 < claims["exp"] - self.now() <= 86_400
        assert re.match("mailto:|https:", claims["sub"]) and not re.search(
            r"localhost|\.local$|\.invalid$", claims["sub"]
        )
        self.keys.add(key)
