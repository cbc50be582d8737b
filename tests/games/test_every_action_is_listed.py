"""An action stands beside its rule, and its offers would be dropped without a word if commands.py lacked it."""

import importlib
import pkgutil

import pytest

from turnsheet.engine.commands import Action, Query
from turnsheet.games import GAMES, bcs, last_patrol


@pytest.mark.parametrize(("package", "game"), [(bcs, "pls"), (last_patrol, "last-patrol")], ids=["bcs", "patrol"])
def test_each_declared_action_is_listed_once(package, game):
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    values = (value for module in modules for value in vars(importlib.import_module(module.name)).values())
    declared = {value.name for value in values if isinstance(value, Action | Query)}
    listed = [each.name for each in (*GAMES[game].actions, *GAMES[game].queries)]
    assert len(declared) > 20
    assert declared - set(listed) == set()
    assert len(listed) == len(set(listed))
