"""The stages of a turn, in the order of play. Each has its prompt, and lists its offers."""

from turnsheet.engine.stages import NEXT_TURN, Offer, Stage
from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import (
    activation_types,
    activations,
    arty,
    finishing,
    order_of_play,
    recovery,
    second,
    snafu,
)
from turnsheet.games.bcs.army import assignment, entry_rolls, losses, replacements
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.fights.fight import owing
from turnsheet.games.bcs.fights.target_hex import why_no_combat_unit
from turnsheet.games.bcs.players import Player, opponent
from turnsheet.games.bcs.sheets import (
    exit_turn,
    fight_card,
    fight_picks,
    formation_line,
    marking_a_loss,
    opening,
    picks,
    rare_moves,
    values_card,
)
from turnsheet.games.bcs.sheets.matchup import Matchup
from turnsheet.games.bcs.turn import pools
from turnsheet.tables.dates import full


def stage(army: Army) -> Stage:
    now = _question(army) or _usual_moves(army)
    in_sight = {offer.label for offer in now.offers}
    return now._replace(more=[*now.more, *(offer for offer in rare_moves.offers(army) if offer.label not in in_sight)])


def _question(army: Army) -> Stage | None:
    """Return what the screen has to be told before play goes on, if anything."""
    return marking_a_loss.which_unit(army) or heavy_or_not(army) or exit_turn.who_leaves(army)


def heavy_or_not(army: Army) -> Stage | None:
    if not (dead := losses.maybe_heavy(army)):
        return None
    prompt = f"{dead[0].name} is destroyed. Is it a Heavy Tank unit? If so, it rolls to come back."
    return Stage("heavy tank", prompt, losses.offer_heavy_answers(dead[0]))


def _usual_moves(army: Army) -> Stage:
    if not army.state.turn:
        prompt = f"Click Next Turn to begin {full(army.calendar.start)}. There is nothing that you must set up first."
        return Stage("set-up", prompt, [NEXT_TURN, *entry_rolls.offer_outcomes(army)])
    if owing(army):
        return loss_owed(army)
    if name := army.moving:
        return acting(army, name) if army.progress(name).begun else preparing(army, name)
    if name := order_of_play.may_try_a_second(army):
        return second_activation(army, name)
    if step := opening.current(army):
        now = opening.stage(army, step)
        return now._replace(offers=[*now.offers, *exit_turn.offer_declarations(army)])
    if not order_of_play.whose_go(army):
        return plain_turn(army)
    player = picks.side_to_move(army)
    now = choosing(army, player) if player else end_of_turn(army)
    return now._replace(prompt=now.prompt + _isolation(army))


def _isolation(army: Army) -> str:
    """Return a reminder for the formation that has just finished, unless it had one with its try for a second."""
    name = army.formation_name(army.state.last_to_move)
    progress = army.progress(name)
    is_due = progress.done and (progress.second or not progress.last)
    return f" If a unit of {name} is isolated, click on that first." if is_due else ""


def plain_turn(army: Army) -> Stage:
    """Return the whole turn of a player who leaves the activations to the map."""
    side = opening.side_shown(army)
    air, start = pools.offer_air_point(army.player(side))._replace(keeps_its_place=True), opening.offer_start(army)
    optional = [
        *_replacing(army, side),
        *exit_turn.offer_declarations(army),
        *assignment.offer_hq_for_a_newcomer(army, picks.last_formation(army)),
        *entry_rolls.offer_outcomes(army),
        *formation_line.offer_line(army),
    ]
    more = [*order_of_play.offer_first_player(army), *activations.offer_designations(army, picks.formations(army))]
    if _is_over(army):
        prompt = "This is the last turn. Play it on the map, or run its activations here."
        return Stage("orders", prompt, [start, air, *optional], more)
    return Stage(
        "orders",
        opening.too_many_for_the_pool(army) or _what_to_do(army, side),
        [NEXT_TURN, air, start, *optional],
        more,
    )


def _replacing(army: Army, side: Player) -> list[Offer]:
    """Offer a step for the picked units, or else for all, or else ask for a pick."""
    due = [unit.name for unit in replacements.due_a_step(army) if unit.owner == side]
    if len(due) == 1:
        return _replacing_picked(army) or list(replacements.offer_replacement(army, due))
    everyone = list(replacements.offer_replace_all(army, side))
    return _replacing_picked(army) or everyone or list(replacements.offer_replacement(army, ()) if due else ())


def _what_to_do(army: Army, side: Player) -> str:
    to_do = []
    if any(army.owner_of(unit) == side for unit in army.state.came):
        to_do.append("bring on the arrivals")
    if any(army.owner_of(unit) == side for unit in army.state.went):
        to_do.append("take off those that leave")
    if any(unit.owner == side for unit in replacements.due_a_step(army)):
        to_do.append("give the replacements")
    return f"{listed([*to_do, 'play the turn'], 'and').capitalize()}. Then click Next Turn."


