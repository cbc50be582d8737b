"""The band's words, and what stands between the two sides' lists: the odds, the ticks and the small moves."""

from turnsheet.engine.stages import Offer, Screen
from turnsheet.errors import counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import activations, capture, rounds
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.sheets import attack_offers, stages, status, unit_offers
from turnsheet.tables import band

ODDS = tuple(f"odds_{number}" for number in range(1, 5))
TICKS = tuple(f"tick_{number}" for number in range(1, 9))
HEXES, COVER, PANEL = "hexes", "cover", "panel"


def screen(scene: PatrolScene) -> Screen:
    board, state = Board(scene), scene.state
    words = {
        band.TODAY: _today(board),
        band.GO: _whose_turn(board),
        band.FIRST_HAS: _has(board, w.AMERICAN),
        band.SECOND_HAS: _has(board, w.GERMAN),
        band.COUNTERS: next((topic for topic, _ in status.deadline(board)), ""),
    }
    buttons: dict[str, Offer] = {}
    ticks: list[Offer] = []
    if state.stage == w.ACTION:
        words |= {HEXES: "Distance in hexes", COVER: "The target's cover"}
        words |= zip(ODDS, attack_offers.odds(board), strict=False)
        buttons, ticks = attack_offers.figures(board), list(attack_offers.ticks(board))
    elif state.stage == w.STATUS and rounds.in_doubt(board):
        words[PANEL], ticks = stages.adjacency_ticks(board)
        words |= zip(ODDS, capture.hindrances(board), strict=False)
    elif state.stage == w.STATUS and stages.open_chances(board):
        ticks = list(stages.capture_ticks(board))
    small_moves = list(unit_offers.usual(board))
    if hit := stages.just_hit(scene):
        small_moves += (offer._replace(label=f"{offer.label} instead") for offer in stages.falls(board, hit)[1:])
    return Screen(words, buttons | dict(zip(TICKS, ticks, strict=False)), small_moves)


def _today(board: Board) -> str:
    state = board.state
    if not state.round:
        return "The Last Patrol: set-up"
    light = status.light(board.charts.is_night(state.round)).lower()
    return f"Round {state.round} of {board.charts.rounds}, {light}.  {w.STAGE_NAMES[state.stage]}"


def _whose_turn(board: Board) -> str:
    side = activations.to_act(board)
    return side and f"{side}s: {counted(activations.actions_left(board), 'action')}"


def _has(board: Board, side: str) -> str:
    state = board.state
    has = [counted(sum(len(unit.figures) for unit in board.units if unit.side == side and unit.fighting), "figure")]
    if side == w.AMERICAN and (held := sum(len(unit.prisoners) for unit in board.units)):
        has.append(counted(held, "prisoner"))
    has += ["the initiative"] if side == (state.initiative or board.charts.initiative) else []
    return f"The {side}s have {listed(has, 'and')}{', and have passed' if side in state.passed else ''}"
