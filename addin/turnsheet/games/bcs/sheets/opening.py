"""The steps that open a turn, for a player who runs the activations. A step with nothing in it is left out.

How far the player has come is part of the selection, so going on or back is no move, and costs no Undo.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer, Stage
from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activation_types, activations, arty, order_of_play
from turnsheet.games.bcs.army import assignment, entry_rolls, replacements
from turnsheet.games.bcs.army.army import Army, BcsMove, Listing
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
from turnsheet.games.bcs.sheets import picks
from turnsheet.games.bcs.turn import weather
from turnsheet.saves.identity import Id
from turnsheet.tables.values import count

WEATHER, ARRIVALS, REPLACEMENTS = "weather", "arrivals", "replacements"
ASSIGNMENT, ORDERS, FIRST_PLAYER = "assignment", "orders", "first player"
_REACHED = "step"


class Step(NamedTuple):
    name: str
    player: Player | None = None


_OF_EACH_SIDE = (Step(name, player) for name in (ARRIVALS, REPLACEMENTS, ASSIGNMENT, ORDERS) for player in PLAYERS)
_STEPS = (Step(WEATHER), *_OF_EACH_SIDE, Step(FIRST_PLAYER))


def current(army: Army) -> Step | None:
    """Return the step that the player has come to, or None outside the opening of a turn."""
    state, reached = army.state, army.selection.numbers.get(_REACHED)
    if not state.turn or state.progress:
        return None
    if reached is None:
        if not state.activating or state.first_player:
            return None
        reached = _STEPS.index(Step(ORDERS, FIRST)) if army.activations else _first_step(army)
    return next((step for step in _STEPS[reached:] if _has_something(army, step)), None)


def _first_step(army: Army) -> int:
    """Return where a turn begins: after the weather, if the player has given that with Next Turn."""
    return 0 if weather.has_only_stayed(army) else 1


def is_giving_orders(army: Army) -> bool:
    step = current(army)
    return step is not None and step.name == ORDERS


def side_shown(army: Army) -> Player:
    """Return the side that the Turn screen shows: the one that the player has chosen, or else the one in play."""
    step = current(army)
    in_play_now = step.player if step else order_of_play.whose_go(army)
    return picks.side_chosen(army) or (in_play_now if in_play_now in army.players else None) or FIRST


def go_to(move: BcsMove, step: int) -> None:
    selection = picks.without_a_side_chosen(move.selection).with_number(_REACHED, step)
    move.select(replace(selection, formations=(), units=()))
    now = current(Army(move))
    move.told.append(f"Next: {now.name if now else 'the activations'}.")


GO_TO = Action("go to step", "", go_to, (Arg("step", "its number", count),), button_only=True)


def offer_start(army: Army) -> Offer:
    return Offer("Run the activations", GO_TO.name, {"step": _first_step(army)})


def settle_first_player(move: BcsMove, player: str | None = None) -> None:
    """Warn of orders that are unspent, unless the player has come through their step and left them so."""
    army = Army(move)
    order_of_play.first_player(move, player)
    if army.state.first_player or current(army) == Step(FIRST_PLAYER):
        return
    for side in army.players:
        if found := activation_types.to_designate(army, side):
            unspent = counted(found.left, f"{found.kind.name} activation")
            move.warn(f"The {army.player(side)} player has yet to give {unspent}.")


SETTLE_FIRST_PLAYER = replace(order_of_play.FIRST_PLAYER, rule=settle_first_player)
LEAVE_AND_ROLL = replace(order_of_play.FIRST_PLAYER, name="leave and roll", button_only=True)


def change_today(move: BcsMove, condition: str, value: str) -> None:
    """Change today's weather or trafficability, and stay at that step, since the other may change too."""
    today = {w.WEATHER: move.state.weather, w.TRAFFICABILITY: move.state.trafficability}
    if today[condition] != value:
        weather.change(move, *(today | {condition: value}).values())
    move.select(move.selection.with_number(_REACHED, 0))


