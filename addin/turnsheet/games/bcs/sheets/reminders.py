"""What the player has to remember in this turn."""

from datetime import date

from turnsheet.errors import counted, listed
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.entry_rolls import arrival_odds
from turnsheet.games.bcs.fights.fight import owing
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.turn import surge_units, surges
from turnsheet.tables.dates import short


def running_surges(army: Army, turn: int) -> list[str]:
    notes = []
    for name, declared in army.state.surges.items():
        if (left := surges.turns_left(army, name, turn)) is not None:
            rest = f"{counted(left, 'turn')} left" if left else "last turn"
            notes.append(f"{name} ({declared.side.lower()}): {rest}")
    return notes


def reminders(army: Army, played: Played) -> list[str]:
    state = army.state
    notes = played.reminders + [f"{note}." for note in running_surges(army, state.turn)] + _going(army)
    for surge in army.surges_away:
        notes.append(f"{surge} can have its Entry Turn from {_soonest_entry(army, surge)}.")
        notes += filter(None, [surge_units.not_returning(army, surge)])
    return notes + _standing_reminders(army)


def reminders_in_short(army: Army, played: Played) -> list[str]:
    """Return the reminders for the sheets, where each surge has one line."""
    lines = [_surge_line(army, name, played.surge_moves.get(name, [])) for name in army.state.surges]
    lines += [surge_units.not_returning(army, name) for name in army.surges_away]
    return [*played.other_reminders, *filter(None, lines), *_going(army), *_standing_reminders(army)]


def _surge_line(army: Army, name: str, moves: list[str]) -> str:
    declared, turn = army.state.surges[name], army.state.turn
    if declared.entry is None:
        parts = ["Exit Turn" if declared.exit == turn else "away", f"entry from {_soonest_entry(army, name)}"]
    elif (left := surges.turns_left(army, name, turn)) is not None:
        rest = f"{counted(left, 'turn')} left" if left else "last turn"
        parts = ["Entry Turn", rest] if declared.entry == turn else [rest]
    else:
        return ""
    return f"{name}{f' ({declared.side.lower()})' if declared.side else ''}: {'; '.join([', '.join(parts), *moves])}."


def _soonest_entry(army: Army, surge: str) -> str:
    return short(army.calendar.day_of((army.state.surges[surge].exit or 0) + army.charts.surge(surge).turns_away))


def open_surges(army: Army) -> dict[str, date]:
    """Return the earliest date of each surge that this game can still declare."""
    charts = army.charts.surges.items()
    found = ((name, chart.earliest) for name, chart in charts if army.calendar.start <= chart.start_by)
    return {name: day for name, day in sorted(found, key=lambda pair: pair[1]) if name not in army.state.surges}


def _going(army: Army) -> list[str]:
    if army.state.turn and army.state.trafficability == "Poor":
        return ["Poor Trafficability halves Truck allowances. A Partial SNAFU does not halve them again."]
    return []


def _standing_reminders(army: Army) -> list[str]:
    state = army.state
    notes = (
        [f"The defender owes {counted(state.owed.steps, 'step')}, from a unit of their choice."] if owing(army) else []
    )
    opening = (name for name, day in open_surges(army).items() if state.turn and day == army.today)
    notes += [f"{name} can be declared from today." for name in opening]
    unset = [group.title for group in army.charts.groups.values() if arrival_odds(army, group) is None]
    if unset:
        notes.append(
            f"{listed(unset, 'and')} rolled before this game's start. Say with the buttons whether it has arrived."
        )
    if not state.turn:
        for group in army.charts.groups.values():
            unsettled = group.name not in state.groups
            if unsettled and group.first and group.last and group.first < army.calendar.start <= group.last:
                notes.append(
                    f"{group.title} began to roll before this game's start. If it has arrived, say so "
                    "now. Otherwise it rolls on the days that remain."
                )
    if state.turn and army.today == army.calendar.end:
        notes.append("This is the last turn.")
    return notes
