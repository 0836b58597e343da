import pytest

from support.pages import Pages


@pytest.fixture(scope="module")
def pages():
    with Pages() as pages:
        yield pages
