import pytest

from tests.games.last_patrol.patrol import Patrol
from tests.support.players import on_the_rules


@pytest.fixture
def fresh():
    """At set-up."""
    return Patrol(on_the_rules("last-patrol").host)


@pytest.fixture
def begun(fresh):
    """In the Action Phase of round 1."""
    fresh.next()
    return fresh


@pytest.fixture
def ashore(begun):
    """With American Division One on the north bank. US 1A is 3 Regular and an Officer, and US 1B has an Elite."""
    begun.land("Buffalo 1", "US 1A", "US 1B")
    return begun


@pytest.fixture
def workbook(new_game):
    return new_game("last-patrol")
