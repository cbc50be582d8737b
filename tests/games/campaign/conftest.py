import pytest

from tests.support.players import on_the_rules


@pytest.fixture
def campaign():
    """An empty game in memory, of ten days."""
    return on_the_rules("campaign", players="Red, Blue", start="28 Dec 1943", end="6 Jan 1944")
