"""What the buttons under Mark a loss do. Each is for the unit whose name is typed, or else for the picked one."""

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import CommonKind
from turnsheet.engine.stages import Offer, Stage
from turnsheet.errors import Illegal, Malformed, Question, counted, listed
from turnsheet.games.bcs import forms
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import losses, roster
from turnsheet.games.bcs.army.army import Army, BcsMove, meant_by
from turnsheet.games.bcs.army.corrections import correct
from turnsheet.games.bcs.army.order_of_arrival import steps
from turnsheet.games.bcs.army.unit import DESTROYED, IN_PLAY, Unit
from turnsheet.games.bcs.sheets import near_misses, opening, picks
from turnsheet.screens import top
from turnsheet.tables import names
from turnsheet.tables.values import fold, quoted, yes_no

_COMMAND = "mark loss"


def mark_loss(
    move: BcsMove, name: str | None = None, new: bool = False, formation: str | None = None, meant: str | None = None
) -> None:
    army = Army(move)
    if not name:
        name = _picked(army)
    elif new or not (fitting := _fitting(army, name)):
        _add(move, name, meant or formation, is_sure=bool(meant))
    elif _is_certain(army, name, fitting):
        name = fitting[0]
    else:
        move.select(move.selection.asked(losses.WHICH_UNIT, name))
        return
    losses.lose(move, name)
    move.events[:] = [event._replace(minor=True) if event.kind == CommonKind.ADDED else event for event in move.events]
    _show(move, name)


_NAME = Arg("name", "any part of the unit's name", field=forms.UNIT)
MARK_LOSS = Action(
    _COMMAND,
    "",
    mark_loss,
    args=(
        _NAME,
        Arg("new", "it is none of those that it fits", yes_no),
        Arg("formation", "its formation, if it is new"),
        near_misses.MEANT,
    ),
    dice=("heavy",),
    button_only=True,
)


def destroy(move: BcsMove, name: str | None = None) -> None:
    name = _known(Army(move), name)
    losses.lose(move, name, destroy=True)
    _show(move, name)


DESTROY = Action("mark destroyed", "", destroy, (_NAME,), ("heavy",), button_only=True)


def give_strength(move: BcsMove, strength: int, name: str | None = None) -> None:
    name = _known(Army(move), name)
    correct(move, name, strength=strength)
    if (unit := Army(move).unit(name)).status == DESTROYED:
        move.warn(f"{name} has lost {counted(unit.steps_lost, 'step')}, so with that printed strength it is destroyed.")
    _show(move, name)


GIVE_STRENGTH = Action(
    "printed steps", "", give_strength, (Arg("strength", "how many", steps), _NAME), ("heavy",), button_only=True
)


def _show(move: BcsMove, name: str) -> None:
    """Pick the unit, and turn the screen to its side."""
    army = Army(move)
    unit = army.find(name)
    move.select(picks.showing_unit(move.selection, unit).asked(losses.WHICH_UNIT, None))
    if unit.owner != opening.side_shown(army):
        picks.show_side(move, unit.owner)


def _is_certain(army: Army, typed: str, fitting: list[str]) -> bool:
    """Tell whether the words can mean only one unit. Of the side that is not in sight, that takes its whole name."""
    if len(fitting) != 1:
        return False
    if army.unit(fitting[0]).owner != opening.side_shown(army):
        return names.exact(typed, fitting) is not None
    return bool(names.fitting(typed, fitting))


def _known(army: Army, typed: str | None) -> str:
    if not typed:
        return _picked(army)
    if _is_certain(army, typed, fitting := _fitting(army, typed)):
        return fitting[0]
    which = f"may be {listed(fitting[:6])}" if fitting else "is no unit yet. Lose a Step adds it"
    raise Malformed(f"{quoted(typed)} {which}. Type the whole name, or empty that cell and click on the unit.")


def _picked(army: Army) -> str:
    if not (unit := picks.unit_for_a_loss(army, opening.side_shown(army))):
        raise Malformed("Type part of a unit's name beside this button, or click on a unit in the list under it.")
    return unit.name


def _fitting(army: Army, typed: str) -> list[str]:
    """Return the unit of that very name, or else those in play that have the typed words or letters, or else any."""
    if exact := names.exact(typed, army.names):
        return [exact]
    in_play = [unit.name for unit in army.units if unit.status == IN_PLAY]
    with_the_letters = [name for name in in_play if fold(typed) in fold(name)]
    return names.fitting(typed, in_play) or with_the_letters or names.fitting(typed, army.names)


def _add(move: BcsMove, name: str, formation: str | None, is_sure: bool) -> None:
    """Add a unit to the side that is in sight, once the player has said that it is no slip, and where it belongs."""
    army = Army(move)
    side = opening.side_shown(army)
    if formation is None:
        alike = names.alike(name, army.names)
        slip = f" If you meant {listed(alike)}, cancel, and type that." if alike else ""
        picked = picks.last_formation(army)
        raise Question(
            f"{name} is a new unit.{slip}\n\nTo add it to the {army.player(side)} side and mark its loss, "
            "give its formation.",
            "formation",
            picked if picked and army.owner(picked) == side else w.INDEPENDENT,
        )
    own = [each for each in army.formations if army.owner(each) == side]
    if not meant_by(formation, own) and (others := meant_by(formation, army.formations)):
        other = army.player(army.owner(others[0]))
        raise Illegal(f"{others[0]} is the {other} player's. Click {other} at the top, and then Lose a Step again.")
    if not is_sure:
        near_misses.ask_if_a_slip(army, formation, side)
    roster.add(move, name, formation, player=army.player(side))
    move.notes.clear()  # the questions have already warned of a slip


def which_unit(army: Army) -> Stage | None:
    """Ask which unit is meant, if what was typed may be several."""
    if not (typed := army.selection.asking.get(losses.WHICH_UNIT)):
        return None
    fitting = [_offer_loss(army, army.unit(name)) for name in _fitting(army, typed)]
    others = [
        Offer("None of these: a new unit", _COMMAND, {"name": typed, "new": True}),
        picks.offer_to_drop(losses.WHICH_UNIT),
    ]
    room = len(top.MOVES.slots) - len(others)
    rest = f" There are {len(fitting) - room} more under More." if fitting[room:] else ""
    prompt = f"The loss is not marked yet. Which unit is {quoted(typed)}?{rest}"
    return Stage("which unit", prompt, [*fitting[:room], *others, *fitting[room:]])


def _offer_loss(army: Army, unit: Unit) -> Offer:
    whose = "" if unit.owner == opening.side_shown(army) else f"{army.player(unit.owner)}: "
    return Offer(f"{whose}{unit.label} loses a step", _COMMAND, {"name": unit.name})
