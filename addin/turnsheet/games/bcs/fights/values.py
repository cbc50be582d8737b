"""What is printed on a counter. It is all optional, and is asked for when a fight first needs it."""

import re
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.hq_numbers import set_numbers
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.corrections import correct
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.values import Cell, choice, fold, plain, quoted, whole

action_rating, armor_value, hexes = whole(0, 5, "an AR"), whole(0, 9, "an AV"), whole(1, 9, "a range")
CLEARABLE = {"ar": "ar", "av": "av_value", "range": "range"}
_TRAITS = (*w.AV_KINDS, *w.UNIT_TRAITS)
_SPELLINGS = {fold(trait).replace(" ", ""): trait for trait in _TRAITS} | {"dual": w.ARROW, "none": ""}


def traits(value: Cell) -> tuple[str, ...]:
    words = re.findall("[^ ,;+/]+", re.sub("stand.?off", "standoff", fold(value)))
    if unknown := [word for word in words if word not in _SPELLINGS]:
        raise Malformed(f"Found {quoted(unknown[0])}, but a counter's traits are {listed(_TRAITS, 'and')}.")
    found = tuple(trait for trait in _TRAITS if trait in map(_SPELLINGS.get, words))
    if len(kinds := [trait for trait in found if trait in w.AV_KINDS]) > 1:
        raise Malformed(f"An AV is of one kind, and not {listed(kinds, 'and')}.")
    return found


def as_printed(value: Cell) -> dict[str, Any]:
    """Read a counter's values in one line, such as '3', or '4 3 2 red hard', as the arguments of `rate`."""
    figures, words = re.split("(?=[a-z])|$", fold(plain(value)), maxsplit=1)
    numbers = re.findall("[^ ,;/]+", figures)
    if not 1 <= len(numbers) <= len(CLEARABLE):
        raise Malformed(f"Found {quoted(value)}, but this must be the AR, and then any AV, range and traits.")
    read = zip(CLEARABLE, (action_rating, armor_value, hexes), numbers, strict=False)
    return {name: parse(number) for name, parse, number in read} | {"traits": words or "none"}


def rate(move: BcsMove, unit: str, clear: tuple[str, ...] = (), **given: Any) -> None:
    army = Army(move)
    before = army.find(unit)
    fields: dict[str, Any] = {CLEARABLE[name]: None for name in clear}
    fields |= {CLEARABLE[name]: value for name, value in given.items() if name in CLEARABLE and value is not None}
    if given.get("traits") is not None:
        fields["traits"] = traits(given["traits"])
    if (after := replace(before, **fields)) != before:
        move.log(
            EventKind.VALUES, f"{after.name} has {_in_words(after)}.", *army.changes(before, after), unit=after.name
        )


RATE = Action(
    "rate",
    "give the values that are printed on a counter",
    rate,
    args=(
        operand("unit", "a unit's name, or whole words of it"),
        Arg("ar", "its Action Rating", action_rating),
        Arg("av", "its AV", armor_value),
        Arg("range", "the range of its AV", hexes),
        Arg("traits", "any of Red, Limited, Stand Off, Light, Arrow, Hard and Breakthrough; or none"),
        Arg("clear", "ar, av or range: what to empty", choice(*CLEARABLE), many=True),
    ),
)


def _in_words(unit: Unit) -> str:
    figures = {"AR": unit.ar, "AV": unit.av_value, "range": unit.range}
    known = [f"{name} {figure}" for name, figure in figures.items() if figure is not None]
    return listed([*known, *unit.traits] or ["no values"], "and")


def need(unit: Unit, arg: str) -> None:
    if unit.ar is None:
        raise Question(
            f"What is printed on {unit.name}? Give its AR, such as 3.\n\nIf it has an AV, add that, its range and its "
            f"traits, such as 4 3 2 red hard. The traits are {listed(_TRAITS, 'and')}.",
            arg,
            for_a_command=f"The values of {unit.name} are not known. Give them with 'rate', or your sum with --net.",
        )


def keep_hq_arty(move: BcsMove, formation: str, points: int | None) -> None:
    if formation and points is not None:
        set_numbers(move, formation, arty=points)


def keep_the_answers(move: BcsMove, refusal: Illegal) -> None:
    """Refuse a fight, unless the player has just given values for it. They would be lost, and asked for again."""
    if not move.events:
        raise refusal
    move.notes.append(f"{refusal} Nothing is rolled, and the values that you gave are kept.")


def leave_unsaid(move: BcsMove) -> None:
    """Make the values that were just given minor, since the fight is what the click is about."""
    move.events[:] = [event._replace(minor=True) for event in move.events]


def give_strength(move: BcsMove, like: str, steps: int | None = None) -> None:
    """Give a printed strength to every unit of one side and type that has none."""
    army = Army(move)
    model = army.find(like)
    if not (kind := type_of(model.name, move.charts.unit_types).name):
        raise Malformed(f"{model.name} is of no type that the Unit Types chart lists.")
    alike = [unit for unit in army.units if unit.owner == model.owner and unit.strength is None]
    alike = [unit for unit in alike if type_of(unit.name, move.charts.unit_types).name == kind]
    if alike and steps is None:
        raise Question(
            f"How many steps has a {kind} at full strength? That goes for {counted(len(alike), 'unit')}.", "steps"
        )
    for unit in alike:
        if (unit.down + 1 if unit.steps is None else unit.steps) > (steps or 0):
            move.notes.append(f"{unit.name} has had more steps than that. Type its strength on the OOB sheet.")
        else:
            correct(move, unit.name, strength=steps)


GIVE_STRENGTH = Action(
    "strength",
    "give a printed strength to all units of a type that have none",
    give_strength,
    args=(
        operand("like", "any unit of that type and side"),
        Arg("steps", "their printed strength", whole(1, 99), positional=True),
    ),
)


def offer_strength(army: Army, like: Unit) -> Offer:
    kind = type_of(like.name, army.charts.unit_types)
    return Offer(f"Strength for every {kind.name}", GIVE_STRENGTH.name, {"like": like.name})
