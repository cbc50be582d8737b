"""What a workbook's tables hold, worked out from a log."""

import csv
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from turnsheet.core import chart_log
from turnsheet.core.events import Event, Scene, headline
from turnsheet.core.layout import Role, TableSpec
from turnsheet.core.log import NEW, Log
from turnsheet.core.rules import AnyRules, parsed
from turnsheet.core.shared import FORMAT, LAST_CLICK, LOG, SAVED
from turnsheet.core.tables import Cells
from turnsheet.core.values import Cell

Contents = dict[str, Sequence[Cells]]  # rows by table name

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the templates inside the package, and a checkout keeps them at the top.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"


def template_text(*parts: str) -> str:
    return TEMPLATES.joinpath(*parts).read_text(encoding="utf-8")


def _template(rules: AnyRules, spec: TableSpec) -> chart_log.ChartRows:
    def cell(words: str) -> Cell:
        return int(words) if words.isdecimal() else words or None

    rows = csv.DictReader(template_text(rules.name, f"{spec.name}.csv").splitlines(), restval="")
    return [tuple(cell(row[name]) for name in spec.headings) for row in rows]


def usual_charts(rules: AnyRules) -> Any:
    """The charts of a new game, as the rules read them."""
    specs = rules.tables_in(Role.CHART)
    return rules.read_charts(chart_log.as_tables(specs, {spec.name: _template(rules, spec) for spec in specs}))


def opening_log(rules: AnyRules, seed: int | None = None, args: Mapping[str, Any] | None = None) -> Log:
    """The log of a game at set-up: what it is, and its charts."""
    specs = rules.tables_in(Role.CHART)
    charts = {spec.name: _template(rules, spec) for spec in specs}
    asked = parsed(rules.new_args, args or {}, "new")
    changed = rules.new_settings(usual_charts(rules), **asked)
    charts["Settings"] = [(name, changed.get(str(name), value), note) for name, value, note in charts["Settings"]]

    details = {"game": rules.name, "format": FORMAT} | ({} if seed is None else {"seed": seed})
    dice = "" if seed is None else f", with dice from seed {seed}"
    events = [Event(0, None, NEW, "", None, None, f"A new game of {rules.title}{dice}.", details)]
    for spec in specs:
        events += chart_log.edits(spec, None, charts[spec.name], (0, None))
    return Log().extended([events])


def shown(rules: AnyRules, scene: Scene[Any, Any], log: Log) -> Contents:
    """Every view. The count of log rows comes last, because it vouches for the others."""
    views: Contents = dict(rules.views(scene))
    last = headline(log.events[log.clicks.index(log.clicks[-1]) :])
    if LAST_CLICK.name in rules.tables:
        views[LAST_CLICK.name] = [(textwrap.shorten(last, 120, placeholder=" ..."),)]
    views[SAVED.name] = [(rules.title, FORMAT, str(len(log.rows)))]
    return views


def whole_workbook(rules: AnyRules, log: Log) -> Contents:
    charts = chart_log.logged(log.events)
    specs = rules.tables_in(Role.CHART)
    events = [event for _, event in log.standing()]
    scene = Scene(rules.replay(events), rules.read_charts(chart_log.as_tables(specs, charts)), events)
    defaults = rules.form_defaults(scene.state)
    return {
        LOG.name: log.rows,
        **{spec.name: charts.get(spec.name, []) for spec in specs},
        **{spec.name: [(label, defaults.get(label)) for label in spec.fields] for spec in rules.tables_in(Role.FORM)},
        **shown(rules, scene, log),
    }
