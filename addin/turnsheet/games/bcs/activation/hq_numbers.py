"""The numbers that the player gives for a formation, most of them from its HQ's counter."""

from collections.abc import Iterable

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.games.bcs.arguments import FORMATION
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.effects import HqNumbersSet
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.values import count, whole


def set_numbers(
    move: BcsMove, formation: str, arty: int | None = None, second: int | None = None, modifier: int | None = None
) -> None:
    """Log each of the given numbers that differs from the one that the formation has."""
    army = Army(move)
    name = army.find_formation(formation)
    identity, now = army.formation_id(name), army.hq_numbers(name)
    for field, new, words in (
        ("hq_arty", arty, f"the Arty Points on its HQ are {arty}"),
        ("second_on", second, f"a second activation needs {second or '?'}"),
        ("modifier", modifier, f"its own SNAFU modifier is {modifier}"),
    ):
        if new is not None and new != getattr(now, field):
            effect = HqNumbersSet(identity, **{field: new})
            move.log(EventKind.FIGURES, f"{name}: {words}.", *Army(move).naming(name), effect, unit=name, value=new)


SET_NUMBERS = Action(
    "figures",
    "give the figures on a formation's HQ",
    set_numbers,
    args=(
        FORMATION,
        Arg("arty", "the Arty Points that are printed on it", count),
        Arg("second", "the number that a second activation needs", whole(0, 9)),
        Arg("modifier", "the game's own SNAFU modifier, until you change it", modifier),
    ),
)


def offer_numbers(formation: str, arg: str, numbers: Iterable[int], now: int | None) -> list[Offer]:
    """Offer a button for each value that one of the HQ's numbers may have."""
    return [
        Offer(str(number), SET_NUMBERS.name, {"formation": formation, arg: number}, is_on=number == now)
        for number in numbers
    ]
