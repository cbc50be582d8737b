"""What the Turn screen's Lose a Step does: it finds the unit that is typed or picked, or adds one that is new."""

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import CommonKind
from turnsheet.engine.stages import Offer, Stage
from turnsheet.errors import Illegal, Malformed, Question, listed
from turnsheet.games.bcs import forms
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import losses, roster
from turnsheet.games.bcs.army.army import Army, BcsMove, meant_by
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.sheets import opening, picks
from turnsheet.screens import top
from turnsheet.tables import names
from turnsheet.tables.values import fold, quoted, yes_no

_COMMAND = "mark loss"


def mark_loss(move: BcsMove, name: str | None = None, new: bool = False, formation: str | None = None) -> None:
    army = Army(move)
    if not name:
        name = _picked(army)
    elif new or not (fitting := _fitting(army, name)):
        _add(move, name, formation)
    elif len(fitting) == 1 and names.fitting(name, fitting):
        name = fitting[0]
    else:
        move.select(move.selection.asked(losses.WHICH_UNIT, name))
        return
    losses.lose(move, name)
    move.events[:] = [event._replace(minor=True) if event.kind == CommonKind.ADDED else event for event in move.events]
    unit = Army(move).find(name)
    shown = picks.showing_unit(move.selection, unit)
    move.select(shown.asked(losses.WHICH_UNIT, None))


MARK_LOSS = Action(
    _COMMAND,
    "",
    mark_loss,
    args=(
        Arg("name", "any part of the unit's name", field=forms.UNIT),
        Arg("new", "it is none of those that it fits", yes_no),
        Arg("formation", "its formation, if it is new"),
    ),
    dice=("heavy",),
    button_only=True,
)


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


def _add(move: BcsMove, name: str, formation: str | None) -> None:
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
    roster.add(move, name, formation, player=army.player(side))
    move.notes.clear()  # the question has already warned of a slip


def which_unit(army: Army) -> Stage | None:
    """Ask which unit is meant, if what was typed may be several."""
    if not (typed := army.selection.asking.get(losses.WHICH_UNIT)):
        return None
    fitting = [
        Offer(f"{army.unit(name).label} loses a step", _COMMAND, {"name": name}) for name in _fitting(army, typed)
    ]
    others = [
        Offer("None of these: a new unit", _COMMAND, {"name": typed, "new": True}),
        picks.offer_to_drop(losses.WHICH_UNIT),
    ]
    room = len(top.MOVES.slots) - len(others)
    rest = f" There are {len(fitting) - room} more under More." if fitting[room:] else ""
    prompt = f"The loss is not marked yet. Which unit is {quoted(typed)}?{rest}"
    return Stage("which unit", prompt, [*fitting[:room], *others, *fitting[room:]])
