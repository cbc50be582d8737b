"""The buttons of the Units sheet that work out from the selected rows what the players mean."""

from typing import Any

from msgspec.structs import replace

from turnsheet.engine.dice import dice_count
from turnsheet.engine.real_dice import numbers
from turnsheet.errors import Illegal, Malformed, Question, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import activations, capture, fire, movement, rounds, transfers
from turnsheet.games.last_patrol.rules.attack import Attack, at_least, hex_count
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, by_side, fighting, in_action_phase, playing
from turnsheet.games.last_patrol.rules.figures import NONE, spelled
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.tables.values import fold, quoted, whole

HEXES, COVER = whole(1, 99, "a distance in hexes"), whole(0, 99)


def attack(move: PatrolMove, units: list[str], kind: str = "", lead: str = "", answer: str = "", **how: Any) -> None:
    """Attack, and ask for what the cells do not give. With no `kind` of fire, show the odds of both and ask which."""
    board = in_action_phase(move, "Units fire")
    target, firers = _sides(board, [fighting(unit) for unit in board.find_all(units)], lead)
    if not lead:  # the strongest leads, since the others count half
        firers.sort(key=lambda unit: -Attack(board, target, [unit]).dice)
    how["suppress"] = kind == w.SUPPRESSIVE
    if answer:
        how |= _read_answer(move, answer)
    if "hexes" not in how:
        raise _distance_question(Attack(board, target, firers, **how))
    if not kind:
        raise _odds_question(Attack(board, target, firers, **how))
    fire.fire(move, target.name, [unit.name for unit in firers], **how)


def _sides(board: Board, chosen: list[Unit], lead: str) -> tuple[Unit, list[Unit]]:
    """The target, and those who fire at it."""
    few, many = sorted(by_side(chosen), key=len)
    if len(few) != 1:
        raise Malformed("Select the units that fire, and the one enemy that they fire at. Hold Ctrl, or Cmd on a Mac.")
    first = board.find(lead) if lead else many[0] if many[1:] else _who_fires(board, chosen)
    enemies = [unit for unit in chosen if unit.side != first.side]
    if first not in chosen or len(enemies) != 1:
        raise Malformed(f"{first.name} is to lead the attack, so select it, any units in support, and one enemy.")
    return enemies[0], [first, *(unit for unit in chosen if unit not in (first, enemies[0]))]


def _who_fires(board: Board, pair: list[Unit]) -> Unit:
    side = activations.to_act(board)
    able = [unit for unit in pair if not activations.why_idle(board, unit)]
    someone_moves = any(map(board.is_moving, pair))
    waiting = [unit for unit in able if unit.activation == w.OP_FIRE and (unit.side != side or someone_moves)]
    acting = [unit for unit in able if board.is_moving(unit) or (unit.side, unit.activation) == (side, w.FRESH)]
    likely = waiting + acting or [unit for unit in able if unit.activation != w.ACTIVATED] or able or pair
    if likely[1:]:
        raise Question(f"Who fires, {listed(unit.name for unit in likely)}?", "lead", likely[0].name)
    return likely[0]


def _distance_question(attack: Attack) -> Question:
    hits_on = attack.board.charts.fire.hits_on
    bands = {most: band for band, most in reversed(attack.reach.items())}
    ranges = listed((f"{at_least(hits_on[bands[most]])} within {hex_count(most)}" for most in sorted(bands)), "and")
    besides = f", and {dice_count(own)} besides" if (own := replace(attack, cover=0).defence) else ""
    adjacent = all(unit in attack.board.neighbours(attack.target) for unit in attack.by)
    return Question(
        f"{attack.who} with {dice_count(attack.dice)}. A hit takes {ranges}. "
        f"The defence has a die for each point of cover{besides}.\n\n"
        "Give the hexes and then the cover, such as 2 1. "
        "To use real dice, add the attack's and the defence's, such as 2 1 / 6 5 1 1 / 3.",
        "answer",
        f"1 {attack.cover}" if adjacent else "",
    )


