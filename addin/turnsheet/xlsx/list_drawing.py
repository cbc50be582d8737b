"""Draws a sheet of lists from its description."""

import textwrap
from itertools import takewhile

from xlsxwriter.utility import xl_rowcol_to_cell

from turnsheet.tables import limits
from turnsheet.tables.layout import ButtonBar, Panel, Prose, Sheet
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import DIE_FACES, UNDO_AND_REDO
from turnsheet.tables.values import Cell
from turnsheet.xlsx import styles
from turnsheet.xlsx.drawing import Drawing, add_button, add_choices
from turnsheet.xlsx.overlaps import FloorPlan
from turnsheet.xlsx.theme import PALETTE, Style

_GAP = 6  # pixels between buttons
_UNDO_WIDTH = 60
_LONGEST_LINE = 175  # characters, which a small screen shows


class ListDrawer:
    def __init__(self, drawing: Drawing, sheet: Sheet) -> None:
        self._drawing = drawing
        self._sheet = sheet
        self._page = drawing.add_page(sheet.name, sheet.tab)
        self._free: dict[int, int] = {}  # the next free row, by column
        # Calc refits a row that is written to, and may then repaint the buttons under it without end.
        lowest = max((part.row for part in sheet.parts if isinstance(part, ButtonBar)), default=0)
        self._heights = {**dict.fromkeys(range(lowest + 1), 15.75), 0: 29, 1: 19, **sheet.heights}
        self._plan = FloorPlan(sheet.name, sheet.widths, self._heights)

    def draw_cells(self) -> None:
        sheet, page = self._sheet, self._page
        for column, width in enumerate(sheet.widths):
            page.set_column(column, column, width)
            page.write_blank(0, column, None, self._drawing.format(styles.TITLE))
        for row, height in self._heights.items():
            page.set_row(row, height)
        self._write(0, 0, sheet.title, styles.TITLE)
        self._write(1, 0, sheet.hint, styles.HINT)
        page.ignore_errors({"number_stored_as_text": "A1:Z60000"})
        if sheet.freeze:
            page.freeze_panes(*sheet.freeze)
            page.repeat_rows(sheet.freeze[0] - 1)
        page.set_selection(2, 0, 2, 0)  # on A1, the cursor would cut through the title
        if sheet.printed:
            page.print_area(0, 0, page.xls_rowmax - 1, sheet.printed - 1)
        if sheet.landscape:
            page.set_landscape()
        # No paper size is set, so the printer's own A4 or Letter is used.
        page.fit_to_pages(1, 1 if sheet.one_page else 0)
        for part in sheet.parts:
            if isinstance(part, Panel):
                self._panel(part)
            elif isinstance(part, Prose):
                self._prose(part)

    def draw_rest(self) -> None:
        """Draw what refers to tables, once all of them have their places."""
        bars = (part for part in self._sheet.parts if isinstance(part, ButtonBar))
        moves = (name for bar in bars for name in bar.names if not self._drawing.rules.all_buttons[name].shows)
        if any(moves):
            self._undo_and_redo()
        for part in self._sheet.parts:
            if isinstance(part, ButtonBar):
                self._buttons(part)
        self._plan.check()

    def _write(self, row: int, column: int, value: Cell, style: Style) -> None:
        look = self._drawing.format(style)
        if value is None or value == "":
            self._page.write_blank(row, column, None, look)
        elif isinstance(value, str):
            self._page.write_string(row, column, value, look)
        else:
            self._page.write(row, column, value, look)

    def _lines(self, row: int, column: int, words: str, style: Style, room: float) -> int:
        """Write text as one row a line, which no program clips. Gives the row after it."""
        lines = textwrap.wrap(words, int(room), subsequent_indent="   " if words.startswith("- ") else "")
        for place, line in enumerate(lines, row):
            self._write(place, column, line.replace("- ", "•  ", 1) if line.startswith("- ") else line, style)
        return row + len(lines)

    def _prose(self, prose: Prose) -> None:
        row, room = self._free.get(0, 2), sum(self._sheet.widths)
        for line in prose.text.strip().splitlines():
            style = styles.HEADING if line.startswith("# ") else {"num_format": "@"}
            row = max(self._lines(row, 0, line.removeprefix("# "), style, room), row + 1)
        self._free[0] = row + 1

    def _panel(self, panel: Panel) -> None:
        spec, left = panel.table, panel.column
        top = self._free.get(left, 3) if panel.row is None else panel.row
        if panel.titled:
            self._write(top, left, spec.title, styles.HEADING)
            top += 1
        beside = [p.column for p in self._sheet.parts if isinstance(p, Panel) and p.column > left]
        room = sum(self._sheet.widths[left : min(beside, default=None)])
        top = self._lines(top, left, panel.caption, styles.HINT, min(room, _LONGEST_LINE))

        rows = [] if spec.role is Role.SCRATCH else list(self._drawing.contents[spec.name])
        empty = len(list(takewhile(lambda row: all(cell is None for cell in row), reversed(rows))))
        rows += [(None,) * len(spec.columns)] * max(spec.spare - empty, max(spec.room, 1) - len(rows))
        colour = styles.SIDES.get(panel.side, {})
        columns = [
            {
                "header": column.name,
                "header_format": self._drawing.format(styles.header_style(column, spec.filtered) | colour),
            }
            for column in spec.columns
        ]
        options = {"name": spec.name, "style": None, "autofilter": spec.filtered, "columns": columns}
        self._plan.add_cells(f"the table {spec.name}", top, left, len(rows) + 1, len(spec.columns))
        self._plan.check()
        self._page.add_table(top, left, top + len(rows), left + len(columns) - 1, options)
        if spec.filtered and top not in self._sheet.heights:
            self._heights[top] = 33
            self._page.set_row(top, 33)
        for place in range(len(spec.columns)):
            self._column(spec, place, top, left, [row[place] for row in rows])
        for place, row in enumerate(rows, top + 1):
            choices = spec.fields.get(str(row[0]), DIE_FACES if spec.role is Role.FORM else ())
            add_choices(self._page, (place, left + 1, place, left + 1), choices)
        self._drawing.placed[spec.name] = (self._sheet.name, top, left, len(rows))
        self._free[left] = top + len(rows) + 2

    def _column(self, spec: TableSpec, place: int, top: int, left: int, values: list[Cell]) -> None:
        column, at = spec.columns[place], left + place
        style = styles.cell_style(column, spec)
        for row, value in enumerate(values, top + 1):
            self._write(row, at, value, style)
        last = top + len(values)
        lowest = [p for p in self._sheet.parts if isinstance(p, Panel) and p.column == left][-1]
        if lowest.table is spec and spec.role is not Role.FORM:  # ready for the rows that are still to come
            last = top + limits.TABLE_ROWS
            if "num_format" in style and (spec.takes_rows or spec.role in (Role.CHART, Role.SCRATCH)):
                spare = self._drawing.format({"num_format": style["num_format"]})
                self._page.set_column(at, at, self._sheet.widths[at], spare)
        add_choices(self._page, (top + 1, at, last, at), column.choices)
        cells, first = (top + 1, at, last, at), xl_rowcol_to_cell(top + 1, at)
        if spec.fades and column.typed:
            self._drawing.highlight(
                self._page, cells, f'={xl_rowcol_to_cell(top + 1, left, col_abs=True)}<>""', styles.INPUT
            )
        if spec.in_blocks:
            self._drawing.highlight(
                self._page, cells, f'={xl_rowcol_to_cell(top + 1, left, col_abs=True)}<>""', styles.TONES["heading"]
            )
        for word, tone in column.tones.items():
            self._drawing.highlight(self._page, cells, f'=LEFT({first},{len(word)})="{word}"', styles.TONES[tone])

    def _buttons(self, bar: ButtonBar) -> None:
        for place, name in enumerate(bar.names):
            button = self._drawing.rules.all_buttons[name]
            x, y = 2 + bar.indent + place * (bar.width + _GAP), 4
            self._plan.add_shape(f"the button {button.label}", bar.row, bar.column, (x, y), (bar.width, bar.height))
            box = {"x_offset": x, "y_offset": y, "width": bar.width, "height": bar.height}
            colours = styles.LARGE_BUTTON if bar.large else styles.BUTTON
            look = {
                "fill": {"color": PALETTE[colours["fill"]]},
                "line": {"color": PALETTE[colours["line"]]},
                "font": {"color": PALETTE[colours["words"]], "size": 12 if bar.large else 9, "bold": bar.large},
                "align": {"vertical": "middle", "horizontal": "center", "text": "center"},
            }
            add_button(self._page, bar.row, bar.column, button, box | look)

    def _undo_and_redo(self) -> None:
        """Put the two buttons after the title, and then what each would do."""
        edges = [self._plan.x(column) for column in range(len(self._sheet.widths) + 1)]
        room = 2 * (_UNDO_WIDTH + _GAP)
        column = next(column for column, edge in enumerate(edges) if edge >= 10 * len(self._sheet.title) + 20 + room)
        self._buttons(ButtonBar(("undo", "redo"), 0, width=_UNDO_WIDTH, indent=edges[column] - room))
        undo, redo = self._drawing.cell(UNDO_AND_REDO, 0, 2), self._drawing.cell(UNDO_AND_REDO, 1, 2)
        line = (edges[-1] - edges[column]) // 6  # characters
        # NOW makes it volatile, or Calc would show the stored result after a command on the closed file.
        formula = (
            f'=IF({undo}="","","Undo: "&LEFT({undo},IF({redo}="",{2 * line},{line})))'
            f'&IF({redo}="","",CHAR(10)&"Redo: "&LEFT({redo},{line}))&T(NOW())'
        )
        look = self._drawing.format(styles.BESIDE_TITLE)
        if column < len(edges) - 2:
            self._page.merge_range(0, column, 0, len(edges) - 2, "", look)
        stored = (f"{button}: {words}" for button, _, words in self._drawing.contents[UNDO_AND_REDO.name] if words)
        self._page.write_formula(0, column, formula, look, "\n".join(stored) or " ")
