"""The result of a click in a few words, for the strip at the top of the Activation screen."""

from collections.abc import Sequence

from turnsheet.engine.events import Event, effects_of
from turnsheet.engine.stages import Headline
from turnsheet.games.bcs.activation import snafu
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.effects import FatigueSet, Fought
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights.outcome import Outcome, Wording


def headline(scene: BcsScene, click: Sequence[Event]) -> Headline | None:
    army = Army(scene)
    for event in click:
        if not event.roll:
            continue
        if (fought := next(effects_of(Fought, [event]), None)) and fought.outcome:
            return _of_a_fight(army, click, fought, fought.outcome, event.roll.total)
        if event.kind == EventKind.SNAFU:
            markers = [each.sentence for each in click if each.kind == EventKind.MARKER]
            to_do = " ".join([f"It allows {snafu.allows(army, event.unit, str(event.value)).rstrip('.')}.", *markers])
            return Headline(f"{event.unit}: {event.value} SNAFU", "The SNAFU roll", to_do)
        if event.kind == EventKind.DONE:
            level = next((effect.level for effect in effects_of(FatigueSet, [event])), None)
            return Headline(f"{event.unit} is done{f', and is now {level}' if level else ''}", "The fatigue roll")
        if event.kind == EventKind.SECOND:
            has = "a" if event.value == "Yes" else "no"
            return Headline(f"{event.unit} has {has} second activation", "The roll for a second activation")
    return None


def _of_a_fight(army: Army, click: Sequence[Event], fought: Fought, outcome: Outcome, rolled: int) -> Headline:
    def name_of(unit: str) -> str:
        return str(army.state.units[unit]["name"])

    wording = Wording(outcome, name_of)
    reckoning = f"{fought.how} by {name_of(fought.unit)}" if fought.unit else fought.how
    if outcome.net is not None:
        reckoning += f": {rolled}, {outcome.net:+}, makes {rolled + outcome.net}"
    to_do = [f"{each[0].upper()}{each[1:]}." for each in wording.for_the_screen()]
    to_do += [event.sentence for event in click if event.kind in (EventKind.REMINDER, EventKind.HEAVY_ROLL)]
    return Headline(wording.headline(), reckoning, " ".join(to_do) or "No counter moves.")
