"""The part of the Turn screen that Next Turn reads: the weather, and the dice that the player rolls on the table."""

from turnsheet.engine.stages import Showing
from turnsheet.games.bcs import forms
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.entry_rolls import roll_days
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.roll_tables.tables import GameTable
from turnsheet.games.bcs.sheets import opening
from turnsheet.games.bcs.turn import weather
from turnsheet.screens.blocks import Buttons, Entries, Fixed, Label, beside, stack
from turnsheet.tables.dates import short
from turnsheet.tables.shared import DIE_FACES

_HEADING = Label("next_day", "heading", ("plain",))
_OWN_DICE = Label("own_dice", "heading", ("plain",))
_MORE_DICE = Label("more_dice", "heading", ("plain",))
_CHOICES = {
    name: Buttons(name.lower(), "small move", (1, 1, 1), when_on="chosen", rows=rows)
    for name, rows in ((w.WEATHER, 2), (w.TRAFFICABILITY, 1))
}
_ROWS = (beside(Fixed(name, "name", width=6, rows=buttons.rows), buttons) for name, buttons in _CHOICES.items())

CARD = beside(stack(_HEADING, *_ROWS, width=18), stack(_OWN_DICE, Entries(forms.DICE, 2, DIE_FACES)), gap=1)
MORE_DICE = stack(_MORE_DICE, Entries(forms.MORE_DICE, 2, DIE_FACES))


def showing(army: Army) -> Showing:
    labels, has_a_next_turn = form_labels(army), not army.calendar.end or army.today < army.calendar.end
    day = short(army.calendar.day_of(army.state.turn + 1))
    words = {
        _HEADING.name: f"For the next turn, {day}" if has_a_next_turn else "If you play on",
        _OWN_DICE.name: "If you roll your own dice" if labels[forms.DICE.name] else "",
        _MORE_DICE.name: f"More dice for {day}" if labels[forms.MORE_DICE.name] else "",
    }
    if labels[forms.MORE_DICE.name]:
        words[_OWN_DICE.name] = "Your dice: more at the foot"
    offer = weather.offer_for_the_next_turn
    if opening.current(army) == opening.Step(opening.WEATHER):  # so that it does what the prompt asks
        words[_HEADING.name], offer = f"Today, {short(army.today)}", opening.offer_todays
    choices = {buttons.name: list(offer(army, name)) for name, buttons in _CHOICES.items()}
    return Showing(words, ticks=choices)


def form_labels(army: Army) -> dict[str, list[str]]:
    dice, first, more = _dice_of_the_next_turn(army), forms.DICE, forms.MORE_DICE
    return {first.name: dice[: first.room], more.name: dice[first.room : first.room + more.room]}


def dice_without_a_cell(army: Army) -> list[str]:
    return _dice_of_the_next_turn(army)[forms.DICE.room + forms.MORE_DICE.room :]


def _dice_of_the_next_turn(army: Army) -> list[str]:
    """Return their labels: those that both sides share, and then each side's, its air die first."""
    state, charts = army.state, army.charts
    due = [table for table in charts.game_tables if table.due(state.turn + 1)]
    labels = [table.label for table in sorted(due, key=_place)]
    day = army.calendar.day_of(state.turn + 1)
    rolling = (roll_days(army, group) for group in charts.groups.values() if group.name not in state.groups)
    if any(days and days[0] <= day <= days[1] for days in rolling):
        labels.append(charts.title.entry_die.label)
    return list(dict.fromkeys(labels))


def _place(table: GameTable) -> tuple[bool, tuple[Player, ...], bool]:
    fills_air = any(output.pool == w.AIR for output in table.outputs.values())
    return len(table.players) == 1, table.players, len(table.players) == 1 and not fills_air
