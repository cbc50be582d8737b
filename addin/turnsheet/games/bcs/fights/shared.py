"""What the commands of all fights have in common: their arguments, their notes, and logging the outcome."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Move
from turnsheet.errors import Illegal, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.hq_numbers import set_numbers
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.face import hexes
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import map_facts
from turnsheet.games.bcs.fights.outcome import Outcome, Wording
from turnsheet.games.bcs.fights.target_hex import TargetHex

FIGHTER = operand("unit", "the unit that fights")
ON = Arg("on", "the enemy units in the hex. In an attack, the first gives its AR", many=True, several=True)
WITH = Arg("with", "a row of the Terrain chart, or a modifier that only the map shows; repeat it for each", many=True)
HEXES = Arg("hexes", "the distance; the default is one", hexes)


def target_of(army: Army, args: dict[str, Any]) -> TargetHex:
    """Return the hex that the arguments ON and WITH describe."""
    units = dict.fromkeys(map(army.find, args.get("on", ())))
    return TargetHex.of(army, units, map_facts.read(army.charts, args.get("with", ())), args.get("units", 1))


def enemy_in_words(target: TargetHex) -> str:
    return listed((unit.name for unit in target.units), "and") if target.units else "the enemy"


def on_trial(move: BcsMove) -> BcsMove:
    """Return a copy to spend points on before the roll.

    A refusal after it would leave the dice in the log for all to see.
    """
    return Move(move.state, move.charts)


def keep_hq_arty(move: BcsMove, formation: str, points: int | None) -> None:
    if formation and points is not None:
        set_numbers(move, formation, arty=points)


def keep_the_answers(move: BcsMove, refusal: Illegal) -> None:
    """Refuse a fight, unless the player has just given values for it. They would be lost, and asked for again."""
    if not move.events:
        raise refusal
    move.notes.append(f"{refusal} Nothing is rolled, and the values that you gave are kept.")


def leave_unsaid(move: BcsMove) -> None:
    """Make the values that were just given minor, since the fight is what the click is about."""
    move.events[:] = [event._replace(minor=True) for event in move.events]


def note_if_closed(move: BcsMove, what: str, why_not: str) -> None:
    if why_not:
        move.notes.append(f"By the series' rules, this {what} is not open: {why_not}. If that was a slip, undo it.")


def note_if_idle(move: BcsMove, army: Army, formation: str) -> None:
    if formation and not army.progress(formation).under_way:
        move.notes.append(f"{formation} is not in the middle of an activation, so this counts for no fatigue.")


def met(army: Army, units: Sequence[Unit], outcome: Outcome) -> list[Effect]:
    """Return what the log needs before it can refer to these units, and turn over those that retreat."""
    retreating = {retreat.unit for retreat in outcome.retreats}
    effects: list[Effect] = []
    for unit in units:
        effects += army.changes(unit, replace(unit, face=w.MOVE) if army.unit_id(unit.name) in retreating else unit)
    return list(dict.fromkeys(effects))


def to_do(army: Army, units: Sequence[Unit], outcome: Outcome) -> str:
    names = {army.unit_id(unit.name): unit.name for unit in units}
    return Wording(outcome, names.__getitem__).all_to_do()


def mark_losses(move: BcsMove, army: Army, units: Sequence[Unit], outcome: Outcome) -> None:
    by_identity = {army.unit_id(unit.name): unit for unit in units}
    for loss in outcome.losses:
        if loss.unit in by_identity:
            losses.lose_up_to(move, by_identity[loss.unit], loss.steps)
