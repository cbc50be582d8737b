"""Draws a sheet of lists from its description."""

from itertools import takewhile

from xlsxwriter.utility import xl_rowcol_to_cell

from turnsheet.screens.lettering import BODY, LARGE, SMALL, pixels_of
from turnsheet.tables import limits
from turnsheet.tables.host import NAME_PREFIX
from turnsheet.tables.layout import ButtonBar, Panel, Prose, Sheet
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import DIE_FACES, UNDO_AND_REDO
from turnsheet.tables.values import Cell
from turnsheet.xlsx import styles
from turnsheet.xlsx.drawing import Drawing, add_button, add_choices
from turnsheet.xlsx.overlaps import FloorPlan
from turnsheet.xlsx.row_heights import lines_of
from turnsheet.xlsx.theme import PALETTE, Style

_GAP = 6  # pixels between buttons
_UNDO_WIDTH = 60
_IN_SIGHT = 1250  # pixels, which a screen of 1366 shows beside the row numbers and a scroll bar
_INDENTS = 40  # pixels that a line of prose keeps free, for its bullet and its cell's indent


class ListDrawer:
    def __init__(self, drawing: Drawing, sheet: Sheet) -> None:
        self._drawing = drawing
        self._sheet = sheet
        self._page = drawing.add_page(sheet.name, sheet.tab)
        self._free: dict[int, int] = {}  # the next free row, by column
        # Calc refits a row that is written to, and may then repaint the buttons under it without end.
        lowest = max((part.row for part in sheet.parts if isinstance(part, ButtonBar)), default=0)
        self._heights = {**dict.fromkeys(range(lowest + 1), 15.75), 0: 30, 1: 19, **sheet.heights}
        # The rows that stand above the first table: the hint's, and the buttons'.
        self._top_rows = range(1, max(lowest, 1) + 1)
        self._plan = FloorPlan(sheet.name, sheet.widths, self._heights)
        self._in_sight = self._edge(0, len(sheet.widths))  # how many columns
        # A conditional format may refer to another sheet only by a name.
        self._name_of_sides = f"{NAME_PREFIX}SidesOn{sheet.name}"

    def draw_cells(self) -> None:
        sheet, page = self._sheet, self._page
        for column, width in enumerate(sheet.widths):
            page.set_column(column, column, width)
        if sheet.kind == "hidden" and not sheet.freeze:  # or Calc fits each row that a click writes to
            page.set_default_row(16)
        for row, height in self._heights.items():
            style = styles.BAR if row == 0 else styles.UNDER_THE_BAR if row in self._top_rows else None
            page.set_row(row, height, style and self._drawing.format(style))
        self._write(0, 0, sheet.title, styles.TITLE)
        self._write(*sheet.hint_at, sheet.hint, styles.HINT)
        page.ignore_errors({"number_stored_as_text": "A1:Z60000"})
        if sheet.freeze:
            page.freeze_panes(*sheet.freeze)
            page.repeat_rows(sheet.freeze[0] - 1)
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
        # Here the cursor cuts through no words and no button, and Calc draws no frame around a table.
        column = self._in_sight - 1 if sheet.hint_at[0] == 1 else 0
        page.set_selection(1, column, 1, column)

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
        if self._sheet.sides:
            self._drawing.book.define_name(self._name_of_sides, self._drawing.column_range(*self._sheet.sides))

    def _write(self, row: int, column: int, value: Cell, style: Style) -> None:
        look = self._drawing.format(style)
        if value is None or value == "":
            self._page.write_blank(row, column, None, look)
        elif isinstance(value, str):
            self._page.write_string(row, column, value, look)
        else:
            self._page.write(row, column, value, look)

    def _prose(self, prose: Prose) -> None:
        """Write one line to a row, which no program clips."""
        row, room = 2, self._plan.x(len(self._sheet.widths)) - _INDENTS
        for paragraph in prose.text.strip().splitlines():
            style = styles.SECTION if paragraph.startswith("# ") else styles.PARAGRAPH
            lines = lines_of(paragraph.removeprefix("# ").removeprefix("- "), room, style["font_size"]) or [""]
            if paragraph.startswith("- "):
                lines = [f"•  {lines[0]}", *(f"    {line}" for line in lines[1:])]
            for line in lines:
                self._write(row, 0, line, style)
                self._page.set_row(row, 20 if style is styles.SECTION else 17 if line else 9)
                row += 1

    def _edge(self, left: int, limit: int) -> int:
        """Return the first column that is out of sight from `left`, or else the `limit`."""
        columns = range(left + 1, limit + 1)
        return max((each for each in columns if self._plan.x(each) - self._plan.x(left) <= _IN_SIGHT), default=left + 1)

    def _panel(self, panel: Panel) -> None:
        spec, left = panel.table, panel.column
        top = self._free.get(left, 3) if panel.row is None else panel.row
        if panel.titled:
            under = styles.UNDER_THE_BAR if top in self._top_rows else {}
            self._write(top, left, spec.title, styles.HEADING | styles.SIDES.get(panel.side, {}) | under)
            top += 1
        beside = (part.column for part in self._sheet.parts if isinstance(part, Panel) and part.column > left)
        edge = self._edge(left, min(beside, default=len(self._sheet.widths)))
        for line in lines_of(panel.caption, self._plan.x(edge) - self._plan.x(left) - _INDENTS, BODY):
            self._write(top, left, line, styles.CAPTION)
            top += 1

        rows = [] if spec.role is Role.SCRATCH else list(self._drawing.contents[spec.name])
        empty = len(list(takewhile(lambda row: all(cell is None for cell in row), reversed(rows))))
        rows += [(None,) * len(spec.columns)] * max(spec.spare - empty, max(spec.room, 1) - len(rows))
        columns = [
            {"header": column.name, "header_format": self._drawing.format(styles.header_style(column, spec))}
            for column in spec.columns
        ]
        options = {"name": spec.name, "style": None, "autofilter": spec.filtered, "columns": columns}
        self._plan.add_cells(f"the table {spec.name}", top, left, len(rows) + 1, len(spec.columns))
        self._plan.check()
        self._page.add_table(top, left, top + len(rows), left + len(columns) - 1, options)
        if spec.filtered and top not in self._sheet.heights:
            self._heights[top] = 33
            self._page.set_row(top, 33)
        if spec.headed_by:
            self._marks(spec, top, left)
        for place in range(len(spec.columns)):
            self._column(spec, place, top, left, [row[place] for row in rows])
        if spec.columns[-1].kind == "remark":
            self._widen_the_last_column(spec, range(top, top + len(rows) + 1), range(left + len(columns), edge))
        for place, row in enumerate(rows, top + 1):
            choices = spec.fields.get(str(row[0]), DIE_FACES if spec.role is Role.FORM else ())
            add_choices(self._page, (place, left + 1, place, left + 1), choices)
        self._drawing.placed[spec.name] = (self._sheet.name, top, left, len(rows))
        self._free[left] = top + len(rows) + 2

    def _marks(self, spec: TableSpec, top: int, left: int) -> None:
        """Colour the doubtful cells of a table whose rows say what they are, and the row that has its headings."""
        self._page.set_row(top, options={"hidden": True})
        cells = (top + 1, left, top + limits.TABLE_ROWS, left + len(spec.columns) - 1)
        own, first = xl_rowcol_to_cell(top + 1, left), xl_rowcol_to_cell(top + 1, left, col_abs=True)
        self._drawing.highlight(self._page, cells, f'={first}="{spec.headed_by}"', styles.TONES["heading"])
        self._drawing.highlight(
            self._page, cells, f'=LEFT({own},{len(spec.mark)})="{spec.mark}"', styles.TONES["doubt"]
        )

    def _widen_the_last_column(self, spec: TableSpec, rows: range, columns: range) -> None:
        """Carry a table's heading and rules on under its remarks. A table can have no merged cells."""
        for column in columns:
            self._write(rows[0], column, None, styles.header_style(spec.columns[-1], spec))
            for row in rows[1:]:
                self._write(row, column, None, styles.RULED)

    def _column(self, spec: TableSpec, place: int, top: int, left: int, values: list[Cell]) -> None:
        column, at = spec.columns[place], left + place
        style = styles.cell_style(column, spec)
        for row, value in enumerate(values, top + 1):
            self._write(row, at, value, style)
        last = top + len(values)
        lowest = [p for p in self._sheet.parts if isinstance(p, Panel) and p.column == left][-1]
        grows = spec.room if spec.role is Role.SCRATCH else spec.role is not Role.FORM
        if lowest.table is spec and grows:  # ready for the rows that are still to come
            last = top + limits.TABLE_ROWS
            if "num_format" in style and (spec.takes_rows or spec.role in (Role.CHART, Role.SCRATCH)):
                spare = self._drawing.format({"num_format": style["num_format"]})
                self._page.set_column(at, at, self._sheet.widths[at], spare)
        add_choices(
            self._page, (top + 1, at, last, at), f"={self._name_of_sides}" if column.offers_sides else column.choices
        )
        cells, first = (top + 1, at, last, at), xl_rowcol_to_cell(top + 1, at)
        if column.sided:
            player = xl_rowcol_to_cell(top + 1, left + spec.headings.index("Player"), col_abs=True)
            for side, colour in styles.SIDES.items():
                self._drawing.highlight(self._page, cells, f"={player}=INDEX({self._name_of_sides},{side})", colour)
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
            colours, is_bold = styles.BUTTONS[bar.look], bar.look == "everyday"
            look = {
                "fill": {"color": PALETTE[colours.fill]},
                "line": {"color": PALETTE[colours.line], "width": 0.5},
                "font": {"color": PALETTE[colours.words], "size": BODY if is_bold else SMALL, "bold": is_bold},
                "align": {"vertical": "middle", "horizontal": "center", "text": "center"},
            }
            add_button(self._page, bar.row, bar.column, button, box | look)

    def _undo_and_redo(self) -> None:
        """Put the two buttons after the title, and then what each would do."""
        edges = [self._plan.x(column) for column in range(len(self._sheet.widths) + 1)]
        title, room = pixels_of(self._sheet.title, LARGE) + 4 * _GAP, 2 * (_UNDO_WIDTH + _GAP)
        column = next(column for column, edge in enumerate(edges) if edge >= title + room)
        self._buttons(ButtonBar(("undo", "redo"), 0, 0, _UNDO_WIDTH, 32, edges[column] - room, "on the bar"))
        last = max(column + 1, self._in_sight)
        undo, redo = self._drawing.cell(UNDO_AND_REDO, 0, 2), self._drawing.cell(UNDO_AND_REDO, 1, 2)
        line = (edges[last] - edges[column]) // 6  # characters
        # NOW makes it volatile, or Calc would show the stored result after a command on the closed file.
        formula = (
            f'=IF({undo}="","","Undo: "&LEFT({undo},IF({redo}="",{2 * line},{line})))'
            f'&IF({redo}="","",CHAR(10)&"Redo: "&LEFT({redo},{line}))&T(NOW())'
        )
        look = self._drawing.format(styles.BESIDE_TITLE)
        if column < last - 1:
            self._page.merge_range(0, column, 0, last - 1, "", look)
        stored = (f"{button}: {words}" for button, _, words in self._drawing.contents[UNDO_AND_REDO.name] if words)
        self._page.write_formula(0, column, formula, look, "\n".join(stored) or " ")
