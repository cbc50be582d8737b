"""The stages of a round, in the order of play. Each has its prompt and its open moves."""

from collections.abc import Iterator
from itertools import combinations

from turnsheet.engine.stages import Offer, Stage, ticked
from turnsheet.errors import counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import activations, clock, combat, rounds, set_up
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene, across_the_river
from turnsheet.games.last_patrol.rules.capture import Chance, can_take, owed_for
from turnsheet.games.last_patrol.rules.figures import Figures, spelled, without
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
    if (
        (squad := just_hit(scene))
        and _before_the_hit(board, squad).captives
        and len(choices := falls(board, squad)) > 1
    ):
        return Stage("casualties", f"{squad.name} may lose captives in place of its own men. Who falls?", choices)
    if phase in (w.ACTION, w.COMMAND):
        return acting(board)
    if phase == w.TRANSFERS:
        return transferring(board)
    return telling_adjacency(board) if rounds.in_doubt(board) else capturing(board)


def setting_up(board: Board) -> Stage:
    prompt = next(set_up.faults(board), "Set up the Germans and then the Americans, and begin round 1.")
    return Stage("set-up", prompt, [Offer("Begin round 1", "next")])


def acting(board: Board) -> Stage:
    to = w.STATUS if rounds.needs_the_players(board) else w.TRANSFERS
    if board.state.stage == w.COMMAND:
        prompt = "When the initiative is settled, end the Command Phase."
        return Stage("command", prompt, [Offer("End the Command Phase", "phase", {"to": to}), _initiative(board)])
    offers = [Offer("End the Action Phase", "phase", {"to": to}), *attack_offers.offers(board)]
    if side := activations.to_act(board):
        offers += [Offer(f"The {side}s pass", "act", {"end_turn": True}), Offer(f"The {side}s spend an action", "act")]
    offers += (Offer(f"{unit.name} gets home with prisoners", "home", {"unit": unit.name}) for unit in board.holders())
    prompt = "To attack, click on the firer and then on the target. When both sides are done, end the Action Phase."
    return Stage("action", prompt, offers, list(attack_offers.for_cards(board)))


def _initiative(board: Board) -> Offer:
    return Offer(f"The {w.enemy_of(board.state.initiative)}s take the initiative", "initiative")


def just_hit(scene: PatrolScene) -> Unit | None:
    """The squad that has lost figures to an attack, if that was the last click."""
    fallen, board = scene.state.fallen, Board(scene)
    attack = next((event for event in reversed(scene.events) if event.kind == EventKind.FIRE), None)
    if not fallen or not attack or attack.click != scene.events[-1].click:
        return None
    return next(unit for unit in board.units if board.id_of(unit.name) == fallen.unit)


def _before_the_hit(board: Board, squad: Unit) -> Unit:
    assert board.state.fallen
    return combat.with_the_fallen(board, squad, board.state.fallen)


def falls(board: Board, squad: Unit) -> list[Offer]:
    """Each choice of those who fall in the last attack, beginning with the one that stands."""
    whole = _before_the_hit(board, squad)
    standing = without(whole.figures, squad.figures), without(whole.captives, squad.captives)
    number = sum(map(len, standing))
    choices = (
        (figures, captives)
        for own in range(min(number, len(whole.figures) - 1) + 1)  # one of its own is always left
        for figures in combinations(whole.figures, own)
        for captives in combinations(whole.captives, number - own)
    )
    return [
        Offer(
            f"{squad.name} loses {combat.losses(figures, captives)}",
            "fall",
            {"unit": squad.name, "figures": spelled(figures) or None, "captives": spelled(captives) or None},
        )
        for figures, captives in dict.fromkeys([standing, *choices])
    ]


def telling_adjacency(board: Board) -> Stage:
    prompt = f"Look at the map. {rounds.who_is_adjacent(board)} Mend that with the ticks, or say that it is right."
    return Stage("adjacency", prompt, [Offer("That is right", "confirm"), _initiative(board)])


