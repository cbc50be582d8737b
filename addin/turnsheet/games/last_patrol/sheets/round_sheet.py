"""The Round screen: how the mission stands, the last result, each side's units, and between them the card."""

from collections.abc import Iterator

from turnsheet.engine.stages import Showing
from turnsheet.errors import counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import activations, capture, casualties, rounds
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene, named_in_short
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import (
    assault_card,
    capture_card,
    card,
    fire_card,
    mission,
    picks,
    stages,
    status,
    unit_offers,
)
from turnsheet.games.last_patrol.sheets.aim import Aim
from turnsheet.screens import top
from turnsheet.screens.blocks import Heading, Label, Listing, beside, stack
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Tone
from turnsheet.screens.screen import Screen

_TOPICS: dict[str, Tone] = {"Capture": "bad", "Mend": "bad", "Lost": "bad", "Displaced": "warn", "Night": "night"}
_ON_THE_BAR = ("Victory", "Last chance", "Last round", status.HELD)  # topics that need no second place
_CONDITIONS: dict[str, Tone] = {w.PINNED: "warn", w.LIGHT: "warn", w.DISRUPTED: "bad", w.HEAVY: "bad"}

LISTS = {
    side: Listing(
        name,
        (
            Heading(name, 5, follows=True),
            Heading("Figures"),
            Heading("Where" if side == w.AMERICAN else "Next to", 5),
            Heading("State", 5, centred=True, tones=("warn", "bad", "info")),
        ),
        to_pick_from=True,
        rows=7,
    )
    for side, name in picks.LISTS.items()
}
AGENDA = Listing(
    "Agenda", (Heading("Now", 5, tones=("warn", "bad", "night")), Heading("What to know", wraps=True)), rows=10
)
ROUNDS = Listing(
    "Rounds",
    (
        Heading("Round", 4, centred=True, tones=("picked", "quiet")),
        Heading("Light", 4, tones=("picked", "night")),
        Heading("The mission", tones=("picked", "quiet")),
    ),
    rows=5,
)
PRISONERS, TASK = Label("prisoners", "whose go"), Label("task", "on the bar")
_TOP = stack(top.for_play(stack(PRISONERS, TASK, width=27)), top.RESULT)
SCREEN = Screen(
    "Round",
    stack(
        _TOP,
        beside(stack(LISTS[w.AMERICAN], AGENDA), card.BLOCK, stack(LISTS[w.GERMAN], ROUNDS, top.FILES), gap=1),
    ),
    frozen_rows=_TOP.height,
)


def showing(scene: PatrolScene) -> Showing:
    board = Board(scene)
    words: dict[str, str | Toned] = {
        **_bar(board),
        **{LISTS[side].part(0, 0): Toned(f"{side}s", tone) for side, tone in card.SIDE_TONES.items()},
    }
    lines = {LISTS[side].name: [_line(board, unit) for unit in board.units if unit.side == side] for side in w.SIDES}
    lines |= {AGENDA.name: list(_agenda(scene)), ROUNDS.name: list(mission.rounds(scene))}
    return Showing(words, lines).joined(_card(scene))


def _bar(board: Board) -> dict[str, str]:
    state = board.state
    initiative = f"{state.initiative or board.charts.initiative}s have the initiative"
    if picks.is_counting(board) and (side := activations.to_act(board)):
        go = f"{side}s to act: {counted(activations.actions_left(board), 'action')}"
    else:
        go = w.STAGE_NAMES[state.stage] if state.round else w.TITLE
    return {
        top.TODAY: f"Round {state.round} of {board.charts.rounds}" if state.round else "Set-up",
        top.GO: go,
        top.DETAIL: f"{mission.light(board)}  ·  {initiative}",
        PRISONERS.name: mission.prisoners(board),
        TASK.name: mission.task(board),
    }


def _agenda(scene: PatrolScene) -> Iterator[Line]:
    board = Board(scene)
    topics = [(topic, said) for topic, said in status.agenda(scene) if topic not in _ON_THE_BAR]
    if not any(unit.vehicle for unit in picks.units(board)):
        topics = [(topic, said) for topic, said in topics if topic != status.BUFFALOES]
    if scene.state.stage in (w.ACTION, w.STATUS):
        topics = [*(("No capture", reason) for reason in capture.hindrances(board)), *topics]
    return (Line((Toned(topic, _TOPICS.get(topic, "plain")), said)) for topic, said in topics)


def _card(scene: PatrolScene) -> Showing:
    board, filling = Board(scene), card.Filling()
    small_moves = list(unit_offers.usual(board))
    if aim := Aim.of(board):
        (assault_card if assault_card.is_open(aim) else fire_card).fill(filling, aim)
    elif scene.state.stage == w.STATUS and rounds.in_doubt(board):
        capture_card.fill_in_the_neighbours(filling, board)
    elif scene.state.stage == w.STATUS and (chances := capture_card.open_chances(board)):
        capture_card.fill_in_the_capture(filling, board, chances[0])
    elif picked := picks.last_side(board):
        filling.title(picked[0].side, named_in_short(picked))
        filling.hint("Now click on its target." if scene.state.stage == w.ACTION else "")
    elif scene.state.stage == w.ACTION:
        filling.hint("The odds show here, once you have a firer and a target.")
    if (hit := stages.just_hit(scene)) and not picks.units(board) and not stages.choosing_casualties(scene):
        others = casualties.offer_falls(board, hit)[1:]
        small_moves += (offer._replace(label=f"{offer.label} instead") for offer in others)
    filling.small_moves(small_moves)
    return filling.showing()


def _line(board: Board, unit: Unit) -> Line:
    cells = unit.name, _figures(board, unit), _where(board, unit)
    state = _state(unit)
    if unit.name in board.selection.units:
        return Line((*cells, state.words), unit.name, "picked", is_current=True)
    return Line((*cells, state), unit.name, "plain" if unit.fighting else "quiet")


def _figures(board: Board, unit: Unit) -> str:
    if unit.vehicle:
        return ", ".join(picks.names(board.passengers(unit)))
    own = spelled(unit.figures)
    captives = [counted(len(unit.captives), "captive")] if unit.captives else []
    if own and unit.displaced:  # with its figures spelled out as well, the line would shrink past reading
        return ", ".join([f"{len(unit.figures)} own", *captives, f"{len(unit.displaced)} displaced"])
    return " + ".join([own, *captives]) if own else ""


def _where(board: Board, unit: Unit) -> str:
    if unit.aboard:
        return f"In {unit.aboard}"
    if unit.side == w.GERMAN:
        return ", ".join(picks.names(board.neighbours(unit)))
    return status.position_of(unit) or ""


def _state(unit: Unit) -> Toned:
    """Return a unit's token or damage, and whether it is on opportunity fire or has acted."""
    if not unit.fighting:
        return Toned(unit.condition, "quiet")
    activation = {w.FRESH: "", w.ACTIVATED: "✓", w.OP_FIRE: w.OP_FIRE}[unit.activation]
    if unit.condition == w.NORMAL:
        return (
            Toned("Acted ✓", "quiet")
            if unit.activation == w.ACTIVATED
            else Toned(activation, "info" if activation else "plain")
        )
    return Toned(f"{unit.condition.removesuffix(' damage')} {activation}".strip(), _CONDITIONS[unit.condition])
