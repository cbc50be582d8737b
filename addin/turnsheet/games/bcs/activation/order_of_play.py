"""Who goes first, whose go it is, and the formation in hand. The order of play guides, and never blocks."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import TWO_DICE
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question, listed
from turnsheet.games.bcs.activation import activation_types, second
from turnsheet.games.bcs.arguments import FORMATION
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.effects import FirstPlayerSet, SideStopped
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, SECOND, Player, called, opponent


def first_player(move: BcsMove, player: str | None = None) -> None:
    need_a_turn(move)
    army, players = Army(move), move.charts.players
    if player:
        first = called(players, player)
    elif move.state.turn == 1:
        raise Question(f"Who goes first, {listed(players)}? On the first turn the scenario says.", "player", players[0])
    elif move.state.first_player:
        question = f"First player has been settled as {army.player(move.state.first_player)}. Who is it to be instead?"
        raise Question(question, "player", army.player(opponent(move.state.first_player)))
    else:
        first = _rolled_for_first(move)
    sentence = f"The {army.player(first)} player goes first."
    move.log(EventKind.FIRST_PLAYER, sentence, FirstPlayerSet(first), value=army.player(first))


FIRST_PLAYER = Action(
    "first",
    "roll for first player",
    first_player,
    args=(Arg("player", "who goes first, without a roll"),),
    dice=("first",),
)


def offer_first_player(army: Army) -> list[Offer]:
    """Offer the roll, or on the first turn each player, since the scenario says who goes first."""
    if army.state.turn == 1:
        return [Offer(f"{name} goes first", FIRST_PLAYER.name, {"player": name}) for name in army.charts.players]
    return [Offer("Roll for first player", FIRST_PLAYER.name)]


def offer_other_first_player(army: Army) -> Iterator[Offer]:
    """Offer to change who goes first, until someone has moved."""
    if army.state.first_player and not army.state.progress:
        other = army.player(opponent(army.state.first_player))
        yield Offer(f"{other} goes first after all", FIRST_PLAYER.name, {"player": other})


def _rolled_for_first(move: BcsMove) -> Player:
    totals: dict[Player, int] = {}
    while len(set(totals.values())) < 2:
        for player in (FIRST, SECOND):
            roll = move.roll("first", str(player), TWO_DICE, several=True)
            sentence = f"The {Army(move).player(player)} player rolls {roll.total} for first player ({roll})."
            move.log(EventKind.FIRST_PLAYER, sentence, roll=roll, player=player)
            totals[player] = roll.total
    return max(totals, key=totals.__getitem__)


def take_in_hand(move: BcsMove, formation: str) -> None:
    army = Army(move)
    name = army.find_formation(formation)
    if name != army.in_hand:
        move.told.append(f"{name} is in hand.")
    move.select(replace(move.selection.listing(army.owner(name), name), formations=(name,), in_hand=name))


TAKE_IN_HAND = Action("hand", "show a formation on the Activation sheet", take_in_hand, args=(FORMATION,))


def yet_to_move(army: Army) -> list[str]:
    """Return the formations that have an activation, and have not finished it."""
    waiting = (name for name in army.activations if not army.progress(name).done)
    waiting = (name for name in waiting if army.owner(name) not in army.state.stopped)
    return [name for name in waiting if army.formation_status(name) == IN_PLAY or name in army.under_way]


def can_activate(army: Army, player: Player) -> list[str]:
    """Return the formations that a player can still activate, those that have an activation first."""
    own = [name for name in army.formations if army.owner(name) == player and army.formation_status(name) == IN_PLAY]
    waiting = [name for name in army.activations if name in own and not army.progress(name).done]
    return waiting + [
        name for name in own if name not in army.activations and activation_types.unasked_types(army, name)
    ]


def has_an_activation_left(army: Army, player: Player) -> bool:
    """Tell whether a player can still activate. One whose books are kept on paper can until they stop."""
    if player in army.state.stopped:
        return False
    if player not in army.players:
        return True
    idle = (name for name in army.formations if army.owner(name) == player and name not in army.activations)
    free = (name for name in idle if activation_types.free_types(army, name) and army.formation_status(name) == IN_PLAY)
    return bool(can_activate(army, player) or any(free))


def stop(move: BcsMove, player: str | None = None) -> None:
    need_a_turn(move)
    army = Army(move)
    side = called(move.charts.players, player) if player else whose_go(army) or FIRST
    if side in move.state.stopped:
        raise Illegal(f"The {army.player(side)} player has already stopped activating.")
    if unused := [name for name in yet_to_move(army) if army.owner(name) == side]:
        move.warn(f"The activation of {listed(unused, 'and')} is then lost.")
    sentence = f"The {army.player(side)} player activates no more in this turn."
    move.log(EventKind.STOP, sentence, SideStopped(side), value=army.player(side))


STOP = Action(
    "stop", "end a side's activations for this turn", stop, args=(Arg("player", "the default is the one to move"),)
)


def offer_stop(army: Army, player: Player) -> Offer:
    return Offer(f"{army.player(player)} stops activating", STOP.name, {"player": army.player(player)})


def may_try_a_second(army: Army) -> str:
    """Return the formation that has just finished, and has yet to try for a second activation or decline it, or ''."""
    if army.state.last_to_move not in army.state.activations:
        return ""
    name = army.formation_name(army.state.last_to_move)
    return "" if second.why_no_second(army, name) else name


def whose_go(army: Army) -> Player | None:
    """Return the player to move, or None until the first is settled.

    If one has no activation left, the other goes on.
    """
    state = army.state
    if going_on := army.moving or may_try_a_second(army):
        return army.owner(going_on)
    player = opponent(state.formations[state.last_to_move].owner) if state.last_to_move else state.first_player
    return player and (player if has_an_activation_left(army, player) else opponent(player))


def in_its_turn(rule: Callable[..., None]) -> Callable[..., None]:
    """Wrap a rule that begins an activation, so that it adds a note if that comes out of order."""

    def noted(move: BcsMove, formation: str | None = None, **args: Any) -> None:
        army = Army(move)
        rule(move, formation, **args)
        name, go = army.meant(formation), whose_go(army)
        if unfinished := [other for other in army.under_way if other != name]:
            have = "has" if len(unfinished) == 1 else "have"
            move.notes.append(f"{listed(unfinished, 'and')} {have} not finished, so fatigue is still to be rolled.")
        elif go in army.players and go != army.owner(name):
            move.notes.append(f"It was the {army.player(go)} player's go. If that was a slip, undo this click.")

    return noted
