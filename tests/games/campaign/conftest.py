import pytest

from tests.support.players import in_memory


@pytest.fixture
def campaign():
    """An empty game in memory, of ten days."""
    return in_memory("campaign", players="Red, Blue", start="28 Dec 1943", end="6 Jan 1944")
