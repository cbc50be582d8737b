"""Draws a screen's graphs."""

from typing import Any

from lxml import etree

from turnsheet.screens.blocks import Graph
from turnsheet.screens.grid import COLUMN_PIXELS, ROW_PIXELS, Spot
from turnsheet.screens.lettering import LEAD, SMALL
from turnsheet.xlsx.drawing import Drawing
from turnsheet.xlsx.package import Element, Package
from turnsheet.xlsx.screen_styles import SERIES
from turnsheet.xlsx.theme import PALETTE, Style

_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
_NO_SMALL_TICKS = {"minor_tick_mark": "none"}
_LABEL_PARTS = ("LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize")


def add_graph(drawing: Drawing, page: Any, graph: Graph, spot: Spot) -> None:
    chart = drawing.book.add_chart({"type": graph.kind})
    for name, colour in zip(graph.series, SERIES, strict=False):
        chart.add_series(_series(drawing, graph, name, PALETTE[colour]))
    grid = {"visible": True, "line": {"color": PALETTE["line"]}}
    least = None if graph.kind == "line" else 0
    amounts = {
        "min": least,
        "major_gridlines": grid,
        "name": graph.axis,
        "name_font": {"bold": False},
    } | _NO_SMALL_TICKS
    slant = 0 if graph.kind == "bar" else -45  # level, a month of dates runs together
    labels = {
        "num_font": {"size": SMALL, "rotation": slant},
        "reverse": graph.kind == "bar",
        "label_position": "low",
    } | _NO_SMALL_TICKS
    across, up = (amounts | {"visible": False}, labels) if graph.kind == "bar" else (labels, amounts)
    chart.set_x_axis(across)
    chart.set_y_axis(up)
    chart.set_title({"name": graph.title, "name_font": {"size": LEAD, "color": PALETTE["ink"]}})
    chart.set_legend({"position": "bottom"} if graph.names else {"none": True})
    chart.set_chartarea({"border": {"none": True}})
    chart.set_size({"width": spot.width * COLUMN_PIXELS, "height": graph.rows * ROW_PIXELS})
    page.insert_chart(spot.top, spot.left, chart, {"description": graph.title})


def _series(drawing: Drawing, graph: Graph, name: str, colour: str) -> Style:
    paint: Style = {"line": {"color": colour, "width": 2}} if graph.kind == "line" else {"fill": {"color": colour}}
    return paint | {
        "name": drawing.column_range(graph.names, name) if graph.names else name,
        "categories": drawing.column_range(graph.table, graph.table.headings[0]),
        "values": drawing.column_range(graph.table, name),
        "data_labels": {"value": True} if graph.kind == "bar" else None,
        "gap": 50,
    }


def spell_out_defaults(package: Package) -> None:
    """Write the settings that XlsxWriter leaves out. Calc takes other defaults in a file that it has saved before."""
    for part in (part for part in package.names if part.startswith("xl/charts/chart")):
        graph = package.edit(part)
        for labels in graph.iter(f"{_CHART}dLbls"):
            labels[:] = [_setting(f"show{name}", "1" if name == "Val" else "0") for name in _LABEL_PARTS]
        for series in graph.iterfind(f".//{_CHART}lineChart/{_CHART}ser"):
            series.append(_setting("smooth", "0"))
        for only_visible in list(graph.iter(f"{_CHART}plotVisOnly")):
            only_visible.addnext(_setting("dispBlanksAs", "gap"))


def _setting(name: str, value: str) -> Element:
    return etree.Element(f"{_CHART}{name}", val=value)
