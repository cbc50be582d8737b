"""Draws a screen's graphs."""

from typing import Any

from lxml import etree

from turnsheet.screens.blocks import Graph
from turnsheet.screens.grid import COLUMN_PIXELS, ROW_PIXELS, Spot
from turnsheet.screens.lettering import LEAD, SMALL
from turnsheet.xlsx.drawing import Drawing
from turnsheet.xlsx.package import Element, Package
from turnsheet.xlsx.theme import PALETTE, Style

_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_SMALL_PRINT: Style = {"size": SMALL, "color": PALETTE["muted"]}
_RULE = {"color": PALETTE["line"]}
_SIDES = (PALETTE["side 1"], PALETTE["side 2"])
# The first two series are the sides'. A column's next two are theirs too, and a bar's third is neither's.
_PAINTS: dict[str, list[Style]] = {
    "line": [{"line": {"color": colour, "width": 2}} for colour in _SIDES],
    "column": [{"fill": {"color": colour, "transparency": pale}} for pale in (0, 60) for colour in _SIDES],
    "bar": [{"fill": {"color": colour}} for colour in (*_SIDES, PALETTE["faint"])],
}
_LABEL_PARTS = ("LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize")


def add_graph(drawing: Drawing, page: Any, graph: Graph, spot: Spot) -> None:
    chart, is_bar = drawing.book.add_chart({"type": graph.kind}), graph.kind == "bar"
    for name, paint in zip(graph.series, _PAINTS[graph.kind], strict=False):
        chart.add_series(_series(drawing, graph, name) | paint)
    axis = {"num_font": _SMALL_PRINT, "line": _RULE, "major_tick_mark": "none", "minor_tick_mark": "none"}
    amounts = axis | {"major_gridlines": {"visible": not is_bar, "line": _RULE}, "line": {"none": True}}
    # No fraction is shown, since an empty graph would count in tenths.
    if graph.kind == "column":
        amounts |= {"min": 0, "num_format": '[=0]0;[<1]"";General'}
    elif graph.kind == "line":
        amounts |= {"num_format": '[<=-1]General;[<1]"";General'}
    # Level, a month of dates runs together.
    labels = axis | {"num_font": _SMALL_PRINT | {"rotation": 0 if is_bar else -45}, "label_position": "low"}
    if is_bar:
        chart.set_x_axis(amounts | {"min": 0, "visible": False})
        chart.set_y_axis(labels | {"reverse": True})
    else:
        chart.set_x_axis(labels)
        chart.set_y_axis(amounts)
    chart.set_title({"name": graph.title, "name_font": {"size": LEAD, "color": PALETTE["ink"]}})
    chart.set_legend({"none": True})  # it would name a side that is not kept, so the screen has the key
    chart.set_chartarea({"border": {"none": True}})
    chart.set_size({"width": spot.width * COLUMN_PIXELS, "height": graph.rows * ROW_PIXELS})
    page.insert_chart(spot.top, spot.left, chart, {"description": graph.title})


def _series(drawing: Drawing, graph: Graph, name: str) -> Style:
    series = {
        "name": drawing.column_range(graph.names, name) if graph.names else name,
        "categories": drawing.column_range(graph.table, graph.table.headings[0]),
        "values": drawing.column_range(graph.table, name),
        "gap": 40,
    }
    # A bar has an amount in one series alone, and takes the room of all.
    return series | (
        {"data_labels": {"value": True, "font": _SMALL_PRINT}, "overlap": 100} if graph.kind == "bar" else {}
    )


def spell_out_defaults(package: Package) -> None:
    """Write the settings that XlsxWriter leaves out. Calc takes other defaults in a file that it has saved before."""
    for part in (part for part in package.names if part.startswith("xl/charts/chart")):
        graph = package.edit(part)
        for labels in graph.iter(f"{_CHART}dLbls"):
            shown = [_setting(f"show{name}", "1" if name == "Val" else "0") for name in _LABEL_PARTS]
            labels[:] = [*labels.findall(f"{_CHART}txPr"), *shown]
        for series in graph.iterfind(f".//{_CHART}lineChart/{_CHART}ser"):
            series.append(_setting("smooth", "0"))
        for only_visible in list(graph.iter(f"{_CHART}plotVisOnly")):
            only_visible.addnext(_setting("dispBlanksAs", "gap"))


def _setting(name: str, value: str) -> Element:
    return etree.Element(f"{_CHART}{name}", val=value)
