"""An attack or an Engagement: its sum and its odds before the roll, and then the roll with all that it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import TWO_DICE
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Move
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, fatigue
from turnsheet.games.bcs.arguments import HQ_ARTY
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import ResultRow
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.effects import Fought, LossOwed, Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights import modifiers, results, values
from turnsheet.games.bcs.fights.results import Result, steps_from
from turnsheet.games.bcs.turn import pools

_VERBS = {w.ATTACK: "attacks", w.SHOCK: "makes a Shock attack on", w.ENGAGEMENT: "engages"}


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
        """In an Engagement, the unit whose AV counts, and which takes any loss."""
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
        """A Support unit whose values count and are not known: the target's in an Engagement, or the attacker's."""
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

    def odds(self) -> dict[str, int]:
        """Return how many of the 36 throws give each result."""
        found: Counter[str] = Counter()
        net = self.net
        for total, ways in TWO_DICE.ways().items():
            found[self.result(total + net).in_short()] += ways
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


FIGHTER = operand("unit", "the unit that fights")
ON = Arg("on", "an enemy unit; repeat it for each. In an attack, the first gives its AR", many=True, several=True)
WITH = Arg("with", "what only the map shows, such as Terrain or 'Double Objective'; repeat it for each", many=True)
_NET = Arg("net", "your own sum, in place of Turnsheet's", modifier)
_VALUES = tuple(
    Arg(name, f"what is printed on {whose}, if that is not known yet, such as '4 3 2 red hard'", values.as_printed)
    for name, whose in (("values", "your unit"), ("their_values", "theirs"), ("support_values", "its Support"))
)


def attack(move: BcsMove, unit: str, shock: bool = False, **how: Any) -> None:
    _fight(move, w.SHOCK if shock else w.ATTACK, unit, how)


ATTACK = Action(
    "attack",
    "make an attack, and mark its losses",
    attack,
    args=(FIGHTER, ON, WITH, _NET, switch("shock", "it is a Shock attack"), HQ_ARTY, *_VALUES),
    dice=("roll", "heavy"),
)


def engage(move: BcsMove, unit: str, **how: Any) -> None:
    _fight(move, w.ENGAGEMENT, unit, how)


ENGAGE = Action(
    "engage",
    "make an Engagement, and mark its losses",
    engage,
    args=(FIGHTER, ON, Arg("hexes", "the distance; the default is one", values.hexes), WITH, _NET, *_VALUES),
    dice=("roll", "heavy"),
)


def offer_fights(
    unit: Unit, targets: Sequence[Unit], ticks: Sequence[str], own_sum: int | None, hexes: int
) -> Iterator[Offer]:
    """Offer an attack, a Shock attack and an Engagement. There are no targets if the enemy's units are not kept."""
    enemy, args = targets_in_short(targets), {**aimed_at(targets, ticks), "unit": unit.name}
    if own_sum is not None:
        args["net"] = own_sum
    yield Offer(f"Attack {enemy}".strip(), ATTACK.name, args)
    yield Offer(f"Shock {enemy or 'attack'}", ATTACK.name, args | {"shock": True})
    yield Offer(f"Engage {enemy}".strip(), ENGAGE.name, args | {"hexes": hexes})


def offer_fights_without_a_target(unit: Unit) -> Iterator[Offer]:
    yield Offer("Attack", ATTACK.name, {"unit": unit.name}, needs="on")
    if can_fire(unit):
        yield Offer("Engage", ENGAGE.name, {"unit": unit.name}, needs="on")


def offer_fights_without_a_unit(targets: Sequence[Unit], ticks: Sequence[str]) -> Iterator[Offer]:
    yield Offer("Attack", ATTACK.name, aimed_at(targets, ticks), needs="unit")
    yield Offer("Engage", ENGAGE.name, aimed_at(targets, ticks), needs="unit")


def aimed_at(targets: Sequence[Unit], ticks: Sequence[str]) -> dict[str, Any]:
    """Return the arguments ON and WITH, but for one that would be empty."""
    args: dict[str, Any] = {}
    if targets:
        args["on"] = [unit.name for unit in targets]
    if ticks:
        args["with"] = list(ticks)
    return args


def targets_in_short(targets: Sequence[Unit]) -> str:
    if len(targets) == 1:
        return targets[0].name
    return f"{len(targets)} units" if targets else ""


def _fight(move: BcsMove, kind: str, unit: str, how: dict[str, Any]) -> None:
    need_a_turn(move)
    try:
        fight = _as_asked(move, kind, unit, how)
        _pay_for_suppression(on_trial(move), fight)
    except Illegal as refusal:
        values.keep_the_answers(move, refusal)
        return
    values.leave_unsaid(move)
    _carry_out(move, fight)
    _pay_for_suppression(move, fight)


def on_trial(move: BcsMove) -> BcsMove:
    """Return a copy to spend points on before the roll.

    A refusal after it would leave the dice in the log for all to see.
    """
    return Move(move.state, move.charts)


def _pay_for_suppression(move: BcsMove, fight: Fight) -> None:
    """Spend an Arty Point on Suppression, or an air point if the player says so or the formation has none."""
    if fight.how == w.ENGAGEMENT or w.SUPPRESSION not in fight.ticks:
        return
    army, formation = fight.army, fight.formation
    progress, by_arty = army.progress(formation), w.BY_AIR not in fight.ticks
    unknown = army.hq_numbers(formation).hq_arty is None
    if by_arty and progress.under_way and (unknown or arty.left(army, formation, progress.snafu)):
        arty.spend(move, formation)
    elif by_arty and not progress.under_way and arty.whole(army, formation):
        move.notes.append("Arty Points are counted within an activation, so none is marked as spent.")
    elif by_arty and not army.state.pools_of(fight.unit.owner).left.get(w.AIR):
        raise Illegal("Suppression takes an Arty Point or an air point, and there is neither.")
    else:
        pools.spend_air(move, 1, army.player(fight.unit.owner))


