"""The looks of an xlsx file's sheets. Tags match in any namespace, since Strict files have their own."""

from collections import defaultdict
from collections.abc import Iterator

from openpyxl.styles.numbers import BUILTIN_FORMATS
from xlsxwriter.utility import xl_cell_to_rowcol

from turnsheet.exchange.workbooks.looks import MOST_ROWS, Looks, Run
from turnsheet.importing.outside import Place
from turnsheet.tables import limits
from turnsheet.tables.values import UNCALCULATED
from turnsheet.xlsx.package import Element, Package


def looks(package: Package, only: str = "") -> dict[str, Looks]:
    found: dict[str, Looks] = defaultdict(Looks)
    workbook, parts = package.xml(package.workbook), package.related(package.workbook, "worksheet")
    front = next((int(view.get("activeTab", 0)) for view in workbook.iter("{*}workbookView")), 0)
    book = _Book(package)
    for place, sheet in enumerate(workbook.iter("{*}sheet")):
        if only and sheet.get("name") != only:
            continue
        more = found[sheet.get("name", "")]
        more.in_front = place == front
        for part in (parts[str(link)] for key, link in sheet.items() if str(key).endswith("}id") and link in parts):
            for at, cell in _cells(package.xml(part), more):
                book.note(more, at, cell)
    return found


def _cells(sheet: Element, more: Looks) -> Iterator[tuple[Place, Element]]:
    for count, row in enumerate(sheet.iter("{*}row"), 1):
        number = int(row.get("r", count))
        if row.get("hidden") in ("1", "true"):
            more.hidden_rows.add(number)
        for place, cell in enumerate(row):
            if len(cell):
                at = xl_cell_to_rowcol(cell.get("r")) if cell.get("r") else (number - 1, place)
                more.too_large |= at[0] > MOST_ROWS or at[1] > limits.TABLE_COLUMNS
                yield at, cell


class _Book:
    """The formats and the texts that its cells share."""

    def __init__(self, package: Package) -> None:
        def every(kind: str, path: str) -> list[Element]:
            parts = package.related(package.workbook, kind).values()
            return [each for part in parts if part in package.names for each in package.xml(part).iterfind(path)]

        own = {int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in every("styles", "{*}numFmts/*")}
        forms = {**BUILTIN_FORMATS, **own}
        self._forms = {
            str(style): forms.get(int(each.get("numFmtId", 0)))
            for style, each in enumerate(every("styles", "{*}cellXfs/*"))
        }
        struck_fonts = {str(place) for place, font in enumerate(every("styles", "{*}fonts/*")) if _is_struck(font)}
        self._struck = {
            str(style)
            for style, each in enumerate(every("styles", "{*}cellXfs/*"))
            if each.get("fontId") in struck_fonts
        }
        self._texts = {str(place): each for place, each in enumerate(every("sharedStrings", "{*}si"))}
        settings = package.xml(package.workbook).iter("{*}workbookPr")
        self._date1904 = any(each.get("date1904") in ("1", "true") for each in settings)

    def note(self, more: Looks, at: Place, cell: Element) -> None:
        """calamine reads an error, and a formula without a result, as an empty cell."""
        value, kind = cell.findtext("{*}v") or "", cell.get("t", "n")
        text = self._texts.get(value) if kind == "s" else cell.find("{*}is")
        if kind == "e":
            more.shown[at] = value or "#VALUE!"
        elif not value and kind != "str" and cell.find("{*}f") is not None:
            more.shown[at] = UNCALCULATED
        elif kind == "n" and value and (form := self._forms.get(cell.get("s", "0"))):
            more.note_number(at, float(value), form, self._date1904)
        is_struck = cell.get("s", "0") in self._struck
        runs = [] if text is None else [_run(run, is_struck) for run in text.iterfind("{*}r")]
        if runs:
            more.note_text(at, runs)
        elif is_struck:
            more.struck.add(at)


def _run(run: Element, cell_is_struck: bool) -> Run:
    """Read a run of text. One without a font of its own has the cell's."""
    words, font = run.findtext("{*}t") or "", run.find("{*}rPr")
    if font is None:
        return Run(words, is_struck=cell_is_struck)
    return Run(words, font.find("{*}vertAlign[@val='superscript']") is not None, _is_struck(font))


def _is_struck(font: Element) -> bool:
    return any(strike.get("val") not in ("0", "false") for strike in font.iterfind("{*}strike"))
