"""The Turn screen's line for a new formation. It is there at set-up, and in play when the player asks for it."""

import re

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer, Showing
from turnsheet.errors import Malformed
from turnsheet.games.bcs import forms
from turnsheet.games.bcs.army import new_formation, order_of_arrival
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.sheets import near_misses, opening, picks
from turnsheet.screens.blocks import Entries, Label, beside
from turnsheet.screens.content import Toned

EXAMPLE = "96 Inf Div (II/283, I/287 Inf Bn)"
_OPEN = "new formation"
_ADD = Label("add_to", "beside an input", ("plain",), button="add_formation", width=7)
ROW = beside(Entries(forms.NEW_FORMATION, 28, width=33), Entries(forms.NEW_FORMATION_STEPS, 2), _ADD)


def is_open(army: Army) -> bool:
    return not army.state.turn or _OPEN in army.selection.asking


def form_labels(army: Army) -> dict[str, list[str]]:
    if not is_open(army):
        return {}
    return {forms.NEW_FORMATION.name: [forms.FORMATION_LINE], forms.NEW_FORMATION_STEPS.name: [forms.FORMATION_STEPS]}


def showing(army: Army, player: Player) -> Showing:
    return Showing({_ADD.name: Toned(f"Add to {army.player(player)}")} if is_open(army) else {})


def offer_line(army: Army) -> list[Offer]:
    label = "Add units, on the Turn sheet" if army.state.first_player else "Add a formation"
    return [] if is_open(army) else [picks.offer_to_ask(label, _OPEN, "")]


def add_line(move: BcsMove, line: str | None = None, steps: int | None = None, meant: str | None = None) -> None:
    """Add the formation to the side that the button names, and list its units."""
    army = Army(move)
    if not is_open(army):  # the button is not in sight
        return
    if not line:
        raise Malformed(f"Type a formation beside this button first, as the book prints it: {EXAMPLE}")
    side = opening.side_shown(army)
    head = re.split("[(:]", line)[0]
    if meant:
        line = meant + line.removeprefix(head)
    elif head != line:
        near_misses.ask_if_a_slip(army, head.strip(), side)
    new_formation.add_formation(move, line=line, steps=steps, player=army.player(side))
    if meant:
        move.notes[:] = [note for note in move.notes if not note.startswith(f"{meant} is a new formation")]
    now = Army(move)
    if added := [unit for unit in now.units if unit.name not in army.names]:
        move.select(picks.showing_formation(move.selection, picks.list_with(added[-1]), side))


ADD_LINE = Action(
    "add line",
    "",
    add_line,
    args=(
        Arg("line", "the formation and its units", field=forms.FORMATION_LINE),
        Arg("steps", "the printed strength of each", order_of_arrival.steps, field=forms.FORMATION_STEPS),
        near_misses.MEANT,
    ),
    button_only=True,
)
