"""An attack or an Engagement before the roll: its sum, its odds, and what each total would do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from turnsheet.engine.dice import TWO_DICE
from turnsheet.errors import Illegal, Question, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import ResultRow
from turnsheet.games.bcs.fights import modifiers, results, values
from turnsheet.games.bcs.fights.results import Result
from turnsheet.games.bcs.fights.target_hex import TargetHex, supports


class Fight(Struct, frozen=True, dict=True):
    """It need not be open by the series' rules, since the player's rulebook wins. who_may_fight.py tells that."""

    how: str
    unit: Unit
    target: TargetHex
    own_sum: int | None = None
    hexes: int = 1

    def __post_init__(self) -> None:
        check_sides(self.army, self.formation, self.unit.owner, self.target.units, self.unit)
        if self.table not in self.army.charts.roll_tables:
            raise Illegal(f"The {self.table} chart is empty.")

    @property
    def army(self) -> Army:
        return self.target.army

    @property
    def formation(self) -> str:
        return fights_for(self.army, self.unit)

    @property
    def table(self) -> str:
        return w.ENGAGEMENT if self.how == w.ENGAGEMENT else w.COMBAT

    @cached_property
    def opponent(self) -> Unit | None:
        """The enemy unit whose AR counts."""
        return self.target.engaged if self.how == w.ENGAGEMENT else self.target.lead

    @cached_property
    def armor(self) -> Unit | None:
        """The unit whose AV counts in an Engagement, and which takes any loss."""
        engaged = self.target.engaged
        return engaged and next(iter(self.target.supports(engaged)), engaged)

    @cached_property
    def column(self) -> str:
        if self.how != w.ENGAGEMENT:
            return w.RESULT
        if (armor := self.armor) and (armor.in_support or armor.up.has_av):
            return w.SUPPORT if armor.in_support else w.REAL_AV
        return w.SUPPORT if self.target.facts & {w.SUPPORT, w.ENEMY_SUPPORT} else w.REAL_AV

    @cached_property
    def victims(self) -> list[Unit]:
        """The units that can take the enemy's losses. There are none if they fall on a Support that is not listed."""
        if self.how != w.ENGAGEMENT or not (armor := self.armor):
            return self.target.units
        return [armor] if armor.in_support or self.column != w.SUPPORT else []

    def unrated_supports(self) -> Iterator[Unit]:
        """Yield the Support units whose values count and are not known: theirs in an Engagement, or the attacker's."""
        if self.how != w.ENGAGEMENT:
            yield from filter(values.lacks_values, supports(self.army, self.unit))
        elif engaged := self.target.engaged:
            yield from filter(values.lacks_values, self.target.supports(engaged))

    @cached_property
    def sum(self) -> modifiers.Sum | None:
        """Turnsheet's own sum, unless the player gives theirs. It asks for what it lacks."""
        if self.own_sum is not None:
            return None
        if not (opponent := self.opponent):
            raise Question("What is your net modifier: your total less theirs?", "net", "0")
        values.need(self.unit, "values")
        values.need(opponent, "their_values")
        for helper in self.unrated_supports():
            values.need(helper, "support_values")
        if self.how != w.ENGAGEMENT:
            return modifiers.of_an_attack(self.unit, self.target, self.how == w.SHOCK)
        self._need_both_avs(opponent)
        return modifiers.of_an_engagement(self.unit, self.target, opponent)

    def _need_both_avs(self, opponent: Unit) -> None:
        if not self.unit.up.has_av:
            raise Illegal(f"{self.unit.name} has no AV, and cannot fire.")
        if self.armor and self.armor.up.has_av:
            return
        if self.column == w.SUPPORT:
            raise Question("That Support's AV is not known. What is your net modifier?", "net", "0")
        raise Illegal(f"{opponent.name} has no AV and no Support. Make an Attack by Fire on it.")

    @property
    def net(self) -> int:
        return found.net if (found := self.sum) else self.own_sum or 0

    def row(self, total: int) -> ResultRow:
        return self.army.charts.fight_result(self.table, self.column, total)

    def result(self, total: int) -> Result:
        prepared = self.target.is_prepared(self.opponent)
        is_key = bool(self.target.facts & {w.KEY_TERRAIN, w.URBAN})
        result = results.of_row(self.row(total), prepared, holds=prepared or is_key)
        if self.how == w.ENGAGEMENT:
            armor = self.armor
            if self.hexes > (armor.up.reach if armor else 1):
                result = result._replace(own=0, traffic=False)
        elif self.unit.steps is not None and result.own >= self.unit.steps:
            result = result._replace(retreat="", each=False)
        lost, _ = results.shared_out(result, victims := self.victims)
        are_all_dead = bool(victims) and all(lost[unit] == unit.steps for unit in victims)
        return result._replace(retreat="") if are_all_dead or w.URBAN in self.target.facts else result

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


def check_sides(army: Army, formation: str, owner: int, targets: Sequence[Unit], *own: Unit) -> None:
    army.need_no_fail(formation)
    for unit in (*own, *targets):
        if unit.status != IN_PLAY:
            raise Illegal(f"Only a unit in play can fight, and the status of {unit.name} is '{unit.status}'.")
    if friend := next((unit for unit in targets if unit.owner == owner), None):
        raise Illegal(f"{friend.name} is the {army.player(owner)} player's own unit.")
    if owing(army):
        raise Illegal(f"The defender still owes {counted(army.state.owed.steps, 'step')}. Mark that loss first.")
