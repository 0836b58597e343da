"""A script that stands in for `cloudflared` or `tailscale`. It prints what they print, and relays
connections from a loopback port with the headers that their services add.

Its arguments are a folder, the program's name, then the program's own. Run N behaves as line N of
the folder's `plan` says, and adds a line of JSON to `runs`.
"""

import json
import os
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

folder, name, *arguments = Path(sys.argv[1]), *sys.argv[2:]
number = len((folder / "runs").read_text().splitlines())
plan = (folder / "plan").read_text().split()
fault = plan[number] if number < len(plan) else "none"
listener = socket.create_server(("127.0.0.1", 0))
host = f"words-{number}.trycloudflare.com" if name == "cloudflared" else "pc.tail12.ts.net"


def say(text, stream=sys.stderr):
    print(text, file=stream, flush=True)


def await_file(name):
    while not (folder / name).exists():
        time.sleep(0.01)


def with_headers(head):
    """A test says where a visitor is in the header `visitor`."""
    request, *lines = head.decode().split("\r\n")
    headers = {key.lower(): value for key, value in (line.split(": ", 1) for line in lines)}
    visitor = headers.pop("visitor", "203.0.113.1")
    headers |= {"host": host, "x-forwarded-proto": "https"}
    if name == "cloudflared":
        hops = [*filter(None, [headers.get("x-forwarded-for")]), visitor]
        headers |= {"x-forwarded-for": ",".join(hops), "cf-connecting-ip": visitor}
    else:
        headers |= {"x-forwarded-for": visitor, "tailscale-funnel-request": "?1"}
    return "\r\n".join([request, *(f"{key}: {value}" for key, value in headers.items())]).encode()


def copy(source, target):
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


def relay(port):
    while True:
        visitor, received = listener.accept()[0], b""
        while b"\r\n\r\n" not in received:
            received += visitor.recv(2**16)
        head, end, rest = received.partition(b"\r\n\r\n")
        server = socket.create_connection(("127.0.0.1", port))
        server.sendall(with_headers(head) + end + rest)
        for pair in ((visitor, server), (server, visitor)):
            Thread(target=copy, args=pair, daemon=True).start()


def cloudflared():
    assert arguments[:3] == ["tunnel", "--no-autoupdate", "--url"]
    # The first SIGTERM only starts to drain.
    signal.signal(signal.SIGTERM, lambda *_: signal.signal(signal.SIGTERM, signal.SIG_DFL))
    say("INF Its terms are at https://www.cloudflare.com/website-terms/")
    if fault == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    say(f"INF +------+\nINF |  https://{host}   |\nINF +------+")
    if fault == "slow":
        await_file("go")
    say("INF Registered tunnel connection connIndex=0 protocol=http2")
    say("ERR Request failed dest=https://a-visitor-wrote-this.trycloudflare.com/ connIndex=0")
    if fault == "drops":
        await_file("drop")
        say("ERR Connection terminated connIndex=0")
        await_file("go")
        say("INF Registered tunnel connection connIndex=0 protocol=http2")
    relay(int(arguments[3].removeprefix("http://127.0.0.1:")))


def tailscale():
    assert arguments[0] == "funnel" and len(arguments) == 2
    errors = {
        "operator": "sending serve config: Access denied: serve config denied",
        "port_taken": "sending serve config: listener already exists for port 443",
        "signed_out": "Tailscale is stopped.",
    }
    if fault in errors:
        sys.exit(errors[fault])
    if fault in ("asks_and_waits", "asks_and_exits"):
        link = "https://login.tailscale.com/f/funnel?node=n1"
        say(f"Funnel is not enabled.\nTo enable, visit:\n\n         {link}\n", sys.stdout)
        if fault == "asks_and_exits":
            return
        await_file("go")
    say(f"Available on the internet:\n\nhttps://{host}/\n|-- proxy http://127.0.0.1", sys.stdout)
    relay(int(arguments[1]))


with (folder / "runs").open("a") as runs:
    say(json.dumps({"pid": os.getpid(), "port": listener.getsockname()[1]}), runs)
{"cloudflared": cloudflared, "tailscale": tailscale}[name]()
