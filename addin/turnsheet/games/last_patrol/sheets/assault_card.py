"""An assault on the screen: the card asks what came of it."""

from collections.abc import Mapping
from typing import Any

from turnsheet.engine.stages import Offer, Stage
from turnsheet.errors import Refusal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.assault import ASSAULT
from turnsheet.games.last_patrol.rules.attack import check_can_attack
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import card, fire_card
from turnsheet.games.last_patrol.sheets.aim import Aim

_OPEN = "assault"
_OUTCOME = ("loses", "target_loses", "target_is", "apart")  # the command's arguments that the card asks for


def is_open(aim: Aim) -> bool:
    return _OPEN in aim.board.selection.asking


def offer_to_begin(aim: Aim) -> Offer:
    offer = Offer("Assault", "answer", {"question": _OPEN, "answer": "Yes"})
    try:
        check_can_attack(aim.board, aim.firers, aim.target, are_adjacent=not aim.crossing)
    except Refusal as refusal:
        return offer._replace(advice=refusal.cause)
    return offer


def stage(aim: Aim) -> Stage:
    asking = aim.board.selection.asking
    args: dict[str, Any] = {**aim.units, **{name: asking[name] for name in _OUTCOME if name in asking}}
    args |= {"crossed": True} if aim.crossing else {}
    enter = Offer("Enter the assault", ASSAULT.name, args, keeps_its_place=True)
    prompt = (
        "Play the assault by your rulebook, since Turnsheet lacks its dice. Click on what came of it, and enter it."
    )
    return Stage("action", prompt, [enter, Offer("No assault", "answer", {"question": _OPEN})])


def fill(filling: card.Filling, aim: Aim) -> None:
    lead, target = aim.firers[0], aim.target
    fire_card.fill_the_titles(filling, aim)
    filling.hint("What came of the assault?")
    own, theirs, condition = card.ROWS
    filling.ask(own, f"{lead.name} loses", _answers(aim, "loses", _losses(lead)))
    filling.ask(theirs, f"{target.name} loses", _answers(aim, "target_loses", _losses(target)))
    marks = (*w.DAMAGE, w.DESTROYED) if target.vehicle else (*w.TOKENS, w.ROUTED)
    worse = {mark.removesuffix(" damage"): mark for mark in marks if mark != target.condition}
    filling.ask(condition, f"{target.name} is", _answers(aim, "target_is", {"As it was": None, **worse}))
    filling.ask(card.WIDE_ROW, "They end", _answers(aim, "apart", {"Adjacent": None, "Further apart": "Yes"}))


def _losses(unit: Unit) -> dict[str, str | None]:
    figures = range(1, len(unit.figures + unit.captives) + 1)
    return {} if unit.vehicle else {"None": None, **{str(number): str(number) for number in figures}}


def _answers(aim: Aim, question: str, answers: Mapping[str, str | None]) -> list[Offer]:
    given = aim.board.selection.asking.get(question)
    return [
        Offer(label, "answer", {"question": question, "answer": answer}, is_on=answer == given)
        for label, answer in answers.items()
    ]