def choosing(army: Army, player: Player) -> Stage:
    side, stop = army.player(player), order_of_play.offer_stop(army, player)
    if not (name := picks.next_to_activate(army, player)):
        own = (each for each in army.formations if army.owner(each) == player)
        free = listed(dict.fromkeys(kind.name for each in own for kind in activation_types.free_types(army, each)))
        prompt = f"{side} has no allotment left. Stop, or click on a formation for a {free} activation."
        return Stage("choosing", prompt, [stop])
    if order_of_play.whose_go(army) == player:
        prompt = f"Activate {name}, or click on another {side} formation."
    else:
        other = army.player(opponent(player))
        prompt = f"After the {other} activation, activate {name}, or click on another {side} formation."
    if snafu.lacks_fatigue(army, name):
        prompt = f"How tired is {name}? Click on its fatigue on the Activation sheet, and activate it. Or pick another."
    likeliest, *other_types = snafu.offer_activation(army, name)
    recover = recovery.offer_recovery(army, name)._replace(keeps_its_place=True)
    offers = [likeliest, recover, stop, *other_types, *_replacing_picked(army)]
    offers += opening.offer_way_back(army)
    return Stage("choosing", prompt, offers)


def _replacing_picked(army: Army) -> list[Offer]:
    """Offer a replacement only if a unit is picked for it, since its usual time has passed."""
    offers = replacements.offer_replacement(army, army.selection.units)
    return [offer._replace(keeps_its_place=True) for offer in offers if not offer.needs]


def preparing(army: Army, name: str) -> Stage:
    again = " again" if army.progress(name).second else ""
    prompt = f"Check the markers of {name}, and activate it{again}."
    if snafu.lacks_fatigue(army, name):
        prompt = f"How tired is {name}? Click on its fatigue, and then activate it{again}."
    return Stage("preparing", prompt, list(snafu.offer_activation(army, name)))


def acting(army: Army, name: str) -> Stage:
    result = army.progress(name).snafu
    finish = finishing.offer_finish(name, fight_picks.cause_ticked(army.selection))
    allowed = f"{name} has a {result} SNAFU: {snafu.allows(army, name, result)}. " if result else ""
    if result == w.FAIL:
        or_flip = "" if recovery.why_no_recovery(army, name) else ", or flip it"
        return Stage("acting", f"{allowed}Finish it{or_flip}.", [finish, recovery.offer_flip(name)])
    matchup = Matchup(army)
    points = [offer._replace(keeps_its_place=True) for offer in (arty.offer_point(name), _air_point(army, name))]
    offers, fights = [finish, *points], list(fight_card.offers(matchup))
    if unit := values_card.asked_about(matchup):
        return Stage(
            "acting", values_card.prompt(matchup, unit), [*offers, *values_card.offers(matchup, unit)], [], fights
        )
    if matchup.on_paper and not matchup.is_picked:
        offers.append(fight_picks.offer_to_aim()._replace(is_a_shortcut=True))
    prompt = fight_card.prompt(matchup) or f"{allowed}{_how_to_fight(matchup)} Finish when it is done."
    return Stage("acting", prompt, offers, list(fight_card.closed_offers(matchup)), fights)


def _how_to_fight(matchup: Matchup) -> str:
    army = matchup.army
    if not any(unit.status == IN_PLAY and not why_no_combat_unit(army, unit) for unit in army.formations[army.moving]):
        return "It has no units yet: fight on the map, or add them under More."
    return "For a fight, click on your unit." if matchup.on_paper else "For a fight, click on your unit and on theirs."


def _air_point(army: Army, formation: str) -> Offer:
    offer, side = pools.offer_air_point(), army.owner(formation)
    is_in_sight = picks.side_chosen(army) in (None, side)
    return offer if is_in_sight else offer._replace(label=f"{army.player(side)} spends an air point")


def loss_owed(army: Army) -> Stage:
    prompt = f"The defender owes {counted(army.state.owed.steps, 'step')}. Which unit takes it?"
    return Stage("loss owed", prompt, [losses.offer_owed_loss(unit) for unit in owing(army)])


def second_activation(army: Army, name: str) -> Stage:
    prompt = f"{name} may try for a second activation. If a unit of it is isolated, click on that first."
    after = second.declined(army, name)
    following = picks.about_to_roll(after)
    going_on = [
        offer._replace(label=f"No second. {offer.label}", args={**offer.args, "no_second": True}, is_a_shortcut=True)
        for offer in (snafu.offer_activation(after, following) if following else ())
    ]
    return Stage("second activation", prompt, [*second.offer_second(name), *going_on[:1]])


def end_of_turn(army: Army) -> Stage:
    if _is_over(army):
        return Stage("end of turn", "No activation is left, and this was the last turn.", _replacing_picked(army))
    return Stage("end of turn", "No activation is left. Click Next Turn.", [NEXT_TURN, *_replacing_picked(army)])


def _is_over(army: Army) -> bool:
    return bool(army.calendar.end and army.today >= army.calendar.end)
