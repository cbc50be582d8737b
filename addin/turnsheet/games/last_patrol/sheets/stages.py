"""The stages of a round, in the order of play. Each has its prompt, and lists its offers."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer, Stage, ticked
from turnsheet.errors import counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import (
    activations,
    adjacency,
    capture,
    casualties,
    clock,
    movement,
    rounds,
    set_up,
    transfers,
)
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.capture import Chance, can_take, owed_for
from turnsheet.games.last_patrol.rules.figures import Figures
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import attack_offers, picks, unit_offers


def stage(scene: PatrolScene) -> Stage:
    now = _usual_moves(scene)
    return now._replace(more=[*now.more, *unit_offers.rare(Board(scene))])


def _usual_moves(scene: PatrolScene) -> Stage:
    board, phase = Board(scene), scene.state.stage
    if phase == w.SET_UP:
        return setting_up(board)
    if phase == w.OVER:
        return Stage("over", f"The game is over, and the {scene.state.winner}s have won.")
    if choice := choosing_casualties(scene):
        return choice
    if phase in (w.ACTION, w.COMMAND):
        return acting(board)
    if phase == w.TRANSFERS:
        return transferring(board)
    return telling_adjacency(board) if rounds.in_doubt(board) else capturing(board)


def setting_up(board: Board) -> Stage:
    prompt = next(set_up.faults(board), "Set up the Germans and then the Americans, and begin round 1.")
    return Stage("set-up", prompt, [rounds.offer_next_round(board)])


def acting(board: Board) -> Stage:
    end = rounds.offer_end_of_phase(board)
    if board.state.stage == w.COMMAND:
        prompt = "When the initiative is settled, end the Command Phase."
        return Stage("command", prompt, [end, rounds.offer_initiative(board)])
    offers = [end, *attack_offers.offers(board), *activations.offer_actions(board), *movement.offer_homecomings(board)]
    prompt = "To attack, click on the firer and then on the target. When both sides are done, end the Action Phase."
    return Stage("action", prompt, offers, list(attack_offers.for_cards(board)))


def just_hit(scene: PatrolScene) -> Unit | None:
    """Return the squad that has lost figures to an attack, if that was the last click."""
    fallen, board = scene.state.fallen, Board(scene)
    attack = next((event for event in reversed(scene.events) if event.kind == EventKind.FIRE), None)
    if not fallen or not attack or attack.click != scene.events[-1].click:
        return None
    return next(unit for unit in board.units if board.id_of(unit.name) == fallen.unit)


def choosing_casualties(scene: PatrolScene) -> Stage | None:
    """Ask who falls, if the last click has hit a squad that can lose captives in place of its own men."""
    board, squad, fallen = Board(scene), just_hit(scene), scene.state.fallen
    if not squad or not fallen or not (squad.captives or fallen.captives):
        return None
    choices = casualties.offer_falls(board, squad)
    if len(choices) < 2:
        return None
    return Stage("casualties", f"{squad.name} may lose captives in place of its own men. Who falls?", choices)


def telling_adjacency(board: Board) -> Stage:
    prompt = f"Look at the map. {rounds.who_is_adjacent(board)} Mend that with the ticks, or say that it is right."
    return Stage("adjacency", prompt, [rounds.offer_confirmation(), rounds.offer_initiative(board)])


def adjacency_ticks(board: Board) -> tuple[str, list[Offer]]:
    """Return a heading and the ticks for the squad in doubt that is picked, or else for the first."""
    doubtful = rounds.in_doubt(board)
    squad = next((unit for unit in picks.units(board) if unit in doubtful), doubtful[0])
    ticks = list(adjacency.offer_neighbours(board, squad))
    return f"Next to {squad.name}{', or click on another' if len(doubtful) > 1 else ''}", ticks


def capturing(board: Board) -> Stage:
    chances = open_chances(board)
    go_on = rounds.offer_end_of_captures(board)
    if not chances:
        return Stage("captures", "No capture is open. Take the tokens off.", [go_on, rounds.offer_initiative(board)])
    offers = [
        capture.offer_capture(board, chance, _ticked(board, chance.squad), _ticked(board, chance.captor))
        for chance in chances
    ]
    hint = "" if chances[0].captor.vehicle else " Tick the Germans that it takes, and any Americans who make room."
    return Stage("captures", f"{chances[0]}.{hint}", [offers[0], go_on, *offers[1:], rounds.offer_initiative(board)])


def open_chances(board: Board) -> list[Chance]:
    """Return the captures that are worth making, those of the picked units first."""
    return sorted(clock.worthwhile(board), key=lambda chance: -len({*chance} & {*picks.units(board)}))


def _tick_names(unit: Unit) -> dict[str, str]:
    """Return a unit's figures, by the name of each one's tick."""
    return {f"{unit.name}/{place}": figure for place, figure in enumerate(unit.figures)}


def _ticked(board: Board, unit: Unit) -> Figures:
    return tuple(figure for name, figure in _tick_names(unit).items() if name in board.selection.ticks)


def capture_ticks(board: Board) -> Iterator[Offer]:
    """Yield the Germans that there is room for, and the Americans if any must make room."""
    captor, squad = chance = open_chances(board)[0]
    if captor.vehicle:
        return
    ticks = board.selection.ticks
    for name, figure in _tick_names(squad).items():
        if name in ticks or can_take(board, captor, (*_ticked(board, squad), figure)):
            yield ticked(f"Take {figure}", name in ticks, "tick", name=name)
    if owed_for(board, captor, capture.to_take(board, chance, _ticked(board, squad))):
        for name, figure in _tick_names(captor).items():
            yield ticked(f"Give up {figure}", name in ticks, "tick", name=name)


def transferring(board: Board) -> Stage:
    number = board.state.round
    end, offers = rounds.offer_next_round(board), [rounds.offer_initiative(board)]
    if len(pair := picks.last_side(board)) == 2:  # the squad that was clicked on first gives
        offers = [*transfers.offer_transfers(*pair), *offers]
    if not (waiting := rounds.awaited_transfers(board)):
        prompt = f"The tokens are off. End round {number}, or first click on two squads with Ctrl, for a transfer."
        return Stage("transfers", prompt, [end, *offers])
    joins = [transfers.offer_displaced(giver, taker) for giver, taker in waiting]
    giver = waiting[0][0]
    prompt = f"{giver.name} has {counted(len(giver.displaced), 'displaced figure')}. Transfer them, or they leave play."
    return Stage("transfers", prompt, [joins[0], end, *joins[1:], *offers])
