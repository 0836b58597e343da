"""A device that is new to a table needs a write before it can sit down."""

from playwright.sync_api import expect

from support.disk import Disk
from support.process import ServerProcess
from support.wires import open_table

# Each wait between two attempts, which then takes no time.
NOTE_WAITS = """
    window.waits = [];
    const later = setTimeout;
    Math.random = () => 1;
    window.setTimeout = (call, ms) =>
        [100, 200, 400, 800].includes(ms) && waits.push(ms) ? later(call) : later(call, ms);
"""


def test_a_new_device_is_told_of_a_full_disk_and_sits_down_once_there_is_room(tmp_path, person):
    disk, gm = Disk(tmp_path), person()
    gm.page.add_init_script(NOTE_WAITS)
    with ServerProcess(tmp_path, environment=disk.variables) as server:
        token, told = open_table(server, "free"), gm.page.get_by_text("Le disque du serveur")
        with disk.being("full"):
            gm.page.goto(f"{server.url}/#token={token}")
            expect(told).to_be_visible()
            gm.page.wait_for_function("() => waits.includes(800)")
        gm.is_online()
        expect(told).to_have_count(0)
