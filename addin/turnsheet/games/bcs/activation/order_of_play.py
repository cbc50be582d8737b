"""Who goes first, whose go it is, and the formation in hand. The order of play guides, and never blocks."""

from turnsheet.engine.dice import TWO_DICE
from turnsheet.errors import Illegal, Question, listed
from turnsheet.games.bcs.activation.activations import unasked_types
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.effects import FiguresSet, FirstPlayerSet, SideShown, TakenInHand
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


def _rolled_for_first(move: BcsMove) -> Player:
    totals: dict[Player, int] = {}
    while len(set(totals.values())) < 2:
        for player in (FIRST, SECOND):
            roll = move.roll("first", str(player), TWO_DICE, several=True)
            sentence = f"The {Army(move).player(player)} player rolls {roll.total} for first player ({roll})."
            move.log(EventKind.FIRST_PLAYER, sentence, roll=roll)
            totals[player] = roll.total
    return max(totals, key=totals.__getitem__)


def take_in_hand(move: BcsMove, formation: str) -> None:
    army = Army(move)
    if (name := army.find_formation(formation)) != army.in_hand:
        move.look(f"{name} is in hand.", TakenInHand(army.formation_id(name)))


def set_figures(
    move: BcsMove, formation: str, arty: int | None = None, second: int | None = None, modifier: int | None = None
) -> None:
    army = Army(move)
    name = army.find_formation(formation)
    identity, now = army.formation_id(name), army.figures(name)
    for field, new, words in (
        ("hq_arty", arty, f"the Arty Points on its HQ are {arty}"),
        ("second_on", second, f"a second activation needs {second or '?'}"),
        ("modifier", modifier, f"its own SNAFU modifier is {modifier}"),
    ):
        if new is not None and new != getattr(now, field):
            effect = FiguresSet(identity, **{field: new})
            move.log(EventKind.FIGURES, f"{name}: {words}.", *Army(move).naming(name), effect, unit=name, value=new)


def yet_to_move(army: Army) -> list[str]:
    """The formations that have an activation, and have not finished it."""
    waiting = (name for name in army.activations if not army.progress(name).done)
    return [name for name in waiting if army.formation_status(name) == IN_PLAY]


def has_an_activation_left(army: Army, player: Player) -> bool:
    """Whether they can still activate a formation. A player whose books are kept on paper always can."""
    if player not in army.players:
        return True
    own = [name for name in army.formations if army.owner(name) == player and army.formation_status(name) == IN_PLAY]
    activated = army.activations
    return any(not army.progress(name).done if name in activated else unasked_types(army, name) for name in own)


def shown_player(army: Army) -> Player:
    """Whose formations head the list."""
    player = army.state.shown_player or whose_go(army) or FIRST
    return player if player in army.players else FIRST


def show_other_side(move: BcsMove) -> None:
    army = Army(move)
    if (player := opponent(shown_player(army))) not in army.players:
        raise Illegal(f"The {army.player(player)} player has no units or charts yet.")
    move.look(f"The {army.player(player)} formations head the list.", SideShown(player))


def whose_go(army: Army) -> Player | None:
    """The player to move, or None until the first is settled. If one has no activation left, the other goes on."""
    state = army.state
    if state.last_to_act and army.under_way:
        return state.last_to_act
    player = opponent(state.last_to_act) if state.last_to_act else state.first_player
    return player and (player if has_an_activation_left(army, player) else opponent(player))
