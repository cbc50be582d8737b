"""Every button of every game, clicked with the mouse, against the same clicks on a game in memory."""

from dataclasses import dataclass, field

import pytest

from tests.support.players import Player, first_cell
from turnsheet.buttons import clicks
from turnsheet.engine.templates import TEMPLATES
from turnsheet.games import GAMES
from turnsheet.hosts.memory import MemoryHost
from turnsheet.tables.shared import AUTOSAVE, LOG

ROSTER = TEMPLATES / "pls" / "example-roster.csv"
CLICKED_IN_OTHER_TESTS = {"New Game", "Repair", "Save as Blank"}


@dataclass
class Click:
    button: str
    rows: list[str] = field(default_factory=list)
    cells: dict = field(default_factory=dict)
    typed: dict = field(default_factory=dict)


SCRIPTS = {
    "pls": [
        Click("add_formation", cells={"Formation": "Oak Div (I/1, II/1 Inf Bn)", "Steps of each": 5}),
        Click("weather_3"),
        Click("next", cells={"Air die": 6, "20 Pz entry die": 6}),
        Click("move_1"),
        Click("loss", ["Example Pz Bn", "Example Inf Bn"]),
        Click("destroy", ["Example Heavy Pz Bn"], {"Heavy Tank die": 2}),
        Click("undo"),
        Click("redo"),
        Click("remove", ["219 Brm Bn", "286 StG Bde"]),
        Click("in_play", ["219 Brm Bn"]),
        Click("loss_by_name", cells={"Unit": "I/744 Inf Bn"}),
        Click("next"),
        Click("replace", ["Example Pz Bn"]),
        Click("more"),
        Click("move_2"),
        Click("delete", ["Example Pz Bn"]),
        Click("add", typed={("NewUnit", None, "New unit"): "Late Bn", ("NewUnit", None, "Its formation"): "6 Pz"}),
        Click("update"),
        Click("mail"),
        Click("export"),
        Click("report"),
    ],
    "last-patrol": [
        Click("next"),
        Click("move_4"),
        Click("undo"),
        Click("redo"),
        Click("amend", cells={"Unit": "US 2A", "Figures": "1 Regular"}),
        Click("update"),
        Click("export"),
        Click("report"),
        Click("mail"),
    ],
}
STARTS = {"pls": {"start": "12 Jan"}}


class Twin:
    """A window on a game in memory. A refusal would leave a button untested, so it fails."""

    def __init__(self, host, path):
        self.read, self.write, self.path, self.name, self.said = host.read, host.write, path, path.name, []
        self.home, self.folder = path, path.parent

    def show_page(self, page):
        return True

    def say(self, message, refused=False):
        assert not refused, message
        self.said.append(message)

    def ask(self, question, suggestion):
        self.said.append(question)
        return suggestion

    def confirm(self, question):
        self.said.append(question)
        return True


def prepare(player, step):
    """Fill in the step's cells. Gives the cells to select."""
    for label, value in step.cells.items():
        player.fill(label, value)
    for (table, key, column), value in step.typed.items():
        player.type(table, key or [0], column, value)
    if not step.rows:
        return []
    spec = player.rules.all_buttons[step.button].picks.tables[0]
    return [first_cell(row) for row in player.table(spec.name).rows() if row[spec.picked] in step.rows]


def click_in_memory(player, step, path):
    player.host.selection = prepare(player, step)
    twin = Twin(player.host, path)
    clicks.click(twin, step.button)
    return twin.said


def import_the_roster(calc):
    """Gives the import's buttons."""
    steps = [
        ("OOB", "Import", ROSTER),
        ("Import", "Drop", ""),
        ("Import", "Choose a File", ROSTER),
        ("Import", "Accept", ""),
    ]
    for sheet, label, typing in steps:
        assert len(calc.click(sheet, label, typing=str(typing))) == bool(typing), label
    return {"Paste Cells", *(label for _, label, _ in steps)}  # that one is clicked in the test of own charts


@pytest.mark.parametrize("name", SCRIPTS)  # a campaign of the player's own has no button that these lack
def test_every_button(calc, run, tmp_path, name):
    rules, path, start = GAMES[name], tmp_path / f"every button of {name}.xlsm", STARTS.get(name, {})
    run("new", name, path, "--seed", 1, *(f"--{flag}={value}" for flag, value in start.items()))
    with calc.open(path) as host:
        player = Player(host, name)
        clicked = {rules.all_buttons[step.button].label for step in SCRIPTS[name]}
        # Those that only scroll have no macro of Python's, and the band's are clicked in the tests by mouse.
        fixed = {button.label for button in rules.all_buttons.values() if button.label and not button.shows}
        if rules.read_import:
            clicked |= import_the_roster(calc)
        twin = Player(MemoryHost(rules, player.session().log), name)  # only now, since it has no Import sheet
        assert fixed - clicked == CLICKED_IN_OTHER_TESTS
        for each in (player, twin):
            each.type("Settings", AUTOSAVE, "Value", "No")
        for step in SCRIPTS[name]:
            label = rules.all_buttons[step.button].label or player.screen()[step.button]
            label = player.screen()["add_to"] if step.button == "add_formation" else label
            cells, places = prepare(player, step), calc.ask("buttons")
            sheet = cells[0].sheet if cells else next(sheet for sheet, labels in places.items() if label in labels)
            calc.ask("show", sheet)
            calc.ask("select", sheet, [cell.reference for cell in cells] or ["A1"])
            said = calc.click(sheet, label)
            written = {file.name: file.read_bytes() for file in tmp_path.glob("every*.[cmt]*")}
            wanted = click_in_memory(twin, step, path)
            # The words of a dialog with an input box come with those of its parts.
            assert len(wanted) == len(said), (step, wanted, said)
            assert all(map(str.__contains__, said, wanted)), (step, wanted, said)
            assert written == {file.name: file.read_bytes() for file in tmp_path.glob("every*.[cmt]*")}, step
        for table in (LOG.name, *rules.tables):
            rows = [each.rows(table) for each in (player, twin)]
            if table in ("OOB", "Formations"):  # Calc has the imported rows last, and the twin among their formations'
                rows = [sorted(each, key=str) for each in rows]
            assert rows[0] == rows[1], table
