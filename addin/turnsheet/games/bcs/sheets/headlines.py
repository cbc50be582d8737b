"""The result of a click in a few words, for the strip at the top of the Activation screen."""

from collections.abc import Sequence

from turnsheet.engine.events import Event, effects_of
from turnsheet.engine.stages import Headline
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.effects import FatigueSet, Fought, LossOwed, StepsLost
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights.outcome import Outcome, Wording


def headline(scene: BcsScene, click: Sequence[Event]) -> Headline | None:
    army = Army(scene)
    if any(effects_of(Fought, click)):
        return _of_a_fight(army, click)
    if any(effects_of(LossOwed, click)):  # the counters have yet to be moved
        return _of_a_loss(click)._replace(to_do=" ".join(_last_instructions(army, scene.events)))
    for event in click:
        if event.roll and event.kind == EventKind.SNAFU:
            return Headline(f"{event.unit}: {event.value} SNAFU", "The SNAFU roll")
        if event.roll and event.kind == EventKind.DONE:
            level = next((effect.level for effect in effects_of(FatigueSet, [event])), None)
            return Headline(f"{event.unit} is done{f', and is now {level}' if level else ''}", "The fatigue roll")
        if event.roll and event.kind == EventKind.SECOND:
            has = "a" if event.value == "Yes" else "no"
            return Headline(f"{event.unit} has {has} second activation", "The roll for a second activation")
        if event.kind == EventKind.FIRST_PLAYER and event.value and click[1:]:
            return Headline(f"{event.value} goes first")
    is_isolation = bool(click) and click[0].kind == EventKind.SUPPLY and any(effects_of(StepsLost, click))
    return _of_a_loss(click) if is_isolation else None


def _of_a_loss(click: Sequence[Event]) -> Headline:
    steps = counted(sum(effect.steps for effect in effects_of(StepsLost, click)), "step")
    units = list(dict.fromkeys(event.unit for event in click if any(effects_of(StepsLost, [event]))))
    return Headline(f"{units[0]} loses {steps}" if len(units) == 1 else f"{len(units)} units lose {steps}")


def _of_a_fight(army: Army, click: Sequence[Event]) -> Headline | None:
    event, fought = next((event, fought) for event in click for fought in effects_of(Fought, [event]))
    if not fought.outcome or not event.roll:
        return None
    kinds, net = {each.kind for each in click}, fought.outcome.net
    is_by_air = fought.how == w.BARRAGE and EventKind.ARTY_SPENT not in kinds
    reckoning = "Air strike" if is_by_air else fought.how
    if fought.unit:
        reckoning += f" by {army.state.units[fought.unit]['name']}"
    if net is not None:
        reckoning += f": {event.roll.total}, {net:+}, makes {event.roll.total + net}"
    wording = _wording(army, fought.outcome)
    to_do = [f"{_capitalised(each)}." for each in wording.for_the_screen(fought.unit)]
    to_do += [each.sentence for each in click if each.kind == EventKind.HEAVY_ROLL]
    return Headline(_capitalised(wording.headline(fought.unit)), reckoning, " ".join(to_do) or "No counter moves.")


def _last_instructions(army: Army, events: Sequence[Event]) -> list[str]:
    fought = next(effects_of(Fought, reversed(events)), None)
    on_the_map = _wording(army, fought.outcome).on_the_map() if fought and fought.outcome else ()
    return [f"{_capitalised(each)}." for each in on_the_map]


def _wording(army: Army, outcome: Outcome) -> Wording:
    return Wording(outcome, lambda unit: army.state.units[unit]["name"])


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]
