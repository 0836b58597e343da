"""The guard on destinations. Names are resolved and addresses dialled by fakes alone."""

import ssl
from datetime import UTC, datetime, timedelta

import pytest
import pytest_twisted
from attrs import evolve
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.endpoints import TCP4ClientEndpoint
from twisted.internet.ssl import Certificate

from support.stand_ins import Receiver
from tablee.server.sending import courier
from tablee.server.sending.courier import Courier, Post
from tablee.server.sending.guard import Guard, Url

PUBLIC, PUBLIC_6 = "93.184.215.14", "2606:2800:21f:cb07::1"
PRIVATE = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254"),
    *("100.100.100.100", "192.0.0.192", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
    *("::1", "::", "fe80::1%eth0", "fd00:ec2::254", "fec0::1", "ff02::1", "::ffff:127.0.0.1"),
    *("::10.0.0.1", "64:ff9b::10.0.0.1", "2002:7f00:1::", "2001::1"),
]


class Network:
    """Every address that is dialled leads to one stand-in on loopback, with a certificate for
    `hooks.test`."""

    def __init__(self, receiver):
        self.names, self.asked, self.dialled = {}, [], []
        self.receiver = receiver

    async def resolve(self, host):
        self.asked.append(host)
        if host not in self.names:
            raise OSError("no such name")
        return self.names[host]

    def install(self, on):
        on.guard, on.connector = evolve(on.guard, resolve=self.resolve), self._endpoint
        return on

    def _endpoint(self, address, port):
        self.dialled.append((address, port))
        return TCP4ClientEndpoint(reactor, "127.0.0.1", self.receiver.port)

    def post(self, url):
        headers = {"webhook-id": "1"}
        return self.install(Courier(reactor, Guard(None, ()))).post(
            Post(Url.of(url), b"{}", headers)
        )


@pytest.fixture
def network(tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day, pem = (
        x509.Name.from_rfc4514_string("CN=Test"),
        timedelta(1),
        serialization.Encoding.PEM,
    )
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("hooks.test")]), critical=False)
        .sign(key, hashes.SHA256())
        .public_bytes(pem)
    )
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (file := tmp_path / "pem").write_bytes(secret + certificate)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(file)
    monkeypatch.setattr(courier, "trust_root", lambda: Certificate.loadPEM(certificate))
    courier._tls.cache_clear()
    with Receiver(tls) as receiver:
        yield Network(receiver)
    courier._tls.cache_clear()


@pytest_twisted.async_fixture()
async def add(live, network):
    network.install(live.server.dispatcher.courier)
    (gm,) = await live.raw_table("free")
    return lambda url, kind="webhook": live.http(
        "POST", "/api/hooks", {"kind": kind, "url": url}, gm.seat.token
    )


@ensureDeferred
async def test_the_address_that_was_checked_is_the_one_dialled(network):
    network.names = {"hooks.test": [PUBLIC_6, PUBLIC], "other.test": [PUBLIC]}
    assert (await network.post("https://Hooks.test:8443/é?a=b#c")).status == 200
    assert (network.asked, network.dialled) == (["hooks.test"], [(PUBLIC_6, 8443)])
    assert network.receiver.taken[0][0]["Host"] == "hooks.test:8443"
    assert (await network.post("https://other.test/")).failure == "certificate"
    assert (await network.post("https://gone.test/")).failure == "unreachable"
    assert len(network.receiver.calls) == 1


@ensureDeferred
async def test_no_private_address_is_taken_or_dialled_even_beside_a_public_one(network, add):
    for address in PRIVATE:
        network.names["hooks.test"] = [PUBLIC, address]
        assert (await add("https://hooks.test/")).refusal == (400, "address_not_public"), address
        assert (await network.post("https://hooks.test/")).failure == "not_public"
    assert network.dialled == []


@ensureDeferred
async def test_an_answer_that_goes_on_and_on_is_cut(network):
    network.names["hooks.test"] = [PUBLIC]
    network.receiver.faults.append((200, {}, bytes(2**22)))
    answer = await network.post("https://hooks.test/")
    assert (answer.status, answer.body) == (200, b"")


@ensureDeferred
async def test_a_wrong_address_is_refused_with_its_cause(network, add):
    network.names = {"hooks.test": [PUBLIC], "discord.com": [PUBLIC]}
    webhook = "https://discord.com/api/webhooks/12/a-b_c"
    for url, kind, code in (
        ("http://hooks.test/", "webhook", "address_not_https"),
        ("https://me:word@hooks.test/", "webhook", "address_with_password"),
        *(
            (each, "webhook", "bad_address")
            for each in ("hooks.test", "file:///x", "ftp://hooks.test:21")
        ),
        *(
            (each, "webhook", "bad_address")
            for each in ("https://", "https://a:b/", "https://[x", "https://a b")
        ),
        (webhook, "webhook", "is_discord"),
        ("https://discord.com/channels/1/2", "discord", "not_discord"),
        ("https://discord.com.hooks.test/api/webhooks/12/a", "discord", "not_discord"),
        (7, "webhook", "bad_argument"),
        (webhook, "slack", "not_a_choice"),
    ):
        assert (await add(url, kind)).refusal == (400, code), url
    assert set((await add(f" <{webhook}>\u200b\n", "discord")).json) == {"hook"}
    assert (await add(webhook, "discord")).refusal == (400, "hook_exists")
