"""Moving figures between squads, late in the Status Phase."""

from collections.abc import Iterator

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import movement, rounds
from turnsheet.games.last_patrol.rules.arguments import CAPTIVE, FIGURES, SKIP_CAPTURES, UNIT
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, need_fighting, playing, record
from turnsheet.games.last_patrol.rules.combat import gone
from turnsheet.games.last_patrol.rules.figures import spelled, without
from turnsheet.games.last_patrol.rules.state import Unit


def transfer(
    move: PatrolMove,
    unit: str,
    to: str,
    figures: str | None = None,
    captive: bool = False,
    swap: str | None = None,
    skip_captures: bool = False,
) -> None:
    """Move figures to another squad. A displaced one goes before one of the same kind that is on the base."""
    board, types = playing(move), move.charts.types
    if move.state.stage not in (w.STATUS, w.TRANSFERS):
        raise Illegal("Squad transfers are made in the Status Phase. Go there first.")
    rounds.reach_transfers(move, skip_captures)
    giver, taker = board.find(unit), need_fighting(board.find(to))
    if not giver.displaced:
        need_fighting(giver)
    _check_pair(board, giver, taker)
    if giver.position != taker.position:  # so the one that is down for the south bank has crossed untold
        movement.land(move, giver.name if giver.position == w.SOUTH else taker.name)
        giver, taker = board.by_name[giver.name], board.by_name[taker.name]
    if captive:
        sent = types.picked(figures, giver.captives, f"Among its captives {giver.name}")
        giver, what = giver._replace(captives=without(giver.captives, sent)), f"captives ({spelled(sent)})"
    else:
        if figures is None and giver.displaced:
            sent = giver.displaced[: max(board.empty_slots(taker), 1)]
        else:
            sent = types.picked(figures, giver.displaced + giver.figures, giver.name)
        own = without(sent, giver.displaced)
        waiting = without(sent, own)
        giver = giver._replace(figures=without(giver.figures, own), displaced=without(giver.displaced, waiting))
        what = " and ".join(filter(None, (f"its displaced {spelled(waiting)}" if waiting else "", spelled(own))))
    sentence = f"{giver.name} transfers {what} to {taker.name}"
    if swap is not None:
        back = types.picked(swap, taker.figures, taker.name)
        giver = need_fighting(giver)._replace(figures=types.in_order(giver.figures + back))
        taker = taker._replace(figures=without(taker.figures, back))
        sentence += f", in exchange for {spelled(back)}"
    if captive:
        taker = taker._replace(captives=types.in_order(taker.captives + sent))
    else:
        taker = taker._replace(figures=types.in_order(taker.figures + sent))
    board.check_base(giver)
    board.check_base(taker)
    if giver.fighting and not giver.figures:
        giver, sentence = gone(giver, w.ELIMINATED), f"{sentence}, and its empty base leaves play"
    record(move, EventKind.TRANSFER, f"{sentence}.", giver, taker)


TRANSFER = Action(
    "transfer",
    "move figures to another squad",
    transfer,
    args=(
        UNIT,
        operand("to", "the squad that receives them"),
        FIGURES,
        CAPTIVE,
        Arg("swap", "the figures that come back in exchange"),
        SKIP_CAPTURES,
    ),
)


def offer_displaced(giver: Unit, taker: Unit) -> Offer:
    return Offer(
        f"The displaced of {giver.name} join {taker.name}", TRANSFER.name, {"unit": giver.name, "to": taker.name}
    )


def offer_transfers(giver: Unit, taker: Unit) -> Iterator[Offer]:
    """Offer to send each kind of figure and of captive, and then each swap."""
    args = {"unit": giver.name, "to": taker.name}
    for figure in dict.fromkeys(giver.displaced + giver.figures):
        yield Offer(f"Send 1 {figure} to {taker.name}", TRANSFER.name, args | {"figures": figure})
    for figure in dict.fromkeys(giver.captives):
        label = f"Send a captive {figure} to {taker.name}"
        yield Offer(label, TRANSFER.name, {**args, "figures": figure, "captive": True})
    for figure in dict.fromkeys(giver.figures):
        for other in dict.fromkeys(taker.figures):
            if other != figure:
                label = f"Swap 1 {figure} for 1 {other} of {taker.name}"
                yield Offer(label, TRANSFER.name, args | {"figures": figure, "swap": other})


def _check_pair(board: Board, giver: Unit, taker: Unit) -> None:
    if giver.vehicle or taker.vehicle or giver.name == taker.name or giver.side != taker.side:
        raise Illegal("A transfer goes from one squad to another squad of the same side.")
    if not board.may_meet(giver, taker):
        raise Illegal(
            f"{giver.name} is on the {giver.position.lower()}, and {taker.name} is on the {taker.position.lower()}."
        )
