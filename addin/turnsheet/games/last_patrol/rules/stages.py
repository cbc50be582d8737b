"""The stages of a round, in the order of play. Each has its prompt and its open moves."""

from turnsheet.engine.stages import NEXT_TURN, Offer, Stage
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.board import PatrolScene

_NEXT_PHASE = Offer("Next Phase", "phase")
_STAGES = {
    w.SET_UP: Stage("set-up", "Click Next Turn to begin round 1.", [NEXT_TURN]),
    w.ACTION: Stage(
        "action",
        "Move and fire, or pass.",
        [
            Offer("Fire", "fire", needs="target"),
            Offer("Spend Action", "act"),
            Offer("Pass", "act", {"end_turn": True}),
            _NEXT_PHASE,
            NEXT_TURN,
        ],
    ),
    w.COMMAND: Stage(
        "command",
        "If the initiative changes hands, click Pass Initiative.",
        [Offer("Pass Initiative", "initiative"), _NEXT_PHASE, NEXT_TURN],
    ),
    w.STATUS: Stage(
        "captures",
        "Captures come first. Then tokens come off, with Next Phase, a transfer or Next Turn.",
        [Offer("Capture", "capture"), _NEXT_PHASE, NEXT_TURN],
    ),
    w.TRANSFERS: Stage(
        "transfers",
        "The tokens are off. Make any squad transfers, and click Next Turn.",
        [Offer("Transfer", "transfer", needs="unit"), NEXT_TURN],
    ),
    w.OVER: Stage("over", "The game is over."),
}


def stage(scene: PatrolScene) -> Stage:
    return _STAGES[scene.state.stage]
