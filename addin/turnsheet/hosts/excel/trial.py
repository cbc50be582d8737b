"""`turnsheet doctor --excel`: plays a short game in the player's own Excel, beside the same game in memory."""

import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from turnsheet.engine.commands import PICK, UPGRADE, Command
from turnsheet.engine.contents import opening_log
from turnsheet.engine.edition import EDITION
from turnsheet.engine.session import Session
from turnsheet.engine.templates import template_text
from turnsheet.games import GAMES
from turnsheet.hosts.check import Check
from turnsheet.hosts.closed import ClosedFile
from turnsheet.hosts.excel import install as excel
from turnsheet.hosts.excel.calls import ADD_IN, Calls
from turnsheet.hosts.excel.safe_xlwings import xlwings
from turnsheet.hosts.excel.window import ExcelWindow
from turnsheet.hosts.memory import MemoryHost
from turnsheet.saves import files
from turnsheet.tables.shared import SAVED, SHOWN
from turnsheet.xlsx.build import create
from turnsheet.xlsx.macros import macro_name

_PATIENCE = 90  # seconds, for a first start of Python
_BETWEEN_CLICKS = 2  # seconds, or the add-in could take two of them for a double click
_TOP_ROWS = 12
_REPORT = "Put this whole report in a bug report."


def checks() -> list[Check]:
    script = tomllib.loads(template_text("trial.toml"))
    rules = GAMES[script["game"]]
    report = []
    with tempfile.TemporaryDirectory(dir=files.shared_with_excel(), ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "turnsheet-trial.xlsm"
        create(path, rules, opening_log(rules, script["seed"]))
        try:
            with opened(path) as book:
                report.append(Check("Excel", True, f"version {book.app.version} opened a new game"))
                report += _Trial(book, path, script).play()
        except Exception as error:
            report.append(Check("Excel", False, f"{type(error).__name__}: {error}", _REPORT))
    return report


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    running = xlwings.apps.active
    app: Any = running or xlwings.App(visible=True)
    try:
        if excel.system() == "Windows":
            try:
                app.books[ADD_IN]
            except KeyError:  # an Excel that a program starts skips its start-up folder
                app.books.open(excel.add_in_path())
        book = app.books.open(path)
        try:
            yield book
        finally:
            for name in [each.name for each in app.books if each.name.startswith(path.stem)]:  # an upgrade makes two
                app.books[name].close()
    finally:
        if not running:
            app.quit()


class _Trial:
    def __init__(self, book: Any, path: Path, script: dict[str, Any]) -> None:
        self._app, self._path, self._script = book.app, path, script
        self._rules = GAMES[script["game"]]
        self._window = ExcelWindow(Calls(book.app), book.name)
        self._twin = MemoryHost(self._rules, opening_log(self._rules, script["seed"]))

    @property
    def _book(self) -> Any:
        """The workbook, found by its name, since an upgrade opens it again."""
        return self._app.books[self._path.name]

    def play(self) -> Iterator[Check]:
        self._window.run("TurnsheetListen", True)
        try:
            yield _step("A refusal", self._refusal)
            for click in self._script["clicks"]:
                if "pick" in click:
                    yield _step("A pick", self._pick, **click)
                elif "offer" in click:
                    yield _step("An offer", self._offer, **click)
                else:
                    label = self._rules.all_buttons[click["button"]].label
                    yield _step(f"{label} under a filter" if "showing" in click else label, self._click, **click)
            for formula in self._script["formulas"]:
                yield _step(formula["formula"], self._formula, **formula)
            yield _step("The saved file", self._saved)
            yield _step("Export", self._export)
            yield _step("Upgrade", self._upgrade)
            yield _step("A move after the upgrade", self._click, button="undo")
        finally:
            with suppress(Exception):
                self._window.run("TurnsheetListen", False)

    def _press(self, button: str) -> str:
        """Press a button, and give the message that it would have shown."""
        self._book.macro(macro_name(self._rules.all_buttons[button]))()
        return self._wait()

    def _wait(self) -> str:
        deadline = time.monotonic() + _PATIENCE
        while self._window.run("TurnsheetIsBusy") and time.monotonic() < deadline:
            time.sleep(0.2)
        return self._window.run("TurnsheetListen", True) or ""

    def _select(self, name: str, key: str) -> None:
        table = Session(self._window, GAMES).book.table(self._rules.tables[name])
        index = next(row.index for row in table.rows() if row.cells[0] == key)
        self._book.sheets[table.sheet].activate()
        self._book.sheets[table.sheet].range((table.top + 1 + index, table.left)).select()

    def _refusal(self) -> tuple[bool, str]:
        said = self._press("undo")
        return "nothing to undo" in said, said or "no message came"

    def _click(self, button: str, select: str = "", showing: Sequence[str] = ()) -> tuple[bool, str]:
        """Click in Excel and in memory, and compare. `showing` is a table, a column and a value to filter on first."""
        if showing:
            name, column, value = showing
            table = Session(self._window, GAMES).book.table(self._rules.tables[name])
            place, field = f"{table.sheet}\t{name}", table.positions([column])[0] + 1
            self._window.run("TurnsheetFilter", self._window.name, place, field, value)
        spec, twin = self._rules.all_buttons[button], Session(self._twin, GAMES)
        args = dict(spec.args)
        if spec.picks:
            self._select(spec.picks.tables[0].name, select)
            args[spec.picks.arg] = select
        began = time.monotonic()
        said = self._press(button)
        seconds = time.monotonic() - began
        outcome = twin.undo() if button == "undo" else twin.play([Command(spec.action, args)])
        return self._verdict(said, f"{outcome.sentences[0]} ({seconds:.1f} s)")

    def _pick(self, pick: str, among: str) -> tuple[bool, str]:
        """Select a row of a list. The sheet's own macro has to do the rest."""
        twin, area = Session(self._twin, GAMES), self._window.read([]).named[among]
        display = twin.on_the_screen()
        index = next(index for index in range(area.bottom - area.top) if display.picked_in(among, [index]) == [pick])
        self._book.sheets[area.sheet].activate()
        self._book.sheets[area.sheet].range((area.top + 1 + index, area.left)).select()
        twin.play([Command(PICK, {"table": among, "rows": [pick]})])
        return self._verdict(self._wait(), f"{pick} is picked")

    def _offer(self, offer: str, sheet: str) -> tuple[bool, str]:
        """Click a move by its words. A screen shows those through formulas, which Excel has to have worked out."""
        twin = Session(self._twin, GAMES)
        button, move = next((name, each) for name, each in twin.on_the_screen().buttons.items() if each.label == offer)
        self._window.read([])  # it tells how long the sheets are
        if not any(offer in str(cell) for row in self._window.plain_cells([sheet], _TOP_ROWS)[sheet] for cell in row):
            return False, f"the {sheet} sheet does not show '{offer}'"
        said = self._press(button)
        return self._verdict(said, twin.play([Command(move.command, move.args)]).sentences[0])

    def _export(self) -> tuple[bool, str]:
        said, log = self._press("export"), self._path.with_name(f"{self._path.stem} saved game.csv")
        last_check = str(Session(self._twin, GAMES).log.rows[-1][-1])
        if not log.is_file() or last_check.encode() not in log.read_bytes():
            return False, said or "the saved game was not written"
        return True, f"wrote {len(list(log.parent.glob('*.csv')))} files beside the game"

    def _upgrade(self) -> tuple[bool, str]:
        """Mark the game as one of the last edition, so that there is something to upgrade."""
        book = Session(self._window, GAMES).book
        (row,) = book.table(SAVED).rows()
        older = [EDITION - 1 if name == "Edition" else row[name] for name in SAVED.headings]
        self._window.write(list(filter(None, [book.put(SAVED, {row.index: older})])), save=False)
        self._window.run("TurnsheetClick", UPGRADE)
        said = self._wait()
        time.sleep(_BETWEEN_CLICKS)  # the old window closes once Excel is idle
        windows = [each.name for each in self._app.books if each.name.startswith(self._path.stem)]
        if windows != [self._path.name]:
            return False, f"{said} Excel has open: {', '.join(windows) or 'no game'}".lstrip()
        self._window = ExcelWindow(Calls(self._app), self._path.name)
        if Session(self._window, GAMES).opened.stamp.edition != EDITION:
            return False, said or "the game is still of the last edition"
        return self._verdict(said, "the game opened again, and the old window closed")

    def _verdict(self, said: str, done: str) -> tuple[bool, str]:
        if self._matches(Session(self._window, GAMES)):
            return True, done
        return False, said or "the workbook does not show what this click should give"

    def _formula(self, formula: str, answer: object) -> tuple[bool, str]:
        cell = self._book.sheets["Help"].range("Z1")
        cell.formula = formula
        self._app.calculate()
        return cell.value == answer, f"gave {cell.value!r}, and should give {answer!r}"

    def _saved(self) -> tuple[bool, str]:
        same = self._matches(Session(ClosedFile(self._path), GAMES))
        return same, f"{'holds' if same else 'does not hold'} the game that was played"

    def _matches(self, session: Session) -> bool:
        twin = Session(self._twin, GAMES)
        views = self._rules.views(twin.scene).items()
        current = not any(session.book.show(self._rules.tables[name], rows) for name, rows in views)
        current = current and not session.book.show(SHOWN, twin.on_the_screen().rows())
        return current and session.log.rows == twin.log.rows


def _step(name: str, act: Callable[..., tuple[bool, str]], **args: Any) -> Check:
    time.sleep(_BETWEEN_CLICKS)
    try:
        return Check(name, *act(**args), _REPORT)
    except Exception as error:
        return Check(name, False, f"{type(error).__name__}: {error}", _REPORT)
