"""The attack that the picked units can make: its two buttons, its ticks, and its odds in words."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from turnsheet.engine.stages import Offer, ticked
from turnsheet.errors import Refusal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import fire
from turnsheet.games.last_patrol.rules.attack import Attack, percent
from turnsheet.games.last_patrol.rules.board import Board
from turnsheet.games.last_patrol.rules.figures import spelled, without
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import picks

HEXES, COVER = range(1, 13), range(6)
HIGHER, MOVING, GUN_ALONE = "Higher ground", "On the move", "Machine gun alone"


def _matchup(board: Board) -> tuple[list[Unit], Unit] | None:
    """Return the firers and their target, which is the unit that was clicked on last."""
    targets = picks.last_side(board)
    firers = [unit for unit in picks.units(board) if unit not in targets]
    if not firers or len(targets) > 1:
        return None

    def strength(unit: Unit) -> int:
        with suppress(Refusal):
            return Attack(board, targets[0], [unit], hexes=2).dice
        return 0

    return sorted(firers, key=strength, reverse=True), targets[0]  # the strongest leads, since the others count half


def _terms(board: Board, lead: Unit) -> dict[str, Any]:
    """Return the arguments of `fire` that the ticks give. A squad on the move fires without its machine gun."""
    ticks, guns = board.selection.ticks, board.charts.types.machine_guns(lead.figures)
    terms: dict[str, Any] = {**picks.numbers(board)}
    terms |= {"higher": HIGHER in ticks, "moving": MOVING in ticks}
    if guns and (terms["moving"] or board.is_moving(lead)):
        terms["only"] = spelled(without(lead.figures, guns))
    elif guns and GUN_ALONE in ticks:
        terms["only"] = spelled(guns)
    return {name: value for name, value in terms.items() if value}


def offers(board: Board) -> Iterator[Offer]:
    if not (matchup := _matchup(board)):
        return fire.offer_attacks_without_a_target()
    firers, target = matchup
    return fire.offer_attacks(firers, target, _terms(board, firers[0]))


def odds(board: Board) -> Iterator[str]:
    """Yield a line for each kind of fire."""
    if not (matchup := _matchup(board)):
        yield "The odds show here once you have clicked on the firer and then on the target. For support, hold Ctrl."
        return
    firers, target = matchup
    kinds = [w.NORMAL_FIRE] if target.vehicle else w.KINDS_OF_FIRE  # only a squad can be suppressed
    for kind in kinds:
        try:
            attack = Attack(board, target, firers, suppress=kind == w.SUPPRESSIVE, **_terms(board, firers[0]))
            yield str(attack)
        except Refusal as refusal:
            yield refusal.cause
            if any(unit.aboard or unit.position == w.SOUTH for unit in (*firers, target)):
                yield "If a unit is on the north bank by now, say so with its small button."
            return
        yield "      " + "  |  ".join(f"{result}: {percent(chance)}" for result, chance in attack.odds().items())
    if target.vehicle and target.position != w.RIVER:
        yield f"If {target.name} is on the river, drive it there first, since heavy damage would sink it."


def choices(board: Board, name: str, among: range) -> list[Offer]:
    """Return the buttons that set one of the attack's numbers."""
    now = picks.numbers(board)[name]
    return [ticked(str(number), number == now, "set", **{name: number}) for number in among]


def ticks(board: Board) -> Iterator[Offer]:
    now, matchup = board.selection, _matchup(board)
    firers = matchup[0] if matchup else picks.units(board)
    has_a_gun = firers and board.charts.types.machine_guns(firers[0].figures)
    for name in (HIGHER, MOVING, *([GUN_ALONE] if has_a_gun else [])):
        yield ticked(name, name in now.ticks, "tick", name=name)


def for_cards(board: Board) -> Iterator[Offer]:
    now = picks.numbers(board)
    yield Offer("One more attack die", "set", {"modifier": now["modifier"] + 1})
    yield Offer("One attack die less", "set", {"modifier": now["modifier"] - 1})
    # Beyond the last of the buttons.
    cover, hexes = max(now["cover"], COVER[-1]) + 1, max(now["hexes"], HEXES[-1]) + 1
    yield Offer(f"Cover {cover}", "set", {"cover": cover})
    yield Offer(f"Distance {hexes}", "set", {"hexes": hexes})
