"""The moves that are open. Each is tried against the rules, so that none is offered that they would refuse."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import Scene
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.stages import NEXT_TURN, Offer, Stage
from turnsheet.errors import Question, Refusal
from turnsheet.screens import top

_ROOM = len(top.MOVES.slots)
_RARE_ROOM = _ROOM - 1  # the first move stays where it is


class Offers:
    def __init__(self, rules: AnyRules, scene: Scene[Any, Any]) -> None:
        self._rules, self._scene = rules, scene
        self.stage: Stage = rules.stage(scene)
        self._open = list(self._tried(self.stage.offers))

    @property
    def usual(self) -> list[Offer]:
        return [offer for offer, _ in self._open[:_ROOM]]

    @cached_property
    def rare_pages(self) -> list[list[Offer]]:
        """The moves under More, beginning with any usual ones that there was no room for."""
        rare = [offer for offer, _ in self._open[_ROOM:]] + self.allowed(self.stage.more)
        return [rare[first : first + _RARE_ROOM] for first in range(0, len(rare), _RARE_ROOM)]

    def allowed(self, offers: Iterable[Offer]) -> list[Offer]:
        return [offer for offer, _ in self._tried(offers)]

    def for_a_program(self) -> list[dict[str, Any]]:
        """Return the usual moves as JSON values, with Next Turn, which has a button of its own."""
        shown = [(offer, needs) for offer, needs in self._open[:_ROOM] if not (offer.is_refused or offer.is_a_shortcut)]
        shown += self._tried(self.stage.elsewhere)
        if all(offer.command != NEXT_TURN.command for offer, _ in shown):
            shown += self._tried([NEXT_TURN._replace(label=self._rules.all_buttons["next"].label)])
        return [
            {"label": offer.label, "command": offer.command, "args": dict(offer.args), "needs": needs}
            for offer, needs in shown
        ]

    def _tried(self, offers: Iterable[Offer]) -> Iterator[tuple[Offer, str | None]]:
        """Yield each offer that the rules would carry out, with what it still needs."""
        scene = self._scene
        for offer in offers:
            if offer.needs:
                yield offer, offer.needs
                continue
            try:
                command = Command(offer.command, offer.args)
                move = self._rules.decide(scene.state, scene.charts, command, Dice(seed=0), scene.selection)
            except Question as question:
                yield offer, question.arg
            except Refusal:
                if offer.keeps_its_place:
                    yield offer._replace(is_refused=True), None
            else:
                if move.events or move.has_selected:
                    yield offer, None
