"""One printed strength for all units of a type."""

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Malformed, Question, counted
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.corrections import correct
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.tables.values import whole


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