CHANGE_TODAY = Action("change today", "", change_today, weather.CHOOSE.args, button_only=True)


def offer_todays(army: Army, condition: str) -> Iterator[Offer]:
    today = army.state.conditions.get(condition, w.CONDITIONS[condition])
    for value in weather.VALUES[condition]:
        yield Offer(value, CHANGE_TODAY.name, {"condition": condition, "value": value}, is_on=value == today)


def offer_way_back(army: Army) -> list[Offer]:
    """Offer the last step before this one that has something in it, until a formation has moved."""
    if army.state.progress:
        return []
    now = current(army) or _STEPS[-1]
    earlier = [step for step in _STEPS[: _STEPS.index(now)] if _has_something(army, step)]
    if not earlier:
        return []
    return [Offer(f"Back to the {_title(army, earlier[-1])}", GO_TO.name, {"step": _STEPS.index(earlier[-1])})]


def stage(army: Army, step: Step) -> Stage:
    stages: dict[str, Callable[[Army, Step], tuple[str, list[Offer]]]] = {
        WEATHER: _weather,
        ARRIVALS: _arrivals,
        REPLACEMENTS: _replacements,
        ASSIGNMENT: _assignment,
        ORDERS: _orders,
        FIRST_PLAYER: _first_player,
    }
    prompt, offers = stages[step.name](army, step)
    skip = [] if step.name == FIRST_PLAYER or army.state.first_player else order_of_play.offer_first_player(army)
    return Stage("orders", prompt, [*offers, *offer_way_back(army)], skip)


def _title(army: Army, step: Step) -> str:
    return f"{army.player(step.player)} {step.name}" if step.player and len(army.players) > 1 else step.name


def _heading(army: Army, step: Step) -> str:
    title = _title(army, step)
    return title[0].upper() + title[1:]


def _go_on(label: str, step: Step) -> Offer:
    return Offer(label, GO_TO.name, {"step": _STEPS.index(step) + 1})


def _has_something(army: Army, step: Step) -> bool:
    state, player = army.state, step.player
    if step.name == WEATHER:
        return w.WEATHER not in army.charts.driven
    if player is None:
        return not state.first_player
    if player not in army.players:
        return False
    if step.name == ARRIVALS:
        return any(army.owner_of(unit) == player for unit in (*state.came, *state.went))
    if step.name == REPLACEMENTS:
        return bool(_due_a_step(army, player))
    if step.name == ASSIGNMENT:
        has_arty = state.turn > 1 and arty.unassigned(army, player) > 0
        return has_arty or any(unit.owner == player for unit in assignment.waiting_for_an_hq(army))
    return activation_types.to_designate(army, player) is not None


def _weather(army: Army, step: Step) -> tuple[str, list[Offer]]:
    state = army.state
    prompt = f"Weather: today is {state.weather}, with {state.trafficability} trafficability. Change that, or go on."
    changes = [
        offer._replace(label=f"{offer.label} {name.lower()}")
        for name in w.CONDITIONS
        for offer in offer_todays(army, name)
        if not offer.is_on
    ]
    return prompt, [_go_on("The weather is right", step), *changes]


def _arrivals(army: Army, step: Step) -> tuple[str, list[Offer]]:
    coming, going = (_of_the_side(army, units, step) for units in (army.state.came, army.state.went))
    to_do = [f"bring on {in_short(coming)}"] if coming else []
    to_do += [f"take off {in_short(going)}"] if going else []
    prompt = f"{_heading(army, step)}: {'; '.join(to_do)}."
    return prompt, [_go_on("That is done on the map", step), *entry_rolls.offer_outcomes(army)]


def _of_the_side(army: Army, identities: Iterable[Id], step: Step) -> list[Listing]:
    units = (army.unit(army.state.units[each]["name"]) for each in identities)
    return [Listing(unit.name, unit.formation, unit.entry) for unit in units if unit.owner == step.player]


