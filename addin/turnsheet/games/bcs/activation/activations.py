"""Giving a formation its activation, and cancelling that."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.activation_types import check_needs, need_in_play, type_called, unasked_types
from turnsheet.games.bcs.arguments import FORMATION, SIDE
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.charts.charts import ActivationType
from turnsheet.games.bcs.effects import Activated, ActivationCancelled, PointsLeft
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.turn import surges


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
    check_needs(army, name, kind)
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


def offer_spoiling(formation: str) -> Offer:
    return Offer(f"{formation} is Spoiled", SPOIL.name, {"formation": formation})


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
    need_in_play(army, formation)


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
