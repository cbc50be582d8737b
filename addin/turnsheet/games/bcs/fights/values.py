"""Giving what is printed on a counter, and turning it over. A fight asks for the values when it first needs them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import UNIT
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.face import TRAITS, Face, action_rating, armor_value, hexes, read_traits
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.values import choice

FIGURES = ("ar", "av", "range")


def rate(
    move: BcsMove,
    unit: str,
    face: str | None = None,
    like: str | None = None,
    clear: Sequence[str] = (),
    all: bool = False,
    **given: Any,
) -> None:
    """Give the values of one face, or of both. They start from those of the unit `like`, or else from its own."""
    army = Army(move)
    found, faces = army.find(unit), [face] if face else w.COUNTER_FACES
    model = army.find(like) if like else found
    if like and not any(model.values(each).is_known for each in faces):
        raise Illegal(f"The {f'{face} ' if face else ''}values of {model.name} are not known either.")
    fields: dict[str, Any] = dict.fromkeys(clear)
    fields |= {name: given[name] for name in FIGURES if given.get(name) is not None}
    if given.get("traits") is not None:
        fields["traits"] = read_traits(given["traits"])
    values = {each: replace(model.values(each), **fields) for each in faces}
    give(move, found, values)
    if all:
        for other in dict.fromkeys(other for each in faces for other in unrated_sisters(army, found, each)):
            give(move, other, {each: values[each] for each in faces if not other.values(each).is_known})


RATE = Action(
    "rate",
    "give the values that are printed on a counter",
    rate,
    args=(
        UNIT,
        Arg("face", "deployed or move; the default is both", choice(*w.COUNTER_FACES)),
        Arg("like", "a unit whose values it has too"),
        Arg("ar", "its Action Rating", action_rating),
        Arg("av", "its AV", armor_value),
        Arg("range", "the range of its AV", hexes),
        Arg("traits", f"any of {listed(TRAITS, 'and')}; or none"),
        Arg("clear", "ar, av or range: what to empty", choice(*FIGURES), many=True),
        switch("all", "also each unit of its type in its formation that has no values"),
    ),
)


def arguments_for(unit: str, face: str, values: Face) -> dict[str, Any]:
    """Return the arguments of `rate` that give one face exactly these values."""
    figures = {name: getattr(values, name) for name in FIGURES if getattr(values, name) is not None}
    clear = [name for name in FIGURES if name not in figures]
    return {"unit": unit, "face": face, **figures, "traits": " ".join(values.traits) or "none", "clear": clear}


def give(move: BcsMove, unit: Unit, values: dict[str, Face]) -> None:
    """Log the values of these faces, unless the unit has them already."""
    if (after := unit.with_values(values)) == unit:
        return
    if len(values) > 1 and after.move_values is None:
        has = listed(after.up.in_words() or ["no values"], "and")
    else:
        has = "; and ".join(
            f"{listed(each.in_words() or ['no values'], 'and')} on its {face} face" for face, each in values.items()
        )
    move.log(EventKind.VALUES, f"{unit.name} has {has}.", *Army(move).changes(unit, after), unit=unit.name)


def give_with_a_fight(move: BcsMove, unit: Unit, values: Face) -> None:
    """Keep the values that come with a fight's command. A unit that has none at all takes them for both faces."""
    has_any = any(unit.values(face).is_known for face in w.COUNTER_FACES)
    give(move, unit, dict.fromkeys([unit.face] if has_any else w.COUNTER_FACES, values))


def lacks_values(unit: Unit) -> bool:
    """Tell whether the face that is up lacks what a fight needs. A face for Support prints an AV and no AR."""
    return not unit.up.is_known if unit.in_support else unit.up.ar is None


def need(unit: Unit, arg: str) -> None:
    if not lacks_values(unit):
        return
    how = "its AV and its kind, such as 4 limited" if unit.in_support else "its AR, such as 3"
    raise Question(
        f"What is printed on the {unit.face} face of {unit.name}? Give {how}.\n\nA unit on the map that has an AV "
        f"takes that too, its range and its traits, such as 4 3 2 red hard. The traits are {listed(TRAITS, 'and')}.",
        arg,
        for_a_command=f"The values of {unit.name} are not known. Give them with 'rate', or your sum with --net.",
    )


def kind_of(army: Army, unit: Unit) -> str:
    """Return a unit's type, or if the chart does not list that, the words that its name ends with."""
    words = unit.name.partition(" (")[0].split()
    return type_of(unit.name, army.charts.unit_types).name or " ".join(words[1:][-2:])


def _of_its_kind(army: Army, unit: Unit) -> list[Unit]:
    kind = kind_of(army, unit)
    others = (each for each in army.units if each.owner == unit.owner and each.name != unit.name)
    return [each for each in others if kind and kind_of(army, each) == kind]


def unrated_sisters(army: Army, unit: Unit, face: str) -> list[Unit]:
    """Return the other units of its type in its formation that have no values on that face."""
    sisters = (each for each in _of_its_kind(army, unit) if unit.formation and each.formation == unit.formation)
    return [each for each in sisters if not each.values(face).is_known]


def models_for(army: Army, unit: Unit) -> list[Unit]:
    """Return a unit of the same side and type for each set of values that the face in use may have.

    Those of its own formation come first, and then the commonest.
    """
    rated = [each for each in _of_its_kind(army, unit) if not lacks_values(unit.with_values_of(each))]
    times = Counter(each.values(unit.face) for each in rated)
    rated.sort(key=lambda each: (each.formation != unit.formation, -times[each.values(unit.face)]))
    first_with: dict[Face, Unit] = {}
    for each in rated:
        first_with.setdefault(each.values(unit.face), each)
    return list(first_with.values())


def turn_over(move: BcsMove, unit: str, face: str) -> None:
    army = Army(move)
    if (found := army.find(unit)).face != face:
        effects = army.changes(found, replace(found, face=face))
        move.log(EventKind.FACE, f"{found.name} is turned to its {face} face.", *effects, unit=found.name, value=face)


TURN_OVER = Action(
    "face",
    "turn a unit to one of its faces",
    turn_over,
    args=(UNIT, operand("face", "deployed or move", choice(*w.COUNTER_FACES))),
)


def offer_face(unit: Unit, face: str, label: str) -> Offer:
    return Offer(label, TURN_OVER.name, {"unit": unit.name, "face": face}, is_on=face == unit.face)
