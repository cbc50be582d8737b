"""The moves that are one click further away, under More. Those for what is picked come first."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.entry_rolls import arrival_odds
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.players import opponent
from turnsheet.games.bcs.sheets import picks
from turnsheet.games.bcs.state import Declared


def offers(army: Army) -> Iterator[Offer]:
    for unit in picks.units(army)[-1:]:
        yield from _of_a_unit(army, unit.name)
    for name in picks.formations(army)[-1:] or filter(None, [army.moving]):
        yield from _of_a_formation(army, name)
    for counter in army.charts.counters:
        yield Offer(f"Change {counter.title}", "count", {"counter": counter.title})
    for name in dict.fromkeys(table.name for table in army.charts.game_tables if not table.from_turn):
        yield Offer(f"Roll on {name}", "table", {"table": name})
    yield Offer("Roll dice", "roll")
    if army.state.first_player or army.state.progress:
        yield from surges(army)
    for weather in w.WEATHERS:
        yield Offer(f"Today's weather is {weather}", "weather", {"weather": weather})
    for going in w.TRAFFICABILITIES:
        yield Offer(
            f"Today's trafficability is {going}", "weather", {"weather": army.state.weather, "trafficability": going}
        )
    if army.state.first_player and not army.state.progress:
        other = army.player(opponent(army.state.first_player))
        yield Offer(f"{other} goes first after all", "first", {"player": other})


def _of_a_unit(army: Army, name: str) -> Iterator[Offer]:
    unit, args = army.unit(name), {"unit": name}
    yield Offer(f"Destroy {name}", "lose", args | {"destroy": True})
    yield Offer(
        f"{name} {'leaves' if unit.in_support else 'goes into'} Support", "support", args | {"off": unit.in_support}
    )
    yield Offer(f"Assign {name} to an HQ", "attach", args)
    yield Offer(f"Take {name} from {unit.formation}", "attach", args | {"off": True})
    yield Offer(f"Strength for every {type_of(name, army.charts.unit_types).name}", "strength", {"like": name})


def _of_a_formation(army: Army, name: str) -> Iterator[Offer]:
    args = {"formation": name}
    if not army.progress(name).begun and name != picks.about_to_roll(army) and army.state.first_player:
        types = (
            []
            if name in army.activations
            else [*activations.unasked_types(army, name), *activations.free_types(army, name)]
        )
        yield Offer(f"Activate {name} out of turn", "snafu", args | ({"type": types[0].name} if types else {}))
    if name in army.activations:
        yield Offer(f"Cancel the {army.activations[name].type} of {name}", "cancel", args)
    yield Offer(f"The HQ of {name} retreats", "retreat", args)
    if assigned := army.figures(name).assigned_arty:
        yield Offer(f"One Arty Point less for {name}", "assign", args | {"points": assigned - 1})


def surges(army: Army) -> Iterator[Offer]:
    """The rules let each through only on the days that it can be declared."""
    for name, chart in army.charts.surges.items():
        declared = army.state.surges.get(name, Declared())
        if chart.has_exit and declared.exit is None:
            yield Offer(f"{name}: Exit Turn", "surge", {"step": name})
        elif side := chart.side or declared.side:
            yield Offer(f"{name}: Entry Turn", "surge", {"step": name, "side": side})
        else:
            yield from (
                Offer(f"{name} enters {each.lower()}", "surge", {"step": name, "side": each}) for each in w.SIDES
            )


def groups(army: Army) -> Iterator[Offer]:
    """For a group that has rolled before this game's start."""
    for group in army.charts.groups.values():
        began_before = not army.state.turn and group.first and group.first < army.calendar.start
        if arrival_odds(army, group) is None or began_before:
            yield Offer(f"{group.title} has arrived", "group", {"group": group.name, "outcome": "arrived"})
            yield Offer(f"{group.title} never arrives", "group", {"group": group.name, "outcome": "never"})
