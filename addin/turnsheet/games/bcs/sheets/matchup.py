"""The fight that the player is looking at: the moving formation's unit, the enemy's hex, and what was said of both."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.fights import map_facts, prospects, values, who_may_fight
from turnsheet.games.bcs.fights.fight import owing
from turnsheet.games.bcs.fights.prospects import Prospect
from turnsheet.games.bcs.fights.target_hex import TargetHex, why_no_combat_unit
from turnsheet.games.bcs.players import opponent
from turnsheet.games.bcs.sheets import fight_picks, picks


def can_fight(army: Army) -> bool:
    progress = army.progress(army.moving)
    return progress.begun and progress.snafu != w.FAIL and not owing(army)


def pick(move: BcsMove, table: str, rows: Sequence[str] = (), adding: bool = False) -> None:
    """Pick rows of a list. A unit that is added to the one that is proposed comes second, as its Assist."""
    army = Army(move)
    if adding and can_fight(army) and table == picks.UNIT_LISTS[army.owner(army.moving)]:
        matchup = Matchup(army)
        if matchup.unit and not matchup.own_picks:
            move.select(replace(move.selection, units=(*move.selection.units, matchup.unit.name)))
    picks.pick(move, table, rows, adding)


class Matchup:
    def __init__(self, army: Army) -> None:
        self.army, self.player, selection = army, army.owner(army.moving), army.selection
        self.own_picks = [unit for unit in picks.in_play(army, self.player) if unit.formation in (army.moving, "")]
        self.defenders = picks.in_play(army, opponent(self.player))
        self.on_paper = opponent(self.player) not in army.players  # the enemy's units are not kept
        self.has_a_target = bool(self.defenders) or self.on_paper
        self.own_sum = selection.numbers.get(fight_picks.OWN_SUM)
        self.hexes = selection.numbers.get(fight_picks.RANGE, 1)
        self.points = selection.numbers.get(fight_picks.POINTS, 1)
        self.air_points = army.state.pools_of(self.player).left.get(w.AIR, 0)
        helpers = (unit for unit in self.own_picks[1:] if not who_may_fight.why_no_assist(army, unit))
        self.assist = next(helpers, None)
        self.said = self._said()
        unlisted = selection.numbers.get(fight_picks.UNITS, 1)
        self.target = TargetHex.of(army, self.defenders, map_facts.read(army.charts, self.said), unlisted)

    def _said(self) -> list[str]:
        """Return what the player has said of the map, as `--with` takes it, but for what the charts no longer have."""
        charts, selection = self.army.charts, self.army.selection
        known = {
            *w.FIGHT_FACTS,
            *charts.terrain,
            *(each for row in charts.fight_modifiers for each in (row.key, row.name)),
        }
        ground = (selection.asking.get(question, "") for question in (fight_picks.HEX, fight_picks.ACROSS))
        said = [*ground, *selection.ticks, *([w.ASSIST] if self.assist else [])]
        return [name for name in dict.fromkeys(said) if name in known]

    @property
    def is_picked(self) -> bool:
        return bool(self.own_picks or self.defenders) or fight_picks.is_aiming(self.army.selection)

    @cached_property
    def unit(self) -> Unit | None:
        """The unit that is picked. Until one is, it is the likeliest, so that odds show as soon as a target does."""
        return self.own_picks[0] if self.own_picks else self._likeliest()

    def _likeliest(self) -> Unit | None:
        """Return the unit that is in the middle of its fights, or else the first that can engage or attack."""
        army, target = self.army, self.target
        if not self.defenders:
            return None
        own = (
            unit for unit in army.formations[army.moving] if unit.status == IN_PLAY and not values.lacks_values(unit)
        )
        by_identity = {army.unit_id(unit.name): unit for unit in own if not why_no_combat_unit(army, unit)}
        # It stays even if it can do no more, so that another click on the same button is no roll by another unit.
        if here := [by_identity[fight.unit] for fight in target.fights_so_far if fight.unit in by_identity]:
            return here[-1]
        # It goes on to another hex, unless a Barrage elsewhere has come in between.
        since = [fight for fight in army.state.fights if fight not in target.fights_so_far]
        if since and (latest := by_identity.get(since[-1].unit)) and self._can_fight(latest, *prospects.DIRECT_FIGHTS):
            return latest
        if any(map(values.lacks_values, target.units)):
            return None
        for fights in ((w.ENGAGEMENT if target.real_av else w.ATTACK,), prospects.DIRECT_FIGHTS):
            if found := next((unit for unit in by_identity.values() if self._can_fight(unit, *fights)), None):
                return found
        return None

    def _can_fight(self, unit: Unit, *fights: str) -> bool:
        return any(not who_may_fight.why_not(how, unit, self.target, self.hexes) for how in fights)

    @cached_property
    def direct_fights(self) -> dict[str, Prospect]:
        if not self.unit or not self.has_a_target:
            return {}
        return {
            how: prospects.of_a_unit(how, self.unit, self.target, self.own_sum, self.hexes)
            for how in prospects.DIRECT_FIGHTS
        }

    @cached_property
    def barrage(self) -> Prospect | None:
        return prospects.of_a_barrage(self.target, self.points) if self.has_a_target else None

    def is_open(self, *fights: str) -> bool:
        return any(how in self.direct_fights and not self.direct_fights[how].why_not for how in fights)

    @property
    def aim(self) -> dict[str, Any]:
        """The arguments `on` and `with`, but for one that would be empty."""
        args = {"on": [unit.name for unit in self.defenders], "with": self.said}
        return {name: value for name, value in args.items() if value}
