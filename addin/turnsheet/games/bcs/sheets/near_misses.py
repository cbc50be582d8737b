"""Asks whether a formation's name is a slip, before a button makes a new formation of it."""

from turnsheet.engine.commands import Arg
from turnsheet.errors import Question, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, meant_by
from turnsheet.games.bcs.players import Player
from turnsheet.tables import names

MEANT = Arg("meant", "the formation, if the one that was typed is very like another")


def ask_if_a_slip(army: Army, typed: str, side: Player) -> None:
    own = [name for name in army.formations if army.owner(name) == side]
    if not typed or w.means_no_formation(typed) or meant_by(typed, own) or not (alike := names.alike(typed, own)):
        return
    question = f"There is no formation called {typed}. Do you mean {listed(alike)}? If it is a new one, type it again."
    raise Question(question, MEANT.name, alike[0])
