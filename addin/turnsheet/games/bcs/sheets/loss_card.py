"""The part of the Turn screen where a loss is marked: by a name, or by a pick among one side's units."""

import math
import re
from collections.abc import Iterator

from msgspec.structs import replace

from turnsheet.engine.stages import Offer, Showing
from turnsheet.games.bcs import forms
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.replacements import is_offered
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.sheets import exit_turn, marking_a_loss, opening, picks
from turnsheet.games.bcs.sheets.pips import pips
from turnsheet.games.bcs.sheets.side_lists import SIDE_TONES, unit_line
from turnsheet.screens.blocks import Buttons, Entries, Fixed, FixedButton, Heading, Label, Listing, beside, stack
from turnsheet.screens.content import Line, Toned

_STRENGTHS = range(1, 10)  # a larger one is typed on the OOB
_ROWS = 18
_PRINTED = Label("printed", "name", ("plain",), width=6)
STRENGTHS = Buttons("strength", "small move", (1,) * len(_STRENGTHS), when_on="chosen")
DESTROY = Buttons("destroy_picked", "small move", width=6)
_SIDE = Label("formations_of", "heading", tuple(SIDE_TONES.values()))
FORMATIONS = Buttons("formation", "one of many", (1, 1), down=_ROWS)
UNITS = Listing(
    picks.LOSS_LIST, (Heading("Units", follows=True), Heading("Steps", 5)), to_pick_from=True, rows=_ROWS, width=14
)

CARD = stack(
    Fixed("Mark a loss: type part of a unit's name, or click on one below"),
    beside(Entries(forms.STEP_LOSS, 18), FixedButton("loss_by_name", width=6)),
    beside(_PRINTED, STRENGTHS, DESTROY),
    beside(stack(_SIDE, FORMATIONS), UNITS),
)


def showing(army: Army, player: Player) -> Showing:
    listed, unit = picks.listed_for_a_loss(army, player), picks.unit_for_a_loss(army, player)
    if unit and unit.status != IN_PLAY:
        unit = None
    words: dict[str, str | Toned] = {
        _SIDE.name: Toned(_what_a_click_does(army) or f"{army.player(player)} formations", SIDE_TONES[player]),
        UNITS.part(0, 0): Toned(listed or "Units", SIDE_TONES[player]),
        _PRINTED.name: "Printed steps" if unit else "",
    }
    ticks = {FORMATIONS.name: list(_formations(army, player, listed)), STRENGTHS.name: list(_strengths(unit))}
    destroy = [Offer("Destroy", marking_a_loss.DESTROY.name)] if unit else []
    return Showing(words, {UNITS.name: list(_units(army, player, listed))}, ticks, {DESTROY.name: destroy})


def _what_a_click_does(army: Army) -> str:
    if exit_turn.surge_asked_about(army):
        return "Click on each formation that leaves"
    step = opening.current(army)
    headings = {
        opening.ASSIGNMENT: "Click on a formation to assign to",
        opening.ORDERS: "Click on those that get orders",
    }
    return headings.get(step.name, "") if step else ""


def _formations(army: Army, player: Player, listed: str) -> Iterator[Offer]:
    """Yield a button for each formation. While the screen asks for several, a click adds one or takes it out."""
    surge, gives_orders = exit_turn.surge_asked_about(army), opening.is_giving_orders(army)
    several = bool(surge) or gives_orders
    picked = exit_turn.leaving(army, surge) if surge else army.selection.formations if several else [listed]
    for name in sorted(picks.listed(army, player), key=_by_number):
        label = f"✓ {name}" if gives_orders and name in army.activations else name
        yield Offer(label, "show formation", {"name": name, "side": player, "several": several}, is_on=name in picked)


def _by_number(formation: str) -> tuple[bool, float, str]:
    number = re.match(r"\d+", formation)
    return formation == w.INDEPENDENT, int(number[0]) if number else math.inf, formation


def _units(army: Army, player: Player, formation: str) -> Iterator[Line]:
    for unit in army.list_of(formation, player):
        if unit.place == IN_PLAY and (is_offered(army, unit) or unit.name in army.selection.units):
            yield unit_line(army, unit, unit.name, pips(unit))


def _strengths(unit: Unit | None) -> Iterator[Offer]:
    if not unit:
        return
    for strength in _STRENGTHS:
        left = replace(unit, strength=strength).steps or 0
        command, args = marking_a_loss.GIVE_STRENGTH.name, {"strength": strength}
        is_too_low = not 0 <= left <= strength
        yield Offer(str(strength), command, args, is_on=strength == unit.strength, is_refused=is_too_low)
