"""Adding the player's own units."""

from msgspec.structs import replace

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import CommonKind
from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import UNIT_DETAILS
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.corrections import correct
from turnsheet.games.bcs.army.losses import said_not_heavy
from turnsheet.games.bcs.army.order_of_arrival import steps
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.players import called
from turnsheet.tables import limits, names
from turnsheet.tables.values import fold


def add(
    move: BcsMove,
    name: str,
    formation: str | None = None,
    steps: int | None = None,
    av: bool | None = None,
    heavy: bool | None = None,
    note: str | None = None,
    player: str | None = None,
) -> None:
    """Add a unit in play. A known one only has its details filled in, unless it is set up on an empty map."""
    army, owner = Army(move), called(move.charts.players, player) if player else None
    if known := names.exact(name, army.names):
        if owner not in (None, whose := army.unit(known).owner):
            raise Illegal(f"The {army.player(whose)} player has a unit called {known}. Give this one another name.")
        if not move.state.turn and known in move.charts.off_the_map:
            correct(move, known, assign=formation, status=IN_PLAY)
        own = Army(move).unit(known).formation
        if (
            formation
            and own
            and fold(formation) != fold(own)
            and army.spell_formation(formation, move.notes, whose) != own
        ):
            raise Illegal(
                f"{known} is already in {own}. To move it, change its Formation on the OOB sheet. "
                "Another unit needs another name."
            )
        av = True if heavy and av is None else av
        correct(move, known, assign=None if own else formation, strength=steps, av=av, heavy=heavy, note=note)
        return
    check_limit(len(army.names) + 1)
    enlist(move, name, formation and army.spell_formation(formation, move.notes, owner), steps, av, heavy, note, player)
    if not owner and side_is_open(army, name, formation):
        first, second = move.charts.players
        move.notes.append(f"{name} is the {first} player's. If it is not, undo this, and give --player {second}.")


ADD = Action(
    "add",
    "add a unit, or fill in a known one",
    add,
    args=(
        operand("name", "the unit's whole name"),
        Arg("formation", "its formation; without one it is independent"),
        Arg("steps", "its printed strength", steps),
        *UNIT_DETAILS,
    ),
    dice=("heavy",),
)


def side_is_open(army: Army, name: str, formation: str | None) -> bool:
    """Tell whether both sides are kept, and neither a unit's name nor its formation says whose it is."""
    return len(army.players) > 1 and not names.exact(name, army.names) and not army.owner_by_name(formation or "")


def enlist(
    move: BcsMove,
    name: str,
    formation: str | None,
    steps: int | None,
    av: bool | None,
    heavy: bool | None,
    note: str | None,
    player: str | None,
    steps_left: int | None = None,
    assigned: bool = False,
) -> None:
    """Add a unit whose name is known to be new, in a formation that is spelled as the game has it."""
    army, owner = Army(move), called(move.charts.players, player) if player else None
    if len(name) > limits.NAME_LENGTH:
        raise Malformed(f"A unit's name has at most {limits.NAME_LENGTH} characters.")
    not_av = av is False
    av = bool(heavy) or type_of(name, move.charts.unit_types).av if av is None else av
    owner = owner or army.owner(formation or "")
    unit = Unit(name, formation or "", IN_PLAY, owner, av=av, heavy=bool(heavy), strength=steps, note=note or "")
    unit = replace(unit, counted=steps_left, assigned=assigned, not_av=not_av)
    details = [w.AV if av else w.NON_AV]
    if unit.heavy:
        details.append("Heavy")
    if steps:
        details.append(counted(steps, "step"))
    sentence = f"{unit.label} is added: {', '.join(details)}."
    effects = army.changes(Unit(name, owner=owner), unit, fix=True)
    if heavy is False:
        effects += said_not_heavy(army, unit)
    move.log(CommonKind.ADDED, sentence, *effects, unit=name, value=steps)
    if alike := names.alike(name, move.charts.units):
        move.notes.append(f"{name} is a new unit. If you meant {listed(alike)}, delete this one, and use that.")


def check_limit(units: int) -> None:
    if units > limits.UNITS:
        raise Illegal(f"A game has a limit of {limits.UNITS:,} units.")