def in_short(listings: list[Listing]) -> str:
    """Return a few units by their names, and more by their number and their formations."""
    if len(listings) <= 2:
        return listed((each.unit for each in listings), "and")
    homes = list(dict.fromkeys(each.formation or each.unit for each in listings))
    if len(homes) > 5:
        homes[4:] = ["others"]
    return f"{len(listings)} units ({listed(homes, 'and')})"


def _due_a_step(army: Army, player: Player) -> list[str]:
    return [unit.name for unit in replacements.due_a_step(army) if unit.owner == player]


def too_many_for_the_pool(army: Army) -> str:
    """Return what to say if more units are picked for a step than their pool has points, or ''."""
    picked = [unit for unit in replacements.due_a_step(army) if unit.name in army.selection.units]
    for (player, pool), number in Counter((unit.owner, replacements.pool_of(unit)) for unit in picked).items():
        if number > (left := army.state.pools_of(player).left[pool]):
            return f"You have picked {number} {pool} units, and that pool has {counted(left, 'step')}. Pick fewer."
    return ""


def _replacements(army: Army, step: Step) -> tuple[str, list[Offer]]:
    assert step.player
    due = _due_a_step(army, step.player)
    picked = [name for name in army.selection.units if name in due]
    some = [each._replace(keeps_its_place=True) for each in replacements.offer_replacement(army, picked or due[:1])]
    everyone = list(replacements.offer_replace_all(army, step.player)) if due[1:] else []
    offers = [*some, *everyone] if picked else [*everyone, *some]
    prompt = f"{_heading(army, step)}: {counted(len(due), 'unit')} can take a step."
    choice = " To choose, click on them on the Turn sheet." if due[1:] else ""
    return too_many_for_the_pool(army) or prompt + choice, [*offers, _go_on("No more replacements", step)]


def _assignment(army: Army, step: Step) -> tuple[str, list[Offer]]:
    assert step.player
    formation = picks.last_formation(army)
    waiting = [unit.name for unit in assignment.waiting_for_an_hq(army) if unit.owner == step.player]
    free = arty.unassigned(army, step.player) if army.state.turn > 1 else 0
    things = [*waiting, *([counted(free, "Arty Point")] if free > 0 else [])]
    prompt = f"{_heading(army, step)}: you can assign {listed(things, 'and')}. For that, click on a formation."
    done = _go_on("The assignment is done", step)
    if not formation:
        return prompt, [done]
    newcomer = assignment.offer_hq_for_a_newcomer(army, formation) if army.owner(formation) == step.player else ()
    return prompt, [done, *arty.offer_one_more(army, formation), *newcomer]


def _orders(army: Army, step: Step) -> tuple[str, list[Offer]]:
    assert step.player
    found = activation_types.to_designate(army, step.player)
    assert found
    kind, left, able = found
    picked = [name for name in picks.formations(army) if name in able]
    prompt = f"{_heading(army, step)}: {counted(left, f'{kind.name} activation')} to give."
    if len(picked) > left:
        prompt += f" You have picked {len(picked)} formations. Click on one again, to take it out."
    elif able[1:]:
        prompt += " Click on the formations that get one."
    offers = list(activations.offer_designations(army, picked or able[:1]))
    offers.sort(key=lambda offer: offer.args["type"] != kind.name)
    offers[0] = offers[0]._replace(keeps_its_place=True)
    leave = _go_on(f"Leave {left} {kind.name} unspent", step)
    following = next((each for each in _STEPS[_STEPS.index(step) + 1 :] if _has_something(army, each)), None)
    if following == Step(FIRST_PLAYER) and army.state.turn > 1:
        leave = Offer(f"{leave.label}, and roll for first player", LEAVE_AND_ROLL.name)
    return prompt, [*offers, leave]


def _first_player(army: Army, step: Step) -> tuple[str, list[Offer]]:
    offers = order_of_play.offer_first_player(army)
    prompt = "First player: the scenario says who goes first." if offers[1:] else "First player: both sides roll."
    return prompt, [*offers, *entry_rolls.offer_outcomes(army)]
