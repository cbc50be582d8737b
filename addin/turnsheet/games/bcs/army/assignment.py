"""The Assignment Phase: lending independent units to formations, and putting AV units into Support."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.order_of_arrival import is_at_an_assigned_hq
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.event_kinds import EventKind


def waiting_for_an_hq(army: Army) -> list[Unit]:
    """Return the independent units that have arrived today at whichever HQ the player assigns them to."""
    arrived = (unit for unit in army.units if unit.arrived == army.today and unit.status == IN_PLAY)
    return [unit for unit in arrived if not unit.formation and not unit.assigned and is_at_an_assigned_hq(unit.entry)]


def attach(move: BcsMove, unit: str, to: str | None = None, off: bool = False) -> None:
    army = Army(move)
    found = army.find(unit)
    if not army.is_independent(found):
        raise Illegal(f"{found.name} belongs to {found.formation}. Only an independent unit is assigned.")
    if off:
        if not found.formation:
            raise Illegal(f"{found.name} is not assigned to a formation.")
        after = replace(found, formation="", freed_on=move.state.turn)
        sentence = f"{found.name} is taken from {found.formation}, and is free on the next turn."
    else:
        after = replace(found, formation=_receiver(army, found, to), assigned=True)
        sentence = f"{found.name} is assigned to {after.formation}."
    if found not in waiting_for_an_hq(army):
        note_if_out_of_phase(move, "Independent units are assigned")
    move.log(EventKind.ASSIGNMENT, sentence, *army.changes(found, after, fix=True), unit=found.name)


ATTACH = Action(
    "attach",
    "assign an independent unit to a formation",
    attach,
    args=(
        operand("unit", "a unit's name, or whole words of it"),
        Arg("to", "the formation"),
        switch("off", "take it from its formation"),
    ),
)


def offer_hq_for_a_newcomer(army: Army, formation: str) -> Iterator[Offer]:
    """Offer to assign the first unit that waits for an HQ: to this formation, if it is one of the unit's side."""
    if not (waiting := waiting_for_an_hq(army)):
        return
    unit = waiting[0]
    to = formation if formation and army.owner(formation) == unit.owner else None
    yield Offer(f"Assign {unit.name} to {to or 'an HQ'}", ATTACH.name, {"unit": unit.name, "to": to})


def offer_assignments(unit: Unit) -> Iterator[Offer]:
    yield Offer(f"Assign {unit.name} to an HQ", ATTACH.name, {"unit": unit.name})
    yield Offer(f"Take {unit.name} from {unit.formation}", ATTACH.name, {"unit": unit.name, "off": True})


def _receiver(army: Army, unit: Unit, asked: str | None) -> str:
    if unit.status != IN_PLAY:
        raise Illegal(f"Only a unit in play can be assigned, and the status of {unit.name} is '{unit.status}'.")
    if unit.formation:
        raise Illegal(f"{unit.name} is assigned to {unit.formation}. Take it off, and it is free on the next turn.")
    if unit.freed_on and unit.freed_on == army.state.turn:
        raise Illegal(f"{unit.name} was taken from a formation on this turn, and is free on the next.")
    if not asked:
        raise Question(f"To which formation's HQ is {unit.name} assigned?", "to")
    name = army.find_formation(asked)
    if army.owner(name) != unit.owner or army.formation_status(name) != IN_PLAY:
        raise Illegal(f"{unit.name} can only go to a formation of its own side that is in play.")
    return name


def support(move: BcsMove, unit: str, off: bool = False) -> None:
    army = Army(move)
    found = army.find(unit)
    if not off and not found.av and not found.has_av_on_a_face:
        raise Illegal(f"Only an AV unit goes into Support, and {found.name} has no AV.")
    if found.in_support == off:
        note_if_out_of_phase(move, "Units go into Support, or out of it,")
        effects = army.changes(found, replace(found, in_support=not off))
        move.log(
            EventKind.ASSIGNMENT, f"{found.name} {'leaves' if off else 'goes into'} Support.", *effects, unit=found.name
        )


SUPPORT = Action(
    "support",
    "put an AV unit into Support",
    support,
    args=(operand("unit", "a unit's name, or whole words of it"), switch("off", "take it out")),
)


def offer_support(unit: Unit) -> Offer:
    verb = "leaves" if unit.in_support else "goes into"
    return Offer(f"{unit.name} {verb} Support", SUPPORT.name, {"unit": unit.name, "off": unit.in_support})


def is_the_phase(army: Army) -> bool:
    return army.state.turn != 1 and not army.state.first_player and not army.state.progress


def note_if_out_of_phase(move: BcsMove, what: str) -> None:
    if not is_the_phase(Army(move)):
        move.notes.append(f"{what} before a turn's activations, and never on the first turn.")
