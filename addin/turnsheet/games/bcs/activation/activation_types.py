"""Which types of the Activation Types chart a formation can take."""

from collections.abc import Iterator
from typing import NamedTuple

from turnsheet.errors import Illegal
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.charts.charts import ActivationType
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.state import Activation
from turnsheet.tables import names
from turnsheet.tables.values import choice


class Undesignated(NamedTuple):
    kind: ActivationType
    left: int
    able: list[str]  # the formations that can take it


def to_designate(army: Army, player: Player) -> Undesignated | None:
    """Return the first type of which a side has some left to designate, and a formation to give it to."""
    for kind in army.charts.activation_types.values():
        left = army.state.pools_of(player).left.get(w.SPENDS.get(kind.needs, ""), 0)
        if kind.designated and left and (able := list(_able_to_take(army, player, kind))):
            return Undesignated(kind, left, able)
    return None


def _able_to_take(army: Army, player: Player, kind: ActivationType) -> Iterator[str]:
    for name in army.formations:
        if army.owner(name) == player and name not in army.activations:
            try:
                check_needs(army, name, kind)
            except Illegal:
                continue
            yield name


def unasked_types(army: Army, formation: str) -> list[ActivationType]:
    """Return the types that a formation could take without having been designated: a free one, then the humblest."""
    if not army.charts.has_allotments(army.owner(formation)):
        return [army.charts.activation_types[w.NORMAL]]
    left = army.state.pools_of(army.owner(formation)).left
    kinds = [kind for kind in army.charts.activation_types.values() if not kind.designated]
    free = [kind for kind in kinds if kind.needs == w.HQ_ARRIVAL and hq_arrived_today(army, formation)]
    return free + sorted(
        (kind for kind in kinds if left.get(w.SPENDS.get(kind.needs, ""))), key=lambda kind: kind.second
    )


def free_types(army: Army, formation: str) -> list[ActivationType]:
    """Return the types that a formation's side alone has, for nothing.

    Only the map shows whether it meets their terms.
    """
    owner = army.owner(formation)
    if not army.charts.has_allotments(owner):
        return []
    needs = f"{army.player(owner)} player"
    return [kind for kind in army.charts.activation_types.values() if kind.needs == needs]


def types_open_to(army: Army, formation: str) -> list[ActivationType]:
    """Return the types that a formation can take as it begins to move, the likeliest first."""
    return [*_first_primary(army, formation), *unasked_types(army, formation), *free_types(army, formation)]


def _first_primary(army: Army, formation: str) -> list[ActivationType]:
    """Return the Primary, if the first turn keeps it for this formation. Any other type would lock it out."""
    owner = army.owner(formation)
    only = _primary_only_for(army, owner)
    is_left = army.state.pools_of(owner).left.get(w.PRIMARY)
    if not (only and is_left and formation in names.fitting(only, army.formations)):
        return []
    return [kind for kind in army.charts.activation_types.values() if w.SPENDS.get(kind.needs) == w.PRIMARY]


def _primary_only_for(army: Army, player: Player) -> str:
    """Return the formation that must have this turn's Primary, as the chart spells it, or ''."""
    allotment = army.charts.allotment(army.today, player)
    return allotment.primary_only_for if allotment and army.state.turn == 1 else ""


def need_in_play(army: Army, formation: str) -> None:
    if (status := army.formation_status(formation)) != IN_PLAY:
        why = " It has no unit left. If the map has one, add it." if army.is_emptied(formation) else ""
        raise Illegal(f"Only a formation in play can activate, and the status of {formation} is '{status}'.{why}")


def type_of(army: Army, formation: str) -> ActivationType | None:
    current = army.activations.get(formation)
    return army.charts.activation_types.get(current.type) if current else None


def type_called(army: Army, asked: str) -> ActivationType:
    types = army.charts.activation_types
    return types[choice(*types)(asked if names.exact(asked, types) else asked.replace("-", " ").replace("_", " "))]


def can_replace(army: Army, current: Activation, kind: ActivationType) -> bool:
    chart = army.charts.activation_types.get(current.type)
    return current.type != kind.name and (kind.needs == w.TIER_1 or bool(chart and chart.replaceable))


def hq_arrived_today(army: Army, formation: str) -> bool:
    hq = army.hq(formation)
    return hq is not None and hq.arrived == army.today


def check_needs(army: Army, name: str, kind: ActivationType) -> None:
    """Refuse a type whose needs the formation does not meet."""
    owner = army.owner(name)
    if kind.needs == w.NO_ALLOTMENTS:
        if army.charts.has_allotments(owner):
            raise Illegal(f"The {kind.name} activation is only for a player who has no allotments.")
    elif kind.needs not in (*w.NEEDS, f"{army.player(owner)} player"):
        raise Illegal(f"The {kind.name} activation is for the {kind.needs} only.")
    need_in_play(army, name)
    current = army.activations.get(name)
    if current and not can_replace(army, current, kind):
        raise Illegal(f"{name} already has a {current.type} activation this turn, and cannot take {kind.name}.")
    if kind.needs == w.TIER_1 and (not current or current.tier != 1):
        raise Illegal(f"{kind.name} is only for a formation that has another Tier 1 activation, and {name} has none.")
    if kind.needs == w.HQ_ARRIVAL and not hq_arrived_today(army, name):
        raise Illegal(f"{kind.name} is only for the turn on which a formation's HQ arrives. That of {name} did not.")
    if not (only := _primary_only_for(army, owner)):
        return
    primary, its_own = w.SPENDS.get(kind.needs) == w.PRIMARY, name in names.fitting(only, army.formations)
    rule = army.charts.title.rule_numbers.first_primary
    if primary and not its_own:
        raise Illegal(f"On this first turn the Primary must go to {only}, and to no other formation ({rule}).")
    if its_own and not primary and not kind.replaceable and army.state.pools_of(owner).left.get(w.PRIMARY):
        raise Illegal(
            f"On this first turn {name} must have the Primary ({rule}), which {kind.name} would lock out. "
            "Give it that first."
        )
