"""Giving a formation its activation by the Activation Types chart, and cancelling that."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import FORMATION, SIDE
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.charts.charts import ActivationType
from turnsheet.games.bcs.effects import Activated, ActivationCancelled, PointsLeft
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.state import Activation
from turnsheet.games.bcs.turn import surges
from turnsheet.tables import names
from turnsheet.tables.values import choice


def activate(move: BcsMove, formation: list[str], type: str, side: str | None = None) -> None:
    for each in formation:
        _give(move, each, type, side)


ACTIVATE = Action(
    "activate",
    "give a formation its activation: designate it, or spend an allotment",
    activate,
    args=(replace(FORMATION, many=True), Arg("type", "a type, as on the Activation Types chart", required=True), SIDE),
)


def offer_designations(army: Army, formations: Sequence[str]) -> Iterator[Offer]:
    """Offer each type that is designated and has an allotment left, for those of these formations that have none."""
    left = {pool for player in army.players for pool, points in army.state.pools_of(player).left.items() if points}
    idle = [name for name in formations if name not in army.activations]
    for kind in army.charts.activation_types.values():
        if not kind.designated or w.SPENDS.get(kind.needs) not in left:
            continue
        if idle:
            who = idle[0] if len(idle) == 1 else counted(len(idle), "formation")
            yield Offer(f"{kind.name} for {who}", ACTIVATE.name, {"formation": idle, "type": kind.name})
        else:
            yield Offer(kind.name, ACTIVATE.name, {"type": kind.name}, needs="formation")


def _give(move: BcsMove, formation: str, type: str, side: str | None = None) -> None:
    need_a_turn(move)
    army = Army(move)
    name, kind = army.find_formation(formation), type_called(army, type)
    _check_needs(army, name, kind)
    effects, owner = army.naming(name), army.owner(name)
    if army.progress(name).done:
        if _pool_spent(army, kind, owner):
            raise Illegal(f"{name} has already moved this turn, so a {kind.name} allotment would be wasted on it.")
        move.notes.append(f"{name} has already moved this turn, and stays done.")
    elif kind.designated and (move.state.progress or move.state.first_player):
        move.notes.append(
            f"A {kind.name} activation is designated in the Orders Phase, before the first player is rolled."
        )
    if pool := _pool_spent(army, kind, owner):
        given, left = (points.get(pool, 0) for points in move.state.pools_of(owner))
        if left < 1:
            raise Illegal(f"No {pool} allotment is left: this turn gave {given}.")
        side = _side(army, owner, pool, side)
        effects.append(PointsLeft(owner, pool, left - 1))
    where = f", {move.charts.title.side_of_line(side)}" if side else ""
    terms = f" Tier {kind.tier}, second activation {'allowed' if kind.second else 'not allowed'}. {kind.restrictions}"
    sentence = f"{name}: {kind.name} activation{where}.{'' if kind.needs == w.NO_ALLOTMENTS else terms}"
    effects.append(Activated(army.formation_id(name), kind.name, kind.tier, side or ""))
    move.log(EventKind.ACTIVATION, sentence, *effects, unit=name, value=kind.name)


def _pool_spent(army: Army, kind: ActivationType, player: Player) -> str | None:
    pool = w.SPENDS.get(kind.needs)
    return None if pool in (w.PRIMARY, w.SECONDARY) and not army.charts.has_allotments(player) else pool


def spoil(move: BcsMove, formation: str) -> None:
    """Give a formation the activation that a Spoiling Attack forces, which depends on its tier."""
    army = Army(move)
    current = army.activations.get(army.find_formation(formation))
    needs = w.TIER_1 if current and current.tier == 1 else w.UNACTIVATED
    kinds = [kind.name for kind in move.charts.activation_types.values() if kind.needs == needs]
    if not kinds:
        raise Illegal(f"The Activation Types chart has no type that needs '{needs}'.")
    _give(move, formation, kinds[0])


SPOIL = Action("spoil", "mark a formation as Spoiled", spoil, args=(FORMATION,))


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
    """Return the types that its side alone has, for nothing. Only the map shows whether it meets their terms."""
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


def begin(
    move: BcsMove, formation: str | None, activate: bool = False, type: str | None = None, side: str | None = None
) -> str:
    """Return the formation whose activation is to be carried out, and refuse one that has none open.

    It is first given the `type`, or with `activate` any that needs no designating.
    """
    need_a_turn(move)
    army = Army(move)
    name = army.meant(formation)
    if type:
        _give(move, name, type, side)
    elif activate and name not in army.activations:
        if not (kinds := unasked_types(army, name)):
            spare = [pool for pool in w.ALLOTMENTS if move.state.pools_of(army.owner(name)).left.get(pool)]
            advice = f" Give it a {listed(spare)} first." if spare else ""
            raise Illegal(f"{name} is not designated, and no other activation is left for it.{advice}")
        _give(move, name, kinds[0].name, side)
    need_one_open(Army(move), name)
    return name


BEGIN_ARGS = (
    switch("activate", "if it has no activation, give it one that needs no designating"),
    Arg("type", "the type of activation to give it first, such as Response"),
    SIDE,
)


def need_one_open(army: Army, formation: str) -> None:
    if formation not in army.activations:
        raise Illegal(f"{formation} has no activation this turn. Activate it first.")
    if army.progress(formation).done:
        raise Illegal(f"{formation} is done.")
    _need_in_play(army, formation)


def _need_in_play(army: Army, formation: str) -> None:
    if (status := army.formation_status(formation)) != IN_PLAY:
        raise Illegal(f"Only a formation in play can activate, and the status of {formation} is '{status}'.")


def type_of(army: Army, formation: str) -> ActivationType | None:
    current = army.activations.get(formation)
    return army.charts.activation_types.get(current.type) if current else None


def cancel(move: BcsMove, formation: str) -> None:
    army = Army(move)
    name = army.find_formation(formation)
    if (current := army.activations.get(name)) is None:
        raise Illegal(f"{name} has no activation this turn, so there is none to cancel.")
    cancelled, sentence = ActivationCancelled(current.formation), f"{name}: its {current.type} activation is cancelled"
    effects: list[Effect] = [cancelled]
    if (kind := move.charts.activation_types.get(current.type)) and (pool := _pool_spent(army, kind, army.owner(name))):
        left = move.state.pools_of(army.owner(name)).left.get(pool, 0) + 1
        effects.append(PointsLeft(army.owner(name), pool, left))
        sentence += f", and the allotment comes back: {left} left"
    public = f"{sentence}."  # without the designation that counts again
    if earlier := cancelled.apply(move.state).activations.get(current.formation):
        sentence += f". Its {earlier[-1].type} activation counts again"
    elif army.progress(name).done:
        move.notes.append(f"The fatigue of {name} stays as its activation has left it. Undo would take that back too.")
    move.log(EventKind.CANCEL, f"{sentence}.", *effects, unit=name, value=current.type, public=public)


CANCEL = Action("cancel", "cancel a formation's activation of this turn", cancel, args=(FORMATION,))


def offer_cancellation(army: Army, formation: str) -> Iterator[Offer]:
    if current := army.activations.get(formation):
        yield Offer(f"Cancel the {current.type} of {formation}", CANCEL.name, {"formation": formation})


def type_called(army: Army, asked: str) -> ActivationType:
    types = army.charts.activation_types
    return types[choice(*types)(asked if names.exact(asked, types) else asked.replace("-", " ").replace("_", " "))]


def can_replace(army: Army, current: Activation, kind: ActivationType) -> bool:
    chart = army.charts.activation_types.get(current.type)
    return current.type != kind.name and (kind.needs == w.TIER_1 or bool(chart and chart.replaceable))


def hq_arrived_today(army: Army, formation: str) -> bool:
    hq = army.hq(formation)
    return hq is not None and hq.arrived == army.today


def _check_needs(army: Army, name: str, kind: ActivationType) -> None:
    owner = army.owner(name)
    if kind.needs == w.NO_ALLOTMENTS:
        if army.charts.has_allotments(owner):
            raise Illegal(f"The {kind.name} activation is only for a player who has no allotments.")
    elif kind.needs not in (*w.NEEDS, f"{army.player(owner)} player"):
        raise Illegal(f"The {kind.name} activation is for the {kind.needs} only.")
    _need_in_play(army, name)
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


def _side(army: Army, player: Player, pool: str, side: str | None) -> str | None:
    """Return the side of the line for an activation. An allotment that a surge gave keeps to that surge's side."""
    room: dict[str, int] = {}
    for name, declared in army.state.surges.items():
        if points := surges.points(army, name, army.state.turn).get(player, {}).get(pool):
            room[declared.side] = room.get(declared.side, 0) + points
    if len(room) > 1:
        for name, other in army.activations.items():
            if army.owner(name) != player:
                continue
            kind = army.charts.activation_types.get(other.type)
            if kind and w.SPENDS.get(kind.needs) == pool and other.side in room:
                room[other.side] -= 1
        room = {name: points for name, points in room.items() if points > 0} or room
    if not room or side in room:
        return side
    if side is None and len(room) == 1:
        return next(iter(room))
    rule = f"A {pool} activation must be made {listed(map(army.charts.title.side_of_line, room))}."
    if side:
        raise Illegal(f"{rule} Give that side.")
    raise Question(f"{rule} Which side?", "side")
