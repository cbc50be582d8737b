"""The stages of a turn, in the order of play. Each has its prompt and its open moves."""

from turnsheet.engine.stages import NEXT_TURN, Offer, Stage
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, finishing, order_of_play, snafu
from turnsheet.games.bcs.activation.fatigue import level_of
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.players import PLAYERS
from turnsheet.tables.values import FACES

_ACTIVATE = Offer("Activate", "snafu", {"activate": True}, "formation")
_DONE = {w.OBJECTIVE: "Done: Objective", w.ENGAGED: "Done: Engaged", w.ATTACKED: "Done: Attacked"}


def stage(army: Army) -> Stage:
    """Where the turn stands, for the formation in hand if there is one."""
    if not army.state.turn:
        prompt = "Type each formation's fatigue and the figures on its HQ. Then click Next Turn on the Turn sheet."
        return Stage("set-up", prompt, [NEXT_TURN])
    if not (name := army.in_hand):
        return choosing(army) if order_of_play.whose_go(army) else orders(army)
    progress = army.progress(name)
    if not progress.done:
        return acting(army, name) if progress.begun else preparing(army, name)
    if reason := finishing.why_no_second(army, name):
        return choosing(army, f"{name} is done{'' if progress.last else f', with no second activation: {reason}'}. ")
    return second_activation(army, name)


def orders(army: Army) -> Stage:
    first = Offer("First Player", "first")
    if not any(map(army.charts.has_allotments, army.players)):
        return Stage("orders", "Click First Player.", [first, NEXT_TURN])
    left = {pool for player in army.players for pool, points in army.state.pools_of(player).left.items() if points}
    kinds = (kind for kind in army.charts.activation_types.values() if kind.designated)
    designations = [
        Offer(kind.name, "activate", {"type": kind.name}, "formation")
        for kind in kinds
        if w.SPENDS.get(kind.needs) in left
    ]
    prompt = "Select formations, and click Primary or Surge to designate them. Then click First Player."
    return Stage("orders", prompt, [*designations, first, NEXT_TURN])


def choosing(army: Army, just_done: str = "") -> Stage:
    if not any(order_of_play.has_an_activation_left(army, player) for player in PLAYERS):
        return Stage("end of turn", f"{just_done}Click Next Turn.", [NEXT_TURN])
    prompt = just_done or "Select a formation, and click Activate. To see its markers and odds first, click Prepare."
    return Stage("choosing", prompt.rstrip(), [_ACTIVATE, NEXT_TURN])


def preparing(army: Army, name: str) -> Stage:
    args: dict[str, str | bool] = {"formation": name, "activate": True}
    offers = [Offer(f"Activate {name}", "snafu", args), Offer(f"Recover {name}", "recover", args), NEXT_TURN]
    if w.SNAFU not in army.charts.roll_tables:
        return Stage("preparing", f"{name}: click Activate.", offers)
    chances = ", ".join(f"{result} {chance * 36}/36" for result, chance in snafu.odds(army, name).items())
    points = f" {counted(arty.whole(army, name), 'Arty Point')}." if arty.whole(army, name) else ""
    idle = [snafu.why_it_does_not_count(army, name, each) for each in army.charts.markers if each in army.markers(name)]
    if not army.fatigue(name):
        idle.append(f"Its fatigue is not given, and counts as {w.FATIGUES[1]}")
    prompt = (
        f"{name}{', second activation' if army.progress(name).second else ''}. "
        f"SNAFU {sum(snafu.items(army, name).values()):+}: {chances}.{points} Click Activate."
    )
    return Stage("preparing", prompt + "".join(f" {caveat}." for caveat in idle if caveat), offers)


def acting(army: Army, name: str) -> Stage:
    result, args = army.progress(name).snafu, {"formation": name}
    done = Offer("Done", "done", args)
    if result == w.FAIL:
        flip = "" if finishing.why_no_recovery(army, name) else ", or Recover for a Failure Flip"
        prompt = f"{name}: Fail SNAFU, with {snafu.allows(army, name, result)}. Click Done{flip}."
        return Stage("acting", prompt, [done, Offer("Failure Flip", "recover", args), NEXT_TURN])
    prompt = f"{name}: finish with a Done button."
    if result:
        allowed = snafu.allows(army, name, result)
        prompt = f"{name}: {result} SNAFU, with {allowed}. What did it do? Finish with a Done button."
    after = (Offer(label, "done", {**args, "after": cause}) for cause, label in _DONE.items())
    spending = Offer("Spend Arty Point", "arty", args), Offer("Spend Air Point", "air")
    return Stage("acting", prompt, [done, *after, *spending, NEXT_TURN])


def second_activation(army: Army, name: str) -> Stage:
    needs, bonus = army.figures(name).second_on, level_of(army, name).second or 0
    odds = f" ({sum(face + bonus >= needs for face in FACES)}/{len(FACES)})" if needs else ""
    prompt = f"{name} is done, and may try for a second activation{odds}: click Second."
    return Stage("second activation", prompt, [Offer("Second", "second", {"formation": name}), *choosing(army).offers])
