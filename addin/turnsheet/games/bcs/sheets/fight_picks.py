"""What the player has said of the next fight, and how long each answer lasts. None of it is logged."""

from collections.abc import Collection

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.selection import Selection
from turnsheet.engine.stages import Offer
from turnsheet.errors import Question
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.effects import Fought
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.state import State

# The questions that have words for an answer, and those that have a number.
HEX, ACROSS, _ADDING, _AIMING = "hex", "across", "adding a defender", "aiming"
RANGE, POINTS, UNITS, OWN_SUM = "range", "points", "units", "own sum"
_VALUES_OF = "values of "
_OF_THE_HEX = (w.KEY_TERRAIN, w.ENEMY_SUPPORT, w.PREPARED, w.OUT_OF_RADIUS, w.HARD_TARGET, w.DOUBLE_OBJECTIVE)
_ONE_OF = ({*w.CAUSES}, {w.SUPPRESSION, w.BY_AIR})


def _tick(move: BcsMove, name: str) -> None:
    """Put a tick on or take it off. It takes the place of any that it rules out."""
    rivals = {each for group in _ONE_OF if name in group for each in group} - {name}
    move.select(_keeping_ticks(move.selection, {*move.selection.ticks} - rivals).toggling(name))


def _answer(move: BcsMove, question: str, words: str | None = None) -> None:
    move.select(move.selection.asked(question, words))


def _count(move: BcsMove, question: str, number: int | None = None) -> None:
    move.select(move.selection.with_number(question, number))


def _give_own_sum(move: BcsMove, net: int | None = None, now: int = 0) -> None:
    if net is None:
        words = (
            "What is your net modifier? That is your total less theirs, with every modifier, a suppression included."
        )
        raise Question(words, "net", str(now))
    move.select(without_values(move.selection).with_number(OWN_SUM, net))


def _clear(move: BcsMove) -> None:
    selection = _for_another_hex(move.selection).with_number(OWN_SUM, None)
    move.select(replace(selection, units=(), formations=(), asking={}))


_QUESTION = Arg("question", "which one the screen asks")
TICK = Action("tick", "", _tick, (Arg("name", "what is ticked"),), button_only=True)
ANSWER = Action("answer", "", _answer, (_QUESTION, Arg("words", "the answer")), button_only=True)
COUNT = Action("number", "", _count, (_QUESTION, Arg("number", "the answer", modifier)), button_only=True)
CLEAR = Action("clear picks", "", _clear, button_only=True)
_SUMS = Arg("net", "the sum", modifier), Arg("now", "the one to suggest", modifier)
GIVE_OWN_SUM = Action("own sum", "", _give_own_sum, _SUMS, button_only=True)
ACTIONS = (TICK, ANSWER, COUNT, CLEAR, GIVE_OWN_SUM)


def offer_tick(selection: Selection, label: str, name: str) -> Offer:
    return Offer(label, TICK.name, {"name": name}, is_on=name in selection.ticks)


def offer_answer(label: str, question: str, words: str | None, is_on: bool = False) -> Offer:
    return Offer(label, ANSWER.name, {"question": question, "words": words}, is_on=is_on)


def offer_number(label: str, question: str, number: int | None, is_on: bool = False) -> Offer:
    return Offer(label, COUNT.name, {"question": question, "number": number}, is_on=is_on)


def offer_own_sum(label: str, now: int = 0, is_on: bool = False) -> Offer:
    return Offer(label, GIVE_OWN_SUM.name, {"now": now}, is_on=is_on)


def values_question(unit: Unit) -> str:
    """Return the question that has the values which the player has clicked together so far."""
    return _VALUES_OF + unit.name


def without_values(selection: Selection) -> Selection:
    asking = {question: words for question, words in selection.asking.items() if not question.startswith(_VALUES_OF)}
    return replace(selection, asking=asking)


def is_aiming(selection: Selection) -> bool:
    return _AIMING in selection.asking


def offer_to_aim() -> Offer:
    """Offer the card of a fight without a pick, for a Barrage on an enemy whose units are not kept."""
    return offer_answer("Barrage or air strike", _AIMING, "yes")


def cause_ticked(selection: Selection) -> str | None:
    return next((cause for cause in w.CAUSES if cause in selection.ticks), None)


def is_adding_a_defender(selection: Selection) -> bool:
    return _ADDING in selection.asking


def offer_to_add_a_defender(selection: Selection) -> Offer:
    is_on = is_adding_a_defender(selection)
    return offer_answer("Add a defender", _ADDING, None if is_on else "yes", is_on)


def after_a_pick(army: Army, selection: Selection, player: Player, picked: list[Unit]) -> Selection:
    """Let go of the answers that were about another hex, or about another unit's place on the map."""
    if not army.moving:
        return selection
    before = {name for name in selection.units if name in army.names and army.unit(name).owner == player}
    now = {unit.name for unit in picked if unit.owner == player}
    is_the_enemy = player != army.owner(army.moving)
    if is_the_enemy:
        selection = selection.asked(_ADDING, None)
    if before & now:
        return selection
    if is_the_enemy or len(army.players) == 1:  # with the enemy's units not kept, only the own unit tells of a new hex
        return _for_another_hex(selection)
    return selection.asked(ACROSS, None).with_number(RANGE, None)


def after_a_fight(selection: Selection, fought: Fought, state: State) -> Selection:
    """Keep the defenders that are still in the hex, and what was said of it."""
    selection = (
        _keeping_ticks(selection, (*_OF_THE_HEX, *w.CAUSES)).with_number(OWN_SUM, None).with_number(POINTS, None)
    )
    if fought.retreated:
        selection = _for_another_hex(selection)
    if not fought.targets:
        return selection
    gone = {*fought.retreated, fought.unit, fought.assist}
    staying = tuple(name for name in selection.units if state.unit_ids.get(name) not in gone)
    return replace(selection, units=staying, formations=())


def _for_another_hex(selection: Selection) -> Selection:
    selection = _keeping_ticks(selection, w.CAUSES).asked(HEX, None).asked(ACROSS, None)
    return selection.with_number(RANGE, None).with_number(POINTS, None).with_number(UNITS, None)


def _keeping_ticks(selection: Selection, kept: Collection[str]) -> Selection:
    return replace(selection, ticks=tuple(tick for tick in selection.ticks if tick in kept))