def _as_asked(move: BcsMove, kind: str, unit: str, how: dict[str, Any]) -> Fight:
    """Return the fight, after any values that the player has been asked for are kept."""

    def as_it_stands() -> Fight:
        army = Army(move)
        targets = list(dict.fromkeys(map(army.find, how.get("on", ()))))
        ticks = modifiers.ticked(move.charts, how.get("with", ()))
        return Fight(army, kind, army.find(unit), targets, ticks, how.get("net"), how.get("hexes", 1))

    fight = as_it_stands()
    values.keep_hq_arty(move, fight.formation, how.get("hq_arty"))
    if "values" in how:
        values.rate(move, fight.unit.name, **how["values"])
    if "their_values" in how and fight.targets:
        values.rate(move, fight.targets[0].name, **how["their_values"])
    if "support_values" in how and (helper := as_it_stands().unrated_support):
        values.rate(move, helper.name, **how["support_values"])
    return as_it_stands()


def _carry_out(move: BcsMove, fight: Fight) -> None:
    army, unit, net = fight.army, fight.unit, fight.net
    roll = move.roll("roll", fight.table, TWO_DICE)
    result = fight.result(roll.total + net)
    lost, owed = _shared_out(result, fight.victims)
    ids = tuple(army.unit_id(each.name) for each in fight.targets)
    effects = [*met(army, unit, *fight.targets), Fought(fight.how, army.unit_id(unit.name), ids, unit.owner)]
    effects += fatigue.after_a_fight(army, fight.formation, fight.table)
    if result.dropped and army.moving:
        effects.append(Progressed(army.formation_id(army.moving), dropped=(*army.progress(army.moving).dropped, *ids)))
    enemy = listed((each.name for each in fight.targets), "and") if fight.targets else "the enemy"
    to_do = listed([*_to_do(fight, result, lost, owed, enemy)] or ["nothing changes"], "and")
    sentence = (
        f"{unit.name} {_VERBS[fight.how]} {'the Support of ' if fight.column == w.SUPPORT else ''}{enemy}: {to_do} "
        f"({fight.sum or 'your own sum'}: {net:+}, and {roll} make {roll.total + net})."
    )
    move.log(EventKind.FIGHT, sentence, *effects, unit=unit.name, value=f"{fight.how} on {enemy}", roll=roll)
    note_if_idle(move, army, fight.formation)
    if doubt := fight.row(roll.total + net).doubt:
        move.notes.append(doubt)
    armor = fight.armor
    if fight.how == w.ENGAGEMENT and fight.hexes > 1 and not (armor and (armor.range or armor.av_value is not None)):
        move.notes.append(
            "The target's range is not known, so it counts as 1, and the firer is beyond it. "
            "If the target can fire back, undo this, and leave out the distance."
        )
    losses.lose_up_to(move, unit, result.own)
    for victim, steps in lost.items():
        losses.lose_up_to(move, victim, steps)
    if owed:
        among = tuple(army.unit_id(each.name) for each in fight.victims if lost.get(each, 0) != each.steps)
        sentence = f"The defender owes {counted(owed, 'step')}, from a unit of their choice."
        move.log(EventKind.REMINDER, sentence, LossOwed(among, owed))


def met(army: Army, *units: Unit) -> list[Effect]:
    """Return what the log needs before another effect can refer to these units."""
    return list(dict.fromkeys(effect for unit in units for effect in army.changes(unit, unit)))


def note_if_idle(move: BcsMove, army: Army, formation: str) -> None:
    if formation and not army.progress(formation).under_way:
        move.notes.append(f"{formation} is not in the middle of an activation, so this counts for no fatigue.")


def _shared_out(result: Result, victims: Sequence[Unit]) -> tuple[dict[Unit, int], int]:
    """Return the steps that each unit loses, and how many the defender has yet to choose.

    The first falls on the lead.
    """
    lost = Counter(victims if result.each else ())
    for left in range(result.enemy, 0, -1):
        alive = [unit for unit in victims if lost[unit] != unit.steps]
        if len(alive) > 1 and left < result.enemy:
            return lost, left
        lost.update(alive[:1])
    return lost, 0


def _to_do(fight: Fight, result: Result, lost: dict[Unit, int], owed: int, enemy: str) -> Iterator[str]:
    """Yield what the result means on the map."""
    for unit, steps in {fight.unit: result.own, **lost}.items():
        if steps:
            yield f"remove {unit.name}" if unit.steps and steps >= unit.steps else steps_from(steps, unit.name)
    if not fight.victims and result.enemy:
        yield steps_from(result.enemy, "the Support unit" if fight.column == w.SUPPORT else enemy)
    if not fight.victims and result.each:
        yield steps_from(1, "each defending unit")
    if owed:
        yield steps_from(owed, "a unit that the defender picks")
    survivors = [unit.name for unit in fight.targets if lost.get(unit, 0) != unit.steps]
    if result.retreat and (survivors or not fight.targets):
        how_far = " 3 hexes" if result.retreat == w.SITUATIONAL else ""
        yield f"retreat {listed(survivors, 'and') if survivors else enemy}{how_far}"
    if result.each:
        yield "retreat nobody"
    if result.dropped:
        yield "drop the Support"
    if result.traffic:
        yield "mark Traffic"
    if result.also:
        yield result.also
