"""What one fight has done, as the log keeps it, and in words. The log stores the fields by their names."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from turnsheet.errors import counted, listed
from turnsheet.saves.identity import Id

# In place of a unit's identity, where the enemy's units are not kept.
ENEMY, EACH_DEFENDER, ITS_SUPPORT = "enemy", "each", "support"
IN_THE_STACK = ("first", "second", "third")
_UNLISTED = {ENEMY: "the enemy", EACH_DEFENDER: "each defending unit", ITS_SUPPORT: "the Support unit"}
_UNLISTED |= {place: f"their {place} unit" for place in IN_THE_STACK}
# How far a retreat goes. It depends on the unit's movement, which the player may not have given.
THREE_HEXES, TO_ITS_HQ, BY_ITS_MOVEMENT = "3 hexes", "hq", "by movement"
_TO_THE_HQ = "to the HQ, or off the map for a turn if that is under 3 hexes away"
_WAYS = {
    THREE_HEXES: "3 hexes on {face}",
    TO_ITS_HQ: f"on {{face}} ({_TO_THE_HQ})",
    BY_ITS_MOVEMENT: f"on {{face}} (3 hexes if Tac, or else {_TO_THE_HQ})",
}


class Loss(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    unit: Id
    steps: int
    is_fatal: bool = False


class Retreat(Struct, frozen=True, forbid_unknown_fields=True):
    unit: Id
    way: str


class Outcome(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    net: int | None = None  # a Barrage and an Attack by Fire have none
    losses: tuple[Loss, ...] = ()
    owed: int = 0  # steps that the defender picks a unit for
    retreats: tuple[Retreat, ...] = ()
    holds: bool = False  # the defenders stay, where the chart has a retreat
    dropped: bool = False
    advances: Id = ""
    traffic: str = ""  # the unit whose hex gets it, or ENEMY
    if_emptied: bool = False  # the last two are only if the losses have emptied the hex, which is not known
    also: str = ""


class Wording:
    """Tells an outcome. `name_of` gives the name of a unit that the log knows."""

    def __init__(self, outcome: Outcome, name_of: Callable[[Id], str]) -> None:
        self._outcome, self._name_of = outcome, name_of

    def _name(self, unit: Id) -> str:
        return _UNLISTED.get(unit) or self._name_of(unit)

    def all_to_do(self) -> str:
        """Return the losses and the moves on the map, as part of a sentence."""
        return listed([*self._losses_to_mark(), *self.on_the_map()] or ["nothing changes"], "and")

    def _losses_to_mark(self) -> Iterator[str]:
        for loss in self._outcome.losses:
            name = self._name(loss.unit)
            yield f"remove {name}" if loss.is_fatal else f"take {counted(loss.steps, 'step')} from {name}"
        if self._outcome.owed:
            yield f"take {counted(self._outcome.owed, 'step')} from a unit that the defender picks"

    def on_the_map(self) -> Iterator[str]:
        outcome = self._outcome
        for way, words in _WAYS.items():
            if units := [self._name(retreat.unit) for retreat in outcome.retreats if retreat.way == way]:
                face = "their Move faces" if units[1:] else "its Move face"
                yield f"retreat {listed(units, 'and')} {words.format(face=face)}"
        if outcome.holds:
            yield "leave the defenders in place"
        if outcome.dropped:
            yield "drop the Support"
        then = [f"advance {self._name(outcome.advances)} into the hex"] if outcome.advances else []
        if outcome.traffic == ENEMY:
            then.append("mark Traffic there" if then else "mark Traffic in the defender's hex")
        elif outcome.traffic:
            then.append(f"mark Traffic in the hex of {self._name(outcome.traffic)}")
        if then and outcome.if_emptied:
            yield f"if no defender is left, {listed(then, 'and')}"
        else:
            yield from then
        if outcome.also:
            yield outcome.also

    def headline(self, attacker: Id) -> str:
        """Return each side's losses, and whether the defenders retreat."""
        outcome = self._outcome
        own = [loss for loss in outcome.losses if loss.unit == attacker]
        theirs = [loss for loss in outcome.losses if loss.unit != attacker]
        units = self._defenders(attacker)
        if units[1:]:
            steps = sum(loss.steps for loss in theirs) + outcome.owed
            does = [f"lose {_steps(steps)}"] * bool(steps) + ["retreat"] * bool(outcome.retreats)
            defenders = f"the defenders {listed(does, 'and')}"
        elif units:
            does = [*map(_suffers, theirs), *["retreats"] * bool(outcome.retreats)]
            defenders = f"{self._name(units[0])} {listed(does, 'and')}"
        else:
            defenders = "the Support is dropped" if outcome.dropped else ""
        said = [*(f"{self._name(loss.unit)} {_suffers(loss)}" for loss in own), defenders]
        return ", and ".join(filter(None, said)) or "no loss"

    def _defenders(self, attacker: Id) -> list[Id]:
        """Return those that lose a step or retreat."""
        units = [loss.unit for loss in self._outcome.losses] + [retreat.unit for retreat in self._outcome.retreats]
        return [unit for unit in dict.fromkeys(units) if unit != attacker]

    def for_the_screen(self, attacker: Id) -> list[str]:
        """Return what to do besides what the headline says."""
        theirs = [loss for loss in self._outcome.losses if loss.unit != attacker and self._defenders(attacker)[1:]]
        return [*(f"{self._name(loss.unit)} {_suffers(loss)}" for loss in theirs), *self.on_the_map()]


def _steps(steps: int) -> str:
    return "a step" if steps == 1 else counted(steps, "step")


def _suffers(loss: Loss) -> str:
    return "is destroyed" if loss.is_fatal else f"loses {_steps(loss.steps)}"
