"""The figures that a squad loses, to an attack or to a card."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.arguments import CAPTIVE, FIGURES, UNIT
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, need_fighting, playing, record
from turnsheet.games.last_patrol.rules.combat import gone, load_of
from turnsheet.games.last_patrol.rules.figures import Figures, spelled, without
from turnsheet.games.last_patrol.rules.state import Fallen, GameChanged, Unit


def casualty(move: PatrolMove, unit: str, figures: str | None = None, captive: bool = False) -> None:
    board = playing(move)
    squad = need_fighting(board.find(unit))
    if squad.vehicle:
        raise Illegal(f"{squad.name} is a vehicle: it takes damage, and has no figures to lose.")
    if captive:
        if not squad.captives:
            raise Illegal(f"{squad.name} holds no captives.")
        lost = move.charts.types.picked(figures, squad.captives, f"Among its captives {squad.name}")
        hit = squad._replace(captives=without(squad.captives, lost))
        record(move, EventKind.CASUALTY, f"{squad.name} loses captives in place of its own men: {spelled(lost)}.", hit)
        return
    lost = move.charts.types.picked(figures, squad.figures, squad.name)
    hit = squad._replace(figures=without(squad.figures, lost))
    if hit.figures:
        record(move, EventKind.CASUALTY, f"{squad.name} loses {spelled(lost)}.", hit)
    elif hit.captives:
        raise Illegal(
            f"At least one American must stay with {squad.name}'s captives, so take them as casualties first."
        )
    else:
        sentence = f"{squad.name} loses {spelled(lost)}, and is eliminated."
        record(move, EventKind.CASUALTY, sentence, gone(hit, w.ELIMINATED))


CASUALTY = Action("casualty", "take figures off a squad", casualty, args=(UNIT, FIGURES, CAPTIVE))


def offer_casualties(squad: Unit) -> Iterator[Offer]:
    for figure in dict.fromkeys(squad.figures):
        yield Offer(f"Take 1 {figure} from {squad.name}", CASUALTY.name, {"unit": squad.name, "figures": figure})
    for figure in dict.fromkeys(squad.captives):
        args = {"unit": squad.name, "figures": figure, "captive": True}
        yield Offer(f"Take a captive {figure} from {squad.name}", CASUALTY.name, args)


def take_hits(move: PatrolMove, squad: Unit, number: int) -> None:
    """Remove figures. Americans fall before their captives, except the last one. `fall` can choose others."""
    own = move.charts.types.in_order(squad.figures)
    if number >= len(own + squad.captives):
        sentence = f"{squad.name} loses {load_of(squad)}, and is eliminated."
        record(move, EventKind.CASUALTY, sentence, gone(squad, w.ELIMINATED))
    else:
        figures = own[:-1][:number]
        _fell(move, squad, figures, squad.captives[: number - len(figures)], "")


def fall(move: PatrolMove, unit: str, figures: str | None = None, captives: str | None = None) -> None:
    """Have other figures fall than those that the last attack removed."""
    board, types, fallen = playing(move), move.charts.types, move.state.fallen
    squad = need_fighting(board.find(unit))
    if not fallen or fallen.unit != board.id_of(squad.name):
        raise Illegal(f"The last attack of this round cost {squad.name} no figures, so there are none to exchange.")
    whole = with_the_fallen(board, squad, fallen)
    own = types.picked(figures, whole.figures, squad.name) if figures else ()
    held = types.picked(captives, whole.captives, f"Among its captives {squad.name}") if captives else ()
    if len(own + held) != (owed := len(fallen.figures + fallen.captives)):
        raise Illegal(f"The last attack cost {squad.name} {counted(owed, 'figure')}, and not {len(own + held)}.")
    if (own, held) == fallen[1:]:
        record(move, EventKind.CASUALTY, f"{squad.name}'s loss stays as it was: {losses(own, held)}.", squad)
    else:
        _fell(move, whole, own, held, f", and not {losses(fallen.figures, fallen.captives)}")


FALL = Action(
    "fall",
    "choose other figures to fall in the last attack",
    fall,
    args=(
        UNIT,
        replace(FIGURES, help="those of its own figures that fall"),
        Arg("captives", "those of its captives that fall"),
    ),
)


def offer_falls(board: Board, squad: Unit) -> list[Offer]:
    """Offer each choice of those who fall in the last attack, which hit this squad. The one that stands is first."""
    assert board.state.fallen
    before = with_the_fallen(board, squad, board.state.fallen)
    standing = without(before.figures, squad.figures), without(before.captives, squad.captives)
    number = sum(map(len, standing))
    most_of_its_own = min(number, len(before.figures) - 1)  # one is always left
    choices = (
        (figures, captives)
        for own in range(most_of_its_own + 1)
        for figures in combinations(before.figures, own)
        for captives in combinations(before.captives, number - own)
    )
    offers = []
    for figures, captives in dict.fromkeys([standing, *choices]):
        args = {"unit": squad.name, "figures": spelled(figures) or None, "captives": spelled(captives) or None}
        offers.append(Offer(f"{squad.name} loses {losses(figures, captives)}", FALL.name, args))
    return offers


def with_the_fallen(board: Board, squad: Unit, fallen: Fallen) -> Unit:
    in_order = board.charts.types.in_order
    return squad._replace(
        figures=in_order(squad.figures + fallen.figures), captives=in_order(squad.captives + fallen.captives)
    )


def _fell(move: PatrolMove, squad: Unit, figures: Figures, captives: Figures, ending: str) -> None:
    board = Board(move)
    hit = squad._replace(figures=without(squad.figures, figures), captives=without(squad.captives, captives))
    board.check_base(hit)
    if not hit.figures:
        raise Illegal(f"That would leave nobody of {squad.name}, and the attack did not.")
    game = GameChanged(fallen=Fallen(board.id_of(squad.name), figures, captives))
    record(move, EventKind.CASUALTY, f"{squad.name} loses {losses(figures, captives)}{ending}.", hit, game=game)


def losses(figures: Figures, captives: Figures) -> str:
    return " and ".join(filter(None, (spelled(figures), f"captives ({spelled(captives)})" if captives else "")))