def _read_answer(move: PatrolMove, answer: str) -> dict[str, int]:
    place, *pools = answer.split("/")
    figures = place.replace(",", " ").split()
    if len(figures) not in (1, 2) or len(pools) > len(w.POOLS):
        raise Malformed(f"Found {quoted(answer)}, but this must be the hexes and the cover, such as 2 1.")
    move.dice.typed |= {pool: numbers(faces) for pool, faces in zip(w.POOLS, pools, strict=False) if faces.strip()}
    return {"hexes": HEXES(figures[0])} | ({"cover": COVER(figures[1])} if figures[1:] else {})


def _odds_question(attack: Attack) -> Question:
    kinds = {w.NORMAL_FIRE: attack} | ({} if attack.target.vehicle else {w.SUPPRESSIVE: replace(attack, suppress=True)})
    told = "".join(f"{kind}: {each}\n{each.odds_in_words()}.\n\n" for kind, each in kinds.items())
    return Question(f"{told}To make the attack, give its kind: {listed(kinds)}.", "kind", w.NORMAL_FIRE)


def moved(move: PatrolMove, units: list[str]) -> None:
    activations.moved(move, [fighting(unit) for unit in playing(move).find_all(units)])
    if not move.events:
        move.notes.append("That move has already been counted.")


def drive(move: PatrolMove, units: list[str], towards: str) -> None:
    """Drive a Buffalo one step towards a bank, so that it can be fired at on the river. A passenger stands for it."""
    board = playing(move)
    vehicles = board.find_all(unit.aboard or unit.name for unit in board.find_all(units))
    for vehicle in vehicles:
        if vehicle.position == towards:
            raise Illegal(f"{vehicle.name} is already on the {towards.lower()}. For a move on land, click Moved.")
    activations.moved(move, vehicles)
    for vehicle in vehicles:
        if not move.state.winner:
            movement.place(move, [vehicle.name], towards if vehicle.position == w.RIVER else w.RIVER)


def load_or_unload(move: PatrolMove, units: list[str]) -> None:
    chosen = playing(move, at_set_up=True).find_all(units)
    on_foot = any(not unit.vehicle and not unit.aboard for unit in chosen)
    squads = [unit.name for unit in chosen if not unit.vehicle]
    if on_foot:
        movement.load(move, units)
    else:
        movement.unload(move, squads or units)


def adjacent_or_apart(move: PatrolMove, units: list[str]) -> None:
    """Make the units adjacent, or part them if they all are already."""
    chosen = playing(move).find_all(units)
    americans, germans = by_side(chosen)
    movement.adjacent(move, units, apart=all(one.name in other.next_to for one in americans for other in germans))


def capture_now(move: PatrolMove, **args: Any) -> None:
    if playing(move).state.stage in (w.ACTION, w.COMMAND):
        rounds.phase(move, w.STATUS)
    capture.capture(move, **args)


def end_round(move: PatrolMove, skip_captures: bool = False, join: str = "") -> None:
    """End the round, but stop once for displaced figures that another squad has room for. All that fit go there."""
    board = playing(move, at_set_up=True)
    declined = fold(join) == NONE
    if 0 < move.state.round < move.charts.rounds and not declined:
        rounds.reach_transfers(move, skip_captures)
        waiting = [squad for squad in board.units if squad.displaced and board.with_room(squad)]
        if waiting and not join:
            raise _transfer_question(board, waiting)
        for squad in waiting:
            if squad == waiting[0] or board.find(join) in board.with_room(squad):
                transfers.transfer(move, squad.name, join)
    rounds.next_round(move, skip_captures, declined)


def _transfer_question(board: Board, waiting: list[Unit]) -> Question:
    room = sorted(board.with_room(waiting[0]), key=board.empty_slots, reverse=True)
    who = listed((f"{spelled(squad.displaced)} from {squad.name}" for squad in waiting), "and")
    slots = listed((f"{squad.name} has room for {board.empty_slots(squad)}" for squad in room), "and")
    return Question(
        f"Displaced Americans leave play unless they transfer now: {who}. {slots}.\n\n"
        f"Give the squad that they join, or the word {NONE}. To share them out, cancel and use the Transfers sheet.",
        "join",
        room[0].name,
    )
