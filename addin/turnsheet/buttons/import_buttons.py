"""The buttons of an import. Import lays a draft out on its sheet, and Accept or Drop settles it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turnsheet.buttons import pasted
from turnsheet.engine.commands import ACCEPT, DROP, IMPORT, TO_PASTE_AREA, Button, Command
from turnsheet.engine.session import Outcome, Session
from turnsheet.errors import Damaged, Illegal, Question, Refusal
from turnsheet.exchange.incoming import read_file
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window
from turnsheet.importing import preview
from turnsheet.importing.account import TwoReadings
from turnsheet.importing.answers import Answers
from turnsheet.importing.draft import Doubt, Draft
from turnsheet.importing.outside import OutsideFile
from turnsheet.importing.waiting import Waiting
from turnsheet.tables.grid import Spot, some
from turnsheet.tables.host import Area, Block, Change, check_size
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import Cell, is_blank, quoted

_LOSE_CORRECTIONS = "You have corrected the import of {} on the Import sheet, and not accepted that. Give it up?"


class _Sheet:
    """The Import sheet as it is now."""

    def __init__(self, window: Window) -> None:
        self._window, self._snapshot = window, window.read([preview.TERMS, preview.ROWS.name])
        if len(self._snapshot.areas) < 2:
            raise Damaged("This game has lost its Import sheet. Click Repair to get it back.")
        self._terms, self._rows = self._table(preview.TERMS), self._table(preview.ROWS.name)
        self.waiting = Waiting(self._terms, self._rows)

    def _table(self, name: str) -> Table:
        area, cells = self._snapshot.areas[name], self._snapshot.cells[name]
        return Table(area.sheet, cells[0], cells[1:], area.sheet, area.top, area.left)

    def show(self, terms: Mapping[str, Cell], above: Sequence[Cells], draft: Sequence[Cells], *others: Change) -> None:
        """Write the terms, the findings and the draft's own rows over all that the sheet had, and turn to it."""
        top, area = (self._snapshot.areas[name] for name in (preview.TERMS, preview.ROWS.name))
        terms = {**terms, preview.AS_LAID_OUT: preview.hash_of(draft) if draft else None}
        rows = [*above, [], *draft]
        check_size(preview.ROWS, height := max(_height(self._rows.body), _height(rows), 1))
        width = len(preview.ROWS.columns)
        cells = [[*row, *[None] * width][:width] for row in [*rows, *[[]] * height][:height]]
        said = Block(top.top + 1, top.left, [[terms.get(str(label)) for label in self._terms.header]])
        changes = [
            Change(preview.TERMS, top, top.bottom, [said]),
            Change(
                preview.ROWS.name, area, max(area.bottom, area.top + height), [Block(area.top + 1, area.left, cells)]
            ),
        ]
        self._window.write([*changes, *others], save=False)
        self._window.turn_to(Area(area.sheet, 2, 1, 2, 1))


def _height(rows: Sequence[Cells]) -> int:
    return max((index for index, cells in enumerate(rows, 1) if not all(map(is_blank, cells))), default=0)


def carry_out(window: Window, session: Session, button: Button) -> list[str]:
    """Carry out one of these buttons, and return any notes for the player."""
    sheet = _Sheet(window)
    if button == TO_PASTE_AREA:
        window.turn_to(pasted.corner_in(window))
    elif button == ACCEPT:
        _accept(window, session, sheet)
    elif sheet.waiting.is_corrected and not window.confirm(_LOSE_CORRECTIONS.format(sheet.waiting.source)):
        pass
    elif button == DROP:
        sheet.show({}, [], [])
    elif button == IMPORT and (cells := pasted.pasted_into(window)):
        _lay_out(window, session, sheet, cells, Answers(by_button=True))
    elif chosen := window.choose_file():
        _lay_out(window, session, sheet, read_file(chosen), Answers(by_button=True))
    return []


def _lay_out(window: Window, session: Session, sheet: _Sheet, file: OutsideFile, answers: Answers) -> None:
    if not (draft := _read(window, session, file, answers)):
        return
    outcome = Outcome([draft.told], draft.notes)
    if draft.headings:
        try:
            outcome = session.rehearse(Command(ACCEPT.action, {"draft": draft}))
        except Refusal as refusal:
            _mark(draft, refusal)
    findings = preview.findings(draft, outcome.sentences, outcome.notes)
    sheet.show(preview.terms_of(draft), findings, preview.cells_of(draft))


def _read(window: Window, session: Session, file: OutsideFile, answers: Answers) -> Draft | None:
    """Read a file, and again with the player's answer after each question. Return None if they cancel."""
    assert session.rules.read_import
    while True:
        try:
            return session.rules.read_import(session.scene, file, answers)
        except Question as question:
            if not (answer := window.ask(question.words, question.suggestion).strip()):
                return None
            if isinstance(question, TwoReadings):
                answer = ",".join([*question.earlier, answer])
            answers = replace(answers, **{question.arg: answer})


def _mark(draft: Draft, refusal: Refusal) -> None:
    """Add to a draft's doubts what the game would refuse in it."""
    cells: dict[str, list[Spot]] = {}
    for spot in (*draft.terms.values(), *(spot for row in draft.rows for spot in row)):
        cells.setdefault(spot.where, []).append(spot)
    asked = {spot.where for doubt in draft.doubts for spot in doubt.spots}
    by_cause: dict[str, list[Spot]] = {}
    for each in (each for each in refusal.parts or [refusal] if each.cell not in asked):
        is_ours = each.cell in cells
        by_cause.setdefault(each.cause if is_ours else str(each), []).extend(cells.get(each.cell, [Spot(None, "")])[:1])
    draft.doubts += [Doubt(spots, cause, "") for cause, spots in by_cause.items()]


def _accept(window: Window, session: Session, sheet: _Sheet) -> None:
    waiting = sheet.waiting
    if not waiting.source:
        raise Illegal("There is nothing to accept. Click Choose a File, or Paste Cells.")
    if not waiting.is_read:
        _lay_out(window, session, sheet, waiting.as_a_file(), Answers(by_button=True, terms=waiting.given))
        return
    command = Command(ACCEPT.action, {"draft": waiting.as_a_draft()})
    if marked := waiting.marked:
        session.rehearse(command)  # so that the player is not asked about a cell that would then be refused
        cells = some(f"{quoted(spot.value)} in {spot.cell}" for spot in marked)
        if not window.confirm(f"These are still marked as doubtful: {cells}.\n\nTake them as they stand?"):
            return
    outcome = Session(window, GAMES).play([command])
    emptying = pasted.emptying(window) if waiting.source == pasted.NAME else []
    findings = preview.accepted(outcome.sentences[:1], outcome.notes)
    terms = {label: preview.without_its_mark(cell) for label, cell in waiting.terms.items()}
    rows = [list(map(preview.without_its_mark, row)) for row in waiting.cells]
    _Sheet(window).show(terms, findings, rows, *emptying)
