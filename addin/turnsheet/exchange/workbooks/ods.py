"""The looks of an ods file's sheets. It stores what each cell shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from turnsheet.exchange.workbooks.looks import DAY_AND_MONTH, MOST_ROWS, Looks, Run, odds, with_marks
from turnsheet.importing.outside import Place
from turnsheet.tables import limits
from turnsheet.xlsx.package import Element, Package

_TABLE, _OFFICE, _STYLE, _TEXT, _CONFIG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "style", "text", "config")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_MORE_THAN_A_NUMBER = re.compile(r"^[+]|^0[0-9]|/")  # +1, 0407 and 1/2


def looks(package: Package) -> dict[str, Looks]:
    found: dict[str, Looks] = defaultdict(Looks)
    if "settings.xml" in package.names:
        for setting in package.xml("settings.xml").iter("{*}config-item"):
            if setting.get(f"{_CONFIG}name") == "ActiveTable":
                found[setting.text or ""].in_front = True
    content = package.xml("content.xml")
    fonts = {
        style.get(f"{_STYLE}name"): font
        for style in content.iter(f"{_STYLE}style")
        for font in style.iterfind(f"{_STYLE}text-properties")
    }
    for sheet in content.iter(f"{_TABLE}table"):
        more, top = found[sheet.get(f"{_TABLE}name", "")], 0
        columns = sheet.iter(f"{_TABLE}table-column")
        usual = [each.get(f"{_TABLE}default-cell-style-name") for each in columns for _ in range(_width(each))]
        for row in sheet.iter(f"{_TABLE}table-row"):
            left, after = 0, top + _count(row, "rows-repeated")
            if row.get(f"{_TABLE}visibility", "visible") != "visible":
                more.hidden_rows.update(range(top + 1, min(after, MOST_ROWS) + 1))
            for cell in row:
                corner = top + _count(cell, "rows-spanned") - 1, left + _count(cell, "columns-spanned") - 1
                if corner != (top, left):
                    more.merged.append(((top, left), corner))
                beside = left + _count(cell, "columns-repeated")
                more.too_large |= len(cell) > 0 and (after > MOST_ROWS or beside > limits.TABLE_COLUMNS)
                if len(cell) and not more.too_large:
                    style = cell.get(f"{_TABLE}style-name") or next(iter(usual[left:]), None)
                    look = _in_font(Run(""), fonts.get(style))
                    runs = [run for line in cell.iterfind(f"{_TEXT}p") for run in _runs(line, look, fonts)]
                    _note(more, [(r, c) for r in range(top, after) for c in range(left, beside)], cell, runs)
                left = beside
            top = after
    return found


def _note(more: Looks, places: list[Place], cell: Element, runs: list[Run]) -> None:
    kind = cell.get(f"{_CALC}value-type") or cell.get(f"{_OFFICE}value-type")
    shows = with_marks(runs)
    for place in places:
        more.note_text(place, runs)
    if kind == "error":
        more.shown |= dict.fromkeys(places, "#VALUE!")
    elif kind == "date" and DAY_AND_MONTH.fullmatch(shows):
        more.short_dates |= dict.fromkeys(places, shows)
    elif kind == "time" and (time := re.match("PT([0-9]+)H([0-9]+)M", cell.get(f"{_OFFICE}time-value", ""))):
        more.shown |= dict.fromkeys(places, odds((int(time[1]) * 60 + int(time[2])) * 60))
    elif kind == "percentage" or (kind == "float" and _shows_more(cell, shows)):
        more.shown |= dict.fromkeys(places, shows)


def _shows_more(cell: Element, shows: str) -> bool:
    """Than its bare number does. The zero of 18.10 is more, and those of 1,500 are not."""
    zeros = re.fullmatch("-?[0-9]+[.,][0-9]*0", shows)
    ends_in_zeros = zeros and float(shows.replace(",", ".")) == float(cell.get(f"{_OFFICE}value", 0))
    return bool(ends_in_zeros or _MORE_THAN_A_NUMBER.search(shows))


def _runs(text: Element, around: Run, fonts: Mapping[str | None, Element]) -> Iterator[Run]:
    """Yield the runs of a text. What its own font leaves open is as in the text `around` it."""
    look = _in_font(around, fonts.get(text.get(f"{_TEXT}style-name")))
    yield look._replace(words=text.text or "")
    for part in text:
        yield from _runs(part, look, fonts)
        yield look._replace(words=part.tail or "")


def _in_font(look: Run, font: Element | None) -> Run:
    if font is None:
        return look
    if position := font.get(f"{_STYLE}text-position"):
        look = look._replace(is_raised=bool(re.match("super|[1-9]", position)))
    if lines := {font.get(f"{_STYLE}text-line-through-{each}") for each in ("type", "style")} - {None}:
        look = look._replace(is_struck="none" not in lines)
    return look


def _width(column: Element) -> int:
    return min(_count(column, "columns-repeated"), limits.TABLE_COLUMNS)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
