"""What the player has clicked on in the lists. None of it is a move, and none is logged."""

from collections.abc import Sequence

from msgspec import UnsetType
from msgspec.structs import replace

from turnsheet.engine.events import Event
from turnsheet.engine.selection import Selection
from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import effects
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activation_types, order_of_play
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.players import FIRST, SECOND, Player, opponent
from turnsheet.games.bcs.sheets import fight_picks
from turnsheet.games.bcs.state import State

# The names of the lists to pick from.
FORMATION_LISTS = {FIRST: "Side", SECOND: "Side2"}
UNIT_LISTS = {FIRST: "SideUnits", SECOND: "SideUnits2"}
TURN_TABLE, LOSS_LIST = "ToDo", "ForALoss"
LISTS = (*FORMATION_LISTS.values(), *UNIT_LISTS.values(), TURN_TABLE, LOSS_LIST)
_SIDE_SHOWN = "side shown"


def pick(move: BcsMove, table: str, rows: Sequence[str] = (), adding: bool = False) -> None:
    """Put the rows that are selected in one of the lists in the place of that side's earlier ones, or add them."""
    army, selection = Army(move), move.selection
    owners = {name: player for lists in (FORMATION_LISTS, UNIT_LISTS) for player, name in lists.items()}
    if table in (TURN_TABLE, LOSS_LIST):
        if picked := [army.unit(name) for name in rows if name in army.names]:
            before = units(army, picked[-1].owner) if adding else []
            names = tuple(dict.fromkeys(unit.name for unit in (*before, *picked)))
            move.select(replace(showing_unit(selection, picked[-1]), units=names))
        return
    player = owners[table]
    if table in FORMATION_LISTS.values():
        if not (chosen := [name for name in rows if name in army.formations or name == w.INDEPENDENT]):
            return
        if adding and {*chosen} <= {*selection.formations}:  # it is only still selected
            return
        if adding:
            chosen = list(dict.fromkeys([*(name for name in formations(army) if army.owner(name) == player), *chosen]))
        new = next((name for name in chosen if name not in selection.formations), chosen[-1])
        earlier = (name for name in chosen if name != new)
        selection = replace(selection.listing(player, new), formations=(*earlier, new))
        if new in army.formations:
            selection = replace(selection, in_hand=new)
        if _joins_the_hex(army, player):
            move.select(selection)
            return
        kept = [unit for unit in units(army) if unit.owner != player]
    else:
        selected = [unit for unit in army.units if unit.owner == player and unit.name in rows]
        kept = _with_selected(army, player, selected, adding)
    move.select(
        replace(fight_picks.after_a_pick(army, selection, player, kept), units=tuple(each.name for each in kept))
    )


def _joins_the_hex(army: Army, player: Player) -> bool:
    """Tell whether a click in this side's lists is for one more defender."""
    return fight_picks.is_adding_a_defender(army.selection) and player != army.owner(army.moving)


def _with_selected(army: Army, player: Player, selected: list[Unit], adding: bool) -> list[Unit]:
    """Return the picks after a click in a list of units. A hex may also hold units that this list does not show."""
    is_adding = adding or _joins_the_hex(army, player)
    in_the_list = army.list_of(list_with(selected[0]), player) if selected[1:] else army.units
    kept = [
        each for each in units(army) if is_adding or each.owner != player or each in selected or each not in in_the_list
    ]
    return [*kept, *(unit for unit in selected if unit not in kept)]


def show_side(move: BcsMove, side: Player) -> None:
    move.select(move.selection.with_number(_SIDE_SHOWN, side))


def side_chosen(army: Army) -> Player | None:
    return army.selection.numbers.get(_SIDE_SHOWN)


def without_a_side_chosen(selection: Selection) -> Selection:
    return selection.with_number(_SIDE_SHOWN, None)


def show_formation(move: BcsMove, name: str, side: Player, several: bool = False) -> None:
    """List a formation's units on the Turn screen. With `several`, it joins those that are picked, or leaves them."""
    before = move.selection.formations
    selection = showing_formation(move.selection, name, side)
    if several:
        others = tuple(each for each in before if each != name)
        selection = replace(selection, formations=others if name in before else (*others, name))
    move.select(selection)


def showing_formation(selection: Selection, name: str, side: Player) -> Selection:
    return replace(selection.listing(side, name), formations=(name,), units=())


def showing_unit(selection: Selection, unit: Unit) -> Selection:
    """Return the selection with this unit alone picked, and in sight on the Turn screen."""
    return replace(selection.listing(unit.owner, list_with(unit)), units=(unit.name,))


def list_with(unit: Unit) -> str:
    return unit.formation or w.INDEPENDENT


def listed_for_a_loss(army: Army, player: Player) -> str:
    """Return the formation whose units the Turn screen lists."""
    name, own = army.selection.listed.get(player, ""), listed(army, player)
    return name if name in own else next((each for each in own if army.list_of(each, player)), "")


