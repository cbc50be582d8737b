"""The stages of a turn, in the order of play. Each has its prompt and its open moves."""

from collections.abc import Iterator
from typing import Any

from turnsheet.engine.stages import NEXT_TURN, Offer, Stage
from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, arty, finishing, order_of_play, snafu
from turnsheet.games.bcs.activation.fatigue import level_of
from turnsheet.games.bcs.army import assignment, replacements
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts.charts import ActivationType
from turnsheet.games.bcs.fights.fight import owing
from turnsheet.games.bcs.players import Player, opponent
from turnsheet.games.bcs.sheets import fight_offers, picks, rare_moves
from turnsheet.tables import names
from turnsheet.tables.dates import full
from turnsheet.tables.values import FACES


def stage(army: Army) -> Stage:
    now = _usual_moves(army)
    return now._replace(more=list(rare_moves.offers(army)))


def _usual_moves(army: Army) -> Stage:
    if not army.state.turn:
        prompt = f"When you have set up, click Next Turn to begin {full(army.calendar.start)}."
        return Stage("set-up", prompt, [NEXT_TURN, *rare_moves.groups(army)])
    if owing(army):
        return loss_owed(army)
    if name := army.moving:
        return acting(army, name) if army.progress(name).begun else preparing(army, name)
    if name := order_of_play.may_try_a_second(army):
        return second_activation(army, name)
    if not order_of_play.whose_go(army):
        return orders(army)
    player = picks.side_to_move(army)
    now = choosing(army, player) if player else end_of_turn(army)
    return now._replace(prompt=now.prompt + _isolation(army))


def _isolation(army: Army) -> str:
    """A reminder for the formation that has just finished, unless it had one with its try for a second activation."""
    name = army.formation_name(army.state.last_to_move)
    progress = army.progress(name)
    is_due = progress.done and (progress.second or not progress.last)
    return f" If a unit of {name} is isolated, click on that first." if is_due else ""


def orders(army: Army) -> Stage:
    first = [Offer("Roll for first player", "first")]
    if army.state.turn == 1:  # the scenario says
        first = [Offer(f"{name} goes first", "first", {"player": name}) for name in army.charts.players]
    optional = [*_replacing(army), *_designating(army), *_assigning(army), *rare_moves.surges(army)]
    optional += rare_moves.groups(army)
    if not army.state.activating and not _is_over(army):
        prompt = "Play the turn on the map, and then click Next Turn. The other moves are there if you want them."
        return Stage("orders", prompt, [NEXT_TURN, *optional[:2], *first, *optional[2:]])
    then = "say who goes first" if first[1:] else "roll for first player"
    return Stage("orders", f"When the replacements and the orders are given, {then}.", [*first, *optional])


def _replacing(army: Army) -> Iterator[Offer]:
    short = [unit.name for unit in replacements.could_take_a_step(army)]
    if picked := [name for name in army.selection.units if name in short]:
        yield Offer(f"Replace {_one_or_several(picked, 'unit')}", "replace", {"unit": picked})
    elif short:
        yield Offer("Replace", "replace", needs="unit")


def _designating(army: Army) -> Iterator[Offer]:
    left = {pool for player in army.players for pool, points in army.state.pools_of(player).left.items() if points}
    picked = [name for name in picks.formations(army) if name not in army.activations]
    for kind in army.charts.activation_types.values():
        if kind.designated and w.SPENDS.get(kind.needs) in left:
            if picked:
                label = f"{kind.name} for {_one_or_several(picked, 'formation')}"
                yield Offer(label, "activate", {"formation": picked, "type": kind.name})
            else:
                yield Offer(kind.name, "activate", {"type": kind.name}, "formation")


def _assigning(army: Army) -> Iterator[Offer]:
    chosen = picks.formations(army)[-1:]
    for unit in assignment.waiting_for_an_hq(army)[:1]:
        to = [name for name in chosen if army.owner(name) == unit.owner]
        yield Offer(
            f"Assign {unit.name} to {to[0] if to else 'an HQ'}",
            "attach",
            {"unit": unit.name, "to": next(iter(to), None)},
        )
    for name in (name for name in chosen if arty.unassigned(army, army.owner(name)) > 0):
        yield Offer(
            f"One more Arty Point for {name}",
            "assign",
            {"formation": name, "points": army.figures(name).assigned_arty + 1},
        )


def _one_or_several(picked: list[str], noun: str) -> str:
    return counted(len(picked), noun) if picked[1:] else picked[0]


