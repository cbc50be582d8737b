"""The Round screen: each side's units, and between them the odds, the ticks and the small moves."""

from collections.abc import Iterable

from turnsheet.engine.stages import Showing
from turnsheet.errors import counted, listed
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import activations, capture, casualties, rounds
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import attack_offers, picks, stages, status, unit_offers
from turnsheet.screens import top
from turnsheet.screens.blocks import Buttons, Entries, Fixed, Gap, Heading, Label, Listing, beside, stack
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Tone
from turnsheet.screens.screen import Screen

_SIDE_TONES: dict[str, Tone] = {w.AMERICAN: "side 1", w.GERMAN: "side 2"}
_TOPICS: dict[str, Tone] = {
    "Victory": "good",
    "Capture": "bad",
    "Mend": "bad",
    "Lost": "bad",
    "Displaced": "warn",
    "Last": "warn",
    "Night": "night",
}
_CONDITIONS: dict[str, Tone] = {w.PINNED: "warn", w.LIGHT: "warn", w.DISRUPTED: "bad", w.HEAVY: "bad"}
_ACTIVATIONS: dict[str, Tone] = {w.FRESH: "good", w.OP_FIRE: "info"}

LISTS = {
    side: Listing(
        name,
        (
            Heading(name, 5, follows=True),
            Heading("Figures"),
            Heading("Holds" if side == w.AMERICAN else "Next to", 5),
            Heading("Condition", 5, centred=True, tones=("warn", "bad")),
            Heading("Ready", 3, centred=True, tones=("good", "info")),
            Heading("Where", 5, centred=True),
        ),
        to_pick_from=True,
        rows=7,
    )
    for side, name in picks.LISTS.items()
}
AGENDA = Listing(
    "Agenda", (Heading("Now", 5, tones=("good", "warn", "bad", "night")), Heading("What to know", wraps=True)), rows=12
)
ODDS = Listing("Odds", (Heading("The odds", wraps=True),), rows=6)
HEXES_FOR, COVER_FOR, TICKS_FOR = (
    Label(name, "heading", ("plain",), centred=True) for name in ("distance", "its_cover", "panel")
)
HEXES = Buttons("hexes", "tick", (1,) * 6, down=2)
COVER = Buttons("cover", "tick", (1,) * 6)
TICKS = Buttons("tick", "tick", (1, 1), down=4)
SMALL_MOVES = Buttons("small", "small move", down=8)

SCREEN = Screen(
    "Round",
    stack(
        top.FOR_PLAY,
        top.WHAT_EACH_SIDE_HAS,
        beside(
            stack(LISTS[w.AMERICAN], AGENDA),
            stack(
                HEXES_FOR,
                HEXES,
                COVER_FOR,
                COVER,
                TICKS_FOR,
                TICKS,
                SMALL_MOVES,
                Gap(),
                Fixed(t.REAL_DICE.title),
                Entries(t.REAL_DICE),
                width=15,
            ),
            stack(LISTS[w.GERMAN], ODDS, top.LastClick(top.LAST_CLICK, rows=5), top.FILES),
            gap=1,
        ),
    ),
    frozen_rows=top.FOR_PLAY.height,
)


def showing(scene: PatrolScene) -> Showing:
    board = Board(scene)
    words: dict[str, str | Toned] = {
        **_top(board),
        **{LISTS[side].part(0, 0): Toned(f"{side}s", tone) for side, tone in _SIDE_TONES.items()},
    }
    lines = {LISTS[side].name: [_line(board, unit) for unit in board.units if unit.side == side] for side in w.SIDES}
    lines[AGENDA.name] = [Line((Toned(topic, _tone_of(topic)), said)) for topic, said in status.agenda(scene)]
    small_moves = list(unit_offers.usual(board))
    if hit := stages.just_hit(scene):
        small_moves += (
            offer._replace(label=f"{offer.label} instead") for offer in casualties.offer_falls(board, hit)[1:]
        )
    return Showing(words, lines, moves={SMALL_MOVES.name: small_moves}).joined(_middle(board))


def _tone_of(topic: str) -> Tone:
    return _TOPICS.get(topic.partition(" ")[0], "plain")


def _middle(board: Board) -> Showing:
    """Return the odds and the ticks of the stage that the round is in."""
    stage = board.state.stage
    if stage == w.ACTION:
        words = {HEXES_FOR.name: "Distance in hexes", COVER_FOR.name: "The target's cover"}
        ticks = {
            HEXES.name: attack_offers.choices(board, "hexes", attack_offers.HEXES),
            COVER.name: attack_offers.choices(board, "cover", attack_offers.COVER),
            TICKS.name: list(attack_offers.ticks(board)),
        }
        return Showing(words, _odds(attack_offers.odds(board)), ticks)
    if stage == w.STATUS and rounds.in_doubt(board):
        heading, neighbours = stages.adjacency_ticks(board)
        return Showing({TICKS_FOR.name: heading}, _odds(capture.hindrances(board)), {TICKS.name: neighbours})
    if stage == w.STATUS and stages.open_chances(board):
        return Showing(ticks={TICKS.name: list(stages.capture_ticks(board))})
    return Showing()


def _odds(sentences: Iterable[str]) -> dict[str, list[Line]]:
    return {ODDS.name: [Line((sentence.strip(),)) for sentence in sentences]}


def _line(board: Board, unit: Unit) -> Line:
    figures = spelled(unit.figures) + (f"; displaced {spelled(unit.displaced)}" if unit.displaced else "")
    others = (*board.passengers(unit), *(board.neighbours(unit) if unit.side == w.GERMAN else ()))
    holds = spelled(unit.captives) or ", ".join(other.name for other in others)
    where = f"in {unit.aboard}" if unit.aboard else status.position_of(unit)
    condition = "" if unit.condition == w.NORMAL else unit.condition
    ready = unit.activation if unit.fighting else ""
    if unit.name in board.selection.units:
        return Line((unit.name, figures, holds, condition, ready, where), unit.name, "picked", is_current=True)
    tone: Tone = "plain" if unit.fighting else "quiet"
    toned = Toned(condition, _CONDITIONS.get(condition, tone)), Toned(ready, _ACTIVATIONS.get(ready, "quiet"))
    return Line((unit.name, figures, holds, *toned, where), unit.name, tone)


def _top(board: Board) -> dict[str, str | Toned]:
    state = board.state
    if state.round:
        light = status.light(board.charts.is_night(state.round))
        today, detail = f"Round {state.round} of {board.charts.rounds}", f"{light}  ·  {w.STAGE_NAMES[state.stage]}"
    else:
        today, detail = "Set-up", w.TITLE
    return {
        top.TODAY: today,
        top.DETAIL: detail,
        top.GO: _whose_turn(board),
        top.FIRST_HAS: Toned(_has(board, w.AMERICAN), _SIDE_TONES[w.AMERICAN]),
        top.SECOND_HAS: Toned(_has(board, w.GERMAN), _SIDE_TONES[w.GERMAN]),
        top.COUNTERS: next((topic for topic, _ in status.deadline(board)), ""),
    }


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