def unit_for_a_loss(army: Army, player: Player) -> Unit | None:
    """Return the picked unit that the Turn screen's buttons are for. It is always one that its list shows."""
    in_sight = army.list_of(listed_for_a_loss(army, player), player)
    return next((unit for unit in reversed(units(army, player)) if unit in in_sight), None)


def ask(move: BcsMove, question: str, about: str = "") -> None:
    move.select(replace(move.selection.asked(question, about), formations=()))


def drop(move: BcsMove, question: str) -> None:
    move.select(replace(move.selection.asked(question, None), formations=()))


def offer_to_ask(label: str, question: str, about: str) -> Offer:
    return Offer(label, "ask", {"question": question, "about": about or None})


def offer_to_drop(question: str) -> Offer:
    return Offer("Cancel", "drop", {"question": question})


def selection_after(selection: Selection, event: Event, state: State) -> Selection:
    """Let go of the picks and ticks that an event has used up."""
    lasting = Selection(
        listed=selection.listed, conditions=selection.conditions, undone_conditions=selection.undone_conditions
    )
    for effect in event.effects:
        match effect:
            case effects.TurnBegan():
                selection = lasting
            case effects.FirstPlayerSet():
                selection = replace(lasting, in_hand=selection.in_hand)
            case effects.SurgeDeclared() | effects.FormationAway():
                selection = replace(selection, formations=(), asking={})
            case effects.Activated(tier=1) if not state.progress:
                selection = replace(selection, formations=())
            case effects.Progressed(begun=UnsetType(), done=UnsetType(), last=UnsetType()):
                selection = replace(selection, in_hand="")
            case effects.Progressed():
                name, owner = state.formations[effect.formation]
                selection = lasting.listing(owner, name)
            case effects.Fought():
                selection = fight_picks.after_a_fight(selection, effect, state)
            case effects.Rated():  # values are kept, or a unit is turned over
                selection = fight_picks.without_values(selection)
            case effects.Replaced():
                served = state.units[effect.unit]["name"]
                selection = replace(selection, units=tuple(name for name in selection.units if name != served))
    return selection


def units(army: Army, player: Player | None = None) -> list[Unit]:
    found = (army.unit(name) for name in army.selection.units if name in army.names)
    return [unit for unit in found if player in (None, unit.owner)]


def in_play(army: Army, player: Player) -> list[Unit]:
    return [unit for unit in units(army, player) if unit.status == IN_PLAY]


def formations(army: Army) -> list[str]:
    return [name for name in army.selection.formations if name in army.formations]


def last_formation(army: Army) -> str:
    """Return the formation that was picked last, or ''."""
    return next(reversed(formations(army)), "")


def last_unit(army: Army) -> Unit | None:
    return next(reversed(units(army)), None)


def side_to_move(army: Army) -> Player | None:
    """Return the side whose formation can be activated next. One whose books are kept on paper is passed over."""
    if go := order_of_play.whose_go(army):
        sides = (player for player in (go, opponent(go)) if player in army.players)
        return next((player for player in sides if order_of_play.has_an_activation_left(army, player)), None)
    return None


def next_to_activate(army: Army, player: Player) -> str:
    """Return the formation that is picked, if it can be activated, or else the first that can."""
    able = order_of_play.can_activate(army, player)
    if name := last_formation(army):
        is_free = name not in army.activations and activation_types.free_types(army, name)
        if army.owner(name) == player and army.formation_status(name) == IN_PLAY and (name in able or is_free):
            return name
    return next(iter(able), "")


def about_to_roll(army: Army) -> str:
    """Return the formation whose SNAFU roll the screen offers, or ''."""
    if army.moving or order_of_play.may_try_a_second(army):
        return "" if army.progress(army.moving).begun else army.moving
    player = side_to_move(army)
    return next_to_activate(army, player) if player else ""


def shown(army: Army, player: Player) -> str:
    """Return the formation whose units are listed on that side."""
    name, coming = army.selection.listed.get(player, ""), about_to_roll(army)
    if coming and army.owner(coming) == player and name not in army.selection.formations and not units(army, player):
        return coming
    if name == w.INDEPENDENT or (name in army.formations and army.owner(name) == player):
        return name
    return next(iter(listed(army, player)), "")


def listed(army: Army, player: Player) -> list[str]:
    """Return a side's formations in play, in an order that never changes."""
    own = [name for name in army.formations if army.owner(name) == player]
    found = [name for name in own if name in army.activations or army.formation_status(name) == IN_PLAY]
    loose = any(unit.place == IN_PLAY for unit in army.list_of(w.INDEPENDENT, player))
    return [*found, w.INDEPENDENT] if loose and w.INDEPENDENT not in found else found