def choosing(army: Army, player: Player) -> Stage:
    side, stop = (
        army.player(player),
        Offer(f"{army.player(player)} stops activating", "stop", {"player": army.player(player)}),
    )
    other = army.player(opponent(player))
    after = f"After the {other} activation, " if order_of_play.whose_go(army) != player else ""
    if not (name := picks.next_to_activate(army, player)):
        kinds = (
            kind.name
            for each in army.formations
            if army.owner(each) == player
            for kind in activations.free_types(army, each)
        )
        free = listed(dict.fromkeys(kinds))
        prompt = f"{side} has no allotment left. Stop, or click on a formation for a {free} activation."
        return Stage("choosing", prompt, [stop])
    ways = list(ways_to_activate(army, name))
    recover = Offer(f"Recover {name}", "recover", ways[0].args)
    prompt = f"{after}{'a' if after else 'A'}ctivate {name}, or click on another {side} formation."
    return Stage("choosing", prompt, [ways[0], recover, *ways[1:], stop, *_replacing_picked(army)])


def ways_to_activate(army: Army, name: str) -> Iterator[Offer]:
    if name in army.activations:
        yield Offer(f"Activate {name}", "snafu", {"formation": name})
        return
    kinds = [*activations.unasked_types(army, name), *activations.free_types(army, name)]
    for kind in (*_first_primary(army, name), *kinds):
        how = "" if kind.needs == w.NO_ALLOTMENTS else f" ({kind.name})"
        yield Offer(f"Activate {name}{how}", "snafu", {"formation": name, "type": kind.name})


def _first_primary(army: Army, name: str) -> list[ActivationType]:
    """The Primary that the first turn keeps for this formation, which locks out its other activations."""
    allotment = army.charts.allotment(army.today, army.owner(name))
    only = allotment.primary_only_for if allotment and army.state.turn == 1 else ""
    is_left = army.state.pools_of(army.owner(name)).left.get(w.PRIMARY)
    if not (only and is_left and name in names.fitting(only, army.formations)):
        return []
    return [kind for kind in army.charts.activation_types.values() if w.SPENDS.get(kind.needs) == w.PRIMARY]


def _replacing_picked(army: Army) -> Iterator[Offer]:
    return (offer for offer in _replacing(army) if not offer.needs)


def preparing(army: Army, name: str) -> Stage:
    again = " again" if army.progress(name).second else ""
    prompt = f"Check the markers of {name}, and activate it{again}."
    return Stage("preparing", prompt, [Offer(f"Activate {name}{again}", "snafu", {"formation": name})])


def acting(army: Army, name: str) -> Stage:
    progress = army.progress(name)
    args: dict[str, Any] = {"formation": name}
    if said := [cause for cause in w.CAUSES if cause in army.selection.ticks]:
        args["after"] = said[-1]
    finish = Offer(f"Finish {name}", "done", args)
    allowed = (
        f"{name} has a {progress.snafu} SNAFU: {snafu.allows(army, name, progress.snafu)}. " if progress.snafu else ""
    )
    if progress.snafu == w.FAIL:
        flip = Offer(f"Failure Flip for {name}", "recover", {"formation": name})
        return Stage(
            "acting",
            f"{allowed}Finish it{'' if finishing.why_no_recovery(army, name) else ', or flip it'}.",
            [finish, flip],
        )
    prompt = f"{allowed}Finish it when it is done. For a fight, click on your unit and on theirs."
    return Stage("acting", prompt, [finish, *fight_offers.offers(army, name)])


def loss_owed(army: Army) -> Stage:
    among = owing(army)
    prompt = f"The defender owes {counted(army.state.owed.steps, 'step')}. Which unit takes it?"
    return Stage(
        "loss owed", prompt, [Offer(f"{unit.name} loses a step", "lose", {"unit": unit.name}) for unit in among]
    )


def second_activation(army: Army, name: str) -> Stage:
    needs, bonus = army.figures(name).second_on, level_of(army, name).second or 0
    odds = f" ({sum(face + bonus >= needs for face in FACES)} in {len(FACES)})" if needs else ""
    offers = [
        Offer(f"Try a second for {name}", "second", {"formation": name}),
        Offer("No second activation", "second", {"formation": name, "decline": True}),
    ]
    prompt = f"{name} may try for a second activation{odds}. If a unit of it is isolated, click on that first."
    return Stage("second activation", prompt, offers)


def end_of_turn(army: Army) -> Stage:
    if _is_over(army):
        return Stage("end of turn", "No activation is left, and this was the last turn.", list(_replacing_picked(army)))
    return Stage("end of turn", "No activation is left. Click Next Turn.", [NEXT_TURN, *_replacing_picked(army)])


def _is_over(army: Army) -> bool:
    return bool(army.calendar.end and army.today >= army.calendar.end)
