"""The Turn screen's cells for the real dice of the next turn."""

from turnsheet.engine.events import Move
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.entry_rolls import roll_days
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.state import State

_ROOM = t.NEXT_TURN.room - len(t.NEXT_TURN.fields)


def form_labels(state: State, charts: Charts) -> dict[str, list[str]]:
    return {t.NEXT_TURN.name: _dice_of_the_next_turn(Army(Move(state, charts)))[:_ROOM]}


def left_without(army: Army) -> list[str]:
    """Return the dice that there is no cell for."""
    return _dice_of_the_next_turn(army)[_ROOM:]


def _dice_of_the_next_turn(army: Army) -> list[str]:
    state, charts = army.state, army.charts
    labels = [table.label for table in charts.game_tables if table.due(state.turn + 1)]
    day = army.calendar.day_of(state.turn + 1)
    rolling = (roll_days(army, group) for group in charts.groups.values() if group.name not in state.groups)
    if any(days and days[0] <= day <= days[1] for days in rolling):
        labels.append(charts.title.entry_die.label)
    return list(dict.fromkeys(labels))