def adjacency_ticks(board: Board) -> tuple[str, list[Offer]]:
    """For the squad in doubt that is picked, or else the first."""
    doubtful = rounds.in_doubt(board)
    squad = next((unit for unit in picks.units(board) if unit in doubtful), doubtful[0])
    ticks = []
    for enemy in (unit for unit in board.units if unit.side != squad.side and unit.fighting):
        beside = enemy in board.neighbours(squad)
        crossed = not beside and (bool(enemy.aboard) or across_the_river(enemy, squad))
        ticks.append(
            ticked(enemy.name, beside, "adjacent", units=[squad.name, enemy.name], apart=beside, crossed=crossed)
        )
    return f"Next to {squad.name}{', or click on another' if doubtful[1:] else ''}", ticks


def capturing(board: Board) -> Stage:
    chances = open_chances(board)
    go_on = Offer("Take the tokens off", "phase", {"to": w.TRANSFERS})
    if not chances:
        return Stage("captures", "No capture is open. Take the tokens off.", [go_on, _initiative(board)])
    pass_up = Offer("Pass up the capture", "phase", {"to": w.TRANSFERS, "skip_captures": True})
    offers = [_capture(board, chance) for chance in chances]
    hint = "" if chances[0].captor.vehicle else " Tick the Germans that it takes, and any Americans who make room."
    return Stage("captures", f"{chances[0]}.{hint}", [offers[0], pass_up, *offers[1:], _initiative(board)])


def open_chances(board: Board) -> list[Chance]:
    """Those of the picked units come first."""
    return sorted(clock.worthwhile(board), key=lambda chance: -len({*chance} & {*picks.units(board)}))


def _tick_names(unit: Unit) -> dict[str, str]:
    """A unit's figures, by the name of each one's tick."""
    return {f"{unit.name}/{place}": figure for place, figure in enumerate(unit.figures)}


def _ticked(board: Board, unit: Unit) -> Figures:
    return tuple(figure for name, figure in _tick_names(unit).items() if name in board.selection.ticks)


def _taken(board: Board, captor: Unit, squad: Unit) -> Figures:
    """The Germans that are ticked, or else the first that the captor has room for."""
    choices = (_ticked(board, squad), *((figure,) for figure in squad.figures))
    return next(taken for taken in choices if taken and can_take(board, captor, taken))


def _capture(board: Board, chance: Chance) -> Offer:
    captor, squad = chance
    args = {"units": [captor.name, squad.name]}
    if captor.vehicle:
        return Offer(f"{captor.name} captures {squad.name}", "capture", args)
    taken, willing = _taken(board, captor, squad), _ticked(board, captor)
    given = spelled((willing + without(captor.figures, willing))[: owed_for(board, captor, taken)])
    label = f"{captor.name} captures {spelled(taken)} from {squad.name}{f', for {given}' if given else ''}"
    return Offer(label, "capture", {**args, "take": spelled(taken), "give_up": given or None})


def capture_ticks(board: Board) -> Iterator[Offer]:
    """The Germans that there is room for, and the Americans if any must make room."""
    captor, squad = open_chances(board)[0]
    if captor.vehicle:
        return
    ticks = board.selection.ticks
    for name, figure in _tick_names(squad).items():
        if name in ticks or can_take(board, captor, (*_ticked(board, squad), figure)):
            yield ticked(f"Take {figure}", name in ticks, "tick", name=name)
    if owed_for(board, captor, _taken(board, captor, squad)):
        for name, figure in _tick_names(captor).items():
            yield ticked(f"Give up {figure}", name in ticks, "tick", name=name)


def transferring(board: Board) -> Stage:
    number = board.state.round
    end, offers = Offer(f"End round {number}", "next"), [*unit_offers.transfers(board), _initiative(board)]
    if not (waiting := rounds.awaited_transfers(board)):
        prompt = f"The tokens are off. End round {number}, or first click on two squads with Ctrl, for a transfer."
        return Stage("transfers", prompt, [end, *offers])
    joins = [
        Offer(f"The displaced of {giver.name} join {taker.name}", "transfer", {"unit": giver.name, "to": taker.name})
        for giver, taker in waiting
    ]
    giver = waiting[0][0]
    prompt = f"{giver.name} has {counted(len(giver.displaced), 'displaced figure')}. Transfer them, or they leave play."
    return Stage("transfers", prompt, [joins[0], end, *joins[1:], *offers])
