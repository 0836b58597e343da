"""What a phone downloads before it can play, on its first visit and on the next."""

import selectors
import socket
import threading
from contextlib import suppress
from re import findall

import pytest
from playwright.sync_api import expect


class Meter:
    """A TCP relay that serves a server under `/jeu/`, and sees all that gets past the cache."""

    def __init__(self, port):
        self._port, self._up, self.received = port, b"", 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        # Not localhost, so the page has no crypto.subtle and must fetch its own Ed25519.
        self.url = f"http://table.test:{self._listener.getsockname()[1]}/jeu"
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._relay)
        self._thread.start()

    def take(self):
        """The requests and the bytes received, headers and socket included, since the last call."""
        requests = findall(rb"(?:GET|POST) (/\S*) HTTP/1.1", self._up)
        received, self._up, self.received = self.received, b"", 0
        print(f"{received} bytes in {len(requests)} requests: {b' '.join(requests).decode()}")
        return requests, received

    def close(self):
        self._stopped.set()
        self._thread.join()

    def _relay(self):
        with selectors.DefaultSelector() as selector:
            selector.register(self._listener, selectors.EVENT_READ)
            while not self._stopped.is_set():
                for key, _ in selector.select(0.05):
                    if key.data:
                        self._copy(selector, key.fileobj, *key.data)
                        continue
                    browser = self._listener.accept()[0]
                    server = socket.create_connection(("127.0.0.1", self._port))
                    selector.register(browser, selectors.EVENT_READ, (server, True))
                    selector.register(server, selectors.EVENT_READ, (browser, False))
            for key in list(selector.get_map().values()):
                key.fileobj.close()

    def _copy(self, selector, source, target, is_up):
        with suppress(OSError):
            if data := source.recv(65536):
                if is_up:
                    self._up += data
                    data = data.replace(b" /jeu/", b" /", 1)
                else:
                    self.received += len(data)
                target.sendall(data)
                return
        selector.unregister(source)
        source.close()
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)


@pytest.fixture
def meter(server):
    meter = Meter(server.port)
    yield meter
    meter.close()


def is_light(meter, person, most_requests, most_bytes=150_000):
    person.page.wait_for_load_state("networkidle")
    requests, received = meter.take()
    assert 0 < len(requests) <= most_requests, requests
    assert all(path.startswith(b"/jeu/") for path in requests), requests
    assert received < most_bytes
    return b" ".join(requests)


def come_back(person, address):
    person.page.close()
    person.open_tab().goto(address)


def test_a_player_at_the_heaviest_table(server, meter, person):
    gm, alice = person(), person()
    invite = gm.create(server.link, "Le Col", "Maëlle", "SAGAS").replace(server.url, meter.url)
    gm.do("add_addon", panel="table")
    with alice.page.expect_request_finished(lambda request: "ed25519" in request.url):
        alice.join(invite, "Alice")
    expect(alice.page.locator(".examples button").first).to_be_visible()
    alice.look("ease-examples")
    paths = is_light(meter, alice, 14)
    assert all(each in paths for each in (b"games/sagas", b"games/luck", b"ed25519", b"/ws"))

    come_back(alice, alice.page.url)
    alice.is_online()
    is_light(meter, alice, 4)

    come_back(alice, invite)
    alice.page.get_by_role("link", name="Reprendre ma place").click()
    alice.is_online()
    is_light(meter, alice, 4)


def test_a_gm_from_the_lobby_to_her_table(server, meter, person):
    gm = person()
    gm.page.goto(server.link.replace(server.url, meter.url))
    gm.page.locator("[name=addons]").first.check()
    gm.page.get_by_label("Nom de la campagne").fill("Le Col")
    gm.page.get_by_label("Votre nom").fill("Maëlle")
    gm.page.get_by_role("radio", name="SAGAS").check()
    with gm.page.expect_request_finished(lambda request: "ed25519" in request.url):
        gm.page.get_by_role("button", name="Créer la campagne").click()
    gm.is_online()
    assert b"games/luck" in is_light(meter, gm, 14, 160_000)

    come_back(gm, gm.page.url)
    gm.is_online()
    is_light(meter, gm, 4)

    come_back(gm, f"{meter.url}/")
    expect(gm.page.get_by_role("link", name="Le Col")).to_be_visible()
    is_light(meter, gm, 4)


def test_the_archives_load_on_first_use_and_again_after_a_failure(server, person):
    gm = person(service_workers="block")
    gm.page.route("**/assets/archives.*", lambda route: route.fulfill(status=503))
    gm.create(server.link, "Le Col", "Maëlle", "Table libre")
    archives = gm.panel("archives")
    expect(archives.get_by_role("alert")).to_contain_text("Le serveur ne répond pas")
    expect(archives.get_by_role("button", name="Télécharger mes reçus")).to_be_visible()
    gm.look("archives-unreachable")
    gm.page.unroute("**/assets/archives.*")
    archives.get_by_role("button", name="Réessayer").click()
    expect(archives.get_by_role("link", name="Soirée 1")).to_be_visible()
