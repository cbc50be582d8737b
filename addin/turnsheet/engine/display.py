"""Fills a game's screens: the words and the tone of each box, and what a click on it would do."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from turnsheet.engine import recent
from turnsheet.engine.events import Scene
from turnsheet.engine.log import Log
from turnsheet.engine.memo import while_the_same
from turnsheet.engine.offers import Offers
from turnsheet.engine.rules import TURN_THE_PAGE, AnyRules
from turnsheet.engine.stages import NEXT_TURN, Headline, Offer
from turnsheet.screens import top
from turnsheet.screens.blocks import Buttons, Listing, Paragraph
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Overflow, Tone
from turnsheet.screens.lettering import cut_short, fits
from turnsheet.screens.paging import Row, pages_of, paragraph_pages
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import label_part
from turnsheet.tables.table import Cells

_UNUSED = Toned("", "")


class Display:
    def __init__(self, rules: AnyRules, scene: Scene[Any, Any], log: Log) -> None:
        self._screens, self._pages = rules.screens, scene.selection.pages
        self._boxes: dict[str, Toned] = {}
        self.buttons: dict[str, Offer] = {}
        self._keys: dict[str, list[str]] = {}  # for each list, what a click on each of its rows picks
        self.offers = offers = Offers(rules, scene)
        showing = rules.showing(scene)
        if top.HEADLINE.name in self._screens.blocks:
            showing = showing._replace(words={**showing.words, **self._result(rules, scene, log)})
        for name, words in {top.PROMPT: offers.stage.prompt, **showing.words}.items():
            self._put_words(name, words if isinstance(words, Toned) else Toned(words))
        for name, lines in showing.lines.items():
            self._put_lines(name, lines)
        for name, ticks in showing.ticks.items():
            self._put_buttons(name, ticks)
        for name, moves in showing.moves.items():
            self._put_buttons(name, offers.allowed(moves))
        if top.JUST_NOW.name in self._screens.blocks:
            self._put_lines(top.JUST_NOW.name, self._just_now(log))
        self._put_moves(rules.all_buttons["next"].label)
        self._put_labels(rules, rules.form_labels(scene))

    def rows(self) -> list[Cells]:
        """Return the rows of the SHOWN table."""
        return [(part, *self._boxes.get(part, _UNUSED)) for part in self._screens.parts]

    def picked_in(self, listing: str, rows: Collection[int]) -> list[str]:
        """Return what a click on these rows of a list picks. They count from 0, and an empty one picks nothing."""
        return [key for index, key in enumerate(self._keys[listing]) if key and index in rows]

    def _result(self, rules: AnyRules, scene: Scene[Any, Any], log: Log) -> dict[str, str]:
        """Return the words of the strip that tells the last click: its dice, its headline, and what follows."""
        click, sentences = recent.last_move(log), recent.last_click_in_lines(log)
        _, spot = self._screens.blocks[top.HEADLINE.name]
        if not (result := rules.headline(scene, click)):
            result = Headline(cut_short(sentences[0], spot.width))
            sentences = sentences[1:] if fits(sentences[0], spot.width) else sentences
        rolls = [event.roll for event in click if event.roll and result.reckoning]
        return {
            top.DICE.name: result.dice or (rolls[0].as_it_fell if rolls else ""),
            top.HEADLINE.name: result.words,
            top.RECKONING.name: result.reckoning,
            top.TO_DO.name: result.to_do or " ".join(sentences),
        }

    def _just_now(self, log: Log) -> list[Line]:
        """Return the last click, a sentence to a line, and in grey as many earlier ones as there is room left for."""
        _, spot = self._screens.blocks[top.JUST_NOW.name]
        lines = [Line((sentence,)) for sentence in recent.last_click_in_lines(log)]
        for headline in recent.earlier_clicks(log):
            longer = [*lines, Line((headline,), tone="quiet")]
            if len(pages_of(top.JUST_NOW, spot, longer)) > 1:
                break
            lines = longer
        return lines

    def _put_words(self, name: str, said: Toned) -> None:
        if name not in self._screens.parts:
            raise KeyError(f"No screen has a box called {name}.")
        block, spot = self._screens.blocks.get(name, (None, None))
        if not said.words:
            return
        if isinstance(block, Paragraph) and spot:
            pages = paragraph_pages(said.words, spot.width, block.rows)
            page = self._pages.get(name, 0) % len(pages)
            self._boxes[name] = Toned(pages[page])
            if len(pages) > 1:
                self.buttons[name] = _turning("", name, page + 1)
        else:
            self._boxes[name] = said

    def _put_lines(self, name: str, lines: Sequence[Line]) -> None:
        listing, spot = self._screens.blocks[name]
        assert isinstance(listing, Listing)
        pages = pages_of(listing, spot, lines)
        if pages[1:] and not listing.has_pages:
            raise Overflow(f"{name} has no room for {len(lines)} lines.")
        usual = next((number for number, rows in enumerate(pages) if any(row.line.is_current for row in rows)), 0)
        page = min(self._pages.get(name, usual), len(pages) - 1)
        for number, row in enumerate(pages[page], 1):
            self._boxes |= {listing.part(number, column): cell for column, cell in enumerate(row.cells)}
        self._keys[name] = [row.line.key for row in pages[page]]
        back, on = listing.pagers
        if page:
            self._put_button(back, _turning(f"◂ {_lines_on(pages[:page])} before", name, page - 1))
        if later := pages[page + 1 :]:
            self._put_button(on, _turning(f"{_lines_on(later) or 1} more ▸", name, page + 1))

    def _put_buttons(self, name: str, offers: Sequence[Offer]) -> None:
        block, _ = self._screens.blocks[name]
        assert isinstance(block, Buttons)
        slots = block.slots
        if len(offers) > len(slots):
            *slots, pager = slots
            pages = [offers[first : first + len(slots)] for first in range(0, len(offers), len(slots))]
            page = self._pages.get(name, 0) % len(pages)
            self._put_button(pager, _turning(f"Page {page + 1} of {len(pages)} ▸", name, page + 1))
            offers = pages[page]
        for slot, offer in zip(slots, offers, strict=False):
            if not offer.is_refused:  # which leaves its place empty
                self._put_button(slot, offer, "waiting" if offer.advice else block.when_on if offer.is_on else "plain")

    def _put_moves(self, next_turn: str) -> None:
        """Show the usual moves, or a page of the rare ones. Next Turn has its own place, on the bar."""
        usual = [offer for offer in self.offers.usual if offer != NEXT_TURN]
        prompts_next_turn = self.offers.usual[:1] == [NEXT_TURN]
        self._boxes[top.NEXT_TURN] = Toned(next_turn, "go" if prompts_next_turn else "plain")
        page = self._pages.get(top.MORE, 0)
        rare = self.offers.rare_pages if page else []
        if not 0 < page <= len(rare):
            page = 0
        is_last = page and page == len(rare)
        self._put_button(top.MORE, _turning("Back" if is_last else "More", top.MORE, 0 if is_last else page + 1))
        shown = dict(zip(top.MOVES.slots, usual[:1] if page else usual, strict=False))
        shown |= zip(top.MOVES.slots[1:], rare[page - 1] if page else (), strict=False)
        prompted = [offer for offer in usual if offer.is_prompted] or ([] if prompts_next_turn else usual[:1])
        for slot, offer in shown.items():
            is_waiting = offer.needs or offer.is_refused or offer.advice
            self._put_button(slot, offer, "waiting" if is_waiting else "go" if offer in prompted else "plain")

    def _put_button(self, slot: str, offer: Offer, tone: Tone = "plain") -> None:
        self.buttons[slot] = offer
        self._boxes[slot] = Toned(offer.label + ("…" if offer.needs else ""), tone)

    def _put_labels(self, rules: AnyRules, labels: Mapping[str, Sequence[str]]) -> None:
        for form in rules.tables_in(Role.FORM):
            for row, label in enumerate(labels.get(form.name, ()), len(form.fields)):
                self._boxes[label_part(form, row)] = Toned(label)


@while_the_same(lambda rules, scene, log: (rules.name, scene.selection, scene.charts, log.rows))
def display_of(rules: AnyRules, scene: Scene[Any, Any], log: Log) -> Display:
    """Return the screens of a game as its log leaves it. Each click begins with those that the last one wrote."""
    return Display(rules, scene, log)


def _turning(label: str, block: str, page: int) -> Offer:
    return Offer(label, TURN_THE_PAGE.name, {"block": block, "page": page})


def _lines_on(pages: Sequence[Sequence[Row]]) -> int:
    return sum(row.is_first for rows in pages for row in rows)
