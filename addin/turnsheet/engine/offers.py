"""The band at the top of a sheet for play: its words, and what each of its buttons would do now."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import Event, Scene, in_short
from turnsheet.engine.log import Log
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.selection import Selection
from turnsheet.engine.stages import NEXT_TURN, Offer, Screen, Stage
from turnsheet.errors import Question, Refusal
from turnsheet.saves.entry import CHART, NEW, REDO, UNDO
from turnsheet.tables import band
from turnsheet.tables.table import Cells

_LINE, _BESIDE = 215, 48  # characters across the band, and beside Undo


class Offers:
    def __init__(self, rules: AnyRules, scene: Scene[Any, Any], log: Log) -> None:
        self._rules, self._scene, self._log = rules, scene, log
        self.stage: Stage = rules.stage(scene)
        self._open = list(self._tried(self.stage.offers))
        self._page = scene.selection.pages.get(band.MORE, 0)

    @cached_property
    def _screen(self) -> Screen:
        return self._rules.screen(self._scene)

    def for_a_program(self) -> list[dict[str, Any]]:
        """The moves of the band, with Next Turn, which has a button of its own."""
        shown = self._open[: len(band.MOVES)]
        if all(offer.command != NEXT_TURN.command for offer, _ in shown):
            shown += self._tried([NEXT_TURN._replace(label=self._rules.all_buttons["next"].label)])
        return [offer._asdict() | {"args": dict(offer.args), "needs": needs} for offer, needs in shown]

    def buttons(self) -> dict[str, Offer]:
        moves = self._pages[self._page] if self._page else [offer for offer, _ in self._open]
        small = (offer for offer, _ in self._tried(self._screen.small_moves))
        places = (name for name in band.SMALL_MOVES if name in self._rules.band_parts)
        tried = dict(zip(band.MOVES, moves, strict=False)) | dict(zip(places, small, strict=False))
        return tried | dict(self._screen.buttons)

    def on_the_next_page(self) -> Selection:
        return self._scene.selection.on_page(band.MORE, (self._page + 1) % len(self._pages))

    def rows(self) -> list[Cells]:
        """The rows of the BAND table."""
        before = [in_short(self._log.clicks[click], width=_LINE) for click in self._log.standing[-3:-1]][::-1]
        buttons = self.buttons()
        words = {
            band.PROMPT: self.stage.prompt,
            band.UNDO: "\n".join(
                f"{button}: {textwrap.shorten(words, _BESIDE, placeholder='…')}"
                for button, _, words in undo_and_redo(self._log)
                if words
            ),
            band.LAST_CLICK: last_click(self._log, 2 * _LINE),
            band.MORE: "Back" if self._page and self._page == len(self._pages) - 1 else "More",
            **dict(zip(band.BEFORE, before, strict=False)),
            **self._screen.words,
            **{name: offer.label + ("…" if offer.needs else "") for name, offer in buttons.items()},
        }
        return [(part, words.get(part)) for part in self._rules.band_parts]

    @cached_property
    def _pages(self) -> list[list[Offer]]:
        """The usual moves, and then the rare ones."""
        room, usual = len(band.MOVES), [offer for offer, _ in self._open]
        rare = usual[room:] + [offer for offer, _ in self._tried(self.stage.more)]
        # One more that is empty, in case an edit of the charts has done away with the page that is shown.
        pages = [usual[:room], *(rare[first : first + room] for first in range(0, len(rare), room))]
        return pages + [[]] * (self._page + 1 - len(pages))

    def _tried(self, offers: Iterable[Offer]) -> Iterator[tuple[Offer, str | None]]:
        """Each offer that the rules would carry out, with what it still needs."""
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
                continue
            else:
                if move.events or move.has_selected:
                    yield offer, None


def last_click(log: Log, width: int) -> str:
    """The last click in short: the move first, and then what it took up on the way."""
    clicks: Sequence[list[Event]] = [each for each in log.last_write if not (each[0].kind == CHART and each[0].minor)]
    if not (clicks := clicks or [log.clicks[click] for click in log.standing[-1:]]):
        return "The charts are brought up to date."
    if clicks[0][0].kind == NEW:
        return clicks[0][0].sentence
    lead = next((click for click in clicks if click[0].kind in (UNDO, REDO)), clicks[-1])
    return in_short(lead, *(click for click in clicks if click is not lead), width=width)


def undo_and_redo(log: Log) -> list[tuple[str, int, str | None]]:
    """The rows of the UNDO_AND_REDO table."""
    return [
        (button, len(clicks), in_short(log.clicks[clicks[-1]]) if clicks else None)
        for button, clicks in (("Undo", log.to_undo), ("Redo", log.to_redo))
    ]
