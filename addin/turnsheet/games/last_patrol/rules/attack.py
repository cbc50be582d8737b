"""Works out an attack before any die is rolled: its two pools, what each number of hits does, and the odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, comb
from typing import NamedTuple

from msgspec import Struct

from turnsheet.engine.dice import MOST_DICE, dice_count
from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.activations import why_idle
from turnsheet.games.last_patrol.rules.board import Board, across_the_river, need_fighting
from turnsheet.games.last_patrol.rules.figures import Figures
from turnsheet.games.last_patrol.rules.fire_charts import Arms
from turnsheet.games.last_patrol.rules.movement import would_have_crossed
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.tables.values import FACES

NO_EFFECT = "No effect"
_STAGES = (w.NORMAL, *w.TOKENS, w.ROUTED)


class Shot(NamedTuple):
    """What one unit brings to an attack."""

    unit: Unit
    dice: int
    range: int
    halved: tuple[str, ...]  # each reason for which its firepower is halved

    def __str__(self) -> str:
        return f"{self.unit.name} ({', '.join(self.halved)})" if self.halved else self.unit.name


class Attack(Struct, frozen=True):
    """One attack. The first of those it is `by` leads, and the others support. The rest is as for the command."""

    board: Board
    target: Unit
    by: list[Unit]
    hexes: int | None = None
    at: str | None = None  # the range, in place of the hexes
    cover: int = 0
    suppress: bool = False
    modifier: int = 0
    moving: bool = False
    higher: bool = False
    only: str | None = None
    crossed: bool = False

    def __post_init__(self) -> None:
        if (self.hexes is None) == (self.at is None):
            raise Malformed("An attack needs its distance: either --hexes, or --at close, normal or long.")
        units = (self.target, *self.by)
        crossing = would_have_crossed(units) if self.crossed else []
        target, *by = (unit._replace(position=w.NORTH) if unit in crossing else unit for unit in units)
        check_can_attack(self.board, by, target, self.is_close)
        if self.moving or any(map(self.board.is_moving, self.by)):
            self._check_fire_on_the_move()
        if self.suppress and self.target.vehicle:
            raise Illegal(f"{self.target.name} is a vehicle, and only a squad can be suppressed.")
        if not self.dice:
            raise Illegal("This attack would have no dice.")
        if self.dice > MOST_DICE:
            raise Malformed(f"This attack would have {self.dice} dice, and the limit is {MOST_DICE}.")

    @property
    def is_close(self) -> bool:
        return self.hexes == 1 or self.at == w.CLOSE

    @property
    def guns_alone(self) -> bool:
        """Whether nothing fires but one squad's machine guns."""
        figures = self._firing(self.by[0], self.only)
        return len(self.by) == 1 and bool(figures) and self.board.charts.types.machine_guns(figures) == figures

    def _check_fire_on_the_move(self) -> None:
        unit = self.by[0]
        if len(self.by) > 1:
            raise Illegal("Fire on the move is one unit's alone, and cannot be combined.")
        if self.board.charts.types.machine_guns(self._firing(unit, self.only)):
            raise Illegal(f"A machine gun cannot fire on the move. Only the other figures of {unit.name} can.")
        if self.range == w.LONG:
            raise Illegal(f"Fire on the move is never at long range, and this range is {self.shots[0].range}.")

    def _firing(self, unit: Unit, only: str | None) -> Figures:
        """Return the figures that fire. Captives are no part of `figures`, so they never do."""
        return self.board.charts.types.picked(only, unit.figures, unit.name) if only else unit.figures

    def _arms(self, unit: Unit, only: str | None = None) -> list[Arms]:
        return [self.board.charts.fire.arms_of(each, unit.side) for each in self._firing(unit, only) or (w.VEHICLE,)]

    def _shot(self, unit: Unit) -> Shot:
        charts, leads = self.board.charts, unit == self.by[0]
        arms = self._arms(unit, self.only if leads else None)
        weapons = [each.at_vehicles if self.target.vehicle else each.at_squads for each in arms]
        by_day = min(weapon.range for weapon in weapons) + (charts.fire.higher_ground if self.higher else 0)
        reasons = {
            "pinned": unit.condition == w.PINNED,
            "on the move": (leads and self.moving) or self.board.is_moving(unit),
            "in support": not leads,
        }
        halved = tuple(reason for reason, applies in reasons.items() if applies)
        dice = ceil(sum(weapon.firepower for weapon in weapons) / 2 ** len(halved))
        return Shot(unit, dice, charts.range_in(self.board.state.round, by_day), halved)

    @property
    def shots(self) -> list[Shot]:
        return list(map(self._shot, self.by))

    @property
    def dice(self) -> int:
        return max(sum(shot.dice for shot in self.shots) + self.modifier, 0)

    @property
    def reach(self) -> dict[str, int]:
        """The most hexes at each range. The firer with the shortest decides."""
        shortest = min(shot.range for shot in self.shots)
        return {w.CLOSE: 1, w.NORMAL_RANGE: shortest, w.LONG: shortest * self.board.charts.fire.long_range}

    @property
    def ranges(self) -> dict[str, Sequence[int]]:
        """The hexes at each range. One that reaches no further than the one before it is left out."""
        found: dict[str, Sequence[int]] = {}
        nearest = 1
        for kind, most in self.reach.items():
            if most >= nearest:
                found[kind], nearest = range(nearest, most + 1), most + 1
        return found

    @property
    def range(self) -> str:
        for kind, hexes in self.ranges.items():
            if kind == self.at or self.hexes in hexes:
                return kind
        if self.at:
            raise Illegal(
                f"This attack has no {self.at.lower()} range, but only {listed(map(str.lower, self.ranges), 'and')}."
            )
        shortest = min(self.shots, key=lambda shot: shot.range)
        night = " at night" if self.board.charts.is_night(self.board.state.round) else ""
        raise Illegal(
            f"{self.target.name} is out of range at {self.hexes} hexes: {shortest.unit.name} has a range of "
            f"{shortest.range} at it{night}, and a long range of {self.reach[w.LONG]}."
        )

    @property
    def hits_on(self) -> int:
        return self.board.charts.fire.hits_on[self.range]

    @property
    def defence(self) -> int:
        arms = self._arms(self.target)
        armour = max(each.armour for each in arms) - self.board.charts.fire.armour_lost.get(self.target.condition, 0)
        dice = self.cover + max(armour, 0)
        if self.suppress:
            dice += sum(each.cover_if_suppressed for each in arms)
            dice += self.board.charts.fire.officer_cover if self.board.is_led(self.target) else 0
        return dice

    def figures_lost(self, hits: int) -> int:
        return 0 if self.suppress or self.target.vehicle else hits // self.board.charts.fire.hits_a_figure

    def result(self, hits: int) -> str:
        """Return what these hits do, once the defence has cancelled its own: a condition, or a loss in words."""
        target, charts = self.target, self.board.charts.fire
        if target.vehicle:
            reached = [worse for worse, needed in charts.damage[target.condition].items() if hits >= needed]
            condition = reached[-1] if reached else target.condition
            condition = w.DESTROYED if (condition, target.position) == (w.HEAVY, w.RIVER) else condition
        elif self.suppress:
            condition = _STAGES[min(_STAGES.index(target.condition) + hits // charts.hits_a_stage, len(_STAGES) - 1)]
        elif lost := self.figures_lost(hits):
            return w.ELIMINATED if lost >= len(target.figures + target.captives) else f"Loses {lost}"
        else:
            return NO_EFFECT
        return NO_EFFECT if condition == target.condition else condition

    def odds(self) -> dict[str, Fraction]:
        """Return the chance of each result, from the mildest to the worst."""
        by_hits: Counter[int] = Counter()
        defence = _ways(self.defence, self.board.charts.fire.cancels_on)
        for hits, ways in enumerate(_ways(self.dice, self.hits_on)):
            for cancelled, others in enumerate(defence):
                by_hits[max(hits - cancelled, 0)] += ways * others
        results: Counter[str] = Counter()
        for hits in sorted(by_hits):
            results[self.result(hits)] += by_hits[hits]
        return {result: Fraction(ways, results.total()) for result, ways in results.items() if ways}

    def odds_in_words(self) -> str:
        return "; ".join(f"{result}: {percent(chance)} ({chance})" for result, chance in self.odds().items())

    def __str__(self) -> str:
        modified = f" (with {self.modifier:+})" if self.modifier else ""
        distance = f", {hex_count(self.hexes)}" if self.hexes else ""
        return (
            f"{listed(self.shots, 'and')} {verb(self.by, self.suppress)} {self.target.name} "
            f"at {self.range.lower()} range{distance}: {dice_count(self.dice)}{modified} "
            f"to hit on {at_least(self.hits_on)}, against {self.defence or 'none'} in defence."
        )


def check_can_attack(board: Board, by: Sequence[Unit], target: Unit, are_adjacent: bool) -> None:
    for unit in (target, *by):
        if need_fighting(unit).aboard:
            raise Illegal(f"{unit.name} is aboard {unit.aboard}, and neither fires nor is fired at from there.")
    for unit in by:
        if unit.side == target.side:
            raise Illegal(f"{unit.name} and {target.name} are on the same side.")
        if reason := why_idle(board, unit):
            raise Illegal(f"{unit.name} cannot fire: it is {reason}.")
        if are_adjacent and across_the_river(unit, target):
            raise Illegal(f"{unit.name} and {target.name} are on opposite banks, and not 1 hex apart.")


def verb(firers: list[Unit], suppress: bool) -> str:
    if len(firers) > 1:
        return "suppress" if suppress else "fire at"
    return "suppresses" if suppress else "fires at"


def hex_count(number: int) -> str:
    return f"{number} {'hex' if number == 1 else 'hexes'}"


def at_least(face: int) -> str:
    return str(face) if face == len(FACES) else f"{face}+"


def _ways(dice: int, least: int) -> list[int]:
    """Return how many throws of these dice have none, one, two and so on that reach `least`."""
    low = least - 1
    return [comb(dice, high) * (len(FACES) - low) ** high * low ** (dice - high) for high in range(dice + 1)]


def percent(chance: Fraction) -> str:
    """Spell a chance in percent. Rounding never makes it look certain or impossible."""
    rounded = round(chance * 100)
    return "<1%" if not rounded else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"
