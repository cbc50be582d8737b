"""What a workbook's tables hold, worked out from a log."""

from collections.abc import Mapping, Sequence
from typing import Any

from turnsheet.engine import chart_copies, recall
from turnsheet.engine.chart_log import ChartRows, LoggedCharts, recorded
from turnsheet.engine.commands import parsed
from turnsheet.engine.display import display_of
from turnsheet.engine.edition import EDITION, build_of
from turnsheet.engine.events import Event, Scene, effects_of
from turnsheet.engine.log import Log, as_entry
from turnsheet.engine.recent import undo_and_redo
from turnsheet.engine.renames import Renamed, backwards, followed, reworded
from turnsheet.engine.rules import AnyRules, SetUp
from turnsheet.engine.selecting import selection_now
from turnsheet.engine.selection import NOTHING_SELECTED, Selection, as_text
from turnsheet.engine.stamp import check_of
from turnsheet.engine.templates import template_rows
from turnsheet.saves.entry import NEW, Entry
from turnsheet.saves.formats import FORMAT
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import LOG, SAVED, SHOWN, UNDO_AND_REDO
from turnsheet.tables.table import Cells, Table

Contents = dict[str, Sequence[Cells]]  # rows by table name


def read_logged(rules: AnyRules, charts: LoggedCharts) -> Any:
    """Return the logged charts, as the rules read them."""
    return recall.charts_in({spec.name: charts.table(spec) for spec in rules.tables_in(Role.CHART)}, rules)


def usual_charts(rules: AnyRules) -> Any:
    """Return the charts of a new game, as the rules read them."""
    specs = rules.tables_in(Role.CHART)
    return recall.charts_in({s.name: Table(s.title, s.headings, usual_rows(rules, s)) for s in specs}, rules)


def usual_rows(rules: AnyRules, spec: TableSpec) -> ChartRows:
    """Return a chart as a new game has it."""
    return [tuple(map(row.get, spec.headings)) for row in template_rows(rules.name, spec.name)]


def set_up(rules: AnyRules, args: Mapping[str, Any]) -> SetUp:
    """Return what the arguments of `new` change in the charts."""
    usual = usual_charts(rules)
    return rules.set_up(usual, **parsed(rules.new_args, args, "new", usual))


def opening_log(rules: AnyRules, seed: int | None = None, args: Mapping[str, Any] | None = None) -> Log:
    """Return the log of a game at set-up: what it is, and its charts."""
    settings, own, _ = set_up(rules, args or {})
    charts = {spec.name: usual_rows(rules, spec) for spec in rules.tables_in(Role.CHART)}
    charts["Settings"] = [(name, settings.get(str(name), value), note) for name, value, note in charts["Settings"]]
    return _new_log(rules, seed, {**charts, **own})


def blank_log(rules: AnyRules, log: Log) -> Log:
    """Another game at set-up, with this one's charts and all that is public of its set-up, and no seed."""
    events, logged = log.events_of(log.standing), LoggedCharts(log.events)
    later_names = backwards(effects_of(Renamed, (event for event in events if event.turn)))
    tables = {spec.name: logged.table(spec) for spec in rules.tables_in(Role.CHART)}
    charts = {name: table.body for name, table in followed(rules.tables, tables, later_names).items()}
    public = filter(None, map(rules.public, (event for event in events if not event.turn)))
    set_up = [event._replace(roll=None) for event in public if event.effects]
    return _new_log(rules, None, charts, set_up)


def _new_log(rules: AnyRules, seed: int | None, charts: Contents, set_up: Sequence[Event] = ()) -> Log:
    tables = {name: Table(rules.tables[name].title, rules.tables[name].headings, rows) for name, rows in charts.items()}
    details = {"game": rules.name} | ({} if seed is None else {"seed": seed})
    title = rules.title_of(rules.read_charts(tables))
    sentence = f"A new game of {title}{'' if seed is None else f', with dice from seed {seed}'}."
    entries = [Entry(0, None, NEW, "", None, "", None, sentence, 1, details)]
    for spec in rules.tables_in(Role.CHART):
        events = recorded(spec, list(map(tuple, charts[spec.name])), rules.start)
        entries += [as_entry(event, 1, rules.codec) for event in events]
    saved = SavedLog().extended(entries).extended([as_entry(event, 2, rules.codec) for event in set_up])
    return Log.of(saved, rules.codec)


def shown(rules: AnyRules, scene: Scene[Any, Any], log: Log, made: Selection) -> Contents:
    """Return every view. The count of log rows comes last, since it says that the others are written.

    `made` is the selection as the player made it.
    """
    views: Contents = dict(rules.views(scene))
    views[SHOWN.name] = display_of(rules, scene, log).rows()
    views[UNDO_AND_REDO.name] = undo_and_redo(log)
    if rules.followed_charts:
        copies = chart_copies.rows(rules.followed_charts, LoggedCharts(log.events))
        views[chart_copies.CHART_COPIES.name] = list(copies)
    check = check_of(rules, views)
    views[SAVED.name] = [(rules.title, FORMAT, str(len(log.rows)), EDITION, check, as_text(made), build_of(rules))]
    return views


def scene_of(rules: AnyRules, log: Log, made: Selection = NOTHING_SELECTED) -> Scene[Any, Any]:
    state, charts = log.state_after(log.standing, rules.start), read_logged(rules, LoggedCharts(log.events))
    events = log.events_of(log.standing)
    return Scene(state, charts, reworded(events), selection_now(rules, made, state, events, log.last_click))


def whole_workbook(rules: AnyRules, log: Log, made: Selection = NOTHING_SELECTED) -> Contents:
    charts, scene = LoggedCharts(log.events), scene_of(rules, log, made)
    labels = rules.form_labels(scene)
    contents: Contents = {LOG.name: log.rows}
    for spec in rules.tables_in(Role.CHART):
        contents[spec.name] = charts.rows(spec)
    for spec in rules.tables_in(Role.FORM):
        contents[spec.name] = [(label, None) for label in (*spec.fields, *labels.get(spec.name, ()))]
    return contents | shown(rules, scene, log, made)
