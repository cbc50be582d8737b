"""What a workbook's tables hold, worked out from a log."""

from collections.abc import Mapping, Sequence
from typing import Any

from turnsheet.engine.chart_log import LoggedCharts, recorded
from turnsheet.engine.commands import parsed
from turnsheet.engine.events import Scene, replay
from turnsheet.engine.log import Log, as_entry
from turnsheet.engine.renames import reworded
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.summary import in_short
from turnsheet.saves.entry import CHART, NEW, REDO, UNDO, Entry
from turnsheet.saves.formats import FORMAT
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import EDITION, LAST_CLICK, LOG, SAVED, UNDO_AND_REDO
from turnsheet.tables.table import Cells

Contents = dict[str, Sequence[Cells]]  # rows by table name


def read_logged(rules: AnyRules, charts: LoggedCharts) -> Any:
    """The logged charts, as the rules read them."""
    return rules.read_charts({spec.name: charts.table(spec) for spec in rules.tables_in(Role.CHART)})


def usual_charts(rules: AnyRules) -> Any:
    """The charts of a new game, as the rules read them."""
    return read_logged(rules, LoggedCharts(rules.name, []))


def opening_log(rules: AnyRules, seed: int | None = None, args: Mapping[str, Any] | None = None) -> Log:
    """The log of a game at set-up: what it is, and its charts."""
    usual = usual_charts(rules)
    settings = rules.new_settings(usual, **parsed(rules.new_args, args or {}, "new", usual))
    details = {"game": rules.name} | ({} if seed is None else {"seed": seed})
    sentence = f"A new game of {rules.title}{'' if seed is None else f', with dice from seed {seed}'}."
    entries = [Entry(0, None, NEW, "", None, "", None, sentence, 1, details)]
    for spec in rules.tables_in(Role.CHART):
        rows = LoggedCharts(rules.name, []).rows(spec)
        if spec.name == "Settings":
            rows = [(name, settings.get(str(name), value), note) for name, value, note in rows]
        entries += [as_entry(event, 1, rules.codec) for event in recorded(spec, rows, rules.start, spec.headings)]
    return Log.of(SavedLog().extended(entries), rules.codec)


def shown(rules: AnyRules, scene: Scene[Any, Any], log: Log, edition: int = EDITION) -> Contents:
    """Every view. The count of log rows comes last, since it says that the others are written."""
    views: Contents = dict(rules.views(scene))
    if LAST_CLICK.name in rules.tables:
        views[LAST_CLICK.name] = [(_last_click(log),)]
    standing = list(dict.fromkeys(click for click, _ in log.standing()))
    views[UNDO_AND_REDO.name] = [
        (button, len(clicks), in_short(log.clicks[clicks[-1]]) if clicks else None)
        for button, clicks in (("Undo", standing), ("Redo", log.to_redo))
    ]
    views[SAVED.name] = [(rules.title, FORMAT, str(len(log.rows)), edition)]
    return views


def _last_click(log: Log) -> str:
    """The move leads, and then what it took up on the way."""
    clicks = [click for click in log.last_write if not (click[0].kind == CHART and click[0].minor)] or log.last_write
    if clicks[0][0].kind == NEW:
        return clicks[0][0].sentence
    lead = next((click for click in clicks if click[0].kind in (UNDO, REDO)), clicks[-1])
    return in_short(lead, *(click for click in clicks if click is not lead))


def whole_workbook(rules: AnyRules, log: Log) -> Contents:
    charts, events = LoggedCharts(rules.name, log.events), [event for _, event in log.standing()]
    scene = Scene(replay(rules.start, events), read_logged(rules, charts), reworded(events))
    defaults = rules.form_defaults(scene.state, log.undone())
    return {
        LOG.name: log.rows,
        **{spec.name: charts.rows(spec) for spec in rules.tables_in(Role.CHART)},
        **{spec.name: [(label, defaults.get(label)) for label in spec.fields] for spec in rules.tables_in(Role.FORM)},
        **shown(rules, scene, log),
    }
