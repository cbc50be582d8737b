"""Taking prisoners, at the start of the Status Phase."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Ambiguous, Illegal, Malformed, counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import victory
from turnsheet.games.last_patrol.rules.arguments import several_units
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, by_side, need_fighting, playing, record
from turnsheet.games.last_patrol.rules.boarding import why_no_room
from turnsheet.games.last_patrol.rules.figures import Figures, spelled, without
from turnsheet.games.last_patrol.rules.state import GameChanged, Unit
from turnsheet.saves.identity import Id


class Chance(NamedTuple):
    captor: Unit
    squad: Unit

    def __str__(self) -> str:
        return f"{self.captor.name} can capture {self.squad.name}"


def open_captures(board: Board) -> list[Chance]:
    """Return the captures that this round still allows, as the units stand now."""
    if board.state.stage not in (w.ACTION, w.COMMAND, w.STATUS):
        return []
    return [pair for pair in _adjacent(board) if not _why_not(board, *pair)]


def hindrances(board: Board) -> list[str]:
    """Return why those who are next to a disrupted squad cannot take it."""
    reasons = (_why_not(board, *pair) for pair in _adjacent(board) if pair.squad.condition == w.DISRUPTED)
    return list(dict.fromkeys(filter(None, reasons)))


def _adjacent(board: Board) -> list[Chance]:
    return [Chance(board.by_name[name], squad) for squad in board.units for name in squad.next_to]


def _why_not(board: Board, captor: Unit, squad: Unit) -> str:
    if squad.condition != w.DISRUPTED:
        return f"Only a disrupted squad can be captured, and {squad.name} is {squad.condition.lower()}."
    if captor.name not in squad.next_to:
        return f"{captor.name} is not adjacent to {squad.name}."
    if captor.condition == w.DISRUPTED:
        return f"{captor.name} is disrupted, and cannot capture."
    if captor.condition == w.HEAVY:
        return f"{captor.name} is heavily damaged, and cannot capture."
    if _pair(board, captor, squad) in board.state.passed_up:
        return f"{captor.name} has passed up the capture of {squad.name} in this round."
    if captor.vehicle:
        return why_no_room(board, captor, squad)
    if _pair(board, captor, squad) in board.state.captures:
        return f"{captor.name} has taken from {squad.name} in this round. The rest are left to other units."
    if not any(can_take(board, captor, (figure,)) for figure in squad.figures):
        return f"{captor.name} has no room for a captive, since at least one American must stay on its base."
    return ""


def _pair(board: Board, captor: Unit, squad: Unit) -> tuple[Id, Id]:
    return board.id_of(captor.name), board.id_of(squad.name)


def owed_for(board: Board, captor: Unit, taken: Figures) -> int:
    """Return how many Americans must leave the base to make room."""
    needed, empty = board.charts.types.slots(taken), board.empty_slots(captor)
    if needed <= empty:
        return 0
    return needed - empty if board.charts.only_shortfall else needed


def can_take(board: Board, captor: Unit, taken: Figures) -> bool:
    """Tell whether an American would be left on the base."""
    return owed_for(board, captor, taken) < len(captor.figures)


def capture(
    move: PatrolMove, units: list[str] | None = None, take: str | None = None, give_up: str | None = None
) -> None:
    board = playing(move)
    captor, squad = _chosen(move, board, units or [])
    if not captor.vehicle:
        _by_infantry(move, board, captor, squad, take, give_up)
    elif take is not None or give_up is not None:
        raise Illegal(f"{captor.name} is a vehicle, and takes the whole squad. Name no figures.")
    else:
        sentence = f"{captor.name} captures {squad.name} whole: {spelled(squad.figures)}."
        aboard = squad._replace(condition=w.CAPTURED, aboard=captor.name, position=captor.position)
        record(move, EventKind.CAPTURE, sentence, aboard)
    victory.check(move)


def pass_up(move: PatrolMove, units: Sequence[str] = ()) -> None:
    """Let one capture go. Any other stays open."""
    board = playing(move)
    captor, squad = _chosen(move, board, units)
    game = GameChanged(passed_up=(*move.state.passed_up, _pair(board, captor, squad)))
    record(move, EventKind.CAPTURE_SKIPPED, f"{captor.name} passes up the capture of {squad.name}.", captor, game=game)


def _chosen(move: PatrolMove, board: Board, units: Sequence[str]) -> Chance:
    if move.state.stage == w.TRANSFERS:
        raise Illegal("Captures are made at the start of the Status Phase, and this round's tokens have come off.")
    if move.state.stage != w.STATUS:
        raise Illegal("Captures are made at the start of the Status Phase. Go there first, with 'phase status'.")
    return _meant(board, [need_fighting(unit) for unit in board.find_all(units)])


WHICH_CAPTURE = replace(several_units("the captor and the German squad, as far as there is a choice"), required=False)
CAPTURE = Action(
    "capture",
    "take prisoners",
    capture,
    args=(
        WHICH_CAPTURE,
        Arg("take", "the figures that infantry take; the default is the first listed"),
        Arg("give_up", "the Americans who make room; the default is the first listed"),
    ),
)


def offer_capture(board: Board, chance: Chance, wanted: Figures, willing: Figures) -> Offer:
    """Offer a capture. Infantry take the `wanted` Germans if they can, and the `willing` Americans make room first."""
    captor, squad = chance
    args = {"units": [captor.name, squad.name]}
    if captor.vehicle:
        return Offer(f"{captor.name} captures {squad.name}", CAPTURE.name, args)
    taken = to_take(board, chance, wanted)
    in_line = willing + without(captor.figures, willing)
    given = spelled(in_line[: owed_for(board, captor, taken)])
    label = f"{captor.name} captures {spelled(taken)} from {squad.name}{f', for {given}' if given else ''}"
    return Offer(label, CAPTURE.name, {**args, "take": spelled(taken), "give_up": given or None})


def to_take(board: Board, chance: Chance, wanted: Figures) -> Figures:
    """Return the wanted Germans if the captor has room for them, and else the first one that it has room for."""
    captor, squad = chance
    if wanted and can_take(board, captor, wanted):
        return wanted
    return next((figure,) for figure in squad.figures if can_take(board, captor, (figure,)))


def _meant(board: Board, chosen: list[Unit]) -> Chance:
    """Return the one capture that the named units fit."""
    captors, squads = by_side(chosen)
    if len(captors) > 1 or len(squads) > 1:
        raise Malformed("A capture is one American unit taking one German squad. Name no more than those two.")
    if captors and squads:
        pairs = [Chance(captors[0], squads[0])]
    else:
        pairs = [pair for pair in _adjacent(board) if set(chosen) <= set(pair)]
    fitting = [pair for pair in pairs if not _why_not(board, *pair)]
    if len(fitting) > 1:
        raise Ambiguous(f"{listed(fitting, 'and')}. Name both the captor and the German squad.")
    if not fitting:
        reasons = dict.fromkeys(_why_not(board, *pair) for pair in pairs)
        if chosen and not reasons:
            raise Illegal(f"{chosen[0].name} is not adjacent to an enemy.")
        raise Illegal(" ".join(reasons) or "No German squad is adjacent to an American unit.")
    return fitting[0]


def _by_infantry(
    move: PatrolMove, board: Board, captor: Unit, squad: Unit, take: str | None, give_up: str | None
) -> None:
    types = move.charts.types
    taken = types.picked(take, squad.figures, squad.name)
    owed = owed_for(board, captor, taken)
    cost = f"To take {spelled(taken)}, {captor.name} must give up {counted(owed, 'figure')}"
    if not can_take(board, captor, taken):
        raise Illegal(f"{cost}, but at least one American must stay on its base.")
    given = types.picked(give_up, captor.figures, captor.name, owed) if owed or give_up else ()
    if len(given) != owed:
        raise Illegal(f"{cost}, and not {len(given)}." if owed else f"{captor.name} has room, and gives up nobody.")
    holding = captor._replace(
        figures=without(captor.figures, given),
        captives=types.in_order(captor.captives + taken),
        displaced=types.in_order(captor.displaced + given),
    )
    left = without(squad.figures, taken)
    sentence = f"{captor.name} captures {spelled(taken)} from {squad.name}"
    sentence += f", and gives up {spelled(given)} to make room." if given else "."
    sentence += f" {squad.name} still has {spelled(left)}." if left else f" Nobody is left of {squad.name}."
    rest = squad._replace(figures=left, condition=squad.condition if left else w.CAPTURED)
    captures = (*move.state.captures, _pair(board, captor, squad))
    record(move, EventKind.CAPTURE, sentence, holding, rest, game=GameChanged(captures=captures))
