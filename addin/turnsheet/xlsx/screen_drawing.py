"""Draws a screen from its blocks."""

from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

from turnsheet.screens import top
from turnsheet.screens.blocks import Graph
from turnsheet.screens.grid import COLUMN_PIXELS, COLUMNS, MARGIN, Box
from turnsheet.screens.screen import Screen
from turnsheet.tables.host import NAME_PREFIX
from turnsheet.tables.shared import SHOWN
from turnsheet.xlsx import buttons, macros_off, screen_styles, shown_words
from turnsheet.xlsx.drawing import Corners, Drawing, add_button, add_choices
from turnsheet.xlsx.graphs import add_graph

_WIDEST = 170  # columns that get the background, which fills a large monitor


class ScreenDrawer:
    def __init__(self, drawing: Drawing, screen: Screen) -> None:
        self._drawing, self._screen = drawing, screen
        self._page = drawing.add_page(screen.name, screen.tab)
        self._rows = drawing.rules.screens.parts
        self._inputs = {box.name: xl_rowcol_to_cell(*box.spot[:2]) for box in screen.boxes if box.name}

    def draw_cells(self) -> None:
        page, screen = self._page, self._screen
        page.protect()
        page.hide_row_col_headers()
        page.set_column_pixels(0, _WIDEST, COLUMN_PIXELS, self._drawing.format(screen_styles.BACKGROUND))
        for row in range(screen.rows):
            page.set_row_pixels(
                row, screen.pixels_of(row), self._drawing.format(screen_styles.BAR) if row < top.BAR_ROWS else None
            )
        if screen.frozen_rows:
            page.freeze_panes(screen.frozen_rows, 0)
        self._place_the_cursor()
        page.ignore_errors({"number_stored_as_text": "A1:ZZ200"})
        if screen.printed_columns:
            page.repeat_rows(0, top.BAR_ROWS - 1)
            page.print_area(screen.frozen_rows, 0, screen.content.height - 1, MARGIN + screen.printed_columns)
        else:
            page.print_area(0, 0, screen.content.height - 1, MARGIN + COLUMNS)
            page.set_landscape()
        page.fit_to_pages(1, 1)
        self._tones()
        for name, area in screen.named_areas.items():
            cells = xl_range_abs(area.top - 1, area.left - 1, area.bottom - 1, area.right - 1)
            self._drawing.book.define_name(NAME_PREFIX + name, f"={quote_sheetname(screen.name)}!{cells}")

    def draw_rest(self) -> None:
        """Draw what refers to tables, once all of them have their places."""
        for box in self._screen.boxes:
            self._box(box)
            if box.choices_from:
                table, column = box.choices_from
                source = self._drawing.column_range(self._drawing.rules.tables[table], column)
                add_choices(self._page, _corners(box), source)
        for block, spot in self._screen.placed:
            if isinstance(block, Graph):
                add_graph(self._drawing, self._page, block, spot)
        self._entries()

    def _place_the_cursor(self) -> None:
        """Put it in the first cell that can always be typed in, or else in the margin, clear of the title."""
        inputs = (box for box in self._screen.boxes if box.style == "input" and not box.part)
        row, column = next((box.spot[:2] for box in inputs), (top.BAR_ROWS, 0))
        self._page.set_selection(row, column, row, column)

    def _box(self, box: Box) -> None:
        page, look = self._page, self._drawing.format(screen_styles.style_of(box))
        row, column, _ = box.spot
        if box.rows * box.spot.width > 1:
            page.merge_range(*_corners(box), "", look)
        if box.part == top.PROMPT and self._screen is self._drawing.rules.sheets[0]:
            self._prompt_unless_macros_are_off(box)
        elif box.part and box.style != "input":
            stored = self._drawing.contents[SHOWN.name][self._rows[box.part] - 1][shown_words.WORDS_COLUMN]
            page.write_formula(row, column, "=" + self._words_of(box), look, stored or "")
        elif box.words.startswith("="):
            page.write_formula(row, column, box.words.format(**self._inputs), look, box.stored)
        elif words := box.words or (box.button and self._drawing.rules.all_buttons[box.button].label):
            page.write_string(row, column, words, look)
        else:
            page.write_blank(row, column, None, look)
        add_choices(page, _corners(box), box.choices)
        if box.button:
            size = {"width": box.spot.width * COLUMN_PIXELS, "height": self._screen.pixels_of(row, box.rows)}
            clear = {"fill": {"color": f"#{buttons.CLEAR}"}, "line": {"none": True}}
            add_button(page, row, column, self._drawing.rules.all_buttons[box.button], size | clear, words="")

    def _words_of(self, box: Box) -> str:
        return shown_words.words_in(self._drawing.cell(SHOWN, self._rows[box.part] - 1, shown_words.WORDS_COLUMN))

    def _entries(self) -> None:
        """Fill in what the forms hold."""
        for form in self._screen.tables:
            area = self._screen.named_areas[form.name]
            for row, (_, entry) in enumerate(self._drawing.contents[form.name], area.top):
                box = next(box for box in self._screen.boxes if box.spot[:2] == (row, area.left - 1))
                look = self._drawing.format(screen_styles.style_of(box))
                write = self._page.write_string if isinstance(entry, str) else self._page.write
                write(row, area.left - 1, entry, look)

    def _prompt_unless_macros_are_off(self, box: Box) -> None:
        row, column, _ = box.spot
        formula, look = macros_off.formula(self._words_of(box)), screen_styles.style_of(box)
        self._page.write_formula(row, column, formula, self._drawing.format(look), macros_off.STORED)
        warns = f'=LEFT({xl_rowcol_to_cell(row, column, True, True)},{len(macros_off.START)})="{macros_off.START}"'
        self._drawing.highlight(self._page, _corners(box), warns, screen_styles.ALARM)

    def _tones(self) -> None:
        """Let each box follow its tone, by rules of its own.

        A list's column could share one rule that goes by ROW(), but Calc compiles such a rule afresh for every cell.
        """
        for box in self._screen.boxes:
            for tone in box.tones:
                condition = "=" + shown_words.has_tone(self._rows[box.part], tone)
                self._drawing.highlight(self._page, _corners(box), condition, screen_styles.toned(box, tone))


def _corners(box: Box) -> Corners:
    row, column, width = box.spot
    return row, column, row + box.rows - 1, column + width - 1
