"""The stages of a round, in the order of play. Each has its prompt, and lists its offers."""

from turnsheet.engine.stages import Offer, Stage
from turnsheet.errors import counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import (
    activations,
    casualties,
    movement,
    rounds,
    set_up,
    transfers,
)
from turnsheet.games.last_patrol.rules.assault import ASSAULT
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.fire import FIRE
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import assault_card, capture_card, fire_card, picks, unit_offers
from turnsheet.games.last_patrol.sheets.aim import Aim

_HITTING = (EventKind.FIRE, EventKind.ASSAULT)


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
    aim, counting = Aim.of(board), picks.is_counting(board)
    if aim and assault_card.is_open(aim):
        return assault_card.stage(aim)
    for_programs: list[Offer] = []
    if aim:
        prompt, attacks = fire_card.prompt(aim), [*fire_card.offers(aim), assault_card.offer_to_begin(aim)]
    else:
        prompt = "To attack, click on the firer and then on the target. When both sides are done, end the Action Phase."
        # On the screen these only hold their places, and a program's first offer is one that it can play.
        for_programs = [Offer(label, FIRE.name, needs="target") for label in ("Fire", "Suppress")]
        attacks = [*for_programs, Offer("Assault", ASSAULT.name, needs="target")]
        attacks = [offer._replace(is_a_shortcut=True) for offer in attacks]
    actions = list(activations.offer_actions(board))
    switch = Offer(
        "Stop counting actions" if counting else "Count actions and moves", "set", {"counting": int(not counting)}
    )
    return Stage(
        "action",
        prompt,
        [*attacks, end, *movement.offer_homecomings(board), *(actions if counting else ())],
        more=[switch, *(fire_card.for_cards(aim) if aim else ())],
        elsewhere=[*for_programs, *(() if counting else actions)],
    )


def just_hit(scene: PatrolScene) -> Unit | None:
    """Return the squad that has lost figures to an attack, if that was the last click."""
    fallen, board = scene.state.fallen, Board(scene)
    attack = next((event for event in reversed(scene.events) if event.kind in _HITTING), None)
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
    return Stage(
        "casualties",
        f"{squad.name} may lose captives in place of its own men. Keep the loss that is marked, or choose another.",
        choices,
    )


def telling_adjacency(board: Board) -> Stage:
    prompt = f"Look at the map. {rounds.who_is_adjacent(board)} Correct that below, or say that it is right."
    return Stage("adjacency", prompt, [rounds.offer_confirmation(), rounds.offer_initiative(board)])


def capturing(board: Board) -> Stage:
    chances, initiative = capture_card.open_chances(board), rounds.offer_initiative(board)
    if not chances:
        return Stage(
            "captures", "No capture is open. Take the tokens off.", [rounds.offer_end_of_captures(), initiative]
        )
    first, *others = (capture_card.offer_capture(board, chance) for chance in chances)
    prompt = f"{chances[0]}." + (
        f" {counted(len(others), 'more capture')} will then be offered, if still open." if others else ""
    )
    return Stage("captures", prompt, [first, rounds.offer_to_pass_up(chances[0]), *others, initiative])


def transferring(board: Board) -> Stage:
    number = board.state.round
    end, offers = rounds.offer_next_round(board), [rounds.offer_initiative(board)]
    if len(pair := picks.last_side(board)) == 2:  # the squad that was clicked on first gives
        offers = [*transfers.offer_transfers(*pair), *offers]
    if not (waiting := rounds.awaited_transfers(board)):
        prompt = (
            f"The tokens are dealt with. End round {number}, or first click on two squads with Ctrl, for a transfer."
        )
        return Stage("transfers", prompt, [end, *offers])
    joins = [transfers.offer_displaced(giver, taker) for giver, taker in waiting]
    giver = waiting[0][0]
    prompt = f"{giver.name} has {counted(len(giver.displaced), 'displaced figure')}. Transfer them, or they leave play."
    return Stage("transfers", prompt, [joins[0], end, *joins[1:], *offers])
