"""Draws one sheet from its description."""

import textwrap
from itertools import takewhile
from typing import Any

from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

from turnsheet.engine.commands import Button
from turnsheet.engine.contents import Contents
from turnsheet.engine.rules import AnyRules
from turnsheet.tables import band, limits
from turnsheet.tables.layout import ButtonBar, Graph, Loose, Panel, Prose, Said, Sheet
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import BAND, DIE_FACES, UNDO_AND_REDO
from turnsheet.tables.values import Cell
from turnsheet.xlsx import buttons, macros_off, styles
from turnsheet.xlsx.macros import macro_name
from turnsheet.xlsx.overlaps import FloorPlan
from turnsheet.xlsx.theme import PALETTE, Style, painted

_GAP = 6  # pixels between buttons
_UNDO_WIDTH = 60
_LONGEST_LINE = 175  # characters, which a small screen shows


class Drawing:
    """What the sheets of one workbook share."""

    def __init__(self, book: Any, rules: AnyRules, contents: Contents) -> None:
        self.book = book
        self.rules = rules
        self.contents = contents
        self.placed: dict[str, tuple[str, int, int, int]] = {}  # sheet, header row, left column, rows
        self._formats: dict[str, Any] = {}

    def format(self, style: Style) -> Any:
        key = repr(sorted(style.items()))
        if key not in self._formats:
            self._formats[key] = self.book.add_format({"valign": "vcenter"} | painted(style))
        return self._formats[key]

    def cell(self, spec: TableSpec, index: int, place: int) -> str:
        """A cell of a table's body, as a formula on any sheet refers to it."""
        sheet, top, left, _ = self.placed[spec.name]
        return f"{quote_sheetname(sheet)}!{xl_rowcol_to_cell(top + 1 + index, left + place, True, True)}"

    def column_range(self, spec: TableSpec, column: str) -> str:
        sheet, top, left, rows = self.placed[spec.name]
        place = left + spec.headings.index(column)
        return f"={quote_sheetname(sheet)}!{xl_range_abs(top + 1, place, top + rows, place)}"


