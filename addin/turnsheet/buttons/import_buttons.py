"""The buttons of an import. Import lays a draft out on its sheet, and Accept or Drop settles it."""

from collections.abc import Sequence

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
from turnsheet.importing.outside import OutsideFile, OutsideSheet
from turnsheet.tables.grid import Spot, some
from turnsheet.tables.host import Area, Block, Change, check_size
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import is_blank, quoted


class _Sheet:
    """The Import sheet as it is now."""

    def __init__(self, window: Window) -> None:
        self._window, self._snapshot = window, window.read([preview.TERMS, preview.ROWS.name])
        if len(self._snapshot.areas) < 2:
            raise Damaged("This game has lost its Import sheet. Click Upgrade, on the Charts sheet, to get it back.")
        self._terms, self._rows = self._table(preview.TERMS), self._table(preview.ROWS.name)

    def _table(self, name: str) -> Table:
        area, cells = self._snapshot.areas[name], self._snapshot.cells[name]
        return Table(area.sheet, cells[0], cells[1:], area.sheet, area.top, area.left)

    def waiting(self) -> preview.OnTheSheet | None:
        return preview.on_the_sheet(self._terms, self._rows)

    def show(self, draft: Draft | None, rows: Sequence[Cells], *others: Change) -> None:
        terms, area = (self._snapshot.areas[name] for name in (preview.TERMS, preview.ROWS.name))
        used = max(
            (index for index, cells in enumerate(self._rows.body, 1) if not all(map(is_blank, cells))), default=1
        )
        check_size(preview.ROWS, height := max(used, len(rows)))
        width = len(preview.ROWS.columns)
        cells = [[*row, *[None] * (width - len(row))] for row in [*rows, *[[]] * (height - len(rows))]]
        said = Block(terms.top + 1, terms.left, [preview.terms_row(draft, self._terms.header)])
        changes = [
            Change(preview.TERMS, terms, terms.bottom, [said]),
            Change(
                preview.ROWS.name, area, max(area.bottom, area.top + height), [Block(area.top + 1, area.left, cells)]
            ),
        ]
        self._window.write([*changes, *others], save=False)
        self._window.turn_to(Area(area.sheet, 2, 1, 2, 1))


def carry_out(window: Window, session: Session, button: Button) -> list[str]:
    """Carry out one of these buttons, and return any notes for the player."""
    sheet = _Sheet(window)
    if button == DROP:
        sheet.show(None, [])
    elif button == TO_PASTE_AREA:
        window.turn_to(pasted.corner_in(window))
    elif button == ACCEPT:
        _accept(window, session, sheet)
    elif button == IMPORT and (cells := pasted.pasted_into(window)):
        _lay_out(window, session, sheet, cells.file, Answers(by_button=True))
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
    sheet.show(draft, preview.draft_rows(draft, outcome.sentences, outcome.notes))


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
    if not (waiting := sheet.waiting()):
        raise Illegal("There is nothing to accept. Click Choose a File, or Paste Cells.")
    draft = waiting.draft
    if not draft.headings:
        cells = OutsideSheet("Cells", [[spot.value for spot in line] for line in waiting.cells])
        _lay_out(window, session, sheet, OutsideFile(draft.source, [cells]), Answers(by_button=True, terms=draft.terms))
        return
    if waiting.marked:
        marked = some(f"{quoted(spot.words.removeprefix(preview.MARK))} in {spot.cell}" for spot in waiting.marked)
        if not window.confirm(f"These are still marked as doubtful: {marked}.\n\nTake them as they stand?"):
            return
    outcome = Session(window, GAMES).play([Command(ACCEPT.action, {"draft": draft})])
    cells_pasted = pasted.pasted_into(window) if draft.source == pasted.NAME else None
    said = [*outcome.sentences[:1], "Undo takes the whole import back."]
    _Sheet(window).show(
        None, preview.done_rows(said, outcome.notes), *([cells_pasted.emptying] if cells_pasted else [])
    )
