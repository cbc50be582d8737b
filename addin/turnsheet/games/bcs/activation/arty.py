"""Arty Points: a player's pool, those that a formation has, and spending them."""

from collections.abc import Iterator

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question, counted
from turnsheet.games.bcs.activation import activations
from turnsheet.games.bcs.arguments import FORMATION, HQ_ARTY, IN_HAND
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.assignment import note_if_out_of_phase
from turnsheet.games.bcs.army.unit import IN_PLAY, REMOVED
from turnsheet.games.bcs.effects import HqNumbersSet, Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player
from turnsheet.tables import values
from turnsheet.tables.values import count


def pool(army: Army, player: Player) -> int:
    """Return all that the player has to assign, whether assigned or not."""
    return army.charts.arty_at_start.get(player, 0) + army.state.arty_added.get(player, 0)


def _tied_up(army: Army, formation: str) -> int:
    """Return the pool's points that a formation holds. Those that are taken from it are free only on the next turn."""
    return max(army.hq_numbers(formation).assigned_arty, army.state.arty_at_dawn.get(army.formation_id(formation), 0))


def unassigned(army: Army, player: Player) -> int:
    """Return the pool's points that are free. A formation that is removed for good leaves its points behind."""
    holders = [name for name in map(army.formation_name, army.state.hq_numbers) if name in army.formations]
    holders = [name for name in holders if army.owner(name) == player and army.formation_status(name) != REMOVED]
    return pool(army, player) - sum(_tied_up(army, name) for name in holders)


def assign(move: BcsMove, formation: str, points: int) -> None:
    army = Army(move)
    name = army.find_formation(formation)
    owner, before = army.owner(name), army.hq_numbers(name).assigned_arty
    if points > before and move.state.turn and (status := army.formation_status(name)) != IN_PLAY:
        raise Illegal(f"Arty Points go only to a formation that is in play, and the status of {name} is '{status}'.")
    most = _tied_up(army, name) + max(unassigned(army, owner), 0)
    if points > most:
        raise Illegal(
            f"{name} can have at most {counted(most, 'assigned Arty Point')}, out of a pool of {pool(army, owner)}. "
            "Points that are taken from a formation are free on the next turn. "
            "The pool at start is under Players, on the Charts sheet."
        )
    if points != before:
        note_if_out_of_phase(move, "Arty Points are assigned")
        effects = (*army.naming(name), HqNumbersSet(army.formation_id(name), assigned_arty=points))
        sentence = f"{name} has {counted(points, 'Arty Point')} assigned."
        move.log(EventKind.ARTY_ASSIGNED, sentence, *effects, unit=name, value=points)


ASSIGN = Action(
    "assign",
    "assign Arty Points from the pool",
    assign,
    args=(FORMATION, operand("points", "how many it is to have", count)),
)


def offer_one_more(army: Army, formation: str) -> Iterator[Offer]:
    if unassigned(army, army.owner(formation)) > 0:
        points = army.hq_numbers(formation).assigned_arty + 1
        yield Offer(f"One more Arty Point for {formation}", ASSIGN.name, {"formation": formation, "points": points})


def offer_one_less(army: Army, formation: str) -> Iterator[Offer]:
    if assigned := army.hq_numbers(formation).assigned_arty:
        args = {"formation": formation, "points": assigned - 1}
        yield Offer(f"One Arty Point less for {formation}", ASSIGN.name, args)


def whole(army: Army, formation: str) -> int:
    numbers = army.hq_numbers(formation)
    return (numbers.hq_arty or 0) + numbers.assigned_arty


def left(army: Army, formation: str, snafu: str | None) -> int:
    """Return the points that a formation can still spend in this activation, given its SNAFU."""
    row = army.charts.snafu_results.get(snafu or "")
    return max(int(whole(army, formation) * (row.arty if row else 1)) - army.progress(formation).arty_spent, 0)


def may_have(army: Army, formation: str, points: int = 1) -> bool:
    """Tell whether a formation has so many points left, or may have since those on its HQ are not known."""
    is_unknown = army.hq_numbers(formation).hq_arty is None
    return is_unknown or left(army, formation, army.progress(formation).snafu) >= points


def spend(move: BcsMove, formation: str | None = None, points: int = 1, hq_arty: int | None = None) -> None:
    """Spend a formation's points. Those on its HQ are asked for once, if they are needed."""
    name = Army(move).acting(formation)
    activations.need_one_open(Army(move), name)
    Army(move).need_no_fail(name)
    if hq_arty is not None:
        sentence = f"{name}: the Arty Points on its HQ are {hq_arty}."
        move.log(EventKind.FIGURES, sentence, HqNumbersSet(Army(move).formation_id(name), hq_arty=hq_arty), unit=name)
    army = Army(move)
    progress = army.progress(name)
    if army.hq_numbers(name).hq_arty is None and points > left(army, name, progress.snafu):
        unknown = f"{name} has no Arty Points that are known. Give those on its HQ with 'figures', or assign it some."
        raise Question(f"How many Arty Points are printed on the HQ of {name}?", "hq_arty", for_a_command=unknown)
    if points > (have := left(army, name, progress.snafu)):
        after = f" after a {progress.snafu} SNAFU" if progress.snafu else ""
        lack = f"That takes {counted(points, 'Arty Point')}, and {name} has {have} left{after}."
        if hq_arty is None:
            raise Illegal(lack)
        move.notes.append(f"{lack} Nothing is spent.")  # a refusal would lose the answer, and ask for it again
        return
    spent = Progressed(army.formation_id(name), arty_spent=progress.arty_spent + points)
    sentence = f"{name} spends {counted(points, 'Arty Point')}; {have - points} left."
    move.log(EventKind.ARTY_SPENT, sentence, spent, unit=name, value=points)


SPEND = Action(
    "arty",
    "spend Arty Points",
    spend,
    args=(IN_HAND, Arg("points", "how many; the default is one", values.whole(1)), HQ_ARTY),
)


def offer_point(formation: str) -> Offer:
    return Offer("Spend an Arty Point", SPEND.name, {"formation": formation})