class SheetDrawer:
    def __init__(self, drawing: Drawing, sheet: Sheet) -> None:
        self._drawing = drawing
        self._sheet = sheet
        self._page = drawing.book.add_worksheet(sheet.name)
        self._free: dict[int, int] = {}  # the next free row, by column
        # Calc refits a row that is written to, and may then repaint the buttons under it without end.
        lowest = max((part.row for part in sheet.parts if isinstance(part, ButtonBar)), default=0)
        low = band.LINE_HEIGHT if sheet.banded else 12.75
        pinned = dict.fromkeys(range(sheet.compact or lowest + 1), low if sheet.compact else 15.75)
        self._heights = {**pinned, **(band.HEIGHTS if sheet.banded else {0: 29, 1: 19}), **sheet.heights}
        self._plan = FloorPlan(sheet.name, sheet.widths, self._heights)

    def draw_cells(self) -> None:
        sheet, page = self._sheet, self._page
        page.hide_gridlines(2)
        if sheet.tab == "folded":
            page.hide()
        elif sheet.tab in styles.TABS:
            page.set_tab_color(PALETTE[styles.TABS[sheet.tab]])
        for column, width in enumerate(sheet.widths):
            page.set_column(column, column, width)
            page.write_blank(0, column, None, self._drawing.format(styles.TITLE))
        for row, height in self._heights.items():
            page.set_row(row, height)
        if not sheet.banded:
            self._write(0, 0, sheet.title, styles.TITLE)
            self._write(1, 0, sheet.hint, styles.HINT)
        page.ignore_errors({"number_stored_as_text": "A1:Z60000"})
        if sheet.freeze:
            page.freeze_panes(*sheet.freeze)
            page.repeat_rows(sheet.freeze[0] - 1)
        page.set_selection(0, len(sheet.widths), 0, len(sheet.widths))  # on A1, the cursor would cut through the title
        if sheet.printed:
            page.print_area(0, 0, page.xls_rowmax - 1, sheet.printed - 1)
        if sheet.landscape:
            page.set_landscape()
        # No paper size is set, so the printer's own A4 or Letter is used.
        page.fit_to_pages(1, 1 if sheet.one_page else 0)
        page.set_margins(0.5, 0.5, 0.5, 0.7)
        page.set_footer("&L&8Turnsheet, an unofficial play aid&R&8&A, page &P of &N")
        for part in sheet.parts:
            if isinstance(part, Panel):
                self._panel(part)
            elif isinstance(part, Prose):
                self._prose(part)

    def draw_rest(self) -> None:
        """Draw what refers to tables, once all of them have their places."""
        bars = (part for part in self._sheet.parts if isinstance(part, ButtonBar))
        moves = (name for bar in bars for name in bar.names if not self._drawing.rules.all_buttons[name].shows)
        if not self._sheet.banded and any(moves):
            self._undo_and_redo()
        if not self._sheet.banded and self._sheet is self._drawing.rules.sheets[0]:
            self._unless_macros_are_off(macros_off.text(self._sheet.hint), styles.HINT)
        for part in self._sheet.parts:
            if isinstance(part, ButtonBar):
                self._buttons(part)
            elif isinstance(part, Loose):
                self._loose(part)
            elif isinstance(part, Said):
                self._said(part)
            elif isinstance(part, Graph):
                self._graph(part)
        self._plan.check()

    def _said(self, said: Said) -> None:
        row, first, last = said.row, said.column, said.column + said.span - 1
        index, style = self._drawing.rules.band_parts.index(said.name), styles.SAID[said.style]
        words, look = self._drawing.cell(BAND, index, 1), self._drawing.format(style)
        self._plan.add_cells(f"the cell {said.name}", row, first, 1, said.span)
        if said.span > 1:
            self._page.merge_range(row, first, row, last, "", look)
        for test, lit in styles.BUTTON_LOOKS.get(said.style, ()):
            self._highlight((row, first, row, last), "=" + test.format(xl_rowcol_to_cell(row, first, True, True)), lit)
        if said.name == band.PROMPT and self._sheet is self._drawing.rules.sheets[0]:
            self._unless_macros_are_off(words, style)
        else:  # NOW makes it volatile, or Calc would show the stored result after a command on the closed file
            stored = self._drawing.contents[BAND.name][index][1] or " "
            self._page.write_formula(row, first, f"={words}&T(NOW())", look, stored)
        if said.is_button:
            width, height = self._plan.x(last + 1) - self._plan.x(first), self._plan.y(row + 1) - self._plan.y(row)
            clear = {"fill": {"color": f"#{buttons.CLEAR}"}, "line": {"none": True}, "width": width, "height": height}
            self._shape(row, first, self._drawing.rules.all_buttons[said.name], clear)

    def _shape(self, row: int, column: int, button: Button, options: Style) -> None:
        self._page.insert_textbox(row, column, button.label, {"description": macro_name(button), **options})

    def _unless_macros_are_off(self, words: str, style: Style) -> None:
        self._page.write_formula(1, 0, macros_off.formula(words), self._format(style), macros_off.STORED)
        warns = f'=LEFT($A$2,{len(macros_off.START)})="{macros_off.START}"'
        self._highlight((1, 0, 1, len(self._sheet.widths) - 1), warns, styles.ALARM)

    def _highlight(self, cells: tuple[int, int, int, int], condition: str, style: Style) -> None:
        look = self._drawing.book.add_format(painted(style))
        self._page.conditional_format(*cells, {"type": "formula", "criteria": condition, "format": look})

    def _format(self, style: Style) -> Any:
        return self._drawing.format(
            {"font_size": 9 if self._sheet.banded else 10} | style if self._sheet.compact else style
        )

    def _write(self, row: int, column: int, value: Cell, style: Style) -> None:
        look = self._format(style)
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
        beside = [p.column for p in self._sheet.parts if isinstance(p, Panel | Loose) and p.column > left]
        room = sum(self._sheet.widths[left : min(beside, default=None)])
        top = self._lines(top, left, panel.caption, styles.HINT, min(room, _LONGEST_LINE))

        rows = [] if spec.role is Role.SCRATCH else list(self._drawing.contents[spec.name])
        empty = len(list(takewhile(lambda row: all(cell is None for cell in row), reversed(rows))))
        rows += [(None,) * len(spec.columns)] * max(spec.spare - empty, max(spec.room, 1) - len(rows))
        colour = styles.SIDES.get(panel.side, {})
        columns = [
            {"header": column.name, "header_format": self._format(styles.header_style(column, spec.filtered) | colour)}
            for column in spec.columns
        ]
        options = {"name": spec.name, "style": None, "autofilter": spec.filtered, "columns": columns}
        self._page.add_table(top, left, top + len(rows), left + len(columns) - 1, options)
        if spec.filtered and top not in self._sheet.heights:
            self._heights[top] = 33
            self._page.set_row(top, 33)
        self._plan.add_cells(f"the table {spec.name}", top, left, len(rows) + 1, len(spec.columns))
        for place in range(len(spec.columns)):
            self._column(spec, place, top, left, [row[place] for row in rows])
        for place, row in enumerate(rows, top + 1):
            choices = spec.fields.get(str(row[0]), DIE_FACES if spec.role is Role.FORM else ())
            self._offer(place, left + 1, place, choices)
        self._drawing.placed[spec.name] = (self._sheet.name, top, left, len(rows))
        self._free[left] = top + len(rows) + (1 if self._sheet.banded else 2)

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
        self._offer(top + 1, at, last, column.choices)
        cells, first = (top + 1, at, last, at), xl_rowcol_to_cell(top + 1, at)
        if spec.fades and column.typed:
            self._highlight(cells, f'={xl_rowcol_to_cell(top + 1, left, col_abs=True)}<>""', styles.INPUT)
        if spec.in_blocks:
            self._highlight(cells, f'={xl_rowcol_to_cell(top + 1, left, col_abs=True)}<>""', styles.TONES["heading"])
        for word, tone in column.tones.items():
            self._highlight(cells, f'=LEFT({first},{len(word)})="{word}"', styles.TONES[tone])

    def _offer(self, row: int, column: int, last: int, choices: tuple[str, ...] | str) -> None:
        """Add a drop-down list. It refuses nothing: the click reads other spellings, and explains a bad one."""
        if choices:
            source = choices if isinstance(choices, str) else list(choices)
            rule = {"validate": "list", "source": source, "show_error": False}
            self._page.data_validation(row, column, last, column, rule)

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
            self._shape(bar.row, bar.column, button, box | look)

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

    def _loose(self, cell: Loose) -> None:
        style = styles.LOOSE[cell.style]
        name = xl_rowcol_to_cell(cell.row, cell.column)
        self._plan.add_cells(f"the cell {name}", cell.row, cell.column, 1, cell.span)
        if cell.span > 1:
            end = cell.column + cell.span - 1
            self._page.merge_range(cell.row, cell.column, cell.row, end, "", self._drawing.format(style))
        if isinstance(cell.content, str) and cell.content.startswith("="):
            self._page.write_formula(cell.row, cell.column, cell.content, self._format(style), cell.stored)
        else:
            self._write(cell.row, cell.column, cell.content, style)
        source = self._drawing.column_range(*cell.choices_from) if cell.choices_from else cell.choices
        self._offer(cell.row, cell.column, cell.row, source)

    def _graph(self, graph: Graph) -> None:
        chart = self._drawing.book.add_chart({"type": graph.kind})
        for name, colour in zip(graph.series, styles.SERIES, strict=False):
            named = {"name": self._drawing.column_range(graph.names, name)} if graph.names else {}
            chart.add_series(self._series(graph.table, name, graph.kind, colour) | named)
        grid = {"visible": True, "line": {"color": PALETTE[styles.RULE]}}
        least = None if graph.kind == "line" else 0
        amounts = {"min": least, "major_gridlines": grid, "name": graph.axis, "name_font": {"bold": False}}
        slant = 0 if graph.kind == "bar" else -45  # level, a month of dates runs together
        labels = {"num_font": {"size": 8, "rotation": slant}, "reverse": graph.kind == "bar", "label_position": "low"}
        across, up = (amounts | {"visible": False}, labels) if graph.kind == "bar" else (labels, amounts)
        chart.set_x_axis(across)
        chart.set_y_axis(up)
        chart.set_title({"name": graph.title, "name_font": {"size": 12, "color": PALETTE[styles.INK]}})
        chart.set_legend({"position": "bottom"} if graph.names else {"none": True})
        chart.set_size({"width": graph.size[0], "height": graph.size[1]})
        options = {"x_offset": 2, "description": graph.title}
        self._plan.add_shape(f"the graph {graph.title}", graph.row, graph.column, (2, 0), graph.size)
        self._page.insert_chart(graph.row, graph.column, chart, options)

    def _series(self, spec: TableSpec, name: str, kind: str, colour: str) -> Style:
        paint: Style = (
            {"line": {"color": PALETTE[colour], "width": 2}} if kind == "line" else {"fill": {"color": PALETTE[colour]}}
        )
        return paint | {
            "name": name,
            "categories": self._drawing.column_range(spec, spec.headings[0]),
            "values": self._drawing.column_range(spec, name),
            "data_labels": {"value": True} if kind == "bar" else None,
            "gap": 50,
        }
