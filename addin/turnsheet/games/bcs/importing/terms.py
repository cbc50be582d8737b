"""The kinds of thing that can be imported, and what holds for the whole of one."""

from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.importing.answers import Answers
from turnsheet.importing.draft import Draft
from turnsheet.tables.grid import NOWHERE, Spot

ROSTER, ORDER_OF_ARRIVAL, ROLL_TABLE = "Roster", "Order of Arrival", "Roll table"
KINDS = (
    ROSTER,
    ORDER_OF_ARRIVAL,
    ROLL_TABLE,
    *(spec.title for spec in (t.ACTIVATIONS, t.TERRAIN, t.AIR_POINTS, t.REPLACEMENTS)),
)
WHOSE, NAME, DICE, ROLLED = "Whose", "Table's name", "Its dice", "It is rolled"


def whose(charts: Charts, player: Player | None) -> Spot:
    return Spot(charts.players[(player or FIRST) - 1], WHOSE)


def may_be_either_players(army: Army) -> bool:
    """Tell whether both sides' books are kept, or may be. A title begins with the side whose charts it has."""
    return len(army.players) > 1 or not army.charts.title.year


def say_whose(draft: Draft, player: Player | None, answers: Answers, army: Army) -> None:
    """Give a draft its player. Without one, a command leaves it to the usual one, whom a button only suggests."""
    if player or answers.by_button:
        draft.terms[WHOSE] = whose(army.charts, player)
    if not player and answers.by_button and may_be_either_players(army):
        draft.guessed.append(draft.terms[WHOSE])
        draft.notes.append("Nothing says whose this is. Pick the player under Whose.")


def owner_of(draft: Draft, charts: Charts) -> Player | None:
    spot = draft.terms.get(WHOSE, NOWHERE)
    return spot.get(lambda cell: called(charts.players, cell)) if spot.words else None
