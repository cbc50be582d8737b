"""An attack or an Engagement before the roll: whether it is allowed, its sum and its odds."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from turnsheet.engine.dice import TWO_DICE
from turnsheet.errors import Illegal, Question, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import ResultRow
from turnsheet.games.bcs.fights import modifiers, results, values
from turnsheet.games.bcs.fights.results import Result


class Fight(Struct, frozen=True):
    """The first of the `targets` gives its AR. There are none if the enemy's units are not kept."""

    army: Army
    how: str
    unit: Unit
    targets: list[Unit]
    ticks: frozenset[str] = frozenset()
    own_sum: int | None = None
    hexes: int = 1

    def __post_init__(self) -> None:
        check_sides(self.army, self.formation, self.unit.owner, self.targets, self.unit)
        if self.table not in self.army.charts.roll_tables:
            raise Illegal(f"The {self.table} chart is empty.")
        if self.how != w.ENGAGEMENT:
            return
        check_can_fire(self.unit)
        if self.unit.av_value is not None and self.hexes > (self.unit.range or 1):
            raise Illegal(f"{self.unit.name} has a range of {self.unit.range or 1}, and the target is at {self.hexes}.")
        if len(self.targets) > 1:
            raise Illegal("An Engagement has one target.")
        armor = self.armor
        if armor and armor.ar is not None and armor.av_value is None and self.own_sum is None:
            raise Illegal(f"{armor.name} has no AV and no Support. Make an Attack by Fire on it.")

    @property
    def formation(self) -> str:
        return fights_for(self.army, self.unit)

    @property
    def table(self) -> str:
        return w.ENGAGEMENT if self.how == w.ENGAGEMENT else w.COMBAT

    @property
    def armor(self) -> Unit | None:
        """The unit whose AV counts in an Engagement, and which takes any loss."""
        if not self.targets:
            return None
        target = self.targets[0]
        return next(iter(modifiers.supports(self.army, target)), target)

    @property
    def column(self) -> str:
        if self.how != w.ENGAGEMENT:
            return w.RESULT
        if (armor := self.armor) and (armor.in_support or armor.av_value is not None):
            return w.SUPPORT if armor.in_support else w.REAL_AV
        return w.SUPPORT if self.ticks & {w.SUPPORT, w.ENEMY_SUPPORT} else w.REAL_AV

    @property
    def victims(self) -> list[Unit]:
        """The units that can take the enemy's losses. There are none if they fall on a Support that is not listed."""
        if self.how != w.ENGAGEMENT or not (armor := self.armor):
            return self.targets
        return [armor] if armor.in_support or self.column != w.SUPPORT else []

    @property
    def unrated_support(self) -> Unit | None:
        """The Support unit whose values count and are not known: the target's in an Engagement, or the attacker's."""
        hosts = self.targets if self.how == w.ENGAGEMENT else [self.unit]
        helpers = (each for host in hosts for each in modifiers.supports(self.army, host))
        return next((each for each in helpers if each.ar is None and each.av_value is None), None)

    @property
    def sum(self) -> modifiers.Sum | None:
        """Turnsheet's own sum, unless the player gives theirs. It asks for what it lacks."""
        if self.own_sum is not None:
            return None
        if not self.targets:
            raise Question("What is your net modifier: your total less theirs?", "net", "0")
        values.need(self.unit, "values")
        values.need(self.targets[0], "their_values")
        if helper := self.unrated_support:
            values.need(helper, "support_values")
        if self.how != w.ENGAGEMENT:
            return modifiers.of_an_attack(self.army, self.unit, self.targets, self.ticks, self.how == w.SHOCK)
        return modifiers.of_an_engagement(self.army, self.unit, self.targets[0], self.ticks)

    @property
    def net(self) -> int:
        return self.sum.net if self.sum else self.own_sum or 0

    def row(self, total: int) -> ResultRow:
        return self.army.charts.fight_result(self.table, self.column, total)

    def result(self, total: int) -> Result:
        prepared = modifiers.is_prepared(self.army, self.targets, self.ticks)
        result = results.of_row(self.row(total), prepared, prepared or w.KEY_TERRAIN in self.ticks)
        if self.how == w.ENGAGEMENT:
            armor = self.armor
            outranged = self.hexes > ((armor.range or 1) if armor else 1)
            return result._replace(own=0, traffic=False) if outranged else result
        dies = self.unit.steps is not None and result.own >= self.unit.steps
        return result._replace(retreat="", each=False) if dies else result

    def odds(self) -> Counter[Result]:
        """Return how many of the 36 throws give each result."""
        found: Counter[Result] = Counter()
        net = self.net
        for total, ways in TWO_DICE.ways().items():
            found[self.result(total + net)] += ways
        return found


def fights_for(army: Army, unit: Unit) -> str:
    """Return a unit's formation. An independent unit that has none fights for the one of its side that is moving."""
    return unit.formation or (army.moving if army.owner(army.moving) == unit.owner else "")


def owing(army: Army) -> list[Unit]:
    """Return the units from which the defender has yet to pick a loss. One that has since left play owes nothing."""
    owed = army.state.owed
    among = (army.unit(army.state.units[unit]["name"]) for unit in owed.units if owed.steps)
    return [unit for unit in among if unit.status == IN_PLAY]


def can_fire(unit: Unit) -> bool:
    """Tell whether a unit has an AV to fire with. One whose values are not known is taken at the player's word."""
    return not unit.has(w.LIGHT) and (unit.ar is None or unit.av_value is not None)


def check_can_fire(unit: Unit) -> None:
    if not can_fire(unit):
        raise Illegal(f"{unit.name} has {'Light' if unit.has(w.LIGHT) else 'no'} AV, and cannot fire.")


def check_sides(army: Army, formation: str, owner: int, targets: Sequence[Unit], *own: Unit) -> None:
    army.need_no_fail(formation)
    for unit in (*own, *targets):
        if unit.status != IN_PLAY:
            raise Illegal(f"Only a unit in play can fight, and the status of {unit.name} is '{unit.status}'.")
    if friend := next((unit for unit in targets if unit.owner == owner), None):
        raise Illegal(f"{friend.name} is the {army.player(owner)} player's own unit.")
    if owing(army):
        raise Illegal(f"The defender still owes {counted(army.state.owed.steps, 'step')}. Mark that loss first.")
