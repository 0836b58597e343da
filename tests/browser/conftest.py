import pytest
from playwright.sync_api import sync_playwright

from support.browser import PHONE, Person, chromium
from support.process import ServerProcess

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A made-up name for loopback gives a page the insecure origin that it has on a home network.
_LAN = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]


@pytest.fixture(scope="module", autouse=True)
def slow_witnesses():
    """For every server that these tests start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLOW_WITNESSES", "1")
        yield


@pytest.fixture(scope="package")
def browser():
    program = chromium()
    if program is None:
        pytest.skip("needs Chromium: put it on PATH, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*_QUIET, *_LAN])


@pytest.fixture
def person(browser):
    """Makes a person with her own browser, and fails the test if her page logs an error."""
    people = []

    def arrive(viewport=PHONE, **options):
        people.append(Person(browser, viewport, **options))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
    assert [problem for each in people for problem in each.problems] == []


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path) as process:
        yield process
    assert process.errors.read_text() == ""
